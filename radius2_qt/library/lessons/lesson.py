"""A lesson. Each page is a board, a question about it, and the reasons."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from radius2_qt.caching import cached_property
from radius2_qt.library.lessons.figures import Figure
from radius2_qt.library.tables import Table
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cube.state import CubeState
from radius2_qt.model.state import State

#: What a page sets going: a field or a cube.
Start = State | CubeState


@dataclass(frozen=True, eq=False)
class Choice:
    text: str
    is_right: bool
    #: What the student who picks it, wrongly, is told before trying again or seeing the answer.
    hint: str


@dataclass(frozen=True, eq=False)
class Page:
    """`text`, `explanation`, `on_screen` and the hints may hold the marks of `markup.py`."""

    title: str
    text: str
    board: Start
    #: The part of a field that is on show at first.
    stage: Rect
    #: Whether the question is about the board's middle cell.
    is_framed: bool
    #: Whether the start's squares stay shaded as the board plays.
    shades_start: bool
    shows_inspector: bool
    #: Each works out one of the figures.
    drawings: tuple[Callable[[], Figure], ...]
    question: str
    #: With none, the student marks the next generation on the board.
    choices: tuple[Choice, ...]
    #: Whether nobody could work the answer out, so that no choice counts as a mistake.
    is_guess: bool
    explanation: str
    #: More explanation, which would make no sense on paper.
    on_screen: str
    #: How far the board runs once the question is answered.
    steps: int
    #: The generation that a worksheet starts from.
    printed_from: int
    #: As its file has it.
    table: Table

    @cached_property
    def figures(self) -> list[Figure]:
        return [draw() for draw in self.drawings]


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    summary: str
    emblem: Cells | CubeState
    pages: tuple[Page, ...]
    path: Path
    #: Its place in the bundled course, or 0 for a teacher's own.
    number: int = 0

    @property
    def is_own(self) -> bool:
        """Whether it is a teacher's, and not bundled."""
        return not self.number

    @property
    def key(self) -> str:
        """What its progress is stored under."""
        return self.path.stem if self.number else str(self.path)

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.title}" if self.number else self.title
