import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QLabel, QTabBar

from radius2_qt.views.shell.window import MainWindow
from tests.samples import GLIDER
from tests.views.clipping import clipped, lay_out


def clipped_at_least_sizes(user):
    found = {}
    for dock in user.window.findChildren(QDockWidget):
        user.window.docks.reveal(dock.objectName())
        dock.setFloating(True)
        for size in ((1, 1), (1, 700), (1200, 1)):
            lay_out()
            dock.resize(*size)
            lay_out()
            if texts := clipped(dock):
                found[dock.objectName(), size] = texts
        dock.hide()
    return found


@pytest.mark.parametrize("percent", [100, 150])
def test_no_label_is_clipped_at_any_docks_least_size(user, percent):
    user.load(GLIDER)
    user.press("S", "Ctrl+K", "Ctrl+I")
    user.window.text_size.set_percent(percent)
    assert clipped_at_least_sizes(user) == {}
    user.choose("cube")
    assert clipped_at_least_sizes(user) == {}


def test_the_check_notices_a_clipped_label(user):
    user.view.inspector.hint.setFixedHeight(5)
    user.view.inspector.numbers.titles["Position"].setFixedWidth(5)
    lay_out()
    assert set(clipped(user.window.docks["inspector"])) == {user.view.inspector.hint.text(), "Position"}


@pytest.mark.parametrize("command", ["reset_layout", "side_by_side", "cube", "library"])
def test_large_text_fits_a_small_screen(user, command):
    user.window.text_size.set_percent(150)
    lay_out()
    user.choose(command)
    lay_out()
    assert (user.window.size().toTuple(), clipped(user.window)) == ((1366, 740), [])


@pytest.mark.parametrize("command", ["cube", "compare", "library"])
def test_large_text_fits_a_small_screen_with_the_docks_side_by_side(user, command):
    user.window.text_size.set_percent(150)
    for name in ("side_by_side", command):
        lay_out()
        user.choose(name)
    lay_out()
    assert (user.window.size().toTuple(), clipped(user.window)) == ((1366, 740), [])


def test_the_chart_fits_on_the_inspectors_right_edge(user):
    inspector, chart = user.window.docks["inspector"], user.window.docks["chart"]
    user.window.splitDockWidget(inspector, chart, Qt.Orientation.Horizontal)
    lay_out()
    assert inspector.geometry().right() < chart.geometry().left()
    assert min(inspector.width(), chart.width()) >= 30 * chart.fontMetrics().horizontalAdvance("0")
    assert (user.window.width(), clipped(user.window)) == (1366, [])


def test_side_by_side_leaves_the_field_400_pixels_each_way(user):
    for command in ("lessons", "side_by_side", "new_tab"):  # it outlasts the lesson
        user.choose(command)
        lay_out()
    inspector, chart = user.window.docks["inspector"].geometry(), user.window.docks["chart"].geometry()
    assert inspector.top() == chart.top() and inspector.right() < chart.left()
    assert min(user.canvas.width(), user.canvas.height()) >= 400


def test_the_keys_do_not_stay_in_a_dock_that_is_out_of_sight(user):
    user.view.rule_panel.text.setFocus()
    user.choose("identify")
    user.until(user.canvas.hasFocus)


def test_a_dock_shows_its_name_once_whether_or_not_it_has_a_tab(user):
    def times_named():
        lay_out()
        window = user.window
        bars = [
            bar
            for bar in window.findChildren(QTabBar)
            if bar.isVisible() and not bar.visibleRegion().isEmpty()
        ]
        tabs = [bar.tabText(index) for bar in bars for index in range(bar.count())]
        return (tabs + [text.text() for text in window.docks["rule"].findChildren(QLabel)]).count("Rule")

    assert times_named() == 1
    user.choose("library")
    assert times_named() == 1
    user.window.docks["library"].setFloating(True)
    assert times_named() == 1
    user.choose("reset_layout")
    assert times_named() == 1


def test_five_docks_in_a_stack_show_their_names_whole(user):
    window = user.window
    for name in ("library", "identify", "scripts", "manual"):
        window.docks.reveal(name)
    lay_out()
    for name, width in (("manual", 500), ("rule", 1)):
        window.docks.reveal(name)
        lay_out()
        window.resizeDocks([window.docks[name]], [width], Qt.Orientation.Horizontal)
        lay_out()
    usual = window.docks["rule"].width()
    (bar,) = (each for each in window.findChildren(QTabBar) if each.count() == 5)
    assert sum(bar.tabSizeHint(index).width() for index in range(5)) <= bar.width()
    window.text_size.set_percent(150)
    lay_out()
    assert window.width() == 1366 and bar.tabRect(4).width() == bar.tabSizeHint(4).width()
    window.text_size.set_percent(100)
    lay_out()
    assert window.docks["rule"].width() == usual


def test_a_floating_dock_comes_back_after_the_window_that_it_must_stand_over(launch, monkeypatch):
    first = launch()
    first.window.docks["chart"].setFloating(True)
    first.leave()
    shown_first = []
    monkeypatch.setattr(
        MainWindow, "showEvent", lambda window, _: shown_first.append(window.docks["chart"].isVisible())
    )
    second = launch()
    second.until(second.window.docks["chart"].isVisible)
    assert (shown_first, second.window.docks["chart"].isFloating()) == ([False], True)


@pytest.mark.parametrize("arrangement", ["reset_layout", "side_by_side"])
def test_the_field_gets_its_room_back_when_large_text_is_given_up(user, arrangement):
    def sizes():
        user.settle()
        lay_out()
        return [part.size().toTuple() for part in (user.canvas, user.window.docks["inspector"])]

    user.choose(arrangement)
    usual = sizes()
    for command in ["larger_text"] * 2 + ["smaller_text"] * 2:
        user.choose(command)
        latest = sizes()
    assert latest == usual
    user.window.text_size.set_percent(150)
    lay_out()
    for command in ("lessons", "new_tab", "lessons"):  # where the docks are out of sight
        user.choose(command)
        lay_out()
        assert user.window.width() == 1366
    user.window.text_size.set_percent(100)
    lay_out()
    user.press("Ctrl+W")
    assert sizes() == usual
