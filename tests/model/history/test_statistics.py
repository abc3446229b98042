import math
from random import Random

import numpy as np
import pytest

from radius2_qt.model.forecast import Counts
from radius2_qt.model.history.statistics import Statistics
from radius2_qt.model.history.statistics.samples import MAX_SAMPLES
from radius2_qt.model.history.statistics.stretch import SPANS

START = 5_000_000_000


def recorded(rows, random):
    statistics, done = Statistics.beginning(START, Counts(*rows[0])), 1
    while done < len(rows):
        batch = rows[done : done + random.choice([1, 7, 900, 4096])]
        statistics, done = statistics.extended(batch), done + len(batch)
    return statistics


def check(whole, rows):
    (statistics,) = whole.stretches
    envelope = statistics.envelope
    spans = np.split(rows, range(envelope.stride, len(rows), envelope.stride))
    assert len(spans) <= SPANS
    assert envelope.lows[:, :6].tolist() == [span.min(axis=0).tolist() for span in spans]
    assert envelope.highs[:, :6].tolist() == [span.max(axis=0).tolist() for span in spans]
    assert statistics.end == START + len(rows) - 1
    assert np.array_equal(
        statistics.exact(statistics.first_exact, statistics.end), rows[statistics.first_exact - START :]
    )


def test_no_peak_is_lost_and_memory_is_bounded():
    random = np.random.default_rng(1)
    rows = random.integers(0, 10**6, (700_001, 6))
    statistics = recorded(rows, random)
    check(statistics, rows)
    assert sum(array.nbytes for array in statistics.arrays()) < 8 * 2**20
    assert statistics.at(START + 100)[2][:6] == rows[100].tolist()
    first, last, lows, _ = statistics.at(START + 300_000)
    assert lows[:6] == rows[first - START : last + 1 - START].min(axis=0).tolist()


@pytest.mark.parametrize("cut", [0, 1, 2047, 2048, 2049, 9001, 19_999])
def test_an_edit_in_the_past_cuts_the_record_back_and_it_goes_on(cut):
    random = np.random.default_rng(cut)
    rows, later = random.integers(0, 10**6, (2, 20_000, 6))
    statistics = recorded(rows, random).ending_with(START + cut, Counts(*later[0]))
    check(statistics, np.vstack([rows[:cut], later[:1]]))
    check(statistics.extended(later[1:]), np.vstack([rows[:cut], later]))


@pytest.mark.parametrize("seed", range(8))
def test_steps_jumps_and_edits_agree_with_a_dictionary(seed):
    random = Random(seed)

    def counts():
        return Counts(random.getrandbits(random.choice([20, 20, 63, 64, 2000])), 1, 2, 3, 4, 5)

    known = {START: counts()}
    statistics = Statistics.beginning(START, known[START])
    for _ in range(40):
        end, action = max(known), random.choice(["step", "jump", "land", "edit"])
        inside = random.choice([random.randint(START, end), random.choice(list(known))])
        new = counts()
        if action == "step":
            rows = [counts() for _ in range(random.choice([1, 5, 25]))]
            known |= dict(enumerate(rows, end + 1))
            statistics = statistics.extended(np.array(rows, object))
        elif action == "edit":
            known = {g: row for g, row in known.items() if g < inside} | {inside: new}
            statistics = statistics.ending_with(inside, new)
        else:
            generation = inside if action == "land" else end + random.choice([1, 2, 2**40, 10**290])
            known.setdefault(generation, new)
            statistics = statistics.visited(generation, new)
        assert (statistics.start, statistics.end) == (START, max(known))
        for asked in (*random.choices(list(known), k=5), random.randint(START, max(known))):
            nearest = min(sorted(known), key=lambda g: abs(g - asked))
            row = [*known[nearest], max(0, known[nearest].population - 4)]
            assert statistics.at(asked) == (nearest, nearest, row, row)


def test_a_huge_peak_outlasts_small_rows_in_its_span():
    ones = np.ones((5000, 6), np.int64)
    statistics = Statistics.beginning(0, Counts(1)).extended(ones)
    statistics = statistics.extended(np.array([Counts(10**600)], object)).extended(ones)
    assert statistics.stretches[0].envelope.highs[:, 0].max() == 10**600


def test_many_landings_are_thinned_and_cover_both_kinds_of_axis():
    statistics, step, landings = Statistics.beginning(0, Counts(0)), 2**200, 20_000
    for generation in (*(2**power for power in range(1, 200)), *range(step, step * landings, step)):
        statistics = statistics.visited(generation, Counts(generation))
    kept = [sample.generation for sample in statistics.samples.items]
    assert len(kept) <= MAX_SAMPLES
    assert all(sample.counts.population == sample.generation for sample in statistics.samples.items)
    assert max(np.diff(np.array(kept, object))) < statistics.end // 200
    assert max(np.diff([math.log2(generation) for generation in kept])) < 1.01


def test_only_the_longest_stretches_between_jumps_stay_whole():
    statistics = Statistics.beginning(0, Counts(0))
    for jump in range(1, 30):
        statistics = statistics.visited(jump * 10**6, Counts(jump)).extended(np.full((100 * jump, 6), jump))
    assert [stretch.start // 10**6 for stretch in statistics.stretches] == [0, 25, 26, 27, 28, 29]
    assert statistics.around(3 * 10**6 + 5000) == (3 * 10**6 + 300, 4 * 10**6)


def test_an_edit_at_the_end_of_a_long_run_copies_only_the_last_rows():
    random = np.random.default_rng(2)
    before = recorded(random.integers(0, 10**6, (90_000, 6)), random)
    after = before.ending_with(before.end, Counts(1, 0, 0, 0, 0, 0))
    shared = set(map(id, before.arrays()))
    assert sum(array.nbytes for array in after.arrays() if id(array) not in shared) < 2**19
