"""One page of a lesson: words, pictures, a question, and then the reasons."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QPushButton, QToolButton, QVBoxLayout, QWidget

from radius2_qt.controllers.learn.attempt import Attempt
from radius2_qt.controllers.learn.lessons import Lessons
from radius2_qt.library.lessons.lesson import Choice
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.learn import parts
from radius2_qt.views.learn.figure_view import FigureView
from radius2_qt.views.widgets import dialogs
from radius2_qt.views.widgets.controls import button, chain_tabs, enter_presses, label, named, row
from radius2_qt.views.widgets.flow import FlowLayout
from radius2_qt.views.widgets.reflow import ScrollingPanel

_Role = QPalette.ColorRole
_HOW_TO_MARK = (
    "The filled squares are alive now. Click a square on the field to put a blue counter on it, and again to "
    "take it off. Or use the arrows and Space, and Enter to check."
)
_ONLY_PAGE = "This is the lesson's only page. Remove the lesson from the list? Its file stays."


class ChoiceButton(parts.CardButton):
    def __init__(self, choice: Choice, letter: str) -> None:
        super().__init__(choice.text)
        self.choice = choice
        self.setCheckable(True)
        self.mark = label(bold=True)
        self.row.addWidget(label(letter, muted=True))
        self._words = label(choice.text, wrap=True)
        self.row.addWidget(self._words, 1)
        self.row.addWidget(self.mark)

    def show_attempt(self, attempt: Attempt) -> None:
        is_picked, is_wrong = attempt.picked is self.choice, self.choice in attempt.ruled_out
        is_right = self.choice.is_right and attempt.is_answered
        self.setChecked(is_picked or is_right)
        self.verdict = parts.RIGHT if is_right else parts.RETHINK if is_wrong else None
        guess = "Your guess" if is_picked and attempt.is_answered else ""
        self.mark.setText(parts.TICK if is_right else parts.CROSS if is_wrong else guess)
        self.setAccessibleDescription("Right" if is_right else "Wrong" if is_wrong else guess)
        self.setEnabled(is_right or not (is_wrong or attempt.is_answered))
        # A disabled label's own grey is too faint to read.
        self._words.setForegroundRole(_Role.WindowText if self.isEnabled() else _Role.PlaceholderText)
        self.mark.setForegroundRole(self._words.foregroundRole())
        self.update()


class PageView(QWidget):
    editor_wanted = Signal()

    def __init__(self, lessons: Lessons, appearance: Appearance, board: QWidget) -> None:
        super().__init__()
        self._tutor = tutor = lessons.tutor
        assert tutor.place and tutor.attempt
        (self._lesson, index), self._attempt, self._board = tutor.place, tutor.attempt, board
        self.page = page = self._attempt.page
        self._was_answered = self._attempt.is_answered

        self.contents = button("All lessons", partial(tutor.turn_to, None))
        self.page_buttons = [self._page_button(other, index) for other in range(len(self._lesson.pages))]
        self.figures = [FigureView(figure, appearance) for figure in page.figures]
        self.choices = [ChoiceButton(*pair) for pair in zip(page.choices, ascii_uppercase, strict=False)]
        self._how = label(_HOW_TO_MARK, wrap=True, muted=True)
        self.feedback = parts.Feedback()
        self.check = button("Find out" if page.is_guess else "Check", tutor.check)
        self.give_up = button("Show me", tutor.give_up, "Mark the right squares")
        self.again = button("Watch again", lessons.watch, "Play it from its start")
        self.experiment = button("Experiment", lessons.experiment, "Change these cells, in a tab of your own")
        self.editing: list[QPushButton] = []
        if self._lesson.is_own:
            self.editing.append(button("Change…", self.editor_wanted.emit, "Change this page"))
            self.editing.append(button("Remove…", partial(self._remove, lessons, index), "Remove this page"))
        following = tutor.following
        text = "Finish" if following is None else "Next" if following[0] is self._lesson else "Next lesson"
        self.next = button(text, partial(tutor.turn_to, following))
        self._actions = self.check, self.give_up, self.again, self.experiment
        enter_presses(self.contents, *self.editing, *self._actions, self.next)
        for choice in self.choices:
            choice.clicked.connect(partial(self._pick, choice))
            choice.stepped.connect(self._step)
            choice.entered.connect(tutor.check)
        self._scroller = ScrollingPanel(self._body())
        self._lay_out()
        # A page grows only when its feedback appears, at the bottom.
        self._scroller.verticalScrollBar().rangeChanged.connect(self._show_feedback)
        self.show_attempt()

    def chain_tabs(self) -> None:
        """Call it once the page is in the window. Its controls would otherwise come last of all."""
        answering: list[QWidget] = [*self.choices] or [self._board]
        chain_tabs(self.contents, *self.page_buttons, *self.editing, *answering, *self._actions, self.next)

    def show_attempt(self) -> None:
        attempt, focus = self._attempt, self.window().focusWidget()
        had_focus = focus is not None and (focus is self._board or self.isAncestorOf(focus))
        is_answered = attempt.is_answered
        self.setFocusProxy(self.next if is_answered else self._first_to_answer())
        # Move the focus before its control is hidden, or Qt would give it to the next control.
        if had_focus and not (is_answered and self._was_answered):
            self.setFocus(Qt.FocusReason.OtherFocusReason)
        self._was_answered = is_answered
        for choice in self.choices:
            choice.show_attempt(attempt)
        for figure in self.figures:
            figure.reveal(is_answered)
        self.check.setEnabled(attempt.can_check)
        self.check.setHidden(is_answered)
        self.give_up.setVisible(attempt.can_give_up)
        self.again.setVisible(is_answered and self.page.steps > 0)
        self.experiment.setVisible(is_answered)
        self._how.setVisible(attempt.marking is not None and not is_answered)
        self.feedback.say(attempt.reply, is_right=is_answered)
        ticks = self._tutor.course.ticks(self._lesson)
        for number, (page_button, is_done) in enumerate(zip(self.page_buttons, ticks, strict=True), 1):
            page_button.setText(f"{number} {parts.TICK}" if is_done else str(number))
            page_button.setAccessibleName(f"Page {number}{', answered' if is_done else ''}")

    def _first_to_answer(self) -> QWidget:
        left = [each for each in self.choices if each.choice not in self._attempt.ruled_out]
        picked = [each for each in left if each.choice is self._attempt.picked]
        return (picked or left)[0] if left else self._board

    def _page_button(self, index: int, current: int) -> QToolButton:
        result = named(QToolButton(autoRaise=True), "", f"Page {index + 1}")
        result.setCheckable(True)
        result.setChecked(index == current)
        result.clicked.connect(lambda: self._tutor.turn_to((self._lesson, index)))
        return result

    def _body(self) -> QWidget:
        title = label(self.page.title, wrap=True, bold=True)
        parts.scale_font(title, self, 1.45)
        column = QVBoxLayout(body := QWidget())
        column.setContentsMargins(16, 4, 16, 4)
        column.setSpacing(0)
        column.addWidget(parts.narrowable(label(self._lesson.heading, wrap=True, muted=True)))
        column.addWidget(parts.narrowable(title))
        text = [parts.Prose(self.page.text)] if self.page.text else []
        for part in (*text, *self.figures, label(self.page.question, wrap=True, bold=True)):
            column.addSpacing(10)
            column.addWidget(parts.narrowable(part))
        for part in (*self.choices, self._how):
            column.addSpacing(4)
            column.addWidget(part)
        column.addSpacing(6)
        column.addLayout(row(self.check, self.give_up, None))
        column.addSpacing(6)
        column.addWidget(self.feedback)
        column.addStretch(1)
        return body

    def _lay_out(self) -> None:
        top, bottom = row(self.contents, spacing=16), row()
        top.addLayout(FlowLayout([*self.page_buttons, *self.editing]), 1)
        bottom.addLayout(FlowLayout((self.again, self.experiment)), 1)
        bottom.addWidget(self.next, alignment=Qt.AlignmentFlag.AlignBottom)
        for bar in (top, bottom):
            bar.setContentsMargins(16, 0, 16, 0)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 8, 0, 8)
        layout.addLayout(top)
        layout.addWidget(self._scroller, 1)
        layout.addLayout(bottom)

    def _remove(self, lessons: Lessons, index: int) -> None:
        from radius2_qt.controllers.learn.authoring import Author

        lesson = self._lesson
        if len(lesson.pages) > 1:
            if dialogs.ask(self.window(), f"Remove the page “{self.page.title}” from this lesson?", "Remove"):
                Author(lessons).remove(lesson, index)
        elif dialogs.ask(self.window(), _ONLY_PAGE, "Remove"):
            lessons.tutor.remove(lesson)

    def _pick(self, choice: ChoiceButton, _checked: bool = False) -> None:
        self._tutor.pick(choice.choice)
        self._scroller.ensureWidgetVisible(self.check, 0, 4)

    @Slot(int)
    def _step(self, by: int) -> None:
        left = [each.choice for each in self.choices if each.choice not in self._attempt.ruled_out]
        picked = self._attempt.picked
        self._tutor.pick(left[(left.index(picked) + by) % len(left)] if picked else left[min(by, 0)])
        self._scroller.ensureWidgetVisible(self._first_to_answer())

    @Slot(int, int)
    def _show_feedback(self, _least: int, _most: int) -> None:
        if self._attempt.reply:
            self._scroller.ensureWidgetVisible(self.feedback, 0, 4)
