"""The inspector's explanation of a cell as a picture: its surroundings, its last step and its next."""

from dataclasses import replace
from functools import partial

import numpy as np

from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.explanation import Explanation, StepText
from radius2_qt.model.field import Field
from radius2_qt.model.inspection import ROW_NAMES, CellReport
from radius2_qt.model.simulation import Simulation
from radius2_qt.number_text import cell_text, short_number
from radius2_qt.pictures import hexagons
from radius2_qt.pictures.export.drawing import (
    Anchor,
    Box,
    Curve,
    Drawing,
    Inset,
    Part,
    Text,
    known_cells,
    outline,
)
from radius2_qt.pictures.export.neighbourhood import neighbourhood_drawing
from radius2_qt.pictures.export.page import Column, Phrase, cell_swatches
from radius2_qt.pictures.export.style import Style
from radius2_qt.pictures.marks import CellLook
from radius2_qt.pictures.palette import Palette
from radius2_qt.pictures.picture import capture
from radius2_qt.pictures.step_diagram import Area, StepDiagram, outline_names, outlines, step_diagram

_REACH = 4  # cells shown on each side of the one explained
_CELL, _SMALL_CELL = 36, 26
_MARGIN, _GAP = 24, 32
_STEP_WIDTH, _NAME_WIDTH = 350, 150
_TEXT = 14


def explanation_drawing(simulation: Simulation, x: int, y: int, style: Style) -> Drawing:
    palette, explanation = style.palette, simulation.explain(x, y)
    field_width = (2 * _REACH + 1) * _CELL
    width = 2 * _MARGIN + field_width + 2 * (_GAP + _STEP_WIDTH)
    heading = Column(_MARGIN, _MARGIN - 6, width - 2 * _MARGIN)
    place = f"Cell {cell_text(x, y)} at generation {short_number(simulation.generation)}"
    heading.paragraph(
        f"{style.title}: {place[0].lower()}{place[1:]}" if style.title else place, 22, palette.ink
    )
    heading.paragraph(f"{simulation.rule}  ·  {simulation.field.in_words()}", _TEXT, palette.muted)

    top = round(heading.y) + 14
    columns = [_surroundings(Column(_MARGIN, top, field_width), simulation, explanation, style)]
    for place_in_row, step in enumerate((explanation.last_step, explanation.next_step)):
        left = _MARGIN + field_width + _GAP + place_in_row * (_GAP + _STEP_WIDTH)
        columns.append(_words(Column(left, top - 4, _STEP_WIDTH), step, palette))
    level = max(column.y for column in columns[1:]) + 10
    for column, step in zip(columns[1:], (explanation.last_step, explanation.next_step), strict=True):
        column.y = level
        _numbers(column, step, palette)
    parts = [part for column in (heading, *columns) for part in column.parts]
    return Drawing(width, round(max(column.y for column in columns)) + _MARGIN - 6, palette.outside, parts)


def forecast_outlines(report: CellReport, field: Field, area: Rect, look: CellLook) -> list[Part]:
    """The positions that the step looks at, and the cell itself, for a picture of `area`."""
    size, palette = look.size, look.palette
    thickness, inset = 2 if size >= 16 else 1, 3 if size >= 14 else int(size >= 8)
    parts: list[Part] = []
    for (dx, dy), kind in (*outlines(report).items(), ((0, 0), None)):
        x, y = report.x + dx, report.y + dy
        x, y = (x, y) if area.holds(x, y) else field.wrapped(x, y)
        if not area.holds(x, y):
            continue
        round_cell = partial(_cell_outline, x - area.x, y - area.y, area, look)
        if kind:
            colour = palette.projected_alive if kind.is_alive else palette.projected_dead
            if inset:  # an edge keeps the line readable on a bright cell
                parts += round_cell(inset - 1, palette.background, thickness + 2)
            weight = 2 if kind.is_alive and size >= 24 else 1  # so that it can be told in grey
            parts += round_cell(inset, colour, weight * thickness, is_dashed=not kind.is_neighbour)
        else:
            parts += round_cell(0, palette.background, thickness + 2) if inset else []
            parts += round_cell(0, palette.cursor, thickness + 1)
    return parts


def _cell_outline(
    column: int,
    row: int,
    area: Rect,
    look: CellLook,
    inset: int,
    colour: str,
    thickness: int,
    *,
    is_dashed: bool = False,
) -> list[Part]:
    """A line that begins `inset` pixels inside one cell of a picture of `area`."""
    size, side = look.size, look.size - 2 * inset
    if not look.palette.is_hexagonal:
        box = Box(column * size + inset, row * size + inset, side, side, colour)
        return outline(box, thickness, is_dashed=is_dashed)
    centre = hexagons.Block.whole(area.width, area.height, size).pixels_of(hexagons.centres(column, row))
    corners = centre + hexagons.CORNERS[[*range(6), 0, 1]] * (side - thickness)
    return [
        Curve(corners[: 7 if is_dashed else 8], colour, thickness, (size / 8, size / 8) if is_dashed else ())
    ]


