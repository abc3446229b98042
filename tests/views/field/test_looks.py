import numpy as np
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QRadioButton

from radius2_qt.model.rule import LIFE
from radius2_qt.pictures.marks import CellLook
from radius2_qt.pictures.palette import LIGHT, STANDARD, rgb
from radius2_qt.views.field.legend import Legend, Showing
from tests import oracle
from tests.samples import GLIDER, R_PENTOMINO, as_set


def pixels(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]


def inked(user, within, cells):
    """The cells that are not background at this share of the way along their diagonal."""
    seen, camera = pixels(user.canvas), user.canvas.camera
    places = {(x, y): camera.pixel_of(x + within, y + within) for x, y in cells}
    return {c for c, (x, y) in places.items() if tuple(seen[int(y), int(x)]) != rgb(STANDARD.background)}


def test_a_life_glider_is_five_cells_unless_its_deaths_are_asked_for(user):
    user.load(GLIDER.moved(3, 3), LIFE)
    user.press("S")
    alive, near = oracle.run(as_set(GLIDER.moved(3, 3)), LIFE, user.state().field, 1), list(np.ndindex(9, 9))
    assert inked(user, 0.52, near) == alive
    assert user.view.legend.names == ["Established life", "Birth"]
    user.choose("plain_deaths")
    assert (len(inked(user, 0.52, near)), inked(user, 0.2, near)) == (7, alive)
    assert user.view.legend.names == ["Established life", "Birth", "Ordinary death"]


@pytest.mark.parametrize("zoom", [7.4, 10])
def test_at_any_zoom_the_solid_cells_are_the_live_ones_under_the_pointer(user, zoom):
    user.playback.seek(30)
    user.choose("grid")
    viewport = user.document.viewport
    viewport.steer(viewport.camera.placed(40.3, 40.6, zoom))
    user.settle()
    alive, rect = as_set(user.state().live), user.canvas.camera.visible.grown(-2)
    cells = {(rect.x + x, rect.y + y) for x, y in np.ndindex(rect.width, rect.height) if rect.x + x > 1}
    assert inked(user, 0.15, cells) == alive & cells


def test_the_legend_names_what_is_on_the_field(user):
    legend = user.view.legend
    user.playback.seek(30)
    user.press("T")
    assert legend.names == ["Established life", "Birth", "Death protected"]  # until the next step
    user.press("S", "I")
    assert legend.names == ["Established life", "Birth", "Was alive", "Was dead"]
    user.view.inspector.summaries["Next step"].click()
    assert legend.names[2:] == ["Live neighbour", "Dead neighbour"]
    user.press("T", "S")
    assert legend.names[-3:-1] == ["Forecast alive", "Forecast dead"]
    user.press("T", "S")
    user.press("I", "Ctrl+K")
    assert {"Crowding death", "Alive on the right only"} < set(legend.names)


def test_compare_names_its_halves(user):
    user.load(R_PENTOMINO)
    user.choose("compare")
    bar = user.view.compare_bar
    user.until(bar.first_name.text)
    assert (bar.first_name.text(), bar.second_name.text()) == (
        "First rule: Radius Two",
        "Second rule: Conway's Life",
    )


def test_a_second_half_with_nothing_to_show_yet_has_the_fields_colours(user):
    user.window.appearance.set_switch("light_field", True)
    user.document.compare.toggle()
    assert user.view.twin_canvas.look.palette.background == LIGHT.background
    user.settle()


def test_the_field_the_chart_and_the_cube_are_dark_in_either_theme_unless_asked(user):
    def commonest(widget):
        colours, counts = np.unique(pixels(widget)[::7, ::7].reshape(-1, 3), axis=0, return_counts=True)
        return tuple(colours[counts.argmax()])

    field = user.canvas
    user.choose("cube")
    user.choose("theme_light")
    assert max(commonest(user.canvas)) < 50
    user.window.appearance.set_switch("light_field", True)
    user.settle()
    assert min(commonest(user.canvas)) > 220
    user.choose("previous_tab")
    assert commonest(field) == commonest(user.window.chart.plot) == rgb(LIGHT.background)
    user.window.appearance.set_switch("light_field", False)
    assert commonest(field) == commonest(user.window.chart.plot) == rgb(STANDARD.background)


def test_in_the_dark_only_a_chosen_radio_button_is_bright_inside(user):
    def middle(is_chosen):
        button = QRadioButton(user.window, checked=is_chosen)
        button.adjustSize()
        return pixels(button)[button.height() // 2, 7].mean()

    assert middle(False) < 50 < 120 < middle(True)


def test_the_legend_shortens_its_names_and_then_leaves_some_out(user):
    legend = Legend()
    legend.setParent(user.window)
    legend.describe(Showing(CellLook(8, marks=True)))
    shown = {}
    for width in range(20, 900, 20):
        legend.resize(width, 20)
        shown[width] = legend.labels()
        assert sum(legend.fontMetrics().horizontalAdvance(text) + 14 for text in shown[width]) <= width
    assert (shown[20], shown[880]) == ([], legend.names)
    assert ["Established", "Birth", "Death", "Protected", "Crowding", "Blocked"] in shown.values()
