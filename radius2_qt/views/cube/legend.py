"""What the balls' colours mean."""

from PySide6.QtCore import Slot
from PySide6.QtGui import QColor, QImage, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from radius2_qt.model.forecast import Outcome
from radius2_qt.pictures.cube import shading
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.widgets.controls import ElidedLabel, row

_RADIUS = 7.4


class CubeLegend(QWidget):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self._swatches = {outcome: QLabel() for outcome in shading.LEGEND}
        layout = row(spacing=5)
        layout.setContentsMargins(0, 0, 0, 0)
        for outcome, swatch in self._swatches.items():
            layout.addWidget(swatch)
            layout.addWidget(ElidedLabel(shading.LEGEND[outcome]))
            layout.addSpacing(8)
        layout.addWidget(depth := ElidedLabel("Fainter is farther"), 1)
        depth.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # it gives way first
        depth.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.setLayout(layout)
        appearance.changed.connect(self._redraw)
        self._redraw()

    @Slot()
    def _redraw(self) -> None:
        ratio, palette = self.devicePixelRatioF(), self._appearance.colours
        for outcome, swatch in self._swatches.items():
            pixels = shading.ball(_RADIUS * ratio, outcome == Outcome.BIRTH, shading.DEPTHS - 1, palette)
            image = QImage(pixels.data, len(pixels), len(pixels), QImage.Format.Format_RGBA8888).copy()
            image.setDevicePixelRatio(ratio)
            pixmap = QPixmap.fromImage(image)
            with QPainter(pixmap) as painter:  # a dark ball would be lost on a dark window
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
                painter.fillRect(pixmap.rect(), QColor(palette.background))
            swatch.setPixmap(pixmap)
