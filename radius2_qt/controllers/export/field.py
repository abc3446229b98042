"""The subjects of a two-dimensional document."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from radius2_qt.controllers.export.options import Format, Motion, PictureOptions, StyleName
from radius2_qt.controllers.export.subject import RESUMES, WORDS, Animation, Subject, loop_remark, replay_of
from radius2_qt.controllers.field.ages import Ages
from radius2_qt.controllers.runtime.frame import present_source
from radius2_qt.errors import Radius2Error
from radius2_qt.formats.common.labels import labels_of
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.history.comparison import Comparison
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.history.trail import Trail
from radius2_qt.model.rule import Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from radius2_qt.number_text import cell_text, size_text
from radius2_qt.pictures.camera import Camera
from radius2_qt.pictures.export import animation, field
from radius2_qt.pictures.export.drawing import Drawing
from radius2_qt.pictures.export.explanation import explanation_drawing
from radius2_qt.pictures.export.field import Framing
from radius2_qt.pictures.export.loop import Loop
from radius2_qt.pictures.export.snapshot import snapshot_png
from radius2_qt.pictures.export.style import MAX_CELL_SIZE, Style, check_size, usual_cell_size
from radius2_qt.pictures.picture import Picture
from radius2_qt.progress import ProgressCallback, stage

_CELL_OPTIONS = {*WORDS, "cell_size", "grid", "plain"}
_USUAL_STRIP_PANEL, _LARGEST_USUAL_CELL = 240, 32  # pixels
_LABEL_REACH = 100  # cells from the pattern
_LEFT_RESUMES = "It opens again as the cells of its left half."


class OnScreen(NamedTuple):
    """What the window was showing of a field when the user asked for a picture."""

    camera: Camera
    selection: Rect | None
    #: From the field's state to the selection on its own.
    selected_part: Callable[[State], State] | None
    #: None while a lesson's question hides the inspector's answer.
    cursor: tuple[int, int] | None
    is_inspecting: bool
    outlines_last_step: bool
    comparison: Comparison | None
    trail: Trail | None


def field_subjects(screen: OnScreen, timeline: Timeline[Simulation]) -> list[Subject]:
    """It runs on the worker's thread, and copies what it needs."""
    fork = timeline.fork()
    if screen.cursor and not fork.world.field.rect.holds(*screen.cursor):  # the field has just changed
        screen = screen._replace(cursor=None)
    world, whole = fork.world, _with_room_for_labels(field.whole_area(fork.world), fork)
    name = "The field" if world.field.is_bounded else "The whole pattern"
    subjects: list[Subject] = [_WholeField("field", name, fork, screen, Framing.fitting(whole))]
    figures: list[Subject] = [_Strip("strip", "A strip of generations", fork, None)]
    if screen.selection and (area := screen.selection.overlap(world.field.rect)).area:
        subjects.append(_Selection("selection", "The selection", fork, screen, Framing.fitting(area)))
        figures.append(_Strip("selection_strip", "A strip of the selection", fork, area))
    if (area := screen.camera.visible.overlap(world.field.rect)).area:
        subjects.append(_View(timeline, fork, screen, Framing(area, screen.camera.cells_per_pixel)))
    if screen.cursor:
        figures.append(_Explanation(world, screen.cursor))
    return subjects + figures


