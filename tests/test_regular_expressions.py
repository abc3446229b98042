"""Before 3.11.5, Python matches `(?:...)*+` wrongly, and Debian 12 has 3.11.2.

A repeat that fails part of the way keeps what it had read. An atomic group gives that back, so every
group with a possessive quantifier is written `(?>...)*+`, which means the same.
"""

import ast
import re
from pathlib import Path

import radius2_qt

_PART = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\((?:\?.)?|\)(?:[*+?]\+|\{[^}]*\}+\+)?")


def unsafe_groups(expression):
    openings = []
    for part in _PART.finditer(expression):
        if part[0].startswith("("):
            openings.append(part)
        elif part[0].startswith(")") and openings:
            opening = openings.pop()
            if part[0] != ")" and opening[0] != "(?>":
                yield opening


def test_unsafe_groups_are_found():
    assert [group.start() for group in unsafe_groups(r"(?>a)*+(?:b[)]\)(c)+){1,2}+(?:d)*")] == [7]


def test_every_possessive_group_is_atomic():
    unsafe = []
    for path in Path(radius2_qt.__file__).parent.rglob("*.py"):
        if re.search(r"[)}][*+?]?\+", source := path.read_text("utf-8")):
            texts = (
                each for each in ast.walk(ast.parse(source)) if isinstance(each, ast.Constant | ast.JoinedStr)
            )
            unsafe += [(path.name, text.lineno) for text in texts if any(unsafe_groups(_spelling(text)))]
    assert not unsafe


def _spelling(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(part.value if isinstance(part, ast.Constant) else "0" for part in node.values)
    return node.value.decode("latin-1") if isinstance(node.value, bytes) else str(node.value)
