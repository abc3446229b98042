"""`radius2 collide`: try every way in which objects meet, and list what each leaves."""

import argparse
import warnings
from itertools import compress
from typing import Any

from radius2_qt.api import collide as api
from radius2_qt.cli import common, laboratory
from radius2_qt.errors import Radius2Warning
from radius2_qt.lab.collisions.plan import MAX_SAMPLES, MAX_WITHIN, USUAL_WITHIN
from radius2_qt.lab.collisions.table import RESULTS, CollisionRow, collision_table
from radius2_qt.lab.starts import MAX_SEED
from radius2_qt.model.cells.soup import DEFAULT_SEED
from radius2_qt.model.rule import RADIUS_TWO

SUMMARY = "Try every way in which objects meet, and list what each leaves."
EXAMPLES = """\
radius2 collide glider glider --rule B3/S23
radius2 collide xq4_153 target.rle --json
radius2 collide glider glider glider --within 16 --only one --out three.json
radius2 collide glider --catalysts block boat "eater 1"
radius2 collide herschel --rule B3/S23 --catalysts block "eater 1" --csv found.csv"""

_ROWS_SHOWN = 500
_WORTH_A_NOTE = 100_000  # starts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("objects", nargs="+", metavar="OBJECT", help="a pattern file, an apgcode or a name in the library")
    add("--rule", metavar="R", help=f"such as B3/S23 (default: the files' own, or else {RADIUS_TWO})")
    add("--catalysts", nargs="+", metavar="C", help="add one of these, and keep the starts that restore it")
    add("--symmetric", action="store_true", help="add turned and mirrored copies of each collision")
    late = f"a third object or a catalyst joins in within G generations (default {USUAL_WITHIN})"
    add("--within", type=common.whole_number(1, MAX_WITHIN), metavar="G", help=late)
    drawn = "try the last object on N random reactions of the others, and not on all"
    add("--samples", type=common.whole_number(1, MAX_SAMPLES), metavar="N", help=drawn)
    add("--seed", type=common.whole_number(0, MAX_SEED), metavar="N", help=f"theirs (default {DEFAULT_SEED})")
    add("--only", choices=RESULTS, metavar="KIND", help=f"print one kind of result: {', '.join(RESULTS)}")
    add("--csv", type=common.output_file, metavar="FILE", help="save a row for each collision")
    laboratory.add_arguments(parser)


def perform(request: argparse.Namespace) -> None:
    result = laboratory.perform(_collide, request)
    table = collision_table(result.experiment)
    is_shown = [not request.only or RESULTS[request.only](row.collision) for row in table.rows]
    rows = list(compress(table.rows, is_shown))
    if request.json:
        listed = list(map(vars, compress(result.collisions, is_shown)))
        common.print_result(result.as_json() | {"collisions": listed}, as_json=True)
        return
    print(table.title, table.details, sep="\n")
    if rows:
        _print_rows(rows, has_counts=result.experiment.plan.count > 2)


def _collide(
    csv: object, out: object, jobs: object, scheduler: object, only: str, **plan: Any
) -> api.CollideResult:
    with warnings.catch_warnings(record=True, action="always", category=Radius2Warning) as notices:
        planned = api.plan_of(**plan)
    notes = [str(notice.message) for notice in notices]
    if (size := planned.size()) >= _WORTH_A_NOTE:
        notes.append(f"this search has about {size:,} starts")
    common.print_notes(notes)
    return api.run_plan(planned, csv, out, jobs, scheduler)


def _print_rows(rows: list[CollisionRow], *, has_counts: bool) -> None:
    lines: list[tuple[str, ...]] = [("number", "count", "leaves", "start")]
    for row in rows[:_ROWS_SHOWN]:
        found = row.collision
        leaves = f"{row.leaves} ({row.remark})" if row.remark else row.leaves
        lines.append((str(row.number), f"{found.times:,}", leaves, found.start))
    if not has_counts:
        lines = [(number, *rest) for number, _, *rest in lines]
    common.print_table(lines, numbers=1 + has_counts, widest=50)
    if (more := len(rows) - _ROWS_SHOWN) > 0:
        print(f"and {more:,} more, which --json and --csv list")
