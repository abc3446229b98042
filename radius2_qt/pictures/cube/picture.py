"""The whole picture: the far walls, the balls, and the edges that pass in front of them."""

from itertools import product

import numpy as np
from PIL import Image, ImageDraw

from radius2_qt.model.cells.tiles import Bools, Bytes, Ints
from radius2_qt.model.cube.slices import Slice
from radius2_qt.model.cube.world import Cube
from radius2_qt.model.forecast import Outcome
from radius2_qt.pictures.cube.balls import paint_balls
from radius2_qt.pictures.cube.camera import CubeCamera, Floats
from radius2_qt.pictures.palette import Ground, Palette, rgb

#: Across x, y and z: as if lit from above.
_WALLS = {
    Ground.DARK: ("#0c131f", "#111a29", "#0a101a"),
    Ground.LIGHT: ("#f6f8fb", "#ffffff", "#eff2f7"),
    Ground.PAPER: ("#f7f7f7", "#fcfcfc", "#f1f1f1"),
}
_MOST_GRID_LINES = 16
_DASH = 7  # pixels


def draw_cube(cube: Cube, camera: CubeCamera, palette: Palette, *, marked: Slice | None = None) -> Bytes:
    """Rows of pixels: red, green, blue and a spare byte. A torus has a dashed outline."""
    side = cube.field.side
    eye, edges = camera.eye(side), _edges(side)
    walls = [(axis, level) for axis, level in product(range(3), (0, side)) if not _faces(eye, axis, level)]
    pixels = _backdrop(walls, camera, side, palette)

    def stroke(lines: Floats, colour: str, opacity: float, *, dashed: bool = False) -> None:
        ends = camera.project(lines.reshape(-1, 3).T, side)[:2].T.reshape(-1, 2, 2)
        _stroke(pixels, ends, colour, opacity, dashed)

    def outline(in_front: bool) -> None:
        shown = edges[_are_in_front(edges, eye, side) == in_front]
        stroke(shown, palette.muted, 0.75 if in_front else 0.45, dashed=cube.field.wraps)
        if marked:
            rim = _rim(marked.axis, marked.level + 0.5, side)
            shown = rim[_are_in_front(rim, eye, side) == in_front]
            stroke(shown, mark_colour(palette), 0.95 if in_front else 0.55)

    stroke(np.concatenate([_grid(axis, level, side) for axis, level in walls]), palette.grid, 0.6)
    outline(in_front=False)
    paint_balls(pixels, cube, camera, palette)
    outline(in_front=True)
    return pixels


def mark_colour(palette: Palette) -> str:
    """For the slice: a colour that no ball has."""
    return palette.colour(Outcome.PROTECTED)


def _backdrop(walls: list[tuple[int, int]], camera: CubeCamera, side: int, palette: Palette) -> Bytes:
    shades = _WALLS[palette.ground]
    image = Image.new("P", (camera.width, camera.height), len(shades))
    for axis, level in walls:
        corners = camera.project(_square(axis, level, side).T, side)[:2].T
        ImageDraw.Draw(image).polygon(corners.ravel().tolist(), axis)
    indices, words = np.asarray(image), np.empty((camera.height, camera.width), np.uint32)
    table = np.array([(*rgb(colour), 255) for colour in (*shades, palette.outside)], np.uint8).view(np.uint32)
    words.fill(table[-1, 0])
    for axis in range(len(shades)):
        np.copyto(words, table[axis], where=indices == axis)
    return words[..., None].view(np.uint8)


def _faces(eye: Floats, axis: int, level: int) -> bool:
    """Whether the eye sees the outside of a face."""
    return bool(eye[axis] > level if level else eye[axis] < 0)


def _are_in_front(lines: Floats, eye: Floats, side: int) -> Bools:
    """A line on the cube's surface is in front of every ball or behind them all."""
    is_on_near_face = (lines == 0).all(axis=1) & (eye < 0) | (lines == side).all(axis=1) & (eye > side)
    return np.asarray(is_on_near_face.any(axis=1))


def _square(axis: int, level: float, side: int) -> Floats:
    corners = [(level, 0, 0), (level, side, 0), (level, side, side), (level, 0, side)]
    return np.roll(np.array(corners, np.float32), axis, axis=1)


def _rim(axis: int, level: float, side: int) -> Floats:
    """Lines are indexed by line, end and axis."""
    corners = _square(axis, level, side)
    return np.stack([corners, np.roll(corners, 1, axis=0)], axis=1)


def _edges(side: int) -> Floats:
    along_x = np.array([[(0, y, z), (side, y, z)] for y, z in product((0, side), repeat=2)], np.float32)
    return np.concatenate([np.roll(along_x, axis, axis=2) for axis in range(3)])


def _grid(axis: int, level: int, side: int) -> Floats:
    pitch = next(pitch for pitch in (1, 2, 4, 8) if side <= pitch * _MOST_GRID_LINES)
    lines = [[(level, at, 0), (level, at, side)] for at in range(pitch, side, pitch)]
    lines += [[(level, 0, at), (level, side, at)] for at in range(pitch, side, pitch)]
    return np.roll(np.array(lines, np.float32), axis, axis=2)


def _stroke(pixels: Bytes, ends: Floats, colour: str, opacity: float, dashed: bool) -> None:
    """Smooth lines, which Pillow lacks. Each step along a line is shared between two pixels (Wu's method)."""
    height, width, _ = pixels.shape
    is_steep = np.abs(ends[:, 1, 1] - ends[:, 0, 1]) > np.abs(ends[:, 1, 0] - ends[:, 0, 0])
    for lines, sizes, strides in (
        (ends[~is_steep], (width, height), (1, width)),
        (ends[is_steep][..., ::-1], (height, width), (width, 1)),
    ):
        (start, offset), (run, rise) = lines[:, 0].T - 0.5, (lines[:, 1] - lines[:, 0]).T
        first, stop = (np.ceil(end(start, start + run)).clip(0, sizes[0]) for end in (np.minimum, np.maximum))
        lengths = (stop - first).astype(np.intp)
        line = np.arange(len(lines)).repeat(lengths)
        along = np.arange(len(line)) + (first.astype(np.intp) - lengths.cumsum() + lengths)[line]
        travelled = along - start[line]
        across = offset[line] + travelled * rise[line] / run[line]
        lower = np.floor(across)
        is_inked = (lower >= 0) & (lower < sizes[1] - 1)
        if dashed:
            is_inked &= np.abs(travelled) % (2 * _DASH) < 1.2 * _DASH
        places = (along * strides[0] + lower.astype(np.intp) * strides[1])[is_inked]
        share = (across - lower)[is_inked].astype(np.float32)
        _blend(pixels, places, colour, opacity * (1 - share))
        _blend(pixels, places + strides[1], colour, opacity * share)


def _blend(pixels: Bytes, places: Ints, colour: str, opacities: Floats) -> None:
    words = pixels.view(np.uint32).ravel()
    under = words[places].view(np.uint8).reshape(-1, 4)
    kept = 1 - opacities
    for channel, value in enumerate(rgb(colour)):
        under[:, channel] = (under[:, channel] - np.float32(value)) * kept + (value + 0.5)
    words[places] = under.view(np.uint32).ravel()
