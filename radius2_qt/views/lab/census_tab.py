"""The Census tab: how the starts ended, and a table of the objects that they left."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTabBar

from radius2_qt.controllers.lab.lab import Lab
from radius2_qt.controllers.lab.runner import Report
from radius2_qt.controllers.lab.saved_runs import starts_in_words
from radius2_qt.controllers.settings import Settings
from radius2_qt.lab.census import FATES, Census
from radius2_qt.lab.census_table import census_csv, escapes_in_words
from radius2_qt.lab.executors.backend import Backend
from radius2_qt.number_text import counted
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.lab.explosion_table import ExplosionTable, ExplosionView
from radius2_qt.views.lab.forms import CensusForm
from radius2_qt.views.lab.object_filters import ObjectFilters
from radius2_qt.views.lab.object_table import ObjectTable
from radius2_qt.views.lab.object_view import ObjectView
from radius2_qt.views.lab.tab import ExperimentTab
from radius2_qt.views.widgets.controls import ElidedLabel, button, label, named, row, set_visible

_FATE_WORDS = dict(zip(FATES, ("died out", "left objects", "exploded", "undecided"), strict=True))


class CensusTab(ExperimentTab):
    def __init__(
        self, lab: Lab, settings: Settings, appearance: Appearance, backend: Callable[[], Backend]
    ) -> None:
        self.form = CensusForm(lab.current_rule)
        super().__init__(lab.census, self.form, settings, backend)
        self.heading = label("No census yet", wrap=True, bold=True)
        self.details = ElidedLabel()
        self.fates = ElidedLabel("A start dies out, leaves objects, or explodes and grows for ever.")
        self.escapes = ElidedLabel()
        self.filters, self.shown = ObjectFilters(), label(muted=True)
        self.table = ObjectTable(self, appearance, self.filters.accepts)
        self.view = ObjectView(self.table, lab, appearance)
        self.explosions = ExplosionTable(self, appearance)
        self.explosion_view = ExplosionView(self.explosions, lab, appearance)
        self.pages = named(QTabBar(expanding=False, drawBase=False), "What the table lists")
        for title in ("Objects", "Exploded starts"):
            self.pages.addTab(title)
        self.open_object = button("&Open the object", self.view.open_row, "Or click its picture")
        self.open_start = button("Open &its start", lambda: self._page.open_row(True), "Or click its picture")
        self.keep = button("&Keep it", lambda: self._page.keep_row(), "In My patterns (K)")
        for widget in (self.heading, self.details, self.fates, self.escapes):
            self.findings.addWidget(widget)
        self.findings.addSpacing(4)
        self.findings.addWidget(self.pages)
        self.findings.addLayout(choosing := row(self.filters, self.shown))
        choosing.setStretch(0, 1)
        self.findings.addWidget(self.view, 1)
        self.findings.addWidget(self.explosion_view, 1)
        self.details.hide()
        self.escapes.hide()
        self.filters.setEnabled(False)
        self.footer.insertWidget(0, self.open_object)
        self.footer.insertWidget(1, self.open_start)
        self.footer.insertWidget(2, self.keep)
        QShortcut(QKeySequence("Ctrl+D"), self).activated.connect(self.keep.click)
        self.add_export(
            "csv", "CSV table", lambda report: partial(census_csv, report.experiment, report.digest)
        )

        self.filters.changed.connect(self._filter)
        for view in (self.view, self.explosion_view):
            view.selectionModel().currentChanged.connect(self._allow_opening)
        self.pages.currentChanged.connect(self._show_page)
        self._show_page()

    def show_report(self, report: Report) -> None:
        census: Census = report.experiment
        kinds, starts = counted(len(census.objects), "kind"), counted(census.soups, "start")
        self.heading.setText(f"{kinds} of object from {starts} under {census.rule.short_text}")
        self.fates.setText(
            "  ·  ".join(f"{census.ended(fate):,} {word}" for fate, word in _FATE_WORDS.items())
        )
        self.details.setText(starts_in_words(census.starts))
        self.details.show()
        self.escapes.setText(escaped := escapes_in_words(census))
        self.escapes.setToolTip(escaped)
        self.escapes.setVisible(bool(escaped))
        self.table.display(census, report.digest)
        self.explosion_view.display(census)
        self.filters.setEnabled(True)
        self.filters.suit(report.experiment.rule)
        self.filters.offer_periods({row.facts.period for row in report.digest})
        self._count_rows()

    @property
    def _page(self) -> ObjectView | ExplosionView:
        return self.explosion_view if self.pages.currentIndex() else self.view

    @Slot()
    def _show_page(self) -> None:
        lists_objects = self._page is self.view
        set_visible(lists_objects, self.filters, self.view, self.open_object, *self._exports)
        self.explosion_view.setVisible(not lists_objects)
        self.open_start.setText("Open &its start" if lists_objects else "Open &it")
        self._count_rows()

    @Slot()
    def _filter(self) -> None:
        self.table.filter_again()
        self._count_rows()

    def _count_rows(self) -> None:
        found, census = self.table.rows, self.table.census
        self.shown.setText(self._page.caption)
        if census:
            self.view.empty_text = (
                "No object passes these filters." if found else "No start has left an object."
            )
        if census and not found and census.ended("exploded") > census.soups / 2:
            self.view.empty_text += " Smaller ones explode less often."
        self.view.viewport().update()
        self._allow_opening()

    @Slot()
    def _allow_opening(self) -> None:
        for control in (self.open_object, self.open_start, self.keep):
            control.setEnabled(self._page.currentIndex().isValid())
