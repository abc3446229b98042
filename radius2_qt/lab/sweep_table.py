"""A sweep as CSV: a row for each pair of thresholds and seed."""

from radius2_qt.lab.csv_table import csv_bytes
from radius2_qt.lab.sweep import Sweep
from radius2_qt.lab.trial import Summary

_HEADER = "loss,crowding,seed,density,population,activity,protected_share,crowded_share,class"


def sweep_csv(sweep: Sweep) -> bytes:
    rows = []
    for step, trial in enumerate(sweep.trials):
        pair, seed = sweep.plan.pair_and_seed(step)
        one = Summary.of([trial], sweep.plan.field.rect.area)
        shares = one.activity, one.protected_share, one.crowded_share
        rows.append((*pair, seed, one.density, trial.population, *shares, one.behaviour))
    return csv_bytes(_HEADER.split(","), rows)
