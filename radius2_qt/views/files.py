"""The File menu's commands for patterns, and the question asked before quitting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Slot
from PySide6.QtWidgets import QWidget

from radius2_qt.controllers.clipboard import clipboard_text
from radius2_qt.controllers.hub import Hub
from radius2_qt.views import dialogs
from radius2_qt.views.actions import Actions
from radius2_qt.views.help import show_info

_OPENS = "Patterns (*.rle *.rle3 *.cells *.lif *.life *.mc *.txt *.gz *.png)"


class FileCommands(QObject):
    def __init__(self, window: QWidget, hub: Hub, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._hub = window, hub
        #: For each workspace, the extensions that it saves as. The first keeps everything.
        self.kinds = {
            "field": {"rle": "RLE", "cells": "Plaintext", "lif": "Life 1.06"},
            "cube": {"rle3": "RLE3"},
        }
        actions.bind("open", self._open)
        actions.bind("open_clipboard", lambda: hub.documents.open_text(clipboard_text(), "the clipboard"))
        actions.bind("info", lambda: show_info(window, hub.session.frame.source))
        actions.bind("save", self.save)
        actions.bind("save_as", self.save_as)
        self._recent = actions.menus["Open recent"]
        self._recent.aboutToShow.connect(self._list_recent)

    def save(self, then: Callable[[], object] | None = None, workspace: str = "") -> None:
        """To the file that it came from, unless that is of a kind that would lose something."""
        frame = self._hub.documents.latest[workspace or self._hub.session.frame.workspace]
        path, whole = frame.source.path, next(iter(self.kinds[frame.workspace]))
        if path and path.name.lower().removesuffix(".gz").endswith(f".{whole}"):
            self._hub.documents.save(path, then, frame.workspace)
        else:
            self.save_as(then, frame.workspace)

    def save_as(self, then: Callable[[], object] | None = None, workspace: str = "") -> None:
        frame = self._hub.documents.latest[workspace or self._hub.session.frame.workspace]
        stem = Path(frame.source.title).stem
        if path := dialogs.file_to_save(self._window, self._hub.settings, stem, self.kinds[frame.workspace]):
            self._hub.documents.save(path, then, frame.workspace)

    def may_quit(self) -> bool:
        """Saving takes time, so that answer is a no for now, and closes the window again when it is done."""
        for frame in self._hub.documents.unsaved:
            self._hub.session.switch(frame.workspace)
            answer = dialogs.ask(self._window, f"Save your edits to {frame.source.title}?", "Save", "Discard")
            if answer == "Save":
                self.save(self._window.close, frame.workspace)
            if answer != "Discard":
                return False
        return True

    def drop(self, data: QMimeData) -> None:
        files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
        if files:
            self._hub.documents.open_file(Path(files[0]))
        else:
            self._hub.documents.open_text(data.text(), "the dropped text")

    def _open(self) -> None:
        if path := dialogs.file_to_open(self._window, self._hub.settings, _OPENS):
            self._hub.documents.open_file(path)

    @Slot()
    def _list_recent(self) -> None:
        documents = self._hub.documents
        self._recent.clear()
        for path in documents.recent:
            self._recent.addAction(str(path).replace("&", "&&"), partial(documents.open_file, path))
        self._recent.addSeparator()
        self._recent.addAction("&Clear the list", documents.forget_recent).setEnabled(bool(documents.recent))
