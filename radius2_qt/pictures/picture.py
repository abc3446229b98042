"""A region of a simulation as an array of palette indices, at any distance."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from radius2_qt.caching import cached_property
from radius2_qt.model.cells import tiles
from radius2_qt.model.cells.cell_set import CellSet
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.quadtree import Quadtree
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.tiles import TILE, Bools, Bytes, Ints
from radius2_qt.model.forecast import leaves_alive
from radius2_qt.model.simulation import Simulation
from radius2_qt.pictures.palette import DIFFERS_ALIVE, DIFFERS_DEAD, FIRST_SHADE
from radius2_qt.pictures.states import (
    STATE_INDICES,
    States,
    have_colours,
    state_groups,
    state_indices,
    with_states,
)
from radius2_qt.progress import ProgressCallback, ignore_progress

_CELLS_AT_ONCE = 2**18
_TILES_AT_ONCE = 512
_MOST_STATES_SHADED = 32  # each takes a pass over the cells; beyond this, all are drawn alike
_MOST_DOTS = 500
_NESTING = (1, 2, 4, 8, 14, 28)  # the sides of squares that divide a tile
_EVERY_BYTE = 0x01010101010101

_Totals = NDArray[np.uint8 | np.uint16]


@dataclass(frozen=True)
class Picture:
    """Each index stands for a square `cells_per_pixel` cells wide. Together they cover `rect`."""

    rect: Rect
    cells_per_pixel: int
    indices: Bytes
    #: Where there are live cells, if states have colours of their own: the indices then do not tell.
    live: Bools | None = None

    @property
    def alive(self) -> Bools:
        return leaves_alive(self.indices) if self.live is None else self.live

    @cached_property
    def has_shades(self) -> bool:
        """Far out, it has none if all its states have colours of their own, unless they are drawn as dots."""
        if self.cells_per_pixel == 1:
            return False
        return self.live is None or is_sparse(self) or bool(self.indices.max(initial=0) >= FIRST_SHADE)

    @cached_property
    def states_seen(self) -> frozenset[int]:
        """The indices in it that stand for states."""
        if self.live is None:
            return frozenset()
        present = np.flatnonzero(np.bincount(self.indices.ravel())).tolist()
        return frozenset(index for index in present if index in STATE_INDICES)


def cells_per_pixel_for(least: float) -> int:
    """The smallest square of at least so many cells a side that nests in tiles."""
    for cells_per_pixel in _NESTING:
        if least <= cells_per_pixel:
            return cells_per_pixel
    return TILE * math.ceil(least / TILE)


def capture(
    simulation: Simulation, rect: Rect, cells_per_pixel: int = 1, progress: ProgressCallback = ignore_progress
) -> Picture:
    """Outcomes and states, or with more than one cell to a pixel the density of live cells.

    Pooling outcomes would paint a boiling field all in whichever colour won. Shades keep its structure,
    and come from counting bits, without a forecast of millions of cells that nobody can tell apart.
    """
    states = simulation.rule.states
    if cells_per_pixel > 1 and have_colours(states):
        return shaded_states(simulation.planes(rect.grown(cells_per_pixel)), states, rect, cells_per_pixel)
    if cells_per_pixel > 1:
        return shaded(simulation.live(rect.grown(cells_per_pixel)), rect, cells_per_pixel)
    indices = np.empty((rect.height, rect.width), np.uint8)
    live = np.empty(indices.shape, np.bool_) if have_colours(states) else None
    length = max(TILE, 4 * simulation.rule.reach, _CELLS_AT_ONCE // max(1, rect.width))
    for top in range(rect.y, rect.bottom if rect.area else rect.y, length):
        progress((top - rect.y) / rect.height)
        strip = Rect(rect.x, top, rect.width, min(length, rect.bottom - top))
        outcomes = simulation.outcomes(strip)
        if live is not None:
            live[strip.slices(rect)] = leaves_alive(outcomes)
            outcomes = with_states(outcomes, simulation.states(strip), states)
        indices[strip.slices(rect)] = outcomes
    return Picture(rect, 1, indices, live)


def with_differences(picture: Picture, differing: CellSet) -> Picture:
    """The right half of Compare: the picture, with the cells that differ from the left half marked."""
    if picture.cells_per_pixel == 1:
        marks = np.where(picture.alive, np.uint8(DIFFERS_ALIVE), np.uint8(DIFFERS_DEAD))
        return replace(picture, indices=np.where(differing.to_array(picture.rect), marks, picture.indices))
    differs = shaded(differing, picture.rect, picture.cells_per_pixel).indices
    return replace(picture, indices=np.where(differs, np.uint8(DIFFERS_ALIVE), picture.indices))


def dotted(picture: Picture) -> tuple[Bools, Bools]:
    """The pixels that get dots if it is sparse: those with live cells, and those with a difference."""
    differs = picture.indices == DIFFERS_ALIVE
    return picture.alive & ~differs, differs


def is_sparse(picture: Picture) -> bool:
    """Far out, a few live cells would be a few dim pixels, so they are drawn as dots that can be found."""
    return picture.cells_per_pixel > 1 and sum(map(np.count_nonzero, dotted(picture))) <= _MOST_DOTS


def with_dots(picture: Picture, radius: int) -> Picture:
    """A bright square round each live pixel. Those that mark a difference lie on top."""
    indices = picture.indices.copy()
    for index, pixels in zip((255, DIFFERS_ALIVE), dotted(picture), strict=True):
        for y, x in np.argwhere(pixels).tolist():
            indices[max(0, y - radius) : y + radius + 1, max(0, x - radius) : x + radius + 1] = index
    return replace(picture, indices=indices)


def trail_over(picture: Picture, cells: Cells) -> Picture:
    """1 where the picture has one of a trail's cells, and no live cell."""
    rect, scale = picture.rect, picture.cells_per_pixel
    was_alive = cells.to_array(rect) if scale == 1 else shaded(cells, rect, scale).indices > 0
    return replace(picture, indices=(was_alive & ~picture.alive).view(np.uint8))


