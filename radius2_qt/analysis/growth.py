"""Evidence that a pattern on the plane grows for ever. It is read from the counts alone, and is no proof.

Size is no evidence: under some rules a soup spreads to 150,000 cells and then sets solid.
docs/identify.md gives the reason for each sign, and how often it has been wrong.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from radius2_qt.analysis import boiling
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.forecast import Counts
from radius2_qt.model.rule import Rule
from radius2_qt.progress import CancelCheck

_POPULATION, _BIRTHS = 0, 1
_OUTCOMES = np.arange(len(Counts._fields)).clip(max=1)  # 1 for each count but the population

# The births in a generation that make an explosion: under a rule that always explodes, and one that can.
_LARGE_IF_EXPLOSIVE, _LARGE = 300, 2000
_LARGE_PER_STARTING_CELL = 10
#: A symmetric patch is up to eight copies of a smaller one, which dies more easily.
SYMMETRIC_BIRTHS, SYMMETRIC_RUN = 3 * _LARGE_IF_EXPLOSIVE, 64
RISE = 1.1
_LONGEST_WAIT = 8000

#: The cells that a front must gain in a generation. Crystals that come to a stop have gained up to 140.
_FRONT_GAIN = 400

#: Up to this age, the only evidence is an explosion.
_LEAST_STEADY_RUN = 500
#: No front has fewer cells.
FRONT_POPULATION = _FRONT_GAIN * (_LEAST_STEADY_RUN // 4)
#: The last phases of a period, which are sampled before all are compared.
STEADY_PHASES = 8
#: The generations that the slowest common puffer, the switch engine, takes to move one cell.
_SLOWEST = 12


class StartSize(NamedTuple):
    """All that the evidence needs to know of a run's start."""

    rule: Rule
    population: int
    longer_side: int

    @classmethod
    def of(cls, cells: Cells, rule: Rule) -> "StartSize":
        return cls(rule, cells.population, cells.bounds.longer_side)


class Growth(NamedTuple):
    #: A sentence for the user.
    evidence: str
    #: The cells gained in each period, and the period, if the growth is steady.
    rate: tuple[int, int] | None = None


def evidence_of_growth(history: Ints, age: int, start: StartSize, check_cancel: CancelCheck) -> Growth | None:
    """`history` has the `Counts` of the latest of `age` generations."""
    if start.rule.proposal.range > 1:  # one creature may have thousands of cells, so size tells nothing
        return _steady_gain(history, age, start)
    return (
        _steady_gain(history, age, start)  # first, since a long stream has as many births as an explosion
        or _explosion(history, age, start, check_cancel)
        or _front(history, age, start)
    )


