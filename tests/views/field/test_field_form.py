"""Choosing a field, and working on the joined and half-infinite ones."""

import pytest

from radius2_qt.lab.sweep import Sweep, SweepPlan
from radius2_qt.model.field import Field
from radius2_qt.model.rule import LIFE
from radius2_qt.views.lab.forms import SweepForm
from tests.samples import GLIDER

GRIDS = ["T30+7,20", "T30,20-3", "K20*+1,12", "K20,12*", "C20,12", "S13", "T0,12", "P12,0", "P9,9", "T0"]


def choose_kind(user, name):
    user.choose("new_field")
    form = user.dialog()
    form.kinds.setCurrentRow([form.kinds.item(row).text() for row in range(form.kinds.count())].index(name))
    return form


def test_the_form_opens_on_the_present_field(user):
    for grid in GRIDS:
        user.load(GLIDER.moved(3, 3), LIFE, grid)
        user.choose("new_field")
        user.accept()
        assert (user.state().field, user.state().live) == (Field.parse(grid), GLIDER.moved(3, 3))


def test_a_field_is_chosen_by_its_picture_and_can_be_undone(user):
    user.load(GLIDER.moved(3, 3))
    choose_kind(user, "Tube").pair.setCurrentText("Left and right")
    user.accept()
    assert (str(user.state().field), user.state().population) == ("tube:40x0", 5)
    user.choose("undo")
    assert str(user.state().field) == "torus:40x40"


def test_the_sphere_and_the_second_thought_refuse_each_other(user):
    user.load(GLIDER.moved(3, 3))
    form = choose_kind(user, "Sphere")
    assert (form.ok.isEnabled(), "cannot run on a sphere" in form.note.text()) == (False, True)
    form.reject()
    user.load(GLIDER.moved(3, 3), LIFE, "sphere:20")
    user.view.rule_panel.second_thought.click()
    user.settle()
    assert (user.state().rule, user.view.rule_panel.second_thought.isChecked()) == (LIFE, False)
    assert "cannot run on a sphere" in user.notice


def test_stepping_comparing_and_going_back(user):
    for grid in ["K20*,12", "S13", "T0,12"]:
        user.load(GLIDER.moved(9, 9), LIFE, grid)
        start = user.state()
        user.choose("compare")
        user.press(*"S" * 8)
        assert user.state().generation == 8
        user.press(*["Backspace"] * 8)
        assert (user.state(), user.frame.scene.twin is not None) == (start, True)
        user.choose("compare")


@pytest.mark.parametrize("grid", ["P20,12", "K20*+1,12", "T30+7,20"])
def test_the_sweep_form_keeps_the_field_of_an_opened_sweep(qtbot, grid):
    qtbot.addWidget(form := SweepForm())
    form.fill(Sweep(SweepPlan(field=Field.parse(grid))))
    assert form.experiment().plan.field == Field.parse(grid)
