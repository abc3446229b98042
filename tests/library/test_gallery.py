from itertools import combinations

import numpy as np

from radius2_qt.library.gallery import compositions
from radius2_qt.library.patterns import patterns
from radius2_qt.library.search import matches
from radius2_qt.model.forecast import Outcome
from radius2_qt.model.simulation import Simulation


def after(name, generations):
    simulation = Simulation.from_state(next(c for c in compositions() if c.name == name).start)
    simulation.step(generations)
    return simulation


def test_the_first_composition_is_the_programs_own_start():
    first = compositions()[0]
    assert first.name == "014 · Second Thought: Radius Two"
    assert first.start == Simulation.random(0.2, 1, "B3/S23/Loss5/Crowd12", "torus:160x160").state()
    assert first.soup == (0.2, 1)
    assert 0.27 < after(first.name, 500).cells().mean() < 0.31


def test_every_composition_is_alive_in_its_picture_and_has_its_own_start():
    assert all((composition.picture() >= Outcome.SURVIVES).any() for composition in compositions())
    assert all(a.start != b.start and a.name != b.name for a, b in combinations(compositions(), 2))


def test_the_compositions_do_what_their_sentences_say():
    assert after("Ash", 1000).cells().mean() < 0.06

    mirror = after("Kaleidoscope", 1000).cells()
    assert mirror.sum() > 1000
    assert np.array_equal(mirror, mirror.T) and np.array_equal(mirror, mirror[::-1])

    assert after("Lighthouse", 230).population - after("Lighthouse", 0).population == 10 * 4 * 5

    assert after("Frost", 30).cells().mean() < 0.05
    assert after("Frost", 800).counts.protected > 160 * 160 / 2

    for name, frozen in (("Brain freeze", 0.3), ("Fire and ice", 0.5), ("Lichen", 0.4), ("Black ice", 0.99)):
        assert after(name, 100).counts.protected < 160 * 160 / 10
        assert after(name, 1500).counts.protected > 160 * 160 * frozen

    gun = after("Glider stream", 0).live()
    assert not gun - after("Glider stream", 300).live()
    assert gun - after("Glider stream", 3000).live()

    cross = after("Replicator", 0).live()
    for n in (16, 32):
        copies = [cross.moved(dx, dy) for dx in (-n, 0, n) for dy in (-n, 0, n) if dx or dy]
        assert after("Replicator", n).live() == cross.union(copies)


def found(query):
    return {name for name, pattern in patterns().items() if matches(query, pattern.search_text)}


def test_search_takes_words_in_any_order_and_case():
    assert found("GUN gosper") == {"Gosper glider gun"}
    assert found("kok's") == found("koks galaxy") == {"Kok's galaxy"}
    assert found("") == found(" ( [ ") == set(patterns())


def test_search_takes_a_number_whole():
    assert {"Pulsar", "Period-3 cross"} <= found("period 3")
    assert "Queen bee shuttle" in found("period 30") - found("period 3")
    assert found("1,103") == found("1103") == {"R-pentomino"}
    assert "Loafer" in found("c/7")
