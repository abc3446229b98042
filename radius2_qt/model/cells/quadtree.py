"""An immutable set of live cells as a quadtree, for patterns that are too large or too far out for tiles.

It answers the same questions as `Cells`, exactly and at any size, and needs no compiled kernel.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from radius2_qt.caching import cached_property
from radius2_qt.errors import TooLargeError
from radius2_qt.model.cells import blocks, nodes, tiles
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.cells.nodes import INNER, LEAF, LEAF_LEVEL, Branches, Leaves
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.tiles import MAX_COORDINATE, TILES_REACH, Bools

#: A tree with no more leaves than this becomes tiles in a few milliseconds.
FEW_LEAVES = 4096
_LEAVES_IN_A_TILE = 4  # a little over 3 where they are packed


@dataclass(frozen=True, eq=False)
class Quadtree:
    """The tables are those of `nodes`, and the root is the last row of the last. Only row 0 is empty."""

    leaves: Leaves
    branches: tuple[Branches, ...]
    #: The first cell of the root's south-east quarter.
    centre: tuple[int, int] = (0, 0)

    @classmethod
    def of(cls, cells: "Cells | Quadtree") -> "Quadtree":
        if isinstance(cells, Quadtree):
            return cells
        leaves, branches = blocks.tables_of(cells)
        return cls(leaves, tuple(branches))

    @classmethod
    def from_tables(cls, leaves: Leaves, branches: Sequence[Branches], centre: tuple[int, int]) -> "Quadtree":
        """From tables that may hold a square twice, but none that the root does not lead to."""
        return cls.trimmed(*nodes.merge_equal(leaves, branches), centre)

    @classmethod
    def trimmed(cls, leaves: Leaves, branches: Sequence[Branches], centre: tuple[int, int]) -> "Quadtree":
        """Without needless space round the cells. Only row 0 of each table may be empty."""
        tables = list(branches)
        while len(tables) > 1:  # a root whose cells all lie in its middle gives way to that middle
            quarters = tables[-2][tables[-1][-1]]
            middle = quarters[range(4), INNER]
            if np.count_nonzero(quarters) > np.count_nonzero(middle):
                break
            tables[-2:] = [_table([middle] if middle.any() else [])]
        return cls(leaves, tuple(tables), centre)

    @classmethod
    def filled(cls, rect: Rect) -> "Quadtree":
        level = max(LEAF_LEVEL + 1, rect.longer_side.bit_length())
        half, tables = 1 << level - 1, []
        # Each square is filled from its top-left corner, so a width and a height describe it.
        squares = {(0, 0): 0, (rect.width, rect.height): 1} if rect.area else {(0, 0): 0}
        for side in (1 << below for below in reversed(range(LEAF_LEVEL, level))):
            sizes = [
                (min(side, width - x), min(side, height - y)) if width > x and height > y else (0, 0)
                for width, height in squares
                for y in (0, side)
                for x in (0, side)
            ]
            squares = {size: number for number, size in enumerate(dict.fromkeys(sizes))}
            tables.append(np.array([squares[size] for size in sizes], np.int32).reshape(-1, 4))
        leaves = np.array([(2**width - 1) * (np.arange(LEAF) < height) for width, height in squares])
        return cls(leaves.astype(np.uint32), tuple(tables[::-1]), (rect.x + half, rect.y + half))

    @property
    def level(self) -> int:
        return LEAF_LEVEL + len(self.branches)

    @property
    def square(self) -> Rect:
        """The cells that the root stands for."""
        return Rect(*self.centre, 0, 0).grown(1 << self.level - 1)

    @property
    def nbytes(self) -> int:
        return self.leaves.nbytes + sum(table.nbytes for table in self.branches)

    @cached_property
    def population(self) -> int:
        return nodes.total(np.bitwise_count(self.leaves).sum(axis=1, dtype=np.int64), self.branches)

    @cached_property
    def leaf_count(self) -> int:
        """How many squares of a leaf's size hold a live cell."""
        return nodes.total(np.arange(len(self.leaves)).clip(max=1), self.branches)

    @cached_property
    def bounds(self) -> Rect:
        """The least rectangle round the cells; it has no area if there are none."""
        if not self:
            return Rect(0, 0, 0, 0)
        sides = ([0, 2, 1, 3], [0, 1, 2, 3], [1, 3, 0, 2], [2, 3, 0, 1])
        (x, west), (y, north), (right, east), (bottom, south) = map(self._outermost, sides)
        first, last = (int(np.bitwise_or.reduce(edge, axis=None)) for edge in (west, east))
        x, right = x + (first & -first).bit_length() - 1, right + LEAF - last.bit_length()
        y, bottom = y + int(north.any(axis=0).argmax()), bottom + int(south[:, ::-1].any(axis=0).argmax())
        square = self.square
        return Rect(square.x + x, square.y + y, square.width - x - right, square.height - y - bottom)

    def suits_tiles(self, most_leaves: int | None = None) -> bool:
        """Whether tiles can reach all its cells, and it has at most `most_leaves`, or what tiles can hold."""
        most = _LEAVES_IN_A_TILE * tiles.MAX_TILES if most_leaves is None else most_leaves
        return self.leaf_count <= most and TILES_REACH.covers(self.bounds)

    @cached_property
    def cells(self) -> Cells:
        """The same cells as tiles, or else `TooLargeError` before any time is spent."""
        if not TILES_REACH.covers(self.bounds):
            raise TooLargeError(f"pattern too large (a cell is beyond ±{MAX_COORDINATE:,})")
        tiles.check_tile_count(self.leaf_count // _LEAVES_IN_A_TILE)
        # Aligning the tiles afterwards would double the time and memory. A repetitive tree is quick to align.
        is_repetitive = self.leaf_count > FEW_LEAVES + 64 * len(self.leaves)
        tree = self.recentred(*(axis - axis % LEAF for axis in self.centre)) if is_repetitive else self
        return blocks.cells_of(tree.leaves, tree.branches, *tree.square[:2]) if self else NO_CELLS

    def digest(self) -> bytes:
        """A 128-bit hash of the cells and their coordinates."""
        if self.suits_tiles(FEW_LEAVES):
            return self.cells.digest()
        tree = self.recentred(0, 0)
        leaves, branches = nodes.merge_equal(tree.leaves, tree.branches)
        return hashlib.sha256(b"".join(table.tobytes() for table in (leaves, *branches))).digest()[:16]

    def nodes_over(self, rect: Rect, level: int) -> tuple[Branches, Rect]:
        """The grid of the nodes of a level that touch `rect`, and the cells that it covers."""
        tree = self.grown(level + 1)
        covered, wanted = tree.square, rect.overlap(tree.square)
        grid = np.array([[len(tree.branches[-1]) - 1]], np.int32)
        if not wanted.area:
            return grid[:0, :0], wanted
        for below in reversed(range(level, tree.level)):
            x, y = wanted.x - covered.x, wanted.y - covered.y
            last = (x + wanted.width - 1) >> below, (y + wanted.height - 1) >> below
            kept = Rect.spanning((x >> below, y >> below), last)
            grid = nodes.finer(grid, tree.branches[below - LEAF_LEVEL])[kept.slices(Rect(0, 0, 0, 0))]
            covered = kept.scaled(1 << below).moved(covered.x, covered.y)
        return grid, covered

    def to_array(self, rect: Rect | None = None) -> Bools:
        """Rows of truth values for `rect`, by default the bounds."""
        rect = self.bounds if rect is None else rect
        array = np.zeros((rect.height, rect.width), np.bool_)
        grid, covered = self.nodes_over(rect, LEAF_LEVEL)
        if grid.size:
            rows = np.ascontiguousarray(self.leaves[grid].swapaxes(1, 2)).reshape(covered.height, -1)
            alive = np.unpackbits(rows.view(np.uint8), axis=1, bitorder="little")
            shown = rect.overlap(covered)
            array[shown.slices(rect)] = alive[shown.slices(covered)]
        return array

    def densities(self, rect: Rect, level: int) -> tuple[NDArray[np.float32], Rect]:
        """The share that is alive of each square of side 2^`level` that touches `rect`, and their cells.

        Only an empty square has 0.
        """
        grid, covered = self.nodes_over(rect, max(level, LEAF_LEVEL))
        if level >= LEAF_LEVEL:
            shares = np.bitwise_count(self.leaves).sum(axis=1, dtype=np.float32) / LEAF**2
            for table in self.grown(level + 1).branches[: level - LEAF_LEVEL]:
                shares = shares[table].mean(axis=1)
                shares[1:] = shares[1:].clip(min=1e-30)
            return shares[grid], covered
        side, (used, places) = 1 << level, np.unique(grid, return_inverse=True)
        masks = np.uint32(2**side - 1) << np.arange(0, LEAF, side, dtype=np.uint32)
        in_rows = np.bitwise_count(self.leaves[used, :, None] & masks)
        shares = in_rows.reshape(len(used), len(masks), side, len(masks)).sum(axis=2, dtype=np.float32)
        shares = (shares / side**2)[places.reshape(grid.shape)].swapaxes(1, 2)
        return shares.reshape(len(grid) * len(masks), grid.shape[1] * len(masks)), covered

    def cropped(self, rect: Rect) -> "Quadtree":
        if rect.covers(self.bounds):
            return self
        return self & Quadtree.filled(rect.overlap(self.bounds))

    def moved(self, dx: int, dy: int) -> "Quadtree":
        return replace(self, centre=(self.centre[0] + dx, self.centre[1] + dy)) if dx or dy else self

    def recentred(self, x: int, y: int) -> "Quadtree":
        """The same cells, in a tree with another centre."""
        dx, dy = x - self.centre[0], y - self.centre[1]
        if not (self and (dx or dy)):
            return replace(self, centre=(x, y))
        tree = self.grown(max(self.level, max(abs(dx), abs(dy)).bit_length() + 1) + 1)

        def quarters(windows: Branches, level: int) -> Branches:
            """Each new node lies across a window of 2 × 2 old ones."""
            grid = nodes.finer(windows.reshape(-1, 2, 2), tree.branches[level - LEAF_LEVEL - 1])
            left, top = dx >> level - 1 & 1, dy >> level - 1 & 1
            return np.stack(
                [grid[:, j : j + 2, i : i + 2] for j in (top, top + 1) for i in (left, left + 1)], 1
            )

        root = [int(quarter == 2 * (dy < 0) + (dx < 0)) for quarter in range(4)]
        windows, branches = nodes.descend(root, tree.level, quarters, made_from=tree._rows)
        west, east = (tree.leaves[windows[:, side::2]].reshape(-1, 2 * LEAF) for side in (0, 1))
        rows = (west | east.astype(np.uint64) << LEAF)[:, dy % LEAF :][:, :LEAF] >> dx % LEAF
        return Quadtree.from_tables(rows.astype(np.uint32), branches, (x, y))

    def at_origin(self) -> "Quadtree":
        return self.moved(-self.bounds.x, -self.bounds.y)

    def transposed(self) -> "Quadtree":
        """(x, y) becomes (y, x)."""
        alive = np.unpackbits(self.leaves[..., None].view(np.uint8), axis=2, bitorder="little")
        octets = np.ascontiguousarray(np.packbits(alive.swapaxes(1, 2), axis=2, bitorder="little"))
        return self._turned(octets.view(np.uint32)[..., 0], [0, 2, 1, 3], self.centre[::-1])

    def flipped_top_bottom(self) -> "Quadtree":
        """(x, y) becomes (x, -1 - y)."""
        return self._turned(self.leaves[:, ::-1], [2, 3, 0, 1], (self.centre[0], -self.centre[1]))

    @property
    def _rows(self) -> int:
        return len(self.leaves) + sum(map(len, self.branches))

    def _turned(self, leaves: Leaves, order: list[int], centre: tuple[int, int]) -> "Quadtree":
        branches = tuple(table.take(order, axis=1) for table in self.branches)
        return Quadtree(np.ascontiguousarray(leaves), branches, centre)

    def _outermost(self, quarters: list[int]) -> tuple[int, Leaves]:
        """The leaves nearest to the side that the first two quarters are on, and their distance from it."""
        found, distance = np.array([len(self.branches[-1]) - 1]), 0
        for level in reversed(range(LEAF_LEVEL, self.level)):
            rows = self.branches[level - LEAF_LEVEL][found]
            nearer = rows[:, quarters[:2]]
            if not nearer.any():
                nearer, distance = rows[:, quarters[2:]], distance + (1 << level)
            found = np.bincount(nearer.ravel()).nonzero()[0]
        return distance, self.leaves[found]

    def grown(self, level: int) -> "Quadtree":
        """With empty space round it, so that the root is of at least this level."""
        if level <= self.level:
            return self
        *lower, top = self.branches
        quarters = np.zeros((4, 4), np.int32)
        quarters[range(4), INNER] = top[-1]
        numbers = np.arange(1, 5, dtype=np.int32) * (top[-1] > 0)
        around = np.zeros((4, 4), np.int32)
        around[range(4), INNER] = numbers
        # An empty quarter leaves a row of zeros that nothing refers to.
        added = [_table(quarters), *[_table(around)] * (level - self.level - 1), _table([numbers])]
        return Quadtree(self.leaves, (*lower, *added), self.centre)

    def _combined(self, other: "Cells | Quadtree", operation: Callable[..., Leaves]) -> "Quadtree":
        """The result has this tree's centre, so its nodes stay the same wherever the other has no cells."""
        other = Quadtree.of(other).recentred(*self.centre)
        level = max(self.level, other.level)
        trees = self.grown(level), other.grown(level)
        # Indexed by whether our node has cells and whether theirs has: whether the result can have any.
        can_live = operation(np.arange(2)[:, None], np.arange(2)) | [[0, 0], [0, 1]]

        def quarters(pairs: Branches, level: int) -> Branches:
            first, second = (
                tree.branches[level - LEAF_LEVEL - 1][numbers]
                for tree, numbers in zip(trees, pairs.T, strict=True)
            )
            kept = can_live[np.sign(first), np.sign(second)].astype(np.int32)
            return np.stack([first * kept, second * kept], axis=2)

        root, rows = [int(bool(self)), int(bool(other))], self._rows + other._rows
        pairs, branches = nodes.descend(root, level, quarters, made_from=rows)
        leaves = operation(self.leaves[pairs[:, 0]], other.leaves[pairs[:, 1]])
        return Quadtree.from_tables(leaves, branches, self.centre)

    def __or__(self, other: "Cells | Quadtree") -> "Quadtree":
        return self._combined(other, np.bitwise_or)

    def __and__(self, other: "Cells | Quadtree") -> "Quadtree":
        return self._combined(other, np.bitwise_and)

    def __xor__(self, other: "Cells | Quadtree") -> "Quadtree":
        return self._combined(other, np.bitwise_xor)

    def __sub__(self, other: "Cells | Quadtree") -> "Quadtree":
        return self._combined(other, lambda ours, theirs: ours & ~theirs)

    def __rsub__(self, other: Cells) -> "Quadtree":
        return self._combined(other, lambda ours, theirs: theirs & ~ours)

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __bool__(self) -> bool:
        return len(self.leaves) > 1

    def __contains__(self, point: tuple[int, int]) -> bool:
        return bool(self.to_array(Rect(*point, 1, 1))[0, 0])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Cells | Quadtree):
            return NotImplemented
        return self.population == other.population and self.bounds == other.bounds and not self ^ other

    def __hash__(self) -> int:
        return hash(self.digest())

    def __repr__(self) -> str:
        return f"<Quadtree: {self.population} in {self.bounds}>"


def _table(rows: Sequence[Branches] | Branches) -> Branches:
    return np.array([[0] * 4, *rows], np.int32)
