"""The same seeded soups under each of a range of loss and crowding thresholds."""

import base64
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

import numpy as np

from radius2_qt.errors import Radius2Error, excerpt
from radius2_qt.lab.experiment import ExperimentKind, Json, Task, batches, checked_count
from radius2_qt.lab.trial import OBSERVED_GENERATIONS, Summary, Trial, observe
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import DEFAULT_DENSITY, check_density, soup
from radius2_qt.model.cells.tiles import Bytes
from radius2_qt.model.field import DEFAULT_FIELD, Field
from radius2_qt.model.forecast import Outcome
from radius2_qt.model.rule import LIFE, OFF, Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State, check_rule_suits_field

EVERY_THRESHOLD = range(OFF + 1)
MAX_SEEDS = 250
MAX_GENERATIONS = 10**9
_THUMBNAIL = Rect(0, 0, 56, 56)
_CELL_UPDATES_PER_TASK = 10**9  # about a seventh of a second

#: A loss threshold and a crowding threshold.
Pair = tuple[int, int]


@dataclass(frozen=True)
class SweepPlan:
    losses: range = EVERY_THRESHOLD
    crowdings: range = EVERY_THRESHOLD
    #: Each pair gets the soups with seeds 1 to this.
    seeds: int = 3
    generations: int = 4000
    field: Field = DEFAULT_FIELD
    density: float = DEFAULT_DENSITY
    #: The ordinary proposal.
    base: Rule = LIFE

    def __post_init__(self) -> None:
        if not self.field.is_bounded:
            raise Radius2Error("a sweep measures density, so it needs a bounded field")
        if not (self.losses and self.crowdings):
            raise Radius2Error("a range of thresholds must run from the lower to the higher")
        check_rule_suits_field(self.rule_at((self.losses[0], self.crowdings[0])), self.field)
        check_density(self.density)
        if not 1 <= self.seeds <= MAX_SEEDS:
            raise Radius2Error(f"a sweep takes 1 to {MAX_SEEDS} seeds, not {self.seeds}")

    @property
    def pairs(self) -> list[Pair]:
        """In the order in which they are run."""
        return [(loss, crowding) for crowding in self.crowdings for loss in self.losses]

    @property
    def thumbnail_area(self) -> Rect:
        return _THUMBNAIL.overlap(self.field.rect)

    def pair_and_seed(self, step: int) -> tuple[Pair, int]:
        place, seed = divmod(step, self.seeds)
        row, column = divmod(place, len(self.losses))
        return (self.losses[column], self.crowdings[row]), seed + 1

    def rule_at(self, pair: Pair) -> Rule:
        return replace(self.base, loss=pair[0], crowding=pair[1])

    def start(self, pair: Pair, seed: int = 1) -> State:
        return State(soup(self.field.rect, self.density, seed), self.rule_at(pair), self.field)


@dataclass(frozen=True)
class Sweep:
    """An `Experiment` with a step for each pair and seed."""

    KIND: ClassVar[ExperimentKind] = "sweep"
    options: ClassVar[Json] = {}

    plan: SweepPlan
    trials: tuple[Trial, ...] = ()
    #: For each pair, the outcomes in a corner of its first soup at the end of the run.
    thumbnails: tuple[bytes, ...] = ()

    @property
    def done(self) -> int:
        return len(self.trials)

    @property
    def total(self) -> int:
        return len(self.plan.losses) * len(self.plan.crowdings) * self.plan.seeds

    def tasks(self) -> Iterator[Task]:
        work = self.plan.field.rect.area * (self.plan.generations + OBSERVED_GENERATIONS)
        size = min(25, max(1, _CELL_UPDATES_PER_TASK // work))
        return (partial(_run, self.plan, steps) for steps in batches(self, size))

    def including(self, batch: "Sweep") -> "Sweep":
        return Sweep(self.plan, self.trials + batch.trials, self.thumbnails + batch.thumbnails)

    def finished_pairs(self) -> list[Pair]:
        return self.plan.pairs[: self.done // self.plan.seeds]

    def summary(self, pair: Pair) -> Summary:
        first = self._place(pair) * self.plan.seeds
        return Summary.of(self.trials[first : first + self.plan.seeds], self.plan.field.rect.area)

    def summaries(self) -> dict[Pair, Summary]:
        return {pair: self.summary(pair) for pair in self.finished_pairs()}

    def thumbnail(self, pair: Pair) -> Bytes:
        outcomes = np.frombuffer(self.thumbnails[self._place(pair)], np.uint8)
        return outcomes.reshape(-1, self.plan.thumbnail_area.width)

    def _place(self, pair: Pair) -> int:
        return self.plan.crowdings.index(pair[1]) * len(self.plan.losses) + self.plan.losses.index(pair[0])

    def parameters(self) -> Json:
        plan = self.plan
        return {
            "rule": str(plan.base),
            "loss": _range_text(plan.losses),
            "crowding": _range_text(plan.crowdings),
            "seeds": plan.seeds,
            "generations": plan.generations,
            "field": str(plan.field),
            "density": plan.density,
        }

    def findings(self) -> Json:
        thumbnails = [base64.b64encode(zlib.compress(outcomes)).decode() for outcomes in self.thumbnails]
        return {"trials": self.trials, "thumbnails": thumbnails}

    @classmethod
    def from_json(cls, parameters: Json, findings: Json) -> "Sweep":
        plan = SweepPlan(
            parse_thresholds(parameters["loss"]),
            parse_thresholds(parameters["crowding"]),
            checked_count(parameters["seeds"]),
            checked_count(parameters["generations"], MAX_GENERATIONS + 1),
            Field.parse(parameters["field"]),
            float(parameters["density"]),
            Rule.parse(parameters["rule"]),
        )
        trials = tuple(Trial(*map(checked_count, row)) for row in findings["trials"])
        thumbnails = tuple(_unpacked(text, plan.thumbnail_area.area) for text in findings["thumbnails"])
        sweep = cls(plan, trials, thumbnails)
        if sweep.done > sweep.total or len(thumbnails) != len(range(0, sweep.done, plan.seeds)):
            raise ValueError("the findings do not fit the plan")
        return sweep


def parse_thresholds(text: str) -> range:
    """Read `3..9`, which includes both ends, or a single threshold."""
    found = re.fullmatch(r"([0-9]{1,9})(?:\.\.([0-9]{1,9}))?", text.strip())
    if found and int(found[1]) <= (last := int(found[2] or found[1])) <= OFF:
        return range(int(found[1]), last + 1)
    raise Radius2Error(f"invalid range '{excerpt(text)}' (write it like 3..9, rising, within 0..{OFF})")


def _range_text(thresholds: range) -> str:
    return f"{thresholds[0]}..{thresholds[-1]}"


def _run(plan: SweepPlan, steps: range) -> Sweep:
    trials, thumbnails = [], []
    for pair, seed in map(plan.pair_and_seed, steps):
        simulation = Simulation.from_state(plan.start(pair, seed))
        simulation.step(plan.generations)
        if seed == 1:
            thumbnails.append(simulation.outcomes(plan.thumbnail_area).tobytes())
        trials.append(observe(simulation))
    return Sweep(plan, tuple(trials), tuple(thumbnails))


def _unpacked(text: str, size: int) -> bytes:
    outcomes = zlib.decompressobj().decompress(base64.b64decode(text), size + 1)
    if len(outcomes) != size or max(outcomes) > max(Outcome):
        raise ValueError("not a thumbnail")
    return outcomes
