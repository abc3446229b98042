"""The frames of a field's animation: a range of generations, or one period."""

from collections.abc import Iterator
from functools import partial

from radius2_qt.analysis.matching import match, unwrapped
from radius2_qt.model.cells.cell_set import as_tiles, check_expandable
from radius2_qt.model.cells.cells import NO_CELLS
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.field import INFINITE, Field
from radius2_qt.model.history.comparison import Comparison
from radius2_qt.model.history.timeline import Replay
from radius2_qt.model.rule import Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.pictures.export.drawing import Drawing
from radius2_qt.pictures.export.field import Framing, cells_drawing, whole_area, with_words
from radius2_qt.pictures.export.gun_loop import gun_loop
from radius2_qt.pictures.export.loop import Loop, NoRepeatError, find_loop
from radius2_qt.pictures.export.page import Panel, generation_counter, in_turn
from radius2_qt.pictures.export.style import Style
from radius2_qt.progress import ProgressCallback, ignore_progress, stage


class Extent:
    """The area, rules and fields that a run goes through. A GIF needs them before its first frame."""

    def __init__(self) -> None:
        self._area = Rect(0, 0, 0, 0)
        #: In order, with an entry for each change.
        self.rules: list[Rule] = []
        self.fields: list[Field] = []

    @classmethod
    def of(
        cls,
        replay: Replay[Simulation],
        progress: ProgressCallback = ignore_progress,
        *,
        needs_area: bool = True,
    ) -> "Extent":
        """Without `needs_area`, only the rules and the fields are sure to be complete."""
        extent, events = cls(), replay.timeline.run.events
        last_edit = events[-1].generation if events else 0
        for simulation in replay.frames(progress):
            extent.add(simulation)
            if simulation.generation >= last_edit and (simulation.field.is_bounded or not needs_area):
                break
        return extent

    @property
    def area(self) -> Rect:
        """The least that shows every generation whole."""
        return self._area if self._area.area else self._area.grown(2)

    def add(self, simulation: Simulation) -> None:
        if simulation.bounds.area:
            self._area = self._area.joined(whole_area(simulation))
        if self.rules[-1:] != [simulation.rule]:
            self.rules.append(simulation.rule)
        if self.fields[-1:] != [simulation.field]:
            self.fields.append(simulation.field)


def run_frames(
    replay: Replay[Simulation],
    extent: Extent,
    framing: Framing,
    style: Style,
    progress: ProgressCallback = ignore_progress,
    second_rule: Rule | None = None,
) -> Iterator[Drawing]:
    """Each must be rendered before the next is asked for. A second rule runs alongside, as in Compare."""
    generations, rules = replay.generations, in_turn(map(str, extent.rules))
    fields = in_turn(field.in_words() for field in extent.fields)
    comparison = Comparison(second_rule) if second_rule else None
    look = style.under(*extent.rules, *filter(None, [second_rule]))
    shape = style.under(extent.rules[0])  # every frame must have the same size
    for done, simulation in enumerate(replay.frames(progress)):
        picture = cells_drawing(
            simulation, framing, style.under(simulation.rule).shaped_like(shape), ages=style.ages
        )
        counter = generation_counter(simulation.generation, generations) if style.counter else []
        if comparison is None:
            yield with_words(
                [Panel(picture)],
                framing,
                style,
                look,
                [rules, fields],
                counter=counter,
                field=simulation.field,
            )
            continue
        twin = comparison.twin_at_present(replay.timeline, partial(progress, done / len(generations)))
        right = cells_drawing(twin, framing, style.under(comparison.rule).shaped_like(shape), simulation)
        panels = [Panel(picture, [rules]), Panel(right, [str(comparison.rule)])]
        yield with_words(
            panels, framing, style, look, [fields], is_pair=True, counter=counter, field=simulation.field
        )


def field_loop(
    simulation: Simulation, progress: ProgressCallback = ignore_progress, area: Rect | None = None
) -> Loop[Simulation]:
    """A gun's loop holds only within an area: this one, or else one round the gun."""
    check_expandable(simulation.planes().occupied, "the search for a loop")
    try:
        return find_loop(simulation, match, stage(progress, 0, 0.5))
    except NoRepeatError:
        if simulation.field.has_edges or not (loop := gun_loop(simulation, area, stage(progress, 0.5, 1))):
            raise
        return loop


def loop_area(loop: Loop[Simulation], progress: ProgressCallback = ignore_progress) -> Rect:
    """A bounded field that holds an oscillator, or else just the room that the pattern needs."""
    field = loop.world.field
    if loop.area:
        return loop.area
    if field.is_bounded and not loop.is_moving:
        return field.rect
    visited = NO_CELLS
    for _, simulation, (dx, dy) in loop.frames(progress):
        visited |= as_tiles(simulation.planes().occupied).moved(-dx, -dy)
    if not field.can_roll:
        return visited.bounds.grown(2).overlap(field.rect)
    x, y, width, height = unwrapped(field.wrap(visited), field).bounds.grown(2)
    return Rect(x, y, min(width, field.rect.width), min(height, field.rect.height))


def loop_frames(
    loop: Loop[Simulation], framing: Framing, style: Style, progress: ProgressCallback = ignore_progress
) -> Iterator[Drawing]:
    """The area is where it is given at the loop's first generation, and moves with a spaceship."""
    world = loop.world
    look = style.under(world.rule)
    caption = [str(world.rule), world.field.in_words(), f"period {loop.period:,}"]
    for generation, simulation, (dx, dy) in loop.frames(progress):
        picture = cells_drawing(simulation, framing._replace(area=framing.area.moved(dx, dy)), look)
        counter = generation_counter(generation, loop.generations) if style.counter else []
        field = INFINITE if loop.is_moving else world.field  # a frame that moves is not on the edges
        yield with_words([Panel(picture)], framing, style, look, caption, counter=counter, field=field)
