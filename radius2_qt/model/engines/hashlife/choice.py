"""Chooses between tiles and HashLife on the plane, by racing them.

Tiles take a steady time for each generation. HashLife is several times slower on a pattern that is boiling,
and faster by any factor on a regular one, and only trying it tells which. So it gets trials, each of which
goes on until it has fallen a set time behind what tiles would have done.
"""

import math
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

from radius2_qt.errors import TooLargeError
from radius2_qt.model.cells.cell_set import is_expandable
from radius2_qt.model.cells.planes import EMPTY
from radius2_qt.model.cells.quadtree import Quadtree
from radius2_qt.model.cells.tiles import TILE
from radius2_qt.model.engines.board import Board
from radius2_qt.model.engines.hashlife.loading import WORTH_READING, TreeKernel
from radius2_qt.model.engines.hashlife.memory_cap import TreeMemoryError
from radius2_qt.model.engines.plane import OVERHEAD_TILES
from radius2_qt.model.engines.tree import TreeBoard
from radius2_qt.model.rule import Rule

if TYPE_CHECKING:
    from radius2_qt.model.engines.hashlife.engine import HashLife, Landing

Algorithm = Literal["auto", "tiles", "hashlife"]
ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm)

#: The share of the time that HashLife may lose.
_TRIAL_SHARE = 0.1
# In generations: the shortest jump that it is tried on, and one in which a small pattern may grow large.
_SHORTEST_JUMP, _LONG_JUMP = 16, 5000
_LANDING = 10  # conversions, which is what it costs tiles to take over from a landing
_SETTLING = 2000  # generations, in which tiles become several times as fast on a soup

# All these are in seconds.
_TILE_STEP, _TABLE_TILE_STEP = 5e-8, 1e-6  # until it has been measured; a rule table's is longer
_TILE_CONVERSION, _CONVERSION = 4e-6, 5e-4  # between tiles and a tree: for each tile, and besides
_SHORTEST_TRIAL = 0.008  # a small pattern may grow, and cost tiles far more than was forecast
_SHORTEST_TURN = 0.25  # of tiles after a lost trial, unless they have had the generations to settle
_LONGEST_FORECAST = 20  # the most of tiles' expected time that counts towards a trial's allowance
# If tiles are expected to take longer than this, then:
_WORTH_TRYING = 0.005  # HashLife is tried
_WORTH_GAPS = WORTH_READING  # it is tried on a short jump too, and may leave gaps in a chart
_TOO_LONG_FOR_TILES = 10**6  # the jump fails if HashLife cannot do it


@dataclass
class _Trial:
    tree: TreeBoard
    #: The seconds by which it may fall behind tiles.
    allowance: float
    behind: float = 0
    #: The tiles that it began from, over the rough `_tile_count` of their tree.
    tile_scale: float = 1
    spent: float = 0
    #: Generations that are worked out past `tree`, and already credited in `behind`.
    covered: int = 0
    #: It is lost, and has one more slice in which to land the passes that it has finished.
    is_ending: bool = False


