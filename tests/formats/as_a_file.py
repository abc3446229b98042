"""Reads bytes as a file's would be read, without the disk."""

from radius2_qt.formats.reading import read_text
from radius2_qt.formats.text import text_of_bytes


def read_bytes(data, *, any_rule=False):
    return read_text(text_of_bytes(data), any_rule=any_rule)
