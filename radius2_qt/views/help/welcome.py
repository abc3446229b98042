"""The card of the first start: what this is, and ways in. It leaves the keys to the field."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QToolButton, QVBoxLayout, QWidget

from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.controllers.settings import Settings
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.model.rule import RADIUS_TWO
from radius2_qt.model.state import State
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.widgets.controls import action_button, keyboard_only, label, named, row
from radius2_qt.views.widgets.flow import FlowLayout
from radius2_qt.views.widgets.painting import translucent

_CLOSED = "welcome/closed"
_TITLE = "Life, with a second thought"
_RULE = (
    "Each cell follows Conway's Life. With a second thought, it is protected from death if its area is about "
    "to empty fast, and dies if that is about to be crowded."
)


class Welcome(QWidget):
    """It heads the rule dock, but only over a rule that it describes."""

    def __init__(self, actions: Actions, settings: Settings, workspace: Workspace) -> None:
        super().__init__()
        self._settings, self._workspace = settings, workspace
        self._is_wanted = False
        self.setAccessibleName("Welcome")
        self.ways = {
            name: keyboard_only(action_button(actions[name], text))
            for name, text in (("play", ""), ("lessons", "Start the lessons"))
        }
        actions["lessons"].triggered.connect(self.dismiss)
        self.close_button = keyboard_only(named(QToolButton(autoRaise=True), "Close the welcome", "Close"))
        self.close_button.setText("✕")
        self.close_button.clicked.connect(self.dismiss)
        heading = row(label(_TITLE, wrap=True, bold=True), self.close_button, spacing=0)
        heading.setStretch(0, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 4, 8, 8)
        layout.setSpacing(4)
        layout.addLayout(heading)
        layout.addWidget(label(_RULE, wrap=True))
        layout.addLayout(FlowLayout(self.ways.values(), gap=6))
        workspace.sampled.connect(self._show_if_apt)
        self.hide()

    def greet(self) -> bool:
        """At every start, until the user has closed it. Says whether the user is such a newcomer."""
        self._is_wanted = not self._settings.get(_CLOSED, False)
        self._show_if_apt()
        return self._is_wanted

    def bring_back(self) -> None:
        self._is_wanted = True
        self._show_if_apt()

    @property
    def is_apt(self) -> bool:
        """Mostly by the rule that the run began with, or the controls below would jump as they are used."""
        document = self._workspace.current
        start = document.frame.run.origin.state
        if not (isinstance(document, FieldDocument) and document.IS_EDITABLE and isinstance(start, State)):
            return False
        return start.rule == RADIUS_TWO and document.scene.rule.proposal.family == start.rule.proposal.family

    @Slot()
    def dismiss(self) -> None:
        self._settings.set(_CLOSED, True)
        self._is_wanted = False
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(translucent(self.palette().highlight().color(), 40))
            painter.drawRoundedRect(self.rect().adjusted(5, 0, -3, 0), 8, 8)

    @Slot()
    def _show_if_apt(self) -> None:
        self.setVisible(self._is_wanted and self.is_apt)
