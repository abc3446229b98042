"""Light and dark, and icons tinted to suit."""

from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFontMetrics, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from radius2_qt.assets import resource

SYSTEM, LIGHT, DARK = "system", "light", "dark"

_Role = QPalette.ColorRole
_COLOURS = {
    # role: (light, dark)
    _Role.Window: ("#f2f4f7", "#1a212d"),
    _Role.WindowText: ("#1b2330", "#dfe5ef"),
    _Role.Base: ("#ffffff", "#323f55"),
    _Role.AlternateBase: ("#e6eaf0", "#2a3548"),
    _Role.Text: ("#1b2330", "#dfe5ef"),
    _Role.PlaceholderText: ("#5a6678", "#a3afc2"),
    _Role.Button: ("#f6f7fa", "#232c3b"),
    _Role.ButtonText: ("#1b2330", "#dfe5ef"),
    _Role.Highlight: ("#0e7490", "#1793b3"),
    _Role.Accent: ("#0e7490", "#1793b3"),
    _Role.HighlightedText: ("#ffffff", "#ffffff"),
    _Role.Link: ("#0e7490", "#4fd3ee"),
    _Role.ToolTipBase: ("#ffffff", "#293344"),
    _Role.ToolTipText: ("#1b2330", "#dfe5ef"),
    _Role.Mid: ("#c3cad6", "#3b475c"),
}
_DISABLED = ("#8a95a6", "#7b889e")
_DISABLED_ICON_OPACITY = 0.3
#: In the dark, these would all but vanish in the usual colours. Fusion makes outlines from the window's.
_LIGHTENED = {
    "QScrollBar": {_Role.Button: "#66758f"},
    "QRadioButton": {_Role.Window: "#b9c4d6", _Role.Base: "#141a24", _Role.Text: "#ffffff"},
    "QCheckBox": {_Role.Window: "#9aa7bd", _Role.Text: "#ffffff"},
}


def system_is_dark() -> bool:
    return QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark


def apply_theme(name: str) -> None:
    dark = name == DARK or (name != LIGHT and system_is_dark())
    palette = QPalette(QColor(_COLOURS[_Role.Button][dark]), QColor(_COLOURS[_Role.Window][dark]))
    for role, colours in _COLOURS.items():
        palette.setColor(role, QColor(colours[dark]))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED[dark]))
    if QApplication.style().name() != "fusion":  # the one style that takes a palette on every system
        QApplication.setStyle("Fusion")
    QApplication.setPalette(palette)
    for kind, changes in _LIGHTENED.items():
        special = QPalette(palette)
        for role, colour in changes.items() if dark else ():
            special.setColor(role, QColor(colour))
        QApplication.setPalette(special, kind)  # type: ignore[arg-type]


@cache
def app_icon() -> QIcon:
    return _rendered(resource("icons", "app.svg").read_bytes(), (16, 32, 64, 256), {QIcon.Mode.Normal: 1})


def icon_side() -> int:
    """In pixels. Icons grow with the text."""
    return max(20, round(1.15 * QFontMetrics(QApplication.font()).height()))


def icon(name: str) -> QIcon:
    """`resources/icons/<name>.svg` in the theme's text colour."""
    ratio = max(screen.devicePixelRatio() for screen in QGuiApplication.screens())
    return _tinted(name, QApplication.palette().color(_Role.WindowText).name(), icon_side(), ratio)


@cache
def _tinted(name: str, ink: str, side: int, ratio: float) -> QIcon:
    return _rendered(
        resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", ink.encode()),
        {side, round(side * ratio)},
        # Qt's own idea of disabled is grey, which in the dark is as bright as enabled.
        {QIcon.Mode.Normal: 1, QIcon.Mode.Disabled: _DISABLED_ICON_OPACITY},
    )


def _rendered(svg: bytes, sizes: Iterable[int], opacities: dict[QIcon.Mode, float]) -> QIcon:
    renderer, result = QSvgRenderer(QByteArray(svg)), QIcon()
    for size in sizes:
        for mode, opacity in opacities.items():
            pixmap = QPixmap(size, size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setOpacity(opacity)
                renderer.render(painter)
            result.addPixmap(pixmap, mode)
    return result
