"""One page of the manual, drawn from its Markdown."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from radius2_qt.library.manual import FIRST_PAGE, anchor, pages

_MARGIN = 12


class ManualPage(QTextBrowser):
    """Qt reads the Markdown. This adds what it lacks: links to headings, spacing, and pictures that fit."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.name = FIRST_PAGE
        self.pictures: dict[str, QImage] = {}

    def show_page(self, name: str) -> None:
        self.name = name
        self.document().setDocumentMargin(_MARGIN)
        self.setMarkdown(pages()[name].markdown)
        edit = QTextCursor(self.document())
        edit.beginEditBlock()  # so that it is laid out once
        for block in self._blocks():
            self._style_block(block)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                self._style_table(frame)
        files = (
            run.charFormat().toImageFormat().name() for run in self._runs(QTextFormat.Property.ImageName)
        )
        self.pictures = {file: QImage(str(pages()[name].path.parent / file)) for file in files}
        self._fit_pictures()
        edit.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def headings(self) -> dict[str, QTextBlock]:
        """By anchor."""
        return {anchor(block.text()): block for block in self._blocks() if block.blockFormat().headingLevel()}

    def links(self) -> list[str]:
        return [cursor.charFormat().anchorHref() for cursor in self._runs(QTextFormat.Property.AnchorHref)]

    def scroll_to(self, heading: str) -> None:
        if block := self.headings().get(heading):
            self.setTextCursor(QTextCursor(block))
            top = self.document().documentLayout().blockBoundingRect(block).top()
            self.verticalScrollBar().setValue(round(top) - _MARGIN)

    def find_next(self, text: str) -> bool:
        """Qt would leave what it finds on the last line in view, without the words that follow."""
        if is_found := self.find(text):
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + max(0, self.cursorRect().top() - self.viewport().height() // 2))
        return is_found

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_pictures()
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange):
            place = self.verticalScrollBar().value()
            self.show_page(self.name)
            self.verticalScrollBar().setValue(place)

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _runs(self, having: QTextFormat.Property) -> Iterator[QTextCursor]:
        """A selection of each run of text whose format has this property."""
        for block in self._blocks():
            for run in block.textFormats():
                if run.format.hasProperty(having):
                    cursor = QTextCursor(block)
                    cursor.setPosition(block.position() + run.start)
                    cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
                    yield cursor

    def _style_block(self, block: QTextBlock) -> None:
        style, line = block.blockFormat(), self.fontMetrics().height()
        if style.headingLevel():
            style.setTopMargin(line * 1.2 if block.position() else 0)
            style.setBottomMargin(line * 0.4)
        elif style.hasProperty(QTextFormat.Property.BlockCodeFence):
            style.setNonBreakableLines(False)
            style.setBackground(self.palette().alternateBase())
        else:
            return
        QTextCursor(block).setBlockFormat(style)

    def _style_table(self, table: QTextTable) -> None:
        style = table.format()
        style.setBorderCollapse(True)
        style.setBorder(1)
        style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        style.setBorderBrush(self.palette().mid())
        style.setCellPadding(4)
        style.setTopMargin(6)
        style.setBottomMargin(6)
        table.setFormat(style)
        # Straight after a block of code, Qt gives the first heading an empty line and a paragraph's looks.
        first, second = table.cellAt(0, 0), table.cellAt(0, 1).lastCursorPosition()
        cursor = first.firstCursorPosition()
        if cursor.block() != first.lastCursorPosition().block():
            cursor.deleteChar()
            cursor.setBlockFormat(second.blockFormat())
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(second.charFormat())

    def _fit_pictures(self) -> None:
        """Qt would shrink them without smoothing."""
        ratio = self.devicePixelRatioF()
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 3 * _MARGIN
        for name, picture in self.pictures.items():
            width = max(1, min(room, picture.width()))
            fitted = picture.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
            fitted.setDevicePixelRatio(ratio)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), fitted)
