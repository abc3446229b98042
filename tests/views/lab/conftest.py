import multiprocessing

import pytest

from radius2_qt.lab.executors.backend import HERE
from radius2_qt.lab.running import run_experiment
from tests.views.lab.buttons import click


@pytest.fixture
def no_workers(monkeypatch):
    """For a test of what the Lab shows. A worker process takes a second to start."""
    monkeypatch.setattr("radius2_qt.views.lab.backend_form.BackendForm.backend", lambda _: HERE)


@pytest.fixture
def lab(user):
    user.press("Ctrl+Shift+L")
    assert user.window.lab.isVisible()
    yield user.window.lab
    user.window.lab.close()
    user.settle()
    assert not multiprocessing.active_children()


@pytest.fixture
def opened(user, lab, tmp_path):
    """Shows an experiment that was run elsewhere, and gives its tab."""

    def open_results(experiment):
        tab = getattr(lab, experiment.KIND)
        user.paths.append(tmp_path / "results.json")
        run_experiment(experiment, file=user.paths[0])
        click(user, lab.tabs.currentWidget(), "Open results")  # any tab's button takes any kind
        assert lab.tabs.currentWidget() is tab
        return tab

    return open_results
