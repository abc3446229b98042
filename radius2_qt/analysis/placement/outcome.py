"""What comes of a placement, as cells and in words."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.number_text import short_number

_MOST_KINDS_NAMED = 3
_LEAST_GAIN_TOLD = 200


class Goal(StrEnum):
    NOTHING = "leaves nothing"
    KEEP = "keeps the target"
    SHIP = "sends a ship out"


class Ship(NamedTuple):
    name: str
    #: The cell at its middle, and how far it goes in a period.
    x: int
    y: int
    dx: int
    dy: int


@dataclass(frozen=True)
class PasteOutcome:
    """It covers the paste and whatever the paste affects. The rest of the field is left out."""

    #: The generation of the paste, and the last one that was run. All that is said holds up to there.
    start: int
    followed_to: int
    #: The generation by which the paste's effect has settled, if it has.
    settled_by: int | None = None
    #: The whole field has provably settled, so what is said holds for ever.
    is_final: bool = False
    #: The cells of `kept`, `passing`, `made` and `sent`, and any that cycle, as they are at `settled_by`.
    left: Cells = NO_CELLS
    #: The cells that are on the field now, of the objects that will be gone.
    lost: Cells = NO_CELLS
    #: Names, one for each object. These stay in place, are the paste's or are touched or saved, and survive.
    kept: tuple[str, ...] = ()
    #: The spaceships that fly on: the paste's, and those that it saves.
    passing: tuple[Ship, ...] = ()
    gone: tuple[str, ...] = ()
    #: New objects that stay in place, and new spaceships.
    made: tuple[str, ...] = ()
    sent: tuple[Ship, ...] = ()
    #: The kinds of spaceship in endless streams that the paste starts, and in those that it stops.
    streams: tuple[str, ...] = ()
    stopped: tuple[str, ...] = ()
    #: Cells are left that repeat where they are, but not by themselves: a gun, or something held by a wall.
    has_cycle: bool = False
    #: The field would have had cells that are no objects of the present, and now will not.
    changes_more: bool = False
    #: Something that stayed in place is among what is gone.
    breaks_target: bool = False
    #: If it has not settled: how many more live cells the field has at `followed_to` than without the paste.
    gain: int = 0

    @property
    def has_reaction(self) -> bool:
        new = self.made, self.sent, self.streams, self.has_cycle
        return any((*new, self.gone, self.stopped, self.changes_more)) or self.settled_by != self.start

    def meets(self, goal: Goal) -> bool:
        if self.settled_by is None or not self.has_reaction:
            return False
        if goal == Goal.NOTHING:
            return not (self.left or self.streams or self.changes_more)
        if goal == Goal.SHIP:
            return bool(self.sent or self.streams)
        return bool(self.kept) and not (self.breaks_target or self.changes_more)

    @property
    def sentence(self) -> str:
        """Such as "The eater survives, the glider is gone, by generation 31"."""
        if self.settled_by is None:
            growth = f", with {self.gain:,} more live cells" if self.gain >= _LEAST_GAIN_TOLD else ""
            return f"Not settled by generation {short_number(self.followed_to)}{growth}"
        clauses = self._clauses()
        if not self.has_reaction:
            return "Nothing reacts: " + ", ".join(clauses) if clauses else "No live cell changes"
        if self.settled_by != self.start:
            clauses.append(f"by generation {short_number(self.settled_by)}")
        text = ", ".join(clauses)
        return text[0].upper() + text[1:]

    @property
    def caveat(self) -> str:
        if self.is_final or self.settled_by is None:
            return ""
        return f"Checked to generation {short_number(self.followed_to)}: the field as a whole has not settled"

    def __str__(self) -> str:
        return ". ".join(filter(None, (self.sentence, self.caveat)))

    def _clauses(self) -> list[str]:
        sent = [ship.name for ship in self.sent if ship.name not in self.streams]
        clauses = [
            _clause(self.kept, "the", "survives", "survive"),
            _clause([ship.name for ship in self.passing], "the", "flies on", "fly on"),
            _clause(self.gone, "the", "is gone", "are gone"),
            *(f"the stream of {_plural(name)} is stopped" for name in self.stopped),
            "other cells end up differently" * self.changes_more,
            _clause([*self.made, *["repeating pattern"] * self.has_cycle], "a", "is left", "are left"),
            _clause(sent, "a", "flies off", "fly off"),
            *(f"a stream of {_plural(name)} flies off" for name in self.streams),
            "nothing is left there" * self.meets(Goal.NOTHING),
        ]
        return list(filter(None, clauses))


def _clause(names: list[str] | tuple[str, ...], article: str, singular: str, plural: str) -> str:
    """The commonest come first, and a long list ends in a count."""
    if not names:
        return ""
    kinds = sorted(Counter(names).items(), key=lambda kind: (-kind[1], kind[0]))
    named = kinds if len(kinds) <= _MOST_KINDS_NAMED else kinds[: _MOST_KINDS_NAMED - 1]
    items = [_counted(name, count, article) for name, count in named]
    if others := len(names) - sum(count for _, count in named):
        items.append(f"{others:,} other objects")
    listed = " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
    return f"{listed} {singular if len(names) == 1 else plural}"


def _counted(name: str, count: int, article: str) -> str:
    if count > 1:
        return f"{count:,} {_plural(name)}"
    return f"{'an' if article == 'a' and name.startswith((*'aeiou', 'hour')) else article} {name}"


def _plural(name: str) -> str:
    for link in (" with ", " on "):
        if link in name:
            head, _, tail = name.partition(link)
            return _plural(head) + link + tail
    for ending, plural in (
        ("loaf", "loaves"),
        ("ry", "ries"),
        ("ss", "sses"),
        ("us", "uses"),
        ("ch", "ches"),
    ):
        if name.endswith(ending):
            return name.removesuffix(ending) + plural
    return name if name.endswith("s") else name + "s"
