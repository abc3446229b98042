import pytest

import radius2_qt
from radius2_qt.model.cells.cells import NO_CELLS, Cells
from radius2_qt.model.rule import LIFE
from radius2_qt.model.simulation import Simulation

pytestmark = pytest.mark.right_docks_closed

DOT = Cells.from_picture("O", 20, 20)


def in_file(path):
    simulation = radius2_qt.load(path)
    return simulation.generation, simulation.live()


@pytest.fixture
def path(user, tmp_path):
    """A file with a cell that was drawn at generation 1. The tab is back at generation 0."""
    user.load(NO_CELLS)
    user.paths.append(path := tmp_path / "work.rle")
    user.press("S", "Return", "Ctrl+Shift+S", "Ctrl+R")
    assert (user.tabs, in_file(path)) == (["work.rle"], (1, DOT))
    return path


@pytest.mark.parametrize(
    ("answer", "held", "tab"),
    [
        (None, (1, DOT), "work.rle"),
        ("Save with the edits", (1, DOT), "work.rle"),
        ("Save what is on show", (0, NO_CELLS), "work.rle *"),
    ],
)
def test_saving_before_the_latest_edit_asks_what_to_write(user, path, answer, held, tab):
    user.answers.append(answer)
    user.press("Ctrl+S")
    assert "latest edit is at generation 1" in user.questions[0]
    assert (in_file(path), user.tabs, user.frame.generation) == (held, [tab], 0)


def test_a_file_whose_edits_a_new_future_replaced_is_not_overwritten_unasked(user, path):
    user.answers.append(None)
    user.press("T", "Ctrl+S")
    assert ("since replaced" in user.questions[0], user.tabs, in_file(path)) == (
        True,
        ["work.rle *"],
        (1, DOT),
    )


def test_a_file_that_changed_on_disk_is_not_overwritten_unasked(user, path):
    path.write_text("3o!")
    user.answers.append(None)
    user.press("S", "Ctrl+S")
    assert ("another tab or program" in user.questions[0], path.read_text()) == (True, "3o!")


def test_undoing_a_saved_edit_is_unsaved_and_redoing_it_is_not(user, path):
    user.press("Ctrl+Z")
    assert (user.tabs, user.window.isWindowModified()) == (["work.rle *"], True)
    user.press("Ctrl+Y")
    assert (user.tabs, user.window.isWindowModified()) == (["work.rle"], False)


def test_closing_saves_the_latest_edit_whatever_is_on_show(user, tmp_path):
    user.load(NO_CELLS)
    user.answers.append("Save")
    user.paths.append(path := tmp_path / "work.rle")
    user.press("S", "Return", "Ctrl+R", "Ctrl+W")
    assert (user.tabs, in_file(path)) == (["Untitled"], (1, DOT))


def test_closing_offers_the_edits_that_a_change_in_their_past_replaced(user):
    user.load(NO_CELLS)
    user.press("S", "Return", "Ctrl+R", "T")
    assert "replaces your edits at generation 1" in user.window.status.remark.text()
    user.answers.append("Go back to them")
    user.press("Ctrl+W")
    assert (user.state().generation, user.state().live) == (1, DOT)


def test_closing_asks_about_a_stroke_that_is_still_on_its_way(user):
    user.document.editor.confirm()
    user.answers.append(None)
    assert not user.window.close()
    assert user.questions == ["Save your edits to Soup 1?"]


def test_a_discard_does_not_outlast_a_cancelled_quit(user):
    user.press("Return", "Ctrl+T", "Return")
    user.answers += ["Discard", None, None]
    assert not user.window.close()
    assert not user.window.close()
    assert [question.split()[-1] for question in user.questions] == ["1?", "Untitled?", "1?"]


def test_a_save_that_fails_in_the_worker_says_so_and_lets_the_window_close(user, tmp_path, monkeypatch):
    monkeypatch.setattr(Simulation, "copy", lambda _: [][0])
    user.press("Ctrl+S")
    assert "was not saved" in user.notice
    user.answers.append("Quit anyway")
    assert user.window.close()


def test_a_generation_that_no_file_can_hold_does_not_trap_the_window(user, tmp_path):
    (path := tmp_path / "late.rle").write_text("#CXRLE Gen=2000000000000000000\nx = 3, y = 1\n3o!")
    user.open_file(path)
    user.paths.append(tmp_path / "later.rle")
    user.press("S", "Ctrl+S")
    assert user.window.close()


