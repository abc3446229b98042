"""Labels on the field, as LifeViewer's script command: `[[ LABEL x y zoom "text" ]]` in the comments.

They stay in the comments and are changed in place, as the commands round them may give them a style.
In memory x and y count from the field's centre, like a `Pattern`'s cells. A file does the same on a field
with edges, but on the plane it counts from the top-left corner of the pattern.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from decimal import Context, Decimal
from fractions import Fraction

from radius2_qt.errors import TooLargeError
from radius2_qt.formats.common.limits import MAX_COMMENT_LINES, MAX_COMMENT_TEXT
from radius2_qt.formats.pattern import Info, Pattern
from radius2_qt.model.field import Field
from radius2_qt.model.state import State

Point = tuple[int, int]
#: Its cell and its text.
Label = tuple[Point, str]

#: The most characters that can be typed, and that are shown.
LONGEST_LABEL = 200
#: Pixels to a cell at which LifeViewer shows a label in its usual size.
USUAL_ZOOM = 8

_NUMBER = r"[-+]?(?:[0-9]{1,400}+(?:\.[0-9]{0,20}+)?|\.[0-9]{1,20}+)"
_START = re.compile(r"(?<!\S)\[\[(?!\S)")
# Other strings are matched too, so that nothing in them is taken for a command.
_IN_SCRIPT = re.compile(
    r"(?<!\S)(?:(?P<end>\]\](?!\S))|COLOU?R\s++LABEL"
    rf"|(?:LABEL\s++(?P<x>{_NUMBER})\s++(?P<y>{_NUMBER})\s++[-+./0-9]++\s++(?:FIXED\s++)?)?"
    r'"(?P<text>(?>\\"(?!\s++\]\])|[^"])*+)")'
)
_GONE = "\0"  # marks where a label has been taken out
_EXACT = Context(prec=1000)


def labels_of(info: Info, field: Field) -> dict[Point, str]:
    """The text at each labelled cell. Of several on one cell, the last counts."""
    return {cell: text for cell, text in dict(all_labels(info, field)).items() if text}


def all_labels(info: Info, field: Field) -> list[Label]:
    x, y = field.centre
    found = ((_cell(command), _text(command)) for command in _commands("\n".join(info.comments)))
    return [((dx + x, dy + y), text) for (dx, dy), text in found]


def with_labels(info: Info, field: Field, changes: dict[Point, str], zoom: int = USUAL_ZOOM) -> Info:
    """With these texts on these cells. An empty text takes a label away."""
    x, y = field.centre
    texts = {(cell[0] - x, cell[1] - y): _quotable(text) for cell, text in changes.items()}
    new = dict(texts)

    def change(command: re.Match[str]) -> str:
        if (cell := _cell(command)) not in texts:
            return command[0]
        new.pop(cell, None)
        return (
            f'{command.string[command.start() : command.start("text")]}{texts[cell]}"'
            if texts[cell]
            else _GONE
        )

    lines = _rewritten(info.comments, change)
    kept = [line.replace(_GONE, "") for line in lines if not _is_emptied(line)]
    kept += [f'[[ LABEL {dx} {dy} {zoom} "{text}" ]]' for (dx, dy), text in new.items() if text]
    if len(kept) > MAX_COMMENT_LINES or sum(map(len, (info.name, info.author, *kept))) > MAX_COMMENT_TEXT:
        raise TooLargeError("the comments, which hold the labels, have no room for more")
    return replace(info, comments=tuple(kept))


def may_have_labels(info: Info) -> bool:
    return any("[[" in comment for comment in info.comments)


def labels_moved(info: Info, dx: int, dy: int) -> Info:
    if not (dx or dy):
        return info
    return replace(info, comments=_rewritten(info.comments, lambda command: _moved(command, dx, dy)))


def labels_carried(info: Info, field: Field, places: Iterable[tuple[Label, Point]]) -> Info:
    """With these labels on other cells. They keep their zoom and their style.

    Of several labels on a cell, the one with that text goes. If none has it, it has been reworded.
    """
    x, y = field.centre
    on_cell: dict[Point, list[re.Match[str]]] = {}
    for command in _commands("\n".join(info.comments)):
        dx, dy = _cell(command)
        on_cell.setdefault((x + dx, y + dy), []).append(command)
    moves: dict[int, Point] = {}
    for (old, text), new in places:
        if commands := on_cell.get(old):
            commands.remove(command := next((each for each in commands if _text(each) == text), commands[0]))
            moves[command.start()] = new[0] - old[0], new[1] - old[1]

    def carry(command: re.Match[str]) -> str:
        move = moves.get(command.start(), (0, 0))
        return _moved(command, *move) if any(move) else command[0]

    return replace(info, comments=_rewritten(info.comments, carry))


def info_on(state: State, pattern: Pattern) -> Info:
    """The pattern's, with its labels wherever `to_state` has put its cells."""
    placed, own, (x, y) = state.planes.bounds, pattern.planes.bounds, state.field.centre
    return (
        labels_moved(pattern.info, placed.x - x - own.x, placed.y - y - own.y) if own.area else pattern.info
    )


def _commands(text: str) -> Iterator[re.Match[str]]:
    position = 0
    while start := _START.search(text, position):
        for found in _IN_SCRIPT.finditer(text, start.end()):
            position = found.end()
            if found["end"]:
                break
            if found["x"]:
                yield found
        else:
            return


def _rewritten(comments: Iterable[str], change: Callable[[re.Match[str]], str]) -> tuple[str, ...]:
    text, pieces, end = "\n".join(comments := tuple(comments)), [], 0
    for command in _commands(text):
        pieces += [text[end : command.start()], change(command)]
        end = command.end()
    return tuple("".join([*pieces, text[end:]]).split("\n")) if pieces else comments


def _moved(command: re.Match[str], dx: int, dy: int) -> str:
    x, y = (_EXACT.add(Decimal(command[name]), shift) for name, shift in (("x", dx), ("y", dy)))
    return f"LABEL {x:f} {y:f}{command.string[command.end('y') : command.end()]}"


def _is_emptied(line: str) -> bool:
    return _GONE in line and line.replace(_GONE, "").split() in ([], ["[[", "]]"])


def _cell(command: re.Match[str]) -> Point:
    x, y = (math.floor(Fraction(command[name]) + Fraction(1, 2)) for name in "xy")
    return x, y


def _text(command: re.Match[str]) -> str:
    return " ".join(command["text"].split()).replace('\\"', '"').replace("\\n", "\n").strip()


def _quotable(text: str) -> str:
    """Straight quotation marks would end the string, and let the rest pass for commands."""
    text = re.sub(r'(?<!\S)"', "“", text.strip()).replace('"', "”").replace("\n", "\\n")
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
