"""What a teacher does with the installed program. It is the same on every system."""

import json
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from installers.product import NAME, VERSION
from installers.tools import PACKAGING, Stop, Word, say
from PIL import Image, ImageChops

from verification import commands
from verification.checks import changed, expect, expect_none, snapshot, wait_for
from verification.commands import SOUP, Installed
from verification.screen import Screen

STEPS = 3

Until = Callable[[str, Callable[[], object]], None]


def take(program: Installed, screen: Screen) -> None:
    untouched, kernels = snapshot(program.folder), snapshot(program.cache).keys()
    expect(VERSION in program.prints("--version"), f"the installed program is not version {VERSION}")
    commands.run_the_kernel(program)
    pattern = program.documents / "first lesson.rle"
    program.runs(*SOUP, "--engine", "numpy", "--out", pattern.name)
    _use_the_window(program, screen, pattern)
    commands.run_other_families(program)
    commands.jump(program)
    commands.use_two_processes(program)
    commands.take_a_census(program)
    expect_none(snapshot(program.cache).keys() - kernels, "the program compiled, though it had its kernels")
    commands.run_on_an_old_processor(program)
    expect_none(changed(untouched, snapshot(program.folder)), "the program wrote into its own folder")


def _use_the_window(program: Installed, screen: Screen, pattern: Path) -> None:
    say(f"Opening a pattern, stepping {STEPS} times and exporting a PNG")
    picture = program.documents / "exported.png"
    with window(program.double_click(pattern), screen, "window") as until:
        until("the pattern to open", lambda: pattern.stem in screen.active_title())
        main_window = screen.active_window()
        for _ in range(STEPS):
            _press_and_see(screen, until, "s", "the next generation")
        screen.photograph("stepped")
        _open_dialog(screen, until, "ctrl+e", "export-dialog", main_window)
        _open_dialog(screen, until, "Return", "file-dialog", main_window)
        _name_file(screen, program.spelled(picture))
        until("the exported PNG", picture.exists)
        _come_back(screen, until, main_window)
        _run_a_script(program, screen, until, main_window)
        _dock_side_by_side(screen, until)
        _explore(screen, until, main_window)

    shutil.copy(picture, screen.pictures)
    exported, wanted = program.runs(picture.name), program.runs(pattern.name, "--generations", str(STEPS))
    for key in ("generation", "population"):
        expect(exported[key] == wanted[key], f"the PNG has {key} {exported[key]}, not {wanted[key]}")


def _run_a_script(program: Installed, screen: Screen, until: Until, main_window: str) -> None:
    say("Running a script that steps every family")
    script = Path(shutil.copy(PACKAGING / "templates" / "every_family.py", program.documents))
    _find_command(screen, until, "Run a script")
    _open_dialog(screen, until, "Return", "script-dialog", main_window)
    _name_file(screen, program.spelled(script))
    until("the script's report", script.with_name("report.json").exists)
    report = json.loads(script.with_name("report.json").read_text())
    wanted: object = {"missing": [], "compiled": [], "library_path": None, "generation": STEPS + 1}
    expect(report == wanted, f"the script found {report}")
    _come_back(screen, until, main_window)
    until("the script's step", lambda: "*" in screen.active_title())
    screen.photograph("script")
    screen.press("ctrl+z")
    until("the script's step to be undone", lambda: "*" not in screen.active_title())
    _open_dialog(screen, until, "ctrl+p", "print-preview", main_window)
    if program.has_print_dialog:
        _open_dialog(screen, until, "Return", "print-dialog", main_window)
    screen.press("Escape")
    _come_back(screen, until, main_window)


def _dock_side_by_side(screen: Screen, until: Until) -> None:
    say("Docking the inspector and the chart side by side")
    before = screen.picture()
    _find_command(screen, until, "side by side")
    screen.press("Return")
    screen.settle()
    until("the docks to move", lambda: _pixels_changed(before, screen.picture()) > 100_000)
    screen.photograph("side-by-side")


def _explore(screen: Screen, until: Until, main_window: str) -> None:
    """These parts are imported only when they are asked for, so a build could lack them unnoticed."""
    say("Opening the library, the lessons, the cube, Identify and the Lab")
    for keys, name in (
        ("ctrl+l", "library"),
        ("ctrl+j", "lessons"),
        ("ctrl+3", "cube"),
        ("ctrl+i", "identify"),
    ):
        _press_and_see(screen, until, keys, f"the {name}")
        screen.photograph(name)
    expect("ooo" in screen.active_title(), "the cube did not open")
    _open_dialog(screen, until, "ctrl+shift+l", "lab", main_window)
    shipped = screen.picture()
    screen.press("alt+r")
    until("the shipped map to be cleared", lambda: _pixels_changed(shipped, screen.picture()) > 80_000)
    cleared = screen.picture()
    until("a good part of the sweep", lambda: _pixels_changed(cleared, screen.picture()) > 30_000)
    screen.photograph("sweep")
    screen.press("ctrl+w")
    _come_back(screen, until, main_window)


def _find_command(screen: Screen, until: Until, words: str) -> None:
    _press_and_see(screen, until, "ctrl+f", "the search box")
    screen.type(words)
    screen.settle()


def _name_file(screen: Screen, path: str) -> None:
    for keys in ("alt+n", "Home", "shift+End"):  # wine's dialog does not start in the name's box
        screen.press(keys)
    screen.type(path)
    screen.photograph("file-named")
    screen.press("Return")


def _come_back(screen: Screen, until: Until, main_window: str) -> None:
    until("the window to take the keyboard back", lambda: screen.activate(main_window))
    screen.settle()


def _press_and_see(screen: Screen, until: Until, keys: str, what: str) -> None:
    before = screen.picture()
    screen.press(keys)
    # A step or a new dock changes much of the window; a new message in the status bar changes far less.
    until(what, lambda: _pixels_changed(before, screen.picture()) > 10_000)
    screen.settle()


def _open_dialog(screen: Screen, until: Until, keys: str, name: str, main_window: str) -> None:
    known = {"", main_window, screen.active_window()}
    screen.press(keys)
    until(f"the {name}", lambda: screen.active_window() not in known)
    screen.settle()
    screen.photograph(name)


def _pixels_changed(before: Image.Image, after: Image.Image) -> int:
    return sum(ImageChops.difference(before, after).convert("L").histogram()[1:])


@contextmanager
def window(command: list[Word], screen: Screen, name: str) -> Iterator[Until]:
    """Open the window, lend a way to wait while it lives, and quit with Ctrl+Q."""
    started = time.monotonic()
    log = screen.pictures / f"{name}.log"
    with (
        log.open("w") as file,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file) as process,
    ):

        def until(what: str, probe: Callable[[], object]) -> None:
            wait_for(what, lambda: probe() or process.poll() is not None)
            expect(process.poll() is None, f"the program ended while we waited for {what}")

        try:
            until("the window", lambda: NAME in screen.active_title())
            say(f"The window came after {time.monotonic() - started:.1f} s")
            until("the window to be drawn", lambda: screen.picture().getcolors(500) is None)
            screen.settle()
            screen.photograph(name)
            yield until
            screen.press("ctrl+q")
            wait_for("the program to quit", lambda: process.poll() is not None)
            expect(process.returncode == 0, f"the program ended with status {process.returncode}")
            expect("Traceback" not in log.read_text(errors="replace"), "the program printed a traceback")
        except Stop as reason:
            screen.photograph("failure")
            raise Stop(f"{reason}; see {screen.pictures}\n{log.read_text(errors='replace')}") from None
        finally:
            process.kill()
