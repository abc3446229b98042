"""Errors in words, for notices and labels."""

from radius2_qt.errors import Radius2Error, error_text


def as_sentence(message: str | Exception) -> str:
    """With a capital and a full stop. A message that opens with a file's name keeps that name's spelling."""
    text = str(message).removesuffix(".")
    return f"{text[0].upper()}{text[1:]}." if text.split(" ")[0].isalpha() else f"{text}."


def cause_of(error: BaseException) -> str:
    """After a fault of the program's own, or a lack of memory, it says that no work is lost."""
    return error_text(error) + ("" if isinstance(error, Radius2Error) else "; the field is kept")
