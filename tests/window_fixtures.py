import gc
import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QApplication

from radius2_qt.controllers.files import autosave
from radius2_qt.model.engines.kernels import loader
from radius2_qt.views.commands import keyboard
from radius2_qt.views.widgets import theme
from tests.user import User


def _flush():
    QCoreApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(0)


@pytest.fixture
def launch(qtbot, monkeypatch, request):
    """Starts real windows, and fails the test if one of them leaks a thread or a widget."""
    loader.load()
    monkeypatch.setattr(theme, "system_is_dark", lambda: True)  # the same colours on every desktop
    monkeypatch.setattr(keyboard, "IS_MAC", False)  # and the same keys
    monkeypatch.setattr(autosave, "_LONGEST_REST", 0)  # or what is saved would depend on the clock
    gc.disable()  # as the program does: a collection on the worker's thread could destroy a widget there
    gc.collect()  # pytest held the last test's window until after its teardown
    gc.freeze()  # so that each later collection searches only what has been made since
    widgets, threads = set(QApplication.allWidgets()), set(threading.enumerate())
    users = []
    closed_docks = ("inspector", "chart") if request.node.get_closest_marker("right_docks_closed") else ()

    def start():
        users.append(User(qtbot, monkeypatch, closed_docks))
        return users[-1]

    yield start

    for user in users:
        user.leave()
    _flush()
    gc.collect()
    _flush()
    gc.enable()
    leaked = {
        w for w in QApplication.allWidgets() if w.window().metaObject().className() != "QTipLabel"
    } - widgets
    assert not [widget for widget in leaked if widget.parent() is None]
    assert not [t.name for t in set(threading.enumerate()) - threads if not t.name.startswith("kernel")]


@pytest.fixture
def user(launch):
    return launch()
