"""A node store that grows, and collects its garbage, within an allowance. Importing this imports numba."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from radius2_qt.model.cells import nodes
from radius2_qt.model.cells.joint_tree import JointTree
from radius2_qt.model.cells.nodes import LEAF, Branches, Leaves
from radius2_qt.model.engines.kernels import node_store
from radius2_qt.model.engines.kernels.node_store import (
    INDEXED_LEAVES,
    INDEXED_NODES,
    LEAVES,
    NODE_COLUMNS,
    NODES,
)

#: No tree has as many.
MOST_LEVELS = 1024

_INDEXED_AT_ONCE = 2**18
_TOUCHED_AT_ONCE, _PAGE = 2**21, 2**10  # slots
_FIRST_ROWS = 2**12


class StoreFull(Exception):
    """The allowance has no room for more nodes, unless garbage is collected."""


class NodeMemory:
    def __init__(self, plane_count: int, allowance: Callable[[int], int]) -> None:
        """`allowance` is told the bytes wanted, and gives the most that may be used."""
        self._allowance = allowance
        self.store = node_store.empty_store(plane_count)
        self._row_bytes = 4 * NODE_COLUMNS, 4 * LEAF * plane_count
        self._untouched: list[Branches] = []  # parts of new hash tables

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.store if array is not self.store.requests)

    def index_more(self) -> bool:
        """Do a slice of filling new hash tables. True if none was left: only then may the store be used."""
        if self._untouched:
            self._untouched.pop()[::_PAGE] = 0
            return False
        used = self.store.used.tolist()
        if used[:INDEXED_NODES] == used[INDEXED_NODES:]:
            return True
        node_store.index(self.store, _INDEXED_AT_ONCE)
        return False

    def grow_for(self, more_nodes: int, more_leaves: int) -> None:
        """Make room, or raise `StoreFull`. The hash tables may need filling afterwards."""
        store = self.store
        needed = int(store.used[NODES]) + more_nodes, int(store.used[LEAVES]) + more_leaves
        present = len(store.nodes), len(store.leaves)
        if needed[0] <= present[0] and needed[1] <= present[1]:
            return
        # A power of two makes full use of its hash table.
        roomy = [max(_FIRST_ROWS, 1 << (need - 1).bit_length()) for need in needed]
        for wanted in (roomy, [need * 5 // 4 for need in needed], [need * 21 // 20 for need in needed]):
            rows = [
                had if need <= had else new for need, had, new in zip(needed, present, wanted, strict=True)
            ]
            if (nbytes := self._bytes_for(rows)) <= self._allowance(nbytes):
                self._resize(rows)
                return
        raise StoreFull

    def reserve(self, more_nodes: int, more_leaves: int) -> None:
        self.grow_for(more_nodes, more_leaves)
        while not self.index_more():
            pass

    def collect(self, roots: Branches, *, with_results: bool) -> None:
        """Keep the nodes that `roots` lead to, and renumber `roots` in place.

        Remembered results are kept `with_results`, unless that would leave the allowance over half full.
        """
        self._untouched.clear()
        store = self.store = self.store._replace(node_slots=self._slots(1), leaf_slots=self._slots(1))
        for keeps_results in (True, False) if with_results else (False,):
            live = np.zeros(store.used[NODES], np.int32), np.zeros(store.used[LEAVES], np.int32)
            node_store.mark(store, roots, *live, np.empty(5 * MOST_LEVELS, np.int32), keeps_results)
            rows = [int(np.count_nonzero(marks)) + 1 for marks in live]
            if 2 * self._bytes_for(rows) <= self._allowance(0):
                break
        node_store.compact(store, roots, *live)
        del live
        # Giving a table's pages back takes a copy of what is left, so that is done only if it is little.
        self._resize(
            [
                count if 8 * count * size <= self._allowance(0) else len(table)
                for count, size, table in zip(rows, self._row_bytes, (store.nodes, store.leaves), strict=True)
            ]
        )

    def add(self, leaves: Leaves, branches: Sequence[Branches]) -> int:
        """Enter the tables of a quadtree, and give its root."""
        self.reserve(sum(map(len, branches)) + 1, len(leaves) + 1)
        numbers = np.empty(len(leaves), np.int32)
        node_store.add_leaves(self.store, leaves, numbers)
        for table in branches:
            quarters, numbers = numbers.take(table), np.empty(len(table), np.int32)
            node_store.add_nodes(self.store, quarters, numbers)
        return int(numbers[-1])

    def tree(self, root: int, level: int, centre: tuple[int, int]) -> JointTree:
        """A copy of a node and all that is in it, which shares no memory with the store."""
        table = self.store.nodes
        leaves, branches = nodes.descend([root], level, lambda squares, _: abs(table[squares[:, 0], :4]))
        branches[-1] = branches[-1][: 1 + bool(root)]
        return JointTree(self.store.leaves[leaves[:, 0]], tuple(branches), centre)

    def _bytes_for(self, rows: list[int]) -> int:
        sizes = zip(rows, self._row_bytes, strict=True)
        return sum(count * size + 4 * _slot_count(count) for count, size in sizes)

    def _resize(self, rows: Sequence[int]) -> None:
        used, table, node_slots, leaves, leaf_slots, requests = self.store
        if len(node_slots) != _slot_count(rows[NODES]):
            node_slots, used[INDEXED_NODES] = self._slots(rows[NODES]), 1
        if len(leaf_slots) != _slot_count(rows[LEAVES]):
            leaf_slots, used[INDEXED_LEAVES] = self._slots(rows[LEAVES]), 1
        table, leaves = (
            self._sized(table, rows[NODES], used[NODES]),
            self._sized(leaves, rows[LEAVES], used[LEAVES]),
        )
        self.store = node_store.Store(used, table, node_slots, leaves, leaf_slots, requests)

    def _slots(self, rows: int) -> Branches:
        """An empty hash table, whose pages `index_more` will touch a few at a time.

        The system provides a page when it is first touched, and the first entries would touch them all.
        """
        slots = np.zeros(_slot_count(rows), np.int32)
        self._untouched += [
            slots[at : at + _TOUCHED_AT_ONCE] for at in range(0, len(slots), _TOUCHED_AT_ONCE)
        ]
        return slots

    def _sized(self, table: NDArray[Any], rows: int, kept: int) -> NDArray[Any]:
        """A table is the start of a longer array, whose other pages cost nothing until they are touched.

        Those arrays grow eightfold up to the allowance, so one is never copied once it is large.
        """
        whole = table if table.base is None else table.base
        if len(table) <= rows <= len(whole):
            return whole[:rows]
        length = self._allowance(0) // table[0].nbytes
        while length // 8 >= rows:
            length //= 8
        whole = np.empty((max(length, rows), table.shape[1]), table.dtype)
        whole[:kept] = table[:kept]
        return whole[:rows]


def _slot_count(rows: int) -> int:
    return 1 << (4 * rows - 1).bit_length()  # at a quarter full, few look-ups wait for a second node
