"""The rule dock: birth and survival, the second thought's thresholds, well-known rules, and its text."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal, Slot
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSlider, QVBoxLayout, QWidget

from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.controllers.wording import as_sentence
from radius2_qt.errors import Radius2Error
from radius2_qt.model.explanation import crowding_sentence, loss_sentence
from radius2_qt.model.forecast import Outcome
from radius2_qt.model.proposals.neighbours import MOORE
from radius2_qt.model.proposals.rule_table.search import RuleSearch
from radius2_qt.model.rule import OFF, Rule
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.document_view import RuleForm
from radius2_qt.views.field.proposal_toggles import ProposalToggles
from radius2_qt.views.field.rule_chooser import RuleChooser
from radius2_qt.views.field.step_widgets import Swatch
from radius2_qt.views.widgets.controls import (
    emboldened,
    keyboard_only,
    label,
    named,
    row,
    tight_column,
)
from radius2_qt.views.widgets.number_box import NumberBox
from radius2_qt.views.widgets.reflow import SteadyLabel

_FORECAST = "Each cell's forecast is how many of the 24 others in its 5 × 5 area propose to live."
_FIELD_ADVICE = " The Edit menu has “Field size and edges”."  # Golly takes those after a colon in the rule


class Threshold(QWidget):
    changed = Signal()

    def __init__(self, name: str, sentence: Callable[[int], str]) -> None:
        super().__init__()
        self._sentence_for = sentence
        self.number = NumberBox(name, 0, OFF, 0)
        self.number.setKeyboardTracking(False)
        self.slider = keyboard_only(named(QSlider(Qt.Orientation.Horizontal), name))
        self.slider.setRange(0, OFF)
        self.slider.setPageStep(1)
        #: One drag of the slider undoes as one.
        self.gesture: object = None
        self.sentence = SteadyLabel(sentence(OFF - 1))
        layout = tight_column(self, 2)
        layout.addLayout(row(label(name, muted=True), None, self.number))
        layout.addWidget(self.slider)
        layout.addWidget(self.sentence)
        self.slider.sliderPressed.connect(lambda: setattr(self, "gesture", object()))
        self.slider.sliderReleased.connect(lambda: setattr(self, "gesture", None))
        self.slider.valueChanged.connect(self._change)
        self.number.valueChanged.connect(self._change)

    def show_value(self, value: int) -> None:
        for control in (self.slider, self.number):
            with QSignalBlocker(control):
                control.setValue(value)
        self.sentence.setText(self._sentence_for(value))

    @Slot(int)
    @Slot(object)
    def _change(self, value: int) -> None:
        self.show_value(value)
        self.changed.emit()


class RulePanel(RuleForm):
    def __init__(self, document: FieldDocument, appearance: Appearance) -> None:
        super().__init__()
        self._document, self._appearance = document, appearance
        self.chooser = RuleChooser()
        self.text = named(
            QLineEdit(), "Rule text", "Type a rule, such as B2-a/S12 or HighLife, and press Enter"
        )
        self.text.setMaxLength(2**22)  # Qt's own limit would cut the weights of a long range short
        self.problem = label(wrap=True, bold=True)
        self.birth = ProposalToggles("Birth", alive=False)
        self.survival = ProposalToggles("Survival", alive=True)
        self.second_thought = keyboard_only(emboldened(QCheckBox("Second thought")))
        self.second_thought.setToolTip("Off, this is an ordinary Life-like rule")
        self.loss = Threshold("Maximum tolerated loss", loss_sentence)
        self.crowding = Threshold("Crowding threshold", crowding_sentence)
        #: The proposal in words, where the toggles do not say it all.
        self.words = label(wrap=True)
        self._toggles, self._thresholds = QWidget(), QWidget()
        #: The colour on the field of what each threshold does.
        self._swatches = {Outcome.PROTECTED: Swatch(), Outcome.CROWDING_DEATH: Swatch()}

        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 6, 8, 0)
        layout.setSpacing(4)
        layout.addWidget(self.chooser)
        layout.addWidget(self.text)
        layout.addWidget(self.problem)
        layout.addSpacing(8)
        layout.addWidget(label("Ordinary proposal", bold=True))
        column = tight_column(self._toggles, 4)
        for title, toggles in (
            ("Born with this many neighbours", self.birth),
            ("Survives with", self.survival),
        ):
            column.addWidget(label(title, muted=True))
            column.addWidget(toggles)
        layout.addWidget(self.words)
        layout.addWidget(self._toggles)
        layout.addWidget(self.second_thought)
        thresholds = tight_column(self._thresholds, 0)
        thresholds.addWidget(label(_FORECAST, wrap=True))
        for title, threshold, outcome in (
            ("Contraction protection", self.loss, Outcome.PROTECTED),
            ("Crowding death charge", self.crowding, Outcome.CROWDING_DEATH),
        ):
            thresholds.addSpacing(12)
            thresholds.addLayout(row(self._swatches[outcome], label(title, bold=True)))
            thresholds.addWidget(threshold)
        layout.addWidget(self._thresholds)
        layout.addStretch()

        self.chooser.chosen.connect(self._apply)
        self.text.editingFinished.connect(self._apply_text)
        self.text.returnPressed.connect(self._enter_text)
        for threshold in (self.loss, self.crowding):
            threshold.number.lineEdit().returnPressed.connect(self.entered)
        self.second_thought.clicked.connect(self.switch_second_thought)
        self.birth.edited.connect(self._apply_table)
        self.survival.edited.connect(self._apply_table)
        self.loss.changed.connect(self._apply_thresholds)
        self.crowding.changed.connect(self._apply_thresholds)
        document.playback.sampled.connect(self._show_frame)
        appearance.changed.connect(self._show_colours)
        self._show_colours()
        self._show(document.scene.rule)

    @Slot(bool)
    def switch_second_thought(self, wanted: bool) -> None:
        self._apply(self._document.with_second_thought(self.rule, wanted))

    @Slot(object)
    def _apply_table(self, table: int) -> None:
        self._try(lambda: self.rule.with_table(table))
        self._show_toggles()  # one that was refused springs back

    @Slot()
    def _apply_thresholds(self) -> None:
        """They stay on show even if they make the rule plain, as the user has hold of one."""
        rule = replace(self.rule, loss=self.loss.slider.value(), crowding=self.crowding.slider.value())
        self._apply(rule, keeps_thresholds=True)

    @Slot()
    def _apply_text(self) -> None:
        if self.text.isModified():
            text = self.text.text()
            self._try(lambda: Rule.parse(text, self._search()), _FIELD_ADVICE if ":" in text else "")

    def _search(self) -> RuleSearch:
        """The table in use may have no file, and others may lie beside the pattern's."""
        known, file = RuleSearch.knowing(self.rule.file), self._document.file
        return RuleSearch.for_file(file.path, *known.near) if file else known

    def _try(self, make: Callable[[], Rule], advice: str = "") -> None:
        try:
            self._apply(make())
        except Radius2Error as error:
            self.problem.setText(as_sentence(error) + advice)
            self.problem.show()

    @Slot()
    def _enter_text(self) -> None:
        self._apply_text()
        if self.problem.isHidden():
            self.entered.emit()

    def _apply(self, rule: Rule, *, keeps_thresholds: bool = False) -> None:
        self._show(rule, keeps_thresholds=keeps_thresholds)
        self._document.set_rule(rule, self.loss.gesture or self.crowding.gesture)

    @Slot()
    def _show_frame(self) -> None:
        # A frame from before the user's latest change would pull the controls back for a moment.
        if self._document.scene.rule != self.rule and self._document.playback.is_settled:
            self._show(self._document.scene.rule)

    @Slot()
    def _show_colours(self) -> None:
        for outcome, swatch in self._swatches.items():
            swatch.show_outcome(outcome, self._appearance.colours)

    def _show(self, rule: Rule, *, keeps_thresholds: bool = False) -> None:
        self.rule = rule
        self.text.setText(str(rule))
        self.text.setCursorPosition(0)  # of a long rule, show the beginning
        self.problem.hide()
        self.chooser.show_rule(rule)
        self._show_toggles()
        self.second_thought.setVisible(rule.proposal.takes_thresholds)
        self.second_thought.setChecked(not rule.is_plain)
        self._thresholds.setVisible(keeps_thresholds or not rule.is_plain)
        self.loss.show_value(rule.loss)
        self.crowding.show_value(rule.crowding)

    def _show_toggles(self) -> None:
        proposal = self.rule.proposal
        # Wolfram's rules are tables too, but they take neither thresholds nor other counts.
        table = proposal.as_table if proposal.takes_thresholds else None
        self._toggles.setVisible(table is not None)
        if table:
            for toggles in (self.birth, self.survival):
                toggles.show_table(table.table, table.neighbours)
        needs_words = not table or table.neighbours != MOORE or len(proposal.states) > 2
        self.words.setText(" ".join(proposal.sentences()) if needs_words else "")
        self.words.setVisible(needs_words)
