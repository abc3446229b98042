"""The chart of a run, at any size, with a title, labelled axes and a key."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from radius2_qt.errors import Radius2Error
from radius2_qt.model.history.statistics import Statistics
from radius2_qt.pictures.export.drawing import Anchor, Box, Curve, Dots, Drawing, Part, Text
from radius2_qt.pictures.export.lettering import text_width
from radius2_qt.pictures.export.page import Column, Phrase
from radius2_qt.pictures.palette import Ground, Palette
from radius2_qt.pictures.scales import Floats, Scale, Ticks, joined, tick_spacing
from radius2_qt.pictures.series import (
    SERIES,
    ChartContents,
    Plot,
    count_scales,
    highest_counts,
    series_colour,
    time_scale,
    time_title,
)

LEAST_SIZE, USUAL_SIZE, MAX_SIDE = (400, 300), (1200, 675), 8192

_TWIN = -1
# By column, in line widths. On paper they tell the lines apart without colour.
_DASHES = {
    _TWIN: (7, 2),
    6: (6, 1.5, 1, 1.5),
    1: (3, 1.5),
    2: (1, 1.5),
    3: (4, 2),
    5: (3, 1.5, 1, 1.5, 1, 1.5),
}
_GAP = 0.12  # of the axis, between its two scales
_FEW_POINTS = 400  # more make bands, which thick lines and dashes would only blot


class _Line(NamedTuple):
    column: int
    name: str
    colour: str
    plot: Plot

    @property
    def plotted(self) -> int:
        """Its column of the plot."""
        return 0 if self.column == _TWIN else self.column


def chart_drawing(
    statistics: Statistics,
    contents: ChartContents,
    palette: Palette,
    size: tuple[int, int],
    headings: tuple[str, str],
    twin: tuple[str, Statistics] | None = None,
) -> Drawing:
    """`headings` are the title and a line under it. `twin` is the second rule's name and counts."""
    width, height = size
    font_size = max(11, min(width / 66, height / 37))
    along = time_scale(statistics, contents)
    plot = Plot(statistics, along, width // 2)
    lines = [_Line(c, SERIES[c], series_colour(c, palette), plot) for c in contents.columns]
    if twin:
        second = Plot(twin[1], along, width // 2)
        lines.append(_Line(_TWIN, f"Population under {twin[0]}", palette.difference, second))
    if not lines:
        raise Radius2Error("the chart has no lines: tick some in its dock")

    margin, is_sparse = 1.3 * font_size, plot.length <= _FEW_POINTS
    is_dashed = is_sparse and palette.ground == Ground.PAPER
    column = Column(margin, 0.8 * font_size, width - 2 * margin)
    column.paragraph(headings[0], 1.45 * font_size, palette.ink)
    column.paragraph(headings[1], font_size, palette.muted)
    column.y += 0.5 * font_size
    pen = font_size / (7 if is_sparse else 13)
    dashes = {
        c: tuple(font_size / 7 * dash for dash in pattern) for c, pattern in _DASHES.items() if is_dashed
    }
    key = [
        Phrase(line.name, _sample(line.colour, dashes.get(line.column, ()), font_size, palette))
        for line in lines
    ]
    if plot.has_dots:
        key.append(Phrase("Dots are samples, with jumps between"))
    column.phrases(key, font_size, palette.ink)

    highest = highest_counts((line.plot, line.plotted) for line in lines)
    scales = count_scales(highest, contents.logarithmic_cells, _GAP)
    axes = _Axes(along, scales, statistics.start, size, column.y + font_size, font_size)
    parts = [*column.parts, *axes.parts(palette)]
    for line in reversed(lines):
        trace = line.plot.trace(line.plotted, axes.up[line.plotted])
        parts += [Curve(axes.pixels(p), line.colour, pen, dashes.get(line.column, ())) for p in trace.lines]
        if len(trace.dots):
            parts.append(Dots(axes.pixels(trace.dots), line.colour, font_size / 2.6))
    return Drawing(width, height, palette.background, parts)


def _sample(colour: str, dashes: tuple[float, ...], font_size: float, palette: Palette) -> Drawing:
    width, height = round(2.6 * font_size), round(font_size)
    line = Curve(np.array([(0, height / 2), (width, height / 2)]), colour, font_size / 7, dashes)
    return Drawing(width, height, palette.background, [line])


def _rounded(scale: Scale, share: float) -> tuple[Scale, Ticks]:
    """With ticks at least this share of the axis apart. A linear scale is lengthened to end on one."""
    if scale.is_logarithmic:
        return scale, scale.ticks(lambda _: share)
    step = tick_spacing(-(-scale.last * round(100 * min(share / scale.length, 1)) // 100))
    scale = replace(scale, last=scale.last + -scale.last % step)
    return scale, scale.ticks(lambda _: 0.999 * scale.length * (step / scale.last))


class _Axes:
    def __init__(
        self,
        along: Scale,
        up: dict[int, Scale],
        start: int,
        size: tuple[int, int],
        top: float,
        font_size: float,
    ) -> None:
        self._font_size, self._top, self._bottom = font_size, round(top), round(size[1] - 4.3 * font_size)
        if self._bottom - top < 3 * font_size:
            raise Radius2Error("the title and the key leave no room for the chart: make it taller")
        share = max(3 * font_size / (self._bottom - top), 0.12)
        #: By column.
        self.up = {column: _rounded(scale, share)[0] for column, scale in up.items()}
        self._counts = joined(_rounded(scale, share)[1] for scale in dict.fromkeys(up.values()))
        left = 3.4 * font_size + max(text_width(label, font_size) for label in self._counts.labels)
        length = size[0] - left - 5 * font_size
        self._generations = along.ticks(
            lambda label: max((text_width(label, font_size) + 2.5 * font_size) / length, 0.08), start
        )
        widest = max(text_width(label, font_size) for label in self._generations.labels)
        self._left = round(max(left, widest / 2 + font_size))
        self._right = round(size[0] - max(1.6 * font_size, widest / 2 + font_size / 2))

    def pixels(self, points: Floats) -> Floats:
        sides = np.array([self._right - self._left, self._top - self._bottom])
        pixels: Floats = np.array([self._left, self._bottom]) + points * sides
        return pixels

    def parts(self, palette: Palette) -> list[Part]:
        font_size = self._font_size
        left, right, top, bottom = self._left, self._right, self._top, self._bottom
        thin, parts = max(1, round(font_size / 16)), list[Part]()
        for place, label in zip(self._counts.places, self._counts.labels, strict=True):
            y = round(bottom - place * (bottom - top))
            parts.append(Box(left, y, right - left, thin, palette.edge if label == "0" else palette.grid))
            parts.append(
                Text(left - font_size / 2, y + 0.36 * font_size, label, font_size, palette.muted, Anchor.END)
            )
        for place, label in zip(self._generations.places, self._generations.labels, strict=True):
            x = round(left + place * (right - left))
            parts.append(Box(x, bottom, thin, round(0.4 * font_size), palette.edge))
            parts.append(Text(x, bottom + 1.55 * font_size, label, font_size, palette.muted, Anchor.MIDDLE))
        title = time_title(self._generations.origin).capitalize()
        return [
            *parts,
            Box(left, top, thin, bottom - top, palette.edge),
            Text((left + right) / 2, bottom + 3.2 * font_size, title, font_size, palette.ink, Anchor.MIDDLE),
            Text(
                2.05 * font_size,
                (top + bottom) / 2,
                "Cells",
                font_size,
                palette.ink,
                Anchor.MIDDLE,
                is_turned=True,
            ),
        ]
