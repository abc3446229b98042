"""The library's page for a folder or an archive: a search box, its files, and the chosen one's details."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt, Signal, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFrame,
    QLineEdit,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from radius2_qt.controllers.library.browser import Browser, Filter
from radius2_qt.errors import excerpt
from radius2_qt.number_text import counted
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.library.file_list import FileList, facts
from radius2_qt.views.widgets.controls import ElidedLabel, emboldened, label, named, narrow, row
from radius2_qt.views.widgets.text_size import follow_font

_HOW = "The arrows show each file in one tab. Enter gives it a tab that stays."
_HOW_TO_KEEP = "“Keep in My patterns”, in the File menu, puts the selection or the whole pattern here."
_DETAIL_LINES = 5


class FolderPanel(QWidget):
    #: A file has gone to the field, which should now have the keys.
    used = Signal()

    def __init__(self, browser: Browser, appearance: Appearance) -> None:
        super().__init__()
        self._browser = browser
        #: What keys have asked for before the listing came.
        self._typed_ahead: list[Callable[[], None]] = []
        self.search = named(QLineEdit(clearButtonEnabled=True), "Search the folder")
        self.search.setPlaceholderText("Search by name, author, rule or comment")
        self.folders = narrow(named(QComboBox(), "Folder within"))
        self.only_runnable = named(
            QCheckBox("Only what runs"), "Only what runs", "Hide files that cannot run"
        )
        self.list = FileList(browser.summaries, appearance)
        self.count = ElidedLabel()
        self.title = emboldened(ElidedLabel())
        self.about = label(wrap=True)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        # A file's words must move neither the dock's edge nor the list.
        self.about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.about_area = QScrollArea(widgetResizable=True)
        self.about_area.setFrameShape(QFrame.Shape.NoFrame)
        self.about_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.about_area.setWidget(self.about)
        self._lay_out()

        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._open)
        self.folders.currentIndexChanged.connect(self._filter)
        self.only_runnable.toggled.connect(self._filter)
        self.list.reached.connect(browser.preview)
        self.list.picked.connect(self._open)
        self.list.entered_from_above.connect(self._go_down)
        self.list.selectionModel().selectionChanged.connect(self._describe)
        browser.listed.connect(self._show_listing)
        browser.filtered.connect(self._show_files)
        browser.summaries.added.connect(self._describe)
        self._show_listing()
        self._show_files()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that the search box and the list have no use for."""
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self.list.setFocus()
            self.list.keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self.search.clear()
            self.search.setFocus()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 6, 6, 6)
        layout.addWidget(self.search)
        layout.addWidget(self.folders)
        layout.addWidget(self.list, 1)
        layout.addLayout(counting := row(self.count, self.only_runnable))
        counting.setStretch(0, 1)
        layout.addWidget(self.title)
        layout.addWidget(self.about_area)
        follow_font(self, lambda font: self.about_area.setFixedHeight(_DETAIL_LINES * font.lineSpacing()))
        self.setFocusProxy(self.search)

    @Slot()
    def _filter(self) -> None:
        folder = self.folders.currentData() or ""
        self._browser.set_filter(Filter(self.search.text(), folder, self.only_runnable.isChecked()))

    @Slot()
    def _go_down(self) -> None:
        if self._browser.listing is None:
            self._typed_ahead.append(self._go_down)
        elif self.list.files:
            below = self.list.currentIndex().row() + 1 if self.list.file else 0
            self.list.go_to(min(below, len(self.list.files) - 1))

    @Slot()
    def _open(self) -> None:
        if self._browser.listing is None:
            self._typed_ahead.append(self._open)
        if self.list.files and not self.list.file:
            self.list.go_to(self._best_row())
        if file := self.list.file:
            self._browser.open(file)
            self.used.emit()

    def _best_row(self) -> int:
        """The file that has just the name that was typed, or else the first."""
        typed = self.search.text().strip().casefold()
        stems = (file.name.casefold().partition(".")[0] for file in self.list.files)
        return next((number for number, stem in enumerate(stems) if stem == typed), 0)

    @Slot()
    def _show_listing(self) -> None:
        listing, wanted = self._browser.listing, self._browser.filter
        with QSignalBlocker(self.folders), QSignalBlocker(self.search), QSignalBlocker(self.only_runnable):
            self.folders.clear()
            for folder in ("", *(listing.folders if listing else ())):
                self.folders.addItem(excerpt(folder, 200) or "All its folders", folder)
            self.folders.setCurrentIndex(self.folders.findData(wanted.folder))
            self.only_runnable.setChecked(wanted.only_runnable)
            if self.search.text() != wanted.text:
                self.search.setText(wanted.text)
        self.folders.setVisible(self.folders.count() > 1)
        self._describe()
        waiting, self._typed_ahead = self._typed_ahead, []
        for act in waiting if listing else ():
            act()

    @Slot()
    def _show_files(self) -> None:
        self.list.set_files(self._browser.files)
        self._describe()

    @Slot()
    def _describe(self) -> None:
        browser, file = self._browser, self.list.file
        total, left = len(browser.listing.files) if browser.listing else 0, browser.summaries.left_to_search
        found = f"{len(browser.files):,} of " if len(browser.files) != total else ""
        count = found + counted(total, "file") + (f", {left:,} still to read" if left else "")
        self.count.setText(count if browser.listing else "")
        if file:
            summary = browser.summaries.known.get(file)
            title = summary.name if summary and summary.name else file.name
            author = f"By {summary.author}" if summary and summary.author else ""
            lines = [facts(summary), author, summary.about if summary else ""]
        else:
            title, lines = self._overview()
        self.title.setText(title)
        if (about := "\n".join(filter(None, lines))) != self.about.text():
            self.about.setText(about)
            self.about_area.verticalScrollBar().setValue(0)

    def _overview(self) -> tuple[str, list[str]]:
        browser, listing = self._browser, self._browser.listing
        if listing is None:
            return "Listing its files…", []
        if not listing.files:
            advice = _HOW_TO_KEEP if browser.root == browser.my_patterns else ""
            return "No patterns here", [*listing.notices] or [advice, str(browser.root)]
        if not browser.files:
            return "Searching…" if browser.summaries.left_to_search else "Nothing matches", [*listing.notices]
        return "Choose a file", [*listing.notices, _HOW]
