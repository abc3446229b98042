"""The list of lessons with their ticks, and what a teacher can do."""

from functools import partial

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from radius2_qt.controllers.learn.lessons import Lessons
from radius2_qt.controllers.settings import Settings
from radius2_qt.library.lessons.lesson import Lesson
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.learn import parts
from radius2_qt.views.widgets import dialogs
from radius2_qt.views.widgets.controls import (
    button,
    chain_tabs,
    enter_presses,
    label,
    tight_column,
)
from radius2_qt.views.widgets.flow import FlowLayout
from radius2_qt.views.widgets.reflow import ScrollingPanel
from radius2_qt.views.widgets.text_size import follow_font

_WELCOME = "New to Life? Begin with the first. Each page asks what some cells will do, and then shows you."
_FOR_TEACHERS = "For teachers (see also Explore ▸ Make a lesson page)"


class LessonCard(parts.CardButton):
    def __init__(self, lesson: Lesson, ticks: list[bool], appearance: Appearance) -> None:
        progress = (
            f"{parts.TICK} Done" if all(ticks) else f"{sum(ticks)} of {len(ticks)}" if any(ticks) else ""
        )
        super().__init__(", ".join(filter(None, (lesson.heading, progress))))
        self.lesson, self._appearance = lesson, appearance
        self.verdict = parts.RIGHT if all(ticks) else None
        self.progress, self._emblem = label(progress), QLabel()
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(label(lesson.heading, wrap=True, bold=True))
        words.addWidget(label(lesson.summary or lesson.path.name, wrap=True, muted=True))
        self.row.addWidget(self._emblem)
        self.row.addLayout(words, 1)
        self.row.addWidget(self.progress)
        self.entered.connect(self.click)
        appearance.changed.connect(self._draw_emblem)
        follow_font(self, lambda _: self._draw_emblem())

    @Slot()
    def _draw_emblem(self) -> None:
        side, ratio = 2.1 * self.fontMetrics().height(), self.devicePixelRatioF()
        self._emblem.setPixmap(parts.thumbnail(self.lesson.emblem, self._appearance, side, ratio))


class Contents(QWidget):
    worksheet_wanted = Signal()

    def __init__(self, lessons: Lessons, appearance: Appearance, settings: Settings) -> None:
        super().__init__()
        self._lessons, self._settings, course = lessons, settings, lessons.tutor.course
        self.cards = [LessonCard(lesson, course.ticks(lesson), appearance) for lesson in course.lessons]
        self.worksheet = button(
            "Worksheet…", self.worksheet_wanted.emit, "To print or to save, with its answers"
        )
        self.open = button("Open a lesson…", self._open, "A lesson file of your own")
        self.template = button("Template…", self._save_template, "Save a lesson file to make your own from")
        self.clear = button("Clear progress…", self._clear, "Remove every tick, for the next class")
        self.clear.setEnabled(course.has_progress())
        self._buttons = self.worksheet, self.open, self.template, self.clear
        enter_presses(*self._buttons)

        title = label("Lessons", bold=True)
        parts.scale_font(title, self, 1.45)
        column = QVBoxLayout(shelf := QWidget())
        column.setContentsMargins(16, 8, 16, 4)
        column.setSpacing(4)
        column.addWidget(title)
        column.addWidget(label(_WELCOME, wrap=True))
        column.addSpacing(4)
        for card in self.cards:
            column.addWidget(card)
            card.clicked.connect(partial(self._begin, card.lesson))
            card.stepped.connect(partial(self._step, card))
            if card.lesson.is_own:
                remove = partial(lessons.tutor.remove, card.lesson)
                card.row.addWidget(button("Remove", remove, "Take it off this list. The file stays"))
        column.addStretch()
        self._scroller = ScrollingPanel(shelf)
        teacher = QVBoxLayout()
        teacher.setContentsMargins(16, 0, 16, 8)
        teacher.addWidget(label(_FOR_TEACHERS, wrap=True, muted=True))
        teacher.addLayout(FlowLayout(self._buttons))
        layout = tight_column(self)
        layout.addWidget(self._scroller, 1)
        layout.addLayout(teacher)
        self.setFocusProxy(next((card for card in self.cards if card.verdict is None), self.cards[0]))

    def chain_tabs(self) -> None:
        chain_tabs(*self.cards, *self._buttons)

    def _begin(self, lesson: Lesson, _checked: bool = False) -> None:
        self._lessons.begin(lesson)

    def _step(self, card: LessonCard, by: int) -> None:
        card = self.cards[(self.cards.index(card) + by) % len(self.cards)]
        card.setFocus(Qt.FocusReason.TabFocusReason)
        self._scroller.ensureWidgetVisible(card)

    def _open(self) -> None:
        lessons = self._lessons
        if path := dialogs.file_to_open(self.window(), self._settings, "Lessons (*.toml *.txt)"):
            lessons.open(path)

    def _save_template(self) -> None:
        lessons = self._lessons
        if path := dialogs.file_to_save(self.window(), self._settings, "My lesson", {"toml": "Lesson"}):
            lessons.save_template(path)

    def _clear(self) -> None:
        tutor = self._lessons.tutor
        if dialogs.ask(self.window(), "Remove the ticks from all the lessons, for the next class?", "Clear"):
            tutor.clear_progress()
