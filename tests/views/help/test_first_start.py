import pytest

from radius2_qt.model.rule import Rule
from tests.views.clipping import clipped, lay_out


def test_the_welcome_leaves_the_keys_alone_and_stays_closed(launch):
    first = launch()
    welcome = first.window.welcome
    welcome.greet()
    first.window.text_size.set_percent(150)
    lay_out()
    assert welcome.isVisible() and clipped(first.window) == []
    for is_playing in (True, False):
        first.click(welcome.ways["play"])
        assert first.frame.playing == is_playing
    generation = first.frame.generation
    first.press("Space")
    assert first.frame.generation == generation + 1
    first.click(welcome.close_button)
    first.leave()

    second = launch()
    second.window.welcome.greet()
    assert not second.window.welcome.isVisible()
    second.choose("welcome")
    assert second.window.welcome.isVisible()


@pytest.mark.parametrize("theme", ["theme_light", "theme_dark"])
def test_the_first_screen_explains_a_protected_cell_with_everything_in_sight(user, theme):
    user.choose(theme)
    user.choose("reset_layout")  # the docks were first sized for the tests' small screen
    assert user.window.greet()
    user.window.show_example()
    inspector, panel = user.view.inspector, user.view.rule_panel
    user.until(lambda: inspector.values["Protection"].text().startswith("Active"))
    lay_out()
    assert user.canvas.height() >= 560 and user.canvas.camera.visible.holds(*user.document.editor.cursor)
    parts = [*inspector.values.values(), panel.loss.sentence, panel.crowding.sentence, user.window.chart]
    assert len(inspector.values) == 9 and not user.document.is_unsaved
    for part in parts:
        assert part.visibleRegion().boundingRect().height() == part.height()


def test_a_tab_that_comes_back_is_not_stepped_for_the_welcome(launch):
    first = launch()
    first.press("S")
    first.leave()
    user = launch()
    user.window.greet()
    user.window.show_example()
    user.settle()
    assert (user.tabs, user.frame.generation) == (["Soup 1"], 1)


def test_the_welcome_stands_only_over_what_it_describes(user):
    welcome = user.window.welcome
    user.window.greet()
    user.choose("cube")
    assert not welcome.isVisible()
    user.choose("welcome")
    assert welcome.isVisible() and user.document.title == "Soup 1"


def test_asking_why_finds_a_protected_cell(user):
    user.window.welcome.greet()
    user.window.docks["inspector"].close()
    user.choose("ask_why")
    verdict = user.view.inspector.summaries["Last step"].verdict
    user.until(lambda: verdict.text() == "Protected.")
    assert verdict.isVisible() and user.canvas.camera.visible.holds(*user.document.editor.cursor)
    assert user.view.inspector.values["Protection"].text().startswith("Active")
    assert (user.frame.generation, user.document.is_unsaved) == (1, False)


def test_the_thresholds_sentences_have_the_rules_numbers(user):
    user.document.set_rule(Rule.parse("B36/S125/Loss7/Crowd15"))
    user.settle()
    panel = user.view.rule_panel
    assert "loses 8 or more" in panel.loss.sentence.text()
    assert "With 16 or more" in panel.crowding.sentence.text()
