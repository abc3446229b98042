import pytest

import radius2_qt
from radius2_qt.analysis.placement.outcome import Goal, PasteOutcome
from radius2_qt.analysis.placement.search import PlacementSearch, one_step_back
from radius2_qt.analysis.placement.trial import Paste, Site, Trial
from radius2_qt.errors import DoesNotFitError, Radius2Error
from radius2_qt.library.patterns import patterns
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.cells.planes import Planes
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.edits import PasteMode
from radius2_qt.model.engines.kernels import loader
from radius2_qt.model.field import INFINITE, Field
from radius2_qt.model.rule import LIFE, RADIUS_TWO, Rule
from radius2_qt.model.state import State
from radius2_qt.progress import Cancelled
from tests import family_oracle, oracle
from tests.samples import BLINKER, BLOCK, BUG, GLIDER, GUN, R_PENTOMINO, as_dict, as_set

EATER = Cells.from_picture("OO.. O.O. ..O. ..OO", 10, 10)
EATEN = "The eater survives, the glider is gone, by generation 30"


@pytest.fixture(autouse=True)
def _kernel():
    loader.try_load()


def outcome(cells, paste, rule=LIFE, field="infinite", mode=PasteMode.ADD, limit=2048, generation=0):
    site = Site(State(cells, rule, Field.parse(field), generation))
    return Trial(site, Paste(Planes.of(paste), mode)).follow(limit)


@pytest.mark.parametrize("rule", [LIFE, RADIUS_TWO])
def test_an_eater_eats_a_glider_by_the_very_generation_whichever_is_pasted(rule):
    before = oracle.run(as_set(EATER | GLIDER), rule, INFINITE, 29)
    assert before != as_set(EATER) == oracle.run(before, rule, INFINITE, 1)
    for field, paste, lost in ((EATER, GLIDER, NO_CELLS), (GLIDER, EATER, GLIDER)):
        found = outcome(field, paste, rule)
        assert (str(found), found.left, found.lost) == (EATEN, EATER, lost)
        assert [goal for goal in Goal if found.meets(goal)] == [Goal.KEEP]
    assert outcome(EATER, GLIDER, rule, generation=1000).settled_by == 1030


@pytest.mark.parametrize("lane", [-8, -5, -4, 0, 5, 6])
def test_the_ghost_is_what_the_oracle_leaves(lane):
    target, glider = BLOCK.moved(10, 10), GLIDER.moved(lane, 0)
    found = outcome(target, glider)
    if not found.has_reaction:
        assert (found.sentence, found.left) == ("Nothing reacts: the glider flies on", glider)
        assert oracle.run(as_set(target | glider), LIFE, INFINITE, 80) == as_set(
            target | glider.moved(20, 20)
        )
    else:
        left = oracle.run(as_set(target | glider), LIFE, INFINITE, found.settled_by)
        assert as_set(found.left) == left == oracle.run(left, LIFE, INFINITE, 2)
        assert found.is_final


def test_what_the_paste_spares_is_neither_dimmed_nor_named():
    target = BLOCK.moved(40, 40)
    assert not as_set(target) <= oracle.run(as_set(GLIDER | target), LIFE, INFINITE, 170)
    found = outcome(GLIDER | target, EATER)
    assert (str(found), found.left, found.lost) == (EATEN, EATER, GLIDER)
    assert oracle.run(as_set(GLIDER | target | EATER), LIFE, INFINITE, 170) == as_set(target | EATER)


def test_a_paste_that_heads_off_a_collision_names_both_ships_and_calls_the_target_no_new_object():
    target, paste = BLOCK.moved(14, 14), GLIDER.flipped_top_bottom().at_origin().moved(-1, 11)
    found = outcome(GLIDER | target, paste)
    assert not as_set(target) & oracle.run(as_set(GLIDER | target), LIFE, INFINITE, 74)
    assert as_set(found.left) == oracle.run(as_set(GLIDER | target | paste), LIFE, INFINITE, 74)
    assert (found.sentence, found.lost) == (
        "The block survives, 2 gliders are gone, 4 blinkers are left, a glider flies off, by generation 74",
        GLIDER,
    )


def test_the_r_pentomino_has_its_known_end():
    found = outcome(NO_CELLS, R_PENTOMINO, limit=4096)
    assert found.sentence == (
        "8 blocks, 4 beehives and 7 other objects are left, 6 gliders fly off, by generation 1,103"
    )
    assert found.left.population == 116
    assert outcome(NO_CELLS, R_PENTOMINO, limit=128).sentence == "Not settled by generation 128"


