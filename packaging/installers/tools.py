"""Running other programs, and the folders that every script shares."""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NoReturn

PACKAGING = Path(__file__).resolve().parent.parent
PROJECT = PACKAGING.parent
BUILD = PROJECT / "build"
DIST = PROJECT / "dist"
# Slow things that can be made again: build environments and test machines. Shared by all checkouts.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "radius2-packaging"

Word = str | Path


class Stop(Exception):
    """The script cannot go on, for a reason that its user can act on."""


def say(message: str) -> None:
    print(f"==> {message}", file=sys.stderr, flush=True)


def run(*command: Word, **options: Any) -> Any:
    """Run a command to its end, and return what it printed if `options` capture that."""
    line = shlex.join(map(str, command))
    try:
        result = subprocess.run(command, text=True, errors="replace", check=False, **options)
    except subprocess.TimeoutExpired as error:
        raise Stop(f"`{line}` did not end within {error.timeout:.0f} s") from None
    if result.returncode:
        printed = (result.stdout or "") + (result.stderr or "")
        raise Stop(f"`{line}` failed with status {result.returncode}\n{printed}".rstrip())
    return result.stdout


def output(*command: Word, **options: Any) -> str:
    """What a command prints. Nothing is shown unless it fails."""
    return str(run(*command, capture_output=True, **options))


def require(tools: Mapping[str, str]) -> None:
    """Stop unless every tool is on the path. `tools` says where each one comes from."""
    missing = [f"{tool} ({source})" for tool, source in tools.items() if not shutil.which(tool)]
    if missing:
        raise Stop(f"these tools are missing: {', '.join(missing)}")


def empty_folder(folder: Path) -> Path:
    remove(folder)
    folder.mkdir(parents=True)
    return folder


def remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def make_once(folder: Path, recipe: str, make: Callable[[], object]) -> Path:
    """Call `make` to fill `folder`, unless an earlier call with the same recipe finished doing so."""
    stamp = folder / ".recipe"
    digest = hashlib.sha256(f"{folder}\n{recipe}".encode()).hexdigest()
    if not stamp.is_file() or stamp.read_text() != digest:
        remove(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        make()
        stamp.write_text(digest)
    return folder


def exit_after(main: Callable[[], int]) -> NoReturn:
    try:
        sys.exit(main())
    except Stop as reason:
        sys.exit(f"{Path(sys.argv[0]).name}: {reason}")
    except KeyboardInterrupt:
        sys.exit(130)
