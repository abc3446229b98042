"""The strands of a small oscillator, and the trials that `analysis.objects.separation` makes of them.

That is the readable definition. Here a *part* is a number with a bit for each of its strands.
"""

import numpy as np

from radius2_qt.model.cells.tiles import REACH, Ints
from radius2_qt.model.engines.kernels.census.apgcodes import LEAST, TEXTS_SHAPE, Bytes, write_least_code
from radius2_qt.model.engines.kernels.census.lone_group import (
    PHASES_SIZE,
    bounds,
    draw,
    follow,
    phase_at,
    step_phase,
)
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper, uncounted_kernel
from radius2_qt.model.engines.kernels.intrinsics import lowest_bit
from radius2_qt.model.engines.kernels.network import PackedRule, pack_rule
from radius2_qt.model.engines.kernels.vectors import WORDS, load, store, zeros
from radius2_qt.model.rule import RADIUS_TWO, Rule

_MOST_STRANDS = 63
#: This row of the array of phases, after those of the strands, has the part in hand.
_PART = _MOST_STRANDS
_NEAR = (1 << 2 * REACH + 1) - 1


class StrandFinder:
    """For one thread, and a Life-like rule. It holds the oscillator that it was last given to `cut`."""

    def __init__(self, rule: Rule) -> None:
        self._rule, self._orientations = pack_rule(rule, self), np.array(rule.symmetries, np.int64)
        self._phases = np.zeros((_MOST_STRANDS + 1, PHASES_SIZE), np.int64)
        self._texts, self._points = np.zeros(TEXTS_SHAPE, np.uint8), np.zeros((0, 2), np.int64)
        self._rows = self.period = self.count = 0
        #: Of the box that holds every phase.
        self.width = self.height = 0

    def cut(self, group: bytes) -> bool:
        """From an `orbits.PackedShape`. False if it moves, or is too large or too slow."""
        self._points = np.frombuffer(bytearray(group), np.int64).reshape(-1, 2)
        found = _cut(self._points, self._phases, self._rule)
        self._rows, self.period, self.count, self.width, self.height = found
        return self.count > 0

    def near_mismatch(self, part: int) -> int:
        """The strands in reach of the place where this part, run alone, first goes wrong, if it does."""
        return _near_mismatch(self._phases, self._rows, self.period, self.count, part, self._rule)

    def shape_of(self, part: int) -> bytes:
        """The `PackedShape` of its first phase."""
        return self._points[: _list_points(self._points, self._phases, self._rows, part)].tobytes()

    def wechsler_code(self) -> str:
        """The apgcode of the whole, from after its underscore."""
        whole = (1 << self.count) - 1
        length = _write_code(self._texts, self._phases, self._rows, self.period, whole, self._orientations)
        return self._texts[LEAST, :length].tobytes().decode()


def warm_up() -> None:
    finder = StrandFinder(RADIUS_TWO)
    finder.cut(np.array([(0, 0), (1, 0), (0, 1), (1, 1)], np.int64).tobytes())
    finder.near_mismatch(1)
    finder.shape_of(1)
    finder.wechsler_code()


@uncounted_kernel
def _cut(points: Ints, phases: Ints, rule: PackedRule) -> tuple[int, int, int, int, int]:
    """Gives the rows of a phase, the period, the number of strands, and the width and height."""
    whole = phases[_PART]
    rows, _, _ = draw(whole, points)
    period, dx, dy = follow(whole, rows, rule) if rows else (0, 0, 0)
    if not period or dx or dy:
        return 0, 0, 0, 0, 0
    left, top, right, bottom = bounds(whole, WORDS, rows)
    for age in range(1, period):
        west, north, east, south = bounds(whole, phase_at(age, rows), rows)
        left, top, right, bottom = min(left, west), min(top, north), max(right, east), max(bottom, south)
    count = 0
    for first in range(WORDS, WORDS + rows):
        while whole[first]:
            if count == _MOST_STRANDS:
                return 0, 0, 0, 0, 0
            _take_strand(phases[count], whole, rows, period, first)
            count += 1
    return rows, period, count, right - left + 1, bottom - top + 1


@kernel_helper
def _take_strand(strand: Ints, whole: Ints, rows: int, period: int, first: int) -> None:
    """Move to `strand` the first cell of the word at `first`, and all that it touches in space or time."""
    for at in range(0, phase_at(period, rows), WORDS):
        store(strand, at, zeros())
    strand[first] = whole[first] & -whole[first]
    whole[first] ^= strand[first]
    gained = 1
    while gained:
        gained = 0
        for age in range(period):
            earlier = phase_at(age - 1 if age else period - 1, rows)
            now, later = phase_at(age, rows), phase_at(age + 1 if age + 1 < period else 0, rows)
            for y in range(rows):
                if whole[now + y]:
                    near = _three_rows(strand, earlier + y) | _three_rows(strand, now + y)
                    near |= _three_rows(strand, later + y)
                    touched = whole[now + y] & (near << 1 | near | near >> 1)
                    strand[now + y] |= touched
                    whole[now + y] ^= touched
                    gained |= touched


@inline
def _three_rows(words: Ints, at: int) -> int:
    three: int = words[at - 1] | words[at] | words[at + 1]
    return three


@kernel_helper
def _gather(phases: Ints, rows: int, period: int, part: int) -> None:
    """Put so many phases of a part in the row `_PART`."""
    for at in range(0, phase_at(period, rows), WORDS):
        words, strands = zeros(), part
        while strands:
            words = words | load(phases[lowest_bit(strands)], at)
            strands &= strands - 1
        store(phases[_PART], at, words)


@uncounted_kernel
def _near_mismatch(phases: Ints, rows: int, period: int, count: int, part: int, rule: PackedRule) -> int:
    _gather(phases, rows, period, part)
    age, y, x = _first_mismatch(phases[_PART], rows, period, rule)
    near, columns = 0, _NEAR << x >> REACH
    for strand in range(count if age < period else 0):
        for row in range(y - REACH, y + REACH + 1):
            near |= (phases[strand, phase_at(age, rows) + row] & columns != 0) << strand
    return near


@inline
def _first_mismatch(part: Ints, rows: int, period: int, rule: PackedRule) -> tuple[int, int, int]:
    """The phase that does not lead to the next, or else the period; and the row and column."""
    spare = phase_at(period, rows)
    for age in range(period):
        step_phase(part, phase_at(age, rows), spare, rows, rule)
        following = phase_at(age + 1 if age + 1 < period else 0, rows)
        for y in range(rows):
            differences = part[spare + y] ^ part[following + y]
            if differences:
                return age, y, lowest_bit(differences)
    return period, 0, 0


@uncounted_kernel
def _list_points(points: Ints, phases: Ints, rows: int, part: int) -> int:
    """Write the first phase's cells, counted from the first of them. Gives their number."""
    _gather(phases, rows, 1, part)
    top = bounds(phases[_PART], WORDS, rows)[1]
    left, count = lowest_bit(phases[_PART, WORDS + top]), 0
    for y in range(top, rows):
        word = phases[_PART, WORDS + y]
        while word:
            points[count, 0], points[count, 1] = lowest_bit(word) - left, y - top
            word &= word - 1
            count += 1
    return count


@uncounted_kernel
def _write_code(texts: Bytes, phases: Ints, rows: int, period: int, part: int, orientations: Ints) -> int:
    _gather(phases, rows, period, part)
    return write_least_code(texts, phases[_PART], rows, period, orientations)
