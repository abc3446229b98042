"""Leads a student through the course: which page is open, and what has been done on it."""

from PySide6.QtCore import QObject, Signal

from radius2_qt.controllers.learn.attempt import Attempt
from radius2_qt.controllers.learn.course import Course, Place
from radius2_qt.library.lessons.lesson import Choice, Lesson, Page
from radius2_qt.library.lessons.marking import Square


class Tutor(QObject):
    #: Another page is open, or the list of lessons, or that list has changed.
    turned = Signal()
    #: The attempt has changed.
    changed = Signal()
    #: The open page's question has just been answered.
    answered = Signal()

    def __init__(self, course: Course) -> None:
        super().__init__()
        self.course = course
        #: None while the list of lessons is on show.
        self.place = course.last_place()
        #: They outlast a turn of the page, so that a slip of the mouse loses no marks.
        self._attempts: dict[Page, Attempt] = {}

    @property
    def page(self) -> Page | None:
        return self.place[0].pages[self.place[1]] if self.place else None

    @property
    def attempt(self) -> Attempt | None:
        if (page := self.page) and page not in self._attempts:
            self._attempts[page] = Attempt(page)
        return self._attempts[page] if page else None

    @property
    def is_asking(self) -> bool:
        return self.attempt is not None and not self.attempt.is_answered

    @property
    def following(self) -> Place | None:
        """The next page. The bundled lessons lead on to one another."""
        if self.place is None:
            return None
        lesson, index = self.place
        if index + 1 < len(lesson.pages):
            return lesson, index + 1
        return (after, 0) if (after := self.course.neighbour(lesson, 1)) else None

    @property
    def preceding(self) -> Place | None:
        if self.place is None:
            return None
        lesson, index = self.place
        if index:
            return lesson, index - 1
        return (before, len(before.pages) - 1) if (before := self.course.neighbour(lesson, -1)) else None

    def turn_to(self, place: Place | None) -> None:
        self.place = place
        self.course.remember(place)
        self.turned.emit()

    def begin(self, lesson: Lesson) -> None:
        """At its first unanswered page. A finished lesson asks its questions afresh, and keeps its ticks."""
        ticks = self.course.ticks(lesson)
        if all(ticks):
            for page in lesson.pages:
                self._attempts.pop(page, None)
        self.turn_to((lesson, 0 if all(ticks) else ticks.index(False)))

    def remove(self, lesson: Lesson) -> None:
        self.course.remove(lesson.path)
        self.turn_to(None)

    def clear_progress(self) -> None:
        self.course.clear_progress()
        self._attempts.clear()
        self.turn_to(None)

    def pick(self, choice: Choice) -> None:
        if self.attempt:
            self.attempt.pick(choice)
            self.changed.emit()

    def toggle(self, square: Square) -> None:
        if self.attempt:
            self.attempt.toggle(square)
            self.changed.emit()

    def check(self) -> None:
        if self.attempt and self.attempt.can_check:
            self.attempt.check()
            self._follow_reply()

    def give_up(self) -> None:
        if self.attempt and self.attempt.can_give_up:
            self.attempt.give_up()
            self._follow_reply()

    def reveal(self) -> None:
        """For a class: check what is picked, or else show the answer and give no tick."""
        if self.attempt and self.attempt.picked:
            self.check()
        elif self.attempt and self.is_asking:
            self.attempt.give_up()
            self.answered.emit()
            self.changed.emit()

    def _follow_reply(self) -> None:
        if self.place and not self.is_asking:
            self.course.tick(self.place)
            self.answered.emit()
        self.changed.emit()
