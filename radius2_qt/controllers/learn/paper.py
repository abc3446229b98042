"""Pages of text and squared boards, which draw themselves alike in a PDF and in a preview.

Lengths are tenths of a millimetre from the page's top-left corner. It is all safe on any thread.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QBuffer, QLineF, QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPageSize, QPainter, QPdfWriter, QPen, QTextLayout

from radius2_qt.model.cells.tiles import Bools
from radius2_qt.progress import ProgressCallback, ignore_progress

MM = 10
POINT = 25.4 / 72 * MM
PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_LETTER_TERRITORIES = {"US", "CA", "MX", "PR", "PH", "CL", "CO", "CR", "DO", "GT", "PA", "SV", "VE"}


def usual_paper(locale: QLocale) -> str:
    return "Letter" if QLocale.territoryToCode(locale.territory()) in _LETTER_TERRITORIES else "A4"


def paper_size(paper: str) -> QSizeF:
    return QPageSize.size(PAPERS[paper], QPageSize.Unit.Millimeter) * MM


@dataclass(frozen=True)
class Type:
    """A size and a weight of lettering."""

    points: float
    is_bold: bool = False

    @property
    def font(self) -> QFont:
        font = QFont()
        font.setPixelSize(round(self.points * POINT))
        font.setBold(self.is_bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # as wide at any scale
        return font

    @property
    def line_height(self) -> float:
        return 1.3 * self.font.pixelSize()

    def width_of(self, text: str) -> float:
        return QFontMetricsF(self.font).horizontalAdvance(text)

    def wrapped(self, text: str, width: float) -> Iterator[str]:
        for paragraph in text.splitlines():
            layout, units = QTextLayout(paragraph, self.font), paragraph.encode("utf-16-le")
            layout.beginLayout()
            while (line := layout.createLine()).isValid():
                line.setLineWidth(width)
                start = 2 * line.textStart()  # Qt counts in UTF-16
                yield units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip()
            layout.endLayout()


@dataclass(frozen=True)
class Text:
    """One line."""

    x: float
    y: float
    text: str
    type: Type

    def draw(self, painter: QPainter) -> None:
        painter.setFont(font := self.type.font)
        painter.setPen(QColor("black"))
        painter.drawText(QPointF(self.x, self.y + font.pixelSize()), self.text)


@dataclass(frozen=True, eq=False)
class Grid:
    """In thin lines and grey dots, to spare the ink."""

    x: float
    y: float
    side: float
    alive: Bools
    is_scratch: bool = False
    framed: tuple[int, int] | None = None

    def draw(self, painter: QPainter) -> None:
        (down, across), left, top, side = self.alive.shape, self.x, self.y, self.side
        right, bottom = left + across * side, top + down * side
        pen = QPen(QColor("#808080"), 0.15 * MM)
        if self.is_scratch:
            pen.setDashPattern([1.0, 5.0])  # in widths of the line. Qt's own dots run together on paper
        painter.setPen(pen)
        painter.drawLines([QLineF(x, top, x, bottom) for x in np.linspace(left, right, across + 1)])
        painter.drawLines([QLineF(left, y, right, y) for y in np.linspace(top, bottom, down + 1)])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#a0a0a0" if self.is_scratch else "#505050"))
        for y, x in np.argwhere(self.alive).tolist():
            painter.drawEllipse(
                QPointF(left + (x + 0.5) * side, top + (y + 0.5) * side), 0.32 * side, 0.32 * side
            )
        if self.framed:
            painter.setPen(QPen(QColor("black"), 0.6 * MM, j=Qt.PenJoinStyle.MiterJoin))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(left + self.framed[0] * side, top + self.framed[1] * side, side, side))


@dataclass(frozen=True, eq=False)
class Booklet:
    """The pages of one file."""

    title: str
    paper: str
    pages: list[list[Text | Grid]]

    def draw(self, index: int, painter: QPainter) -> None:
        for item in self.pages[index]:
            item.draw(painter)

    def pdf(self, progress: ProgressCallback = ignore_progress) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setResolution(round(25.4 * MM))
        writer.setPageSize(QPageSize(PAPERS[self.paper]))
        writer.setPageMargins(QMarginsF())
        writer.setTitle(self.title)
        writer.setCreator("Radius Two")
        with QPainter(writer) as painter:
            for index in range(len(self.pages)):
                progress(index / len(self.pages))
                if index:
                    writer.newPage()
                self.draw(index, painter)
        return bytes(buffer.data().data())
