"""The rule dock in 3D: the zoo, the rule's numbers and text, the cube's size and edges, and clusters."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QLineEdit, QPushButton, QVBoxLayout

from radius2_qt.controllers.cube.document import CubeDocument
from radius2_qt.controllers.cube.scene import CubeScene
from radius2_qt.controllers.runtime.frame import Frame
from radius2_qt.controllers.wording import as_sentence
from radius2_qt.errors import Radius2Error
from radius2_qt.model.cube.field import MAX_SIDE, MIN_SIDE, CubeField
from radius2_qt.model.cube.rule import NEIGHBOURS, CubeRule
from radius2_qt.model.cube.starts import zoo
from radius2_qt.views.cube.clusters import ClusterForm, captioned
from radius2_qt.views.document_view import RuleForm
from radius2_qt.views.widgets.controls import combo_box, keyboard_only, label, named, row
from radius2_qt.views.widgets.keys import ENTER
from radius2_qt.views.widgets.number_box import NumberBox, check_numbers
from radius2_qt.views.widgets.reflow import SteadyLabel

_BOUNDS = {
    "r1": "r1: born with at least this many neighbours",
    "r2": "r2: born with at most this many neighbours",
    "r3": "r3: dies with more neighbours than this",
    "r4": "r4: dies with fewer neighbours than this",
}
_BLANK = -1  # for a rule that four numbers cannot name
_INVITATION = "Each structure of the zoo comes with its own rule and size."
_EDGES = ("Walled", "Torus")


def _number(name: str, least: int, most: int) -> NumberBox:
    box = named(NumberBox(name, least, most, least), name, name)
    box.setButtonSymbols(NumberBox.ButtonSymbols.NoButtons)
    box.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return box


class CubeRulePanel(RuleForm):
    def __init__(self, document: CubeDocument) -> None:
        super().__init__()
        self._document = document
        self._specimens = {specimen.name: specimen for specimen in zoo()}
        self.zoo = keyboard_only(combo_box("Zoo", self._specimens))
        self.zoo.setPlaceholderText("Choose a structure")
        self.zoo.setCurrentIndex(-1)
        self.description = SteadyLabel(max((each.description for each in zoo()), key=len))
        self.description.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.numbers = {name: _number(meaning, _BLANK, NEIGHBOURS) for name, meaning in _BOUNDS.items()}
        for box in self.numbers.values():
            box.setSpecialValueText("–")
        self.side = _number("N: cells along each side", MIN_SIDE, MAX_SIDE)
        self.edges = keyboard_only(combo_box("Edges", _EDGES))
        self.apply = keyboard_only(named(QPushButton("Apply"), "Apply", "Apply the numbers (Enter)"))
        self.sentence = label(wrap=True)
        self.text = named(QLineEdit(), "Rule text", "Type R=(6,6,7,5), 5766 or 3D5..7/6, and press Enter")
        self.other_names = label(wrap=True, muted=True)
        self.problem = label(wrap=True, bold=True)
        self.clusters = ClusterForm(document)
        self._lay_out()

        self.zoo.textActivated.connect(lambda name: document.load_specimen(self._specimens[name]))
        self.edges.activated.connect(self._apply_edges)
        self.apply.clicked.connect(self._apply_typed)
        self._show(document.scene.rule, document.scene.field)

    def show_frame(self, frame: Frame, scene: CubeScene) -> None:
        specimen = self._specimens.get(frame.source.title)
        is_intact = specimen and specimen.state == frame.run.origin.state and not frame.run.events
        self.description.setText(specimen.description if specimen and is_intact else _INVITATION)
        if not self.zoo.view().isVisible():
            self.zoo.setCurrentIndex(self.zoo.findText(frame.source.title) if is_intact else -1)
        # A frame from before the user's latest change would pull the controls back for a moment.
        if (scene.rule, scene.field) != (self.rule, self.field) and self._document.playback.is_settled:
            self._show(scene.rule, scene.field)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._apply_typed()
            if self.problem.isHidden():
                self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self._show(self.rule, self.field)
        else:
            event.ignore()

    def _lay_out(self) -> None:
        numbers = captioned({**self.numbers, "N": self.side})
        for column, meaning in enumerate(
            ("born\nfrom", "born\nup to", "dies\nabove", "dies\nbelow", "cells\na side")
        ):
            numbers.addWidget(note := label(meaning, muted=True), 2, column)
            note.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        layout = QVBoxLayout(self)
        layout.addWidget(label("Zoo", bold=True))
        layout.addWidget(self.zoo)
        layout.addWidget(self.description)
        layout.addSpacing(8)
        layout.addWidget(label("Rule and size", bold=True))
        layout.addLayout(numbers)
        layout.addLayout(row(label("Edges"), self.edges, None, self.apply))
        for widget in (self.sentence, self.text, self.other_names):
            layout.addWidget(widget)
        layout.addSpacing(8)
        layout.addWidget(self.clusters)
        layout.addSpacing(8)
        layout.addWidget(self.problem)
        layout.addStretch()

    @Slot()
    def _apply_typed(self) -> None:
        self._try(lambda: (self._typed_rule(), replace(self.field, side=self.side.value())))

    @Slot(int)
    def _apply_edges(self, index: int) -> None:
        self._try(lambda: (self.rule, replace(self.field, wraps=bool(index))))

    def _typed_rule(self) -> CubeRule:
        """From the text or the four numbers: whichever was changed, or else whichever has the focus."""
        check_numbers(self)
        bounds = tuple(box.value() for box in self.numbers.values())
        numbers_changed = bounds != (self.rule.bounds or (_BLANK,) * 4)
        if self.text.isModified() and (self.text.hasFocus() or not numbers_changed):
            return CubeRule.parse(self.text.text())
        if numbers_changed and _BLANK in bounds:
            raise Radius2Error("give all four of r1, r2, r3 and r4")
        return CubeRule.from_bounds(*bounds) if numbers_changed else self.rule

    def _try(self, setting: Callable[[], tuple[CubeRule, CubeField]]) -> None:
        try:
            rule, field = setting()
        except Radius2Error as error:
            self.problem.setText(f"{as_sentence(error)} The cube is as it was.")
            self.problem.show()
            return
        self._show(rule, field)
        self._document.configure(rule, field)

    def _show(self, rule: CubeRule, field: CubeField) -> None:
        self.rule, self.field = rule, field
        for box, value in zip(self.numbers.values(), rule.bounds or (_BLANK,) * 4, strict=True):
            box.setValue(value)
        self.side.setValue(field.side)
        self.edges.setCurrentIndex(field.wraps)
        first, *others = rule.notations()
        self.text.setText(first)
        self.other_names.setText(f"Also written {' or '.join(others)}" if others else "")
        self.sentence.setText(rule.sentence())
        self.problem.hide()
        self.clusters.fit_into(field)
