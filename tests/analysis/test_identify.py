import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from radius2_qt.analysis.identify import identify
from radius2_qt.cli import main
from radius2_qt.formats import read
from radius2_qt.formats.apgcode import decode
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.engines.kernels import loader
from radius2_qt.model.field import DEFAULT_FIELD, INFINITE, Field
from radius2_qt.model.rule import LIFE, RADIUS_TWO, Rule
from radius2_qt.model.state import State
from radius2_qt.progress import Cancelled
from tests import oracle
from tests.census_reference import objects_from
from tests.samples import ACORN, BLINKER, BLOCK, DATA, GLIDER, R_PENTOMINO, T_TETROMINO, as_set, rules

DIEHARD = Cells.from_picture("......O. OO...... .O...OOO")
RABBITS = Cells.from_picture("O...OOO OOO..O. .O.....")
LIDKA = Cells.from_picture(
    ".O....... O.O...... .O....... " + "......... " * 7 + "........O ......O.O .....OO.O ......... ....OOO.."
)
SWITCH_ENGINE_SEED = Cells.from_picture("OOO.O O.... ...OO .OO.O O.O.O")
GOSPER_GUN = Cells.from_picture("""
    ........................O...........
    ......................O.O...........
    ............OO......OO............OO
    ...........O...O....OO............OO
    OO........O.....O...OO..............
    OO........O...O.OO....O.O...........
    ..........O.....O.......O...........
    ...........O...O....................
    ............OO......................
""")
EATER = Cells.from_picture("OO.. O.O. ..O. ..OO")


def facts(cells, rule=LIFE, field=INFINITE, generation=0, **options):
    verdict = identify(State(cells, rule, field, generation), **options)
    return verdict.fate, verdict.from_generation, verdict.period, verdict.dx, verdict.dy, verdict.population


@pytest.mark.parametrize(
    ("cells", "rule", "known"),
    [
        (NO_CELLS, LIFE, ("dies", 0, None, None, None, 0)),
        (DIEHARD, LIFE, ("dies", 130, None, None, None, 0)),
        (R_PENTOMINO, RADIUS_TWO, ("dies", 46, None, None, None, 0)),
        (decode("xp15_4r4z4r4"), LIFE, ("oscillator", 0, 15, 0, 0, 12)),
        (BLOCK, RADIUS_TWO, ("still", 0, 1, 0, 0, 4)),
        (T_TETROMINO, RADIUS_TWO, ("oscillator", 9, 3, 0, 0, 24)),
        (GLIDER.moved(10**9, -(10**9)), RADIUS_TWO, ("spaceship", 0, 4, 1, 1, 5)),
        (GLIDER | BLOCK.moved(-20, 0), LIFE, ("settles", 0, 1, None, None, 9)),
        (GLIDER | Cells.from_picture(".O. O.. OOO", -12), LIFE, ("settles", 0, None, None, None, 10)),
        (R_PENTOMINO, LIFE, ("settles", 1103, 2, None, None, 116)),
        (ACORN, LIFE, ("settles", 5206, 2, None, None, 633)),
        (RABBITS, LIFE, ("settles", 17_331, 2, None, None, 1744)),
        (LIDKA, LIFE, ("settles", 29_055, 2, None, None, 1625)),
    ],
)
def test_known_fates(cells, rule, known):
    assert facts(cells, rule) == known


def test_numpy_gives_the_same_verdicts(monkeypatch):
    states = [State(T_TETROMINO, RADIUS_TWO, INFINITE), State(GLIDER | BLINKER.moved(-9, 0), LIFE, INFINITE)]
    loader.load()
    compiled = [identify(state) for state in states]
    monkeypatch.setattr(loader.TILES, "_is_loaded", False)
    with loader.postponed():
        assert [identify(state) for state in states] == compiled


def test_generations_count_on_from_the_state():
    assert facts(DIEHARD, generation=10**15)[1] == 10**15 + 130
    assert facts(R_PENTOMINO, generation=1001)[1] == 2104


def test_the_limit_is_exact_for_a_cycle():
    assert facts(DIEHARD, max_generations=129)[0] == "undecided"
    assert facts(DIEHARD, max_generations=130)[0] == "dies"
    assert facts(BLINKER, max_generations=0)[0] == "oscillator"
    assert facts(R_PENTOMINO, max_generations=1000)[0] == "undecided"


@pytest.mark.parametrize(
    ("cells", "rule", "within", "evidence"),
    [
        (GOSPER_GUN, LIFE, 700, "5 every 30 generations"),
        (SWITCH_ENGINE_SEED, LIFE, 5000, "16 every 144 generations"),
        (soup(Rect(0, 0, 16, 16), 0.5, 1), RADIUS_TWO, 300, "still rising"),
        (soup(Rect(0, 0, 16, 16), 0.5, 1), Rule.parse("B3/S12345"), 2000, "still rising"),
    ],
)
def test_growth_is_called_early_with_its_evidence(cells, rule, within, evidence):
    verdict = identify(State(cells, rule, INFINITE), within)
    assert (verdict.fate, verdict.from_generation) == ("grows", None)
    assert evidence in verdict.evidence


