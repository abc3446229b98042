"""The simplest rule and cells whose live cells have the same future. Marks must not hide a period."""

from functools import lru_cache

from radius2_qt.model.conversion import without_marks
from radius2_qt.model.proposals.life_like import LifeLike
from radius2_qt.model.rule import Rule
from radius2_qt.model.state import State


@lru_cache(maxsize=64)
def simplest_rule(rule: Rule) -> Rule:
    """For cells in state 1 alone: without its marks, or under B0 the one rule that steps what is shown."""
    if (table := rule.proposal.as_table) and rule.has_marks:
        return rule.with_proposal(LifeLike(table.table, table.neighbours))
    return rule.cycle[0] if len(rule.cycle) == 1 else rule


def simplest_state(state: State) -> State:
    """With a boundary, marks can matter, so the state is left as it is."""
    planes = without_marks(state.planes, state.rule.proposal)
    if len(planes.bits) > 1:
        return state
    return State(planes, simplest_rule(state.rule), state.field, state.generation)


def why_no_apgcodes(rule: Rule) -> str:
    """Empty if the objects of a `simplest_rule` have apgcodes."""
    if len(rule.states) > 2:
        return "these cells have more than two states, which an apgcode cannot spell"
    if len(rule.cycle) > 1:
        return "under this B0 rule the cells are inverted in turn, which an apgcode cannot spell"
    if rule.proposal.is_triangular:
        return "these cells are triangles, which an apgcode cannot spell"
    if rule.proposal.range > 1:
        return f"objects get apgcodes only under rules of range 1, not of range {rule.proposal.range}"
    return ""
