"""The least and the greatest rule under which a find works, ready to be copied."""

from PySide6.QtWidgets import QLineEdit, QWidget

from radius2_qt.analysis.verdict import Verdict
from radius2_qt.views.widgets.controls import form_layout, label, named


class RuleRangeFields(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.least = named(QLineEdit(readOnly=True), "Minimum rule")
        self.most = named(QLineEdit(readOnly=True), "Maximum rule")
        self.controls = self.least, self.most
        form = form_layout(self)
        form.setHorizontalSpacing(12)
        form.setVerticalSpacing(4)
        form.setContentsMargins(0, 4, 0, 0)
        form.addRow(label("Works under every isotropic rule", wrap=True))
        form.addRow(label("from", muted=True), self.least)
        form.addRow(label("to", muted=True), self.most)

    def display(self, verdict: Verdict | None) -> None:
        rules = (verdict.min_rule, verdict.max_rule) if verdict else (None, None)
        for box, rule in zip(self.controls, rules, strict=True):
            box.setText(rule or "")
            box.setToolTip(rule or "")
            box.setCursorPosition(0)
        self.setVisible(all(rules))
