"""A `@TABLE`: transitions, of which the first that matches gives a cell its next state.

A line stands for a transition for each value of its bound variables, in each arrangement that the symmetry
allows. Each has a set of states for every input. They are kept as bits, so 64 are tried at once.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, permutations

import numpy as np
from numpy.typing import NDArray

from radius2_qt.errors import Radius2Error, TooLargeError, excerpt
from radius2_qt.model.cells.tiles import Bytes, Ints
from radius2_qt.model.proposals.neighbours import HEXAGONAL, MOORE, VON_NEUMANN, Neighbours
from radius2_qt.model.proposals.rule_table.lookup import NE, NW, SE, SW, C, E, Line, Lookup, N, Offsets, S, W
from radius2_qt.model.proposals.tables import ORIENTATIONS, Orientation
from radius2_qt.number_text import counted, or_list
from radius2_qt.progress import ProgressCallback, stage

#: The most transitions that a table may expand to.
MAX_TRANSITIONS = 2_000_000
#: The most for transitions × states, which is what the memory goes by: up to 9 bits for each.
MAX_SIZE = 64_000_000

#: The most lines that begin with `var`.
MAX_VARIABLES = 50_000

_WORDS_AT_ONCE = 2**20
_IN_A_ROW = Neighbours("", 0o050, "2 neighbours in its row")
_SQUARE = ("rotate4", "rotate4reflect", "reflect_horizontal")
#: By name: the neighbours, their order in a line, and the symmetries besides `none` and `permute`.
_NEIGHBOURHOODS: dict[str, tuple[Neighbours, Offsets, tuple[str, ...]]] = {
    "vonNeumann": (VON_NEUMANN, (N, E, S, W), _SQUARE),
    "Moore": (MOORE, (N, NE, E, SE, S, SW, W, NW), (*_SQUARE, "rotate8", "rotate8reflect")),
    "hexagonal": (HEXAGONAL, (N, E, SE, S, W, NW), ("rotate2", "rotate3", "rotate6", "rotate6reflect")),
    "oneDimensional": (_IN_A_ROW, (W, E), ("reflect",)),
}
_SETTINGS = ("n_states", "neighborhood", "symmetries")
_SETTING = re.compile(rf"(?i)({'|'.join(_SETTINGS)})\s*+:\s*+(.*)")
_VARIABLE = re.compile(r"(?i)var\s++([^\s={},]++)[\s={]([^=]*+|\s*+=[^=]*+)")


@dataclass(frozen=True, eq=False)
class Transitions(Lookup):
    state_count: int
    neighbours: Neighbours
    inputs: Offsets
    symmetries: tuple[Orientation, ...]
    #: By input and state, a bit for each transition that accepts it. The last accepts everything.
    accepting: Ints
    #: Each transition's next state. That of the last is -1: the cell stays.
    outputs: NDArray[np.int16]
    lines: tuple[Line, ...]
    #: For each line, the number of transitions up to its end.
    ends: Ints

    def next_states(self, neighbourhoods: Bytes) -> Bytes:
        samples, kinds = _distinct(neighbourhoods, self.state_count)
        outputs = self.outputs[self._first_matches(samples)]
        states: Bytes = np.where(outputs < 0, samples[0], outputs).astype(np.uint8)[kinds]
        return states

    def deciding_line(self, neighbourhood: Bytes) -> Line | None:
        index = int(np.searchsorted(self.ends, self._first_matches(neighbourhood[:, None])[0], "right"))
        return self.lines[index] if index < len(self.lines) else None

    def can_change(self, centres: Collection[int], others: Collection[int]) -> bool:
        possible = np.bitwise_and.reduce(np.bitwise_or.reduce(self.accepting[1:, list(others)], axis=1))
        for centre in centres:
            bits = np.unpackbits((possible & self.accepting[0, centre]).view(np.uint8), bitorder="little")
            if (self.outputs[np.flatnonzero(bits)[:-1]] != centre).any():
                return True
        return False

    def sentence(self) -> str:
        lines = counted(len(self.lines), "line")
        return f"Its table has {lines}. The first that matches gives the next state, and with none it stays."

    def _first_matches(self, neighbourhoods: Bytes) -> Ints:
        firsts = np.empty(neighbourhoods.shape[1], np.int64)
        length = max(1, _WORDS_AT_ONCE // self.accepting.shape[2])
        for start in range(0, len(firsts), length):
            part = neighbourhoods[:, start : start + length]
            matches = self.accepting[0, part[0]]
            for accepting, states in zip(self.accepting[1:], part[1:], strict=True):
                matches &= accepting[states]
            places = (matches != 0).argmax(axis=1)
            words = matches[np.arange(len(places)), places].view(np.uint64)
            firsts[start : start + length] = 64 * places + np.bitwise_count(~words & (words - np.uint64(1)))
        return firsts


def read_transitions(lines: Sequence[Line], progress: ProgressCallback) -> Transitions:
    settings: dict[str, Line] = {}
    for line in lines:
        if not (found := _SETTING.fullmatch(line.text)) or found[1].lower() in settings:
            break
        settings[found[1].lower()] = line._replace(text=found[2])
    body = lines[len(settings) :]
    if missing := [f"{name}:" for name in _SETTINGS if name not in settings]:
        fault = f"the table has not begun with {or_list(missing)}"
        raise body[0].error(fault) if body else Radius2Error(fault)
    expansion = _Expansion(*(settings[name] for name in _SETTINGS))
    for index, line in enumerate(body):
        progress(0.8 * index / len(body))
        expansion.add(line)
    return expansion.finish(stage(progress, 0.8, 1))


class _Expansion:
    """Sets of states go by number. The set of one state has the state's."""

    def __init__(self, states: Line, neighbourhood: Line, symmetry: Line) -> None:
        self._state_count = states.state_count(states.text)
        self._neighbours, self._ring, others = _NEIGHBOURHOODS[_one_of(neighbourhood, list(_NEIGHBOURHOODS))]
        self._symmetry = _one_of(symmetry, ["none", *others, "permute"])
        #: The states that a word stands for, and the number of their set. A state's numeral is such a word.
        self._words = {str(state): (bytes([state]), state) for state in range(self._state_count)}
        self._definitions = 0
        self._sets = {bytes([state]): state for state in range(self._state_count)}
        self._lines: list[Line] = []
        #: For each line, a row for each transition: the sets of its inputs, and its output.
        self._rows: list[NDArray[np.int32]] = []
        self._most = min(MAX_TRANSITIONS, MAX_SIZE // self._state_count)
        self._count = 0

    def add(self, line: Line) -> None:
        if ":" in line.text and _SETTING.fullmatch(line.text):
            raise line.error("a table has one n_states:, one neighborhood: and one symmetries:")
        if found := _VARIABLE.fullmatch(line.text):
            if not (words := re.findall(r"[^\s={},]+", found[2])):
                raise line.error("the variable has no states")
            self._definitions += 1
            if self._definitions > MAX_VARIABLES:
                raise line.error(f"the table has more than {MAX_VARIABLES:,} variables", TooLargeError)
            parts = dict.fromkeys(self._meaning(word, line)[0] for word in words)
            states = bytes(dict.fromkeys(b"".join(parts)))
            self._words[found[1]] = states, self._sets.setdefault(bytes(sorted(states)), len(self._sets))
        else:
            self._add_transition(self._entries(line), line)

    def finish(self, progress: ProgressCallback) -> Transitions:
        members = np.eye(self._state_count, len(self._sets) + 1, dtype=np.bool_)
        for states, number in islice(self._sets.items(), self._state_count, None):
            members[np.frombuffer(states, np.uint8), number] = True
        members[:, -1] = True
        inputs = (C, *self._ring)
        rows = np.concatenate([*self._rows, np.full((1, len(inputs) + 1), -1, np.int32)])
        accepting = np.zeros((len(inputs), self._state_count, (len(rows) + 63) // 64), np.int64)
        for place, bits in enumerate(accepting.view(np.uint8)):
            progress(place / len(inputs))
            packed = np.packbits(members.take(rows[:, place], axis=1), axis=1, bitorder="little")
            bits[:, : packed.shape[1]] = packed
        ends = np.cumsum([len(each) for each in self._rows], dtype=np.int64)
        return Transitions(
            *(self._state_count, self._neighbours, inputs, self._orientations()),
            *(accepting, rows[:, -1].astype(np.int16), tuple(self._lines), ends),
        )

    def _entries(self, line: Line) -> list[str]:
        words, wanted = line.text.replace(",", " ").split(), len(self._ring) + 2
        if self._state_count <= 10 and "," not in line.text and words[0].isdecimal() and len(words[0]) > 1:
            words = [*words[0], *words[1:]]
        # A remark may follow, as Golly reads no further. One more state is a mistake.
        extra = words[wanted] if len(words) > wanted else ""
        if len(words) < wanted or extra.isdecimal() or extra in self._words:
            raise line.error(f"a transition has {wanted} entries in this neighbourhood, not {len(words)}")
        return words[:wanted]

    def _meaning(self, word: str, line: Line) -> tuple[bytes, int]:
        if word in self._words:
            return self._words[word]
        if not word.isdecimal():
            raise line.error(f"'{excerpt(word, 20)}' is neither a state nor a variable")
        state = line.integer(word, "a state", range(self._state_count))
        return bytes([state]), state

    def _add_transition(self, words: list[str], line: Line) -> None:
        sets = [(self._words.get(word) or self._meaning(word, line))[1] for word in words]
        variables = [words[at] for at, number in enumerate(sets) if number >= self._state_count]
        if variables.count(words[-1]) == 1:
            raise line.error(f"the next state '{excerpt(words[-1], 20)}' is not among the inputs")
        choices = []
        if len(set(variables)) < len(variables):
            # Where several values match, Golly's order decides: the first name's value changes fastest.
            bound = sorted({word for word in variables if variables.count(word) > 1}, reverse=True)
            sets = [-1 - bound.index(word) if word in bound else sets[at] for at, word in enumerate(words)]
            choices = [self._words[word][0] for word in bound]
        ring = sets[1:-1]
        orders = _orders(self._symmetry, tuple(map(ring.index, ring)))
        self._count += math.prod(map(len, choices)) * len(orders)
        if self._count > self._most:
            limit = f"{self._most:,} transitions, the limit for {self._state_count} states"
            raise line.error(f"the table expands to more than {limit}", TooLargeError)
        rows = np.array(sets, np.int32).take(orders)
        while choices:
            values, index = np.frombuffer(choices.pop(), np.uint8)[:, None, None], len(choices)
            rows = np.where(rows == -1 - index, values, rows).reshape(-1, len(words))
        self._lines.append(line)
        self._rows.append(rows)

    def _orientations(self) -> tuple[Orientation, ...]:
        ring, turns = self._ring, _turns(self._symmetry, len(self._ring))
        images = {way: [way.apply(*offset) for offset in ring] for way in ORIENTATIONS}
        return tuple(
            way
            for way, image in images.items()
            if set(image) == set(ring)
            and (self._symmetry == "permute" or tuple(map(ring.index, image)) in turns)
        )


def _one_of(line: Line, names: list[str]) -> str:
    for name in names:
        if name.lower() == line.text.lower():
            return name
    raise line.error(f"'{excerpt(line.text, 20)}' is not {or_list(names)}")


@cache
def _orders(symmetry: str, ring: tuple[int, ...]) -> Bytes:
    """The different arrangements of a line's entries, as rows of places. Equal neighbours have one place."""
    if symmetry == "permute":
        alike = Counter(ring).most_common()
        rings = np.array([place for place, _ in alike])[_mixtures(tuple(count for _, count in alike))]
    else:
        rings = np.unique(np.array(ring)[_turns(symmetry, len(ring))], axis=0)
    return np.pad(rings + 1, ((0, 0), (1, 1)), constant_values=(0, len(ring) + 1)).astype(np.uint8)


@cache
def _mixtures(counts: tuple[int, ...]) -> Bytes:
    """Every order of so many 0s, so many 1s, and so on."""
    items = [item for item, count in enumerate(counts) for _ in range(count)]
    return np.array(sorted(set(permutations(items))), np.uint8)


def _turns(symmetry: str, size: int) -> list[tuple[int, ...]]:
    """The symmetry's arrangements of a ring of neighbours."""
    if symmetry == "reflect":
        return [(0, 1), (1, 0)]
    count = int(symmetry[6]) if symmetry.startswith("rotate") else 1
    ways = (1, -1) if "reflect" in symmetry else (1,)
    starts = range(0, size, size // count)
    return [tuple((start + way * place) % size for place in range(size)) for way in ways for start in starts]


def _distinct(neighbourhoods: Bytes, state_count: int) -> tuple[Bytes, Ints]:
    """The different ones, and which of them each is."""
    kinds = np.zeros(neighbourhoods.shape[1], np.int64)
    for rows in (neighbourhoods,) if state_count <= 128 else (neighbourhoods[:5], neighbourhoods[5:]):
        for states in rows:
            kinds = kinds * state_count + states
        _, samples, kinds = np.unique(kinds, return_index=True, return_inverse=True)
    return neighbourhoods[:, samples], kinds
