"""Adds, changes and removes the pages of a teacher's lesson. Comments and other keys in its file stay."""

import math
from dataclasses import dataclass, replace

import tomlkit
from tomlkit.exceptions import ParseError
from tomlkit.items import AoT, Comment, Item, Whitespace

from radius2_qt.errors import Radius2Error
from radius2_qt.formats.pattern import Pattern
from radius2_qt.formats.rle3 import rle3_text
from radius2_qt.formats.writing import rle_text
from radius2_qt.library.lessons.boards import check_board
from radius2_qt.library.lessons.figures import MOST_PANELS, layers_of
from radius2_qt.library.lessons.lesson import Choice, Page, Start
from radius2_qt.library.lessons.marking import area_to_mark
from radius2_qt.library.lessons.reading import TEXT
from radius2_qt.library.lessons.squares import check_shown_as_they_are, on_squared_paper
from radius2_qt.library.tables import Table
from radius2_qt.model.state import State

#: A board gets small pictures if it is no wider, and plays no longer, than this.
_WIDEST_PICTURE, _LATEST_PICTURE = 30, 100
#: The most squares that are on show at first on each side of the cells.
_MOST_MARGIN = 8
#: What a page has if its file does not say.
_USUAL: Table = {"text": "", "choices": [], "guess": False, "steps": 1, "explanation": "", "pictures": []}


@dataclass(frozen=True)
class Draft:
    """What a teacher writes in the window."""

    title: str = ""
    text: str = ""
    question: str = ""
    choices: tuple[Choice, ...] = ()
    is_guess: bool = False
    steps: int = 1
    explanation: str = ""

    @classmethod
    def of(cls, page: Page) -> "Draft":
        return cls(
            page.title, page.text, page.question, page.choices, page.is_guess, page.steps, page.explanation
        )


def fault_in(draft: Draft, board: Start, lesson_title: str | None, *, is_marking: bool) -> str:
    """The first thing that keeps it from being a page, or nothing. A title of None is not being asked for."""
    try:
        check_board(board)
        if isinstance(board, State):
            check_shown_as_they_are(board.rule)
        if is_marking:
            area_to_mark(board)
    except Radius2Error as error:
        return str(error)
    faults = {
        "the lesson needs a title": lesson_title == "",
        "the page needs a title": not draft.title,
        "the page needs a question": not draft.question,
        "the question needs two answers or more": not is_marking and len(draft.choices) < 2,
        "a hint has no answer beside it": not all(choice.text for choice in draft.choices),
        "click the letter of the right answer": not (
            is_marking or any(each.is_right for each in draft.choices)
        ),
        f"the text has over {TEXT:,} characters": len(draft.text) > TEXT,
        f"the explanation has over {TEXT:,} characters": len(draft.explanation) > TEXT,
    }
    return next((fault for fault, is_there in faults.items() if is_there), "")


def page_table(draft: Draft, board: Start, old: Page | None = None) -> Table:
    """It keeps what `old` has and a draft does not, such as pictures that the teacher has typed."""
    table = {"title": draft.title, "text": draft.text} | (old.table if old else {})
    if old is None or board is not old.board:
        table["board"] = _board_table(board, draft.steps)
    if old is None or old.table.get("pictures", []) == _pictures(old.board, old.steps):
        table["pictures"] = _pictures(board, draft.steps)
    words = _words(draft)
    before = _words(Draft.of(old)) if old else {}
    table |= {key: value for key, value in words.items() if value != before.get(key)}
    return {key: value for key, value in table.items() if value != _USUAL.get(key)}


def with_page(text: str, lesson_title: str, page: Table, old: Table | None = None) -> str:
    """The page takes the place of `old`. It goes last if that is not there, as after a change by hand."""
    lesson = _parsed(text and text.rstrip() + "\n")
    if lesson_title and lesson.get("title") != lesson_title:
        lesson["title"] = lesson_title
    pages = _pages(lesson)
    if old is None or old not in pages.unwrap():
        pages.append({})
        pages[-1].trivia.indent = "\n"
        old = {}
    table = pages[pages.unwrap().index(old)]
    for key in old.keys() - page.keys():
        del table[key]
    for key, value in page.items():
        if value != old.get(key):
            table[key] = _item(value)
    return tomlkit.dumps(lesson)


def without_page(text: str, page: Table) -> str:
    lesson = _parsed(text)
    pages = _pages(lesson)
    if page not in pages.unwrap():
        raise Radius2Error("the file has been changed, and no longer has that page")
    index = pages.unwrap().index(page)
    # To tomlkit, the comments above a page are the end of the page before.
    body, comments = pages[index].value.body, list[Item]()
    while index + 1 < len(pages) and isinstance(body[-1][1], Comment | Whitespace):
        comments.insert(0, body.pop()[1])
    del pages[index]
    if comments:
        pages[index].trivia.indent = "".join(each.as_string() for each in comments).lstrip("\n")
    return tomlkit.dumps(lesson)


def _parsed(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except ParseError as error:
        raise Radius2Error(f"the lesson's file has a mistake on line {error.line}") from None


def _pages(lesson: tomlkit.TOMLDocument) -> AoT:
    if "page" not in lesson:
        lesson["page"] = tomlkit.aot()
    if not isinstance(pages := lesson["page"], AoT):
        raise Radius2Error("its pages do not each begin with a line [[page]]")
    return pages


def _words(draft: Draft) -> Table:
    choices = ({"text": each.text, "right": each.is_right, "hint": each.hint} for each in draft.choices)
    return {
        "title": draft.title,
        "text": draft.text,
        "question": draft.question,
        "choices": [{key: value for key, value in choice.items() if value} for choice in choices],
        "guess": draft.is_guess,
        "steps": draft.steps,
        "explanation": draft.explanation,
    }


def _board_table(board: Start, steps: int) -> Table:
    """Only cells, rule and field: a pattern's comments may say where on this computer it came from."""
    check_board(board := replace(board, generation=0))
    if not isinstance(board, State):
        return {"cells": rle3_text(board)}
    margin = min(_MOST_MARGIN, 2 + math.isqrt(steps))
    return {
        "view": board.live.bounds.longer_side + 2 * margin,
        "cells": rle_text(Pattern.from_state(on_squared_paper(board))),
    }


def _pictures(board: Start, steps: int) -> list[Table]:
    if not isinstance(board, State):
        return [{"layers": 0}] if len(layers_of(board)) <= MOST_PANELS else []
    if board.live.bounds.longer_side <= _WIDEST_PICTURE and 0 < steps <= _LATEST_PICTURE:
        return [{"generations": sorted({0, steps // 2, steps})}]
    return []


def _item(value: object) -> Item:
    """As the template has it: tables on one line, a choice to a line, and long texts over several."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _item(each) for key, each in value.items()})
        return table
    if isinstance(value, list) and isinstance(value[0], dict):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(len(value) > 1)
    if isinstance(value, str):
        return tomlkit.string(value, multiline="\n" in value)
    return tomlkit.item(value)
