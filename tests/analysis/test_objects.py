import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from radius2_qt.analysis import matching
from radius2_qt.analysis.naming import common_name, speed_text
from radius2_qt.analysis.objects import debris
from radius2_qt.analysis.objects.counting import StartResult
from radius2_qt.analysis.objects.debris import debris_of
from radius2_qt.analysis.objects.facts import describe
from radius2_qt.analysis.objects.grouping import islands
from radius2_qt.analysis.objects.orbits import orbit_of, points_of, shape_of
from radius2_qt.analysis.objects.separation import separate
from radius2_qt.assets import resource
from radius2_qt.errors import Radius2Error
from radius2_qt.formats.apgcode import decode
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import LIFE, RADIUS_TWO, Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from tests import oracle
from tests.census_reference import objects_from
from tests.samples import ACORN, BLINKER, BLOCK, GLIDER, R_PENTOMINO, T_TETROMINO, as_cells, as_set

CROSS = "xp3_ss333sszw333"
SLOW_SHIP = "xq46_brj"
NAMES = json.loads(resource("names.json").read_text(encoding="utf-8"))
CALM_RULES = [LIFE, Rule(loss=5, crowding=10), Rule(loss=4, crowding=9), Rule(loss=0, crowding=5)]


def named(cells, rule):
    return {common_name(code) or code: count for code, count in objects_from(cells, rule).objects.items()}


def stepped(cells, rule, generations):
    simulation = Simulation.from_state(State(cells, rule, INFINITE))
    simulation.step(generations)
    return simulation.live()


def test_the_r_pentomino_leaves_its_known_objects():
    known = {"block": 8, "glider": 6, "blinker": 4, "beehive": 4, "boat": 1, "ship": 1, "loaf": 1}
    assert named(R_PENTOMINO, LIFE) == known


def test_the_cross_is_one_object_and_a_traffic_light_is_four():
    assert objects_from(T_TETROMINO, RADIUS_TWO) == StartResult("settled", {CROSS: 1})
    assert named(T_TETROMINO, LIFE) == {"blinker": 4}


@pytest.mark.parametrize("rule", [LIFE, RADIUS_TWO])
@pytest.mark.parametrize("distance", [3, 4, 5, 6, 10**9])
def test_two_blocks_are_two(rule, distance):
    assert named(BLOCK | BLOCK.moved(distance, 0), rule) == {"block": 2}


def test_parts_that_need_each_other_stay_together_beside_one_that_does_not():
    tables = decode("xs12_raar")
    assert named(tables | BLOCK.moved(5, 6), LIFE) == {"table on table": 1, "block": 1}


def test_ships_that_fly_together_are_counted_apart():
    assert named(GLIDER | GLIDER.moved(5, 0), LIFE) == {"glider": 2}


def test_a_ship_that_will_hit_something_has_not_left():
    assert debris_of(GLIDER | BLOCK.moved(900, 900), LIFE, 63) is None
    assert debris_of(GLIDER | BLOCK.moved(900, 880), LIFE, 63)
    assert debris_of(GLIDER | BLOCK.moved(-900, -900), LIFE, 63)


def test_long_periods_and_their_mixtures():
    slow_ship = Rule(loss=4, crowding=10)
    assert describe(SLOW_SHIP, slow_ship).period == 46
    assert objects_from(decode(SLOW_SHIP), slow_ship).objects == {SLOW_SHIP: 1}
    several = decode("xp15_4r4z4r4") | decode("xp8_gk2gb3z11").moved(0, 15) | GLIDER.moved(40, 40)
    assert named(several, LIFE) == {"pentadecathlon": 1, "figure eight": 1, "glider": 1}


def test_deaths_and_explosions():
    assert objects_from(NO_CELLS, LIFE) == objects_from(R_PENTOMINO, RADIUS_TWO) == StartResult("settled", {})
    assert objects_from(soup(Rect(0, 0, 16, 16), 0.5, 1), RADIUS_TWO) == StartResult("exploded", {})
    assert objects_from(ACORN, LIFE).fate == "settled"


def test_life_soups_give_the_shares_that_lifelib_does():
    objects = Counter()
    for seed in range(500, 1000):
        objects.update(named(soup(Rect(0, 0, 16, 16), 0.5, seed), LIFE))
    lifelib = {"block": 30.7, "blinker": 28.7, "beehive": 16.5, "glider": 8.9, "loaf": 4.7, "boat": 4.4}
    assert {name: 100 * objects[name] / objects.total() for name in lifelib} == pytest.approx(lifelib, abs=1)
    assert objects.total() / 500 == pytest.approx(21.6, abs=2)


@given(st.sampled_from(CALM_RULES), st.integers(0, 10**6))
def test_debris_predicts_the_future(rule, seed):
    cells = stepped(soup(Rect(0, 0, 10, 10), 0.4, seed), rule, 150)
    if debris := debris_of(cells, rule, 63):
        assert debris.after(1001).occupied == stepped(cells, rule, 1001)


