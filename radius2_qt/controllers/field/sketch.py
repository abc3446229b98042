"""A line, a rectangle or an ellipse that is being stretched, and is not yet drawn."""

from dataclasses import dataclass, replace

from radius2_qt.caching import cached_property
from radius2_qt.model.cells.cell_set import CellSet
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.shapes import Shape, joined_on_hexagons, line

#: Its cells are worked out again at each move of the pointer.
LONGEST_SIDE = 10_000


@dataclass(frozen=True)
class Sketch:
    name: str
    shape: Shape
    start: tuple[int, int]
    end: tuple[int, int]
    #: The field, at whose edges it is cut off.
    within: Rect
    is_hexagonal: bool = False

    @property
    def rect(self) -> Rect:
        return Rect.spanning(self.start, self.end)

    @cached_property
    def cells(self) -> CellSet:
        cells = self.shape(self.start, self.end, self.within)
        return joined_on_hexagons(cells) if self.is_hexagonal else cells

    def stretched_to(self, x: int, y: int, *, is_regular: bool = False) -> "Sketch":
        """A regular one is a square, a circle, or a line along a row, a column or a diagonal."""
        dx, dy = x - self.start[0], y - self.start[1]
        width, height = min(abs(dx), LONGEST_SIDE - 1), min(abs(dy), LONGEST_SIDE - 1)
        if is_regular:
            side, snaps = max(width, height), self.shape is line
            width, height = (0 if snaps and 2 * length < side else side for length in (width, height))
        end = self.start[0] + (-width if dx < 0 else width), self.start[1] + (-height if dy < 0 else height)
        return self if end == self.end else replace(self, end=end)
