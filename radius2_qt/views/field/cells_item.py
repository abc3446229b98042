"""The cells themselves, as an item in the canvas's scene."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, QTimer, Slot
from PySide6.QtGui import QImage, QPainter

from radius2_qt.model.cells.tiles import Bytes
from radius2_qt.pictures.camera import Camera
from radius2_qt.pictures.marks import CellLook
from radius2_qt.pictures.picture import Picture
from radius2_qt.views.field.placing import hexagons_in_view, is_drawable, pixels_of

_TICK_MS = 33
_KEPT_PER_TICK = 0.88  # most of a change has shown after half a second
_FAINTEST = 0.02


class CellsItem(pg.ImageItem):  # type: ignore[misc]
    """Solid cells are a pixel each, which Qt enlarges. Cells with marks are drawn at their full size.

    In calm mode, what was on show stays over each new picture as an afterimage, and fades.
    """

    def __init__(self) -> None:
        super().__init__(axisOrder="row-major")
        self._shown: tuple[Picture, Camera, CellLook] | None = None
        #: The index of what is drawn round a picture of hexagons.
        self.beyond = 0
        self._afterimage, self._opacity = QImage(), 0.0
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._fade)

    def display(self, picture: Picture, camera: Camera, look: CellLook, *, is_calm: bool) -> None:
        before, self._shown = self._shown, (picture, camera, look)
        is_same_view = before is not None and before[1:] == (camera, look)
        if before and is_same_view and before[0] is picture:
            return
        if before and is_same_view and is_calm and before[0].rect == picture.rect and self.isVisible():
            self._keep_afterimage()
        else:
            self._opacity = 0
        if picture.cells_per_pixel > 1:
            look = CellLook(1, look.palette)
        pixels, place = _pixels(picture, camera, look, self.beyond)
        self.setVisible(is_drawable(camera, place))
        if self.isVisible():
            # Without these levels on every call, pyqtgraph would rescale the indices.
            self.setImage(pixels, levels=(0, 255), lut=look.table())
            self.setRect(place)

    def paint(self, painter: QPainter, *options: object) -> None:
        super().paint(painter, *options)
        self._paint_afterimage(painter)

    def _paint_afterimage(self, painter: QPainter) -> None:
        if self._opacity:
            painter.setOpacity(self._opacity)
            painter.drawImage(0, 0, self._afterimage)
            painter.setOpacity(1)

    def _keep_afterimage(self) -> None:
        if self._opacity < 1:
            self.render()
            blend = self.qimage.convertToFormat(QImage.Format.Format_RGB32)
            with QPainter(blend) as painter:
                self._paint_afterimage(painter)
            self._afterimage, self._opacity = blend, 1
        if not self._timer.isActive():
            self._timer.start()

    @Slot()
    def _fade(self) -> None:
        self._opacity *= _KEPT_PER_TICK
        if self._opacity < _FAINTEST:
            self._afterimage, self._opacity = QImage(), 0
            self._timer.stop()
        self.update()


def _pixels(picture: Picture, camera: Camera, look: CellLook, beyond: int) -> tuple[Bytes, QRectF]:
    """Indices into the look's table, and where they go in the view."""
    if camera.is_hexagonal:
        block, place = hexagons_in_view(camera, picture)
        return look.hexagons(picture.indices, block, beyond) if block else picture.indices, place
    rect = picture.rect.overlap(camera.visible)  # after a zoom, the last picture is far larger than the view
    if not (look.has_marks and rect.area):
        return picture.indices, pixels_of(camera, picture.rect)
    across, down = camera.edges(rect)
    pixels = look.stretched(picture.indices[rect.slices(picture.rect)], across, down)
    lengths = (across[0], down[0], pixels.shape[1], pixels.shape[0])
    return pixels, QRectF(*(float(length) / camera.device_pixel_ratio for length in lengths))