def _surroundings(column: Column, simulation: Simulation, explanation: Explanation, style: Style) -> Column:
    report = explanation.last or explanation.next
    field, area = simulation.field, Rect(report.x, report.y, 1, 1).grown(_REACH)
    area = area if field.is_joined else area.overlap(field.rect)
    look = replace(style.under(simulation.rule), grid=True, marks=True, glyphs=True)
    look, palette = _fitted(look, 2 * _REACH + 1, _CELL), look.palette
    picture = capture(simulation, area)
    cells = known_cells(picture.indices, look)
    outlined = replace(cells, parts=[Inset(0, 0, cells), *forecast_outlines(report, field, area, look)])
    column.parts.append(Inset(column.x, column.y, outlined))
    column.parts += outline(Box(column.x, column.y, cells.width + 1, cells.height + 1, palette.edge), 1)
    column.y += cells.height + 10
    names = look.legend() | palette.state_names(picture.states_seen)
    column.phrases(cell_swatches(names.items(), look, _TEXT), _TEXT - 1, palette.ink)
    column.y += 6
    swatches = (
        _outline_swatch(palette.projected_alive, 4, palette),
        _outline_swatch(palette.projected_dead, 2, palette),
    )
    key = list(map(Phrase, outline_names(report.rule, is_past=bool(explanation.last)).values(), swatches))
    column.phrases(key, _TEXT - 1, palette.ink)
    step = "last" if explanation.last else "next"
    dashes = "" if report.rule.is_plain else " Solid: the neighbours. Dashed: the rest of the 24."
    column.paragraph(f"For the {step} step.{dashes}", _TEXT - 1, palette.muted)
    return column


def _outline_swatch(colour: str, thickness: int, palette: Palette) -> Drawing:
    return Drawing(18, 18, palette.background, outline(Box(0, 0, 18, 18, colour), thickness))


def _words(column: Column, step: StepText, palette: Palette) -> Column:
    column.paragraph(step.title, _TEXT, palette.muted)
    column.paragraph(step.verdict, 19, palette.ink)
    column.paragraph(step.reason, _TEXT + 1, palette.ink)
    return column


def _numbers(column: Column, step: StepText, palette: Palette) -> None:
    if step.report is None:
        return
    diagram, palette = step_diagram(step), replace(palette, is_plain=False).for_cells_of(step.report.rule)
    side, top = 5 * _SMALL_CELL + 1, round(column.y)
    for left, area in ((column.x, diagram.before), (column.x + column.width - side, diagram.after)):
        picture = _area(area, diagram, palette)
        column.parts.append(Inset(left, top + (side - picture.height) // 2, picture))
        column.parts.append(
            Text(left + side / 2, top + side + 18, area.caption, 13, palette.muted, Anchor.MIDDLE)
        )
    middle, level = column.x + column.width / 2, top + side / 2
    column.parts.append(Text(middle, level - 12, diagram.number, 26, diagram.colour(palette), Anchor.MIDDLE))
    for points in ([(-22, 0), (22, 0)], [(16, -6), (22, 0), (16, 6)]):
        column.parts.append(Curve(np.add(points, (middle, level)), palette.muted, 2))
    for line, text in enumerate(diagram.meaning.splitlines()):
        column.parts.append(Text(middle, level + 24 + 16 * line, text, 13, palette.ink, Anchor.MIDDLE))
    column.y += side + 32
    for name, text in step.rows().items():
        if name != ROW_NAMES[0]:  # the position is in the heading
            column.parts.append(Text(column.x, column.y + _TEXT, name, _TEXT, palette.muted))
            value = Column(column.x + _NAME_WIDTH, column.y, column.width - _NAME_WIDTH)
            value.paragraph(text, _TEXT, palette.ink)
            column.parts += value.parts
            column.y = value.y + 3


def _area(shown: Area, diagram: StepDiagram, palette: Palette) -> Drawing:
    if picture := shown.neighbourhood:
        return neighbourhood_drawing(picture, palette, 5 * _SMALL_CELL + 1)
    look, area = _fitted(CellLook(1, palette, grid=True, marks=True), 5, _SMALL_CELL), Rect(0, 0, 5, 5)
    cells = known_cells(shown.indices, look)
    parts: list[Part] = [Inset(0, 0, cells)]
    for dx, dy in diagram.neighbours:
        parts += _cell_outline(dx + 2, dy + 2, area, look, 0, palette.muted, 1)
    return replace(cells, parts=parts + _cell_outline(2, 2, area, look, 0, palette.cursor, 2))


def _fitted(look: CellLook, cells: int, size: int) -> CellLook:
    """So that a square of this many cells is no wider than squares of `size` would make it."""
    return replace(look, size=size * cells // (cells + cells // 2) if look.palette.is_hexagonal else size)
