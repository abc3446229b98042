"""Runs a sweep or a census in the background, and keeps what it finds."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot

from radius2_qt.controllers.lab.saved_runs import own_file
from radius2_qt.controllers.notices import Notices
from radius2_qt.controllers.runtime.jobs import Jobs
from radius2_qt.errors import Radius2Error
from radius2_qt.formats.io import safe_write
from radius2_qt.formats.io.os_errors import explained
from radius2_qt.lab import results_file
from radius2_qt.lab.executors.backend import Backend
from radius2_qt.lab.experiment import Experiment
from radius2_qt.lab.running import run_experiment
from radius2_qt.progress import CancelCheck, Cancelled, ProgressCallback

_REPORT_SECONDS = 0.2
#: Making reports takes no more than this share of the time, so a huge table cannot starve the window.
_REPORT_SHARE = 0.1

#: Makes an experiment ready to show.
Digest = Callable[[Any, CancelCheck], Any]


@dataclass(frozen=True)
class Report:
    experiment: Any
    digest: Any
    file: Path
    #: Nobody asked for it: it is what the Lab shows when it opens.
    is_recalled: bool = False


class ExperimentRunner(QObject):
    """Runs one experiment at a time. Each has a results file, so one that is stopped can always go on."""

    #: There is a new report, or a run has begun or ended.
    changed = Signal()
    #: A run has ended, and its file is up to date.
    ended = Signal()
    #: The file to open is another runner's: its path, and its kind.
    passed_on = Signal(object, str)
    _reported = Signal(object)

    def __init__(
        self, kind: type[Experiment], digest: Digest, jobs: Jobs, parent: QObject, sample: Path | None = None
    ) -> None:
        """`sample` is a results file to show when there is no other."""
        super().__init__(parent)
        self._sample = sample
        self._running: Path | None = None
        self._kind, self._digest, self._jobs = kind, digest, jobs
        self._stopping = threading.Event()
        self.notices = Notices(self)
        self.report: Report | None = None
        self.is_busy = False
        self._reported.connect(self._show)

    def holds(self, experiment: Experiment) -> bool:
        """Whether the report is of this very plan. The sample does not count, so it can be run afresh."""
        own = self.report if self.report and self.report.file != self._sample else None
        return own is not None and own.experiment.parameters() == experiment.parameters()

    @property
    def is_opening(self) -> bool:
        return self.is_busy and self._running is None

    def is_running(self, file: Path) -> bool:
        return self.is_busy and file == self._running

    def recall(self, experiment: Experiment) -> None:
        """Show what an earlier run of this plan found, or else the sample, unless a run comes first."""

        def load(progress: ProgressCallback) -> Report | None:
            for file in filter(None, (own_file(experiment), self._sample)):
                with suppress(Radius2Error):
                    return self._report_on(results_file.load(file, self._kind), file, progress)
            return None

        def show(report: Report | None) -> None:
            if report and not (self.report or self.is_busy):
                self._show(replace(report, is_recalled=True))

        self._jobs.start("", load, show, self.notices.fail)

    def start(self, experiment: Experiment, backend: Backend) -> None:
        file = self.report.file if self.report and self.holds(experiment) else own_file(experiment)
        self._begin(lambda progress: self._run_experiment(experiment, backend, file, progress), file)

    def open(self, file: Path) -> None:
        def load(progress: ProgressCallback) -> Report:
            return self._report_on(results_file.load(file, self._kind), file, lambda _: self._check(progress))

        self._begin(load)

    def resume(self, file: Path, backend: Backend) -> None:
        def run(progress: ProgressCallback) -> Report:
            return self._run_experiment(results_file.load(file, self._kind), backend, file, progress)

        self._begin(run, file)

    def stop(self) -> None:
        self._stopping.set()

    def export(self, path: Path, make: Callable[[], bytes]) -> None:
        self.notices.withdraw()
        self._jobs.start(
            "",
            lambda _: safe_write.write_bytes(path, make()),
            lambda _: self.notices.remark(f"Exported {path.name}."),
            self.notices.fail,
            must_finish=True,
        )

    def _begin(self, work: Callable[[ProgressCallback], Report], running: Path | None = None) -> None:
        if not self.is_busy:
            self.is_busy, self._running = True, running
            self._stopping.clear()
            self.notices.withdraw()
            self._jobs.start("", work, self._end, self._fail)
            self.changed.emit()

    def _run_experiment(
        self, experiment: Experiment, backend: Backend, file: Path, progress: ProgressCallback
    ) -> Report:
        """On the job's thread."""
        latest, reported, due, is_preparing = experiment, None, 0.0, False

        def watch(so_far: Experiment) -> None:
            nonlocal latest, reported, due, is_preparing
            latest = so_far
            self._check(progress)
            if so_far is not reported and (began := time.monotonic()) >= due:
                is_preparing = reported is None
                self._reported.emit(self._report_on(so_far, file, lambda _: self._check(progress)))
                reported, is_preparing = so_far, False
                due = began + max(_REPORT_SECONDS, (time.monotonic() - began) / _REPORT_SHARE)

        with explained("write", file):
            file.parent.mkdir(parents=True, exist_ok=True)
        with suppress(Cancelled):
            latest = run_experiment(experiment, backend, file, watch)
        if is_preparing:  # the first report estimates a search's size, and another would begin that again
            raise Cancelled
        return self._report_on(latest, file, progress)

    def _check(self, progress: ProgressCallback) -> None:
        progress(0)
        if self._stopping.is_set():
            raise Cancelled

    def _report_on(self, experiment: Experiment, file: Path, progress: ProgressCallback) -> Report:
        return Report(experiment, self._digest(experiment, lambda: progress(0)), file)

    @Slot(object)
    def _show(self, report: Report) -> None:
        self.report = report
        self.changed.emit()

    def _end(self, report: Report) -> None:
        self.is_busy = False
        self._show(report)
        self.ended.emit()

    def _fail(self, error: Exception) -> None:
        was_opening, self.is_busy = self.is_opening, False
        self.changed.emit()
        self.ended.emit()
        if was_opening and isinstance(error, results_file.OtherKindError):
            self.passed_on.emit(error.path, error.kind)
        else:
            self.notices.fail(error)
