"""What a script sees of the tab that it is run on."""

from dataclasses import dataclass

from radius2_qt.api.simulation import Simulation
from radius2_qt.errors import ArgumentError, Radius2Error
from radius2_qt.formats.pattern import Info
from radius2_qt.model.state import State


@dataclass(slots=True)
class Tab:
    #: A copy of the tab's. Whatever is here when the script ends becomes the tab's.
    simulation: Simulation
    #: (x, y, width, height)
    selection: tuple[int, int, int, int] | None
    cursor: tuple[int, int]


@dataclass(frozen=True)
class TabCopy:
    """A tab as it travels to a script's process and back."""

    state: State
    info: Info
    selection: tuple[int, int, int, int] | None = None
    cursor: tuple[int, int] = (0, 0)


_current: Tab | None = None


def current_tab() -> Tab:
    """The tab on which the window is running this script."""
    if _current is None:
        raise Radius2Error("there is no tab: run this script from the window, in Explore ▸ Scripts")
    return _current


def open_tab(contents: TabCopy) -> None:
    global _current
    simulation = Simulation()
    simulation.restore(contents.state)
    simulation.info = contents.info
    _current = Tab(simulation, contents.selection, contents.cursor)


def tab_as_left() -> TabCopy:
    """As the script has left it."""
    simulation = current_tab().simulation
    if not isinstance(simulation, Simulation):
        raise ArgumentError.expected("the tab's simulation", "a Simulation", simulation)
    return TabCopy(simulation.state(), simulation.info)
