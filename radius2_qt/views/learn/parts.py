"""The small widgets that the list of lessons and their pages are made of."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QColor,
    QFont,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QLabel, QSizePolicy, QWidget

from radius2_qt.library.lessons.markup import plain_text, rich_text
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cube.state import CubeState
from radius2_qt.pictures.thumbnails import draw_cells, draw_cube_close_up
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.widgets.images import pixmap_of
from radius2_qt.views.widgets.keys import ENTER
from radius2_qt.views.widgets.painting import paint_callout, translucent
from radius2_qt.views.widgets.text_size import follow_font

#: Both can be read on either theme.
RIGHT, RETHINK = QColor("#2f9e44"), QColor("#dd7d00")
TICK, CROSS = "✓", "✗"
ANSWER_FIRST = "Answer the question first, and then you can inspect any cell"


def scale_font(widget: QWidget, model: QWidget, factor: float) -> None:
    """Keep the widget's text so many times as large as the model's."""

    def resize(_metrics: object) -> None:
        font = QFont(widget.font())
        font.setPointSizeF(factor * model.font().pointSizeF())
        widget.setFont(font)

    follow_font(model, resize)


def thumbnail(cells: Cells | CubeState, appearance: Appearance, side: float, ratio: float) -> QPixmap:
    if isinstance(cells, CubeState):
        return pixmap_of(draw_cube_close_up(cells, appearance.colours, round(side * ratio)), ratio)
    return pixmap_of(draw_cells(cells, appearance.palette, round(side * ratio)), ratio)


def narrowable(widget: QWidget) -> QWidget:
    """One very long word in a teacher's text must not widen the window."""
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    widget.setSizePolicy(policy)
    return widget


class Prose(QLabel):
    """A lesson's text. It is escaped first, so it can hold no picture, link or tag."""

    def __init__(self, text: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        narrowable(self)
        self.write(text)

    def write(self, text: str) -> None:
        self.setText(rich_text(text))
        self.setAccessibleName(plain_text(text))


class Feedback(Prose):
    def __init__(self) -> None:
        super().__init__()
        self.is_right = False
        self.setContentsMargins(14, 8, 8, 8)

    def say(self, text: str, *, is_right: bool) -> None:
        self.is_right = is_right
        if plain_text(text) != self.accessibleName():
            self.write(text)
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))
        self.setVisible(bool(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_callout(self, RIGHT if self.is_right else RETHINK)
        super().paintEvent(event)


class CardButton(QAbstractButton):
    """A wide button that holds other widgets, so that its text can wrap."""

    #: The Up key, as -1, or the Down key.
    stepped = Signal(int)
    entered = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(10, 6, 10, 6)
        self.row.setSpacing(10)
        #: A colour that says more than whether it is chosen.
        self.verdict: QColor | None = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.isAutoRepeat():
            self.entered.emit()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        colour = self.verdict or (palette.highlight().color() if self.isChecked() else None)
        # An answer that merely has the focus must not look chosen.
        shows_focus = self.hasFocus() and not self.isCheckable()
        is_pointed = self.isEnabled() and (self.underMouse() or shows_focus)
        edge = colour or (palette.highlight() if is_pointed else palette.mid()).color()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(edge, 2 if self.isChecked() or shows_focus else 1))
            painter.setBrush(translucent(colour, 36) if colour else palette.button())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)
