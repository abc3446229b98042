"""A cell's life as a row of squares, one for each generation. Choosing one goes there."""

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from radius2_qt.controllers.field.cell_history import LENGTH, CellHistory, Fate
from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.model.forecast import Outcome
from radius2_qt.number_text import short_number
from radius2_qt.pictures.marks import CellLook
from radius2_qt.pictures.palette import LEGEND, STANDARD, Palette
from radius2_qt.pictures.states import STATE_INDICES, cell_index
from radius2_qt.views.field.area_diagram import paint_cell
from radius2_qt.views.widgets.controls import keyboard_only
from radius2_qt.views.widgets.plain_text import plain_tip
from radius2_qt.views.widgets.text_size import follow_font

_NAMES = LEGEND | {Outcome.STAYS_DEAD: "Dead", Outcome.BLOCKED_BIRTH: "Blocked birth"}
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_PADDING = 3
_FUTURE_OPACITY = 0.6


class LifeStrip(QWidget):
    def __init__(self, document: FieldDocument) -> None:
        super().__init__()
        self._document = document
        self.history = CellHistory(document, self)
        self.history.replayed.connect(self.update)
        self._palette, self._title = STANDARD, ""
        keyboard_only(self)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("The cell's life")
        self.setAccessibleDescription("Left and Right go to the generation before and after.")
        follow_font(self, lambda font: self.setFixedHeight(2 * font.height() + 2 * _PADDING))

    def show_life(self, title: str, palette: Palette) -> None:
        self._title, self._palette = title, palette
        self.update()

    def square_of(self, generation: int) -> QRectF:
        band = self._band.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        place = generation - self.history.generations.start
        left, right = (band.left() + round(band.width() * edge / LENGTH) for edge in (place, place + 1))
        return QRectF(left, band.top(), right - left - 1, band.height())

    def showEvent(self, event: QEvent) -> None:
        self.history.set_wanted(True)

    def hideEvent(self, event: QEvent) -> None:
        self.history.set_wanted(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, present = self._palette, self._document.frame.generation
        look = CellLook(max(self.width() // LENGTH - 1, 6), palette, marks=True)
        with QPainter(self) as painter:
            self._paint_caption(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().highlight(), 2) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(palette.outside))
            painter.drawRoundedRect(self._band, 4, 4)
            for generation in self.history.generations:
                if fate := self.history.fates.get(generation):
                    painter.setOpacity(_FUTURE_OPACITY if generation > present else 1)
                    index = cell_index(*fate, palette.states)
                    paint_cell(painter, self.square_of(generation), look, index)
            painter.setOpacity(1)
            painter.setPen(QPen(QColor(palette.cursor), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.square_of(present).adjusted(-1, -1, 1, 1), 2, 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._document.playback.seek(self._generation_at(event.position().x()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self._document.playback.step(step)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            generation = self._generation_at(event.pos().x())
            fate = self.history.fates.get(generation)
            name = f": {self._name_of(fate).lower()}" if fate else ""
            tip = plain_tip(f"Go to generation {short_number(generation)}{name}")
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        return super().event(event)

    @property
    def _band(self) -> QRectF:
        top = self.fontMetrics().height() + 1
        return QRectF(0, top, self.width(), self.height() - top)

    def _name_of(self, fate: Fate) -> str:
        states = self._palette.states
        return states[fate.state].name if cell_index(*fate, states) in STATE_INDICES else _NAMES[fate.outcome]

    def _generation_at(self, x: float) -> int:
        place = int((x - _PADDING) * LENGTH / (self.width() - 2 * _PADDING))
        return self.history.generations[min(max(place, 0), LENGTH - 1)]

    def _paint_caption(self, painter: QPainter) -> None:
        font, generations = self.fontMetrics(), self.history.generations
        line = QRect(0, 0, self.width(), font.height())
        span = f"{short_number(generations[0])} to {short_number(generations[-1])}"
        room = self.width() - font.horizontalAdvance(f"{self._title}  ")
        fitting = (text for text in (f"generations {span}", span) if font.horizontalAdvance(text) <= room)
        painter.setPen(self.palette().placeholderText().color())
        painter.drawText(line, Qt.AlignmentFlag.AlignLeft, self._title)
        painter.drawText(line, Qt.AlignmentFlag.AlignRight, next(fitting, ""))
