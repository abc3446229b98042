"""The arguments, input and output that subcommands share."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from radius2_qt.errors import Radius2Error, excerpt
from radius2_qt.formats.pattern import Pattern
from radius2_qt.formats.reading import read_file, read_stream
from radius2_qt.formats.safe_write import check_writable
from radius2_qt.model.field import Field
from radius2_qt.model.rule import Rule
from radius2_qt.progress import Poll

FILE_HELP = "a pattern file or an exported PNG, or - for standard input"


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """An argument type."""

    def parse(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise argparse.ArgumentTypeError(f"'{excerpt(text)}' is not a whole number") from None
        if number < least or (most is not None and number > most):
            wanted = f"{least} or more" if most is None else f"between {least} and {most:,}"
            raise argparse.ArgumentTypeError(f"{excerpt(text)} is not {wanted}")
        return number

    return parse


def add_rule_and_field(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rule", metavar="R", help="such as B3/S23 or B3/S23/Loss5/Crowd12; overrides the file's"
    )
    parser.add_argument(
        "--field", metavar="F", help="torus:WxH, walled:WxH or infinite; overrides the file's"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")


def rule_and_field(request: argparse.Namespace) -> tuple[Rule | None, Field | None]:
    rule, field = request.rule, request.field
    return None if rule is None else Rule.parse(rule), None if field is None else Field.parse(field)


def read_pattern(request: argparse.Namespace) -> Pattern:
    """With `--rule`, it does not matter if the file's own rule is one that we cannot run."""
    any_rule = request.rule is not None
    if request.file != "-":
        pattern = read_file(Path(request.file), any_rule=any_rule)
    elif sys.stdin:
        pattern = read_stream(sys.stdin.buffer, any_rule=any_rule)
    else:
        raise Radius2Error("there is no standard input to read")
    for notice in pattern.notices:
        print(f"radius2: note: {notice}", file=sys.stderr)
    return pattern


def check_outputs(*paths: Path | None) -> None:
    """Fail now, not after a long run."""
    seen = set()
    for path in filter(None, paths):
        check_writable(path)
        if path.resolve() in seen:
            raise Radius2Error(f"{path} is named for two outputs")
        seen.add(path.resolve())


def print_result(result: Mapping[str, object], as_json: bool) -> None:
    if as_json:
        print(json.dumps(result))
        return
    width = max(map(len, result))
    for name, value in result.items():
        if value is not None:
            print(f"{name.replace('_', ' '):{width}}  {value}")


@contextmanager
def progress_bar(description: str, total: int, unit: str) -> Iterator[Poll]:
    """A bar on standard error, which appears only if the work lasts more than a second."""
    from tqdm import tqdm

    is_terminal = bool(sys.stderr and sys.stderr.isatty())
    with tqdm(
        desc=description,
        total=total,
        unit=f" {unit}",
        unit_scale=True,
        delay=1,
        leave=False,
        mininterval=0.1 if is_terminal else 2,
        disable=sys.stderr is None,
    ) as bar:

        def poll(fraction: float) -> None:
            bar.update(round(fraction * total) - bar.n)

        yield poll
