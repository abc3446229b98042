"""The oracle's step on arrays, which most tests rely on, against the rule written out cell by cell."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from radius2_qt.model.field import INFINITE, Edges, Field
from tests import oracle
from tests.samples import non_totalistic_rules, rules

SEEDS, SIDES = st.integers(0, 10**6), st.integers(1, 9)


def soup(width, height, seed):
    random = np.random.default_rng(seed)
    return {(x, y) for x, y in np.argwhere(random.random((width, height)) < random.random()).tolist()}


def check(live, rule, field):
    outcomes = oracle.outcomes(live, rule, field)
    after, tally = {at for at, name in outcomes.items() if name in oracle.LIVING}, Counter(outcomes.values())
    assert oracle.step(live, rule, field) == (after, (len(after), *(tally[name] for name in oracle.COUNTED)))


@pytest.mark.parametrize("edges", [Edges.TORUS, Edges.WALLED])
@given(rules() | non_totalistic_rules(), SIDES, SIDES, SEEDS)
def test_on_a_bounded_field(edges, rule, width, height, seed):
    check(soup(width, height, seed), rule, Field(edges, width, height))


@given(rules(least_birth=1) | non_totalistic_rules(least_birth=1), st.integers(0, 12), SIDES, SEEDS)
def test_on_the_plane_with_gaps_of_every_size(rule, across, down, seed):
    shifts = [(0, 0), (across, down), (-(10**30), 2)]
    live = {(x + dx, y + dy) for at, (dx, dy) in enumerate(shifts) for x, y in soup(4, 4, seed + at)}
    check(live, rule, INFINITE)
    check(set(), rule, INFINITE)
