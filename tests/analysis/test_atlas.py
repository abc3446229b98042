"""What docs/atlas.md claims, checked where possible against the oracle."""

import json
import re

import numpy as np
import pytest

from radius2_qt.analysis.naming import speed_text
from radius2_qt.cli.main import parse, perform
from radius2_qt.formats import read
from radius2_qt.formats.apgcode import decode
from radius2_qt.library.atlas import is_in_atlas
from radius2_qt.library.gallery import compositions
from radius2_qt.library.patterns import patterns
from radius2_qt.model.field import INFINITE
from radius2_qt.model.forecast import forecast, leaves_alive
from radius2_qt.model.rule import LIFE, RADIUS_TWO, Rule
from radius2_qt.model.simulation import Simulation
from tests import oracle
from tests.atlas import ATLAS, FINDS, GROWERS, OSCILLATORS, SHIPS
from tests.census_reference import objects_from
from tests.samples import as_set


def first_return(live, rule, limit):
    """The phases until the cells first have their shape again, and how far they have moved."""
    phases = [live]
    for _ in range(limit):
        now, _ = oracle.step(phases[-1], rule, INFINITE)
        if len(now) == len(live):
            dx, dy = (a - b for a, b in zip(min(now), min(live), strict=True))
            if now == {(x + dx, y + dy) for x, y in live}:
                return phases, (dx, dy)
        phases.append(now)
    return None, None


def period_of(code):
    return int(code[2:].partition("_")[0])


def true_cycle(live, period, margin=16):
    """The phases as arrays. Fails unless they come round, and some cell has the whole period."""
    places = np.array(list(live)) - np.min(list(live), axis=0) + margin
    phases = [np.zeros(places.max(axis=0) + margin, bool)]
    phases[0][tuple(places.T)] = True
    for _ in range(period):
        phases.append(oracle.array_step(phases[-1], RADIUS_TWO)[0])
    assert np.array_equal(phases.pop(), phases[0])
    cycle = np.array(phases)
    assert cycle[:, 3:-3, 3:-3].sum() == cycle.sum(), "the torus is too small to stand for the plane"
    shorter = [part for part in range(1, period) if period % part == 0]
    assert np.all([(cycle != np.roll(cycle, part, 0)).any(axis=0) for part in shorter], axis=0).any()
    return cycle


@pytest.fixture
def census(capsys):
    def run(options):
        assert not perform(parse(f"census {options} --jobs 1 --json".split()))
        return json.loads(capsys.readouterr().out)

    return run


def test_the_tables_were_read():
    unbroken, *longer = map(int, re.findall(r"\d+", re.search(r"period from 2 to ([^.]+)", ATLAS)[1]))
    periods = [oscillator.period for oscillator in OSCILLATORS]
    assert periods == [*range(2, unbroken + 1), *longer]
    assert (len(GROWERS), len(SHIPS), len(FINDS)) == (4, 7, 23)


@pytest.mark.parametrize("oscillator", OSCILLATORS, ids=lambda oscillator: str(oscillator.period))
def test_an_oscillator_has_its_true_period(oscillator):
    live, period = as_set(decode(oscillator.apgcode)), oscillator.period
    assert true_cycle(live, period).sum(axis=(1, 2)).min() == oscillator.cells
    if period <= 51:
        assert (first_return(live, LIFE, period)[0] is not None) == (period in (2, 3, 6, 8))


@pytest.mark.parametrize("grower", GROWERS, ids=lambda grower: grower[0])
def test_a_stalk_grows_at_its_rate_and_not_in_life(grower, census):
    rle, tips, slowness, direction, gain, period, options = grower
    earlier = oracle.run(as_set(read(rle).live), RADIUS_TWO, INFINITE, 48)
    later = oracle.run(earlier, RADIUS_TWO, INFINITE, 12)
    assert len(later) - len(earlier) == int(gain) * 12 // int(period)
    spread = np.ptp(list(later), axis=0) - np.ptp(list(earlier), axis=0)
    reach = {"one": 1, "two": 2}[tips] * 12 // int(slowness)
    assert spread.tolist() == [reach, reach if direction == "diagonal" else 0]
    assert objects_from(read(rle).live, LIFE).fate == "settled"
    assert f"gains {gain} every {period}" in census(f"--soups 1 --escapes {options}")["escapes"]


@pytest.mark.parametrize(
    ("name", "period", "rows", "gain"), [("Wide stalk", 6, 2, 28), ("Nineteen-beat stalk", 19, 4, 48)]
)
def test_the_tip_of_a_librarys_stalk_moves_up_and_the_rest_stands(name, period, rows, gain):
    earlier = oracle.run(as_set(patterns()[name].cells), RADIUS_TWO, INFINITE, 100)
    later = oracle.run(earlier, RADIUS_TWO, INFINITE, period)
    neck = min(y for _, y in earlier) + 12
    assert len(later) - len(earlier) == gain
    assert {(x, y - rows) for x, y in earlier if y < neck} | {
        (x, y) for x, y in earlier if y >= neck - rows
    } == later


