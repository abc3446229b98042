"""The inspector dock: the step that gave the cursor's cell its colour, and the step that comes next."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer, Signal, Slot
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.model.explanation import LAST_STEP, NEXT_STEP, StepText, inversion_note
from radius2_qt.model.forecast import Outcome
from radius2_qt.model.inspection import CellReport
from radius2_qt.number_text import short_number
from radius2_qt.pictures.step_diagram import step_diagram
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.field.area_diagram import AreaDiagram
from radius2_qt.views.field.life_strip import LifeStrip
from radius2_qt.views.field.step_widgets import StepButton, StepNumbers
from radius2_qt.views.widgets.controls import label, set_visible, tight_column
from radius2_qt.views.widgets.reflow import SideBySide

#: In Compare: the last step of the cell in the right half.
SECOND_RULE = "Second rule"
_TITLES = {LAST_STEP: LAST_STEP, NEXT_STEP: NEXT_STEP, SECOND_RULE: "Last step, second rule"}

# At `_FAST` steps a second or more, it is updated only every `_PLAYING_MS`.
_FAST, _PLAYING_MS = 10, 300
_MARGIN = 2  # above and below
_SLACK_LINES = 2  # so that the diagram holds still while a row wraps at some steps and not at others
_HINT = "Right-click a cell to ask why."
_VEILED = "The lesson has asked what comes next. Answer it first."


class Inspector(QWidget):
    #: The user has chosen another step.
    turned = Signal()

    def __init__(self, document: FieldDocument, appearance: Appearance) -> None:
        super().__init__()
        self._document, self._appearance = document, appearance
        self._wanted = LAST_STEP
        self.summaries = {name: StepButton(title) for name, title in _TITLES.items()}
        self.divergence_text = label(wrap=True, bold=True)
        self.inversion_text = label(wrap=True, muted=True)
        self.diagram = AreaDiagram()
        self.strip = LifeStrip(document)
        self.numbers = StepNumbers()
        self.values = self.numbers.values
        self.hint = label(_HINT, wrap=True, muted=True)
        self._lay_out()
        self._timer = QTimer(self, singleShot=True, interval=_PLAYING_MS)
        self._timer.timeout.connect(self._show_frame)

        for name, button in self.summaries.items():
            button.clicked.connect(partial(self._turn_to, name))
        document.playback.sampled.connect(self._follow_run)
        document.compare.changed.connect(self._show_frame)
        document.compare.diverged.connect(self._turn_to_divergence)
        appearance.changed.connect(self._show_frame)
        self._show_frame()

    @property
    def step_on_show(self) -> str:
        """The one that was chosen, or the next step while that one has no numbers."""
        return self._wanted if self._reports().get(self._wanted) else NEXT_STEP

    def outlined(self) -> tuple[CellReport | None, CellReport | None]:
        """The step on show, for the half of a comparison that it belongs to."""
        report = self._reports()[self.step_on_show]
        return (None, report) if self.step_on_show == SECOND_RULE else (report, None)

    def turn_to_last_step(self) -> None:
        self._turn_to(LAST_STEP)

    def showEvent(self, event: QShowEvent) -> None:
        if viewport := self.parentWidget():
            viewport.installEventFilter(self)
        self._fit_diagram()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_diagram()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit_diagram()
        elif event.type() == QEvent.Type.LayoutRequest:
            self._fit_diagram(slack=_SLACK_LINES * self.fontMetrics().height())
        return False

    def _fit_diagram(self, slack: int = 0) -> None:
        """The diagram gives up some of its height before the rows have to be scrolled to."""
        if viewport := self.parentWidget():
            spare = viewport.height() - 2 * _MARGIN - self._halves.height_of_upper_column()
            if not 0 <= spare < slack:
                self.diagram.allow_height(self.diagram.heightForWidth(self.diagram.width()) + spare)

    def _lay_out(self) -> None:
        picture = tight_column(upper := QWidget(), 5)
        picture.addWidget(self.divergence_text)
        picture.addWidget(SideBySide(self.summaries[LAST_STEP], self.summaries[NEXT_STEP], 36, (1, 1)))
        picture.addWidget(self.summaries[SECOND_RULE])
        for widget in (*(button.reason for button in self.summaries.values()), self.diagram):
            picture.addWidget(widget)
        picture.addStretch()
        details = tight_column(lower := QWidget(), 5)
        for widget in (self.strip, self.numbers, self.inversion_text, self.hint):
            details.addWidget(widget)
        details.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, _MARGIN, 6, _MARGIN)
        layout.setSpacing(0)
        self._halves = SideBySide(upper, lower, 86, (1, 1))
        layout.addWidget(self._halves)
        layout.addStretch(1)

    def _reports(self) -> dict[str, CellReport | None]:
        scene = self._document.scene
        reports = {LAST_STEP: scene.explanation.last, NEXT_STEP: scene.explanation.next}
        if scene.twin and self._document.compare.comparison:
            reports[SECOND_RULE] = scene.twin.explanation.last
        return reports

    def _turn_to(self, step: str) -> None:
        """Show this step, whenever it has any numbers."""
        self._wanted = step
        self._document.viewport.outlines_last_step = step != NEXT_STEP
        self._show_frame()
        self.turned.emit()

    @Slot()
    def _turn_to_divergence(self) -> None:
        if divergence := self._document.compare.divergence:
            self._turn_to(LAST_STEP if divergence.telling is divergence.here else SECOND_RULE)

    @Slot()
    def _follow_run(self) -> None:
        """Nobody can read it at speed, and laying out its text would take time from the field."""
        playback = self._document.playback
        if not playback.frame.playing or (playback.speed or _FAST) < _FAST:
            self._show_frame()
        elif not self._timer.isActive():
            self._timer.start()

    @Slot()
    def _show_frame(self) -> None:
        scene, is_veiled = self._document.scene, self._document.frame.awaits_prediction
        steps = {LAST_STEP: scene.explanation.last_step, NEXT_STEP: scene.explanation.next_step}
        colours = self._appearance.colours
        palettes = dict.fromkeys(steps, colours.for_cells_of(scene.rule))
        if scene.twin and self._document.compare.comparison:
            steps[SECOND_RULE] = scene.twin.explanation.last_step
            palettes[SECOND_RULE] = colours.for_cells_of(scene.twin.rule)
        if is_veiled:
            steps[NEXT_STEP] = StepText(NEXT_STEP, "?", _VEILED, Outcome.STAYS_DEAD, scene.report)

        shown = self.step_on_show
        for name, button in self.summaries.items():
            set_visible(name in steps, button)
            set_visible(name == shown, button.reason)
            button.setChecked(name == shown)
            if name in steps:
                button.show_step(steps[name], palettes[name])
        self.diagram.show_diagram(step_diagram(steps[shown], is_veiled=is_veiled), palettes[shown])
        self.numbers.show_step(steps[shown], is_veiled=is_veiled)
        note = inversion_note(
            scene.twin.rule if scene.twin and shown == SECOND_RULE else scene.rule, steps[shown]
        )
        self.inversion_text.setText(note)
        set_visible(bool(note), self.inversion_text)
        # It shows what is to come, which a lesson's question asks for.
        set_visible(not self._document.frame.source.is_question, self.strip)
        self.strip.show_life(
            "Its life, first rule" if SECOND_RULE in steps else "Its life", palettes[LAST_STEP]
        )
        self._show_divergence()

    def _show_divergence(self) -> None:
        """For as long as the cursor stays on the cell where the rules part, in its generation."""
        frame, scene, divergence = (
            self._document.frame,
            self._document.scene,
            self._document.compare.divergence,
        )
        place = frame.generation, scene.report.x, scene.report.y
        is_there = bool(divergence and place == (divergence.generation, divergence.here.x, divergence.here.y))
        if is_there:
            self.divergence_text.setText(
                f"The rules part here, at generation {short_number(frame.generation)}."
            )
        set_visible(is_there, self.divergence_text)
        set_visible(not is_there, self.hint)  # which makes room for it
