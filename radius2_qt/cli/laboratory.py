"""What `sweep`, `census` and `collide` share: the options for where the work and its results go."""

import argparse
from collections.abc import Callable
from typing import TypeVar

from radius2_qt.cli import common
from radius2_qt.cli.stopping import stop_requests
from radius2_qt.lab.executors.backend import MAX_PROCESSES

T = TypeVar("T")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=common.output_file,
        metavar="FILE",
        help="keep the results in this file, and resume from it",
    )
    place = parser.add_mutually_exclusive_group()
    jobs = common.whole_number(1, MAX_PROCESSES)
    place.add_argument("--jobs", type=jobs, metavar="N", help="processes to use (default: one for each core)")
    place.add_argument("--scheduler", metavar="ADDRESS", help="use a Dask cluster: tcp://HOST:PORT")
    common.add_json(parser)


def perform(experiment: Callable[..., T], request: argparse.Namespace) -> T:
    """The API's function takes the command's options as its keywords."""
    options = {name: value for name, value in vars(request).items() if name not in ("command", "json")}
    # A batch queue's SIGTERM and a closed terminal's SIGHUP count as Ctrl+C, after which an experiment saves.
    with stop_requests(interrupts=True):
        return experiment(**options)
