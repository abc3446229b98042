"""`radius2 census`: run many starts on the infinite plane, and count what they leave."""

import argparse

from radius2_qt.api import census as api
from radius2_qt.cli import common, laboratory
from radius2_qt.formats.pattern import Pattern
from radius2_qt.formats.writing import rle_text
from radius2_qt.lab import starts
from radius2_qt.lab.census import Census, ranked
from radius2_qt.lab.census_table import census_rows, growth_in_words, start_text
from radius2_qt.lab.experiment import Json
from radius2_qt.model.cells.soup import DEFAULT_SEED
from radius2_qt.model.cells.symmetric_soup import NO_SYMMETRY, SYMMETRIES
from radius2_qt.model.rule import RADIUS_TWO

SUMMARY = "Run many small starts, and count the objects that they leave."
EXAMPLES = """\
radius2 census --exhaustive --size 4x4
radius2 census --rule B3/S23 --soups 1000 --seed 1 --size 16x16 --json
radius2 census --soups 10000 --size 4x4 --symmetry all --density 0.4
radius2 census --soups 1000000 --seed 7 --out long.json --csv objects.csv"""

_ROWS_SHOWN = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--rule", default=str(RADIUS_TWO), metavar="R", help="such as B3/S23 (default %(default)s)")
    kind = parser.add_mutually_exclusive_group(required=True)
    soups, seed = common.whole_number(1, starts.MAX_SOUPS), common.whole_number(0, starts.MAX_SEED)
    kind.add_argument("--soups", type=soups, metavar="N", help="run this many soups")
    kind.add_argument("--exhaustive", action="store_true", help="run every pattern that fits, up to symmetry")
    add("--seed", type=seed, metavar="N", help=f"the soups' seed (default {DEFAULT_SEED})")
    sizes = "default {}x{}, or {}x{} if exhaustive".format(*starts.SOUP_SIZE, *starts.EXHAUSTIVE_SIZE)
    add("--size", metavar="WxH", help=f"the box that a start fills, before it is repeated ({sizes})")
    names = f"{', '.join(SYMMETRIES)}, or {starts.ALL_SYMMETRIES} for each in turn"
    add("--symmetry", metavar="NAME", help=f"how the box is repeated: {names} (default {NO_SYMMETRY})")
    add("--density", type=float, metavar="D", help=f"the share that is alive (default {starts.SOUP_DENSITY})")
    first = common.whole_number(0, starts.MAX_SOUPS)
    add("--first", type=first, metavar="K", help="begin with the seed's soup number K (default 0)")
    add("--escapes", action="store_true", help="also count what gets clear of the starts that explode")
    add("--exploded", action="store_true", help="also list the smallest starts that exploded, as RLE")
    add("--csv", type=common.output_file, metavar="FILE", help="save a row for each object")
    laboratory.add_arguments(parser)


def perform(request: argparse.Namespace) -> None:
    lists_exploded = vars(request).pop("exploded")  # only a matter of what is printed
    result = laboratory.perform(api.census, request)
    census, summary = result.experiment, result.as_json()
    if request.json:
        exploded = {"exploded_starts": _exploded_as_json(census)} if lists_exploded else {}
        common.print_result(summary | exploded, as_json=True)
        return
    totals = {name: value for name, value in summary.items() if name not in ("objects", "escapes")}
    common.print_result(totals, as_json=False)
    if census.objects:
        _print_table(census)
    if census.escapes is not None:
        _print_escapes(census)
    if lists_exploded:
        _print_exploded(census)


def _print_table(census: Census) -> None:
    lines = [("count", "share", "apgcode", "name", "a start that makes it")]
    for row in census_rows(census, _ROWS_SHOWN):
        name, start = row.facts.name or row.facts.kind, start_text(census, row.occurrences)
        lines.append((f"{row.occurrences.times:,}", f"{row.share:.2%}", row.facts.apgcode, name, start))
    common.print_table(lines, numbers=2, widest=30)
    if (rarer := len(census.objects) - _ROWS_SHOWN) > 0:
        print(f"and {rarer:,} rarer, which --json and --csv list")


def _exploded_as_json(census: Census) -> list[Json]:
    return [
        {"start": rle_text(Pattern.from_state(census.start_of(explosion))), "growth": explosion.growth_rate}
        for explosion in census.explosions
    ]


def _print_exploded(census: Census) -> None:
    print("\nThe smallest starts that exploded:" if census.explosions else "\nNo start exploded.")
    for explosion in census.explosions:
        print(f"  {start_text(census, explosion)}  {growth_in_words(explosion)}".rstrip())


def _print_escapes(census: Census) -> None:
    print("\nFrom the starts that exploded:" if census.escapes else "\nNothing got clear of an explosion.")
    for name, occurrences in ranked(census.escapes or {})[:_ROWS_SHOWN]:
        print(f"{occurrences.times:>9,}  {name:24}  {start_text(census, occurrences)}")
