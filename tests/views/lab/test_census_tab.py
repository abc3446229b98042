from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QAbstractItemModelTester, QTest

from radius2_qt.controllers.lab.runner import Report
from radius2_qt.formats import read
from radius2_qt.formats.apgcode import decode
from radius2_qt.lab.census import Census, Occurrences
from radius2_qt.lab.running import run_experiment
from radius2_qt.lab.starts import EveryPattern, Soups
from radius2_qt.library.census_marks import marked_rows
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import RADIUS_TWO
from radius2_qt.views.lab.object_table import Column
from tests.census_reference import objects_from
from tests.views.lab.buttons import click

pytestmark = pytest.mark.right_docks_closed

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
CENSUS = Census(RADIUS_TWO, EveryPattern(3, 3))


def test_a_census_names_its_escapes_if_it_counted_them(opened, tmp_path):
    tab = opened(CENSUS)
    assert not tab.escapes.isVisible()
    escapes = {"gains 5 every 30": Occurrences(1, 5, 0), "xq4_153": Occurrences(12, 5, 0)}
    tab.show_report(Report(replace(tab.table.census, escapes=escapes), tab.table.rows, tmp_path))
    assert tab.escapes.isVisible()
    assert tab.escapes.text() == "Escaped from explosions: 12 × glider, 1 × gains 5 every 30"


def test_a_census_opens_an_object_or_its_start(user, opened):
    tab = opened(CENSUS)
    assert "from 85 starts" in tab.heading.text() and tab.details.text() == "Every pattern of 3 × 3"
    row = tab.table.match(tab.table.index(0, Column.NAME), Qt.ItemDataRole.DisplayRole, "glider")[0].row()
    texts = [tab.table.index(row, column).data() for column in Column]
    assert texts[Column.KIND : Column.COUNT] == ["spaceship\nc/4 diagonal", "5", "4"]
    assert texts[Column.COUNT].startswith("3\n")

    def click_picture(column):
        place = tab.view.visualRect(tab.table.index(row, column)).center()
        QTest.mouseClick(tab.view.viewport(), LEFT, pos=place)
        user.settle()
        return user.state()

    glider, start = click_picture(Column.OBJECT), click_picture(Column.START)
    assert (glider.live, glider.rule, glider.field) == (decode("xq4_153"), RADIUS_TWO, INFINITE)
    assert objects_from(start.live, RADIUS_TWO).objects == {"xq4_153": 1}
    for modifier, state in (
        (Qt.KeyboardModifier.NoModifier, glider),
        (Qt.KeyboardModifier.ShiftModifier, start),
    ):
        QTest.keyClick(tab.view, Key.Key_Return, modifier)
        user.settle()
        assert user.state() == state


@pytest.mark.parametrize("keys", [[Key.Key_K], [Key.Key_D, Qt.KeyboardModifier.ControlModifier]])
def test_one_key_keeps_an_object_with_its_apgcode_and_its_start(keys, user, opened, home):
    tab = opened(CENSUS)
    tab.view.setCurrentIndex(
        tab.table.match(tab.table.index(0, Column.NAME), Qt.ItemDataRole.DisplayRole, "glider")[0]
    )
    user.until(tab.isActiveWindow)
    QTest.keyClick(tab.view, *keys)
    user.settle()
    kept = read(home / "My patterns" / "Glider.rle")
    assert (kept.live.at_origin(), kept.rule) == (decode("xq4_153"), RADIUS_TWO)
    code, _, origin, start = kept.info.comments
    assert code == "apgcode: xq4_153" and "3 of it in 85 starts of 3 × 3" in origin
    assert objects_from(read(start.removeprefix("Start: ")).live, RADIUS_TWO).objects == {"xq4_153": 1}


def test_the_table_keeps_its_order_and_selection_as_objects_come_in(lab):
    table, view = lab.census.table, lab.census.view
    QAbstractItemModelTester(table, QAbstractItemModelTester.FailureReportingMode.Warning, table)
    few, many = (run_experiment(Census(RADIUS_TWO, Soups(4, 4, soups, seed=1))) for soups in (12, 150))
    view.sortByColumn(Column.CELLS, Qt.SortOrder.DescendingOrder)
    table.display(few, marked_rows(few))
    view.selectRow(len(few.objects) - 1)
    chosen = table.row_at(view.currentIndex()).title
    table.display(many, marked_rows(many))
    populations = [int(table.index(row, Column.CELLS).data()) for row in range(table.rowCount())]
    assert populations == sorted(populations, reverse=True)
    assert len(populations) == len(many.objects) > len(few.objects)
    assert table.row_at(view.currentIndex()).title == chosen
    table.display(few, marked_rows(few))
    assert table.rowCount() == len(few.objects)


def test_the_filters_combine_and_outlast_new_results(opened):
    tab = opened(CENSUS)
    filters, found = tab.filters, tab.table.rowCount()

    def names():
        return {tab.table.index(row, Column.NAME).data() for row in range(tab.table.rowCount())}

    filters.kind.setCurrentText("Oscillators")
    assert names() == {"blinker", "period-3 cross\nLife lacks it"}
    assert tab.shown.text() == f"2 of {found} shown"
    tab.view.selectRow(0)
    filters.period.setCurrentText("Period 2")
    assert names() == {"blinker"}
    filters.life_lacks.setChecked(True)
    assert (names(), tab.view.empty_text, tab.keep.isEnabled()) == (
        set(),
        "No object passes these filters.",
        False,
    )

    filters.period.setCurrentIndex(0)
    filters.kind.setCurrentIndex(0)
    filters.atlas_lacks.setChecked(True)
    more = run_experiment(Census(RADIUS_TWO, Soups(5, 5, 150, 1, "D8_1")))
    tab.show_report(replace(tab.runner.report, experiment=more, digest=marked_rows(more)))
    assert {name.partition("\n")[2] for name in names()} == {"Life lacks it · Not in the atlas"}


def test_an_exploded_start_opens_and_is_kept(user, opened, home):
    tab = opened(Census(RADIUS_TWO, Soups(5, 5, 12, seed=1)))
    QAbstractItemModelTester(tab.explosions, tab)
    tab.pages.setCurrentIndex(1)
    assert tab.explosion_view.isVisible() and not (tab.view.isVisible() or tab.open_start.isEnabled())
    assert tab.explosions.rowCount() == tab.table.census.ended("exploded") > 1
    second = tab.explosion_view.visualRect(tab.explosions.index(1, 0))
    QTest.mouseClick(tab.explosion_view.viewport(), LEFT, pos=second.center())
    user.settle()
    assert user.state() == tab.table.census.start_of(tab.explosions.rows[1])
    click(user, tab, "Keep it")
    assert (
        read(home / "My patterns" / "Exploding start.rle").live.at_origin() == user.state().live.at_origin()
    )
