"""One generation of a batch of the plane's tiles, written over the generation before the present one.

It writes nothing that another batch reads, so threads can share a generation. Each tile's `Changes`
are added to its row of `reports`.
"""

from radius2_qt.model.cells.tiles import FULL_ROW, MARGIN, REACH, TILE, Ints
from radius2_qt.model.engines.kernels.block import COUNT_BITS, step_block
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper
from radius2_qt.model.engines.kernels.intrinsics import shift_right
from radius2_qt.model.engines.kernels.network import HAS_BARRED, rule_in
from radius2_qt.model.engines.kernels.states import next_at, now_at, reach_of, step_planes
from radius2_qt.model.engines.kernels.tile_table import BANDS, Table, unsigned
from radius2_qt.model.engines.kernels.vectors import WORDS, Vector, load, nonzero, store, total

#: The most tiles in a batch. Their copies fit the first-level cache.
BATCH = 16
#: What a step has added to the two words of counts. A count may have fallen.
Gains = tuple[int, int]

# `step_bands` has the network's buffers to itself. They hold the tiles' copies, and a list of bands.
_COPY = WORDS + TILE + WORDS
_LIST = BATCH * _COPY
assert _LIST + BATCH * BANDS <= HAS_BARRED


@kernel_helper
def step_bands(table: Table, front: int, batch: Ints, reports: Ints, scratch: Ints) -> Gains:
    """For cells with two states and a second thought. Only the bands that are due are stepped.

    The whole batch's bands are listed first. Which are due cannot be predicted, and a branch that is guessed
    wrongly costs as much as stepping one.
    """
    now, older, counts = table.words[front], table.words[1 - front], table.counts[front]
    listed = 0
    for place in range(len(batch)):
        tile = unsigned(batch[place])
        rows, table.due[tile] = table.due[tile], 0
        _copy_with_margins(scratch, place * _COPY + WORDS, now, table.neighbours[tile], TILE, 0, WORDS)
        for band in range(BANDS):
            scratch[unsigned(_LIST + listed)] = place << 3 | band
            listed += rows >> band * WORDS & 0xFF != 0

    rule, first_gain, second_gain = rule_in(scratch), 0, 0
    for index in range(listed):
        place, band = shift_right(scratch[_LIST + index], 3), scratch[_LIST + index] & 7
        source = place * _COPY + (1 + band) * WORDS
        above, below = load(scratch, source - WORDS), load(scratch, source + WORDS)
        cells, first, second = step_block(above, load(scratch, source), below, rule)
        number = batch[place] * BANDS + band
        top, target, kept = band * WORDS, number * WORDS, 2 * number
        note_changes(reports[place], cells ^ load(older, target), top, REACH)
        store(older, target, cells)
        first_gain += replace_counts(counts, kept, total(first))
        second_gain += replace_counts(counts, kept + 1, total(second))
    return first_gain, second_gain


@inline
def step_whole(table: Table, front: int, batch: Ints, reports: Ints, scratch: Ints) -> Gains:
    """For cells with more states. A tile's counts are all kept as those of its first band."""
    now, older, counts = table.words[front], table.words[1 - front], table.counts[front]
    planes, own, first_gain, second_gain = now.shape[1], FULL_ROW << MARGIN, 0, 0
    for place in range(len(batch)):
        tile = batch[place]
        table.due[tile], block = 0, table.neighbours[tile]
        for plane in range(planes):
            target = now_at(scratch, plane) + REACH
            _copy_with_margins(scratch, target, now, block, planes * TILE, plane * TILE, REACH)
        births, deaths, protections, crowded, blocked = step_planes(scratch, TILE, own, -1, (False, False))

        for plane in range(planes):
            words, source = older[tile, plane], next_at(scratch, plane)
            for top in range(0, TILE, WORDS):
                cells = (load(scratch, source + top) & own) >> MARGIN
                note_changes(reports[place], cells ^ load(words, top), top, reach_of(scratch))
                store(words, top, cells)
        kept = 2 * tile * BANDS
        first = births | deaths << COUNT_BITS | protections << 2 * COUNT_BITS
        first_gain += replace_counts(counts, kept, first)
        second_gain += replace_counts(counts, kept + 1, crowded | blocked << COUNT_BITS)
    return first_gain, second_gain


@inline
def note_changes(report: Ints, cells: Vector, top: int, reach: int) -> None:
    """Add the rows of a band in which these cells have changed."""
    edge = (1 << reach) - 1
    report[0] |= nonzero(cells & edge) << top
    report[1] |= nonzero(cells) << top
    report[2] |= nonzero(cells & edge << (TILE - reach)) << top


@inline
def _copy_with_margins(
    target: Ints, at: int, now: Ints, block: Ints, size: int, start: int, above: int
) -> None:
    """A plane that begins at `start` of tiles of `size` words, with so many rows above it and eight below."""
    north, south = three_tiles(block, 0, size), three_tiles(block, 6, size)
    level = three_tiles(block, 3, size)
    store(target, at - above, _with_margins(now, north, start + TILE - above))
    for band in range(BANDS):
        store(target, at + band * WORDS, _with_margins(now, level, start + band * WORDS))
    store(target, at + TILE, _with_margins(now, south, start))


@inline
def three_tiles(block: Ints, west: int, size: int) -> tuple[int, int, int]:
    """Where the tiles of one row of a block begin."""
    return block[west] * size, block[west + 1] * size, block[west + 2] * size


@inline
def _with_margins(now: Ints, three: tuple[int, int, int], at: int) -> Vector:
    west, middle, east = load(now, three[0] + at), load(now, three[1] + at), load(now, three[2] + at)
    return west >> (TILE - MARGIN) | middle << MARGIN | east << (TILE + MARGIN)


@inline
def replace_counts(counts: Ints, at: int, packed: int) -> int:
    """It gives what they have gained."""
    gain: int = packed - counts[unsigned(at)]
    counts[unsigned(at)] = packed
    return gain
