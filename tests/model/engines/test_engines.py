import json

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from radius2_qt.errors import Radius2Error, TooLargeError
from radius2_qt.model.cells import tiles
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.field import INFINITE, Edges, Field
from radius2_qt.model.forecast import Outcome
from radius2_qt.model.rule import LIFE, RADIUS_TWO, Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from tests import oracle
from tests.samples import (
    ACORN,
    BLINKER,
    BLOCK,
    DATA,
    GLIDER,
    R_PENTOMINO,
    as_set,
    non_totalistic_rules,
    rules,
)

VECTORS = json.loads((DATA / "rule-vectors.json").read_text())
EDGES = st.sampled_from([Edges.TORUS, Edges.WALLED])
# Round the ends of words, of 56 cells and of 64 bits, and of strips.
WIDTHS = st.one_of(st.integers(5, 12), st.integers(53, 66), st.integers(110, 130), st.integers(167, 172))
SHAPES = st.one_of(st.tuples(WIDTHS, st.integers(5, 9)), st.tuples(st.integers(5, 7), st.integers(250, 262)))
DENSITIES = st.sampled_from([0.1, 0.3, 0.5, 0.8, 1])


def rows_of(simulation, generations):
    rows = []
    while len(rows) < generations:
        rows += simulation.advance(generations - len(rows)).tolist()
    return rows


@pytest.mark.parametrize("case", VECTORS["cells"], ids=lambda case: case["why"])
def test_known_cells(case, engine):
    rows = [[mark == "O" for mark in row] for row in case["rows"]]
    simulation = Simulation(rows, case["rule"], "walled:7x7", engine=engine)
    report = simulation.inspect(3, 3)
    for name in ("alive", "neighbors", "proposal", "current", "projected", "delta"):
        assert getattr(report, name) == case[name]
    assert str(report.outcome) == case["outcome"]
    simulation.step()
    assert simulation.cells()[3, 3] == (case["outcome"] in oracle.LIVING)


@pytest.mark.parametrize("case", VECTORS["runs"], ids=lambda case: f"{case['rule']} {case['field']}")
def test_known_runs(case, engine):
    simulation = Simulation.random(case["density"], case["seed"], case["rule"], case["field"], engine=engine)
    assert simulation.population == case["population0"]
    assert simulation.step(case["generations"])._asdict() == case["last"]
    assert "".join(".O"[alive] for alive in simulation.cells()[0].tolist()) == case["first_row"]


def check_against_oracle(state):
    assume(state.rule.cycle == (state.rule,))  # plain B0 is not taken literally: see test_families.py
    simulations = [Simulation.from_state(state, engine) for engine in ("numpy", "compiled")]
    live = as_set(state.live)
    for _ in range(3):
        live, counts = oracle.step(live, state.rule, state.field)
        for simulation in simulations:
            assert simulation.step() == counts
            assert as_set(simulation.live()) == live


@given(rules(), EDGES, SHAPES, DENSITIES, st.integers(0, 999))
def test_bounded_fields_follow_the_oracle(rule, edges, shape, density, seed):
    field = Field(edges, *shape)
    check_against_oracle(State(soup(field.rect, density, seed), rule, field))


@given(rules(1), st.integers(-14, 4), st.integers(-14, 4), DENSITIES, st.integers(0, 999))
def test_the_plane_follows_the_oracle(rule, x, y, density, seed):
    check_against_oracle(State(soup(Rect(x, y, 12, 12), density, seed), rule, INFINITE))


@given(non_totalistic_rules(), EDGES, SHAPES, DENSITIES, st.integers(0, 999))
def test_any_table_follows_the_oracle_on_bounded_fields(rule, edges, shape, density, seed):
    field = Field(edges, *shape)
    check_against_oracle(State(soup(field.rect, density, seed), rule, field))


@given(non_totalistic_rules(1), st.integers(-14, 4), st.integers(-14, 4), DENSITIES, st.integers(0, 999))
def test_any_table_follows_the_oracle_on_the_plane(rule, x, y, density, seed):
    check_against_oracle(State(soup(Rect(x, y, 12, 12), density, seed), rule, INFINITE))


