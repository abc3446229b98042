"""Steps the infinite plane, and skips whatever is still or has period 2.

Each tile keeps its last two generations. If nothing within reach of a band of its rows differs from two
generations ago, the band's next generation is the one before this, which is already in place, with its
outcome counts. So only "awake" bands are computed, and a band that does differ wakes those that the
difference can reach, creating their tiles if need be.

Threads claim the awake tiles in batches, so one that comes late holds nobody up. Whichever finishes the last
batch reads what has changed, and lists the next generation's tiles.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from radius2_qt.model.cells import tiles
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.tiles import TILE, Ints
from radius2_qt.model.engines.kernels.atomic import atomic_add, atomic_load, atomic_store
from radius2_qt.model.engines.kernels.block import COUNT_BITS
from radius2_qt.model.engines.kernels.bounded import thread_pool
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper, uncounted_kernel
from radius2_qt.model.engines.kernels.network import is_plain, rule_in
from radius2_qt.model.engines.kernels.plain_step import step_plain
from radius2_qt.model.engines.kernels.states import effort_of, has_states, reach_of, scratches_for
from radius2_qt.model.engines.kernels.tile_step import BATCH, note_changes, step_bands, step_whole
from radius2_qt.model.engines.kernels.tile_table import (
    AGE,
    ALL_ROWS,
    FULL,
    USED,
    WOKEN,
    Changes,
    Table,
    find_or_add,
    new_table,
    wake,
    wake_itself,
    wake_neighbours,
)
from radius2_qt.model.engines.kernels.vectors import WORDS, load
from radius2_qt.model.machine import CORES
from radius2_qt.model.rule import RADIUS_TWO, Rule

_TILE_STEPS_PER_CALL = 36_000  # a few milliseconds
_TILES_PER_THREAD = 1000  # that are awake; with fewer, a thread costs more than it saves
_MOST_THREADS = 4  # more would mostly wait while the next tiles are listed

# The entries of `_Work.progress`: batches of this generation, then generations of this call, and tile steps.
_UNCLAIMED, _UNFINISHED, _DONE, _STEPS_LEFT, _IS_OVER = range(5)


class _Work(NamedTuple):
    """What the threads share besides the table."""

    progress: Ints
    reports: Ints  # the `Changes` of each entry of the list of awake tiles, zeroed when they are read
    gains: Ints  # of each batch
    totals: Ints  # for even and odd ages, the outcome counts of all the tiles


class CompiledPlane:
    """Runs cells under one rule until its table is full. Making a new one sheds the dead tiles."""

    def __init__(self, planes: Planes, rule: Rule, generation: int) -> None:
        self._rule, self._first_generation = rule, generation
        self._scratches = [scratches_for(rule, generation)]  # for each thread
        keys = as_tiles(planes.occupied).keys
        # Pages that are never touched cost nothing, so there can be room for every neighbour.
        room = max(len(keys), min(9 * len(keys) + 64, tiles.MAX_TILES))
        self._table = new_table(room, rule.proposal.plane_count)
        shapes = 5, (room, 3), (room // BATCH + 1, 2), (2, 5)
        self._work = _Work(*(np.zeros(shape, np.int64) for shape in shapes))
        for plane, cells in enumerate(planes.tiles()):  # tiles are numbered as they are added
            self._table.words[0, 1 + np.searchsorted(keys, cells.keys), plane] = cells.words
        _load(self._table, self._work.reports, np.array(keys), self._scratches[0][0])

    @property
    def is_full(self) -> bool:
        return bool(self._table.status[FULL])

    def advance(self, generations: int) -> Ints:
        table, progress = self._table, self._work.progress
        awake = table.awake[table.status[AGE] & 1, : table.status[WOKEN]]
        # In reading order, a tile finds most of its neighbours in the cache.
        awake[:] = awake[table.keys[awake].argsort(kind="stable")]
        threads = max(1, min(CORES, _MOST_THREADS, len(awake) // _TILES_PER_THREAD))
        while len(self._scratches) < threads:
            self._scratches.append(scratches_for(self._rule, self._first_generation))
        # Threads get longer calls: after each, they may have to wait for the window to let go of the GIL.
        steps, batches = _TILE_STEPS_PER_CALL * (1 if threads == 1 else 4), len(awake) // BATCH + 1
        progress[:] = batches, batches, 0, steps, not generations

        counts = np.empty((generations, 5), np.int64)
        run = partial(_advance, table, self._work, counts)
        helpers = [thread_pool().submit(run, scratches) for scratches in self._scratches[1:threads]]
        run(self._scratches[0])
        for helper in helpers:
            if not helper.cancel():
                helper.result()
        return counts[: progress[_DONE]]

    def planes(self, near: Rect | None = None, *, previous: bool = False) -> Planes:
        table = self._table
        used = slice(1, table.status[USED] + 1)
        keys, words = table.keys[used], table.words[(table.status[AGE] + previous) & 1, used]
        if near is not None:
            kept = tiles.touching(keys, near)
            keys, words = keys[kept], words[kept]
        return Planes(Cells.from_tiles(keys, plane) for plane in words.swapaxes(0, 1))


def warm_up() -> None:
    CompiledPlane(Planes.of(Cells.from_picture("OOO")), RADIUS_TWO, 0).advance(1)


@uncounted_kernel
def _load(table: Table, reports: Ints, keys: Ints, scratch: Ints) -> None:
    """Take in the first tiles, whose words are in place, as if they had changed from nothing in a step."""
    status, reach = table.status, reach_of(scratch)
    for index, key in enumerate(keys):
        tile = table.awake[1, index] = find_or_add(table, key)
        for plane in table.words[0, tile]:
            for top in range(0, TILE, WORDS):
                note_changes(reports[index], load(plane, top), top, reach)
    status[AGE], status[WOKEN] = -1, len(keys)
    _begin_next(table, reports, reach)


@uncounted_kernel
def _advance(table: Table, work: _Work, counts: Ints, scratches: Ints) -> None:
    """Fill rows of `counts` until the table is full or a call's work is done.

    A thread with nothing to claim spins, as the wait is too short to sleep through.
    """
    progress = work.progress
    while not atomic_load(progress, _IS_OVER):
        unclaimed = atomic_load(progress, _UNCLAIMED) > 0 and atomic_add(progress, _UNCLAIMED, -1)
        if unclaimed <= 0:
            continue
        age, awake = table.status[AGE], table.status[WOKEN]
        number, front, scratch = awake // BATCH + 1 - unclaimed, age & 1, scratches[age % len(scratches)]
        first, past = number * BATCH, min((number + 1) * BATCH, awake)
        batch, reports = table.awake[front, first:past], work.reports[first:past]
        if has_states(scratch):
            gains = step_whole(table, front, batch, reports, scratch)
        elif is_plain(rule_in(scratch)):
            gains = step_plain(table, front, batch, reports, scratch)
        else:
            gains = step_bands(table, front, batch, reports, scratch)
        work.gains[number, 0], work.gains[number, 1] = gains
        if atomic_add(progress, _UNFINISHED, -1) == 1:
            _end_generation(table, work, counts, scratch)


@inline
def _end_generation(table: Table, work: _Work, counts: Ints, scratch: Ints) -> None:
    status, progress, totals = table.status, work.progress, work.totals[table.status[AGE] & 1]
    for kind in range(5):
        for batch in range(status[WOKEN] // BATCH + 1):
            totals[kind] += _gain(work.gains[batch, kind // 3], kind % 3)
        counts[progress[_DONE], kind] = totals[kind]
    progress[_DONE] += 1
    progress[_STEPS_LEFT] -= status[WOKEN] * table.words.shape[2] * effort_of(scratch)
    _begin_next(table, work.reports, reach_of(scratch))
    if progress[_DONE] == len(counts) or progress[_STEPS_LEFT] <= 0 or status[FULL]:
        atomic_store(progress, _IS_OVER, 1)
    else:
        progress[_UNFINISHED] = status[WOKEN] // BATCH + 1
        atomic_store(progress, _UNCLAIMED, progress[_UNFINISHED])


@kernel_helper
def _begin_next(table: Table, reports: Ints, reach: int) -> None:
    """List the next generation's tiles. Those that stay awake come first, and so keep their order."""
    age, listed = table.status[AGE], 0
    stepped, awake = table.awake[age & 1, : table.status[WOKEN]], table.awake[1 - (age & 1)]
    for index, tile in enumerate(stepped):
        if age == 0:  # there was no real generation before the first to compare with
            listed = wake(table.due, tile, ALL_ROWS, awake, listed)
        listed = wake_itself(table, tile, _changes(reports[index]), reach, awake, listed)
    for index, tile in enumerate(stepped):
        report = reports[index]
        listed = wake_neighbours(table, tile, _changes(report), reach, awake, listed)
        report[0] = report[1] = report[2] = 0
    table.status[AGE], table.status[WOKEN] = age + 1, listed


@inline
def _changes(report: Ints) -> Changes:
    return report[0], report[1], report[2]


@inline
def _gain(packed: int, place: int) -> int:
    """One of a word's three counts. Adding half of their range to each undoes the borrows between them."""
    half = 1 << COUNT_BITS - 1
    raised = packed + (half | half << COUNT_BITS | half << 2 * COUNT_BITS)
    return (raised >> place * COUNT_BITS & 2 * half - 1) - half
