"""Pictures drawn in `x` or `#`, and tables of 0 and 1. They are rewritten as plaintext, and read as that."""

import re
from collections.abc import Callable
from functools import partial

from radius2_qt.errors import Radius2Error, TooLargeError
from radius2_qt.formats.common import prose, wrapping
from radius2_qt.formats.common.chunks import GAP
from radius2_qt.formats.common.limits import MAX_PREAMBLE_LINES, MAX_TABLE
from radius2_qt.formats.common.wrapping import Block

_DRAWN_ROW = rf"(?m)^{GAP}\.*+%s(?>\.|%s)*+{GAP}$"
_TABLE_ROW = re.compile(r"(?m)^(?=[^\n1xX]*+[1xX])(?:[^\n\[]*+\[)?(?>[-+0-9.,;\[\]\"xXeE)]|[^\S\n])++$")
_BETWEEN_LISTS = re.compile(rf"\]{GAP},?{GAP}\[")
_WHOLE_FLOAT = re.compile(r"(?<=[01])(?:\.0*+)?(?:[eE]\+?0++)?(?![0-9])")
_NUMBERS = re.compile(r"(?<![\w.])[0-9][,;\s\"]++[0-9](?!\w)|\b[01]{2,}+\b|^[-0-9.,;\s]++$")
_REMARK = re.compile(r"\s*+(?:!|#\w?\s)")  # unlike a spreadsheet's "#DIV/0!"
_MARKS = {"": ".", "0": ".", "1": "O", "x": "O", "X": "O"}


def as_plaintext(text: str, blocks: list[Block]) -> str | None:
    """`text` with `.` and `O` for its cells, or None if `blocks`, its beginning, have no such picture."""
    rewrite = _rewriter(blocks)
    if rewrite is None:
        return None
    if len(text) > MAX_TABLE or text.count("\n") > MAX_PREAMBLE_LINES:
        raise TooLargeError(
            f"picture or table too large (more than {MAX_PREAMBLE_LINES:,} lines or {MAX_TABLE:,} characters)"
        )
    pieces, end = [], 0
    for block in wrapping.blocks(text):
        pieces += [text[end : block.start], rewrite(block)]
        end = block.start + len(block.text)
    return "".join(pieces)


def _rewriter(blocks: list[Block]) -> Callable[[Block], str] | None:
    """`#` comes last, since a line of them may only underline a title."""
    text = "\n".join(block.text for block in blocks)
    if re.search(_DRAWN_ROW % ("[xX]", "[xX]"), text):
        return partial(_redrawn, "xX")
    rows = [row for line in _TABLE_ROW.findall(text) for row in _table_rows(line)]
    if len(rows) > 1 or (rows and len(rows[0]) > 1 and re.search("[01][,;\t ]+[01]", text)):
        return _table
    return partial(_redrawn, "#") if re.search(_DRAWN_ROW % ("#", "#"), text) else None


def _redrawn(live: str, block: Block) -> str:
    """A row with words beside it is redrawn too, so that it is not mistaken for a title."""
    symbols = rf"(?:[^\w\s]|[_{live}])"
    row = rf"(?m)(?<!\S)(?:{symbols}{{2,}}+(?!\S)|{symbols}(?={GAP}$))"
    marks = str.maketrans(dict.fromkeys(live, "O"))
    return re.sub(row, lambda found: found[0].translate(marks), block.text)


def _table(block: Block) -> str:
    """A table writes out its dead rows, so blank lines among them are not rows."""
    lines: list[str] = []
    width = 0
    table: list[str] = []
    for number, line in block.lines():
        if rows := _table_rows(line):
            width = width or len(rows[0])
            if any(len(row) != width for row in rows):
                raise Radius2Error(f"line {number} of the table does not have {width} values, like the first")
            table += rows
            lines += rows
        elif _NUMBERS.search(line.strip()) and not _REMARK.match(line):
            raise Radius2Error(f"line {number} looks like a row of the table, but is not only 0 and 1")
        elif line.strip(" \t[](),") or not width:
            lines.append(line if not width or prose.is_comment(line) else f"\n{line}")
    if width == 2 and len(set(table)) == len(table) and not re.search("[,;]|[01]{2}", block.text):
        raise Radius2Error("these pairs of numbers may be coordinates: if so, put #Life 1.06 above them")
    return "\n".join(lines)


def _table_rows(line: str) -> list[str]:
    """As `.` and `O`. A line of words has none, and there are two in `[[0, 1], [1, 1]]`."""
    rows = []
    for part in _BETWEEN_LISTS.sub("]\n[", line).split("\n"):
        values = _WHOLE_FLOAT.sub("", _inside_brackets(part)).replace('"', "").strip(" ")
        if separator := next((mark for mark in ",;\t" if mark in values.strip()), None):
            cells = [value.strip() for value in values.split(separator)]
        elif "\t" in values and not values.strip("\t1xX"):
            cells = values.split("\t")
        elif values.strip().strip("01 "):
            return []
        else:
            cells = values.split() if " " in values.strip() else list(values.strip())
        if not cells or not _MARKS.keys() >= set(cells):
            return []
        rows.append("".join(map(_MARKS.__getitem__, cells)))
    return rows


def _inside_brackets(text: str) -> str:
    values, bracket, rest = text.rpartition("[")[2].partition("]")
    if rest.strip(" \t]),;") or re.search(r"[0-9],", text.rpartition("[")[0]):
        return text
    return values.rstrip(", ") if bracket else values
