"""What a search for collisions tries, cut into numbered steps, and whether it makes sense."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil, floor, log10
from statistics import fmean
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from radius2_qt.analysis.naming import apgcode_of, common_name
from radius2_qt.analysis.objects.counting import Runner
from radius2_qt.analysis.objects.ending import runner_for
from radius2_qt.analysis.objects.orbits import Orbit, orbit_of, points_of, shape_of
from radius2_qt.analysis.simplest import simplest_rule, why_no_apgcodes
from radius2_qt.errors import Radius2Error, TooLargeError, excerpt
from radius2_qt.formats import read
from radius2_qt.formats.pattern import Pattern
from radius2_qt.lab.collisions import meetings
from radius2_qt.lab.collisions.meetings import Meeting, Reaction
from radius2_qt.lab.collisions.symmetric import meetings_with_copies
from radius2_qt.model.cells.cell_set import CellSet, as_tiles
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.soup import DEFAULT_SEED
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import LIFE, Rule
from radius2_qt.model.state import check_rule_suits_field
from radius2_qt.progress import CancelCheck, never_cancel

T = TypeVar("T")

USUAL_WITHIN, MAX_WITHIN = 32, 256
MAX_OBJECTS, MAX_SAMPLES = 8, 10**9
MAX_SIDE, MAX_CELLS, MAX_PERIOD = 128, 1000, 1024
#: Of the ways for two objects to meet, which are all kept in memory, and of the starts of a whole search.
MAX_LISTED, MAX_STARTS = 200_000, 10**10

# The steps that the ways to meet are shared among: of one pair, of each catalyst, and of a first pair.
_STEPS_OF_A_PAIR, _STEPS_OF_A_CATALYST, _STEPS_OF_REACTIONS = 64, 4, 256
_TRIES = 20  # at drawing a way to meet that is not a miss
_ESTIMATES = 3


@dataclass(frozen=True)
class CollisionPlan:
    """Objects are apgcodes or bare RLE. Making a plan runs nothing: `size` finds what is wrong with them.

    The first two objects meet, and each later one joins in. The last to come is one of the catalysts, if
    there are any, and then a single object may be any cells.
    """

    rule: Rule
    objects: tuple[str, ...]
    catalysts: tuple[str, ...] = ()
    #: Whatever joins in makes contact in so many generations from the contact before.
    within: int = USUAL_WITHIN
    #: The last to come is tried on so many reactions of the others, drawn at random. With 0, on all.
    samples: int = 0
    seed: int = DEFAULT_SEED
    #: The last to come is the turned and mirrored copies of the reaction of all the objects.
    symmetric: bool = False
    #: What the user called each text, such as a file's name. It is not saved.
    given_names: Mapping[str, str] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        check_rule_suits_field(self.rule, INFINITE)
        if reason := why_no_apgcodes(simplest_rule(self.rule)):
            raise Radius2Error(f"collisions name what they leave by apgcodes, but {reason}")
        if not self.objects or not 2 <= self.count <= MAX_OBJECTS:
            raise Radius2Error(
                f"a collision takes 2 to {MAX_OBJECTS} objects, of which a catalyst may be one"
            )
        if self.symmetric and (self.catalysts or self.count == 2):
            raise Radius2Error("a symmetric search takes two objects or more, and no catalysts")
        if self.symmetric and len(self.rule.symmetries) == 1:
            raise Radius2Error(f"rule {self.rule.short_text} has no symmetry to search with")
        if self.samples and self.count == 2:
            raise Radius2Error("samples are for three objects or more: two are tried in every way")

    @property
    def count(self) -> int:
        """The objects in each start. A symmetric start's copies count as one."""
        return len(self.objects) + bool(self.catalysts or self.symmetric)

    @property
    def total(self) -> int:
        return len(self.last_objects) * self._steps_of_each

    def size(self, check_cancel: CancelCheck = never_cancel) -> int:
        """About how many starts it has, worked out once. Raises `Radius2Error` if it cannot be done."""
        if self not in _sizes:
            _sizes[self] = _size(self, check_cancel)
        return _sizes[self]

    def runner(self, size: int) -> Runner:
        return runner_for(simplest_rule(self.rule), size)

    def catalyst_of(self, step: int) -> int | None:
        return self._split(step)[0] if self.catalysts else None

    def meetings(self, step: int, size: int) -> Iterator[Meeting]:
        """`size` is the plan's. Its runner is free for other work between one meeting and the next."""
        last, share = self._split(step)
        if self.count == 2:
            yield from _share(_first_meetings(self, self.last_objects[last]), share, self._steps_of_each)
        else:
            for reaction in _reactions(self, share, size):
                yield from self.joining(reaction, self.last_objects[last])

    def orbit(self, text: str) -> Orbit:
        if orbit := _orbit(text, self.rule):
            return orbit
        raise Radius2Error(
            f"{self.quoted(text)} does not repeat under {self.rule.short_text}: it is no still life, "
            f"oscillator or spaceship with a period up to {MAX_PERIOD:,}"
        )

    def name_of(self, text: str) -> str:
        """What does not repeat under the rule may still be known by its name in Life, or by the user's."""
        orbit = _orbit(text, self.rule) or _orbit(text, LIFE)
        if not orbit:
            return excerpt(self.given_names.get(text, text))
        code = apgcode_of(orbit)
        return common_name(code, orbit.rule) or excerpt(code)

    def quoted(self, text: str) -> str:
        """For an error. An apgcode or RLE that the user gave is better known by its common name."""
        given = self.given_names.get(text, text)
        return f"'{self.name_of(text) if given == text else excerpt(given)}'"

    def joining(self, reaction: Reaction, last: str) -> Iterator[Meeting]:
        if self.symmetric:
            return meetings_with_copies(reaction)
        return meetings.meetings_with(reaction, self.orbit(last))

    def _split(self, step: int) -> tuple[int, int]:
        """Which is the last to come, and which share of its ways to meet. Like work comes together."""
        if self.count == 2:
            return divmod(step, self._steps_of_each)
        return step % len(self.last_objects), step // len(self.last_objects)

    @property
    def last_objects(self) -> tuple[str, ...]:
        """Each of these in turn is the last to come."""
        return self.catalysts or self.objects[-1:]

    @property
    def _steps_of_each(self) -> int:
        if self.count > 2:
            return self.samples or _STEPS_OF_REACTIONS
        return _STEPS_OF_A_CATALYST if self.catalysts else _STEPS_OF_A_PAIR

    @property
    def starts_with_any_cells(self) -> bool:
        return self.count == 2 and bool(self.catalysts) and not _orbit(self.objects[0], self.rule)


