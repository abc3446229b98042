"""The Lab's runners, its earlier runs, and the way from its findings to the main window."""

from PySide6.QtCore import QObject, Signal

from radius2_qt.controllers.files.keeping import Keeper
from radius2_qt.controllers.lab.runner import ExperimentRunner
from radius2_qt.controllers.lab.saved_runs import SHIPPED_MAP, saved_runs
from radius2_qt.controllers.runtime.jobs import Jobs, LatestJob
from radius2_qt.controllers.source import Source, soup_source
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.lab.census import Census, Explosion
from radius2_qt.lab.census_table import CensusRow
from radius2_qt.lab.collisions.search import CollisionSearch
from radius2_qt.lab.collisions.table import CollisionRow, CollisionTable, collision_table
from radius2_qt.lab.sweep import Pair, Sweep, SweepPlan
from radius2_qt.library.census_marks import marked_rows
from radius2_qt.library.folders.finds import Find, census_find, on_its_own
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import Rule
from radius2_qt.model.state import State


class Lab(QObject):
    #: Something has been loaded into the main window.
    opened = Signal()
    #: The answer to `list_runs`: a list of `SavedRun`.
    listed = Signal(object)

    def __init__(self, workspace: Workspace, keeper: Keeper, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self._keeper, self._jobs = workspace, keeper, jobs
        self._soup = LatestJob(jobs)
        #: Its digest is a `Summary` for each finished pair.
        self.sweep = ExperimentRunner(Sweep, lambda sweep, _: sweep.summaries(), jobs, self, SHIPPED_MAP)
        #: Its digest is the table's rows.
        self.census = ExperimentRunner(Census, marked_rows, jobs, self)
        #: Its digest is a `CollisionTable`.
        self.search = ExperimentRunner(CollisionSearch, collision_table, jobs, self)
        self.runners: dict[str, ExperimentRunner] = {
            Sweep.KIND: self.sweep,
            Census.KIND: self.census,
            CollisionSearch.KIND: self.search,
        }

    def list_runs(self) -> None:
        self._jobs.start("", saved_runs, self.listed.emit, queue="listing runs")

    def open_soup(self, plan: SweepPlan, pair: Pair) -> None:
        """The pair's first soup, which is the one in its thumbnail."""
        source = soup_source(plan.density, 1, is_preview=True)
        self._soup.start("Making a soup", lambda _: plan.start(pair), lambda state: self._load(state, source))

    def open_object(self, census: Census, row: CensusRow) -> None:
        self._load(State(row.facts.cells, census.rule, INFINITE), Source(row.title, is_preview=True))

    def open_start(self, census: Census, row: CensusRow) -> None:
        self._load(census.start_of(row.occurrences), Source(f"Start for {row.title}", is_preview=True))

    def open_explosion(self, census: Census, explosion: Explosion) -> None:
        self._load(census.start_of(explosion), Source("Exploding start", is_preview=True))

    def keep_explosion(self, census: Census, explosion: Explosion) -> None:
        origin = f"the Lab's census under {census.rule}, in which it exploded"
        find = Find(on_its_own(census.start_of(explosion)), origin, "Exploding start")
        self._keeper.keep(find, self.census.notices)

    def keep_object(self, census: Census, row: CensusRow) -> None:
        """Save it in My patterns."""
        self._keeper.keep(census_find(census, row), self.census.notices)

    def open_collision(self, search: CollisionSearch, row: CollisionRow) -> None:
        self._load(on_its_own(search.start_of(row.collision)), Source(row.title, is_preview=True))

    def keep_collision(self, search: CollisionSearch, table: CollisionTable, row: CollisionRow) -> None:
        origin = f"the Lab's search, which found {table.title}"
        self._keeper.keep(
            Find(on_its_own(search.start_of(row.collision)), origin, row.title), self.search.notices
        )

    def current_rule(self) -> Rule:
        return self._workspace.last_rule()

    def stop(self) -> None:
        for runner in self.runners.values():
            runner.stop()

    def _load(self, state: State, source: Source) -> None:
        self._workspace.preview("Open from the Lab", state, source)
        self.opened.emit()
