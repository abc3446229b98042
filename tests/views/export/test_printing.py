import re

import pytest
from PySide6.QtGui import QPageSize

from radius2_qt.controllers.export.options import PictureOptions
from radius2_qt.errors import Radius2Error
from radius2_qt.views.export import printing

pytestmark = pytest.mark.right_docks_closed

A4 = QPageSize(QPageSize.PageSizeId.A4)


def print_to(monkeypatch, path, pages=(0, 0)):
    def choose_printer(_parent, printer, _count):
        printer.setOutputFileName(str(path))
        printer.setFromTo(*pages)
        return True

    monkeypatch.setattr(printing, "choose_printer", choose_printer)


def page_count(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def test_a_picture_is_printed_in_the_paper_style_which_is_not_remembered(user, monkeypatch, tmp_path):
    print_to(monkeypatch, path := tmp_path / "out.pdf")
    user.press("Ctrl+P")
    assert user.dialog().controls["style"].currentText() == "Paper"
    user.dialog().controls["legend"].setChecked(True)
    user.accept()
    assert (page_count(path), b"/Subtype /Image" in path.read_bytes()) == (1, True)
    assert PictureOptions.remembered(user.session.settings) == PictureOptions()


@pytest.mark.parametrize(("pages", "indices"), [((0, 0), [0, 1, 2]), ((2, 3), [1, 2])])
def test_the_chosen_pages_are_painted_in_points(qapp, monkeypatch, tmp_path, pages, indices):
    print_to(monkeypatch, path := tmp_path / "out.pdf", pages)
    painted = []

    def paint(painter, index):
        painted.append(index)
        assert painter.transform().map(595.0, 0.0)[0] == pytest.approx(painter.viewport().width(), rel=0.01)

    assert printing.print_pages(None, "Sheet", 3, paint, A4)
    assert (painted, page_count(path)) == (indices, len(indices))


def test_a_printer_that_cannot_begin_is_named(qapp, monkeypatch, tmp_path, qtlog):
    print_to(monkeypatch, tmp_path / "missing" / "out.pdf")
    with qtlog.disabled(), pytest.raises(Radius2Error, match=r"cannot print to .*out\.pdf"):
        printing.print_pages(None, "Sheet", 1, print, A4)
