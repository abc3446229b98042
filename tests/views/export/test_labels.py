from xml.etree import ElementTree

import pytest

import radius2_qt
from radius2_qt.controllers.export.options import Format
from radius2_qt.model.cells.rect import Rect

pytestmark = pytest.mark.right_docks_closed

TEXT = """#C A private remark
#C [[ LABEL 1 1 8 "<a>&" LABEL 1 2 8 "covered" LABEL 30 1 8 "outside" LABEL 1 9 8 "%s" ]]
x = 3, y = 3, rule = B3/S23
bo$2bo$3o!
""" % ("too wide " * 22)


def export(user, path, **options):
    user.choose("export_png")
    user.dialog()._draft.choose(format=Format(path.suffix[1:]), **options)
    user.dialog()._draft.choose(cell_size=8)
    user.settle()
    user.paths.append(path)
    user.dialog().accept()
    user.settle()
    return path


@pytest.fixture
def user(user):
    user.session.opener.open_text(TEXT, "Labelled")
    user.settle()
    user.document.editor.select(Rect(-5, -5, 20, 20))
    user.settle()
    return user


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ({"subject": "selection"}, {(1, 1): "<a>&"}),
        ({"subject": "field"}, {(1, 1): "<a>&", (30, 1): "outside"}),
        ({"subject": "field", "labels": False}, {}),
    ],
)
def test_a_picture_carries_just_the_labels_that_it_shows(user, tmp_path, options, labels):
    reopened = radius2_qt.load(export(user, tmp_path / "a.png", **options))
    assert (reopened.labels, len(reopened.comments)) == (labels, len(labels))
    drawing = ElementTree.parse(export(user, tmp_path / "a.svg", **options))
    assert [text.text for text in drawing.iterfind(".//{*}text")] == list(labels.values())
