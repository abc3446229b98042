import csv
import json
from collections import Counter
from functools import cache
from itertools import product

import pytest

from radius2_qt import Radius2Error, Simulation, collide
from radius2_qt.api.collide import plan_of
from radius2_qt.formats import read
from radius2_qt.formats.apgcode import decode
from radius2_qt.lab import results_file
from radius2_qt.lab.collisions.plan import CollisionPlan
from radius2_qt.lab.collisions.search import CollisionSearch
from radius2_qt.lab.collisions.table import collision_table
from radius2_qt.lab.executors.backend import Backend
from radius2_qt.lab.running import run_experiment
from radius2_qt.library.objects import object_text
from radius2_qt.model.field import INFINITE
from radius2_qt.model.proposals.tables import table_of
from radius2_qt.model.rule import LIFE, RADIUS_TWO, Rule
from radius2_qt.progress import Cancelled
from tests import oracle
from tests.samples import as_set

GLIDER, BLOCK, BLINKER, EATER = "xq4_153", "xs4_33", "xp2_7", "xs7_178c"
#: Life, but for a birth from six neighbours in one arrangement, which leaves it with no symmetry.
LOPSIDED = Rule.from_table(LIFE.table | table_of([0b111_101_100]))


def cells(collision):
    return as_set(read(collision.start).live)


def moved(live, dx, dy):
    return {(x + dx, y + dy) for x, y in live}


def images(live, rule):
    turned = ({way.apply(*cell) for cell in live} for way in rule.symmetries)
    return {tuple(sorted(moved(image, *(-at for at in min(image))))) for image in turned}


def shape(live, rule):
    return min(images(live, rule))


@cache
def stepped(live, rule):
    return oracle.run(live, rule, INFINITE, 1)


def on_meeting(one, other, rule, limit):
    """Their shape just before they first affect each other, by the oracle, or None."""
    for _ in range(limit):
        both = one | other
        one, other = stepped(frozenset(one), rule), stepped(frozenset(other), rule)
        if oracle.run(both, rule, INFINITE, 1) != one | other:
            return shape(both, rule)
    return None


def islands(live):
    rest, found = set(live), []
    while rest:
        island = {rest.pop()}
        while near := rest & {(x + dx, y + dy) for x, y in island for dx, dy in oracle.square(2)}:
            island, rest = island | near, rest - near
        found.append(island)
    return found


def test_two_gliders_have_the_71_collisions_of_the_life_lexicon():
    found = collide("glider", GLIDER, rule="B3/S23", jobs=1).collisions
    leaves = Counter(json.dumps(collision.objects) for collision in found)
    wanted = [{}, {BLOCK: 1}, {BLINKER: 1}, {EATER: 1}]
    assert (len(found), [leaves[json.dumps(objects)] for objects in wanted]) == (71, [28, 6, 3, 1])
    assert {read(collision.start).rule for collision in found} == {LIFE}


@pytest.mark.parametrize(
    ("rule", "target"), [(LIFE, BLINKER), (RADIUS_TWO, BLOCK), (RADIUS_TWO, "xs9_44v44"), (LOPSIDED, BLOCK)]
)
def test_each_lane_that_the_oracle_sees_hit_is_listed_once(rule, target):
    """These targets look the same from every side, in one phase or another."""
    glider, standing = as_set(decode(GLIDER)), as_set(decode(target))
    phases = [standing, oracle.run(standing, rule, INFINITE, 1)][: 1 + (target == BLINKER)]
    dx, dy = (a - b for a, b in zip(min(oracle.run(glider, rule, INFINITE, 4)), min(glider), strict=True))
    expected = []
    for lane, phase in product(range(-12, 13), phases):
        far = moved(glider, -dx * (10 + max(lane, 0)), -dy * (10 + max(-lane, 0)))
        expected.append(on_meeting(far, phase, rule, 70))
    found = collide(GLIDER, target, rule=rule, jobs=1).collisions
    listed = sorted(on_meeting(*islands(cells(collision)), rule, 60) for collision in found)
    assert listed == sorted(set(expected) - {None})
    assert (len(rule.symmetries) == 1) == (rule == LOPSIDED)


