"""The dialog that prints a worksheet, or saves it."""

from functools import partial

from PySide6.QtCore import QLocale, Slot
from PySide6.QtGui import QPageSize, QPainter
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QWidget

from radius2_qt.controllers.learn.paper import PAPERS, POINT, Booklet, usual_paper
from radius2_qt.controllers.learn.worksheet_layout import Answers, Printing
from radius2_qt.controllers.learn.worksheets import Worksheets, WorksheetSubject
from radius2_qt.controllers.settings import Settings
from radius2_qt.controllers.wording import as_sentence, cause_of
from radius2_qt.errors import Radius2Error
from radius2_qt.library.lessons.worksheet import MAX_GENERATIONS
from radius2_qt.number_text import counted
from radius2_qt.views.export.printing import print_pages
from radius2_qt.views.learn.worksheet_preview import WorksheetPreview
from radius2_qt.views.widgets import dialogs
from radius2_qt.views.widgets.controls import combo_box, named
from radius2_qt.views.widgets.number_box import NumberBox

_MOST_GAME_BOARDS = 20


class WorksheetForm(dialogs.Form):
    def __init__(
        self,
        parent: QWidget,
        worksheets: Worksheets,
        settings: Settings,
        subjects: list[WorksheetSubject],
        first: int,
    ) -> None:
        preview = WorksheetPreview()
        super().__init__(parent, "Worksheet", "Save as PDF…", preview)
        self._worksheets, self._settings = worksheets, settings
        self._subjects = subjects
        self._booklets: list[Booklet] = []
        self.subject = combo_box("Questions from", (subject.name for subject in subjects))
        self.subject.setCurrentIndex(first)
        self.title = named(QLineEdit(maxLength=100), "Title")
        self.generations = NumberBox("Generations to draw", 1, MAX_GENERATIONS, Printing.generations)
        self.answers = combo_box("Answers", Answers)
        self.game_boards = NumberBox("Blank game boards", 0, _MOST_GAME_BOARDS, 0)
        self.paper = combo_box("Paper", PAPERS, usual_paper(QLocale()))
        self.preview = preview
        self.print = self.buttons.addButton("P&rint…", QDialogButtonBox.ButtonRole.ActionRole)
        self.print.clicked.connect(self._print)
        self.rows.addRow("&Questions from", self.subject)
        self.rows.addRow("&Title", self.title)
        self.rows.addRow("&Generations to draw", self.generations)
        self.rows.addRow("&Answers", self.answers)
        self.rows.addRow("&Blank game boards", self.game_boards)
        self.rows.addRow("&Paper", self.paper)
        self.subject.currentIndexChanged.connect(self._follow_subject)
        self.title.textEdited.connect(self._prepare)
        for box in (self.generations, self.game_boards):
            box.valueChanged.connect(self._prepare)
        for choice in (self.answers, self.paper):
            choice.currentIndexChanged.connect(self._prepare)
        self.finished.connect(lambda: worksheets.cancel())
        self._follow_subject()

    def explain(self, text: str, *, is_valid: bool = True) -> None:
        super().explain(text, is_valid=is_valid)
        self.print.setEnabled(is_valid)

    @Slot()
    def _follow_subject(self) -> None:
        subject = self._subjects[self.subject.currentIndex()]
        self.title.setText(subject.title)
        self.generations.setEnabled(subject.make is not None)
        self.answers.setEnabled(subject.make is not None)
        if subject.make is None and not self.game_boards.value():
            self.game_boards.setValue(1)
        self._prepare()

    @Slot()
    def _prepare(self) -> None:
        printing = Printing(
            self.title.text().strip(),
            self.generations.value(),
            Answers(self.answers.currentText()),
            self.game_boards.value(),
            self.paper.currentText(),
        )
        self.explain(self.note.text(), is_valid=False)
        self._worksheets.prepare(
            self._subjects[self.subject.currentIndex()], printing, self._show, self._refuse
        )

    def _show(self, booklets: list[Booklet]) -> None:
        self._booklets = booklets
        self.preview.show_booklets(booklets)
        sheet, *answers = (counted(len(each.pages), "page") for each in booklets)
        apart = f", and {answers[0]} of answers, which are saved or printed apart" if answers else ""
        self.explain(f"{sheet}{apart}.")

    def _refuse(self, error: Exception) -> None:
        self.preview.show_booklets([])
        self.explain(f"This cannot be printed: {cause_of(error)}.", is_valid=False)

    @Slot()
    def _print(self) -> None:
        """The answers are a job of their own, as a class needs many sheets and the teacher one key."""
        for booklet in self._booklets:
            size = QPageSize(PAPERS[booklet.paper])
            try:
                if not print_pages(self, booklet.title, len(booklet.pages), partial(_paint, booklet), size):
                    return
            except Radius2Error as error:
                self.explain(as_sentence(cause_of(error)))
                return
        self.reject()  # accepting would save

    def accept(self) -> None:
        """Cancelling the choice of a file comes back here, with the sheet as it was."""
        stem = (self._booklets[0].title or "Life").replace(". ", " ")
        for booklet, kind in zip(self._booklets, ("worksheet", "answers"), strict=False):
            path = dialogs.file_to_save(self, self._settings, f"{stem} {kind}", {"pdf": "PDF document"})
            if path is None:
                return
            self._worksheets.export(booklet, path)
        super().accept()


def _paint(booklet: Booklet, painter: QPainter, index: int) -> None:
    painter.scale(1 / POINT, 1 / POINT)
    booklet.draw(index, painter)
