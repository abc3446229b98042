"""Lessons and worksheets are about squares that are alive or empty, each with eight neighbours."""

from radius2_qt.errors import Radius2Error
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.conversion import check_keeps_states, without_marks
from radius2_qt.model.proposals.history import marks_switched
from radius2_qt.model.rule import Rule
from radius2_qt.model.state import State


def live_cells(state: State) -> Cells:
    return as_tiles(state.live)


def on_squared_paper(state: State) -> State:
    """Marks, which change no cell's future, are left out. A rule that needs more than that is refused."""
    rule, planes = state.rule, without_marks(state.planes, state.rule.proposal)
    if rule.has_marks and (unmarked := marks_switched(rule.proposal)):
        rule = rule.with_proposal(unmarked)
        check_keeps_states(planes, state.rule, rule)
    table = rule.proposal.as_table
    if len(rule.states) > 2 or not table or len(table.offsets) != 8:
        raise Radius2Error(
            f"lessons and worksheets need two states and eight neighbours, which rule {rule.short_text} lacks"
        )
    return State(planes, rule, state.field, state.generation)


def check_shown_as_they_are(rule: Rule) -> None:
    """For whatever spells a rule out, or renumbers a generation."""
    if rule.is_plain and rule.proposal.has_b0:
        raise Radius2Error(f"rule {rule.short_text} has B0, so its live cells may be shown as empty ones")
