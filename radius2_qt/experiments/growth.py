"""Evidence that a pattern on the plane grows for ever. It is read from the counts alone, and is no proof."""

import numpy as np

from radius2_qt.model.cells import Cells
from radius2_qt.model.tiles import Ints

_POPULATION, _BIRTHS = 0, 1
_EXPLOSIVE_BIRTHS = 2000
_SAMPLE = 16
_LEAST_STEADY_RUN = 500
_LONGEST_WAIT = 8000


def evidence_of_growth(history: Ints, age: int, start: Cells) -> str | None:
    """A sentence for the user. `history` has the `Counts` of the latest of `age` generations."""
    return _explosion(history, age, start) or _steady_gain(history, age, start)


def _crossing_time(start: Cells) -> int:
    """Time for a glider to cross the start. Until then, its parts may not even have met."""
    return min(4 * max(start.bounds.width, start.bounds.height), _LONGEST_WAIT)


def _explosion(history: Ints, age: int, start: Cells) -> str | None:
    if history[-1, _BIRTHS] < _EXPLOSIVE_BIRTHS or age < _crossing_time(start):
        return None
    middle = len(history) // 2
    now, then = history[-_SAMPLE:, _BIRTHS].mean(), history[middle - _SAMPLE : middle, _BIRTHS].mean()
    if now < 1.1 * then:
        return None
    return (
        f"In {age:,} generations the population went from {start.population:,} to "
        f"{history[-1, _POPULATION]:,}, with about {now:,.0f} births a generation and rising."
    )


def _steady_gain(history: Ints, age: int, start: Cells) -> str | None:
    """Guns and puffers: the population changes in a cycle, and ends each one higher."""
    if age <= _LEAST_STEADY_RUN:
        return None
    span = max(_LEAST_STEADY_RUN, 2 * _crossing_time(start), len(history) // 2)
    population = history[-span:, _POPULATION]
    if len(population) < span:
        return None
    changes = np.diff(population)
    tail = changes[span // 3 :].tobytes()
    found = changes[:-1].tobytes().rfind(tail)
    period = span // 3 - found // changes.itemsize
    if found < 0 or not np.array_equal(changes[period:], changes[:-period]):
        return None
    gain = int(changes[:period].sum())
    if gain <= 0:
        return None
    return (
        f"The population rose by exactly {gain:,} every {period:,} generations for the last {span:,} "
        f"of {age:,} generations, and reached {population[-1]:,}."
    )
