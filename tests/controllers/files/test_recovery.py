import errno
import os

import pytest
from PySide6.QtCore import QLockFile

from radius2_qt import formats
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.progress import ignore_progress
from tests.samples import GLIDER, R_PENTOMINO

pytestmark = pytest.mark.right_docks_closed

DOT = Cells.from_picture("O", 20, 20)


def autosave(user):
    user.settle()  # the timer may have started one
    user.session.autosave.save_soon()
    user.settle()


def restart(user, launch, *, crashes):
    if crashes:
        user.session.autosave.save_now()
    (user.crash if crashes else user.leave)()
    return launch()


@pytest.mark.parametrize("afterwards", [["Ctrl+R"], ["S", "S"], []])
def test_the_latest_edit_is_recovered_whatever_was_on_show(user, launch, home, afterwards):
    user.load(NO_CELLS)
    user.press("S", "S", "S", "Return", *afterwards)
    shown = user.state()
    autosave(user)
    user.crash()
    assert formats.read(next(home.glob("recovery/*.edited.rle"))).to_state().live == DOT
    user = launch()
    user = restart(user, launch, crashes=True)  # the notice was never answered
    assert (user.tabs, user.state()) == (["Test *"], shown)
    if afterwards:
        user.click_notice("Go to it")
    assert (user.state().generation, user.state().live) == (3, DOT)


@pytest.mark.parametrize("generation", [20, 5000])
def test_a_run_comes_back_where_it_was_and_a_short_one_with_its_chart(user, launch, generation):
    user.load(R_PENTOMINO.moved(20, 20))
    user.playback.seek(generation)
    user.settle()
    state, counts = user.state(), user.frame.counts
    user = restart(user, launch, crashes=False)
    assert (user.state(), user.frame.run.start) == (state, 0)
    assert generation > 20 or (user.frame.counts, user.frame.run.statistics.has_gaps) == (counts, False)
    user.press("Ctrl+R")
    assert user.state().live == R_PENTOMINO.moved(20, 20)


def test_a_run_comes_back_with_each_drawing_and_each_change_of_rule(user, launch):
    user.press("S", "Return", "S", "S", "T", "S", "S", "Return", "S")

    def generations(timeline):
        return [timeline.fork().state_at(timeline.run, each, ignore_progress) for each in range(7)]

    before = user.ask(generations)
    user = restart(user, launch, crashes=True)
    assert (user.frame.generation, user.ask(generations)) == (6, before)


def test_every_tab_is_recovered_and_survives_a_second_crash(user, launch):
    user.press("Return", "Ctrl+3")
    user.document.editor.toggle()
    user.press("Ctrl+T", "Return", "Ctrl+Shift+Tab")
    states = [each.playback.request(lambda t: t.world.state()).result() for each in user.workspace.documents]
    for _ in range(2):
        user = restart(user, launch, crashes=True)
    assert (user.tabs, user.document.title) == (["Soup 1 *", "ooo *", "Untitled *"], "ooo")
    assert [each.frame.run.origin.state for each in user.workspace.documents] == states


def test_edits_that_a_change_in_their_past_replaced_are_recovered_too(user, launch):
    user.load(NO_CELLS)
    user.press("S", "Return", "Ctrl+R", "T")
    user = restart(user, launch, crashes=True)
    user.press("Ctrl+Tab")
    assert (user.tabs, user.state().live) == (["Test", "Replaced edits of Test *"], DOT)


def test_a_recovered_tab_saves_to_its_own_file(user, launch, tmp_path):
    (path := tmp_path / "glider.rle").write_text("bo$2bo$3o!")
    user.open_file(path)
    user.press("Return")
    user = restart(user, launch, crashes=True)
    user.press("Ctrl+S")
    assert (user.tabs, formats.read(path).live.population) == (["glider.rle"], 6)


