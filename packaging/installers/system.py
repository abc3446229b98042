"""What Qt needs from a Linux system, and how to get it."""

import ctypes
import os
import shlex
import shutil
import sys
from pathlib import Path

from installers.tools import Stop, output, say

# The libraries that Qt's wheels load but do not carry, each with its Debian package.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libbrotlidec.so.1": "libbrotli1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libzstd.so.1": "libzstd1",
}
FONT_PACKAGE = "fonts-dejavu-core"


def provide_qt_libraries() -> None:
    """Install what is missing if we are root; otherwise stop, with the command that would."""
    if sys.platform != "linux":
        return
    libraries = [name for name in QT_LIBRARIES if not _loads(name)]
    needs_font = not _has_font()
    if libraries or needs_font:
        _install(install_commands(libraries, needs_font), "Qt's system libraries or a font")


def install_commands(libraries: list[str], needs_font: bool) -> list[list[str]]:
    """The commands with which this system's package manager provides `libraries`."""
    if shutil.which("apt-get"):
        return _apt([QT_LIBRARIES[name] for name in libraries] + [FONT_PACKAGE] * needs_font)
    by_file_name = [f"{name}()(64bit)" for name in libraries]
    if shutil.which("dnf"):
        return [["dnf", "install", "-y", *by_file_name, *["dejavu-sans-fonts"] * needs_font]]
    if shutil.which("zypper"):
        return [["zypper", "install", "-y", *by_file_name, *["dejavu-fonts"] * needs_font]]
    if shutil.which("pacman"):
        return [["pacman", "-S", "--needed", "--noconfirm", "qt6-base", *["ttf-dejavu"] * needs_font]]
    raise Stop(f"Qt needs these from your system: {', '.join(libraries + ['a font'] * needs_font)}")


def install_debian_packages(packages: list[str], purpose: str) -> None:
    if not shutil.which("apt-get"):
        raise Stop(f"this system lacks {purpose}")
    _install(_apt(packages), purpose)


def _apt(packages: list[str]) -> list[list[str]]:
    return [["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends", *packages]]


def _install(commands: list[list[str]], purpose: str) -> None:
    if os.geteuid() != 0:
        line = " && ".join(f"sudo {shlex.join(command)}" for command in commands)
        raise Stop(f"this system lacks {purpose}. Run this, then try again:\n\n    {line}\n")
    say(f"Installing {purpose}")
    for command in commands:
        output(*command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _has_font() -> bool:
    if shutil.which("fc-list"):
        return bool(output("fc-list"))
    return any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]"))
