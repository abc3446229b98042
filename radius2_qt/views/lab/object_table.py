"""The objects of a census as a table model, which keeps its order and its selection as they come in."""

from collections.abc import Callable
from enum import IntEnum
from itertools import compress, zip_longest
from typing import Any

from PySide6.QtCore import QSortFilterProxyModel, Qt
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QWidget

from radius2_qt.lab.census import Census
from radius2_qt.library.census_marks import MarkedRow
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.model.forecast import Outcome
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.lab.object_filters import ATLAS_LACKS, LIFE_LACKS
from radius2_qt.views.lab.picture_table import Index, picture

_Role = Qt.ItemDataRole


class Column(IntEnum):
    OBJECT = 0
    NAME = 1
    KIND = 2
    CELLS = 3
    PERIOD = 4
    COUNT = 5
    START = 6


PICTURES = (Column.OBJECT, Column.START)
_CHANGING = (Column.COUNT, Column.START)
_SIDES: dict[int, Qt.AlignmentFlag] = {
    Column.NAME: Qt.AlignmentFlag.AlignLeft,
    Column.KIND: Qt.AlignmentFlag.AlignLeft,
    Column.COUNT: Qt.AlignmentFlag.AlignRight,
}

#: What each column is sorted by. Qt compares the values, so each column keeps to one type.
_KEYS: dict[int, Callable[[MarkedRow], str | float]] = {
    Column.OBJECT: lambda row: row.facts.apgcode,
    Column.NAME: lambda row: f"{row.facts.name is None:d}{row.title.lower()}",  # named objects first
    Column.KIND: lambda row: f"{row.facts.kind} {_speed(row):.9f}",
    Column.CELLS: lambda row: row.facts.population,
    Column.PERIOD: lambda row: row.facts.period,
    Column.COUNT: lambda row: float(row.occurrences.times),
    Column.START: lambda row: row.occurrences.start_population,
}


class ObjectTable(QSortFilterProxyModel):
    """The source model holds only the sort keys, so that Qt sorts without calling into Python.

    The text and the pictures are made here, for the rows that are on the screen.
    """

    def __init__(self, parent: QWidget, appearance: Appearance, accepts: Callable[[MarkedRow], bool]) -> None:
        super().__init__(parent)
        self._appearance, self._accepts = appearance, accepts
        self._pixel_ratio = parent.devicePixelRatioF
        self.census: Census | None = None
        #: In the order in which they came, which is the source model's.
        self.rows: list[MarkedRow] = []
        self._keys = QStandardItemModel(0, len(Column), self)
        self.setDynamicSortFilter(False)  # one sort for each report, not one for each key
        self.setSourceModel(self._keys)

    def display(self, census: Census, rows: list[MarkedRow]) -> None:
        fresh = {row.facts.apgcode: row for row in rows}
        is_same_rule = self.census is not None and self.census.rule == census.rule
        if not (is_same_rule and all(row.facts.apgcode in fresh for row in self.rows)):
            self._keys.setRowCount(0)
            self.rows = []
        before = self.rows
        self.census, self.rows = census, [fresh.pop(row.facts.apgcode) for row in before]
        self.rows += fresh.values()
        self._keys.setRowCount(len(rows))
        for place, (row, old) in enumerate(zip_longest(self.rows, before)):
            if old is None or old.occurrences != row.occurrences:
                for column in Column if old is None else _CHANGING:
                    self._keys.setData(self._keys.index(place, column), _KEYS[column](row))
        self.sort(self.sortColumn(), self.sortOrder())

    def filter_again(self) -> None:
        self.invalidate()
        self.sort(self.sortColumn(), self.sortOrder())

    def filterAcceptsRow(self, source_row: int, source_parent: Index) -> bool:
        return self._accepts(self.rows[source_row])

    def row_at(self, index: Index) -> MarkedRow:
        return self.rows[self.mapToSource(index).row()]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.TextAlignmentRole:
            # The mark that shows the order takes the right of a heading.
            return Qt.AlignmentFlag.AlignCenter if section == Column.COUNT else _alignment(section)
        return Column(section).name.title() if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, column = self.row_at(index), index.column()
        if role == _Role.TextAlignmentRole:
            return _alignment(column)
        if column not in PICTURES:
            if role == _Role.ToolTipRole and column == Column.NAME:
                return row.facts.apgcode[:200]
            return _texts(row)[column - 1] if role == _Role.DisplayRole else None
        if role == _Role.DecorationRole and self.census:
            colours = self._appearance.colours.for_cells_of(self.census.rule)
            if column == Column.OBJECT:
                return picture(row.facts.cells, colours, Outcome.SURVIVES, self._pixel_ratio())
            start = as_tiles(self.census.start_of(row.occurrences).live)
            return picture(start, colours, Outcome.BIRTH, self._pixel_ratio())
        if role in (_Role.ToolTipRole, _Role.AccessibleTextRole):
            return "Open this object" if column == Column.OBJECT else "Open a start that makes it"
        return None


def _speed(row: MarkedRow) -> float:
    return max(abs(row.facts.dx), abs(row.facts.dy)) / row.facts.period


def _texts(row: MarkedRow) -> tuple[str, ...]:
    """For the columns between the two pictures. Some have a second line."""
    facts, share = row.facts, f"{row.share:.2%}" if row.share >= 0.0001 else "<0.01%"
    marks = " · ".join(compress((LIFE_LACKS, ATLAS_LACKS), (row.life_lacks, row.atlas_lacks)))
    return (
        f"{row.title}\n{marks}".rstrip(),
        f"{facts.kind}\n{facts.speed}" if facts.speed else facts.kind,
        f"{facts.population:,}",
        f"{facts.period:,}",
        f"{row.occurrences.times:,}\n{share}",
    )


def _alignment(column: int) -> Qt.AlignmentFlag:
    return _SIDES.get(column, Qt.AlignmentFlag.AlignHCenter) | Qt.AlignmentFlag.AlignVCenter
