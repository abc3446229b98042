import random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import soup
from radius2_qt.model.forecast import Outcome, leaves_alive
from radius2_qt.model.rule import LIFE, Rule
from radius2_qt.pictures.palette import DIFFERS_ALIVE, DIFFERS_DEAD
from radius2_qt.pictures.step_diagram import outlines
from tests import oracle
from tests.samples import BLINKER, as_set
from tests.views.clipping import clipped, lay_out
from tests.views.field.test_looks import pixels

SOUP, RULE = soup(Rect(0, 0, 12, 12), 0.45, 3), Rule(loss=3, crowding=9)
VERDICTS = {
    Outcome.STAYS_DEAD: {"Stayed dead.", "Erased.", "None yet."},
    Outcome.BLOCKED_BIRTH: {"Birth blocked."},
    Outcome.ORDINARY_DEATH: {"Died of underpopulation.", "Died of overpopulation."},
    Outcome.CROWDING_DEATH: {"Died of crowding."},
    Outcome.SURVIVES: {"Survived.", "Drawn.", "None yet."},
    Outcome.BIRTH: {"Born."},
    Outcome.PROTECTED: {"Protected."},
}


def shown_rows(user):
    numbers = user.view.inspector.numbers
    return {
        numbers.titles[name].text(): text.text() for name, text in numbers.values.items() if text.isVisible()
    }


def test_the_last_step_always_names_the_cells_colour(user):
    seen, chance = set(), random.Random(1)

    def check(summary="Last step"):
        """One cell of each colour, and the two that are painted."""
        scene = user.frame.scene
        picture = scene.picture if summary == "Last step" else scene.twin.picture
        cells = [(x, y) for x in range(12) for y in range(12)]
        chance.shuffle(cells)
        colours = {(x, y): picture.indices[y - picture.rect.y, x - picture.rect.x] for x, y in cells}
        for cell in [*{index: cell for cell, index in colours.items()}.values(), (2, 2), (3, 2)]:
            user.document.editor.point_at(*cell)
            user.until(lambda cell=cell: shown_rows(user)["Position"].startswith(str(cell)))
            shown = user.view.inspector.summaries[summary]
            if colours[cell] in (DIFFERS_ALIVE, DIFFERS_DEAD):
                assert (shown.swatch.outcome >= Outcome.SURVIVES) == (colours[cell] == DIFFERS_ALIVE)
            else:
                assert shown.swatch.outcome == colours[cell]
            assert shown.verdict.text() in VERDICTS[shown.swatch.outcome]
            seen.add(shown.verdict.text())

    user.load(SOUP, RULE, "torus:12x12")
    check()
    user.press("S")
    check()
    for _ in range(2):
        user.drag((2, 2), (3, 2))
        check()
    user.press("Ctrl+Z", "Ctrl+Z")
    check()
    user.document.set_rule(Rule.parse("B36/S23/Loss1/Crowd14"))
    user.settle()
    check()
    for keys in (["S", "S"], ["Backspace", "Backspace"], ["Ctrl+K", "S"]):
        user.press(*keys)
        check()
    user.until(lambda: user.frame.scene.twin)
    check("Second rule")
    assert all(seen & verdicts for verdicts in VERDICTS.values()) and {"Erased.", "Drawn."} < seen


def test_the_rows_and_the_outlines_belong_to_the_chosen_step(user):
    def outlined_alive():
        """Whether the outline to the right of the cursor's cell says "forecast alive"."""
        seen, camera = pixels(user.canvas), user.canvas.camera
        (left, top), (right, bottom) = (map(int, camera.pixel_of(*corner)) for corner in ((6, 5), (7, 6)))
        red, _, blue = seen[top:bottom, left:right].reshape(-1, 3).astype(int).T
        return (blue - red > 120).any()

    user.load(BLINKER.moved(4, 5), field="torus:12x12")
    buttons = user.view.inspector.summaries
    assert (buttons["Last step"].isEnabled(), buttons["Next step"].isChecked()) == (False, True)
    user.press("S", "I")
    user.document.editor.point_at(5, 5)
    user.settle()
    assert (shown_rows(user)["Position"], outlined_alive()) == ("(5, 5) · Was alive", False)
    buttons["Next step"].click()
    assert (shown_rows(user)["Position"], outlined_alive()) == ("(5, 5) · Alive", True)
    assert [button.isChecked() for button in buttons.values()] == [False, True, False]


