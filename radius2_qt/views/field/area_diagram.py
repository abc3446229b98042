"""One step of a cell as a picture: its 5 × 5 area before and after, and the number that decided."""

from functools import lru_cache
from math import ceil

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from radius2_qt.model.forecast import Outcome
from radius2_qt.pictures import hexagons
from radius2_qt.pictures.marks import CellLook, Circle, Line, Square
from radius2_qt.pictures.neighbourhood import NeighbourhoodPicture, is_weighted
from radius2_qt.pictures.palette import STANDARD, Palette, blend
from radius2_qt.pictures.step_diagram import Area, StepDiagram
from radius2_qt.views.widgets.images import pixmap_of

#: In lines of text: the largest and least side of an area, and the least room between the two.
_MOST_SIDE, _LEAST_SIDE, _BETWEEN = 10, 4, 5
_SQUEEZED_SIDE = 6  # the least to which a low dock brings it
_PADDING = 6
_LEAST_PITCH_FOR_WEIGHTS = 13
_CENTRED = Qt.AlignmentFlag.AlignCenter
_ABOUT_FORECAST = (
    "The forecast shows the 24 others as the ordinary rule proposes them,\n"
    "before their own second thoughts, so the field can differ from it.\n"
    "The cell in the middle is shown as it really turns out."
)


