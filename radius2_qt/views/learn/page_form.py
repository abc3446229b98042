"""The dialog in which a teacher writes a lesson's page, or changes one."""

from collections.abc import Sequence
from enum import StrEnum
from string import ascii_uppercase

from PySide6.QtCore import QSignalBlocker, QSize, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QSizePolicy,
    QWidget,
)

from radius2_qt.controllers.document import Document
from radius2_qt.controllers.learn.authoring import Author, request_board
from radius2_qt.controllers.learn.course import Place
from radius2_qt.controllers.wording import as_sentence, cause_of
from radius2_qt.errors import excerpt
from radius2_qt.library.lessons.lesson import Choice, Start
from radius2_qt.library.lessons.reading import MOST_CHOICES, MOST_STEPS, SENTENCE, TITLE
from radius2_qt.library.lessons.writing import Draft, fault_in
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.learn.run_preview import RunPreview
from radius2_qt.views.widgets import dialogs
from radius2_qt.views.widgets.controls import (
    chain_tabs,
    combo_box,
    form_layout,
    named,
    narrow,
    set_visible,
)
from radius2_qt.views.widgets.number_box import NumberBox
from radius2_qt.views.widgets.reflow import ScrollingPanel

_NEW_LESSON, _SAME_FIELD = "A new lesson", "As it is"
_MARKING_QUESTION = "Mark every square that will be alive in the next generation."
_HELP = "In the text, the hints and the explanation, **this** is bold and *this* is italic."
_FIRST_CHOICES = 3
_WIDTH, _HEIGHT = 130, 38  # in characters and lines


class Task(StrEnum):
    CHOOSE = "Works out which answer is right"
    GUESS = "Guesses, and then watches"
    MARK = "Marks the next generation"


class ChoicesEditor(QWidget):
    """A row for each answer. Another appears when the last is in use."""

    def __init__(self, choices: Sequence[Choice]) -> None:
        super().__init__()
        self.rights = QButtonGroup(self)
        self.rows: list[tuple[QRadioButton, QLineEdit, QLineEdit]] = []
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, letter in enumerate(ascii_uppercase[:MOST_CHOICES]):
            right = named(QRadioButton(letter), f"{letter} is right", "This is the right answer")
            text, hint = _line(f"Answer {letter}", SENTENCE), _line(f"Hint for {letter}", SENTENCE)
            self.rows.append((right, text, hint))
            self.rights.addButton(right)
            for column, control in enumerate(self.rows[-1]):
                grid.addWidget(control, index, column)
            text.setPlaceholderText("An answer")
            hint.setPlaceholderText("A hint, if it is wrong")
            right.toggled.connect(hint.setDisabled)
            text.textChanged.connect(self._show_rows)
        for (right, text, hint), choice in zip(self.rows, choices, strict=False):
            right.setChecked(choice.is_right)
            text.setText(choice.text)
            hint.setText(choice.hint)
        self._show_rows()

    @property
    def choices(self) -> tuple[Choice, ...]:
        typed = (
            Choice(text.text().strip(), right.isChecked(), hint.text().strip())
            for right, text, hint in self.rows
        )
        return tuple(choice for choice in typed if choice.text or choice.hint)

    @Slot()
    def _show_rows(self) -> None:
        used = [index for index, (_, text, hint) in enumerate(self.rows, 1) if text.text() or hint.text()]
        for index, controls in enumerate(self.rows):
            set_visible(index < _FIRST_CHOICES or index <= max(used, default=0), *controls)


