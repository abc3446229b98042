"""Files under a plain rule with B0.

Golly stores the complement of the cells whenever empty space is alive, and so do we. Our earlier releases
stored the cells as they are, which is called literal here. Their files are turned into Golly's when read.
"""

import re
from dataclasses import replace
from typing import Literal, get_args

from radius2_qt.errors import Radius2Error
from radius2_qt.formats.pattern import Pattern
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.rule import Rule

Meaning = Literal["golly", "literal"]
MEANINGS: tuple[Meaning, ...] = get_args(Meaning)

#: Comments that leave no doubt. Golly keeps a comment when it saves the file again.
MARKS: dict[Meaning, str] = {
    "golly": "Under B0 these cells are stored as Golly stores them.",
    "literal": "Under B0 these cells are stored as they are.",
}

# How the earlier releases began a file. Golly leaves out `Gen=0`, and they could not run B0 on the plane.
_EARLIER_MACROCELL = re.compile(r"\[M2\] \(Radius Two\)\n")
_EARLIER_RLE = re.compile(
    r"#CXRLE Pos=-?[0-9]++,-?[0-9]++ Gen=[0-9]++\n(?>#[NOC](?: .*+)?\n)*+"
    r"(?P<header>)x = [0-9]++, y = [0-9]++, rule = (?:B0|MAP)[^:\n]*+:[TP][0-9]++,[0-9]++\n"
)
_KEPT_BY_US = re.compile(r"(?m)^#C From: ")


class AmbiguousB0Error(Radius2Error):
    """The file could be Golly's or an earlier release's. Read it again with a `Meaning`."""


def follows_golly(rule: Rule | None) -> bool:
    return rule is not None and rule.proposal.has_b0 and not rule.has_b0


def mark_for(rule: Rule | None) -> str:
    """The line that a writer adds, if any."""
    return f"#C {MARKS['golly']}\n" if follows_golly(rule) else ""


def marked_as_ours(text: str) -> str:
    """For text that only we can have written, as in a PNG."""
    found = _EARLIER_RLE.match(text)
    if not found or MARKS["golly"] in found[0]:
        return text
    return f"{text[: found.start('header')]}#C {MARKS['literal']}\n{text[found.start('header') :]}"


def without_mark(pattern: Pattern) -> tuple[Pattern, Meaning | None]:
    """The mark is not one of the pattern's own comments."""
    meanings = {mark: meaning for meaning, mark in MARKS.items()}
    comments = pattern.info.comments
    info = replace(pattern.info, comments=tuple(line for line in comments if line not in meanings))
    return replace(pattern, info=info), next((meanings[line] for line in comments if line in meanings), None)


def as_golly_stores(pattern: Pattern, text: str, meaning: Meaning | None) -> Pattern:
    """`text` is what the pattern was read from. With no `meaning`, that must show who wrote it."""
    if not _is_complemented(pattern):
        return pattern
    is_literal = meaning == "literal" if meaning else _is_from_earlier_release(pattern, text)
    return complemented(pattern) if is_literal else pattern


def complemented(pattern: Pattern) -> Pattern:
    """From literal cells to Golly's, for a pattern whose rule `follows_golly`."""
    if not _is_complemented(pattern):
        return pattern
    state = pattern.to_state()
    if not state.field.is_bounded:
        raise Radius2Error("under B0, literal cells need a bounded field, and the file names none")
    x, y = state.field.centre
    cells = Cells.filled(state.field.rect) - state.live
    return replace(pattern, content=cells.moved(-x, -y), box=None)


def _is_complemented(pattern: Pattern) -> bool:
    rule = pattern.rule
    return bool(rule and follows_golly(rule) and (len(rule.cycle) == 1 or pattern.generation % 2))


def _is_from_earlier_release(pattern: Pattern, text: str) -> bool:
    if not (rle := _EARLIER_RLE.match(text)):
        return _EARLIER_MACROCELL.match(text) is not None
    if pattern.generation and not _KEPT_BY_US.search(rle[0]):
        raise AmbiguousB0Error(
            "under B0, Golly stores the complement of the cells and earlier releases of Radius Two did not, "
            "and this file could be from either"
        )
    return True
