"""The facts that every installer states, and the pinned versions it carries."""

import runpy
import tomllib
from pathlib import Path
from string import Template
from typing import NamedTuple

from installers.tools import DIST, PACKAGING, PROJECT

NAME = "Radius Two"
COMMAND = "radius2"
IDENTIFIER = "org.radius2.RadiusTwo"
PUBLISHER = "The Radius Two developers"
SUMMARY = "A Game of Life that shows why each cell lives or dies"
VERSION: str = runpy.run_path(str(PROJECT / "radius2_qt" / "version.py"))["__version__"]

DEB = DIST / f"{COMMAND}_{VERSION}_amd64.deb"
TARBALL = DIST / f"{COMMAND}-{VERSION}-linux-x86_64.tar.xz"
SETUP = DIST / f"{COMMAND}-{VERSION}-windows-x64-setup.exe"
SIZE_LIMIT = 100 * 2**20

_BUILD = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]
#: The project's folders that go inside the package, and where: the same as in the wheel.
BUNDLED: dict[str, str] = _BUILD["targets"]["wheel"]["force-include"]

# The parts of Qt that the program and pyqtgraph import. The installers leave the rest out.
QT_MODULES = ["Core", "Gui", "OpenGL", "OpenGLWidgets", "PrintSupport", "Svg", "Test", "Widgets"]


class FileType(NamedTuple):
    mime: str
    description: str
    suffixes: list[str]


FILE_TYPES = [
    FileType("application/x-life-rle", "Life pattern (RLE)", ["rle"]),
    FileType("application/x-life-cells", "Life pattern (plain text)", ["cells"]),
    FileType("application/x-life", "Life pattern (Life 1.05 or 1.06)", ["lif", "life"]),
    FileType("application/x-life-macrocell", "Life pattern (Macrocell)", ["mc"]),
    FileType("application/x-life-rle3", "3D Life pattern (RLE3)", ["rle3"]),
]


def modules() -> list[str]:
    """All of the program's modules: some are imported only when they are needed."""
    sources = sorted(path.relative_to(PROJECT) for path in (PROJECT / "radius2_qt").rglob("*.py"))
    return [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in sources]


def pins(name: str) -> list[str]:
    """The lines of requirements/`name`, and of the files that it includes."""
    found = []
    for line in (PACKAGING / "requirements" / name).read_text("utf-8").splitlines():
        if line.startswith("-r "):
            found += pins(line.removeprefix("-r "))
        elif line and not line.startswith("#"):
            found.append(line)
    return found


def write_template(name: str, target: Path, **values: object) -> None:
    """Copy templates/`name` to `target`, filling in each $placeholder."""
    facts = {
        "name": NAME,
        "command": COMMAND,
        "identifier": IDENTIFIER,
        "publisher": PUBLISHER,
        "summary": SUMMARY,
        "version": VERSION,
    }
    template = Template((PACKAGING / "templates" / name).read_text("utf-8"))
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(template.substitute(facts, **values), "utf-8")