@given(
    st.sampled_from([*CALM_RULES, RADIUS_TWO]),
    st.lists(st.sampled_from([BLOCK, BLINKER, decode("xs5_253"), decode(CROSS)]), min_size=2, max_size=2),
    st.integers(3, 9),
    st.integers(-4, 4),
)
def test_separated_parts_evolve_alone_as_they_do_together(rule, pair, dx, dy):
    cells = stepped(pair[0] | pair[1].moved(dx, dy), rule, 12)
    orbit = cells and orbit_of(shape_of(points_of(cells)), rule)
    if orbit:
        parts = [set(map(tuple, part.tolist())) for part in separate(orbit)]
        whole = set().union(*parts)
        assert as_cells(whole).at_origin() == cells.at_origin()
        for _ in range(orbit.period):
            whole, *parts = (oracle.run(live, rule, INFINITE, 1) for live in (whole, *parts))
            assert sorted(cell for part in parts for cell in part) == sorted(whole)


@given(st.sets(st.tuples(st.integers(-12, 12), st.integers(-12, 12)), min_size=1), st.integers(1, 4))
def test_islands_are_those_of_a_flood_fill(live, distance):
    xs, ys = as_cells(live).points()
    labels = dict(zip(zip(xs.tolist(), ys.tolist(), strict=True), islands(xs, ys, distance), strict=True))
    flooded, grown = set(), {min(live)}
    while grown != flooded:
        flooded = grown
        grown = flooded | {(x + dx, y + dy) for x, y in flooded for dx, dy in oracle.square(distance)} & live
    assert flooded == {cell for cell in live if labels[cell] == labels[min(live)]}


OUR_OWN = {apgcode for apgcode, name in NAMES.items() if "crystal" in name} | {
    "xp3_ss333sszw333",
    "xp2_raaaar",
    "xp4_2aha2",
    "xp3_8k21212k8z124848421",
    "xp4_199iig",
    "xp5_76rrcs",
    "xp10_ccwuvuwcczy11",
    "xp14_7s11s7z714417",
    "xp19_atuo8zavll4ezanf32",
    "xp26_8k2124kczw742",
    "xp44_fm213npz2332113",
    "xp110_y1rojugujorz5d8bvqledjdelqvb8d5zab1dflqnrsrnqlfd1bazy1d1c707c1d",
    "xs9_44v44",
    "xs10_4vaa",
    "xs12_327723",
    "xs12_b7ed",
    "xs24_g8omdpicz12453",
}


@pytest.mark.parametrize("code", NAMES)
def test_each_name_has_a_canonical_code_in_any_phase_and_orientation(code):
    rule = RADIUS_TWO if code in OUR_OWN else LIFE
    cells = stepped(decode(code).flipped_top_bottom().transposed().moved(-77, 55), rule, 1)
    assert objects_from(cells, rule).objects == {code: 1}


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        ("eater 1", "OO.. O.O. ..O. ..OO"),
        ("aircraft carrier", "OO.. O..O ..OO"),
        ("snake", "OO.O O.OO"),
        ("hat", "..O.. .O.O. .O.O. OO.OO"),
        ("toad", ".OOO OOO."),
        ("beacon", "OO.. OO.. ..OO ..OO"),
        ("clock", "..O. O.O. .O.O .O.."),
        ("lightweight spaceship", ".O..O O.... O...O OOOO."),
        ("pulsar", "O.O.O O...O O...O O...O O.O.O"),
    ],
)
def test_well_known_pictures(name, picture):
    assert named(Cells.from_picture(picture), LIFE) == {name: 1}


def test_describe():
    facts = describe("xq4_6frc", RADIUS_TWO)
    assert (facts.name, facts.kind, facts.speed) == ("lightweight spaceship", "spaceship", "c/2 orthogonal")
    assert oracle.run(as_set(facts.cells), RADIUS_TWO, INFINITE, 4) == as_set(
        facts.cells.moved(facts.dx, facts.dy)
    )


@pytest.mark.parametrize("code", ["xq4_27dee6", "xp15_4r4z4r4", "xp4_7", "xp4_153", "xp0_7", "xs0_0", "7"])
def test_describe_refuses_what_the_rule_does_not_bear_out(code):
    with pytest.raises(Radius2Error):
        describe(code, RADIUS_TWO)


def test_speeds():
    speeds = [speed_text(*move) for move in [(2, 0, 0), (1, 0, -1), (5, 2, 0), (12, 3, -3), (6, 1, -2)]]
    assert speeds == [None, "c orthogonal", "2c/5 orthogonal", "c/4 diagonal", "(2,1)c/6 oblique"]


def test_no_proof_of_settling_is_tried_on_too_many_cells(monkeypatch):
    blocks = BLOCK | BLOCK.moved(20, 0)
    assert len(debris.debris_of(blocks, LIFE, 63).orbits) == 2
    monkeypatch.setattr(matching, "MOST_POINTS", 7)
    assert debris.debris_of(blocks, LIFE, 63) is None
