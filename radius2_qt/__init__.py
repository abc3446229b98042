"""Game of Life: Second Thought: Radius Two.

The names below are the public API, described in docs/python.md. Importing them does not import Qt.
"""

from radius2_qt.api import load, save
from radius2_qt.errors import Radius2Error
from radius2_qt.model.field import Field
from radius2_qt.model.forecast import Counts, Outcome
from radius2_qt.model.inspection import CellReport
from radius2_qt.model.rule import Rule
from radius2_qt.model.simulation import Simulation
from radius2_qt.version import __version__

__all__ = [
    "CellReport",
    "Counts",
    "Field",
    "Outcome",
    "Radius2Error",
    "Rule",
    "Simulation",
    "__version__",
    "load",
    "save",
]
