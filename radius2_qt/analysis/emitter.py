"""Recognises a gun, a puffer or a rake in a run that has long been growing steadily.

Lay one generation over the generation a period later, moved as the engine has moved. The engine and all that
it has made lie on themselves. Only the *ends* differ: the oldest of its output, and whatever the start left
behind. If the ends are settled objects, and the rest runs the same without them, then that is a period, and
the objects that the ends have gained are what it emits.

Counting cells would not do: a gun's population can repeat in half its period, or in twice its period.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import gcd, lcm
from typing import Any

import numpy as np

from radius2_qt.analysis.cycles import run_to
from radius2_qt.analysis.matching import deciding_planes, is_too_many
from radius2_qt.analysis.objects.debris import Debris, debris_of, reach_of
from radius2_qt.analysis.objects.grouping import islands
from radius2_qt.analysis.objects.orbits import USUAL_PERIOD, PackedShape, points_of, shape_of
from radius2_qt.analysis.objects.separation import count_objects
from radius2_qt.analysis.simplest import simplest_rule, why_no_apgcodes
from radius2_qt.model.cells.cell_set import as_tiles
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.tiles import Bools, Ints
from radius2_qt.model.conversion import without_marks
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from radius2_qt.progress import CancelCheck

Move = tuple[int, int]
Velocity = tuple[Fraction, Fraction]

#: An engine that turns or flips as it goes has up to this many times the period of its population.
_MOST_TURNS = 4
#: How far from a piece that does not repeat the rest of its object is looked for, at each attempt.
_MARGINS = (2, 2, 4, 4, 8, 16, 0)
_MOST_CLUES = 4  # pieces of the engine that are followed, to see how it moves
_SAMPLE, _STREAM_SHOWN = 32, 20  # cells
_CROSSING = 40  # cells by which the ends can seem to differ, as their objects pass over each other
_LONGEST_OBJECT_PERIOD = 1024


class Kind(StrEnum):
    #: It stays in place.
    GUN = "gun"
    #: It moves, and leaves objects that stay, perhaps with spaceships.
    PUFFER = "puffer"
    #: It moves, and leaves only spaceships.
    RAKE = "rake"


@dataclass(frozen=True)
class Emitter:
    kind: Kind
    period: int
    #: The engine's move in a period.
    move: Move
    #: The apgcodes and counts of a period's output. None if this rule's objects have no apgcodes.
    emits: dict[str, int] | None
    #: A generation by which it has long been steady.
    steady: State
    #: For a picture of a gun: all of it in every phase, and the beginning of each stream.
    area: Rect | None = None


def growth_as_json(emitter: Emitter | None) -> dict[str, Any]:
    values = (str(emitter.kind), emitter.period, emitter.emits) if emitter else (None, None, None)
    return dict(zip(("kind", "period", "emits"), values, strict=True))


def find_emitter(state: State, rate: tuple[int, int], age: int, check_cancel: CancelCheck) -> Emitter | None:
    """`state` has run for `age` generations, and `rate` is the cells that it gains, and in how long.

    None for a wickstretcher, whose output cannot be parted from it, and for engines of different velocities.
    """
    return _Search(state, rate, age, check_cancel).emitter()


class _Pieces:
    """Cells, in sets that touch."""

    def __init__(self, cells: Cells, distance: int) -> None:
        self.points = points_of(cells)
        self.labels = islands(self.points[:, 0], self.points[:, 1], distance) if cells else np.zeros(0, int)

    def touching(self, cells: Cells) -> Cells:
        """The whole of each piece that has any of these cells."""
        chosen = np.isin(self.labels, self.labels[np.isin(_keys(self.points), _keys(points_of(cells)))])
        return Cells.from_points(*self.points[chosen].T)

    def by_shape(self) -> dict[PackedShape, list[Ints]]:
        order = self.labels.argsort(kind="stable")
        found = defaultdict(list)
        for piece in np.split(self.points[order], np.flatnonzero(np.diff(self.labels[order])) + 1):
            found[shape_of(piece)].append(piece)
        return found


class _Search:
    def __init__(self, state: State, rate: tuple[int, int], age: int, check_cancel: CancelCheck) -> None:
        self._rule, self._check_cancel = state.rule, check_cancel
        self._gain = Fraction(*rate)
        self._in_step = len(state.rule.cycle)  # under B0, parts can be run alone only from even generations
        self._longest = _MOST_TURNS * rate[1]
        self._trial = max(2 * self._longest, age // 4)  # generations for which the ends are seen to be inert
        self._first = self._after(state, state.generation % self._in_step)
        self._planes = deciding_planes(self._first)
        self._known: dict[PackedShape, bool] = {}

    def emitter(self) -> Emitter | None:
        if self._rule.proposal.is_triangular or is_too_many(_occupied(self._planes)):
            return None
        wait = -(-self._trial // (2 * self._longest)) * self._longest
        distant, tolerance = self._after(self._first, wait), max(_CROSSING, self._gain * wait // 2)
        clues = self._engine_pieces(deciding_planes(distant))
        # By period: that long after the first generation, and after the distant one.
        laters = {0: (self._first, distant)}

        @cache
        def attempt(period: int, move: Move) -> Emitter | None:
            later, distant_later = laters[period]
            # Ends stay the same size, whereas a stream that is out of step differs all along its length.
            more = _differences(distant, distant_later, move) - _differences(self._first, later, move)
            return self._attempt(later, period, move) if more <= tolerance else None

        periods = [
            n for n in range(self._in_step, self._longest + 1, self._in_step) if self._longest % n == 0
        ]
        for last, period in pairwise([0, *periods]):
            later, distant_later = (self._after(state, period - last) for state in laters[last])
            laters[period] = later, distant_later
            for dx, dy in self._likely_moves(clues, _occupied(deciding_planes(later)), period):
                if attempt(period, (dx, dy)):
                    # The clues may have misled it past the least period.
                    common = gcd(period // self._in_step, dx, dy)
                    parts = (n for n in range(common, 0, -1) if common % n == 0)
                    return next(filter(None, (attempt(period // n, (dx // n, dy // n)) for n in parts)))
        return None

    def _engine_pieces(self, later: Planes) -> list[Ints]:
        """The pieces that neither pile up nor repeat, alone or in their island, the largest first."""
        now, then = (self._pieces(_occupied(planes)).by_shape() for planes in (self._planes, later))
        broken = self._broken(self._planes)
        pieces = (
            piece
            for shape, alike in now.items()
            if len(alike) == len(then[shape]) and not self._repeats(self._planes, alike[0])
            for piece in alike
            if tuple(piece[0].tolist()) in broken
        )
        return sorted(pieces, key=len, reverse=True)

    def _likely_moves(self, clues: list[Ints], later: Cells, period: int) -> list[Move]:
        """Those that carry most of the clues on to cells of the later generation."""
        if not clues:
            return [(0, 0)]
        self._check_cancel()
        points, farthest = points_of(later), period * self._rule.proposal.range
        keys, engine, votes = _keys(points), np.concatenate(clues), Counter[Move]()
        sample = engine[:: len(engine) // _SAMPLE + 1]
        for clue in clues[:_MOST_CLUES]:
            moves = points[np.abs(points - clue[0]).max(axis=1) <= farthest] - clue[0]
            for cell in clue[:: len(clue) // _SAMPLE + 1]:
                moves = moves[_among(_keys(cell + moves), keys)]
            hits = np.sum([_among(_keys(cell + moves), keys) for cell in sample], axis=0)
            is_likely = 2 * hits > len(sample)
            votes |= dict(zip(map(tuple, moves[is_likely].tolist()), hits[is_likely].tolist(), strict=True))
        return [move for move, _ in votes.most_common(_MOST_CLUES)]

    def _attempt(self, later: State, period: int, move: Move) -> Emitter | None:
        old, new = self._planes.moved(*move), deciding_planes(later)
        found = self._settled_ends(old, new)
        if found is None:
            return None
        region, before, after = found
        output = _net_population(before, after)
        if sum(output.values()) != self._gain * period or min(output.values()) < 0:
            return None
        lap = lcm(*(orbit.period for orbit in after.orbits if orbit.moves))
        core, trial = new - region, -(-self._trial // lap) * lap

        def run_on(planes: Planes) -> Planes:
            return deciding_planes(self._after(replace(later, planes=planes), trial))

        last_core = run_on(core)
        for whole, ends in ((old, before), (new, after)):
            if ends.orbits and run_on(whole).tiles() != (last_core ^ ends.after(trial)).tiles():
                return None
        emits = None
        if not any(why_no_apgcodes(orbit.rule) for orbit in after.orbits):
            gained = Counter(count_objects(after, self._check_cancel))
            gained.subtract(count_objects(before, self._check_cancel))
            if min(gained.values()) < 0:
                return None
            emits = dict((+gained).most_common())
        if any(move):
            kind = Kind.RAKE if all(map(any, output)) else Kind.PUFFER
            return Emitter(kind, period, move, emits, self._first)
        # A cell is in a stream if it is found again at the end, as far on as a spaceship would be.
        streams = (_occupied(last_core).moved(int(-x * trial), int(-y * trial)) for x, y in output)
        gun = _occupied(core) - Cells.union(streams)
        return Emitter(Kind.GUN, period, move, emits, self._first, self._gun_area(gun.bounds, period))

    def _settled_ends(self, old: Planes, new: Planes) -> tuple[Cells, Debris, Debris] | None:
        """Cells that cover all differences, such that either generation has only whole objects there."""
        pieces = self._pieces(_occupied(old) | _occupied(new))
        region, has_grown = pieces.touching(_occupied(old ^ new)), True
        longest = max(USUAL_PERIOD, min(self._longest, _LONGEST_OBJECT_PERIOD))
        for margin in _MARGINS:
            before = self._debris(old & region, longest) if has_grown else None
            if before and (after := self._debris(new & region, longest)):
                return region, before, after
            broken = self._broken(old & region) | self._broken(new & region)
            wider = region | pieces.touching(_spread(broken, margin * self._rule.proposal.range))
            has_grown, region = wider != region, wider
        return None

    def _broken(self, planes: Planes) -> Cells:
        """The islands that do not repeat alone."""
        if not planes:
            return NO_CELLS
        shapes = _Pieces(_occupied(planes), reach_of(self._rule)).by_shape().values()
        broken = [piece for alike in shapes if not self._repeats(planes, alike[0]) for piece in alike]
        return Cells.from_points(*np.concatenate(broken).T) if broken else NO_CELLS

    def _gun_area(self, bounds: Rect, period: int) -> Rect:
        most = bounds.grown(max(_STREAM_SHOWN * self._rule.proposal.range, bounds.longer_side // 4))
        world = Simulation.from_state(self._first)
        for _ in range(period):
            self._check_cancel()
            world.step()
            bounds = bounds.joined(without_marks(world.planes(most), self._rule.proposal).bounds)
        return bounds.grown(2).overlap(most)

    def _repeats(self, planes: Planes, piece: Ints) -> bool:
        """Only a guide to the search, so pieces of one shape are taken to be in the same states."""
        if (shape := shape_of(piece)) not in self._known:
            self._known[shape] = self._debris(planes & Cells.from_points(*piece.T), USUAL_PERIOD) is not None
        return self._known[shape]

    def _debris(self, planes: Planes, max_period: int) -> Debris | None:
        rule = simplest_rule(self._rule) if len(planes.bits) == 1 else self._rule
        return debris_of(planes, rule, max_period, self._check_cancel)

    def _pieces(self, cells: Cells) -> _Pieces:
        self._check_cancel()
        return _Pieces(cells, self._rule.proposal.range)

    def _after(self, state: State, generations: int) -> State:
        world = Simulation.from_state(state)
        run_to(world, state.generation + generations, self._check_cancel)
        return world.state()


def _net_population(before: Debris, after: Debris) -> dict[Velocity, Fraction]:
    """The change in the mean population of the parts of each velocity, where there is any."""
    cells, gained = defaultdict[Velocity, Fraction](Fraction), Counter(after.orbits)
    gained.subtract(before.orbits)
    for orbit, copies in gained.items():
        is_alive = orbit.rule.proposal.is_alive
        alive = sum(
            int(is_alive(phase[:, 2].astype(np.uint8)).sum()) if phase.shape[1] > 2 else len(phase)
            for phase in orbit.phases
        )
        velocity = Fraction(orbit.dx, orbit.period), Fraction(orbit.dy, orbit.period)
        cells[velocity] += Fraction(copies * alive, orbit.period)
    return {velocity: change for velocity, change in cells.items() if change}


def _differences(earlier: State, later: State, move: Move) -> int:
    return _occupied(deciding_planes(earlier).moved(*move) ^ deciding_planes(later)).population


def _occupied(planes: Planes) -> Cells:
    return as_tiles(planes.occupied)


def _keys(points: Ints) -> Ints:
    """A number for each row (x, y), which rises in reading order."""
    return (points[:, 1] << 32) + points[:, 0]


def _among(keys: Ints, ordered: Ints) -> Bools:
    return np.asarray(ordered[ordered.searchsorted(keys) % len(ordered)] == keys)


def _spread(cells: Cells, margin: int) -> Cells:
    steps = range(-margin, margin + 1)
    wide = Cells.union(cells.moved(step, 0) for step in steps)
    return Cells.union(wide.moved(0, step) for step in steps)
