"""What mail, forums and Markdown put round a pattern. It is taken off, and no other text is dropped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from radius2_qt.errors import Radius2Error, TooLargeError
from radius2_qt.formats.common.chunks import GAP, Chunk, end_of_marked_lines

_QUOTATION = re.compile(rf"(?m)^{GAP}(?>>[^\S\n]?)++")
_NAMES = "(?:code|pre|quote|rle|viewer)"
# The word after a fence names a language, unless it could be cells.
_OPENING = (
    rf"\[{_NAMES}(?:=[^\]\n]{{0,80}})?\]|<{_NAMES}(?: [^>\n]{{0,80}})?>|code:{GAP}select all"
    r"|```(?![0-9bo]++$|x[spq][0-9])[a-z]\w*+$"
)
_CLOSING = rf"\[/{_NAMES}\]|</{_NAMES}>|`++|^~~~++$"
_TAG = re.compile(rf"(?im)(?P<opening>{_OPENING})|{_CLOSING}")
_TAG_MARKS = "[<`:~"  # every tag has one of these
_MOST_TAGS = 10_000
_COMMENT = re.compile(rf"{GAP}[#!]")


@dataclass(frozen=True)
class Block(Chunk):
    """The text between two tags."""

    def lines(self, end: int | None = None) -> Iterator[tuple[int, str]]:
        """Each line before `end`, with its number."""
        return enumerate(self.text[:end].split("\n"), self.first_line)

    def parted(self, index: int) -> tuple["Block", "Block"]:
        rest = Block(self.text[index:], self.start + index, self.line_at(index))
        return Block(self.text[:index], self.start, self.first_line), rest


def unquoted(text: str) -> str:
    end = end_of_marked_lines(text, ">")
    return _QUOTATION.sub("", text[:end]) + text[end:]


def check_quotation(text: str, lines: range) -> None:
    """Refuses lines that are quoted to different depths, as they may be two patterns run together.

    The first line may have no `>` at all, because copying often misses it.
    """
    depths = [
        (number, (marks[0] if (marks := _QUOTATION.match(line)) else "").count(">"))
        for number, line in enumerate(text.split("\n"), 1)
        if number in lines and unquoted(line).strip()
    ]
    for (above, wanted), (number, depth) in pairwise(depths):
        if depth != wanted and (above, wanted) != (lines.start, 0):
            raise Radius2Error(f"line {number} is quoted differently from the pattern above it")


def blocks(text: str) -> list[Block]:
    """A tag in a comment is only a word, unless it closes the block that holds the comment."""
    found: list[Block] = []
    start, line = 0, 1
    line_start = searched = 0
    for tag in _TAG.finditer(text, 0, end_of_marked_lines(text, _TAG_MARKS)):
        line_start = max(line_start, start, text.rfind("\n", searched, tag.start()) + 1)
        searched = tag.start()
        ends_line = text[tag.end() : tag.end() + 1] in "\n" and tag[0] != "`"
        if _COMMENT.match(text, line_start) and not (
            found and not tag["opening"] and (ends_line or "/" in tag[0])
        ):
            continue
        if len(found) == _MOST_TAGS:
            raise TooLargeError(f"the text has more than {_MOST_TAGS:,} tags and backticks")
        found.append(Block(text[start : tag.start()], start, line))
        line += text.count("\n", start, tag.end())
        start = tag.end()
    return [*found, Block(text[start:], start, line)]


def next_tag(text: str, start: int) -> int | None:
    """Where the next tag is. A long pattern's closing tag lies beyond the text that `blocks` is given."""
    tag = _TAG.search(text, start)
    return tag.start() if tag else None
