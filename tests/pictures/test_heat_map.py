import numpy as np
import pytest

from radius2_qt.lab.sweep import SweepPlan
from radius2_qt.lab.trial import Behaviour, Summary
from radius2_qt.model.field import Field
from radius2_qt.pictures.heat_map import LEAST_SIZE, MEASURES, HeatMapLayout, draw_heat_map


@pytest.mark.parametrize("scale", [1, 1.25, 2])
@pytest.mark.parametrize("plan", [SweepPlan(), SweepPlan(range(3, 10), range(20, 22))], ids=["all", "some"])
def test_a_pair_is_painted_in_its_own_square(plan, scale):
    layout = HeatMapLayout(plan, *(round(length * scale) for length in LEAST_SIZE), scale)
    image = draw_heat_map(layout, {(7, 21): Summary(Behaviour.BOILS, 1, 0, 0, 0)}, MEASURES["density"])
    is_brightest = (np.asarray(image) == (0xFD, 0xF0, 0xA6)).all(axis=2)
    brightest = np.argwhere(is_brightest[:, : layout.grid.right].T).tolist()
    assert brightest and all(layout.square((7, 21)).holds(x, y) for x, y in brightest)


def test_the_title_has_a_real_sign_between_the_fields_sides(monkeypatch):
    def drawn(field_in_words):
        monkeypatch.setattr(Field, "in_words", lambda _: field_in_words)
        return draw_heat_map(HeatMapLayout(SweepPlan(), 850, 740, has_title=True), {}, MEASURES["density"])

    assert drawn("16 × 16 torus") != drawn("16 \uffff 16 torus")  # no font has the second
