"""The text of a `.rule` file, and what its sections say."""

import colorsys
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from radius2_qt.caching import cached_property
from radius2_qt.errors import Radius2Error, TooLargeError, excerpt
from radius2_qt.model.proposals.proposal import CellState
from radius2_qt.model.proposals.rule_table.lookup import Line, Lookup
from radius2_qt.model.proposals.rule_table.transitions import read_transitions
from radius2_qt.model.proposals.rule_table.tree import read_tree
from radius2_qt.progress import ProgressCallback

#: The most that a rule's file may hold, in characters or bytes, and in lines.
MAX_TEXT = 20_000_000
MAX_LINES = 500_000

#: A rule's name. With no separator and no dot at its start, it cannot lead out of a folder.
NAME = re.compile(r"\w[\w+.,=()\[\]-]{0,199}")
#: The line that a rule's text begins with.
START = re.compile(r"(?m)^[ \t]*+@RULE[ \t]++(\S++)")

_READERS = {"TABLE": read_transitions, "TREE": read_tree}
_HEADING = re.compile(r"(?m)^[ \t]*+@([A-Z]\w*+).*+")
_COLOUR = re.compile(r"(?:[0-9]{1,3}+(?:[\s,]++|$)){4}((?:[0-9]{1,3}+(?:[\s,]++|$)){2})?")
_GOLDEN_TURN = 0.381966  # hues that are this far apart take long to come close again


@dataclass(frozen=True)
class RuleFile:
    """It does not know where it came from, so saving it gives no path away."""

    name: str
    #: With `\n` for line ends. It has no `@RULE` line if it came from an older `.table` or `.tree` file.
    text: str
    #: The section that such a file's whole text is.
    implied: str = ""
    #: The lines before it in a pattern's text, for the sake of errors.
    skipped: int = field(default=0, compare=False)

    def __post_init__(self) -> None:
        if not NAME.fullmatch(self.name):
            raise Radius2Error(f"'{excerpt(self.name)}' cannot be a rule's name: use letters, digits and -")
        if len(self.text) > MAX_TEXT or self.text.count("\n") > MAX_LINES:
            limit = f"{MAX_TEXT // 10**6} MB or {MAX_LINES:,} lines"
            raise TooLargeError(f"rule table {excerpt(self.name)} is too large (more than {limit})")

    @classmethod
    def of(cls, file_name: str, text: str) -> "RuleFile":
        """From a file called NAME.rule, NAME.table or NAME.tree."""
        name, _, extension = file_name.rpartition(".")
        if extension.upper() in _READERS and not START.search(text):
            return cls(name, text.rstrip(), extension.upper())
        if not (start := START.search(text)):
            raise Radius2Error(f"{excerpt(file_name, 60)} does not begin with @RULE, or is not UTF-8 text")
        return cls(start[1] if start[1].lower() == name.lower() else name, text.rstrip())

    @property
    def whole_text(self) -> str:
        """As a `.rule` file of its name."""
        if self.implied:
            return f"@RULE {self.name}\n@{self.implied}\n{self.text}\n"
        return "@RULE " + self.name + START.split(self.text, 1)[-1] + "\n"

    @property
    def has_table(self) -> bool:
        return any(name in _READERS for name in self._sections)

    def lookup(self, progress: ProgressCallback) -> Lookup:
        """From its table or its tree, whichever comes first."""
        section = next(name for name in self._sections if name in _READERS)
        try:
            return _READERS[section](self._lines(section, comment="#"), progress)
        except Radius2Error as error:
            raise type(error)(f"rule table {excerpt(self.name)}, {error}") from None

    def dressed(self, states: Sequence[CellState]) -> tuple[CellState, ...]:
        """With its colours and names. As in Golly, a line that gives none is passed over."""
        colours = dict(self._colours(len(states)))
        lines = (re.fullmatch(r"([0-9]{1,3})\s++(.+)", line.text) for line in self._lines("NAMES"))
        names = {int(found[1]): excerpt(found[2]) for found in lines if found}
        return tuple(
            state._replace(name=names.get(number, state.name), colour=colours.get(number, state.colour))
            for number, state in enumerate(states)
        )

    def with_looks_of(self, other: "RuleFile", *, overrides: bool) -> "RuleFile":
        """With another file's colours and names. Its own lines keep their numbers."""
        offered = other._sections.keys() - (() if overrides else self._sections)
        wanted = [name for name in ("COLORS", "NAMES") if name in offered]
        added = "".join(f"\n\n@{name}{other._sections[name].text.rstrip()}" for name in wanted)
        own = _HEADING.sub(lambda line: f"@OLD_{line[1]}" if line[1] in wanted else line[0], self.whole_text)
        return RuleFile(self.name, own.rstrip() + added, "", self.skipped) if added else self

    def _colours(self, count: int) -> Iterator[tuple[int, str]]:
        for line in self._lines("COLORS"):
            if not (found := _COLOUR.match(line.text)):
                continue
            numbers = [int(word) % 256 for word in re.findall("[0-9]+", found[0])]
            if found[1]:
                gradient = np.linspace(numbers[:3], numbers[3:], count - 1).round().astype(np.uint8)
                yield from ((state, "#" + rgb.tobytes().hex()) for state, rgb in enumerate(gradient, 1))
            else:
                yield numbers[0], "#" + bytes(numbers[1:]).hex()

    def _lines(self, section: str, comment: str = "\n") -> list[Line]:
        """Those that are not blank, without the space round them."""
        first, text, _ = self._sections.get(section, Line(0, ""))
        lines = [line.partition(comment)[0].strip() for line in text.split("\n")]
        return [Line(number, line, self.skipped) for number, line in enumerate(lines, first) if line]

    @cached_property
    def _sections(self) -> dict[str, Line]:
        """The first of each name, from the end of its heading."""
        if self.implied:
            return {self.implied: Line(1, self.text)}
        sections: dict[str, Line] = {}
        before, *parts = _HEADING.split(self.text)
        number = 1 + before.count("\n")
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            sections.setdefault(name, Line(number, text))
            number += text.count("\n")
        return sections


def numbered_states(count: int) -> list[CellState]:
    """For a table that gives no names or colours. Every state but 0 is alive."""

    def colour(number: int) -> str:
        rgb = colorsys.hsv_to_rgb((0.45 + number * _GOLDEN_TURN) % 1, 0.7, 1 - 0.15 * (number % 3))
        return "#" + bytes(round(255 * part) for part in rgb).hex() if count > 2 else ""

    return [CellState("Empty"), *(CellState(f"State {n}", True, colour(n)) for n in range(1, count))]
