"""Checks on what a script passes in. Each gives the value as the layers below expect it."""

import os
from collections.abc import Collection
from operator import index
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from radius2_qt.errors import ArgumentError, Radius2Error, quotable
from radius2_qt.formats.common.rule_text import split_grid
from radius2_qt.formats.io.safe_write import file_path
from radius2_qt.model.field import Field
from radius2_qt.model.rule import Rule

T = TypeVar("T")
FileName = str | os.PathLike[str]


def as_rule(value: object, default: T) -> Rule | T:
    if value is None:
        return default
    if isinstance(value, str):
        return Rule.parse(value)
    if not isinstance(value, Rule):
        raise ArgumentError.expected("rule", "a Rule or its text, such as 'B3/S23'", value)
    return value


def as_field(value: object, default: T) -> Field | T:
    if value is None:
        return default
    if isinstance(value, str):
        return Field.parse(value)
    if not isinstance(value, Field):
        raise ArgumentError.expected("field", "a Field or its text, such as 'torus:160x160'", value)
    return value


def as_rule_and_field(rule: object, field: object) -> tuple[Rule | None, Field | None]:
    rule, field = as_overrides(rule, field)
    return as_rule(rule, None), field


def as_overrides(rule: object, field: object) -> tuple[Rule | str | None, Field | None]:
    """A rule's text may end in a grid. The rest stays text, as it may name a table that a file brings."""
    rule, grid = split_grid(rule) if isinstance(rule, str) else (rule, None)
    chosen = as_field(field, grid)
    if grid and grid != chosen:
        raise Radius2Error(f"the rule ends in the grid {grid}, but the field is {chosen}: give only one")
    return rule if isinstance(rule, str) else as_rule(rule, None), chosen


def as_text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise ArgumentError.expected(name, "text", value)
    return value


def as_choice(name: str, value: object, choices: Collection[str]) -> str:
    if not (isinstance(value, str) and value in choices):
        raise ArgumentError.expected(name, f"one of {', '.join(choices)}", value)
    return value


def as_flag(name: str, value: object) -> bool:
    if not (isinstance(value, int | np.integer | np.bool_) and value in (0, 1)):
        raise ArgumentError.expected(name, "True or False", value)
    return bool(value)


def as_integer(name: str, value: Any) -> int:
    """A float is refused even if it is whole, since a large one has already lost digits."""
    try:
        return index(value)
    except TypeError:
        raise ArgumentError.expected(name, "an integer", value) from None


def as_count(name: str, value: object, least: int, most: int) -> int:
    number = as_integer(name, value)
    if not least <= number <= most:
        raise ArgumentError.expected(name, f"from {least:,} to {most:,}", number)
    return number


def as_integers(name: str, value: Any, shape: str) -> tuple[int, ...]:
    """`shape` names them, as in "(x, y)"."""
    try:
        numbers = tuple(map(index, value))
    except TypeError:
        numbers = ()
    if len(numbers) != shape.count(",") + 1:
        raise ArgumentError.expected(name, f"the integers {shape}", value)
    return numbers


def as_share(name: str, value: Any) -> float:
    try:
        if 0 <= value <= 1:
            return float(np.asarray(value).item())
    except (TypeError, ValueError):
        raise ArgumentError.expected(name, "a number from 0 to 1", value) from None
    raise Radius2Error(f"{name} {quotable(value)} is not between 0 and 1")


def as_path(name: str, value: object) -> Path:
    return Path(_file_name(name, value))


def as_output(name: str, value: object) -> Path:
    return file_path(_file_name(name, value))


def _file_name(name: str, value: object) -> str:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str):
        raise ArgumentError.expected(name, "a file's name", value)
    return text
