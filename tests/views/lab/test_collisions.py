from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QAbstractItemModelTester, QTest

from radius2_qt import collide
from radius2_qt.lab.collisions import meetings
from radius2_qt.lab.collisions.plan import CollisionPlan
from radius2_qt.lab.collisions.search import CollisionSearch
from radius2_qt.lab.executors.backend import HERE
from radius2_qt.model.rule import LIFE, Rule
from radius2_qt.views.lab import collision_table
from radius2_qt.views.lab.collision_table import Column

pytestmark = pytest.mark.right_docks_closed


@pytest.fixture
def tab(user):
    user.press("Ctrl+Shift+L")
    lab = user.window.lab
    lab.tabs.setCurrentWidget(lab.search)
    yield lab.search
    lab.close()
    user.settle()


def run(user, tab):
    tab.run.click()
    user.settle()


def test_two_gliders_are_listed_filtered_opened_and_exported(user, tab, tmp_path):
    tester = QAbstractItemModelTester(tab.table, QAbstractItemModelTester.FailureReportingMode.Fatal)
    tab.form.set_rule(LIFE)
    run(user, tab)
    assert tab.heading.text() == "71 collisions of 2 × glider under B3/S23"
    tab.result.setCurrentText("Leaves nothing")
    assert tab.shown.text() == "28 of 71 shown"
    tab.result.setCurrentText("Leaves one object")
    tab.words.setText("Eater")
    (row,) = tab.table.rows
    place = tab.view.visualRect(tab.table.index(0, Column.START)).center()
    QTest.mouseClick(tab.view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    user.settle()
    assert (user.state().rule, user.state().live.at_origin()) == (LIFE, row.collision.cells)

    user.paths.append(tmp_path / "window.csv")
    tab.footer.itemAt(tab.footer.count() - 1).widget().click()
    user.settle()
    collide("glider", "glider", rule=LIFE, jobs=1, csv=tmp_path / "script.csv")
    assert (tmp_path / "window.csv").read_bytes() == (tmp_path / "script.csv").read_bytes()

    lab = user.window.lab
    lab.tabs.setCurrentWidget(lab.earlier)
    user.settle()
    assert lab.earlier.list.topLevelItem(0).text(0).startswith(tab.heading.text())
    lab.earlier.open.click()
    user.settle()
    assert (lab.tabs.currentWidget(), tester.model()) == (tab, tab.table)


def test_the_table_keeps_its_place_and_its_row_as_the_search_goes_on(user, tab, no_workers):
    tab.form.set_rule(LIFE)
    run(user, tab)
    tab.view.selectRow(2)
    chosen, bar = tab.view.current, tab.view.verticalScrollBar()
    bar.setValue(1000)
    tab.show_report(tab.runner.report)
    user.settle()
    assert (tab.view.current, bar.value(), tab.open.isEnabled()) == (chosen, 1000, True)


def test_collisions_of_hexagons_are_drawn_as_hexagons(user, tab, no_workers):
    tab.form.set_rule(LIFE)
    run(user, tab)
    report, index = tab.runner.report, tab.table.index(0, Column.START)
    on_squares = index.data(Qt.ItemDataRole.DecorationRole).toImage()
    search = replace(report.experiment, plan=replace(report.experiment.plan, rule=Rule.parse("B2/S34H")))
    tab.show_report(replace(report, experiment=search))
    assert tab.table.index(0, Column.START).data(Qt.ItemDataRole.DecorationRole).toImage() != on_squares


def test_objects_that_make_no_sense_are_named(user, tab):
    tab.form.second.setCurrentText("<b>blok")
    assert (tab.run.isEnabled(), "'<b>blok' is not a name" in tab.status.text()) == (False, True)
    tab.form.first.setCurrentText("block")
    tab.form.second.setCurrentText("xs6_696")
    run(user, tab)
    assert "'block' and 'beehive' cannot meet" in tab.runner.notices.notice.text
    assert tab.heading.text() == "No collisions yet"


def test_stop_interrupts_the_estimate_of_a_searchs_size(user, tab, monkeypatch):
    listed, canonical = [], meetings._canonical

    def stop_at_the_first(*arguments):
        listed.append(tab.runner.stop())
        return canonical(*arguments)

    monkeypatch.setattr(meetings, "_canonical", stop_at_the_first)
    tab.runner.start(CollisionSearch(CollisionPlan(LIFE, ("xq4_153", "xq4_6frc", "xq4_153"))), HERE)
    user.settle()
    assert (len(listed), tab.run.isEnabled(), tab.runner.notices.notice) == (1, True, None)


def test_the_pictures_are_in_the_order_of_the_words(user, tab, monkeypatch):
    drawn = []
    tab.form.set_rule(LIFE)
    run(user, tab)
    leaves = [row.leaves for row in tab.table.rows]
    monkeypatch.setattr(collision_table, "_strip", lambda apgcodes, *_: drawn.append(apgcodes))
    tab.table.index(leaves.index("blinker, block, loaf, tub"), Column.OBJECTS).data(
        Qt.ItemDataRole.DecorationRole
    )
    assert drawn == [("xp2_7", "xs4_33", "xs7_2596")]
