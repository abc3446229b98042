"""Gosper's HashLife: the future of a square's centre is worked out once, and remembered with the square.

A node's result is its middle, half as wide, as many generations on as its own cells decide: a quarter of its
width under a plain rule, and a sixteenth under the second thought, which reaches 3 cells. It comes in two
stages. Nine overlapping squares, half as wide as the node, give their results; those make four squares, whose
results are the quarters of the answer. For a shorter step, the first stage only takes the nine middles.

The nodes of a level are taken in batches, which go through each stage together, so that their look-ups wait
for memory at the same time. The recursion keeps its own stack, so that it can stop and go on later.
It ends at nodes of 64 × 64 cells, which are stepped a row to a word by the tiles' own adder network.
"""

import numpy as np

from radius2_qt.model.cells.nodes import LEAF, LEAF_LEVEL, Branches, Leaves
from radius2_qt.model.cells.tiles import REACH, Ints
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper, uncounted_kernel
from radius2_qt.model.engines.kernels.intrinsics import shift_right
from radius2_qt.model.engines.kernels.network import NOW, SPARE, is_plain, rule_in, step_plain_in_place
from radius2_qt.model.engines.kernels.node_store import (
    LEAVES,
    MOST_REQUESTS,
    NODES,
    RESULT,
    RESULT_STEP,
    Four,
    Store,
    empty_store,
    join,
    join_requested,
    keep_leaf,
    plane_count_of,
    prefetch_node,
    quarters_of,
    request_join,
)
from radius2_qt.model.engines.kernels.rule_table.entry import step_table_in_place
from radius2_qt.model.engines.kernels.states import (
    effort_of,
    next_at,
    now_at,
    reach_of,
    scratches_for,
    step_planes,
)
from radius2_qt.model.rule import RADIUS_TWO

#: The level that is stepped cell by cell.
BASE_LEVEL = LEAF_LEVEL + 1
#: The most nodes in a batch.
BATCH = MOST_REQUESTS // 9
#: Each level has a frame: the nodes of its batch, then nine squares for each, then four for each. Every
#: square gives way to its result. For a batch of n nodes, the last two parts end at n times these.
NINES_END, FOURS_END = 10, 14
#: Each level has a row of `stages`: the size of its batch, the place in its frame up to which squares have
#: given way to their results, and that up to which the batch below is working those out.
COUNT, DONE, ASKED = range(3)
#: The entries of `place`: the root's level, the level being worked on, log2 of the generations wanted, and
#: where the root is in its rule's cycle. That is 1 or 2 long, so all the squares of a pass share the phase.
TOP, LEVEL, STEP, PHASE = range(4)
#: A node of level n decides its middle for 2^(n - lag) generations.
PLAIN_LAG, LAG = 2, 4
#: The nodes, and the leaves, that must be free before a frame is worked on.
ROOM = FOURS_END * BATCH

_PER_PHASE = 2**16  # more than any step
_HALF = LEAF // 2
_ROW = (1 << LEAF) - 1


def empty_stack(levels: int) -> tuple[Branches, Ints, Ints]:
    """The frames, the stages and the place."""
    frames = np.zeros((levels, FOURS_END * BATCH), np.int32)
    return frames, np.zeros((levels, 3), np.int64), np.zeros(4, np.int64)


def warm_up() -> None:
    store, scratches, none = empty_store(), scratches_for(RADIUS_TWO, 0), np.zeros(0, np.int32)
    frames, stages, place = empty_stack(BASE_LEVEL + 3)
    surround(store, 0, BASE_LEVEL, 0)
    begin(store, frames, stages, place, 0, BASE_LEVEL + 2, 0)
    work(store, frames, stages, place, scratches, 0)
    split_middles(store, none, frames[0], none)
    step_middles(store, none, scratches[0], store.leaves[:0], np.zeros((0, 5), np.int64))


