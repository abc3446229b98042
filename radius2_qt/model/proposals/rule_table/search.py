"""Finds the file of a rule by its name, in the places where Golly's users keep them."""

import os
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from radius2_qt import assets, folders
from radius2_qt.errors import Radius2Error, excerpt
from radius2_qt.model.proposals.rule_table.proposal import RuleTable
from radius2_qt.model.proposals.rule_table.rule_file import MAX_TEXT, NAME, RuleFile
from radius2_qt.progress import ProgressCallback, ignore_progress

#: Best first.
EXTENSIONS = (".rule", ".table", ".tree")


class Place(ABC):
    """Somewhere that may hold rules."""

    #: To follow "was found", such as "beside the pattern".
    words: str

    @abstractmethod
    def file_of(self, name: str, *, any_case: bool) -> RuleFile | None:
        """Only with `any_case` must it look for other capitals in the name, which may take longer."""


@dataclass(frozen=True)
class AtHand(Place):
    """Rules that have been read already."""

    files: Sequence[RuleFile]
    words: str = ""

    def file_of(self, name: str, *, any_case: bool) -> RuleFile | None:
        return next((file for file in self.files if file.name.lower() == name.lower()), None)


@dataclass(frozen=True)
class Folder(Place):
    path: Path
    words: str

    def file_of(self, name: str, *, any_case: bool) -> RuleFile | None:
        for extension in EXTENSIONS:
            if os.path.isfile(f"{self.path}/{name}{extension}"):  # noqa: PTH113 (this one never raises)
                return read_rule_file(self.path / (name + extension))
        found = best_file_name(name, self._listing()) if any_case else None
        return read_rule_file(self.path / found) if found else None

    def _listing(self) -> list[str]:
        try:
            with os.scandir(self.path) as entries:
                return [each.name for each in entries if is_rule_file(each.name) and each.is_file()]
        except OSError:
            return []


class MissingTableError(Radius2Error):
    """No file was found for the rule of this name."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


@dataclass(frozen=True)
class RuleSearch:
    """Where to look, besides the user's rules, this program's and Golly's."""

    #: What came with the pattern: its text, its zip, its folder.
    near: tuple[Place, ...] = ()
    #: The Rules folders of the collections that it is in.
    above: tuple[Place, ...] = ()
    progress: ProgressCallback = ignore_progress

    @classmethod
    def for_file(
        cls, pattern: Path, *first: Place, progress: ProgressCallback = ignore_progress
    ) -> "RuleSearch":
        folder = Path(os.path.abspath(pattern)).parent  # noqa: PTH100 (this one takes out the "..")
        parts = folder.parts
        rules = [Path(*parts[:at], "Rules") for at, part in enumerate(parts) if part.lower() == "patterns"]
        above = tuple(Folder(each, f"in {each}") for each in reversed(rules))
        return cls((*first, Folder(folder, "beside the pattern")), above, progress)

    @classmethod
    def knowing(cls, file: RuleFile | None) -> "RuleSearch":
        """For text that may name a rule which is in use, though its file may be nowhere."""
        return cls((AtHand([file] if file else []),))

    def table(self, name: str, *, is_alias: bool = False) -> RuleTable | None:
        """A name that one of our own rules goes by is a table's only if the user has brought that table."""
        # Golly has Life as a tree too, as an example, and never runs it for that name.
        is_life = name.lower() == "life"

        def places() -> Iterable[Place]:
            return self.near if is_life else self._own if is_alias else self._all()

        nearest = None
        for file in _files(name, places(), any_case=not is_alias):
            if not file.has_table:  # a nearer file may have only colours
                nearest = nearest or file
                continue
            table = file.with_looks_of(nearest, overrides=True) if nearest else file
            family = name.rpartition("-")[0]
            if family and (shared := next(_files(f"{family}-shared", places()), None)):
                table = table.with_looks_of(shared, overrides=False)
            return RuleTable.read(table, self.progress)
        return None

    def looks(self, rule_text: str) -> RuleFile | None:
        """A file of colours and names for a rule that runs here. Golly writes _ for / in its name."""
        with suppress(Radius2Error):  # the rule runs as well without
            file = next(_files(rule_text.replace("/", "_"), self._own), None)
            return None if file is None or file.has_table else file
        return None

    def missing(self, name: str) -> MissingTableError:
        places = ", ".join(place.words for place in self._own if place.words)
        golly, shown = (
            " or in " + (", ".join(map(str, gollys_folders())) or "an installed Golly"),
            excerpt(name),
        )
        return MissingTableError(f"unsupported rule {shown}: no {shown}.rule was found {places}{golly}", name)

    @property
    def _own(self) -> tuple[Place, ...]:
        mine = folders.my_rules_folder()
        return *self.near, *self.above, Folder(mine, f"in {mine}")

    def _all(self) -> Iterator[Place]:
        """Golly's folders are sought only if the search gets so far."""
        yield from (*self._own, *OURS_FIRST.near)
        yield from (Folder(path, "") for path in gollys_folders())


ANYWHERE = RuleSearch()
#: For what comes with the program, which a user's table of the same name must not change.
OURS_FIRST = RuleSearch((Folder(assets.resource("rules"), ""),))


def missing_table(error: BaseException | None) -> str:
    """The name of the table for lack of which this error was raised, or nothing."""
    if isinstance(error, MissingTableError):
        return error.name
    return missing_table(error.__cause__) if error else ""


def is_table_name(text: str) -> bool:
    """Whether it looks like a name, and not like a rule's notation with a typing error."""
    return bool(NAME.fullmatch(text)) and not re.match(r"(?i)[bs]?(?:[0-9]|$)", text)


def is_rule_file(name: str) -> bool:
    return name.lower().endswith(EXTENSIONS)


def best_file_name(name: str, file_names: Iterable[str]) -> str | None:
    """Which of these files holds a rule."""
    by_key = {each.lower(): each for each in sorted(file_names, key=lambda each: each.startswith(name))}
    return next(
        (by_key[key] for extension in EXTENSIONS if (key := name.lower() + extension) in by_key), None
    )


def read_rule_file(path: Path) -> RuleFile:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return RuleFile.of(path.name, file.read(MAX_TEXT + 1))
    except OSError as error:
        raise Radius2Error(f"cannot read {excerpt(path.name, 60)}: {error.strerror}") from None


def gollys_folders() -> list[Path]:
    """Those that exist: the rules that Golly's user has added, and then its own."""
    home = Path.home()
    if sys.platform == "win32":
        added, parents = home / "AppData/Roaming/Golly", [Path(os.environ.get("PROGRAMFILES", home)), home]
    elif sys.platform == "darwin":
        added, parents = (
            home / "Library/Application Support/Golly",
            [Path("/Applications"), home / "Applications"],
        )
    else:
        added, parents = home / ".golly", [Path("/usr/share"), Path("/usr/local/share"), Path("/opt"), home]
    own = (folder for parent in parents for folder in sorted(parent.glob("[Gg]olly*"), reverse=True))
    return [rules for folder in (added, *own) if os.path.isdir(rules := folder / "Rules")]  # noqa: PTH112


def _files(name: str, places: Iterable[Place], *, any_case: bool = False) -> Iterator[RuleFile]:
    return filter(None, (place.file_of(name, any_case=any_case) for place in places if NAME.fullmatch(name)))
