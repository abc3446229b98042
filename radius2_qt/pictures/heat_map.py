"""A sweep as a heat map, for the window and for files: loss to the right, crowding upwards, and a key."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from PIL import Image

from radius2_qt.caching import cached_property
from radius2_qt.formats.png import png_bytes
from radius2_qt.lab.sweep import Pair, Sweep, SweepPlan
from radius2_qt.lab.trial import Behaviour, Summary
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.rule import RADIUS_TWO
from radius2_qt.number_text import counted
from radius2_qt.pictures.export import bitmap
from radius2_qt.pictures.export.drawing import Anchor, Box, Curve, Drawing, Part, Text
from radius2_qt.pictures.palette import STANDARD, Palette, ink_on, rgb

Point = tuple[float, float]

#: The map draws a ring round this pair.
DEFAULT_PAIR = (RADIUS_TWO.loss, RADIUS_TWO.crowding)

#: Each class as strokes in a square from -1 to 1, so that it can be told without colour.
_MARKERS: dict[Behaviour, list[list[Point]]] = {
    Behaviour.DIES: [[(-0.7, -0.7), (0.7, 0.7)], [(-0.7, 0.7), (0.7, -0.7)]],
    Behaviour.FREEZES: [[(-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7), (-0.7, -0.7)]],
    Behaviour.OSCILLATES: [[(-0.5, 0), (0.5, 0)]],
    Behaviour.BOILS: [[(-1, 0.6), (-0.35, -0.6), (0.35, 0.6), (1, -0.6)]],
}

# Lengths are in points, which are pixels at a scale of 1.
_FILE_SIZE = 850, 740
#: The least room in which nothing overlaps, with no title.
LEAST_SIZE = 500, 340
_LEFT, _RIGHT, _BOTTOM, _TOP, _TOP_WITH_TITLE = 70, 180, 64, 18, 76

# Lightness rises steadily along it, so it reads in grey and with any colour vision.
_RAMP = np.array([rgb(stop) for stop in ("#161f38", "#2b4a8b", "#1f8f9c", "#7bcf5a", "#fdf0a6")])


@dataclass(frozen=True)
class Measure:
    attribute: str
    title: str
    meaning: str

    def of(self, summary: Summary) -> float:
        return float(getattr(summary, self.attribute))


MEASURES = {
    "density": Measure("density", "Final density", "The share of the field that is alive at the end."),
    "activity": Measure("activity", "Activity", "The share of the field born or dying in each generation."),
    "protected": Measure("protected_share", "Deaths protected", "The share of doomed cells that are spared."),
    "crowded": Measure("crowded_share", "Crowding deaths", "The share of doomed cells that crowding kills."),
}


@dataclass(frozen=True)
class ColourScale:
    """Colour follows the square root, or Life's thin ash could not be told from an empty field."""

    top: float

    @classmethod
    def fitting(cls, measure: Measure, summaries: Mapping[Pair, Summary]) -> "ColourScale":
        highest = max(map(measure.of, summaries.values()), default=1)
        return cls(next((top for top in (0.04, 0.08, 0.2, 0.4, 0.8) if highest <= top), 1))

    def colour(self, value: float) -> str:
        return _ramp(round(math.sqrt(value / self.top), 2))

    def ticks(self) -> list[tuple[float, str]]:
        """Places along the ramp, with their values."""
        return [(math.sqrt(part), f"{100 * self.top * part:.3g}%") for part in (0, 1 / 16, 1 / 4, 1 / 2, 1)]


@cache
def _ramp(place: float) -> str:
    stops = np.linspace(0, 1, len(_RAMP))
    return "#" + bytes(round(np.interp(place, stops, levels)) for levels in _RAMP.T).hex()


_marker_ink = cache(partial(ink_on, share=0.6))


