"""Runs the user's scripts on a tab, one at a time. A script works on a copy, which then becomes an edit."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal, Slot

from radius2_qt.api.script_process import run_script
from radius2_qt.api.tab import TabCopy
from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.controllers.runtime.frame import present_source
from radius2_qt.controllers.runtime.jobs import Job, Jobs
from radius2_qt.controllers.source import Source
from radius2_qt.controllers.wording import cause_of
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.errors import excerpt
from radius2_qt.model import edits
from radius2_qt.model.cells.cell_set import CellSet
from radius2_qt.model.conversion import converted
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from radius2_qt.model.world import Edit
from radius2_qt.progress import Cancelled, ProgressCallback

#: Characters of output. Only the latest are kept.
MOST_OUTPUT = 50_000


class Scripts(QObject):
    #: `status` has changed, as when a script begins or ends. `output` grows meanwhile without a signal.
    changed = Signal()

    def __init__(self, workspace: Workspace, jobs: Jobs) -> None:
        super().__init__(workspace)
        self._workspace, self._jobs = workspace, jobs
        self._document: FieldDocument | None = None
        self._job: Job | None = None
        #: The script that was run last, and how it has fared.
        self.path: Path | None = None
        self.status = self.output = ""
        #: The tab that the last script changed, while it is open.
        self._changed_tab: FieldDocument | None = None
        workspace.closed.connect(self._let_go_of)
        workspace.sampled.connect(self._follow_undo)

    @property
    def is_running(self) -> bool:
        return self._document is not None

    def run(self, path: Path) -> None:
        document = self._workspace.current
        if self.is_running or not (isinstance(document, FieldDocument) and document.IS_EDITABLE):
            return
        selection, cursor = document.editor.selection, document.editor.cursor

        def copy(timeline: Timeline[Simulation]) -> tuple[TabCopy, object]:
            contents = TabCopy(timeline.world.state(), present_source(timeline).info, selection, cursor)
            return contents, _position(timeline)

        def start(copied: tuple[TabCopy, object]) -> None:
            def work(progress: ProgressCallback) -> TabCopy:
                return run_script(path, copied[0], self._write, lambda: progress(0))

            if self._document is document:
                self._job = self._jobs.start(
                    "Running a script", work, lambda new: self._take(document, *copied, new), self._fail
                )

        self._document, self._changed_tab, self.path, self.output = document, None, path, ""
        self.status = f"Running {self._name} on {excerpt(document.title, 60)}…"
        self.changed.emit()
        document.playback.stop()
        document.playback.request(copy, start, self._fail)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        elif self.is_running:
            self._fail(Cancelled())

    @Slot(object)
    def _let_go_of(self, document: object) -> None:
        if document is self._document:
            self.cancel()
        elif document is self._changed_tab:
            self._changed_tab = None
            self._end(f"{self._name} has finished.")

    @Slot()
    def _follow_undo(self) -> None:
        """The status promises an undo only while that is the next one."""
        if tab := self._changed_tab:
            status = self._result(tab, undo=tab.frame.undo, redo=tab.frame.redo)
            if status != self.status:
                self._end(status)

    def _result(self, tab: FieldDocument, *, undo: str | None, redo: str | None = None) -> str:
        title = excerpt(tab.title, 60)
        if redo == self._label:
            return f"What {self._name} did to {title} has been undone."
        if undo == self._label:
            return f"{self._name} has finished. Undo takes back what it did to {title}."
        return f"{self._name} has finished."

    @property
    def _label(self) -> str:
        return f"Run {self._name}"

    @property
    def _name(self) -> str:
        return excerpt(self.path.name if self.path else "", 60)

    def _write(self, text: str) -> None:
        """It is called on the job's thread."""
        if text:
            self.output = (self.output + text)[-MOST_OUTPUT:]

    def _take(self, document: FieldDocument, old: TabCopy, position: object, new: TabCopy) -> None:
        name, label, title = self._name, self._label, excerpt(document.title, 60)

        def apply(timeline: Timeline[Simulation]) -> str | None:
            """None if it has changed the tab, and empty if the tab has moved on."""
            if (old.state, old.info) == (new.state, new.info):
                return f"{name} has finished, and left {title} as it was."
            if _position(timeline) != position:
                return ""
            _apply(timeline, label, old.state, new)
            return None

        def report(status: str | None) -> None:
            if status is None:
                self._changed_tab, status = document, self._result(document, undo=label)
            elif not status:
                self._workspace.open(new.state, Source(f"Result of {name}", new.info))
            self._end(status or f"{title} changed while {name} ran, so the result is in a new tab.")

        document.playback.request(apply, report, self._fail)

    def _fail(self, error: BaseException) -> None:
        cause = "it was cancelled" if isinstance(error, Cancelled) else cause_of(error)
        self._end(f"{self._name} changed nothing: {cause}.")

    def _end(self, status: str) -> None:
        self._document, self._job, self.status = None, None, status
        self.changed.emit()


def _position(timeline: Timeline[Simulation]) -> object:
    return timeline.last_event, timeline.world.generation, timeline.run.note


def _apply(timeline: Timeline[Simulation], label: str, old: State, new: TabCopy) -> None:
    """As one gesture. If the script changed the generation or the field, its result begins a new run."""
    gesture, source, state = object(), present_source(timeline), new.state
    if (state.generation, state.field) != (old.generation, old.field):
        timeline.start(label, state, source, gesture)
        timeline.edit(Edit(label, lambda _: None), gesture)  # so that it counts as unsaved work
    else:
        if state.rule != old.rule:
            timeline.edit(edits.set_rule(state.rule, label), gesture)
        if changed := (timeline.world.planes() ^ state.planes).occupied:
            timeline.edit(_repaint(label, changed, state), gesture)
    if new.info != source.info:
        timeline.set_note(label, source.with_info(new.info), gesture)


def _repaint(label: str, cells: CellSet, state: State) -> edits.Change:
    """Only the cells that changed, so that Compare's right half keeps the rest of its own."""
    drawn, proposal = state.planes & cells, state.rule.proposal

    def apply(simulation: Simulation) -> None:
        simulation.repaint(erase=cells, draw=converted(drawn, proposal, simulation.rule.proposal))

    return Edit(label, apply, nbytes=cells.nbytes + drawn.nbytes)