class PageForm(dialogs.Form):
    """It stays open until the page is in its file, and asks before it drops anything that was typed."""

    def __init__(
        self,
        parent: QWidget,
        author: Author,
        appearance: Appearance,
        board: Start,
        place: Place | None = None,
        tabs: Sequence[Document] = (),
    ) -> None:
        """`place` is the page to change, and `tabs` are those from which it can take another board."""
        preview, sheet = RunPreview(author, appearance), QWidget()
        title, verb = ("Change the page", "Save") if place else ("Make a lesson page", "Add the page")
        super().__init__(parent, title, verb, ScrollingPanel(sheet))
        self._rows = form_layout(sheet)
        self._author, self._board, self._tabs, self.preview = author, board, [*tabs], preview
        self._old = old = place[0].pages[place[1]] if place else None
        self._lessons = [place[0]] if place else author.own_lessons[::-1]
        self._is_saving = False
        draft = Draft.of(old) if old else Draft()

        self.lesson = narrow(combo_box("Lesson", [*(each.title for each in self._lessons), _NEW_LESSON]))
        self.lesson_title = _line("The lesson's title", TITLE, place[0].title if place else "")
        self.field = narrow(
            combo_box("Field", [_SAME_FIELD, *(f"From the tab {excerpt(tab.title)}" for tab in tabs)])
        )
        self.title = _line("The page's title", TITLE, draft.title)
        self.text = _paragraphs("What the student reads first", draft.text)
        task = Task.GUESS if draft.is_guess else Task.MARK if old and not old.choices else Task.CHOOSE
        self.task = narrow(combo_box("The student", Task, task))
        self.question = _line("Question", SENTENCE, draft.question)
        self.answers = ChoicesEditor(draft.choices)
        self.steps = NumberBox("Generations to play", 0, MOST_STEPS, draft.steps)
        self.explanation = _paragraphs("Why it is so, shown after the answer", draft.explanation)
        self._lay_out()
        self._first = self._typed()
        self._connect()
        self._follow_choices()
        self._play()

    @property
    def draft(self) -> Draft:
        task = Task(self.task.currentText())
        return Draft(
            self.title.text().strip(),
            self.text.toPlainText().strip(),
            self.question.text().strip(),
            () if task == Task.MARK else self.answers.choices,
            task == Task.GUESS,
            self.steps.value(),
            self.explanation.toPlainText().strip(),
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            (self.title if self._lessons else self.lesson_title).setFocus()

    def accept(self) -> None:
        index, is_titled = self.lesson.currentIndex(), not self.lesson_title.isHidden()
        self._is_saving = True
        self.explain("Saving…", is_valid=False)
        self._author.save(
            self._lessons[index].path if index < len(self._lessons) else None,
            self.lesson_title.text().strip() if is_titled else "",
            self.draft,
            self._board,
            self._old,
            done=super().accept,
            failed=self._refuse,
        )

    def reject(self) -> None:
        if self._is_saving:
            return
        if self._typed() == self._first or dialogs.ask(self, "Discard what you have written?", "Discard"):
            super().reject()

    def _typed(self) -> list[object]:
        lines = (each.text() for each in self.findChildren(QLineEdit) if each is not self.steps.lineEdit())
        return [*lines, self.text.toPlainText(), self.explanation.toPlainText()]

    def _lay_out(self) -> None:
        for name, control in (
            ("&Lesson", self.lesson),
            ("Lesson's t&itle", self.lesson_title),
            ("&Field", self.field),
            ("&Page's title", self.title),
            ("&Text", self.text),
            ("The &student", self.task),
            ("&Question", self.question),
            ("Answers", self.answers),
            ("&Generations to play", self.steps),
            ("&Explanation", self.explanation),
        ):
            self._rows.addRow(name, control)
        self._rows.setRowVisible(self.lesson, self._old is None)
        self._rows.setRowVisible(self.field, bool(self._tabs))
        buttons = (each for controls in self.answers.rows for each in controls)
        chain_tabs(
            self.lesson, self.lesson_title, self.field, self.title, self.text, self.task, self.question
        )
        chain_tabs(self.question, *buttons, self.steps, self.explanation, self.ok)
        self._rows.setContentsMargins(0, 0, 12, 0)
        self.rows.addRow(self.preview)
        metrics = self.fontMetrics()
        size = QSize(_WIDTH * metrics.horizontalAdvance("0"), _HEIGHT * metrics.height())
        self.resize(size.boundedTo(self.screen().availableSize() - QSize(40, 60)))

    def _connect(self) -> None:
        for line in self.findChildren(QLineEdit):
            line.textChanged.connect(self._check)
        for box in (self.text, self.explanation):
            box.textChanged.connect(self._check)
        self.answers.rights.buttonToggled.connect(self._check)
        self.lesson.currentIndexChanged.connect(self._follow_choices)
        self.task.currentIndexChanged.connect(self._follow_choices)
        self.field.currentIndexChanged.connect(self._follow_field)
        self.steps.valueChanged.connect(self._play)
        self.finished.connect(self._stop)
        for tab in self._tabs:
            tab.destroyed.connect(self._drop_closed_tabs)

    @Slot()
    def _follow_choices(self) -> None:
        is_marking = self.task.currentText() == Task.MARK
        self._rows.setRowVisible(
            self.lesson_title, bool(self._old) or self.lesson.currentIndex() == len(self._lessons)
        )
        self._rows.setRowVisible(self.answers, not is_marking)
        if self.question.text() in ("", _MARKING_QUESTION) and not self._old:
            self.question.setText(_MARKING_QUESTION if is_marking else "")
        self._check()

    @Slot(int)
    def _follow_field(self, index: int) -> None:
        if index:
            request_board(self._tabs[index - 1], self._take)
        elif self._old:
            self._take(self._old.board)
        self._drop_closed_tabs()

    @Slot()
    def _drop_closed_tabs(self) -> None:
        """A board that has been taken from one stays."""
        for index, tab in reversed([*enumerate(self._tabs, 1)]):
            if tab.playback.is_shut and index != self.field.currentIndex():
                del self._tabs[index - 1]
                with QSignalBlocker(self.field):
                    self.field.removeItem(index)

    def _take(self, board: Start) -> None:
        self._board = board
        self._check()
        self._play()

    @Slot()
    def _play(self) -> None:
        self.preview.show_run(self._board, self.steps.value())

    @Slot()
    def _stop(self) -> None:
        self._author.stop_playing()

    @Slot()
    def _check(self) -> None:
        title = None if self.lesson_title.isHidden() else self.lesson_title.text().strip()
        fault = fault_in(self.draft, self._board, title, is_marking=self.task.currentText() == Task.MARK)
        self.explain(as_sentence(fault) if fault else _HELP, is_valid=not (fault or self._is_saving))

    def _refuse(self, error: Exception) -> None:
        self._is_saving = False
        self.explain(as_sentence(f"The page is not saved: {cause_of(error)}"))


def _line(name: str, longest: int, text: str = "") -> QLineEdit:
    return named(QLineEdit(text, maxLength=longest), name)


def _paragraphs(name: str, text: str) -> QPlainTextEdit:
    box = named(QPlainTextEdit(placeholderText=name, tabChangesFocus=True), name)
    box.setPlainText(text)
    box.setMinimumHeight(3 * box.fontMetrics().height())
    return box
