"""`collide`, for scripts and for the command of that name."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from radius2_qt import formats
from radius2_qt.api import running
from radius2_qt.api.arguments import FileName, as_count, as_flag, as_rule
from radius2_qt.api.simulation import Simulation
from radius2_qt.errors import ArgumentError, Radius2Error, warn_of
from radius2_qt.formats.io import safe_write
from radius2_qt.formats.pattern import Pattern
from radius2_qt.formats.rle3 import CubePattern
from radius2_qt.lab.collisions.plan import MAX_SAMPLES, MAX_WITHIN, USUAL_WITHIN, CollisionPlan
from radius2_qt.lab.collisions.search import CollisionSearch
from radius2_qt.lab.collisions.table import CollisionRow, collision_table, collisions_csv
from radius2_qt.lab.experiment import Json
from radius2_qt.lab.starts import MAX_SEED
from radius2_qt.library.objects import as_typed, object_text, text_of_pattern
from radius2_qt.model.cells.soup import DEFAULT_SEED
from radius2_qt.model.rule import RADIUS_TWO, Rule

#: A file, a `Simulation`, an apgcode, RLE, or a name in the library.
Object = FileName | Simulation


@dataclass(frozen=True)
class Collision:
    #: RLE, with the rule.
    start: str
    #: Apgcodes and counts, with whatever flies away. None if it does not settle.
    objects: dict[str, int] | None
    #: "settled", "exploded" or "undecided".
    fate: str
    #: The result in words.
    leaves: str
    #: Whether it has still lifes or oscillators, and all of them are back in place at the end.
    restored: bool
    #: The cells gained in each period, and the period, if it grows steadily.
    growth: tuple[int, int] | None
    catalyst: str | None
    #: The starts that gave this result. With two objects each is listed, so it is 1.
    count: int

    @classmethod
    def of(cls, row: CollisionRow, rule: Rule) -> "Collision":
        found, ending = row.collision, row.collision.ending
        _, _, width, height = found.cells.bounds
        start = f"x = {width}, y = {height}, rule = {rule}\n{found.start}\n"
        objects = dict(ending.objects) if ending.fate == "settled" else None
        result = ending.fate, row.leaves, found.restored, ending.growth_rate
        return cls(start, objects, *result, row.catalyst or None, found.times)

    def simulation(self) -> Simulation:
        """At its start."""
        return Simulation.from_text(self.start)


@dataclass(frozen=True)
class CollideResult:
    rule: str
    #: The starts that were run, with those in which the objects missed or the catalyst was lost.
    tried: int
    #: Those that leave one object first, as in the Lab's table.
    collisions: list[Collision] = field(repr=False)
    experiment: CollisionSearch = field(repr=False, compare=False)

    def as_json(self) -> Json:
        """What `radius2 collide --json` prints."""
        return {"rule": self.rule, "tried": self.tried, "collisions": list(map(vars, self.collisions))}


def collide(
    *objects: Object,
    rule: Rule | str | None = None,
    catalysts: Iterable[Object] | None = None,
    symmetric: bool = False,
    within: int | None = None,
    samples: int | None = None,
    seed: int | None = None,
    csv: FileName | None = None,
    out: FileName | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> CollideResult:
    """Try every way in which objects meet from afar. The keywords are the options of `radius2 collide`.

    An object is a file, a `Simulation`, an apgcode, RLE, or a name in the library such as "glider".
    """
    plan = plan_of(objects, rule, catalysts, symmetric, within, samples, seed)
    return run_plan(plan, csv, out, jobs, scheduler)


def plan_of(
    objects: Iterable[object],
    rule: object,
    catalysts: object,
    symmetric: object,
    within: object,
    samples: object,
    seed: object,
) -> CollisionPlan:
    if catalysts is not None and (isinstance(catalysts, str) or not isinstance(catalysts, Iterable)):
        raise ArgumentError.expected("catalysts", "a list of objects", catalysts)
    if seed is not None and samples is None:
        raise Radius2Error("a seed goes with samples")
    chosen = as_rule(rule, None)
    ours, helpers = ([_read(given, chosen) for given in group] for group in (objects, catalysts or ()))
    rules = {chosen} if chosen else {each.rule for each in (*ours, *helpers) if each.rule}
    if len(rules) > 1:
        names = " and ".join(sorted(own.short_text for own in rules))
        raise Radius2Error(f"the objects have different rules ({names}): say which rule to use")
    return CollisionPlan(
        rules.pop() if rules else RADIUS_TWO,
        tuple(each.text for each in ours),
        tuple(dict.fromkeys(each.text for each in helpers)),
        USUAL_WITHIN if within is None else as_count("within", within, 1, MAX_WITHIN),
        0 if samples is None else as_count("samples", samples, 1, MAX_SAMPLES),
        DEFAULT_SEED if seed is None else as_count("seed", seed, 0, MAX_SEED),
        as_flag("symmetric", symmetric),
        {each.text: each.name for each in (*ours, *helpers)},
    )


def run_plan(plan: CollisionPlan, csv: object, out: object, jobs: object, scheduler: object) -> CollideResult:
    backend = running.backend_for(jobs, scheduler)
    results, table_file = running.output_paths(out=out, csv=csv)
    finished = running.run(CollisionSearch(plan), backend, results, "steps")
    finished = replace(finished, plan=plan)  # one that was resumed from a file lacks the given names
    table = collision_table(finished)
    if table_file:
        safe_write.write_bytes(table_file, collisions_csv(table))
    collisions = [Collision.of(row, plan.rule) for row in table.rows]
    return CollideResult(str(plan.rule), finished.tried, collisions, finished)


class _Given(NamedTuple):
    #: For a plan.
    text: str
    #: A file's name or the library's, or else the text again.
    name: str
    #: Its own, if it has one.
    rule: Rule | None


def _read(given: object, rule: Rule | None) -> _Given:
    if isinstance(given, Simulation):
        return _from_pattern(Pattern.from_state(given.state()), "the simulation", rule)
    if not isinstance(given, str | os.PathLike):
        raise ArgumentError.expected("an object", "a file, a Simulation, an apgcode or a name", given)
    if isinstance(given, str) and "\n" in given.strip():
        pasted = _from_pattern(formats.read(given, any_rule=rule is not None), given, rule)
        return pasted._replace(name=pasted.text)
    if isinstance(given, str) and not _names_a_file(given):
        text = object_text(given)
        return _Given(text, as_typed(text), None)
    return _from_pattern(formats.read(Path(given), any_rule=rule is not None), Path(given).name, rule)


def _names_a_file(text: str) -> bool:
    """Text that looks like a path counts, so that a missing file is reported as such."""
    return bool(set(text) & set("./\\")) or os.path.isfile(text)  # noqa: PTH113 (Path raises for a long name)


def _from_pattern(pattern: Pattern | CubePattern, name: str, rule: Rule | None) -> _Given:
    text = text_of_pattern(pattern.under(rule) if rule and isinstance(pattern, Pattern) else pattern, name)
    warn_of(pattern.notices, stacklevel=5)
    return _Given(text, name, pattern.rule if isinstance(pattern, Pattern) else None)