class _Area(Subject):
    FORMATS = (Format.PNG, Format.SVG, Format.GIF)
    MOTIONS = (Motion.GENERATIONS, Motion.LOOP)

    def __init__(
        self, key: str, name: str, timeline: Timeline[Simulation], screen: OnScreen, framing: Framing
    ) -> None:
        super().__init__(key, name, timeline.world.generation)
        self._timeline, self._world, self._screen, self._framing = timeline, timeline.world, screen, framing
        self._labels = {cell: text for cell, text in _labels(timeline).items() if framing.area.holds(*cell)}

    def own_options(self) -> set[str]:
        names = _CELL_OPTIONS if self._framing.cells_per_pixel == 1 else set(WORDS)
        return names | {"labels"} if self._labels else names

    def usual_cell_size(self, is_animated: bool) -> int:
        return usual_cell_size(self._framing.area, 600 if is_animated else 800, _LARGEST_USUAL_CELL)

    def remark(self, options: PictureOptions) -> str:
        side = self._framing.cells_per_pixel
        shading = f"Each pixel stands for {size_text(side, side)} cells. " if side > 1 else ""
        return shading + (RESUMES if options.format == Format.PNG else "")

    def drawing(self, options: PictureOptions, style: Style, progress: ProgressCallback) -> Drawing:
        overlays = field.Overlays(labels=self._labels if options.labels else {})
        return field.field_drawing(
            self._world, self._framing, _with_ages(style, self._timeline), None, overlays
        )

    def png(self, drawing: Drawing, title: str, progress: ProgressCallback) -> bytes:
        return snapshot_png(drawing, self._world, self._framing, title, progress)

    def animation(self, options: PictureOptions, style: Style, progress: ProgressCallback) -> Animation:
        if options.motion == Motion.GENERATIONS:
            return self._run(options, style, progress)
        loop, framing = self._loop(progress)
        return Animation(loop.period, partial(animation.loop_frames, loop, framing, style), loop_remark(loop))

    def _run(self, options: PictureOptions, style: Style, progress: ProgressCallback) -> Animation:
        replay = replay_of(self._timeline, options.first, options.last)
        extent = animation.Extent.of(replay, progress, needs_area=False)
        style = style if self._second_rule() else _with_ages(style, replay.timeline)
        frames = partial(
            animation.run_frames, replay, extent, self._framing, style, second_rule=self._second_rule()
        )
        return Animation(len(replay.generations), frames)

    def _loop(self, progress: ProgressCallback) -> tuple[Loop[Simulation], Framing]:
        return _loop_alone(self._world, progress)

    def _second_rule(self) -> Rule | None:
        return None


class _WholeField(_Area):
    def _run(self, options: PictureOptions, style: Style, progress: ProgressCallback) -> Animation:
        """The pattern may move or grow, so its area is found by running it."""
        replay = replay_of(self._timeline, options.first, options.last)
        extent = animation.Extent.of(replay, progress)
        framing, style = Framing.fitting(extent.area), _with_ages(style, replay.timeline)
        return Animation(
            len(replay.generations), partial(animation.run_frames, replay, extent, framing, style)
        )


class _Selection(_Area):
    def _loop(self, progress: ProgressCallback) -> tuple[Loop[Simulation], Framing]:
        part = self._screen.selected_part
        return _loop_alone(
            Simulation.from_state(part(self._world.state())) if part else self._world, progress
        )


class _View(_Area):
    def __init__(
        self, live: Timeline[Simulation], fork: Timeline[Simulation], screen: OnScreen, framing: Framing
    ) -> None:
        """Compare's right half and the trail belong to the live timeline, so they are copied from that."""
        comparison, trail = screen.comparison, screen.trail
        super().__init__(
            "view", "Both halves of the view" if comparison else "What is in view", fork, screen, framing
        )
        twins = [comparison.twin] if comparison and comparison.is_level_with(live) else []
        self._twin = twins[0].world.copy() if twins else None
        report = None
        if screen.is_inspecting and screen.cursor:
            steps = fork.world.explain(*screen.cursor)
            report = steps.last if steps.last and screen.outlines_last_step else steps.next
        near = framing.area.grown(framing.cells_per_pixel)
        trails = tuple(trail.cells(half, near) for half in (live, *twins)) if trail else ()
        self._overlays = field.Overlays(report, trails, trail.since if trail else None)

    def remark(self, options: PictureOptions) -> str:
        remark = super().remark(options)
        return remark.replace(RESUMES, _LEFT_RESUMES) if self._screen.comparison else remark

    def usual_cell_size(self, is_animated: bool) -> int:
        camera = self._screen.camera
        return min(MAX_CELL_SIZE, max(1, round(camera.zoom * camera.device_pixel_ratio)))

    def drawing(self, options: PictureOptions, style: Style, progress: ProgressCallback) -> Drawing:
        overlays = self._overlays if options.style == StyleName.SCREEN else field.NO_OVERLAYS
        overlays = overlays._replace(labels=self._labels if options.labels else {})
        twin = self._twin or self._caught_up(progress)
        style = style if twin else _with_ages(style, self._timeline)
        return field.field_drawing(self._world, self._framing, style, twin, overlays)

    def _caught_up(self, progress: ProgressCallback) -> Simulation | None:
        """The right half, if it was still catching up on screen."""
        rule = self._second_rule()
        return Comparison(rule).twin_at_present(self._timeline, lambda: progress(0)) if rule else None

    def _loop(self, progress: ProgressCallback) -> tuple[Loop[Simulation], Framing]:
        if self._screen.comparison:
            raise Radius2Error("a loop shows one rule: choose the field, or close Compare")
        return animation.field_loop(self._world, progress, self._framing.area), self._framing

    def _second_rule(self) -> Rule | None:
        return self._screen.comparison.rule if self._screen.comparison else None


