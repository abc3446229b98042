"""A virtual screen with a window manager, a keyboard and a camera."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from installers.tools import Stop, output, require
from PIL import Image, ImageGrab

from verification.checks import PATIENCE, expect, wait_for

# Larger than the window: wine 10 takes one that fills the screen for a game, and Qt then hangs.
_SIZE = "1600x900x24"

TOOLS = {
    "Xvfb": "Debian package xvfb",
    "openbox": "Debian package openbox",
    "xdotool": "Debian package xdotool",
}


@dataclass(frozen=True)
class Screen:
    display: str
    pictures: Path

    def press(self, keys: str) -> None:
        self._xdotool("key", keys)

    def type(self, text: str) -> None:
        self._xdotool("type", "--delay", "40", text)

    def active_title(self) -> str:
        """The title of the window that has the keyboard, or nothing."""
        return self._ask("getactivewindow", "getwindowname")

    def active_window(self) -> str:
        return self._ask("getactivewindow")

    def activate(self, window: str) -> bool:
        """Under wine, no window has the keyboard after a file dialog closes."""
        self._ask("windowactivate", window)
        return self.active_window() == window

    def is_managed(self) -> bool:
        return bool(self._ask("get_num_desktops"))

    def picture(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.display)

    def settle(self) -> None:
        """Wait until the screen stops changing. A blinking cursor is still for long enough."""

        def is_still() -> bool:
            before = self.picture()
            time.sleep(0.3)
            return self.picture() == before

        wait_for("the screen to settle", is_still)

    def photograph(self, name: str) -> None:
        self.picture().save(self.pictures / f"{name}.png")

    def _xdotool(self, *arguments: str) -> str:
        return output("xdotool", *arguments, env=os.environ | {"DISPLAY": self.display}, timeout=PATIENCE)

    def _ask(self, *arguments: str) -> str:
        try:
            return self._xdotool(*arguments).strip()
        except Stop:
            return ""


@contextmanager
def virtual_screen(pictures: Path) -> Iterator[Screen]:
    require(TOOLS)
    with ExitStack() as stack:

        def start(*command: str, **variables: str) -> subprocess.Popen[str]:
            process = subprocess.Popen(
                command,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | variables,
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        # Xvfb picks a free display, and prints its number once it is ready.
        server = start("Xvfb", "-displayfd", "1", "-screen", "0", _SIZE, "-nolisten", "tcp", "-noreset")
        number = server.stdout.readline().strip() if server.stdout else ""
        expect(number, "Xvfb did not start")
        screen = Screen(f":{number}", pictures)
        start("openbox", DISPLAY=screen.display)
        wait_for("the window manager", screen.is_managed)
        yield screen