@pytest.mark.parametrize(
    ("other", "rule"),
    [(GUN.moved(200, 0), LIFE), (soup(Rect(3000, 0, 60, 60), 0.4, 1), RADIUS_TWO)],
    ids=["gun", "boiling soup"],
)
def test_what_goes_on_elsewhere_changes_only_how_far_the_answer_is_known(other, rule):
    found = outcome(EATER | other, GLIDER, rule, limit=256)
    assert (found.sentence, found.left, found.is_final) == (EATEN, EATER, False)
    assert found.caveat.startswith("Checked to generation 256")


def test_a_soup_that_boils_over_the_place_leaves_it_unsettled():
    found = outcome(EATER | soup(Rect(40, 0, 40, 40), 0.4, 1), GLIDER, RADIUS_TWO, limit=1024)
    assert (found.settled_by, found.left) == (None, NO_CELLS)


def test_a_ship_is_followed_to_what_it_hits_much_later():
    far = EATER.moved(500, 500)
    early = outcome(far, GLIDER, limit=1024)
    assert (early.sentence, early.is_final) == ("Nothing reacts: the glider flies on", False)
    late = outcome(far, GLIDER, limit=8192)
    assert (late.kept, late.settled_by, late.is_final) == (("eater",), 2030, True)


def test_guns_start_streams_and_eaters_stop_them():
    assert outcome(NO_CELLS, GUN, limit=512).sentence == (
        "A repeating pattern is left, a stream of gliders flies off"
    )
    eater = EATER.moved(34, 20)
    found = outcome(GUN, eater)
    assert (found.kept, found.stopped, found.left, found.is_final) == (("eater",), ("glider",), eater, True)
    settled = oracle.run(as_set(GUN | eater), LIFE, INFINITE, found.settled_by)
    assert oracle.run(settled, LIFE, INFINITE, 30) == settled >= as_set(eater)


def test_the_snark_turns_a_glider():
    cells = patterns()["Snark"].cells
    found = outcome(NO_CELLS, cells)
    assert (found.gone, found.made, [ship.name for ship in found.sent]) == (("glider",), (), ["glider"])
    assert as_set(found.left) == oracle.run(as_set(cells), LIFE, INFINITE, found.settled_by)


@pytest.mark.parametrize(
    ("field", "cells", "paste", "words"),
    [
        ("walled:12x12", NO_CELLS, GLIDER.moved(4, 4), "The glider is gone, a block is left"),
        ("torus:20x20", EATER.moved(-8, -8), GLIDER.moved(15, 15), "The eater survives, the glider is gone"),
        ("torus:20x20", NO_CELLS, GLIDER.moved(18, 19), "Nothing reacts: the glider flies on"),
        ("klein:16*x16", BLOCK.moved(6, 3), GLIDER.moved(3, 11), "The"),
        ("tube:20x0", EATER.moved(-8, 12), GLIDER.moved(15, 15), "The eater survives, the glider is gone"),
    ],
)
def test_walls_and_joins_have_their_real_effect(field, cells, paste, words):
    found, field = outcome(cells, paste, field=field), Field.parse(field)
    live = dict.fromkeys(as_set(cells | field.wrap(paste)), 1)
    for _ in range(found.settled_by):
        live, _ = family_oracle.step(live, family_oracle.Spec(frozenset({3}), frozenset({2, 3})), field)
    assert found.sentence.startswith(words)
    assert as_set(found.left) == set(live)


def test_an_object_is_not_called_gone_for_lying_across_a_twist_or_beside_a_gun():
    survives = "Nothing reacts: the block survives"
    assert outcome(NO_CELLS, BLOCK.moved(5, 15), field="klein:16*x16").sentence == survives
    block = BLOCK.moved(13, -2)
    assert oracle.run(as_set(GUN | block), LIFE, INFINITE, 30) - oracle.run(
        as_set(GUN), LIFE, INFINITE, 30
    ) == as_set(block)
    assert outcome(GUN, block, limit=256).sentence == survives


def test_each_mode_lands_as_it_would():
    block, sentences = BLOCK.moved(1, 1), {}
    for mode in PasteMode:
        sentences[mode] = outcome(block, block, mode=mode).sentence
    assert sentences == {
        "add": "Nothing reacts: the block survives",
        "replace": "Nothing reacts: the block survives",
        "toggle": "2 blocks are gone, nothing is left there",
    }
    corners = BLOCK.moved(-9, -9) | BLOCK.moved(9, 9)
    assert outcome(block, corners, mode=PasteMode.REPLACE).sentence == "2 blocks survive, the block is gone"


