"""A wheel and a git URL, each installed by pip on this machine, outside the checkout."""

import fcntl
import os
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from installers.product import COMMAND
from installers.tools import PROJECT, Word, empty_folder, output, say

from verification import tour
from verification.commands import Installed
from verification.screen import Screen, virtual_screen


def verify(pictures: Path) -> None:
    with tempfile.TemporaryDirectory() as wheels:
        say("Building the wheel")
        output(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", wheels, PROJECT)
        # The URL gives the last commit, without any later changes.
        for name, source in (("wheel", next(Path(wheels).iterdir())), ("git", f"git+{PROJECT.as_uri()}")):
            say(f"Installing {source}")
            with (
                tempfile.TemporaryDirectory() as home,
                virtual_screen(empty_folder(pictures / name)) as screen,
            ):
                program = _installed(source, Path(home), screen)
                say("Compiling the kernels")
                program.prints("compile")
                tour.take(program, screen)
                _wait_for_the_compiler(program)


def _wait_for_the_compiler(program: Installed) -> None:
    """The tour's last job leaves one at work, in a folder that is about to be removed."""
    say("Waiting for the background compiler to end")
    with (program.cache / "compiler.lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)


def _installed(source: Word, home: Path, screen: Screen) -> Installed:
    environment = home / "environment"
    output(sys.executable, "-m", "venv", environment)
    output(environment / "bin" / "pip", "install", source)

    def console(folder: Path, arguments: list[str], variables: Mapping[str, str]) -> list[Word]:
        bare = {"HOME": home, "PATH": os.defpath, "LANG": "C.UTF-8", **variables}
        settings = [f"{name}={value}" for name, value in bare.items()]
        return ["env", "-i", f"--chdir={folder}", *settings, environment / "bin" / COMMAND, *arguments]

    return Installed(
        folder=next(environment.glob("lib/*/site-packages/radius2_qt")),
        cache=home / ".cache" / COMMAND,
        documents=empty_folder(home / "Documents"),
        console=console,
        double_click=lambda file: console(home, [str(file)], {"DISPLAY": screen.display}),
        spelled=str,
    )
