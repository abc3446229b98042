"""The command palette: a box that finds anything by name, and a list of what it has found."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QPoint, QSize, Qt, Slot
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFrame,
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from radius2_qt.views.widgets.controls import label, named
from radius2_qt.views.widgets.painting import translucent

_WIDTH, _ROWS = 72, 11  # in characters, and in entries
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_PADDING = 6
_Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Entry:
    name: str
    #: Such as "Pattern", or a command's menu.
    kind: str
    run: Callable[[], object]
    #: More words that find it.
    about: str = ""
    key: str = ""
    is_enabled: bool = True


def search(entries: Iterable[Entry], query: str) -> list[Entry]:
    """Those that have every word of the query, the best match of name first."""
    words = query.casefold().split()
    phrase = " ".join(words)

    def rank(entry: Entry) -> tuple[bool, ...]:
        name = entry.name.casefold()
        merits = (
            all(word in name for word in words),
            entry.is_enabled,
            name == phrase,
            name.startswith(phrase),
            f" {phrase}" in name,
        )
        return tuple(not merit for merit in merits)

    texts = ((entry, f"{entry.name} {entry.kind} {entry.about}".casefold()) for entry in entries)
    return sorted((entry for entry, text in texts if all(word in text for word in words)), key=rank)


class CommandPalette(QDialog):
    def __init__(self, window: QWidget, entries: list[Entry], typed: Callable[[str], list[Entry]]) -> None:
        """`typed` gives the entries that the query itself spells out, such as a rule."""
        super().__init__(window, Qt.WindowType.Popup)
        self.setWindowTitle("Find anything")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._entries, self._typed = entries, typed
        self.found: list[Entry] = []
        self.query = named(QLineEdit(), "Find anything")
        self.query.setPlaceholderText("Find a command, a pattern, a rule or a lesson")
        self.query.setTextMargins(_PADDING, _PADDING, _PADDING, _PADDING)
        self.list = named(QListWidget(), "What was found")
        self.list.setItemDelegate(_Row(self))
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._nothing = label("Nothing has that name.", muted=True)
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout = QVBoxLayout(self)
        for part in (self.query, self.list, self._nothing):
            layout.addWidget(part, int(part is not self.query))

        self.query.installEventFilter(self)
        self.query.textChanged.connect(self._find)
        self.query.returnPressed.connect(self._run)
        self.list.itemClicked.connect(self._run)
        self._find("")
        font = self.fontMetrics()
        size = QSize(_WIDTH * font.horizontalAdvance("0"), (_ROWS + 2) * (font.height() + 2 * _PADDING))
        self.resize(size.boundedTo(window.size()))
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 4 * font.height())))
        self.query.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The box keeps the focus, and passes these on."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in _LIST_KEYS
        ):
            QApplication.sendEvent(self.list, event)
            return True
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().highlight().color())
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    @Slot(str)
    def _find(self, query: str) -> None:
        self.found = [*self._typed(query), *search(self._entries, query)]
        self.list.clear()
        self.list.addItems([f"{entry.name}, {entry.kind}" for entry in self.found])  # for screen readers
        self.list.setCurrentRow(0)
        self.list.setVisible(bool(self.found))
        self._nothing.setVisible(not self.found)

    @Slot()
    def _run(self) -> None:
        if self.found and (entry := self.found[self.list.currentRow()]).is_enabled:
            self.accept()
            entry.run()


class _Row(QStyledItemDelegate):
    """The name on the left; the key and the kind on the right."""

    def __init__(self, palette: CommandPalette) -> None:
        super().__init__(palette)
        self._dialog = palette

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, self._dialog.fontMetrics().height() + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        entry, colours, font = self._dialog.found[index.row()], option.palette, option.fontMetrics
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, translucent(colours.highlight().color(), 80))
        room, middle = option.rect.adjusted(2 * _PADDING, 0, -2 * _PADDING, 0), Qt.AlignmentFlag.AlignVCenter
        aside = " · ".join(filter(None, (entry.key, entry.kind))) if entry.is_enabled else "Not just now"
        painter.setPen(colours.placeholderText().color())
        painter.drawText(room, middle | Qt.AlignmentFlag.AlignRight, aside)
        if entry.is_enabled:
            painter.setPen(colours.text().color())
        width = room.width() - font.horizontalAdvance(aside) - 2 * _PADDING
        painter.drawText(room, middle, font.elidedText(entry.name, Qt.TextElideMode.ElideRight, width))
