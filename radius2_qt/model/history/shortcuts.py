"""Ways to a run's state that do not replay its edits. They are only a cache: any of them can be dropped.

Undo takes the `Revert`s of the present generation off a stack. Before the timeline leaves a generation with
many edits, it keeps a bookmark: the world, its colours and that stack. A checkpoint would not do: it has no
stack, so the first undo after playing on would replay every stroke of a drawing.
"""

from bisect import bisect_right
from collections import deque
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from radius2_qt.model.history.run import Event, Place, Run
from radius2_qt.model.world import Revert

_MOST_BOOKMARKS = 64
_OBJECT_BYTES = 1024  # roughly what Python itself needs to keep a `Revert`


class _StepBack(NamedTuple):
    revert: Revert[Any]
    leads_to: Place
    nbytes: int


@dataclass
class RevertStack:
    """How to take back, one by one, the latest edits that a world has had in its present generation."""

    _steps: deque[_StepBack] = field(default_factory=deque)
    nbytes: int = 0

    def push(self, before: Place, event: Event, revert: Revert[Any]) -> None:
        self._steps.append(_StepBack(revert, before, revert.nbytes + event.edit.nbytes + _OBJECT_BYTES))
        self.nbytes += self._steps[-1].nbytes

    def pop(self) -> Revert[Any]:
        self.nbytes -= self._steps[-1].nbytes
        return self._steps.pop().revert

    def trim(self, budget: int) -> None:
        while self.nbytes > budget:
            self.nbytes -= self._steps.popleft().nbytes

    def copy(self) -> "RevertStack":
        return replace(self, _steps=self._steps.copy())

    def distance_to(self, run: Run, end: Place) -> int | None:
        """How many edits to take back from the stack's `end` to be on `run`. None if it does not go there."""
        if run.passes_through(end):
            return 0
        if not self._steps or not run.passes_through(self._steps[0].leads_to):
            return None
        return next(n for n, step in enumerate(reversed(self._steps), 1) if run.passes_through(step.leads_to))


@dataclass(frozen=True, eq=False)
class Bookmark:
    """A world just as it was after many edits, colours included, and its reverts."""

    place: Place
    backup: Revert[Any]
    reverts: RevertStack
    #: The first generation that it can lead to: its own, or the next if the world lacked its colours.
    serves_from: int

    @property
    def nbytes(self) -> int:
        return self.backup.nbytes + self.reverts.nbytes


@dataclass
class Shortcuts:
    reverts: RevertStack = field(default_factory=RevertStack)
    bookmarks: list[Bookmark] = field(default_factory=list)

    @property
    def nbytes(self) -> int:
        return self.reverts.nbytes + sum(bookmark.nbytes for bookmark in self.bookmarks)

    def copy(self) -> "Shortcuts":
        return Shortcuts(self.reverts.copy(), self.bookmarks.copy())

    def trim(self, budget: int) -> None:
        """Drop the oldest bookmarks, and then the oldest reverts."""
        self.bookmarks = [kept for kept in self.bookmarks[-_MOST_BOOKMARKS:] if kept.nbytes <= budget]
        self.reverts.trim(budget)
        while self.nbytes > budget:
            del self.bookmarks[0]

    def best_bookmark(self, run: Run, generation: int) -> Bookmark | None:
        """The latest that leads to this generation of `run`, with the fewest edits to take back or make."""
        ranks = {}
        for bookmark in self.bookmarks:
            place = bookmark.place
            back = bookmark.reverts.distance_to(run, place) if bookmark.serves_from <= generation else None
            if back is not None:
                due = bisect_right(run.events, place.generation, key=lambda event: event.generation)
                forward = due - (place.applied - back)
                ranks[bookmark] = place.generation, -(back + forward)
        return max(ranks, key=ranks.__getitem__, default=None)
