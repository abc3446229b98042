"""The widget that shows a census's table of objects."""

from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPalette
from PySide6.QtWidgets import QHeaderView

from radius2_qt.controllers.lab.lab import Lab
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.lab.object_table import PICTURES, Column, ObjectTable
from radius2_qt.views.lab.picture_table import PICTURE, PictureTable, shown_of
from radius2_qt.views.lab.two_lines import TwoLines
from radius2_qt.views.widgets.text_size import follow_font

# What each column of text must have room for.
_WIDEST = {
    Column.KIND: "5c/23 orthogonal",
    Column.CELLS: " Cells ",
    Column.PERIOD: " Period ",
    Column.COUNT: "1,000,000",
}


class ObjectView(PictureTable):
    PICTURES: ClassVar = {Column.OBJECT: False, Column.START: True}

    def __init__(self, model: ObjectTable, lab: Lab, appearance: Appearance) -> None:
        super().__init__(model, appearance, "The objects that a census finds will be listed here.")
        self._table, self._lab = model, lab
        self.setAccessibleName(
            "Objects: Enter opens one, Shift+Enter opens a start that makes it, and K keeps it"
        )
        lines, marks = TwoLines(self), TwoLines(self)
        marks.ink = QPalette.ColorRole.Link
        for column in set(Column) - set(PICTURES):
            self.setItemDelegateForColumn(column, marks if column == Column.NAME else lines)
        self.setSortingEnabled(True)
        self.sortByColumn(Column.COUNT, Qt.SortOrder.DescendingOrder)
        header = self.horizontalHeader()
        header.setSectionResizeMode(Column.NAME, QHeaderView.ResizeMode.Stretch)

        def fit_columns(font: QFontMetrics) -> None:
            for column, text in _WIDEST.items():
                header.resizeSection(column, font.horizontalAdvance(text) + 20)
            for column in PICTURES:
                header.resizeSection(column, max(PICTURE, font.horizontalAdvance("Object")) + 14)

        follow_font(header, fit_columns)

    @property
    def caption(self) -> str:
        return shown_of(self._table.rowCount(), len(self._table.rows))

    def open_row(self, start: bool = False) -> None:
        if (index := self.currentIndex()).isValid() and (census := self._table.census):
            (self._lab.open_start if start else self._lab.open_object)(census, self._table.row_at(index))

    def keep_row(self) -> None:
        if (index := self.currentIndex()).isValid() and (census := self._table.census):
            self._lab.keep_object(census, self._table.row_at(index))
