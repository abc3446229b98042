"""What the tabs share: a form and a Run button on the left, and the findings on the right."""

import json
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from radius2_qt.controllers.lab.runner import ExperimentRunner, Report
from radius2_qt.controllers.settings import Settings
from radius2_qt.controllers.wording import as_sentence
from radius2_qt.errors import Radius2Error
from radius2_qt.lab import results_file
from radius2_qt.lab.executors.backend import Backend
from radius2_qt.lab.experiment import Experiment, Json
from radius2_qt.views.lab.forms import PlanForm
from radius2_qt.views.widgets import dialogs
from radius2_qt.views.widgets.banner import Banner
from radius2_qt.views.widgets.controls import ElidedLabel, button, label, named, row, tight_column
from radius2_qt.views.widgets.number_box import check_numbers
from radius2_qt.views.widgets.reflow import ScrollingPanel
from radius2_qt.views.widgets.text_size import follow_font

_SIDE_WIDTH = 34  # characters
_PROGRESS_STEPS = 1000


class ExperimentTab(QWidget):
    """A subclass fills `findings` and `footer`, and shows each report."""

    def __init__(
        self, runner: ExperimentRunner, form: PlanForm, settings: Settings, backend: Callable[[], Backend]
    ) -> None:
        super().__init__()
        self.runner, self._form, self._settings, self._backend = runner, form, settings, backend
        self._shown: Report | None = None
        #: The form's parameters just after it was last filled, and the experiment that filled it.
        self._filled: tuple[Json, Experiment] | None = None
        self._key = f"lab/{form.experiment().KIND}"
        self._exports: list[QPushButton] = []
        self.banner = Banner(runner.notices)
        self.run = button("&Run", self._run_or_stop)
        self.run.setMinimumHeight(2 * self.fontMetrics().height())
        self.run.setDefault(True)
        self.progress = named(QProgressBar(maximum=_PROGRESS_STEPS, value=0, textVisible=False), "Progress")
        self.progress.setFixedHeight(8)
        self.status = label(wrap=True, muted=True)
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.status.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._open = button("Open res&ults…", self._open_results, "Show or resume a file made with --out")
        self._remark = ElidedLabel()
        self.findings, self.footer = QVBoxLayout(), row(self._remark)
        self.footer.setStretch(0, 1)
        self._lay_out()

        self._restore_form()
        runner.recall(self._planned())
        form.when_changed(self._show_controls)
        runner.changed.connect(self._show)
        runner.notices.remarked.connect(self._remark.setText)
        self._show_controls()

    def show_report(self, report: Report) -> None:
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in the form presses Run. Qt does that for a default button only in a dialog."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and self._form.isAncestorOf(self.focusWidget() or self):
            self.run.click()
        else:
            super().keyPressEvent(event)

    def add_export(self, extension: str, kind: str, make: Callable[[Report], Callable[[], bytes]]) -> None:
        """`make` runs here, and what it returns runs in the background."""

        def export() -> None:
            if report := self.runner.report:
                stem = report.experiment.KIND
                if path := dialogs.file_to_save(self, self._settings, stem, {extension: kind}):
                    self.runner.export(path, make(report))

        self._exports.append(button(f"Export {extension.upper()}…", export))
        self._exports[-1].setEnabled(False)
        self.footer.addWidget(self._exports[-1])

    def _lay_out(self) -> None:
        side = QWidget()
        follow_font(side, lambda font: side.setFixedWidth(_SIDE_WIDTH * font.horizontalAdvance("0")))
        controls = tight_column(side)
        controls.addWidget(ScrollingPanel(self._form), 1)  # Run stays in sight, however large the text
        for widget in (self.run, self.progress, self.status, self._open):
            controls.addWidget(widget)
        right = QVBoxLayout()
        right.setSpacing(6)
        right.addWidget(self.banner)
        right.addLayout(self.findings, 1)
        right.addLayout(self.footer)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 14, 14, 4)
        layout.setSpacing(18)
        layout.addWidget(side)
        layout.addLayout(right, 1)

    def _restore_form(self) -> None:
        """As it was left. The setting holds a results file's parameters, and anything else is ignored."""
        blank = self._form.experiment()
        with suppress(*results_file.DAMAGE):
            self._fill(blank.from_json(json.loads(self._settings.get(self._key, "")), blank.findings()))

    def _fill(self, experiment: Experiment) -> None:
        self._form.fill(experiment)
        self._filled = self._form.experiment().parameters(), experiment

    def _planned(self) -> Experiment:
        """A file may have a longer seed or a finer density than the form can show, and must still resume."""
        check_numbers(self._form)
        typed = self._form.experiment()
        return self._filled[1] if self._filled and self._filled[0] == typed.parameters() else typed

    def _run_or_stop(self) -> None:
        if self.runner.is_busy:
            self.runner.stop()
        else:
            self.runner.start(self._planned(), self._backend())

    def _open_results(self) -> None:
        if path := dialogs.file_to_open(self, self._settings, "Laboratory results (*.json)"):
            self.runner.open(path)

    @Slot()
    def _show(self) -> None:
        report = self.runner.report
        if report and report is not self._shown:
            if not report.is_recalled:
                self._fill(report.experiment)  # it may have come from a file
            self._shown = report
            self._remark.clear()
            self.show_report(report)
            for export in self._exports:
                export.setEnabled(bool(report.digest))
        self._show_controls()

    @Slot()
    def _show_controls(self) -> None:
        runner = self.runner
        try:
            planned = self._planned()
        except Radius2Error as error:
            self.run.setEnabled(runner.is_busy)
            self.status.setText(as_sentence(error))
            return
        self._settings.set(self._key, json.dumps(planned.parameters()))
        so_far = runner.report.experiment if runner.report and runner.holds(planned) else planned
        share, is_finished = so_far.done / so_far.total, so_far.done == so_far.total
        if runner.is_opening:
            verb, status = "&Stop", "Opening…"
        elif runner.is_busy:
            verb, status = "&Stop", f"Running: {int(100 * share)}% done." if share else "Starting…"
        elif is_finished:
            verb, status = "&Run", "Finished. Change a setting to try something else."
        elif share:
            verb, status = "&Resume", f"Stopped at {int(100 * share)}%. What is done is kept."
        else:
            verb, status = "&Run", "You can stop at any time, and resume later."
        self.run.setText(verb)
        self.run.setAccessibleName(verb.removeprefix("&"))
        self.run.setEnabled(True)
        self.status.setText(status)
        self.progress.setValue(int(_PROGRESS_STEPS * share))
        if runner.is_busy and self._form.isAncestorOf(self.focusWidget() or self):
            self.run.setFocus()
        self._form.setEnabled(not runner.is_busy)
        self._open.setEnabled(not runner.is_busy)
