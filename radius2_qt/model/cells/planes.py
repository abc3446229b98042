"""Cells with states, as bit planes: plane n holds the cells whose state has bit n set.

A state is its number and nothing else, so `Planes` mean the same under any rule, in a file and on the
clipboard. The rule says which states are alive. Two states need one plane, and cost what a `CellSet` does.
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import zip_longest
from operator import and_, or_

import numpy as np
from numpy.typing import ArrayLike

from radius2_qt.caching import cached_property
from radius2_qt.model.cells import cell_set
from radius2_qt.model.cells.cell_set import CellSet
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.tiles import TILE, Bytes, Ints, join_keys

MAX_STATES = 256


@dataclass(frozen=True, init=False)
class Planes:
    """Immutable. The last plane is not empty unless it is the only one, so equal states compare equal."""

    bits: tuple[CellSet, ...]

    def __init__(self, bits: Iterable[CellSet]) -> None:
        kept = list(bits) or [NO_CELLS]
        while len(kept) > 1 and not kept[-1]:
            kept.pop()
        object.__setattr__(self, "bits", tuple(kept))

    @classmethod
    def of(cls, cells: "CellSet | Planes", state: int = 1) -> "Planes":
        """These cells in one state. `Planes` are given back as they are."""
        if isinstance(cells, Planes):
            return cells
        return cls(cells if state >> bit & 1 else NO_CELLS for bit in range(state.bit_length()))

    @classmethod
    def from_array(cls, states: Bytes, x: int = 0, y: int = 0) -> "Planes":
        """From rows of states whose top-left cell is (x, y)."""
        count = int(states.max(initial=0)).bit_length()
        if count == 1:
            return cls([Cells.from_array(states.view(np.bool_), x, y)])
        return cls(Cells.from_array(states & 1 << bit, x, y) for bit in range(count))

    @classmethod
    def from_points(cls, xs: ArrayLike, ys: ArrayLike, states: ArrayLike) -> "Planes":
        """No cell may be given twice."""
        x, y, numbers = np.asarray(xs), np.asarray(ys), np.asarray(states, np.uint8)
        chosen = (numbers & 1 << bit > 0 for bit in range(int(numbers.max(initial=0)).bit_length()))
        return cls(Cells.from_points(x[has_bit], y[has_bit]) for has_bit in chosen)

    @cached_property
    def occupied(self) -> CellSet:
        """The cells in any state but 0."""
        return reduce(or_, self.bits)

    @cached_property
    def bounds(self) -> Rect:
        """The least rectangle round the occupied cells; it has no area if there are none."""
        return reduce(Rect.joined, (plane.bounds for plane in self.bits))

    @cached_property
    def highest_state(self) -> int:
        highest, candidates = 0, self.bits[-1]
        for bit in reversed(range(len(self.bits))):
            if higher := candidates & self.bits[bit] if highest else candidates:
                highest, candidates = highest | 1 << bit, higher
        return highest

    @property
    def nbytes(self) -> int:
        return sum(plane.nbytes for plane in self.bits)

    @property
    def are_tiles(self) -> bool:
        return all(isinstance(plane, Cells) for plane in self.bits)

    def digest(self) -> bytes:
        """A 128-bit hash of the states and their coordinates."""
        digests = [plane.digest() for plane in self.bits]
        return digests[0] if len(digests) == 1 else hashlib.sha256(b"".join(digests)).digest()[:16]

    def to_array(self, rect: Rect | None = None) -> Bytes:
        """Rows of states for `rect`, by default the bounds."""
        rect = self.bounds if rect is None else rect
        states = self.bits[0].to_array(rect).view(np.uint8)
        for bit, plane in enumerate(self.bits[1:], 1):
            states = states | plane.to_array(rect).view(np.uint8) * np.uint8(1 << bit)
        return states

    def states_at(self, xs: Ints, ys: Ints) -> Ints:
        """The state of each of these cells."""
        (columns, shifts), (rows, lines) = np.divmod(xs, TILE), np.divmod(ys, TILE)
        keys, states = join_keys(columns, rows), np.zeros(len(xs), np.int64)
        for bit, cells in enumerate(self.tiles()):
            if cells:
                tiles = cells.keys.searchsorted(keys).clip(max=len(cells.keys) - 1)
                states |= (cells.words[tiles, lines] >> shifts & (cells.keys[tiles] == keys)) << bit
        return states

    def in_state(self, state: int) -> CellSet:
        """The cells in a state other than 0."""
        if state >> len(self.bits):
            return NO_CELLS
        cells = reduce(and_, (plane for bit, plane in enumerate(self.bits) if state >> bit & 1))
        for bit, plane in enumerate(self.bits):
            if cells and plane and not state >> bit & 1:
                cells -= plane
        return cells

    def by_state(self) -> dict[int, CellSet]:
        """The cells of each state that occurs, but 0."""
        groups = {0: self.occupied}
        for bit, plane in enumerate(self.bits):
            halves = (
                half
                for state, cells in groups.items()
                for half in ((state, cells - plane), (state | 1 << bit, cells & plane))
            )
            groups = {state: cells for state, cells in halves if cells}
        return dict(sorted(groups.items()))

    def renumbered(self, changes: Mapping[int, int]) -> "Planes":
        """With some states changed to others. State 0 stays."""
        parts = (Planes.of(cells, changes.get(state, state)) for state, cells in self.by_state().items())
        return reduce(Planes.__xor__, parts, EMPTY)

    def each(self, change: Callable[[CellSet], CellSet]) -> "Planes":
        """With every plane moved, turned or cut in the same way."""
        return Planes(map(change, self.bits))

    def tiles(self, count: int = 0) -> list[Cells]:
        """The planes as tiles, with empty ones up to `count`. Too many tiles raise `TooLargeError`."""
        return [*map(cell_set.as_tiles, self.bits), *[NO_CELLS] * (count - len(self.bits))]

    def simplified(self) -> "Planes":
        """As tiles, where that is quickly done."""
        return self.each(cell_set.simplified)

    def cropped(self, rect: Rect) -> "Planes":
        return self.each(lambda plane: plane.cropped(rect))

    def moved(self, dx: int, dy: int) -> "Planes":
        """By any distance."""
        return self.each(lambda plane: cell_set.moved(plane, dx, dy)) if dx or dy else self

    def at_origin(self) -> "Planes":
        """Moved so that the least x and the least y are 0."""
        return self.moved(-self.bounds.x, -self.bounds.y)

    def __and__(self, cells: CellSet) -> "Planes":
        """Only at these cells."""
        return self.each(lambda plane: cells & plane)

    def __sub__(self, cells: CellSet) -> "Planes":
        """With these cells empty."""
        return self.each(lambda plane: plane - cells)

    def __xor__(self, other: "Planes") -> "Planes":
        """Bit by bit: it joins two that share no cell, and is empty for two that are equal."""
        pairs = zip_longest(self.bits, other.bits, fillvalue=NO_CELLS)
        return Planes(ours ^ theirs if ours and theirs else ours or theirs for ours, theirs in pairs)

    def __bool__(self) -> bool:
        return bool(self.bits[-1])


EMPTY = Planes([])
