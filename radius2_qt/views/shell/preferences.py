"""The Preferences dialog. Every change applies at once, so that it can be seen in the window behind."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from radius2_qt.controllers.memory import HISTORY_RANGE
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.model.engines.hashlife.choice import Algorithm
from radius2_qt.model.engines.hashlife.memory_cap import MEBIBYTES_RANGE
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.commands.keyboard import native_key_names
from radius2_qt.views.shell.colours_page import ColoursPage
from radius2_qt.views.shell.keys_page import KeysPage
from radius2_qt.views.widgets import theme
from radius2_qt.views.widgets.controls import combo_box, form_layout, label, named
from radius2_qt.views.widgets.dialogs import without_icons
from radius2_qt.views.widgets.number_box import NumberBox
from radius2_qt.views.widgets.text_size import TEXT_SIZES, TextSize

_THEMES = {"As the system": theme.SYSTEM, "Light": theme.LIGHT, "Dark": theme.DARK}
_ALGORITHMS: dict[str, Algorithm] = {"Whichever is faster": "auto", "Tiles": "tiles", "HashLife": "hashlife"}
_SWITCHES = {"guides": "Field", "calm": "", "scroll_pans": "Pointer"}  # and the titles of their rows
_ABOUT_MEMORY = (
    "All tabs share these amounts. With less for history, going far back in time is slower and fewer "
    "gestures can be undone. HashLife makes long jumps of regular patterns, and tiles are faster for soups."
)


class Preferences(QDialog):
    def __init__(
        self,
        parent: QWidget,
        actions: Actions,
        appearance: Appearance,
        text_size: TextSize,
        workspace: Workspace,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Preferences")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.general, self.keys = GeneralPage(actions, text_size, workspace), KeysPage(actions)
        self.colours = ColoursPage(appearance)
        self.pages = named(QTabWidget(), "Pages")
        self.pages.addTab(self.general, "&General")
        self.pages.addTab(self.colours, "C&olours")
        self.pages.addTab(self.keys, "&Keys")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self.general.commit)
        layout = QVBoxLayout(self)
        layout.addWidget(self.pages)
        layout.addWidget(buttons)
        close = buttons.button(QDialogButtonBox.StandardButton.Close)
        close.setText("Close")  # without its mnemonic, which the pages need
        close.setDefault(True)
        without_icons(buttons)
        text_size.changed.connect(self.adjustSize, Qt.ConnectionType.QueuedConnection)


class GeneralPage(QWidget):
    """What is also a command is changed through that command."""

    def __init__(self, actions: Actions, text_size: TextSize, workspace: Workspace) -> None:
        super().__init__()
        self._memory, self._algorithms = memory, algorithms = workspace.memory, workspace.algorithms
        in_use = next((text for text, name in _THEMES.items() if actions[f"theme_{name}"].isChecked()), "")
        self.theme = combo_box("Theme", _THEMES, in_use)
        self.text_size = combo_box("Text size", (f"{size}%" for size in TEXT_SIZES), f"{text_size.percent}%")
        self.switches = {name: _switch_box(actions, name) for name in _SWITCHES}
        self.memory = NumberBox("Memory for history", *HISTORY_RANGE, memory.mebibytes, " MiB")
        chosen = next(text for text, name in _ALGORITHMS.items() if name == algorithms.algorithm)
        self.algorithm = combo_box("Algorithm on the plane", _ALGORITHMS, chosen)
        self.tree_memory = NumberBox("Memory for HashLife", *MEBIBYTES_RANGE, algorithms.mebibytes, " MiB")
        rows = form_layout(self)
        rows.setVerticalSpacing(10)
        rows.addRow("&Theme", self.theme)
        rows.addRow("Te&xt size", self.text_size)
        for name, title in _SWITCHES.items():
            rows.addRow(title, self.switches[name])
        rows.addRow("&Memory for history", self.memory)
        rows.addRow("Algorithm on the p&lane", self.algorithm)
        rows.addRow("Memory for &HashLife", self.tree_memory)
        rows.addRow(label(_ABOUT_MEMORY, wrap=True, muted=True))

        self.theme.currentTextChanged.connect(lambda text: actions[f"theme_{_THEMES[text]}"].trigger())
        self.text_size.currentIndexChanged.connect(lambda index: text_size.set_percent(TEXT_SIZES[index]))
        self.algorithm.currentIndexChanged.connect(self._apply_memory)
        for box in (self.memory, self.tree_memory):
            box.setKeyboardTracking(False)  # on the way to 512, 51 MiB would drop history
            box.valueChanged.connect(self._apply_memory)

    @Slot()
    def commit(self) -> None:
        """Take a number that is still being typed."""
        self.memory.commit()
        self.tree_memory.commit()

    @Slot()
    def _apply_memory(self) -> None:
        self._memory.set_mebibytes(self.memory.value())
        self._algorithms.set(_ALGORITHMS[self.algorithm.currentText()], self.tree_memory.value())


def _switch_box(actions: Actions, name: str) -> QCheckBox:
    """It works even while the present tab has no use for the switch."""
    entry = actions.entries[name]
    box = named(QCheckBox(entry.text), entry.text, native_key_names(entry.tip))
    box.setChecked(actions.checked[name])
    box.clicked.connect(lambda: actions.handlers[name]())
    return box
