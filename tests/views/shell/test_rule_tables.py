"""Rule tables and zips in the window."""

import pytest
from PySide6.QtGui import QGuiApplication

from radius2_qt.folders import my_rules_folder
from radius2_qt.formats import read
from radius2_qt.library.gallery import compositions
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.simulation import Simulation
from tests.formats.test_rule_tables import PATTERN, put, table, zipped
from tests.samples import as_dict


def test_dropping_the_table_that_a_pattern_lacked_opens_the_pattern(user, tmp_path):
    user.open_file(put(tmp_path / "a.rle", PATTERN))
    assert "no Foo.rule was found" in user.notice
    user.open_file(put(tmp_path / "downloads/Foo.rule", table(5)))
    assert (str(user.state().rule), as_dict(user.state().planes)) == ("Foo", {(0, 0): 1, (2, 0): 2})

    user.open_file(put(tmp_path / "downloads/Foo.rule", table(6)))
    assert not user.state().planes and user.document.file is None
    assert (my_rules_folder() / "Foo.rule").read_text() == table(5)
    user.click_notice("Replace it")
    assert (my_rules_folder() / "Foo.rule").read_text() == table(6)


def test_dropping_a_missing_table_with_a_long_name_opens_the_pattern(user, tmp_path):
    name = "Foo" * 20
    user.open_file(put(tmp_path / "a.rle", PATTERN.replace("Foo", name)))
    user.open_file(put(tmp_path / f"downloads/{name}.rule", table().replace("Foo", name)))
    assert (str(user.state().rule), user.state().population) == (name, 2)


def test_a_pasted_table_is_offered_and_copied_with_its_cells(user):
    QGuiApplication.clipboard().setText(table())
    user.press("Ctrl+V")
    user.click_notice("Switch to it")
    user.press("Ctrl+C")
    copied = read(QGuiApplication.clipboard().text())
    assert copied.rule == user.state().rule == read(table()).rule


def test_a_zips_one_pattern_opens_and_is_never_saved_over_it(user, tmp_path):
    user.open_file(zipped(tmp_path / "a.zip", {"a.rle": PATTERN, "Foo.rule": table()}))
    assert (str(user.state().rule), user.state().population, user.document.file) == ("Foo", 2, None)


def test_the_gallerys_gate_lets_three_ticks_in_five_through():
    circuit = Simulation.from_state(next(each for each in compositions() if "WireWorld" in each.about).start)
    end, ticks = circuit.planes().bounds.right - 1, []
    while circuit.generation < 120:
        if 1 in circuit.states(Rect(end, 0, 1, 25)):
            ticks.append(circuit.generation)
        circuit.step()
    assert [tick - ticks[0] + 12 for tick in ticks] == [12, 18, 24, 48, 54, 60]


@pytest.mark.parametrize("steps", [0, 1])
def test_a_tab_comes_back_when_its_tables_file_has_gone(user, launch, tmp_path, steps):
    rule = put(tmp_path / "Foo.rule", table())
    user.open_file(path := put(tmp_path / "a.rle", PATTERN))
    user.press(*["Space"] * steps)
    before = user.state()
    rule.unlink()
    for _ in range(2):
        user.leave()
        user = launch()
        assert (user.state(), user.notice, user.document.file.path) == (before, "", path)
        assert not user.document.has_unsaved_work()
