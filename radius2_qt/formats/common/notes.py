"""The lines of a file that are not cells: its name, author, comments, rule, position and generation."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from radius2_qt.errors import Radius2Error, TooLargeError, excerpt
from radius2_qt.formats.common import prose
from radius2_qt.formats.common.builder import too_far
from radius2_qt.formats.common.chunks import Chunk
from radius2_qt.formats.common.labels import labels_moved, may_have_labels
from radius2_qt.formats.common.limits import (
    MAX_COMMENT_LINES,
    MAX_COMMENT_TEXT,
    MAX_PREAMBLE,
    MAX_PREAMBLE_LINES,
)
from radius2_qt.formats.common.rule_text import FileRule, ForeignRuleError
from radius2_qt.formats.pattern import Info, Pattern
from radius2_qt.model.cells.cell_set import CellSet
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.tiles import MAX_COORDINATE
from radius2_qt.model.state import MAX_GENERATION

_LABEL = re.compile(r"(?i)\s*+(name|author|position):(.*)")
_PAIR = re.compile(r"\s*+([-+]?[0-9]++)[\s,]++([-+]?[0-9]++)\s*+")
_CXRLE_ITEM = re.compile(r"(?i)\b(pos|gen)\s*+=\s*+([^\s,]*+(?>,\s*+[-+0-9]++)*+)")
_ANOTHER_PATTERN = re.compile(
    r"(?i)\bx\s*+=\s*+[0-9].{0,200}\s++[0-9a-z./]*+[$!]|[0-9bo]\$[0-9]*+[bo][0-9bo$]{0,70}+[!\n]"
    r"|(?m:^\s?x[spq][0-9]++_\w)"
)
#: Keeping a pattern once put its source's whole path in a comment. That can name the user, so it is cut.
_FOLDERS = re.compile(
    r"^(From: (?:Identify, on |generation [0-9,]+ of Identify's run on )?)(?:/|\\\\|[A-Za-z]:[\\/])(.*)"
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
MORE_PATTERNS = "The text holds more than one pattern, and only the first was read."
NOT_CLOSED = "The cells have no closing '!', so they may have been cut short."
_CLIPPED = "The comments are too long, so only their beginning was kept."


@dataclass
class Notes:
    """Filled in as a reader meets the lines."""

    read_rule: Callable[[str], FileRule]
    name: str = ""
    author: str = ""
    comments: list[str] = field(default_factory=list)
    rule: str = ""
    position: tuple[int, int] | None = None
    generation: int = 0
    notices: list[str] = field(default_factory=list)
    is_partial: bool = False
    _title: str = ""
    _room: int = MAX_COMMENT_TEXT

    def add_lines(self, lines: Iterable[tuple[int, str]]) -> "Notes":
        """The lines before the cells, with their numbers."""
        for number, line in lines:
            self.add_line(line, number)
        return self

    def add_line(self, line: str, number: int) -> None:
        line = line.strip()
        if line.startswith("!"):
            self._add_labelled(line[1:], number)
        elif line.startswith("#"):
            self._add_tagged(line, number)
        elif prose.labelled_rule(line):
            self.add_comment(line)
        elif line and not self._title:
            self._title = self._kept(line).lstrip()
        elif line:
            self.add_comment(line)

    def add_tagged_lines(self, chunk: Chunk) -> None:
        """The `#` lines among the cells."""
        for number, line in enumerate(chunk.up_to_last("#").split("\n"), chunk.first_line):
            if line.lstrip().startswith("#"):
                self.add_line(line, number)

    def add_comment_lines(self, chunk: Chunk) -> None:
        """The `!` and `#` lines among the rows of a picture."""
        for comment in chunk.comments("!#"):
            self.add_comment(comment.removeprefix(" "))

    def add_comment(self, text: str) -> None:
        if len(self.comments) < MAX_COMMENT_LINES and self._room > 0:
            self.comments.append(self._kept(text))
        else:
            self.leave_out(_CLIPPED)

    def add_afterword(self, text: str, start: int) -> None:
        """What follows the end of the cells. Old collections describe a pattern there."""
        afterword = text[start : start + MAX_COMMENT_TEXT + 1].strip()
        if _ANOTHER_PATTERN.search(afterword):
            self.leave_out(MORE_PATTERNS)
        for line in afterword.split("\n") if afterword else ():
            self.add_comment(untagged(line.lstrip()[1:]) if line.lstrip().startswith("#") else line)

    def file_rule(self) -> FileRule:
        return self.read_rule(self.rule_text())

    def rule_text(self) -> str:
        """The rule that the format's own syntax gave, or else the first comment that is only a rule."""
        for index, comment in enumerate(() if self.rule else self.comments):
            if rule := prose.labelled_rule(comment):
                self.rule = rule
                del self.comments[index]
                break
        return self.rule

    def leave_out(self, notice: str) -> None:
        self.is_partial = True
        if notice not in self.notices:
            self.notices.append(notice)

    def pattern(
        self, cells: Planes | CellSet, rule: FileRule, any_rule: bool, box: tuple[int, int] | None = None
    ) -> Pattern:
        if rule.refusal and not any_rule:
            raise ForeignRuleError(rule.refusal) from rule.missing
        info = self.info()
        if may_have_labels(info) and not (box or (rule.field and rule.field.has_edges)):
            info = labels_moved(info, *(self.position or cells.bounds[:2]))
        return Pattern(
            *(cells, rule.rule, rule.field, self.generation, info, tuple(self.notices), box),
            refusal=rule.refusal,
            is_partial=self.is_partial,
            grid_refusal=rule.grid_refusal,
        )

    def info(self) -> Info:
        title = [self._title] if self._title and self.name else []
        return Info(self.name or self._title, self.author, (*title, *map(_without_folders, self.comments)))

    def _add_tagged(self, line: str, number: int) -> None:
        # A tag is one letter, so "#Nice one" is a remark and not a name.
        tag, rest = line[1:2].upper(), line[2:]
        is_apart = not rest[:1].isalpha()
        if line[:6].upper() == "#CXRLE":
            self._add_extended(line[6:], number)
        elif tag in ("P", "R") and (pair := parse_position(rest, number)):
            self.position = self.position or pair
        elif is_apart and (tag == "R" or (tag == "U" and len(rest.split()) == 1)):  # Xlife has #U
            self.rule = rest
        elif tag == "G" and rest.strip().isdecimal():
            self.generation = _parse_generation(rest.strip(), number)
        elif tag == "N" and is_apart and not self.name:
            self.name = self._kept(rest).lstrip()
        elif tag == "O" and is_apart and not self.author:
            self.author = self._kept(rest).lstrip()
        elif tag == "D" and is_apart:
            self._add_labelled(rest, number)
        elif tag in ("C", "N", "O") and is_apart:
            self.add_comment(rest.removeprefix(" "))
        elif tag != "P" or rest:
            self.add_comment(line[1:].removeprefix(" "))

    def _add_labelled(self, text: str, number: int) -> None:
        found = _LABEL.fullmatch(text)
        if found and found[1].lower() == "name" and not self.name:
            self.name = self._kept(found[2]).lstrip()
        elif found and found[1].lower() == "author" and not self.author:
            self.author = self._kept(found[2]).lstrip()
        elif found and text.startswith("Position:") and (position := parse_position(found[2], number)):
            self.position = self.position or position
        else:
            self.add_comment(text.removeprefix(" "))

    def _add_extended(self, items: str, number: int) -> None:
        for key, value in _CXRLE_ITEM.findall(items):
            if key.lower() == "gen":
                self.generation = _parse_generation(value.replace(",", ""), number)
            elif position := parse_position(value, number):
                self.position = position
            else:
                raise Radius2Error(f"the position '{excerpt(value)}' on line {number} is not two integers")

    def _kept(self, text: str) -> str:
        if len(text) > self._room:
            self.leave_out(_CLIPPED)
        kept = _CONTROL.sub(" ", text[: self._room]).rstrip()
        self._room -= min(len(text), self._room)
        return kept


