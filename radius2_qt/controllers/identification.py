"""Runs Identify on a copy of the selection or the field, and keeps each document's latest answer."""

from dataclasses import dataclass, field, replace
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot

from radius2_qt.analysis.ash import PlacedObject, placed_objects
from radius2_qt.analysis.identify import first_of_cycle
from radius2_qt.analysis.settling import DEFAULT_MAX_GENERATIONS
from radius2_qt.analysis.thresholds import Pair
from radius2_qt.analysis.verdict import Fate, Verdict
from radius2_qt.controllers.document import Document
from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.controllers.files.keeping import Keeper
from radius2_qt.controllers.source import Source
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.errors import excerpt
from radius2_qt.formats.apgcode import decode
from radius2_qt.library.folders.finds import identified_find, on_its_own
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.field import INFINITE, Field
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.state import MAX_GENERATION, State
from radius2_qt.model.world import Snapshot
from radius2_qt.pictures.period import PeriodPictures, gun_pictures, period_pictures
from radius2_qt.progress import ProgressCallback

FURTHER = 10  # times as many generations
_PURPOSE = "identify"
_SURROUNDINGS = 20  # cells that are shown round an object


@dataclass(frozen=True)
class Inquiry:
    """What was asked of one document, and the answer if it has come."""

    #: A sentence on what is being identified.
    subject: str
    #: Where it came from, for the comments of a file in My patterns.
    origin: str
    state: Snapshot
    #: The event after which the run passes through `state`, or None if `state` is only a part of the field.
    leads_from: object
    #: The run's latest event when it was asked.
    latest: object
    max_generations: int
    is_running: bool = False
    verdict: Verdict | None = None
    pictures: PeriodPictures | None = None
    #: The source of the runs in which the find has been tried under other thresholds.
    trial: Source | None = None
    #: Where the verdict's objects lie, by apgcode.
    places: dict[str, list[PlacedObject]] = field(default_factory=dict)
    #: The object that was last asked for: its apgcode, and its index in `places`.
    sought: tuple[str, int] | None = None


