"""`radius2 inspect`: the window's inspector, for one cell of a file."""

import argparse

from radius2_qt.cli import common
from radius2_qt.errors import Radius2Error
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.state import State

SUMMARY = "Explain what one cell will do next, and why."
EXAMPLES = """\
radius2 inspect soup.rle 80 80
radius2 inspect glider.rle 1 2 --rule B3/S23/Loss5/Crowd12 --json"""

_NUMBERS = ("alive", "neighbors", "proposal", "current", "projected", "delta")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=common.FILE_HELP)
    parser.add_argument("x", type=int, metavar="X", help="the column; 0 is the left of a bounded field")
    parser.add_argument("y", type=int, metavar="Y", help="the row; 0 is the top of a bounded field")
    common.add_rule_and_field(parser)
    common.add_json(parser)


def perform(request: argparse.Namespace) -> None:
    state, _ = common.read_start(request)
    if not isinstance(state, State):
        raise Radius2Error("inspect takes a 2D pattern, and this is a 3D one (RLE3): open it in the window")
    report = Simulation.from_state(state).inspect(request.x, request.y)
    numbers = {name: getattr(report, name) for name in _NUMBERS} | {"outcome": str(report.outcome)}
    common.print_result(numbers if request.json else report.rows(), request.json)
