"""Binds the Edit menu and the tools to the editor."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QWidget

from radius2_qt.controllers.field import marks, new_cells
from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.controllers.field.editor import SHAPES, Tool
from radius2_qt.controllers.files.clipboard import Clipboard
from radius2_qt.model import edits
from radius2_qt.model.cells import shapes
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.proposals.history import marks_switched
from radius2_qt.model.proposals.tables import Orientation
from radius2_qt.model.rule import Rule
from radius2_qt.views.commands.bindings import Commands
from radius2_qt.views.field.editing import forms
from radius2_qt.views.field.editing.field_form import FieldForm
from radius2_qt.views.field.outcome import GOAL_COMMANDS

_TURNS = {
    "rotate_clockwise": ("Rotate", shapes.rotate_clockwise, Orientation(True, -1, 1)),
    "rotate_anticlockwise": ("Rotate", shapes.rotate_anticlockwise, Orientation(True, 1, -1)),
    "flip_left_right": ("Flip", shapes.flip_left_right, Orientation(False, -1, 1)),
    "flip_top_bottom": ("Flip", shapes.flip_top_bottom, Orientation(False, 1, -1)),
}
_ON_SELECTION: dict[str, Callable[[Rect], edits.Change]] = {
    "clear_inside": edits.clear_inside,
    "clear_outside": edits.clear_outside,
    "invert": edits.invert,
    "advance_outside": edits.advance_outside,
}
_NEED_A_SELECTION = (*_ON_SELECTION, "cut", "fill", "shrink_selection")
_NEED_A_SELECTION_OR_PASTE = (*_TURNS, "advance_inside", "move_by")
_PASTE_KEYS = "A click or Enter lands it; Esc drops it"


class EditCommands(QObject):
    def __init__(
        self, view: QWidget, document: FieldDocument, clipboard: Clipboard, commands: Commands
    ) -> None:
        super().__init__(view)
        self._view, self._document, self._commands = view, document, commands
        self._was_pasting = False
        self._rule: Rule | None = None
        editor, bind = document.editor, commands.bind
        bind("new_field", lambda: FieldForm(view, document).open())
        bind("clear", partial(new_cells.clear, document))
        bind("marks", partial(marks.switch_marks, document))
        bind("restart", document.restart)
        bind("cut", lambda: clipboard.cut(document))
        bind("copy_plain", lambda: clipboard.copy(document, plain_life=True))
        bind("select_all", editor.selected.select_all)
        bind("shrink_selection", editor.selected.shrink)
        bind("advance_inside", editor.advance)
        bind("move_by", lambda: forms.ask_move(view, editor))
        bind("go_to_cell", lambda: forms.ask_cell(view, document))
        bind("next_paste_mode", editor.paste.next_mode)
        bind("paste_back", editor.paste.step_back)
        for goal, name in GOAL_COMMANDS.items():
            bind(name, partial(document.outcome.go_to_next, goal))
        for mode in edits.PasteMode:
            bind(f"paste_{mode}", partial(editor.paste.set_mode, mode))
        for name, make in _ON_SELECTION.items():
            bind(name, partial(editor.selected.edit, make))
        bind("fill", lambda: forms.ask_fill(view, document, editor.selection) if editor.selection else None)
        for name, turn in _TURNS.items():
            bind(name, partial(self._turn, *turn))
        for tool in Tool:
            bind(f"tool_{tool.name.lower()}", partial(editor.choose, tool))
        bind("inspection", lambda: editor.choose(Tool.DRAW if editor.tool == Tool.INSPECT else Tool.INSPECT))
        editor.changed.connect(self._follow_editor)
        document.notices.changed.connect(self._return_to_paste)
        document.playback.sampled.connect(self._follow_rule)
        self._follow_editor()
        self._follow_rule()

    def _turn(self, label: str, turn: shapes.Turn, way: Orientation) -> None:
        self._document.editor.turn(label, turn)
        rule = self._document.scene.rule
        if rule.proposal.is_hexagonal:
            self._document.notices.remark("On hexagons only a half turn keeps a pattern's shape")
        elif way not in rule.symmetries and not rule.proposal.is_triangular:  # those depend on the place
            self._document.notices.remark("Under this rule a pattern may run differently that way round")

    @Slot()
    def _follow_rule(self) -> None:
        rule = self._document.scene.rule
        if rule is not self._rule:
            self._rule = rule
            self._commands.check("marks", rule.has_marks)
            self._commands.allow("marks", marks_switched(rule.proposal) is not None)

    @Slot()
    def _return_to_paste(self) -> None:
        """After an answer in the banner, Enter should land the paste."""
        if self._was_pasting and self._document.notices.notice is None and self._view.isVisible():
            self._view.setFocus()

    @Slot()
    def _follow_editor(self) -> None:
        editor, commands = self._document.editor, self._commands
        for tool in Tool:
            commands.check(f"tool_{tool.name.lower()}", tool == editor.tool)
        for tool in (*SHAPES, Tool.LABEL):  # their buttons make room for those of a paste
            commands.allow(f"tool_{tool.name.lower()}", editor.paste.ghost is None)
        commands.check("inspection", editor.tool == Tool.INSPECT)
        for name in _NEED_A_SELECTION:
            commands.allow(name, editor.selection is not None)
        for mode in edits.PasteMode:
            commands.check(f"paste_{mode}", mode == editor.paste.mode)
            commands.allow(f"paste_{mode}", editor.paste.ghost is not None)
        for name in ("paste_back", *GOAL_COMMANDS.values()):
            commands.allow(name, editor.paste.ghost is not None)
        for name in _NEED_A_SELECTION_OR_PASTE:
            commands.allow(name, bool(editor.selection or editor.ghost))
        is_pasting = editor.paste.ghost is not None
        if is_pasting != self._was_pasting:
            self._was_pasting = is_pasting
            self._document.notices.remark(_PASTE_KEYS if is_pasting else "")
            if is_pasting:
                self._view.setFocus()
