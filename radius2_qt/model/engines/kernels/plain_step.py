"""What `tile_step` does, for two states under a plain rule, where a change reaches only one row.

So it steps half bands, of four rows. Those that are due are first laid end to end, whatever their tiles, and
the rule runs over them in one loop: a non-totalistic rule's circuit is called once for the whole batch.
"""

from radius2_qt.model.cells.tiles import FULL_ROW, TILE, Ints
from radius2_qt.model.engines.kernels.block import COUNT_BITS, propose
from radius2_qt.model.engines.kernels.circuit_code import propose_apart
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper
from radius2_qt.model.engines.kernels.intrinsics import lowest_bit
from radius2_qt.model.engines.kernels.network import HAS_BARRED, has_circuit, rule_in, whole_vectors
from radius2_qt.model.engines.kernels.tile_step import BATCH, Gains, replace_counts, three_tiles
from radius2_qt.model.engines.kernels.tile_table import Table, unsigned
from radius2_qt.model.engines.kernels.vectors import (
    HALF,
    WORDS,
    Vector,
    between,
    load,
    load_half,
    nonzero,
    popcounts,
    store,
    top_bits,
    total,
)

# In the network's buffers: the rows to step, and those above and below them, with margins of one cell.
# The proposals take the place of the rows above.
_UPPER, _LEVEL, _LOWER, _UNREAD = range(0, 4 * BATCH * TILE, BATCH * TILE)
assert _UNREAD < HAS_BARRED

_HALF_BANDS = TILE // HALF
_TOPS = sum(1 << top for top in range(0, TILE, HALF))


@kernel_helper
def step_plain(table: Table, front: int, batch: Ints, reports: Ints, scratch: Ints) -> Gains:
    rows, rule = 0, rule_in(scratch)
    for place in range(len(batch)):
        rows = _lay_out(table, front, batch[place], scratch, rows)

    if has_circuit(rule):
        propose_apart(rule[1], scratch, _UPPER, _UPPER, _LEVEL, _LOWER, whole_vectors(rows))
    else:
        for at in range(0, rows, WORDS):
            upper, lower = load(scratch, _UPPER + at), load(scratch, _LOWER + at)
            store(scratch, _UPPER + at, propose(upper, load(scratch, _LEVEL + at), lower, rule))

    rows = gain = 0
    for place in range(len(batch)):
        rows, gained = _accept(table, front, batch[place], reports[place], scratch, rows)
        gain += gained
    return gain, 0


@inline
def _lay_out(table: Table, front: int, tile: int, scratch: Ints, at: int) -> int:
    """Copy a tile's half bands that are due to `at`, and give their end."""
    now, block, due = table.words[front], table.neighbours[unsigned(tile)], table.due[unsigned(tile)]
    level, tops, first = three_tiles(block, 3, TILE), _tops_of(due), at
    while tops:
        top, tops = lowest_bit(tops), tops & tops - 1
        upper, lower = _wide_rows(now, level, top - 1), _wide_rows(now, level, top + 1)
        store(scratch, _UPPER + at, upper)
        store(scratch, _LEVEL + at, between(upper, lower))
        store(scratch, _LOWER + at, lower)
        at += HALF
    # That has read rubbish beyond the tile's first and last rows. Mending it takes no branch.
    has_first, has_last = _tops_of(due) & 1, due >> TILE - HALF
    scratch[unsigned(_UPPER + first if has_first else _UNREAD)] = _wide_row(now, block, 0, TILE - 1)
    scratch[unsigned(_LOWER + at - 1 if has_last else _UNREAD)] = _wide_row(now, block, 6, 0)
    return at


@inline
def _accept(table: Table, front: int, tile: int, report: Ints, scratch: Ints, at: int) -> tuple[int, int]:
    """Give a tile its proposals from `at` on. The result is their end, and the gain of the counts."""
    now, older, counts = table.words[front], table.words[1 - front], table.counts[front]
    tops, table.due[unsigned(tile)] = _tops_of(table.due[unsigned(tile)]), 0
    west = anywhere = east = gain = 0
    while tops:
        top, tops = lowest_bit(tops), tops & tops - 1
        target = tile * TILE + top
        alive, cells = load_half(now, target), load_half(scratch, _UPPER + at) >> 1 & FULL_ROW
        changes = cells ^ load_half(older, target)
        store(older, target, cells)
        west |= top_bits(changes << 63) << top
        anywhere |= nonzero(changes) << top
        east |= top_bits(changes << 64 - TILE) << top
        outcomes = total(popcounts(cells & ~alive) | popcounts(alive & ~cells) << COUNT_BITS)
        gain += replace_counts(counts, tile * _HALF_BANDS + top // HALF, outcomes)
        at += HALF
    report[0], report[1], report[2] = west, anywhere, east
    return at, gain


@inline
def _tops_of(rows: int) -> int:
    """The first row of each half band that has any of these."""
    pairs = rows | rows >> 1
    return (pairs | pairs >> 2) & _TOPS


@inline
def _wide_rows(now: Ints, three: tuple[int, int, int], top: int) -> Vector:
    west, middle, east = three
    return _widened(load_half(now, west + top), load_half(now, middle + top), load_half(now, east + top))


@inline
def _wide_row(now: Ints, block: Ints, first: int, row: int) -> int:
    west, middle, east = unsigned(block[first]), unsigned(block[first + 1]), unsigned(block[first + 2])
    return _widened(now[west, 0, row], now[middle, 0, row], now[east, 0, row])


@inline
def _widened(west: Vector, middle: Vector, east: Vector) -> Vector:
    return west >> TILE - 1 | middle << 1 | east << TILE + 1
