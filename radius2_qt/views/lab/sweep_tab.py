"""The Sweep tab: the heat map, and beside it a closer look at one pair of thresholds."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy

from radius2_qt.controllers.lab.lab import Lab
from radius2_qt.controllers.lab.runner import Report
from radius2_qt.controllers.lab.saved_runs import SHIPPED_MAP, sweep_in_words
from radius2_qt.controllers.settings import Settings
from radius2_qt.lab.executors.backend import Backend
from radius2_qt.lab.sweep import Pair, Sweep, SweepPlan
from radius2_qt.lab.sweep_table import sweep_csv
from radius2_qt.lab.trial import Summary
from radius2_qt.pictures.heat_map import MEASURES, Measure, heat_map_png
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.lab.forms import SweepForm
from radius2_qt.views.lab.heat_map import HeatMap
from radius2_qt.views.lab.pair_panel import PairPanel
from radius2_qt.views.lab.tab import ExperimentTab
from radius2_qt.views.widgets.controls import (
    ElidedLabel,
    button,
    combo_box,
    emboldened,
    label,
    row,
)
from radius2_qt.views.widgets.reflow import ScrollingPanel

_SHIPPED = "The map that comes with Radius Two: every pair of thresholds, under B3/S23"
_MEASURE = "lab/measure"
_HINT = "Click a square to open its soup, or right-click to hold it in this panel."


class SweepTab(ExperimentTab):
    #: A `Rule` that the user wants a census of.
    census_wanted = Signal(object)

    def __init__(
        self, lab: Lab, settings: Settings, appearance: Appearance, backend: Callable[[], Backend]
    ) -> None:
        self.form = SweepForm()
        super().__init__(lab.sweep, self.form, settings, backend)
        self._lab, self._appearance = lab, appearance
        self._sweep = Sweep(SweepPlan())
        self._summaries: dict[Pair, Summary] = {}
        self.heading, self.details = emboldened(ElidedLabel("No sweep yet")), ElidedLabel()
        self.measure = combo_box("Colour by", (measure.title for measure in MEASURES.values()))
        self.measure.setCurrentText(settings.get(_MEASURE, ""))
        self._meaning = ElidedLabel()
        self.map, self.panel = HeatMap(appearance), PairPanel()
        self.open = button("&Open this soup", self._open_soup, "In the main window; or click on the map")
        self.take_census = button("&Take a census here", self._ask_for_census)
        self._fill_in()
        self.add_export("csv", "CSV table", lambda report: partial(sweep_csv, report.experiment))
        self.add_export(
            "png", "PNG image", lambda report: partial(heat_map_png, report.experiment, self._measure())
        )

        self.measure.currentIndexChanged.connect(self._show_map)
        self.measure.currentTextChanged.connect(partial(settings.set, _MEASURE))
        self.map.pointed.connect(self._show_pair)
        self.map.chosen.connect(self._open_soup)
        appearance.changed.connect(self._show_map)
        self._show_map()

    def show_report(self, report: Report) -> None:
        self._sweep, self._summaries = report.experiment, report.digest
        title, details = sweep_in_words(self._sweep.plan)
        self.heading.setText(_SHIPPED if report.file == SHIPPED_MAP else title)
        self.details.setText(details)
        self._show_map()

    def _fill_in(self) -> None:
        caption = label("Colour &by")
        caption.setBuddy(self.measure)
        heading = row(caption, self.measure, self._meaning, spacing=10)
        heading.setStretch(2, 1)
        hint = label(_HINT, wrap=True, muted=True)
        self.panel.column.addWidget(hint)
        self.footer.insertWidget(0, self.open)
        self.footer.insertWidget(1, self.take_census)
        body = QHBoxLayout()
        body.setSpacing(14)
        body.addWidget(self.map, 1)
        body.addWidget(side := ScrollingPanel(self.panel))
        side.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Expanding)
        self.findings.addWidget(self.heading)
        self.findings.addWidget(self.details)
        self.findings.addSpacing(4)
        self.findings.addLayout(heading)
        self.findings.addLayout(body, 1)
        self.setTabOrder(self.measure, self.map)

    def _measure(self) -> Measure:
        return list(MEASURES.values())[self.measure.currentIndex()]

    @Slot()
    def _show_map(self) -> None:
        self._meaning.setText(self._measure().meaning)
        self.map.display(self._sweep.plan, self._summaries, self._measure())
        self._show_pair()

    @Slot()
    def _show_pair(self) -> None:
        pair = self.map.pair
        summary = self._summaries.get(pair)
        outcomes = self._sweep.thumbnail(pair) if summary else None
        palette = self._appearance.palette_under(self._sweep.plan.rule_at(pair))
        self.panel.display(pair, summary, outcomes, palette)
        self.map.setAccessibleDescription(f"{self.panel.title.text()}. {self.panel.behaviour.text()}")

    @Slot()
    def _open_soup(self) -> None:
        self._lab.open_soup(self._sweep.plan, self.map.pair)

    def _ask_for_census(self) -> None:
        self.census_wanted.emit(self._sweep.plan.rule_at(self.map.pair))
