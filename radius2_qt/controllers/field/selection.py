"""The selected rectangle, and the commands on its cells. Undo and redo move it with them."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal, Slot

from radius2_qt.controllers.field.labels import carrying, labels_in
from radius2_qt.controllers.runtime.playback import Playback
from radius2_qt.controllers.runtime.worker_value import WorkerValue
from radius2_qt.errors import DoesNotFitError, Radius2Error
from radius2_qt.formats.common.labels import Label, Point
from radius2_qt.model import edits
from radius2_qt.model.cells import shapes
from radius2_qt.model.cells.cell_set import filled
from radius2_qt.model.cells.cells import NO_CELLS
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.history.run import Event
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.step_alone import step_alone


class _Moved(NamedTuple):
    """The note on an edit that took the selection along."""

    before: Rect
    after: Rect


class Selection(QObject):
    changed = Signal()

    def __init__(self, playback: Playback, parent: QObject) -> None:
        super().__init__(parent)
        self._playback = playback
        self._rect: WorkerValue[Rect | None] = WorkerValue(playback, None, self.changed.emit)
        #: The place in the run just after the last nudge, and that nudge. Only the worker uses these two.
        self._carried: tuple[object, edits.Carry | None] = None, None
        self._carried_labels: list[Label] = []
        playback.undoing.connect(self._follow_undo)
        playback.redoing.connect(self._follow_redo)

    @property
    def rect(self) -> Rect | None:
        return self._rect.shown

    def set(self, rect: Rect | None) -> None:
        self._rect.set(rect)

    def select_all(self) -> None:
        self._rect.change(lambda timeline, _: bounds if (bounds := timeline.world.bounds).area else None)

    def shrink(self) -> None:
        """To the least rectangle round its cells."""

        def shrink(timeline: Timeline[Simulation], rect: Rect) -> Rect:
            if planes := timeline.world.planes(rect):
                return planes.bounds
            raise Radius2Error("the selection has no cells to shrink to")

        self._change(shrink)

    def edit(self, make: Callable[[Rect], edits.Change]) -> None:
        """Make an edit that leaves the selection where it is."""

        def edit(timeline: Timeline[Simulation], rect: Rect) -> Rect:
            timeline.edit(make(rect))
            return rect

        self._change(edit)

    def move(self, dx: int, dy: int) -> None:
        def move(timeline: Timeline[Simulation], rect: Rect) -> Rect:
            if not timeline.world.field.rect.covers(rect.moved(dx, dy)):
                raise DoesNotFitError("the selection would pass the edge of the field")
            return _move(timeline, rect, dx, dy)

        if dx or dy:
            self._change(move)

    def drop(self, start: Rect, end: Rect) -> None:
        """The end of a drag, which has shown the selection at `end` already."""
        self.set(end)
        if end != start:
            self._playback.request(lambda timeline: _move(timeline, start, end.x - start.x, end.y - start.y))

    def nudge(self, dx: int, dy: int) -> None:
        """Nudges in a row undo as one, and leave the cells that they pass over as they were."""

        def nudge(timeline: Timeline[Simulation], rect: Rect) -> Rect:
            if not timeline.world.field.rect.covers(rect.moved(dx, dy)):
                return rect
            place, carry = self._carried
            if not carry or (place, carry.rect) != ((timeline.last_event, timeline.world.generation), rect):
                carry, self._carried_labels = edits.Carry(rect), labels_in(timeline, rect)
            places = _shifted(self._carried_labels, dx, dy)
            moved = _edit(timeline, carry.step(dx, dy), rect, rect.moved(dx, dy), places, carry)
            self._carried_labels = [(cell, text) for (_, text), cell in places]
            self._carried = (timeline.last_event, timeline.world.generation), carry
            return moved

        self._change(nudge)

    def turn(self, label: str, turn: shapes.Turn) -> None:
        def place_of(cell: Point, rect: Rect) -> Point:
            return turn(filled(Rect(*cell, 1, 1)), rect)[0].bounds[:2]

        def turned(timeline: Timeline[Simulation], rect: Rect) -> Rect:
            places = [((cell, text), place_of(cell, rect)) for cell, text in labels_in(timeline, rect)]
            return _edit(timeline, edits.reorient(label, rect, turn), rect, turn(NO_CELLS, rect)[1], places)

        self._change(turned)

    def advance(self) -> None:
        """Step its cells alone. It grows to hold them."""

        def advance(timeline: Timeline[Simulation], rect: Rect) -> Rect:
            world = timeline.world
            if not (planes := world.planes(rect)):
                raise Radius2Error("the selection has no cells to advance")
            grown = rect.joined(step_alone(planes, world.rule, world.field).bounds)
            return _edit(timeline, edits.advance_inside(rect), rect, grown, [])

        self._change(advance)

    def _change(self, work: Callable[[Timeline[Simulation], Rect], Rect]) -> None:
        def change(timeline: Timeline[Simulation], rect: Rect | None) -> Rect | None:
            return work(timeline, rect) if rect and timeline.world.field.rect.covers(rect) else None

        self._rect.change(change)

    @Slot(object)
    def _follow_undo(self, undone: Future[list[Event]]) -> None:
        self._rect.change(lambda _, rect: moves[0].before if (moves := _moves(undone)) else rect)

    @Slot(object)
    def _follow_redo(self, redone: Future[list[Event]]) -> None:
        self._rect.change(lambda _, rect: moves[-1].after if (moves := _moves(redone)) else rect)


def _move(timeline: Timeline[Simulation], rect: Rect, dx: int, dy: int) -> Rect:
    places = _shifted(labels_in(timeline, rect), dx, dy)
    return _edit(timeline, edits.move(rect, dx, dy), rect, rect.moved(dx, dy), places)


def _shifted(labels: list[Label], dx: int, dy: int) -> list[tuple[Label, Point]]:
    return [(((x, y), text), (x + dx, y + dy)) for (x, y), text in labels]


def _edit(
    timeline: Timeline[Simulation],
    edit: edits.Change,
    before: Rect,
    after: Rect,
    labels: list[tuple[Label, Point]],
    gesture: object = None,
) -> Rect:
    timeline.edit(carrying(replace(edit, note=_Moved(before, after)), timeline.world.field, labels), gesture)
    return after


def _moves(events: Future[list[Event]]) -> list[_Moved]:
    notes = [] if events.exception() else [event.edit.note for event in events.result()]
    return [note for note in notes if isinstance(note, _Moved)]
