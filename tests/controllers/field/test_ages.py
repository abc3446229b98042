import random

import numpy as np
import pytest

from radius2_qt.controllers.field import ages
from radius2_qt.controllers.field.ages import Ages
from radius2_qt.controllers.field.scene import FieldViewRequest
from radius2_qt.model import edits
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.history.comparison import Comparison
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.rule import LIFE
from radius2_qt.model.simulation import Simulation
from radius2_qt.pictures.palette import DIFFERS_ALIVE, DIFFERS_DEAD, FIRST_AGE

AREA = Rect(0, 0, 20, 20)


def expected(timeline):
    """By counting through the run. Ages from 32 up all look the same."""
    fork, age, present = timeline.fork(), 0, timeline.world.generation
    for generation in range(max(timeline.run.start, present - 32), present + 1):
        fork.seek(generation)
        age = (age + 1) * fork.world.cells()
    return np.where(age > 0, FIRST_AGE + np.log2(age.clip(1, 32)).astype(int), 0)


@pytest.mark.parametrize("seed", range(3))
def test_ages_are_exact_after_any_seek_edit_or_undo_in_both_halves_of_compare(seed):
    chance, seen = random.Random(seed), set()
    timeline = Timeline(Simulation.random(0.3, seed, LIFE, "torus:20x20"), batches_per_checkpoint=3)
    comparison = Comparison(Simulation().rule)
    view = FieldViewRequest(AREA, comparison=comparison, ages=Ages())
    for _ in range(30):
        match chance.choice(["step", "step", "seek", "edit", "undo", "redo"]):
            case "step":
                timeline.advance(1)
            case "seek":
                timeline.seek(chance.randrange(90))
            case "edit":
                timeline.edit(edits.invert(Rect(chance.randrange(16), chance.randrange(16), 4, 4)))
            case action:
                timeline.seek(getattr(timeline, action)())
        while not view.catch_up(timeline):
            pass
        scene = view.capture(timeline)
        assert scene.is_by_age and (scene.picture.indices == expected(timeline)).all()
        twin = scene.twin.picture.indices
        assert ((twin == expected(comparison.twin)) | np.isin(twin, (DIFFERS_ALIVE, DIFFERS_DEAD))).all()
        seen |= set(scene.picture.indices.ravel().tolist())
    assert len(seen) >= 5


def test_a_still_life_is_old_after_a_jump_too_long_to_step_through():
    timeline = Timeline(Simulation([[1, 1], [1, 1]], LIFE, "infinite"))
    timeline.seek(10**12)
    view = FieldViewRequest(Rect(-1, -1, 2, 2), ages=Ages())
    while not view.catch_up(timeline):
        pass
    assert (view.capture(timeline).picture.indices == FIRST_AGE + 5).all()


def test_ages_that_take_too_long_do_not_hold_up_the_run(monkeypatch):
    timeline = Timeline(Simulation.random(0.3, 1, LIFE, "torus:20x20"))
    timeline.seek(100)
    monkeypatch.setattr(ages, "_BATCH_SECONDS", -1)  # no batch gets anywhere
    view = FieldViewRequest(AREA, ages=Ages())
    assert any(view.catch_up(timeline) for _ in range(1000))
    assert not view.capture(timeline).is_by_age
