"""One generation of 3D Life."""

from functools import lru_cache

import numpy as np

from radius2_qt.model.cube.rule import NEIGHBOURS, CubeRule, spans
from radius2_qt.model.tiles import Bools, Bytes

_ALIVE = NEIGHBOURS + 1


def step(cells: Bools, rule: CubeRule, wraps: bool) -> Bools:
    """The next generation, as a new array.

    The 3 × 3 × 3 sum is three sums of three, one along each axis. In the flattened array a neighbour is a
    fixed distance away, so each sum is one long loop, whose results in the border are thrown away.
    """
    side, width = len(cells), len(cells) + 2
    flat = bordered(cells, wraps).view(np.uint8).ravel()
    codes = flat
    for stride in (1, width, width * width):
        sums = codes[: -2 * stride] + codes[stride:-stride]
        sums += codes[2 * stride :]
        codes = sums
    # A dead cell's code is its count of neighbours, and a live one's is 27 more.
    first = 1 + width + width * width
    codes += flat[first:-first] * np.uint8(_ALIVE - 1)
    lives = np.zeros(side * width * width, np.bool_)
    for least, most in _living_codes(rule):
        lives[: len(codes)] |= _is_between(codes, least, most)
    return lives.reshape(side, width, width)[:, :side, :side].copy()


def bordered(cells: Bools, wraps: bool) -> Bools:
    """With one more layer on every face: dead, or a copy of the opposite face. `np.pad` is far slower."""
    padded = np.zeros((len(cells) + 2,) * 3, np.bool_)
    padded[1:-1, 1:-1, 1:-1] = cells
    if wraps:
        for layers in (padded.swapaxes(0, 2), padded.swapaxes(0, 1), padded):
            layers[0], layers[-1] = layers[-2], layers[1]
    return padded


@lru_cache
def _living_codes(rule: CubeRule) -> list[tuple[int, int]]:
    return spans([*rule.birth, *(_ALIVE + count for count in rule.survival)])


def _is_between(codes: Bytes, least: int, most: int) -> Bools:
    return codes - np.uint8(least) <= most - least  # smaller codes wrap round to large ones
