"""The Identify dock: what the selection or the field becomes."""

from PySide6.QtCore import Slot
from PySide6.QtGui import QGuiApplication, QPalette
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QVBoxLayout, QWidget

from radius2_qt.analysis.verdict import Fate
from radius2_qt.controllers.identification import FURTHER, Identification
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.model.state import State
from radius2_qt.number_text import short_number
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.identify.object_list import ObjectList
from radius2_qt.views.identify.portrait import Portraits
from radius2_qt.views.identify.rule_range import RuleRangeFields
from radius2_qt.views.identify.threshold_map import ThresholdMap
from radius2_qt.views.widgets.controls import (
    chain_tabs,
    form_layout,
    keyboard_only,
    label,
    named,
    row,
    selectable,
)
from radius2_qt.views.widgets.flow import FlowLayout
from radius2_qt.views.widgets.reflow import SteadyLabel

_INVITATION = "Select a pattern, or leave nothing selected for the whole field. Your field stays where it is."
_OUTDATED = "The field has changed since this verdict."
_HINT = "Click a pair of thresholds to try it."
#: The sentence, the pictures, the list of objects and the map say these.
_SAID_ELSEWHERE = (
    "From generation",
    "Cells",
    "Works under",
    "Objects",
    "Emits",
    "Minimum rule",
    "Maximum rule",
)