class Identification(QObject):
    """Everything here is about the current document."""

    changed = Signal()
    #: Only the inquiry's `sought` has changed.
    sought_changed = Signal()

    def __init__(self, workspace: Workspace, keeper: Keeper) -> None:
        super().__init__(workspace)
        self._workspace, self._keeper = workspace, keeper
        self._inquiries: dict[Document, Inquiry] = {}
        #: The tab that is on its way to the generation in which the sought object can be shown.
        self._seeking: Document | None = None
        workspace.switched.connect(self.changed)
        workspace.sampled.connect(self._select_sought)
        workspace.closed.connect(self._forget)

    @property
    def inquiry(self) -> Inquiry | None:
        return self._inquiries.get(self._workspace.current)

    @property
    def verdict(self) -> Verdict | None:
        return self.inquiry.verdict if self.inquiry else None

    @property
    def is_running(self) -> bool:
        return self.inquiry is not None and self.inquiry.is_running

    @property
    def is_about_this_run(self) -> bool:
        """Whether stepping the user's own field would bear the verdict out."""
        return self.inquiry is not None and self.inquiry.leads_from is self._latest()

    @property
    def is_outdated(self) -> bool:
        """Whether the field has been edited or replaced since."""
        return self.inquiry is not None and self.inquiry.latest is not self._latest() and not self.tried_pair

    @property
    def tried_pair(self) -> Pair | None:
        """The thresholds under which the tab is trying the find, if it is."""
        inquiry, frame = self.inquiry, self._workspace.current.frame
        start = frame.run.origin.state
        if (
            inquiry
            and frame.source.unedited is inquiry.trial
            and isinstance(start, State)
            and not frame.run.events
        ):
            return start.rule.loss, start.rule.crowding
        return None

    def start(self) -> None:
        document = self._workspace.current
        part, title = document.selected_part(), excerpt(document.title, 60)
        provenance = document.provenance

        def pose(timeline: Timeline[Any]) -> Inquiry:
            state = part(timeline.world.state()) if part else timeline.world.state()
            what = document.describe(state, is_selection=part is not None)
            subject, origin = f"{title}: {what}{'' if what.endswith('.') else '.'}", f"{provenance}: {what}"
            leads_from = None if part else timeline.last_event
            return Inquiry(subject, origin, state, leads_from, timeline.run.latest, DEFAULT_MAX_GENERATIONS)

        document.playback.request(pose, lambda inquiry: self._ask(document, inquiry))

    def look_further(self) -> None:
        if inquiry := self.inquiry:
            further = min(FURTHER * inquiry.max_generations, MAX_GENERATION)
            self._ask(self._workspace.current, replace(inquiry, max_generations=further))

    def cancel(self) -> None:
        if inquiry := self.inquiry:
            self._workspace.current.cancel_job(_PURPOSE)
            self._keep(self._workspace.current, replace(inquiry, is_running=False))

    def go_there(self) -> None:
        """Show the verdict's first generation: in this run if it leads there, or else in a new tab."""
        inquiry, verdict = self.inquiry, self.verdict
        if inquiry and verdict and verdict.from_generation is not None:
            if not self.is_about_this_run:
                document = self._workspace.open(inquiry.state, Source("Identified"))
                origin = document.frame.run.origin
                self._keep(document, replace(inquiry, leads_from=origin, latest=origin))
            self._workspace.current.playback.seek(verdict.from_generation)

    def find_object(self, apgcode: str) -> None:
        """Select an object of this kind on the field, and at each further call the next."""
        inquiry, verdict = self.inquiry, self.verdict
        if not (inquiry and verdict and apgcode in inquiry.places):
            return
        last, index = inquiry.sought or ("", 0)
        index = (index + 1) % len(inquiry.places[apgcode]) if last == apgcode else 0
        playback = self._workspace.current.playback
        if self.is_about_this_run and not self.is_outdated and self._has_settled(verdict):
            playback.play(False)
        else:
            self.go_there()
        document = self._seeking = self._workspace.current
        self._inquiries[document] = replace(self._inquiries[document], sought=(apgcode, index))
        self.sought_changed.emit()
        document.playback.refresh()

    def open_object(self, apgcode: str) -> None:
        """Alone on the plane, in a new tab."""
        inquiry, verdict = self.inquiry, self.verdict
        if inquiry and verdict and isinstance(inquiry.state, State):
            state = on_its_own(State(decode(apgcode), inquiry.state.rule, INFINITE))
            self._workspace.open(state, Source(verdict.names.get(apgcode) or excerpt(apgcode, 60)))

    def try_under(self, pair: Pair) -> None:
        """Play the find under other thresholds, as a preview: the user's own work stays as it is."""
        inquiry, verdict = self.inquiry, self.verdict
        if not (inquiry and verdict and isinstance(inquiry.state, State)):
            return
        state = _on_plane_if_clear(first_of_cycle(inquiry.state, verdict), verdict)
        state = replace(state, rule=replace(state.rule, loss=pair[0], crowding=pair[1]))
        source = inquiry.trial or Source(f"Trial: {verdict.name or verdict.title.lower()}", is_preview=True)
        document = self._workspace.preview("Try other thresholds", on_its_own(state), source)
        self._keep(document, replace(inquiry, trial=source))
        if (
            isinstance(document, FieldDocument)
            and verdict.fate == Fate.SPACESHIP
            and not state.field.has_edges
        ):
            document.viewport.set_following(True)
        document.playback.play()

    def keep_find(self) -> None:
        """Save what was identified in My patterns."""
        if (inquiry := self.inquiry) and inquiry.verdict:
            find = identified_find(inquiry.state, inquiry.verdict, inquiry.origin)
            self._keeper.keep(find)

    def _ask(self, document: Document, inquiry: Inquiry) -> None:
        inquiry = replace(inquiry, verdict=None, pictures=None, is_running=False, places={}, sought=None)

        def work(progress: ProgressCallback) -> Inquiry:
            verdict, pictures = document.identify(inquiry.state, inquiry.max_generations, progress), None
            if verdict.facts and isinstance(inquiry.state, State):
                pictures = period_pictures(
                    first_of_cycle(inquiry.state, verdict), verdict, lambda: progress(1)
                )
            elif verdict.emitter:
                pictures = gun_pictures(verdict.emitter, lambda: progress(1))
            places = {}
            if verdict.debris and verdict.objects:
                debris, generation = verdict.debris
                places = placed_objects(debris, generation, lambda: progress(1))
            return replace(inquiry, verdict=verdict, pictures=pictures, places=places)

        def fail(error: Exception) -> None:
            self._keep(document, inquiry)
            document.notices.fail(error)

        document.start_job(
            _PURPOSE, "Identifying", work, lambda answered: self._keep(document, answered), fail
        )
        self._keep(document, replace(inquiry, is_running=True))

    def _keep(self, document: Document, inquiry: Inquiry) -> None:
        self._inquiries[document] = inquiry
        self.changed.emit()

    def _has_settled(self, verdict: Verdict) -> bool:
        return self._workspace.current.frame.generation >= (verdict.from_generation or 0)

    @Slot()
    def _select_sought(self) -> None:
        document, inquiry = self._workspace.current, self.inquiry
        if not (document is self._seeking and document.playback.is_settled):
            return
        self._seeking = None
        if not (inquiry and inquiry.verdict and inquiry.sought and isinstance(document, FieldDocument)):
            return
        if self.is_about_this_run and self._has_settled(inquiry.verdict):  # or the seek was cancelled
            apgcode, index = inquiry.sought
            bounds = inquiry.places[apgcode][index].bounds(document.frame.generation)
            bounds = _on_field(bounds, document.editor.field)
            document.editor.select(bounds)
            document.viewport.fit_to(bounds.grown(_SURROUNDINGS))

    def _latest(self) -> object:
        return self._workspace.current.frame.run.latest

    @Slot(object)
    def _forget(self, document: Document) -> None:
        self._inquiries.pop(document, None)


def _on_field(bounds: Rect, field: Field) -> Rect:
    """Of a rectangle that lies across a join, the part that has its centre."""
    (x, y), (to_x, to_y) = bounds.centre, field.wrapped(*bounds.centre)
    return bounds.moved(to_x - x, to_y - y).overlap(field.rect) if field.has_edges else bounds


def _on_plane_if_clear(state: State, verdict: Verdict) -> State:
    """Move it to the plane, where the view fits it closely, if its field's edges are out of its reach."""
    facts = verdict.facts
    if state.rule.has_b0 or facts is None or facts.rotor is None or facts.stator is None:
        return state
    margin = state.rule.proposal.range + state.rule.reach
    is_clear = state.field.rect.covers((facts.rotor | facts.stator).bounds.grown(margin))
    return replace(state, field=INFINITE) if is_clear else state
