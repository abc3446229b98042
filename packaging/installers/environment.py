"""Virtual environments that are made when first needed, and again when their recipe changes."""

import importlib.util
import os
import sys
from pathlib import Path

from installers import product, system
from installers.tools import CACHE, Word, make_once, run, say


def program(environment: Path, name: str) -> Path:
    return environment / "Scripts" / f"{name}.exe" if sys.platform == "win32" else environment / "bin" / name


def prepare(environment: Path, recipe: str, *requirements: Word) -> Path:
    """Make sure that `environment` has pip's `requirements`. A change to `recipe` starts it afresh."""
    make_once(environment, sys.version + recipe, lambda: _create(environment))
    # Asking for an extra later keeps what is already there.
    receipts = environment / ".installed"
    installed = receipts.read_text("utf-8").splitlines() if receipts.exists() else []
    wanted = " ".join(map(str, requirements))
    if wanted not in installed:
        say(f"Installing packages into {environment}; this happens once, and takes a minute or two")
        run(program(environment, "python"), "-m", "pip", "install", "--quiet", *requirements)
        receipts.write_text("\n".join([*installed, wanted]), "utf-8")
    return environment


def enter_build_environment() -> None:
    """Start the running script again among the pinned packages, unless it is there already."""
    folder = CACHE / "environment"
    if Path(sys.prefix).resolve() != folder.resolve():
        pins = product.pins("build.txt")
        python = program(prepare(folder, "\n".join(pins), *pins), "python")
        os.execv(python, [str(python), *sys.argv])


def _create(environment: Path) -> None:
    if importlib.util.find_spec("ensurepip") is None:
        # Debian and Ubuntu keep this part of Python in a package of its own.
        system.install_debian_packages([f"python3.{sys.version_info.minor}-venv"], "Python's venv module")
    run(sys.executable, "-m", "venv", environment)
