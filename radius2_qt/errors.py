"""The errors that users are meant to see. Each message is one sentence that names the cause."""


class Radius2Error(Exception):
    """Something that the user asked for cannot be done."""


class TooLargeError(Radius2Error):
    """A stated limit on memory or coordinates would be passed."""


class DoesNotFitError(Radius2Error):
    """A pattern would lose cells in a bounded field."""


def excerpt(text: str, limit: int = 40) -> str:
    """Someone else's text, made short and printable enough to quote in a one-line message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:limit])
    return shown + "..." if len(text) > limit else shown