def test_a_chooser_that_fails_says_so_and_lets_the_window_close(user):
    user.press("Ctrl+S")  # with no path to give, the chooser raises
    assert "was not saved" in user.notice
    assert user.window.close()


def test_a_file_that_was_only_partly_read_is_not_overwritten_unasked(user, tmp_path):
    (path := tmp_path / "marked.rle").write_text(text := "x = 3, y = 1\n3o!\nx = 2, y = 1\n2o!")
    user.open_file(path)
    user.answers += [None, "Replace it"]
    user.press("Return", "Ctrl+S")
    assert ("more than was opened" in user.questions[0], path.read_text()) == (True, text)
    user.press("Ctrl+S", "Return", "Ctrl+S")
    assert (len(user.questions), user.tabs) == (2, ["marked.rle"])


@pytest.fixture
def drawn(user, tmp_path):
    """A file with a cell at generation 0, and its tab. A step kills the cell."""
    user.load(NO_CELLS, LIFE)
    user.paths.append(path := tmp_path / "work.rle")
    user.press("Return", "Ctrl+S")
    return path


def test_closing_saves_the_drawing_and_not_what_it_became(user, drawn):
    user.answers.append("Save")
    user.press("Right", "Return", "S", "S", "Ctrl+W")
    assert user.questions == ["Save your edits to work.rle, at generation 0?"]
    assert in_file(drawn) == (0, DOT | DOT.moved(1, 0))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (["S"], "holds generation 0, which generation 1 would replace"),
        (["S", "Return"], "holds generation 0, which generation 1 would replace"),
        (["Right", "Return", "S"], "work.rle can hold only one"),
    ],
)
def test_a_later_generation_goes_over_a_file_only_by_choice(user, drawn, keys, words):
    user.answers.append(None)
    user.press(*keys, "Ctrl+S")
    assert (words in user.questions[0], in_file(drawn)) == (True, (0, DOT))


def test_a_cleared_field_goes_over_its_file_only_by_choice(user, drawn):
    user.choose("clear")
    user.answers += ["Save", None]
    user.press("Ctrl+W")
    assert ("before you cleared" in user.questions[1], in_file(drawn)) == (True, (0, DOT))


@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_tab_whose_file_is_lost_is_unsaved(user, drawn, launch, is_deleted):
    drawn.unlink() if is_deleted else drawn.write_text("3o!")
    user.answers.append(None)
    user.press("S", "Ctrl+W")
    assert (user.tabs, ("deleted" if is_deleted else "changed") in user.questions[0]) == (
        ["work.rle *"],
        True,
    )
    user.session.autosave.save_now()
    user.crash()
    user = launch()
    user.answers += ["Save", "Replace it"]
    user.press("Ctrl+W")
    assert in_file(drawn) == (0, DOT)


@pytest.mark.parametrize(("name", "tab"), [("a.cells", "a.cells"), ("a.lif", "Test *")])
def test_a_format_that_cannot_hold_the_tab_is_an_export(user, tmp_path, name, tab):
    user.load(NO_CELLS)
    user.paths.append(path := tmp_path / name)
    user.press("Return", "Ctrl+S")
    assert (user.tabs, radius2_qt.load(path).state() == user.state()) == ([tab], tab == name)


def test_an_export_does_not_let_the_tab_close(user, tmp_path):
    user.answers.append("Save")
    user.paths.append(tmp_path / "a.lif")
    user.press("Return", "Ctrl+W")
    assert (user.tabs, "cannot hold the rule or the field" in user.notice) == (["Soup 1 *"], True)


def test_keeping_what_a_drawing_became_leaves_the_drawing_unsaved(user):
    user.press("Return", "S", "Ctrl+D")
    assert user.tabs == ["Soup 1 *"]


def test_quitting_asks_before_it_gives_up_an_export(user, tmp_path):
    def for_ever(progress):
        while True:
            progress(0)

    user.session.exports.animation(tmp_path / "long.gif", for_ever)
    user.answers += ["Keep working", "Quit anyway"]
    assert (user.window.close(), user.window.close()) == (False, True)
    assert "long.gif is still being exported" in user.questions[0]
