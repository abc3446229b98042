"""A trimmed Python for Windows with the pinned libraries in it, put together on Linux."""

import json
import shutil
import sys
from importlib.metadata import distributions
from pathlib import Path

from installers import notices, product, trimming
from installers.tools import CACHE, empty_folder, make_once, output, remove, say

SITE_PACKAGES = "Lib/site-packages"

_FROM_CONDA = [
    *["python.exe", "pythonw.exe", "python3*.dll", "DLLs", "Lib"],
    *["msvcp140*.dll", "ucrtbase.dll", "vcomp140.dll", "vcruntime140*.dll"],
    *[f"Library/bin/{name}.dll" for name in ("ffi-8", "libbz2", "libexpat", "liblzma", "zlib")],
]
_UNUSED = [
    *["**/__pycache__", "**/*.lib", "**/*.pyi", "**/tests", "DLLs/*.ico", "DLLs/_test*"],
    *[f"Lib/{name}" for name in ("ensurepip", "idlelib", "lib2to3", "test", "turtledemo", "venv")],
    *[f"{SITE_PACKAGES}/{name}" for name in ("bin", "PySide6/*.exe", "PySide6/opengl32sw.dll")],
    *[f"{SITE_PACKAGES}/PySide6/{name}" for name in ("glue", "include", "metatypes", "pyside6qml*", "qml")],
    *[f"{SITE_PACKAGES}/PySide6/{name}" for name in ("doc", "resources", "scripts", "typesystems")],
]


def assemble(folder: Path) -> list[notices.Notice]:
    """Fill `folder`, and return the licences of what went into it."""
    conda, wheels = _conda_python(), _wheels()
    empty_folder(folder)
    for source in (path for pattern in _FROM_CONDA for path in conda.glob(pattern)):
        (shutil.copytree if source.is_dir() else shutil.copy)(source, folder / source.name)
    remove(folder / SITE_PACKAGES)
    shutil.copytree(wheels, folder / SITE_PACKAGES, ignore=shutil.ignore_patterns(".recipe"))
    _trim(folder)
    # With this file Python ignores the environment, the registry and the current folder, so
    # neither another Python nor a stray .py file beside a pattern can get into the program.
    (folder / "python311._pth").write_text(f".\nDLLs\nLib\n{SITE_PACKAGES}\n")
    packages = sorted(distributions(path=[str(wheels)]), key=lambda package: package.name.lower())
    return [*_conda_notices(conda), *map(notices.of_package, packages)]


def _conda_python() -> Path:
    folder, pins = CACHE / "windows-python", product.pins("windows-python.txt")

    def download() -> None:
        say("Fetching Python for Windows; this happens once")
        source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        output("micromamba", "create", "--yes", "--prefix", folder, *source, *pins)
        # The licences stay in micromamba's own cache, which may not last as long as this one.
        for record in (folder / "conda-meta").glob("*.json"):
            package = json.loads(record.read_text("utf-8"))
            licences = Path(package["extracted_package_dir"], "info/licenses")
            if licences.is_dir():
                shutil.copytree(licences, folder / "licences" / package["name"])

    return make_once(folder, " ".join(pins), download)


def _conda_notices(conda: Path) -> list[notices.Notice]:
    found = []
    for name, version in (pin.split("=") for pin in product.pins("windows-python.txt")):
        files = sorted(path for path in (conda / "licences" / name).rglob("*") if path.is_file())
        texts = [path for path in files if path.suffix not in (".DOCX", ".RTF")]
        found.append(notices.Notice(f"{name} {version}", texts))
    return found


def _wheels() -> Path:
    folder, pins = CACHE / "windows-wheels", product.pins("windows.txt")

    def download() -> None:
        say("Fetching the libraries for Windows; this happens once")
        target = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"]
        plainly = ["--no-deps", "--no-compile", "--target", str(folder)]
        output(sys.executable, "-m", "pip", "install", *target, *plainly, *pins)

    return make_once(folder, " ".join(pins), download)


def _trim(folder: Path) -> None:
    patterns = list(_UNUSED)
    for module in trimming.UNUSED_MODULES:
        for place in ("DLLs", "Lib", SITE_PACKAGES):
            path = f"{place}/{module.replace('.', '/')}"
            patterns += [path, f"{path}.*"]
    for pattern in patterns:
        remove(*folder.glob(pattern))
    qt_files = [path for path in (folder / SITE_PACKAGES / "PySide6").rglob("*") if path.is_file()]
    remove(*(path for path in qt_files if not trimming.wanted_from_qt(path.as_posix())))
