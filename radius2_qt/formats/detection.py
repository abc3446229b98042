"""Finds the pattern in a text, and tells its format by content alone.

The text is parted into blocks at a forum's tags. The pattern begins at the first signature or, with none, at
the first line that is nothing but cells. Every other line must then be a comment or plain words (`prose.py`).
"""

import re
import string
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from radius2_qt.errors import Radius2Error, TooLargeError
from radius2_qt.formats import other_pictures
from radius2_qt.formats.apgcode import read_apgcode
from radius2_qt.formats.common import prose, wrapping
from radius2_qt.formats.common.chunks import GAP, PatternText, end_of_marked_lines
from radius2_qt.formats.common.limits import MAX_PREAMBLE, MAX_PREAMBLE_LINES
from radius2_qt.formats.common.wrapping import Block
from radius2_qt.formats.dblife import COMMANDS, read_dblife
from radius2_qt.formats.lif import read_life105, read_life106
from radius2_qt.formats.macrocell import read_macrocell
from radius2_qt.formats.mcell import read_mcell
from radius2_qt.formats.pattern import Pattern
from radius2_qt.formats.plaintext import read_plaintext
from radius2_qt.formats.rle import HEADER_START, read_rle
from radius2_qt.formats.rle3 import CubePattern, read_cube_rle

Reader = Callable[[PatternText], Pattern | CubePattern]
Lines = list[tuple[int, str]]

_SIGNATURES = (
    rf"(?P<life105>#life{GAP}1\.05{GAP}(?=$|#))|(?P<life106>#life{GAP}1\.06{GAP}$)"
    r"|(?P<macrocell>\[m[12]\][^#$\n]*+)"
    rf"|(?P<mcell>#mcell\b[^#\n]*+)|(?P<rle3>3d{GAP}(?:version|size|pos|gen){GAP}=)"
)
_READERS: dict[str, Reader] = {
    "rle": read_rle,
    "rle3": read_cube_rle,
    "life105": read_life105,
    "life106": read_life106,
    "macrocell": read_macrocell,
    "mcell": read_mcell,
    "apgcode": read_apgcode,
    "dblife": read_dblife,
    "picture": read_plaintext,
}
#: These readers are given their signature too, as it holds settings. The others start after theirs.
_WITH_HEADER = ("rle", "rle3")
_AFTER_WORDS = rf"{GAP}(?![#!]).*?[\s:\"'“‘(]"
_APGCODE = r"(?P<apgcode>x[spq][0-9]++_\w++)"
#: How a signature or a header begins: on a line of its own, or after words.
_SIGNED = [
    rf"{GAP}(?:(?P<rle>{HEADER_START})(?!.{{0,80}}\bz{GAP}=)|{_SIGNATURES})",
    rf"{_AFTER_WORDS}(?:(?P<rle>{HEADER_START}[0-9]*+[\s,;]*+y{GAP}=)|{_SIGNATURES})",
    rf"{GAP}(?P<rle>{HEADER_START})",  # RLE3 that has lost its first line, which the RLE reader explains
]
_SIGNATURE_MARKS = "#[="  # each of those has one of these
#: How cells with no signature begin: on a line of their own, or after words.
_UNSIGNED = [
    rf"{GAP}(?:(?P<picture>[.o*]++){GAP}$|(?P<dblife>{COMMANDS})|{_APGCODE}\S*+{GAP}$"
    rf"|(?P<rle>[0-9.a-fo]*+\$[0-9.a-fo$]*+|[0-9.a-fo]++)(?:!|{GAP}$))",
    rf"{GAP}(?![#!]).*?[\s:\"'“‘(/](?:{_APGCODE}|(?P<rle>[0-9bo]*+\$[0-9bo$]*+)(?:!|{GAP}$))",
]
_COUNTED_ROWS = re.compile(rf"(?im)^{GAP}[.o*]*+[0-9]++[.o*][0-9.o*]*+{GAP}$")
#: These mark their own end. The others end with their block, at a paragraph of prose or a mail's signature.
_SELF_ENDING = (*_WITH_HEADER, "apgcode")
_AFTERWORD = re.compile(rf"\n{GAP}(?:\n{GAP}[A-Za-z]['’, ]?[a-z]?[ac-np-w]|--{GAP}\n)")
_AFTERWORD_MARKS = "acdefghijklmnpqrstuvw-"  # it has one of these
_SECOND_START = re.compile(rf"(?im)^{GAP}(?:#life{GAP}1\.0[56]|#mcell\b|\[m[12]\]|!name:)")
_XLIFE = re.compile(
    rf"(?m)^{GAP}#(?:I[ \t]++(?::\S|\S++(?:[ \t]++-?[0-9]++){{2}})|B[ \t]++\S++{GAP}$|E{GAP}$)"
)
_FIRST_LINES = re.compile(rf"(?>.*+\n){{0,{MAX_PREAMBLE_LINES - 1}}}+.*+")
_BLOCK_LINE = re.compile(r"(?i)\s*+#P(?![a-z])")


