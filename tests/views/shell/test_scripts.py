import multiprocessing

import pytest

from radius2_qt import Radius2Error, current_tab
from radius2_qt.api import script_process
from radius2_qt.assets import resource
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.rule import LIFE, Rule
from tests.samples import GUN, as_dict, as_set

pytestmark = pytest.mark.right_docks_closed

BLOCK = Cells.from_picture("OO\nOO", 4, 4)
HEAD = "import os, sys, time\nfrom radius2_qt import current_tab\nsimulation = current_tab().simulation\n"


@pytest.fixture
def panel(user):
    user.load(BLOCK, LIFE)
    return user.window.script_dock.panel()


def start(user, tmp_path, text, name="mine.py"):
    (path := tmp_path / name).write_text(HEAD + text)
    user.paths.append(path)
    user.window.commands["run_script"].trigger()


def finish(user, panel):
    user.until(lambda: not panel.scripts.is_running)
    user.settle()
    return panel.output.toPlainText()


@pytest.mark.parametrize("steps", [0, 3])
def test_all_that_a_script_does_is_one_unsaved_step_of_undo(user, panel, tmp_path, steps):
    user.press("Space", "Ctrl+K")
    before = user.state()
    start(
        user,
        tmp_path,
        f"""
simulation.step({steps})
simulation.rule = "LifeHistory"
simulation.set_states([(9, 9)], 6)
simulation.set_cells([(4, 4)], False)
simulation.set_label(1, 2, "here")
print("<b>done</b>")
sys.exit()
""",
    )
    assert finish(user, panel) == "<b>done</b>\n"
    after = user.state()
    assert as_dict(after.planes) == {(5, 4): 1, (4, 5): 1, (5, 5): 1, (9, 9): 6}
    assert (after.generation, after.rule) == (1 + steps, Rule.parse("LifeHistory"))
    assert (user.document.editor.labels.shown, user.document.is_unsaved) == ({(1, 2): "here"}, True)
    user.press("Ctrl+Z")
    assert (user.state(), user.document.editor.labels.shown, user.document.is_unsaved) == (before, {}, False)
    user.until(lambda: panel.status.text().endswith("has been undone."))
    user.press("Ctrl+Y")
    assert user.state() == after
    user.until(lambda: "Undo takes back" in panel.status.text())
    user.window.commands["clear"].trigger()
    user.until(lambda: panel.status.text() == "mine.py has finished.")


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("1 / 0", 'mine.py", line 5'),
        ("os._exit(0)", "ended early"),
        ("def", "SyntaxError"),
        ("simulation.step(1.5)", "step(1.5)\nradius2_qt.errors.ArgumentError"),
    ],
)
def test_a_script_that_fails_changes_nothing(user, panel, tmp_path, ending, words):
    start(user, tmp_path, f"simulation.set_cells([(9, 9)])\n{ending}")
    told = finish(user, panel) + panel.status.text()
    assert words in told and "changed nothing" in told and "script_process" not in told
    assert user.state().live == BLOCK


def test_a_scripts_name_stays_text_in_the_undo_command(user, panel, tmp_path):
    start(user, tmp_path, "simulation.step()", "r&d.py")
    finish(user, panel)
    undo = user.window.commands["undo"]
    assert undo.text() == "&Undo run r&&d.py"
    assert undo.toolTip().startswith("Undo run r&d.py")


def test_cancel_ends_an_endless_loop(user, panel, tmp_path):
    start(user, tmp_path, "simulation.set_cells([(9, 9)])\nwhile True:\n    print('on and on')")
    user.until(lambda: "on and on" in panel.output.toPlainText())
    panel.cancel.click()
    finish(user, panel)
    assert (user.state().live, multiprocessing.active_children()) == (BLOCK, [])


def test_an_edit_made_meanwhile_is_not_overwritten(user, panel, tmp_path):
    start(user, tmp_path, "simulation.set_cells([(9, 9)])\nwhile not os.path.exists('go'): time.sleep(0.01)")
    first = user.document
    first.editor.confirm()
    (tmp_path / "go").touch()
    finish(user, panel)
    assert (user.tabs, first.frame.counts.population) == (["Test *", "Result of mine.py"], 5)
    assert as_set(user.state().live) == as_set(BLOCK) | {(9, 9)}


def test_opening_a_script_does_not_run_it(user, tmp_path):
    (path := tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    user.open_file(path)
    assert "Cannot open" in user.notice and not (tmp_path / "ran").exists()
    with pytest.raises(Radius2Error, match="from the window"):
        current_tab()


@pytest.mark.parametrize(("script", "xs", "ys"), [("tile", (0, 4, 8), (0, 4)), ("mirror", (4, 6), (4, 3))])
def test_the_bundled_scripts_that_copy(user, panel, script, xs, ys):
    user.document.editor.select(Rect(0, 0, 12, 9))
    user.settle()
    user.choose(f"script_{script}")
    finish(user, panel)
    blocks = {(x + dx, y + dy) for x in xs for y in ys for dx in (0, 1) for dy in (0, 1)}
    assert as_set(user.state().live) == blocks


def test_the_bundled_script_that_settles(user, panel):
    user.load(Cells.from_picture("OOO\n.O.", 20, 20), LIFE)
    user.choose("script_settle")
    assert "period: 2" in finish(user, panel)
    assert (user.state().generation, user.state().population) == (9, 12)


def test_the_bundled_script_that_settles_says_why_a_gun_does_not(user, panel):
    user.load(GUN, LIFE, "infinite")
    user.choose("script_settle")
    assert "1 glider every 30 generations" in finish(user, panel)
    assert user.state().generation == 0


def test_closing_the_tab_ends_its_script(user, panel, tmp_path):
    start(user, tmp_path, "print('begun')\ntime.sleep(9999)")
    user.until(lambda: panel.scripts.output)
    user.press("Ctrl+W")
    finish(user, panel)
    assert "cancelled" in panel.status.text() and not multiprocessing.active_children()


def test_a_bundled_script_that_is_refused_gives_the_cause_and_no_traceback(tmp_path):
    error = Radius2Error("too large")
    assert script_process._report(error, resource("scripts", "settle.py")) == "too large\n"
    assert "Radius2Error: too large" in script_process._report(error, tmp_path / "settle.py")
