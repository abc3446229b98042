"""What a group of cells does when it is alone on the plane, if it repeats. Small groups are remembered."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from radius2_qt.experiments.cycles import Mark, Tick, no_tick, run, strides
from radius2_qt.experiments.matching import match
from radius2_qt.model.cells import Cells
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State

#: Cells in a form that is quick to make and to look up: x and y of each in reading order, as 64-bit
#: numbers, counted from the first cell.
Shape = bytes
BYTES_PER_CELL = 16

#: Periods up to this are always looked for.
USUAL_PERIOD = 63
_MOST_REMEMBERED_CELLS = 200
_MOST_SWELLING = 20  # times the first population; whatever outgrows this is not coming back


@dataclass(frozen=True, eq=False)
class Orbit:
    cells: Cells
    rule: Rule
    period: int
    dx: int
    dy: int
    #: Left, top, right and bottom of a box that holds every phase if it moves at the orbit's mean velocity.
    box: tuple[float, float, float, float]

    @property
    def moves(self) -> bool:
        return bool(self.dx or self.dy)

    @property
    def velocity(self) -> tuple[float, float]:
        return self.dx / self.period, self.dy / self.period

    def phases(self) -> Iterator[Cells]:
        return _generations(self.cells, self.rule, self.period)

    def after(self, generations: int) -> Cells:
        """The cells so many generations later, or earlier."""
        laps, phase = divmod(generations, self.period)
        simulation = _alone(self.cells, self.rule)
        simulation.step(phase)
        return simulation.live().moved(laps * self.dx, laps * self.dy)


def shape_of(cells: Cells) -> Shape:
    points = np.column_stack(cells.points())
    return bytes((points - points[0]).tobytes())


def orbit_of(shape: Shape, rule: Rule, max_period: int = USUAL_PERIOD, tick: Tick = no_tick) -> Orbit | None:
    """None unless these very cells come back. The orbit's first cell is at (0, 0)."""
    if len(shape) <= _MOST_REMEMBERED_CELLS * BYTES_PER_CELL:
        orbit = _usual_orbit(shape, rule)
        if orbit or max_period <= USUAL_PERIOD:
            return orbit
    return _search(shape, rule, max_period, tick)


@lru_cache(maxsize=2**14)
def _usual_orbit(shape: Shape, rule: Rule) -> Orbit | None:
    return _search(shape, rule, USUAL_PERIOD, no_tick)


def _search(shape: Shape, rule: Rule, max_period: int, tick: Tick) -> Orbit | None:
    cells = Cells.from_points(*np.frombuffer(shape, np.int64).reshape(-1, 2).T)
    simulation = _alone(cells, rule)
    mark = Mark(simulation, match, tick)
    for stride in strides(max_period + 1):
        if cycle := mark.see(run(simulation, stride, tick)):
            period, (dx, dy) = cycle
            return Orbit(cells, rule, period, dx, dy, _box(cells, rule, period, (dx, dy), tick))
        if not 0 < simulation.population <= _MOST_SWELLING * (cells.population + 10):
            break
    return None


def _box(
    cells: Cells, rule: Rule, period: int, move: tuple[int, int], tick: Tick
) -> tuple[float, float, float, float]:
    corners = []
    for age, phase in enumerate(_generations(cells, rule, period)):
        tick()
        bounds = phase.bounds
        x, y = bounds.x - move[0] * age / period, bounds.y - move[1] * age / period
        corners.append((x, y, x + bounds.width - 1, y + bounds.height - 1))
    lefts, tops, rights, bottoms = zip(*corners, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _generations(cells: Cells, rule: Rule, count: int) -> Iterator[Cells]:
    yield cells
    if count > 1:
        simulation = _alone(cells, rule)
        for _ in range(count - 1):
            simulation.step()
            yield simulation.live()


def _alone(cells: Cells, rule: Rule) -> Simulation:
    return Simulation.from_state(State(cells, rule, INFINITE))
