"""A run that is computed only as far as it is needed, and the age from which its counts are regular."""

from typing import NamedTuple

import numpy as np

from radius2_qt.analysis.cycles import run_to
from radius2_qt.analysis.matching import deciding_planes
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.tiles import TILE, Ints
from radius2_qt.model.engines.plane import OVERHEAD_TILES
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from radius2_qt.progress import CancelCheck

# A row of `Counts` is hashed as its weighted sum, so the difference of two hashes is that of the rows.
_WEIGHTS = np.array([1, 1_000_003, 998_244_353, 68_718_952_447, 4_398_042_316_799, 281_474_976_710_597])
_PROBES, _MOST_PERIODS_TRIED = 48, 16


class Course:
    """Ages count from the start. Cancelling loses nothing, so one course can serve many placements."""

    def __init__(self, start: State) -> None:
        self.start = start
        self._front = Simulation.from_state(start, algorithm="tiles")
        self._counts = [np.zeros(0, np.int64)]
        self._kept = {0: start}

    def work_at(self, age: int) -> int:
        """Roughly, the cell updates in a generation, at the start or at an age given to `counts`."""
        state = self._nearest(age)
        if state.field.is_bounded:
            return state.field.rect.area
        return (len(as_tiles(state.planes.occupied).keys) + OVERHEAD_TILES) * TILE * TILE

    @property
    def is_compiled(self) -> bool:
        return self._front.engine == "compiled"

    def population_at(self, age: int) -> int:
        """At the start, or at an age given to `counts`."""
        return self._nearest(age).population

    def counts(self, age: int, check_cancel: CancelCheck) -> Ints:
        """A number for each step up to that age, which is the same for steps with the same `Counts`."""
        while (left := self.start.generation + age - self._front.generation) > 0:
            check_cancel()
            rows = self._front.advance(left)
            self._counts.append(rows @ _WEIGHTS)
            if len(rows) == left:
                self._kept[age] = self._front.state()
        if age not in self._kept:
            self._kept[age] = self.simulation_at(age, check_cancel).state()
        self._counts = [np.concatenate(self._counts)]
        return self._counts[0][:age]

    def simulation_at(self, age: int, check_cancel: CancelCheck) -> Simulation:
        simulation = Simulation.from_state(self._nearest(age), algorithm="tiles")
        run_to(simulation, self.start.generation + age, check_cancel)
        return simulation

    def planes_at(self, age: int, check_cancel: CancelCheck) -> Planes:
        """Without marks."""
        return deciding_planes(self._kept.get(age) or self.simulation_at(age, check_cancel).state())

    def _nearest(self, age: int) -> State:
        return self._kept[max(kept for kept in self._kept if kept <= age)]


class Regularity(NamedTuple):
    """From the age `since`, counts repeat with a period, or change by the same amount in each period."""

    since: int
    period: int
    grows: bool
    #: Up to this age they were regular too, as while a spaceship is on its way.
    calm_until: int


def regularity_of(counts: Ints) -> Regularity | None:
    """None unless at least the later half is regular. It is a hint: only the cells can confirm it."""
    half, longest = len(counts) // 2, len(counts) // 6
    periods = np.arange(1, longest + 1)[:, None]
    probes = half + np.arange(_PROBES) * longest // _PROBES
    misfits = counts[probes] - 2 * counts[probes + periods] + counts[probes + 2 * periods]
    for period in periods[~misfits.any(axis=1), 0][:_MOST_PERIODS_TRIED].tolist():
        gains = counts[period:] - counts[:-period]
        breaks = np.flatnonzero(gains[period:] != gains[:-period])
        if not len(breaks) or breaks[-1] < half:
            first, since = (int(breaks[0]), int(breaks[-1]) + 1) if len(breaks) else (0, 0)
            return Regularity(since, period, bool(gains[-period:].any()), first)
    return None