class IdentifyPanel(QWidget):
    def __init__(self, identification: Identification, workspace: Workspace, appearance: Appearance) -> None:
        super().__init__()
        self._workspace = workspace
        self.identification = identification
        self.start = keyboard_only(named(QPushButton(), "Identify"))
        self.outdated = label(_OUTDATED, wrap=True, bold=True)
        self.subject = label(wrap=True, muted=True)
        self.title = selectable(label(wrap=True, bold=True))
        self.sentence = selectable(label(wrap=True))
        self.portraits = Portraits(appearance)
        self.facts: dict[str, QLabel] = {}
        self._rows = form_layout()
        self._rows.setHorizontalSpacing(12)
        self._rows.setVerticalSpacing(4)
        self.objects = ObjectList(identification, appearance)
        self.rules = RuleRangeFields()
        self.works_under = label(wrap=True)
        self.map = ThresholdMap(appearance)
        self.pair = SteadyLabel("Trying loss 24, crowding 24: it differs.")
        self.pair.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.apgcode = keyboard_only(named(QLineEdit(readOnly=True), "apgcode", "Its name on Catagolue"))
        self.copy = keyboard_only(named(QPushButton("Copy"), "Copy apgcode", "Copy the apgcode"))
        self.go = keyboard_only(QPushButton())
        self.further = keyboard_only(named(QPushButton(f"Look {FURTHER} times as far"), "Look further"))
        self.keep = keyboard_only(named(QPushButton("Keep it"), "Keep in My patterns", "In My patterns"))
        self._lay_out()

        self.start.clicked.connect(self._start_or_cancel)
        self.copy.clicked.connect(self._copy)
        self.go.clicked.connect(identification.go_there)
        self.keep.clicked.connect(identification.keep_find)
        self.further.clicked.connect(identification.look_further)
        self.map.chosen.connect(identification.try_under)
        self.map.pointed.connect(self._show_map)
        identification.changed.connect(self._show)
        workspace.sampled.connect(self._follow_run)
        self._show()

    def _lay_out(self) -> None:
        layout = QVBoxLayout(self)
        layout.setContentsMargins(10, 8, 10, 8)
        for widget in (self.start, self.outdated, self.title, self.sentence, self.portraits):
            layout.addWidget(widget)
        layout.addLayout(self._rows)
        layout.addLayout(row(self.apgcode, self.copy))
        layout.addLayout(FlowLayout((self.go, self.further, self.keep), gap=6))
        for part in (self.objects, self.rules, self.works_under, self.map, self.pair, self.subject):
            layout.addWidget(part)
        layout.addStretch()

    @Slot()
    def _start_or_cancel(self) -> None:
        (self.identification.cancel if self.identification.is_running else self.identification.start)()

    @Slot()
    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.apgcode.text())
        self._workspace.current.notices.remark("Copied the apgcode")

    @Slot()
    def _show(self) -> None:
        inquiry, verdict = self.identification.inquiry, self.identification.verdict
        is_running = self.identification.is_running
        self.subject.setText(inquiry.subject if inquiry else _INVITATION)
        waiting = "Identifying…" if is_running else "Stopped, with no verdict" if inquiry else ""
        self.title.setText(verdict.title if verdict else waiting)
        self.sentence.setText(verdict.sentence if verdict else "")
        self.portraits.display(inquiry)
        self.objects.display()
        self.rules.display(verdict)
        facts = verdict.rows() if verdict else {}
        self.apgcode.setText(facts.pop("apgcode", ""))
        self.apgcode.setCursorPosition(0)
        if verdict and verdict.emitter:  # its population can have another period, which would only confuse
            del facts["Evidence"]
        if "Population range" in facts:
            facts["Population"] = facts.pop("Population range")
        self._show_facts({name: text for name, text in facts.items() if name not in _SAID_ELSEWHERE})
        self.map.setAccessibleDescription(facts.get("Works under", ""))
        self.apgcode.setVisible(bool(self.apgcode.text()))
        self.copy.setVisible(bool(self.apgcode.text()))
        self.keep.setVisible(verdict is not None)
        self.further.setVisible(
            verdict is not None and verdict.fate == Fate.UNDECIDED and not verdict.has_outgrown
        )
        self._follow_run()

    def _show_facts(self, facts: dict[str, str]) -> None:
        while self._rows.rowCount():
            self._rows.removeRow(0)
        self.facts = {}
        for name, text in facts.items():
            value = self.facts[name] = named(selectable(label(text, wrap=True)), f"{name}: {text}")
            if name in ("Evidence", "Heat and thresholds"):  # too long for half of a narrow dock
                self._rows.addRow(label(name, muted=True))
                self._rows.addRow(value)
            else:
                self._rows.addRow(label(name, muted=True), value)
        below = self.apgcode, self.copy, self.go, self.further, self.keep
        chain_tabs(
            self.portraits.picture,
            *self.facts.values(),
            *below,
            *self.objects.controls,
            *self.rules.controls,
            self.map,
        )

    @Slot()
    def _show_map(self) -> None:
        inquiry, verdict = self.identification.inquiry, self.identification.verdict
        has_thresholds = inquiry and isinstance(inquiry.state, State) and not inquiry.state.rule.is_plain
        working = verdict.thresholds if verdict and has_thresholds else None
        for widget in (self.works_under, self.map, self.pair):
            widget.setVisible(working is not None)
        if not (inquiry and working and isinstance(inquiry.state, State)):
            return
        tried, rule = self.identification.tried_pair, inquiry.state.rule
        self.map.display(working, tried or (rule.loss, rule.crowding))
        self.works_under.setText(f"Works under {len(working)} of the 625 pairs")
        if pair := self.map.pointed_at or tried:
            lead = "Trying loss" if pair == tried else "Loss"
            does = "works" if pair in self.map.working else "differs"
            self.pair.setText(f"{lead} {pair[0]}, crowding {pair[1]}: it {does}.")
        else:
            self.pair.setText(_HINT)

    @Slot()
    def _follow_run(self) -> None:
        self._show_map()
        subject = self._workspace.current.SUBJECT
        _relabel(self.start, "Cancel" if self.identification.is_running else f"Identify the {subject}")
        verdict = self.identification.verdict
        is_outdated = verdict is not None and self.identification.is_outdated
        tried = self.identification.tried_pair
        fails = verdict is not None and tried is not None and tried not in self.map.working
        self.outdated.setVisible(is_outdated)
        for text in (self.title, self.sentence, self.objects.heading, self.rules, *self.facts.values()):
            text.setEnabled(not (is_outdated or fails))
        generation = verdict.from_generation if verdict else None
        self.go.setVisible(generation is not None)
        if generation is not None:
            verb = "Go to" if self.identification.is_about_this_run else "Open it at"
            _relabel(self.go, f"{verb} generation {short_number(generation)}")


def _relabel(button: QPushButton, text: str) -> None:
    button.setText(text)
    button.setAccessibleName(text)
