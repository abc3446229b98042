import pytest

from radius2_qt.controllers.files import closed_tabs
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.rule import LIFE, RADIUS_TWO

pytestmark = pytest.mark.right_docks_closed

DOT = Cells.from_picture("O", 20, 20)


def test_a_closed_tab_comes_back_in_its_place_with_its_rule_run_camera_and_undo(user):
    user.press("S", "T", "S", "S", "]", "Ctrl+T", "Return", "Ctrl+Tab")
    state, camera = user.state(), user.canvas.camera
    user.press("Ctrl+W")
    user.press("Ctrl+Shift+T")
    assert (user.tabs, user.state(), user.canvas.camera) == (["Soup 1", "Untitled *"], state, camera)
    user.press("Ctrl+Z")
    assert (user.state().rule, user.questions) == (RADIUS_TWO, [])


def test_closed_tabs_outlast_the_program_and_come_back_the_latest_first(user, launch, home):
    user.press("S", "T", "S")
    flat = user.state()
    user.press("Ctrl+3", "S")
    cube = user.state()
    user.press("Ctrl+W", "Ctrl+W")
    user.leave()
    user = launch()
    for state in (flat, cube):
        user.press("Ctrl+Shift+T")
        assert user.state() == state
    user.press("Ctrl+Shift+T")
    assert "no closed tab" in user.window.status.remark.text()
    user.leave()
    assert not list(home.glob("closed tabs/*"))


def test_a_drawing_that_the_saved_generation_has_lost_can_be_got_back(user, launch, tmp_path):
    user.load(NO_CELLS, LIFE)
    user.answers.append("Save")
    user.paths.append(tmp_path / "work.rle")
    user.press("Return", "S", "Right", "Return", "Ctrl+W")
    user.leave()
    user = launch()
    user.press("Ctrl+Shift+T")
    user.press("Ctrl+R")
    assert (user.tabs, user.state().live) == (["work.rle"], DOT)


def test_discarded_edits_can_be_reopened_but_are_not_stored(user, home):
    user.answers.append("Discard")
    user.press("Return", "Ctrl+W")
    user.session.autosave.save_now()
    assert not list(home.rglob("*.rle"))
    user.press("Ctrl+Shift+T")
    assert user.tabs == ["Soup 1 *"]


def test_only_the_latest_are_kept(user, home, monkeypatch):
    monkeypatch.setattr(closed_tabs, "MOST_KEPT", 2)
    for steps in range(1, 5):
        user.press("Ctrl+T", *"S" * steps, "Ctrl+W")
    user.session.autosave.save_now()
    assert len(list(home.glob("closed tabs/*.json"))) == 2
    generations = []
    for _ in range(3):
        user.press("Ctrl+Shift+T")
        generations.append(user.frame.generation)
    assert generations == [4, 3, 3]


def test_with_no_room_the_last_one_is_kept_and_so_is_a_drawing(user, monkeypatch, tmp_path):
    monkeypatch.setattr(closed_tabs, "MOST_BYTES", 0)
    user.answers.append("Save")
    user.paths.append(tmp_path / "work.rle")
    user.press("Return", "S", "Return", "Ctrl+W", "S", "Ctrl+W", "S", "S", "Ctrl+W", *["Ctrl+Shift+T"] * 3)
    assert sorted(each.frame.generation for each in user.workspace.documents) == [1, 2]
    assert "work.rle" in user.tabs
