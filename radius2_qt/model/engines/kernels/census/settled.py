"""The usual case of `analysis.objects.debris`, which is the readable definition.

This takes the same steps, and gives up on whatever is large or slow, so it never changes a result.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from radius2_qt.model.cells.tiles import REACH, Ints
from radius2_qt.model.engines.kernels.census.lone_group import PHASES_SIZE, bounds, draw, follow, phase_at
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper, uncounted_kernel
from radius2_qt.model.engines.kernels.network import PackedRule, is_plain, pack_rule
from radius2_qt.model.engines.kernels.vectors import WORDS
from radius2_qt.model.rule import RADIUS_TWO, Rule

Floats = NDArray[np.float64]

#: Its bytes can be searched for: the coordinates before and after it have none like them on that side.
_END_OF_SHAPE = 0x5555_5555_5555_5555
_END_ROW = np.full(2, _END_OF_SHAPE).tobytes()

_MOST_CELLS = 4096
_ROUNDING = 1e-4
_ATTEMPTS = 3

# For each cell: an earlier one of its group. For a group's first: whether the group repeats, and its place.
_LEADER, _REPEATS, _START, _END = range(4)
_GROUP = 4  # this column lists the groups' first cells


class NoProof(IntEnum):
    WILL_MEET = -1
    CANNOT_TELL = -2


class GroupFinder:
    """For one thread, and a Life-like rule."""

    def __init__(self, rule: Rule) -> None:
        self._rule = pack_rule(rule, self)
        self._links, self._boxes = np.zeros((_MOST_CELLS, 5), np.int64), np.zeros((_MOST_CELLS, 6))
        self._phases, self._shapes = np.zeros(PHASES_SIZE, np.int64), np.zeros((2 * _MOST_CELLS, 2), np.int64)

    def groups(self, points: Ints) -> list[bytes] | NoProof:
        """The groups of settled cells, as `orbits.PackedShape`s."""
        if len(points) > _MOST_CELLS:
            return NoProof.CANNOT_TELL
        points = np.ascontiguousarray(points)
        rows = _find_groups(points, self._shapes, self._links, self._boxes, self._phases, self._rule)
        return NoProof(rows) if rows < 0 else self._shapes[:rows].tobytes().split(_END_ROW)[:-1]


def warm_up() -> None:
    GroupFinder(RADIUS_TWO).groups(np.zeros((1, 2), np.int64))


@uncounted_kernel
def _find_groups(
    points: Ints, shapes: Ints, links: Ints, boxes: Floats, phases: Ints, rule: PackedRule
) -> int:
    """Gives the number of rows of `shapes` that it has filled, or a `NoProof`."""
    reach = 2 if is_plain(rule) else 1 + REACH
    _join_islands(points, links, reach)
    attempts = 0
    while True:
        groups = _sort_into_groups(points, links, shapes)
        all_repeat = True
        for index in range(groups):
            group = links[index, _GROUP]
            if not links[group, _REPEATS]:
                rows, left, top = draw(phases, shapes[links[group, _START] : links[group, _END]])
                if not rows:
                    return NoProof.CANNOT_TELL.value
                x, y = points[group, 0] + left, points[group, 1] + top
                links[group, _REPEATS] = _measure(phases, rows, x, y, rule, boxes[group], attempts)
                all_repeat &= links[group, _REPEATS] != 0
        attempts += not all_repeat
        if attempts > _ATTEMPTS:
            return NoProof.CANNOT_TELL.value
        if not _join_overlapping(links, groups, boxes, reach + 2 * _ROUNDING) and all_repeat:
            break
    if _will_meet(links, groups, boxes, reach + 2 * _ROUNDING):
        # A group that did not repeat here may only have needed more room or time, and so been joined wrongly.
        return NoProof.CANNOT_TELL.value if attempts else NoProof.WILL_MEET.value
    return len(points) + groups


@kernel_helper
def _join_islands(points: Ints, links: Ints, reach: int) -> None:
    for cell in range(len(points)):
        links[cell, _LEADER], links[cell, _REPEATS] = cell, 0
        other = cell - 1
        while other >= 0 and points[cell, 1] - points[other, 1] <= reach:
            if abs(points[cell, 0] - points[other, 0]) <= reach:
                _join(links, cell, other)
            other -= 1


@inline
def _join(links: Ints, one: int, other: int) -> None:
    one, other = _leader(links, one), _leader(links, other)
    links[max(one, other), _LEADER] = min(one, other)
    links[min(one, other), _REPEATS] = 0


@inline
def _leader(links: Ints, cell: int) -> int:
    while links[cell, _LEADER] != cell:
        links[cell, _LEADER] = links[links[cell, _LEADER], _LEADER]
        cell = links[cell, _LEADER]
    return cell


@kernel_helper
def _sort_into_groups(points: Ints, links: Ints, shapes: Ints) -> int:
    """Write each group's cells, counted from its first, and then an end row. Gives the number of groups."""
    groups = start = 0
    for cell in range(len(points)):
        # A cell's link is to an earlier one, which by now links to the first.
        leader = links[cell, _LEADER] = links[links[cell, _LEADER], _LEADER]
        links[cell, _END], links[groups, _GROUP] = 0, cell
        links[leader, _END] += 1
        groups += leader == cell
    for index in range(groups):
        group = links[index, _GROUP]
        size = links[group, _END]
        links[group, _START] = links[group, _END] = start
        shapes[start + size, 0] = shapes[start + size, 1] = _END_OF_SHAPE
        start += size + 1
    for cell in range(len(points)):
        group = links[cell, _LEADER]
        for axis in range(2):
            shapes[links[group, _END], axis] = points[cell, axis] - points[group, axis]
        links[group, _END] += 1
    return groups


