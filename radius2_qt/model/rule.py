"""The rule: an ordinary proposal and the second thought's two thresholds, and its text."""

import re
from collections.abc import Iterable, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace

from radius2_qt.caching import cached_property
from radius2_qt.errors import ArgumentError, Radius2Error, excerpt, is_number, quotable
from radius2_qt.model.proposals import families
from radius2_qt.model.proposals.life_like import CONWAY, LifeLike
from radius2_qt.model.proposals.neighbours import MOORE
from radius2_qt.model.proposals.proposal import CellState, Proposal
from radius2_qt.model.proposals.rule_table.rule_file import RuleFile
from radius2_qt.model.proposals.rule_table.search import ANYWHERE, RuleSearch, is_table_name
from radius2_qt.model.proposals.table_proposal import TableProposal
from radius2_qt.model.proposals.tables import ORIENTATIONS, Orientation, Table

#: The positions of a 5 × 5 square less its centre. A threshold this high never acts.
OFF = 24
#: How far that square reaches.
FORECAST_RADIUS = 2

_THRESHOLD = re.compile(r"/(loss|crowd)(-?[0-9]{1,9})$", re.IGNORECASE | re.ASCII)
_LONG_MAP = re.compile(r"(?i:map)[A-Za-z0-9+/]{86}")


class UnsupportedRuleError(Radius2Error):
    """A real rule, of a family that this program does not run."""


@dataclass(frozen=True, init=False)
class Rule:
    """An ordinary proposal, the maximum tolerated loss and the crowding threshold."""

    #: The proposal's counts of neighbours that propose life however they are arranged.
    birth: Set[int]
    survival: Set[int]
    loss: int
    crowding: int
    #: To change it use `with_proposal`, as `replace` would give it the old counts.
    proposal: Proposal
    #: Other colours and names for the proposal's states.
    looks: RuleFile | None = field(compare=False)

    def __init__(
        self,
        birth: Iterable[int] = (3,),
        survival: Iterable[int] = (2, 3),
        loss: int = 5,
        crowding: int = 12,
        proposal: Proposal = CONWAY,
        looks: RuleFile | None = None,
    ) -> None:
        if not isinstance(proposal, Proposal):
            raise ArgumentError.expected("proposal", "another rule's proposal", proposal)
        if birth is not proposal.birth or survival is not proposal.survival:
            most = proposal.highest_count
            counts = _neighbour_counts("birth", birth, most), _neighbour_counts("survival", survival, most)
            if counts != (proposal.birth, proposal.survival):
                proposal, looks = proposal.with_counts(*counts), None
        values = {
            "birth": proposal.birth,
            "survival": proposal.survival,
            "loss": _up_to(OFF, "the loss threshold", loss),
            "crowding": _up_to(OFF, "the crowding threshold", crowding),
            "proposal": proposal,
            "looks": looks,
        }
        vars(self).update(values)
        if not (self.is_plain or proposal.takes_thresholds):
            kind = "rule table" if proposal.file else f"{proposal.family} rule"
            raise Radius2Error(f"a {kind} takes no thresholds")

    @classmethod
    def of(cls, proposal: Proposal, loss: int = OFF, crowding: int = OFF) -> "Rule":
        return cls(proposal.birth, proposal.survival, loss, crowding, proposal)

    @classmethod
    def from_table(cls, table: Table, loss: int = OFF, crowding: int = OFF) -> "Rule":
        return cls.of(LifeLike(table), loss, crowding)

    @classmethod
    def parse(cls, text: str, search: RuleSearch = ANYWHERE) -> "Rule":
        """Read `B3/S23/Loss5/Crowd12`. Any usual spelling or name may come before the thresholds.

        A name that is no family's notation is a rule table's, and `search` says where to look for it.
        """
        if not isinstance(text, str):
            raise ArgumentError.expected("a rule", "text such as 'B3/S23'", text)
        proposal, typed = _split_thresholds("".join(text.split()))
        thresholds = {"loss": OFF, "crowd": OFF}
        named, shown = families.text_of(proposal), excerpt(text.strip())
        if len(text.split()) == 1 and (table := _table_called(proposal, search)):
            return cls.of(table, *(thresholds | typed).values())
        if named:
            proposal, implied = _split_thresholds(named)
            thresholds |= implied
        thresholds |= typed
        try:
            if found := families.read(proposal):
                loss, crowding = thresholds.values()
                return cls(found.birth, found.survival, loss, crowding, found, search.looks(str(found)))
        except Radius2Error as error:
            raise Radius2Error(f"invalid rule {shown} ({error})") from None
        if family := families.unsupported(proposal):
            if family == "von Neumann machine":
                raise UnsupportedRuleError(f"unsupported rule {shown} (a {family} that is built into Golly)")
            but = " (hexagons run by counts or a MAP, not by letters)" if family == "hexagonal" else ""
            raise UnsupportedRuleError(f"unsupported {family} rule {shown}{but}")
        if re.search(r":[TPKCS][0-9]", proposal, re.IGNORECASE):
            raise Radius2Error(f"rule {shown} ends in a bounded grid (leave that out, and choose the field)")
        if proposal.startswith("MAP"):
            raise Radius2Error(
                f"invalid rule '{shown}' (MAP is followed by 86, 22 or 6 characters of base 64)"
            )
        if is_table_name(proposal):
            raise search.missing(text.strip())
        raise Radius2Error(f"invalid rule '{shown}' (write it like B3/S23 or B3/S23/Loss5/Crowd12)")

    @cached_property
    def states(self) -> tuple[CellState, ...]:
        return self.looks.dressed(self.proposal.states) if self.looks else self.proposal.states

    @property
    def has_marks(self) -> bool:
        """Whether some states only record the past, as History's do."""
        return any(state.is_mark for state in self.states)

    @property
    def file(self) -> RuleFile | None:
        """What has to be saved with a pattern, for it to open the same anywhere."""
        return self.proposal.file or self.looks

    @property
    def reach(self) -> int:
        """A cell's future depends on cells this far away."""
        return self.proposal.range + FORECAST_RADIUS

    @property
    def is_plain(self) -> bool:
        """Whether the second thought is off, which leaves the ordinary proposal alone."""
        return self.loss == self.crowding == OFF

    @property
    def is_totalistic(self) -> bool:
        """Whether it has two states, and goes by the count of eight neighbours and nothing else."""
        proposal = self.proposal.as_table
        return isinstance(proposal, LifeLike) and proposal.neighbours == MOORE and proposal.is_totalistic

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        """The turns and reflections of a pattern that evolve as it does."""
        return self.proposal.symmetries

    @property
    def is_isotropic(self) -> bool:
        return self.symmetries == ORIENTATIONS

    @cached_property
    def cycle(self) -> tuple["Rule", ...]:
        """The rules that step the cells on show, by generation: only itself, unless it is plain with B0."""
        proposals = self.proposal.cycle if self.is_plain else (self.proposal,)
        return (self,) if proposals == (self.proposal,) else tuple(map(Rule.of, proposals))

    def at(self, generation: int) -> "Rule":
        """The one of `cycle` that steps from this generation."""
        return self.cycle[generation % len(self.cycle)]

    @property
    def has_b0(self) -> bool:
        """Whether empty space comes alive on show, as it does only under B0 with the second thought."""
        return self.cycle[0].proposal.has_b0

    @property
    def table(self) -> Table:
        """Every neighbourhood of live cells in which a cell proposes life."""
        return self._as_table().table

    def with_table(self, table: Table) -> "Rule":
        """Another proposal of the same family, with the same thresholds."""
        return self.with_proposal(self._as_table().with_table(table))

    def with_proposal(self, proposal: Proposal) -> "Rule":
        """With the same thresholds, if that proposal takes any."""
        return self.of(proposal, self.loss, self.crowding) if proposal.takes_thresholds else self.of(proposal)

    def plain(self) -> "Rule":
        return replace(self, loss=OFF, crowding=OFF)

    @property
    def short_text(self) -> str:
        """For titles and messages, where a MAP or a long run of letters would not fit."""
        return excerpt(str(self.proposal), 24) + self._thresholds_text()

    def _as_table(self) -> TableProposal:
        if self.proposal.as_table is None:
            raise Radius2Error(f"{self.short_text} is not a table of neighbourhoods")
        return self.proposal.as_table

    def _thresholds_text(self) -> str:
        return "" if self.is_plain else f"/Loss{self.loss}/Crowd{self.crowding}"

    def __str__(self) -> str:
        return str(self.proposal) + self._thresholds_text()

    def __repr__(self) -> str:
        return f"Rule.parse({str(self)!r})"


