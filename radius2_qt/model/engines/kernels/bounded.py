"""Steps a bounded field, strip by strip. `model.engines.bounded` describes the array.

A plain torus wraps word by word. Any other join is read as a wall, and then its ring of cells is copied in.

Threads share a large field by rows, and meet only once in many generations. First each steps its own
share, leaving out three more rows at either end in every generation, as those would need its
neighbours' results. Then each fills in one of the wedges left between the shares:

    generation 3     . . a a . . . . b b . .
    generation 2     . a a a a . . b b b b .
    generation 1     a a a a a a b b b b b b

Two sheets are enough for this: what a wedge needs of an earlier generation lies just outside what
the share has overwritten since.
"""

import functools
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np

from radius2_qt.model.cells.tiles import MARGIN, REACH, TILE, Ints
from radius2_qt.model.engines.kernels.compiling import inline, kernel, kernel_helper
from radius2_qt.model.engines.kernels.intrinsics import shift_right
from radius2_qt.model.engines.kernels.network import STRIP
from radius2_qt.model.engines.kernels.states import next_at, now_at, scratches_for, step_planes
from radius2_qt.model.field import DEFAULT_FIELD, Field
from radius2_qt.model.grids.ring import NO_RING, Ring, ring_of
from radius2_qt.model.machine import CORES
from radius2_qt.model.rule import RADIUS_TWO, Rule

#: Width, height, and whether the edges wrap.
FieldSize = tuple[int, int, bool]
#: The first row, the one past the last, and how far both move inwards in each generation. It may wrap.
Span = tuple[int, int, int]

_LEAST_SHARE = 64  # rows
_CELLS_PER_THREAD = 2**20  # with fewer, waking a thread costs more than it saves


def thread_pool() -> ThreadPoolExecutor:
    """One for each process: a forked child inherits its parent's pool, but none of the threads."""
    return _pool_of(os.getpid())


