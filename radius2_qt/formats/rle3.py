"""RLE3, the format of Golly's 3D.lua: RLE in which `/` moves on to the next z.

3D.lua skips keywords that it does not know, so `edges=` on the first line can say what the format cannot.
"""

import re
from dataclasses import dataclass, replace

import numpy as np

from radius2_qt.errors import Radius2Error, TooLargeError, excerpt
from radius2_qt.formats.common.chunks import GAP, PatternText
from radius2_qt.formats.common.notes import NOT_CLOSED, Notes, info_text
from radius2_qt.formats.common.runs import ALIVE, DEAD, ROW_END, spell
from radius2_qt.formats.pattern import NO_INFO, Info
from radius2_qt.model.cells.tiles import Bools
from radius2_qt.model.cube.field import CubeField
from radius2_qt.model.cube.rule import CubeRule
from radius2_qt.model.cube.state import CubeState, layers_used
from radius2_qt.model.field import Edges
from radius2_qt.model.state import check_generation
from radius2_qt.progress import ProgressCallback, ignore_progress

#: The worst RLE3 of the largest cube takes 2.2 million characters.
MAX_LENGTH = 8_000_000

# What 3D.lua takes where a file says nothing. Its cubes always wrap.
_USUAL_SIDE, _USUAL_RULE = "100", "3D5..7/6"

_KEYWORD = re.compile(rf"\b(\w++){GAP}={GAP}(\S*+)")
_EXTENT = rf"{GAP}={GAP}[0-9]++{GAP},?{GAP}"
# The rule runs on to the end of the line, or to a word that can only be cells.
_HEADER = re.compile(
    rf"(?i)x{_EXTENT}y{_EXTENT}z{GAP}={GAP}(?P<depth>[0-9]{{1,20}}+){GAP},?{GAP}"
    rf"(?:rule{GAP}=(?P<rule>(?>{GAP}(?![0-9bo$/]*[o$!])\S++)*+))?"
)
_STRAY = re.compile(r"[^0-9boBO$/\s]")
_FIRST_LINE = re.compile(rf"(?i)3d(?>(?!\bx{GAP}=).)*+")
_TOKEN = re.compile(r"([0-9]*+)(.)")
_LINE = re.compile(r".{0,69}[bo$/!]")


@dataclass(frozen=True)
class CubePattern:
    state: CubeState
    info: Info = NO_INFO
    #: Sentences for the user about what reading left out.
    omissions: tuple[str, ...] = ()
    names_edges: bool = True
    #: The text held more, which saving this over it would lose.
    is_partial: bool = False

    @property
    def notices(self) -> tuple[str, ...]:
        """The omissions, and what is assumed when the cube keeps the file's own field."""
        assumed = "The file does not name its edges, so the cube is a torus, as in Golly."
        return self.omissions if self.names_edges else (*self.omissions, assumed)

    def to_state(self, rule: CubeRule | None = None, field: CubeField | None = None) -> CubeState:
        """The arguments override the file's own."""
        state = replace(self.state, rule=rule or self.state.rule)
        return state.on_field(field) if field else state


def read_cube_rle(source: PatternText) -> CubePattern:
    if len(source.text) > MAX_LENGTH:
        raise TooLargeError(f"RLE3 too large (more than {MAX_LENGTH:,} characters)")
    first_line = _FIRST_LINE.match(source.text, source.start)
    assert first_line
    keywords = dict(_KEYWORD.findall(first_line[0][len("3D") :].lower()))
    if keywords.get("version", "1") != "1":
        raise Radius2Error(f"unsupported RLE3 version '{excerpt(keywords['version'])}'")
    field = _field(keywords)
    (generation,) = _numbers("gen", keywords.get("gen", "0"), 1)
    check_generation(generation)

    notes = Notes(source.read_rule).add_lines(source.preamble)
    rule_text, symbols = _body(source, first_line.end(), notes)
    rule_text = rule_text or keywords.get("rule") or notes.rule_text()
    if not (rule_text or source.any_rule):
        notes.notices.append(f"The file names no rule, so it runs as {_USUAL_RULE}, as in Golly.")
    rule = _rule(rule_text, source.any_rule)
    cells = _decode(symbols, field, _numbers("pos", keywords.get("pos", "0,0,0"), 3), source.progress)
    state = CubeState.of(cells, rule, field, generation)
    return CubePattern(state, notes.info(), tuple(notes.notices), "edges" in keywords, notes.is_partial)


def rle3_text(state: CubeState, info: Info = NO_INFO, progress: ProgressCallback = ignore_progress) -> str:
    cells = state.cells()
    box = tuple(slice(used[0], used[-1] + 1) if len(used) else slice(0, 0) for used in layers_used(cells))
    width, height, depth = cells[box].shape
    position = ",".join(str(span.start) for span in box)
    return (
        f"3D version=1 size={state.field.side} pos={position} gen={state.generation} "
        f"edges={state.field.edges}\n"
        + info_text(info, "#N ", "#O ", "#C ")
        + f"x={width} y={height} z={depth} rule={state.rule}\n"
        + "".join(f"{line}\n" for line in _LINE.findall(_encode(cells[box], progress)))
    )


