"""The controls of the presenting mode, which float over the field for as long as the mouse is in use."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt, QTimer, Slot
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from radius2_qt.controllers.workspace import Workspace
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.commands.toolbar import ToolButton
from radius2_qt.views.shell.scrubber import TimeBar
from radius2_qt.views.widgets.controls import button, row

_COMMANDS = ("reset", "back", "play", "step", "tool_draw", "tool_inspect", "fit")
_LINGER_MS = 2500
_WIDTH, _ABOVE_FOOT = 100, 3  # in characters, and in lines: clear of the legend


class FloatingControls(QWidget):
    def __init__(self, window: QWidget, field: QWidget, workspace: Workspace, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._field, self._workspace = window, field, workspace
        self.setAccessibleName("Controls")
        self.buttons = {name: ToolButton(actions[name]) for name in _COMMANDS}
        self.buttons["play"].is_prominent = True
        self._time = TimeBar(workspace)
        self.why = button(
            "Why?", actions["ask_why"].trigger, "Pick a cell whose last step is worth explaining"
        )
        self.explain = QPushButton("Explanation")
        self.explain.setCheckable(True)
        self.explain.setChecked(True)
        self.leave = button("Leave", actions["present"].trigger, "Bring the window back (Esc)")
        for each in (self.why, self.explain, self.leave):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._actions = actions
        self.setLayout(row(*self.buttons.values(), self._time, self.why, self.explain, self.leave, spacing=4))
        self.timer = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self.timer.timeout.connect(self._retire)
        self.hide()

    def follow_mouse(self, is_wanted: bool) -> None:
        """The window's handle sees every move, whichever widget is under the pointer."""
        for watched in (self._window.windowHandle(), self._field):
            if is_wanted:
                watched.installEventFilter(self)
            else:
                watched.removeEventFilter(self)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseMove:
            self.timer.start()
            if self.isHidden():
                self._appear()
        elif event.type() == QEvent.Type.Resize:  # as when a dock opens: they would lie across it
            self.hide()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self.palette().mid().color())
            painter.setBrush(self.palette().window())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)

    def _appear(self) -> None:
        document, metrics = self._workspace.current, self.fontMetrics()
        for each in self.buttons.values():
            each.setVisible(each.defaultAction().isVisible())
        self.why.setVisible(self._actions["ask_why"].isEnabled())
        self.explain.setVisible(document.IS_EDITABLE)
        self._time.show_frame(document.frame)
        room = self._field.rect().translated(self._field.mapTo(self._window, QPoint()))
        if not document.IS_EDITABLE:  # clear of a lesson's words
            room.setLeft(room.center().x())
        width = min(_WIDTH * metrics.horizontalAdvance("0"), room.width() - 24)
        self.resize(max(width, self.minimumSizeHint().width()), self.sizeHint().height())
        top = room.bottom() - self.height() - _ABOVE_FOOT * metrics.height()
        self.move(
            max(0, min(room.center().x() - self.width() // 2, self._window.width() - self.width())), top
        )
        self.show()
        self.raise_()

    @Slot()
    def _retire(self) -> None:
        if self.underMouse():
            self.timer.start()
        else:
            self.hide()
