"""Golly's macrocell format: a quadtree whose equal squares are written once.

Thirty lines can describe 2^60 cells, so it is read into a `Quadtree` and written from one, never expanded.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from radius2_qt.errors import Radius2Error, TooLargeError
from radius2_qt.formats.common import b0
from radius2_qt.formats.common.chunks import Chunk, PatternText
from radius2_qt.formats.common.notes import Notes, info_text
from radius2_qt.formats.common.rule_text import FileRule, rule_text
from radius2_qt.formats.common.words import Words
from radius2_qt.formats.pattern import NO_INFO, Pattern
from radius2_qt.model.cells import blocks, nodes, tiles
from radius2_qt.model.cells.joint_tree import JointTree
from radius2_qt.model.cells.nodes import LEAF, LEAF_LEVEL, Branches
from radius2_qt.model.cells.planes import EMPTY, MAX_STATES, Planes
from radius2_qt.model.cells.quadtree import Quadtree
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.field import INFINITE
from radius2_qt.model.rule import LIFE
from radius2_qt.progress import ProgressCallback, stage

_LEAF = 3  # the level of the format's own leaves, which are 8 × 8
_MAX_LEVEL = 1002  # the plane fits in this
#: The first cell of the root's south-east quarter.
_CENTRE = (0, 1)
_LINES_AT_ONCE = 1 << 14
_ROW_TEXTS = [f"{row:08b}"[::-1].replace("0", ".").replace("1", "*").rstrip(".") + "$" for row in range(256)]

#: Our own first line says how many nodes follow, so that no cut goes unnoticed.
_NODE_COUNT = re.compile(r"(?i)\(Radius Two, ([0-9]{1,18}) nodes\)")
_LEAF_LINE = rb"(?=[.*$])(?>[.*]{0,8}+\$){0,7}+[.*]{0,8}+\$?"
_NODE_LINE = rb"[0-9]{1,9}+(?:[ \t]++[0-9]{1,18}+){4}"
_LINES = re.compile(rb"(?>\s*+(?:%b|%b)[ \t]*+\n)*+\s*+" % (_LEAF_LINE, _NODE_LINE))


class _Tree(NamedTuple):
    """Arrays with an entry for each node. Node 0 is the empty square of any level."""

    levels: Ints
    children: Ints  # a row for each quarter, in reading order; at level 1, the cells' states
    bitmaps: Ints  # of a leaf: a byte for each row, the leftmost cell in its bit 0
    lines: Ints

    @classmethod
    def blank(cls, levels: Ints) -> "_Tree":
        return cls(levels, np.zeros((4, len(levels)), np.int64), np.zeros_like(levels), np.zeros_like(levels))

    @classmethod
    def joined(cls, *parts: "_Tree") -> "_Tree":
        return cls(*(np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True)))


def read_macrocell(source: PatternText) -> Pattern:
    notes = Notes(source.read_rule).add_lines(source.preamble)
    parts = [_Tree.blank(np.zeros(1, np.int64))]
    for chunk in replace(source, progress=stage(source.progress, 0, 0.5)).chunks():
        notes.add_tagged_lines(chunk)
        parts.append(_parse_nodes(chunk.without_comments("#")))
    tree = _Tree.joined(*parts)
    del parts  # a large file would otherwise be held once more
    rule = notes.file_rule()
    _check_references(tree)
    _check_whole(tree, source.text[: source.start].rpartition("\n")[2], notes)
    half = (1 << int(tree.levels[-1])) // 2
    tree = _with_large_root(tree)
    _check_states(tree, rule)
    source.progress(0.6)
    cells = _planes(tree, _CENTRE[0] - half, _CENTRE[1] - half) if half else EMPTY
    if not (INFINITE.rect.covers(Rect(*_CENTRE, 0, 0).grown(half)) or INFINITE.rect.covers(cells.bounds)):
        raise TooLargeError("pattern too large (a cell is beyond ±10^301)")
    return notes.pattern(cells, rule, source.any_rule)


def _parse_nodes(chunk: Chunk) -> _Tree:
    """`_LINES` takes longer than reading does, so it is asked only about a chunk that is in doubt."""
    data = chunk.ascii()
    words = Words(data)
    if not _has_plain_words(words):
        _check_lines(chunk)
        words = Words(data.translate(None, b"\v\f"))
    is_leaf, lines = words.counts == 1, chunk.first_line + words.lines
    if not is_leaf.any():  # as with more than two states
        columns = words.integers().reshape(-1, 5).T.copy()
        return _Tree(columns[0], columns[1:], np.zeros_like(lines), lines)
    is_number = words.is_digit.take(words.starts)
    numbers, branches = words.integers(np.flatnonzero(is_number)), np.flatnonzero(~is_leaf)
    tree = _Tree.blank(np.full(len(lines), _LEAF))._replace(lines=lines)
    tree.bitmaps[is_leaf], are_leaves_small = _leaf_bitmaps(words, np.flatnonzero(~is_number))
    if not are_leaves_small:
        _check_lines(chunk)
    for place, row in enumerate([tree.levels, *tree.children]):
        row[branches] = numbers[place::5]
    return tree


def _has_plain_words(words: Words) -> bool:
    """Whether each line is one word of `.*$`, or five short numbers."""
    is_drawn, is_digit = words.is_any_of(b".*$"), words.is_digit
    is_mixed = is_drawn[:-1] & is_digit[1:] | is_digit[:-1] & is_drawn[1:]
    is_number = is_digit.take(words.starts)
    return bool(
        (is_drawn | is_digit | words.is_gap).all()
        and not is_mixed.any()
        and ((words.counts == 1) | (words.counts == 5)).all()
        and (is_number == np.repeat(words.counts == 5, words.counts)).all()
        and not (is_number & (words.ends - words.starts > 9)).any()
    )


def _check_lines(chunk: Chunk) -> None:
    good = _LINES.match(chunk.ascii())
    if good and good.end() < len(chunk.text):
        raise Radius2Error(f"line {chunk.line_at(good.end())} is not a macrocell node")


def _leaf_bitmaps(words: Words, which: Ints) -> tuple[Ints, bool]:
    """The cells of these words, and whether all of them keep within 8 × 8."""
    stars, row_ends = _windows(words.marks == ord("*")), _windows(words.marks == ord("$"))
    at, ends = words.starts.take(which), words.ends.take(which)
    rows, widest = np.empty((len(which), 8), np.uint8), 0
    for row in range(8):
        byte, bit = at >> 3, (at & 7).astype(np.uint16)
        later_ends = row_ends.take(byte) >> bit
        in_row = (later_ends - 1) & ~later_ends  # the bits below the lowest that is set
        widths = np.minimum(np.bitwise_count(in_row), ends - at)
        rows[:, row] = stars.take(byte) >> bit & (1 << widths) - 1
        at, widest = np.minimum(at + widths + 1, ends), max(widest, widths.max(initial=0))
    return rows.view("<i8").ravel(), bool(widest <= 8 and (at == ends).all())


def _windows(flags: tiles.Bools) -> NDArray[np.uint16]:
    """Sixteen flags in a number, from every eighth place."""
    packed = np.packbits(flags, bitorder="little").astype(np.uint16)
    packed[:-1] |= packed[1:] << 8
    return packed


def _check_references(tree: _Tree) -> None:
    for node in np.flatnonzero((tree.levels[1:] < 1) | (tree.levels[1:] > _MAX_LEVEL))[:1] + 1:
        kind = TooLargeError if tree.levels[node] else Radius2Error
        raise kind(
            f"macrocell node on line {tree.lines[node]} has level {tree.levels[node]}, not 1 to {_MAX_LEVEL}"
        )
    numbers, is_parent = np.arange(len(tree.levels)), tree.levels > 1
    is_misfit = (tree.children >= numbers) | (tree.levels.take(tree.children, mode="clip") != tree.levels - 1)
    is_misfit &= (tree.children > 0) & is_parent
    for node in np.flatnonzero(is_misfit.any(axis=0))[:1]:
        line, child = tree.lines[node], tree.children[is_misfit[:, node].argmax(), node]
        fault = "is not yet defined" if child >= node else "is not one level below it"
        raise Radius2Error(f"macrocell node on line {line} refers to node {child}, which {fault}")


def _check_whole(tree: _Tree, first_line: str, notes: Notes) -> None:
    """The format has no closing mark, but what is left of a file that was cut is seldom one whole tree."""
    count, promised = len(tree.levels) - 1, _NODE_COUNT.search(first_line)
    is_used = np.zeros(count + 1, bool)
    is_used[tree.children * (tree.levels > 1)] = True
    if not is_used[1:-1].all():
        if any(comment.startswith("FRAME") for comment in notes.comments):
            raise Radius2Error("unsupported macrocell file with a timeline: in Golly, save one of its frames")
        fault = "its last node does not reach the others"
    elif promised:
        fault = f"it has {count:,} of its {int(promised[1]):,} nodes" if count < int(promised[1]) else ""
    elif count:
        # A program, which names itself in brackets, never makes a leaf the root.
        is_leaf = tree.levels[-1] == _LEAF and not tree.children[:, -1].any()
        fault = "it has only a leaf" if is_leaf and "(" in first_line else ""
    else:
        # An empty pattern has no nodes either. It is told by a header as Golly writes it, or as we once did.
        is_empty = notes.rule and ("(Radius Two)" in first_line or notes.info() == NO_INFO)
        fault = "" if is_empty else "it has no nodes"
    if fault:
        raise Radius2Error(f"the macrocell file is cut short: {fault}")


def _check_states(tree: _Tree, rule: FileRule) -> None:
    highest = tree.children.max(axis=0)
    for node in np.flatnonzero((highest > rule.top_state) & (tree.levels == 1))[:1]:
        raise rule.multi_state_error(int(tree.lines[node]), int(highest[node]))


def _with_large_root(tree: _Tree) -> _Tree:
    """A small root goes in the top-left corner of a square that is larger than a `Quadtree`'s leaves."""
    added = _Tree.blank(np.arange(tree.levels[-1] + 1, LEAF_LEVEL + 2))
    added.children[0] = len(tree.levels) - 1 + np.arange(len(added.levels))
    return _Tree.joined(tree, added) if len(added.levels) else tree


