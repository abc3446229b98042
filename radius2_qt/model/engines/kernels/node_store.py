"""HashLife's memory: every square that it has met, once, with the future that it has worked out for it.

A square is known by a number: positive for a node with four quarters, negative for a leaf, and 0 for an empty
square of any level. A leaf has the rows of each bit plane in turn. The kernels never allocate, so the caller
makes room first.

A look-up waits for memory twice, for its slot and for the node that the slot names, and that is where
HashLife's time goes. So joins are requested by the hundred, and then all wait at once.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from radius2_qt.model.cells.nodes import LEAF, LEAF_LEVEL, Branches, Leaves
from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper, uncounted_kernel
from radius2_qt.model.engines.kernels.intrinsics import prefetch, shift_right

Four = tuple[int, int, int, int]

#: The columns of a node after its quarters: its centre some generations on, and a code for how many.
RESULT, RESULT_STEP = 4, 5
NODE_COLUMNS = 6
#: The entries of `Store.used`: the rows in use, and how many of those the hash tables know.
NODES, LEAVES, INDEXED_NODES, INDEXED_LEAVES = range(4)
#: The most joins that may be requested at once.
MOST_REQUESTS = 576

_MULTIPLIERS = np.random.PCG64(0).random_raw(LEAF).view(np.int64) | 1
_A, _B, _C, _D, _MIXER = _MULTIPLIERS[:5].tolist()


class Store(NamedTuple):
    """The slots are hash tables with linear probing, at most half full."""

    used: Ints
    nodes: Branches
    node_slots: NDArray[np.int32]
    leaves: Leaves
    leaf_slots: NDArray[np.int32]
    #: For each join: its quarters, its first slot, and where its answer goes.
    requests: Ints


def empty_store(plane_count: int = 1) -> Store:
    nodes, leaves = np.zeros((1, NODE_COLUMNS), np.int32), np.zeros((1, plane_count * LEAF), np.uint32)
    used, requests = np.ones(4, np.int64), np.zeros((MOST_REQUESTS, 6), np.int64)
    return Store(used, nodes, np.zeros(2, np.int32), leaves, np.zeros(2, np.int32), requests)


def warm_up() -> None:
    store, none = empty_store(), np.zeros(0, np.int32)
    add_leaves(store, store.leaves[:0], none)
    add_nodes(store, np.zeros((0, 4), np.int32), none)
    index(store, 0)
    mark(store, none, none, none, none, True)
    compact(store, none, none, none)


@kernel_helper
def join(store: Store, nw: int, ne: int, sw: int, se: int) -> int:
    """The node with these quarters."""
    return _join_from(store, _node_slot(store.node_slots, nw, ne, sw, se), nw, ne, sw, se)


@inline
def request_join(store: Store, count: int, numbers: Branches, place: int, quarters: Four) -> int:
    """Have `join_requested` set `numbers[place]`. It takes the count of requests, and gives the new count."""
    nw, ne, sw, se = quarters
    request, slot = store.requests[count], _node_slot(store.node_slots, nw, ne, sw, se)
    prefetch(store.node_slots, slot)
    request[0], request[1], request[2], request[3], request[4], request[5] = nw, ne, sw, se, slot, place
    numbers[place] = 0
    return count + (nw | ne | sw | se != 0)  # a branch here would often be guessed wrong


@kernel_helper
def join_requested(store: Store, count: int, numbers: Branches) -> None:
    for i in range(count):
        prefetch_node(store, store.node_slots[store.requests[i, 4]])
    for i in range(count):
        request = store.requests[i]
        numbers[request[5]] = _join_from(store, request[4], request[0], request[1], request[2], request[3])


@inline
def prefetch_node(store: Store, node: int) -> None:
    """Both ends of its row, which may lie across two cache lines."""
    prefetch(store.nodes, NODE_COLUMNS * node)
    prefetch(store.nodes, NODE_COLUMNS * node + RESULT_STEP)


@inline
def quarters_of(nodes: Branches, node: int) -> Four:
    row = nodes[np.uint32(node)]  # unsigned, or numba would allow for an index from the end
    return int(row[0]), int(row[1]), int(row[2]), int(row[3])


@inline
def _join_from(store: Store, slot: int, nw: int, ne: int, sw: int, se: int) -> int:
    nodes, slots = store.nodes, store.node_slots
    while True:
        known: int = slots[np.uint64(slot)]  # an empty slot names node 0, which matches empty quarters
        a, b, c, d = quarters_of(nodes, known)
        if not a ^ nw | b ^ ne | c ^ sw | d ^ se:
            return known
        if not known:
            break
        slot = (slot + 1) & (len(slots) - 1)
    node: int = store.used[NODES]
    slots[slot] = node
    store.used[NODES] = store.used[INDEXED_NODES] = node + 1
    nodes[node, 0], nodes[node, 1], nodes[node, 2], nodes[node, 3] = nw, ne, sw, se
    nodes[node, RESULT] = nodes[node, RESULT_STEP] = 0
    return node


@inline
def plane_count_of(leaf: Leaves) -> int:
    return len(leaf) >> LEAF_LEVEL


@kernel_helper
def keep_leaf(store: Store) -> int:
    """The leaf whose cells have been written in the first unused row."""
    rows, slots, anything = store.leaves[store.used[LEAVES]], store.leaf_slots, 0
    for plane in range(plane_count_of(rows)):
        part = rows[plane * LEAF :]
        for i in range(LEAF):
            anything |= part[i]
    if not anything:
        return 0
    slot = _leaf_slot(slots, rows)
    while slots[slot]:
        known, differences = store.leaves[slots[slot]], 0
        for plane in range(plane_count_of(rows)):
            theirs, ours = known[plane * LEAF :], rows[plane * LEAF :]
            for i in range(LEAF):
                differences |= theirs[i] ^ ours[i]
        if not differences:
            return -int(slots[slot])
        slot = (slot + 1) & (len(slots) - 1)
    leaf: int = store.used[LEAVES]
    slots[slot] = leaf
    store.used[LEAVES] = store.used[INDEXED_LEAVES] = leaf + 1
    return -leaf


@uncounted_kernel
def add_leaves(store: Store, leaves: Leaves, numbers: Branches) -> None:
    for leaf in range(len(leaves)):
        rows = store.leaves[store.used[LEAVES]]
        for i in range(len(rows)):
            rows[i] = leaves[leaf, i]
        numbers[leaf] = keep_leaf(store)


@uncounted_kernel
def add_nodes(store: Store, quarters: Branches, numbers: Branches) -> None:
    for first in range(0, len(quarters), MOST_REQUESTS):
        requested = 0
        for i in range(first, min(first + MOST_REQUESTS, len(quarters))):
            requested = request_join(store, requested, numbers, i, quarters_of(quarters, i))
        join_requested(store, requested, numbers)


@uncounted_kernel
def index(store: Store, most: int) -> None:
    """Enter so many more nodes, and leaves, in hash tables that have been replaced by empty ones."""
    used, nodes = store.used, store.nodes
    last_node, last_leaf = used[INDEXED_NODES] + most, used[INDEXED_LEAVES] + most
    for node in range(used[INDEXED_NODES], min(last_node, used[NODES])):
        prefetch(store.node_slots, _row_slot(store.node_slots, nodes, min(node + 16, used[NODES] - 1)))
        _enter(store.node_slots, _row_slot(store.node_slots, nodes, node), node)
    for leaf in range(used[INDEXED_LEAVES], min(last_leaf, used[LEAVES])):
        _enter(store.leaf_slots, _leaf_slot(store.leaf_slots, store.leaves[leaf]), leaf)
    used[INDEXED_NODES], used[INDEXED_LEAVES] = min(last_node, used[NODES]), min(last_leaf, used[LEAVES])


@uncounted_kernel
def mark(
    store: Store,
    roots: Branches,
    live_nodes: Branches,
    live_leaves: Branches,
    stack: Branches,
    with_results: bool,
) -> None:
    """Set 1 for each square that the roots lead to. The stack needs 5 entries for each level."""
    for root in roots:
        stack[0], depth = root, 1
        while depth:
            depth -= 1
            square = stack[depth]
            if square < 0:
                live_leaves[-square] = 1
            elif square and not live_nodes[square]:
                live_nodes[square] = 1
                for column in range(4 + with_results):
                    stack[depth] = store.nodes[square, column]
                    depth += 1


@uncounted_kernel
def compact(store: Store, roots: Branches, new_nodes: Branches, new_leaves: Branches) -> None:
    """Keep only what is marked, and number it afresh, in `roots` too. The hash tables need replacing."""
    nodes, leaves, node_count, leaf_count = store.nodes, store.leaves, 1, 1
    for leaf in range(1, len(new_leaves)):
        if new_leaves[leaf]:
            for i in range(leaves.shape[1]):
                leaves[leaf_count, i] = leaves[leaf, i]
            new_leaves[leaf] = -leaf_count
            leaf_count += 1
    for node in range(1, len(new_nodes)):
        if new_nodes[node]:
            new_nodes[node] = node_count
            node_count += 1
    for node in range(1, len(new_nodes)):
        new = new_nodes[node]
        if new:
            result = nodes[node, RESULT]
            is_forgotten = result != 0 and _renumbered(result, new_nodes, new_leaves) == 0
            nodes[new, RESULT_STEP] = 0 if is_forgotten else nodes[node, RESULT_STEP]
            for column in range(RESULT + 1):
                nodes[new, column] = _renumbered(nodes[node, column], new_nodes, new_leaves)
    for i in range(len(roots)):
        roots[i] = _renumbered(roots[i], new_nodes, new_leaves)
    store.used[NODES], store.used[LEAVES] = node_count, leaf_count
    store.used[INDEXED_NODES] = store.used[INDEXED_LEAVES] = 1


@inline
def _renumbered(square: int, new_nodes: Branches, new_leaves: Branches) -> int:
    new: int = new_leaves[-square] if square < 0 else new_nodes[square]
    return new


@inline
def _node_slot(slots: NDArray[np.int32], nw: int, ne: int, sw: int, se: int) -> int:
    return _slot(slots, nw * _A + ne * _B + sw * _C + se * _D)


@inline
def _row_slot(slots: NDArray[np.int32], rows: Branches, i: int) -> int:
    return _node_slot(slots, rows[i, 0], rows[i, 1], rows[i, 2], rows[i, 3])


@inline
def _leaf_slot(slots: NDArray[np.int32], rows: Leaves) -> int:
    total = 0
    for plane in range(plane_count_of(rows)):
        part, total = rows[plane * LEAF :], total * _MIXER
        for i in range(LEAF):
            total += part[i] * _MULTIPLIERS[i]
    return _slot(slots, total)


@inline
def _slot(slots: NDArray[np.int32], total: int) -> int:
    """A product's top bits depend on all the bits of its factors."""
    return shift_right((total ^ shift_right(total, 29)) * _MIXER, 32) & (len(slots) - 1)


@inline
def _enter(slots: NDArray[np.int32], slot: int, number: int) -> None:
    while slots[slot]:
        slot = (slot + 1) & (len(slots) - 1)
    slots[slot] = number