class AreaDiagram(QWidget):
    """It grows with its width and its font, as far as the height that it is allowed."""

    def __init__(self) -> None:
        super().__init__()
        self.diagram: StepDiagram | None = None
        self._palette = STANDARD
        self._most_side = self.maximumHeight()
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName("The cell's 5 × 5 area, before and after the step")

    def show_diagram(self, diagram: StepDiagram, palette: Palette) -> None:
        self.diagram, self._palette = diagram, palette
        self.setAccessibleDescription(f"{diagram.before.caption}. {diagram.after.caption}.")
        self.setToolTip("" if diagram.after.alive is None else _ABOUT_FORECAST)
        self.update()

    def allow_height(self, height: int) -> None:
        line = self.fontMetrics().height()
        side = max(_SQUEEZED_SIDE * line, min(_MOST_SIDE * line, height - self._trim))
        if side != self._most_side:
            self._most_side = side
            self.updateGeometry()
            self.update()

    @property
    def _trim(self) -> int:
        """The height of all but the areas."""
        return self.fontMetrics().height() + 2 * _PADDING + 2

    def side_for(self, width: int) -> int:
        """Of an area, in pixels."""
        line = self.fontMetrics().height()
        across = (width - 2 * _PADDING - _BETWEEN * line) // 2
        return min(_MOST_SIDE * line, self._most_side, across) // 5 * 5

    def heightForWidth(self, width: int) -> int:
        return self.side_for(width) + self._trim

    def minimumSizeHint(self) -> QSize:
        width = (2 * _LEAST_SIDE + _BETWEEN) * self.fontMetrics().height() + 2 * _PADDING
        return QSize(width, self.heightForWidth(width))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.diagram:
            return
        side, line = self.side_for(self.width()), self.fontMetrics().height()
        margin = max(_PADDING, (self.width() - 2 * side - (_BETWEEN + 1) * line) // 2)
        before = QRectF(margin, _PADDING, side, side)
        after = QRectF(self.width() - margin - side, _PADDING, side, side)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self._palette.outside))
            painter.drawRoundedRect(self.rect(), 6, 6)
            self._paint_area(painter, before, self.diagram.before, self.diagram)
            self._paint_area(painter, after, self.diagram.after, self.diagram)
            self._paint_cause(painter, QRectF(before.topRight(), after.bottomLeft()), self.diagram)

    def _paint_area(self, painter: QPainter, place: QRectF, area: Area, diagram: StepDiagram) -> None:
        if area.neighbourhood:
            self._paint_neighbourhood(painter, place, area.neighbourhood)
        else:
            self._paint_cells(painter, place, area, diagram)
        painter.setPen(QColor(self._palette.ink))
        font = self.fontMetrics()
        longest = max(font.horizontalAdvance(each.caption) for each in (diagram.before, diagram.after))
        fits = longest <= place.width() + _PADDING
        below = QRectF(place.x() - _PADDING, place.bottom() + 3, place.width() + 2 * _PADDING, font.height())
        painter.drawText(below, _CENTRED, area.caption if fits else area.short_caption)

    def _paint_cells(self, painter: QPainter, place: QRectF, area: Area, diagram: StepDiagram) -> None:
        palette = self._palette
        is_hexagonal, centre = palette.is_hexagonal, place.center()
        pitch = int(place.width()) // (7 if is_hexagonal else 5)
        others, itself = (CellLook(pitch - 2, palette, marks=True, glyphs=glyphs) for glyphs in (False, True))
        for (row, column), index in np.ndenumerate(area.indices):
            square = _square(column - 2, row - 2, pitch, pitch - 2, is_hexagonal).translated(centre)
            paint_cell(painter, square, itself if row == column == 2 else others, int(index), is_hexagonal)
        neighbourhood = _neighbourhood(diagram.neighbours, pitch, is_hexagonal)
        painter.strokePath(neighbourhood.translated(centre), QPen(QColor(palette.muted), 1))
        cursor = _shape(_square(0, 0, pitch, pitch, is_hexagonal), is_hexagonal, 3)
        painter.strokePath(cursor.translated(centre), QPen(QColor(palette.cursor), 2))

    def _paint_neighbourhood(self, painter: QPainter, place: QRectF, picture: NeighbourhoodPicture) -> None:
        """With each cell's weight written in it, where there is room."""
        palette, ratio = self._palette, self.devicePixelRatioF()
        painter.drawPixmap(
            place.topLeft(), pixmap_of(picture.image(palette, int(place.width() * ratio)), ratio)
        )
        pitch, font = picture.pitch(place.width(), palette.is_hexagonal), QFont(self.font())
        if pitch < _LEAST_PITCH_FOR_WEIGHTS or not is_weighted(picture.weights):
            return
        digits = max(2, *(len(str(weight)) for weight in picture.weights.flat))
        font.setPixelSize(min(self.fontMetrics().ascent(), int(1.3 * pitch / digits)))
        painter.setFont(font)
        for row, column in np.argwhere(picture.weights).tolist():
            dx, dy = (each - len(picture.weights) // 2 for each in (column, row))
            is_lit = picture.indices[row, column] == Outcome.SURVIVES
            painter.setPen(QColor(palette.background if is_lit else palette.ink))
            square = _square(dx, dy, pitch, pitch, palette.is_hexagonal).translated(place.center())
            painter.drawText(square, _CENTRED, str(picture.weights[row, column]))
        painter.setFont(self.font())

    def _paint_cause(self, painter: QPainter, place: QRectF, diagram: StepDiagram) -> None:
        palette, line, middle = self._palette, self.fontMetrics().height(), place.center()
        tip, barb = middle + QPointF(1.4 * line, 0), 0.35 * line
        painter.setPen(QPen(QColor(palette.muted), 2, c=Qt.PenCapStyle.RoundCap))
        for end in (QPointF(-2.8 * line, 0), QPointF(-barb, -barb), QPointF(-barb, barb)):
            painter.drawLine(tip, tip + end)
        painter.setPen(QColor(palette.ink))
        below = QRectF(place.x(), middle.y() + 0.6 * line, place.width(), place.height())
        painter.drawText(below, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, diagram.meaning)
        large = QFont(self.font())
        large.setPointSizeF(min(2, 7 / max(1, len(diagram.number))) * large.pointSizeF())
        large.setBold(True)
        painter.setFont(large)
        painter.setPen(QColor(diagram.colour(palette)))
        above = QRectF(place.x(), middle.y() - 2.4 * line, place.width(), 2 * line)
        painter.drawText(above, _CENTRED, diagram.number)


def _square(dx: int, dy: int, pitch: float, side: float, is_hexagonal: bool) -> QRectF:
    """Centred on a cell, in an area whose own centre is (0, 0)."""
    across, down = (dx - dy / 2, dy * float(hexagons.ROW_PITCH)) if is_hexagonal else (dx, dy)
    return QRectF(across * pitch - side / 2, down * pitch - side / 2, side, side)


@lru_cache(4)
def _neighbourhood(offsets: tuple[tuple[int, int], ...], pitch: int, is_hexagonal: bool) -> QPainterPath:
    path = QPainterPath()
    for dx, dy in ((0, 0), *offsets):
        path |= _shape(_square(dx, dy, pitch, pitch + 1, is_hexagonal), is_hexagonal, 0)
    return path


def _shape(place: QRectF, is_hexagon: bool, rounding: float) -> QPainterPath:
    path = QPainterPath()
    if is_hexagon:
        path.addPolygon(
            [place.center() + QPointF(x, y) * place.width() for x, y in hexagons.CORNERS.tolist()]
        )
        path.closeSubpath()
    else:
        path.addRoundedRect(place, rounding, rounding)
    return path


def paint_cell(
    painter: QPainter, place: QRectF, look: CellLook, index: int, is_hexagon: bool = False
) -> None:
    """With round corners, and with the look's shapes in its middle. An empty cell is faintly there."""
    ratio = painter.device().devicePixelRatioF()
    image = _cell_image(look, index, is_hexagon, place.width(), place.height(), ratio)
    painter.drawImage(place.topLeft() - QPointF(0, look.size // 4), image)


@lru_cache(128)
def _cell_image(
    look: CellLook, index: int, is_hexagon: bool, width: float, height: float, ratio: float
) -> QImage:
    """With room above and below for a hexagon's points."""
    room = look.size // 4
    image = QImage(
        ceil(width * ratio), ceil((height + 2 * room) * ratio), QImage.Format.Format_ARGB32_Premultiplied
    )
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw_cell(painter, QRectF(0, room, width, height), look, index, is_hexagon)
    return image


def _draw_cell(painter: QPainter, place: QRectF, look: CellLook, index: int, is_hexagon: bool) -> None:
    palette, (fill, ink, shapes) = look.palette, look.drawing(index)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(blend(fill, palette.grid, 0.45) if fill == palette.background else fill))
    painter.drawPath(_shape(place, is_hexagon, look.size / 9))
    corner = place.topLeft() + QPointF((place.width() - look.size) // 2, (place.height() - look.size) // 2)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for shape in shapes:
        if not isinstance(shape, Square):
            painter.setPen(QPen(QColor(ink), shape.width, c=Qt.PenCapStyle.RoundCap))
        match shape:
            case Square(x, y, side):
                painter.fillRect(QRectF(x, y, side, side).translated(corner), QColor(ink))
            case Line(x1, y1, x2, y2):
                painter.drawLine(corner + QPointF(x1, y1), corner + QPointF(x2, y2))
            case Circle(x, y, radius):
                painter.drawEllipse(corner + QPointF(x, y), radius, radius)
