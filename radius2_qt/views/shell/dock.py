"""One dock, its title bar, and the height that it borrows from another."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QToolButton, QWidget

from radius2_qt.views.widgets.controls import ElidedLabel, named, row
from radius2_qt.views.widgets.reflow import HeightKeeper
from radius2_qt.views.widgets.text_size import follow_font
from radius2_qt.views.widgets.theme import icon

_GRIP = "· · · · ·"
_LEAST_WIDTH = 28  # of the name, in characters: a narrower dock is of no use, even if it clips nothing


class Dock(QDockWidget):
    def __init__(self, name: str, title: str, window: QWidget) -> None:
        super().__init__(title, window)
        self.setObjectName(name)
        self.title_bar = TitleBar(self)
        self.setTitleBarWidget(self.title_bar)

    @property
    def is_docked(self) -> bool:
        """Open in the window, though perhaps behind another's tab."""
        return not self.isHidden() and not self.isFloating()

    def fill(self, content: QWidget) -> None:
        HeightKeeper(content)
        self.setWidget(content)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Afloat, it needs an edge to tell it from the window behind."""
        if self.isFloating():
            with QPainter(self) as painter:
                painter.fillRect(self.title_bar.geometry(), self.palette().alternateBase())
                painter.setPen(self.palette().placeholderText().color())
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))


class HeightLoan(QObject):
    """A dock whose contents grow pushes into the one above it. Qt would leave it there when they shrink."""

    def __init__(self, window: QMainWindow, lender: Dock, borrower: Dock) -> None:
        super().__init__(window)
        self._window, self._lender, self._borrower = window, lender, borrower
        #: The borrower's height before it pushed, or 0 if it owes nothing.
        self._own_height = 0
        borrower.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            before, least = event.oldSize().height(), self._borrower.minimumHeight()
            if event.size().height() > least:  # it has paid, or the user has moved the divider
                self._own_height = 0
            elif 0 < before < least:
                self._own_height = self._own_height or before
        elif event.type() == QEvent.Type.LayoutRequest and self._own_height:
            self._repay()
        return False

    def _repay(self) -> None:
        pair = lender, borrower = [self._lender, self._borrower]
        spare = borrower.height() - max(self._own_height, borrower.minimumHeight())
        if spare > 0 and lender.is_docked and borrower.is_docked and lender.x() == borrower.x():
            heights = [lender.height() + spare, borrower.height() - spare]
            self._window.resizeDocks(pair, heights, Qt.Orientation.Vertical)


class TitleBar(QWidget):
    """Qt's own repeats the name of a dock that has a tab, and its icons ignore the theme.

    This one ignores the mouse, which leaves dragging and double clicks to the dock.
    """

    def __init__(self, dock: QDockWidget) -> None:
        super().__init__()
        self._title = title = dock.windowTitle()
        self.name = ElidedLabel(title)
        self.setToolTip("Drag to move this dock")
        self._buttons = {
            "float": named(QToolButton(autoRaise=True), f"Float or dock {title}", "Float or dock"),
            "close": named(QToolButton(autoRaise=True), f"Close {title}", "Close"),
        }
        self._buttons["float"].clicked.connect(lambda: dock.setFloating(not dock.isFloating()))
        self._buttons["close"].clicked.connect(dock.close)
        layout = row(self.name, *self._buttons.values(), spacing=0)
        layout.setContentsMargins(8, 0, 2, 0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        for button in self._buttons.values():
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._buttons["float"].hide()
        follow_font(self, self._size_parts)
        self.retint()

    def event(self, event: QEvent) -> bool:
        """The button that floats it is seldom wanted, and waits for the pointer."""
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self._buttons["float"].setVisible(event.type() == QEvent.Type.Enter)
        return super().event(event)

    def set_tabbed(self, is_tabbed: bool) -> None:
        """Under a tab with the dock's name, it is only something to take hold of."""
        self.name.setText(_GRIP if is_tabbed else self._title)

    def retint(self) -> None:
        for name, button in self._buttons.items():
            button.setIcon(icon(name))

    def _size_parts(self, font: QFontMetrics) -> None:
        line = font.height()
        self.name.setMinimumWidth(_LEAST_WIDTH * font.horizontalAdvance("0"))
        for button in self._buttons.values():
            button.setIconSize(QSize(line - 2, line - 2))
            button.setFixedSize(line + 5, line + 5)
