"""Guns, puffers and rakes, held to their published periods and output."""

import json

import pytest

from radius2_qt.analysis.identify import identify
from radius2_qt.cli import main
from radius2_qt.formats import read
from radius2_qt.formats.apgcode import decode
from radius2_qt.formats.writing import one_line_rle
from radius2_qt.library.patterns import patterns
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import LIFE, RADIUS_TWO, Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State
from tests.samples import BLINKER, GLIDER, R_PENTOMINO


def cells(rle):
    return read(rle).live.at_origin()


GOSPER, SIMKIN, TEN_CELLS, FIGURE_EIGHT = (
    patterns()[name].cells
    for name in ("Gosper glider gun", "Simkin glider gun", "Ten-cell growth", "Figure eight")
)
GALAXY = patterns()["Kok's galaxy"].cells
#: Bill Gosper, 1971.
NEW_GUN = cells(
    "25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$2o16b2o$13b2o2b2o4$"
    "13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!"
)
#: Michael Simkin's gun with a snake for its eater. The snake holds a boat after every second glider.
SNAKE_SIMKIN = cells(
    "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo5$24bob2o$24b2obo!"
)
#: After Dieter Leithner, 1997.
MWSS_GUN = cells(
    "7bo$2b2o3bobo4bo$2bo2b2o2bobob2obo2b3o2b2o$4b2o7b2obobob2o2b2o$3b3o7bo7b3o9bo$23bo7b3o$23bo6bo8b3o$30b2o"
    "7bo2bo$9b2o14bo13bo$9b2o13bo14bo3bo$25b2o12bo$24bobo13bobo2$23bobo5b3o$24bo5bo2bo14b2o$2o12b3o7bo6b2o11b"
    "2obobo$2o11bo3bo26b2obo$13b2ob2o30bo$33b2o9b2ob2o$30b2o13bobo$45bobo$46bo$13b2ob2o13bobo$2o11bo3bo13b2o$"
    "2o12b3o$27b2o$27bobo$29bo$29b2o2$9b2o$9b2o2$23bo$23bo$3b3o7bo7b3o$4b2o7b2obobob2o2b2o$2bo2b2o2bobob2obo2"
    "b3o2b2o$2b2o3bobo4bo$7bo!"
)
#: The first known rake.
SPACE_RAKE = cells(
    "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$"
    "18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"
)
#: Robert Wainwright, 1984. Its blinkers lie too close to be told apart by distance.
BLINKER_PUFFER = cells("3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!")
#: Of the kind that Hartmut Holzwart found in 1993.
TUBSTRETCHER = cells("7b3o$7bo$8bo$10b2o$11bo2$8b2o3bo$3o5b2o2bobo$o6bobo3bo$bo4b2o$3b4obo$4b2o!")
#: Tim Coe.
SPACEFILLER = cells(
    "18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$4o5bobo4bo3bob3o$o3b2o"
    "bob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$bo2b2obo2bo2bo2b2obob2o3bo$o5b2o3bobobo3b2o5bo$"
    "o3b2obob2o2bo2bo2bob2o2bo$4o5bobobobobobo$10b2obo2bo2bob2o2bo$13bo5b2o5bo$b2o9b2ob3obob2o3bo$2b3obo3bo4b"
    "obo5b4o$2b2o3bobo4bo$2b2obobobobo4bo$5bobo2bobo3bo$4b2obo2b3o2bo$6b2o4b3o$7b3o$8bo!"
)
#: Doug Petrie. It becomes the glider-producing switch engine.
TIME_BOMB = cells("bo11b2o$obo4bo6bo$7bo4bo$2bo2bo3bo2bo$2b2o6bo$3bo!")
ONE_GLIDER = {"xq4_153": 1}


def growth(start, rule=LIFE, generation=0):
    verdict = identify(State(start, rule, INFINITE, generation))
    assert verdict.fate == "grows"
    assert ("quadratically" in verdict.evidence) == (start is SPACEFILLER)
    return tuple(verdict.growth.values())


def after(start, generations):
    simulation = Simulation.from_state(State(start, LIFE, INFINITE))
    simulation.step(generations)
    return simulation.live()


KNOWN = {
    "Gosper": (GOSPER, ("gun", 30, ONE_GLIDER)),
    "Simkin": (SIMKIN, ("gun", 120, ONE_GLIDER)),
    "new gun": (NEW_GUN, ("gun", 46, ONE_GLIDER)),
    "twice the period of its stream": (SNAKE_SIMKIN, ("gun", 240, {"xq4_153": 2})),
    "ships that swell and shrink in step": (MWSS_GUN, ("gun", 44, {"xq4_27dee6": 1})),
    "space rake": (SPACE_RAKE, ("rake", 20, ONE_GLIDER)),
    "blinker puffer": (BLINKER_PUFFER, ("puffer", 8, {"xp2_7": 1})),
    "twice the period of its population": (TEN_CELLS, ("puffer", 288, {"xs4_33": 8})),
    "wickstretcher": (TUBSTRETCHER, (None, None, None)),
    "spacefiller": (SPACEFILLER, (None, None, None)),
    "a gun and a rake": (
        GOSPER | SPACE_RAKE.transposed().flipped_top_bottom().moved(-60, -20),
        (None, None, None),
    ),
}


