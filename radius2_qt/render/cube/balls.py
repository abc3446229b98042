"""Paints the live cells, the nearer over the farther."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from radius2_qt.model.cube.field import Position
from radius2_qt.model.cube.world import Cube
from radius2_qt.model.tiles import Bools, Bytes, Ints
from radius2_qt.render.cube import shading
from radius2_qt.render.cube.camera import CubeCamera, Floats, magnification
from radius2_qt.render.cube.shading import DEPTHS
from radius2_qt.render.palette import Palette

Keys = NDArray[np.uint32]

#: Up to this side, even a full cube has few enough balls to paint one by one.
_LARGEST_PASTED = 16
_AT_ONCE = 2**15  # balls; the arrays for so many stay in the processor's cache
# A key is a ball's nearness above its number, so the greatest key is the nearest ball. 0 is no ball.
_NUMBER_BITS = 22
_NEARNESSES = 2 ** (32 - _NUMBER_BITS)
_SHADOW_LENGTHS, _SHADOW_DEPTH = (2, 4, 8), 3.6  # in cells, and in steps of depth for each
_LEAST_SHADED_RADIUS, _EVEN_LIGHT = 3, 165
_FINE = 4  # a crowd's balls are placed to a quarter of a pixel


@dataclass(frozen=True)
class _Balls:
    #: Into the flattened cube.
    indices: Ints
    x: Floats
    y: Floats
    nearness: Floats

    @classmethod
    def seen(cls, indices: Ints, side: int, camera: CubeCamera) -> "_Balls":
        rows = indices.astype(np.int32) // side
        planes = rows // side
        points = np.array([planes, rows - planes * side, indices - rows * side], np.float32) + np.float32(0.5)
        return cls(indices, *camera.project(points, side))

    def depths(self) -> Ints:
        return (self.nearness * DEPTHS).astype(np.int64)

    def are_within(self, camera: CubeCamera, margin: float) -> Bools:
        inside: Bools = (self.x >= -margin) & (self.x < camera.width + margin)
        return inside & (self.y >= -margin) & (self.y < camera.height + margin)


def paint_balls(pixels: Bytes, cube: Cube, camera: CubeCamera, palette: Palette) -> None:
    if cube.field.side <= _LARGEST_PASTED:
        _paste_each(pixels, cube, camera, palette)
    else:
        _paint_crowd(pixels, cube, camera, palette)


def ball_at(cube: Cube, camera: CubeCamera, x: float, y: float) -> Position | None:
    """The live cell that shows at a pixel."""
    balls = _Balls.seen(np.flatnonzero(cube.cells), cube.field.side, camera)
    radii = _radius(cube, camera) * magnification(balls.nearness)
    hits = np.flatnonzero(np.hypot(balls.x - x, balls.y - y) <= radii)
    if not len(hits):
        return None
    i, j, k = np.unravel_index(balls.indices[hits[balls.nearness[hits].argmax()]], cube.cells.shape)
    return int(i), int(j), int(k)


def _radius(cube: Cube, camera: CubeCamera) -> float:
    return max(0.8, shading.RADIUS * camera.cell_size(cube.field.side))


def _paste_each(pixels: Bytes, cube: Cube, camera: CubeCamera, palette: Palette) -> None:
    """The finest picture: soft edges, and nearer balls are larger."""
    balls, radius = _Balls.seen(np.flatnonzero(cube.cells), cube.field.side, camera), _radius(cube, camera)
    order = np.argsort(balls.nearness, kind="stable")
    order = order[balls.are_within(camera, 2 * radius)[order]]
    columns = np.floor(balls.x).astype(int), np.floor(balls.y).astype(int), balls.depths()
    image = Image.fromarray(pixels).copy()
    for x, y, depth, newborn in zip(
        *(column[order].tolist() for column in (*columns, cube.newborn.ravel()[balls.indices])), strict=True
    ):
        sprite = _sprite(radius, newborn, depth, palette)
        image.paste(sprite, (x - sprite.width // 2, y - sprite.width // 2), sprite)
    pixels[..., :3] = np.asarray(image)[..., :3]


@lru_cache(maxsize=2 * DEPTHS)
def _sprite(radius: float, newborn: bool, depth: int, palette: Palette) -> Image.Image:
    scale = float(magnification(np.array((depth + 0.5) / DEPTHS, np.float32)))
    return Image.fromarray(shading.ball(radius * scale, newborn, depth, palette))


def _paint_crowd(pixels: Bytes, cube: Cube, camera: CubeCamera, palette: Palette) -> None:
    """A depth buffer, whose cost hardly depends on how many balls overlap. They all have one size.

    Each ball marks the one pixel at its centre, the marks are spread into discs, and then each pixel is
    shaded once, as a part of the ball that won it.
    """
    radius = _radius(cube, camera)
    reach = math.ceil(radius)
    indices, marks = _mark_centres(cube, camera, reach)
    # Only the balls that kept their mark matter from here on, so they are numbered afresh.
    marked = np.flatnonzero(marks != 0)
    keys = marks.ravel()[marked]
    balls = _Balls.seen(indices[(keys & 2**_NUMBER_BITS - 1) - 1], cube.field.side, camera)
    marks.ravel()[marked] = keys >> _NUMBER_BITS << _NUMBER_BITS | np.arange(
        1, len(keys) + 1, dtype=np.uint32
    )

    nearest = _spread(marks, radius + 0.2, reach)
    depths = (balls.depths() - _shadows(balls, nearest, camera, cube.field.side)).clip(0)
    winners = nearest.ravel()
    covered = np.flatnonzero(winners != 0)
    numbers = (winners[covered] & 2**_NUMBER_BITS - 1).astype(np.intp) - 1

    # A pixel's place in the picture of a ball is the pixel's own place less the ball's.
    light, middle = _fine_light(radius), _FINE * (reach + 1)
    across, down = (np.rint((place - 0.5) * _FINE).astype(np.intp) - middle for place in (balls.x, balls.y))
    rows = covered // camera.width
    places = _FINE * (covered + rows * (len(light) - camera.width))
    lights = light.take(places - (down * len(light) + across).take(numbers), mode="clip")
    ramps = (cube.newborn.ravel()[balls.indices] * DEPTHS + depths) * 256
    colours = shading.colours(palette).view(np.uint32).take(ramps.take(numbers) + lights)
    pixels.view(np.uint32).ravel()[covered] = colours


def _shadows(balls: _Balls, nearest: Keys, camera: CubeCamera, side: int) -> Ints:
    """Steps of depth to darken each ball by, where what lies towards the lamp stands in front of it.

    Balls of a pixel or two have no shading to speak of, and without this a crowd of them looks flat.
    """
    shade = np.zeros_like(balls.x)
    for cells in _SHADOW_LENGTHS:
        pixels = cells * camera.cell_size(side)
        x = (balls.x - 0.8 * pixels).astype(np.int32).clip(0, camera.width - 1)
        y = (balls.y - 0.6 * pixels).astype(np.int32).clip(0, camera.height - 1)
        ahead = nearest.take(y * camera.width + x) * np.float32(2**-32) - balls.nearness
        shade += (ahead * (math.sqrt(3) * side / cells) + 0.2).clip(0, 1.2)
    return (shade * _SHADOW_DEPTH).astype(np.int64)


def _mark_centres(cube: Cube, camera: CubeCamera, margin: int) -> tuple[Ints, Keys]:
    """The live cells, and for each pixel of the picture and its margin, the nearest key centred there."""
    indices = np.flatnonzero(cube.cells)
    height, width = camera.height + 2 * margin, camera.width + 2 * margin
    marks = np.zeros(height * width + 1, np.uint32)  # the last takes whatever is out of sight
    for start in range(0, len(indices), _AT_ONCE):
        balls = _Balls.seen(indices[start : start + _AT_ONCE], cube.field.side, camera)
        keys = (balls.nearness * _NEARNESSES).astype(np.uint32) << _NUMBER_BITS
        keys |= np.arange(start + 1, start + 1 + len(keys), dtype=np.uint32)
        x, y = (np.floor(place).astype(np.int32) + margin for place in (balls.x, balls.y))
        np.maximum.at(marks, np.where(balls.are_within(camera, margin), y * width + x, -1), keys)
    return indices, marks[:-1].reshape(height, width)


def _spread(marks: Keys, radius: float, margin: int) -> Keys:
    """The greatest key within `radius` of each pixel inside the margin. A disc is a stack of chords."""
    height, width = marks.shape
    flat = marks.ravel()
    chords, half = flat.copy(), 0
    greatest = np.zeros((height - 2 * margin) * width, np.uint32)
    for rise in range(min(margin, int(radius)), -1, -1):
        while half < min(margin, int(math.sqrt(radius**2 - rise**2))):
            half += 1
            np.maximum(chords[half:], flat[:-half], out=chords[half:])
            np.maximum(chords[:-half], flat[half:], out=chords[:-half])
        for row in {margin - rise, margin + rise}:
            np.maximum(greatest, chords[row * width :][: len(greatest)], out=greatest)
    return greatest.reshape(-1, width)[:, margin:-margin].copy()


@lru_cache(maxsize=2)
def _fine_light(radius: float) -> Bytes:
    """A dark rim stands in for a soft edge. Tiny balls are lit more evenly, or they would be noise."""
    middle = _FINE * (math.ceil(radius) + 1)
    light, cover = shading.lighting(radius, (np.arange(-middle, middle + 1) / _FINE).astype(np.float32))
    detail = min(1, (radius / _LEAST_SHADED_RADIUS) ** 1.5)
    return (detail * light * (0.25 + 0.75 * cover) + (1 - detail) * _EVEN_LIGHT).astype(np.uint8)