def test_the_next_start_has_the_same_tabs_less_what_was_discarded(user, launch, home, tmp_path):
    (path := tmp_path / "glider.rle").write_text("bo$2bo$3o!")
    user.press("S", "]", "]")
    soup, camera = user.state(), user.canvas.camera
    user.open_file(path)
    user.press("Return", "Ctrl+T", "Return", "Ctrl+3", "Ctrl+Tab")
    autosave(user)
    user = restart(user, launch, crashes=False)
    assert (user.tabs, user.window.banner.notice) == (["Soup 1", "glider.rle", "ooo"], None)
    assert not list(home.glob("recovery/*.edited.*"))
    user.workspace.switch(user.workspace.documents[0])
    user.settle()
    assert (user.state(), user.canvas.camera) == (soup, camera)
    user.press("Ctrl+Tab")
    assert user.state().live == GLIDER


def test_an_untouched_first_soup_stores_nothing(user, home):
    autosave(user)
    user.leave()
    assert not list(home.glob("recovery/*"))


def test_a_file_that_has_gone_is_named_and_the_other_tabs_come_back(user, launch, tmp_path):
    (path := tmp_path / "glider.rle").write_text("bo$2bo$3o!")
    user.press("S")
    user.open_file(path)
    user.leave()
    path.unlink()
    user = launch()
    assert (user.tabs, "Cannot bring back glider.rle" in user.notice) == (["Soup 1"], True)


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"tabs": [{"key": 1}], "closed": true}', b"\xff" * 9])
def test_no_edit_depends_on_the_list_of_tabs(user, launch, home, damage):
    user.press("Return")
    edited = user.state()
    autosave(user)
    user.crash()
    next(home.glob("recovery/*.json")).write_bytes(damage)
    user = launch()
    assert (user.tabs, user.state()) == (["Recovered field *"], edited)


def test_a_damaged_recovery_file_is_named_and_set_aside(launch, home):
    (home / "recovery").mkdir()
    (home / "recovery" / "dead.field.rle").write_bytes(b"\0\1\2 junk")
    user = launch()
    assert (user.tabs, "binary" in user.notice) == (["Soup 1"], True)
    user.leave()
    assert [path.name for path in home.glob("recovery/*")] == ["dead.field.rle.damaged"]


def test_tabs_that_crashed_the_last_start_wait_for_an_answer(launch, home):
    (home / "recovery").mkdir()
    (home / "recovery" / "dead.field.rle").write_text("3o!")
    (home / "recovery" / "dead.restoring").touch()
    user = restart(launch(), launch, crashes=False)
    assert user.tabs == ["Soup 1"]
    user.click_notice("Try again")
    assert user.tabs == ["Recovered field *"]


def test_a_folder_that_cannot_be_written_is_reported_once(user, home):
    (home / "recovery").write_text("in the way")
    user.press("Return")
    autosave(user)
    assert "Autosave is not working" in user.notice
    user.window.banner.dismiss()
    autosave(user)
    assert user.notice == ""
    (home / "recovery").unlink()


def fill_the_disk(monkeypatch):
    def fsync(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr(QLockFile, "tryLock", lambda *_: False)


def test_quitting_with_a_full_disk_says_that_the_tabs_are_not_stored(user, monkeypatch):
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        user.press("S")
        user.answers.append("Keep working")
        assert not user.window.close()
    assert "cannot be stored" in user.questions[0] and "no space left" in user.questions[0]


@pytest.mark.parametrize("is_lock_left", [False, True])
def test_tabs_come_back_from_a_full_disk_and_stay_stored(user, launch, home, monkeypatch, is_lock_left):
    user.press("Return")
    edited = user.state()
    autosave(user)
    user.crash()
    if is_lock_left:
        owner = next(home.glob("recovery/*.json")).name.partition(".")[0]
        (home / "recovery" / f"{owner}.lock").touch()
    fill_the_disk(monkeypatch)
    for _ in range(2):
        user = launch()
        assert (user.tabs, user.state()) == (["Soup 1 *"], edited)
        assert not user.session.save_now()
        user.crash()
