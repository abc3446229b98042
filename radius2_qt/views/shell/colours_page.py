"""The page of Preferences that says how cells are coloured. Every change applies at once."""

from functools import partial

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QFormLayout,
    QGridLayout,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from radius2_qt.pictures.palette import LEGEND
from radius2_qt.views.appearance import Appearance, colours_of
from radius2_qt.views.widgets.controls import button, combo_box, label, named
from radius2_qt.views.widgets.images import solid_pixmap
from radius2_qt.views.widgets.text_size import follow_font

_NAMES = (*LEGEND.values(), "Background")
#: The switch that each way of colouring turns on.
_COLOURINGS = {"What their last step did": "", "Age": "ages", "One colour for all": "plain"}
_SWITCHES = {
    "light_field": "A &light field, as on paper",
    "colour_blind": "Safe for colour &blindness",
    "glyphs": "A &symbol on each large cell",
    "plain_deaths": "Show &deaths under rules with no second thought",
}
_COLUMNS = 2


class ColoursPage(QWidget):
    def __init__(self, appearance: Appearance, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._appearance = appearance
        self.colouring = combo_box("Colour cells by", _COLOURINGS)
        self.colouring.textActivated.connect(self._colour_by)
        self.switches = {name: QCheckBox(text) for name, text in _SWITCHES.items()}
        for name, box in self.switches.items():
            box.clicked.connect(partial(self._toggle, name))
        self.buttons = {name: named(QToolButton(), name, "Choose this colour") for name in _NAMES}
        self.reset = button("&Restore the usual colours", self._restore)
        self._lay_out()
        appearance.changed.connect(self._show_appearance)
        follow_font(self, lambda _: self._show_appearance())

    def _lay_out(self) -> None:
        colours = QGridLayout()
        for place, each in enumerate(self.buttons.values()):
            each.setText(f" {_NAMES[place]}")
            each.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            each.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            each.clicked.connect(partial(self._choose_colour, place))
            colours.addWidget(each, *divmod(place, _COLUMNS))
        self.reset.setAutoDefault(False)
        colours.addWidget(self.reset, colours.rowCount(), 0, 1, _COLUMNS)
        rows = QFormLayout(self)
        rows.addRow("&Colour cells by", self.colouring)
        for box in self.switches.values():
            rows.addRow(box)
        rows.addRow(label("Your own colours", bold=True))
        rows.addRow(colours)

    @Slot()
    def _show_appearance(self) -> None:
        appearance, side = self._appearance, self.fontMetrics().height()
        in_use = (text for text, switch in _COLOURINGS.items() if switch and appearance.is_on(switch))
        self.colouring.setCurrentText(next(in_use, next(iter(_COLOURINGS))))
        for name, box in self.switches.items():
            box.setChecked(appearance.is_on(name))
        for each, colour in zip(self.buttons.values(), colours_of(appearance.colours), strict=True):
            swatch = solid_pixmap(2 * side, side, colour)
            each.setIcon(QIcon(swatch))
            each.setIconSize(swatch.size())
            each.setAccessibleDescription(colour)
        self.reset.setEnabled(appearance.colours != appearance.scheme)

    @Slot(str)
    def _colour_by(self, text: str) -> None:
        for switch in filter(None, _COLOURINGS.values()):
            self._appearance.set_switch(switch, switch == _COLOURINGS[text])

    def _toggle(self, switch: str) -> None:
        self._appearance.set_switch(switch, self.switches[switch].isChecked())

    def _choose_colour(self, place: int) -> None:
        colours = colours_of(self._appearance.colours)
        chosen = QColorDialog.getColor(QColor(colours[place]), self, _NAMES[place])
        if chosen.isValid():
            colours[place] = chosen.name()
            self._appearance.set_own_colours(colours)

    def _restore(self) -> None:
        self._appearance.set_own_colours(colours_of(self._appearance.scheme))
