"""Runs many small starts on the census's own kernels, with the results that the plane would give."""

import threading
from bisect import bisect_left
from functools import lru_cache
from itertools import chain

import numpy as np

from radius2_qt.analysis import growth
from radius2_qt.analysis.growth import StartSize
from radius2_qt.analysis.objects.counting import CHECKS, PlaneRunner, StartResult, settled_result
from radius2_qt.analysis.objects.debris import debris_among
from radius2_qt.analysis.objects.grid_objects import GridObjects
from radius2_qt.analysis.objects.grid_orbits import GridOrbits
from radius2_qt.analysis.objects.known_explosions import POPULATION_WHEN_COMPARED, KnownExplosions
from radius2_qt.analysis.settling import FIRST_FORCED_PROOF, REPEATED_COUNTS
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.tiles import Bools, Ints
from radius2_qt.model.engines.kernels.census.checks import BOILS, REPEATS, UNUSUAL, Limits, LimitValues
from radius2_qt.model.engines.kernels.census.grid import LONGEST_SIDE, NEVER, Grid, first_signs
from radius2_qt.model.engines.kernels.census.settled import GroupFinder, NoProof
from radius2_qt.model.forecast import Counts
from radius2_qt.model.rule import Rule
from radius2_qt.progress import never_cancel

_USUAL_CHECKS = np.array([age for age in CHECKS if age < FIRST_FORCED_PROOF], np.int64)
_per_thread = threading.local()


class GridRunner:
    """A `counting.Runner` for a Life-like rule. A start that outgrows the grid goes on on the plane."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self._grid, self._plane, self._is_outgrown = Grid(rule), PlaneRunner(rule), False
        self._counts = np.empty((_USUAL_CHECKS[-1], len(Counts._fields)), np.int64)
        self._limits_for = lru_cache(maxsize=2**10)(self._find_limits)
        self._group_finder, self._find_orbit = GroupFinder(rule), GridOrbits(rule).orbit_of
        self._objects = GridObjects(rule, self._find_orbit)
        self._explosions = KnownExplosions(rule.symmetries)
        #: Generations of a known explosion. They are stepped only if the cells are asked for.
        self._skipped = 0

    @classmethod
    def kept_for(cls, rule: Rule) -> "GridRunner":
        """This thread's own, which remembers the objects of its earlier batches."""
        runner: GridRunner | None = getattr(_per_thread, "runner", None)
        if runner is None or runner.rule != rule:
            runner = _per_thread.runner = cls(rule)
        return runner

    def start(self, box: Bools) -> StartSize:
        self._is_outgrown, self._skipped = max(box.shape) > LONGEST_SIDE, 0
        if self._is_outgrown:
            return self._plane.start(box)
        population, width, height = self._grid.start(box)
        return StartSize(self.rule, population, max(width, height))

    def advance(self, generations: int) -> Ints:
        self._catch_up()
        if self._is_outgrown:
            return self._plane.advance(generations)
        rows = self._grid.advance(generations)
        if len(rows) == generations:
            return rows
        self._plane.start_from(Cells.from_points(*self._grid.points().T))
        self._is_outgrown = True
        return np.concatenate([rows, self._plane.advance(generations - len(rows))])

    def pass_usual_checks(self, start: StartSize) -> StartResult | Ints:
        if self._is_outgrown:
            return self._plane.pass_usual_checks(start)
        limits, age = self._limits_for(start.population, start.longer_side), 0
        is_waiting, compared = start.population < POPULATION_WHEN_COMPARED, None
        while True:
            pause_at = POPULATION_WHEN_COMPARED if is_waiting else NEVER
            age, signs = self._grid.advance_to_sign(self._counts, age, _USUAL_CHECKS, limits, pause_at)
            if signs & UNUSUAL:
                rest = self.advance(CHECKS[bisect_left(CHECKS, age)] - age)
                return np.concatenate([self._counts[:age], rest])
            if signs & REPEATS and (result := settled_result(self, age)):
                return result
            if signs & BOILS:
                if compared:
                    self._explosions.add(self._counts[:age], *compared)
                return StartResult("exploded", {})
            if is_waiting and self._grid.population >= pause_at:
                is_waiting, compared = False, (age, self._grid.points())
                if self._is_known_to_explode(*compared, limits):
                    return StartResult("exploded", {})

    def _is_known_to_explode(self, age: int, points: Ints, limits: LimitValues) -> bool:
        """The usual checks are made on the counts that are known, so the result is that of stepping."""
        known = self._explosions.write_future(self._counts, age, points)
        if known > age:
            end, signs = first_signs(self._counts, age, known, _USUAL_CHECKS, limits)
            self._skipped = end - age if signs == BOILS else 0
        return self._skipped > 0

    def _catch_up(self) -> None:
        skipped, self._skipped = self._skipped, 0
        if skipped:
            self.advance(skipped)

    def _find_limits(self, population: int, longer_side: int) -> LimitValues:
        start = StartSize(self.rule, population, longer_side)
        limits = Limits(
            start_population=population,
            repeated_counts=REPEATED_COUNTS,
            boiling_age=growth.boiling_age(start),
            boiling_births=growth.boiling_births(start, never_cancel),
            symmetric_births=growth.SYMMETRIC_BIRTHS,
            symmetric_run=growth.SYMMETRIC_RUN,
            rise=growth.RISE,
            steady_age=growth.steady_age(start),
            steady_phases=growth.STEADY_PHASES,
            front_population=growth.FRONT_POPULATION,
        )
        return tuple(limits)

    def points(self) -> Ints:
        self._catch_up()
        return self._plane.points() if self._is_outgrown else self._grid.points()

    def settled_objects(self, max_period: int) -> list[str] | None:
        points = self.points()
        groups = self._group_finder.groups(points)
        if not isinstance(groups, NoProof):
            return list(chain.from_iterable(map(self._objects.in_group, groups)))
        if groups == NoProof.WILL_MEET:
            return None
        debris = debris_among(points, self.rule, max_period, never_cancel, self._find_orbit)
        return list(chain.from_iterable(map(self._objects.in_orbit, debris.orbits))) if debris else None