@pytest.mark.parametrize(("start", "known"), KNOWN.values(), ids=KNOWN)
def test_known_growth(start, known):
    assert growth(start) == known


COMPANY = {
    "turned, in another phase": after(GOSPER, 17).transposed().flipped_top_bottom(),
    "gliders in flight": after(GOSPER, 200),
    "an oscillator of another period": GOSPER | FIGURE_EIGHT.moved(0, -14),
    "oscillators that outweigh it": Cells.union([GOSPER, *(GALAXY.moved(20 * n, -30) for n in range(4))]),
    "a stray glider": GOSPER | GLIDER.moved(60, 0) | BLINKER.moved(-9, 0),
    "a blinker in the way": GOSPER | BLINKER.moved(44, 30),
    "far away": GOSPER.moved(-(10**9), 3 * 10**9),
}


@pytest.mark.parametrize("start", COMPANY.values(), ids=COMPANY)
def test_a_gun_is_the_same_in_any_company(start):
    assert growth(start) == ("gun", 30, ONE_GLIDER)


def test_two_guns_count_as_one():
    assert growth(GOSPER | GOSPER.flipped_top_bottom().moved(0, -9)) == ("gun", 30, {"xq4_153": 2})


@pytest.mark.parametrize(
    ("start", "rule"),
    [
        (Planes.of(GOSPER, 3), "LifeHistory"),
        (Planes.of(GOSPER) ^ Planes.of(BLINKER.moved(0, -9), 6), "LifeHistory"),
        (GOSPER, "AntiLife"),
        (GOSPER, "B3/S23/Loss24/Crowd22"),
    ],
)
def test_a_gun_in_other_rules(start, rule):
    assert growth(start, Rule.parse(rule), generation=7) == ("gun", 30, ONE_GLIDER)


def test_a_puffer_may_send_out_spaceships_too():
    kind, period, emits = growth(TIME_BOMB)
    assert (kind, period, emits["xq4_153"], sum(emits.values())) == ("puffer", 384, 1, 13)


@pytest.mark.parametrize(
    ("rle", "rule", "kind"),
    [("4o2$bobo$bobo2$4o!", "B013468/S02", "gun"), ("ob2o$2obo$2bo!", "345/2/4", "rake")],
)
def test_where_objects_have_no_apgcodes_the_period_is_still_the_least(rle, rule, kind):
    state = State(cells(rle), Rule.parse(rule), INFINITE)
    verdict, simulation = identify(state, 600), Simulation.from_state(state, "numpy")
    assert (verdict.growth["kind"], verdict.growth["emits"]) == (kind, None)
    period, speed = verdict.growth["period"], (verdict.dx or 0) // verdict.growth["period"]
    simulation.step(100)
    engine, seen = Rect(100 * speed, 0, 4, 6).grown(12), []
    for age in range(period + 1):
        seen.append(simulation.states(engine.moved(speed * age, 0)).tolist())
        simulation.step()
    assert seen.index(seen[0], 1) == period


def test_a_puffer_has_its_speed_and_a_gun_none():
    rake, gun = (identify(State(start, LIFE, INFINITE)) for start in (SPACE_RAKE, GOSPER))
    assert (rake.title, rake.speed, rake.dx, rake.dy) == ("Rake", "c/2 orthogonal", 10, 0)
    assert (
        rake.sentence == "It moves 10 cells right every 20 generations, and sends out 1 glider in that time."
    )
    assert (gun.speed, gun.dx, gun.rows()["Emits"]) == (None, None, "1 × glider")


def test_only_what_grows_has_growth():
    assert growth(soup(Rect(0, 0, 16, 16), 0.5, 1), RADIUS_TWO) == (None, None, None)
    eaten = GOSPER | Cells.from_picture("OO.. O.O. ..O. ..OO", 54, 40)
    for start, fate in ((eaten, "oscillator"), (R_PENTOMINO, "settles"), (decode("xq4_153"), "spaceship")):
        verdict = identify(State(start, LIFE, INFINITE))
        assert (verdict.fate, verdict.growth) == (fate, None)


def test_the_command_gives_it(tmp_path, capsys):
    path = tmp_path / "gun.rle"
    path.write_text(f"x = 0, y = 0\n{one_line_rle(GOSPER)}")
    assert main.perform(main.parse(["identify", str(path), "--json"])) == 0
    assert json.loads(capsys.readouterr().out)["growth"] == {"kind": "gun", "period": 30, "emits": ONE_GLIDER}
