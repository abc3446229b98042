"""How a cell looks: the one description that the screen, the thumbnails, PNG, GIF and SVG all follow.

    look = CellLook(16, palette, grid=True, marks=True, glyphs=True)
    look.table()[look.pixels(indices)]  # RGB; or keep the two apart, as an indexed image
    look.drawing(Outcome.BIRTH)         # the same cell as a fill and shapes, for a writer of vectors

Marks, glyphs and the grid each appear only once cells are large enough for them. With none of them asked
for, every outcome is a solid square.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from radius2_qt.model.cells.tiles import Bytes, Ints
from radius2_qt.model.forecast import Outcome
from radius2_qt.pictures.hexagons import Block, Floats
from radius2_qt.pictures.palette import (
    DIFFERS_ALIVE,
    DIFFERS_DEAD,
    FIRST_SHADE,
    GRID_INDEX,
    OUTSIDE_INDEX,
    STANDARD,
    Ground,
    Palette,
    blend,
    ink_on,
    rgb,
)

#: Smaller cells would be mostly line.
LEAST_SIZE_FOR_GRID = 3
#: Below this a mark has no colour to speak of, so a dead cell is dimmed instead.
LEAST_SIZE_FOR_MARKS = 6
LEAST_SIZE_FOR_GLYPHS = 14

#: How much of its colour is left to a dead cell that is too small for a mark.
_DIMMED: dict[int, float] = {
    Outcome.ORDINARY_DEATH: 0.3,
    Outcome.CROWDING_DEATH: 0.48,
    Outcome.BLOCKED_BIRTH: 0.2,
}
#: The indices that can have shapes.
_KINDS = (*(outcome for outcome in Outcome if outcome), DIFFERS_ALIVE, DIFFERS_DEAD)
#: Blends from a cell's fill to its ink, which smooth a glyph's edge. They take the place of the shades.
_BLENDS = (256 - FIRST_SHADE) // len(_KINDS)


class Square(NamedTuple):
    """Filled, and on whole pixels."""

    x: int
    y: int
    side: int

    def distance(self, x: Floats, y: Floats) -> Floats:
        half = self.side / 2
        return np.maximum(abs(x - self.x - half), abs(y - self.y - half)) - half


class Line(NamedTuple):
    """Stroked, with round caps."""

    x1: float
    y1: float
    x2: float
    y2: float
    width: float

    def distance(self, x: Floats, y: Floats) -> Floats:
        x, y, dx, dy = x - self.x1, y - self.y1, self.x2 - self.x1, self.y2 - self.y1
        along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
        return np.hypot(x - along * dx, y - along * dy) - self.width / 2


class Circle(NamedTuple):
    """Stroked, and not filled."""

    x: float
    y: float
    radius: float
    width: float

    def distance(self, x: Floats, y: Floats) -> Floats:
        return np.abs(np.hypot(x - self.x, y - self.y) - self.radius) - self.width / 2


Shape = Square | Line | Circle


class CellDrawing(NamedTuple):
    """A square of `fill`, with shapes on it in `ink`. Lengths are pixels from its top-left corner."""

    fill: str
    ink: str
    shapes: tuple[Shape, ...] = ()


# Strokes from the cell's centre, in twentieths of its side: a plus, a cross, bars, a slash, a diamond
# and a frame.
_STROKES: dict[int, list[tuple[float, float, float, float]]] = {
    Outcome.BIRTH: [(-4, 0, 4, 0), (0, -4, 0, 4)],
    Outcome.ORDINARY_DEATH: [(-3, -3, 3, 3), (-3, 3, 3, -3)],
    Outcome.CROWDING_DEATH: [(-3.2, y, 3.2, y) for y in (-3.4, 0, 3.4)],
    Outcome.BLOCKED_BIRTH: [(-3, 3, 3, -3)],
    DIFFERS_ALIVE: [(-5, 0, 0, -5), (0, -5, 5, 0), (5, 0, 0, 5), (0, 5, -5, 0)],
    DIFFERS_DEAD: [(-6, -6, 6, -6), (6, -6, 6, 6), (6, 6, -6, 6), (-6, 6, -6, -6)],
}
_RADII: dict[int, float] = {Outcome.SURVIVES: 0.85, Outcome.PROTECTED: 4.2, Outcome.BLOCKED_BIRTH: 4.4}


@dataclass(frozen=True)
class CellLook:
    #: A cell's side in the image's own pixels.
    size: int
    palette: Palette = STANDARD
    #: Lines take the first row and column of each cell, so they never change the image's size.
    grid: bool = False
    #: Only live cells are solid. A death or a blocked birth is a small mark, or dim where there is no room.
    marks: bool = False
    #: A shape for each outcome, so that colour is never the only sign.
    glyphs: bool = False
    #: The image's pixels to one of the viewer's, in which the least sizes are measured.
    device_pixel_ratio: float = 1

    @property
    def has_grid(self) -> bool:
        return self.grid and self._reaches(LEAST_SIZE_FOR_GRID)

    @property
    def has_marks(self) -> bool:
        return self.marks and self._reaches(LEAST_SIZE_FOR_MARKS)

    @property
    def has_glyphs(self) -> bool:
        return self.glyphs and self._reaches(LEAST_SIZE_FOR_GLYPHS)

    def legend(self) -> dict[int, str]:
        """The names of the outcomes that it shows."""
        names = {int(outcome): name for outcome, name in self.palette.legend().items()}
        if self.drawing(Outcome.BLOCKED_BIRTH).ink != self.palette.background:
            names[Outcome.BLOCKED_BIRTH] = "Blocked birth"
        return names

    def drawing(self, index: int) -> CellDrawing:
        """For any index of a picture but a shade."""
        if index == Outcome.BIRTH and index in self.palette.omitted:
            index = Outcome.SURVIVES
        palette, colour = self.palette, self._colour(index)
        if colour == palette.background or index not in _KINDS:
            return CellDrawing(colour, colour)
        if self.has_marks and index == DIFFERS_DEAD:
            return CellDrawing(palette.background, palette.difference, self._glyph(index))
        if self.marks and index in _DIMMED:
            return self._dead(index, colour)
        if self.has_glyphs and (index in (DIFFERS_ALIVE, DIFFERS_DEAD) or not palette.is_plain):
            return CellDrawing(colour, ink_on(colour, 0.75), self._glyph(index))
        return CellDrawing(colour, colour)

    def extent(self, columns: int, rows: int) -> tuple[int, int]:
        """The width and height of `pixels`."""
        if self.palette.is_hexagonal:
            block = Block.whole(columns, rows, self.size)
            return block.width, block.height
        return columns * self.size, rows * self.size

    def shaped_like(self, other: "CellLook") -> "CellLook":
        """For a picture that goes beside the other's, or follows it in an animation."""
        return replace(self, palette=replace(self.palette, is_hexagonal=other.palette.is_hexagonal))

    def pixels(self, indices: Bytes) -> Bytes:
        """The cells as an image of indices into `table()`. Shades can have no marks or glyphs."""
        if not self.palette.is_hexagonal:
            return self.squares(indices)
        block = Block.whole(indices.shape[1], len(indices), self.size)
        return np.vstack(
            [self.hexagons(indices[rows], band, OUTSIDE_INDEX)[1:] for rows, band in block.bands()]
        )

    def squares(self, indices: Bytes) -> Bytes:
        """As `pixels`, with `size` × `size` for each cell whatever the palette's shape of cell."""
        if self.size == 1:
            return np.ascontiguousarray(indices)
        height, width = indices.shape
        pixels = np.empty((height, self.size, width, self.size), np.uint8)
        cells, sprites = indices.astype(np.intp), _sprites(self)
        for row in range(self.size):
            is_repeat = row and np.array_equal(sprites[row], sprites[row - 1])
            pixels[:, row] = pixels[:, row - 1] if is_repeat else sprites[row].take(cells, axis=0)
        return pixels.reshape(height * self.size, width * self.size)

    def stretched(self, indices: Bytes, across: Ints, down: Ints) -> Bytes:
        """As `squares`, for cells that lie between these edges.

        One that is wider than `size` repeats its last pixel, so that all marks and lines stay alike.
        """
        pixels = self.squares(indices)
        for axis, edges in ((1, across), (0, down)):
            sides = np.diff(edges)
            if (sides != self.size).any():
                cells = np.arange(len(sides)).repeat(sides)
                within = np.minimum(np.arange(edges[0], edges[-1]) - edges[cells], self.size - 1)
                pixels = pixels.take(cells * self.size + within, axis)
        return pixels

    def hexagons(self, indices: Bytes, block: Block, beyond: int) -> Bytes:
        """As `pixels`, for the hexagons of a block. `beyond` is the index of what lies round it."""
        cells = block.spread(indices, beyond)
        if not (self.has_grid or self.has_marks or self.has_glyphs):
            return cells
        sprites = _flat_sprites(self)
        places = cells * np.int32(sprites.shape[1]) + block.places_in_sprites(
            self.size, has_grid=self.has_grid
        )
        pixels: Bytes = sprites.take(places)
        return pixels

    def table(self) -> Bytes:
        """256 rows of red, green and blue. It is shared, so do not change it."""
        return _table(self)

    @property
    def _dims(self) -> bool:
        """On paper the dead are pale already."""
        return self.marks and self.palette.ground != Ground.PAPER

    def _reaches(self, size: int) -> bool:
        return self.size >= int(size * self.device_pixel_ratio)

    def _colour(self, index: int) -> str:
        if index == Outcome.BLOCKED_BIRTH and (self.has_marks or self._dims):
            index = Outcome.CROWDING_DEATH  # the same charge causes both
        return "#" + bytes(_colours(self.palette)[index]).hex()

    def _dead(self, index: int, colour: str) -> CellDrawing:
        ground = self.palette.background
        if not self.has_marks:
            dimmed = blend(ground, colour, _DIMMED[index]) if self._dims else colour
            return CellDrawing(dimmed, dimmed)
        is_blocked = index == Outcome.BLOCKED_BIRTH
        if self.palette.ground == Ground.PAPER and self.has_glyphs:
            # A printer would lose a pale stroke that serves well enough as a solid square.
            colour = blend(colour, "#000000", 0.22)
        elif is_blocked and self.palette.ground == Ground.DARK:
            colour = blend(ground, colour, 0.7)  # its mark is larger than a death's, and should be no louder
        if self.has_glyphs:
            return CellDrawing(ground, colour, self._glyph(index))
        return CellDrawing(ground, colour, self._hollow_mark() if is_blocked else (self._mark(2),))

    def _mark(self, least_side: int) -> Square:
        room = self.size - self.has_grid
        margin = min(round(0.33 * room), (room - least_side) // 2)
        return Square(self.has_grid + margin, self.has_grid + margin, room - 2 * margin)

    def _hollow_mark(self) -> tuple[Shape, ...]:
        corner, _, side = self._mark(3 + self.size // 10)
        span = range(corner, corner + side)
        return tuple(Square(x, y, 1) for y in span for x in span if {x, y} & {span[0], span[-1]})

    def _glyph(self, index: int) -> tuple[Shape, ...]:
        centre, unit = (self.size + self.has_grid) / 2, self.size / 20
        width = max(1, 1.7 * unit)
        circle = (Circle(centre, centre, _RADII[index] * unit, width),) if index in _RADII else ()
        return circle + tuple(
            Line(centre + x1 * unit, centre + y1 * unit, centre + x2 * unit, centre + y2 * unit, width)
            for x1, y1, x2, y2 in _STROKES.get(index, [])
        )


_colours = lru_cache(16)(Palette.table)


@lru_cache(16)
def _table(look: CellLook) -> Bytes:
    table = _colours(look.palette).copy()
    for place, index in enumerate(_KINDS):
        fill, ink, _ = look.drawing(index)
        table[index] = rgb(fill)
        if look.has_marks or look.has_glyphs:
            first = FIRST_SHADE + place * _BLENDS
            table[first : first + _BLENDS] = np.linspace(rgb(fill), rgb(ink), _BLENDS).round()
    return table


@lru_cache(16)
def _sprites(look: CellLook) -> Bytes:
    """Every index as pixels: by row, index and column."""
    sprites = np.empty((look.size, 256, look.size), np.uint8)
    sprites[:] = np.arange(256)[:, None]
    if look.has_marks or look.has_glyphs:
        y, x = np.indices((look.size, look.size)) + 0.5
        for place, index in enumerate(_KINDS):
            cover = np.zeros_like(x)
            for shape in look.drawing(index).shapes:
                cover = np.maximum(cover, np.clip(0.5 - shape.distance(x, y), 0, 1))
            sprites[:, index] = FIRST_SHADE + place * _BLENDS + np.rint(cover * (_BLENDS - 1))
    if look.has_grid:
        sprites[0] = sprites[:, :, 0] = GRID_INDEX
    return sprites


@lru_cache(4)
def _flat_sprites(look: CellLook) -> Bytes:
    """A row for each index: its pixels with no grid, and then a pixel of the grid."""
    pixels = _sprites(replace(look, grid=False)).transpose(1, 0, 2).reshape(256, -1)
    return np.column_stack([pixels, np.full(256, GRID_INDEX, np.uint8)])