def course(history: Ints, age: int, start: StartSize) -> str:
    """What the population did, as a sentence."""
    now = history.item(-1, _POPULATION)
    went = f"In {age:,} generations the population went from {start.population:,} to {now:,}"
    first_half = history[: len(history) // 2 + 1, _POPULATION]
    if now < RISE * first_half.item(first_half.argmax()):  # `max` takes several times as long
        return f"{went}."
    return f"{went} and was still rising, with {history.item(-1, _BIRTHS):,} births in the last step."


def _is_rising(history: Ints, start: StartSize) -> bool:
    halfway = history.item(len(history) // 2, _POPULATION)
    return bool(history.item(-1, _POPULATION) >= RISE * max(halfway, start.population))


def _explosion(history: Ints, age: int, start: StartSize, check_cancel: CancelCheck) -> Growth | None:
    """A large and growing patch of activity, under a rule in which activity does not die down."""
    births = history.item(-1, _BIRTHS)
    if births < _LARGE_IF_EXPLOSIVE or age < boiling_age(start):
        return None
    if births < SYMMETRIC_BIRTHS and _seems_symmetric(history):
        return None
    if not _is_rising(history, start) or births < boiling_births(start, check_cancel):
        return None
    return Growth(f"{course(history, age, start)} Under this rule such activity does not die down.")


def boiling_age(start: StartSize) -> int:
    """The least age of an explosion. Until a glider could cross it, a start's parts may not have met."""
    return min(4 * start.longer_side, _LONGEST_WAIT)


def boiling_births(start: StartSize, check_cancel: CancelCheck) -> float:
    """The births in a generation that make an explosion. The first call for a rule runs its trial soups."""
    share = boiling.keeps_boiling(start.rule, check_cancel) and boiling.share_that_spreads(
        start.rule, check_cancel
    )
    if not share:
        return math.inf
    return float(
        _LARGE_IF_EXPLOSIVE if share == 1 else max(_LARGE, _LARGE_PER_STARTING_CELL * start.population)
    )


def _seems_symmetric(history: Ints) -> bool:
    """If a half turn leaves a pattern the same, only its middle cell can make the count of an outcome odd."""
    odd_counts = (history[-SYMMETRIC_RUN:] & 1).dot(_OUTCOMES)
    return bool(odd_counts.item(odd_counts.argmax()) <= 1)


def _front(history: Ints, age: int, start: StartSize) -> Growth | None:
    """An edge that advances all round gains more cells as it gets longer, even if all is still behind it."""
    now, quarter = history.item(-1, _POPULATION), len(history) // 4
    # Any fewer cells might only be filling the space between the parts of the start.
    if not quarter or now < _FRONT_GAIN * quarter or now < 2 * start.longer_side**2:
        return None
    gains = np.diff(history[-1 - 3 * quarter :: quarter, _POPULATION]) / quarter
    if quarter < _LEAST_STEADY_RUN // 4 or gains[-1] < _FRONT_GAIN or (gains[1:] < RISE * gains[:-1]).any():
        return None
    return Growth(
        f"{course(history, age, start)} It was gaining {gains[-1]:,.0f} cells a step, and ever more."
    )


def steady_age(start: StartSize) -> int:
    """The least age of steady growth. Its output must have crossed the start, where something may wait."""
    return max(_LEAST_STEADY_RUN, _SLOWEST * start.longer_side) + 1


def _steady_gain(history: Ints, age: int, start: StartSize) -> Growth | None:
    """Guns and puffers: the population changes in an exact cycle, and ends each one higher."""
    if age < steady_age(start):
        return None
    span = max(_LEAST_STEADY_RUN, min(8 * start.longer_side, 2 * _LONGEST_WAIT), len(history) // 2)
    population = history[-span:, _POPULATION]
    if len(population) < span:
        return None
    ending = f"for the last {span:,} of {age:,} generations, and reached {population.item(-1):,}."
    changes = population[1:] - population[:-1]
    if period := _period_of(changes, span // 3):
        gain = int(changes[:period].sum())
        evidence = f"The population rose by exactly {gain:,} every {_generations(period)} {ending}"
        return Growth(evidence, (gain, period)) if gain > 0 else None
    return _gain_by_phase(population, ending)


def _period_of(changes: Ints, longest: int) -> int | None:
    low_bytes = changes.astype(np.uint8).tobytes()  # quick to search, and usually enough to rule out a repeat
    if low_bytes[longest:] not in low_bytes[:-1]:
        return None
    found = changes[:-1].tobytes().rfind(changes[longest:].tobytes())
    period = longest - found // changes.itemsize
    return period if found >= 0 and np.array_equal(changes[period:], changes[:-period]) else None


def _gain_by_phase(population: Ints, ending: str) -> Growth | None:
    """Each phase of a period has a gain of its own, which is constant or rises by a constant.

    It is constant where the output swells and shrinks in step, as middleweight spaceships do. It rises for
    breeders and spacefillers.
    """
    for period in _likely_periods(population):
        gains = population[period:] - population[:-period]
        more = gains[period:] - gains[:-period]
        if not more.any() and gains.min() > 0:
            gain, laps = Fraction(int(gains[:period].sum()), period).as_integer_ratio()
            rise = f"{gain:,} every {_generations(laps * period)}"
            return Growth(f"The mean population rose by exactly {rise} {ending}", (gain, laps * period))
        if more[-1] > 0 and np.array_equal(more[period:], more[:-period]):
            rise = f"gaining exactly {more[-1]:,} more every {_generations(period)} than the time before"
            return Growth(f"The population rose quadratically, {rise}, {ending}")
    return None


def _likely_periods(population: Ints) -> Iterator[int]:
    """A few samples rule out nearly every period: four in each of the last phases."""

    def is_gaining(fourth: int, third: int, second: int, first: int) -> bool:
        gain = third - second
        return fourth - first == 3 * gain and fourth - third >= max(gain, 1)

    back, most = population[::-1], len(population) // 5
    fits_last_phase = back[0] - back[: 3 * most : 3] == 3 * (back[:most] - back[: 2 * most : 2])
    for period in fits_last_phase.nonzero()[0].tolist()[1:]:
        if all(is_gaining(*back[phase::period][:4].tolist()) for phase in range(STEADY_PHASES)):
            yield period


def _generations(period: int) -> str:
    return "generation" if period == 1 else f"{period:,} generations"
