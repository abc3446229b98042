"""The plane's tiles as the kernels hold them: how one is found or added, and how a change wakes others.

A set of a tile's rows is one word, with a bit for each row.
"""

from typing import NamedTuple

import numpy as np

from radius2_qt.model.cells.tiles import AROUND, FULL_ROW, TILE, Ints
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper
from radius2_qt.model.engines.kernels.intrinsics import shift_right
from radius2_qt.model.engines.kernels.states import aligned_zeros
from radius2_qt.model.engines.kernels.vectors import WORDS

#: A band is as many rows of a tile as one vector holds.
BANDS = TILE // WORDS
ALL_ROWS = FULL_ROW
_NEVER_LISTED = ALL_ROWS + 1  # a row that tile 0 always has due, so that it seems to be listed already
#: The entries of `Table.status`.
USED, WOKEN, AGE, FULL = range(4)

#: The rows that have changed near a tile's west edge, anywhere, and near its east edge.
Changes = tuple[int, int, int]

#: Spares numba's test for an index that counts from the end.
unsigned = np.uint64


class Table(NamedTuple):
    """A first axis of 2 is for even and odd ages. Tile 0 stays empty, and stands in for missing ones."""

    status: Ints
    keys: Ints
    slots: Ints  # a hash table from key to tile, with linear probing
    neighbours: Ints  # for each tile, the 9 tiles of its block
    words: Ints  # by age, tile, plane and row
    counts: Ints  # by age, tile and band: two words of outcomes, or under a plain rule one for each half
    awake: Ints  # by age, a list of the tiles to step
    due: Ints  # for each tile, the rows to step


def new_table(tile_count: int, plane_count: int) -> Table:
    room = tile_count + 1
    table = Table(
        status=np.zeros(4, np.int64),
        keys=np.zeros(room, np.int64),
        slots=np.zeros(2 << room.bit_length(), np.int64),
        neighbours=np.zeros((room, 9), np.int64),
        words=aligned_zeros(2, room, plane_count, TILE),
        counts=np.zeros((2, room * BANDS * 2), np.int64),
        awake=np.zeros((2, room), np.int64),
        due=np.zeros(room, np.int64),
    )
    table.due[0] = _NEVER_LISTED
    return table


@inline
def wake_itself(table: Table, tile: int, changes: Changes, reach: int, awake: Ints, listed: int) -> int:
    """Wake the rows within `reach` of the changes. It takes and gives the length of the list `awake`."""
    return wake(table.due, tile, _reached(changes[1], reach)[1], awake, listed)


@inline
def wake_neighbours(table: Table, tile: int, changes: Changes, reach: int, awake: Ints, listed: int) -> int:
    """The same in the eight tiles round it."""
    block, due, (west, anywhere, east) = table.neighbours[unsigned(tile)], table.due, changes
    above, _, below = _reached(anywhere, reach)
    listed = wake(due, block[1], above, awake, listed)
    listed = wake(due, block[3], _reached(west, reach)[1], awake, listed)
    listed = wake(due, block[5], _reached(east, reach)[1], awake, listed)
    listed = wake(due, block[7], below, awake, listed)

    # That is usually all. But a change may reach past a corner, or a tile that does not exist yet.
    above, _, below = _reached(west | east, reach)
    if above | below:
        listed = wake(due, block[0], _reached(west, reach)[0], awake, listed)
        listed = wake(due, block[2], _reached(east, reach)[0], awake, listed)
        listed = wake(due, block[6], _reached(west, reach)[2], awake, listed)
        listed = wake(due, block[8], _reached(east, reach)[2], awake, listed)
    if due[0] != _NEVER_LISTED:
        for direction in range(9):
            rows = _reached(changes[direction % 3], reach)[direction // 3]
            if not block[direction] and rows:
                find_or_add(table, table.keys[tile] + AROUND[direction])
            listed = wake(due, block[direction], rows, awake, listed)
        due[0] = _NEVER_LISTED
    return listed


@inline
def _reached(rows: int, reach: int) -> tuple[int, int, int]:
    """Rows of the tile above, of the same one and of that below: at least one in each band within reach."""
    level = rows << reach | rows | shift_right(rows, reach)
    return rows << (TILE - reach) & ALL_ROWS, level & ALL_ROWS, shift_right(rows, TILE - reach)


@inline
def wake(due: Ints, tile: int, rows: int, awake: Ints, listed: int) -> int:
    """The tile is always written after the list, and counted if it is new, which takes no branch."""
    before = due[unsigned(tile)]
    due[unsigned(tile)], awake[unsigned(listed)] = before | rows, tile
    return listed + shift_right((before - 1) & -rows, 63)  # none were due, and some are now


@kernel_helper
def find_or_add(table: Table, key: int) -> int:
    """The tile with this key, or 0 if the table has no room for it."""
    slot = _slot_for(table, key)
    if not table.slots[slot]:
        tile = table.status[USED] + 1
        if tile == len(table.keys):
            table.status[FULL] = 1
            return 0
        table.status[USED] = table.slots[slot] = tile
        table.keys[tile] = key
        for direction in range(9):
            other = table.neighbours[tile, direction] = table.slots[_slot_for(table, key + AROUND[direction])]
            if other:
                table.neighbours[other, 8 - direction] = tile
    found: int = table.slots[slot]
    return found


@kernel_helper
def _slot_for(table: Table, key: int) -> int:
    mask = len(table.slots) - 1
    slot = shift_right(key * 0x2545F4914F6CDD1D, 40) & mask  # the product's top bits depend on all of the key
    while table.slots[slot] and table.keys[table.slots[slot]] != key:
        slot = (slot + 1) & mask
    return slot
