"""`objects_in`, with the trials and the apgcodes of small oscillators left to the census's kernels."""

from functools import lru_cache

from radius2_qt.analysis.naming import prefix_of
from radius2_qt.analysis.objects.orbits import (
    USUAL_PERIOD,
    Orbit,
    OrbitFinder,
    PackedShape,
    is_small,
    points_in,
    shape_of,
)
from radius2_qt.analysis.objects.separation import Splitter, Strands, frame_round, objects_in
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.engines.kernels.census.strands import StrandFinder
from radius2_qt.model.rule import Rule
from radius2_qt.progress import never_cancel


class GridObjects:
    """For one thread, and a Life-like rule."""

    def __init__(self, rule: Rule, find_orbit: OrbitFinder) -> None:
        self._rule, self._find_orbit, self._finder = rule, find_orbit, StrandFinder(rule)
        #: The apgcodes of the objects in a shape that repeats within `USUAL_PERIOD`.
        self.in_group = lru_cache(maxsize=2**14)(self._find_objects)

    def in_orbit(self, orbit: Orbit) -> list[str]:
        if orbit.period <= USUAL_PERIOD and is_small(shape := shape_of(orbit.phases[0])):
            return self.in_group(shape)
        return objects_in(orbit, never_cancel, self._find_orbit)

    def _find_objects(self, group: PackedShape) -> list[str]:
        finder = self._finder
        if not finder.cut(group):
            orbit = self._find_orbit(group, self._rule, USUAL_PERIOD, never_cancel)
            assert orbit, "it has been seen to repeat"
            return objects_in(orbit, never_cancel, self._find_orbit)
        if finder.count > 1:
            splitter = Splitter(
                self._trial, frame_round(Rect(0, 0, finder.width, finder.height)), finder.period
            )
            pieces = [finder.shape_of(_bits(part)) for part in splitter.parts(frozenset(range(finder.count)))]
            if len(pieces) > 1:
                return [code for piece in pieces for code in self.in_group(piece)]
        return [f"{prefix_of(finder.period, len(points_in(group)), moves=False)}_{finder.wechsler_code()}"]

    def _trial(self, parts: list[Strands]) -> Strands:
        for part in parts:
            if near := self._finder.near_mismatch(_bits(part)):
                return frozenset(strand for strand in range(near.bit_length()) if near >> strand & 1)
        return frozenset()


def _bits(strands: Strands) -> int:
    return sum(1 << strand for strand in strands)