@dataclass(frozen=True)
class Found:
    reader: Reader
    #: The text up to the end of the pattern's block, and where the reader starts in it.
    text: str
    start: int
    #: The lines before the pattern, and those after its block.
    before: Lines
    after: Lines
    #: The pattern says where it ends, so it is whole whatever follows.
    is_closed: bool


def detect(text: str) -> Found:
    if not text or text.isspace():
        raise Radius2Error("the file is empty")
    quoted = text
    if len(text) <= MAX_PREAMBLE:
        text = wrapping.unquoted(text)
    is_quoted, head = len(quoted) != len(text), _head(text)
    blocks = wrapping.blocks(head)
    signed = next(_signed_starts(blocks), None)
    has_life = signed or any(match[0].strip(". \t") for _, match in _unsigned_starts(blocks))
    if not has_life and (redrawn := other_pictures.as_plaintext(text, blocks)):
        text, head = redrawn, _head(redrawn)
        blocks = wrapping.blocks(head)
    place = signed or next(_unsigned_starts(blocks), None)
    if place is None:
        raise _nothing_found(blocks, is_whole=len(head) >= len(text.rstrip()))

    index, match = place
    block, kind = blocks[index], match.lastgroup or ""
    start = match.start(kind)
    # Tags mean something only if one comes before the pattern.
    has_end = 0 < index < len(blocks) - 1
    may_part = kind not in _SELF_ENDING and (has_end or len(head) == len(text))
    if may_part and (afterword := _AFTERWORD.search(block.up_to_last(_AFTERWORD_MARKS), match.end())):
        block, rest = block.parted(afterword.start())
        blocks, has_end = [*blocks[:index], block, rest, *blocks[index + 1 :]], True
    before = [line for earlier in blocks[:index] for line in earlier.lines()] + list(block.lines(start))
    if signed:
        # Above a header, an apgcode is how people name the pattern. Reading says that it was not used.
        _check_words([(number, prose.APGCODE.sub("", line)) for number, line in before])
        start = start if kind in _WITH_HEADER else match.end()
    else:
        kind = _unsigned_kind(kind, block.text[start:], before)
        start = match.start() if kind in ("picture", "life105") else start  # with its indentation

    if kind not in _SELF_ENDING:
        if xlife := _XLIFE.search(block.up_to_last("#")):
            raise Radius2Error(
                f"unsupported Xlife file: line {block.line_at(xlife.start())} has #B, #E or #I, "
                "which put a pattern together from named blocks"
            )
        if second := _SECOND_START.search(block.up_to_last("#[!"), match.end()):
            raise Radius2Error(
                f"line {block.line_at(second.start())} begins a second pattern: open one at a time"
            )
        if is_quoted:
            wrapping.check_quotation(quoted, range(block.line_at(start), block.line_at(len(block.text)) + 1))

    end, after = None, []
    if has_end:
        end = block.start + len(block.text)
        after = [line for later in blocks[index + 1 :] for line in later.lines()]
    elif index:
        end = wrapping.next_tag(text, max(len(head), len(text) - MAX_PREAMBLE))
    is_closed = kind == "apgcode" or (kind in _WITH_HEADER and "!" in block.text[start:])
    return Found(_READERS[kind], text[:end], block.start + start, before, after, is_closed)


def is_only_words(text: str) -> bool:
    """Whether it is short, and no pattern begins in it."""
    blocks = wrapping.blocks(head := _head(text))
    has_start = any(_signed_starts(blocks)) or any(_unsigned_starts(blocks))
    return head == text and not has_start and not any(map(prose.holds_cells, text.split("\n")))


def _head(text: str) -> str:
    """The part in which the pattern must begin."""
    if len(text) <= MAX_PREAMBLE and text.count("\n") < MAX_PREAMBLE_LINES:
        return text
    lines = _FIRST_LINES.match(text, 0, MAX_PREAMBLE)
    return lines[0] if lines else ""


def _signed_starts(blocks: list[Block]) -> Iterator[tuple[int, re.Match[str]]]:
    return _starts(_SIGNED, [block.up_to_last(_SIGNATURE_MARKS) for block in blocks])


def _unsigned_starts(blocks: list[Block]) -> Iterator[tuple[int, re.Match[str]]]:
    return (each for each in _starts(_UNSIGNED, [block.text for block in blocks]) if _is_cells(each[1]))


