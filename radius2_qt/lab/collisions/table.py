"""A search's collisions in words, for the window's table, the terminal and CSV."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from radius2_qt.analysis.objects.ending import Ending
from radius2_qt.errors import excerpt
from radius2_qt.lab.collisions.plan import CollisionPlan, rounded
from radius2_qt.lab.collisions.search import Collision, CollisionSearch
from radius2_qt.lab.csv_table import csv_bytes
from radius2_qt.number_text import counted
from radius2_qt.progress import CancelCheck, never_cancel

#: The kinds of result that a builder looks for.
RESULTS: dict[str, Callable[[Collision], bool]] = {
    "nothing": lambda found: found.ending.fate == "settled" and not found.ending.objects,
    "one": lambda found: sum(times for _, times in found.ending.objects) == 1,
    "ship": lambda found: found.ending.has_ship,
    "restored": lambda found: found.restored,
    "restored-ship": lambda found: found.restored and found.ending.has_ship,
    "growth": lambda found: found.ending.growth_rate is not None,
    "unsettled": lambda found: found.ending.fate != "settled",
}

_CATALYSTS_NAMED = 4
_COLUMNS = ("number", "fate", "leaves", "objects", "restored", "catalyst", "count", "start")

# A live table asks for the same words again and again.
_ending_in_words = lru_cache(maxsize=2**16)(Ending.in_words)
_name_of = lru_cache(maxsize=2**12)(CollisionPlan.name_of)


@dataclass(frozen=True)
class CollisionRow:
    #: Its place in the order of the search, from 1.
    number: int
    collision: Collision
    leaves: str
    #: A name, or empty.
    catalyst: str

    @property
    def title(self) -> str:
        return f"Collision {self.number} ({excerpt(self.leaves)})"

    def mentions(self, words: str) -> bool:
        """Whether these lower-case words are in the name or the apgcode of something that it leaves."""
        return words in self.leaves.casefold() or any(
            words in code for code, _ in self.collision.ending.objects
        )

    @property
    def remark(self) -> str:
        """Which of the objects that stay in place have come back."""
        catalyst = self.catalyst and f"catalyst: {self.catalyst}"
        return "; ".join(filter(None, (catalyst, "all back in place" if self.collision.restored else "")))


@dataclass(frozen=True)
class CollisionTable:
    title: str
    details: str
    #: The fewest objects first, then those that leave nothing, then those that do not settle.
    rows: list[CollisionRow]

    def __bool__(self) -> bool:
        return bool(self.rows)


def collision_table(search: CollisionSearch, check_cancel: CancelCheck = never_cancel) -> CollisionTable:
    """Raises `Radius2Error` if there is more to do, and it cannot be done."""
    plan, rows = search.plan, []
    title, details = search_in_words(search)
    if search.done < search.total:
        size = plan.size(check_cancel)
        if search.done > search.total / 10:  # by now the work itself is the better guide
            size = max(rounded(search.tried * search.total / search.done), search.tried)
        details = f"About {size:,} starts in all  ·  {details}"
    for number, found in enumerate(search.collisions, 1):
        check_cancel()
        catalyst = "" if found.catalyst is None else _name_of(plan, plan.catalysts[found.catalyst])
        rows.append(CollisionRow(number, found, _ending_in_words(found.ending, plan.rule), catalyst))
    return CollisionTable(title, details, sorted(rows, key=_simplicity))


def _simplicity(row: CollisionRow) -> tuple[bool, bool, int, str]:
    ending = row.collision.ending
    objects = sum(times for _, times in ending.objects)
    return ending.fate != "settled", not objects, objects, row.leaves


def search_in_words(search: CollisionSearch) -> tuple[str, str]:
    """A title, and the details."""
    plan = search.plan
    names = Counter(map(plan.name_of, plan.objects))  # not cached: equal plans may have other given names
    objects = " + ".join(name if times == 1 else f"{times} × {name}" for name, times in names.items())
    if plan.catalysts:
        objects += " with a catalyst"
    if plan.symmetric:
        objects += " and their symmetric copies"
    found = counted(len(search.collisions), "collision" if plan.count == 2 else "different result")
    details = [f"{counted(search.tried, 'start')} tried"]
    if search.done and not search.tried and plan.count > 2:
        details = ["In the steps done, the first objects miss each other"]
    if not plan.catalysts and (misses := search.tried - sum(each.times for each in search.collisions)):
        details[0] += f", of which {misses:,} missed"
    if plan.catalysts:
        named = [_name_of(plan, text) for text in plan.catalysts[:_CATALYSTS_NAMED]]
        more = len(plan.catalysts) - len(named)
        details.append(f"catalysts: {', '.join(named)}{f' and {more:,} more' if more else ''}")
    if plan.count > 2:
        details.append(f"each joins in within {counted(plan.within, 'generation')}")
    if plan.samples:
        details.append(f"{counted(plan.samples, 'sample')} with seed {plan.seed}")
    return f"{found} of {objects} under {plan.rule.short_text}", "  ·  ".join(details)


def collisions_csv(table: CollisionTable) -> bytes:
    """No text begins like a formula: each is a name of ours, an apgcode or RLE."""

    def values(row: CollisionRow) -> tuple[object, ...]:
        found = row.collision
        codes = " ".join(code for code, times in found.ending.objects for _ in range(times))
        result = found.ending.fate, row.leaves, codes, int(found.restored)
        return row.number, *result, row.catalyst, found.times, found.start

    return csv_bytes(_COLUMNS, map(values, table.rows))
