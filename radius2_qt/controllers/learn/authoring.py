"""Makes, changes and removes the pages of a teacher's own lessons. Each change is written at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from radius2_qt.controllers.document import Document
from radius2_qt.controllers.learn.course import Place
from radius2_qt.controllers.learn.lessons import FILES_QUEUE, Lessons
from radius2_qt.controllers.runtime.jobs import LatestJob
from radius2_qt.errors import excerpt
from radius2_qt.folders import my_lessons_folder
from radius2_qt.formats.io import safe_write
from radius2_qt.formats.io.names import numbered_paths
from radius2_qt.formats.io.text import text_of_file
from radius2_qt.library.lessons import figures
from radius2_qt.library.lessons.lesson import Lesson, Page, Start
from radius2_qt.library.lessons.reading import parse_lesson
from radius2_qt.library.lessons.writing import Draft, page_table, with_page, without_page
from radius2_qt.progress import ProgressCallback

T = TypeVar("T")
Failed = Callable[[Exception], object]


def request_board(document: Document, done: Callable[[Start], object]) -> None:
    """What a tab has on show, or its selection alone, as a page's start."""
    part = document.selected_part() or (lambda state: state)

    def give(state: Start) -> None:
        board = part(state)
        assert isinstance(board, Start)
        done(replace(board, generation=0))

    document.playback.request(lambda timeline: timeline.world.state(), give)


class Author:
    def __init__(self, lessons: Lessons) -> None:
        self._lessons = lessons
        self._preview = LatestJob(lessons.jobs, "lesson preview")

    @property
    def own_lessons(self) -> list[Lesson]:
        return [lesson for lesson in self._lessons.tutor.course.lessons if lesson.is_own]

    def when_ready(self, done: Callable[[], object]) -> None:
        """Once `own_lessons` have been read."""
        self._lessons.jobs.start("", lambda _: None, lambda _: done(), queue=FILES_QUEUE)

    def play(self, board: Start, steps: int, done: Callable[[Start], object], failed: Failed) -> None:
        """Work out where a board ends. Only the latest call is answered."""
        self._preview.start("", partial(figures.after, board, steps), done, failed)

    def stop_playing(self) -> None:
        self._preview.drop()

    def save(
        self,
        path: Path | None,
        lesson_title: str,
        draft: Draft,
        board: Start,
        old: Page | None,
        *,
        done: Callable[[], object],
        failed: Failed,
    ) -> None:
        """With no path, it begins a new lesson. An empty title leaves the lesson's as it is."""

        def work(progress: ProgressCallback) -> Place:
            table = page_table(draft, board, old)
            text = with_page(
                text_of_file(path) if path else "", lesson_title, table, old.table if old else None
            )
            lesson = _write(text, path or _new_path(lesson_title), progress)
            return lesson, max(index for index, page in enumerate(lesson.pages) if page.table == table)

        def show(place: Place) -> None:
            done()
            self._lessons.show(*place)
            self._lessons.notices.remark(f"Saved {excerpt(str(place[0].path), 200)}")

        self._start(work, show, failed)

    def remove(self, lesson: Lesson, index: int) -> None:
        page, path, notices = lesson.pages[index], lesson.path, self._lessons.notices

        def work(progress: ProgressCallback) -> tuple[Lesson, str, str]:
            before = text_of_file(path)
            return _write(without_page(before, page.table), path, progress), before, text_of_file(path)

        def put_back(before: str, after: str, progress: ProgressCallback) -> Place:
            now = text_of_file(path)
            whole = _write(before if now == after else with_page(now, "", page.table), path, progress)
            return whole, [each.table for each in whole.pages].index(page.table)

        def show(result: tuple[Lesson, str, str]) -> None:
            shorter, before, after = result
            self._lessons.show(shorter, min(index, len(shorter.pages) - 1))
            undo = partial(put_back, before, after), lambda place: self._lessons.show(*place), notices.fail
            notices.tell(f"Removed the page “{page.title}”.", {"Put it back": lambda: self._start(*undo)})

        self._start(work, show, partial(notices.fail, about="Cannot remove the page"))

    def _start(
        self, work: Callable[[ProgressCallback], T], done: Callable[[T], object], failed: Failed
    ) -> None:
        self._lessons.jobs.start("Saving the lesson", work, done, failed, must_finish=True, queue=FILES_QUEUE)


def _write(text: str, path: Path, progress: ProgressCallback) -> Lesson:
    """Nothing is written that would not open again."""
    lesson = parse_lesson(text, path, progress)
    safe_write.write_bytes(path, text.encode())
    return lesson


def _new_path(title: str) -> Path:
    (folder := my_lessons_folder()).mkdir(parents=True, exist_ok=True)
    return next(path for path in numbered_paths(folder, title, "toml", "Lesson") if not path.exists())