def squares_over(rect: Rect, cells_per_pixel: int) -> Rect:
    """The pixels that show a rectangle. They lie on a fixed grid, so that panning does not change them."""
    return Rect.spanning(
        (rect.x // cells_per_pixel, rect.y // cells_per_pixel),
        ((rect.right - 1) // cells_per_pixel, (rect.bottom - 1) // cells_per_pixel),
    )


def shaded(cells: CellSet, rect: Rect, cells_per_pixel: int) -> Picture:
    """Any square with a live cell gets a shade, brighter the more it has."""
    squares = squares_over(rect, cells_per_pixel)
    covered = squares.scaled(cells_per_pixel)
    if isinstance(cells, Quadtree):
        return Picture(covered, cells_per_pixel, _shades(_densities(cells, covered, cells_per_pixel), 1))
    cells = cells.near(covered)
    # Beyond this size, each quarter of the plane has all its tiles in one square, in the faintest shade.
    side = min(cells_per_pixel, TILE * tiles.KEY_ROW)
    if not cells:
        indices: Bytes = np.zeros((squares.height, squares.width), np.uint8)
    elif side % TILE == 0:
        indices = _shades(_count_in_large_squares(cells, squares, side), side)
    elif side in _NESTING:
        indices = _shades(np.arange(side * side + 1), side).take(
            _count_in_small_squares(cells, covered, side)
        )
    else:
        indices = _shades(_count_in_any_squares(cells, squares, side), side)
    return Picture(covered, cells_per_pixel, indices)


def shaded_states(planes: Planes, states: States, rect: Rect, cells_per_pixel: int) -> Picture:
    """As `shaded` for state 1. Another state colours any square that it is in, and live ones lie on top.

    A series of states is drawn all in its middle colour, so that its length costs nothing.
    """
    if len(state_groups(states)) > _MOST_STATES_SHADED:
        return shaded(planes.occupied, rect, cells_per_pixel)
    picture = shaded(planes.in_state(1), rect, cells_per_pixel)
    live, by_state = picture.indices > 0, state_indices(states)
    dead, marked = np.zeros_like(picture.indices), picture.indices
    for group in sorted(state_groups(states), key=len, reverse=True):
        if cells := planes.occupied if len(group) > 1 else planes.in_state(group[0]):
            holds, middle = shaded(cells, rect, cells_per_pixel).indices > 0, group[(len(group) - 1) // 2]
            if states[middle].is_alive:
                marked[holds], live[holds] = by_state[middle], True
            else:
                dead[holds] = by_state[middle]
    return replace(picture, indices=np.where(live, marked, dead), live=live)


def _shades(counts: Ints | NDArray[np.float32], cells_per_pixel: int) -> Bytes:
    # A half-full square is as bright as it gets. The sparsest are lifted, to keep single cells in sight.
    shades = FIRST_SHADE + np.minimum(counts / (cells_per_pixel * cells_per_pixel / 2), 1) * (
        255 - FIRST_SHADE
    )
    return np.where(counts > 0, shades, 0).astype(np.uint8)


def _densities(tree: Quadtree, covered: Rect, cells_per_pixel: int) -> NDArray[np.float32]:
    """Each pixel's density, from the tree's nodes that are nearest to a pixel in size.

    Of the nodes whose middles lie in a pixel, it takes the fullest.
    """
    level = (cells_per_pixel * 3 // 2).bit_length() - 1
    shares, grid = tree.densities(covered, level)
    shares = np.pad(shares, 1)
    for axis, start, length in (
        (0, covered.y - grid.y, covered.height),
        (1, covered.x - grid.x, covered.width),
    ):
        edges = range(start + (1 << level) // 2, start + (1 << level) // 2 + length + 1, cells_per_pixel)
        firsts = [min(max(0, (edge >> level) + 1), shares.shape[axis] - 1) for edge in edges]
        shares = np.delete(np.maximum.reduceat(shares, firsts, axis), -1, axis)
    return shares


def _count_in_small_squares(cells: Cells, covered: Rect, cells_per_pixel: int) -> _Totals:
    block, across = tiles.tiles_under(covered), TILE // cells_per_pixel
    counts = np.zeros((block.height, across, block.width, across), np.uint16)
    columns, rows = tiles.split_keys(cells.keys)
    for start in range(0, len(rows), _TILES_AT_ONCE):
        part = slice(start, start + _TILES_AT_ONCE)
        counts[rows[part] - block.y, :, columns[part] - block.x] = _count_in_tiles(
            cells.words[part], cells_per_pixel
        )
    frame = block.scaled(across)
    return counts.reshape(frame.height, frame.width)[
        Rect(*(side // cells_per_pixel for side in covered)).slices(frame)
    ]


def _count_in_large_squares(cells: Cells, squares: Rect, cells_per_pixel: int) -> Ints:
    """These squares are made of whole tiles."""
    columns, rows = (axis // (cells_per_pixel // TILE) for axis in tiles.split_keys(cells.keys))
    square = (rows - squares.y) * squares.width + (columns - squares.x)
    totals = np.bincount(square, _count_in_tiles(cells.words, TILE).ravel(), squares.area)
    return totals.reshape(squares.height, squares.width).astype(np.int64)


def _count_in_any_squares(cells: Cells, squares: Rect, side: int) -> Ints:
    """These squares cut across tiles, so each tile is counted in pieces."""
    totals = np.zeros(squares.area, np.int64)
    pieces = np.arange((TILE - 2) // side + 2)  # as many as a tile can have each way
    cuts = np.arange(len(pieces) + 1) * side
    for start in range(0, len(cells.keys), _TILES_AT_ONCE):
        part = slice(start, start + _TILES_AT_ONCE)
        x, y = (axis[:, None] * TILE for axis in tiles.split_keys(cells.keys[part]))
        masks = np.diff(1 << np.clip(cuts - x % side, 0, TILE))
        above = np.zeros((len(x), TILE + 1, len(pieces)), np.int64)  # by tile, row and column of pieces
        np.cumsum(np.bitwise_count(cells.words[part, :, None] & masks[:, None]), axis=1, out=above[:, 1:])
        counts = np.diff(np.take_along_axis(above, np.clip(cuts - y % side, 0, TILE)[..., None], 1), axis=1)
        column = (x // side - squares.x + pieces)[:, None, :]
        row = (y // side - squares.y + pieces)[:, :, None]
        shown = (column >= 0) & (column < squares.width) & (row >= 0) & (row < squares.height)
        np.add.at(totals, (row * squares.width + column)[shown], counts[shown])
    return totals.reshape(squares.height, squares.width)


def _count_in_tiles(words: Ints, side: int) -> _Totals:
    """The live cells in each square of each tile, by tile, row and column."""
    if side <= 8:
        return _count_within_bytes(words, side)
    across = TILE // side
    counts = np.empty((len(words), across, across), np.uint16)
    for column in range(across):
        in_rows = np.bitwise_count(words & ((1 << side) - 1) << (column * side))
        counts[..., column] = np.einsum("trs->tr", in_rows.reshape(-1, across, side), dtype=np.uint16)
    return counts


def _count_within_bytes(words: Ints, side: int) -> Bytes:
    """Each byte's count stays in its byte, so adding words adds up seven squares at once."""
    counts = np.empty((words.size // side, TILE // 8, 8 // side), np.uint8)
    for place in range(8 // side):
        part = np.ascontiguousarray(words & (((1 << side) - 1) << (place * side)) * _EVERY_BYTE, "<i8")
        rows = np.bitwise_count(part.view(np.uint8)).view("<i8").reshape(-1, side)
        squares = sum((rows[:, row] for row in range(1, side)), rows[:, 0])
        counts[..., place] = squares.view(np.uint8).reshape(-1, 8)[:, :-1]
    return counts.reshape(-1, TILE // side, TILE // side)
