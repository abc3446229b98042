"""Opens lessons, and keeps the board of the tutor's page in the one tab of the lessons."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal, Slot

from radius2_qt.controllers.learn.course import Course
from radius2_qt.controllers.learn.document import CubeLesson, FieldLesson, LessonDocument
from radius2_qt.controllers.learn.tutor import Tutor
from radius2_qt.controllers.notices import Notices
from radius2_qt.controllers.runtime.jobs import Jobs, LatestJob
from radius2_qt.controllers.runtime.player import SPEEDS
from radius2_qt.controllers.settings import Settings
from radius2_qt.controllers.source import Source
from radius2_qt.errors import excerpt
from radius2_qt.formats.io import safe_write
from radius2_qt.library.lessons.lesson import Lesson, Start
from radius2_qt.library.lessons.reading import TEMPLATE, read_lesson
from radius2_qt.library.starts import start_of
from radius2_qt.model.state import State

if TYPE_CHECKING:
    from radius2_qt.controllers.workspace import Workspace

#: The jobs that read and write lessons' files run in the order started.
FILES_QUEUE = "lessons"
_LONGEST_RUN = 6  # seconds
#: The board beside the list of lessons.
_COVER = {"rule": "B3/S23", "field": "infinite", "pattern": "Pulsar"}


def speed_for(steps: int) -> int | None:
    """The slowest speed that plays this many generations within `_LONGEST_RUN`."""
    return next(speed for speed in SPEEDS if speed is None or steps <= _LONGEST_RUN * speed)


class Lessons(QObject):
    #: The tab has turned to another page. Between a field and a cube, a new document takes its place instead.
    turned = Signal()

    def __init__(self, workspace: "Workspace", settings: Settings, jobs: Jobs, notices: Notices) -> None:
        super().__init__(workspace)
        self._workspace, self.jobs, self.notices = workspace, jobs, notices
        self._opening = LatestJob(jobs, FILES_QUEUE)
        self.tutor = tutor = Tutor(Course(settings))
        tutor.setParent(self)
        tutor.turned.connect(self._turn)
        tutor.answered.connect(self.watch)
        for path in tutor.course.own_files:
            self._read_again(path)

    def tab(self) -> LessonDocument:
        """If it is not open, it is added out of sight."""
        return self._open_tab() or self._add_tab()

    def show(self, lesson: Lesson, index: int) -> None:
        """A page of a teacher's file that has just been read or written."""
        self.tutor.course.add(lesson)
        self.tutor.turn_to((lesson, index))
        self._workspace.show(self.tab())

    def begin(self, lesson: Lesson) -> None:
        """A teacher's file is read again, as she may have changed it."""
        if lesson.is_own:
            self.open(lesson.path)
        else:
            self.tutor.begin(lesson)

    def open(self, path: Path) -> None:
        def begin(lesson: Lesson) -> None:
            self.tutor.course.add(lesson)
            self.tutor.begin(lesson)

        self.notices.withdraw_error()
        self._workspace.show(self.tab())
        path = path.absolute()
        self._opening.start("Opening", partial(read_lesson, path), begin, partial(self._complain, path))

    def save_template(self, path: Path) -> None:
        def tell(_: None) -> None:
            self.notices.tell(
                f"Saved {excerpt(path.name, 60)}. Change it in any text editor, and then open it here.",
                {"Open it": partial(self.open, path)},
            )

        self.jobs.start("Saving", lambda _: safe_write.write_bytes(path, TEMPLATE.read_bytes()), tell)

    @Slot()
    def watch(self) -> None:
        """Play the page's board from its start, as far as the page says."""
        self._load(tab := self.tab())
        if page := self.tutor.page:
            tab.playback.play_to(page.steps)

    def experiment(self) -> None:
        """Open the page's board in an ordinary tab, where it can be changed."""
        if page := self.tutor.page:
            self._workspace.open(page.board, Source(page.title))

    def _open_tab(self) -> LessonDocument | None:
        return next((each for each in self._workspace.documents if isinstance(each, LessonDocument)), None)

    def _add_tab(self) -> LessonDocument:
        (board, source), rest = self._board(), (self.jobs, self._workspace, self.tutor)
        tab = (
            FieldLesson(board, source, *rest)
            if isinstance(board, State)
            else CubeLesson(board, source, *rest)
        )
        self._set_speed(tab)
        self._workspace.adopt(tab)
        return tab

    @Slot()
    def _turn(self) -> None:
        workspace, old = self._workspace, self._open_tab()
        if old is None:
            return
        if isinstance(old, FieldLesson) == isinstance(self._board()[0], State):
            old.turn()
            self._load(old)
            self.turned.emit()
        else:
            workspace.move(new := self._add_tab(), workspace.documents.index(old))
            if workspace.current is old:
                workspace.switch(new)
            workspace.close(old)

    def _load(self, tab: LessonDocument) -> None:
        tab.replace_run("", *self._board(), gesture=tab)
        self._set_speed(tab)

    def _set_speed(self, tab: LessonDocument) -> None:
        tab.playback.set_step_size(1)
        tab.playback.set_speed(speed_for(self.tutor.page.steps if self.tutor.page else 10))

    def _board(self) -> tuple[Start, Source]:
        """The board that belongs beside what the tutor has on show."""
        tutor = self.tutor
        if tutor.place is None or tutor.page is None:
            return start_of(_COVER), Source("Lessons")
        lesson = tutor.place[0]
        title = lesson.title if lesson.is_own else f"Lesson {lesson.number}"
        return tutor.page.board, Source(title, is_question=tutor.is_asking)

    def _read_again(self, path: Path) -> None:
        """One of the files that were in the list last time. The student may have been on one of its pages."""
        tutor = self.tutor

        def add(lesson: Lesson) -> None:
            tutor.course.add(lesson)
            if tutor.place is None:
                tutor.place = tutor.course.last_place()
                tutor.turned.emit()

        def drop(error: Exception) -> None:
            tutor.course.remove(path)
            self._complain(path, error)

        self.jobs.start("", partial(read_lesson, path), add, drop, queue=FILES_QUEUE)

    def _complain(self, path: Path, error: Exception) -> None:
        about = f"Cannot open {excerpt(path.name, 60)}"
        self.notices.fail(error, {"Try again": partial(self.open, path)}, about)
