from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest

from radius2_qt.library.manual import pages
from tests.views.clipping import lay_out

DOCS = Path(__file__).parents[3] / "docs"


def test_every_page_is_there_and_its_links_and_pictures_work(user):
    user.press("F1")
    page, headings, links = user.window.manual_dock.manual().page, {}, []
    assert set(pages()) == {path.name for path in DOCS.glob("*.md")}
    for name in pages():
        page.show_page(name)
        headings[name] = {"", *page.headings()}
        corners = [table.cellAt(0, 0) for table in page.document().rootFrame().childFrames()]
        assert all(
            cell.firstCursorPosition().block() == cell.lastCursorPosition().block() for cell in corners
        )
        links += [(name, QUrl(link)) for link in page.links()]
        assert [file for file, picture in page.pictures.items() if picture.isNull()] == []
        assert len(page.pictures) == pages()[name].markdown.count("![")
    headings |= {path.name: {""} for path in DOCS.glob("*.csv")}
    broken = [
        (name, link.toString())
        for name, link in links
        if link.scheme() != "https" and link.fragment() not in headings.get(link.path() or name, ())
    ]
    assert len(links) > 30 and broken == []


def test_a_link_leads_to_its_heading_and_back_returns(user, monkeypatch):
    user.choose("glossary")
    lay_out()
    manual = user.window.manual_dock.manual()
    assert "A start of cells scattered at random" in manual.page.toPlainText()
    manual.page.anchorClicked.emit(QUrl("rule.md#soups"))
    assert (manual.contents.currentText(), manual.page.textCursor().block().text()) == ("The rule", "Soups")
    assert manual.page.viewport().rect().contains(manual.page.cursorRect())
    manual.back.click()
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    strays = "../README.md", "../docs/syntheses.csv", "missing.csv", "images", DOCS.resolve().as_uri()
    for link in ("https://example.org/", "syntheses.csv", *strays):
        manual.page.anchorClicked.emit(QUrl(link))
    assert manual.contents.currentText() == "Glossary"
    assert opened == [QUrl("https://example.org/"), QUrl.fromLocalFile(DOCS.resolve() / "syntheses.csv")]


def test_find_goes_on_through_the_pages(user):
    user.press("F1")
    manual = user.window.manual_dock.manual()
    manual.search.setFocus()
    QTest.keyClicks(manual.search, "run-length encoding")
    user.press("Return")
    assert (manual.page.name, manual.page.textCursor().selectedText()) == (
        "glossary.md",
        "Run-length encoding",
    )
    assert manual.page.cursorRect().bottom() < manual.page.viewport().height() * 0.9
    QTest.keyClicks(manual.search, " of teapots")
    user.press("Return")
    assert manual.problem.isVisible()


def test_the_manual_takes_room_and_gives_it_back(user):
    lay_out()
    before = user.window.docks["rule"].width()
    user.press("F1")
    lay_out()
    assert user.window.docks["manual"].width() > 1.5 * before
    user.window.docks["manual"].close()
    lay_out()
    assert user.window.docks["rule"].width() == before
