"""A rule's machine code, called by itself on all 512 neighbourhoods."""

import ctypes
import random

import numpy as np
import pytest

from radius2_qt.model.engines.kernels.circuit_code import circuit_address
from radius2_qt.model.proposals.circuit import gates_for
from radius2_qt.model.proposals.tables import EVERYTHING, ORIENTATIONS, table_of
from radius2_qt.model.rule import Rule


def proposals_of(table):
    numbers = np.arange(512, dtype=np.int64)
    # A neighbourhood's number has its west cell highest, and a word has it lowest.
    rows = [sum((numbers >> 8 - 3 * dy - dx & 1) << dx for dx in range(3)) for dy in range(3)]
    target = np.zeros(512, np.int64)
    run = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 4, ctypes.c_int64)(circuit_address(table, target))
    run(*(array.ctypes.data for array in (target, *rows)), 512)
    return table_of(np.flatnonzero(target & 2).tolist())


def test_tables_that_need_hardly_any_gates():
    cells = [table_of(n for n in range(512) if n >> bit & 1) for bit in range(9)]
    for table in (0, EVERYTHING, 1, 1 << 511, *cells, EVERYTHING ^ cells[3], cells[0] ^ cells[5]):
        assert proposals_of(table) == table


@pytest.mark.parametrize("seed", range(3))
def test_random_tables_of_any_shape(seed):
    chance = random.Random(seed)
    classes = [min(way.image_of(n) for way in ORIENTATIONS) for n in range(512)]
    for _ in range(5):
        answers, mask = chance.getrandbits(512), chance.getrandbits(9)
        for judged_as in (range(512), classes, [n & mask for n in range(512)]):
            table = table_of(n for n, other in enumerate(judged_as) if answers >> other & 1)
            assert proposals_of(table) == table


@pytest.mark.parametrize(("rule", "most"), [("B2/S34H", 30), ("B2-a/S12", 55), ("B3/S2-i34q", 55)])
def test_a_rule_that_mostly_counts_has_few_gates(rule, most):
    assert len(gates_for(Rule.parse(rule).table)) <= most