def _numbers(keyword: str, text: str, count: int) -> list[int]:
    number = "[0-9]{1,400}" if keyword == "gen" else "[0-9]{1,20}"
    if not re.fullmatch(",".join([number] * count), text):
        wanted = "a whole number" if count == 1 else "three whole numbers"
        raise Radius2Error(f"the RLE3's {keyword}={excerpt(text)} is not {wanted} of 0 or more")
    return [int(number) for number in text.split(",")]


def _rule(text: str, any_rule: bool) -> CubeRule:
    try:
        return CubeRule.parse(text or _USUAL_RULE)
    except Radius2Error:
        if not any_rule:
            raise
        return CubeRule.parse(_USUAL_RULE)


def _field(keywords: dict[str, str]) -> CubeField:
    edges = keywords.get("edges", Edges.TORUS)
    if edges not in (Edges.TORUS, Edges.WALLED):
        raise Radius2Error(f"the RLE3's edges={excerpt(edges)} is neither walled nor torus")
    (side,) = _numbers("size", keywords.get("size", _USUAL_SIDE), 1)
    return CubeField(side, edges == Edges.TORUS)


def _body(source: PatternText, start: int, notes: Notes) -> tuple[str, str]:
    """The rule's text, and the symbols before the `!`. A paste may have lost its line ends."""
    header, symbols = None, []
    number, counted = source.line_at(start), start
    for found in re.compile(r"\S.*").finditer(source.text, start):
        source.progress(0)
        number, counted = number + source.text.count("\n", counted, found.start()), found.start()
        line, skipped = found[0].rstrip(), 0
        if line.startswith("#"):
            if re.match(r"#[NOC](?:\s|$)", line):
                notes.add_line(line, number)
            else:
                notes.add_comment(line[1:].removeprefix(" "))
            continue
        if header is None:
            if not (header := _HEADER.match(line)):
                raise Radius2Error(f"the RLE3 header on line {number} is not like x=3 y=1 z=1 rule=3D5..7/6")
            skipped = header.end()
        cells, bang, _ = line[skipped:].partition("!")
        if stray := _STRAY.search(cells):
            raise Radius2Error(f"unexpected '{excerpt(stray[0])}' on line {number} of the RLE3")
        symbols.append("".join(cells.split()))
        if bang:
            notes.add_afterword(source.text, found.start() + skipped + len(cells) + 1)
            break
    else:
        if not any(symbols):
            raise Radius2Error("the RLE3 is cut short: it has no cells")
        layers = 1 + sum(int(count or 1) for count in re.findall("([0-9]{0,9})/", "".join(symbols)))
        if header and layers < int(header["depth"]):
            raise Radius2Error(
                f"the RLE3 is cut short: no closing !, and {layers} of its {header['depth']} layers"
            )
        notes.notices.append(NOT_CLOSED)
    return ((header and header["rule"]) or "").strip(), "".join(symbols)


def _decode(symbols: str, field: CubeField, corner: list[int], progress: ProgressCallback) -> Bools:
    symbols = symbols.lower()
    if long := re.search("[0-9]{10}", symbols):
        raise TooLargeError(f"pattern too large (run count {long[0]}...)")
    if symbols[-1:].isdigit():
        raise Radius2Error("the RLE3 is cut short: it ends in the middle of a run")
    cells, (x, y, z) = field.empty(), corner
    for token in _TOKEN.finditer(symbols):
        count, symbol = int(token[1] or 1) or 1, token[2]
        if symbol == "o":
            if max(x + count - 1, y, z) >= field.side:
                raise Radius2Error(f"the pattern does not fit its own cube of size {field.side}")
            cells[x : x + count, y, z] = True
        if symbol in "bo":
            x += count
        else:
            x, y, z = (corner[0], y + count, z) if symbol == "$" else (corner[0], corner[1], z + count)
            progress(token.start() / len(symbols))
    return cells


def _encode(box: Bools, progress: ProgressCallback) -> str:
    """Write a symbol for every cell and row, drop those with no life after them, and count the repeats."""
    planes = []
    for z, plane in enumerate(box.T):
        progress(z / box.shape[2])
        kinds = np.column_stack([np.where(plane, ALIVE, DEAD), np.full(len(plane), ROW_END)])
        has_more = _has_life_from(plane)
        kept = kinds[np.column_stack([has_more, np.append(_has_life_from(has_more[:, 0])[1:], False)])]
        starts = np.flatnonzero(np.diff(kept, prepend=-1))
        planes.append(spell(np.diff(starts, append=len(kept)), kept[starts]) if len(kept) else "")
    return re.sub("//+", lambda run: f"{len(run[0])}/", "/".join(planes)) + "!"


def _has_life_from(cells: Bools) -> Bools:
    """Whether each, or any after it in its row, is alive."""
    return np.logical_or.accumulate(cells[..., ::-1], axis=-1)[..., ::-1]
