"""What the counts of a run suggest. `analysis.settling` and `analysis.growth` are the readable definitions.

Nearly every check finds nothing, a repeat or an explosion. This tells those apart, and leaves them the rest.
"""

from typing import Any, NamedTuple

from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.engines.kernels.census.layout import unsigned
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper

#: The bits of what a check finds. With `UNUSUAL`, the others mean nothing.
REPEATS, BOILS, UNUSUAL = 1, 2, 4

_POPULATION, _BIRTHS = 0, 1


class Limits(NamedTuple):
    """For one start. Each is explained by the constant or the function that it is taken from."""

    start_population: int = 0
    repeated_counts: int = 0
    boiling_age: int = 0
    boiling_births: float = 0.0
    symmetric_births: int = 0
    symmetric_run: int = 0
    rise: float = 0.0
    steady_age: int = 0
    steady_phases: int = 0
    front_population: int = 0


#: `Limits` as a plain tuple, which numba takes from Python several times as fast.
LimitValues = tuple[Any, ...]


@kernel_helper
def signs_in(counts: Ints, age: int, limits: Limits) -> int:
    """The first `age` rows have the `Counts` of the whole run."""
    if counts[age - 1, _POPULATION] >= limits.front_population:
        return UNUSUAL
    if age >= limits.steady_age and _may_gain_steadily(counts, age, limits.steady_phases):
        return UNUSUAL
    return REPEATS * _have_repeated(counts, age, limits.repeated_counts) | BOILS * _boils(counts, age, limits)


@inline
def _have_repeated(counts: Ints, age: int, length: int) -> bool:
    for period in range(1, age - length + 1):
        row = age - 1
        while _are_alike(counts, unsigned(row), unsigned(row - period)):
            if row == age - length:
                return True
            row -= 1
    return False


@inline
def _are_alike(counts: Ints, row: unsigned, other: unsigned) -> bool:
    column = 0
    while column < counts.shape[1] and counts[row, column] == counts[other, column]:
        column += 1
    return bool(column == counts.shape[1])


@inline
def _boils(counts: Ints, age: int, limits: Limits) -> bool:
    population, births = counts[age - 1, _POPULATION], counts[age - 1, _BIRTHS]
    if births < limits.boiling_births or age < limits.boiling_age:
        return False
    if population < limits.rise * max(counts[age // 2, _POPULATION], limits.start_population):
        return False
    return bool(births >= limits.symmetric_births) or not _seems_symmetric(counts, age, limits.symmetric_run)


@inline
def _seems_symmetric(counts: Ints, age: int, length: int) -> bool:
    for row in range(max(0, age - length), age):
        odd_counts = 0
        for outcome in range(_BIRTHS, counts.shape[1]):
            odd_counts += counts[row, outcome] & 1
        if odd_counts > 1:
            return False
    return True


@inline
def _may_gain_steadily(counts: Ints, age: int, phases: int) -> bool:
    """Whether, for some period, each of the last few phases has a gain that is constant or rises evenly."""
    for period in range(1, age // 3 + 1):
        row = age - 1
        while _is_gaining(counts, row, period):
            if row == age - phases:
                return True
            row -= 1
    return False


@inline
def _is_gaining(counts: Ints, row: int, period: int) -> bool:
    fourth, third = counts[unsigned(row), _POPULATION], counts[unsigned(row - period), _POPULATION]
    second = counts[unsigned(row - 2 * period), _POPULATION]
    first = counts[unsigned(max(0, row - 3 * period)), _POPULATION]
    gain, latest = third - second, fourth - third
    return bool((latest > 0) & ((latest == gain) | (latest > gain) & (fourth - first == 3 * gain)))
