"""What a worksheet holds: questions, starts, the generations that follow them, and the rules in words."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from radius2_qt.errors import Radius2Error, TooLargeError
from radius2_qt.library.lessons.figures import after, layers_of
from radius2_qt.library.lessons.lesson import Lesson, Page
from radius2_qt.library.lessons.squares import check_shown_as_they_are, live_cells, on_squared_paper
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.tiles import Bools
from radius2_qt.model.cube.rule import CubeRule
from radius2_qt.model.cube.state import CubeState
from radius2_qt.model.field import INFINITE, Edges
from radius2_qt.model.rule import OFF, Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from radius2_qt.number_text import or_list, size_text

#: Squares across a page that are still large enough for a pencil.
MAX_SIDE = 42
MAX_GENERATIONS = 8
_MOST_CELLS_IN_CLASS = 12

_EDGE_NOTES = {
    Edges.INFINITE: "",
    Edges.WALLED: "Squares beyond the edge are always empty.",
    Edges.TORUS: "The edges wrap round: left joins right, and top joins bottom.",
}


@dataclass(frozen=True, eq=False)
class Board:
    generation: int
    alive: Bools
    #: Whether it is for rough work: that generation's ordinary proposals, before the second thought.
    is_forecast: bool = False
    #: Whether it is printed on the sheet, and not left for the student to fill in.
    is_given: bool = False
    #: Which of a cube's layers it is, from 1.
    layer: int = 0


@dataclass(frozen=True, eq=False)
class Exercise:
    rule: Rule | CubeRule
    #: About the edges, where they matter.
    note: str
    #: Those that are given, and then those that the student fills in, all over the same area.
    boards: tuple[Board, ...]
    #: The lesson's page, whose question it asks.
    page: Page | None = None
    #: The column and the row of the square that the question is about.
    framed: tuple[int, int] | None = None


@dataclass(frozen=True)
class Worksheet:
    title: str
    exercises: tuple[Exercise, ...]

    @property
    def rules(self) -> list[Rule | CubeRule]:
        return list(dict.fromkeys(exercise.rule for exercise in self.exercises))


def fits_a_page(start: State) -> bool:
    """As it stands. It may yet outgrow one."""
    cells = start.live
    return bool(cells) and cells.bounds.longer_side <= MAX_SIDE


def pattern_worksheet(start: State, title: str, generations: int) -> Worksheet:
    return Worksheet(title, (_exercise(replace(on_squared_paper(start), generation=0), generations),))


def lesson_worksheet(lesson: Lesson, title: str, generations: int) -> Worksheet:
    """Every question, each with at most so many generations to draw."""
    return Worksheet(title, tuple(_page_exercise(page, generations) for page in lesson.pages))


def rule_in_words(rule: Rule | CubeRule) -> list[str]:
    sentences = [
        f"A live cell survives if it has {_counts(rule.survival)} live neighbours. Otherwise it dies."
        if rule.survival
        else "Every live cell dies.",
        f"A cell is born on an empty square that has exactly {_counts(rule.birth)} live neighbours."
        if rule.birth
        else "No cell is ever born.",
    ]
    if isinstance(rule, CubeRule):
        return sentences
    if not rule.is_totalistic:
        sentences = rule.proposal.sentences()
    if not rule.is_plain:
        sentences.append(
            "That gives only a forecast. Now, for each square, count the live cells among the 24 others of "
            "its 5 × 5 block twice: as they are, and in the forecast."
        )
    if rule.crowding != OFF:
        sentences.append(
            f"If the forecast's count is more than {rule.crowding}, the square will be empty, come what may."
        )
    if rule.loss != OFF:
        sentences.append(
            f"A cell that is due to die in the forecast stays alive if the count falls by more than "
            f"{rule.loss}{'' if rule.crowding == OFF else ', unless it is crowded out'}. "
            "Everywhere else, the forecast comes true."
        )
    return sentences


def _counts(counts: Iterable[int]) -> str:
    return or_list([str(count) for count in sorted(counts)])


def _page_exercise(page: Page, generations: int) -> Exercise:
    """A board with too many cells to work through in class is only shown."""
    if isinstance(page.board, CubeState):
        return _cube_exercise(page.board, page)
    check_shown_as_they_are(page.board.rule)
    simulation = Simulation.from_state(page.board)
    simulation.step(page.printed_from if page.choices else 0)
    start = simulation.state() if simulation.population else page.board
    if not page.choices:
        return _exercise(start, 1, page)
    if page.board.population <= _MOST_CELLS_IN_CLASS:
        with suppress(TooLargeError):
            return _exercise(start, max(0, min(generations, page.steps - start.generation)), page)
    given = _given(start, page)
    area = Cells.union(cells for _, cells, _ in given).bounds.grown(1)
    field = start.field
    is_whole = field.is_bounded and field.rect.longer_side <= MAX_SIDE
    return _over(field.rect if is_whole else area.overlap(field.rect), start, given, page)


def _cube_exercise(cube: CubeState, page: Page) -> Exercise:
    layers = layers_of(cube)
    boards = (Board(0, np.pad(alive, 1), is_given=True, layer=n) for n, alive in enumerate(layers, 1))
    return Exercise(cube.rule, f"The cells lie in a {cube.field.in_words()}.", tuple(boards), page)


def _given(start: State, page: Page | None) -> list[tuple[int, Cells, bool]]:
    """A sheet that begins at a later generation shows the start too, since the page's words are about it."""
    first = [page.board] if page and start.generation and isinstance(page.board, State) else []
    return [(state.generation, live_cells(state), False) for state in (*first, start)]


