"""The Identify command and its dock, which stays empty until it is first seen."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from radius2_qt.controllers.files.keeping import Keeper
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.shell.docks import Docks
from radius2_qt.views.widgets.reflow import ScrollingPanel

if TYPE_CHECKING:
    from radius2_qt.views.identify.panel import IdentifyPanel

_NAME = "identify"


class IdentifyDock(QObject):
    def __init__(
        self, workspace: Workspace, keeper: Keeper, actions: Actions, appearance: Appearance, docks: Docks
    ) -> None:
        super().__init__(actions)
        self._workspace, self._appearance, self._docks = workspace, appearance, docks
        self._keeper, self._actions = keeper, actions
        self._panel: IdentifyPanel | None = None
        docks.add_unbuilt(_NAME, "Identify", lambda: ScrollingPanel(self.panel()))
        actions.bind(_NAME, self._identify)
        actions.bind("keep_find", lambda: self.panel().identification.keep_find())
        actions.allow("keep_find", False)

    def panel(self) -> "IdentifyPanel":
        if self._panel is None:
            from radius2_qt.controllers.identification import Identification
            from radius2_qt.views.identify.panel import IdentifyPanel

            identification = Identification(self._workspace, self._keeper)
            self._panel = IdentifyPanel(identification, self._workspace, self._appearance)
            identification.changed.connect(self._allow_keeping)
        return self._panel

    def _allow_keeping(self) -> None:
        self._actions.allow("keep_find", self.panel().identification.verdict is not None)

    def _identify(self) -> None:
        self.panel().identification.start()
        self._docks.reveal(_NAME)
