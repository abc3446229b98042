"""The tables of nodes that a `Quadtree` is made of, and ways through them a level at a time.

A node of level n is a square 2^n cells wide. Each level has a table, whose row 0 is the empty square. A
leaf's row holds its cells; any other row holds the numbers of its quarters in the table below, in reading
order. Equal squares are stored once, which is how a few rows can stand for 2^60 cells.
"""

import hashlib
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from radius2_qt.errors import TooLargeError

#: A word for each of a leaf's rows, with the leftmost cell in bit 0.
Leaves = NDArray[np.uint32]
Branches = NDArray[np.int32]

LEAF_LEVEL = 5
LEAF = 1 << LEAF_LEVEL
#: The most rows that a file or an edit may need for one level.
MAX_NODES = 4_000_000
#: Over all levels, an edit may need `MAX_NODES` rows plus this multiple of the rows that it began with.
_MOST_GROWTH = 64

#: For each quarter of a square, which of its own quarters touches that square's centre.
INNER = (3, 2, 1, 0)

#: Odd, but otherwise random, and enough for a leaf of eight planes.
_MULTIPLIERS = np.frombuffer(hashlib.shake_128().digest(8 * 8 * LEAF), "<i8") | 1


def distinct(rows: NDArray[Any]) -> tuple[NDArray[Any], Branches]:
    """The different rows, and the place of each row among them. Zeros come first.

    Their order depends only on which rows there are. It is that of their hashes, which sort several times
    as fast as whole rows, unless two different rows have the same hash.
    """
    hashes = (rows @ _MULTIPLIERS[: rows.shape[1]]).view(np.uint64)
    table, places = _distinct_by(hashes, rows)
    if len(table) == len(rows) or (table.take(places, axis=0) == rows).all():
        return table, places
    rows = np.ascontiguousarray(rows)
    return _distinct_by(rows.view(np.dtype((np.void, rows[0].nbytes))).ravel(), rows)


def _distinct_by(keys: NDArray[Any], rows: NDArray[Any]) -> tuple[NDArray[Any], Branches]:
    order, is_first, places = keys.argsort(), np.ones(len(keys), np.bool_), np.empty(len(keys), np.int32)
    keys = keys.take(order)
    is_first[1:] = keys[1:] != keys[:-1]
    places[order] = is_first.cumsum() - 1
    return rows.take(order.compress(is_first), axis=0), places


def check_count(rows: float) -> None:
    if rows > MAX_NODES:
        raise TooLargeError(f"pattern too large (it needs more than {MAX_NODES:,} different squares)")


def descend(
    root: Sequence[int],
    level: int,
    quarters: Callable[[Branches, int], Branches],
    last: int = LEAF_LEVEL,
    made_from: int | None = None,
) -> tuple[Branches, list[Branches]]:
    """Build a tree from the top down, visiting equal squares once.

    A square is described by a row of numbers, such as its nodes in other trees; zeros mean that it is empty.
    `quarters` takes such rows and their level, and gives four rows for each. The result is the rows of the
    `last` level, and the tables above it from the bottom up.

    Moving or joining trees can multiply their rows, so an edit says how many rows it is `made_from`.
    """
    left = math.inf if made_from is None else MAX_NODES + _MOST_GROWTH * made_from
    squares, tables = np.array([[0] * len(root), root], np.int32), []
    for above in range(level, last, -1):
        below = quarters(squares, above).reshape(-1, len(root))
        squares, places = _distinct_by(below.ravel(), below) if len(root) == 1 else distinct(below)
        left -= len(squares)
        check_count(len(squares) if left >= 0 else math.inf)
        tables.append(places.reshape(-1, 4))
    return squares, tables[::-1]


def merge_equal(leaves: Leaves, branches: Sequence[Branches]) -> tuple[Leaves, list[Branches]]:
    """Tables with no row twice, in an order that depends only on their squares."""
    (leaves, places), tables = distinct(leaves), list(branches)
    for index, table in enumerate(tables):
        tables[index], places = distinct(places.take(table))
    return leaves, tables


def drop_empty(leaves: Leaves, branches: Sequence[Branches]) -> tuple[Leaves, list[Branches]]:
    """Tables in which only row 0 is empty. It takes a fraction of the time of `merge_equal`."""
    tables: list[NDArray[Any]] = []
    places: Branches | None = None  # the new numbers of the level below, if they differ
    for given in (leaves, *branches):
        table = given if places is None else places.take(given)
        is_kept = np.not_equal(table, 0, order="C").view(np.uint32).any(axis=1)  # four flags at a time
        is_kept[0], places = True, None
        if len(kept := is_kept.nonzero()[0]) < len(table):
            table, places = table.take(kept, axis=0), np.zeros(len(table), np.int32)
            places[kept] = np.arange(len(kept), dtype=np.int32)
        tables.append(table)
    return tables[0], tables[1:]


def total(values: NDArray[Any], branches: Sequence[Branches]) -> int:
    """The exact sum over the root of a count for each leaf."""
    for table in branches:
        if values.dtype != object and values.max() >= 2**61:
            values = values.astype(object)
        north_west, north_east, south_west, south_east = values[table.T]
        values = north_west + north_east + south_west + south_east
    return int(values[-1])


def finer(grid: Branches, table: Branches) -> Branches:
    """From a grid of nodes, in the last two axes, the grid of their quarters."""
    *others, height, width = grid.shape
    quarters = table.take(grid, axis=0).reshape(*others, height, width, 2, 2)
    return quarters.swapaxes(-3, -2).reshape(*others, 2 * height, 2 * width)
