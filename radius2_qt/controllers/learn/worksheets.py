"""What a worksheet can be made from, its layout in pages, and its export."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.controllers.files.exports import Exports
from radius2_qt.controllers.learn.paper import Booklet
from radius2_qt.controllers.learn.worksheet_layout import Printing, lay_out_worksheet
from radius2_qt.controllers.runtime.jobs import Jobs, LatestJob
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.errors import excerpt
from radius2_qt.formats.io import safe_write
from radius2_qt.library.lessons.lesson import Lesson
from radius2_qt.library.lessons.worksheet import Worksheet, fits_a_page, lesson_worksheet, pattern_worksheet
from radius2_qt.model.state import State
from radius2_qt.progress import ProgressCallback


@dataclass(frozen=True)
class WorksheetSubject:
    #: In the list to choose from.
    name: str
    title: str
    #: From the title and the number of generations to draw. None gives only game boards.
    make: Callable[[str, int], Worksheet] | None


class Worksheets:
    def __init__(self, workspace: Workspace, jobs: Jobs, exports: Exports) -> None:
        self._workspace, self._exports = workspace, exports
        self._layout_job = LatestJob(jobs, "worksheet")

    def request_subjects(self, done: Callable[[list[WorksheetSubject], int], object]) -> None:
        """The user's own selection and pattern, and the lessons; and which of them is on show."""
        document, tutor = self._workspace.current, self._workspace.lessons.tutor
        lessons = tutor.course.lessons
        others = [*map(_lesson_subject, lessons), WorksheetSubject("Blank game boards", "Game of Life", None)]
        if not (document.IS_EDITABLE and isinstance(document, FieldDocument)):
            place = tutor.place
            done(others, lessons.index(place[0]) if place and place[0] in lessons else 0)
            return
        part, title = document.selected_part(), excerpt(document.frame.source.info.name or document.title, 60)

        def offer(state: State) -> None:
            starts = {"The selection, on its own": part(state)} if part else {}
            starts["The pattern on the field"] = state
            own = [WorksheetSubject(name, title, partial(pattern_worksheet, s)) for name, s in starts.items()]
            done([*own, *others], 0 if part or fits_a_page(state) else len(own))

        document.playback.request(lambda timeline: timeline.world.state(), offer)

    def prepare(
        self,
        subject: WorksheetSubject,
        printing: Printing,
        done: Callable[[list[Booklet]], object],
        failed: Callable[[Exception], object],
    ) -> None:
        """Lay out the pages of each file. Only the latest call is answered."""

        def work(progress: ProgressCallback) -> list[Booklet]:
            title, make = printing.title, subject.make
            return lay_out_worksheet(
                make(title, printing.generations) if make else Worksheet(title, ()), printing, progress
            )

        self._layout_job.start("", work, done, failed)

    def cancel(self) -> None:
        self._layout_job.drop()

    def export(self, booklet: Booklet, path: Path) -> None:
        self._exports.write(path, lambda progress: safe_write.write_bytes(path, booklet.pdf(progress)))


def _lesson_subject(lesson: Lesson) -> WorksheetSubject:
    name = lesson.title if lesson.is_own else f"Lesson {lesson.heading}"
    return WorksheetSubject(name, name, partial(lesson_worksheet, lesson))
