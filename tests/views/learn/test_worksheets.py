import re
import zlib

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QDialog

from radius2_qt.controllers.learn.paper import MM, PAPERS, Booklet, Grid, Text, paper_size, usual_paper
from radius2_qt.controllers.learn.worksheet_layout import Answers, Printing, lay_out_worksheet
from radius2_qt.library.lessons.reading import bundled_lessons
from radius2_qt.library.lessons.worksheet import MAX_GENERATIONS, lesson_worksheet
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.rule import LIFE
from radius2_qt.views.export import printing

pytestmark = pytest.mark.right_docks_closed


def dots_on_each_page(path):
    """Qt draws a dot as four curves, and nothing else on a page is curved."""
    data = path.read_bytes()
    pages = []
    for number in re.findall(rb"/Contents (\d+) 0 R", data):
        stream = re.search(rb"(?s)\n%s 0 obj.*?stream\r?\n(.*?)endstream" % number, data)[1]
        pages.append(len(re.findall(rb" c\s", zlib.decompressobj().decompress(stream))) // 4)
    return pages


def words(*pages):
    return " ".join(item.text for page in pages for item in page if isinstance(item, Text))


def box_of(item):
    if isinstance(item, Grid):
        down, across = item.alive.shape
        return item.x, item.y, item.x + across * item.side, item.y + down * item.side
    return item.x, item.y, item.x + item.type.width_of(item.text), item.y + item.type.line_height


@pytest.mark.parametrize("paper", PAPERS)
def test_every_lessons_sheet_has_its_questions_and_numbers_and_no_answer(qapp, paper):
    size = paper_size(paper)
    for lesson in bundled_lessons():
        worksheet = lesson_worksheet(lesson, "Class 7b", MAX_GENERATIONS)
        sheet, answers = lay_out_worksheet(worksheet, Printing("Class 7b", paper=paper))
        assert words(sheet.pages[0]).startswith("Class 7b Name")
        for page in lesson.pages:
            assert page.question in words(*sheet.pages)
            assert all(choice.text in words(*sheet.pages) for choice in page.choices)
            reason = page.explanation.replace("*", "")
            assert reason in words(*answers.pages) and reason not in words(*sheet.pages)
        assert not re.search(r"(\d\. [^(]+) \(continued\) \1", words(*sheet.pages))
        for booklet in (sheet, answers):
            for number, items in enumerate(booklet.pages, 1):
                assert words(items).endswith(f"Page {number} of {len(booklet.pages)}")
                assert max(box_of(item)[2] for item in items) <= size.width() - 15 * MM
                assert max(box_of(item)[3] for item in items) <= size.height() - 10 * MM


def test_only_the_second_thought_has_scratch_boards(qapp):
    def scratch(number):
        sheet, _ = lay_out_worksheet(lesson_worksheet(bundled_lessons()[number - 1], "", 2), Printing(""))
        return [item for page in sheet.pages for item in page if isinstance(item, Grid) and item.is_scratch]

    assert not scratch(4) and len(scratch(8)) == 1 + 1 + 2
    assert not any(grid.alive.any() for grid in scratch(8))
    pdf = Booklet("", "A4", [scratch(8)[:1]]).pdf()
    stream = re.search(rb"(?s)\n%s 0 obj.*?stream\r?\n(.*)" % re.search(rb"/Contents (\d+)", pdf)[1], pdf)[1]
    gap = re.search(rb"\[[\d.]+ +([\d.]+) *\] *[\d.]+ +d\b", zlib.decompressobj().decompress(stream))[1]
    assert float(gap) > 0.5 * MM  # or the dots would print as a line


def open_form(user, subject=None):
    user.choose("export_worksheet")
    form = user.dialog()
    if subject:
        form.subject.setCurrentText(subject)
    user.settle()
    return form


def test_printing_gives_the_pages_of_the_pdf_with_the_answers_as_a_second_job(user, tmp_path, monkeypatch):
    printed = [tmp_path / "sheet.pdf", tmp_path / "key.pdf"]
    names = map(str, printed)
    monkeypatch.setattr(
        printing, "choose_printer", lambda _, printer, __: not printer.setOutputFileName(next(names))
    )
    open_form(user, "Lesson 9. Life in three dimensions").print.click()
    assert sum(dots_on_each_page(printed[0])) == 27 + 8 + 6 + 10 + 3
    assert dots_on_each_page(printed[1]) == [0] and not user.window.findChild(QDialog).isVisible()


def test_the_answers_go_in_a_file_of_their_own(user, tmp_path):
    user.press("Ctrl+J", "Down", "Down", "Return")
    form = open_form(user)
    assert form.title.text() == "Lesson 3. The triominoes"
    form.paper.setCurrentText("Letter")
    form.game_boards.setValue(2)
    user.settle()
    count = int(form.preview.place.text().split()[-1])
    for _ in range(count):
        form.preview.later.click()
    assert form.preview.place.text() == "Answers, page 1 of 1"
    user.paths += [None, sheet := tmp_path / "sheet.pdf", answers := tmp_path / "answers.pdf"]
    form.ok.click()
    assert form.isVisible()  # the choice of a file was cancelled
    user.accept()
    dots = dots_on_each_page(sheet)
    assert (len(dots), sum(dots), dots[-2:]) == (count, 9, [0, 0])
    corner, line, slope = 3 + 2 * 4, 4 * 3, 3 + 1
    assert dots_on_each_page(answers) == [corner + line + slope]
    assert re.search(rb"/MediaBox \[0 0 612(\.0*)? 792", sheet.read_bytes())


def test_a_soup_is_refused_but_a_selection_of_it_prints(user, tmp_path):
    form = open_form(user)
    assert form.title.text() == "Lesson 1. The rules of Life" and form.ok.isEnabled()
    form.subject.setCurrentText("The pattern on the field")
    user.settle()
    assert "160 × 160 cells" in form.note.text() and not form.ok.isEnabled() and not form.preview.sheet.page
    form.reject()

    user.load(Cells.from_picture("OOO", 5, 5) | Cells.from_picture("OO OO", 30, 30), LIFE)
    user.document.editor.select(Rect(0, 0, 12, 12))
    form = open_form(user)
    form.generations.setValue(2)
    form.answers.setCurrentText(Answers.AT_THE_END)
    user.settle()
    user.paths.append(path := tmp_path / "sheet.pdf")
    user.accept()
    assert dots_on_each_page(path) == [3, 9]


def test_blank_game_boards_on_their_own(user, tmp_path):
    open_form(user, "Blank game boards")
    user.paths.append(path := tmp_path / "boards.pdf")
    user.accept()
    assert dots_on_each_page(path) == [0]


def test_a_worksheet_that_cannot_be_written_says_why(user, tmp_path):
    open_form(user, "Blank game boards")
    user.paths.append(tmp_path / "missing" / "sheet.pdf")
    user.accept()
    assert "folder does not exist" in user.notice


def test_the_paper_follows_the_locale():
    papers = [usual_paper(QLocale(name)) for name in ("en_US", "fr_CA", "es_MX", "en_GB", "de_DE", "C")]
    assert papers == ["Letter"] * 3 + ["A4"] * 3


def test_a_worksheet_that_runs_out_of_memory_says_so(user, monkeypatch):
    def run_out(*_):
        raise MemoryError

    monkeypatch.setattr("radius2_qt.controllers.learn.worksheets.lay_out_worksheet", run_out)
    form = open_form(user, "Blank game boards")
    assert form.note.text().startswith("This cannot be printed: there is not enough memory")
