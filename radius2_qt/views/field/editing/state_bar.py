"""The pencil's palette of states, above the field. A rule of two states has none."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtWidgets import QComboBox, QListView, QListWidget, QListWidgetItem, QWidget

from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.model.proposals.proposal import CellState
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.commands.table import KEYED_STATES
from radius2_qt.views.widgets.controls import keyboard_only, label, named, row, tight_column
from radius2_qt.views.widgets.images import solid_pixmap, untinted_icon
from radius2_qt.views.widgets.plain_text import plain_tip


class StateBar(QWidget):
    """A list by name, and beside it as many of the colours as fit, each a single click away."""

    def __init__(self, workspace: Workspace, actions: Actions, appearance: Appearance) -> None:
        super().__init__()
        self._workspace, self._actions, self._appearance = workspace, actions, appearance
        self._states: tuple[CellState, ...] = ()
        self._commands: list[str] = []
        self._document: FieldDocument | None = None
        self.names = keyboard_only(named(QComboBox(), "The state that the pencil draws"))
        self.names.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.names.setMinimumContentsLength(18)
        self.names.setMaxVisibleItems(26)
        self.swatches = named(QListWidget(), "The states' colours")
        self.swatches.setFlow(QListView.Flow.LeftToRight)
        self.swatches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.swatches.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.swatches.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # This is what comes and goes, so that presenting can hide the whole whatever the rule does.
        self._content = QWidget()
        self._content.setLayout(layout := row(label("Draw with"), self.names, self.swatches))
        layout.setContentsMargins(6, 2, 0, 3)
        layout.setStretch(2, 1)
        tight_column(self).addWidget(self._content)
        self._content.hide()

        self.names.activated.connect(self._choose)
        self.swatches.itemPressed.connect(lambda item: self._choose(self.swatches.row(item)))
        workspace.sampled.connect(self._follow_tab)
        appearance.changed.connect(self._fill)

    @Slot()
    def _follow_tab(self) -> None:
        current = self._workspace.current
        document = current if isinstance(current, FieldDocument) and current.IS_EDITABLE else None
        states = document.scene.rule.states if document and len(document.scene.rule.states) > 2 else ()
        if document is not self._document and document:
            document.editor.changed.connect(self._show_pencil, Qt.ConnectionType.UniqueConnection)
        self._document = document
        if states != self._states:
            self._states = states
            self._content.setVisible(bool(states))
            self._bind()
            self._fill()
        self._show_pencil()

    def _bind(self) -> None:
        handlers = {f"state_{n}": partial(self._choose, n) for n in KEYED_STATES if n < len(self._states)}
        if self._states:
            handlers |= {"next_state": partial(self._turn, 1), "previous_state": partial(self._turn, -1)}
        self._actions.unbind(self._commands)
        self._commands = list(handlers)
        for name, handler in handlers.items():
            self._actions.bind(name, handler)

    @Slot()
    def _fill(self) -> None:
        self.names.clear()
        self.swatches.clear()
        if not (self._document and self._states):
            return
        palette = self._appearance.colours.for_cells_of(self._document.scene.rule)
        side = self.names.sizeHint().height() - 2 * self.swatches.frameWidth()
        self.swatches.setFixedHeight(self.names.sizeHint().height())
        self.swatches.setIconSize(QSize(side - 6, side - 6))
        for number, state in enumerate(self._states):
            icon = _swatch(palette.state_colour(number))
            name = state.name if state.name == f"State {number}" else f"{number} {state.name}"
            self.names.addItem(icon, name)
            item = QListWidgetItem(icon, "", self.swatches)
            item.setSizeHint(QSize(side, side))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, name)
            item.setToolTip(plain_tip(name, wraps=False))
        self._show_pencil()

    @Slot()
    def _show_pencil(self) -> None:
        if self._document and self._states and self.names.currentIndex() != self._document.editor.pencil:
            self.names.setCurrentIndex(self._document.editor.pencil)
        self.swatches.setCurrentRow(self.names.currentIndex())

    def _choose(self, state: int) -> None:
        if self._document:
            self._document.editor.choose_pencil(state)

    def _turn(self, steps: int) -> None:
        self._choose((self.names.currentIndex() + steps) % len(self._states))


def _swatch(colour: str) -> QIcon:
    """Edged, so that the ground's own colour shows."""
    pixmap = solid_pixmap(48, 48, QColor(Qt.GlobalColor.gray))
    with QPainter(pixmap) as painter:
        painter.fillRect(3, 3, 42, 42, QColor(colour))
    return untinted_icon(pixmap)
