"""The ground that cells live on: the infinite plane, or a rectangle whose edges are walled or joined."""

from dataclasses import KW_ONLY, dataclass

import numpy as np

from radius2_qt.caching import cached_property
from radius2_qt.errors import ArgumentError, Radius2Error, excerpt, is_number, quotable
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.tiles import Bools
from radius2_qt.model.grids import joins, notation
from radius2_qt.model.grids.edges import Edges as Edges
from radius2_qt.model.grids.edges import Twist

MIN_SIDE = 1
#: On a smaller field a cell would be in its own forecast.
MIN_SIDE_WITH_THRESHOLDS = 5
MAX_SIDE = 16_384
#: How far the infinite plane goes each way: further than a pattern can fly by the last generation.
PLANE_REACH = 10**301

_ENDLESS = (Edges.INFINITE, Edges.TUBE, Edges.STRIP)
_WALLED = (Edges.WALLED, Edges.STRIP)


@dataclass(frozen=True)
class Field:
    """An infinite side is 0."""

    edges: Edges
    width: int = 0
    height: int = 0
    _: KW_ONLY
    #: Along the top and bottom, and along the sides.
    shift: tuple[int, int] = (0, 0)
    twist: Twist = Twist.NONE

    def __post_init__(self) -> None:
        if not (isinstance(self.edges, str) and self.edges in tuple(Edges)):
            raise ArgumentError.expected("edges", f"{', '.join(Edges)} (Field.parse reads text)", self.edges)
        object.__setattr__(self, "edges", Edges(self.edges))
        for name, side in (("width", self.width), ("height", self.height)):
            if not is_number(side):
                raise ArgumentError.expected(f"a field's {name}", "a number", side)
            if side and not self.has_edges:
                raise Radius2Error(f"the infinite plane has no {name}")
            if (side or self.is_bounded) and side not in range(MIN_SIDE, MAX_SIDE + 1):
                raise Radius2Error(
                    f"a field's side must be {MIN_SIDE} to {MAX_SIDE:,} cells, not {quotable(side)}"
                )
            object.__setattr__(self, name, int(side))
        if self.has_edges and not self.is_bounded and bool(self.width) == bool(self.height):
            raise Radius2Error(f"a {self.edges} has one infinite side, written as 0, and one that is not")
        if self.edges == Edges.SPHERE and self.width != self.height:
            raise Radius2Error("a sphere must be square")
        if self.twist and self.edges != Edges.KLEIN:
            raise Radius2Error("only a Klein bottle has edges marked as twisted")
        if self.edges == Edges.KLEIN:
            object.__setattr__(self, "twist", Twist(self.twist or Twist.SIDES))
        object.__setattr__(self, "shift", self._checked_shift())

    def _checked_shift(self) -> tuple[int, int]:
        """As Golly takes it: less than the side, and on a Klein bottle 1 if that is even and else none."""
        if not any(self.shift):
            return 0, 0
        if self.edges not in (Edges.TORUS, Edges.KLEIN):
            raise Radius2Error("only a torus or a Klein bottle can have a shift")
        sides = self.width, self.height
        across, down = (int(np.fmod(shift, side)) for shift, side in zip(self.shift, sides, strict=True))
        if across and down:
            raise Radius2Error("only one pair of edges can have a shift")
        if self.edges == Edges.TORUS:
            return across, down
        if across if self.twist == Twist.SIDES else down:
            raise Radius2Error("a Klein bottle's shift must be on its twisted edges")
        return int(across != 0 and self.width % 2 == 0), int(down != 0 and self.height % 2 == 0)

    @classmethod
    def parse(cls, text: str) -> "Field":
        """Read text such as `torus:160x160`, `klein:40*x20` or `infinite`, or Golly's `:T160,160`."""
        if not isinstance(text, str):
            raise ArgumentError.expected("a field", "text such as 'torus:160x160'", text)
        if shape := notation.read_name(text) or notation.read_suffix(text.strip().removeprefix(":")):
            return cls(**shape._asdict())
        raise Radius2Error(
            f"invalid field '{excerpt(text)}' (write it like torus:160x160, walled:80x50 or infinite)"
        )

    @property
    def is_bounded(self) -> bool:
        """Whether both sides are finite. A tube or a strip has edges, but is not bounded."""
        return self.edges not in _ENDLESS

    @property
    def has_edges(self) -> bool:
        return self.edges != Edges.INFINITE

    @property
    def has_walls(self) -> bool:
        return self.edges in _WALLED

    @property
    def is_joined(self) -> bool:
        """Whether what leaves by an edge comes back, in whatever way."""
        return self.has_edges and not self.has_walls

    @property
    def joins(self) -> tuple[bool, bool]:
        """Whether the sides are joined to something, and whether the top and bottom are."""
        return self.is_joined and self.width > 0, self.is_joined and self.height > 0

    @property
    def wraps(self) -> bool:
        """Whether it is a torus with no shift, where positions count modulo the width and the height."""
        return self.edges == Edges.TORUS and not any(self.shift)

    @property
    def can_roll(self) -> bool:
        """Whether a pattern does the same wherever it lies, even across the edges."""
        return self.edges in (Edges.TORUS, Edges.TUBE)

    @property
    def has_folded_corners(self) -> bool:
        """Whether a cell in a corner is its own neighbour."""
        return self.edges in (Edges.CROSS_SURFACE, Edges.SPHERE)

    @cached_property
    def rect(self) -> Rect:
        """Every position that a cell can be given."""
        return self.spanning(Rect(0, 0, 1, 1).grown(PLANE_REACH))

    def spanning(self, rect: Rect) -> Rect:
        """From edge to edge where it has edges, and like `rect` where it is infinite."""
        x, width = (0, self.width) if self.width else (rect.x, rect.width)
        y, height = (0, self.height) if self.height else (rect.y, rect.height)
        return Rect(x, y, width, height)

    @property
    def centre(self) -> tuple[int, int]:
        """The cell that files call (0, 0), as Golly centres its bounded grids."""
        return self.width // 2, self.height // 2

    def has_room_for(self, rect: Rect) -> bool:
        """Whether it would fit somewhere."""
        return rect.width <= self.rect.width and rect.height <= self.rect.height

    def check_holds(self, x: int, y: int) -> None:
        if not self.rect.holds(x, y):
            raise Radius2Error(f"cell ({quotable(x)}, {quotable(y)}) is outside the field {self}")

    def inside(self, rect: Rect) -> Bools | None:
        """Which positions of `rect` are within the walls, or None if there are no walls."""
        if not self.has_walls:
            return None
        inside = np.zeros((rect.height, rect.width), np.bool_)
        inside[rect.overlap(self.rect).slices(rect)] = True
        return inside

    def wrapped(self, x: int, y: int) -> tuple[int, int]:
        """The cell that shows at a position. One beyond a wall is left as it is."""
        return next((piece.source[:2] for piece in joins.pieces(self, Rect(x, y, 1, 1))), (x, y))

    def wrap(self, cells: Cells) -> Cells:
        """Brings cells that have passed joined edges back in."""
        return Cells.union(piece.brought_in(cells) for piece in joins.pieces(self, cells.bounds))

    def wrap_planes(self, planes: Planes) -> Planes:
        """As `wrap`, for cells with states."""
        return Planes(map(self.wrap, planes.tiles()))

    def in_words(self) -> str:
        """For people. `str` gives the text for scripts."""
        if not self.has_edges:
            return self.edges.noun
        width, height = (f"{side:,}" if side else "∞" for side in (self.width, self.height))
        return f"{width} × {height} {'shifted ' * any(self.shift)}{self.edges.noun}"

    def __str__(self) -> str:
        return notation.name_of(self)

    def __repr__(self) -> str:
        return f"Field.parse({str(self)!r})"


INFINITE = Field(Edges.INFINITE)
DEFAULT_FIELD = Field(Edges.TORUS, 160, 160)
