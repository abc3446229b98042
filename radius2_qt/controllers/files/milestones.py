"""A run as a few pattern files: its start, and each generation at which it was changed.

A file holds one generation, and a drawing cannot be had back from what it became. So a stored tab has a
file for each milestone, and the generations between them are run again when they are wanted.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from radius2_qt.controllers.field.labels import carrying_between
from radius2_qt.controllers.source import Source
from radius2_qt.formats.pattern import Info
from radius2_qt.model.history.run import Run
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.history.undo import UndoStacks
from radius2_qt.model.machine import MIB
from radius2_qt.model.world import Edit, Snapshot, World
from radius2_qt.progress import ProgressCallback

#: A run with more milestones than these allow keeps its first drawing and the latest of the rest.
_MOST, _MOST_BYTES = 100, 256 * MIB
_WORTH_RUNNING = 2**24  # cells times generations: under a second, even without the compiled kernel
_LEAST_WORK = 2**14  # what a step of even the smallest field costs


class Milestone(NamedTuple):
    #: The last event at that generation, or the run's origin.
    last_event: object
    generation: int
    is_drawn: bool


def milestones(run: Run) -> list[Milestone]:
    """In order of generation."""
    found = {run.start: Milestone(run.origin, run.start, False)}
    for event in run.events:
        was_drawn = event.generation in found and found[event.generation].is_drawn
        found[event.generation] = Milestone(event, event.generation, was_drawn or event.edit.changes_cells)
    every = list(found.values())
    drawn = [milestone for milestone in every if milestone.is_drawn]
    room = max(1, min(_MOST, _MOST_BYTES // (1 + run.origin.state.nbytes)))
    kept = {*drawn[:1], *drawn[-room:], *every[-room:]}
    return [milestone for milestone in every if milestone in kept]


def state_at(fork: Timeline[Any], run: Run, generation: int, progress: ProgressCallback) -> Snapshot:
    """As `Timeline.state_at`, but a milestone that came from a file needs no replay."""
    last = next((event for event in reversed(run.events) if event.generation == generation), None)
    if last and isinstance(last.edit.note, StoredMilestone):
        return last.edit.note.state
    return fork.state_at(run, generation, progress)


class StoredMilestone(NamedTuple):
    state: Snapshot
    #: With the labels where they are in that state.
    info: Info
    is_drawn: bool


def rebuilt(
    world: World, source: Source, stored: Sequence[StoredMilestone], later: Snapshot | None
) -> tuple[Timeline[Any], list[tuple[object, int]]]:
    """The run through these milestones, and the last event and the generation of each.

    `world` is at the first. `later` is where the run went on to.
    """
    timeline, positions = Timeline[Any](world, source), list[tuple[object, int]]()
    for before, milestone in pairwise([stored[0], *stored]):
        if positions or milestone.is_drawn:
            _go_on_to(timeline, milestone.state, is_edited=True)
            timeline.edit(carrying_between(_restoring(milestone), before.info, milestone.info))
        positions.append((timeline.last_event, milestone.state.generation))
    if later and later.generation > world.generation:
        _go_on_to(timeline, later, is_edited=False)
    timeline.stacks = UndoStacks(timeline.stacks.budget)
    return timeline, positions


def last_event_at(run: Run, generation: int) -> object:
    """The last event that a generation includes, or the run's origin."""
    events = [event for event in run.events if event.generation <= generation]
    return events[-1] if events else run.origin


def _restoring(milestone: StoredMilestone) -> Edit[Any]:
    return Edit("Restore", lambda world: world.restore(milestone.state), milestone.is_drawn, note=milestone)


def _go_on_to(timeline: Timeline[Any], state: Snapshot, *, is_edited: bool) -> None:
    """A short way is run again, for its chart and its colours. A long one is leapt over."""
    world, work = timeline.world, 0
    while (left := state.generation - world.generation) and work + left * max(
        world.work, _LEAST_WORK
    ) <= _WORTH_RUNNING:
        work += len(timeline.advance(left)) * max(world.work, _LEAST_WORK)
    if left or not (is_edited or world.state() == state):
        world.restore(state)
        run = timeline.run
        timeline.checkpoints.add(run.checkpoint(state, len(run.events)))
        timeline.run = replace(run, statistics=run.statistics.ending_with(state.generation, world.counts))
