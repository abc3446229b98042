"""The changes that a user can make to a two-dimensional simulation."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum

from radius2_qt.errors import DoesNotFitError
from radius2_qt.model.cells.cell_set import CellSet, filled
from radius2_qt.model.cells.cells import NO_CELLS
from radius2_qt.model.cells.planes import EMPTY, Planes
from radius2_qt.model.cells.quadtree import Quadtree
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.shapes import Turn, turned
from radius2_qt.model.conversion import converted
from radius2_qt.model.field import Field
from radius2_qt.model.grids import joins
from radius2_qt.model.rule import Rule
from radius2_qt.model.simulation import Carried, Simulation
from radius2_qt.model.step_alone import step_alone
from radius2_qt.model.world import Edit
from radius2_qt.number_text import size_text

Change = Edit[Simulation]


class PasteMode(StrEnum):
    """What a paste does to the cells that it lands on."""

    ADD = "add"
    #: Clears its whole rectangle first.
    REPLACE = "replace"
    #: A cell that is already in the state that it brings is emptied.
    TOGGLE = "toggle"


def paint(cells: CellSet, state: int, rule: Rule | None = None) -> Change:
    """A stroke of the pencil. If the state is that of another `rule`, it is converted."""

    def apply(simulation: Simulation) -> None:
        stroke = cells.cropped(simulation.field.rect)
        simulation.repaint(erase=stroke, draw=_converted(Planes.of(stroke, state), rule, simulation))

    return Edit("Draw" if state else "Erase", apply, nbytes=cells.nbytes)


def paste(cells: Planes | CellSet, mode: PasteMode = PasteMode.ADD, rule: Rule | None = None) -> Change:
    """If the states are those of another `rule` they are converted, so ask `lost_states` first."""
    planes = Planes.of(cells)

    def apply(simulation: Simulation) -> None:
        placed = _placed(_converted(planes, rule, simulation), simulation.field)
        erased: CellSet = NO_CELLS
        if mode == PasteMode.REPLACE:
            for piece in joins.pieces(simulation.field, planes.bounds):
                erased = simulation.planes(piece.source).occupied | erased
        elif mode == PasteMode.TOGGLE:
            erased = placed.occupied - (placed ^ simulation.planes_at(placed.occupied)).occupied
            placed -= erased
        simulation.repaint(erase=erased, draw=placed)

    return Edit("Paste", apply, nbytes=planes.nbytes)


def clear_inside(rect: Rect, label: str = "Clear selection") -> Change:
    return Edit(label, lambda s: s.repaint(erase=s.planes(rect).occupied))


def clear_outside(rect: Rect) -> Change:
    return Edit("Clear outside", lambda s: s.repaint(erase=_outside(s, rect).occupied))


def invert(rect: Rect) -> Change:
    """States 0 and 1 change places, and others stay."""

    def inverted(planes: Planes) -> Planes:
        whole = filled(rect) if planes.are_tiles else Quadtree.filled(rect)
        return planes ^ Planes.of(whole - Planes(planes.bits[1:]).occupied)

    return _rewrite("Invert", rect, inverted)


def fill(rect: Rect, cells: CellSet) -> Change:
    return replace(_rewrite("Random fill", rect, lambda _: Planes.of(cells)), nbytes=cells.nbytes)


def advance_inside(rect: Rect) -> Change:
    """Step the cells of `rect` as if there were no others. The rest, and the generation, stand still."""
    return _advance("Advance selection", lambda s: s.planes(rect))


def advance_outside(rect: Rect) -> Change:
    return _advance("Advance outside", lambda s: _outside(s, rect))


def move(rect: Rect, dx: int, dy: int) -> Change:
    return _rewrite("Move", rect, lambda planes: planes.moved(dx, dy))


class Carry:
    """A selection moved a step at a time, which leaves the cells that it passes over as they were."""

    def __init__(self, rect: Rect) -> None:
        self.rect = rect
        self._has_moved = False

    def step(self, dx: int, dy: int) -> Change:
        """The next move. It finds the cells in the simulation that it is applied to."""
        rect, goes_on = self.rect, self._has_moved
        self.rect, self._has_moved = rect.moved(dx, dy), True

        def apply(simulation: Simulation) -> None:
            carried = simulation.carried
            if not (goes_on and carried and carried.rect == rect):
                carried = Carried(rect, simulation.planes(rect), EMPTY)
            lifted, landed = carried.cells.occupied, _placed(carried.cells.moved(dx, dy), simulation.field)
            under = landed.occupied
            covered = (simulation.planes_at(under) - lifted) ^ (carried.covered & under)
            simulation.repaint(erase=lifted, draw=(carried.covered - under) ^ landed)
            simulation.carried = Carried(rect.moved(dx, dy), landed, covered)

        return Edit("Move", apply)


def reorient(label: str, rect: Rect, turn: Turn) -> Change:
    """Rotate or flip the cells of `rect` by one of the functions in `model.cells.shapes`."""

    def apply(simulation: Simulation) -> None:
        if not simulation.field.rect.covers(turn(NO_CELLS, rect)[1]):
            raise DoesNotFitError("the turned selection would pass the edge of the field")
        _rewrite(label, rect, lambda planes: turned(planes, turn, rect)).apply(simulation)

    return Edit(label, apply)


def set_rule(rule: Rule, label: str = "Change rule") -> Change:
    """Drops the states that the rule lacks, so ask `lost_states` first."""
    return Edit(label, lambda s: s.set_rule(rule, may_drop_states=True), changes_cells=False)


def set_field(field: Field) -> Change:
    """Crops the pattern if it must, so ask first."""
    return Edit(
        "Change field", lambda s: s.restore(s.state().on_field(field, crop=True)), changes_cells=False
    )


def _advance(label: str, choose: Callable[[Simulation], Planes]) -> Change:
    def apply(simulation: Simulation) -> None:
        old = choose(simulation)
        simulation.repaint(erase=old.occupied, draw=step_alone(old, simulation.rule, simulation.field))

    return Edit(label, apply)


def _rewrite(label: str, rect: Rect, make: Callable[[Planes], Planes]) -> Change:
    """Replace the cells of `rect` with others made from them."""

    def apply(simulation: Simulation) -> None:
        old = simulation.planes(rect)
        simulation.repaint(erase=old.occupied, draw=_placed(make(old), simulation.field))

    return Edit(label, apply)


def _outside(simulation: Simulation, rect: Rect) -> Planes:
    return simulation.planes() ^ simulation.planes(rect)


def _converted(planes: Planes, rule: Rule | None, simulation: Simulation) -> Planes:
    return converted(planes, rule.proposal, simulation.rule.proposal) if rule else planes


def _placed(planes: Planes, field: Field) -> Planes:
    """Cells that pass a joined edge come back in. They are never cropped."""
    bounds = planes.bounds
    if not field.has_edges or field.rect.covers(bounds):
        return planes
    if not field.has_room_for(bounds):
        size = size_text(bounds.width, bounds.height)
        raise DoesNotFitError(f"the {size} pattern does not fit the {field.in_words()}")
    if field.has_walls:
        raise DoesNotFitError("some of the cells would land beyond the wall")
    wrapped = field.wrap_planes(planes)
    if wrapped.occupied.population < planes.occupied.population:
        raise DoesNotFitError(f"at a corner of the {field.edges.noun}, some cells would land on others")
    return wrapped