@pytest.mark.parametrize(("dx", "dy"), oracle.square(1))
def test_a_table_that_copies_one_neighbour_slides_the_field(dx, dy, engine):
    digit = 3 * (dy + 1) + dx + 1
    rule = Rule.from_table(sum(1 << n for n in range(512) if f"{n:09b}"[digit] == "1"))
    simulation = Simulation.from_state(State(ACORN, rule, INFINITE), engine)
    simulation.step(60)
    assert simulation.live() == ACORN.moved(-60 * dx, -60 * dy)


@pytest.mark.parametrize("edges", [Edges.TORUS, Edges.WALLED])
@pytest.mark.parametrize("rule", ["B3/S23/Loss5/Crowd12", "B013/S028/Loss2/Crowd15", "B36/S23", "B2-a/S12"])
def test_every_width_and_height_follows_the_oracle(edges, rule):
    """The kernel has a path for each of these rules. numpy meets a field's edges in one way under all."""
    rule, wall = Rule.parse(rule), 0 if edges == Edges.TORUS else 2
    engines = ["compiled", "numpy"] if rule == RADIUS_TWO else ["compiled"]
    for side in [*range(5, 180), *range(250, 265), *range(500, 520)]:
        for width, height in ((side, 6), (6, side)):
            cells, inside = np.zeros((height + wall, width + wall), bool), np.s_[:height, :width]
            cells[inside] = np.random.default_rng(side).random((height, width)) < 0.4
            start = State(Cells.from_array(cells[inside]), rule, Field(edges, width, height))
            for _ in range(2):
                cells, counts = oracle.array_step(cells, rule, inside)
            for engine in engines:
                simulation = Simulation.from_state(start, engine)
                assert (simulation.step(2), simulation.live()) == (counts, Cells.from_array(cells))


@pytest.mark.parametrize(
    "field", ["torus:60x2073", "torus:113x1028", "walled:40x1793", "torus:57x129", "walled:58x512"]
)
@pytest.mark.parametrize(("rule", "machines"), [(RADIUS_TWO, [2, 8]), ("B3/S2-i34q/Loss5/Crowd12", [3])])
def test_engines_agree_where_threads_share_the_field(field, rule, machines, monkeypatch):
    monkeypatch.setattr("radius2_qt.model.engines.kernels.bounded._CELLS_PER_THREAD", 1)
    rows = rows_of(slow := Simulation.random(0.3, 5, rule, field, engine="numpy"), 200)
    for cores in machines:
        monkeypatch.setattr("radius2_qt.model.engines.kernels.bounded.CORES", cores)
        assert rows_of(fast := Simulation.random(0.3, 5, rule, field, engine="compiled"), 200) == rows
        assert np.array_equal(slow.outcomes(slow.bounds), fast.outcomes(slow.bounds))
        assert slow.live() == fast.live()


@given(
    rules(1) | non_totalistic_rules(1),
    st.integers(-70, 10),
    st.integers(-70, 10),
    st.integers(0, 999),
    st.sampled_from(["numpy", "compiled"]),
)
def test_the_plane_equals_a_walled_field_too_large_to_touch(rule, x, y, seed, engine):
    start = State(soup(Rect(x, y, 30, 30), 0.3, seed), rule, INFINITE)
    plane = Simulation.from_state(start, engine)
    walled = Simulation.from_state(start.on_field(Field(Edges.WALLED, 300, 300)), "compiled")
    assert rows_of(plane, 40) == rows_of(walled, 40)
    assert plane.live().moved(150, 150) == walled.live()


