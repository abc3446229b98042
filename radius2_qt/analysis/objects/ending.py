"""Settles one start after another, and says what is left of each: which objects, where, and in words."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from radius2_qt.analysis.growth import StartSize
from radius2_qt.analysis.naming import common_name
from radius2_qt.analysis.objects.counting import PlaneRunner, Runner, StartResult, judge
from radius2_qt.analysis.objects.orbits import box_of
from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.engines.kernels import loader
from radius2_qt.model.proposals.life_like import LifeLike
from radius2_qt.model.rule import Rule

#: Fewer starts do without the census's own kernels.
WORTH_COMPILING = 1000


def runner_for(rule: Rule, starts: int) -> Runner:
    """The quickest for so many starts, counting the time to compile. All give the same results."""
    loader.try_load()
    if isinstance(rule.proposal, LifeLike) and starts >= WORTH_COMPILING and loader.CENSUS.try_load():
        from radius2_qt.analysis.objects.grid_runner import GridRunner

        return GridRunner.kept_for(rule)
    return PlaneRunner(rule)


class Run:
    """One start on a runner, in the start's own coordinates. It lasts until the runner's next start.

    Cells are rows (x, y), and a start has at least one.
    """

    def __init__(self, runner: Runner, start: Ints) -> None:
        self._runner = runner
        self._size: StartSize = runner.start(box_of(start))
        self._origin = runner.points().min(axis=0) - start.min(axis=0)

    def advance(self, generations: int) -> Ints:
        """The population after each step."""
        return self._runner.advance(generations)[:, 0]

    def points(self) -> Ints:
        """In reading order."""
        points: Ints = self._runner.points() - self._origin
        return points

    def settle(self) -> StartResult:
        """Go on until the fate is known."""
        return judge(self._runner, self._size)


class Ending(NamedTuple):
    """What became of a start."""

    #: "settled", "exploded" or "undecided".
    fate: str
    #: Apgcodes and their counts, in the order of the codes, with whatever flies away.
    objects: tuple[tuple[str, int], ...]
    #: The cells gained in each period, and the period, if it grows steadily.
    growth_rate: tuple[int, int] | None = None

    @classmethod
    def of(cls, result: StartResult) -> "Ending":
        return cls(result.fate, tuple(sorted(result.objects.items())), result.growth_rate)

    @property
    def has_ship(self) -> bool:
        return any(code.startswith("xq") for code, _ in self.objects)

    def in_words(self, rule: Rule) -> str:
        if self.growth_rate:
            return "gains {:,} cells every {:,}".format(*self.growth_rate)
        if self.fate != "settled":
            return "explodes" if self.fate == "exploded" else "undecided"
        return objects_in_words(dict(self.objects), rule)


def commonest_first(objects: Mapping[str, int], rule: Rule) -> list[str]:
    """Their apgcodes. Those that are equally common go by their names."""
    return sorted(objects, key=lambda code: (-objects[code], common_name(code, rule) or code))


def objects_in_words(objects: Mapping[str, int], rule: Rule) -> str:
    """Such as "2 × block, glider". An object with no name goes by its apgcode."""
    named = ((objects[code], common_name(code, rule) or code) for code in commonest_first(objects, rule))
    return ", ".join(name if times == 1 else f"{times:,} × {name}" for times, name in named) or "nothing"


def stands_in(cells: Ints, part: Ints) -> bool:
    """Whether `cells` has all of `part`, and nothing else that touches it."""
    is_close = ((cells >= part.min(axis=0) - 1) & (cells <= part.max(axis=0) + 1)).all(axis=1)
    if np.count_nonzero(is_close) < len(part):
        return False
    distances = np.abs(cells[is_close, None] - part).max(axis=2).min(axis=1)
    return bool(np.count_nonzero(distances == 0) == np.count_nonzero(distances <= 1) == len(part))
