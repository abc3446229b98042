"""What the colours mean."""

from dataclasses import replace

from PySide6.QtCore import QSize, Slot
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from radius2_qt.render.palette import LEGEND
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.field.glyphs import glyph
from radius2_qt.views.flow import FlowLayout
from radius2_qt.views.widgets import label, row

_SWATCH = 14


class Legend(QWidget):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self._is_shaded = False
        self._entries = {outcome: (QWidget(), QLabel(), label()) for outcome in LEGEND}
        for entry, swatch, text in self._entries.values():
            swatch.setFixedSize(QSize(_SWATCH + 2, _SWATCH + 2))
            swatch.setFrameShape(QLabel.Shape.Box)  # cream needs an edge on a light window
            swatch.setForegroundRole(QPalette.ColorRole.Mid)
            entry.setLayout(layout := row(swatch, text, spacing=5))
            layout.setContentsMargins(0, 0, 0, 0)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(10, 6, 6, 0)
        outer.addLayout(FlowLayout(entry for entry, _, _ in self._entries.values()))
        appearance.changed.connect(self._redraw)
        self._redraw()

    def set_shaded(self, is_shaded: bool) -> None:
        if is_shaded != self._is_shaded:
            self._is_shaded = is_shaded
            self._redraw()

    @Slot()
    def _redraw(self) -> None:
        palette = self._appearance.palette
        names = palette.legend()
        if self._is_shaded:
            palette = replace(palette, is_plain=True)
            names = dict.fromkeys(palette.legend(), "Zoomed out: brighter is more alive")
        for outcome, (entry, swatch, text) in self._entries.items():
            entry.setVisible(outcome in names)
            text.setText(names.get(outcome, ""))
            pixmap = glyph(outcome, palette, round(_SWATCH * self.devicePixelRatioF()), filled=True)
            pixmap.setDevicePixelRatio(self.devicePixelRatioF())
            swatch.setPixmap(pixmap)
