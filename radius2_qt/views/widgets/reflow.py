"""Widgets that suit themselves to the width of a dock."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QScrollArea, QStyle, QWidget

from radius2_qt.views.widgets.text_size import follow_font

_Direction = QBoxLayout.Direction
_LEAST_LINES = 6
_MOST_HEIGHTS = 500


class SideBySide(QWidget):
    """Two widgets side by side if it is `wide_from` characters wide, or else one above the other.

    `shares` divides the spare width.
    """

    def __init__(self, upper: QWidget, lower: QWidget, wide_from: int, shares: tuple[int, int]) -> None:
        super().__init__()
        self._parts, self._wide_from, self._shares = (upper, lower), wide_from, shares
        self._layout = QBoxLayout(_Direction.TopToBottom, self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        for part in self._parts:
            self._layout.addWidget(part)
        follow_font(self, lambda _: self._arrange())

    @property
    def is_wide(self) -> bool:
        return self._layout.direction() == _Direction.LeftToRight

    def height_of_upper_column(self) -> int:
        """What the upper widget needs at its present width, with the lower if that is below it."""
        upper, lower = (part.heightForWidth(part.width()) for part in self._parts)
        return upper if self.is_wide else upper + self._layout.spacing() + lower

    def minimumSizeHint(self) -> QSize:
        """That of the narrow arrangement, or it could never be made narrow again."""
        widths = (part.minimumWidth() or part.minimumSizeHint().width() for part in self._parts)
        return QSize(max(widths), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        character = self.fontMetrics().horizontalAdvance("0")
        is_wide = self.width() >= self._wide_from * character
        spacing = 2 * character if is_wide else character // 2
        if (is_wide, spacing) != (self.is_wide, self._layout.spacing()):
            self._layout.setDirection(_Direction.LeftToRight if is_wide else _Direction.TopToBottom)
            self._layout.setSpacing(spacing)
            for index, share in enumerate(self._shares):
                self._layout.setStretch(index, share if is_wide else 0)


class SteadyLabel(QLabel):
    """Wrapped plain text that is never shorter than `sample` would be, so that what is below holds still."""

    def __init__(self, sample: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._sample = sample
        # By width, font and text. A layout asks many times over, and while a run plays the same texts recur.
        self._heights: dict[tuple[int, str, str], int] = {}
        self.setAlignment(Qt.AlignmentFlag.AlignTop)

    def heightForWidth(self, width: int) -> int:
        key = width, self.font().key(), self.text()
        if key not in self._heights:
            if len(self._heights) > _MOST_HEIGHTS:
                self._heights.clear()
            room = self.fontMetrics().boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, self._sample)
            self._heights[key] = max(super().heightForWidth(width), room.height())
        return self._heights[key]


class ScrollingPanel(QScrollArea):
    """Lets a dock be made shorter than its content, but never narrower, whatever that comes to hold."""

    def __init__(self, content: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._least = QSize()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)

    def minimumSizeHint(self) -> QSize:
        content = self.widget()
        width = content.minimumSizeHint().expandedTo(content.minimumSize()).width() if content else 0
        bar = self.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent)
        return QSize(width + bar, _LEAST_LINES * self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return QSize(self.minimumSizeHint().width(), super().sizeHint().height())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.minimumSizeHint() != self._least:
            self._least = self.minimumSizeHint()
            self.updateGeometry()
        return super().viewportEvent(event)


class HeightKeeper(QObject):
    """Keeps a widget as tall as its wrapped contents need. A dock does not ask for a height by width."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest) and isinstance(watched, QWidget):
            layout = watched.layout()
            if layout and layout.hasHeightForWidth():
                watched.setMinimumHeight(layout.minimumHeightForWidth(watched.width()))
        return False
