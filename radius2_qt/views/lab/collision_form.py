"""The controls that plan a search for collisions."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from radius2_qt.lab.collisions.plan import MAX_SAMPLES, MAX_WITHIN, USUAL_WITHIN, CollisionPlan
from radius2_qt.lab.collisions.search import CollisionSearch
from radius2_qt.library.objects import as_typed, object_names, object_text
from radius2_qt.model.cells.soup import DEFAULT_SEED
from radius2_qt.model.rule import RADIUS_TWO, Rule
from radius2_qt.views.lab.forms import OneRuleForm
from radius2_qt.views.widgets.controls import combo_box, label, named, narrow
from radius2_qt.views.widgets.number_box import NumberBox

_HOW = "a name in the library, an apgcode or pasted RLE"


class CollisionForm(OneRuleForm):
    def __init__(self, main_rule: Callable[[], Rule]) -> None:
        super().__init__("Try every way in which objects can meet, and see what each leaves.", main_rule)
        self.first = _chooser("First object", f"Choose or type {_HOW}")
        self.second = _chooser("Second object", f"Choose or type {_HOW}. With catalysts it may be empty")
        self.others = _list_edit("Further objects", "such as glider", "Each joins the reaction in its turn")
        self.catalysts = _list_edit(
            "Catalysts", "such as block, eater 1", "One is added, and must change the reaction and come back"
        )
        self.symmetric = named(
            QCheckBox("With symmetric cop&ies"),
            "With symmetric copies",
            "Each collision meets its turns and mirror images",
        )
        self.within = NumberBox("Generations within which each joins in", 1, MAX_WITHIN, USUAL_WITHIN)
        self.samples = NumberBox("Random reactions to try, or 0 for all", 0, MAX_SAMPLES, 0)
        self.explanation = label(wrap=True, muted=True)
        self.rows.addRow("O&bject", self.first)
        self.rows.addRow("Meet&s", self.second)
        self.rows.addRow("&Then", self.others)
        self.rows.addRow("Catal&ysts", self.catalysts)
        self.rows.addRow(self.symmetric)
        self.rows.addRow("&Within", self.within)
        self.rows.addRow("Sam&ples", self.samples)
        self.rows.addRow(self.explanation)
        self.when_changed(self._show_what_applies)
        self.fill(CollisionSearch(CollisionPlan(RADIUS_TWO, (object_text("glider"),) * 2)))

    def experiment(self) -> CollisionSearch:
        objects, catalysts = (tuple(map(object_text, typed)) for typed in self._typed())
        within = self.within.value() if self._has_latecomer() else USUAL_WITHIN
        samples = self.samples.value() if self._is_several() else 0
        symmetric, names = self.symmetric.isChecked(), {text: as_typed(text) for text in objects + catalysts}
        return CollisionSearch(
            CollisionPlan(self.rule(), objects, catalysts, within, samples, DEFAULT_SEED, symmetric, names)
        )

    def fill(self, experiment: CollisionSearch) -> None:
        plan = experiment.plan
        first, *others = map(as_typed, plan.objects)
        self.set_rule(plan.rule)
        self.first.setCurrentText(first)
        self.second.setCurrentText(others[0] if others else "")
        self.others.setText(", ".join(others[1:]))
        self.catalysts.setText(", ".join(map(as_typed, plan.catalysts)))
        self.symmetric.setChecked(plan.symmetric)
        self.within.setValue(plan.within)
        self.samples.setValue(plan.samples)

    def when_changed(self, slot: Callable[[], None]) -> None:
        super().when_changed(slot)
        self.symmetric.toggled.connect(slot)

    def _typed(self) -> tuple[list[str], list[str]]:
        """The objects and the catalysts."""
        objects = self.first.currentText(), self.second.currentText(), *self.others.text().split(",")
        return _filled(objects), _filled(self.catalysts.text().split(","))

    def _is_several(self) -> bool:
        objects, catalysts = self._typed()
        return len(objects) + bool(catalysts or self.symmetric.isChecked()) > 2

    def _has_latecomer(self) -> bool:
        return self._is_several() or bool(self._typed()[1])

    @Slot()
    def _show_what_applies(self) -> None:
        self.rows.setRowVisible(self.within, self._has_latecomer())
        self.rows.setRowVisible(self.samples, self._is_several())
        text = f"An object is {_HOW}."
        if self._has_latecomer():
            text = "Within is the generations in which the next object must reach the reaction."
            text += (
                " With 0 samples, every way is tried." if self._is_several() else " A lone ship needs none."
            )
        self.explanation.setText(text)


def _filled(texts: Iterable[str]) -> list[str]:
    return [text for text in texts if text.strip()]


def _chooser(name: str, tip: str) -> QComboBox:
    box = narrow(combo_box(name, object_names()))
    box.setEditable(True)
    box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    box.setToolTip(tip)
    return box


def _list_edit(name: str, example: str, tip: str) -> QLineEdit:
    return named(QLineEdit(placeholderText=example, maxLength=2**24), name, f"{tip}. Put commas between them")
