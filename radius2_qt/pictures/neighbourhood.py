"""A cell's neighbourhood as a picture, for rules in which it is not just some of the eight nearest cells."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from radius2_qt.model.cells.tiles import Bools, Bytes, Ints
from radius2_qt.model.forecast import Outcome
from radius2_qt.model.inspection import CellReport
from radius2_qt.pictures import hexagons
from radius2_qt.pictures.palette import Palette, rgb
from radius2_qt.pictures.states import with_states

if TYPE_CHECKING:
    from PIL import Image

_LEAST_PITCH_FOR_GRID = 5
_FADED, _TINT = 0.25, 0.2


def is_unusual(report: CellReport) -> bool:
    """Whether the 5 × 5 area cannot show how the cell's neighbours are counted."""
    proposal = report.rule.proposal
    return proposal.range > 1 or proposal.is_triangular or is_weighted(report.weights)


def near_neighbours(report: CellReport) -> tuple[tuple[int, int], ...]:
    """Those within the 5 × 5 area, as (dx, dy)."""
    cut = max(0, report.rule.proposal.range - 2)
    near = report.weights[cut : -cut or None, cut : -cut or None]
    return tuple((dx, dy) for dy, dx in (np.argwhere(near) - len(near) // 2).tolist() if dx or dy)


class NeighbourhoodPicture(NamedTuple):
    """The square within range of the cell."""

    indices: Bytes
    weights: Ints

    @classmethod
    def of(cls, report: CellReport) -> "NeighbourhoodPicture":
        states = report.states[2:-2, 2:-2]
        alive = report.rule.proposal.is_alive(states) * np.uint8(Outcome.SURVIVES)
        return cls(with_states(alive, states, report.rule.states), report.weights)

    def pitch(self, pixels: float, is_hexagonal: bool) -> float:
        """The width of a cell. Hexagons lean, and the corners that then stick out are seldom neighbours."""
        if not is_hexagonal:
            return pixels / len(self.weights)
        (rows, columns), radius = np.nonzero(self.weights), len(self.weights) // 2
        widest = np.max(abs(columns - radius - (rows - radius) / 2), initial=radius)
        return pixels / (2 * float(widest) + 1)

    def image(self, palette: Palette, pixels: int) -> "Image.Image":
        """The neighbourhood is outlined and tinted, more where it weighs more. Other cells are faded."""
        side, pitch = len(self.weights), self.pitch(pixels, palette.is_hexagonal)
        across, down = np.meshgrid(*[(np.arange(pixels) + 0.5 - pixels / 2) / pitch] * 2)
        if palette.is_hexagonal:
            down = down / float(hexagons.ROW_PITCH)
            x, y = hexagons.cell_holding(across + down / 2 + side / 2, down + side / 2, np.floor)
        else:
            x, y = np.floor(across + side / 2), np.floor(down + side / 2)
        is_shown = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < side)
        cells = np.where(is_shown, y * side + x, 0).astype(np.intp)
        weights, indices = self.weights.take(cells) * is_shown, self.indices.take(cells) * is_shown
        is_middle = cells == side * side // 2
        is_within = (weights != 0) | is_middle

        colours = palette.table()[indices].astype(float)
        tint = _TINT * abs(weights) / max(1, abs(weights).max()) * (indices == 0)
        colours += tint[..., None] * (rgb(palette.muted) - colours)
        colours[~is_within] += (1 - _FADED) * (rgb(palette.outside) - colours[~is_within])
        if pitch >= _LEAST_PITCH_FOR_GRID:
            colours[(cells != np.roll(cells, 1, 0)) | (cells != np.roll(cells, 1, 1))] = rgb(palette.outside)
        if pitch >= 2:
            colours[_rim(is_within)] = rgb(palette.muted)
        is_middle |= np.maximum(abs(across), abs(down)) * pitch < 2  # still there to see when cells are tiny
        colours[_rim(is_middle) | _rim(~is_middle, beyond=True)] = rgb(palette.cursor)

        from PIL import Image  # the first window does without it

        return Image.fromarray(colours.round().astype(np.uint8))


def is_weighted(weights: Ints) -> bool:
    return bool(weights.min() < 0 or weights.max() > 1)


def _rim(area: Bools, *, beyond: bool = False) -> Bools:
    """The pixels of an area that touch one outside it."""
    padded = np.pad(area, 1, constant_values=beyond)
    return area & ~(padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])
