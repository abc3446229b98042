"""The census of one start: run it on the plane until it settles, and count the objects that it leaves."""

from collections import Counter
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple, Protocol

import numpy as np

from radius2_qt.analysis.cycles import run, strides
from radius2_qt.analysis.growth import StartSize
from radius2_qt.analysis.objects.debris import debris_of
from radius2_qt.analysis.objects.orbits import points_of
from radius2_qt.analysis.objects.separation import objects_in
from radius2_qt.analysis.settling import DEFAULT_MAX_GENERATIONS, CountHistory, max_period_at
from radius2_qt.errors import TooLargeError
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.tiles import TILE, Bools, Ints
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from radius2_qt.progress import never_cancel

#: The ages at which `judge` looks at a run.
CHECKS = tuple(accumulate(strides(DEFAULT_MAX_GENERATIONS)))
_NEXT_CHECK = dict(pairwise(CHECKS))


class StartResult(NamedTuple):
    """Anything that grows without end has "exploded". A start that dies has "settled", with no objects."""

    fate: Literal["settled", "exploded", "undecided"]
    objects: dict[str, int]
    #: The cells gained in each period, and the period, if it grows steadily.
    growth_rate: tuple[int, int] | None = None


class Runner(Protocol):
    """Runs one start after another under a rule."""

    rule: Rule

    def start(self, box: Bools) -> StartSize: ...

    def advance(self, generations: int) -> Ints:
        """Take so many steps, and give a row of `Counts` for each."""

    def pass_usual_checks(self, start: StartSize) -> StartResult | Ints:
        """A runner's short cut through `judge`: the result, or else the counts up to one of the `CHECKS`."""

    def points(self) -> Ints:
        """A row (x, y) for each live cell, in reading order, from an origin that each start chooses."""

    def settled_objects(self, max_period: int) -> list[str] | None:
        """An apgcode for each object, or None if the cells have not provably settled."""


class PlaneRunner:
    """A `Runner` for any size and any rule, on either engine."""

    _simulation: Simulation

    def __init__(self, rule: Rule) -> None:
        self.rule = rule

    def start(self, box: Bools) -> StartSize:
        return self.start_from(Cells.from_array(box))

    def start_from(self, cells: Cells) -> StartSize:
        cells = _in_mid_tile(cells)
        self._simulation = Simulation.from_state(State(cells, self.rule, INFINITE))
        return StartSize.of(cells, self.rule)

    def advance(self, generations: int) -> Ints:
        return run(self._simulation, generations)

    def pass_usual_checks(self, start: StartSize) -> StartResult | Ints:
        return self.advance(CHECKS[0])

    def points(self) -> Ints:
        return points_of(as_tiles(self._simulation.live()))

    def settled_objects(self, max_period: int) -> list[str] | None:
        debris = debris_of(as_tiles(self._simulation.live()), self.rule, max_period)
        return [code for orbit in debris.orbits for code in objects_in(orbit)] if debris else None


def judge(runner: Runner, start: StartSize) -> StartResult:
    """Run the start that a runner has just been given, until its fate is known."""
    try:
        outcome = runner.pass_usual_checks(start)
        return outcome if isinstance(outcome, StartResult) else _judge_from(outcome, runner, start)
    except TooLargeError:
        return StartResult("undecided", {})


def _judge_from(rows: Ints, runner: Runner, start: StartSize) -> StartResult:
    history = CountHistory(start)
    while True:
        history.add(rows)
        if history.may_have_settled() and (result := settled_result(runner, history.age)):
            return result
        if growth := history.growth(never_cancel):
            return StartResult("exploded", {}, growth.rate)
        if history.is_too_large or history.age == CHECKS[-1]:
            return StartResult("undecided", {})
        rows = runner.advance(_NEXT_CHECK[history.age] - history.age)


def settled_result(runner: Runner, age: int) -> StartResult | None:
    codes = runner.settled_objects(max_period_at(age))
    return None if codes is None else StartResult("settled", Counter(codes))


def _in_mid_tile(cells: Cells) -> Cells:
    """A small start in a tile's corner would keep four tiles awake from the first step, instead of one."""
    if len(cells.keys) != 1:
        return cells
    rows = cells.words[0].tolist()
    while not rows[-1]:
        rows.pop()
    right, down = (TILE - max(rows).bit_length()) // 2, (TILE - len(rows)) // 2
    words = np.zeros_like(cells.words)
    words[0, down : down + len(rows)] = cells.words[0, : len(rows)] << right
    return Cells(cells.keys, words)
