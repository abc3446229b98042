"""Follows a run on the plane until it has provably settled, or gives good evidence that it never will."""

import numpy as np

from radius2_qt.analysis.growth import Growth, StartSize, course, evidence_of_growth
from radius2_qt.analysis.matching import MOST_POINTS, deciding_planes
from radius2_qt.analysis.objects.debris import Debris, debris_of
from radius2_qt.analysis.objects.orbits import USUAL_PERIOD
from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.forecast import Counts
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from radius2_qt.progress import CancelCheck

DEFAULT_MAX_GENERATIONS = 50_000

_HISTORY = 2**15  # generations of counts
#: A proof is tried when the counts of this many latest generations have occurred before.
REPEATED_COUNTS = 16
#: It is also tried at this age, and each time the age doubles, whatever the counts.
FIRST_FORCED_PROOF = 2**13
_LEAST_WATCH, _WATCH_FACTOR, _MOST_WATCHED_CELLS = 4096, 4, 100_000
_LEAST_DESCRIBED = 200
_NO_ROWS = np.zeros((0, len(Counts._fields)), np.int64)


def max_period_at(age: int) -> int:
    """The longest period that is worth looking for in a run so old."""
    return max(USUAL_PERIOD, min(age, _HISTORY) // 4)


class CountHistory:
    """The latest `Counts` of a run, and what they suggest. Add to it after each of `cycles.strides`."""

    def __init__(self, start: StartSize) -> None:
        self._start = start
        self._rows = _NO_ROWS
        # The low byte of each population: quick to search, and usually enough to rule out a repeat.
        self._samples = b""
        self.age = 0
        self._next_forced_proof = FIRST_FORCED_PROOF

    def add(self, rows: Ints) -> None:
        self._rows = np.concatenate([self._rows[-_HISTORY:], rows]) if self.age else rows
        self.age += len(rows)
        self._samples = self._samples[-_HISTORY:] + rows[:, 0].astype(np.uint8).tobytes()

    def may_have_settled(self) -> bool:
        # Oscillators of several long periods can keep the counts from ever repeating.
        if self.age >= self._next_forced_proof:
            self._next_forced_proof *= 2
            return True
        if self._samples.rfind(self._samples[-REPEATED_COUNTS:], 0, -1) < 0:
            return False
        return self._rows[:-1].tobytes().rfind(self._rows[-REPEATED_COUNTS:].tobytes()) >= 0

    def growth(self, check_cancel: CancelCheck) -> Growth | None:
        return evidence_of_growth(self._rows, self.age, self._start, check_cancel)

    @property
    def course(self) -> str:
        """What the population has done, as a sentence, if it is large enough to be taken for growth."""
        is_large = self.age and self._rows.item(-1, 0) >= _LEAST_DESCRIBED
        return course(self._rows, self.age, self._start) if is_large else ""

    @property
    def is_too_large(self) -> bool:
        """Whether it has outgrown any proof that it has settled, so that following it is no more use."""
        population: int = self._rows.item(-1, 0)
        return population > MOST_POINTS and population > 4 * self._start.population


class SettlingDetector:
    """Call `is_decided` after each of `cycles.strides`. It stops at `debris`, `growth` or too many cells."""

    def __init__(self, start: State) -> None:
        self.history = CountHistory(StartSize(start.rule, start.population, start.planes.bounds.longer_side))
        self.debris: Debris | None = None
        self.growth: Growth | None = None
        #: The world at the last call, and the generations that it had run.
        self.state, self.age = start, 0
        self._steady_since = 0

    def is_decided(self, simulation: Simulation, rows: Ints, check_cancel: CancelCheck) -> bool:
        self.history.add(rows)
        self.state = simulation.state()
        # The parts are run alone from generation 0, which under B0 must be in step with this one.
        if self.history.may_have_settled() and simulation.generation % len(simulation.rule.cycle) == 0:
            self.debris = debris_of(
                deciding_planes(self.state), simulation.rule, max_period_at(self.history.age), check_cancel
            )
        self.growth = None if self.debris else self.history.growth(check_cancel)
        return bool(self.debris) or self._has_lasted(self.growth, rows) or self.history.is_too_large

    def _has_lasted(self, growth: Growth | None, rows: Ints) -> bool:
        """A gun's stream may yet meet something that is still being built, so steady growth is watched on."""
        self.age += len(rows)
        if growth is None:
            self._steady_since = 0
            return False
        self._steady_since = self._steady_since or self.age
        is_long_enough = self.age >= max(_LEAST_WATCH, _WATCH_FACTOR * self._steady_since)
        return is_long_enough or growth.rate is None or rows.item(-1, 0) > _MOST_WATCHED_CELLS
