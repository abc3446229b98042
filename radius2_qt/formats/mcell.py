"""Mirek's Cellebration (MCell): every line has a keyword, and those with `#L` hold RLE."""

import re
from dataclasses import replace

from radius2_qt.errors import Radius2Error, excerpt
from radius2_qt.formats.common.chunks import GAP, PatternText
from radius2_qt.formats.common.notes import Notes
from radius2_qt.formats.common.rule_text import FileRule
from radius2_qt.formats.common.runs import LETTERS, Alphabet, RunDecoder
from radius2_qt.formats.pattern import Pattern

_SETTING = re.compile(rf"(?im)^{GAP}(?!#L)(#[a-z]++|\S)(.*)")
_CELLS_MARK = re.compile(rf"(?im)^{GAP}#L")
_JOINED = re.compile(r"\s#(?:L|RULE|GOLLY|GAME|BOARD|WRAP)\s")
_BOARD = re.compile(r"(?i)([0-9]{1,9})\s*+x\s*+([0-9]{1,9})")
_STATES = Alphabet(b".", b"", prefixes=b"abcdefghij")
#: Under a rule of two states, the higher ones are only the ages of live cells.
_AGES = Alphabet(b".", LETTERS, prefixes=b"")
_AGE_PREFIX = re.compile("[a-j](?=[A-X])")
_DISTURBED = "The file adds noise or other disturbances as it runs, which were left out."


def read_mcell(source: PatternText) -> Pattern:
    notes = Notes(source.read_rule).add_lines(source.preamble)
    settings: dict[str, str] = {}
    for chunk in source.chunks():
        for line in _SETTING.finditer(chunk.text):
            keyword, value = line[1].upper(), line[2].strip()
            if len(keyword) == 1:
                raise Radius2Error(f"line {chunk.line_at(line.start())} of the MCell file has no # keyword")
            if _JOINED.search(line[2]):
                raise Radius2Error(f"line {chunk.line_at(line.start())} of the MCell file has two keywords")
            if keyword == "#D":
                notes.add_comment(value)
            elif keyword == "#DIV" and "act=1" in value.lower():
                notes.leave_out(_DISTURBED)
            elif keyword in ("#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP"):
                settings.setdefault(keyword, value)
    rule = _rule(settings, notes)

    has_ages = rule.rule is not None and rule.top_state == 1
    decoder = RunDecoder(rule, _AGES if has_ages else _STATES, 0, 0)
    for chunk in source.chunks():
        symbols = _CELLS_MARK.sub("", _SETTING.sub("", chunk.text)).replace("!", "")
        decoder.feed(replace(chunk, text=_AGE_PREFIX.sub("", symbols) if has_ages else symbols))
    decoder.check_cut_cleanly()
    cells = decoder.finish()
    bounds, board = cells.bounds, rule.field
    if not (board and board.is_bounded):
        return notes.pattern(cells, rule, source.any_rule, (bounds.right, bounds.bottom))
    if "#BOARD" in settings:
        cells = cells.moved(_to_middle(bounds.width, board.width), _to_middle(bounds.height, board.height))
    return notes.pattern(cells, rule, source.any_rule)


def _to_middle(size: int, side: int) -> int:
    """Where Golly puts the first column or row. It rounds otherwise than for RLE."""
    return (side - size + 1) // 2 - side // 2


def _rule(settings: dict[str, str], notes: Notes) -> FileRule:
    """As in Golly, the first of `#GOLLY` and `#RULE` counts. A `#GOLLY` line also stands for the game."""
    named = [keyword for keyword in settings if keyword in ("#GOLLY", "#RULE")]
    game = settings.get("#GAME", "Life")
    is_known = game.lower() in ("life", "generations", "larger than life")
    if "#GOLLY" in named and (named[0] == "#GOLLY" or not is_known):
        text, is_known = settings["#GOLLY"], True
    else:
        text = settings["#RULE"] if named else notes.rule_text()
    if ":" not in text and (board := settings.get("#BOARD")):
        if not (size := _BOARD.fullmatch(board)):
            raise Radius2Error(f"the MCell board '{excerpt(board)}' is not like 100x100")
        text += f":{'T' if settings.get('#WRAP') == '1' else 'P'}{size[1]},{size[2]}"
    rule = notes.read_rule(text)
    if is_known:
        return rule
    refusal = f"unsupported rule of MCell's family {excerpt(game)}"
    return replace(rule, rule=None, refusal=refusal, names_family=True, missing=None)