def _exercise(start: State, generations: int, page: Page | None = None) -> Exercise:
    if not start.live:
        raise Radius2Error("there are no live cells to print")
    check_shown_as_they_are(start.rule)
    area = start.live.bounds
    _check_size(area.width, area.height, "the pattern is")
    # A pattern spreads one cell a generation at most, and looks two further for its forecast.
    if not start.rule.has_b0 and start.field.rect.covers(area.grown(generations + 2)):
        start = replace(start, field=INFINITE)
    elif start.field.is_bounded:
        area = start.field.rect
        _check_size(area.width, area.height, "the field's edges matter to this pattern, and the field is")

    state, moments = start, _given(start, page)
    for _ in range(generations):
        if not start.rule.is_plain:
            forecast = after(replace(state, rule=start.rule.plain()), 1)
            moments.append((forecast.generation, live_cells(forecast), True))
        state = after(state, 1)
        moments.append((state.generation, live_cells(state), False))
    # The margin keeps the board's size from showing where the answer ends.
    area = (
        area.joined(Cells.union(cells for _, cells, _ in moments).bounds).grown(1).overlap(start.field.rect)
    )
    _check_size(area.width, area.height, "with room to grow, the board would be")
    return _over(area, start, moments, page)


def _over(area: Rect, start: State, moments: list[tuple[int, Cells, bool]], page: Page | None) -> Exercise:
    if start.field.edges not in _EDGE_NOTES or any(start.field.shift):
        raise Radius2Error(f"a worksheet cannot show the edges of the {start.field.in_words()}")
    boards = (
        Board(generation, cells.to_array(area), is_forecast, generation <= start.generation)
        for generation, cells, is_forecast in moments
    )
    x, y = page.board.field.centre[:2] if page else (0, 0)
    framed = (x - area.x, y - area.y) if page and page.is_framed and area.holds(x, y) else None
    return Exercise(start.rule, _EDGE_NOTES[start.field.edges], tuple(boards), page, framed)


def _check_size(width: int, height: int, subject: str) -> None:
    if max(width, height) > MAX_SIDE:
        raise TooLargeError(
            f"{subject} {size_text(width, height)} cells, and a page holds {MAX_SIDE} × {MAX_SIDE} "
            "(select a smaller part)"
        )
