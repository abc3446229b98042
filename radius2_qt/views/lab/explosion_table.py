"""The exploded starts that a census has kept, as a table."""

from operator import attrgetter
from typing import ClassVar

from PySide6.QtCore import Qt

from radius2_qt.controllers.lab.lab import Lab
from radius2_qt.lab.census import Census, Explosion
from radius2_qt.lab.census_table import growth_in_words
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.model.forecast import Outcome
from radius2_qt.number_text import counted
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.lab.picture_table import ListModel, ListTable, picture

_Role = Qt.ItemDataRole


class ExplosionTable(ListModel):
    HEADINGS = ("Start", "Size", "Steady growth")
    census: Census

    def cell(self, row: Explosion, column: int, role: int) -> object:
        match role, self.HEADINGS[column]:
            case _Role.DecorationRole, "Start":
                colours = self._appearance.colours.for_cells_of(self.census.rule)
                start = as_tiles(self.census.start_of(row).live)
                return picture(start, colours, Outcome.BIRTH, self._pixel_ratio())
            case _Role.ToolTipRole | _Role.AccessibleTextRole, "Start":
                return "Open this start"
            case _Role.DisplayRole, "Size":
                return counted(row.start_population, "cell")
            case _Role.DisplayRole, "Steady growth":
                return growth_in_words(row) or "none seen"
        return None


class ExplosionView(ListTable):
    PICTURES: ClassVar = {0: True}

    def __init__(self, table: ExplosionTable, lab: Lab, appearance: Appearance) -> None:
        super().__init__(table, appearance, "No start has exploded.")
        self._table, self._lab = table, lab
        #: Says so if the rows are only some of the starts that exploded.
        self.caption = ""
        self.setAccessibleName("Exploded starts: Enter opens one, and K keeps it")
        self.horizontalHeader().setStretchLastSection(True)

    def display(self, census: Census) -> None:
        self._table.census = census
        self.show_rows(census.explosions, attrgetter("start_number"))
        kept, exploded = len(census.explosions), census.ended("exploded")
        self.caption = f"{kept:,} of {exploded:,}: the smallest at each rate of growth" * (kept < exploded)

    def open_row(self, start: bool = False) -> None:
        if self.current:
            self._lab.open_explosion(self._table.census, self.current)

    def keep_row(self) -> None:
        if self.current:
            self._lab.keep_explosion(self._table.census, self.current)