def test_marks_are_no_part_of_the_outcome_but_a_boundary_acts():
    history, marks = Rule.parse("LifeHistory"), Planes.of(Cells.filled(Rect(4, 4, 4, 4)), 4)
    found = outcome(Planes.of(EATER, 3) ^ marks, Planes.of(GLIDER, 5), history)
    assert (str(found), found.left) == (EATEN, EATER)
    wall = Planes.of(Cells.filled(Rect(6, -5, 1, 30)), 6)
    found, cells = outcome(wall, GLIDER, history), as_dict(wall ^ Planes.of(GLIDER))
    spec = family_oracle.Spec(frozenset({3}), frozenset({2, 3}), kind="History")
    for _ in range(found.settled_by):
        cells, _ = family_oracle.step(cells, spec, INFINITE)
    assert found.gone == ("glider",)
    assert as_set(found.left - wall.occupied) == {cell for cell, state in cells.items() if state % 2}


def test_other_families_name_objects_by_their_kind():
    ship = Planes.of(Cells.from_picture("O O", 1, 0)) ^ Planes.of(Cells.from_picture("O O"), 2)
    for paste, rule in ((ship, "B2/S/C3"), (BUG, "R5,C0,M1,S34..58,B34..45,NM")):
        found = outcome(NO_CELLS, paste, Rule.parse(rule), limit=128)
        assert found.sentence == "Nothing reacts: the spaceship flies on"
        assert (found.passing[0].dx > 0, found.passing[0].dy) == (True, 0)


def test_what_cannot_be_told_is_refused():
    with pytest.raises(Radius2Error, match="empty space"):
        outcome(NO_CELLS, GLIDER, Rule.parse("B03/S23"))
    with pytest.raises(Radius2Error, match="field is too large"):
        outcome(NO_CELLS, GLIDER, field="torus:16000x16000")
    with pytest.raises(Radius2Error, match="over 20,000 cells"):
        outcome(NO_CELLS, Cells.filled(Rect(0, 0, 200, 200)))
    with pytest.raises(DoesNotFitError):
        outcome(NO_CELLS, GLIDER.moved(-1, 0), field="walled:20x20")


@pytest.mark.parametrize("goal", Goal)
def test_a_search_gives_other_placements_that_the_oracle_confirms(goal):
    target = Cells.from_picture("OOO O.. .O.", 12, 10) if goal == Goal.SHIP else EATER
    site = Site(State(target, LIFE, INFINITE))
    search = PlacementSearch(site, Paste(Planes.of(GLIDER.moved(4, 0))), goal)

    def cancel(_):
        raise Cancelled

    with pytest.raises(Cancelled):
        search.find_next(cancel)
    paste = search.find_next().paste
    found = Trial(site, paste).follow()
    left = oracle.run(as_set(target | paste.planes.occupied), LIFE, INFINITE, found.settled_by)
    if goal == Goal.SHIP:
        assert (as_set(found.left), bool(found.sent)) == (left, True)
    else:
        assert left == (set() if goal == Goal.NOTHING else as_set(EATER))


def test_a_search_gives_each_lane_once_and_then_ends():
    search = PlacementSearch(
        Site(State(BLOCK.moved(14, 14), LIFE, INFINITE)), Paste(Planes.of(GLIDER.moved(8, 0))), Goal.NOTHING
    )
    lanes = [8 + found.dx - found.dy for found in iter(search.find_next, None)]
    block = as_set(BLOCK.moved(8, 8))
    assert sorted(lanes) == [
        lane
        for lane in range(-2, 6)
        if not oracle.run(block | as_set(GLIDER.moved(lane, 0)), LIFE, INFINITE, 70)
    ]


def test_only_objects_step_back():
    cells = GLIDER | BLINKER.moved(20, 0)
    assert oracle.run(as_set(one_step_back(Planes.of(cells), LIFE).occupied), LIFE, INFINITE, 1) == as_set(
        cells
    )
    with pytest.raises(Radius2Error, match="stepped back"):
        one_step_back(Planes.of(R_PENTOMINO), LIFE)


def test_lists_read_as_english():
    found = PasteOutcome(
        0, 9, 5, True, BLOCK, made=("loaf", "loaf", "eater", "tub with tail", "tub with tail")
    )
    assert str(found) == "2 loaves, 2 tubs with tail and an eater are left, by generation 5"


def test_python_checks_its_arguments_and_leaves_the_simulation_alone():
    eater = radius2_qt.Simulation.from_text("2o$obo$2bo$2b2o!")
    assert eater.outcome_of(eater, 0, 0, "toggle").left == NO_CELLS
    assert eater.outcome_of("xq4_153", 50, 50, max_generations=1).followed_to == 1
    assert (eater.generation, eater.population) == (0, 7)
    with pytest.raises(Radius2Error, match="one of add, replace, toggle, not 'xor'"):
        eater.outcome_of("o!", 0, 0, "xor")
