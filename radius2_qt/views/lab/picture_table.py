"""What the Lab's tables share: rows with pictures, which can be opened and kept."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Slot,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QTableView, QWidget

from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.forecast import Outcome
from radius2_qt.pictures.palette import Palette
from radius2_qt.pictures.thumbnails import draw_cells
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.widgets.images import pixmap_of
from radius2_qt.views.widgets.keys import ENTER

PICTURE = 52
Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_NO_PARENT = QModelIndex()


class ListModel(QAbstractTableModel):
    """Rows in a given order. A subclass names the columns, and gives each `cell`."""

    HEADINGS: ClassVar[tuple[str, ...]]
    #: Of the columns that are not aligned left.
    ALIGNMENTS: ClassVar[Mapping[int, Qt.AlignmentFlag]] = {}

    def __init__(self, parent: QWidget, appearance: Appearance) -> None:
        super().__init__(parent)
        self._pixel_ratio, self._appearance = parent.devicePixelRatioF, appearance
        self.rows: Sequence[Any] = ()

    def cell(self, row: Any, column: int, role: int) -> object:
        raise NotImplementedError

    def set_rows(self, rows: Sequence[Any]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.TextAlignmentRole:
            return self._alignment(section)
        return self.HEADINGS[section] if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == _Role.TextAlignmentRole:
            return self._alignment(index.column())
        return self.cell(self.rows[index.row()], index.column(), role)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return self.ALIGNMENTS.get(column, _Align.AlignLeft) | _Align.AlignVCenter


class PictureTable(QTableView):
    """A click on a picture opens its row, and so does a double click on text, or Enter. K keeps the row."""

    #: The columns with pictures that open. Each has true if it opens the row's start, as Shift+Enter does.
    PICTURES: ClassVar[Mapping[int, bool]]

    def __init__(self, model: QAbstractItemModel, appearance: Appearance, empty_text: str) -> None:
        super().__init__()
        self.empty_text = empty_text
        self.setModel(model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setIconSize(QSize(PICTURE, PICTURE))
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setMouseTracking(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(PICTURE + 6)
        self.horizontalHeader().setHighlightSections(False)
        self.entered.connect(self._suit_cursor)
        self.clicked.connect(self._open_picture)
        self.doubleClicked.connect(self._open_text)
        appearance.changed.connect(self.viewport().update)

    def open_row(self, start: bool = False) -> None:
        """The current one, if there is one."""
        raise NotImplementedError

    def keep_row(self) -> None:
        """Save the current one, if there is one, in My patterns."""
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.open_row(bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif event.key() == Qt.Key.Key_K:
            if not event.isAutoRepeat():
                self.keep_row()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(self.viewport().rect(), _Align.AlignCenter, self.empty_text)

    @Slot(QModelIndex)
    def _suit_cursor(self, index: QModelIndex) -> None:
        opens = index.column() in self.PICTURES
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if opens else Qt.CursorShape.ArrowCursor)

    @Slot(QModelIndex)
    def _open_picture(self, index: QModelIndex) -> None:
        if index.column() in self.PICTURES:
            self.open_row(self.PICTURES[index.column()])

    @Slot(QModelIndex)
    def _open_text(self, index: QModelIndex) -> None:
        if index.column() not in self.PICTURES:
            self.open_row()


class ListTable(PictureTable):
    """The view of a `ListModel`."""

    def __init__(self, model: ListModel, appearance: Appearance, empty_text: str) -> None:
        super().__init__(model, appearance, empty_text)
        self._list = model

    @property
    def current(self) -> Any:
        """The current row, or None."""
        index = self.currentIndex()
        return self._list.rows[index.row()] if index.isValid() else None

    def show_rows(self, rows: Sequence[Any], key: Callable[[Any], object]) -> None:
        """The row with the current one's key stays current, and the table does not scroll."""
        current, keys = self.current, list(map(key, rows))
        self._list.set_rows(rows)
        if current and key(current) in keys:
            self.setAutoScroll(False)
            self.selectRow(keys.index(key(current)))
            self.setAutoScroll(True)


@lru_cache(maxsize=256)
def picture(cells: Cells, colours: Palette, shown_as: Outcome, ratio: float) -> QPixmap:
    return pixmap_of(draw_cells(cells, colours, round(PICTURE * ratio), shown_as), ratio)


def shown_of(shown: int, found: int) -> str:
    """A caption, if filters hide some rows."""
    return f"{shown:,} of {found:,} shown" if shown < found else ""