@functools.cache
def _pool_of(_process: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(max(1, CORES - 1), "kernel")


def threads_for(field: Field) -> int:
    if not (field.wraps or field.has_walls):  # a row may then depend on any other
        return 1
    return max(1, min(CORES, field.rect.area // _CELLS_PER_THREAD, field.height // _LEAST_SHARE))


def advance(sheets: Ints, front: int, field: Field, rule: Rule, generation: int, limit: int) -> Ints:
    """Take from 1 to `limit` steps from `sheets[front]`, writing the sheets in turn; give their counts."""
    size, threads = (field.width, field.height, field.wraps), threads_for(field)
    ring = NO_RING if field.wraps or field.has_walls else ring_of(field, 1 if rule.is_plain else REACH)

    def step(span: Span, generations: int) -> Ints:
        counts = np.zeros((generations, 5), np.int64)
        _advance(sheets, front, size, ring, span, counts, scratches_for(rule, generation))
        return counts

    if threads == 1:
        return step((0, field.height, 0), limit)

    # The field's edge goes in the middle of a share, so that no wedge comes within reach of it.
    borders = [field.height * (2 * thread + 1) // (2 * threads) for thread in range(threads + 1)]
    generations = min(limit, borders[0] // REACH - 1)
    shares = [(first, past, REACH) for first, past in pairwise(borders)]
    wedges = [(border, border, -REACH) for border in borders[:-1]]
    total = np.zeros((generations, 5), np.int64)
    for spans in (shares, wedges) if generations > 1 else (shares,):
        others = [thread_pool().submit(step, span, generations) for span in spans[1:]]
        total += step(spans[0], generations) + sum(other.result() for other in others)
    return total


def warm_up() -> None:
    advance(np.zeros((2, 1, 3, 3 * TILE), np.int64), 0, DEFAULT_FIELD, RADIUS_TWO, 0, 1)


@kernel
def _advance(
    sheets: Ints,
    front: int,
    size: FieldSize,
    ring: Ring,
    span: Span,
    counts: Ints,
    scratches: Ints,
) -> None:
    (first, past, inwards), height = span, size[1]
    for generation in range(len(counts)):
        now, after, tally = sheets[front], sheets[1 - front], counts[generation]
        scratch = scratches[generation % len(scratches)]
        for column in range(now.shape[1]):
            _step_rows(now, after, column, first, min(past, height), size, ring, tally, scratch)
            if past > height:
                _step_rows(now, after, column, 0, past - height, size, ring, tally, scratch)
        first, past, front = first + inwards, past - inwards, 1 - front


@kernel_helper
def _step_rows(
    now: Ints,
    after: Ints,
    column: int,
    top: int,
    past: int,
    size: FieldSize,
    ring: Ring,
    counts: Ints,
    scratch: Ints,
) -> None:
    width, height, wraps = size
    own = ((1 << _cells_in(column, width)) - 1) << MARGIN
    inside, is_walled = -1, not (wraps or len(ring.copies))
    if is_walled:
        beyond_right = width - column * TILE + MARGIN
        inside = (-1 << MARGIN if column == 0 else -1) & (
            (1 << beyond_right) - 1 if beyond_right < 64 else -1
        )

    while top < past:
        # Leave the last strip enough rows to be its neighbour's margin.
        rows = past - top if past - top <= STRIP else STRIP if past - top >= STRIP + REACH else STRIP - 8
        bottom = top + rows
        for plane in range(len(now)):
            words, sheet = scratch[now_at(scratch, plane) :], now[plane]
            _gather(words, sheet, column, size, top - REACH, REACH)
            _gather(words[REACH:], sheet, column, size, top, rows)
            _gather(words[REACH + rows :], sheet, column, size, bottom, REACH)
            if len(ring.copies):
                _copy_ring(words, sheet, ring, column * (height + 2 * REACH) + top, top, rows)
        walls = (top == 0 and is_walled, bottom == height and is_walled)
        tally = step_planes(scratch, rows, own, inside, walls)
        for kind in range(5):
            counts[kind] += tally[kind]
        for plane in range(len(now)):
            words, target = scratch[next_at(scratch, plane) :], after[plane, column, top:]
            for i in range(rows):
                target[i] = shift_right(words[i] & own, MARGIN)
        top = bottom


@kernel_helper
def _gather(target: Ints, now: Ints, column: int, size: FieldSize, top: int, rows: int) -> None:
    """Copy rows of a column, all in the field or all out of it, with their neighbours in the margins."""
    width, height, wraps = size
    if top < 0 or top >= height:
        if not wraps:
            for i in range(rows):
                target[i] = 0
            return
        top += height if top < 0 else -height

    # The last column may be narrower than a margin, which then takes cells from the next one along too.
    last = len(now) - 1
    west, east = column - 1 if column else last, column + 1 if column < last else 0
    far_west, far_east = west - 1 if west else last, east + 1 if east < last else 0
    west_mask = (1 << MARGIN) - 1 if wraps or column > 0 else 0
    east_mask = -1 if wraps or column < last else 0
    far_east_mask = -1 if wraps else 0
    own_cells, west_cells, east_cells = (
        _cells_in(column, width),
        _cells_in(west, width),
        _cells_in(east, width),
    )

    a, b, c = now[far_west, top:], now[west, top:], now[column, top:]
    d, e = now[east, top:], now[far_east, top:]
    if 0 < column < last - 1:
        for i in range(rows):
            target[i] = shift_right(b[i], TILE - MARGIN) | c[i] << MARGIN | d[i] << (TILE + MARGIN)
        return
    for i in range(rows):
        left = shift_right(b[i] << MARGIN | shift_right(a[i], TILE - MARGIN), west_cells) & west_mask
        right = (d[i] | (e[i] & far_east_mask) << east_cells) & east_mask
        target[i] = left | c[i] << MARGIN | right << (own_cells + MARGIN)


@kernel_helper
def _copy_ring(target: Ints, now: Ints, ring: Ring, first_word: int, top: int, rows: int) -> None:
    copies = ring.copies
    for i in range(ring.starts[first_word], ring.starts[first_word + rows + 2 * REACH]):
        cell = now[copies[i, 2], copies[i, 3]] >> copies[i, 4] & 1
        target[copies[i, 0] - top + REACH] |= cell << copies[i, 1]


@inline
def _cells_in(column: int, width: int) -> int:
    rest = width - column * TILE
    return rest if rest < TILE else TILE
