"""Gives a pattern of two states History's marks, or takes them off, in one step that can be undone."""

from dataclasses import replace

from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.errors import Radius2Error
from radius2_qt.model import edits
from radius2_qt.model.conversion import lost_states
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.proposals.history import marks_switched
from radius2_qt.model.rule import Rule
from radius2_qt.model.simulation import Simulation


def switch_marks(document: FieldDocument) -> None:
    """Marks go without a question. A boundary does not, as it decides who lives."""

    def switch(timeline: Timeline[Simulation]) -> Rule | None:
        world = timeline.world
        if (proposal := marks_switched(world.rule.proposal)) is None:
            raise Radius2Error(f"rule {world.rule.short_text} cannot have marks")
        rule = world.rule.with_proposal(proposal)
        lost = lost_states(world.planes(), world.rule.proposal, proposal)
        if not all(state.is_mark for state in lost):
            return rule
        edit = edits.set_rule(rule, "Add marks" if rule.has_marks else "Remove marks")
        timeline.edit(replace(edit, changes_cells=bool(lost)))
        return None

    document.playback.request(switch, lambda rule: document.set_rule(rule) if rule else None)