def test_under_the_second_thought_an_eater_eats_and_two_gliders_make_the_cross():
    (eating,) = collide("glider", catalysts=["eater 1", "block"], jobs=1).collisions[:1]
    assert (eating.objects, eating.restored, eating.catalyst) == ({EATER: 1}, True, "eater 1")
    assert oracle.run(cells(eating), RADIUS_TWO, INFINITE, 40) == max(islands(cells(eating)), key=len)
    found = collide("glider", "glider", jobs=1).collisions
    cross = next(each for each in found if each.objects == {"xp3_ss333sszw333": 1})
    later = oracle.run(cells(cross), RADIUS_TWO, INFINITE, 90)
    assert later == oracle.run(later, RADIUS_TWO, INFINITE, 3) != oracle.run(later, RADIUS_TWO, INFINITE, 1)
    assert {each.objects is None for each in found if each.fate == "exploded"} == {True}


def test_a_catalyst_changes_a_reaction_and_comes_back():
    pi = as_set(read("3o$obo$obo!").live)
    found = collide("3o$obo$obo!", catalysts=[BLOCK], rule="B3/S23", within=12, jobs=1)
    assert 0 < len(found.collisions) < found.tried
    for collision in found.collisions[:3]:
        block, reaction = sorted(islands(cells(collision)), key=len)
        assert shape(reaction, LIFE) == shape(pi, LIFE)
        assert on_meeting(block, reaction, LIFE, 80)
        simulation = collision.simulation()
        corner = min(as_set(simulation.state().live)), min(block | reaction)
        simulation.step(2000)
        assert moved(block, *(a - b for a, b in zip(*corner, strict=True))) <= as_set(simulation.state().live)


@pytest.mark.parametrize(("given", "symmetric", "in_all"), [(3, False, {3}), (2, True, {4, 8, 16})])
def test_several_gliders_come_from_afar_and_give_what_is_listed(given, symmetric, in_all):
    found = collide(*["glider"] * given, symmetric=symmetric, rule="B3/S23", within=3, samples=2, jobs=1)
    assert len(found.collisions) > 10
    assert len({(each.leaves, each.restored) for each in found.collisions}) == len(found.collisions)
    for collision in found.collisions[:10]:
        gliders = islands(cells(collision))
        earlier = []
        for glider in gliders:
            ahead = oracle.run(glider, LIFE, INFINITE, 4)
            earlier.append(
                moved(glider, *(8 * (a - b) for a, b in zip(min(glider), min(ahead), strict=True)))
            )
        assert len(gliders) in in_all
        assert len(images(cells(collision), LIFE)) < 8 or not symmetric
        assert oracle.run(set.union(*earlier), LIFE, INFINITE, 32) == cells(collision)
        assert (collision.simulation().identify().objects or {}) == collision.objects


@pytest.mark.parametrize(
    ("objects", "options", "message"),
    [
        ((BLOCK, BLINKER), {}, "'block' and 'blinker' cannot meet: neither moves"),
        ((GLIDER, GLIDER), {"rule": LOPSIDED}, "cannot meet: under this rule they can only fly the same way"),
        (("xq4_27dee6", GLIDER), {}, "'middleweight spaceship' does not repeat under B3/S23/Loss5/Crowd12"),
        ((GLIDER, "r-pentomino"), {"rule": LIFE}, "'r-pentomino' does not repeat under B3/S23"),
        ((GLIDER, BLOCK), {"rule": LOPSIDED, "symmetric": True}, "has no symmetry"),
        ((GLIDER,), {}, "2 to 8 objects"),
        ((BLOCK,), {"catalysts": [GLIDER]}, "a catalyst must stay in place"),
        (
            (GLIDER,) * 4,
            {"within": 4},
            r"these objects meet in about [\d,]{7,} ways: give a number of samples",
        ),
        ((GLIDER,) * 3, {"samples": 10**9, "within": 4}, r"this search has about [\d,]{14,} starts"),
        ((GLIDER, GLIDER), {"samples": 5}, "samples are for three objects or more"),
        ((GLIDER, GLIDER), {"rule": "345/2/4"}, "more than two states"),
        ((GLIDER, GLIDER), {"rule": "B03/S23/Loss5/Crowd12"}, "B0"),
        ((GLIDER, "glidre"), {}, "'glidre' is not a name in the library"),
        ((GLIDER, "missing.rle"), {}, "missing.rle"),
        ((GLIDER, Simulation()), {}, "has no live cells"),
        ((GLIDER, "2o200b2o$2o200b2o!"), {}, "too large to collide"),
        ((GLIDER, 5), {}, "an object must be"),
        ((GLIDER,), {"catalysts": "block"}, "catalysts must be a list"),
    ],
)
def test_bad_input_is_named_before_anything_is_written(objects, options, message, tmp_path):
    with pytest.raises(Radius2Error, match=message):
        collide(*objects, **options, jobs=1, out=tmp_path / "out.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("rle", "role", "message"),
    [
        ("b2o$2o$bo!", "object", "'mine.rle' does not repeat"),
        ("2o$2o!", "object", "'block' and 'mine.rle' cannot meet"),
        ("bo$2bo$3o!", "catalyst", "'mine.rle' moves"),
    ],
)
def test_an_error_calls_a_file_by_its_name(rle, role, message, tmp_path):
    (file := tmp_path / "mine.rle").write_text(f"x = 3, y = 3\n{rle}")
    objects, catalysts = ([BLOCK, file], None) if role == "object" else ([BLOCK], [file])
    with pytest.raises(Radius2Error, match=message):
        collide(*objects, catalysts=catalysts, jobs=1)


