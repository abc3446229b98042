"""Takes a quadtree any number of generations on, a slice of time at once. Importing this imports numba.

A jump is a series of passes, each of 2^k generations. They double for as long as the memory allows, so that a
pattern that boils is found out early. The engine runs one generation behind the trees that it hands out: a
landing takes that last step separately, to count its outcomes, and the colours come from the tree before it.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from radius2_qt.model.cells import nodes
from radius2_qt.model.cells.joint_tree import JointTree
from radius2_qt.model.cells.nodes import LEAF, Branches
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.engines.hashlife.memory import MOST_LEVELS, NodeMemory, StoreFull
from radius2_qt.model.engines.hashlife.memory_cap import TREE_MEMORY, TreeMemoryError
from radius2_qt.model.engines.kernels import hashlife
from radius2_qt.model.engines.kernels.hashlife import (
    BASE_LEVEL,
    FOURS_END,
    LEVEL,
    NINES_END,
    PHASE,
    ROOM,
    STEP,
    TOP,
)
from radius2_qt.model.engines.kernels.states import scratches_for
from radius2_qt.model.forecast import COUNTED, Counts
from radius2_qt.model.rule import Rule

T = TypeVar("T")

_ROOM_TO_BEGIN = 5 * MOST_LEVELS + ROOM  # nodes: each level of space round the root takes five
_FUEL = 4000  # nodes to a call, which is a millisecond or two
_SLICE = 0.004  # seconds
_IDLE_AFTER = 1.0  # seconds
_LANDING_INTERVAL = 2.0  # seconds
_CHEAP_LANDING = 0.02  # seconds; slower landings for the chart may take up only half of the time
_EVERY_DOUBLING_TO = 48  # up to passes of 2^48 generations, every size gives the chart a point
#: A pass that fills the memory this often is forgetting results that it needs, and is tried at half the size.
_MOST_COLLECTIONS = 3
#: If more than this many passes of the halved size would be needed, the jump is given up.
_MOST_CRAMPED_PASSES = 10_000


class Landing(NamedTuple):
    generations: int
    now: Planes
    before: Planes
    counts: Counts


class HashLife:
    """It keeps what it has learnt for as long as the rule stays the same. Only one thread may step it."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self._scratches = scratches_for(rule, 0, for_hashlife=True)
        self._plane_count = rule.proposal.plane_count
        self._lag = hashlife.PLAIN_LAG if rule.is_plain else hashlife.LAG
        self._lock, self._last_used = threading.RLock(), 0.0
        self._memory: NodeMemory | None = None
        self.nbytes = 0
        self._frames, self._stages, self._place = hashlife.empty_stack(MOST_LEVELS)
        #: The tree that it is going on from, and how many generations `_root` is ahead of that.
        self._start: Planes | None = None
        self._root = self._level = self._ahead = 0
        #: Where `_start` is in the rule's cycle.
        self._phase, self._centre = 0, (0, 0)
        self._is_in_pass = False
        self._collections, self._landing_due, self._sample_due = 0, 0.0, 0.0
        #: The largest pass to try next, as log2 of its generations.
        self._largest_step = 0
        #: By `id`, the trees that it has handed out: from those, large passes are known to be cheap.
        self._visited: WeakValueDictionary[int, Planes] = WeakValueDictionary()
        TREE_MEMORY.add(self)

    @property
    def passed(self) -> int:
        """The generations of the passes that it has finished since it last landed."""
        return max(0, self._ahead)

    @property
    def covered(self) -> int:
        """About how many generations it has worked out, those of the pass under way included."""
        if not self._is_in_pass:
            return self._ahead
        top, level, step, _ = self._place.tolist()
        share, part = 0.0, 1.0
        for above in range(top, level - 1, -1):
            count, done, asked = self._stages[above].tolist()
            first, last = (_share_of_step(at / count, above - self._lag <= step) for at in (done, asked))
            share, part = share + part * first, part * (last - first)  # the part that the batch below is
            if part < 1 / 1024:
                break
        return self._ahead + (int(share * 1024) << int(step) >> 10)

    def passes_for(self, generations: int) -> int:
        """About how many passes are left, to so many generations after the last landing."""
        remaining = max(0, generations - 1 - self._ahead)
        return remaining.bit_count() + max(0, remaining.bit_length() - self._largest_step)

    def work(
        self, tree: Planes, start: int, generations: int, *, sampled_from: float, early: bool
    ) -> Landing | None:
        """Do a slice of the way from `tree`, which is generation `start`, to so many generations after it.

        It lands at the goal. It may also land `early`, so that long work is not lost if it is stopped. To
        give a chart its points, it lands after passes of `sampled_from` generations or more.
        """
        with self._in_use():
            memory, deadline = (
                self._prepared(tree, start % len(self._scratches), generations),
                time.perf_counter() + _SLICE,
            )
            while self._ahead < generations - 1:
                has_passed = self._work(memory, generations - 1 - self._ahead)
                if has_passed and self._should_land(sampled_from, early):
                    break
                if time.perf_counter() > deadline and self._ahead < generations - 1:
                    return None
            began = time.perf_counter()
            landing = self._with_room(memory, lambda: self._landing(memory))
            self._start, self._ahead = landing.now, -1
            self._phase = (start + landing.generations) % len(self._scratches)
            self._visited.update({id(tree): tree for tree in (landing.now, landing.before)})
            cost = time.perf_counter() - began
            self._landing_due = began + _LANDING_INTERVAL + 20 * cost
            self._sample_due = began + (2 * cost if cost > _CHEAP_LANDING else 0)
            return landing

    def release_if_idle(self) -> None:
        if time.monotonic() - self._last_used > _IDLE_AFTER and self._lock.acquire(blocking=False):
            self._release()
            self._lock.release()

    def _should_land(self, sampled_from: float, early: bool) -> bool:
        step, now = int(self._place[STEP]), time.perf_counter()
        is_long = 1 << step >= sampled_from and step + 6 >= self._largest_step  # or its point would not show
        is_sample = is_long and now > self._sample_due and step % (1 + step // _EVERY_DOUBLING_TO) ** 2 == 0
        return is_sample or (early and now > self._landing_due)

    def _release(self) -> None:
        self._memory, self._start, self._is_in_pass, self.nbytes, self._ahead = None, None, False, 0, 0
        self._visited.clear()

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        """Holds the lock. After a failure the store may be half changed, so it is released."""
        with self._lock:
            try:
                yield
            except BaseException:
                self._release()
                raise
            self._last_used, self.nbytes = time.monotonic(), self._memory.nbytes if self._memory else 0

    def _with_room(self, memory: NodeMemory, work: Callable[[], T]) -> T:
        """Work that cannot go on across a collection starts again after one."""
        with suppress(StoreFull):
            return work()
        self._collect(memory, with_results=False)
        try:
            return work()
        except StoreFull:
            raise TreeMemoryError(TREE_MEMORY.nbytes) from None

    def _prepared(self, tree: Planes, phase: int, generations: int) -> NodeMemory:
        if self.nbytes > TREE_MEMORY.allowance(self):  # the cap is lower, or must be shared
            self._release()
        memory = self._memory = self._memory or NodeMemory(
            self._plane_count, lambda wanted: TREE_MEMORY.allowance(self, wanted)
        )
        if tree is not self._start or phase != self._phase or self._ahead >= generations:
            self._root, self._is_in_pass, joint = 0, False, JointTree.of(tree, self._plane_count)
            self._root = self._with_room(memory, lambda: memory.add(joint.leaves, joint.branches))
            self._start, self._phase, self._ahead = tree, phase, 0
            self._level, self._centre = joint.level, joint.centre
            if id(tree) not in self._visited:
                self._largest_step = 0
            self._landing_due = time.perf_counter() + _LANDING_INTERVAL
        if self._is_in_pass and 1 << int(self._place[STEP]) >= generations - self._ahead:
            self._is_in_pass = False  # the goal has come nearer
        return memory

    def _work(self, memory: NodeMemory, remaining: int) -> bool:
        """Do a millisecond or two of work. True if a pass has ended."""
        room = ROOM if self._is_in_pass else _ROOM_TO_BEGIN
        if not _has_grown(memory, room):
            self._free_memory(memory, remaining)
            self._with_room(memory, lambda: memory.grow_for(_ROOM_TO_BEGIN, ROOM))
        if not memory.index_more():
            return False
        if not self._is_in_pass:
            self._begin(memory, self._next_step(remaining))
        kernel_state = memory.store, self._frames, self._stages, self._place
        if not hashlife.work(*kernel_state, self._scratches, _FUEL):
            return False
        top, _, step, _ = self._place.tolist()
        self._root, self._level, self._is_in_pass = int(self._frames[top, 0]), top - 1, False
        self._ahead += 1 << step
        self._largest_step = max(self._largest_step, step + (self._collections <= 1))
        return True

    def _next_step(self, remaining: int) -> int:
        """log2 of the next pass's generations.

        The low bits of `remaining` go first, as the passes double, while the pattern is still young.
        """
        lowest, highest = (remaining & -remaining).bit_length() - 1, remaining.bit_length() - 1
        if highest <= self._largest_step + 1:
            return min(self._largest_step, highest)
        return lowest if lowest <= self._largest_step + 2 * (not self._collections) else self._largest_step

    def _begin(self, memory: NodeMemory, step: int) -> None:
        root, level = hashlife.surround(memory.store, self._root, self._level, step + self._lag + 1)
        hashlife.begin(memory.store, self._frames, self._stages, self._place, root, level, step)
        self._place[PHASE], self._is_in_pass, self._collections = self._root_phase, True, 0

    @property
    def _root_phase(self) -> int:
        return (self._phase + self._ahead) % len(self._scratches)

    def _free_memory(self, memory: NodeMemory, remaining: int) -> None:
        """Collect garbage, and halve a pass that keeps filling the memory."""
        self._collections += 1
        if self._is_in_pass and self._collections >= _MOST_COLLECTIONS:
            step = int(self._place[STEP]) - 1
            if step < 0 or remaining >> step > _MOST_CRAMPED_PASSES:
                raise TreeMemoryError(TREE_MEMORY.nbytes)
            self._largest_step, self._is_in_pass = step, False
        self._collect(memory)

    def _collect(self, memory: NodeMemory, *, with_results: bool = True) -> None:
        """It keeps the root, and the part of each frame that the pass under way has filled."""
        parts = [np.array([self._root], np.int32)]
        for level in range(self._place[LEVEL], self._place[TOP] + 1) if self._is_in_pass else ():
            count, done, _ = self._stages[level].tolist()
            parts.append(
                self._frames[level, : count * (NINES_END if done < NINES_END * count else FOURS_END)]
            )
        roots = np.concatenate(parts)
        memory.collect(roots, with_results=with_results)
        for part, renumbered in zip(parts, np.split(roots, np.cumsum([*map(len, parts)])), strict=False):
            part[:] = renumbered
        self._root = int(roots[0])

    def _landing(self, memory: NodeMemory) -> Landing:
        def split(squares: Branches, level: int) -> Branches:
            memory.reserve(13 * len(squares) + 1, 9 * len(squares) * (level == BASE_LEVEL + 1) + 1)
            quarters = np.empty((len(squares), 4), np.int32)
            hashlife.split_middles(memory.store, squares.ravel(), self._frames[0], quarters.ravel())
            return quarters

        memory.reserve(_ROOM_TO_BEGIN, ROOM)
        root, level = hashlife.surround(memory.store, self._root, self._level, 0)
        squares, branches = nodes.descend([root], level, split, BASE_LEVEL)
        leaves = np.empty((len(squares), self._plane_count * LEAF), np.uint32)
        tallies = np.empty((len(squares), len(COUNTED)), np.int64)
        hashlife.step_middles(
            memory.store, squares.ravel(), self._scratches[self._root_phase], leaves, tallies
        )
        now = memory.tree(memory.add(leaves, branches), level - 1, self._centre).planes()
        before = memory.tree(self._root, self._level, self._centre).planes()
        counts = Counts(
            self.rule.proposal.live(now).population, *(nodes.total(tally, branches) for tally in tallies.T)
        )
        return Landing(self._ahead + 1, now, before, counts)


def _has_grown(memory: NodeMemory, room: int) -> bool:
    """Collecting inside the handler would find the hash tables still held, by the exception's traceback."""
    try:
        memory.grow_for(room, ROOM)
    except StoreFull:
        return False
    return True


def _share_of_step(place: float, is_whole_step: bool) -> float:
    """How far a batch has come, at a place in its frame that is given in multiples of its size."""
    second = max(0.0, place - NINES_END) / (FOURS_END - NINES_END)
    return (min(1.0, (place - 1) / (NINES_END - 1)) + second) / 2 if is_whole_step else second
