"""The dialog that shows an image as cells, before it is opened."""

from PySide6.QtCore import QRect, QSize, Qt, Slot
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QWidget

from radius2_qt.controllers.files.image_draft import ImageDraft
from radius2_qt.errors import excerpt
from radius2_qt.model.cells.tiles import Bools
from radius2_qt.model.forecast import Outcome
from radius2_qt.number_text import size_text
from radius2_qt.pictures.palette import Ground, palette_for
from radius2_qt.views.widgets.controls import combo_box, named
from radius2_qt.views.widgets.dialogs import Form
from radius2_qt.views.widgets.number_box import NumberBox


class ImageForm(Form):
    def __init__(self, parent: QWidget, draft: ImageDraft) -> None:
        pane = _Pane()
        super().__init__(parent, f"Open {excerpt(draft.name, 60)} as a pattern", "Open", beside=pane)
        self._pane, self._draft, tracing = pane, draft, draft.tracing
        draft.setParent(self)
        self.shade = combo_box("Live cells", ["Light pixels", "Dark pixels"])
        self.shade.setCurrentIndex(int(tracing.dark_is_alive))
        self.threshold = named(QSlider(Qt.Orientation.Horizontal), "Dark up to")
        self.threshold.setMaximum(254)
        self.threshold.setValue(tracing.threshold)
        self.pixels = NumberBox("Size of a cell", 1, max(draft.image.greys.shape), tracing.pixels, " px")
        self.rows.addRow("&Live cells", self.shade)
        self.rows.addRow("&Dark up to", self.threshold)
        self.rows.addRow("&Size of a cell", self.pixels)
        self.shade.currentIndexChanged.connect(lambda index: draft.choose(dark_is_alive=bool(index)))
        self.threshold.valueChanged.connect(lambda grey: draft.choose(threshold=grey))
        self.pixels.valueChanged.connect(lambda side: draft.choose(pixels=side))
        self.accepted.connect(draft.open)
        self.finished.connect(draft.stop)
        draft.changed.connect(self._show_draft)
        draft.choose()

    @Slot()
    def _show_draft(self) -> None:
        if traced := self._draft.traced:
            self._pane.show_cells(traced.alive)
            self.explain(
                f"{size_text(*traced.alive.shape[::-1])} cells, {traced.cells.population:,} alive. "
                f"It opens in a new tab, on the plane, under {self._draft.rule.short_text}.",
                is_valid=bool(traced.cells),
            )
        else:
            self.explain("Working out the cells…", is_valid=False)


class _Pane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setMinimumSize(QSize(12, 12) * self.fontMetrics().height())
        self._colours, self._image = palette_for(Ground.DARK), QImage()

    def sizeHint(self) -> QSize:
        return QSize(30, 24) * self.fontMetrics().height()

    def show_cells(self, alive: Bools) -> None:
        (height, width), colours = alive.shape, self._colours
        self._image = QImage(alive.tobytes(), width, height, width, QImage.Format.Format_Indexed8).copy()
        inks = colours.background, colours.colour(Outcome.SURVIVES)
        self._image.setColorTable([QColor(ink).rgb() for ink in inks])
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self._image.size().scaled(self.size() - QSize(16, 16), Qt.AspectRatioMode.KeepAspectRatio)
        place = QRect(0, 0, size.width(), size.height())
        place.moveCenter(self.rect().center())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._colours.outside))
            painter.setRenderHint(
                QPainter.RenderHint.SmoothPixmapTransform, size.width() < self._image.width()
            )
            painter.drawImage(place, self._image)
