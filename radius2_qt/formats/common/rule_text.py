"""A file's rule, which may end in a bounded grid: `B3/S23:T160,160`."""

import re
from dataclasses import dataclass

from radius2_qt.errors import Radius2Error, excerpt
from radius2_qt.formats.common.limits import longest_rule
from radius2_qt.model.field import Edges, Field
from radius2_qt.model.grids.notation import read_suffix, suffix_of
from radius2_qt.model.proposals.rule_table.search import MissingTableError, RuleSearch, is_table_name
from radius2_qt.model.rule import LIFE, Rule, UnsupportedRuleError


class ForeignRuleError(Radius2Error):
    """The file's cells can be read, with `any_rule`, but its rule cannot be run."""


@dataclass(frozen=True)
class FileRule:
    """A file's rule and grid, or why they cannot be run.

    The refusal is raised only after the cells are read: they may show a worse fault.
    """

    name: str = ""
    rule: Rule | None = None
    field: Field | None = None
    refusal: str = ""
    #: Whether the refusal names a family or a table. If so, it also serves for a cell with a third state.
    names_family: bool = False
    grid_refusal: str = ""
    #: The cause of the refusal, if that is the lack of a table.
    missing: MissingTableError | None = None

    @classmethod
    def parse(cls, text: str, search: RuleSearch) -> "FileRule":
        name, _, grid = (part.strip() for part in text[: longest_rule(text)].partition(":"))
        rule, refusal, names_family, missing = None, "", False, None
        try:
            rule = _parse_rule(name, search) if name else None
        except Radius2Error as error:
            refusal, names_family = str(error), isinstance(error, UnsupportedRuleError) or is_table_name(name)
            missing = error if isinstance(error, MissingTableError) else None
        try:
            field = _parse_grid(grid, rule.proposal.least_side if rule else 0) if grid else None
        except Radius2Error as error:
            return cls(name, rule, None, refusal, names_family, str(error), missing)
        return cls(name, rule, field, refusal, names_family, missing=missing)

    @property
    def top_state(self) -> int:
        """The highest state that its cells may have."""
        return len((self.rule or LIFE).proposal.states) - 1

    def multi_state_error(self, line: int, state: int) -> Radius2Error:
        """For a cell on this line whose state is above `top_state`."""
        if self.names_family:
            return self.missing or Radius2Error(self.refusal)
        if self.name and not self.rule:
            return Radius2Error(f"unsupported multi-state rule {excerpt(self.name)}")
        rule = (self.rule or LIFE).short_text
        return Radius2Error(f"unsupported multi-state cell on line {line}: rule {rule} has no state {state}")


def rule_text(rule: Rule, field: Field | None) -> str:
    return str(rule) + (suffix_of(field) if field else "")


def split_grid(text: str) -> tuple[str, Field | None]:
    """The rule's own text, and the field that it ends in, as in `B3/S23:T160,160`."""
    name, _, grid = text.partition(":")
    return (name, _parse_grid(grid.strip())) if grid.strip() else (text, None)


def _parse_rule(name: str, search: RuleSearch) -> Rule:
    if re.search(r"[0-9](?:-?\s++|\s++-\s*+)[0-9]", name):  # the second number belongs to something else
        raise Radius2Error(f"invalid rule '{excerpt(name)}' (it has a space among its counts)")
    return Rule.parse(name, search)


def _parse_grid(text: str, least_side: int = 0) -> Field:
    """Under a rule that has a least side, Golly raises each side to that, even an infinite one."""
    try:
        if shape := read_suffix(text):
            if least_side:
                edges = Edges.WALLED if text[0] in "Pp" else Edges.TORUS if text[0] in "Tt" else shape.edges
                width, height = (max(side, least_side) for side in (shape.width, shape.height))
                shape = shape._replace(edges=edges, width=width, height=height)
            return Field(**shape._asdict())
    except Radius2Error as error:
        raise Radius2Error(f"unsupported grid :{excerpt(text)} ({error})") from None
    raise Radius2Error(f"invalid grid :{excerpt(text)} (write it like :T160,160 or :P80,50)")
