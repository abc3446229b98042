"""Parses the command line, and turns errors into one line and an exit status."""

import argparse
import importlib
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from radius2_qt.cli.stopping import Stopped
from radius2_qt.errors import Radius2Error, excerpt
from radius2_qt.version import __version__

#: Modules of this package, each with `SUMMARY`, `EXAMPLES`, `add_arguments(parser)` and `perform(request)`.
#: They are imported only when named, so that the window does not wait for them.
COMMANDS = ("run", "inspect", "identify", "sweep", "census", "collide", "compile")

_EXAMPLES = """\
radius2                       open the window on a seeded soup
radius2 gun.rle               open the window on a pattern
radius2 run --random 0.2 --seed 1 --generations 1000 --json
radius2 inspect gun.rle 10 4
radius2 run --help            more about one command"""


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, examples: str, usage: str | None = None) -> None:
        epilog = "examples:\n" + "".join(f"  {line}\n" for line in examples.splitlines())
        formatter = argparse.RawDescriptionHelpFormatter
        # No abbreviations: a script that used one would break when a new option made it ambiguous.
        super().__init__(prog, usage, description, epilog, formatter_class=formatter, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"radius2: {excerpt(message, 300)} (see {self.prog} --help)\n")


def parse(words: list[str]) -> argparse.Namespace:
    """`command` is None in a request for the window."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may lack "×" or a letter of a file's name
    if words and words[0] in COMMANDS:
        command = _command(words[0])
        parser = _Parser(f"radius2 {words[0]}", command.SUMMARY, command.EXAMPLES)
        command.add_arguments(parser)
        return parser.parse_args(words[1:], argparse.Namespace(command=command))

    listed = COMMANDS if {"-h", "--help"} & set(words) else ()
    commands = "".join(f"\n  {name:10}{_command(name).SUMMARY}" for name in listed)
    description = f"Game of Life: Second Thought: Radius Two.\n\ncommands, which need no display:{commands}"
    parser = _Parser("radius2", description, _EXAMPLES, "radius2 [FILE ...]\n       radius2 COMMAND ...")
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="patterns to open in tabs, or - for standard input"
    )
    parser.add_argument("--version", action="version", version=f"radius2 {__version__}")
    parser.add_argument("-platform", metavar="NAME", help="the Qt platform, such as xcb or wayland")
    request, surplus = parser.parse_known_args(words, argparse.Namespace(command=None))
    first, *others = request.files or ["-"]
    if (surplus or others) and first != "-" and not Path(first).exists():
        parser.error(f"unknown command '{first}': choose from {', '.join(COMMANDS)}")
    if surplus:
        parser.error(f"unrecognized arguments: {' '.join(surplus)}")
    return request


def _command(name: str) -> ModuleType:
    return importlib.import_module(f"radius2_qt.cli.{name}")


def perform(request: argparse.Namespace) -> int:
    try:
        request.command.perform(request)
        if sys.stdout:
            sys.stdout.flush()
    except Stopped as stop:
        _complain(str(stop))
        return stop.status
    except KeyboardInterrupt:
        _complain("interrupted")
        return 130
    except BrokenPipeError:  # as after `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (Radius2Error, OSError, MemoryError) as error:
        _complain(str(error) or "out of memory")
        return 2
    return 0


def _complain(message: str) -> None:
    with suppress(OSError):  # after SIGHUP the terminal is gone
        print(f"radius2: {excerpt(message, 600)}", file=sys.stderr)
