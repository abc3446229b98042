"""Looks for the nearest placements of a paste that give a chosen result."""

from typing import NamedTuple

import numpy as np

from radius2_qt.analysis.objects.orbits import planes_of, points_of
from radius2_qt.analysis.placement.outcome import Goal
from radius2_qt.analysis.placement.parts import comes_near
from radius2_qt.analysis.placement.trial import Paste, Site, Trial
from radius2_qt.errors import DoesNotFitError, Radius2Error
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.conversion import converted, without_marks
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import Rule
from radius2_qt.model.step_alone import step_alone
from radius2_qt.progress import CancelCheck, ProgressCallback, ignore_progress

#: How many cells each way a paste is moved.
RADIUS = 10
_MOST_PHASES = 4
_FIRST_LOOK = 512  # generations in which a placement must show its result


class Placement(NamedTuple):
    #: A phase of the paste where the paste is, the generations that lead to it, and how far it is moved.
    phase: Paste
    steps: int
    dx: int
    dy: int

    @property
    def paste(self) -> Paste:
        return self.phase._replace(planes=self.phase.planes.moved(self.dx, self.dy))


class PlacementSearch:
    """Goes outwards from where the paste is, through its places and its first few phases."""

    def __init__(self, site: Site, paste: Paste, goal: Goal) -> None:
        self._site, self._paste, self.goal = site, paste, goal
        self._placements: list[Placement] = []
        self._tried = 0

    def find_next(self, progress: ProgressCallback = ignore_progress) -> Placement | None:
        """None if there are no more. After a cancel it goes on where it was."""

        def check_cancel() -> None:
            progress(self._tried / max(1, len(self._placements)))

        self._placements = self._placements or self._nearest_first(check_cancel)
        for placement in self._placements[self._tried :]:
            check_cancel()
            is_found = any(placement[1:]) and self._meets_goal(placement.paste, check_cancel)
            self._tried += 1
            if is_found:
                return placement
        return None

    def _nearest_first(self, check_cancel: CancelCheck) -> list[Placement]:
        paste, state = self._paste, self._site.state
        course, _ = self._site.courses(state)
        now, *later = (course.planes_at(age, check_cancel) for age in range(3))
        field_period = later.index(now) + 1 if now in later else 0
        orbits = [part.orbit for part in paste.objects(state.rule, INFINITE, check_cancel)]
        motions = {(orbit.dx, orbit.dy, orbit.period) if orbit else (0, 0, 1) for orbit in orbits}
        phases, longest = [paste], max((period for _, _, period in motions), default=1)
        # On a field that repeats in step with it, a spaceship does the same from anywhere in its lane.
        is_in_step = field_period and len(motions) == 1 and longest % field_period == 0
        across, down, _ = motions.pop() if is_in_step else (0, 0, 1)
        most_phases = field_period if across or down else _MOST_PHASES
        while all(orbits) and len(phases) < min(most_phases, longest):
            planes = converted(
                phases[-1].planes, (phases[-1].rule or state.rule).proposal, state.rule.proposal
            )
            phases.append(Paste(step_alone(planes, state.rule, INFINITE), paste.mode, state.rule))
        span, lanes, found = range(-RADIUS, RADIUS + 1), set(), []
        for dx, dy in sorted(((x, y) for y in span for x in span), key=lambda to: to[0] ** 2 + to[1] ** 2):
            check_cancel()
            periods = dx // across if across else dy // down if down else 0
            if (lane := (dx - periods * across, dy - periods * down)) not in lanes:
                placements = (Placement(phase, steps, dx, dy) for steps, phase in enumerate(phases))
                if clear := list(filter(self._is_clear, placements)):
                    lanes.add(lane)
                    found += clear
        return found

    def _is_clear(self, placement: Placement) -> bool:
        """Whether it fits, and lies apart from the field's cells: a paste on top of them is no collision."""
        state, (phase, _, dx, dy) = self._site.state, placement
        if state.field.has_walls and not state.field.rect.covers(phase.planes.bounds.moved(dx, dy)):
            return False
        points = points_of(as_tiles(state.rule.proposal.live(phase.planes))) + np.array([dx, dy])
        return not comes_near(points, as_tiles(state.live), state.rule, state.field)

    def _meets_goal(self, paste: Paste, check_cancel: CancelCheck) -> bool:
        """A short run sifts the placements. One that passes is followed to the end, as it may yet fail."""
        try:
            trial = Trial(self._site, paste, check_cancel)
        except DoesNotFitError:
            return False
        while trial.go_on(_FIRST_LOOK):
            pass
        if not (trial.may_meet(self.goal) and (outcome := trial.outcome()).meets(self.goal)):
            return False
        return outcome.is_final or trial.follow().meets(self.goal)


def one_step_back(planes: Planes, rule: Rule) -> Planes:
    """The phase before, of cells that are all objects. The cells that do not change keep their marks."""
    can_run_alone = not (rule.has_b0 or len(rule.cycle) > 1 or rule.proposal.is_triangular)
    parts = Paste(planes).objects(rule, INFINITE) if can_run_alone else []
    if parts and all(part.orbit for part in parts):
        present = without_marks(planes, rule.proposal)
        earlier = planes_of(np.concatenate([part.after(-1) for part in parts]))
        if without_marks(step_alone(earlier, rule, INFINITE), rule.proposal) == present:
            changing = (present ^ earlier).occupied
            return (planes - changing) ^ (earlier & changing)
    raise Radius2Error("only a paste of separate still lifes, oscillators and spaceships can be stepped back")
