"""Non-totalistic rules in the window."""

from radius2_qt import Rule, load
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.proposals import tables
from radius2_qt.model.rule import LIFE
from tests import oracle
from tests.samples import GLIDER, R_PENTOMINO, as_set

#: Life, but a live cell also survives with one neighbour to its north.
LOPSIDED = Rule.from_table(LIFE.table | 1 << 0o220)


def shown(toggles):
    return {each.text(): each for each in toggles.arrangements if each.isVisible()}


def test_a_count_opens_into_arrangements_that_are_toggled(user):
    panel = user.view.rule_panel
    user.click(panel.survival.openers[2])
    assert list(shown(panel.survival)) == ["2a", "2c", "2e", "2i", "2k", "2n"]
    user.click(shown(panel.survival)["2i"])
    two = panel.survival.counts[2]
    assert (two.isChecked(), two.is_partial) == (False, True)

    user.click(panel.survival.openers[4])
    user.click(shown(panel.survival)["4q"])
    panel.loss.slider.setValue(7)
    assert str(user.state().rule) == panel.text.text() == "B3/S2-i34q/Loss7/Crowd12"
    user.press("T")
    assert panel.chooser.text() == "tlife"

    user.click(two)
    assert str(user.state().rule) == "B3/S234q"
    user.press("Ctrl+Z")
    assert (str(user.state().rule), two.is_partial) == ("B3/S2-i34q", True)


def test_arrangements_are_toggled_by_keyboard(user):
    user.load(GLIDER, LIFE)
    birth = user.view.rule_panel.birth
    birth.counts[2].setFocus()
    user.press("Down", "Space", "Tab", "Right", "Space", "Up")
    assert (str(user.state().rule), shown(birth), birth.counts[2].hasFocus()) == ("B2ae3/S23", {}, True)


def test_a_map_rule_is_shown_edited_and_saved(user, tmp_path):
    panel = user.view.rule_panel
    user.load(GLIDER, LOPSIDED)
    user.click(panel.survival.openers[1])
    assert {text: each.is_partial for text, each in shown(panel.survival).items()} == {
        "1c": False,
        "1e": True,
    }
    user.click(panel.birth.counts[6])
    user.paths.append(tmp_path / "map.rle")
    user.press("Ctrl+S")
    saved = load(tmp_path / "map.rle").rule
    assert (saved.birth, tables.arranged(saved.table)) == ({3, 6}, 1 << 0o220)
    assert user.window.width() == 1366


def test_the_inspector_names_the_arrangement(user):
    inspector = user.view.inspector
    for rule, row, reason in (
        (
            Rule.parse("Just Friends"),
            "2 / 8 · 2a",
            "It has 2 neighbours arranged as 2a, and that gives no birth.",
        ),
        (
            LOPSIDED,
            "2 / 8 · 2a (N, NE)",
            "It has 2 neighbours arranged as 2a (N, NE), and that gives no birth.",
        ),
    ):
        user.load(Cells.from_picture("OO", 5, 4), rule)
        user.document.editor.point_at(5, 5)
        user.settle()
        assert inspector.values["Ordinary neighbors"].text() == row
        assert inspector.summaries["Next step"].reason.text() == reason


def test_compare_takes_a_name_and_finds_where_the_tables_part(user):
    start = R_PENTOMINO.moved(20, 20)
    user.load(start, LIFE)
    user.choose("compare")
    user.document.compare.choose("tlife")
    user.playback.seek(12)
    user.until(lambda: user.frame.generation == 12 and user.frame.scene.twin)
    field, tlife = user.state().field, Rule.parse("B3/S2-i34q")
    here, there = as_set(start), as_set(start)
    differing = []
    for _ in range(12):
        here, there = oracle.run(here, LIFE, field, 1), oracle.run(there, tlife, field, 1)
        differing.append(len(here ^ there))
    assert user.frame.scene.twin.differing == differing[-1] > 0
    user.document.compare.find_divergence()
    user.until(lambda: user.document.compare.divergence)
    assert user.document.compare.divergence.generation == next(n for n, d in enumerate(differing, 1) if d)
