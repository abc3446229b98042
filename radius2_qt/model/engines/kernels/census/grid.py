"""A fixed patch of the plane, 3,584 cells square, that is used again for one small start after another."""

import numpy as np

from radius2_qt.model.cells.tiles import MARGIN, TILE, Bools, Ints
from radius2_qt.model.engines.kernels.block import COUNT_BITS, OWN
from radius2_qt.model.engines.kernels.census.checks import UNUSUAL, Limits, LimitValues, signs_in
from radius2_qt.model.engines.kernels.census.layout import (
    AGE,
    AWAKE,
    AWAKE_COUNT,
    CELLS,
    COLUMN,
    COLUMNS,
    IS_FULL,
    LAYER,
    POPULATION,
    ROWS,
    SIZE,
    TOTALS,
    VISITED,
    unsigned,
)
from radius2_qt.model.engines.kernels.census.stepping import step
from radius2_qt.model.engines.kernels.census.waking import ROUND, begin_round, next_round, wake_three
from radius2_qt.model.engines.kernels.compiling import kernel_helper, uncounted_kernel
from radius2_qt.model.engines.kernels.intrinsics import highest_bit, lowest_bit, popcount
from radius2_qt.model.engines.kernels.network import PackedRule, pack_rule
from radius2_qt.model.engines.kernels.vectors import WORDS, load, nonzero, store, zeros
from radius2_qt.model.forecast import Counts
from radius2_qt.model.rule import RADIUS_TWO, Rule

#: Of a start.
LONGEST_SIDE = 2000
#: A population that is never reached.
NEVER = 2**62

#: A generation can make nine times as many cells, and its counts must still fit their bits.
_MOST_CELLS = 2**COUNT_BITS // 10
_BLOCK_STEPS_PER_CALL = 200_000  # a few milliseconds, after which Ctrl+C is noticed
_ROW_OF_COUNTS = len(Counts._fields)
_NO_CHECKS, _NO_LIMITS = np.zeros(0, np.int64), tuple(Limits())


