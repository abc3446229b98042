"""Checks a student's marks for the next generation of Life, and says what is wrong with them."""

from collections.abc import Collection
from string import ascii_uppercase

from radius2_qt.model.inspection import CellReport
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State

#: A column and a row of the student's board.
Square = tuple[int, int]


def square_name(square: Square) -> str:
    return f"{ascii_uppercase[square[0]]}{square[1] + 1}"


class Marking:
    """The board's live cells, with a margin that holds every possible birth."""

    def __init__(self, board: State) -> None:
        area, simulation = board.cells.bounds.grown(1), Simulation.from_state(board)
        self.width, self.height = area.width, area.height
        self._reports = {
            (x, y): simulation.inspect(area.x + x, area.y + y)
            for y in range(area.height)
            for x in range(area.width)
        }
        self.squares = self._reports.keys()
        self.now = {square for square, report in self._reports.items() if report.alive}
        self.answer = {square for square, report in self._reports.items() if report.proposal}

    def mistakes(self, marks: Collection[Square]) -> list[Square]:
        """In reading order."""
        return [square for square in self._reports if (square in marks) != (square in self.answer)]

    def reason(self, square: Square) -> str:
        report = self._reports[square]
        neighbours = f"{report.neighbors} live neighbour{'' if report.neighbors == 1 else 's'}"
        state = "alive" if report.alive else "empty"
        return f"{square_name(square)} is {state} and has {neighbours}, so {_result(report)}."


def _result(report: CellReport) -> str:
    if not report.alive:
        return "a cell is born there" if report.proposal else "it stays empty"
    if report.proposal:
        return "it survives"
    return f"it dies of {'loneliness' if report.neighbors < min(report.rule.survival) else 'overcrowding'}"
