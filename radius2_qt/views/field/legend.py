"""What the colours, marks and outlines on the field mean, in one line. It lists only those that apply."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, starmap
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from radius2_qt.model.forecast import Outcome
from radius2_qt.model.rule import Rule
from radius2_qt.number_text import short_number
from radius2_qt.pictures.marks import LEAST_SIZE_FOR_GLYPHS, CellLook
from radius2_qt.pictures.palette import AGE_NAMES, DIFFERS_ALIVE, DIFFERS_DEAD, Palette
from radius2_qt.pictures.step_diagram import NO_NEIGHBOUR, Outline, outline_names
from radius2_qt.views.field.editing.guides import trail_colour
from radius2_qt.views.field.overlay import forecast_pen
from radius2_qt.views.widgets.images import pixmap_of, solid_pixmap
from radius2_qt.views.widgets.plain_text import plain_tip
from radius2_qt.views.widgets.text_size import follow_font

_DIFFERENCES = {DIFFERS_ALIVE: "Alive on the right only", DIFFERS_DEAD: "Alive on the left only"}
_SHADED = "Zoomed out: stronger colour is more alive"
#: For a line that is too short for the full names.
_SHORT_NAMES = {
    "Established life": "Established",
    "Ordinary death": "Death",
    "Death protected": "Protected",
    "Crowding death": "Crowding",
    "Blocked birth": "Blocked",
    _DIFFERENCES[DIFFERS_ALIVE]: "Right only",
    _DIFFERENCES[DIFFERS_DEAD]: "Left only",
    NO_NEIGHBOUR: "No neighbour",
    _SHADED: "Density",
}
_MARGIN, _AFTER_SWATCH, _BETWEEN_ENTRIES = 4, 4, 9


@dataclass(frozen=True)
class Showing:
    """What is on the field."""

    look: CellLook
    is_far_out: bool = False
    has_shades: bool = False
    is_comparing: bool = False
    #: The rules of the steps that are outlined round the inspected cell.
    outlined: tuple[Rule, ...] = ()
    outlines_last_step: bool = False
    #: The trail's first generation, if it is on.
    trail_since: int | None = None
    is_by_age: bool = False
    #: For each half of the view: its palette, and the indices of states in its picture.
    states: tuple[tuple[Palette, frozenset[int]], ...] = ()

    @property
    def outlines(self) -> dict[str, Outline]:
        keys = (outline_names(rule, is_past=self.outlines_last_step) for rule in self.outlined)
        return {name: kind for key in keys for kind, name in key.items()}


class _Entry(NamedTuple):
    name: str
    swatch: QPixmap


class Legend(QWidget):
    """Where the line is short it shortens the names, and then leaves the last ones to its tool tip."""

    def __init__(self) -> None:
        super().__init__()
        self.showing: Showing | None = None
        self._entries: list[_Entry] = []
        self.setAccessibleName("Legend")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        follow_font(self, self._follow_font)

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self._entries]

    def describe(self, showing: Showing) -> None:
        if showing != self.showing:
            self.showing = showing
            self._list_entries()

    def labels(self) -> list[str]:
        """As many names as fit, in full if all do."""
        room = self.width() - 2 * _MARGIN + _BETWEEN_ENTRIES
        short = [_SHORT_NAMES.get(name, name) for name in self.names]
        for names in (self.names, short):
            if sum(map(self._width_of, names)) <= room:
                return names
        ends = list(accumulate(map(self._width_of, short)))
        if ends[self._cell_entries - 1] > room:
            room -= self.fontMetrics().horizontalAdvance(f"+{len(short)}") + _BETWEEN_ENTRIES
        return short[: sum(end <= room for end in ends)]

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.showing:
            return
        labels, side, left = self.labels(), self._side, _MARGIN
        ground = QColor(self.showing.look.palette.background)
        with QPainter(self) as painter:

            def write(text: str, x: int) -> None:
                painter.drawText(
                    QRect(x, 0, self.width(), self.height()), Qt.AlignmentFlag.AlignVCenter, text
                )

            for text, entry in zip(labels, self._entries, strict=False):
                place = QRect(left, (self.height() - side) // 2, side, side)
                painter.fillRect(place.adjusted(-1, -1, 1, 1), ground)  # else cream is lost on white
                painter.drawPixmap(place.topLeft(), entry.swatch)
                write(text, left + side + _AFTER_SWATCH)
                left += self._width_of(text)
            if (left_out := self._cell_entries - len(labels)) > 0:
                write(f"+{left_out}", left)

    @property
    def _cell_entries(self) -> int:
        """All but the outlines, which come last and are left out without a word."""
        return len(self._entries) - len(self.showing.outlines) if self.showing else 0

    @property
    def _side(self) -> int:
        return max(LEAST_SIZE_FOR_GLYPHS, self.fontMetrics().height() - 2)

    def _width_of(self, name: str) -> int:
        return self._side + _AFTER_SWATCH + self.fontMetrics().horizontalAdvance(name) + _BETWEEN_ENTRIES

    def _follow_font(self, font: QFontMetrics) -> None:
        self.setFixedHeight(font.height() + 7)
        self._list_entries()

    def _list_entries(self) -> None:
        if self.showing:
            self._entries = list(self._entries_for(self.showing))
            self.setAccessibleDescription(", ".join(self.names))
            self.setToolTip(plain_tip("\n".join(self.names)))
            self.update()

    def _entries_for(self, showing: Showing) -> Iterator[_Entry]:
        """Each swatch is a cell as the field now draws it: solid, dimmed, marked, or with its glyph."""
        ratio, seen = self.devicePixelRatioF(), showing.look
        look = CellLook(round(self._side * ratio), seen.palette, marks=True, glyphs=seen.has_glyphs)
        names, differences = AGE_NAMES if showing.is_by_age else seen.legend(), _DIFFERENCES
        if showing.is_far_out:
            names = {Outcome.SURVIVES: _SHADED} if showing.has_shades else {}
            differences = {DIFFERS_ALIVE: "Differs"}
        for index, name in (differences | names if showing.is_comparing else names).items():
            if seen.has_marks:
                yield _Entry(name, cell_pixmap(look, index, ratio))
            else:
                yield _Entry(name, solid_pixmap(look.size, look.size, seen.drawing(index).fill, ratio))
        states = {
            name: solid_pixmap(
                look.size, look.size, replace(look, palette=palette).drawing(index).fill, ratio
            )
            for palette, indices in (() if showing.is_by_age else showing.states)
            for index, name in palette.state_names(indices).items()
        }
        yield from starmap(_Entry, states.items())
        if showing.trail_since is not None:
            yield _Entry(f"Trail since generation {short_number(showing.trail_since)}", _trail(look, ratio))
        for name, kind in showing.outlines.items():
            yield _Entry(name, _outline(look, *kind, ratio))


def cell_pixmap(look: CellLook, index: int, ratio: float) -> QPixmap:
    return pixmap_of(look.table()[look.squares(np.full((1, 1), index, np.uint8))], ratio)


def _trail(look: CellLook, ratio: float) -> QPixmap:
    pixmap = cell_pixmap(look, Outcome.STAYS_DEAD, ratio)
    with QPainter(pixmap) as painter:
        painter.fillRect(pixmap.rect(), trail_colour(look.palette))
    return pixmap


def _outline(look: CellLook, is_neighbour: bool, is_alive: bool, ratio: float) -> QPixmap:
    pixmap, side = cell_pixmap(look, Outcome.STAYS_DEAD, ratio), look.size / ratio
    with QPainter(pixmap) as painter:
        painter.setPen(forecast_pen(look.palette, is_neighbour, is_alive, 2))
        painter.drawRect(QRectF(2, 2, side - 4, side - 4))
    return pixmap
