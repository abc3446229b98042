"""Separates some of a field's cells into objects, each with its place and its orbit."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from radius2_qt.analysis.matching import unwrapped
from radius2_qt.analysis.naming import apgcode_of, common_name
from radius2_qt.analysis.objects.debris import reach_of
from radius2_qt.analysis.objects.grouping import islands
from radius2_qt.analysis.objects.orbits import (
    USUAL_PERIOD,
    Orbit,
    orbit_of,
    orbit_with_states,
    points_of,
    shape_of,
)
from radius2_qt.analysis.objects.separation import separate
from radius2_qt.analysis.simplest import simplest_rule, why_no_apgcodes
from radius2_qt.caching import cached_property
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.tiles import TILE, Ints
from radius2_qt.model.field import INFINITE, Field
from radius2_qt.model.grids import joins
from radius2_qt.model.rule import Rule
from radius2_qt.progress import CancelCheck

#: Cells on the field with their states, in a form that can be compared and looked up.
Key = frozenset[tuple[int, ...]]

#: Islands this much further apart than the rule's reach may still be one object, as a pentadecathlon's are.
_WIDEST_GAP = 6
_LARGEST_OBJECT = 2000  # cells
_POSITIONS_AT_ONCE = 2**20


@dataclass(frozen=True, eq=False)
class Part:
    """An object, or else, with no orbit, cells that do not repeat by themselves."""

    #: A row (x, y, state) for each cell. They lie together, even if that takes them past a joined edge.
    points: Ints
    orbit: Orbit | None
    field: Field

    @property
    def moves(self) -> bool:
        return self.orbit is not None and self.orbit.moves

    @property
    def name(self) -> str:
        return _name_of(self.orbit) if self.orbit else ""

    def after(self, generations: int) -> Ints:
        """Its cells on the field if it were left alone. Without an orbit, they stay."""
        if not (self.orbit and generations):
            return wrapped(self.points, self.field)
        points = self.orbit.after(generations)
        if points.shape[1] == 2:
            points = np.column_stack([points, np.ones(len(points), np.int64)])
        return wrapped(points + self.points[0] * (1, 1, 0), self.field)

    def key(self, generations: int = 0) -> Key:
        return frozenset(map(tuple, self.after(generations).tolist()))

    @cached_property
    def phases(self) -> set[Key]:
        return {self.key(age) for age in range(self.orbit.period if self.orbit else 1)}

    def is_in(self, planes: Planes, generations: int = 0) -> bool:
        points = self.after(generations)
        return bool((planes.states_at(*points.T[:2]) == points[:, 2]).all())

    @property
    def middle(self) -> tuple[int, int]:
        return self.field.wrapped(*self._unwrapped_middle)

    @property
    def heading(self) -> tuple[int, int]:
        """How far it goes in a period, on the field: a twisted join may have turned it."""
        move = (self.orbit.dx, self.orbit.dy) if self.orbit else (0, 0)
        pieces = joins.pieces(self.field, Rect(*self._unwrapped_middle, 1, 1))
        return next((piece.turned(*move) for piece in pieces), move)

    @property
    def _unwrapped_middle(self) -> tuple[int, int]:
        x, y, _ = ((self.points.min(axis=0) + self.points.max(axis=0)) // 2).tolist()
        return x, y


def wrapped(points: Ints, field: Field) -> Ints:
    """In the same order. Those beyond a wall stay where they are."""
    if not (field.is_joined and len(points)):
        return points
    xs, ys, result = points[:, 0], points[:, 1], points.copy()
    bounds = Rect.spanning((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max())))
    for piece in () if field.rect.covers(bounds) else joins.pieces(field, bounds):
        place = piece.place
        inside = (xs >= place.x) & (xs < place.right) & (ys >= place.y) & (ys < place.bottom)
        result[inside, 0], result[inside, 1] = piece.source_of(xs[inside], ys[inside])
    return result


def comes_near(points: Ints, cells: Cells, rule: Rule, field: Field) -> bool:
    """Whether any of the points is close enough to one of the cells for them to act on each other."""
    span = np.arange(-reach_of(rule), reach_of(rule) + 1)
    square = np.column_stack([span.repeat(len(span)), np.tile(span, len(span))])
    batches = np.array_split(points[:, None, :2], len(points) * len(square) // _POSITIONS_AT_ONCE + 1)
    around = (wrapped((batch + square).reshape(-1, 2), field) for batch in batches)
    return any(Planes.of(cells).states_at(*positions.T).any() for positions in around)


def surroundings(seeds: Cells, cells: Cells, rule: Rule, field: Field) -> Ints:
    """Rows (x, y) in reading order: the seeds, and the cells that may share an object with them."""
    area = seeds.bounds.grown(TILE)
    if field.rect.covers(area) or not field.is_joined:
        cells = cells.cropped(area)
    points = points_of(unwrapped(cells | seeds, field))
    if not len(points):
        return points
    labels = islands(points[:, 0], points[:, 1], reach_of(rule) + _WIDEST_GAP)
    is_seed = Planes.of(seeds).states_at(*wrapped(points, field).T) > 0
    near: Ints = points[np.isin(labels, labels[is_seed])]
    return near


def parts_at(places: Ints, planes: Planes, rule: Rule, field: Field, check_cancel: CancelCheck) -> list[Part]:
    """Of the occupied cells among `places`, which are rows (x, y) in reading order."""
    states = planes.states_at(*wrapped(places, field).T)
    points = np.column_stack([places, states])[states > 0]
    if points[:, 2].max(initial=1) == 1 and rule.has_marks:
        rule = simplest_rule(rule)

    def objects_in(cells: Ints) -> list[Part]:
        orbit = _orbit(cells, rule, check_cancel)
        pieces = _pieces(orbit) if orbit else []
        if len(pieces) < 2:
            return [Part(cells, orbit, field)]
        return [Part(np.insert(piece + cells[0, :2], 2, 1, axis=1), own, field) for piece, own in pieces]

    parts = []
    for group in _islands(points, reach_of(rule) + _WIDEST_GAP):
        found = [part for island in _islands(group, reach_of(rule)) for part in objects_in(island)]
        if len(found) > 1 and not all(part.orbit for part in found):
            staying = np.concatenate([part.points for part in found if not part.moves])
            whole = objects_in(staying[np.lexsort(staying.T[:2])])
            found = whole + [part for part in found if part.moves] if whole[0].orbit else found
        for part in found:
            # A block beside a gun is still a block.
            pieces = (
                []
                if part.orbit
                else [each for cells in _islands(part.points, 1) for each in objects_in(cells)]
            )
            parts += pieces if any(piece.orbit for piece in pieces) else [part]
    return parts


def parts_of(planes: Planes, rule: Rule, field: Field, check_cancel: CancelCheck) -> list[Part]:
    """Of cells that may lie past a joined edge, as a floating paste's do."""
    from_plane = parts_at(points_of(as_tiles(planes.occupied)), planes, rule, INFINITE, check_cancel)
    return [Part(part.points, part.orbit, field) for part in from_plane]


