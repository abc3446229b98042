"""One open pattern: its timeline, its file, and what of it is unsaved."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from PySide6.QtCore import QObject, Signal, Slot

from radius2_qt import formats
from radius2_qt.controllers.notices import Notices
from radius2_qt.controllers.runtime.frame import Frame, ViewRequest, present_source
from radius2_qt.controllers.runtime.jobs import Jobs, LatestJob
from radius2_qt.controllers.runtime.playback import Playback
from radius2_qt.controllers.source import DocumentFile, Source
from radius2_qt.controllers.unsaved import SavedEdits, edit_generation
from radius2_qt.errors import Radius2Error, excerpt
from radius2_qt.formats.pattern import Info
from radius2_qt.model.engines.hashlife.choice import Algorithm
from radius2_qt.model.history.run import Checkpoint, Event, Run
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.world import Snapshot, World
from radius2_qt.number_text import short_number
from radius2_qt.progress import ProgressCallback

if TYPE_CHECKING:
    from radius2_qt.controllers.export.subject import Subject

T = TypeVar("T")

#: The purpose of work that will replace cells when it ends.
MAKING_CELLS = "making cells"
#: Generations. A preview that has run for fewer is not kept as a closed tab, or browsing a folder would
#: crowd the user's own tabs out of that list.
_LONG_RUN = 1000


@dataclass(frozen=True)
class Suspended:
    """All that a closed document needs to go on as it was."""

    timeline: Timeline[Any]
    file: DocumentFile | None
    file_position: tuple[object, int] | None
    saved: SavedEdits
    camera: dict[str, float]
    speed: int | None


class Document(QObject):
    """Each kind of document is a subclass, which fills in the methods at the end."""

    #: Its title or its file has changed, or it has been saved.
    changed = Signal()
    #: A new pattern has been made that must not replace this one: its state, and its `Source`.
    spawned = Signal(object, object)

    #: The extensions that it is saved under, with their names. The first keeps everything.
    FORMATS: ClassVar[dict[str, str]] = {}
    #: What Identify looks at, in the user's words.
    SUBJECT: ClassVar[str] = "pattern"
    #: Whether a compiled kernel can run its rules.
    HAS_KERNEL: ClassVar[bool] = False
    #: Whether the user may change it. If not, new tabs take neither its rule nor its speed.
    IS_EDITABLE: ClassVar[bool] = True
    #: Whether it finds its own cells again at the next start.
    RESTORES_ITSELF: ClassVar[bool] = False

    def __init__(
        self,
        state: Snapshot,
        source: Source,
        jobs: Jobs,
        parent: QObject,
        timeline: Timeline[Any] | None = None,
    ) -> None:
        """It goes on with a timeline that is at this state, or else begins a run."""
        super().__init__(parent)
        self._jobs = jobs
        self._own_jobs: dict[str, LatestJob] = defaultdict(partial(LatestJob, jobs))
        self.notices = Notices(self)
        self.file: DocumentFile | None = None
        self.saved = SavedEdits()
        #: The user has opened or saved it, so it is no preview, however it began.
        self.is_pinned = False
        #: The last event and the generation that the file holds. A frame with the same two shows the file.
        self.file_position: tuple[object, int] | None = None
        self._is_file_lost = False
        # It belongs to the worker until the document is shut down.
        self._timeline = timeline = timeline or self.begin_run(state, source)
        self.playback = Playback(timeline, self.first_view(timeline.world), self.notices, self)
        self._replaced: object = None
        self.playback.sampled.connect(self._mention_replaced_edits)

    @property
    def frame(self) -> Frame:
        return self.playback.frame

    @property
    def title(self) -> str:
        return self.file.path.name if self.file else self.frame.source.title

    @property
    def provenance(self) -> str:
        """Where the pattern came from, in a few words. It gets shared, so it names no folder."""
        source, place = self.frame.source, excerpt(self.title, 300)
        soup = f", {100 * source.soup[0]:g}% alive" if source.soup else ""
        author = f", by {excerpt(source.info.author, 100)}" if source.info.author else ""
        return f"{place}{author}{soup}{', edited' if self.frame.run.last_work else ''}"

    @property
    def is_preview(self) -> bool:
        return self.frame.source.is_preview and not self.is_pinned

    @property
    def is_unsaved(self) -> bool:
        """What the mark on its tab shows."""
        return self.saved.is_unsaved(self.frame.run) or self.is_file_lost

    @property
    def is_file_lost(self) -> bool:
        """Whether its file had been deleted or changed at the last `check_file`. A preview does not mind."""
        return self._is_file_lost and not self.is_preview

    def check_file(self) -> None:
        is_lost = self.file is not None and not self.file.is_unchanged
        if is_lost != self._is_file_lost:
            self._is_file_lost = is_lost
            self.changed.emit()

    def work_generation(self, run: Run) -> int:
        """The generation that holds the user's work: their latest unsaved edit, or else what the file had."""
        generation = edit_generation(run)
        if self.file and not self.saved.has_unsaved_cells(run):
            return max(generation, self.file.generation - self.saved.renumbering(run))
        return generation

    def has_unsaved_work(self) -> bool:
        """Whether closing it would lose an edit. It first waits for the worker to take any new ones."""
        self.playback.flush()
        self.check_file()
        return self.is_unsaved or bool(self.saved.replaced(self.frame))

    def can_start_over(self) -> bool:
        """Whether another pattern may take its place, without a question."""
        return self.file is None and not self.has_unsaved_work()

    def is_untouched(self) -> bool:
        """Whether it has no file, and nothing has been done to it, not even a step."""
        if self.is_pinned or _has_history(self.frame):  # no need to wait for a worker that may be busy
            return False
        self.playback.flush()
        return not _has_history(self.frame) and self.can_start_over()

    def is_blank(self) -> bool:
        """Whether it is an empty field to which nothing has been done."""
        return self.is_untouched() and not self.frame.counts.population and not self.RESTORES_ITSELF

    def is_disposable(self) -> bool:
        """Whether it is a preview with no edit in it, not even one that Redo would bring back."""
        if not self.is_preview or self.has_unsaved_work():
            return False
        return self.frame.redo is None and self.frame.run.last_work is None

    def is_worth_reopening(self) -> bool:
        """For a preview: whether its rule or its field was changed, or it has run for long."""
        run = self.frame.run
        return bool(run.events or self.frame.past) or run.end - run.start >= _LONG_RUN

    def start_afresh(self, state: Snapshot, source: Source) -> None:
        """Become another pattern's document. Unlike `replace_run`, it cannot be undone."""
        for job in self._own_jobs.values():
            job.cancel()
        self.file, self.file_position, self.saved = None, None, SavedEdits()
        self._is_file_lost = False
        self.notices.withdraw()
        self.playback.start_afresh(state, source)
        self.playback.flush()

    def record_file(self, file: DocumentFile, run: Run, events: Sequence[Event] = ()) -> None:
        """The file has just been read or written, and holds this run as far as these events."""
        self.file, self.file_position = file, (events[-1] if events else run.origin, file.generation)
        self.saved.record(run, events, file.generation)
        self._is_file_lost = False
        self.changed.emit()

    def start_over(self, label: str, state: Snapshot, source: Source, *, keep_playing: bool = False) -> None:
        """Begin a new pattern here, as an undoable gesture, or in a new tab if this one holds work."""
        if self.can_start_over():
            self.replace_run(label, state, source, keep_playing=keep_playing)
        else:
            self.spawned.emit(state, source)

    def replace_run(
        self,
        label: str,
        state: Snapshot,
        source: Source,
        *,
        keep_playing: bool = False,
        gesture: object = None,
    ) -> None:
        """Begin a new run here whatever it holds, as Clear does. Undo brings the old one back."""
        self.cancel_job(MAKING_CELLS)
        self.playback.start(label, state, source, keep_playing=keep_playing, gesture=gesture)

    def edit_info(self, info: Info) -> None:
        """Change the name, author and comments, as an undoable gesture."""

        def change(timeline: Timeline[Any]) -> None:
            if (source := present_source(timeline)).info != info:
                timeline.set_note("Edit information", source.with_info(info))

        self.playback.request(change)

    def copy_world(self, done: Callable[[Any], object]) -> None:
        self.playback.request(lambda timeline: timeline.world.copy(), done)

    def start_job(
        self,
        purpose: str,
        title: str,
        work: Callable[[ProgressCallback], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Background work that is cancelled by a later job of the same purpose, or by closing."""
        self._own_jobs[purpose].start(title, work, done, failed or self.notices.fail)

    def cancel_job(self, purpose: str) -> None:
        """Neither of its callbacks is called."""
        self._own_jobs[purpose].drop()

    @property
    def long_work(self) -> tuple[str, float] | None:
        """What its worker is busy with, in the user's words, and the share that is done."""
        seeking = self.frame.seeking
        return seeking and (f"Going to generation {short_number(seeking[0])}", seeking[1])

    def stop_long_work(self) -> None:
        if self.frame.seeking:
            self.playback.stop()

    def set_shown(self, is_shown: bool) -> None:
        """Out of sight it pauses, though a seek goes on."""
        self.playback.is_shown = is_shown
        if not is_shown:
            self.playback.play(False)

    def shut_down(self) -> None:
        for job in self._own_jobs.values():
            job.drop()
        self.playback.shut_down()

    def suspended(self) -> Suspended:
        """Call it only after `shut_down`."""
        camera, speed = self.camera_settings(), self.playback.speed
        return Suspended(self._timeline, self.file, self.file_position, self.saved, camera, speed)

    def resume(self, suspended: Suspended) -> None:
        """For a document that has just been made from its timeline."""
        self.file, self.file_position, self.saved = suspended.file, suspended.file_position, suspended.saved
        self.is_pinned = True
        self.restore_camera(suspended.camera)
        self.playback.set_speed(suspended.speed)
        self.check_file()
        self.changed.emit()

    @classmethod
    def begin_run(cls, state: Snapshot, source: Source) -> Timeline[Any]:
        """The origin is the very state given, so that a snapshot has its colours after a Reset too."""
        timeline = Timeline(cls.make_world(state), source)
        timeline.run = replace(timeline.run, origin=Checkpoint(state))
        return timeline

    @Slot()
    def _mention_replaced_edits(self) -> None:
        replaced = next(iter(self.saved.replaced(self.frame)), None)
        if replaced and replaced is not self._replaced and replaced is self.frame.past[-1]:
            generation = edit_generation(replaced.run)
            self.notices.remark(
                f"This replaces your edits at generation {short_number(generation)}. Undo brings them back"
            )
        self._replaced = replaced

    # What each kind supplies. The first two are called before the subclass's own constructor has run.

    @staticmethod
    def make_world(state: Any) -> World:
        raise NotImplementedError

    @staticmethod
    def first_view(world: Any) -> ViewRequest:
        """What the first frame shows. It is made on the GUI thread, so it should be small."""
        raise NotImplementedError

    @staticmethod
    def write(path: Path, state: Any, info: Info, progress: ProgressCallback) -> None:
        """In the format that the extension names. It is called on a job's thread."""
        formats.write(path, state, info, progress)

    @classmethod
    def format_for(cls, state: Any) -> str:
        """The one of `FORMATS` that keeps all of a state, and is quickest to write."""
        return next(iter(cls.FORMATS))

    @property
    def can_jump(self) -> bool:
        """Whether it can skip generations, and so go faster than it can step."""
        return False

    def choose_algorithm(self, algorithm: Algorithm) -> None:
        """For kinds that have more than one."""

    def camera_settings(self) -> dict[str, float]:
        """Where the user has put the camera, to be stored until the next start."""
        return {}

    def restore_camera(self, settings: Mapping[str, float]) -> None:
        """The numbers are finite, but any may be missing or out of range."""

    def copy_text(self, done: Callable[[str, str], object], *, plain_life: bool = False) -> None:
        """Call `done` with text for the clipboard, and a few words on what it is."""
        raise Radius2Error("this kind of pattern cannot be copied")

    def paste(self, pattern: object) -> bool:
        """Take the cells of what `formats.read` gave. False if it is of another kind, or cannot fit."""
        return False

    def request_subjects(self, done: Callable[[list["Subject"]], object]) -> None:
        """Call `done` with the pictures that can be exported of the present, the usual one first."""
        done([])

    def selected_part(self) -> Callable[[Any], Snapshot] | None:
        """A function from the document's state to the selection on its own, if there is a selection."""
        return None

    def describe(self, state: Any, *, is_selection: bool) -> str:
        """Such as "the whole field at generation 4, on torus:9x9, under B3/S23"."""
        return f"generation {short_number(state.generation)}"

    def identify(self, state: Any, max_generations: int, progress: ProgressCallback) -> Any:
        """A `Verdict` on one of its states. It is called on a job's thread."""
        raise Radius2Error("this kind of pattern cannot be identified")


def _has_history(frame: Frame) -> bool:
    return bool(frame.past or frame.redo or frame.run.end > frame.run.start or frame.playing or frame.seeking)
