"""What the two-dimensional views ask of the worker, and what they get: the visible region and no more."""

from dataclasses import dataclass, replace

from radius2_qt.controllers.field.ages import Ages
from radius2_qt.controllers.runtime.frame import TwinScene
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.explanation import Explanation
from radius2_qt.model.field import Field
from radius2_qt.model.history.comparison import Comparison
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.history.trail import Trail
from radius2_qt.model.inspection import CellReport
from radius2_qt.model.rule import Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.pictures.picture import Picture, capture, trail_over, with_differences

# Measuring more cells than this in every frame would slow a run or a drag.
_QUICK_TO_MEASURE = 2**22


@dataclass(frozen=True)
class TrailScene:
    since: int
    #: Less than 1 while it is being traced.
    progress: float
    #: 1 where the field's picture, and in Compare the twin's, has a trail and no live cell.
    pictures: tuple[Picture, ...]
    problem: str


@dataclass(frozen=True)
class FieldScene:
    rule: Rule
    field: Field
    engine: str
    picture: Picture
    explanation: Explanation
    #: Where the occupied cells are, if that was measured.
    bounds: Rect | None = None
    #: The selection and its population, if that was measured.
    counted: tuple[Rect, int] | None = None
    twin: TwinScene | None = None
    trail: TrailScene | None = None
    #: Whether the pictures have ages in place of outcomes.
    is_by_age: bool = False
    is_slow_to_measure: bool = False

    def population_of(self, selection: Rect) -> int | None:
        return self.counted[1] if self.counted and self.counted[0] == selection else None

    @property
    def report(self) -> CellReport:
        """On the next step of the cursor's cell."""
        return self.explanation.next


@dataclass(frozen=True)
class FieldViewRequest:
    rect: Rect
    cells_per_pixel: int = 1
    cursor: tuple[int, int] = (0, 0)
    follows: bool = False
    comparison: Comparison | None = None
    selection: Rect | None = None
    #: A run or a drag is going on in a field that is slow to measure.
    is_busy: bool = False
    trail: Trail | None = None
    ages: Ages | None = None

    def catch_up(self, timeline: Timeline[Simulation]) -> bool:
        comparison = self.comparison
        is_level = comparison is None or comparison.catch_up(timeline)
        twin = comparison.twin if comparison and comparison.is_level_with(timeline) else None
        if self.ages and self.cells_per_pixel == 1:
            for half in filter(None, (timeline, twin)):
                is_level &= self.ages.catch_up(half)
        return (self.trail is None or self.trail.catch_up(timeline, twin)) and is_level

    def capture(self, timeline: Timeline[Simulation]) -> FieldScene:
        simulation, field = timeline.world, timeline.world.field
        rect = self.rect.overlap(field.rect)
        # A request made for another field may miss this one altogether.
        rect = rect if rect.area else Rect(*field.centre, 1, 1)
        cursor = self.cursor if field.rect.holds(*self.cursor) else field.centre
        twin = self.comparison.twin if self.comparison and self.comparison.is_level_with(timeline) else None
        halves = {half: capture(half.world, rect, self.cells_per_pixel) for half in (timeline, twin) if half}
        by_age = self._by_age(halves)
        halves = by_age or halves
        scene = FieldScene(
            simulation.rule,
            field,
            simulation.engine,
            halves[timeline],
            simulation.explain(*cursor),
            twin=self._twin(twin, simulation, halves[twin], cursor) if twin else None,
            is_by_age=by_age is not None,
            is_slow_to_measure=simulation.work > _QUICK_TO_MEASURE,
        )
        scene = self._measured(scene, simulation)
        if trail := self.trail:
            pictures = tuple(
                trail_over(shown, trail.cells(half, shown.rect)) for half, shown in halves.items()
            )
            progress = trail.progress(timeline)
            scene = replace(scene, trail=TrailScene(trail.since, progress, pictures, trail.problem))
        return scene

    def _by_age(
        self, halves: dict[Timeline[Simulation], Picture]
    ) -> dict[Timeline[Simulation], Picture] | None:
        """None unless the ages are wanted, and known in both halves."""
        if self.ages is None or self.cells_per_pixel > 1:
            return None
        by_age = {}
        for half, picture in halves.items():
            self.ages.catch_up(half)  # a command's frame comes before any other work, and would flash
            if (coloured := self.ages.coloured(picture, half)) is None:
                return None
            by_age[half] = coloured
        return by_age

    def _measured(self, scene: FieldScene, simulation: Simulation) -> FieldScene:
        if self.is_busy and not self.follows and scene.is_slow_to_measure:
            return scene
        planes, rect = simulation.planes(), self.selection
        counted = rect and (rect, simulation.rule.proposal.live(planes.cropped(rect)).population)
        return replace(scene, bounds=planes.bounds, counted=counted)

    def _twin(
        self, timeline: Timeline[Simulation], first: Simulation, picture: Picture, cursor: tuple[int, int]
    ) -> TwinScene:
        second = timeline.world
        differing = first.live() ^ second.live()
        picture = with_differences(picture, differing)
        statistics, explanation = timeline.run.statistics, second.explain(*cursor)
        return TwinScene(
            second.rule, picture, second.population, differing.population, statistics, explanation
        )