def _without_folders(comment: str) -> str:
    if not (found := _FOLDERS.match(comment)):
        return comment
    place, *description = found[2].rsplit(": the ", 1)  # which has slashes of its own, in the rule
    return ": the ".join([found[1] + place.replace("\\", "/").rpartition("/")[2], *description])


def untagged(comment: str) -> str:
    return re.sub(r"^[CcD]?(?: |$)", "", comment)


def parse_position(text: str, line: int) -> tuple[int, int] | None:
    if not (found := _PAIR.fullmatch(text)):
        return None
    if any(len(number) > 20 or abs(int(number)) > MAX_COORDINATE for number in found.groups()):
        raise too_far(f"the position on line {line}")
    return int(found[1]), int(found[2])


def _parse_generation(text: str, line: int) -> int:
    # Twice the limit, as a run that began at the limit may have been saved since.
    if not (text.isdecimal() and len(text) <= 400 and int(text) <= 2 * MAX_GENERATION):
        raise Radius2Error(f"the generation '{excerpt(text)}' on line {line} is not between 0 and 10^300")
    return int(text)


def info_text(info: Info, name_mark: str, author_mark: str, comment_mark: str) -> str:
    """The name, author and comments. Every line begins with one of the marks, so none is read as cells."""

    def lines() -> Iterator[str]:
        for mark, text in ((name_mark, info.name), (author_mark, info.author)):
            if text:
                yield mark + text
        for comment in info.comments:
            for line in re.split(r"\r\n?|\n", comment):
                yield comment_mark + line

    text = "".join(_CONTROL.sub(" ", line.replace("\n", " ")).rstrip() + "\n" for line in lines())
    # The margins leave room for the header.
    if len(text) > MAX_PREAMBLE - 1000 or text.count("\n") > MAX_PREAMBLE_LINES - 10:
        raise TooLargeError("the comments are too long to save")
    return text
