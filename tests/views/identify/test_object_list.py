"""The list of objects, and what the dock shows of guns and of rules."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from radius2_qt.analysis.identify import identify
from radius2_qt.formats.apgcode import decode
from radius2_qt.library.patterns import patterns
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import LIFE
from radius2_qt.model.state import State
from tests.samples import BLINKER, BLOCK, GLIDER, R_PENTOMINO, T_TETROMINO
from tests.views.identify.test_identify import click, identified, listed

pytestmark = pytest.mark.right_docks_closed


def click_object(user, panel, name):
    objects = panel.objects.list
    item = objects.item([text.partition(" × ")[2] for text in listed(panel)].index(name))
    objects.scrollToItem(item)
    QTest.mouseClick(objects.viewport(), Qt.MouseButton.LeftButton, pos=objects.visualItemRect(item).center())
    user.settle()


def selected(user):
    """The name of what is selected, which must be in view."""
    selection = user.document.editor.selection
    assert user.document.viewport.camera.shows(selection)
    return identify(State(user.state().planes.cropped(selection), LIFE, INFINITE)).name


def test_each_object_of_a_kind_is_found_in_turn_wherever_the_run_has_got_to(user):
    user.load(R_PENTOMINO, LIFE, "infinite")
    panel, places = identified(user), Counter()
    click_object(user, panel, "ship")
    assert (user.frame.generation, selected(user), panel.objects.hint.text()) == (1103, "ship", "1 of 1")
    user.playback.seek(1250)
    user.settle()
    for _ in range(7):
        click_object(user, panel, "glider")
        assert (user.frame.generation, selected(user)) == (1250, "glider")
        places[user.document.editor.selection] += 1
    assert sorted(places.values()) == [1, 1, 1, 1, 1, 2]
    assert not user.document.has_unsaved_work()


@pytest.mark.parametrize("field", ["torus:40x40", "walled:40x40"])
def test_objects_that_lie_together_are_found_apart(user, field):
    user.load(T_TETROMINO.moved(20, 20) | BLOCK.moved(2, 2) | BLOCK.moved(5, 2), LIFE, field)
    panel = identified(user)
    for name in ("blinker", "blinker", "block", "block"):
        click_object(user, panel, name)
        assert selected(user) == name


def test_an_object_beyond_the_seam_of_a_torus_is_found(user):
    user.load(BLOCK.moved(37, 5) | BLINKER.moved(2, 5), LIFE)
    panel = identified(user)
    for name in ("block", "blinker"):
        click_object(user, panel, name)
        assert selected(user) == name


def test_after_an_edit_it_is_found_in_a_new_tab(user):
    user.load(T_TETROMINO.moved(20, 20), LIFE)
    panel = identified(user)
    user.drag((19, 20), (19, 24))
    edited = user.state()
    click_object(user, panel, "blinker")
    assert (selected(user), panel.objects.hint.text()) == ("blinker", "1 of 4. Click for the next.")
    user.press("Ctrl+W")
    assert user.state() == edited


def test_the_rarest_of_many_kinds_is_listed_and_opens_alone(user):
    kinds = [
        each.cells
        for each in patterns().values()
        if each.fates[LIFE].fate == "still" and not each.fates[LIFE].from_generation
    ]
    kinds = [*kinds[:9], *(decode(code) for code in ("xp2_7", "xp2_7e", "xp2_318c", "xp2_2a54"))]
    user.load(Cells.union(cells.moved(20 * place, 0) for place, cells in enumerate(kinds)), LIFE, "infinite")
    panel, before = identified(user), user.state()
    assert len(listed(panel)) == len(panel.identification.verdict.objects) > 12
    assert not panel.objects.open.isEnabled()
    click_object(user, panel, "toad")
    click(user, panel.objects.open)
    assert (user.state().live.at_origin(), user.state().rule) == (decode("xp2_7e").at_origin(), LIFE)
    user.press("Ctrl+W")
    assert user.state() == before


def test_a_gun_is_shown_firing_with_what_it_emits(user):
    user.load(patterns()["Gosper glider gun"].cells, LIFE, "infinite")
    panel = identified(user)
    assert (panel.title.text(), panel.facts["Period"].text(), listed(panel)) == ("Gun", "30", ["1 × glider"])
    assert (panel.portraits.picture.frames, panel.rules.isVisible()) == (30, False)
    click(user, panel.objects.open)
    assert user.state().live.at_origin() == decode("xq4_153").at_origin()


def test_a_plain_rule_has_its_range_in_place_of_the_map(user):
    user.load(GLIDER.moved(9, 9), LIFE)
    panel = identified(user)
    assert (panel.rules.least.text(), panel.facts["Mod"].text()) == ("B3aijn/S2ae3jnr", "2")
    assert panel.rules.isVisible() and not (panel.map.isVisible() or panel.objects.isVisible())
