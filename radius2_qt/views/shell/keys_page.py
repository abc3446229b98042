"""The page of Preferences on which users choose their own keys."""

from PySide6.QtCore import QSignalBlocker, Slot
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QHeaderView,
    QKeySequenceEdit,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.commands.keymap import is_free_to_choose, native_text
from radius2_qt.views.widgets.controls import button, label, named, row
from radius2_qt.views.widgets.flow import FlowLayout
from radius2_qt.views.widgets.plain_text import strip_mnemonics
from radius2_qt.views.widgets.reflow import SteadyLabel

_INVITATION = "Choose a command, click in the box and press its new key. Changed keys are in bold."


class KeysPage(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._actions, self._keymap = actions, actions.keymap
        self.search = named(QLineEdit(clearButtonEnabled=True), "Search the commands")
        self.search.setPlaceholderText("Search by command or key")
        self.table = named(QTreeWidget(), "Commands and keys")
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(["Command", "Topic", "Keys"])
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.rows: dict[str, QTreeWidgetItem] = {}
        for topic, names in actions.topics.items():
            for name in names:
                self.rows[name] = QTreeWidgetItem(self.table, [self._title(name), topic])
        self.new_key = named(QKeySequenceEdit(), "New key")
        self.new_key.setMaximumSequenceLength(1)
        self.note = SteadyLabel(_INVITATION)
        self.take = button("Take it", self._assign)
        self.remove = button("No key", lambda: self._keymap.choose(self._name, []))
        self.default = button("Default", lambda: self._keymap.reset(self._name))
        self.all_defaults = button("Reset all keys", lambda: self._keymap.reset(*self.rows))
        layout = QVBoxLayout(self)
        layout.addWidget(self.search)
        layout.addWidget(self.table, 1)
        layout.addLayout(row(label("New key"), self.new_key, self.take, self.remove, self.default))
        layout.addWidget(self.note)
        layout.addLayout(FlowLayout([self.all_defaults]))
        layout.addStrut(66 * self.fontMetrics().horizontalAdvance("0"))

        self.setFocusProxy(self.search)
        self.table.setCurrentItem(next(iter(self.rows.values())))
        self.search.textChanged.connect(self._filter)
        self.table.currentItemChanged.connect(self._show_command)
        self.table.itemDoubleClicked.connect(lambda: self.new_key.setFocus())
        self.new_key.keySequenceChanged.connect(self._propose)
        self._keymap.changed.connect(self._show_keys)
        self._show_keys()

    @property
    def _name(self) -> str:
        return next(name for name, item in self.rows.items() if item is self.table.currentItem())

    def _title(self, name: str) -> str:
        return strip_mnemonics(self._actions.entries[name].text)

    @Slot()
    def _propose(self) -> None:
        """A key that another command has is taken only on the user's word."""
        key = self.new_key.keySequence().toString()
        holder = self._keymap.command_of(key)
        self.take.hide()
        if not key:
            self.note.setText(_INVITATION)
        elif not is_free_to_choose(key):
            self.note.setText(f"{native_text(key)} is kept for moving about the field and the window.")
        elif holder not in (None, self._name):
            self.note.setText(
                f"{native_text(key)} is the key of “{self._title(holder)}”, which would lose it."
            )
            self.take.show()
        else:
            self._assign()

    def _assign(self) -> None:
        key = self.new_key.keySequence().toString()
        self._keymap.choose(self._name, [key])
        self.table.setFocus()
        self.note.setText(f"{native_text(key)} is now the key of “{self._title(self._name)}”.")

    @Slot()
    def _show_keys(self) -> None:
        for name, item in self.rows.items():
            font = QFont()
            font.setBold(not self._keymap.is_default(name))
            item.setText(2, " or ".join(map(native_text, self._keymap[name])))
            for column in (0, 2):
                item.setFont(column, font)
        self.all_defaults.setEnabled(not all(map(self._keymap.is_default, self.rows)))
        self._show_command()

    @Slot()
    def _show_command(self) -> None:
        with QSignalBlocker(self.new_key):
            self.new_key.clear()
        self.note.setText(_INVITATION)
        self.take.hide()
        self.remove.setEnabled(bool(self._keymap[self._name]))
        self.default.setEnabled(not self._keymap.is_default(self._name))

    @Slot(str)
    def _filter(self, query: str) -> None:
        words, items = query.casefold().split(), list(self.rows.values())
        for item in items:
            text = " ".join(item.text(column) for column in range(item.columnCount())).casefold()
            item.setHidden(not all(word in text for word in words))
        if first := next((item for item in items if not item.isHidden()), None):
            self.table.setCurrentItem(first)
