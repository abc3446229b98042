"""Many starts on the infinite plane, and a count of the objects that they leave."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, filterfalse
from typing import Any, ClassVar, NamedTuple

from radius2_qt.analysis.objects.counting import judge
from radius2_qt.analysis.objects.ending import runner_for
from radius2_qt.analysis.objects.escapes import STEADY_GROWTH, escapes_from
from radius2_qt.analysis.simplest import simplest_rule, why_no_apgcodes
from radius2_qt.errors import Radius2Error
from radius2_qt.formats import apgcode
from radius2_qt.lab.experiment import ExperimentKind, Json, Task, batches, checked_count
from radius2_qt.lab.starts import MAX_SOUPS, SOUP_DENSITY, EveryPattern, Soups, Starts, parse_size
from radius2_qt.model.cells.symmetric_soup import NO_SYMMETRY
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import Rule
from radius2_qt.model.state import State, check_rule_suits_field

#: How a start can end. One that "settled" left at least one object.
FATES = ("died", "settled", "exploded", "undecided")
#: The exploded starts that are kept for each rate of growth, so that a rare rate is never crowded out.
EXPLOSIONS_KEPT = 50
_USUAL_OPTIONS: Json = {"symmetry": NO_SYMMETRY, "density": SOUP_DENSITY, "first": 0, "escapes": False}


class Occurrences(NamedTuple):
    """How often something came up, and the first of the starts with the fewest cells that gave it."""

    times: int
    start_population: int
    start_number: int

    def plus(self, other: "Occurrences") -> "Occurrences":
        return Occurrences(self.times + other.times, *min(self[1:], other[1:]))


Tally = Mapping[str, Occurrences]


class Explosion(NamedTuple):
    """A start that exploded."""

    start_population: int
    start_number: int
    #: The cells gained in each period, and the period, if it was seen to grow steadily.
    growth_rate: tuple[int, int] | None = None


@dataclass(frozen=True)
class Census:
    """An `Experiment` with a step for each number that a start can have."""

    KIND: ClassVar[ExperimentKind] = "census"

    rule: Rule
    starts: Starts
    done: int = 0
    fates: Tally = field(default_factory=dict)
    objects: Tally = field(default_factory=dict)
    #: What got clear of the starts that exploded. None if that is not looked at.
    escapes: Tally | None = None
    #: The smallest starts that exploded, those that grow steadily first. Older files know only one.
    explosions: tuple[Explosion, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        check_rule_suits_field(self.rule, INFINITE)
        if reason := why_no_apgcodes(simplest_rule(self.rule)):
            raise Radius2Error(f"a census counts objects by their apgcodes, but {reason}")
        if isinstance(self.starts, EveryPattern):
            object.__setattr__(self, "starts", replace(self.starts, symmetries=self.rule.symmetries))

    @property
    def total(self) -> int:
        return self.starts.total

    @property
    def soups(self) -> int:
        """The starts that have been run."""
        return sum(occurrences.times for occurrences in self.fates.values())

    @property
    def options(self) -> Json:
        """The parameters that have defaults. An exhaustive census has those."""
        chosen = {name: getattr(self.starts, name, usual) for name, usual in _USUAL_OPTIONS.items()}
        return chosen | {"escapes": self.escapes is not None}

    def ended(self, fate: str) -> int:
        return self.fates[fate].times if fate in self.fates else 0

    def start_of(self, found: Occurrences | Explosion) -> State:
        return State(self.starts.start(found.start_number), self.rule, INFINITE)

    def tasks(self) -> Iterator[Task]:
        run = partial(_run, self.rule, self.starts, self.escapes is not None)
        return (partial(run, part) for part in batches(self, self.starts.batch_size))

    def including(self, batch: "Census") -> "Census":
        fates, objects = _sum(self.fates, batch.fates), _sum(self.objects, batch.objects)
        escapes = None if self.escapes is None else _sum(self.escapes, batch.escapes or {})
        explosions = _smallest(self.explosions + batch.explosions) if batch.explosions else self.explosions
        return Census(self.rule, self.starts, self.done + batch.done, fates, objects, escapes, explosions)

    def parameters(self) -> Json:
        starts = self.starts
        soups, seed = (starts.total, starts.seed) if isinstance(starts, Soups) else ("exhaustive", None)
        return {
            "rule": str(self.rule),
            "soups": soups,
            "size": f"{starts.width}x{starts.height}",
            "seed": seed,
            **{name: value for name, value in self.options.items() if value != _USUAL_OPTIONS[name]},
        }

    def findings(self) -> Json:
        found = {
            "done": self.done,
            "fates": dict(sorted(self.fates.items())),
            "explosions": self.explosions,
            "objects": dict(ranked(self.objects)),
        }
        return found if self.escapes is None else found | {"escapes": dict(ranked(self.escapes))}

    @classmethod
    def from_json(cls, parameters: Json, findings: Json) -> "Census":
        parameters = _USUAL_OPTIONS | parameters
        size = parse_size(parameters["size"])
        starts: Starts
        if parameters["soups"] == "exhaustive":
            starts = EveryPattern(*size)
        else:
            starts = Soups(
                *size,
                checked_count(parameters["soups"], MAX_SOUPS + 1),
                checked_count(parameters["seed"]),
                parameters["symmetry"],
                parameters["density"],
                checked_count(parameters["first"], MAX_SOUPS + 1),
            )
        done = checked_count(findings["done"], starts.total + 1)
        fates, objects = _read_tally(findings["fates"], done), _read_tally(findings["objects"], done)
        escapes = _read_tally(findings["escapes"], done) if parameters["escapes"] else None
        for code in (*objects, *filterfalse(STEADY_GROWTH.fullmatch, escapes or ())):
            apgcode.decode(code)
        smallest = [(*fates["exploded"][1:], None)] if "exploded" in fates else []
        explosions = _smallest(_read_explosion(row, done) for row in findings.get("explosions", smallest))
        return cls(Rule.parse(parameters["rule"]), starts, done, fates, objects, escapes, explosions)


def _run(rule: Rule, starts: Starts, with_escapes: bool, numbers: range) -> Census:
    runner = runner_for(simplest_rule(rule), starts.total)
    # For each name, the population and number of a start for each time that it came up.
    fates, objects, escapes = (defaultdict[str, list[tuple[int, int]]](list) for _ in range(3))
    explosions = []
    for number, box in starts.boxes(numbers):
        size = runner.start(box)
        result, start = judge(runner, size), [(size.population, number)]
        fates["died" if result.fate == "settled" and not result.objects else result.fate] += start
        for code, times in result.objects.items():
            objects[code] += start * times
        if result.fate == "exploded":
            explosions.append(Explosion(size.population, number, result.growth_rate))
        if with_escapes and result.fate == "exploded":
            for name, times in escapes_from(runner, result).items():
                escapes[name] += start * times
    escaped = _counted(escapes) if with_escapes else None
    return Census(
        rule, starts, len(numbers), _counted(fates), _counted(objects), escaped, _smallest(explosions)
    )


def _smallest(explosions: Iterable[Explosion]) -> tuple[Explosion, ...]:
    by_rate = defaultdict(list)
    for explosion in explosions:
        by_rate[explosion.growth_rate].append(explosion)
    kept = {rate: sorted(some)[:EXPLOSIONS_KEPT] for rate, some in by_rate.items()}
    unsteady = kept.pop(None, [])
    return *sorted(chain.from_iterable(kept.values())), *unsteady


def _counted(starts: Mapping[str, list[tuple[int, int]]]) -> Tally:
    return {name: Occurrences(len(some), *min(some)) for name, some in starts.items()}


def _sum(tally: Tally, more: Tally) -> Tally:
    return {**tally, **{name: tally[name].plus(new) if name in tally else new for name, new in more.items()}}


def ranked(tally: Tally) -> list[tuple[str, Occurrences]]:
    """The commonest first."""
    return sorted(tally.items(), key=lambda item: (-item[1].times, item[0]))


def _read_explosion(stored: Sequence[Any], done: int) -> Explosion:
    population, number, rate = stored
    explosion = Explosion(checked_count(population), checked_count(number, done))
    if rate is None:
        return explosion
    gain, period = map(checked_count, rate)
    return explosion._replace(growth_rate=(gain, period))


def _read_tally(stored: Json, done: int) -> Tally:
    return {
        name: Occurrences(checked_count(times), checked_count(population), checked_count(number, done))
        for name, (times, population, number) in stored.items()
    }
