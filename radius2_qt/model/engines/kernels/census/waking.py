"""Which blocks of a `Grid` to step. As in `kernels.plane`, whatever is still or has period 2 sleeps.

Only some ten blocks are awake, and listing them costs as much as stepping them. So one list serves for a
*round* of two generations, from an even age: it has every block that a change could reach in that time.
"""

from radius2_qt.model.cells.tiles import MARGIN, REACH, TILE, Ints
from radius2_qt.model.engines.kernels.census.layout import (
    AWAKE,
    AWAKE_COUNT,
    BUSY,
    BUSY_COUNT,
    CHANGES,
    COLUMN,
    COLUMNS,
    IS_FULL,
    IS_WOKEN,
    ROWS,
    VISITED,
    WOKEN,
    unsigned,
)
from radius2_qt.model.engines.kernels.compiling import inline
from radius2_qt.model.engines.kernels.network import PackedRule, is_plain
from radius2_qt.model.engines.kernels.vectors import WORDS, load, nonzero

#: The generations in a round. No change may pass right through a block's eight rows.
ROUND = 2


@inline
def next_round(grid: Ints, rule: PackedRule) -> None:
    if is_plain(rule):
        begin_round(grid, _wake_near_changes(grid, AWAKE, grid[AWAKE_COUNT], ROUND))
    else:
        begin_round(grid, _wake_near_changes(grid, BUSY, grid[BUSY_COUNT], ROUND * REACH))


@inline
def _wake_near_changes(grid: Ints, listed: int, count: int, distance: int) -> int:
    """In the blocks of the list at `listed`. Gives the length of the new list."""
    edge, woken = (1 << MARGIN + distance) - 1, 0
    for index in range(count):
        block = grid[unsigned(listed + index)]
        changes = load(grid, CHANGES + block * WORDS)
        woken = _wake_near_lines(grid, block, nonzero(changes), distance, woken)
        west, east = nonzero(changes & edge), nonzero(changes >> (MARGIN + TILE - distance))
        if west:
            woken = _wake_near_lines(grid, block - COLUMN, west, distance, woken)
        if east:
            woken = _wake_near_lines(grid, block + COLUMN, east, distance, woken)
    return woken


@inline
def _wake_near_lines(grid: Ints, block: int, lines: int, distance: int, woken: int) -> int:
    top, bottom = lines & (1 << distance) - 1, lines >> (WORDS - distance)
    return wake_three(grid, block, top != 0, lines != 0, bottom != 0, woken)


@inline
def wake_three(grid: Ints, block: int, above: int, level: int, below: int, woken: int) -> int:
    woken = _wake(grid, block - 1, above, woken)
    woken = _wake(grid, block, level, woken)
    return _wake(grid, block + 1, below, woken)


@inline
def _wake(grid: Ints, block: int, is_wanted: int, woken: int) -> int:
    """Takes and gives the length of the list. Branches here would often be mispredicted."""
    was_woken: int = grid[unsigned(IS_WOKEN + block)]
    grid[unsigned(IS_WOKEN + block)] = was_woken | is_wanted
    grid[unsigned(WOKEN + woken)] = block  # always written, and counted only if it is new
    return woken + (is_wanted & ~was_woken)


@inline
def begin_round(grid: Ints, woken: int) -> None:
    for index in range(woken):
        block = grid[unsigned(AWAKE + index)] = grid[unsigned(WOKEN + index)]
        grid[unsigned(IS_WOKEN + block)] = 0
        column, row = divmod(unsigned(block), unsigned(COLUMN))
        if not grid[unsigned(VISITED) + row] >> column & 1:
            grid[unsigned(VISITED) + row] |= 1 << column
            grid[IS_FULL] |= not (0 < row < ROWS - 1 and 0 < column < COLUMNS - 1)
    grid[AWAKE_COUNT] = woken
