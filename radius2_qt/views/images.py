"""From arrays to Qt's images."""

from PySide6.QtGui import QImage

from radius2_qt.model.tiles import Bytes


def rgb_image(pixels: Bytes) -> QImage:
    """Rows of red, green and blue. The image is a copy, so it may outlive the array."""
    height, width, _ = pixels.shape
    return QImage(pixels.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()