@pytest.mark.parametrize("ship", SHIPS, ids=lambda ship: ship[0])
def test_a_ship_has_its_speed_and_its_command_finds_it(ship, census):
    code, speed, cells, options = ship
    phases, move = first_return(as_set(decode(code)), Rule.parse(options.split()[1]), 50)
    assert (speed_text(len(phases), *move), min(map(len, phases))) == (speed, int(cells))
    assert code in census(f"--soups 1 {options}")["objects"]


@pytest.mark.parametrize("find", FINDS, ids=lambda find: find[0])
def test_a_find_works_at_the_corners_of_its_range_and_not_in_life(find):
    code, least_loss, most_loss, least_crowding, most_crowding = find
    live, period = as_set(decode(code)), period_of(code)
    for loss in {least_loss, most_loss or least_loss}:
        for crowding in {least_crowding, most_crowding or least_crowding}:
            phases, move = first_return(live, Rule(loss=int(loss), crowding=int(crowding)), period)
            assert (len(phases), any(move)) == (period, code.startswith("xq"))
    assert first_return(live, LIFE, period) == (None, None)


def test_the_table_of_the_four_by_four_box(census):
    found = census("--exhaustive --size 4x4")
    rows = re.findall(r"^\| (\d+) \| [^|]* \| `(x\w+)` \| `\S+!` \|$", ATLAS, re.MULTILINE)
    assert found["objects"] == {code: int(count) for count, code in rows}
    assert (
        "{died:,} of the {soups:,} starts die out, {exploded:,} explode and {settled:,}".format(**found)
        in ATLAS
    )


@pytest.mark.parametrize(
    ("code", "protected"),
    [("xs9_44v44", 9), ("xs12_327723", 8), ("xs12_b7ed", 10), ("xs24_g8omdpicz12453", 10)],
)
def test_some_still_lifes_stand_only_by_protection(code, protected):
    live = as_set(decode(code))
    assert oracle.step(live, RADIUS_TWO, INFINITE) == (live, (len(live), 0, 0, protected, 0, 0))
    assert oracle.run(live, Rule(loss=24), INFINITE, 1) != live


def test_no_still_life_of_under_nine_cells_needs_protection():
    """The atlas shows that one would fit a 5 × 5 box, with seven cells that each have six others in range."""
    codes = np.arange(2**25, dtype=np.uint32)
    populations = np.bitwise_count(codes)
    codes = codes[(populations == 7) | (populations == 8)]
    box = [(x, y) for y in range(5) for x in range(5)]
    in_company = np.zeros(len(codes), np.uint8)
    for bit, (x, y) in enumerate(box):
        square = sum(1 << other for other, (i, j) in enumerate(box) if max(abs(i - x), abs(j - y)) <= 2)
        in_company += (codes >> bit & 1 == 1) & (np.bitwise_count(codes & square) >= 7)
    cells = (codes[in_company >= 7, None] >> np.arange(25) & 1).astype(bool).reshape(-1, 5, 5)
    now = np.pad(cells, ((0, 0), (4, 4), (4, 4)))
    after = leaves_alive(forecast(now, RADIUS_TWO).outcomes)
    assert len(cells) > 1000
    assert not (after == now[:, 3:-3, 3:-3]).all(axis=(1, 2)).any()


@pytest.mark.parametrize(
    ("name", "period"),
    [
        ("Period-46 ship", 4 * 46),
        ("Four clocks", 42),
        ("Eleven-beat crystal", 11),
        ("Period-74 crystal", 74),
        ("Slow diagonal ship", 8 * 27),
        ("Period-7 ship", 12 * 7),
    ],
)
def test_the_gallerys_finds_come_round(name, period):
    start = next(composition for composition in compositions() if composition.name == name).start
    simulation = Simulation.from_state(start)
    returns = []
    for generation in range(1, period + 1):
        simulation.step()
        if simulation.live() == start.live:
            returns.append(generation)
    assert returns == [period]


def test_the_program_knows_what_the_atlas_has_and_under_which_rules():
    assert is_in_atlas("xs4_33", RADIUS_TWO)
    assert is_in_atlas(OSCILLATORS[-1].apgcode, RADIUS_TWO) and is_in_atlas("xq4_6frc", RADIUS_TWO)
    assert not is_in_atlas(OSCILLATORS[-1].apgcode, Rule(loss=4))
    assert is_in_atlas("xq46_brj", Rule(loss=7, crowding=10))
    assert not is_in_atlas("xq46_brj", RADIUS_TWO)
    assert not is_in_atlas("xq46_brj", Rule.parse("B36/S23/Loss7/Crowd10"))
    assert not is_in_atlas("xs4_3", RADIUS_TWO)
