"""Names for new files, from a title that a user has typed."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

_LONGEST_STEM = 56  # at four bytes a letter, the name stays within 255
_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f]+')
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|(?:com|lpt)[0-9¹²³]) *(?=\.|$)")


def numbered_paths(folder: Path, title: str, extension: str, untitled: str) -> Iterator[Path]:
    """`Title.rle`, `Title 2.rle` and so on, less whatever some system does not allow in a name."""
    stem = _NOT_IN_NAMES.sub("-", title.encode(errors="replace").decode())[:_LONGEST_STEM].strip(". ")
    stem = f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem or untitled
    return (folder / f"{stem}{f' {number}' * (number > 1)}.{extension}" for number in count(1))