_sizes: WeakKeyDictionary[CollisionPlan, int] = WeakKeyDictionary()


def check_fits(cells: CellSet, name: str) -> None:
    if not cells:
        raise Radius2Error(f"'{excerpt(name)}' has no live cells")
    if cells.bounds.longer_side > MAX_SIDE or cells.population > MAX_CELLS:
        raise TooLargeError(
            f"'{excerpt(name)}' is too large to collide "
            f"(the limits are {MAX_CELLS:,} cells and {MAX_SIDE} × {MAX_SIDE})"
        )


def cells_in_text(text: str) -> Cells:
    pattern = read(text)
    assert isinstance(pattern, Pattern), "an apgcode and bare RLE are both 2D"
    return as_tiles(pattern.live).at_origin()


@lru_cache(maxsize=2**12)
def _orbit(text: str, rule: Rule) -> Orbit | None:
    return orbit_of(shape_of(points_of(cells_in_text(text))), simplest_rule(rule), MAX_PERIOD)


def _share(items: Sequence[T], number: int, shares: int) -> Sequence[T]:
    """Rounded up, so that the first share is never empty."""
    return items[ceil(len(items) * number / shares) : ceil(len(items) * (number + 1) / shares)]


def _spread(items: Sequence[T], most: int) -> Sequence[T]:
    """A few that stand for them all."""
    return items[:: len(items) // most + 1]


@lru_cache(maxsize=2)
def _first_meetings(plan: CollisionPlan, second: str) -> list[Meeting]:
    return _list_first_meetings(plan, second, never_cancel)


def _list_first_meetings(plan: CollisionPlan, second: str, check_cancel: CancelCheck) -> list[Meeting]:
    if plan.starts_with_any_cells:
        reaction = Reaction.of_cells(points_of(cells_in_text(plan.objects[0])), plan.runner(1), plan.within)
        return list(meetings.meetings_with(reaction, plan.orbit(second), check_cancel))
    return meetings.meetings_of_two(plan.orbit(plan.objects[0]), plan.orbit(second), check_cancel)


@lru_cache(maxsize=1)  # the next steps try the other catalysts on the same reactions
def _reactions(plan: CollisionPlan, share: int, size: int) -> list[Reaction]:
    """Of all but the last to come."""
    runner, pairs = plan.runner(size), _first_meetings(plan, plan.objects[1])
    if plan.samples:
        return _drawn(plan, pairs, share, runner)[plan.count - 3 :]
    pairs = list(_share(pairs, share, _STEPS_OF_REACTIONS))
    return [pair.as_reaction(runner, plan.within) for pair in pairs if pair.tried(runner)]


def _drawn(
    plan: CollisionPlan,
    pairs: list[Meeting],
    number: int,
    runner: Runner,
    check_cancel: CancelCheck = never_cancel,
) -> list[Reaction]:
    """A random reaction of the first two objects, then of three, and so on while any is left to meet."""
    stream = np.random.PCG64([plan.seed, number])
    reactions: list[Reaction] = []
    for text in plan.objects[1 : plan.count - 1]:
        check_cancel()
        ways = (
            list(meetings.meetings_with(reactions[-1], plan.orbit(text), check_cancel))
            if reactions
            else pairs
        )
        drawn = (ways[int(stream.random_raw()) % len(ways)] for _ in range(_TRIES if ways else 0))
        meeting = next((meeting for meeting in drawn if meeting.tried(runner)), None)
        if meeting is None:
            break
        reactions.append(meeting.as_reaction(runner, plan.within))
    return reactions


def _size(plan: CollisionPlan, check_cancel: CancelCheck) -> int:
    for text in plan.catalysts:
        check_cancel()
        if plan.orbit(text).moves:
            raise Radius2Error(f"a catalyst must stay in place, and {plan.quoted(text)} moves")
    some = _spread(plan.last_objects, _ESTIMATES)
    if plan.starts_with_any_cells:
        size = fmean(len(_list_first_meetings(plan, text, check_cancel)) for text in some) * len(
            plan.last_objects
        )
    elif plan.count == 2:
        size = 0
        for text in plan.last_objects:
            check_cancel()
            size += _ways_of_two(plan, text)
    else:
        size = _size_of_several(plan, some, check_cancel)
    if size > MAX_STARTS:
        raise TooLargeError(
            f"this search has about {rounded(size):,} starts, and the limit is {MAX_STARTS:,}"
        )
    return rounded(size)


def _ways_of_two(plan: CollisionPlan, second: str) -> int:
    one, other = plan.orbit(plan.objects[0]), plan.orbit(second)
    can_meet, ways = meetings.can_meet(one, other), meetings.about_how_many(one, other)
    if can_meet and ways <= MAX_LISTED:
        return ways
    names = f"{plan.quoted(plan.objects[0])} and {plan.quoted(second)}"
    if not can_meet:
        reason = "under this rule they can only fly the same way" if one.moves else "neither moves"
        raise Radius2Error(f"{names} cannot meet: {reason}")
    raise TooLargeError(f"{names} meet in about {rounded(ways):,} ways, and the limit is {MAX_LISTED:,}")


def _size_of_several(plan: CollisionPlan, some_last: Sequence[str], check_cancel: CancelCheck) -> float:
    """From the ways to join a few random reactions."""
    _ways_of_two(plan, plan.objects[1])
    orbits = [plan.orbit(text) for text in plan.objects]
    pairs, runner = _list_first_meetings(plan, plan.objects[1], check_cancel), plan.runner(1)
    hits = len(pairs) * fmean(bool(pair.tried(runner)) for pair in _spread(pairs, _TRIES))
    middle = orbits[2 : plan.count - 1]
    chains = [_drawn(plan, pairs, number, runner, check_cancel) for number in range(_ESTIMATES)]
    everything = hits
    for level, orbit in enumerate(middle):
        joinings = (meetings.meetings_with(chain[level], orbit) for chain in chains if chain[level:])
        everything *= _mean_count(joinings, check_cancel)
    whole = [reaction for chain in chains for reaction in chain[len(middle) :]]
    ways = _mean_count(
        (plan.joining(reaction, text) for reaction in whole for text in some_last), check_cancel
    )
    everything *= ways
    if plan.count > 3 and not plan.samples:
        raise TooLargeError(
            f"these objects meet in about {rounded(everything * len(plan.last_objects)):,} ways: "
            "give a number of samples, as there are too many to try them all"
        )
    return (plan.samples * ways if plan.samples else everything) * len(plan.last_objects)


def _mean_count(lists: Iterable[Iterable[Meeting]], check_cancel: CancelCheck) -> float:
    counts = []
    for ways in lists:
        counts.append(0)
        for _ in ways:
            check_cancel()
            counts[-1] += 1
    return fmean(counts or [1])


def rounded(size: float) -> int:
    """To two figures."""
    return round(int(size), 1 - floor(log10(max(size, 1))))
