import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog

from radius2_qt.pictures.palette import LIGHT, STANDARD, rgb
from radius2_qt.views.appearance import Appearance
from radius2_qt.views.shell.colours_page import ColoursPage
from tests.samples import BLINKER
from tests.views.field.test_looks import pixels

pytestmark = pytest.mark.right_docks_closed


@pytest.fixture
def page(user):
    user.load(BLINKER.moved(5, 5))
    return ColoursPage(user.window.appearance, user.window)


def choose(page, monkeypatch, name, colour):
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor(colour))
    page.buttons[name].click()


def colour_at(user, x, y):
    across, down = user.canvas.camera.pixel_of(x + 0.2, y + 0.2)
    return tuple(pixels(user.canvas)[int(down), int(across)])


def test_own_colours_reach_the_field_are_remembered_and_can_be_given_up(user, page, monkeypatch):
    assert not page.reset.isEnabled()
    choose(page, monkeypatch, "Established life", "#ff00ff")
    choose(page, monkeypatch, "Background", "#fffbe6")
    assert (colour_at(user, 6, 5), colour_at(user, 9, 9)) == (rgb("#ff00ff"), rgb("#fffbe6"))
    assert user.window.appearance.colours.ink == LIGHT.ink
    assert Appearance(user.window.commands).colours == user.window.appearance.colours
    page.reset.click()
    assert user.window.appearance.colours == STANDARD


def test_each_scheme_keeps_its_own_colours(user, page, monkeypatch):
    choose(page, monkeypatch, "Birth", "#ff00ff")
    page.switches["light_field"].click()
    assert user.window.appearance.colours == LIGHT
    page.switches["light_field"].click()
    assert user.window.appearance.colours.colours[1] == "#ff00ff"


def test_damaged_colours_in_the_settings_are_the_usual_ones(user):
    for stored in [["#ffffff"], ["red"] * 6, ["#12345"] * 6, "#ffffff"]:
        user.session.settings.set("colours/standard", stored)
        assert Appearance(user.window.commands).colours == STANDARD


def test_cells_are_coloured_in_one_way_at_a_time(user, page):
    appearance = user.window.appearance
    page.colouring.textActivated.emit("Age")
    user.choose("plain")
    assert (appearance.is_on("ages"), page.colouring.currentText()) == (False, "One colour for all")
