"""A search's collisions as a table: a picture of each start, and what it leaves in words and pictures."""

from enum import IntEnum
from functools import lru_cache
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QHeaderView

from radius2_qt.analysis.objects.ending import commonest_first
from radius2_qt.controllers.lab.lab import Lab
from radius2_qt.controllers.lab.runner import Report
from radius2_qt.formats.apgcode import decode
from radius2_qt.lab.collisions.table import CollisionRow
from radius2_qt.model.forecast import Outcome
from radius2_qt.pictures.palette import Palette
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.lab.picture_table import PICTURE, ListModel, ListTable, picture
from radius2_qt.views.lab.two_lines import TwoLines
from radius2_qt.views.widgets.images import solid_pixmap
from radius2_qt.views.widgets.text_size import follow_font

_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag

_KINDS_DRAWN, _GAP = 3, 4
_STRIP = _KINDS_DRAWN * (PICTURE + _GAP)


class Column(IntEnum):
    NUMBER = 0
    START = 1
    OBJECTS = 2
    LEAVES = 3
    COUNT = 4


class CollisionModel(ListModel):
    HEADINGS = tuple(column.name.title() for column in Column)
    ALIGNMENTS: ClassVar = {Column.NUMBER: _Align.AlignHCenter, Column.COUNT: _Align.AlignRight}
    #: Its experiment is a `CollisionSearch`, and its digest a `CollisionTable`.
    report: Report

    def cell(self, row: CollisionRow, column: int, role: int) -> object:
        found = row.collision
        match role, column:
            case _Role.DisplayRole, Column.NUMBER | Column.COUNT:
                return f"{row.number if column == Column.NUMBER else found.times:,}"
            case _Role.DisplayRole, Column.LEAVES:
                return f"{row.leaves}\n{row.remark}".rstrip()
            case _Role.ToolTipRole, Column.LEAVES | Column.OBJECTS:
                return row.leaves[:300]
            case _Role.ToolTipRole | _Role.AccessibleTextRole, Column.START:
                return "Open this collision"
            case _Role.DecorationRole, Column.START:
                return picture(found.cells, self._colours(), Outcome.BIRTH, self._pixel_ratio())
            case _Role.DecorationRole, Column.OBJECTS:
                codes = commonest_first(dict(found.ending.objects), self.report.experiment.plan.rule)
                return _strip(tuple(codes[:_KINDS_DRAWN]), self._colours(), self._pixel_ratio())
        return None

    def _colours(self) -> Palette:
        return self._appearance.colours.for_cells_of(self.report.experiment.plan.rule)


class CollisionView(ListTable):
    PICTURES: ClassVar = {Column.START: True}

    def __init__(self, model: CollisionModel, lab: Lab, appearance: Appearance) -> None:
        super().__init__(model, appearance, "The collisions will be listed here.")
        self._model, self._lab = model, lab
        self.setAccessibleName("Collisions: Enter opens one, and K keeps it")
        lines = TwoLines(self)
        lines.ink = QPalette.ColorRole.Link
        for column in (Column.NUMBER, Column.LEAVES, Column.COUNT):
            self.setItemDelegateForColumn(column, lines)
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setSectionResizeMode(Column.LEAVES, QHeaderView.ResizeMode.Stretch)

        def fit_columns(font: QFontMetrics) -> None:
            header.resizeSection(Column.NUMBER, font.horizontalAdvance("Number") + 20)
            header.resizeSection(Column.START, max(PICTURE, font.horizontalAdvance("Start")) + 14)
            header.resizeSection(Column.OBJECTS, _STRIP + 8)
            header.resizeSection(Column.COUNT, font.horizontalAdvance("1,000,000") + 20)

        follow_font(header, fit_columns)

    def open_row(self, start: bool = False) -> None:
        if self.current:
            self._lab.open_collision(self._model.report.experiment, self.current)

    def keep_row(self) -> None:
        if self.current:
            self._lab.keep_collision(self._model.report.experiment, self._model.report.digest, self.current)


@lru_cache(maxsize=256)
def _strip(apgcodes: tuple[str, ...], colours: Palette, ratio: float) -> QPixmap:
    """Their pictures, in a row."""
    strip = solid_pixmap(round(_STRIP * ratio), round(PICTURE * ratio), "transparent", ratio)
    with QPainter(strip) as painter:
        for place, cells in enumerate(map(decode, apgcodes)):
            painter.drawPixmap(place * (PICTURE + _GAP), 0, picture(cells, colours, Outcome.SURVIVES, ratio))
    return strip
