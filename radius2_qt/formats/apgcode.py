"""Catagolue's names for objects, such as `xq4_153` for the glider.

After the underscore comes extended Wechsler format: strips five cells high, parted by `z`, with a digit
in base 32 for each column and `w`, `x` and `y` for runs of empty columns.
"""

import re
from itertools import pairwise

import numpy as np

from radius2_qt.errors import Radius2Error, excerpt
from radius2_qt.formats.common.chunks import PatternText
from radius2_qt.formats.common.limits import MAX_LINE
from radius2_qt.formats.common.notes import Notes
from radius2_qt.formats.pattern import Pattern
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.tiles import Ints

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_CODE = re.compile(r"x([spq])([0-9]{1,12})_((?>y[0-9a-z]|[0-9a-xz])++)")
_CONTINUATION = re.compile(r"(?m)\n(?!x[spq][0-9]++_)[a-z]*+[0-9][0-9a-z]*+(?:$|/)")
_TOKEN = re.compile(r"y.|.")
_GAPS = {"w": 2, "x": 3} | {"y" + digit: 4 + value for value, digit in enumerate(_DIGITS)}
_AS_DIGITS = bytes.maketrans(bytes(range(32)), _DIGITS[:32].encode())
_STRIP = 5


def read_apgcode(source: PatternText) -> Pattern:
    """A code on its own, or the end of a Catagolue address, which adds the rule: `xq4_153/b36s23`."""
    word = source.text[source.start : source.start + MAX_LINE + 1].split(maxsplit=1)[0]
    code, _, rule = word.rstrip(".,;:!?)\"'”’").partition("/")
    if word == code and _CONTINUATION.match(source.text, source.start + len(word)):
        raise Radius2Error(f"line {source.line_at(source.start) + 1} may hold the rest of the apgcode")
    cells, notes = decode(code), Notes(source.read_rule).add_lines(source.preamble)
    notes.add_afterword(source.text, source.start + len(word))
    box = cells.bounds.right, cells.bounds.bottom
    return notes.pattern(cells, notes.read_rule(rule.rstrip("/") or notes.rule_text()), source.any_rule, box)


def decode(code: str) -> Cells:
    """The cells of a still life (`xs`), an oscillator (`xp`) or a spaceship (`xq`)."""
    found = _CODE.fullmatch(code.strip().lower()) if len(code) <= MAX_LINE else None
    if not found:
        raise Radius2Error(f"invalid apgcode '{excerpt(code)}'")
    points: list[tuple[int, int]] = []
    x = top = 0
    for token in _TOKEN.findall(found[3]):
        if token == "z":
            x, top = 0, top + _STRIP
        elif token in _GAPS:
            x += _GAPS[token]
        else:
            points += [(x, top + row) for row in range(_STRIP) if int(token, 32) >> row & 1]
            x += 1
    if found[1] == "s" and int(found[2]) != len(points):
        raise Radius2Error(f"invalid apgcode '{excerpt(code)}' (it has {len(points)} cells, not {found[2]})")
    return Cells.from_points(*np.array(points, np.int64).reshape(-1, 2).T)


def wechsler_codes(xs: Ints, ys: Ints, sizes: Ints) -> list[str]:
    """What follows the underscore, for each of many patterns, in the phase and orientation given.

    `xs` and `ys` hold the cells of one pattern after another, and `sizes` says how many each has.
    """
    starts, pattern = sizes.cumsum() - sizes, np.arange(len(sizes)).repeat(sizes)
    x, y = (axis - np.minimum.reduceat(axis, starts)[pattern] for axis in (xs, ys))
    strip, row = np.divmod(y, _STRIP)
    strips = np.maximum.reduceat(strip, starts) + 1
    ends, width = strips.cumsum(), int(x.max()) + 1
    places = ((ends - strips)[pattern] + strip) * width + x
    columns = np.bincount(places, 1 << row).astype(np.uint8)
    digits = columns.tobytes().translate(_AS_DIGITS).decode()
    lines = [digits[start : start + width].rstrip("0") for start in range(0, len(digits), width)]
    text = " ".join("z".join(lines[start:end]) for start, end in pairwise([0, *ends.tolist()]))
    for token, gap in reversed(_GAPS.items()):  # the widest first
        text = text.replace("0" * gap, token)
    return text.split()
