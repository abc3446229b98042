"""The errors that users are meant to see. Each message is one sentence that names the cause."""

import logging
import reprlib
import warnings
from collections.abc import Callable, Iterable


class Radius2Error(Exception):
    """Something that the user asked for cannot be done."""


class TooLargeError(Radius2Error):
    """A stated limit on memory or coordinates would be passed."""


class DoesNotFitError(Radius2Error):
    """A pattern would lose cells in a bounded field."""


class ArgumentError(Radius2Error, TypeError):
    """A script has passed the wrong kind of thing."""

    @classmethod
    def expected(cls, name: str, wanted: str, value: object) -> "ArgumentError":
        return cls(f"{name} must be {wanted}, not {quotable(value, reprlib.repr)}")


class Radius2Warning(UserWarning):
    """Something that reading or writing a pattern changed or left out."""


def is_number(value: object) -> bool:
    """One real number, Python's or numpy's, and not an array of them."""
    return hasattr(value, "__int__") and not getattr(value, "ndim", 0)


def excerpt(text: str, limit: int = 40) -> str:
    """Someone else's text, made short and printable enough to quote in a one-line message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:limit])
    return shown + "..." if len(text) > limit else shown


def quotable(value: object, as_text: Callable[[object], str] = str) -> str:
    """An `excerpt` of a caller's value. Use it for any number that has not been checked yet."""
    try:
        return excerpt(as_text(value))
    except ValueError:  # Python refuses to print an integer of over 4,300 digits
        return "<a number too long to print>"


def warn_of(notices: Iterable[str], stacklevel: int) -> None:
    """`stacklevel` is as if the caller had called `warnings.warn` itself."""
    for notice in notices:
        warnings.warn(notice, Radius2Warning, stacklevel=stacklevel + 1)


def error_text(error: BaseException) -> str:
    """Any error as a clause for the user. One that was not meant for the user is logged too."""
    if isinstance(error, MemoryError):
        return "there is not enough memory for that"
    text = excerpt(str(error), 400)
    if isinstance(error, Radius2Error):
        return text
    logging.getLogger("radius2").error("unexpected error", exc_info=error)
    return f"something went wrong ({type(error).__name__}: {text})"
