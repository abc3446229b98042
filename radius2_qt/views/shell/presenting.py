"""Presenting: the current tab's view and its explanation on the whole screen, with its numbers large."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtGui import QFont, QFontMetrics, QKeySequence, QPalette, QShortcut
from PySide6.QtWidgets import QApplication, QMainWindow, QSizePolicy, QWidget

from radius2_qt.controllers.runtime.frame import Frame
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.number_text import phrase
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.shell.docks import Docks
from radius2_qt.views.shell.floating_controls import FloatingControls
from radius2_qt.views.widgets.controls import ElidedLabel, row, set_visible, tight_column
from radius2_qt.views.widgets.number_label import show_numbers
from radius2_qt.views.widgets.text_size import follow_font

_VIEW_SCALE, _HEADLINE_SCALE = 1.4, 2.4  # times the size of the window's text
_LEAST_LINES = 32  # on the screen: text that is large already grows no further
#: The explanation's share of the screen's width. Its text grows until it holds so many characters and lines.
_EXPLANATION_SHARE, _EXPLANATION_SIZE = 0.37, (50, 38)
_LONG_HEADLINE = "Generation 000,000   Population 000,000"


class Headline(QWidget):
    """Takes the status bar's place."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.generation, self.population, self.note = ElidedLabel(), ElidedLabel(), ElidedLabel()
        self.note.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.note.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        layout = row(self.generation, self.population, self.note, spacing=24)
        layout.setContentsMargins(14, 6, 14, 6)
        layout.setStretch(2, 1)
        # The note gives way first.
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(layout)
        self.hide()
        workspace.sampled.connect(self.show_frame)

    def enlarge(self) -> None:
        """As far as the screen's width allows."""
        font = _enlarged(_HEADLINE_SCALE)
        font.setBold(True)
        room = self.screen().size().width() / QFontMetrics(font).horizontalAdvance(_LONG_HEADLINE)
        font.setPointSizeF(font.pointSizeF() * min(1, room))
        for number in (self.generation, self.population):
            number.setFont(font)
        self.generation.setMinimumWidth(self.generation.fontMetrics().horizontalAdvance("Generation 0,000"))

    @Slot(object)
    def show_frame(self, frame: Frame) -> None:
        if not self.isHidden():
            show_numbers(self.generation, phrase("Generation {}", frame.generation))
            show_numbers(self.population, phrase("Population {}", frame.counts.population))
            self.note.setText(f"Esc returns · {frame.scene.rule}")


class Presenter(QObject):
    def __init__(
        self,
        window: QMainWindow,
        workspace: Workspace,
        actions: Actions,
        docks: Docks,
        view: QWidget,
        trimmings: Sequence[QWidget],
    ) -> None:
        """`trimmings` are what to hide, besides the docks. The window places `headline` and `explanation`."""
        super().__init__(window)
        self._window, self._workspace, self._actions, self._docks = window, workspace, actions, docks
        self._view, self._trimmings = view, trimmings
        self.headline = Headline(workspace)
        #: It borrows what the inspector's dock holds, wherever the user has put that dock.
        self.explanation = QWidget(window)
        self.explanation.hide()
        self._column = tight_column(self.explanation)
        self._column.setContentsMargins(6, 0, 0, 0)
        self._inspectors = docks["inspector"].widget()
        self.controls = FloatingControls(window, view, workspace, actions)
        self.is_presenting = False
        self._hidden: list[QWidget] = []
        self._state_before, self._place_before = window.windowState(), window.geometry()
        self._escape = QShortcut(QKeySequence(Qt.Key.Key_Escape), window, self._leave)
        self._clicker = (
            QShortcut(QKeySequence(Qt.Key.Key_PageDown), window, actions["step"].trigger),
            QShortcut(QKeySequence(Qt.Key.Key_PageUp), window, actions["back"].trigger),
        )
        actions.bind("present", lambda: self._leave() if self.is_presenting else self._enter())
        follow_font(self.headline, lambda _: self._size_text())
        workspace.switched.connect(self._follow_tab)
        self.controls.explain.toggled.connect(self._follow_tab)
        docks["inspector"].visibilityChanged.connect(self._stand_in, Qt.ConnectionType.QueuedConnection)
        docks.swept.connect(self._hide_trimmings, Qt.ConnectionType.QueuedConnection)
        self._follow_tab()

    @property
    def _explains(self) -> bool:
        """A lesson has words of its own beside the field, and its own use for a clicker."""
        return self.is_presenting and self._workspace.current.IS_EDITABLE

    def _enter(self) -> None:
        self._docks.put_away()
        self._hidden = [part for part in self._trimmings if not part.isHidden()]
        self._state_before, self._place_before = self._window.windowState(), self._window.geometry()
        self._switch(True)
        self.headline.show_frame(self._workspace.current.frame)
        self._window.setWindowState(self._state_before | Qt.WindowState.WindowFullScreen)

    def _leave(self) -> None:
        self._switch(False)
        self._window.setWindowState(self._state_before)
        if self._state_before == Qt.WindowState.WindowNoState:
            self._window.setGeometry(self._place_before)  # the docks cannot wait for the system to do so
        self._docks.bring_back()

    def _switch(self, is_presenting: bool) -> None:
        self.is_presenting = is_presenting
        set_visible(not is_presenting, *self._hidden)
        self.headline.setVisible(is_presenting)
        self.controls.follow_mouse(is_presenting)
        self._follow_tab()
        self._actions.check("present", is_presenting)
        self._actions["focus_field"].trigger()

    @Slot()
    def _follow_tab(self) -> None:
        self._escape.setEnabled(self.is_presenting)
        for key in self._clicker:
            key.setEnabled(self._explains)
        if self._explains and not self._column.count():
            self._column.addWidget(self._inspectors)
        elif not self._explains and self._column.count():
            self._docks["inspector"].setWidget(self._inspectors)
        self._size_text()
        self.explanation.setVisible(self._explains and self.controls.explain.isChecked())
        self.controls.hide()  # they come back, in their new place, with the next move of the mouse

    @Slot()
    def _hide_trimmings(self) -> None:
        """A lesson rearranges the docks, and restoring their layout shows the toolbar again."""
        if self.is_presenting:
            set_visible(False, *self._hidden)

    @Slot()
    def _stand_in(self) -> None:
        """A command that opens the inspector's dock, which is empty, gets the explanation instead."""
        if self._explains and not (dock := self._docks["inspector"]).isHidden():
            dock.hide()
            self.controls.explain.setChecked(True)

    def _size_text(self) -> None:
        screen, usual = self._window.screen().size(), QFontMetrics(QApplication.font())
        scale = max(1, min(_VIEW_SCALE, screen.height() / (_LEAST_LINES * usual.height())))
        self._view.setFont(_enlarged(scale) if self.is_presenting else QFont())
        if self.is_presenting:
            self.headline.enlarge()
            least = _EXPLANATION_SIZE[0] * usual.horizontalAdvance("0")
            width = max(least, round(_EXPLANATION_SHARE * screen.width()))
            scale = min(width / least, screen.height() / (_EXPLANATION_SIZE[1] * usual.height()))
            self.explanation.setFixedWidth(width)
        # It is in the explanation or, beside a lesson, in its dock.
        self._inspectors.setFont(_enlarged(max(1, scale)) if self.is_presenting else QFont())


def _enlarged(scale: float) -> QFont:
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    return font
