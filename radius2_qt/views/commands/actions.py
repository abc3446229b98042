"""Turns the table of commands into actions and menus."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from radius2_qt.controllers.notices import Notices
from radius2_qt.controllers.settings import Settings
from radius2_qt.errors import Radius2Error
from radius2_qt.views.commands.bindings import Commands
from radius2_qt.views.commands.keyboard import native_key_names, shortcuts
from radius2_qt.views.commands.keymap import Keymap, native_text
from radius2_qt.views.commands.table import MENUS, UNLISTED, ActionSpec, Menu
from radius2_qt.views.widgets.plain_text import strip_mnemonics
from radius2_qt.views.widgets.theme import icon


class Actions(Commands):
    """The window's own commands. Those of the current tab come before them."""

    def __init__(self, window: QMainWindow, settings: Settings, notices: Notices) -> None:
        super().__init__(window)
        self._window, self.settings, self._notices = window, settings, notices
        self.entries: dict[str, ActionSpec] = {}
        #: By plain title.
        self.menus: dict[str, QMenu] = {}
        #: The commands' names, under the title of their menu or of their topic in `UNLISTED`.
        self.topics: dict[str, list[str]] = {}
        self._actions: dict[str, QAction] = {}
        self._groups: dict[str, QActionGroup] = {}
        self._icons: dict[str, str] = {}
        self._tab = Commands(self)
        for menu in MENUS:
            window.menuBar().addMenu(self._build(menu, strip_mnemonics(menu.title)))
        for topic, entries in UNLISTED.items():
            for entry in entries:
                self._make(entry, topic)
        self.keymap = Keymap({name: shortcuts(entry) for name, entry in self.entries.items()}, settings, self)
        self.keymap.changed.connect(self._apply_keys)
        self._apply_keys()
        self.changed.connect(self._update)

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def key_text(self, name: str) -> str:
        """The command's first key, for the screen. It is empty if there is none."""
        return next(map(native_text, self.keymap[name]), "")

    def with_key(self, text: str, name: str) -> str:
        """Such as "Play (P)"."""
        return f"{text} ({key})" if (key := self.key_text(name)) else text

    def bind_switch(self, name: str, handler: Callable[[bool], object]) -> None:
        """A checkable entry that is remembered in the settings. The handler is called at once, too."""
        key = f"switches/{name}"

        def switch() -> None:
            self.check(name, not self.checked[name])
            self.settings.set(key, self.checked[name])
            handler(self.checked[name])

        self.check(name, self.settings.get(key, False))
        self.bind(name, switch)
        handler(self.checked[name])

    def use_tab(self, commands: Commands) -> None:
        self._tab = commands
        commands.changed.connect(self._update, Qt.ConnectionType.UniqueConnection)
        for name in self._actions:
            self._update(name)

    def relabel(self, name: str, text: str, icon_name: str = "") -> None:
        if self[name].text() != text:
            self[name].setText(text)
            self._write_tip(name)
        if icon_name and self._icons.get(name) != icon_name:
            self._icons[name] = icon_name
            self[name].setIcon(icon(icon_name))

    def retint(self) -> None:
        for name, icon_name in self._icons.items():
            self[name].setIcon(icon(icon_name))

    def _build(self, menu: Menu, topic: str) -> QMenu:
        built = self.menus[strip_mnemonics(menu.title)] = QMenu(menu.title, self._window)
        for item in menu.items:
            if item is None:
                built.addSeparator()
            elif isinstance(item, Menu):
                built.addMenu(self._build(item, topic))
            else:
                built.addAction(self._make(item, topic))
        return built

    def _make(self, entry: ActionSpec, topic: str) -> QAction:
        action = self._actions[entry.name] = QAction(entry.text, self, checkable=entry.checkable)
        self.entries[entry.name] = entry
        self.topics.setdefault(topic, []).append(entry.name)
        action.setIconVisibleInMenu(not entry.checkable)
        self.relabel(entry.name, entry.text, entry.icon)
        if entry.group:
            if entry.group not in self._groups:
                self._groups[entry.group] = QActionGroup(self)
                self._groups[entry.group].setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
            self._groups[entry.group].addAction(action)
        action.triggered.connect(lambda: self._perform(entry.name))
        self._window.addAction(action)  # so that its keys work in floating docks too
        return action

    @Slot()
    def _apply_keys(self) -> None:
        for name, action in self._actions.items():
            action.setShortcuts([QKeySequence(key) for key in self.keymap[name]])
            self._write_tip(name)

    def _write_tip(self, name: str) -> None:
        lines = (
            self.with_key(strip_mnemonics(self[name].text()), name),
            native_key_names(self.entries[name].tip),
        )
        self[name].setToolTip("\n".join(filter(None, lines)))

    @Slot(str)
    def _update(self, name: str) -> None:
        """A command that nobody carries out is hidden, and one that is not allowed just now is disabled."""
        tab = self._tab
        applies = name in tab.handlers or (name in self.handlers and name not in tab.hidden)
        self[name].setVisible(applies)
        self[name].setEnabled(applies and tab.allowed.get(name, True) and self.allowed.get(name, True))
        self[name].setChecked(tab.checked.get(name, self.checked.get(name, False)))

    def _perform(self, name: str) -> None:
        try:
            (self._tab.handlers.get(name) or self.handlers[name])()
        except Radius2Error as error:
            self._notices.fail(error)
        self._update(name)