def _planes(tree: _Tree, left: int, top: int) -> Planes:
    """With more than two states a file has no leaves, and its nodes go down to 2 × 2 cells."""
    level, tables, bitmaps = int(tree.levels[-1]), *_tables_by_level(tree)
    nodes.check_count(max(map(len, tables[LEAF_LEVEL - 1 :])))
    grid = nodes.finer(tables[LEAF_LEVEL - 1].reshape(-1, 2, 2), tables[_LEAF])
    centre, planes = (left + (1 << level - 1), top + (1 << level - 1)), []
    for bit in range(int(tables[0].max()).bit_length() or 1):
        squares = np.arange(MAX_STATES) >> bit & 1
        for below, table in enumerate(tables[:_LEAF]):
            nw, ne, sw, se = squares.take(table.T)
            squares = nw | ne << (1 << below) | sw << (8 << below) | se << (9 << below)
        leaves = blocks.rows_of((squares if bit else squares | bitmaps).take(grid), np.uint32)
        # A file seldom has a square twice, and it would cost only its own room.
        planes.append(Quadtree.trimmed(*nodes.drop_empty(leaves, tables[LEAF_LEVEL:]), centre))
    return Planes(planes)


def _tables_by_level(tree: _Tree) -> tuple[list[Branches], Ints]:
    """A table for each level from 1 up, as `nodes` has them, and the bitmaps of the leaves' level."""
    order = tree.levels.astype(np.int16).argsort(kind="stable")
    ends = np.bincount(tree.levels).cumsum().tolist()
    rows, tables = np.zeros(len(order), np.int32), []
    for level, (start, end) in enumerate(pairwise(ends), 1):
        members = np.concatenate([[0], order[start:end]])
        rows[members], children = np.arange(len(members)), tree.children.take(members, axis=1)
        tables.append((rows.take(children) if level > 1 else children).T.astype(np.int32, order="C"))
    return tables, np.concatenate([[0], tree.bitmaps.compress(tree.levels == _LEAF)])


