"""A two-dimensional document: it keeps its editor, camera, comparison and trail in step with its run."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import QObject, Slot

from radius2_qt import formats
from radius2_qt.controllers.document import Document
from radius2_qt.controllers.field import labels
from radius2_qt.controllers.field.compare import Compare
from radius2_qt.controllers.field.copy_paste import CopyPaste
from radius2_qt.controllers.field.editor import Editor, Tool
from radius2_qt.controllers.field.outcome_preview import OutcomePreview
from radius2_qt.controllers.field.scene import FieldScene, FieldViewRequest
from radius2_qt.controllers.field.viewport import Viewport
from radius2_qt.controllers.runtime.frame import Frame
from radius2_qt.controllers.runtime.jobs import Jobs
from radius2_qt.controllers.runtime.player import NO_LIMIT
from radius2_qt.controllers.runtime.worker import SeekPolicy
from radius2_qt.controllers.source import Source
from radius2_qt.formats.pattern import Pattern
from radius2_qt.model import edits
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.tiles import TILES_REACH
from radius2_qt.model.conversion import lost_states, names_in_words
from radius2_qt.model.engines.hashlife.choice import Algorithm
from radius2_qt.model.field import INFINITE, Field
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.history.trail import BATCH, Trail
from radius2_qt.model.proposals.proposal import CellState
from radius2_qt.model.rule import RADIUS_TWO, Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from radius2_qt.number_text import short_number
from radius2_qt.progress import ProgressCallback

_FIRST_REACH = 128  # cells from the middle that the first frame shows


class FieldDocument(Document):
    FORMATS: ClassVar = {"rle": "RLE", "mc": "Macrocell", "cells": "Plaintext", "lif": "Life 1.06"}
    SUBJECT = "selection or field"
    HAS_KERNEL = True

    def __init__(
        self,
        state: State,
        source: Source,
        jobs: Jobs,
        parent: QObject,
        timeline: Timeline[Simulation] | None = None,
    ) -> None:
        super().__init__(state, source, jobs, parent, timeline)
        bounds = state.field.spanning(state.planes.bounds)
        self.editor = Editor(self.playback, state.field, self)
        self.editor.point_at(*bounds.centre)
        self.viewport = Viewport(self.editor, self.playback, bounds, self)
        self.compare = Compare(self, state.rule, state.field)
        self.copy_paste = CopyPaste(self, self.editor, self.viewport, self.set_rule, jobs)
        self.outcome = OutcomePreview(self.editor, self.playback, self.compare, jobs, self)
        #: None while it is off.
        self.trail: Trail | None = None
        self._source = source.unedited
        self._last_second_thought = RADIUS_TWO if state.rule.is_plain else state.rule
        for signal in (self.editor.changed, self.viewport.changed, self.compare.changed):
            signal.connect(self._look)
        self.compare.diverged.connect(self._show_divergence)
        self.playback.framed.connect(self._follow_frame)

    @property
    def scene(self) -> FieldScene:
        assert isinstance(self.frame.scene, FieldScene)
        return self.frame.scene

    def fit(self) -> None:
        """To the pattern, with any paste that floats."""

        def show(bounds: Rect) -> None:
            ghost = self.editor.paste.ghost
            self.viewport.fit_to(ghost.rect.joined(bounds) if ghost else bounds)

        self.playback.request(lambda timeline: timeline.world.bounds, show)

    def show_trail(self, is_wanted: bool) -> None:
        """It starts at the present generation."""
        self.trail = Trail() if is_wanted else None
        self.playback.limit_batches(BATCH if is_wanted else NO_LIMIT)
        if self.trail:
            self.playback.request(self.trail.catch_up)
        self._look()

    @property
    def long_work(self) -> tuple[str, float] | None:
        trail = self.scene.trail
        return super().long_work or (
            ("Tracing the trail", trail.progress) if trail and trail.progress < 1 else None
        )

    def stop_long_work(self) -> None:
        if self.long_work and not self.frame.seeking:
            self.show_trail(False)
        super().stop_long_work()

    def go_to(self, x: int, y: int) -> None:
        """Bring a cell to the middle of the view, with the cursor or the paste's corner on it."""
        self.editor.go_to(x, y)
        self.viewport.centre_on(x, y)

    # Changes of field and rule

    def change_field(self, field: Field, may_crop: Callable[[int], bool]) -> None:
        """Keep the pattern. If cells would be lost, `may_crop` is asked with their number."""

        def attempt(timeline: Timeline[Simulation]) -> int:
            state = timeline.world.state()
            kept = state.on_field(field, crop=True)
            lost = state.planes.occupied.population - kept.planes.occupied.population
            if not lost:
                labels.change_field(timeline, field)
            return lost

        def ask(lost: int) -> None:
            if lost and may_crop(lost):
                self.playback.request(partial(labels.change_field, field=field, crops=True))

        self.playback.request(attempt, ask)

    def set_rule(self, rule: Rule, gesture: object = None) -> None:
        """If the rule lacks the states of some cells, nothing changes until the user agrees to drop them."""

        def change(timeline: Timeline[Simulation]) -> list[CellState]:
            world = timeline.world
            has_same_states = world.rule.states == rule.states
            lost = [] if has_same_states else lost_states(world.planes(), world.rule.proposal, rule.proposal)
            if world.rule != rule and not lost:
                timeline.edit(edits.set_rule(rule), gesture)
            return lost

        def ask(lost: list[CellState]) -> None:
            if lost:
                drop = replace(edits.set_rule(rule), changes_cells=True)
                self.notices.tell(
                    f"The rule is unchanged, as {rule.short_text} has no state {names_in_words(lost)}.",
                    {"Drop those states and switch": partial(self.playback.edit, drop)},
                )

        self.playback.request(change, ask)

    def restart(self) -> None:
        """The run's start under the present rule. A reset would bring back the rule of that time."""
        self.playback.reset()
        self.set_rule(self.scene.rule)

    def with_second_thought(self, rule: Rule, wanted: bool) -> Rule:
        """Turning it on brings back the thresholds that it last had."""
        last = self._last_second_thought
        return replace(rule, loss=last.loss, crowding=last.crowding) if wanted else rule.plain()

    # What every kind supplies

    @staticmethod
    def make_world(state: State) -> Simulation:
        return Simulation.from_state(state)

    @staticmethod
    def first_view(world: Simulation) -> FieldViewRequest:
        centre = world.bounds.centre
        return FieldViewRequest(Rect(*centre, 1, 1).grown(_FIRST_REACH), cursor=centre)

    @classmethod
    def format_for(cls, state: State) -> str:
        return formats.usual_extension(state)

    def choose_algorithm(self, algorithm: Algorithm) -> None:
        self.playback.request(
            lambda timeline: timeline.world.choose_algorithm(algorithm), seek_policy=SeekPolicy.OVERTAKES
        )

    @property
    def can_jump(self) -> bool:
        return not self.scene.field.has_edges

    def set_shown(self, is_shown: bool) -> None:
        self.editor.release()
        super().set_shown(is_shown)

    def shut_down(self) -> None:
        self.outcome.shut_down()
        super().shut_down()

    def camera_settings(self) -> dict[str, float]:
        return self.viewport.settings()

    def restore_camera(self, settings: Mapping[str, float]) -> None:
        self.viewport.restore(settings)
        visible = self.viewport.camera.visible
        if not (self.viewport.fitted or visible.holds(*self.editor.cursor)):
            self.editor.point_at(*visible.centre)  # or the inspector would explain a cell out of sight

    def copy_text(self, done: Callable[[str, str], object], *, plain_life: bool = False) -> None:
        self.copy_paste.copy_text(done, plain_life=plain_life)

    def paste(self, pattern: object) -> bool:
        if not isinstance(pattern, Pattern):
            return False
        self.copy_paste.paste(pattern)
        return True

    def request_subjects(self, done: Callable[[list[Any]], object]) -> None:
        from radius2_qt.controllers.export.field import OnScreen, field_subjects

        editor, frame = self.editor, self.frame
        screen = OnScreen(
            self.viewport.camera,
            editor.selection,
            self.selected_part(),
            None if frame.awaits_prediction else editor.cursor,
            editor.tool == Tool.INSPECT,
            self.viewport.outlines_last_step,
            self.compare.comparison,
            self.trail,
        )
        self.playback.request(partial(field_subjects, screen), done)

    def selected_part(self) -> Callable[[State], State] | None:
        rect = self.editor.selection
        return partial(_alone, rect) if rect and rect != self.editor.field.rect else None

    def describe(self, state: State, *, is_selection: bool) -> str:
        what = "the selection alone" if is_selection else "the whole field"
        rule, generation = state.rule.short_text, short_number(state.generation)
        return f"{what} at generation {generation}, on the {state.field.in_words()}, under {rule}"

    def identify(self, state: State, max_generations: int, progress: ProgressCallback) -> Any:
        from radius2_qt.analysis.identify import identify

        return identify(state, max_generations, progress)

    @Slot()
    def _look(self) -> None:
        viewport, scale = self.viewport, self.viewport.camera.cells_per_pixel
        rect = viewport.camera.visible.grown(scale)
        editor = self.editor
        is_busy = (self.frame.playing or editor.is_dragging) and self.scene.is_slow_to_measure
        self.playback.look(
            FieldViewRequest(
                rect,
                scale,
                editor.cursor,
                viewport.follows,
                self.compare.comparison,
                editor.selection,
                is_busy,
                self.trail,
                viewport.ages,
            )
        )

    @Slot()
    def _show_divergence(self) -> None:
        if divergence := self.compare.divergence:
            self.editor.point_at(divergence.here.x, divergence.here.y)
            self.viewport.close_in_on(divergence.here.x, divergence.here.y)

    @Slot(object)
    def _follow_frame(self, frame: Frame) -> None:
        scene = self.scene
        if (frame.source.unedited, scene.field) != (self._source, self.editor.field):
            self._source = frame.source.unedited
            if scene.field != self.editor.field:
                self.editor.set_field(scene.field)
            self.playback.request(lambda timeline: timeline.world.bounds, self._fit_new_run)
        if not scene.rule.is_plain:
            self._last_second_thought = scene.rule
        if scene.bounds and scene.bounds.area:
            self.viewport.bounds = scene.bounds
            if self.viewport.follows:
                self.viewport.follow(scene.bounds)
        self.compare.follow(scene.rule, scene.field)
        self._look()
        if self.trail and scene.trail and scene.trail.problem:
            self.show_trail(False)
            self.notices.tell(f"The trail is off: {scene.trail.problem}.")

    def _fit_new_run(self, bounds: Rect) -> None:
        self.viewport.fit_to(bounds)
        self.editor.select(None)
        self.editor.point_at(*bounds.centre)


def _alone(rect: Rect, state: State) -> State:
    """On the plane, where it cannot run into itself. A rule with B0 has to keep its field.

    From beyond the reach of tiles it is brought to the origin, so that it can be studied like any other.
    """
    planes = state.planes.cropped(rect)
    planes = planes if TILES_REACH.covers(planes.bounds) else planes.at_origin()
    field = state.field if state.rule.has_b0 else INFINITE
    return replace(state, planes=planes.simplified(), field=field)
