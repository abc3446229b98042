"""The Lab window."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QTabWidget, QVBoxLayout, QWidget

from radius2_qt.controllers.lab.lab import Lab
from radius2_qt.controllers.lab.saved_runs import SavedRun
from radius2_qt.controllers.settings import Settings
from radius2_qt.model.rule import Rule
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.lab.backend_form import BackendForm
from radius2_qt.views.lab.census_tab import CensusTab
from radius2_qt.views.lab.collision_tab import CollisionTab
from radius2_qt.views.lab.earlier_tab import EarlierTab
from radius2_qt.views.lab.sweep_tab import SweepTab
from radius2_qt.views.widgets.controls import named

_WIDTH = 130  # characters


class LabWindow(QWidget):
    """It has no parent, or Windows would keep it in front of the main window that it opens things in."""

    def __init__(self, main: QWidget, lab: Lab, settings: Settings, appearance: Appearance) -> None:
        super().__init__()
        self._main, self._settings = main, settings
        self.setWindowTitle("Lab – Radius Two")
        self.setWindowIcon(main.windowIcon())
        self.lab = lab
        self.backend = BackendForm(settings)
        shared = self.lab, settings, appearance, self.backend.backend
        self.sweep = SweepTab(*shared)
        self.census = CensusTab(*shared)
        self.search = CollisionTab(*shared)
        self._by_kind = {"sweep": self.sweep, "census": self.census, "search": self.search}
        self.earlier = EarlierTab(lab)
        self.tabs = named(QTabWidget(documentMode=True), "Experiments")
        self.tabs.addTab(self.sweep, "Sweep")
        self.tabs.addTab(self.census, "Census")
        self.tabs.addTab(self.search, "Collisions")
        self.tabs.addTab(self.earlier, "Earlier runs")
        last = next(
            (tab for kind, tab in self._by_kind.items() if settings.get(_on(kind), False)), self.sweep
        )
        self.tabs.setCurrentWidget(last)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 8)
        layout.addWidget(self.tabs, 1)
        layout.addWidget(QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken))
        layout.addWidget(self.backend)
        wanted = QSize(max(1200, _WIDTH * self.fontMetrics().horizontalAdvance("0")), 700)
        self.resize(wanted.boundedTo(self.screen().availableSize() - QSize(0, 60)))

        QShortcut(QKeySequence("Ctrl+W"), self).activated.connect(self.close)
        QShortcut(QKeySequence("Ctrl+."), self).activated.connect(self.lab.stop)
        self.lab.opened.connect(self._show_main)
        self.sweep.census_wanted.connect(self._take_census)
        self.earlier.chosen.connect(self._show_run)
        for runner in lab.runners.values():
            runner.passed_on.connect(self._show_file)
        self.tabs.currentChanged.connect(self._remember_tab)
        main.destroyed.connect(self.deleteLater)
        last.run.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Nothing runs unseen. What is done is kept, and Resume goes on from there."""
        self.lab.stop()

    @Slot()
    def _show_main(self) -> None:
        bring_forward(self._main)

    @Slot()
    def _remember_tab(self) -> None:
        if self.tabs.currentWidget() is not self.earlier:
            for kind, tab in self._by_kind.items():
                self._settings.set(_on(kind), self.tabs.currentWidget() is tab)

    @Slot(object, bool)
    def _show_run(self, run: SavedRun, resumes: bool) -> None:
        self._show_file(run.file, run.kind, resumes=resumes)

    @Slot(object, str)
    def _show_file(self, file: Path, kind: str, *, resumes: bool = False) -> None:
        runner, tab = self.lab.runners[kind], self._by_kind[kind]
        self.tabs.setCurrentWidget(tab)
        tab.run.setFocus()
        if runner.is_busy:
            if not runner.is_running(file):
                runner.notices.tell(f"Another {kind} is running. Stop it first.")
        elif resumes:
            runner.resume(file, self.backend.backend())
        else:
            runner.open(file)

    @Slot(object)
    def _take_census(self, rule: Rule) -> None:
        self.tabs.setCurrentWidget(self.census)
        self.census.run.setFocus()
        if self.lab.census.is_busy:
            self.lab.census.notices.tell("Another census is running. Stop it first.")
        else:
            self.census.form.set_rule(rule)
            self.census.run.click()


def _on(kind: str) -> str:
    """The setting for whether the Lab was left on this tab."""
    return f"lab/on_{kind}"


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