@uncounted_kernel
def surround(store: Store, root: int, level: int, least: int) -> tuple[int, int]:
    """The smallest root, of at least a given level, that has the cells within the middle of its middle."""
    nodes = store.nodes
    while level > BASE_LEVEL and _is_all_in_middle(nodes, root):
        nw, ne, sw, se = _inner_quarters(nodes, quarters_of(nodes, root))
        root, level = join(store, nw, ne, sw, se), level - 1
    top = max(level + 2, least)
    for _ in range(level, top):
        nw, ne, sw, se = quarters_of(nodes, root)
        nw, ne = join(store, 0, 0, 0, nw), join(store, 0, 0, ne, 0)
        root = join(store, nw, ne, join(store, 0, sw, 0, 0), join(store, se, 0, 0, 0))
    return root, top


@uncounted_kernel
def begin(
    store: Store, frames: Branches, stages: Ints, place: Ints, root: int, level: int, step: int
) -> None:
    """Set out to find the root's middle 2^`step` generations on. The root is too large for a whole step."""
    place[TOP], place[LEVEL], place[STEP] = level, level, step
    frames[level, 0], stages[level, COUNT] = root, 1
    stages[level, DONE] = _take_middles(store, frames[level], stages[level, COUNT])


@uncounted_kernel
def work(store: Store, frames: Branches, stages: Ints, place: Ints, scratches: Ints, budget: int) -> bool:
    """Go on for so many nodes, or until the store is full. If it ends, the answer takes the root's place."""
    nodes, used, level, step, phase = store.nodes, store.used, place[LEVEL], place[STEP], place[PHASE]
    lag, tag = PLAIN_LAG if is_plain(rule_in(scratches[0])) else LAG, 1 + phase * _PER_PHASE
    most_nodes = min(len(nodes), len(store.node_slots) // 2) - ROOM
    most_leaves = min(len(store.leaves), len(store.leaf_slots) // 2) - ROOM
    while budget > 0 and used[NODES] <= most_nodes and used[LEAVES] <= most_leaves:
        frame, count = frames[level], stages[level, COUNT]
        if stages[level, DONE] == FOURS_END * count:
            _join_fours(store, frame, count)
            if level == place[TOP]:
                frame[0] = frame[1]
                return True
            result_step = min(step, level - lag) + tag
            for i in range(count):
                nodes[frame[i], RESULT], nodes[frame[i], RESULT_STEP] = frame[count + i], result_step
            level += 1
        else:
            batch, wanted = frames[level - 1], min(step, level - 1 - lag)
            count = _gather_unknown(nodes, frame, stages[level], batch, wanted + tag)
            if count and level - 1 > BASE_LEVEL:
                level, budget = level - 1, budget - count
                done = (
                    _open(store, batch, count) if step >= level - lag else _take_middles(store, batch, count)
                )
                stages[level, COUNT], stages[level, DONE] = count, done
                continue
            for i in range(count):
                nodes[batch[i], RESULT] = _step_base(store, batch[i], 1 << wanted, scratches, phase)
                nodes[batch[i], RESULT_STEP] = wanted + tag
            budget -= count * effort_of(scratches[0])
        _take_results(store, frames[level], stages[level])
    place[LEVEL] = level
    return False


@uncounted_kernel
def split_middles(store: Store, squares: Branches, frame: Branches, quarters: Branches) -> None:
    """For each node, the four nodes whose middles make up its own."""
    for first in range(0, len(squares), BATCH):
        count = min(BATCH, len(squares) - first)
        for i in range(count):
            frame[i] = squares[first + i]
        fours = _take_middles(store, frame, count)
        for i in range(4 * count):
            quarters[4 * first + i] = frame[fours + i]


@uncounted_kernel
def step_middles(store: Store, squares: Branches, scratch: Ints, leaves: Leaves, tallies: Ints) -> None:
    """For each node of the base level, its middle one generation on, and the outcome counts there."""
    for i in range(len(squares)):
        for plane in range(plane_count_of(leaves[i])):
            _lay_out(store, squares[i], plane, scratch[now_at(scratch, plane) :], _HALF - REACH)
        tally = step_planes(scratch, LEAF, _ROW << _HALF, -1, (False, False))
        for plane in range(plane_count_of(leaves[i])):
            _take_middle(leaves[i, plane * LEAF :], scratch[next_at(scratch, plane) :])
        for kind in range(5):
            tallies[i, kind] = tally[kind]


@inline
def _gather_unknown(nodes: Branches, frame: Branches, stage: Ints, batch: Branches, result_step: int) -> int:
    """Make a batch of the stage's next squares that lack a result, each once, and give its size."""
    at, count = stage[DONE], 0
    end = stage[COUNT] * (NINES_END if at < NINES_END * stage[COUNT] else FOURS_END)
    while at < end and count < BATCH:
        square, at = frame[at], at + 1
        if (square != 0) & (nodes[square, RESULT_STEP] != result_step):
            is_repeat = False
            for i in range(count):
                is_repeat |= batch[i] == square
            batch[count] = square
            count += not is_repeat
    stage[ASKED] = at
    return count


@inline
def _take_results(store: Store, frame: Branches, stage: Ints) -> None:
    """Those that were asked for. The last of the first stage begin the second."""
    for at in range(stage[DONE], stage[ASKED]):
        frame[at] = store.nodes[frame[at], RESULT]
    stage[DONE] = stage[ASKED]
    if stage[DONE] == NINES_END * stage[COUNT]:
        _join_nines(store, frame, stage[COUNT])


@kernel_helper
def _open(store: Store, frame: Branches, count: int) -> int:
    """Set out the nine squares of each node of a batch, and give the place of the first."""
    nodes, requested = store.nodes, 0
    _prefetch_quarters(store, frame, count)
    for i in range(count):
        grid, at = _sixteenths(nodes, frame[i]), count + 9 * i
        frame[at], frame[at + 2], frame[at + 6], frame[at + 8] = quarters_of(nodes, frame[i])
        requested = request_join(store, requested, frame, at + 1, (grid[1], grid[2], grid[5], grid[6]))
        requested = request_join(store, requested, frame, at + 3, (grid[4], grid[5], grid[8], grid[9]))
        requested = request_join(store, requested, frame, at + 4, (grid[5], grid[6], grid[9], grid[10]))
        requested = request_join(store, requested, frame, at + 5, (grid[6], grid[7], grid[10], grid[11]))
        requested = request_join(store, requested, frame, at + 7, (grid[9], grid[10], grid[13], grid[14]))
    join_requested(store, requested, frame)
    return count


@kernel_helper
def _take_middles(store: Store, frame: Branches, count: int) -> int:
    """A first stage in which no time passes. It gives the place where the second begins."""
    requested = 0
    _prefetch_quarters(store, frame, count)
    for i in range(count):
        grid = _sixteenths(store.nodes, frame[i])
        for square in range(9):
            corner, at = square + square // 3, count + 9 * i + square
            four = grid[corner], grid[corner + 1], grid[corner + 4], grid[corner + 5]
            if four[0] | four[1] | four[2] | four[3] < 0:
                frame[at] = _middle_leaf(store, four)
            else:
                requested = request_join(store, requested, frame, at, _inner_quarters(store.nodes, four))
    join_requested(store, requested, frame)
    _join_nines(store, frame, count)
    return NINES_END * count


@kernel_helper
def _join_nines(store: Store, frame: Branches, count: int) -> None:
    fours, requested = frame[NINES_END * count :], 0
    for i in range(count):
        nine = frame[count + 9 * i :]
        for quarter in range(4):
            at = quarter + quarter // 2
            four = int(nine[at]), int(nine[at + 1]), int(nine[at + 3]), int(nine[at + 4])
            requested = request_join(store, requested, fours, 4 * i + quarter, four)
    join_requested(store, requested, fours)


@inline
def _join_fours(store: Store, frame: Branches, count: int) -> None:
    """The batch's results follow its nodes, in place of the nines."""
    results, requested = frame[count:], 0
    for i in range(count):
        four = frame[NINES_END * count + 4 * i :]
        requested = request_join(store, requested, results, i, (four[0], four[1], four[2], four[3]))
    join_requested(store, requested, results)


@inline
def _prefetch_quarters(store: Store, batch: Branches, count: int) -> None:
    for i in range(count):
        for quarter in quarters_of(store.nodes, batch[i]):
            prefetch_node(store, quarter)


@inline
def _sixteenths(nodes: Branches, node: int) -> tuple[int, ...]:
    """Its quarters' quarters, in reading order."""
    nw, ne, sw, se = quarters_of(nodes, node)
    (a, b, e, f), (c, d, g, h) = quarters_of(nodes, nw), quarters_of(nodes, ne)
    (i, j, n, p), (k, m, q, r) = quarters_of(nodes, sw), quarters_of(nodes, se)
    return a, b, c, d, e, f, g, h, i, j, k, m, n, p, q, r


@inline
def _inner_quarters(nodes: Branches, four: Four) -> Four:
    """Those round the point where four nodes meet."""
    return int(nodes[four[0], 3]), int(nodes[four[1], 2]), int(nodes[four[2], 1]), int(nodes[four[3], 0])


@kernel_helper
def _middle_leaf(store: Store, four: Four) -> int:
    """The leaf round the point where four leaves meet."""
    nw, ne, sw, se = four
    leaves, leaf = store.leaves, store.leaves[store.used[LEAVES]]
    for first in range(0, len(leaf), LEAF):
        rows, middle = leaf[first:], first + _HALF
        a, b, c, d = leaves[-nw, middle:], leaves[-ne, middle:], leaves[-sw, first:], leaves[-se, first:]
        for i in range(_HALF):
            rows[i] = a[i] >> _HALF | b[i] << _HALF
            rows[_HALF + i] = c[i] >> _HALF | d[i] << _HALF
    return keep_leaf(store)


@kernel_helper
def _step_base(store: Store, node: int, generations: int, scratches: Ints, phase: int) -> int:
    """Only the rows that can reach the middle are stepped, so there are fewer each time."""
    scratch, leaf = scratches[phase], store.leaves[store.used[LEAVES]]
    planes, reach = plane_count_of(leaf), reach_of(scratch)
    is_table = scratch[SPARE] < 0
    if planes == 1 and len(scratches) == 1 and reach == 1 and not is_table:
        _lay_out(store, node, 0, scratch[NOW:], _HALF - generations)
        step_plain_in_place(scratch, LEAF, generations, rule_in(scratch))
        _take_middle(leaf, scratch[NOW:])
        return keep_leaf(store)

    unread = 0 if is_table else REACH - reach  # rows at the top of a strip that cannot affect it
    for plane in range(planes):
        _lay_out(store, node, plane, scratch[now_at(scratch, plane) + unread :], _HALF - reach * generations)
    if is_table:
        step_table_in_place(scratch[-scratch[SPARE] :], LEAF, generations)
        unread, generations = generations, 0
    for done in range(1, generations + 1):
        height, stepped = LEAF + 2 * reach * (generations - done), scratch
        step_planes(stepped, height, -1, -1, (False, False))
        scratch = scratches[(phase + done) % len(scratches)]
        for plane in range(planes):
            target, source = scratch[now_at(scratch, plane) + unread :], stepped[next_at(stepped, plane) :]
            for i in range(height):
                target[i] = source[i]
    for plane in range(planes):
        _take_middle(leaf[plane * LEAF :], scratch[now_at(scratch, plane) + unread :])
    return keep_leaf(store)


@inline
def _lay_out(store: Store, node: int, plane: int, words: Ints, margin: int) -> None:
    """Put a plane of a node of the base level in `words`, less so many rows at the top and the bottom."""
    nw, ne, sw, se = quarters_of(store.nodes, node)
    height, leaves, first = LEAF - margin, store.leaves, plane * LEAF
    _side_by_side(words, leaves[-nw, first + margin :], leaves[-ne, first + margin :], height)
    _side_by_side(words[height:], leaves[-sw, first:], leaves[-se, first:], height)


@inline
def _take_middle(rows: Leaves, words: Ints) -> None:
    for i in range(LEAF):
        rows[i] = shift_right(words[i], _HALF)


@inline
def _side_by_side(words: Ints, west: Leaves, east: Leaves, height: int) -> None:
    for i in range(height):
        words[i] = np.int64(west[i]) | np.int64(east[i]) << LEAF


@inline
def _is_all_in_middle(nodes: Branches, node: int) -> bool:
    outside = 0
    for quarter in range(4):
        for inner in range(4):
            outside |= 0 if inner == 3 - quarter else nodes[nodes[node, quarter], inner]
    return not outside
