"""The Collisions tab: a table of the ways in which objects meet, filtered by what comes out."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from PySide6.QtCore import Slot
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit

from radius2_qt.controllers.lab.lab import Lab
from radius2_qt.controllers.lab.runner import Report
from radius2_qt.controllers.settings import Settings
from radius2_qt.lab.collisions.table import RESULTS, collisions_csv
from radius2_qt.lab.executors.backend import Backend
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.lab.collision_form import CollisionForm
from radius2_qt.views.lab.collision_table import CollisionModel, CollisionView, Column
from radius2_qt.views.lab.picture_table import shown_of
from radius2_qt.views.lab.tab import ExperimentTab
from radius2_qt.views.widgets.controls import ElidedLabel, button, combo_box, label, named, row

_RESULTS = {
    "Any result": lambda found: True,
    "Leaves nothing": RESULTS["nothing"],
    "Leaves one object": RESULTS["one"],
    "Sends a ship out": RESULTS["ship"],
    "All back in place": RESULTS["restored"],
    "All back, and a ship out": RESULTS["restored-ship"],
    "Grows steadily": RESULTS["growth"],
    "Does not settle": RESULTS["unsettled"],
}


class CollisionTab(ExperimentTab):
    def __init__(
        self, lab: Lab, settings: Settings, appearance: Appearance, backend: Callable[[], Backend]
    ) -> None:
        self.form = CollisionForm(lab.current_rule)
        super().__init__(lab.search, self.form, settings, backend)
        self._report: Report | None = None
        self.heading = label("No collisions yet", wrap=True, bold=True)
        self.details = ElidedLabel("Two objects are tried once in each way, up to turns and flips.")
        self.result = combo_box("Kind of result", _RESULTS)
        self.words = QLineEdit(placeholderText="Leaves this: a name or an apgcode", clearButtonEnabled=True)
        self.shown = label(muted=True)
        self.table = CollisionModel(self, appearance)
        self.view = CollisionView(self.table, lab, appearance)
        self.open = button("&Open it", self.view.open_row, "Or click its start")
        self.keep = button("&Keep it", self.view.keep_row, "In My patterns (K)")
        self.findings.addWidget(self.heading)
        self.findings.addWidget(self.details)
        self.findings.addSpacing(4)
        self.findings.addLayout(
            row(self.result, named(self.words, "An object that it leaves"), None, self.shown)
        )
        self.words.setMinimumWidth(self.fontMetrics().horizontalAdvance(self.words.placeholderText()) + 40)
        self.findings.addWidget(self.view, 1)
        self.footer.insertWidget(0, self.open)
        self.footer.insertWidget(1, self.keep)
        QShortcut(QKeySequence("Ctrl+D"), self).activated.connect(self.keep.click)
        self.add_export("csv", "CSV table", lambda report: partial(collisions_csv, report.digest))

        self.view.selectionModel().currentChanged.connect(self._allow_opening)
        self.result.currentIndexChanged.connect(self._filter)
        self.words.textChanged.connect(self._filter)
        self._allow_opening()
        self.view.hideColumn(Column.COUNT)

    def show_report(self, report: Report) -> None:
        """As a search goes on, the table keeps its place and its chosen row."""
        if self._report and self._report.experiment.plan != report.experiment.plan:
            self.table.set_rows(())
            self.view.scrollToTop()
        self._report = self.table.report = report
        self.heading.setText(report.digest.title)
        self.details.setText(report.digest.details)
        self.view.setColumnHidden(Column.COUNT, report.experiment.plan.count == 2)
        self._show_rows()

    @Slot()
    def _filter(self) -> None:
        self._show_rows()
        self.view.scrollTo(self.view.currentIndex())

    def _show_rows(self) -> None:
        if not self._report:
            return
        found, search = self._report.digest.rows, self._report.experiment
        accepts, words = _RESULTS[self.result.currentText()], self.words.text().strip().casefold()
        rows = [row for row in found if accepts(row.collision) and row.mentions(words)]
        self.view.show_rows(rows, attrgetter("number"))
        self.shown.setText(shown_of(len(rows), len(found)))
        so_far = " so far" if search.done < search.total else ""
        if found:
            self.view.empty_text = "No collision passes these filters."
        elif search.plan.catalysts:
            self.view.empty_text = f"No catalyst has changed the reaction and come back{so_far}."
        else:
            self.view.empty_text = f"No collision has been found{so_far}."
        self._allow_opening()

    @Slot()
    def _allow_opening(self) -> None:
        for control in (self.open, self.keep):
            control.setEnabled(self.view.currentIndex().isValid())
