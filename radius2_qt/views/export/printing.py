"""Printing, for pictures and for worksheets."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from radius2_qt.errors import Radius2Error
from radius2_qt.views.widgets.dialogs import run_modal

_MARGIN = 42  # points, or about 15 mm


def print_pages(
    parent: QWidget,
    title: str,
    count: int,
    paint: Callable[[QPainter, int], None],
    page_size: QPageSize,
    orientation: QPageLayout.Orientation = QPageLayout.Orientation.Portrait,
) -> bool:
    """Ask with the system's dialog, and paint each page that is chosen. False if the user cancels.

    `paint` gets the page's index, and works in points on the whole of a page of this size. On other paper
    the page is scaled to fit.
    """
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setCreator("Radius Two")
    printer.setPageSize(page_size)
    printer.setPageOrientation(orientation)
    printer.setFullPage(True)
    if not choose_printer(parent, printer, count):
        return False
    page, painter = _in_points(page_size, orientation), QPainter()
    if not painter.begin(printer):
        raise Radius2Error(f"cannot print to {printer.outputFileName() or printer.printerName()}")
    try:
        paper = _fitted(page, QRectF(painter.viewport()))
        indices = range(count)[max(0, printer.fromPage() - 1) : printer.toPage() or count]
        for index in indices:
            if index != indices[0]:
                printer.newPage()
            painter.save()
            painter.translate(paper.topLeft())
            painter.scale(paper.width() / page.width(), paper.height() / page.height())
            paint(painter, index)
            painter.restore()
    finally:
        painter.end()
    return True


def print_image(parent: QWidget, title: str, image: QImage) -> bool:
    """As large as one page of the printer's usual paper allows."""
    size, is_wide = QPrinter().pageLayout().pageSize(), image.width() > 1.2 * image.height()
    orientation = QPageLayout.Orientation.Landscape if is_wide else QPageLayout.Orientation.Portrait
    room = QRectF(QPointF(), _in_points(size, orientation)).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)

    def paint(painter: QPainter, _index: int) -> None:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.drawImage(_fitted(QSizeF(image.size()), room), image)

    return print_pages(parent, title, 1, paint, size, orientation)


def choose_printer(parent: QWidget, printer: QPrinter, count: int) -> bool:
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, count)
    return run_modal(dialog)


def _in_points(size: QPageSize, orientation: QPageLayout.Orientation) -> QSizeF:
    upright = size.size(QPageSize.Unit.Point)
    return upright if orientation == QPageLayout.Orientation.Portrait else upright.transposed()


def _fitted(size: QSizeF, room: QRectF) -> QRectF:
    rect = QRectF(QPointF(), size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    rect.moveCenter(room.center())
    return rect
