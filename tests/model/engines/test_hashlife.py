"""HashLife against the tiles, the oracle and known values."""

import copy
import math
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from radius2_qt.errors import Radius2Error
from radius2_qt.formats import read
from radius2_qt.model import edits
from radius2_qt.model.cells.cell_set import moved
from radius2_qt.model.cells.quadtree import Quadtree
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.engines.hashlife import choice, engine, loading, memory
from radius2_qt.model.engines.hashlife.memory_cap import TREE_MEMORY, TreeMemoryError
from radius2_qt.model.engines.kernels import loader
from radius2_qt.model.field import INFINITE
from radius2_qt.model.forecast import Counts
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.machine import MIB
from radius2_qt.model.rule import LIFE, RADIUS_TWO, Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from tests import oracle
from tests.samples import ACORN, BLOCK, DATA, GLIDER, GUN, as_set, non_totalistic_rules, rules

RULES = st.one_of(rules(1), non_totalistic_rules(1))
PLACES = st.integers(-70, 70)
SOUPS = st.builds(
    soup,
    st.builds(Rect, PLACES, PLACES, st.integers(1, 14), st.integers(1, 14)),
    st.just(0.45),
    st.integers(0, 99),
)


def plane(cells, rule=LIFE, algorithm="hashlife", engine="compiled"):
    return Simulation.from_state(State(cells, rule, INFINITE), engine, algorithm)


def assert_same(tree, tiles):
    assert (tree.generation, tree.counts, tree.live()) == (tiles.generation, tiles.counts, tiles.live())
    area = tiles.bounds.grown(3)
    assert np.array_equal(tree.outcomes(area), tiles.outcomes(area))


@pytest.fixture(autouse=True)
def alone(monkeypatch):
    """Other tests' engines give up their memory at once."""
    monkeypatch.setattr(engine, "_IDLE_AFTER", -1)


@pytest.fixture
def collections(monkeypatch):
    """Gets an entry each time that garbage is collected."""
    seen, collect = [], memory.NodeMemory.collect
    monkeypatch.setattr(memory.NodeMemory, "collect", lambda *a, **k: seen.append(collect(*a, **k)))
    return seen


@settings(max_examples=40)
@given(SOUPS, RULES, st.integers(1, 9))
def test_it_follows_the_oracle(cells, rule, generations):
    simulation = plane(cells, rule)
    counts = simulation.step(generations)
    before = oracle.run(as_set(cells), rule, INFINITE, generations - 1)
    assert (as_set(simulation.live()), counts) == oracle.step(before, rule, INFINITE)


@given(SOUPS, RULES, st.lists(st.tuples(st.integers(1, 90), st.integers(0, 30)), max_size=3), st.booleans())
def test_it_follows_the_tiles_through_odd_jumps_interruptions_and_a_tiny_memory(
    cells, rule, jumps, is_cramped
):
    tree, tiles = plane(cells, rule), plane(cells, rule, "tiles")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "_FUEL", 7)
        patch.setattr(memory, "_FIRST_ROWS", 1)
        if is_cramped:
            patch.setattr(TREE_MEMORY, "nbytes", 600_000)
        for generations, slices in jumps:
            with patch.context() as hurry:
                hurry.setattr(engine, "_SLICE", 0)
                for _ in range(slices):  # of a longer jump, which is then given up
                    tree.jump(16 if is_cramped else 100)
                    if tree.generation > 150:
                        break
            tree.step(generations)
            tiles.step(tree.generation - tiles.generation)
            assert_same(tree, tiles)


@pytest.mark.parametrize("rule", [Rule.parse("B34/S34"), RADIUS_TWO, Rule.parse("B34-q/S34")])
def test_a_job_that_outgrows_the_cap_collects_garbage_and_stays_within_it(rule, collections, monkeypatch):
    monkeypatch.setattr(TREE_MEMORY, "nbytes", MIB)
    cells = soup(Rect(0, 0, 200, 200), 0.35, 1)
    tree, tiles = plane(cells, rule), plane(cells, rule, "tiles")
    while tree.generation < 777:
        tree.jump(777 - tree.generation)
        assert tree._stepper.choice._engine.nbytes <= MIB
    tiles.step(777)
    assert_same(tree, tiles)
    assert len(collections) > 1


