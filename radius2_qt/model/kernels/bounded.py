"""Steps a torus or a walled field, strip by strip. `model.bounded` describes the array."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np

from radius2_qt.model.field import DEFAULT_FIELD, Field
from radius2_qt.model.kernels.compiling import inline, kernel, part, shift_right
from radius2_qt.model.kernels.network import NEXT, NOW, STRIP, PackedRule, new_scratch, pack_rule, step_strip
from radius2_qt.model.rule import RADIUS_TWO, Rule
from radius2_qt.model.tiles import MARGIN, REACH, TILE, Ints

#: Width, height, and whether the edges wrap.
Shape = tuple[int, int, bool]

# Below this, waking a thread for each generation costs more than it saves.
_CELLS_PER_THREAD = 2**21
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_pool = ThreadPoolExecutor(max(1, _CORES - 1), "kernel")


def advance(sheets: Ints, front: int, field: Field, rule: Rule, generations: int) -> Ints:
    """Step from `sheets[front]`, writing the two sheets in turn. Gives each generation's outcome counts."""
    shape, packed, columns = (field.width, field.height, field.wraps), pack_rule(rule), sheets.shape[1]
    threads = max(1, min(_CORES, field.rect.area // _CELLS_PER_THREAD))
    counts = np.zeros((threads, generations, 5), np.int64)
    if threads == 1:
        _advance(sheets, front, shape, packed, (0, columns), counts[0], new_scratch())
        return counts.reshape(generations, 5)

    shares = list(pairwise(columns * thread // threads for thread in range(threads + 1)))
    scratches = [new_scratch() for _ in shares]

    def step_share(thread: int, generation: int) -> None:
        row = counts[thread, generation : generation + 1]
        _advance(sheets, front ^ generation & 1, shape, packed, shares[thread], row, scratches[thread])

    for generation in range(generations):
        others = [_pool.submit(step_share, thread, generation) for thread in range(1, threads)]
        step_share(0, generation)
        for other in others:
            other.result()
    total: Ints = counts.sum(axis=0)
    return total


def warm_up() -> None:
    advance(np.zeros((2, 3, 3 * TILE), np.int64), 0, DEFAULT_FIELD, RADIUS_TWO, 1)


@kernel
def _advance(
    sheets: Ints,
    front: int,
    shape: Shape,
    rule: PackedRule,
    columns: tuple[int, int],
    counts: Ints,
    scratch: Ints,
) -> None:
    for generation in range(len(counts)):
        for column in range(columns[0], columns[1]):
            _step_column(sheets[front], sheets[1 - front], column, shape, rule, counts[generation], scratch)
        front = 1 - front


@part
def _step_column(
    now: Ints, after: Ints, column: int, shape: Shape, rule: PackedRule, counts: Ints, scratch: Ints
) -> None:
    width, height, wraps = shape
    own = ((1 << _cells_in(column, width)) - 1) << MARGIN
    inside = -1
    if not wraps:
        beyond_right = width - column * TILE + MARGIN
        inside = (-1 << MARGIN if column == 0 else -1) & (
            (1 << beyond_right) - 1 if beyond_right < 64 else -1
        )

    top = 0
    while top < height:
        # Leave the last strip enough rows to be its neighbour's margin.
        rows = (
            height - top if height - top <= STRIP else STRIP if height - top >= STRIP + REACH else STRIP - 8
        )
        bottom = top + rows
        _gather(scratch[NOW:], now, column, shape, top - REACH, REACH)
        _gather(scratch[NOW + REACH :], now, column, shape, top, rows)
        _gather(scratch[NOW + REACH + rows :], now, column, shape, bottom, REACH)
        walls = (top == 0 and not wraps, bottom == height and not wraps)
        tally = step_strip(scratch, rows, rule, own, inside, walls)
        for kind in range(5):
            counts[kind] += tally[kind]
        target = after[column, top:]
        for i in range(rows):
            target[i] = scratch[NEXT + i]
        top = bottom


@part
def _gather(target: Ints, now: Ints, column: int, shape: Shape, top: int, rows: int) -> None:
    """Copy rows of a column, all in the field or all out of it, with their neighbours in the margins."""
    width, height, wraps = shape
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


@inline
def _cells_in(column: int, width: int) -> int:
    rest = width - column * TILE
    return rest if rest < TILE else TILE
