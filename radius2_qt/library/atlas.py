"""Which objects the atlas has. They are read from its page and lists, so the two cannot disagree."""

import csv
import re
from collections import defaultdict
from dataclasses import replace
from functools import cache

from radius2_qt.assets import manual_folder
from radius2_qt.library.manual import pages
from radius2_qt.model.rule import RADIUS_TWO, Rule

_LISTS = ("oscillators.csv", "syntheses.csv")
_APGCODE = re.compile(r"`(x[spq]\d+_\w+)`")
_RANGES = re.compile(r"\| (\d+)(?:–(\d+))? \| (\d+)(?:–(\d+))? \|$")


def is_in_atlas(apgcode: str, rule: Rule) -> bool:
    """A row that ends in ranges of loss and crowding holds for those, and the rest for the default rule."""
    return replace(rule, loss=RADIUS_TWO.loss, crowding=RADIUS_TWO.crowding) == RADIUS_TWO and any(
        rule.loss in losses and rule.crowding in crowdings for losses, crowdings in _listed().get(apgcode, ())
    )


def atlas_list(name: str) -> list[dict[str, str]]:
    """The rows of a CSV file that the atlas links to."""
    return list(csv.DictReader((manual_folder() / name).read_text("utf-8").splitlines()))


@cache
def _listed() -> dict[str, list[tuple[range, range]]]:
    listed = defaultdict(list)
    in_lists = [f"`{row['apgcode']}`" for name in _LISTS for row in atlas_list(name)]
    for line in pages()["atlas.md"].markdown.splitlines() + in_lists:
        found = _RANGES.search(line)
        ends = found.groups() if found else (str(RADIUS_TWO.loss), None, str(RADIUS_TWO.crowding), None)
        for apgcode in _APGCODE.findall(line):
            listed[apgcode].append((_range(*ends[:2]), _range(*ends[2:])))
    return listed


def _range(first: str, last: str | None) -> range:
    return range(int(first), int(last or first) + 1)