def test_a_job_that_cannot_fit_stops_with_the_pattern_intact(monkeypatch):
    monkeypatch.setattr(TREE_MEMORY, "nbytes", MIB)
    cells = soup(Rect(0, 0, 300, 300), 0.35, 1)
    tree, tiles = plane(cells, RADIUS_TWO), plane(cells, RADIUS_TWO, "tiles")
    with pytest.raises(TreeMemoryError, match="more than its 1 MiB"):
        tree.step(10**12)
    tree.choose_algorithm("tiles")
    tree.step(1)
    tiles.step(tree.generation)
    assert_same(tree, tiles)


def test_a_lowered_cap_takes_effect_in_the_middle_of_a_jump(collections, monkeypatch):
    cells = soup(Rect(0, 0, 200, 200), 0.35, 1)
    tree, tiles = plane(cells, RADIUS_TWO), plane(cells, RADIUS_TWO, "tiles")
    tree.step(700)
    monkeypatch.setattr(TREE_MEMORY, "nbytes", MIB)
    tree.jump(300)
    assert tree._stepper.choice._engine.nbytes <= MIB
    tree.step(1000 - tree.generation)
    tiles.step(1000)
    assert_same(tree, tiles)
    assert collections


def test_engines_share_the_cap_and_an_idle_one_makes_way(monkeypatch):
    monkeypatch.setattr(TREE_MEMORY, "nbytes", 2 * MIB)
    first, second = (plane(soup(Rect(0, 0, 200, 200), 0.35, 1)) for _ in range(2))
    for simulation in (first, second, first, second):
        simulation.step(400)
        assert (
            sum(each._stepper.choice._engine.nbytes for each in (first, second) if each.generation) <= 2 * MIB
        )
    assert first.live() == second.live()


@pytest.mark.parametrize("periods", [10**9, 2**100, 10**60])
def test_the_gun_has_its_known_population(periods):
    simulation = plane(GUN, algorithm="auto")
    simulation.step(30 * periods)
    assert (simulation.population, simulation.algorithm) == (36 + 5 * periods, "hashlife")
    assert simulation.live().cropped(GUN.bounds) == GUN
    before = simulation.population
    counts = simulation.step()
    assert counts.population == before + counts.births - counts.ordinary_deaths


def test_a_ship_of_the_second_thought_flies_on_in_its_true_colours():
    ship, rule = read("xq46_brj").live, Rule.parse("B3/S23/Loss5/Crowd10")
    near, far, laps = plane(ship, rule, "tiles"), plane(ship, rule, "auto"), 10**20
    near.step(46)
    dx, dy = near.bounds.x - ship.bounds.x, near.bounds.y - ship.bounds.y
    near.step(17)
    assert far.step(46 * laps + 17) == near.counts
    area, offset = near.bounds.grown(3), (dx * (laps - 1), dy * (laps - 1))
    assert np.array_equal(far.outcomes(area.moved(*offset)), near.outcomes(area))
    x, y = area.centre
    ours, theirs = far.explain(x + offset[0], y + offset[1]), near.explain(x, y)
    assert (ours.last_step.sentence, ours.next.outcome) == (theirs.last_step.sentence, theirs.next.outcome)


def test_counts_beyond_64_bits():
    """Each cell of a full square has too many neighbours, but for the four corners."""
    state = read(DATA / "files" / "two_pow_60_cells.mc").to_state()
    assert state.population == 2**60
    side = 10**15
    simulation = plane(BLOCK, algorithm="auto")
    edits.invert(Rect(10**20, 0, side, side)).apply(simulation)
    assert simulation.step() == Counts(8 + 4 * (side - 2), 4 * (side - 2), side * side - 4)


def test_edits_far_out_are_undone_and_replayed():
    far = 10**15
    timeline = Timeline(plane(GLIDER, algorithm="auto"))
    timeline.seek(4 * far)
    assert timeline.world.live() == moved(GLIDER, far, far)
    timeline.edit(edits.move(timeline.world.bounds, -far, 0))
    timeline.edit(edits.paste(moved(BLOCK, -far, 0)))
    timeline.seek(8 * far)
    assert timeline.world.live() == moved(GLIDER, far, 2 * far) | moved(BLOCK, -far, 0)
    timeline.seek(4 * far - 4)
    assert timeline.world.live() == moved(GLIDER, far - 1, far - 1)
    timeline.seek(timeline.undo())
    assert (timeline.world.generation, timeline.world.live()) == (4 * far, moved(GLIDER, 0, far))


