"""The mod of a cycle: the fewest generations after which its cells come back, perhaps turned or reflected."""

from functools import partial

from radius2_qt.analysis.cycles import run_to
from radius2_qt.analysis.matching import deciding_planes, move_between, unwrapped
from radius2_qt.model.cells.cell_set import CellSet, as_tiles
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.field import Field
from radius2_qt.model.proposals.tables import Orientation
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from radius2_qt.progress import CancelCheck


def mod_of(first: State, period: int, check_cancel: CancelCheck) -> int | None:
    """Only the rule's own symmetries count. None where the grid has turns that a square has not."""
    rule, field = first.rule, first.field
    if rule.proposal.is_hexagonal or rule.proposal.is_triangular or (field.is_joined and not field.can_roll):
        return None
    world, planes = Simulation.from_state(first), unwrapped(deciding_planes(first), field)
    # Any turn or reflection undoes itself when it is made four times.
    for mod in (period // parts for parts in (4, 2) if period % (parts * len(rule.cycle)) == 0):
        run_to(world, first.generation + mod, check_cancel)
        if world.population == first.population:
            later = deciding_planes(world.state())
            if any(_is_moved(planes.each(partial(_turned, way)), later, field) for way in rule.symmetries):
                return mod
    return period


def _turned(way: Orientation, cells: CellSet) -> Cells:
    turned = as_tiles(cells).transposed() if way.swaps_axes else as_tiles(cells)
    if way.x_sign < 0:
        turned = turned.transposed().flipped_top_bottom().transposed()
    return turned.flipped_top_bottom() if way.y_sign < 0 else turned


def _is_moved(planes: Planes, later: Planes, field: Field) -> bool:
    if planes.at_origin().tiles() == unwrapped(later, field).at_origin().tiles():
        return True
    if not (field.can_roll and field.has_room_for(planes.bounds)):
        return False
    # What reaches all round a torus may have been cut open in another place.
    wrapped = field.wrap_planes(planes.at_origin())
    return move_between(wrapped, later, field, max(field.width, field.height)) is not None
