"""Run-length encoded patterns: `x = 3, y = 3, rule = B3/S23` and then `bo$2bo$3o!`.

We write extended RLE, the one format that keeps everything.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from radius2_qt.errors import Radius2Error
from radius2_qt.formats.common import b0
from radius2_qt.formats.common.chunks import GAP, Chunk, PatternText
from radius2_qt.formats.common.notes import NOT_CLOSED, Notes, info_text, untagged
from radius2_qt.formats.common.rule_text import FileRule, rule_text
from radius2_qt.formats.common.runs import DEAD, ROW_END, Alphabet, RunDecoder, spell
from radius2_qt.formats.common.strips import strips
from radius2_qt.formats.pattern import Pattern, box_position
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.rule import LIFE
from radius2_qt.progress import ProgressCallback

HEADER_START = rf"x{GAP}={GAP}(?:[-+]?[0-9]|(?=,{GAP}y{GAP}=))"

_COMMA = rf"{GAP}[,;]?{GAP}"
_SIZE = rf"{GAP}={GAP}([-+]?[0-9]{{1,30}}+|(?=[,;\n])){_COMMA}"
_RULE_KEY = r"rule(?:s|_?string)?"
# Other programs add keys of their own, such as `skip = 2`. Like Golly, we pass over them.
_OTHER_KEY = (
    rf"(?!{_RULE_KEY}\b|[xyz]\b)[a-z]\w*+{GAP}={GAP}(?:\"[^\"\n]*+\"|[^\s,;]*+(?>,[-0-9]++)*+){_COMMA}"
)
_KEYS_AFTER_RULE = re.compile(r"(?i)[,;\s][a-z]\w*+\s*+=.*")
# A paste may lose its line ends, so the header stops at a word that can only be cells.
_RULE = rf"(?>[^\s#]++|(?<=,N)#)*+{GAP}(?:(?![0-9a-z.]*+[$!]|(?:[0-9]*+[bo]){{4}})[^\s#]++{GAP}){{0,20}}"
# Mail wraps a long header before its rule.
_WRAPPED = rf"(?:\n{GAP}(?=[^\s#/]*+/|MAP))?"
_HEADER = re.compile(
    rf"(?i)x{_SIZE}(?:y{_SIZE}|(?={_RULE_KEY}\b|\n))(?>{_OTHER_KEY})*+"
    rf"(?:\n?{GAP}{_RULE_KEY}{GAP}[=:]{GAP}{_WRAPPED}({_RULE}))?"
)
_LINE_NUMBER = re.compile(rf"\n(?:{GAP}[0-9]++\.?[^\S\n]++\S|(?<=\A\n)[0-9]++(?=\n))")
_BANG = re.compile("!.*+")
_SAMPLE = 10_000  # characters that show how the cells are written

_SYMBOLS = Alphabet(b"b.", b"oz")
_CAPITALS = Alphabet(b"bB.", b"oOXYzZ")
# At most 70 characters, never parting a count or a prefix from its symbol.
_LINE = re.compile(r".{0,69}[bo$!.A-X]")


def read_rle(source: PatternText) -> Pattern:
    notes = Notes(source.read_rule).add_lines(source.preamble)
    start, box = _read_header(source, notes)
    rule = notes.file_rule()
    origin = notes.position
    if origin is None and box and rule.field and rule.field.has_edges:
        origin = box_position(box, rule.field)
    sample = Chunk(source.text[start : start + _SAMPLE], start, source.line_at(start)).without_comments("#")
    symbols = sample.text.partition("!")[0]
    if numbered := _LINE_NUMBER.search(symbols):
        line = sample.line_at(numbered.end())
        raise Radius2Error(f"line {line} of the RLE begins with a number that may not be a count of cells")
    if "b" in symbols and "..." in symbols:
        line = sample.line_at(symbols.index("..."))
        raise Radius2Error(f"the '...' on line {line} of the RLE may stand for cells that were left out")
    decoder = RunDecoder(rule, _choose_alphabet(symbols, rule), *(origin or (0, 0)))
    for chunk in source.chunks(start, split_lines=True):
        end = _end_of_cells(chunk)
        cells_part = replace(chunk, text=chunk.text[:end])
        for comment in cells_part.comments("#"):
            notes.add_comment(untagged(comment))
        decoder.feed(cells_part.without_comments("#"), is_last=end is not None)
        if end is not None:
            notes.add_afterword(source.text, chunk.start + end + 1)
            break
    else:
        _check_whole(decoder, box, notes)
    cells = decoder.finish()
    box = None if origin else box or (cells.bounds.right, cells.bounds.bottom)
    # A labelled rule may follow the cells.
    return notes.pattern(cells, notes.file_rule(), source.any_rule, box)


def _read_header(source: PatternText, notes: Notes) -> tuple[int, tuple[int, int] | None]:
    """Where the cells start, and the size that the header claims."""
    if not re.compile(HEADER_START, re.IGNORECASE).match(source.text, source.start):
        return source.start, None
    header = _HEADER.match(source.text, source.start)
    if header and not header[3] and re.compile(rf"(?i)z{GAP}=").match(source.text, header.end()):
        line = source.line_at(source.start)
        raise Radius2Error(f"the RLE3 header on line {line} needs a line like 3D version=1 size=9 above it")
    if not header or re.search("[$!]", header[0]):
        line = source.line_at(source.start)
        raise Radius2Error(f"the RLE header on line {line} is not like x = 3, y = 3, rule = B3/S23")
    rule = _KEYS_AFTER_RULE.sub("", header[3] or "")
    notes.rule = rule.strip().rstrip(",;").strip("\"'") or notes.rule
    return header.end(), (max(0, int(header[1] or 0)), max(0, int(header[2] or 0)))


def _check_whole(decoder: RunDecoder, box: tuple[int, int] | None, notes: Notes) -> None:
    """With no `!`, only the size in the header can tell whether all the cells are there."""
    for unit, reached, claimed in zip(
        ("rows", "columns"), decoder.extent[::-1], (box or (0, 0))[::-1], strict=True
    ):
        if decoder.has_cells and reached < claimed:
            raise Radius2Error(
                f"the RLE is cut short: no closing !, and {reached:,} of its {claimed:,} {unit}"
            )
    decoder.check_cut_cleanly()
    notes.notices.append(NOT_CLOSED)


def _choose_alphabet(sample: str, rule: FileRule) -> Alphabet:
    """`B` and `O` are states 2 and 15 in a multi-state file, but `b` and `o` in one typed in capitals."""
    if rule.top_state > 1:
        return _SYMBOLS
    is_capitals = "A" not in sample and "O" in sample.upper() and not ("." in sample and "B" in sample)
    # Among small letters, only the first of a line can have been made a capital by an editor.
    is_mixed = re.search("[bo]", sample) and re.search(r"[BO](?<=\S.)", sample)
    return _CAPITALS if is_capitals and not is_mixed else _SYMBOLS


def _end_of_cells(chunk: Chunk) -> int | None:
    """Where the first `!` outside a comment is."""
    for found in _BANG.finditer(chunk.text):
        line_start = chunk.text.rfind("\n", 0, found.start()) + 1
        if not chunk.text[line_start : found.start()].lstrip().startswith("#"):
            return found.start()
    return None


def rle_pieces(pattern: Pattern, progress: ProgressCallback) -> Iterator[str]:
    bounds = pattern.planes.bounds
    # Golly looks for this line only at the very top.
    yield f"#CXRLE Pos={bounds.x},{bounds.y} Gen={pattern.generation}\n"
    yield info_text(pattern.info, "#N ", "#O ", "#C ") + b0.mark_for(pattern.rule)
    rule = pattern.rule or (LIFE if pattern.field and pattern.field.has_edges else None)
    ending = f", rule = {rule_text(rule, pattern.field)}" if rule else ""
    yield f"x = {bounds.width}, y = {bounds.height}{ending}\n"
    open_line = ""
    has_states = len(pattern.planes.bits) > 1 or len((rule or LIFE).states) > 2
    for symbols in _symbols(pattern.planes, has_states, progress):
        *lines, open_line = _LINE.findall(open_line + symbols)
        yield "\n".join([*lines, ""])
    yield open_line + "\n"


def _symbols(planes: Planes, has_states: bool, progress: ProgressCallback) -> Iterator[str]:
    left, last_y, tiles = planes.bounds.x, planes.bounds.y, Planes(planes.tiles())
    for strip in strips(as_tiles(planes.occupied), progress):
        starts, stops, y, states = _runs(strip, tiles)
        # Each run of cells is three tokens: rows down, empty cells, the run.
        down = np.diff(y, prepend=last_y)
        dead = starts - np.where(down, left, np.append(left, stops[:-1]))
        counts = np.column_stack([down, dead, stops - starts]).ravel()
        kinds = np.column_stack([np.full_like(y, ROW_END), np.full_like(y, DEAD), DEAD + states]).ravel()
        used = np.flatnonzero(counts)
        yield spell(counts[used], kinds[used], has_states=has_states)
        last_y = int(y[-1])
    yield "!"


def _runs(cells: Cells, planes: Planes) -> tuple[Ints, Ints, Ints, Ints]:
    """The first x, the x past the end, the y and the state of each row of like cells among these."""
    x, y = cells.points()
    states = np.ones_like(x) if len(planes.bits) == 1 else planes.states_at(x, y)
    differs = (x[1:] != x[:-1] + 1) | (y[1:] != y[:-1]) | (states[1:] != states[:-1])
    last = np.append(np.flatnonzero(differs), len(x) - 1)
    return x[np.append(0, last[:-1] + 1)], x[last] + 1, y[last], states[last]
