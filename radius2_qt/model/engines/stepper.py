"""Hands each slice of a simulation's stepping to an engine, and loads a kernel once that is worth it."""

import time
from collections import defaultdict
from typing import Literal, NamedTuple, get_args

import numpy as np

from radius2_qt.errors import Radius2Error, quotable
from radius2_qt.model.cells.planes import EMPTY
from radius2_qt.model.engines.board import Board, best_board, kernel_for
from radius2_qt.model.engines.hashlife.choice import ALGORITHMS, Algorithm, EngineChoice
from radius2_qt.model.engines.kernels import loader
from radius2_qt.model.engines.tree import TreeBoard
from radius2_qt.model.field import Field
from radius2_qt.model.forecast import Counts
from radius2_qt.model.history.statistics.stretch import as_rows
from radius2_qt.model.rule import Rule
from radius2_qt.model.world import Steps

Engine = Literal["auto", "numpy", "compiled"]
ENGINES: tuple[Engine, ...] = get_args(Engine)

# Roughly, the cell updates that numpy does in a second.
_NUMPY_RATE, _LARGER_NUMPY_RATE = 10**8, 4 * 10**8
# The seconds that all this process's simulations have spent without each kernel. A sweep has many short ones.
_time_without: defaultdict[loader.Loader, float] = defaultdict(float)


class Moment(NamedTuple):
    """What there is to know of a simulation besides its cells."""

    rule: Rule
    field: Field
    generation: int
    population: int


class Stepper:
    """A copy or a pickle has the same settings, and none of HashLife's memory."""

    def __init__(self, engine: Engine, algorithm: Algorithm) -> None:
        if engine not in ENGINES:
            raise Radius2Error(f"unknown engine {quotable(engine, repr)} (choose from {', '.join(ENGINES)})")
        self._engine, self.choice = engine, EngineChoice()
        self.choose(algorithm)

    def __reduce__(self) -> tuple[type, tuple[Engine, Algorithm]]:
        return type(self), (self._engine, self._algorithm)

    def choose(self, algorithm: Algorithm) -> None:
        if algorithm not in ALGORITHMS:
            raise Radius2Error(
                f"unknown algorithm {quotable(algorithm, repr)} (choose from {', '.join(ALGORITHMS)})"
            )
        self._algorithm = algorithm
        self.choice.start_afresh()

    def engine_for(self, board: Board, rule: Rule, field: Field) -> Engine:
        if (kernel := kernel_for(rule, field)) is None:
            return "numpy"
        if self._engine == "auto":
            needed = _with_tables(loader.TREE if board.is_tree else kernel, rule)
            return "compiled" if all(each.is_loaded() for each in needed) else "numpy"
        return self._engine

    def step(
        self, board: Board, at: Moment, limit: int, *, may_skip: bool, is_charted: bool
    ) -> tuple[Board, Steps]:
        """A slice of work, and the board that holds the cells after it, which may be another."""
        kernel = kernel_for(at.rule, at.field)
        if at.field.has_edges or kernel is not loader.TILES:
            return self._on_tiles(board, at, limit, kernel)
        jump, may_compile = limit if may_skip else 1, self._engine != "numpy"
        if self._may_try_tree(board, at.rule) and self.choice.wants_tree(
            board, at.rule, jump, self._algorithm, may_compile=may_compile, is_charted=is_charted
        ):
            return self._on_tree(board, at, jump, is_charted)
        began = time.perf_counter()
        board, steps = self._on_tiles(board, at, limit, kernel)
        self.choice.note_tiles(board, steps.generations, time.perf_counter() - began)
        return board, steps

    def _may_try_tree(self, board: Board, rule: Rule) -> bool:
        """Not if that would stop to compile the tables' kernel, when nobody has asked for it."""
        is_free_choice = self._engine == self._algorithm == "auto" and not board.is_tree
        return not (is_free_choice and rule.proposal.as_lookup) or loader.RULE_TABLES.is_loaded()

    def _on_tree(self, board: Board, at: Moment, limit: int, is_charted: bool) -> tuple[Board, Steps]:
        may_give_up = self._algorithm == "auto"
        landing = self.choice.jump(
            at.rule, at.generation, limit, is_charted=is_charted, may_give_up=may_give_up
        )
        if landing is None:
            no_rows = np.zeros((0, len(Counts._fields)), np.int64)
            return board, Steps(0, no_rows, None, *self.choice.outlook(limit))
        outlook = self.choice.outlook(limit - landing.generations)
        steps = Steps(landing.generations, as_rows([landing.counts]), None, *outlook)
        return TreeBoard(landing.now, landing.before), steps

    def _on_tiles(
        self, board: Board, at: Moment, limit: int, kernel: loader.Loader | None
    ) -> tuple[Board, Steps]:
        compiled = kernel is not None and self._has_loaded(kernel, at.rule, limit * board.work)
        began = time.perf_counter()
        kind = best_board(at.rule, at.field, compiled=compiled)
        if isinstance(board, kind):
            best = board
        else:  # a tree's previous generation is not worth converting, as the step is about to replace it
            before = EMPTY if board.is_tree else board.planes(previous=True)
            best = kind(board.planes(), before, at.rule, at.field)
        outcomes = best.advance(at.rule, at.generation, limit, compiled=compiled)
        rows = np.empty((len(outcomes), len(Counts._fields)), np.int64)
        rows[:, 1:] = outcomes
        births, ordinary_deaths, _, crowding_deaths, _ = outcomes.T
        rows[:, 0] = at.population + np.cumsum(births - ordinary_deaths - crowding_deaths)
        if kernel and not compiled and self._engine == "auto":
            _time_without[kernel] += time.perf_counter() - began
        return best, Steps.through(rows)

    def _has_loaded(self, kernel: loader.Loader, rule: Rule, work: int) -> bool:
        """Whether the kernel is to do this work, after loading it if that is worth it and quick."""
        if self._engine != "auto":
            return self._engine == "compiled" and kernel.load()
        missing = [each for each in _with_tables(kernel, rule) if not each.is_loaded()]
        if not missing:
            return True
        rate = _LARGER_NUMPY_RATE if kernel is loader.LARGER else _NUMPY_RATE
        is_worth_it = work > (loader.WORTH_READING - _time_without[kernel]) * rate
        return is_worth_it and all(each.try_load() for each in missing)


def _with_tables(kernel: loader.Loader, rule: Rule) -> tuple[loader.Loader, ...]:
    return (kernel, loader.RULE_TABLES) if rule.proposal.as_lookup else (kernel,)
