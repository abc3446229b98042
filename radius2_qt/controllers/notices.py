"""Things to tell the user. Any controller can post one; the window decides how to show it."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, Signal

from radius2_qt.errors import Radius2Error, excerpt

#: The text of a button, and what it does.
Choices = dict[str, Callable[[], object]]


@dataclass(frozen=True)
class Notice:
    text: str
    is_error: bool = False
    choices: Choices = field(default_factory=dict)
    #: It waits for an answer: other notices may cover it, but only for as long as they last.
    is_standing: bool = False


class Notices(QObject):
    #: A `Notice`, which stays until it is dealt with, or None to withdraw the last.
    posted = Signal(object)
    #: A passing remark, such as "Saved glider.rle".
    remarked = Signal(str)

    def tell(self, text: str, choices: Choices | None = None) -> None:
        self.posted.emit(Notice(text, False, choices or {}))

    def fail(self, error: BaseException, choices: Choices | None = None, about: str = "") -> None:
        """`about` says what was being tried, such as "Cannot open gun.rle"."""
        text = f"{about}: {_cause(error)}" if about else _cause(error)
        self.posted.emit(Notice(as_sentence(text), True, choices or {}))

    def offer(self, text: str, choices: Choices) -> None:
        self.posted.emit(Notice(text, False, choices, is_standing=True))

    def withdraw(self) -> None:
        self.posted.emit(None)

    def remark(self, text: str) -> None:
        self.remarked.emit(text)


def as_sentence(message: str | Exception) -> str:
    """With a capital and a full stop. A message that opens with a file's name keeps that name's spelling."""
    text = str(message).removesuffix(".")
    return f"{text[0].upper()}{text[1:]}." if text.split(" ")[0].isalpha() else f"{text}."


def _cause(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory for that; the field is kept"
    text = excerpt(str(error), 400)
    if isinstance(error, Radius2Error):
        return text
    logging.getLogger("radius2").error("unexpected error", exc_info=error)
    return f"something went wrong ({type(error).__name__}: {text}); the field is kept"
