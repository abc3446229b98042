"""What objects are called: canonical apgcodes, common names and speeds."""

import json
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache

import numpy as np

from radius2_qt.analysis.objects.orbits import Orbit, orbit_of, points_of, shape_of
from radius2_qt.assets import resource
from radius2_qt.formats.apgcode import decode, wechsler_codes
from radius2_qt.model.proposals.tables import ORIENTATIONS, Orientation
from radius2_qt.model.rule import LIFE, Rule
from radius2_qt.progress import CancelCheck, never_cancel

_CELLS_AT_ONCE = 2**12


def apgcode_of(orbit: Orbit, check_cancel: CancelCheck = never_cancel) -> str:
    """As Catagolue chooses: the shortest code, then the first, over all phases and orientations.

    Only the rule's own symmetries count, so that the code always spells an object that works.
    """
    return _least_code(orbit, orbit.rule.symmetries, check_cancel)


def _least_code(orbit: Orbit, orientations: Sequence[Orientation], check_cancel: CancelCheck) -> str:
    codes: set[str] = set()
    at_once = _CELLS_AT_ONCE // max(map(len, orbit.phases)) + 1
    for start in range(0, orbit.period, at_once):
        check_cancel()
        phases = orbit.phases[start : start + at_once]
        points, sizes = (
            np.concatenate(phases).T,
            np.array([len(phase) for phase in phases] * len(orientations)),
        )
        xs, ys = np.concatenate([way.apply(*points) for way in orientations], axis=1)
        codes.update(wechsler_codes(xs, ys, sizes))
    code = min(codes, key=lambda code: (len(code), code))
    return f"{prefix_of(orbit.period, len(orbit.phases[0]), orbit.moves)}_{code}"


def prefix_of(period: int, population: int, moves: bool) -> str:
    """What an apgcode has before its underscore."""
    return f"xq{period}" if moves else f"xp{period}" if period > 1 else f"xs{population}"


@lru_cache(maxsize=1024)
def common_name(apgcode: str | None, rule: Rule = LIFE) -> str | None:
    """The name of the object with this code, if it has one.

    A code includes the object's kind and period, so a familiar shape that behaves otherwise under this rule
    has no name. Under a rule without symmetry each orientation has its own code, but all share the name.
    """
    if apgcode and not rule.is_isotropic and apgcode.partition("_")[0] in _named_prefixes():
        orbit = orbit_of(shape_of(points_of(decode(apgcode))), rule)
        apgcode = _least_code(orbit, ORIENTATIONS, never_cancel) if orbit else None
    return _names().get(apgcode or "")


def speed_text(period: int, dx: int, dy: int) -> str | None:
    """Such as "c/4 diagonal", where c is one cell a generation. None for what stays in place."""
    slow, fast = sorted((abs(dx), abs(dy)))
    if not fast:
        return None
    if 0 < slow < fast:
        return f"({fast},{slow})c/{period} oblique"
    cells, generations = Fraction(fast, period).as_integer_ratio()
    speed = f"{cells if cells > 1 else ''}c" + (f"/{generations}" if generations > 1 else "")
    return f"{speed} {'diagonal' if slow else 'orthogonal'}"


@cache
def _named_prefixes() -> set[str]:
    return {apgcode.partition("_")[0] for apgcode in _names()}


@cache
def _names() -> dict[str, str]:
    names: dict[str, str] = json.loads(resource("names.json").read_text(encoding="utf-8"))
    return names