class EngineChoice:
    """Each simulation has one. It keeps HashLife's memory across edits and rewinds."""

    def __init__(self) -> None:
        self._engine: HashLife | None = None
        self._kernel = TreeKernel()
        self.start_afresh()

    def start_afresh(self) -> None:
        """The cells have been changed or replaced."""
        self._trial: _Trial | None = None
        self._tile_step, self._shortest_turn = _TILE_STEP, _SHORTEST_TURN
        self._on_tiles = self._lost = 0.0
        self._tile_generations = 0

    def outlook(self, limit: int) -> tuple[int, int]:
        """Roughly: the generations of a jump that are worked out but not landed, and the passes to come."""
        return (
            (self._trial.covered, self._engine.passes_for(limit)) if self._trial and self._engine else (0, 0)
        )

    def wants_tree(
        self,
        board: Board,
        rule: Rule,
        limit: int,
        algorithm: Algorithm,
        *,
        may_compile: bool,
        is_charted: bool,
    ) -> bool:
        """Whether the next slice of so many generations is HashLife's."""
        if rule.proposal.as_lookup and not self._tile_generations:
            self._tile_step, self._shortest_turn = _TABLE_TILE_STEP, 0  # its patterns are seldom soups
        suits_tiles, kernel = _suits_tiles(board), self._kernel
        if algorithm == "tiles":
            if not suits_tiles:
                raise TooLargeError("this pattern is too large for tiles: choose another algorithm")
            return False
        if algorithm == "hashlife" or not suits_tiles:
            # Only a charted jump can wait.
            if not kernel.can_be_had(may_compile, may_wait=is_charted, is_needed=not suits_tiles):
                return False
            self._trial = self._trial or _Trial(_as_tree(board), math.inf)
            return True
        # Rather than make a vast tree into tiles, read the kernel from its cache, or wait for it.
        is_vast = may_compile and board.is_tree and not all(map(is_expandable, board.planes().bits))
        if is_vast and not kernel.read_cache() and is_charted and kernel.is_compiling:
            self._trial = self._trial or _Trial(_as_tree(board), _conversion(board))
            return True
        if (trial := self._trial) and kernel.is_loaded:
            if not trial.is_ending:
                trial.is_ending = trial.behind >= min(trial.allowance, self._trial_length(board, limit))
                if not trial.is_ending or self._is_worth_landing(trial, board):
                    return True
            self._lost += max(0, trial.behind)
            self._trial = None
            return False
        return self._begins_trial(board, limit, may_compile, is_charted)

    def note_tiles(self, board: Board, generations: int, seconds: float) -> None:
        self._trial = None
        # It rises slowly, as one slice may have waited for the kernel or for another program.
        self._tile_step = min(seconds / generations / _tile_count(board), 1.5 * self._tile_step)
        seconds = min(seconds, 10 * generations * self._generation_time(board))
        self._on_tiles += seconds
        self._tile_generations += generations

    def jump(
        self, rule: Rule, generation: int, limit: int, *, is_charted: bool, may_give_up: bool
    ) -> "Landing | None":
        """A slice of HashLife's work. A charted jump lands often, but only while it is ahead of tiles."""
        if not self._kernel.has_arrived():
            return None

        from radius2_qt.model.engines.hashlife.engine import HashLife

        trial, began = self._trial, time.perf_counter()
        assert trial
        if self._engine is None or self._engine.rule != rule:
            self._engine = HashLife(rule)
        tree, limit = trial.tree, min(limit, self._engine.passed + 1) if trial.is_ending else limit
        # The seconds that tiles would take for a generation, if they could take over.
        pace = self._generation_time(tree) * trial.tile_scale if may_give_up and _suits_tiles(tree) else None
        is_ahead = pace is None or trial.behind < 0
        # Landing costs time. So while HashLife is behind, the chart gets a point only after a pass of so many
        # generations that tiles would have needed longer for them than HashLife has lost.
        sampled_from = 0 if is_ahead or not pace else (trial.behind + _WORTH_TRYING) / pace
        try:
            landing = self._engine.work(
                tree.now,
                generation,
                limit,
                sampled_from=sampled_from if is_charted else math.inf,
                early=is_ahead or not is_charted,
            )
        except TreeMemoryError:
            if pace is None or pace * limit > _TOO_LONG_FOR_TILES:
                self._trial = None
                raise
            trial.allowance, self._lost = 0, self._lost + trial.spent
            trial.behind = max(trial.behind, 0)
            return None
        seconds, covered = time.perf_counter() - began, max(0, self._engine.covered)
        # A pass that is abandoned, for lack of memory or for a nearer goal, has cost only its own time.
        gained = max(0, covered - trial.covered + (landing.generations if landing else 0))
        trial.spent, trial.covered = trial.spent + seconds, covered
        # The lead is capped, so that tiles soon take over if the pattern begins to boil.
        trial.behind = max(trial.behind + seconds - gained * (pace or 0), -4 * trial.spent)
        if landing:
            trial.tree, trial.is_ending = TreeBoard(landing.now, landing.before), False
            if pace and _suits_tiles(trial.tree):  # or else they are out of the race
                # A pattern that has grown would have slowed tiles down on the way.
                slowing = self._generation_time(trial.tree) * trial.tile_scale - pace
                saved = max(0, slowing) / 2 * landing.generations
                trial.behind = max(trial.behind - saved, -4 * trial.spent)
        return landing

    def _begins_trial(self, board: Board, limit: int, may_compile: bool, is_charted: bool) -> bool:
        conversion, is_tree = _conversion(board), board.is_tree
        job = limit * self._generation_time(board) + conversion * is_tree
        horizon = job + self._on_tiles
        if job < _WORTH_TRYING or (limit < _SHORTEST_JUMP and not is_tree):
            return False
        if not is_tree and self._is_too_soon(board, limit, horizon, is_charted):
            return False
        if not (may_compile and self._kernel.is_worth_loading(horizon)):
            if job > _TOO_LONG_FOR_TILES and not self._kernel.is_compiling:
                self._kernel.require(may_compile)
            return False
        tree, behind = _as_tree(board), 0 if is_tree else conversion / 2
        self._trial = _Trial(
            tree, self._trial_length(board, limit), behind, _tile_count(board) / _tile_count(tree)
        )
        return True

    def _is_too_soon(self, board: Board, limit: int, horizon: float, is_charted: bool) -> bool:
        """To take the job from tiles, which are expected to spend `horizon` seconds on it in all."""
        fair_turn = max(self._lost, self._shortest_turn)
        return (
            # Each trial is as long as all before it together, as HashLife may be slow to learn a pattern.
            self._allowance(board, limit) < max(_conversion(board), self._lost)
            # After a lost trial tiles get a fair turn, or the next would be judged by their first pace.
            or (self._lost > 0 and self._on_tiles < fair_turn and self._tile_generations < _SETTLING)
            # The shortest trial would be a large share of a brief job, which a short jump is sure to remain.
            or (horizon < _WORTH_GAPS and limit < _LONG_JUMP)
            # A chart is better for having every generation of a short run, and of the start of a long one.
            or (is_charted and (horizon < _WORTH_GAPS or self._on_tiles < _WORTH_TRYING))
        )

    def _is_worth_landing(self, trial: _Trial, board: Board) -> bool:
        passed = min(trial.covered, self._engine.passed) if self._engine else 0
        return passed * self._generation_time(board) > _LANDING * _conversion(board)

    def _trial_length(self, board: Board, limit: int) -> float:
        return max(self._allowance(board, limit), _conversion(board), _SHORTEST_TRIAL)

    def _allowance(self, board: Board, limit: int) -> float:
        forecast = min(limit * self._generation_time(board), _LONGEST_FORECAST)
        return _TRIAL_SHARE * (forecast + self._on_tiles) - self._lost

    def _generation_time(self, board: Board) -> float:
        return self._tile_step * _tile_count(board)


def _as_tree(board: Board) -> TreeBoard:
    return TreeBoard(board.planes(), EMPTY)


def _trees(board: Board) -> list[Quadtree]:
    return [Quadtree.of(plane) for plane in board.planes().bits] if board.is_tree else []


def _suits_tiles(board: Board) -> bool:
    return all(tree.suits_tiles() for tree in _trees(board))


def _tile_count(board: Board) -> int:
    """Roughly, and never 0. A tree's dense leaves would share tiles, and its lone ones would not."""
    if board.is_tree:
        return sum(tree.leaf_count for tree in _trees(board)) // 2 + 1
    return board.work // TILE**2 - OVERHEAD_TILES + 1


def _conversion(board: Board) -> float:
    return _CONVERSION + _TILE_CONVERSION * _tile_count(board)
