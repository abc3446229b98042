"""The row of tabs above the field."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Slot
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar, QToolButton, QWidget

from radius2_qt.controllers.document import Document
from radius2_qt.controllers.files.closing import Closer
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.errors import excerpt
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.commands.table import TAB_ROW
from radius2_qt.views.commands.toolbar import ToolButton
from radius2_qt.views.widgets.controls import keyboard_only, named, row
from radius2_qt.views.widgets.plain_text import escape_mnemonics, plain_tip
from radius2_qt.views.widgets.theme import icon

_RIGHT = QTabBar.ButtonPosition.RightSide
_LINE = 2


class TabBar(QTabBar):
    """It shows the workspace's documents, and passes on every wish to change them."""

    def __init__(self, workspace: Workspace, closer: Closer) -> None:
        super().__init__()
        keyboard_only(named(self, "Open patterns"))
        self.setMovable(True)
        self.setExpanding(False)
        self.setDrawBase(False)
        self.setUsesScrollButtons(True)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self._workspace, self._closer = workspace, closer
        self._documents: list[Document] = []
        for button, way in zip(self.findChildren(QToolButton), ("left", "right"), strict=False):
            button.setAccessibleName(f"Scroll the tabs {way}")
        self.currentChanged.connect(lambda index: workspace.switch(self._documents[index]))
        self.tabMoved.connect(self._move)
        workspace.changed.connect(self._show)
        self._show()

    def retint(self) -> None:
        for index in range(self.count()):
            if isinstance(button := self.tabButton(index, _RIGHT), QToolButton):
                button.setIcon(icon("close"))

    def paintEvent(self, event: QPaintEvent) -> None:
        """A line over the current tab. In the dark, the style draws it all but the same as the others."""
        super().paintEvent(event)
        line = self.tabRect(self.currentIndex()).adjusted(1, 0, -1, 0)
        line.setHeight(_LINE)
        with QPainter(self) as painter:
            painter.fillRect(line, self.palette().link())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.MiddleButton and index >= 0:
            self._closer.close_tab(self._documents[index])
        else:
            super().mouseReleaseEvent(event)

    @Slot(int, int)
    def _move(self, old: int, new: int) -> None:
        self._documents.insert(new, self._documents.pop(old))
        self._workspace.move(self._documents[new], new)

    @Slot()
    def _show(self) -> None:
        documents = self._workspace.documents
        with QSignalBlocker(self):
            for index in reversed(range(len(self._documents))):
                if self._documents[index] not in documents:
                    self._remove(index)
            for index, document in enumerate(documents):
                if self._documents[index : index + 1] != [document]:
                    if document in self._documents:
                        self._remove(self._documents.index(document))
                    self._insert(index, document)
                self._label(index, document)
            self.setCurrentIndex(documents.index(self._workspace.current))

    def _remove(self, index: int) -> None:
        del self._documents[index]
        self.removeTab(index)

    def _insert(self, index: int, document: Document) -> None:
        self._documents.insert(index, document)
        self.insertTab(index, "")
        button = named(QToolButton(autoRaise=True), "Close tab", "Close tab")
        button.setIcon(icon("close"))
        button.setIconSize(QSize(9, 9))
        button.setFixedSize(18, 18)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(partial(self._close, document))
        self.setTabButton(index, _RIGHT, button)

    def _close(self, document: Document, _checked: bool = False) -> None:
        self._closer.close_tab(document)

    def _label(self, index: int, document: Document) -> None:
        title, is_unsaved = excerpt(document.title, 28), document.is_unsaved
        text = escape_mnemonics(title) + (" *" if is_unsaved else "")
        if self.tabText(index) != text:
            self.setTabText(index, text)
            self.setAccessibleTabName(index, f"{title}, unsaved" if is_unsaved else title)
        place = excerpt(str(document.file.path) if document.file else document.title, 300)
        self.setTabToolTip(index, plain_tip(place, wraps=False))


class TabRow(QWidget):
    def __init__(self, workspace: Workspace, closer: Closer, actions: Actions) -> None:
        super().__init__()
        self.bar = TabBar(workspace, closer)
        self.new_tab = keyboard_only(QToolButton(autoRaise=True))
        self.new_tab.setDefaultAction(actions["new_tab"])
        self.new_tab.setIconSize(QSize(14, 14))
        self.buttons = {name: ToolButton(actions[name]) for name in TAB_ROW}
        layout = row(self.bar, self.new_tab, None, *self.buttons.values(), spacing=2)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
