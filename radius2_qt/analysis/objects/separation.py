"""Splits a group of cells that repeats into objects: parts that evolve apart exactly as they do together.

A *strand* is a set of cells that touch, within a generation or from one to the next, followed through a whole
period. An object is one strand or several. To find one, take a strand and run it and the rest apart. Where
either goes wrong, some strand within the rule's reach is on the wrong side; try each in turn, fewest first.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from radius2_qt.analysis.naming import apgcode_of
from radius2_qt.analysis.objects.debris import Debris
from radius2_qt.analysis.objects.grouping import connect, links_to
from radius2_qt.analysis.objects.orbits import Orbit, OrbitFinder, orbit_of, shape_of
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.tiles import REACH, Bools, Ints
from radius2_qt.model.forecast import forecast, leaves_alive
from radius2_qt.model.rule import Rule
from radius2_qt.progress import CancelCheck, never_cancel

Strands = frozenset[int]
#: Gives the strands in reach of a place where some parts, run apart, first differ from the whole.
Trial = Callable[[list[Strands]], Strands]

# Beyond these, what is left counts as one object. The last is the group's area times its period.
_MOST_TRIALS = 2000
_MOST_POSITIONS_TRIED = 2**25
_LARGEST_HISTORY = 2**22


_apgcodes: WeakKeyDictionary[Orbit, list[str]] = WeakKeyDictionary()  # kept as long as the orbit is


def count_objects(debris: Debris, check_cancel: CancelCheck = never_cancel) -> dict[str, int]:
    """Apgcodes and their counts, the commonest first."""
    counts = Counter(code for orbit in debris.orbits for code in objects_in(orbit, check_cancel))
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def objects_in(
    orbit: Orbit, check_cancel: CancelCheck = never_cancel, find_orbit: OrbitFinder = orbit_of
) -> list[str]:
    """An apgcode for each of the separate objects that make up the orbit."""
    codes = _apgcodes.get(orbit)
    if codes is None:
        pieces = separate(orbit, check_cancel)
        parts = [
            find_orbit(shape_of(piece), orbit.rule, orbit.period, check_cancel)
            for piece in pieces
            if len(pieces) > 1
        ]
        found = [part for part in parts if part]
        if 1 < len(found) == len(parts):
            codes = [code for part in found for code in objects_in(part, check_cancel, find_orbit)]
        else:
            codes = [apgcode_of(orbit, check_cancel)]
        _apgcodes[orbit] = codes
    return codes


def separate(orbit: Orbit, check_cancel: CancelCheck = never_cancel) -> list[Ints]:
    """The cells of each object in the orbit's first phase."""
    frame, cells = _frame(orbit), orbit.phases[0]
    if frame.area * (orbit.period + 1) > _LARGEST_HISTORY:
        return [cells]
    history = _label_strands(orbit, frame)
    strands, trial = history[0][history[0] > 0], partial(_near_mismatch, history, orbit.rule, check_cancel)
    parts = Splitter(trial, frame, orbit.period).parts(frozenset(strands.tolist()))
    return [cells[_chosen(part, len(cells))[strands]] for part in parts]


def _frame(orbit: Orbit) -> Rect:
    left, top, right, bottom = map(round, orbit.box)
    first = Rect.spanning((left, top), (right, bottom))
    return frame_round(first.joined(first.moved(orbit.dx, orbit.dy)))


def frame_round(phases: Rect) -> Rect:
    """Room for a period's phases, for a wrong birth beside them, and for all that it could see."""
    return phases.grown(REACH + 1)


def _label_strands(orbit: Orbit, frame: Rect) -> Ints:
    """By generation, row and column: the number of each live cell's strand, from 1. It ends as it began."""
    alive = np.zeros((orbit.period + 1, frame.height, frame.width), np.bool_)
    for age, picture in enumerate(alive):
        xs, ys = orbit.after(age).T
        picture[ys - frame.y, xs - frame.x] = True
    places, row = np.flatnonzero(alive), frame.width
    one, other = links_to(places, np.array([0, row, frame.area - row, frame.area, frame.area + row]), 1)
    first = np.arange(len(orbit.phases[0]))
    links = np.concatenate([one, first]), np.concatenate([other, first + len(places) - len(first)])
    history = np.zeros(alive.shape, np.int64)
    history[alive] = connect(len(places), links) + 1
    return history


def _chosen(strands: Strands, greatest: int) -> Bools:
    """A table from a strand's number to whether it is one of these."""
    chosen = np.zeros(greatest + 1, np.bool_)
    chosen[list(strands)] = True
    return chosen


def _near_mismatch(history: Ints, rule: Rule, check_cancel: CancelCheck, parts: list[Strands]) -> Strands:
    """The `Trial` of an orbit with this history."""
    check_cancel()
    greatest = int(history[0].max())
    apart = np.array([_chosen(part, greatest) for part in parts]).take(history, axis=1)
    stepped = leaves_alive(forecast(apart[:, :-1], rule).outcomes)
    mismatches = stepped != apart[:, 1:, REACH:-REACH, REACH:-REACH]
    if not mismatches.any():
        return frozenset()
    _, age, y, x = np.unravel_index(mismatches.argmax(), mismatches.shape)
    return frozenset(history[age, y : y + 2 * REACH + 1, x : x + 2 * REACH + 1].ravel().tolist())


class Splitter:
    """Shares out the strands of one orbit among its objects."""

    def __init__(self, trial: Trial, frame: Rect, period: int) -> None:
        self._trial, self._positions = trial, frame.area * (period + 1)
        self._trials = min(_MOST_TRIALS, _MOST_POSITIONS_TRIED // self._positions)

    def parts(self, rest: Strands) -> Iterator[Strands]:
        singles = [frozenset([strand]) for strand in sorted(rest)]
        # Most often every strand is an object, and one trial shows it.
        if len(singles) * self._positions <= _LARGEST_HISTORY and not self._near_mismatch(singles):
            yield from singles
            return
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
                near = self._near_mismatch([part, whole - part])
                if not near:
                    return part
                queue.extend(part | {strand} for strand in sorted(near - part) if strand in whole)
        return whole

    def _near_mismatch(self, parts: list[Strands]) -> Strands:
        self._trials -= 1
        return self._trial(parts)
