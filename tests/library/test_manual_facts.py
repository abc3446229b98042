"""The menus, keys, commands, options, names and files that the manual mentions are the program's."""

import argparse
import importlib
import re
import shlex
from pathlib import Path

from radius2_qt import Field
from radius2_qt.cli.main import COMMANDS, parse
from radius2_qt.library.manual import pages
from radius2_qt.model.proposals import names
from radius2_qt.views.commands.table import GESTURES, MENUS, UNLISTED, ActionSpec

PROJECT = Path(__file__).parents[2]
README = (PROJECT / "README.md").read_text("utf-8")
MANUAL = "\n".join([README, *(page.markdown for page in pages().values())])
KEY = r"(?:(?:Ctrl|Shift|Alt)\+)+(?:\w+|\S)|\bF\d+\b"


def plain(text):
    return text.replace("&&", "\0").replace("&", "").replace("\0", "&").removesuffix("…")


def menu_paths(items, above=""):
    for item in filter(None, items):
        is_action = isinstance(item, ActionSpec)
        path = above + plain(item.text if is_action else item.title)
        yield path, item.keys.split() if is_action else []
        yield from () if is_action else menu_paths(item.items, f"{path} ▸ ")


KEYS_BY_PATH = dict(menu_paths(MENUS))
KEYS_BY_TEXT = {path.rpartition(" ▸ ")[2]: keys for path, keys in KEYS_BY_PATH.items() if keys} | {
    plain(action.text): action.keys.split() for actions in UNLISTED.values() for action in actions
}


def options_of(command):
    parser = argparse.ArgumentParser(add_help=False)
    importlib.import_module(f"radius2_qt.cli.{command}").add_arguments(parser)
    return set(re.findall(r"--[a-z0-9-]+", parser.format_usage()))


def test_each_menu_path_is_in_the_menus():
    paths = re.findall(r"\*\*(\w+ ▸ [^*]+)\*\*", MANUAL.replace("\n", " "))
    in_menus = [path for path in paths if path.split()[0] in KEYS_BY_PATH]
    assert len(in_menus) > 15
    assert [path for path in in_menus if path not in KEYS_BY_PATH] == []


def test_the_key_after_a_commands_name_is_that_commands():
    pairs = re.findall(r"\*\*(?:\w+ ▸ )*([^*▸]+)\*\*\s\((\S+?)\)", MANUAL)
    commands = [(text, key) for text, key in pairs if text in KEYS_BY_TEXT and text != "Step"]  # also a box
    assert len(commands) > 10
    assert [(text, key) for text, key in commands if key not in KEYS_BY_TEXT[text]] == []


def test_each_key_does_something():
    elsewhere = {"Shift+Enter", "Shift+drag", "Shift+B"}  # in the Lab, on a cube, and on a Mac
    keys = {key for keys in KEYS_BY_TEXT.values() for key in keys} | set(GESTURES) | elsewhere
    mentioned = set(re.findall(KEY, MANUAL))
    assert len(mentioned) > 30
    assert mentioned - keys == set()


def test_each_example_is_a_command_line():
    examples = re.findall(rf"^radius2 ((?:{'|'.join(COMMANDS)}) .+)", MANUAL, re.MULTILINE)
    requests = [parse(shlex.split(example, comments=True)) for example in examples]
    assert len(requests) > 10 and all(request.command for request in requests)


def test_the_options_in_the_manual_are_those_of_the_commands():
    options = {option for command in COMMANDS for option in options_of(command)}
    not_the_commands = {"--help", "--check", "--debian"}  # argparse's, sha256sum's and verify.py's
    ours = "\n".join(line for line in MANUAL.splitlines() if not re.search(r"dask |python3? ", line))
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z0-9-]+", ours)) - not_the_commands == options


def test_the_listed_names_of_rules_are_known():
    rows = re.findall(r"^\| (?:non-)?totalistic \| (.+) \|$", pages()["rule.md"].markdown, re.MULTILINE)
    listed = ", ".join(rows).split(", ")
    assert len(listed) > 40 and all(map(names.text_of, listed))


def test_a_field_is_the_same_in_both_its_texts():
    rows = re.findall(r"^\|[^|]+\| `(\S+)`[^|]*\| `(:\S+)` \|", pages()["fields.md"].markdown, re.MULTILINE)
    assert len(rows) == 8
    assert [Field.parse(ours) for ours, _ in rows] == [Field.parse(gollys) for _, gollys in rows]


def test_each_source_file_is_there():
    folders = ("radius2_qt", "tests", "packaging")
    sources = [path.as_posix() for folder in folders for path in (PROJECT / folder).rglob("*.py")]
    mentioned = set(re.findall(r"[` ]([\w/]+\.py)\b", MANUAL))
    assert len(mentioned) > 20
    assert [name for name in mentioned if not any(path.endswith(f"/{name}") for path in sources)] == []


def test_the_readme_leads_to_every_page():
    links = {link.partition("#")[0] for link in re.findall(r"\]\(([^):]+)\)", README)}
    assert [link for link in links if not (PROJECT / link).exists()] == []
    assert {f"docs/{name}" for name in pages()} <= links
