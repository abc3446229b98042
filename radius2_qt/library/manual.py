"""The manual's pages, which are the Markdown files of `docs/`."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from radius2_qt.assets import manual_folder

FIRST_PAGE, GLOSSARY = "window.md", "glossary.md"
# Any other page comes between these two lists.
_OPENING = (
    FIRST_PAGE,
    "inspector.md",
    "rule.md",
    "editing.md",
    "files.md",
    "saving.md",
    "pictures.md",
    "library.md",
    "lessons.md",
    "identify.md",
    "hashlife.md",
    "laboratory.md",
    "atlas.md",
    "fields.md",
    "families.md",
    "rule-tables.md",
    "larger-than-life.md",
    "3d.md",
    GLOSSARY,
)
_CLOSING = ("command-line.md", "python.md", "installing.md", "performance.md", "architecture.md")


@dataclass(frozen=True)
class ManualPage:
    path: Path
    markdown: str

    @property
    def title(self) -> str:
        return self.markdown.partition("\n")[0].removeprefix("# ")


@cache
def pages() -> dict[str, ManualPage]:
    """By file name, in reading order."""
    paths = {path.name: path for path in manual_folder().glob("*.md")}
    names = [*_OPENING, *sorted(paths.keys() - {*_OPENING, *_CLOSING}), *_CLOSING]
    return {name: ManualPage(paths[name], paths[name].read_text("utf-8")) for name in names}


def data_files() -> dict[str, Path]:
    """The tables that the pages link to, by file name."""
    return {path.name: path for path in manual_folder().glob("*.csv")}


def anchor(heading: str) -> str:
    """What follows the # in a link to a heading, as GitHub spells it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