def _table_called(name: str, search: RuleSearch) -> Proposal | None:
    """A rule that runs here by its notation, such as LifeHistory, is never a table."""
    with suppress(Radius2Error):
        if families.read(name):
            return None
    meaning = families.text_of(name)
    return search.table(name, is_alias=meaning is not None and meaning.lower() != name.lower())


def _neighbour_counts(name: str, counts: Iterable[int], most: int) -> frozenset[int]:
    if isinstance(counts, str) and counts:
        raise ArgumentError(f"{name} must be counts of neighbours, such as (2, 3): Rule.parse reads text")
    try:
        listed = list(counts)
    except TypeError:
        raise ArgumentError.expected(name, "counts of neighbours, such as (2, 3)", counts) from None
    return frozenset(_up_to(most, "neighbour count", count) for count in listed)


def _up_to(most: int, name: str, value: int) -> int:
    if not is_number(value):
        raise ArgumentError.expected(name, f"a number from 0 to {most}", value)
    if value not in range(most + 1):
        raise Radius2Error(f"{name} {quotable(value)} is not between 0 and {most}")
    return int(value)


def _split_thresholds(text: str) -> tuple[str, dict[str, int]]:
    """A MAP is known by its length, since its own last characters could spell a threshold."""
    thresholds: dict[str, int] = {}
    while not _LONG_MAP.fullmatch(text) and (found := _THRESHOLD.search(text)):
        if found[1].lower() in thresholds:
            break
        thresholds[found[1].lower()] = int(found[2])
        text = text[: found.start()]
    return text, thresholds


RADIUS_TWO = Rule()
LIFE = RADIUS_TWO.plain()
