"""The arguments, input and output that subcommands share."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO

from radius2_qt.api.arguments import as_overrides, as_rule_and_field
from radius2_qt.errors import Radius2Error, TooLargeError
from radius2_qt.formats import read
from radius2_qt.formats.common import b0
from radius2_qt.formats.common.labels import info_on
from radius2_qt.formats.io.safe_write import file_path
from radius2_qt.formats.pattern import Info
from radius2_qt.formats.rle3 import CubePattern
from radius2_qt.formats.writing import check_extension, export_notices, macrocell_beside, write
from radius2_qt.model.cube.field import CubeField
from radius2_qt.model.cube.rule import CubeRule
from radius2_qt.model.cube.state import CubeState
from radius2_qt.model.field import Field
from radius2_qt.model.rule import Rule
from radius2_qt.model.state import State
from radius2_qt.number_text import parse_number

FILE_HELP = "a pattern file, a zip or an exported PNG, or - for standard input"


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """An argument type."""

    def parse(text: str) -> int:
        try:
            return parse_number(text, least, most)
        except Radius2Error as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return parse


def output_file(name: str) -> Path:
    """An argument type."""
    try:
        return file_path(name)
    except Radius2Error as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_rule_and_field(parser: argparse.ArgumentParser, *, cubes: bool = False) -> None:
    rules, fields = (
        "such as B3/S23, B3/S23/Loss5/Crowd12 or WireWorld",
        "torus:WxH, walled:WxH, infinite, or another grid such as klein:WxH, tube:0xH or Golly's :S30",
    )
    if cubes:
        rules += " (in 3D: R=(6,6,7,5), 5766 or 3D5..7/6)"
        fields += " (in 3D: torus:NxNxN or walled:NxNxN)"
    parser.add_argument("--rule", metavar="R", help=f"{rules}; overrides the file's")
    parser.add_argument("--field", metavar="F", help=f"{fields}; overrides the file's")
    parser.add_argument(
        "--b0",
        choices=b0.MEANINGS,
        help="how a file under B0 stores its cells, if that is in doubt: literal is an earlier release's way",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")


def rule_and_field(request: argparse.Namespace) -> tuple[Rule | None, Field | None]:
    return as_rule_and_field(request.rule, request.field)


def cube_rule_and_field(request: argparse.Namespace) -> tuple[CubeRule | None, CubeField | None]:
    rule, field = request.rule, request.field
    return None if rule is None else CubeRule.parse(rule), None if field is None else CubeField.parse(field)


def names_a_cube(request: argparse.Namespace) -> bool:
    return CubeRule.is_named_by(request.rule or "") or CubeField.is_named_by(request.field or "")


def read_start(request: argparse.Namespace) -> tuple[State | CubeState, Info]:
    """With `--rule`, it does not matter if the file's own rule is one that we cannot run."""
    is_cube = names_a_cube(request)
    rule, field = (None, None) if is_cube else as_overrides(request.rule, request.field)
    try:
        pattern = read(
            _source(request.file), any_rule=request.rule is not None, rule=rule, b0_meaning=request.b0
        )
    except b0.AmbiguousB0Error as error:
        raise Radius2Error(f"{error}: choose with --b0 golly or --b0 literal") from None
    if pattern.is_partial and (out := getattr(request, "out", None)) and is_input(request, out):
        raise Radius2Error(f"{out} holds more than will be kept, which saving over it would lose")
    if isinstance(pattern, CubePattern):
        state = pattern.to_state(*cube_rule_and_field(request))
        print_notes(pattern.notices if request.field is None else pattern.omissions)
        return state, pattern.info
    if is_cube:
        raise Radius2Error("a 3D rule or field needs a 3D pattern (RLE3), and this file is not one")
    print_notes(pattern.notices)
    placed = pattern.to_state(field=field)
    return placed, info_on(placed, pattern)


def is_input(request: argparse.Namespace, path: Path) -> bool:
    # Not by name: on macOS, names that differ in case are one file, and `resolve` does not say so.
    return request.file not in (None, "-") and path.exists() and path.samefile(request.file)


def _source(file: str) -> Path | BinaryIO:
    if file != "-":
        return Path(file)
    if not sys.stdin:
        raise Radius2Error("there is no standard input to read")
    return sys.stdin.buffer


def save(path: Path, state: State | CubeState, info: Info) -> None:
    """A result that is too large for the format is saved as macrocell, and not thrown away."""
    try:
        write(path, state, info)
    except TooLargeError:
        if path.exists() and not path.is_file():  # a pipe or a device has no folder to write in
            raise
        asked, path = path, macrocell_beside(path)
        write(path, state, info)
        print_notes((f"the result is too large for {asked}, so it was saved as {path}",))


def check_saving(request: argparse.Namespace, state: State | CubeState) -> None:
    """Before a run: refuse an `--out` that cannot be saved to, and say if it would not run the same."""
    check_extension(request.out, state)
    notices = export_notices(request.out, state, may_step=request.generations > 0)
    if notices and is_input(request, request.out):
        raise Radius2Error(f"the pattern itself would not be saved whole: {notices[0]}")
    print_notes(notices)


def print_notes(notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"radius2: note: {notice}", file=sys.stderr)


def print_result(result: Mapping[str, object], as_json: bool) -> None:
    if as_json:
        print(json.dumps(result))
        return
    width = max(map(len, result))
    for name, value in result.items():
        if value is not None:
            print(f"{name.replace('_', ' '):{width}}  {value}")


def print_table(lines: Sequence[Sequence[str]], numbers: int, widest: int) -> None:
    """The first few columns are `numbers`, aligned right. A pipe gets one line for each row.

    On a terminal no column is wider than `widest`, and after a longer text the row goes on in the next line.
    """
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    if sys.stdout and sys.stdout.isatty():
        widths = [min(widest, width) for width in widths]
    print()
    for *texts, last in lines:
        line, indent = "", 0
        for column, (text, width) in enumerate(zip(texts, widths, strict=False)):
            indent += width + 2
            if len(text) > width:
                print(line + text)
                line = " " * indent
            else:
                line += (text.rjust if column < numbers else text.ljust)(width) + "  "
        print(line + last)
