"""The manual's dock: a page, the list of pages, and a search through them all."""

from PySide6.QtCore import QUrl, Slot
from PySide6.QtGui import (
    QDesktopServices,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from radius2_qt.library.manual import FIRST_PAGE, data_files, pages
from radius2_qt.views.help.page import ManualPage
from radius2_qt.views.widgets.controls import button, combo_box, keyboard_only, label, named, row


class Manual(QWidget):
    def __init__(self) -> None:
        super().__init__()
        #: The pages that Back returns to, each with how far it was scrolled.
        self._trail: list[tuple[str, int]] = []
        self.page = named(ManualPage(), "The manual's page")
        self.contents = keyboard_only(combo_box("Page", (page.title for page in pages().values())))
        self.contents.setMaxVisibleItems(len(pages()))
        self.contents.setSizeAdjustPolicy(
            self.contents.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.back = keyboard_only(button("Back", self._go_back))
        self.search = named(QLineEdit(placeholderText="Find"), "Find in the manual", "Enter finds the next")
        self.problem = label(wrap=True, muted=True)
        bar = row(self.back, self.contents, self.search)
        bar.setStretch(1, 3)
        bar.setStretch(2, 2)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 2, 6, 6)
        layout.addLayout(bar)
        layout.addWidget(self.problem)
        layout.addWidget(self.page)
        self.setFocusProxy(self.page)

        self.contents.activated.connect(lambda index: self.open(list(pages())[index]))
        self.page.anchorClicked.connect(self._follow)
        self.search.returnPressed.connect(self._find)
        self._show(FIRST_PAGE)

    def open(self, name: str, heading: str = "") -> None:
        if name != self.page.name or heading:
            self._trail.append((self.page.name, self.page.verticalScrollBar().value()))
            self._show(name)
            self.page.scroll_to(heading)

    def _show(self, name: str) -> None:
        self.page.show_page(name)
        self.contents.setCurrentIndex(list(pages()).index(name))
        self.back.setEnabled(bool(self._trail))
        self.problem.hide()

    def _go_back(self) -> None:
        name, place = self._trail.pop()
        self._show(name)
        self.page.verticalScrollBar().setValue(place)

    @Slot(QUrl)
    def _follow(self, link: QUrl) -> None:
        """To a page, a web site or one of the manual's tables. The system would run some other files."""
        name = link.path() or self.page.name
        if link.isRelative() and name in pages():
            self.open(name, link.fragment())
        elif link.scheme() == "https":
            QDesktopServices.openUrl(link)
        elif path := data_files().get(link.toString()):
            QDesktopServices.openUrl(QUrl.fromLocalFile(path))

    @Slot()
    def _find(self) -> None:
        """On from the last find, through the later pages and round to this one."""
        wanted, names = self.search.text().strip(), list(pages())
        self.problem.hide()
        if not wanted or self.page.find_next(wanted):
            return
        after = names.index(self.page.name) + 1
        for name in names[after:] + names[:after]:
            words = QTextDocument()
            words.setMarkdown(pages()[name].markdown)
            if not words.find(wanted).isNull():
                self.open(name)
                self.page.moveCursor(QTextCursor.MoveOperation.Start)
                self.page.find_next(wanted)
                return
        self.problem.setText(f"“{wanted}” is not in the manual.")
        self.problem.show()
