import pytest

import radius2_qt
from radius2_qt.controllers.files.saving import SaveAnswer
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.field import Field
from radius2_qt.model.rule import LIFE

pytestmark = pytest.mark.right_docks_closed

GLIDER = Cells.from_picture(".O.\n..O\nOOO", 10, 10)


def write(user, text):
    user.dialog().text.setText(text)
    user.accept()


def test_a_label_is_added_changed_removed_and_undone_and_belongs_to_every_generation(user, tmp_path):
    user.load(GLIDER, LIFE)
    labels = user.document.editor.labels
    user.press("Space", "Space", "Shift+L")
    user.drag((20, 20))
    write(user, "A long <b>label</b>")
    user.press("Backspace")
    assert (labels.shown, user.document.is_unsaved) == ({(20, 20): "A long <b>label</b>"}, True)
    user.drag((21, 20))
    write(user, "Short")
    user.press("Return")
    user.dialog().remove.click()
    user.settle()
    assert (labels.shown, user.frame.source.info.comments) == ({}, ())
    user.press("Ctrl+Z")
    user.paths.append(path := tmp_path / "a.rle")
    user.press("Ctrl+S")
    assert radius2_qt.load(path).labels == labels.shown == {(20, 20): "Short"}
    assert not user.document.is_unsaved


def test_labels_come_back_after_a_crash(user, launch):
    user.load(GLIDER, LIFE)
    user.press("Shift+L")
    user.drag((20, 20))
    write(user, "Kept")
    user.session.save_now()
    user.crash()
    assert launch().document.editor.labels.shown == {(20, 20): "Kept"}


def label(user, texts):
    for cell, text in texts.items():
        user.document.editor.labels.setter(cell, 8)(text)
    user.settle()
    return user.document.editor.labels


def test_labels_go_with_a_selection_and_those_that_it_passes_over_stay(user):
    user.load(GLIDER, LIFE)
    labels, editor = label(user, {(11, 10): "Nose", (13, 12): "Post"}), user.document.editor
    editor.select(Rect(10, 10, 3, 3))
    user.press("Alt+Right", "Alt+Right")
    assert labels.shown == {(13, 10): "Nose", (13, 12): "Post"}
    user.press("Ctrl+Z", ">")
    assert labels.shown == {(12, 11): "Nose", (13, 12): "Post"}
    user.press("F4")
    user.drag((11, 11), (21, 16))
    assert (labels.shown, (22, 16) in user.state().live) == ({(22, 16): "Nose", (13, 12): "Post"}, True)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (labels.shown, user.state().live) == ({(11, 10): "Nose", (13, 12): "Post"}, GLIDER)


def test_a_nudged_label_leaves_behind_one_on_whose_cell_it_has_been(user):
    user.load(GLIDER, LIFE)
    labels = label(user, {(13, 12): "Post", (12, 12): "Nose", (14, 12): "Gate"})
    user.document.editor.select(Rect(10, 10, 3, 3))
    user.press("Alt+Right", "Alt+Right", "Alt+Right")
    assert labels.shown == {(15, 12): "Nose", (13, 12): "Post", (14, 12): "Gate"}


def test_before_a_move_labels_are_at_their_old_places_on_the_field_and_in_a_file(user, tmp_path):
    user.load(Cells.from_picture("OO OO", 10, 10), LIFE)
    labels, editor = label(user, {(10, 10): "Block"}), user.document.editor
    user.press("Space", "Space")
    editor.select(Rect(10, 10, 2, 2))
    user.press("Alt+Right", "Alt+Down", "Backspace")
    assert labels.shown == {(10, 10): "Block"}
    label(user, {(10, 10): "Renamed", (20, 20): "New"})
    user.paths.append(path := tmp_path / "a.rle")
    user.answers.append(SaveAnswer.AS_SHOWN)
    user.press("Ctrl+S")
    assert radius2_qt.load(path).labels == {(10, 10): "Renamed", (20, 20): "New"}
    user.press("Space")
    assert labels.shown == {(11, 11): "Renamed", (20, 20): "New"}
    user.press("Backspace", "F2")
    user.drag((15, 15))  # which replaces the future, and the move with it
    user.press("Space")
    assert labels.shown == {(10, 10): "Renamed", (20, 20): "New"}


@pytest.mark.parametrize("is_saved_first", [False, True])
def test_a_tab_that_comes_back_has_its_labels_at_their_old_places_before_a_change(
    user, launch, tmp_path, is_saved_first
):
    user.load(Cells.from_picture("OO OO", 10, 10), LIFE)
    label(user, {(10, 10): "Block"})
    user.press("Space", "Space")
    if is_saved_first:  # a change of field is no work, so the file holds the generation before it
        user.document.change_field(Field.parse("walled:8x8"), lambda _: False)
        user.paths.append(tmp_path / "a.rle")
        user.press("Backspace", "Ctrl+S", "Space")
    else:
        user.document.editor.select(Rect(10, 10, 2, 2))
        user.press("Alt+Right", "Alt+Down")
    user.session.save_now()
    user.crash()
    user = launch()
    places = []
    for _ in range(3):
        places.append(user.state().live.bounds[:2])
        assert user.document.editor.labels.shown == {places[-1]: "Block"}
        user.press("Backspace")
    assert places[0] != places[-1] == (10, 10)
    assert user.document.is_unsaved != is_saved_first


@pytest.mark.parametrize(("shift", "field"), [(0, "walled:8x8"), (29, "infinite"), (0, "torus:61x50")])
def test_labels_go_with_the_cells_to_another_field(user, shift, field):
    torus = Field.parse("torus:40x40")
    user.load(torus.wrap(GLIDER.moved(shift, 0)), LIFE)
    labels = label(user, {(nose := torus.wrapped(11 + shift, 10)): "Nose"})
    user.document.change_field(Field.parse(field), lambda _: False)
    user.settle()
    bounds = user.state().live.bounds
    assert (bounds.width, labels.shown) == (3, {(bounds.x + 1, bounds.y): "Nose"})
    user.press("Ctrl+Z")
    assert (user.state().field, labels.shown) == (torus, {nose: "Nose"})