@pytest.mark.parametrize("rule", [LIFE, Rule(loss=7, crowding=11)], ids=str)
def test_sleeping_tiles_keep_their_counts_and_wake_in_time(rule, engine):
    debris = Cells.union(BLINKER.moved(x, y) for x in (53, 110, 167) for y in (55, 112, 168))
    start = State(debris | GLIDER | R_PENTOMINO.moved(-60, 100), rule, INFINITE)
    plane = Simulation.from_state(start, engine)
    walled = Simulation.from_state(start.on_field(Field(Edges.WALLED, 800, 800)), "compiled")
    assert rows_of(plane, 500) == rows_of(walled, 500)
    assert plane.live().moved(400, 400) == walled.live()


@given(rules(), EDGES, st.integers(0, 999))
def test_colours_and_inspector_follow_the_oracle(rule, edges, seed):
    assume(rule.cycle == (rule,))
    field = Field(edges, 7, 5)
    simulation = Simulation.random(0.45, seed, rule, field)
    expected = oracle.outcomes(as_set(simulation.live()), rule, field)
    assert {position: str(simulation.inspect(*position).outcome) for position in expected} == expected
    simulation.step()
    simulation.rule = "B1/S1"  # the colours still tell of the step that was taken
    outcomes = simulation.outcomes(field.rect)
    assert {(x, y): str(Outcome(outcomes[y, x])) for x, y in expected} == expected


def test_unstepped_and_painted_cells_are_established_life():
    simulation = Simulation.from_state(State(BLINKER.moved(0, 1), RADIUS_TWO, INFINITE))
    area = Rect(0, 0, 3, 3)
    assert simulation.outcomes(area)[1].tolist() == [Outcome.SURVIVES] * 3
    simulation.step()
    simulation.repaint(draw=Cells.from_picture("OO"), erase=Cells.from_picture("O", 0, 1))
    assert simulation.outcomes(area).tolist() == [
        [Outcome.SURVIVES, Outcome.SURVIVES, Outcome.STAYS_DEAD],
        [Outcome.STAYS_DEAD, Outcome.SURVIVES, Outcome.ORDINARY_DEATH],
        [Outcome.STAYS_DEAD, Outcome.BIRTH, Outcome.STAYS_DEAD],
    ]
    assert simulation.population == 4


def test_the_acorn_has_633_cells_at_generation_5206():
    assert Simulation.from_state(State(ACORN, LIFE, INFINITE), "compiled").step(5206).population == 633


def test_gliders_far_apart_cost_only_their_own_tiles(engine):
    start = GLIDER | GLIDER.moved(10**9, -(10**9))
    simulation = Simulation.from_state(State(start, RADIUS_TWO, INFINITE), engine)
    simulation.step(400)
    assert simulation.live() == start.moved(100, 100)
    with pytest.raises(TooLargeError, match="too many for an array"):
        simulation.cells()


def test_the_memory_limit_stops_the_run_with_the_pattern_intact(engine, monkeypatch):
    start = State(soup(Rect(0, 0, 40, 40), 0.3, 1), RADIUS_TWO, INFINITE)
    simulation = Simulation.from_state(start, engine)
    with monkeypatch.context() as patch:
        patch.setattr(tiles, "MAX_TILES", 12)
        with pytest.raises(TooLargeError, match="memory limit"):
            simulation.step(10_000)
    unlimited = Simulation.from_state(start, "compiled")
    assert unlimited.step(simulation.generation) == simulation.counts
    assert unlimited.live() == simulation.live()


def test_b0_with_a_second_thought_is_refused_on_the_plane():
    simulation = Simulation.from_state(State(BLOCK, LIFE, INFINITE))
    with pytest.raises(Radius2Error, match="B0"):
        simulation.rule = "B03/S23/Loss5"
    assert simulation.rule == LIFE


def test_changing_the_rule_compiles_no_kernel():
    from radius2_qt.model.engines.kernels import bounded, plane

    for rule in ("B3/S23", "B36/S125/Loss0/Crowd3", "B2/S/Loss9/Crowd24", "B2-a/S12", "tlife/Loss4"):
        for field in ("torus:9x70", "walled:200x5", "infinite"):
            Simulation(np.eye(4), rule, field, engine="compiled").step(2)
    assert [len(k.signatures) for k in (bounded._advance, plane._advance, plane._load)] == [1, 1, 1]
