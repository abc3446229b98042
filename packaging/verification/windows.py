"""The setup program, under the wine 10 of a Debian 13."""

import re
import shlex
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from installers.product import COMMAND, NAME, SETUP
from installers.tools import Word, output, say
from installers.windows import WINE_SETTINGS

from verification import tour
from verification.checks import PATIENCE, changed, expect, expect_installer, expect_none, snapshot
from verification.commands import Installed
from verification.machine import HOME, USER, Machine, clean_machine
from verification.screen import virtual_screen

# Python under wine wants pipes for its output. Waiting for the server waits for every Windows
# process, such as an uninstaller's copy of itself, and lets wine save the registry.
_RUN_AND_WAIT = 'set -o pipefail; { wine "$@" 2>&1 >&3 | cat >&2; } 3>&1 | cat; s=$?; wineserver -w; exit $s'


@dataclass(frozen=True)
class Wine:
    machine: Machine
    display: str

    @property
    def drive(self) -> Path:
        return self.machine.path(f"{HOME}/.wine/drive_c")

    @property
    def profile(self) -> Path:
        return self.drive / "users" / USER

    def spelled(self, path: Path) -> str:
        return str(PureWindowsPath("C:/", path.relative_to(self.drive)))

    def command(
        self, *words: Word, folder: Path | None = None, variables: Mapping[str, str] = {}
    ) -> list[Word]:
        variables = {"DISPLAY": self.display, **WINE_SETTINGS, **variables}
        inside = self.machine.inside(folder) if folder else HOME
        shell = ["bash", "-c", _RUN_AND_WAIT, "bash"]
        return self.machine.user_command(*shell, *words, folder=inside, variables=variables)

    def run(self, *words: Word) -> str:
        return output(*self.command(*words), timeout=PATIENCE)

    def file_type_value(self, key: str) -> str:
        answer = self.run("reg", "query", rf"HKCU\Software\Classes\{key}", "/ve")
        return answer.partition("REG_SZ")[2].strip()

    def registry(self) -> str:
        return (self.drive.parent / "user.reg").read_text("utf-8")


def verify(pictures: Path) -> None:
    expect_installer(SETUP, "windows")
    packages = ["wine", "wine64", "fonts-wine"]
    with virtual_screen(pictures) as screen, clean_machine("trixie", *packages) as machine:
        wine = Wine(machine, screen.display)
        say(f"Installing under {wine.run('--version').strip()}")
        wine.run("wineboot", "--init")
        setup = wine.spelled(Path(shutil.copy(SETUP, wine.drive / "setup.exe")))
        wine.run("reg", "add", r"HKLM\Software\Classes\.lif", "/ve", "/d", "Another.Program", "/f")
        wine.run(setup, "/S")
        expect(f'@="{COMMAND}.lif"' not in wine.registry(), "setup took a file type from the machine")
        program = _installed(wine)
        expect(any(wine.profile.rglob(f"{NAME}.lnk")), "the Start menu has no entry")
        tour.take(program, screen)
        _upgrade_and_remove(wine, setup, program)


def _installed(wine: Wine) -> Installed:
    folder = wine.profile / "AppData/Local/Programs" / NAME

    def console(where: Path, arguments: list[str], variables: Mapping[str, str]) -> list[Word]:
        program = wine.spelled(folder / "bin" / f"{COMMAND}.exe")
        return wine.command(program, *arguments, folder=where, variables=variables)

    def double_click(file: Path) -> list[Word]:
        # Wine's shell ignores one user's file types, so follow the registry as Windows would.
        kind = wine.file_type_value(file.suffix)
        words = shlex.split(wine.file_type_value(rf"{kind}\shell\open\command"), posix=False)
        return wine.command(*(word.strip('"').replace("%1", wine.spelled(file)) for word in words))

    return Installed(
        folder=folder,
        cache=wine.profile / "AppData/Local" / COMMAND / "Cache",
        documents=wine.profile / "Documents",
        console=console,
        double_click=double_click,
        spelled=wine.spelled,
        has_print_dialog=False,  # wine, with no printer, shows none
    )


def _upgrade_and_remove(wine: Wine, setup: str, program: Installed) -> None:
    say("Upgrading without file associations, and uninstalling")
    stray = program.folder / "python" / "my notes.txt"
    stray.write_text("The uninstaller did not put this here.")
    users_own = snapshot(program.documents, program.cache)
    wine.run(setup, "/S", "/NOASSOCIATIONS")
    expect(f"{COMMAND}.rle" not in wine.registry(), "/NOASSOCIATIONS left .rle files associated")
    program.prints("--version")

    wine.run(wine.spelled(program.folder / f"uninstall-{COMMAND}.exe"), "/S")
    expect(stray.exists(), "the uninstaller removed a file that it had not installed")
    expect_none(set(snapshot(program.folder)) - {stray, stray.parent}, "the uninstaller left files")
    expect_none(wine.profile.rglob(f"{NAME}.lnk"), "the uninstaller left the Start-menu entry")
    keys = re.findall(rf"^.*(?:Classes|Uninstall).*(?:{COMMAND}|\.rle).*$", wine.registry(), re.MULTILINE)
    expect(not keys, f"the uninstaller left registry keys: {keys}")
    expect_none(changed(users_own, snapshot(program.documents, program.cache)), "the user's files changed")
