"""The controls for seeded random clusters."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from radius2_qt.controllers.cube.document import CubeDocument
from radius2_qt.model.cells.soup import DEFAULT_SEED
from radius2_qt.model.cube.field import MAX_SIDE, CubeField
from radius2_qt.views.widgets.controls import keyboard_only, label, named, row, tight_column
from radius2_qt.views.widgets.keys import ENTER
from radius2_qt.views.widgets.number_box import NumberBox, PercentBox, faulty_box

_USUAL_SIZE, _USUAL_DENSITY = 8, 0.25
_MOST_SEED = 10**9 - 1


def captioned(controls: Mapping[str, QWidget]) -> QGridLayout:
    """A row of controls of equal width, each under its caption."""
    grid = QGridLayout()
    grid.setVerticalSpacing(1)
    for column, (caption, control) in enumerate(controls.items()):
        control.setMinimumWidth(36)
        grid.addWidget(label(caption, muted=True), 0, column, Qt.AlignmentFlag.AlignHCenter)
        grid.addWidget(control, 1, column)
        grid.setColumnStretch(column, 1)
    return grid


class ClusterForm(QWidget):
    def __init__(self, document: CubeDocument) -> None:
        super().__init__()
        self._document = document
        self.side = NumberBox("Cluster's width in cells", 1, MAX_SIDE, _USUAL_SIZE)
        self.density = PercentBox("Share of the cluster that is alive", _USUAL_DENSITY)
        self.seed = NumberBox("Cluster's seed", 0, _MOST_SEED, DEFAULT_SEED, grouped=False)
        self.make = keyboard_only(named(QPushButton("Make"), "Make the cluster"))
        self.next = keyboard_only(named(QPushButton("Next seed"), "Next seed"))
        layout = tight_column(self)
        layout.addWidget(label("Random cluster", bold=True))
        layout.addLayout(captioned({"Width": self.side, "Density": self.density, "Seed": self.seed}))
        layout.addLayout(row(self.make, self.next))
        self._wanted_side = _USUAL_SIZE
        self.side.valueChanged.connect(lambda side: setattr(self, "_wanted_side", side))
        self.make.clicked.connect(self._make)
        self.next.clicked.connect(self.make_next)

    def fit_into(self, field: CubeField) -> None:
        """Limit the width to the cube's. The user's own width comes back with a larger cube."""
        with QSignalBlocker(self.side):
            self.side.setMaximum(field.side)
            self.side.setValue(self._wanted_side)

    @Slot()
    def make_next(self) -> None:
        self.seed.setValue((self.seed.value() + 1) % (_MOST_SEED + 1))
        self._make()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._make()
        else:
            event.ignore()

    @Slot()
    def _make(self) -> None:
        if box := faulty_box(self):
            box.show_problem()
        else:
            self._document.new_cluster(self.side.value(), self.density.share(), self.seed.value())
