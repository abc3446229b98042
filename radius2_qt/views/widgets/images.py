"""From arrays to Qt's images."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtGui import QColor, QIcon, QImage, QPixmap

from radius2_qt.model.cells.tiles import Bytes

if TYPE_CHECKING:
    from PIL import Image


def rgb_image(pixels: Bytes) -> QImage:
    """Rows of red, green and blue. The image is a copy, so it may outlive the array."""
    height, width, _ = pixels.shape
    return QImage(pixels.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def pixmap_of(image: "Image.Image | Bytes", device_pixel_ratio: float = 1) -> QPixmap:
    """From an RGB image, or from rows of red, green and blue."""
    pixmap = QPixmap.fromImage(rgb_image(np.asarray(image)))
    pixmap.setDevicePixelRatio(device_pixel_ratio)
    return pixmap


def solid_pixmap(width: int, height: int, colour: str | QColor, device_pixel_ratio: float = 1) -> QPixmap:
    pixmap = QPixmap(width, height)
    pixmap.fill(QColor(colour))
    pixmap.setDevicePixelRatio(device_pixel_ratio)
    return pixmap


def rgbx_view(pixels: Bytes) -> QImage:
    """Rows of four bytes a pixel. The image shares the array's memory, so it must not outlive it."""
    height, width, _ = pixels.shape
    return QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGBX8888)


def untinted_icon(pixmap: QPixmap) -> QIcon:
    """It keeps its colours when its item is selected."""
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
