"""A rule table as a family of rules. Every state but 0 is alive, and there is no second thought."""

from dataclasses import dataclass, field

import numpy as np

from radius2_qt.caching import cached_property
from radius2_qt.errors import excerpt
from radius2_qt.model.cells.cell_set import CellSet
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.tiles import Bools, Bytes
from radius2_qt.model.proposals.neighbours import HEXAGONAL
from radius2_qt.model.proposals.proposal import CellState, Family, Proposal, Proposed, Reason
from radius2_qt.model.proposals.rule_table.lookup import NE, NW, SE, SW, C, E, Lookup, N, S, W
from radius2_qt.model.proposals.rule_table.rule_file import RuleFile, numbered_states
from radius2_qt.model.proposals.state_grid import count_round
from radius2_qt.model.proposals.tables import Orientation
from radius2_qt.progress import ProgressCallback, ignore_progress

#: In the order of a table's line.
_COMPASS = {N: "N", NE: "NE", E: "E", SE: "SE", S: "S", SW: "SW", W: "W", NW: "NW"}


@dataclass(frozen=True)
class RuleTable(Proposal):
    source: RuleFile = field(repr=False)
    lookup: Lookup = field(repr=False, compare=False)

    takes_thresholds = False

    @classmethod
    def read(cls, file: RuleFile, progress: ProgressCallback = ignore_progress) -> "RuleTable":
        """It keeps the file as it will be saved with a pattern, so that reading that gives an equal rule."""
        lookup, saved = file.lookup(progress), RuleFile(file.name, file.whole_text.rstrip())
        return cls(saved, lookup)

    @property
    def family(self) -> str:
        return FAMILY.name

    @cached_property
    def states(self) -> tuple[CellState, ...]:
        return self.file.dressed(numbered_states(self.lookup.state_count))

    @property
    def offsets(self) -> tuple[tuple[int, int], ...]:
        return self.lookup.neighbours.offsets

    @property
    def is_hexagonal(self) -> bool:  # type: ignore[override]
        return self.lookup.neighbours == HEXAGONAL

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        return self.lookup.symmetries

    @cached_property
    def has_b0(self) -> bool:
        return bool(self.lookup.next_states(np.zeros((len(self.lookup.inputs), 1), np.uint8)).item())

    @property
    def as_lookup(self) -> Lookup:
        return self.lookup

    @property
    def file(self) -> RuleFile:
        return self.source

    def propose(self, states: Bytes) -> Proposed:
        return Proposed(self._next_states(states) > 0, count_round(states > 0, self.lookup.neighbours))

    def commit(self, states: Bytes, lives: Bools) -> Bytes:
        return self._next_states(states) * lives

    def live(self, planes: Planes) -> CellSet:
        return planes.occupied

    def reason(self, square: Bytes) -> Reason:
        near = [(word, square[1 + y, 1 + x]) for (x, y), word in _COMPASS.items() if (x, y) in self.offsets]
        facts = "the states " + ", ".join(f"{word} {state}" for word, state in near) + " round it"
        line = self.lookup.deciding_line(np.array([square[1 + y, 1 + x] for x, y in self.lookup.inputs]))
        if line is None:
            return Reason(facts, f"no line of {excerpt(str(self))} matches, which leaves a cell as it is")
        place = f"line {line.number} of {excerpt(str(self))}"
        return Reason(
            facts, f"{place}, “{excerpt(line.text, 80)}”, gives state {self._next_states(square).item()}"
        )

    def sentences(self) -> list[str]:
        looking = f"Every position is in one of {len(self.states)} states, and looks at its"
        return [f"{looking} {self.lookup.neighbours.words}.", self.lookup.sentence()]

    def _next_states(self, states: Bytes) -> Bytes:
        """Of all but the outer cells."""
        height, width = states.shape[-2:]
        shifted = {
            (dx, dy): states[..., 1 + dy : height - 1 + dy, 1 + dx : width - 1 + dx]
            for dx, dy in self.lookup.inputs
        }
        # Most of a field is empty space, which is looked up once.
        is_near = np.logical_or.reduce(list(shifted.values()))
        found = self.lookup.next_states(
            np.pad([each[is_near] for each in shifted.values()], ((0, 0), (1, 0)))
        )
        after = np.full_like(shifted[C], found[0])
        after[is_near] = found[1:]
        return after

    def __str__(self) -> str:
        return self.file.name


#: A table has a name and no notation: `search` finds it.
FAMILY = Family("Rule table", lambda _text: None, {"WireWorld": "WireWorld"})