class _Strip(Subject):
    """From the present onwards. With no area, it takes in all of each generation."""

    FORMATS = (Format.PNG, Format.SVG)

    def __init__(self, key: str, name: str, timeline: Timeline[Simulation], area: Rect | None) -> None:
        super().__init__(key, name, timeline.world.generation)
        self._timeline, self._area = timeline, area
        self._first_area = area or field.whole_area(timeline.world)

    def own_options(self) -> set[str]:
        return {*_CELL_OPTIONS, "count", "columns"}

    def usual_cell_size(self, is_animated: bool) -> int:
        return max(2, usual_cell_size(self._first_area, _USUAL_STRIP_PANEL, 20))

    def drawing(self, options: PictureOptions, style: Style, progress: ProgressCallback) -> Drawing:
        replay = replay_of(self._timeline, self.generation, self.generation + options.count - 1)
        area = self._area or animation.Extent.of(replay, stage(progress, 0, 0.3)).area
        columns, size = min(options.columns, options.count), options.cell_size
        check_size(columns * area.width * size, math.ceil(options.count / columns) * area.height * size)
        style = _with_ages(style, replay.timeline)
        return field.strip_drawing(replay.frames(stage(progress, 0.3, 1)), area, style, columns)


class _Explanation(Subject):
    FORMATS = (Format.PNG, Format.SVG)

    def __init__(self, world: Simulation, cell: tuple[int, int]) -> None:
        super().__init__("explanation", f"The explanation of cell {cell_text(*cell)}", world.generation)
        self._world, self._cell = world, cell

    def own_options(self) -> set[str]:
        return {"style", "scale", "titled", "title"}

    def drawing(self, options: PictureOptions, style: Style, progress: ProgressCallback) -> Drawing:
        return explanation_drawing(self._world, *self._cell, style).enlarged(options.scale)


def _labels(timeline: Timeline[Simulation]) -> dict[tuple[int, int], str]:
    return labels_of(present_source(timeline).info, timeline.world.field)


def _with_room_for_labels(area: Rect, timeline: Timeline[Simulation]) -> Rect:
    """On the plane, labels mostly stand just outside the pattern."""
    near, corners = area.grown(_LABEL_REACH), [(area.x, area.y), (area.right - 1, area.bottom - 1)]
    corners += [(x + d, y + d) for x, y in _labels(timeline) if near.holds(x, y) for d in (-2, 2)]
    xs, ys = zip(*corners, strict=True)
    return timeline.world.field.spanning(Rect.spanning((min(xs), min(ys)), (max(xs), max(ys))))


def _with_ages(style: Style, timeline: Timeline[Simulation]) -> Style:
    """For pictures of the timeline's present, wherever that is when they are drawn."""
    ages = Ages()

    def by_age(picture: Picture) -> Picture:
        while picture.cells_per_pixel == 1 and not ages.catch_up(timeline):
            pass
        return ages.coloured(picture, timeline) or picture

    return replace(style, ages=by_age) if style.wants_ages else style


def _loop_alone(world: Simulation, progress: ProgressCallback) -> tuple[Loop[Simulation], Framing]:
    loop = animation.field_loop(world, stage(progress, 0, 0.9))
    return loop, Framing.fitting(animation.loop_area(loop, stage(progress, 0.9, 1)))
