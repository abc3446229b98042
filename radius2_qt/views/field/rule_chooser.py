"""A button that names the present rule, and offers the well-known rules of every family."""

from functools import partial

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy

from radius2_qt.model.proposals.families import FAMILIES, well_known
from radius2_qt.model.rule import Rule
from radius2_qt.views.widgets.controls import keyboard_only
from radius2_qt.views.widgets.plain_text import escape_mnemonics

#: Life, with either half of the second thought, with both, or with neither.
PRESETS = {
    Rule.parse(name): name for name in ("Radius Two", "Conway's Life", "Protection only", "Crowding only")
}


def name_of(rule: Rule) -> str:
    """Empty if it has none."""
    if rule.proposal.file:
        return str(rule)
    return PRESETS.get(rule) or well_known().get(str(rule), [""])[0]


class RuleChooser(QPushButton):
    #: A `Rule`.
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        keyboard_only(self).setToolTip("Choose a well-known rule, of any family")
        # A long name never widens the dock.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)

    def show_rule(self, rule: Rule) -> None:
        name = name_of(rule) or name_of(rule.plain()).removeprefix("Conway's ")
        text = name if rule.is_plain or rule in PRESETS else f"{name} + second thought"
        text = text if name else f"Custom {rule.proposal.family}"
        self.setText(escape_mnemonics(text))
        self.setAccessibleName(f"Rule: {text}")

    @Slot()
    def _fill(self) -> None:
        if self._menu.isEmpty():
            for name in PRESETS.values():
                self._menu.addAction(name, partial(self._choose, name))
            self._menu.addSeparator()
            for family in (family for family in FAMILIES if family.well_known):
                rules = self._menu.addMenu(family.name)
                for name, text in family.well_known.items():
                    rules.addAction(escape_mnemonics(name), partial(self._choose, text))

    def _choose(self, text: str) -> None:
        self.chosen.emit(Rule.parse(text))
