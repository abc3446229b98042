"""Opening files: from the File menu, its list of recent ones, and by dropping them."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Slot
from PySide6.QtWidgets import QWidget

from radius2_qt.controllers.files.opening import Opener
from radius2_qt.controllers.files.recent import RecentFiles
from radius2_qt.controllers.settings import Settings
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.widgets import dialogs
from radius2_qt.views.widgets.plain_text import escape_mnemonics

if TYPE_CHECKING:
    from radius2_qt.controllers.files.image_draft import ImageDraft

_OPENS = (
    "Patterns and rule tables "
    "(*.rle *.rle3 *.cells *.lif *.life *.mc *.mcl *.l *.txt *.gz *.png *.zip *.rule *.table *.tree)"
    ";;Images (*.png *.gif *.jpg *.jpeg *.bmp)"
)


class OpenCommands(QObject):
    def __init__(
        self, window: QWidget, opener: Opener, recent: RecentFiles, settings: Settings, actions: Actions
    ) -> None:
        super().__init__(window)
        self._window, self._opener, self._recent = window, opener, recent
        opener.image_read.connect(self._show_image)
        actions.bind("open", lambda: opener.open_files(dialogs.files_to_open(window, settings, _OPENS)))
        self._menu = actions.menus["Open recent"]
        self._menu.aboutToShow.connect(self._list_recent)

    def drop(self, data: QMimeData) -> None:
        if files := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self._opener.open_files(files)
        else:
            self._opener.open_text(data.text(), "Dropped text")

    @Slot(object)
    def _show_image(self, draft: "ImageDraft") -> None:
        from radius2_qt.views.shell.image_form import ImageForm

        ImageForm(self._window, draft).open()

    @Slot()
    def _list_recent(self) -> None:
        self._menu.clear()
        for path in self._recent.paths:
            self._menu.addAction(escape_mnemonics(str(path)), partial(self._opener.open_files, [path]))
        self._menu.addSeparator()
        self._menu.addAction("&Clear the list", self._recent.clear).setEnabled(bool(self._recent.paths))