def test_a_copy_and_a_pickle_go_on_alike():
    simulation = plane(ACORN, algorithm="auto")
    simulation.step(10**12)
    twins = [copy.copy(simulation), pickle.loads(pickle.dumps(simulation))]
    assert {twin.step(7) for twin in twins} == {simulation.step(7)}
    assert simulation.population == 633


def test_a_tree_goes_back_to_tiles_when_it_boils():
    simulation = plane(soup(Rect(0, 0, 300, 300), 0.3, 1), RADIUS_TWO)
    simulation.step(2)
    simulation.choose_algorithm("auto")
    for _ in range(200):
        simulation.step()
    assert simulation.algorithm == "tiles"


def test_with_no_kernel_tiles_run_and_a_jump_is_refused():
    simulation = plane(GUN, algorithm="auto", engine="numpy")
    assert simulation.step(60).population == 46
    with pytest.raises(Radius2Error, match="needs HashLife, which needs the compiled kernel"):
        simulation.step(10**15)
    assert simulation.generation == 60


def test_a_small_run_never_loads_the_trees_kernel(monkeypatch):
    monkeypatch.setattr(loader, "TREE", loader.Loader("no_such_module"))
    assert plane(ACORN, algorithm="auto").step(5206).population == 633
    assert Simulation.from_state(read("[M2]\n.*$..*$***$\n").to_state(), "compiled").step(8).population == 5
    assert loader.TREE._failure is None


@pytest.mark.parametrize("side", [2**14, 2**40])
def test_a_vast_tree_waits_while_another_process_compiles(side, monkeypatch):
    monkeypatch.setattr(loader, "TREE", absent := loader.Loader())
    monkeypatch.setattr(absent, "_read_or_compile", lambda cached_only: not cached_only and pytest.fail())
    monkeypatch.setattr(loading, "_POLL", 0)
    simulation = Simulation.from_state(State(Quadtree.filled(Rect(0, 0, side, side)), LIFE, INFINITE))
    with absent.postponed():
        assert [simulation.jump(100).generations for _ in range(3)] == [0, 0, 0]
        assert simulation.algorithm == "hashlife"
        if side > 2**20:
            with pytest.raises(Radius2Error, match="still being compiled"):
                simulation.step()


def test_tiles_say_that_they_are_the_cause_of_a_refusal():
    simulation = Simulation.from_state(State(moved(GLIDER, 10**20, 0), LIFE, INFINITE), algorithm="tiles")
    with pytest.raises(Radius2Error, match="too large for tiles"):
        simulation.step()


def test_an_abandoned_pass_does_not_lose_hashlife_the_race(monkeypatch):
    loader.TREE.load()
    covered, slices = iter([10**11, 0, 0]), []
    monkeypatch.setattr(engine.HashLife, "work", lambda *_, **__: slices.append(None))
    monkeypatch.setattr(engine.HashLife, "covered", property(lambda _: next(covered)))
    simulation = Simulation.from_state(State(Quadtree.of(GUN), LIFE, INFINITE))
    assert [simulation.jump(10**12).generations for _ in range(3)] == [0, 0, 0]
    assert len(slices) == 3


def test_a_lost_trial_hands_its_finished_passes_to_the_tiles(monkeypatch):
    loader.TREE.load()
    monkeypatch.setattr(choice, "_SHORTEST_TRIAL", math.inf)
    monkeypatch.setattr(choice, "_WORTH_TRYING", 0)
    monkeypatch.setattr(choice, "_LANDING", 0)
    cells = soup(Rect(0, 0, 200, 200), 0.3, 1)
    simulation, tiles = plane(Quadtree.of(cells), RADIUS_TWO, "auto"), plane(cells, RADIUS_TWO, "tiles")
    race = simulation._stepper.choice
    while not race._engine or race._engine.passed < 20:
        simulation.jump(10**5, is_charted=False)

    race._trial.allowance, passed = -math.inf, race._engine.passed
    assert simulation.jump(10**5, is_charted=False).generations == passed + 1
    simulation.jump(3)
    tiles.step(simulation.generation)
    assert simulation.algorithm == "tiles"
    assert_same(simulation, tiles)
