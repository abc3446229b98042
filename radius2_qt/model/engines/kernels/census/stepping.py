"""One generation of the blocks of a `Grid` that are awake. `now` says which copies are the present ones.

In a layer, a block's rows begin at `top`, and those of its present copy at `at`.
"""

from radius2_qt.model.cells.tiles import MARGIN, TILE, Ints
from radius2_qt.model.engines.kernels.adders import Bits5
from radius2_qt.model.engines.kernels.block import COUNT_BITS, OWN, add_squares, decide, propose
from radius2_qt.model.engines.kernels.census.layout import (
    AWAKE,
    AWAKE_COUNT,
    BUSY,
    BUSY_COUNT,
    CELLS,
    CHANGES,
    COLUMN,
    COUNTS,
    LAYER,
    OUTCOMES,
    PROPOSALS,
    TOTALS,
    unsigned,
)
from radius2_qt.model.engines.kernels.compiling import inline
from radius2_qt.model.engines.kernels.network import PackedRule, is_plain, pack_rule
from radius2_qt.model.engines.kernels.vectors import (
    WORDS,
    Vector,
    count_stored,
    load,
    load_piece,
    nonzero,
    piece_words,
    store,
)
from radius2_qt.model.rule import LIFE, RADIUS_TWO

_LIFE, _DEFAULT = pack_rule(LIFE), pack_rule(RADIUS_TWO)
_EAST = COLUMN * WORDS
_BIRTHS, _DEATHS, _PROTECTIONS, _CROWDING_DEATHS = (OUTCOMES + kind * WORDS for kind in range(4))


@inline
def step(grid: Ints, now: int, rule: PackedRule) -> None:
    if not (now and is_plain(rule)):  # a plain step spoils only one cell of a margin
        _fill_margins(grid, now)
    # Given as constants, the usual rules get loops of their own, with fewer tests and gates.
    proposes_life = rule[:2] == _LIFE[:2]
    if is_plain(rule):
        if proposes_life:
            _step_plain(grid, now, _LIFE)
        else:
            _step_plain(grid, now, rule)
        return
    if proposes_life:
        _propose_all(grid, now, _LIFE)
    else:
        _propose_all(grid, now, rule)
    if rule[2:] == _DEFAULT[2:]:
        _decide_all(grid, now, _DEFAULT)
    else:
        _decide_all(grid, now, rule)


@inline
def _fill_margins(grid: Ints, now: int) -> None:
    for index in range(grid[AWAKE_COUNT]):
        at = CELLS + grid[unsigned(AWAKE + index)] * WORDS + now * LAYER
        west, east = load(grid, at - _EAST) & OWN, load(grid, at + _EAST) & OWN
        store(grid, at, west >> TILE | load(grid, at) & OWN | east << TILE)


@inline
def _step_plain(grid: Ints, now: int, rule: PackedRule) -> None:
    gain = 0
    for index in range(grid[AWAKE_COUNT]):
        top = grid[unsigned(AWAKE + index)] * WORDS
        at = top + now * LAYER
        alive, cells = load(grid, CELLS + at), _propose(grid, at, rule)
        store(grid, _BIRTHS, (cells ^ alive) & OWN & cells)
        store(grid, _DEATHS, (cells ^ alive) & OWN & alive)
        if now:
            _store_next(grid, top, now, cells, load(grid, CELLS + top))
        else:
            store(grid, CELLS + top + LAYER, cells)  # margins and all
        gain += _replace(grid, COUNTS + top + 2 * now, _count_two(grid, _BIRTHS))
    grid[unsigned(TOTALS + 2 * now)] += gain


@inline
def _propose_all(grid: Ints, now: int, rule: PackedRule) -> None:
    """Kept in the blocks, proposals serve the neighbours too. It lists the blocks that need deciding."""
    busy = 0
    for index in range(grid[AWAKE_COUNT]):
        block = grid[unsigned(AWAKE + index)]
        top = block * WORDS
        at = top + now * LAYER
        proposals = _propose(grid, at, rule)
        store(grid, PROPOSALS + at, proposals)
        grid[unsigned(BUSY + busy)] = block
        # An empty block must still overwrite the cells and the counts that earlier steps left.
        counts = grid[unsigned(COUNTS + top + 2 * now)] | grid[unsigned(COUNTS + top + 2 * now + 1)]
        cells = load(grid, CELLS + top) | load(grid, CELLS + top + LAYER)
        busy += (nonzero((cells | proposals) & OWN) | counts) != 0
    grid[BUSY_COUNT] = busy


@inline
def _decide_all(grid: Ints, now: int, rule: PackedRule) -> None:
    first_gain = second_gain = 0
    for index in range(grid[BUSY_COUNT]):
        top = grid[unsigned(BUSY + index)] * WORDS
        for line in range(0, WORDS, piece_words()):
            _decide_piece(grid, top, line, now, rule)
        first = _count_two(grid, _BIRTHS) | count_stored(grid, _PROTECTIONS) << 2 * COUNT_BITS
        first_gain += _replace(grid, COUNTS + top + 2 * now, first)
        second_gain += _replace(grid, COUNTS + top + 2 * now + 1, _count_two(grid, _CROWDING_DEATHS))
    grid[unsigned(TOTALS + 2 * now)] += first_gain
    grid[unsigned(TOTALS + 2 * now + 1)] += second_gain


@inline
def _decide_piece(grid: Ints, top: int, line: int, now: int, rule: PackedRule) -> None:
    at = top + line + now * LAYER
    current, projected = _squares(grid, CELLS + at), _squares(grid, PROPOSALS + at)
    here, proposals = load_piece(grid, CELLS + at), load_piece(grid, PROPOSALS + at)
    cells, outcomes = decide(here, proposals, current, projected, rule)
    for kind in range(len(outcomes)):
        store(grid, OUTCOMES + kind * WORDS + line, outcomes[kind])
    earlier = load_piece(grid, CELLS + top + line + (1 - now) * LAYER)
    _store_next(grid, top + line, now, cells << MARGIN, earlier)


@inline
def _propose(grid: Ints, at: int, rule: PackedRule) -> Vector:
    rows = CELLS + at
    return propose(load(grid, rows - 1), load(grid, rows), load(grid, rows + 1), rule)


@inline
def _squares(grid: Ints, at: int) -> Bits5:
    above = load_piece(grid, at - 2), load_piece(grid, at - 1)
    below = load_piece(grid, at + 1), load_piece(grid, at + 2)
    return add_squares((*above, load_piece(grid, at), *below))


@inline
def _count_two(grid: Ints, at: int) -> int:
    """One kind of the `OUTCOMES` and the next, in one word."""
    return count_stored(grid, at) | count_stored(grid, at + WORDS) << COUNT_BITS


@inline
def _replace(grid: Ints, at: int, counts: int) -> int:
    gain: int = counts - grid[unsigned(at)]
    grid[unsigned(at)] = counts
    return gain


@inline
def _store_next(grid: Ints, row: int, now: int, cells: Vector, earlier: Vector) -> None:
    """It keeps the `earlier` margins, which stay right if the block now falls asleep."""
    changes = (cells ^ earlier) & OWN
    store(grid, CHANGES + row, changes)
    store(grid, CELLS + row + (1 - now) * LAYER, earlier ^ changes)