def test_a_plain_rule_outlines_its_neighbours_and_no_forecast(user):
    user.load(BLINKER.moved(4, 5), LIFE, "torus:12x12")
    user.press("S", "I")
    user.document.editor.point_at(5, 4)
    user.settle()
    outlined = outlines(user.view.inspector.outlined()[0])
    assert len(outlined) == 8
    assert {place for place, kind in outlined.items() if kind.is_alive} == {(-1, 1), (0, 1), (1, 1)}


def test_the_diagram_of_a_protection_shows_its_numbers(user):
    rows = ["O....OO", "O.O.O..", "..OO.OO", ".OOO..O", ".O.OO..", ".O..O..", "O..O..."]
    user.load(Cells.from_array([[mark == "O" for mark in row] for row in rows]), Rule(loss=2), "walled:7x7")
    user.press("S")
    diagram = user.view.inspector.diagram.diagram
    before, after = (leaves_alive(area.indices) for area in (diagram.before, diagram.after))
    assert before.tolist() == [[mark == "O" for mark in row[1:6]] for row in rows[1:6]]
    assert (after.sum() - 1, diagram.after.indices[2, 2]) == (9, Outcome.PROTECTED)
    assert (diagram.before.caption, diagram.after.caption, diagram.number, diagram.meaning) == (
        "Before: 12 round it",
        "Forecast: 9 round it",
        "−3",
        "a loss of\nover 2",
    )


def test_the_strip_tells_the_cells_life_and_goes_to_any_of_its_generations(user):
    user.load(SOUP, RULE, "torus:12x12")
    strip, field = user.view.inspector.strip, user.state().field
    user.playback.seek(40)
    user.settle()
    user.drag((2, 2), (3, 2))
    edited, life = as_set(user.state().live), {}
    user.playback.seek(42)
    user.document.editor.point_at(7, 4)
    for generation in range(17, 47):
        start, steps = (as_set(SOUP), generation - 1) if generation <= 40 else (edited, generation - 41)
        life[generation] = oracle.outcomes(oracle.run(start, RULE, field, steps), RULE, field)[7, 4]
    user.until(lambda: {g: str(fate.outcome) for g, fate in strip.history.fates.items()} == life)
    assert len(set(life.values())) > 2
    for generation in (25, 41):
        QTest.mouseClick(strip, Qt.MouseButton.LeftButton, pos=strip.square_of(generation).center().toPoint())
        user.settle()
        assert (user.frame.generation, strip.history.generations.start) == (generation, 17)


def test_the_strip_starts_no_job_while_a_run_plays(user):
    user.press("P")
    started = []
    user.session.jobs.changed.connect(lambda: started.extend(user.session.jobs.running))
    user.until(lambda: user.frame.generation > 8)
    assert (started, user.frame.generation in user.view.inspector.strip.history.fates) == ([], True)


def test_the_second_thoughts_rows_come_and_go_with_it(user):
    user.load(BLINKER.moved(5, 5), LIFE)
    assert list(shown_rows(user)) == ["Position", "Ordinary neighbours", "Next result"]
    assert user.view.inspector.diagram.diagram.after.caption == "Next"
    user.press("T")
    assert len(shown_rows(user)) == 9


def test_it_follows_a_fast_run_and_is_exact_once_that_pauses(user):
    user.load(BLINKER.moved(5, 5))
    user.document.editor.point_at(5, 5)
    last = user.view.inspector.summaries["Last step"].verdict
    user.press("P")
    user.until(lambda: last.text() != "None yet.")
    user.press("P")
    assert last.text() == ("Died of underpopulation." if user.frame.generation % 2 else "Born.")


def test_nothing_is_clipped_at_the_largest_text_and_the_theme_changes_nothing(user):
    user.load(BLINKER.moved(5, 5))
    user.press("S", "Ctrl+K")
    user.document.editor.point_at(5, 5)
    user.until(lambda: user.frame.scene.twin)
    inspector = user.view.inspector
    user.choose("reset_layout")
    lay_out()
    assert inspector.height() == inspector.parentWidget().height()  # nothing has to be scrolled to
    user.window.text_size.set_percent(150)
    lay_out()
    assert clipped(user.window.docks["inspector"]) == []
    places = [button.geometry() for button in inspector.summaries.values()]
    user.choose("theme_light")
    lay_out()
    assert [button.geometry() for button in inspector.summaries.values()] == places
    assert pixels(inspector.summaries["Next step"]).mean() > 180
