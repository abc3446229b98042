"""A file of machine code that is checked before it is read, and compiled again if it is damaged.

numba's own cache neither checks its files nor works in a folder that it cannot write, and is tied to the
paths of the sources. So an installer could not carry it.
"""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from radius2_qt.folders import cache_folder

#: Where an installer puts the kernels that it carries.
SHIPPED = Path(__file__).parents[3] / "_kernels"
_DIGEST_SIZE = hashlib.sha256().digest_size
#: How many of a group's files stay beside a new one, so that versions in use do not evict each other's.
_KEPT = 2


def user_folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder()).absolute()


def file_name(group: str, key: str) -> str:
    return f"{group}.{key}.kernel"


def stamps(group: str) -> set[tuple[Path, int]]:
    """The group's files, of any version and for any processor, and when each was written."""
    found = set()
    for folder in (user_folder(), SHIPPED):
        with suppress(OSError):
            found |= {(path, path.stat().st_mtime_ns) for path in folder.glob(file_name(group, "*"))}
    return found


def read(path: Path) -> bytes | None:
    """None unless it holds exactly what was written."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    digest, code = content[:_DIGEST_SIZE], content[_DIGEST_SIZE:]
    return code if hashlib.sha256(code).digest() == digest else None


def remove_oldest(group: str) -> None:
    """Of the user's files. Each is read whole, so at worst a version that wants one compiles it again."""
    own = sorted((time, path) for path, time in stamps(group) if path.parent == user_folder())
    for _, path in own[:-_KEPT]:
        with suppress(OSError):  # another process is reading it, or has removed it
            path.unlink()


def write(path: Path, code: bytes) -> None:
    """It gets its name in one rename, so no process sees half of it, and two may write at once."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as private:
        new = Path(private, path.name)
        new.write_bytes(hashlib.sha256(code).digest() + code)
        new.replace(path)