def _starts(patterns: list[str], texts: list[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Lines that begin with a pattern come before those that have words in front of one."""
    for pattern in patterns:
        expression = re.compile(rf"(?im)^{pattern}")
        for index, text in enumerate(texts):
            for match in expression.finditer(text):
                yield index, match


def _is_cells(match: re.Match[str]) -> bool:
    """Words such as "Bob" and numbers such as "1970" are spelt with the symbols of RLE too."""
    if not (symbols := match["rle"]):
        return True
    return bool(
        re.search(r"(?i)[0-9.abo]\$|\$[0-9]*+[.abo]|[0-9][.abo]", symbols)
        or re.fullmatch("o+|o[bo]*o", symbols)
    )


def _unsigned_kind(kind: str, text: str, before: Lines) -> str:
    """The format of cells that have no signature, once it is sure that they are cells, and all of them."""
    comments = [line for _, line in before if prose.is_comment(line)]
    words = [(number, line) for number, line in before if line.strip() and not prose.is_comment(line)]
    rows = [row for line in text.split("\n") if (row := line.strip()) and not prose.is_comment(row)]
    has_bang_comment = any(line.lstrip().startswith("!") for line in comments)
    has_counts = has_bang_comment and _COUNTED_ROWS.search(text, 0, end_of_marked_lines(text, string.digits))
    if kind == "dblife" or (has_counts and "$" not in "".join(rows)):
        kind = "dblife"
    elif kind == "rle" and not _is_bare_rle(text):
        raise _no_pattern(before)
    elif kind == "picture":
        # Dots and stars also turn up in prose, so a picture with no comment to vouch for it must be clean.
        if not ((comments and not words) or (_is_clean_picture(rows) and (len(rows) > 1 or not words))):
            raise _no_pattern([*before, *enumerate(text.split("\n"), before[-1][0])])
        kind = "life105" if any(map(_BLOCK_LINE.match, comments)) else kind
    _check_words(before)
    if kind == "rle" and before[-1][1].strip() and not any("!" in row for row in rows):
        raise _ambiguous_line(before[-1][0])
    if kind != "apgcode":
        _check_first_row(kind, rows, before)
    return kind


def _is_clean_picture(rows: list[str]) -> bool:
    """Whether it has one mark for its live cells, and besides only dots."""
    return any(re.fullmatch(rf"\.*+[{live}][.{live}]*+", "".join(rows)) for live in "Oo*")


def _check_words(before: Lines) -> None:
    for number, line in before:
        if not prose.is_comment(line) and (prose.holds_cells(line) or prose.holds_setting(line)):
            raise _ambiguous_line(number)
    # Digits or marks just before the pattern may be line numbers or a margin, which would spoil every row.
    number, margin = before[-1]
    if margin.strip() and not margin.strip(" \t0123456789.*$bo"):
        raise _ambiguous_line(number)


def _check_first_row(kind: str, rows: list[str], before: Lines) -> None:
    """With no signature above the cells, the lines before them could be their damaged beginning."""
    filled = [(number, line.strip()) for number, line in before if line.strip()]
    live = next((mark for row in rows for mark in row if mark in "Oo*"), "O")
    follows_comment = False
    for number, line in filled:
        if prose.is_comment(line):
            follows_comment = True
        elif kind == "rle":
            if prose.might_begin_rle(line):
                raise _ambiguous_line(number)
        elif prose.might_begin_picture(line, live) or (follows_comment and " " not in line):
            raise _ambiguous_line(number)
    # We write a comment of plaintext as "! words", so such a line is a comment whatever it holds.
    for number, line in filled[-1:]:
        is_row = re.fullmatch(rf"(?:#\s*+|!)\.*+{re.escape(live)}[.{live}]*+", line) and "." in line + rows[0]
        is_header = kind == "rle" and re.search(
            rf"(?i)\b{HEADER_START}|^[#!]\s*+[0-9bo]*+\$[0-9bo$]*+$", line
        )
        if is_row or is_header:
            raise Radius2Error(
                f"line {number} is marked as a comment, but looks like the pattern's first line"
            )


def _is_bare_rle(text: str) -> bool:
    symbols, bang, _ = re.sub(rf"(?m)^{GAP}#.*", "", text).partition("!")
    has_life = any(mark in symbols for mark in "oOA")
    if bang:
        return has_life and ("$" in symbols or not re.search(r"[^0-9.AbBoO\s]", symbols))
    return has_life and "$" in symbols and not re.search(r"[^0-9.AbBoO$\s]", symbols)


def _ambiguous_line(line: int) -> Radius2Error:
    return Radius2Error(
        f"line {line} is neither a comment nor a row of cells, but may hold part of the pattern"
    )


def _no_pattern(lines: Lines) -> Radius2Error:
    suspects = [(number, line) for number, line in lines if prose.holds_cells(line)]
    # Blame a damaged row in preference to a clean one.
    damaged = [number for number, line in suspects if line.strip(".Oo* \t")] or [n for n, _ in suspects]
    cause = f": line {damaged[0]} looks like cells, but cannot be read as part of one" if damaged else ""
    return Radius2Error(f"no pattern found in the text{cause}")


def _nothing_found(blocks: list[Block], *, is_whole: bool) -> Radius2Error:
    if is_whole:
        return _no_pattern([line for block in blocks for line in block.lines()])
    return TooLargeError(
        f"no pattern begins within the limit of {MAX_PREAMBLE_LINES:,} lines and {MAX_PREAMBLE:,} characters"
    )
