"""Runs one small group of cells alone, and keeps every phase.

A phase is a column of words, one for each row, with a vector of zeros before and after it. Phase t begins
at `WORDS + t * (rows + WORDS)`.
"""

from radius2_qt.model.cells.tiles import MARGIN, TILE, Ints
from radius2_qt.model.engines.kernels.block import step_block
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper
from radius2_qt.model.engines.kernels.intrinsics import highest_bit, lowest_bit
from radius2_qt.model.engines.kernels.network import PackedRule
from radius2_qt.model.engines.kernels.vectors import WORDS, load, nonzero, store, union, zeros

_LONGEST_PERIOD = 63
MOST_ROWS = 96
#: Room for every phase, and for the return of the first.
PHASES_SIZE = (_LONGEST_PERIOD + 1) * (MOST_ROWS + WORDS) + WORDS


@inline
def phase_at(age: int, rows: int) -> int:
    return WORDS + age * (rows + WORDS)


@kernel_helper
def draw(phases: Ints, points: Ints) -> tuple[int, int, int]:
    """Make cells in reading order the first phase. Gives its rows, or 0 if too large, and its corner."""
    left = right = points[0, 0]
    for cell in range(len(points)):
        left, right = min(left, points[cell, 0]), max(right, points[cell, 0])
    top, bottom = points[0, 1], points[-1, 1]
    rows = ((bottom - top) // WORDS + 2) * WORDS
    if rows > MOST_ROWS or right - left >= TILE:
        return 0, 0, 0
    left, top = (left + right - TILE) // 2 + 1, (top + bottom - rows) // 2 + 1
    for at in range(0, rows + 2 * WORDS, WORDS):
        store(phases, at, zeros())
    for cell in range(len(points)):
        phases[WORDS + points[cell, 1] - top] |= 1 << (points[cell, 0] - left)
    return rows, left, top


@kernel_helper
def follow(phases: Ints, rows: int, rule: PackedRule) -> tuple[int, int, int]:
    """The period, dx and dy of the first phase. The period is 0 if it is too long, or needs more room."""
    first_left, first_top, _, first_bottom = bounds(phases, WORDS, rows)
    for age in range(_LONGEST_PERIOD + 1):
        at = phase_at(age, rows)
        left, top, right, bottom = bounds(phases, at, rows)
        if not (0 < left <= right < TILE - 1 and 0 < top <= bottom < rows - 1):
            break
        if age and bottom - top == first_bottom - first_top:
            differences = 0
            for y in range(bottom - top + 1):
                differences |= phases[at + top + y] >> left ^ phases[WORDS + first_top + y] >> first_left
            if not differences:
                return age, left - first_left, top - first_top
        if age < _LONGEST_PERIOD:
            step_phase(phases, at, phase_at(age + 1, rows), rows, rule)
    return 0, 0, 0


@kernel_helper
def step_phase(phases: Ints, source: int, target: int, rows: int, rule: PackedRule) -> None:
    for y in range(0, rows, WORDS):
        above, here = load(phases, source + y - WORDS), load(phases, source + y)
        below = load(phases, source + y + WORDS)
        store(phases, target + y, step_block(above << MARGIN, here << MARGIN, below << MARGIN, rule)[0])
    store(phases, target + rows, zeros())


@inline
def bounds(phases: Ints, at: int, rows: int) -> tuple[int, int, int, int]:
    """The first and last column and row of a phase: left, top, right and bottom."""
    columns, top, bottom = zeros(), rows, -1
    for y in range(0, rows, WORDS):
        words = load(phases, at + y)
        columns, lines = columns | words, nonzero(words)
        if lines:
            top, bottom = min(top, y + lowest_bit(lines)), y + highest_bit(lines)
    return lowest_bit(union(columns)), top, highest_bit(union(columns)), bottom
