"""The Help menu's pages."""

from html import escape

import numpy
import pyqtgraph
import PySide6
from PySide6.QtWidgets import QWidget

from radius2_qt.version import __version__
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.commands.keyboard import native_key_names
from radius2_qt.views.commands.keymap import native_text
from radius2_qt.views.commands.table import CUBE_GESTURES, GESTURES
from radius2_qt.views.widgets.help_dialog import HelpDialog
from radius2_qt.views.widgets.plain_text import strip_mnemonics


def show_shortcuts(parent: QWidget, actions: Actions) -> None:
    def section(title: str, rows: list[tuple[str, str]]) -> str:
        cells = "".join(
            f"<tr><td width=190><b>{escape(keys)}</b></td><td>{escape(text)}</td></tr>" for keys, text in rows
        )
        return f"<h3>{escape(title)}</h3><table cellspacing=3>{cells}</table>" if rows else ""

    sections = [
        "<p>You can choose your own in <b>File ▸ Preferences ▸ Keys</b>.</p>",
        section("In the field", list(GESTURES.items())),
        section("In the cube", list(CUBE_GESTURES.items())),
    ]
    for topic, names in actions.topics.items():
        keys = {name: " or ".join(map(native_text, actions.keymap[name])) for name in names}
        sections.append(
            section(topic, [(keys[n], strip_mnemonics(actions.entries[n].text)) for n in names if keys[n]])
        )
    HelpDialog(parent, "Keyboard shortcuts", 600).text.setHtml(native_key_names("".join(sections)))


def show_about(parent: QWidget, engine: str) -> None:
    HelpDialog(parent, "About Radius Two", 350).text.setHtml(
        f"""<h2>Radius Two {__version__}</h2>
        <p>Game of Life: Second Thought: Radius Two. Every cell proposes ordinary Life, then forecasts its
        5 × 5 surroundings: a sharp contraction protects it, and crowding kills it.</p>
        <p>The Game of Life is John Conway's (1970). This program is free software under the MIT licence.</p>
        <p>It uses Qt through PySide6 {PySide6.__version__} (under the LGPL, version 3), pyqtgraph
        {pyqtgraph.__version__}, numpy {numpy.__version__}, numba and Pillow.</p>
        <p>Engine: {engine}.</p>"""
    )
