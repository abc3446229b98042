"""The two formats of `.lif` files.

Life 1.05 has blocks of `.` and `*`, each placed by a `#P x y` line.
Life 1.06 has a line `x y` for each cell.
"""

import re
from collections.abc import Iterator

import numpy as np

from radius2_qt.errors import Radius2Error
from radius2_qt.formats.common import prose
from radius2_qt.formats.common.builder import CellsBuilder, too_far
from radius2_qt.formats.common.chunks import Chunk, PatternText
from radius2_qt.formats.common.limits import check_size
from radius2_qt.formats.common.notes import Notes, info_text, parse_position
from radius2_qt.formats.common.strips import strips
from radius2_qt.formats.common.words import MAX_DIGITS, Words
from radius2_qt.formats.pattern import Pattern
from radius2_qt.formats.plaintext import pack_rows, picture_rows
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.progress import ProgressCallback

_PAIRS = re.compile(rb"(?>\s*+[-+]?[0-9]{1,18}+[ \t]++[-+]?[0-9]{1,18}+[ \t]*+\n)*+\s*+")
_CELLS_AT_ONCE = 1 << 15


def read_life105(source: PatternText) -> Pattern:
    notes = Notes(source.read_rule)
    builder = CellsBuilder()
    for number, line in source.preamble:
        _add_note(notes, line, number)
    corner = notes.position or (0, 0)
    for chunk in source.chunks():
        x, lines, bits, widths = pack_rows(picture_rows(chunk.without_comments("#")))
        rows_before = np.append(0, np.cumsum(widths > 0))  # blank lines and `#` lines are not rows
        firsts, corners = _blocks(chunk, corner, notes)
        lefts, tops = np.array(corners).T
        tops -= rows_before[firsts]
        block = np.searchsorted(firsts, np.arange(len(widths)), side="right") - 1
        builder.add_bits(x + lefts[block][lines], (tops[block] + rows_before[:-1])[lines], bits)
        corner = int(lefts[-1]), int(tops[-1] + rows_before[-1])
    return notes.pattern(builder.finish(), notes.file_rule(), source.any_rule)


def _blocks(chunk: Chunk, corner: tuple[int, int], notes: Notes) -> tuple[list[int], list[tuple[int, int]]]:
    """The line of the chunk on which each block starts, and its corner. The first goes on from before."""
    firsts, corners = [0], [corner]
    for index, line in enumerate(chunk.up_to_last("#").split("\n")):
        number = chunk.first_line + index
        if block := re.match(r"(?i)\s*+#P(?![a-z])(.*)", line):
            if position := parse_position(block[1], number):
                firsts.append(index)
                corners.append(position)
            elif block[1].strip():
                raise Radius2Error(f"the position on line {number} is not a pair of integers")
        elif "#" in line:
            _add_note(notes, line, number)
    return firsts, corners


def _add_note(notes: Notes, line: str, number: int) -> None:
    if line.strip().upper() == "#N":  # "normal rules"
        notes.rule = "Life"
    else:
        notes.add_line(line, number)


def read_life106(source: PatternText) -> Pattern:
    notes = Notes(source.read_rule).add_lines(source.preamble)
    builder = CellsBuilder()
    for chunk in source.chunks():
        notes.add_tagged_lines(chunk)
        numbers = _pairs(chunk.without_comments("#")).integers()
        builder.add_points(numbers[::2], numbers[1::2])
    return notes.pattern(builder.finish(), notes.file_rule(), source.any_rule)


def _pairs(chunk: Chunk) -> Words:
    """`_PAIRS` takes longer than reading does, so it is asked only about a chunk that is in doubt."""
    data = chunk.ascii()
    words = Words(data)
    is_fine = words.is_digit | words.is_gap
    is_fine[1:-1] |= words.is_gap[:-2] & words.is_any_of(b"-+")[1:-1] & words.is_digit[2:]
    if is_fine.all() and (words.counts == 2).all() and (words.ends - words.starts <= MAX_DIGITS).all():
        return words
    good = _PAIRS.match(data)
    end = good.end() if good else 0
    if end == len(data):
        return Words(data.translate(None, b"\v\f"))
    if re.match(rb"[-+]?[0-9]++[ \t]++[-+]?[0-9]++[ \t]*+\n", data[end:]):
        raise too_far(f"the cell on line {chunk.line_at(end)}")
    raise Radius2Error(f"line {chunk.line_at(end)} is not a pair of integers")


def life106_pieces(pattern: Pattern, progress: ProgressCallback) -> Iterator[str]:
    check_size(len("10 10\n") * pattern.live.population, "Life 1.06 file")
    # Otherwise a comment that looks like a rule would be read as the rule.
    rule = "#D Rule: B3/S23\n" if any(map(prose.labelled_rule, pattern.info.comments)) else ""
    yield f"#Life 1.06\n{rule}" + info_text(pattern.info, "#D Name: ", "#D Author: ", "#D ")
    for strip in strips(as_tiles(pattern.live), progress):
        points = np.column_stack(strip.points())
        for start in range(0, len(points), _CELLS_AT_ONCE):
            part = points[start : start + _CELLS_AT_ONCE]
            yield "%d %d\n" * len(part) % tuple(part.ravel().tolist())
