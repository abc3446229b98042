"""How long reads and writes report their progress, and are cancelled."""

from collections.abc import Callable

#: Called now and then with the fraction done. It may raise to cancel the work.
Poll = Callable[[float], None]


def unwatched(fraction: float) -> None:
    """The poll of work that nobody follows."""


def stage(poll: Poll, start: float, stop: float) -> Poll:
    """A poll for the part of the work that lies between two fractions."""
    return lambda fraction: poll(start + (stop - start) * fraction)
