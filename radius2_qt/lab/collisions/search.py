"""Runs the starts of a `CollisionPlan`, and keeps what comes of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

from radius2_qt.analysis.objects.ending import Ending, stands_in
from radius2_qt.formats import apgcode
from radius2_qt.formats.writing import one_line_rle
from radius2_qt.lab.census import FATES
from radius2_qt.lab.collisions.meetings import Meeting, Placed
from radius2_qt.lab.collisions.plan import (
    MAX_SAMPLES,
    MAX_WITHIN,
    CollisionPlan,
    cells_in_text,
    check_fits,
)
from radius2_qt.lab.experiment import ExperimentKind, Json, Task, batches, checked_count
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import Rule
from radius2_qt.model.state import State


class Collision(NamedTuple):
    #: As bare RLE.
    start: str
    ending: Ending
    #: Whether it has objects that stay in place, and all of them are back there at the end, in some phase.
    restored: bool
    #: Its place among the plan's catalysts.
    catalyst: int | None
    #: The starts that it stands for.
    times: int = 1

    @property
    def cells(self) -> Cells:
        return cells_in_text(self.start)


@dataclass(frozen=True)
class CollisionSearch:
    """An `Experiment`. With two objects it keeps every collision, and with more the first of each result."""

    KIND: ClassVar[ExperimentKind] = "search"

    plan: CollisionPlan
    done: int = 0
    #: The starts that have been run, with those that were misses or lost their catalyst.
    tried: int = 0
    collisions: tuple[Collision, ...] = ()

    @property
    def total(self) -> int:
        return self.plan.total

    @property
    def options(self) -> Json:
        return {}

    def start_of(self, collision: Collision) -> State:
        return State(collision.cells, self.plan.rule, INFINITE)

    def tasks(self) -> Iterator[Task]:
        run = partial(_run, self.plan, self.plan.size())
        return (partial(run, steps) for steps in batches(self, 4 if self.plan.count == 2 else 1))

    def including(self, batch: "CollisionSearch") -> "CollisionSearch":
        collisions = self.collisions + batch.collisions
        if self.plan.count > 2 and batch.collisions:
            collisions = _one_of_each_result(collisions)
        return CollisionSearch(self.plan, self.done + batch.done, self.tried + batch.tried, collisions)

    def parameters(self) -> Json:
        plan = self.plan
        texts = {"rule": str(plan.rule), "objects": list(plan.objects), "catalysts": list(plan.catalysts)}
        return texts | {
            "within": plan.within,
            "samples": plan.samples,
            "seed": plan.seed,
            "symmetric": plan.symmetric,
        }

    def findings(self) -> Json:
        rows = [[start, *ending, *rest] for start, ending, *rest in self.collisions]
        return {"done": self.done, "tried": self.tried, "collisions": rows}

    @classmethod
    def from_json(cls, parameters: Json, findings: Json) -> "CollisionSearch":
        plan = CollisionPlan(
            Rule.parse(parameters["rule"]),
            tuple(map(_checked_object, parameters["objects"])),
            tuple(map(_checked_object, parameters["catalysts"])),
            1 + checked_count(parameters["within"] - 1, MAX_WITHIN),
            checked_count(parameters["samples"], MAX_SAMPLES + 1),
            checked_count(parameters["seed"]),
            parameters["symmetric"] is True,
        )
        collisions = tuple(_read_collision(row, plan) for row in findings["collisions"])
        for code in {code for collision in collisions for code, _ in collision.ending.objects}:
            apgcode.decode(code)
        done = checked_count(findings["done"], plan.total + 1)
        return cls(plan, done, checked_count(findings["tried"]), collisions)


def _run(plan: CollisionPlan, size: int, steps: range) -> CollisionSearch:
    runner, tried = plan.runner(size), 0
    found: dict[object, tuple[Meeting, Collision]] = {}
    for step in steps:
        catalyst = plan.catalyst_of(step)
        for meeting in plan.meetings(step, size):
            tried += 1
            if not (trial := meeting.tried(runner)):
                continue
            run, has_lasted = trial
            ending = Ending.of(run.settle())
            staying = [part for part in meeting.parts if not part.orbit.moves]
            may_stand = staying and (ending.objects or ending.growth_rate)
            are_back = _are_back(staying, run.points()) if may_stand else [False]
            if catalyst is None or (has_lasted and are_back[-1]):
                collision = Collision("", ending, all(are_back), catalyst)
                key = tried if plan.count == 2 else collision
                first, so_far = found.get(key, (meeting, collision._replace(times=0)))
                found[key] = first, so_far._replace(times=so_far.times + 1)
    collisions = tuple(
        collision._replace(start=one_line_rle(Cells.from_points(*meeting.start().T).at_origin()))
        for meeting, collision in found.values()
    )
    return CollisionSearch(plan, len(steps), tried, collisions)


def _are_back(parts: list[Placed], cells: Ints) -> list[bool]:
    return [any(stands_in(cells, part.at(age)) for age in range(part.orbit.period)) for part in parts]


def _one_of_each_result(collisions: Iterable[Collision]) -> tuple[Collision, ...]:
    firsts: dict[object, Collision] = {}
    for collision in collisions:
        key = collision.ending, collision.restored, collision.catalyst
        first = firsts.get(key)
        firsts[key] = first._replace(times=first.times + collision.times) if first else collision
    return tuple(firsts.values())


def _checked_object(text: str) -> str:
    check_fits(cells_in_text(_checked_text(text)), text)
    return text


def _checked_text(text: str) -> str:
    """An apgcode or bare RLE. Neither can be taken for a formula in a CSV file."""
    if not (text.isascii() and text.replace("$", "").replace("_", "").removesuffix("!").isalnum()):
        raise ValueError(text)
    return text


def _read_collision(row: list[object], plan: CollisionPlan) -> Collision:
    match row:
        case [str(start), str(fate), list(objects), None | [_, _] as rate, bool(restored), catalyst, times]:
            if fate in FATES:
                counts = tuple((_checked_text(code), checked_count(count)) for code, count in objects)
                growth = (checked_count(rate[0]), checked_count(rate[1])) if rate else None
                number = None if catalyst is None else checked_count(catalyst, len(plan.catalysts))
                ending = Ending(fate, counts, growth)
                return Collision(_checked_text(start), ending, restored, number, checked_count(times))
    raise ValueError(row)
