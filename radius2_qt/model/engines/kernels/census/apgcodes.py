"""The usual case of `analysis.naming`, which is the readable definition: the code of a small oscillator."""

import numpy as np
from numpy.typing import NDArray

from radius2_qt.model.cells.tiles import TILE, Ints
from radius2_qt.model.engines.kernels.census.lone_group import MOST_ROWS, bounds, phase_at
from radius2_qt.model.engines.kernels.compiling import inline, kernel_helper
from radius2_qt.model.engines.kernels.intrinsics import lowest_bit

Bytes = NDArray[np.uint8]

_STRIP = 5
#: The rows of the array of texts, and the length that each needs.
LEAST, _CANDIDATE, _COLUMNS = range(3)
TEXTS_SHAPE = 3, (MOST_ROWS + _STRIP) * (TILE + _STRIP) // _STRIP

_ZERO, _A, _W, _X, _Y, _Z = b"0awxyz"
_LONGEST_GAP = 39


@kernel_helper
def write_least_code(texts: Bytes, phases: Ints, rows: int, period: int, orientations: Ints) -> int:
    """The shortest code, then the first, goes to the row `LEAST`. Gives its length."""
    least = texts.shape[1]
    for age in range(period):
        for way in range(len(orientations)):
            width, strips = _fill_columns(
                texts[_COLUMNS], phases, phase_at(age, rows), rows, orientations[way]
            )
            length, at = _spell(texts[_CANDIDATE], texts[_COLUMNS], width, strips), 0
            while at < length - 1 and texts[_CANDIDATE, at] == texts[LEAST, at]:
                at += 1
            if length < least or (length == least and texts[_CANDIDATE, at] < texts[LEAST, at]):
                least = length
                for at in range(length):
                    texts[LEAST, at] = texts[_CANDIDATE, at]
    return int(least)


@inline
def _fill_columns(columns: Bytes, phases: Ints, at: int, rows: int, orientation: Ints) -> tuple[int, int]:
    """Five cells to a byte, one strip after another. Gives the width and the number of strips."""
    swaps_axes, x_sign, y_sign = orientation[0], orientation[1], orientation[2]
    left, top, right, bottom = bounds(phases, at, rows)
    last_x, last_y = (bottom - top, right - left) if swaps_axes else (right - left, bottom - top)
    width, strips = last_x + 1, last_y // _STRIP + 1
    for place in range(width * strips):
        columns[place] = 0
    for row in range(bottom - top + 1):
        word = phases[at + top + row] >> left
        while word:
            x, y = (row, lowest_bit(word)) if swaps_axes else (lowest_bit(word), row)
            x, y = x if x_sign > 0 else last_x - x, y if y_sign > 0 else last_y - y
            columns[y // _STRIP * width + x] |= 1 << y % _STRIP
            word &= word - 1
    return width, strips


@inline
def _spell(text: Bytes, columns: Bytes, width: int, strips: int) -> int:
    """Gives the length of the text."""
    length = 0
    for strip in range(strips):
        gap = 0
        for place in range(strip * width, (strip + 1) * width):
            if columns[place]:
                length = _spell_gap(text, length, gap)
                text[length] = _digit(columns[place])
                length, gap = length + 1, 0
            else:
                gap += 1
        text[length] = _Z
        length += 1
    return length - 1


@inline
def _spell_gap(text: Bytes, length: int, gap: int) -> int:
    while gap > 3:
        part = min(gap, _LONGEST_GAP)
        text[length], text[length + 1] = _Y, _digit(part - 4)
        length, gap = length + 2, gap - part
    text[length] = _ZERO if gap == 1 else _W if gap == 2 else _X
    return length + (gap > 0)


@inline
def _digit(value: int) -> int:
    return _ZERO + value if value < 10 else _A + value - 10