def macrocell_pieces(pattern: Pattern, progress: ProgressCallback) -> Iterator[str]:
    rule, planes = pattern.rule or LIFE, pattern.planes
    header = f"#R {rule_text(rule, pattern.field)}\n#G {pattern.generation}\n"
    header += info_text(pattern.info, "#N ", "#O ", "#C ") + b0.mark_for(rule)
    if not planes:
        yield f"[M2] (Radius Two, 0 nodes)\n{header}"
        return
    tree = JointTree.of(planes.each(lambda plane: Quadtree.of(plane).recentred(*_CENTRE)), len(planes.bits))
    has_states = len(rule.states) > 2 or len(planes.bits) > 1
    lowest, tables = _tables_of_states(tree) if has_states else _tables_of_leaves(tree)
    total = len(lowest) - 1 + sum(len(table) - 1 for table in tables)
    yield f"[M2] (Radius Two, {total} nodes)\n{header}"
    for start in range(1, len(lowest), _LINES_AT_ONCE):
        progress(start / total)
        rows = lowest[start : start + _LINES_AT_ONCE].tolist()
        if has_states:
            yield "".join(f"1 {nw} {ne} {sw} {se}\n" for nw, ne, sw, se in rows)
        else:
            yield "".join("".join(_ROW_TEXTS[row] for row in leaf).rstrip("$") + "$\n" for leaf in rows)
    # Lines are numbered from 1 through all the levels, and the empty square of each level has none.
    before_below, written = 0, len(lowest) - 1
    for level, table in enumerate(tables, 2 if has_states else _LEAF + 1):
        for start in range(1, len(table), _LINES_AT_ONCE):
            progress((written + start) / total)
            part = table[start : start + _LINES_AT_ONCE]
            lines = np.where(part, part + before_below, 0).tolist()
            yield "".join(f"{level} {nw} {ne} {sw} {se}\n" for nw, ne, sw, se in lines)
        before_below, written = written, written + len(table) - 1