class Grid:
    """For one thread, and a Life-like rule."""

    def __init__(self, rule: Rule) -> None:
        self._rule = pack_rule(rule, self)
        space = np.zeros(SIZE + WORDS, np.int64)  # untouched pages cost nothing
        self._grid = space[-space.ctypes.data % 64 // 8 :]

    def start(self, box: Bools) -> tuple[int, int, int]:
        """Begin again with these cells. Gives their population, width and height."""
        return _start(self._grid, box)

    def advance(self, generations: int) -> Ints:
        """A row of `Counts` for each step. It takes fewer only if the cells outgrow the grid."""
        rows, done, signs = np.empty((generations, _ROW_OF_COUNTS), np.int64), 0, 0
        while not signs:
            done, signs = self.advance_to_sign(rows, done, _NO_CHECKS, _NO_LIMITS)
        return rows[:done]

    @property
    def population(self) -> int:
        return self._grid.item(POPULATION)

    def advance_to_sign(
        self, rows: Ints, done: int, checks: Ints, limits: LimitValues, pause_at: int = NEVER
    ) -> tuple[int, int]:
        """Fill more rows, until one of the `checks` finds something. Gives the rows done, and its signs.

        They are `UNUSUAL` at the last row and the grid's edge, and 0 if it has only paused, as it does
        at a population of `pause_at` or more.
        """
        return _advance(self._grid, rows, done, checks, limits, pause_at, self._rule)

    def points(self) -> Ints:
        """A row (x, y) for each live cell, in reading order."""
        points = np.empty((self._grid[POPULATION], 2), np.int64)
        _list_points(self._grid, points)
        return points


def warm_up() -> None:
    grid = Grid(RADIUS_TWO)
    grid.start(np.ones((1, 3), np.bool_))
    grid.advance(1)
    grid.points()
    first_signs(np.zeros((1, _ROW_OF_COUNTS), np.int64), 0, 1, _NO_CHECKS, _NO_LIMITS)


@uncounted_kernel
def _start(grid: Ints, box: Bools) -> tuple[int, int, int]:
    _clear(grid)
    height, width = box.shape
    left, top = (TILE * (COLUMNS - 1) - width) // 2, (WORDS * (ROWS - 1) - height) // 2
    population, west, east, north, south = 0, width, 0, height, 0
    for y in range(height):
        row, line = divmod(top + y, WORDS)
        for column in range(left // TILE, (left + width - 1) // TILE + 1):
            corner, word = column * TILE - left, 0
            for x in range(max(0, corner), min(width, corner + TILE)):
                word |= box[y, unsigned(x)] << (x - corner)
            if word:
                grid[CELLS + (column * COLUMN + row) * WORDS + line] = word << MARGIN
                grid[VISITED + row] |= 1 << column
                population += popcount(word)
                west, east = min(west, corner + lowest_bit(word)), max(east, corner + highest_bit(word) + 1)
                north, south = min(north, y), y + 1
    woken = 0
    for row in range(top // WORDS, (top + height) // WORDS + 1):
        blocks = grid[VISITED + row]
        while blocks:
            for across in range(-1, 2):
                woken = wake_three(grid, (lowest_bit(blocks) + across) * COLUMN + row, 1, 1, 1, woken)
            blocks &= blocks - 1
    # There is no generation before the first to compare with, so nothing sleeps in the first round.
    begin_round(grid, woken)
    grid[POPULATION] = population
    return population, max(0, east - west), max(0, south - north)


@kernel_helper
def _clear(grid: Ints) -> None:
    for row in range(ROWS):
        blocks = grid[VISITED + row]
        while blocks:
            for layer in range(CELLS, SIZE, LAYER):
                store(grid, layer + (lowest_bit(blocks) * COLUMN + row) * WORDS, zeros())
            blocks &= blocks - 1
    for at in range(0, AWAKE, WORDS):
        store(grid, at, zeros())


@uncounted_kernel
def _advance(
    grid: Ints, counts: Ints, done: int, checks: Ints, limits: LimitValues, pause_at: int, rule: PackedRule
) -> tuple[int, int]:
    field, work, passed = (1 << COUNT_BITS) - 1, 0, 0
    while passed < len(checks) and checks[passed] <= done:
        passed += 1
    while work < _BLOCK_STEPS_PER_CALL and grid[POPULATION] < pause_at:
        if done == len(counts) or grid[IS_FULL] or grid[POPULATION] > _MOST_CELLS:
            return done, UNUSUAL
        now = grid[AGE] & 1
        step(grid, now, rule)
        work += grid[AWAKE_COUNT]
        first, second = grid[TOTALS + 2 * now], grid[TOTALS + 2 * now + 1]
        births, deaths, crowding_deaths = first & field, first >> COUNT_BITS & field, second & field
        grid[AGE] += 1
        grid[POPULATION] += births - deaths - crowding_deaths
        counts[done, 0], counts[done, 1], counts[done, 2] = grid[POPULATION], births, deaths
        counts[done, 3], counts[done, 4] = first >> 2 * COUNT_BITS, crowding_deaths
        counts[done, 5] = second >> COUNT_BITS
        done += 1
        if grid[AGE] % ROUND == 0:
            next_round(grid, rule)
        if passed < len(checks) and done == checks[passed]:
            signs = signs_in(counts, done, Limits(*limits))
            if signs:
                return done, signs
            passed += 1
    return done, 0


@uncounted_kernel
def first_signs(counts: Ints, done: int, end: int, checks: Ints, limits: LimitValues) -> tuple[int, int]:
    """The first of the `checks` after `done` rows that finds something by row `end`, and what it finds."""
    for index in range(len(checks)):
        if done < checks[index] <= end:
            signs = signs_in(counts, checks[index], Limits(*limits))
            if signs:
                return checks[index], signs
    return end, 0


@uncounted_kernel
def _list_points(grid: Ints, points: Ints) -> None:
    count = 0
    for row in range(ROWS):
        cells = CELLS + (grid[AGE] & 1) * LAYER + row * WORDS
        blocks, occupied, lines = grid[VISITED + row], 0, 0
        while blocks:
            column = lowest_bit(blocks)
            blocks &= blocks - 1
            own_lines = nonzero(load(grid, cells + column * COLUMN * WORDS) & OWN)
            occupied, lines = occupied | (own_lines != 0) << column, lines | own_lines
        while lines:
            line, blocks = lowest_bit(lines), occupied
            lines &= lines - 1
            while blocks:
                column = lowest_bit(blocks)
                blocks &= blocks - 1
                word = (grid[cells + column * COLUMN * WORDS + line] & OWN) >> MARGIN
                while word:
                    points[count, 0], points[count, 1] = column * TILE + lowest_bit(word), row * WORDS + line
                    word &= word - 1
                    count += 1
