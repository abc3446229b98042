"""A 3D rule's birth and survival counts, and its three notations."""

import re
from dataclasses import dataclass

from radius2_qt.errors import Radius2Error, excerpt
from radius2_qt.number_text import counts_in_words, span_texts, spans

NEIGHBOURS = 26

_NUMBER = "(-?[0-9]{1,9})"
_BOUNDS = re.compile(rf"(?:r=?)?\(?{_NUMBER},{_NUMBER},{_NUMBER},{_NUMBER}\)?")
_BAYS = re.compile("(?:life)?([0-9])([0-9])([0-9])([0-9])")
_SPAN = r"[0-9]{1,9}(?:\.\.[0-9]{1,9})?"
_COUNTS = rf"((?:{_SPAN}(?>,{_SPAN})*+)?)"
_GOLLY = re.compile(rf"3d{_COUNTS}/{_COUNTS}([fvceh]?)")
_OTHER_NEIGHBOURHOODS = {"f": "face", "v": "face", "c": "corner", "e": "edge", "h": "hexahedral"}


@dataclass(frozen=True)
class CubeRule:
    birth: frozenset[int]
    survival: frozenset[int]

    @classmethod
    def from_bounds(cls, r1: int, r2: int, r3: int, r4: int) -> "CubeRule":
        """Born with r1 to r2 neighbours; dies with more than r3 or fewer than r4."""
        for name, count in (("r1", r1), ("r2", r2), ("r3", r3), ("r4", r4)):
            if not 0 <= count <= NEIGHBOURS:
                raise Radius2Error(f"the count {name} must be 0 to {NEIGHBOURS} neighbours, not {count}")
        if r1 > r2:
            raise Radius2Error(f"no cell could be born, as r1 = {r1} is more than r2 = {r2}")
        if r4 > r3:
            raise Radius2Error(f"no cell could survive, as r4 = {r4} is more than r3 = {r3}")
        return cls(_span(r1, r2), _span(r4, r3))

    @classmethod
    def parse(cls, text: str) -> "CubeRule":
        """Read `R=(6,6,7,5)`, Carter Bays's `5766` or Golly's `3D5..7/6`, which are all one rule."""
        plain, shown = "".join(text.lower().split()), excerpt(text.strip())
        golly = _GOLLY.fullmatch(plain)
        if golly and golly[3]:
            raise Radius2Error(
                f"unsupported {_OTHER_NEIGHBOURHOODS[golly[3]]} neighbourhood in the rule {shown} "
                f"(only the Moore neighbourhood of {NEIGHBOURS} cells runs here)"
            )
        if re.fullmatch("(busyboxes|bb)[mw]?", plain):
            raise Radius2Error(f"unsupported Busy Boxes rule {shown}")
        try:
            if golly:
                return cls(_listed(golly[2]), _listed(golly[1]))
            if found := _BOUNDS.fullmatch(plain):
                return cls.from_bounds(*map(int, found.groups()))
            if found := _BAYS.fullmatch(plain):
                least, most, first, last = map(int, found.groups())
                return cls(_span(first, last), _span(least, most))
        except Radius2Error as error:
            raise Radius2Error(f"invalid 3D rule {shown} ({error})") from None
        raise Radius2Error(f"invalid 3D rule '{shown}' (write it like R=(6,6,7,5), 5766 or 3D5..7/6)")

    @staticmethod
    def is_named_by(text: str) -> bool:
        """Whether a rule's text is in one of the 3D notations, valid or not."""
        plain = "".join(text.lower().split())
        return any(notation.fullmatch(plain) for notation in (_BOUNDS, _BAYS, _GOLLY))

    @property
    def bounds(self) -> tuple[int, int, int, int] | None:
        """r1 to r4, if birth and survival are each one unbroken span of counts."""
        births, survivals = spans(self.birth), spans(self.survival)
        if len(births) != 1 or len(survivals) != 1:
            return None
        (r1, r2), (r4, r3) = births[0], survivals[0]
        return r1, r2, r3, r4

    def notations(self) -> list[str]:
        """Every way to write it. Only Golly's, the last, can name every rule."""
        if self.bounds is None:
            return [str(self)]
        r1, r2, r3, r4 = self.bounds
        bays = [f"{r4}{r3}{r1}{r2}"] if max(self.bounds) < 10 else []
        return [f"R=({r1},{r2},{r3},{r4})", *bays, str(self)]

    def sentence(self) -> str:
        birth = "No cell is ever born."
        if self.birth:
            birth = f"A cell is born with {counts_in_words(self.birth)} of its {NEIGHBOURS} neighbours alive."
        if not self.survival:
            return f"{birth} No cell survives."
        return f"{birth} It survives with {counts_in_words(self.survival)}, and otherwise dies."

    def __str__(self) -> str:
        survival, birth = (",".join(span_texts(counts, "..")) for counts in (self.survival, self.birth))
        return f"3D{survival}/{birth}"


def _span(first: int, last: int) -> frozenset[int]:
    if max(first, last) > NEIGHBOURS:
        raise Radius2Error(f"neighbour count {max(first, last)} is not between 0 and {NEIGHBOURS}")
    if first > last:
        raise Radius2Error(f"the range from {first} to {last} runs backwards")
    return frozenset(range(first, last + 1))


def _listed(text: str) -> frozenset[int]:
    ends = (item.split("..") for item in text.split(",") if item)
    return frozenset(count for end in ends for count in _span(int(end[0]), int(end[-1])))


DEFAULT_CUBE_RULE = CubeRule.from_bounds(3, 4, 3, 2)