def _tables_of_leaves(tree: JointTree) -> tuple[tiles.Bytes, list[Branches]]:
    """A byte for each row of each 8 × 8 leaf, and the nodes of each level above."""
    bitmaps, places = nodes.distinct(blocks.blocks_of(tree.leaves).reshape(-1, 1))
    return bitmaps.view(np.uint8), _tables_above(places.reshape(-1, 4, 4), tree)


def _tables_of_states(tree: JointTree) -> tuple[tiles.Bytes, list[Branches]]:
    """The states of each square of 2 × 2, and the nodes of each level above."""
    states = np.zeros((len(tree.leaves), LEAF, LEAF), np.uint8)
    for bit, rows in enumerate(np.hsplit(tree.leaves, tree.leaves.shape[1] // LEAF)):
        cells = np.unpackbits(np.ascontiguousarray(rows).view(np.uint8), bitorder="little")
        states |= cells.reshape(states.shape) << bit
    squares, places = np.unique(_in_fours(states).view(np.uint32), return_inverse=True)
    grid = places.astype(np.int32).reshape(-1, LEAF // 2, LEAF // 2)
    return squares.view(np.uint8).reshape(-1, 4), _tables_above(grid, tree)


def _tables_above(grid: Branches, tree: JointTree) -> list[Branches]:
    """`grid` has each of the tree's leaves as a square of node numbers."""
    tables = []
    while (side := grid.shape[1] // 2) > 1:
        table, places = nodes.distinct(_in_fours(grid))
        tables.append(table)
        grid = places.reshape(-1, side, side)
    return [*tables, _in_fours(grid), *tree.branches]


def _in_fours(grid: NDArray[Any]) -> NDArray[Any]:
    """A row for each 2 × 2 square of some square grids."""
    half = grid.shape[1] // 2
    return grid.reshape(-1, half, 2, half, 2).swapaxes(2, 3).reshape(-1, 4)
