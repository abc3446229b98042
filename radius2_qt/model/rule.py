"""The rule's four parameters, and its text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from radius2_qt.errors import Radius2Error, excerpt

#: The positions of a 5 × 5 square less its centre. A threshold this high never acts.
OFF = 24

_LIFE_NAMES = {"life", "conway", "conwayslife", "conway'slife"}
_SPELLINGS = [
    re.compile(r"b(?P<birth>[0-9]*)(?:[/_]?s(?P<survival>[0-9]*)|/)?"),
    re.compile(r"s(?P<survival>[0-9]*)[/_]?b(?P<birth>[0-9]*)"),
    re.compile(r"(?P<survival>[0-9]*)/(?P<birth>[0-9]*)"),
]
_THRESHOLD = re.compile(r"/(loss|crowd)(-?[0-9]{1,9})$")
_OTHER_FAMILIES = [
    (r"[bs]?[0-9]*/[bs]?[0-9]*/[cg]?[0-9]+[hv]?|g[0-9]+b[0-9]*s[0-9]*", "multi-state (Generations)"),
    (r"[bs0-9/]*[0-9][bs0-9/]*h", "hexagonal"),
    (r"[bs0-9/]*[0-9][bs0-9/]*v", "von Neumann"),
    (r"[bs]([0-9](-?[aceijknqrtwyz]+)?)*[/_]?[bs]([0-9](-?[aceijknqrtwyz]+)?)*|map.{20,}", "non-totalistic"),
    (r"r[0-9]+,.*", "Larger than Life"),
]


class UnsupportedRuleError(Radius2Error):
    """A real rule, of a family that this program does not run."""


@dataclass(frozen=True, init=False)
class Rule:
    """Birth and survival counts, the maximum tolerated loss and the crowding threshold."""

    birth: frozenset[int]
    survival: frozenset[int]
    loss: int
    crowding: int

    def __init__(
        self, birth: Iterable[int] = (3,), survival: Iterable[int] = (2, 3), loss: int = 5, crowding: int = 12
    ) -> None:
        for name, counts in (("birth", list(birth)), ("survival", list(survival))):
            for count in counts:
                if count not in range(9):
                    raise Radius2Error(f"neighbour count {count} is not between 0 and 8")
            object.__setattr__(self, name, frozenset(map(int, counts)))
        for name, value in (("loss", loss), ("crowding", crowding)):
            if value not in range(OFF + 1):
                raise Radius2Error(f"the {name} threshold {value} is not between 0 and {OFF}")
            object.__setattr__(self, name, int(value))

    @classmethod
    def parse(cls, text: str) -> "Rule":
        """Read `B3/S23/Loss5/Crowd12` or any usual spelling of a Life-like rule."""
        counts = "".join(text.lower().split())
        thresholds: dict[str, int] = {}
        while (found := _THRESHOLD.search(counts)) and found[1] not in thresholds:
            thresholds[found[1]] = int(found[2])
            counts = counts[: found.start()]
        if counts in _LIFE_NAMES:
            counts = "b3/s23"
        shown = excerpt(text.strip())
        for spelling in _SPELLINGS:
            if found := spelling.fullmatch(counts):
                birth, survival = map(int, found["birth"]), map(int, found["survival"] or "")
                try:
                    return cls(birth, survival, thresholds.get("loss", OFF), thresholds.get("crowd", OFF))
                except Radius2Error as error:
                    raise Radius2Error(f"invalid rule {shown} ({error})") from None
        for pattern, family in _OTHER_FAMILIES:
            if len(counts) < 200 and re.fullmatch(pattern, counts):
                raise UnsupportedRuleError(f"unsupported {family} rule {shown}")
        raise Radius2Error(f"invalid rule '{shown}' (write it like B3/S23 or B3/S23/Loss5/Crowd12)")

    @property
    def is_plain(self) -> bool:
        """Whether the second thought is off, which leaves an ordinary Life-like rule."""
        return self.loss == self.crowding == OFF

    def plain(self) -> "Rule":
        return replace(self, loss=OFF, crowding=OFF)

    def __str__(self) -> str:
        birth, survival = ("".join(map(str, sorted(counts))) for counts in (self.birth, self.survival))
        second_thought = "" if self.is_plain else f"/Loss{self.loss}/Crowd{self.crowding}"
        return f"B{birth}/S{survival}{second_thought}"

    def __repr__(self) -> str:
        return f"Rule.parse({str(self)!r})"


RADIUS_TWO = Rule()
LIFE = RADIUS_TWO.plain()
