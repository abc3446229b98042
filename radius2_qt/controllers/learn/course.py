"""The lessons on offer and how far the student has got with them, kept in the settings."""

from pathlib import Path

from radius2_qt.controllers.settings import Settings
from radius2_qt.library.lessons.lesson import Lesson
from radius2_qt.library.lessons.reading import bundled_lessons

_DONE, _PLACE, _FILES = "lessons/done", "lessons/place", "lessons/files"

#: A lesson, and one of its pages counted from 0.
Place = tuple[Lesson, int]


class Course:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._own: dict[Path, Lesson] = {}

    @property
    def lessons(self) -> list[Lesson]:
        """The bundled ones, and then those of a teacher's own that have been read."""
        return [*bundled_lessons(), *(self._own[path] for path in self.own_files if path in self._own)]

    @property
    def own_files(self) -> list[Path]:
        return self._settings.get_paths(_FILES)

    def add(self, lesson: Lesson) -> None:
        """It takes the place of an earlier reading of the same file."""
        self._own[lesson.path] = lesson
        self._settings.set_paths(_FILES, [*self.own_files, lesson.path])

    def remove(self, path: Path) -> None:
        self._settings.set_paths(_FILES, [other for other in self.own_files if other != path])

    def ticks(self, lesson: Lesson) -> list[bool]:
        """Whether each page has been answered."""
        done = set(self._answered())
        return [_name((lesson, index)) in done for index in range(len(lesson.pages))]

    def next_lesson(self) -> Lesson:
        """The first that is not finished."""
        return next((lesson for lesson in self.lessons if not all(self.ticks(lesson))), self.lessons[0])

    def neighbour(self, lesson: Lesson, step: int) -> Lesson | None:
        """The bundled lesson so many places on. A teacher's own lessons lead to no other."""
        bundled = {each.number: each for each in bundled_lessons()}
        return None if lesson.is_own else bundled.get(lesson.number + step)

    def tick(self, place: Place) -> None:
        self._settings.set(_DONE, sorted({*self._answered(), _name(place)}))

    def has_progress(self) -> bool:
        return bool(self._answered())

    def clear_progress(self) -> None:
        self._settings.set(_DONE, list[str]())

    def last_place(self) -> Place | None:
        """The page that was last on show, or None if that was the list of lessons."""
        name = self._settings.get(_PLACE, "")
        places = ((lesson, index) for lesson in self.lessons for index in range(len(lesson.pages)))
        return next((place for place in places if _name(place) == name), None)

    def remember(self, place: Place | None) -> None:
        self._settings.set(_PLACE, _name(place) if place else "")

    def _answered(self) -> list[str]:
        return self._settings.get(_DONE, list[str]())


def _name(place: Place) -> str:
    """With the page's title, so that a tick never passes to a page that a teacher has put in its place."""
    lesson, index = place
    return f"{lesson.key} | {index + 1} | {lesson.pages[index].title}"