@pytest.mark.parametrize(
    ("objects", "details"),
    [((GLIDER, BLOCK), "1 start tried"), ((GLIDER,) * 3, "the first objects miss each other")],
)
def test_a_search_stopped_after_one_step_accounts_for_it(objects, details):
    search = CollisionSearch(CollisionPlan(RADIUS_TWO, objects))
    assert details in collision_table(search.including(next(search.tasks())())).details


def test_files_bring_their_rule_and_none_of_their_words(tmp_path):
    (file := tmp_path / "=cmd.rle").write_text("#N =1+1\nx = 2, y = 2, rule = B36/S23\n2o$2o!")
    found = collide(file, "glider", jobs=1, csv=tmp_path / "table.csv")
    rows = list(csv.DictReader((tmp_path / "table.csv").read_text("utf-8").splitlines()))
    assert (found.rule, len(rows)) == ("B36/S23", len(found.collisions))
    assert not any(text.startswith(tuple("=+-@")) for row in rows for text in row.values())
    with pytest.raises(Radius2Error, match="different rules"):
        collide(file, Simulation.from_text(GLIDER, LIFE))
    assert len(collide(file, "glider", rule="LifeHistory", jobs=1).collisions) == 6


def test_a_search_that_is_stopped_goes_on_to_the_same_file_in_workers(tmp_path):
    search = CollisionSearch(plan_of([GLIDER, BLINKER], LIFE, None, False, None, None, None))

    def stop_halfway(so_far):
        if so_far.done > so_far.total / 2:
            raise Cancelled

    whole = run_experiment(search, file=tmp_path / "whole.json")
    with pytest.raises(Cancelled):
        run_experiment(search, file=tmp_path / "parts.json", on_progress=stop_halfway)
    assert 0 < results_file.load(tmp_path / "parts.json", CollisionSearch).tried < whole.tried
    assert run_experiment(search, Backend(1), tmp_path / "parts.json") == whole
    assert (tmp_path / "parts.json").read_bytes() == (tmp_path / "whole.json").read_bytes()


@pytest.mark.parametrize(("column", "value"), [(0, "=1+1"), (1, "=A1"), (2, [["@x", 1]]), (5, 3), (6, -1)])
def test_a_results_file_with_a_right_checksum_and_a_wrong_row_is_refused(column, value, tmp_path):
    collide(GLIDER, BLOCK, jobs=1, out=(file := tmp_path / "out.json"))
    stored = json.loads(file.read_text())
    stored["findings"]["collisions"][0][column] = value
    stored["checksum"] = results_file.checksum([stored["parameters"], stored["findings"]])
    file.write_text(json.dumps(stored))
    with pytest.raises(Radius2Error, match="damaged"):
        results_file.load(file, CollisionSearch)


def test_eater_means_eater_1():
    assert object_text("Eater") == object_text("eater 1")