@pytest.mark.parametrize(
    ("rule", "seed", "population"),
    [("B36/S23/Loss4/Crowd24", 9, 15_573), ("B36/S125/Loss6/Crowd16", 4, 23_631)],
    ids=["a crystal whose faces close", "boiling until a crystal overruns it"],
)
def test_what_spreads_and_then_freezes_does_not_grow(rule, seed, population):
    cells = soup(Rect(0, 0, 16, 16), 0.5, seed)
    verdict = identify(State(cells, Rule.parse(rule), INFINITE), with_facts=False)
    assert verdict.repeats and verdict.population == pytest.approx(population, abs=20)


def test_the_census_and_a_short_look_do_not_call_it_growth_either():
    state = read(DATA / "files" / "freezes.rle").to_state()
    assert facts(state.live, state.rule)[:2] == ("still", 556)
    assert objects_from(state.live, state.rule).fate == "settled"
    early = identify(state, 300)
    assert early.fate == "undecided" and "still rising" in early.evidence


def test_a_gun_whose_gliders_are_eaten_far_away_does_not_grow():
    eaten = GOSPER_GUN | EATER.moved(214, 200)
    fate, _, period, *_ = facts(eaten)
    assert (fate, period) == ("oscillator", 30)


def test_a_large_life_soup_settles():
    assert facts(soup(Rect(0, 0, 300, 300), 0.3, 1))[0] == "settles"


def test_a_distant_collision_is_waited_for():
    fate, generation, *_ = facts(GLIDER | BLOCK.moved(1000, 1000))
    assert fate != "settles"
    assert generation > 3900


@pytest.mark.parametrize("place", [(0, 0), (157, 157), (80, 157)])
def test_a_glider_on_a_torus_is_a_spaceship(place):
    verdict = identify(State(GLIDER.moved(*place), RADIUS_TWO, DEFAULT_FIELD))
    assert (verdict.fate, verdict.period, verdict.dx, verdict.dy) == ("spaceship", 4, 1, 1)
    assert (verdict.name, verdict.lap) == ("glider", 640)


def test_a_torus_repeats_as_a_whole_when_something_stays():
    assert facts(GLIDER | BLOCK.moved(80, 0), LIFE, DEFAULT_FIELD) == ("oscillator", 0, 640, 0, 0, 9)
    opposite_phases = BLINKER.moved(0, 1) | BLINKER.transposed().moved(81, 0)
    assert facts(opposite_phases, LIFE, DEFAULT_FIELD) == ("oscillator", 0, 2, 0, 0, 6)


def test_an_object_across_the_seam_keeps_its_name():
    corners = Cells.from_points([0, 159, 0, 159], [0, 0, 159, 159])
    assert identify(State(corners, LIFE, DEFAULT_FIELD)).name == "block"


def test_what_needs_the_edges_has_no_apgcode():
    stripes = Cells.from_array([[1] * 6, [0] * 6] * 3)
    verdict = identify(State(stripes, LIFE, Field.parse("torus:6x6")))
    assert (verdict.fate, verdict.apgcode, verdict.objects) == ("still", None, {})


@given(rules(), st.sampled_from(["walled:6x5", "torus:5x6"]), st.integers(0, 1000))
def test_small_fields_agree_with_a_list_of_every_generation(rule, field, seed):
    field = Field.parse(field)
    cells = soup(field.rect, 0.4, seed)
    past, live = [], as_set(cells)
    while live not in past and len(past) < 60:
        past.append(live)
        live = oracle.run(live, rule, field, 1)
    if live in past:
        verdict, first = identify(State(cells, rule, field)), past.index(live)
        assert (verdict.from_generation, verdict.population) == (first, len(live))
        assert (verdict.lap or verdict.period or 1) % (len(past) - first) == 0
        assert verdict.lap or (verdict.period or 1) == len(past) - first


def test_progress_rises_and_can_cancel():
    fractions = []

    def progress(fraction):
        fractions.append(fraction)
        if len(fractions) == 20:
            raise Cancelled

    with pytest.raises(Cancelled):
        identify(State(soup(DEFAULT_FIELD.rect, 0.2, 1), RADIUS_TWO, DEFAULT_FIELD), 10**9, progress)
    assert fractions == sorted(fractions)
    assert 0 < fractions[-1] < 1


def test_the_command(tmp_path, capsys):
    path = tmp_path / "t.rle"
    path.write_text("x = 3, y = 2\n3o$bo!")
    assert main.perform(main.parse(["identify", str(path), "--rule", str(RADIUS_TWO), "--json"])) == 0
    known = {"fate": "oscillator", "from_generation": 9, "period": 3, "dx": 0, "dy": 0, "population": 24}
    assert json.loads(capsys.readouterr().out).items() >= (known | {"apgcode": "xp3_ss333sszw333"}).items()
    assert main.perform(main.parse(["identify", str(path)])) == 0
    assert "4 × blinker" in capsys.readouterr().out
