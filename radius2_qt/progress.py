"""How long work reports its progress and is cancelled."""

from collections.abc import Callable

#: Called now and then with the fraction done. It may raise `Cancelled`.
Poll = Callable[[float], None]


class Cancelled(Exception):
    """The user has stopped the work."""


def unwatched(fraction: float) -> None:
    """The `Poll` for work that nobody is watching."""


def stage(poll: Poll, start: float, stop: float) -> Poll:
    """A poll for the part of the work that lies between two fractions."""
    return lambda fraction: poll(start + (stop - start) * fraction)
