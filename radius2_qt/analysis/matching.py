"""Whether two states hold the same cells in different places: a `cycles.Match` for each kind of field."""

from typing import TypeVar

import numpy as np

from radius2_qt.analysis.cycles import Offset
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.conversion import without_marks
from radius2_qt.model.field import Field
from radius2_qt.model.state import State

MOST_POINTS = 1_000_000
_Shown = TypeVar("_Shown", Cells, Planes)


def is_too_many(cells: Cells) -> bool:
    """Whether there are too many to list as points, which takes up to hundreds of bytes a cell."""
    return cells.population > MOST_POINTS


def deciding_planes(state: State) -> Planes:
    """Without marks, which have no bearing on what the live cells do."""
    return without_marks(state.planes, state.rule.proposal)


def match(earlier: State, later: State, generations: int) -> Offset | None:
    if generations % len(earlier.rule.cycle) or earlier.population != later.population:
        return None
    before, after = deciding_planes(earlier), deciding_planes(later)
    if before.tiles() == after.tiles():
        return 0, 0
    proposal, field = earlier.rule.proposal, earlier.field
    if proposal.is_triangular and (field.width % 2 or field.height % 2):  # the seam turns triangles over
        return None
    move = move_between(before, after, field, generations * proposal.range)
    return None if move and proposal.is_triangular and sum(move) % 2 else move


def move_between(before: Planes, after: Planes, field: Field, farthest: int) -> Offset | None:
    if field.can_roll:
        return _round_joins(before, after, field, farthest)
    old, new = before.bounds, after.bounds
    dx, dy = new.x - old.x, new.y - old.y
    if (dx and field.width) or (dy and field.height):  # it will meet a wall, or be turned by a join
        return None
    return (dx, dy) if old.moved(dx, dy) == new and before.moved(dx, dy).tiles() == after.tiles() else None


def unwrapped(shown: _Shown, field: Field) -> _Shown:
    """The cells laid on the plane. A torus or a tube is cut where it is emptiest, so as to part no object."""
    planes = Planes.of(shown)
    if not (field.can_roll and planes) or is_too_many(as_tiles(planes.occupied)):
        return shown
    cut = [0, 0]
    for axis in _axes(field):
        if side := (field.width, field.height)[axis]:
            cut[axis] = _after_widest_gap(_places(planes, axis), side)
            planes = _rolled(planes, field, axis, -cut[axis])
    opened = planes.moved(*cut)
    return opened if isinstance(shown, Planes) else opened.tiles()[0]


def _axes(field: Field) -> tuple[int, int]:
    """Crossing a shifted join moves cells along it, so the axis that crosses it comes first."""
    return (1, 0) if field.shift[0] else (0, 1)


def _places(planes: Planes, axis: int) -> Ints:
    return as_tiles(planes.occupied).points()[axis]


def _after_widest_gap(places: Ints, side: int) -> int:
    used = np.unique(places)
    return int(used[np.argmax(np.diff(used, prepend=used[-1] - side))])


def _rolled(planes: Planes, field: Field, axis: int, by: int) -> Planes:
    return field.wrap_planes(planes.moved(*((0, by) if axis else (by, 0)))) if by else planes


def _round_joins(earlier: Planes, later: Planes, field: Field, farthest: int) -> Offset | None:
    if is_too_many(as_tiles(earlier.occupied)) or not (earlier and later):
        return None

    def moves(planes: Planes, axis: int) -> list[int]:
        if side := (field.width, field.height)[axis]:
            return slides(_places(planes, axis), _places(later, axis), side, farthest)
        return [later.bounds[axis] - planes.bounds[axis]]

    (first, second), found = _axes(field), []
    for one in moves(earlier, first):
        found += [(one, other) for other in moves(_rolled(earlier, field, first, one), second)]
    for one, other in sorted(found, key=lambda move: abs(move[0]) + abs(move[1])):
        if _rolled(_rolled(earlier, field, first, one), field, second, other).tiles() == later.tiles():
            return (other, one) if first else (one, other)
    return None


def slides(old: Ints, new: Ints, side: int, farthest: int) -> list[int]:
    """The moves along one axis that carry the old count of cells in each line on to the new.

    `farthest` is how far anything can have gone. A move of exactly half the torus is left out, because
    it cannot be told from two objects changing places.
    """
    before, after = np.bincount(old, minlength=side), np.bincount(new, minlength=side)
    fullest, farthest = int(before.argmax()), min(farthest, (side - 1) // 2)
    moves = np.arange(-farthest, farthest + 1)
    likely = moves[after[(fullest + moves) % side] == before[fullest]]
    return [move for move in likely.tolist() if np.array_equal(np.roll(before, move), after)]