def _islands(points: Ints, distance: int) -> list[Ints]:
    if not len(points):
        return []
    labels = islands(points[:, 0], points[:, 1], distance)
    order = labels.argsort(kind="stable")
    return np.split(points[order], np.flatnonzero(np.diff(labels[order])) + 1)


def _orbit(points: Ints, rule: Rule, check_cancel: CancelCheck) -> Orbit | None:
    check_cancel()
    if len(points) > _LARGEST_OBJECT:
        return None
    if len(rule.states) > 2:
        return orbit_with_states(shape_of(points), rule, USUAL_PERIOD, check_cancel)
    return orbit_of(shape_of(points[:, :2]), rule, USUAL_PERIOD, check_cancel)


@lru_cache(maxsize=1024)
def _pieces(orbit: Orbit) -> list[tuple[Ints, Orbit | None]]:
    """The objects that lie close together in it, such as the blocks of a bi-block."""
    if why_no_apgcodes(orbit.rule):
        return []
    pieces = [(piece, orbit_of(shape_of(piece), orbit.rule)) for piece in separate(orbit)]
    return pieces if all(own for _, own in pieces) else []


@lru_cache(maxsize=1024)
def _name_of(orbit: Orbit) -> str:
    if not why_no_apgcodes(orbit.rule) and (name := common_name(apgcode_of(orbit), orbit.rule)):
        return name.removesuffix(" 1")  # "the eater 1 survives" would read as a count
    if orbit.moves:
        return "spaceship"
    return f"period-{orbit.period} oscillator" if orbit.period > 1 else "still life"
