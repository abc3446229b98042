"""Splits a group of cells that repeats into objects: parts that evolve apart exactly as they do together.

A *strand* is a set of cells that touch, within a generation or from one to the next, followed through a whole
period. An object is one strand or several. To find one, take a strand and run it and the rest apart. Where
either goes wrong, some strand within the rule's reach is on the wrong side; try each in turn, fewest first.
"""

from collections import deque
from collections.abc import Iterator

import numpy as np

from radius2_qt.experiments.cycles import Tick, no_tick
from radius2_qt.experiments.grouping import connect, links_to
from radius2_qt.experiments.orbits import Orbit
from radius2_qt.model.cells import Cells
from radius2_qt.model.forecast import forecast, leaves_alive
from radius2_qt.model.rect import Rect
from radius2_qt.model.rule import Rule
from radius2_qt.model.tiles import REACH, Ints

Strands = frozenset[int]

# Beyond these, what is left counts as one object. A film is the group's area times its period.
_MOST_TRIALS = 2000
_MOST_POSITIONS_TRIED = 2**25
_LARGEST_FILM = 2**22


def separate(orbit: Orbit, tick: Tick = no_tick) -> list[Cells]:
    """The objects, as they lie in the orbit's first phase."""
    frame = _frame(orbit)
    if frame.area * (orbit.period + 1) > _LARGEST_FILM:
        return [orbit.cells]
    film = _film(orbit, frame)
    parts = _Splitter(film, orbit.rule, tick).parts()
    return [Cells.from_array(np.isin(film[0], list(part)), frame.x, frame.y) for part in parts]


def _frame(orbit: Orbit) -> Rect:
    """Room for a period's phases, for a wrong birth beside them, and for all that it could see."""
    left, top, right, bottom = map(round, orbit.box)
    first = Rect.spanning((left, top), (right, bottom))
    return first.joined(first.moved(orbit.dx, orbit.dy)).grown(REACH + 1)


def _film(orbit: Orbit, frame: Rect) -> Ints:
    """By generation, row and column: the number of each live cell's strand, from 1. It ends as it began."""
    phases = [*orbit.phases(), orbit.cells.moved(orbit.dx, orbit.dy)]
    alive = np.array([phase.to_array(frame) for phase in phases])
    places, row = np.flatnonzero(alive), frame.width
    one, other = links_to(places, np.array([0, row, frame.area - row, frame.area, frame.area + row]), 1)
    first = np.arange(orbit.cells.population)
    links = np.concatenate([one, first]), np.concatenate([other, first + len(places) - len(first)])
    film = np.zeros(alive.shape, np.int64)
    film[alive] = connect(len(places), links) + 1
    return film


class _Splitter:
    def __init__(self, film: Ints, rule: Rule, tick: Tick) -> None:
        self._film, self._rule, self._tick = film, rule, tick
        self._strands = frozenset(film[0][film[0] > 0].tolist())
        self._trials = min(_MOST_TRIALS, _MOST_POSITIONS_TRIED // film.size)

    def parts(self) -> Iterator[Strands]:
        rest = self._strands
        while rest:
            part = self._least_part(rest)
            yield part
            rest -= part

    def _least_part(self, whole: Strands) -> Strands:
        queue = deque(frozenset([strand]) for strand in sorted(whole))
        seen = {whole}
        while queue and self._trials:
            part = queue.popleft()
            if part not in seen:
                seen.add(part)
                near = self._near_first_fault(part, whole - part)
                if near is None:
                    return part
                queue.extend(part | {strand} for strand in sorted(near - part) if strand in whole)
        return whole

    def _near_first_fault(self, part: Strands, rest: Strands) -> Strands | None:
        """The strands in reach of a place where these two, run apart, leave the film. None if they never do."""
        self._tick()
        self._trials -= 1
        chosen = np.zeros((2, max(self._strands) + 1), np.bool_)
        chosen[0, list(part)] = chosen[1, list(rest)] = True
        apart = chosen[:, self._film]
        stepped = leaves_alive(forecast(apart[:, :-1], self._rule).outcomes)
        faults = stepped != apart[:, 1:, REACH:-REACH, REACH:-REACH]
        if not faults.any():
            return None
        _, age, y, x = np.unravel_index(faults.argmax(), faults.shape)
        return frozenset(self._film[age, y : y + 2 * REACH + 1, x : x + 2 * REACH + 1].ravel().tolist())