@kernel_helper
def _measure(phases: Ints, rows: int, x: int, y: int, rule: PackedRule, box: Floats, attempts: int) -> bool:
    """Fill in a group's box and velocity, or if it does not repeat, where to look for the rest of it."""
    period, dx, dy = follow(phases, rows, rule)
    if not period:
        left, top, right, bottom = bounds(phases, WORDS, rows)
        margin = 4 << 2 * attempts
        box[0], box[1], box[2], box[3] = (
            x + left - margin,
            y + top - margin,
            x + right + margin,
            y + bottom + margin,
        )
        return False
    box[0] = box[1] = np.inf
    box[2] = box[3] = -np.inf
    box[4], box[5] = dx / period, dy / period
    for age in range(period):
        left, top, right, bottom = bounds(phases, phase_at(age, rows), rows)
        across, down = x - age * box[4], y - age * box[5]
        box[0], box[1] = min(box[0], across + left), min(box[1], down + top)
        box[2], box[3] = max(box[2], across + right), max(box[3], down + bottom)
    return True


@kernel_helper
def _join_overlapping(links: Ints, groups: int, boxes: Floats, reach: float) -> bool:
    joined = False
    for index in range(groups):
        for earlier in range(index):
            a, b = boxes[links[index, _GROUP]], boxes[links[earlier, _GROUP]]
            if max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) <= reach:
                _join(links, links[index, _GROUP], links[earlier, _GROUP])
                joined = True
    return joined


@kernel_helper
def _will_meet(links: Ints, groups: int, boxes: Floats, reach: float) -> bool:
    for index in range(groups):
        ship = boxes[links[index, _GROUP]]
        for other in range(groups if ship[4] or ship[5] else 0):
            box, begins, ends = boxes[links[other, _GROUP]], 0.0, np.inf
            for axis in range(2):
                closing = ship[4 + axis] - box[4 + axis]
                front, back = box[axis] - ship[2 + axis] - reach, box[2 + axis] - ship[axis] + reach
                if closing:
                    begins = max(begins, min(front / closing, back / closing))
                    ends = min(ends, max(front / closing, back / closing))
                elif front > 0 or back < 0:
                    ends = -1.0
            if other != index and begins <= ends:
                return True
    return False
