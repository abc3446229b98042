"""What docs/atlas.md claims of gliders, checked against the oracle."""

import re
from collections import Counter

import pytest

from radius2_qt import collide
from radius2_qt.analysis.naming import common_name
from radius2_qt.formats import read
from radius2_qt.formats.apgcode import decode
from radius2_qt.library.atlas import atlas_list
from radius2_qt.library.patterns import patterns
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import LIFE, RADIUS_TWO
from tests import oracle
from tests.analysis.test_atlas import first_return
from tests.atlas import ATLAS
from tests.lab.test_collisions import islands, moved, shape
from tests.samples import as_set

REFLECTORS = re.findall(r"^\| (\d+) \| (\d+)° \| (\d+) \| `(\S+!)` \|$", ATLAS, re.MULTILINE)
EATERS = re.findall(r"^\| `(xs\w+)` \| `(\S+!)` \|$", ATLAS, re.MULTILINE)
SYNTHESES = atlas_list("syntheses.csv")


def after(live, generations):
    return oracle.run(live, RADIUS_TWO, INFINITE, generations)


def course(glider):
    phases, move = first_return(glider, RADIUS_TWO, 4)
    assert (len(glider), len(phases)) == (5, 4)
    return move


def gliders_from_afar(live):
    """Fails unless the cells are gliders that were all apart a long way back."""
    gliders = islands(live)
    earlier = set().union(*(moved(glider, *(-12 * step for step in course(glider))) for glider in gliders))
    assert after(earlier, 48) == live
    return len(gliders)


def test_the_tables_were_read():
    assert (len(REFLECTORS), len(EATERS)) == (5, 5)
    assert f"[syntheses of {len({row['apgcode'] for row in SYNTHESES})} objects]" in ATLAS


def test_the_collisions_of_two_gliders_are_as_counted():
    counts = Counter(found.leaves for found in collide("glider", "glider", jobs=1).collisions)
    commonest = {"nothing": 26, "explodes": 20, "period-3 cross": 9, "block": 5, "2 × block": 4, "glider": 2}
    once = ["beehive", "boat", "loaf", "2 × period-3 cross", "4 × beehive, hat"]
    assert counts == commonest | dict.fromkeys(once, 1)


@pytest.mark.parametrize(("name", "streams"), [("Lighthouse gun", 4), ("Single lighthouse gun", 1)])
def test_a_gun_comes_back_with_a_new_glider_in_each_stream(name, streams):
    gun = as_set(patterns()[name].cells)
    once = after(gun, 23)
    fired = islands(once - gun)
    assert gun < once and len(fired) == len({course(glider) for glider in fired}) == streams
    assert after(once, 46) == after(gun, 46) | after(once - gun, 46)


def test_without_its_tubs_the_gun_lets_no_glider_go():
    islands_left = [
        island for island in islands(as_set(patterns()["Lighthouse gun"].cells)) if len(island) > 5
    ]
    bare = after(set().union(*islands_left), 23)
    assert after(bare, 46) == bare


def test_the_duplicator_rests_until_a_glider_comes_and_then_sends_out_two():
    start = as_set(patterns()["Lighthouse duplicator"].cells)
    glider = max((island for island in islands(start) if len(island) == 5), key=max)
    guns = start - glider
    assert after(guns, 23) == guns
    assert after(guns | moved(glider, *(-23 * step for step in course(glider))), 92) == start
    end = after(start, 8 * 23)
    assert guns < end and [course(sent) for sent in islands(end - guns)] == [(1, -1), (1, -1)]


@pytest.mark.parametrize(
    ("period", "turn", "recovery", "rle"), REFLECTORS, ids=[row[0] for row in REFLECTORS]
)
def test_a_reflector_turns_a_glider_and_keeps_its_phase(period, turn, recovery, rle):
    start = as_set(read(rle).live)
    glider = next(island for island in islands(start) if len(island) == 5)
    assert len(first_return(start - glider, RADIUS_TWO, 50)[0]) == int(period)
    for generation in (int(recovery), 100):
        both, alone = after(start, generation), after(start - glider, generation)
        assert alone < both
        cosine = sum(a * b for a, b in zip(course(glider), course(both - alone), strict=True)) / 2
        assert cosine == {"90": 0, "180": -1}[turn]


def test_the_one_time_reflector_gains_a_cell_and_then_fails():
    start = as_set(patterns()["One-time reflector"].cells)
    glider, lump = sorted(islands(start), key=len)
    sent, used = sorted(islands(after(start, 60)), key=len)
    assert (course(glider), course(sent)) == ((1, 1), (1, -1))
    assert after(lump, 1) == lump < used == after(used, 1) and (len(lump), len(used)) == (21, 22)
    spoilt = after(used | glider, 60)
    assert after(spoilt, 1) == spoilt != used


def test_the_wreath_loop_has_period_132():
    phases, move = first_return(as_set(patterns()["Wreath loop"].cells), RADIUS_TWO, 132)
    assert (len(phases), move) == (132, (0, 0))


@pytest.mark.parametrize(("apgcode", "rle"), EATERS, ids=[row[0] for row in EATERS])
def test_an_eater_is_left_alone_and_in_place(apgcode, rle):
    start = as_set(read(rle).live)
    glider, eater = sorted(islands(start), key=len)
    assert course(glider)
    assert after(start, 60) == eater == after(eater, 1)
    assert (oracle.run(eater, LIFE, INFINITE, 1) == eater) == (len(eater) < 15)
    assert shape(eater, RADIUS_TWO) == shape(as_set(decode(apgcode)), RADIUS_TWO)


@pytest.mark.parametrize("row", SYNTHESES, ids=lambda row: row["apgcode"])
def test_a_synthesis_leaves_its_object_alone(row):
    live, made = as_set(read(row["start"]).live), as_set(decode(row["apgcode"]))
    assert row["name"] == (common_name(row["apgcode"]) or "")
    assert gliders_from_afar(live) == int(row["gliders"])
    assert first_return(made, RADIUS_TWO, 50)[0]
    for _ in range(400):
        live = after(live, 1)
        if len(live) == len(made) and shape(live, RADIUS_TWO) == shape(made, RADIUS_TWO):
            return
    pytest.fail("it was not made")


@pytest.mark.parametrize("name", ["Zigzag", "Lozenge"])
def test_life_lacks_the_oscillators_that_gliders_made(name):
    live = as_set(patterns()[name].cells)
    assert first_return(live, LIFE, 4) != first_return(live, RADIUS_TWO, 4)


@pytest.mark.parametrize(
    ("name", "made"), [("Wreath from gliders", "wreath"), ("Crystal from gliders", "small crystal")]
)
def test_the_librarys_syntheses_are_the_atlass(name, made):
    rle = next(row["start"] for row in SYNTHESES if row["name"] == made)
    assert patterns()[name].cells.at_origin() == read(rle).live.at_origin()


def test_eight_gliders_start_a_stalk():
    live = as_set(patterns()["Stalk from gliders"].cells)
    assert gliders_from_afar(live) == 8
    stalk = after(live, 130)
    assert len(after(stalk, 40)) - len(stalk) == 4 * 40
