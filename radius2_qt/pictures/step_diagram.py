"""What the diagram of one step of a cell shows, for the inspector and for files."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from radius2_qt.model.cells.tiles import Bytes
from radius2_qt.model.explanation import LAST_STEP, StepText, goes_by_states
from radius2_qt.model.forecast import Outcome
from radius2_qt.model.inspection import CellReport
from radius2_qt.model.rule import Rule
from radius2_qt.pictures.neighbourhood import NeighbourhoodPicture, is_unusual, is_weighted, near_neighbours
from radius2_qt.pictures.palette import Palette
from radius2_qt.pictures.states import cell_index, with_states

#: By whether a cell is alive, and whether it is proposed alive.
_AS_PROPOSED = np.array(
    [[Outcome.STAYS_DEAD, Outcome.BIRTH], [Outcome.ORDINARY_DEATH, Outcome.SURVIVES]], np.uint8
)
_BY_SECOND_THOUGHT = Outcome.PROTECTED, Outcome.CROWDING_DEATH, Outcome.BLOCKED_BIRTH
NO_NEIGHBOUR = "Dashed: in the forecast, but no neighbour"


class Area(NamedTuple):
    """The 5 × 5 square round the cell."""

    indices: Bytes
    title: str
    #: The live cells among the 24, if the rule counts them.
    alive: int | None = None
    #: To be drawn in its place, if the count of a neighbourhood that it cannot show is what decided.
    neighbourhood: NeighbourhoodPicture | None = None

    @property
    def caption(self) -> str:
        return self.title if self.alive is None else f"{self.short_caption} round it"

    @property
    def short_caption(self) -> str:
        return self.title if self.alive is None else f"{self.title}: {self.alive}"


@dataclass(frozen=True)
class StepDiagram:
    before: Area
    #: The others as they are proposed, and the cell itself as it really turns out.
    after: Area
    #: The number that decided, and what it is.
    number: str
    meaning: str
    outcome: Outcome
    #: Where the cell's ordinary neighbours are within the area, as (dx, dy).
    neighbours: tuple[tuple[int, int], ...]

    def colour(self, palette: Palette) -> str:
        """Of the number: that of the outcome which it led to."""
        outcome = self.outcome
        colour = palette.colour(Outcome.CROWDING_DEATH if outcome == Outcome.BLOCKED_BIRTH else outcome)
        return palette.ink if colour == palette.background else colour


def step_diagram(step: StepText, *, is_veiled: bool = False) -> StepDiagram:
    """A veiled one shows nothing of what is to come."""
    assert step.report
    report, is_past = step.report, step.title == LAST_STEP
    proposal, states = report.rule.proposal, report.rule.states
    five = slice(proposal.range, -proposal.range)
    now = with_states(report.now * np.uint8(Outcome.SURVIVES), report.states[five, five], states)
    before = Area(now, "Before" if is_past else "Now")
    if is_veiled:
        return StepDiagram(
            before, Area(np.zeros_like(now), "Next"), "?", "", Outcome.STAYS_DEAD, near_neighbours(report)
        )
    outcomes = _AS_PROPOSED[report.now.astype(int), report.forecast.astype(int)]
    proposed = with_states(outcomes, proposal.commit(report.states, report.forecast), states)
    proposed[2, 2] = cell_index(report.outcome, report.next_state, states)
    after = Area(proposed, "After" if is_past else "Next")
    if not report.rule.is_plain:
        before, after = before._replace(alive=report.current), Area(proposed, "Forecast", report.projected)
    if is_unusual(report) and report.outcome not in _BY_SECOND_THOUGHT:
        before = Area(now, before.title, neighbourhood=NeighbourhoodPicture.of(report))
        if report.rule.is_plain and proposal.range > 2:
            after = after._replace(title=f"{after.title}, close up")
    return StepDiagram(before, after, *_cause(report), report.outcome, near_neighbours(report))


class Outline(NamedTuple):
    """The kind of line round a position near the inspected cell."""

    is_neighbour: bool
    is_alive: bool


def outlines(report: CellReport) -> dict[tuple[int, int], Outline]:
    """By (dx, dy): the 24 positions of the forecast, or under a plain rule the neighbours before the step."""
    neighbours, kinds = near_neighbours(report), outline_names(report.rule)
    cells = report.now if report.rule.is_plain else report.forecast
    return {
        place: Outline(place in neighbours, bool(is_alive))
        for (row, column), is_alive in np.ndenumerate(cells)
        if kinds and any(place := (column - 2, row - 2)) and (place in neighbours or not report.rule.is_plain)
    }


def outline_names(rule: Rule, *, is_past: bool = False) -> dict[Outline, str]:
    """A plain rule makes no forecast. If its neighbours lie beyond the 5 × 5 area, none is outlined.

    The outlines of a past step lie on cells that have changed since.
    """
    if not rule.is_plain:
        return {
            Outline(True, True): "Forecast alive",
            Outline(True, False): "Forecast dead",
            Outline(False, False): NO_NEIGHBOUR,
        }
    if rule.proposal.range > 2:
        return {}
    alive, dead = ("Was alive", "Was dead") if is_past else ("Live neighbour", "Dead neighbour")
    return {Outline(True, True): alive, Outline(True, False): dead}


def _cause(report: CellReport) -> tuple[str, str]:
    if report.outcome == Outcome.PROTECTED:
        return f"−{-report.delta}", f"a loss of\nover {report.rule.loss}"
    if report.outcome in (Outcome.CROWDING_DEATH, Outcome.BLOCKED_BIRTH):
        return str(report.projected), f"a crowd of\nover {report.rule.crowding}"
    if report.is_barred or goes_by_states(report.rule):
        return "", ""  # no count decided it
    if is_weighted(report.weights):
        return str(report.neighbors), "in weight"
    return str(report.neighbors), "neighbour" if report.neighbors == 1 else "neighbours"
