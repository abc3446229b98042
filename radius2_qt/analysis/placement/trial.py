"""Runs a field with a paste and without it, and reads the outcome from the difference.

Both runs are of the whole field, on the ordinary engines, so edges, guns and distant objects all have their
real effect. What the paste does not change cancels out, whether it has settled or not.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from math import lcm
from typing import NamedTuple

import numpy as np

from radius2_qt.analysis.cycles import run_to
from radius2_qt.analysis.matching import deciding_planes
from radius2_qt.analysis.objects.debris import debris_of
from radius2_qt.analysis.objects.orbits import USUAL_PERIOD
from radius2_qt.analysis.placement.course import Course, Regularity, regularity_of
from radius2_qt.analysis.placement.outcome import Goal, PasteOutcome, Ship
from radius2_qt.analysis.placement.parts import Key, Part, comes_near, parts_at, parts_of, surroundings
from radius2_qt.analysis.simplest import simplest_state
from radius2_qt.errors import Radius2Error, TooLargeError
from radius2_qt.model import edits
from radius2_qt.model.cells.cell_set import as_tiles, is_expandable
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.tiles import TILES_REACH
from radius2_qt.model.conversion import converted, without_marks
from radius2_qt.model.edits import PasteMode
from radius2_qt.model.field import Field
from radius2_qt.model.rule import Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from radius2_qt.progress import CancelCheck, never_cancel

USUAL_GENERATIONS = 2**14
_FIRST_AGE = 128
_MOST_WORK = 2**26  # cell updates in a generation
#: A run stops doubling its length after this many cell updates, which take under a second.
_BUDGET, _NUMPY_BUDGET = 2**31, 2**27
_MOST_CELLS = 20_000  # of a paste, and of what it changes
_SAMPLES = 32  # generations of a reaction at which to see what it touches
#: Counts can be the same in each phase, so the cells' period may be this many times theirs.
_HIDDEN_PERIOD = 12


class Paste(NamedTuple):
    #: In the field's coordinates.
    planes: Planes
    mode: PasteMode = PasteMode.ADD
    #: The rule whose states they are, if that is not the field's.
    rule: Rule | None = None

    def check_size(self) -> None:
        if self.planes.occupied.population > _MOST_CELLS:
            raise TooLargeError(f"the paste has over {_MOST_CELLS:,} cells")
        if not TILES_REACH.covers(self.planes.bounds):
            raise TooLargeError("the paste is too far out")

    def objects(self, rule: Rule, field: Field, check_cancel: CancelCheck = never_cancel) -> list[Part]:
        """As they would run under `rule`, without marks."""
        self.check_size()
        planes = converted(self.planes.simplified(), (self.rule or rule).proposal, rule.proposal)
        return parts_of(without_marks(planes, rule.proposal), rule, field, check_cancel)


class Site:
    """A field on which placements are tried, by one thread at a time. They share its run without a paste."""

    def __init__(self, state: State) -> None:
        rule, planes = state.rule, state.planes
        if rule.has_b0 or len(rule.cycle) > 1:
            raise Radius2Error("under this rule empty space changes too")
        if rule.proposal.is_triangular:
            raise Radius2Error("objects are not told apart on triangles")
        is_small = state.field.width * state.field.height <= _MOST_WORK
        if not (is_small and all(map(is_expandable, planes.bits))):
            raise TooLargeError("the field is too large to run ahead")
        self.state = replace(state, planes=Planes(planes.tiles()))
        self._courses: dict[bool, Course] = {}

    def landed(self, paste: Paste) -> State:
        """Raises what landing it would."""
        simulation = Simulation.from_state(self.state)
        edits.paste(paste.planes.simplified(), paste.mode, paste.rule).apply(simulation)
        return simulation.state()

    def courses(self, landed: State) -> tuple[Course, Course]:
        """Without the paste and with it. Marks are left out of both, unless either has a boundary."""
        before, after = simplest_state(self.state), simplest_state(landed)
        is_simplest = before.rule == after.rule
        if is_simplest not in self._courses:
            self._courses[is_simplest] = Course(before if is_simplest else self.state)
        if self._courses[is_simplest].work_at(0) > _MOST_WORK:
            raise TooLargeError("the field is too large to run ahead")
        return self._courses[is_simplest], Course(after if is_simplest else landed)


class Trial:
    """One placement. Call `go_on` as long as there is time, and `outcome` at any point after the first."""

    def __init__(self, site: Site, paste: Paste, check_cancel: CancelCheck = never_cancel) -> None:
        #: A later job that goes on with the trial replaces this with its own.
        self.check_cancel = check_cancel
        paste = paste._replace(rule=paste.rule or site.state.rule)
        paste.check_size()
        self._without, self._with = site.courses(site.landed(paste))
        self._rule, self._field = self._with.start.rule, self._with.start.field
        self._pasted = paste.objects(self._rule, self._field, check_cancel)
        self.age = 0
        self._is_final = False
        self._hints: list[Regularity] = []

    def go_on(self, limit: int = USUAL_GENERATIONS) -> bool:
        """Run twice as far, but no further than `limit` generations. False if there is no more to learn."""
        last, self.age = self.age, min(max(_FIRST_AGE, 2 * self.age), limit)
        counts = self._with.counts(self.age, self.check_cancel)
        whole = regularity_of(counts)
        difference = regularity_of(counts - self._without.counts(self.age, self.check_cancel))
        self._hints = sorted(filter(None, (difference, whole)))
        self._is_final = bool(whole and not whole.grows and self._has_settled(whole, last))
        budget = _BUDGET if self._with.is_compiled else _NUMPY_BUDGET
        work = max(course.work_at(self.age) for course in (self._without, self._with))
        return not self._is_final and self.age < limit and self.age * work < budget

    def may_meet(self, goal: Goal) -> bool:
        """A quick test that rules out most of the placements that miss the goal."""
        if not any(hint.since for hint in self._hints):
            return False
        start, end = (self._with.planes_at(age, self.check_cancel).occupied for age in (0, self.age))
        new = end - self._without.planes_at(self.age, self.check_cancel).occupied
        if goal == Goal.NOTHING:
            return not new
        if goal == Goal.SHIP:
            later = self._with.planes_at(self.age + _HIDDEN_PERIOD, self.check_cancel)
            return any(hint.grows for hint in self._hints) or bool(new - later.occupied)
        return bool(start & (end | self._with.planes_at(self.age + 1, self.check_cancel).occupied))

    def follow(self, limit: int = USUAL_GENERATIONS) -> PasteOutcome:
        while self.go_on(limit):
            pass
        return self.outcome()

    def outcome(self) -> PasteOutcome:
        start = self._with.start.generation
        blank = PasteOutcome(start, start + self.age)
        for hint in self._hints:
            touched, found = self._touched(hint), []
            # Several ages are tried: an eater may be in mid-reaction, or a ship split by a twisted join.
            delays = {0, 1, 2, 8, 24, *(hint.period * quarter // 4 for quarter in range(4))}
            for age in sorted(hint.since + delay for delay in delays):
                if age <= self.age and (outcome := self._read(blank, age, hint, touched)):
                    found.append(outcome)
                    if not outcome.has_cycle:
                        return outcome
            if found:
                return found[0]
        return replace(blank, gain=self._with.population_at(self.age) - self._without.population_at(self.age))

    def _has_settled(self, whole: Regularity, last_age: int) -> bool:
        """Whether the field has come back as it was, or on the plane is objects that will never meet."""
        field, check = self._field, self.check_cancel
        if not field.has_edges:
            longest = max(USUAL_PERIOD, 2 * whole.period)
            if debris_of(self._with.planes_at(self.age, check), self._rule, longest, check):
                return True
        since, period = max(last_age, whole.since), lcm(whole.period, _HIDDEN_PERIOD)
        # The usual spaceships take 4 generations to a cell, and two laps to undo a twist.
        lap = 4 * lcm(field.width, field.height) * (1 if field.wraps else 2)
        return any(
            self._with.planes_at(since, check) == self._with.planes_at(since + each, check)
            for each in (period, lcm(whole.period, lap))
            if 0 < each <= self.age - since
        )

    def _touched(self, hint: Regularity) -> Cells:
        """Where the two runs differ during the reaction."""
        first, stride = hint.calm_until, (hint.since - hint.calm_until) // _SAMPLES + 1
        runs = [course.simulation_at(first, self.check_cancel) for course in (self._without, self._with)]
        differences = []
        for age in reversed(range(hint.since - 1, first - 1, -stride)):
            for simulation in runs:
                run_to(simulation, self._with.start.generation + age, self.check_cancel)
            one, other = (deciding_planes(simulation.state()) for simulation in runs)
            differences.append(as_tiles((one ^ other).occupied))
        return Cells.union(differences)

    def _parts(self, age: int, touched: Cells = NO_CELLS) -> tuple[list[Part], list[Part]] | None:
        """In each run, round the places where they differ. None if there is too much."""
        before, after = (course.planes_at(age, self.check_cancel) for course in (self._without, self._with))
        changed = as_tiles((before ^ after).occupied)
        if changed.population > _MOST_CELLS:
            return None
        seeds = changed | touched | (_cells(self._pasted, age) & as_tiles(after.occupied))
        places = surroundings(seeds, as_tiles(before.occupied | after.occupied), self._rule, self._field)
        old, new = (
            parts_at(places, each, self._rule, self._field, self.check_cancel) for each in (before, after)
        )
        return old, new

    def _read(self, blank: PasteOutcome, age: int, hint: Regularity, touched: Cells) -> PasteOutcome | None:
        """The outcome if it has settled by `age`, or None if the cells at the end of the run deny that."""
        if not (parts := self._parts(age, touched)):
            return None
        old, new = ({part.key(): part for part in each} for each in parts)
        self._rejoin(new, age)
        own, own_gone = self._own_fates(new, age)
        missing = [part for key, part in old.items() if key not in new]
        added = [part for key, part in new.items() if key not in old and key not in own]
        present = deciding_planes(self._without.start)

        def is_touched(part: Part) -> bool:
            return comes_near(part.points, touched, self._rule, self._field)

        # An oscillator that has only been set back or forward survives.
        shifted = {key for part in missing if not part.moves for key in part.phases if key in new}
        kept = [
            part
            for key, part in new.items()
            if part.orbit and not part.moves and key not in own
            if key in shifted or (key in old and is_touched(part) and part.is_in(present, -age))
        ]
        added = [part for part in added if part.key() not in shifted]
        missing = [part for part in missing if part.moves or not part.phases & shifted]
        left = [*own.values(), *kept, *added]
        if not self._last_to_end(left, age, hint.period):
            return None
        streams, stopped = self._streams(age, hint.period, parts)
        gone = [part for part in missing if part.moves or (part.orbit and part.is_in(present, -age))]
        doomed = self._gone_in_both(hint, age, touched, old.keys() | new.keys())
        has_cycle = not all(part.orbit for part in added)
        # What is on the field now, and would have been gone by then, is not new.
        saved = [
            part for part in added if part.orbit and part.name not in streams and part.is_in(present, -age)
        ]
        added = [part for part in added if part not in saved]
        kept += [part for part in saved if not part.moves]
        named = list(own.values())
        if not all(part.orbit for part in self._pasted):  # a pasted gun's own blocks are not listed
            added = [part for part in added + named if part.moves or not has_cycle]
            named, own_gone = [], []
        staying = [part.name for part in named if not part.moves]
        is_whole = len(staying) == len(self._pasted) > 2
        return replace(
            blank,
            settled_by=blank.start + age,
            is_final=self._is_final,
            left=_cells(left),
            lost=_cells((part for part in gone if part.is_in(present, -age)), -age)
            | _cells(doomed, -hint.calm_until),
            kept=(*(["paste"] if is_whole else staying), *(part.name for part in kept)),
            passing=_ships(named + saved),
            gone=tuple(part.name for part in own_gone + gone + doomed if part.name not in stopped),
            made=tuple(part.name for part in added if part.orbit and not part.moves),
            sent=_ships(added),
            streams=streams,
            stopped=stopped,
            has_cycle=has_cycle,
            changes_more=len(gone) < len(missing),
            breaks_target=any(not part.moves for part in own_gone + gone + doomed),
        )

    def _gone_in_both(self, hint: Regularity, age: int, touched: Cells, left: set[Key]) -> list[Part]:
        """The field's objects that go into the reaction, and would not have lasted without the paste either.

        They are as at `hint.calm_until`. `left` is what either run has there at `age`.
        """
        if not touched:
            return []
        calm, present = hint.calm_until, deciding_planes(self._without.start)
        runs, before = (self._without, self._with), self._without.planes_at(calm, self.check_cancel)
        places = surroundings(touched, as_tiles(before.occupied), self._rule, self._field)
        return [
            part
            for part in parts_at(places, before, self._rule, self._field, self.check_cancel)
            if part.orbit and part.is_in(present, -calm)
            if not ({part.key(age - calm)} if part.moves else part.phases) & left
            if not any(part.is_in(run.planes_at(age, self.check_cancel), age - calm) for run in runs)
            if not self._last_to_end([part], calm, hint.period)
        ]

    def _rejoin(self, new: dict[Key, Part], age: int) -> None:
        """An object of the paste's that lies across a twisted join has been found in pieces."""
        for part in self._pasted if self._field.is_joined and not self._field.can_roll else ():
            if part.orbit and not part.moves and age % part.orbit.period == 0:
                whole = part.key()
                pieces = [key for key in new if key < whole]
                if sum(map(len, pieces)) == len(whole):
                    for key in pieces:
                        del new[key]
                    new[whole] = part

    def _own_fates(self, new: dict[Key, Part], age: int) -> tuple[dict[Key, Part], list[Part]]:
        """The paste's objects that are among `new`, as they are there, and those that are not."""
        surviving, gone = {}, []
        for part in (part for part in self._pasted if part.orbit):
            keys = {part.key(age)} if part.moves else part.phases
            if key := next((key for key in keys if key in new), None):
                surviving[key] = new[key]
            else:
                gone.append(part)
        return surviving, gone

    def _last_to_end(self, parts: list[Part], age: int, period: int) -> bool:
        """Whether each is still there at the end of the run, moved on or, in a stream, replaced."""
        period = lcm(period, _HIDDEN_PERIOD)
        later = max((self.age - age) // period, 1) * period
        planes = self._with.planes_at(age + later, self.check_cancel)
        return all(part.is_in(planes, later) or part.is_in(planes) for part in parts)

    def _streams(
        self, age: int, period: int, parts: tuple[list[Part], list[Part]]
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The kinds of spaceship that the paste adds more and more of, and those that it takes away."""
        later = any(hint.grows for hint in self._hints) and self._parts(age + 4 * period)
        if not later:
            return (), ()
        (lost, gained), (lost_later, gained_later) = _ships_apart(*parts), _ships_apart(*later)
        return tuple(gained_later - gained), tuple(lost_later - lost)


def _ships_apart(old: list[Part], new: list[Part]) -> tuple[Counter[str], Counter[str]]:
    """The names of the spaceships that only the one has, and that only the other has."""
    one, other = ({part.key(): part.name for part in parts if part.moves} for parts in (old, new))
    return Counter(one[key] for key in one.keys() - other), Counter(other[key] for key in other.keys() - one)


def _ships(parts: Iterable[Part]) -> tuple[Ship, ...]:
    return tuple(Ship(part.name, *part.middle, *part.heading) for part in parts if part.moves)


def _cells(parts: Iterable[Part], generations: int = 0) -> Cells:
    points = np.concatenate([np.zeros((0, 3), np.int64), *(part.after(generations) for part in parts)])
    return Cells.from_points(points[:, 0], points[:, 1])
