from itertools import combinations

import pytest
from PySide6.QtTest import QTest

from radius2_qt.pictures.series import SERIES
from tests.views.clipping import lay_out


def lines(chart):
    return [name for column, name in SERIES.items() if chart.curves[column].isVisible()]


def test_the_first_chart_has_few_thick_lines_which_thin_as_points_crowd(user):
    chart = user.window.chart
    assert chart.invitation.isVisible()
    user.press("S")
    assert (lines(chart), chart.invitation.isVisible()) == (
        ["Population", "Protected", "Crowding deaths"],
        False,
    )
    assert (chart.axes["left"].labelText, chart.curves[0].opts["pen"].widthF()) == ("cells", 2)
    user.playback.seek(4000)
    user.settle()
    assert chart.curves[0].opts["pen"].widthF() == 1


def test_the_folded_key_keeps_what_the_user_chose(user):
    def key():
        switches = [switch.text() for switch in chart.switches.values() if switch.isVisible()]
        return switches + [box.currentText() for box in (chart.span, chart.scaling) if box.isVisible()]

    chart = user.window.chart
    user.choose("reset_layout")
    user.press("S")
    lay_out()
    height = chart.height()
    assert key() == ["Population", "Protected", "Crowding deaths"]
    chart.more.click()
    lay_out()
    assert len(key()) == 9 and chart.height() > height

    others = [switch for switch in chart.switches.values() if not switch.isChecked()]
    for switch in others:
        switch.click()
    QTest.mouseMove(chart.plot.viewport(), chart.plot.rect().center())
    assert chart.readout.isVisible() and all(name in chart.readout.toPlainText() for name in SERIES.values())
    assert chart.plot.sceneRect().contains(chart.readout.sceneBoundingRect())
    for switch in (*others, chart.more):
        switch.click()
    lay_out()
    assert chart.height() == height  # the inspector has its room back

    chart.more.click()
    chart.switches[1].click()
    chart.scaling.setCurrentText("Log time")
    chart.more.click()
    assert key() == ["Population", "Births", "Protected", "Crowding deaths", "Log time"]


def test_the_second_thoughts_series_go_with_it(user):
    chart = user.window.chart
    chart.more.click()
    user.press("T")
    offered = [switch.text() for switch in chart.switches.values() if switch.isVisible()]
    assert (lines(chart), offered) == (
        ["Population"],
        ["Population", "Established", "Births", "Ordinary deaths"],
    )
    user.press("T")
    assert len(lines(chart)) == 3


@pytest.mark.parametrize(("size", "is_beside"), [((1000, 1), True), ((1, 1), False)])
def test_the_key_moves_to_suit_the_dock_and_nothing_is_clipped(user, size, is_beside):
    chart, dock = user.window.chart, user.window.docks["chart"]
    dock.setFloating(True)
    chart.more.click()
    parts = [chart.plot, chart.more, chart.span, chart.scaling, *chart.switches.values()]

    def is_arranged():
        dock.resize(*size)
        return (
            (chart.switches[0].x() > chart.plot.geometry().right()) == is_beside
            and all(chart.rect().contains(part.geometry()) for part in parts)
            and not any(a.geometry().intersects(b.geometry()) for a, b in combinations(parts, 2))
            and chart.plot.height() >= 7 * chart.fontMetrics().height()
        )

    user.until(is_arranged)


def test_the_second_thought_has_a_scale_of_its_own_below_the_population(user):
    user.playback.seek(50)
    user.settle()
    population, protected, crowded = (user.window.chart.curves[column].getData()[1] for column in (0, 3, 4))
    assert 0.35 < max(protected.max(), crowded.max()) < 0.5 < population.min()
    user.press("T")
    assert user.window.chart.up.start == 0
