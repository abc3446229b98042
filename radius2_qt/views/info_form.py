"""The Pattern information dialog: a pattern's name, author and comments, to read and to edit."""

from PySide6.QtCore import Slot
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from radius2_qt.controllers.document import Document
from radius2_qt.formats.common.limits import MAX_COMMENT_LINES, MAX_COMMENT_TEXT
from radius2_qt.formats.pattern import Info
from radius2_qt.views.commands.keyboard import native_key_names
from radius2_qt.views.widgets.controls import chain_tabs, label, named
from radius2_qt.views.widgets.dialogs import Form
from radius2_qt.views.widgets.plain_text import LONGEST_LINE, folded
from radius2_qt.views.widgets.text_size import fixed_width_font

_COLUMNS, _LINES = 82, 16  # comments are mostly written for 80 columns
#: A comment that is too long for one line is shown in pieces, each ending in this.
_FOLD = "\N{WORD JOINER}\N{LEFTWARDS ARROW WITH HOOK}\n"


class InfoForm(Form):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, "Pattern information", "OK")
        self._document, self._source = document, document.frame.source
        info = self._source.info
        self.name, self.author = _line("Name", info.name), _line("Author", info.author)
        self.name.setPlaceholderText(document.title[:LONGEST_LINE])
        comments = "\n".join(folded(line, _FOLD) for line in info.comments)
        self.comments = named(QPlainTextEdit(comments, tabChangesFocus=True), "Comments")
        self.comments.setFont(fixed_width_font())
        for text, box in (("&Name", self.name), ("&Author", self.author), ("Co&mments", self.comments)):
            caption = label(text)
            caption.setBuddy(box)
            self.rows.addRow(caption, box)
            box.textChanged.connect(self._check)
        chain_tabs(self.name, self.author, self.comments)
        if layout := self.layout():
            layout.removeWidget(self.note)
            self.rows.addRow(self.note)  # so that the comments take all the spare height
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self.ok.click)
        self.accepted.connect(self._apply)
        document.playback.sampled.connect(self._close_if_replaced)
        document.destroyed.connect(self.reject)
        self._check()
        metrics = self.comments.fontMetrics()
        wanted = self.sizeHint() - self.comments.sizeHint()
        wanted += metrics.size(0, "\n".join(["0" * _COLUMNS] * _LINES))
        self.resize(wanted.boundedTo(self.screen().availableSize() * 0.9))

    @property
    def info(self) -> Info:
        """What was not touched stays as it was, as its box may show it differently."""
        old = self._source.info
        name, author = _text_of(self.name, old.name), _text_of(self.author, old.author)
        comments = old.comments
        if self.comments.document().isModified():
            text = self.comments.toPlainText().replace(_FOLD, "").rstrip()
            comments = tuple(line.rstrip() for line in text.split("\n")) if text else ()
        return Info(name, author, comments)

    @Slot()
    def _check(self) -> None:
        info = self.info
        length = sum(map(len, (info.name, info.author, *info.comments)))
        if length > MAX_COMMENT_TEXT or len(info.comments) > MAX_COMMENT_LINES:
            limit = f"{MAX_COMMENT_LINES:,} lines and {MAX_COMMENT_TEXT:,} characters"
            self.explain(f"That is too long: a file holds at most {limit}.", is_valid=False)
        else:
            self.explain(
                native_key_names("These are saved with the pattern. In the comments, Ctrl+Enter is OK.")
            )

    @Slot()
    def _close_if_replaced(self) -> None:
        """A slow file can arrive in the tab meanwhile, and must not be given these words."""
        if self._document.frame.source.unedited is not self._source.unedited:
            self.reject()

    @Slot()
    def _apply(self) -> None:
        self._document.edit_info(self.info)


def _text_of(box: QLineEdit, old: str) -> str:
    return old if box.text() == old[:LONGEST_LINE] else box.text().strip()


def _line(name: str, text: str) -> QLineEdit:
    box = named(QLineEdit(maxLength=2 * MAX_COMMENT_TEXT), name)
    box.setText(text[:LONGEST_LINE])
    box.setCursorPosition(0)
    return box
