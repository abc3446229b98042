"""The controls that plan a sweep and a census."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Slot
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from radius2_qt.errors import Radius2Error
from radius2_qt.lab import starts
from radius2_qt.lab.census import Census
from radius2_qt.lab.experiment import Experiment
from radius2_qt.lab.starts import EveryPattern, Soups
from radius2_qt.lab.sweep import MAX_GENERATIONS, MAX_SEEDS, Sweep, SweepPlan
from radius2_qt.model.cells.soup import DEFAULT_SEED
from radius2_qt.model.cells.symmetric_soup import NO_SYMMETRY, SYMMETRIES, whole_size
from radius2_qt.model.field import MAX_SIDE, MIN_SIDE, Edges, Field
from radius2_qt.model.rule import OFF, RADIUS_TWO, Rule
from radius2_qt.views.widgets.controls import button, combo_box, form_layout, label, named, row
from radius2_qt.views.widgets.number_box import NumberBox, PercentBox
from radius2_qt.views.widgets.symmetry_box import SymmetryBox

_MOST = 2**31 - 1
_USUAL_SOUPS = 10_000


class PlanForm(QWidget):
    """The controls that say what an experiment is."""

    def __init__(self, introduction: str) -> None:
        super().__init__()
        self.rows = form_layout(self)
        self.rows.setContentsMargins(0, 0, 0, 10)
        self.rows.setVerticalSpacing(8)
        self.rows.addRow(label(introduction, wrap=True, muted=True))

    def experiment(self) -> Experiment:
        """With nothing done yet. Raises `Radius2Error` if the controls make no sense."""
        raise NotImplementedError

    def fill(self, experiment: Any) -> None:
        raise NotImplementedError

    def add_two(self, text: str, first: NumberBox, between: str, second: NumberBox) -> None:
        caption, layout = label(text), row(first, label(between), second)
        caption.setBuddy(first)
        for index in (0, 2):
            layout.setStretch(index, 1)
        self.rows.addRow(caption, layout)

    def when_changed(self, slot: Callable[[], None]) -> None:
        for edit in self.findChildren(QLineEdit, options=Qt.FindChildOption.FindDirectChildrenOnly):
            edit.textChanged.connect(slot)
        for box in self.findChildren(NumberBox):
            box.changed.connect(slot)
        for choice in self.findChildren(QComboBox):
            (choice.editTextChanged if choice.isEditable() else choice.currentIndexChanged).connect(slot)


class SweepForm(PlanForm):
    def __init__(self) -> None:
        super().__init__(
            "Run the same random soups under every pair of thresholds, and map what they become."
        )
        self.counts = _counts_edit()
        self.losses = [_number(f"{end} loss", 0, OFF) for end in ("Lowest", "Highest")]
        self.crowdings = [_number(f"{end} crowding threshold", 0, OFF) for end in ("Lowest", "Highest")]
        self.seeds = _number("Soups for each pair", 1, MAX_SEEDS)
        self.density = PercentBox("Density of a soup", 0)
        self.generations = _number("Generations", 0, MAX_GENERATIONS)
        self.edges = combo_box("Edges", ())
        self.sides = [_number(side, MIN_SIDE, MAX_SIDE) for side in ("Width", "Height")]
        self.rows.addRow("Base rul&e", self.counts)
        self.add_two("&Loss", self.losses[0], "to", self.losses[1])
        self.add_two("&Crowding", self.crowdings[0], "to", self.crowdings[1])
        self.rows.addRow("Sou&ps each", self.seeds)
        self.rows.addRow("&Density", self.density)
        self.rows.addRow("&Generations", self.generations)
        self.rows.addRow("&Field", self.edges)
        self.add_two("Si&ze", self.sides[0], "×", self.sides[1])
        self.fill(Sweep(SweepPlan()))

    def experiment(self) -> Sweep:
        losses, crowdings = (
            range(low.value(), high.value() + 1) for low, high in (self.losses, self.crowdings)
        )
        width, height = (side.value() for side in self.sides)
        field = replace(self.edges.currentData(), width=width, height=height)
        seeds, generations, density = self.seeds.value(), self.generations.value(), self.density.share()
        return Sweep(
            SweepPlan(losses, crowdings, seeds, generations, field, density, _base_rule(self.counts))
        )

    def fill(self, experiment: Sweep) -> None:
        plan = experiment.plan
        self.counts.setText(str(plan.base))
        _set(self.losses, plan.losses[0], plan.losses[-1])
        _set(self.crowdings, plan.crowdings[0], plan.crowdings[-1])
        _set([self.seeds, self.generations], plan.seeds, plan.generations)
        _set(self.sides, plan.field.width, plan.field.height)
        self.density.set_share(plan.density)
        # A sweep from the command line may be on another kind of field, which is then offered too.
        usual = [Field(edges, plan.field.width, plan.field.height) for edges in (Edges.TORUS, Edges.WALLED)]
        fields = list(dict.fromkeys([*usual, plan.field]))
        other = "Shifted " * any(plan.field.shift) + plan.field.edges.noun
        with QSignalBlocker(self.edges):  # or the form would be read while the box is empty
            self.edges.clear()
            for name, field in zip(("Torus", "Walled", other), fields, strict=False):
                self.edges.addItem(name, field)
            self.edges.setCurrentIndex(fields.index(plan.field))
        self.edges.currentIndexChanged.emit(self.edges.currentIndex())


class OneRuleForm(PlanForm):
    """It begins with the rule."""

    def __init__(self, introduction: str, main_rule: Callable[[], Rule]) -> None:
        super().__init__(introduction)
        self.counts = _counts_edit()
        self.loss = _number("Maximum tolerated loss", 0, OFF)
        self.crowding = _number("Crowding threshold", 0, OFF)
        self.rows.addRow("Base rul&e", self.counts)
        self.rows.addRow("&Loss", self.loss)
        self.rows.addRow("&Crowding", self.crowding)
        self.rows.addRow(button("Use the &main window’s rule", lambda: self.set_rule(main_rule())))

    def rule(self) -> Rule:
        return replace(_base_rule(self.counts), loss=self.loss.value(), crowding=self.crowding.value())

    def set_rule(self, rule: Rule) -> None:
        self.counts.setText(str(rule.plain()))
        _set([self.loss, self.crowding], rule.loss, rule.crowding)


class CensusForm(OneRuleForm):
    def __init__(self, main_rule: Callable[[], Rule]) -> None:
        super().__init__(
            "Run many small starts on the infinite plane, and count the objects that they leave.", main_rule
        )
        self.kind = combo_box("Starts", ("Random soups", "Every pattern"))
        self.sides = [_number(f"{side} of a start", 1, starts.MAX_SIDE) for side in ("Width", "Height")]
        self.symmetry = SymmetryBox(**{starts.ALL_SYMMETRIES: "each in turn"})
        self.whole = label(wrap=True, muted=True)
        self.density = PercentBox("Density of a soup", starts.SOUP_DENSITY)
        self.soups = _number("Number of soups", 1, _MOST)
        self.seed = NumberBox("Seed", 0, _MOST, 0, grouped=False)
        self.rows.addRow("S&tarts", self.kind)
        self.add_two("Si&ze", self.sides[0], "×", self.sides[1])
        self.rows.addRow("S&ymmetry", self.symmetry)
        self.rows.addRow(self.whole)
        self.rows.addRow("&Density", self.density)
        self.rows.addRow("Sou&ps", self.soups)
        self.rows.addRow("Seed", self.seed)
        self.kind.currentIndexChanged.connect(self._suit_kind)
        self.when_changed(self._explain_symmetry)
        self.fill(Census(RADIUS_TWO, Soups(*starts.SOUP_SIZE, _USUAL_SOUPS, DEFAULT_SEED)))

    def experiment(self) -> Census:
        rule = self.rule()
        width, height = (side.value() for side in self.sides)
        if self.kind.currentIndex():
            return Census(rule, EveryPattern(width, height))
        soups = self.soups.value(), self.seed.value(), self.symmetry.symmetry, self.density.share()
        return Census(rule, Soups(width, height, *soups))

    def fill(self, experiment: Census) -> None:
        self.set_rule(experiment.rule)
        self.kind.setCurrentIndex(isinstance(experiment.starts, EveryPattern))
        _set(self.sides, experiment.starts.width, experiment.starts.height)
        if isinstance(experiment.starts, Soups):
            _set([self.soups, self.seed], experiment.starts.total, experiment.starts.seed)
            self.symmetry.set_symmetry(experiment.starts.symmetry)
            self.density.set_share(experiment.starts.density)

    @Slot(int)
    def _suit_kind(self, is_exhaustive: int) -> None:
        """The size is reset, as a soup's size has far too many patterns to try them all."""
        _set(self.sides, *(starts.EXHAUSTIVE_SIZE if is_exhaustive else starts.SOUP_SIZE))
        for box in (self.symmetry, self.whole, self.density, self.soups, self.seed):
            self.rows.setRowVisible(box, not is_exhaustive)

    @Slot()
    def _explain_symmetry(self) -> None:
        name, (width, height) = self.symmetry.symmetry, (side.value() for side in self.sides)
        if name == NO_SYMMETRY:
            self.whole.setText("A symmetric soup stays symmetric, and meets rare objects far sooner.")
        elif name == starts.ALL_SYMMETRIES:
            self.whole.setText(
                f"Size is the part that is repeated, in each of {len(SYMMETRIES)} ways in turn."
            )
        else:
            across, down = whole_size(width, height, name)
            self.whole.setText(f"Each soup is {across} × {down}, with {SYMMETRIES[name].description}.")


def _number(name: str, least: int, most: int) -> NumberBox:
    return NumberBox(name, least, most, least)


def _set(boxes: list[NumberBox], *values: int) -> None:
    for box, value in zip(boxes, values, strict=True):
        box.setValue(value)


def _counts_edit() -> QLineEdit:
    return named(QLineEdit(), "Base rule", "The ordinary proposal, such as B3/S23, B2-a/S12 or HighLife")


def _base_rule(edit: QLineEdit) -> Rule:
    rule = Rule.parse(edit.text())
    if not rule.is_plain:
        raise Radius2Error(
            f"write just {rule.plain().short_text} as the base rule: the thresholds go below it"
        )
    return rule
