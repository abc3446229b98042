"""The families of rules, written out cell by cell on dicts of states. It shares no code with the program."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from tests import grid_oracle
from tests.oracle import COUNTED, LIVING, square

NEIGHBOURS = {
    "": square(1),
    "H": [offset for offset in square(1) if offset not in [(1, -1), (-1, 1)]],
    "V": [(0, -1), (-1, 0), (1, 0), (0, 1)],
}


@dataclass(frozen=True)
class Spec:
    """`kind` is "", "History", "Super", or the number of a Generations rule's states."""

    birth: frozenset
    survival: frozenset
    grid: str = ""
    kind: str | int = ""
    loss: int = 24
    crowding: int = 24

    def __str__(self):
        birth, survival = ("".join(map(str, sorted(counts))) for counts in (self.birth, self.survival))
        if self.is_generations:
            text = f"{survival}/{birth}/{self.kind}{self.grid}"
        else:
            text = f"B{birth}/S{survival}{self.grid}{self.kind}"
        return f"{text}/Loss{self.loss}/Crowd{self.crowding}"

    @property
    def is_generations(self):
        return isinstance(self.kind, int)

    @property
    def state_count(self):
        return {"": 2, "History": 7, "Super": 26}.get(self.kind, self.kind)

    def is_alive(self, state):
        return state == 1 if self.is_generations else state % 2 == 1

    def is_barred(self, state, near):
        if self.is_generations:
            return state > 1
        return state == 6 or (6 in near and (state % 2 == 1 or state == 8 or state >= 13))

    def if_living(self, state, near):
        if self.is_alive(state):
            return state
        if state in (4, 8):
            return state - 1
        parents = {other for other in near if self.is_alive(other)}
        high = max(parents, default=0)
        if high >= 9 and parents in ({high}, {high, 3 if high >= 13 else 7}):
            return high
        return 13 if parents and all(parent == 7 or parent >= 13 for parent in parents) else 1

    def if_not_living(self, state, near):
        if self.kind == "" or self.is_generations:
            return state and (state + 1) % self.state_count
        if 6 in near and (state in (7, 8) or state >= 13):
            return 0
        if self.is_alive(state):
            return 4 if state == 5 else state + 1 if state <= 11 else 0
        if state < 14:
            return state
        is_touched = 14 in near or any(map(self.is_alive, near))
        labels = {
            14: 0,
            16: 14 if is_touched else 16,
            24: 18 if is_touched or 18 in near else 24,
            18: 22 if 22 in near else 18,
            22: 20 if 20 in near else 22,
            20: 18 if 18 in near else 20,
        }
        return labels.get(state, state)


@lru_cache(maxsize=8)
def _surroundings(field, offsets):
    """A function from a position to those at these offsets from it. It remembers them for later steps."""
    home = cache(partial(grid_oracle.home, field))
    return cache(lambda x, y: [home(x + dx, y + dy) for dx, dy in offsets])


def step(cells, spec, field, generation=0):
    """The next states, without 0s, and their counts. Under a plain B0 rule they are as Golly shows them."""
    is_emulated = 0 in spec.birth and spec.loss == spec.crowding == 24
    stays_full = len(NEIGHBOURS[spec.grid]) in spec.survival
    is_inverted, will_be_inverted = (
        is_emulated and (stays_full or n % 2 == 1) for n in (generation, generation + 1)
    )
    positions = grid_oracle.positions(field, cells)
    neighbours_of, area_of = (
        _surroundings(field, tuple(each)) for each in (NEIGHBOURS[spec.grid], square(2))
    )
    near = {p: [cells.get(other, 0) for other in neighbours_of(*p)] for p in positions}
    live = {p for p, state in cells.items() if spec.is_alive(state)}
    counted = {state for state in range(spec.state_count) if spec.is_alive(state) != is_inverted}
    barred = {p for p in positions if spec.is_barred(cells.get(p, 0), near[p])}

    def proposes(position):
        count = sum(map(counted.__contains__, near[position]))
        counts = spec.survival if (position in live) != is_inverted else spec.birth
        return (count in counts) != will_be_inverted

    proposals = set(filter(proposes, positions - barred))

    def outcome(position):
        if position not in live and position not in proposals:
            return "stays_dead"
        current, projected = (sum(map(group.__contains__, area_of(*position))) for group in (live, proposals))
        if projected > spec.crowding:
            return "crowding_death" if position in live else "blocked_birth"
        if position in proposals:
            return "survives" if position in live else "birth"
        return "protected" if current - projected > spec.loss and position not in barred else "ordinary_death"

    outcomes = {position: outcome(position) for position in positions}
    after = {
        p: (spec.if_living if outcomes[p] in LIVING else spec.if_not_living)(cells.get(p, 0), near[p])
        for p in positions
    }
    tally = Counter(outcomes.values())
    counts = sum(tally[name] for name in LIVING), *(tally[name] for name in COUNTED)
    return {position: state for position, state in after.items() if state}, counts
