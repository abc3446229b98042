import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDockWidget

from radius2_qt.views.shell import presenting
from tests.samples import GLIDER
from tests.views.clipping import clipped, lay_out


def layout_of(window):
    lay_out()
    docks = {
        dock.objectName(): dock.geometry().getRect()
        for dock in window.findChildren(QDockWidget)
        if dock.isVisible()
    }
    bars = [bar.isVisible() for bar in (window.menuBar(), window.status, window.tabs, window.time_bar)]
    return window.geometry(), window.isFullScreen(), window.views.font(), docks, bars


@pytest.mark.parametrize("way_back", ["Esc", "F11"])
def test_presenting_shows_the_field_large_and_then_restores_the_window(user, way_back):
    window, headline = user.window, user.window.presenter.headline
    user.load(GLIDER)
    user.choose("identify")
    window.move(40, 30)
    before = layout_of(window)
    user.press("F11", "S", "S")
    assert layout_of(window)[3:] == ({}, [False] * 4)
    assert (window.isFullScreen(), clipped(window)) == (True, [])
    assert (
        user.view.inspector.isVisible()
        and user.canvas.width() + window.presenter.explanation.width() == window.width()
    )
    for command in ("library", "glossary"):  # these leave no trace in the layout
        user.choose(command)
        lay_out()
    assert (headline.generation.text(), headline.population.text()) == ("Generation 2", "Population 5")
    sizes = [part.font().pointSizeF() for part in (headline.generation, user.view.legend, window)]
    assert sizes[0] > sizes[1] > sizes[2]
    user.press(way_back)
    after = layout_of(window)
    assert window.docks["inspector"].isAncestorOf(user.view.inspector) and user.view.inspector.isVisible()
    assert after[:3] == before[:3] and after[4] == before[4]
    assert after[3] == {name: pytest.approx(place, abs=2) for name, place in before[3].items()}


@pytest.mark.parametrize("tab", ["new_tab", "cube"])
def test_a_clicker_steps_only_while_presenting(user, tab):
    user.choose(tab)
    user.press("PgDown", "F11", "PgDown", "PgDown", "PgDown", "PgUp", "F11", "PgDown")
    assert user.frame.generation == 2


def test_the_controls_come_with_the_mouse_and_go_by_themselves(user):
    window, controls = user.window, user.window.presenter.controls
    user.press("F11")
    assert not controls.isVisible()
    QTest.mouseMove(window.windowHandle(), QPoint(50, 90))
    assert controls.isVisible() and window.rect().contains(controls.geometry())
    controls.explain.click()
    lay_out()
    assert user.canvas.width() == window.width()
    user.choose("ask_why")
    user.until(lambda: user.view.inspector.isVisible() and not window.docks["inspector"].isVisible())
    QTest.mouseMove(window.windowHandle(), QPoint(60, 90))
    controls.timer.timeout.emit()
    assert not controls.isVisible()
    QTest.mouseMove(window.windowHandle(), QPoint(70, 90))
    user.choose("library")
    lay_out()
    assert not controls.isVisible()


def test_a_visit_to_the_lessons_brings_no_toolbar_and_loses_none(user, monkeypatch):
    monkeypatch.setattr(presenting, "_EXPLANATION_SHARE", 0.7)  # the tests' screen is narrow
    user.press("F11", "Ctrl+J")
    user.until(lambda: not user.window.toolbar.isVisible())
    usual = user.window.font().pointSizeF()
    assert user.view.inspector.font().pointSizeF() > usual
    user.press("Ctrl+T", "F11")
    assert user.view.inspector.font().pointSizeF() == usual
    assert layout_of(user.window)[4] == [True] * 4 and user.view.inspector.isVisible()


def test_escape_drops_a_selection_before_it_ends_presenting(user):
    user.press("F11", "Ctrl+A", "Esc")
    assert (user.document.editor.selection, user.window.isFullScreen()) == (None, True)
    user.press("Esc")
    assert not user.window.isFullScreen()


def test_the_headline_follows_the_tab(user):
    user.press("F11", "Ctrl+3")
    assert user.window.presenter.headline.population.text() == "Population 3"
    assert user.view.canvas.isVisible()


def test_quitting_while_presenting_keeps_the_layout_from_before(launch):
    first = launch()
    first.window.docks["rule"].close()
    first.press("F11")
    first.leave()
    _, is_full_screen, _, docks, bars = layout_of(launch().window)
    assert (is_full_screen, set(docks), bars) == (False, {"inspector", "chart"}, [True] * 4)