@dataclass(frozen=True)
class HeatMapLayout:
    """Where each pair's square lies in a picture of this size, in pixels."""

    plan: SweepPlan
    width: int
    height: int
    #: Pixels to a point.
    scale: float = 1
    has_title: bool = False

    @cached_property
    def grid(self) -> Rect:
        """Squares are whole pixels wide, so that the lines between them are even."""
        left, top = _LEFT * self.scale, (_TOP_WITH_TITLE if self.has_title else _TOP) * self.scale
        across, down = self.width - left - _RIGHT * self.scale, self.height - top - _BOTTOM * self.scale
        counts = len(self.plan.losses), len(self.plan.crowdings)
        width, height = (max(2, int(min(across, down)) // count) * count for count in counts)
        return Rect(int(left + (across - width) / 2), int(top + (down - height) / 2), width, height)

    def square(self, pair: Pair) -> Rect:
        grid, plan = self.grid, self.plan
        width, height = grid.width // len(plan.losses), grid.height // len(plan.crowdings)
        column, row = pair[0] - plan.losses[0], plan.crowdings[-1] - pair[1]
        return Rect(grid.x + column * width, grid.y + row * height, width, height)

    def centre(self, pair: Pair) -> Point:
        square = self.square(pair)
        return square.x + (square.width - 1) / 2, square.y + (square.height - 1) / 2

    @cached_property
    def square_side(self) -> float:
        """The shorter one, in points."""
        square = self.square(DEFAULT_PAIR)
        return min(square.width, square.height) / self.scale


def draw_heat_map(
    layout: HeatMapLayout, summaries: Mapping[Pair, Summary], measure: Measure, palette: Palette = STANDARD
) -> Image.Image:
    """A pair that has no summary yet is left blank."""
    colours = ColourScale.fitting(measure, summaries)
    parts = [
        *(_title(layout, measure, palette) if layout.has_title else ()),
        *_squares(layout, summaries, measure, colours, palette),
        *_axes(layout, palette),
        *_key(layout, colours, palette),
    ]
    return bitmap.render(Drawing(layout.width, layout.height, palette.background, parts))


def heat_map_png(sweep: Sweep, measure: Measure) -> bytes:
    image = draw_heat_map(HeatMapLayout(sweep.plan, *_FILE_SIZE, has_title=True), sweep.summaries(), measure)
    return png_bytes(image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE), None)


def _title(layout: HeatMapLayout, measure: Measure, palette: Palette) -> Iterator[Part]:
    plan, scale = layout.plan, layout.scale
    soups = f"{counted(plan.seeds, 'soup')} of density {100 * plan.density:g}% for each pair"
    details = f"{soups}, {plan.field.in_words()}, {plan.generations:,} generations"
    title = f"{measure.title} under {plan.base.short_text}"
    yield _label(_LEFT * scale, 26 * scale, title, 20 * scale, palette.ink)
    yield _label(_LEFT * scale, 54 * scale, details, 14 * scale, palette.muted)


def _squares(
    layout: HeatMapLayout,
    summaries: Mapping[Pair, Summary],
    measure: Measure,
    colours: ColourScale,
    palette: Palette,
) -> Iterator[Part]:
    scale, gap = layout.scale, max(1, int(layout.scale))
    for pair in layout.plan.pairs:
        square, summary = layout.square(pair), summaries.get(pair)
        colour = colours.colour(measure.of(summary)) if summary else palette.outside
        yield Box(square.x, square.y, square.width - gap, square.height - gap, colour)
        if summary:
            radius = min(12, layout.square_side / 4.5)
            yield from _marker(summary.behaviour, layout.centre(pair), radius, scale, _marker_ink(colour))
    if DEFAULT_PAIR in layout.plan.pairs:
        ink = "#ffffff" if DEFAULT_PAIR in summaries else palette.cursor
        yield _ring(layout.centre(DEFAULT_PAIR), min(24, layout.square_side / 2), scale, ink)


def _axes(layout: HeatMapLayout, palette: Palette) -> Iterator[Part]:
    grid, scale = layout.grid, layout.scale
    every = 1 if layout.square_side >= 19 else 2 if layout.square_side >= 10 else 4
    for loss in layout.plan.losses[::every]:
        x = layout.centre((loss, 0))[0]
        yield _label(x, grid.bottom + 13 * scale, str(loss), 13 * scale, palette.muted, Anchor.MIDDLE)
    for crowding in layout.plan.crowdings[::every]:
        y = layout.centre((0, crowding))[1]
        yield _label(grid.x - 8 * scale, y, str(crowding), 13 * scale, palette.muted, Anchor.END)
    (x, y), size = grid.centre, 15 * scale
    yield _label(x, grid.bottom + 40 * scale, "Maximum tolerated loss", size, palette.ink, Anchor.MIDDLE)
    yield Text(grid.x - 41 * scale, y, "Crowding threshold", size, palette.ink, Anchor.MIDDLE, is_turned=True)


def _key(layout: HeatMapLayout, colours: ColourScale, palette: Palette) -> Iterator[Part]:
    grid, scale = layout.grid, layout.scale
    x, text_x = grid.right + 40 * scale, grid.right + 60 * scale
    height = round(min(300 * scale, grid.height - 150 * scale))
    for row in range(height):
        yield Box(x - 10 * scale, grid.y + row, 20 * scale, 1, _ramp(round(1 - row / height, 2)))
    for place, text in colours.ticks():
        yield _label(text_x, grid.y + height * (1 - place), text, 13 * scale, palette.ink)
    y = grid.y + height + min(60 * scale, height / 4)
    for behaviour in reversed(Behaviour):
        yield from _marker(behaviour, (x, y), 7, scale, palette.ink)
        yield _label(text_x, y, behaviour, 14 * scale, palette.ink)
        y += 28 * scale
    if DEFAULT_PAIR in layout.plan.pairs:
        yield _ring((x, y + 8 * scale), 8, scale, palette.cursor)
        yield _label(text_x, y + 8 * scale, "the defaults", 14 * scale, palette.ink)


def _label(x: float, middle: float, text: str, size: float, ink: str, anchor: Anchor = Anchor.START) -> Text:
    return Text(x, middle + 0.35 * size, text, size, ink, anchor)


def _marker(behaviour: Behaviour, centre: Point, radius: float, scale: float, ink: str) -> Iterator[Part]:
    for stroke in _MARKERS[behaviour]:
        yield Curve(np.array(stroke) * radius * scale + centre, ink, 1.3 * scale)


def _ring(centre: Point, radius: float, scale: float, ink: str) -> Curve:
    angles = np.linspace(0, math.tau, 65)
    return Curve(np.column_stack([np.cos(angles), np.sin(angles)]) * radius * scale + centre, ink, 2 * scale)
