"""Plaintext (`.cells`): comments after `!`, then a picture of `.` and `O`."""

import re
from collections.abc import Iterator

import numpy as np

from radius2_qt.errors import TooLargeError
from radius2_qt.formats.builder import CellsBuilder
from radius2_qt.formats.limits import MAX_BYTES, MAX_LINE
from radius2_qt.formats.notes import Notes, info_text
from radius2_qt.formats.pattern import Pattern
from radius2_qt.formats.progress import Poll
from radius2_qt.formats.rule_text import FileRule
from radius2_qt.formats.source import GAP, Chunk, Source
from radius2_qt.model.rect import Rect
from radius2_qt.model.tiles import Ints

_STRAY = re.compile(rb"[^.Oo*\s]|(?<=\S)[ \t](?=[ \t]*+\S)")
_COMMENT = "\r"  # stands for a comment line, which is not a row; the text has no other
_AREA_AT_ONCE = 1 << 20


def read_plaintext(source: Source) -> Pattern:
    notes = Notes().add_lines(source.preamble)
    builder = CellsBuilder()
    width = height = top = 0
    for chunk in source.chunks():
        for comment in re.findall(rf"(?m)^{GAP}[!#](.*)", chunk.text) if "!" in chunk.text else ():
            notes.add_comment(comment.removeprefix(" "))
        rows = picture_rows(chunk.without_comments("!#", _COMMENT)).replace(b"\r\n", b"")
        x, y, widths = live_marks(rows)
        builder.add_points(x, top + y)
        if widths.any():
            width, height = max(width, int(widths.max())), top + int(np.flatnonzero(widths)[-1]) + 1
        top += len(widths)
    return notes.pattern(builder.finish(), FileRule.parse(notes.rule), source.any_rule, (width, height))


def picture_rows(chunk: Chunk) -> bytes:
    """The chunk's lines without their indentation, once they are known to be rows of a picture."""
    data = chunk.ascii()
    if not data.translate(None, b".Oo*\r\n"):
        return data
    if stray := _STRAY.search(data):
        raise chunk.unexpected(stray.start(), "the picture of cells")
    return data.translate(None, b" \t\v\f")


def live_marks(rows: bytes) -> tuple[Ints, Ints, Ints]:
    """The column and the row of each live cell, and the width of each row."""
    marks = np.frombuffer(rows, np.uint8)
    is_end = marks == ord("\n")
    ends, live = np.flatnonzero(is_end), np.flatnonzero(~is_end & (marks != ord(".")))
    widths = np.diff(ends, prepend=-1) - 1
    row = np.repeat(np.arange(len(ends)), np.diff(np.searchsorted(live, ends), prepend=0))
    return live - (ends - widths)[row], row, widths


def plaintext_pieces(pattern: Pattern, poll: Poll) -> Iterator[str]:
    bounds = pattern.cells.bounds
    if bounds.width > MAX_LINE or (bounds.width + 1) * bounds.height > MAX_BYTES:
        raise TooLargeError(
            f"a {bounds.width:,} × {bounds.height:,} pattern is too large for plaintext: save it as RLE"
        )
    # Golly knows the format by its first `!`.
    yield info_text(pattern.info, "!Name: ", "!Author: ", "!") or "!Name:\n"
    if not pattern.cells:
        yield ".\n"
        return
    step = _AREA_AT_ONCE // max(bounds.width, 64)
    for top in range(bounds.y, bounds.bottom, step):
        poll((top - bounds.y) / bounds.height)
        alive = pattern.cells.to_array(Rect(bounds.x, top, bounds.width, step).overlap(bounds))
        marks = np.where(alive, np.uint8(ord("O")), np.uint8(ord(".")))
        yield np.pad(marks, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes().decode()
