"""The table of the families of rules that run here, and the names of those that do not."""

import re
from functools import lru_cache

from radius2_qt.model.proposals import generations, history, life_like, names, wolfram
from radius2_qt.model.proposals.larger_than_life import notation as larger_than_life
from radius2_qt.model.proposals.proposal import Proposal
from radius2_qt.model.proposals.rule_table import proposal as rule_table

#: In the order in which they are offered, and in which they are asked to read a text.
FAMILIES = [
    life_like.SQUARES,
    history.FAMILY,
    generations.FAMILY,
    larger_than_life.FAMILY,
    life_like.HEXAGONS,
    life_like.CROSSES,
    wolfram.FAMILY,
    rule_table.FAMILY,
]

_ANY = r"[0-9aceijknqrtwyzomp-]*"  # counts, with the letters of either grid
_BOTH = rf"[bs]?{_ANY}(?:[/_]?[bs]{_ANY}|/{_ANY})?"
_OTHERS = [
    (rf"(?=.*[0-9]){_BOTH}(/[0-9]+)?ht?(history|super)?", "hexagonal"),
    (r"b[0-9xyz]*/?s[0-9xyz]*l[eiov]?|[0-9xyz]*/[0-9xyz]*/[0-9]+l[eiov]?", "triangular"),
    (r"r[0-9]+b[0-9t]+s[0-9t]+", "spelling of a Larger than Life"),
    (r"w(1?[0-9]{1,2}|2[0-4][0-9]|25[0-5])", "odd-numbered Wolfram"),
    (r"m(s,d)?[0-9]+([,;][0-9]+){15}", "Margolus"),
    (r"3d[0-9,.]*/[0-9,.]*[fceh]?", "three-dimensional"),
    (rf"{_BOTH}\|{_BOTH}", "alternating"),
    (r".+investigator", "Investigator"),
    (r"jvn29|nobili32|hutton32", "von Neumann machine"),
]


@lru_cache(maxsize=16)
def read(text: str) -> Proposal | None:
    """None if the text, which has no spaces, is in no family's notation."""
    return next(filter(None, (family.read(text) for family in FAMILIES)), None)


@lru_cache(maxsize=16)
def text_of(name: str) -> str | None:
    """The rule with this name, whatever its case and spacing."""
    offered = (
        text for family in FAMILIES for known, text in family.well_known.items() if names.match(known, name)
    )
    return names.text_of(name) or next(offered, None)


def well_known() -> dict[str, list[str]]:
    """The names of each rule that runs here and has any, by its text, with the usual one first."""
    offered = {text: [name] for family in FAMILIES for name, text in family.well_known.items()}
    return offered | {text: known for text, known in names.BY_RULE.items() if not unsupported(text)}


def unsupported(text: str) -> str | None:
    """What kind of rule the text is, if it is one that only other programs run."""
    if len(text) > 400:  # no rule is, and the patterns would take long to say so
        return None
    return next((family for pattern, family in _OTHERS if re.fullmatch(pattern, text.lower())), None)
