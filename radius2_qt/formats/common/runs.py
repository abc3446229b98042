"""The counted symbols of RLE, such as `2bo$3A`, which MCell and dblife share.

`.` is state 0, `A` to `X` are 1 to 24, and a prefix adds a multiple of 24: `pA` is 25.
"""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from radius2_qt.errors import Radius2Error, TooLargeError, excerpt
from radius2_qt.formats.common.builder import CellsBuilder
from radius2_qt.formats.common.chunks import Chunk
from radius2_qt.formats.common.rule_text import FileRule
from radius2_qt.model.cells.planes import MAX_STATES, Planes
from radius2_qt.model.cells.tiles import MAX_COORDINATE, Bytes, Ints

LETTERS = b"ABCDEFGHIJKLMNOPQRSTUVWX"
RLE_PREFIXES = b"pqrstuvwxy"

_MAX_RUN = 2 * MAX_COORDINATE + 1
_MAX_DIGITS = len(str(_MAX_RUN))
_DIGITS = b"0123456789"
_SPACE = b" \t\n\v\f"
# Digits are translated to their values, and symbols to these codes. State n is `_EMPTY + n`.
_ROW_END, _STRAY, _EMPTY = 10, 11, 12


class Alphabet(NamedTuple):
    """The symbols of a format."""

    dead: bytes
    alive: bytes
    #: Whether `A` to `X` are numbered states, where they are not among the others.
    has_states: bool = True
    #: These add 24, 48 and so on to the state of the letter that follows.
    prefixes: bytes = RLE_PREFIXES


class RunDecoder:
    """Turns symbols into runs of cells, keeping its place from one chunk to the next."""

    def __init__(self, rule: FileRule, alphabet: Alphabet, left: int, top: int) -> None:
        self._rule, self._alphabet = rule, alphabet
        self._builders = [CellsBuilder() for _ in range(rule.top_state.bit_length())]
        self._left, self._top, self._x, self._y = left, top, left, top
        self._width = 0
        self._unfinished = b""  # a count or a prefix whose symbol is in the next chunk

    @property
    def has_cells(self) -> bool:
        return any(builder.population for builder in self._builders)

    @property
    def extent(self) -> tuple[int, int]:
        """The columns and the rows that the symbols so far have reached, dead or alive."""
        return self._width, self._y - self._top + (self._x > self._left)

    def feed(self, chunk: Chunk, *, is_last: bool = False) -> None:
        symbols = self._unfinished + chunk.ascii().translate(None, _SPACE)
        may_go_on = not is_last and self._rule.top_state > len(LETTERS)
        whole = symbols[:-1] if may_go_on and symbols[-1:] in self._alphabet.prefixes else symbols
        whole = whole.rstrip(_DIGITS)
        self._unfinished = symbols[len(whole) :]
        codes = self._codes(whole, chunk)
        if len(self._unfinished) > _MAX_DIGITS + 1:
            raise _run_too_long(symbols)
        if codes.size:
            kinds, counts = _tokens(codes)
            if counts.max() > _MAX_RUN:
                raise _run_too_long(symbols)
            self._place(kinds, counts)

    def check_cut_cleanly(self) -> None:
        """For a text with no `!`."""
        if not self.has_cells:
            raise Radius2Error("no pattern found in the text: no cells follow its header")
        if self._unfinished:
            raise Radius2Error("the RLE is cut short: it ends in the middle of a run")

    def finish(self) -> Planes:
        return Planes(builder.finish() for builder in self._builders)

    def _codes(self, symbols: bytes, chunk: Chunk) -> Bytes | Ints:
        translated = symbols.translate(_code_table(self._alphabet))
        if _STRAY in translated:
            index = chunk.ascii().find(symbols[translated.index(_STRAY)])
            raise chunk.unexpected(max(0, index), "the RLE")
        codes: Bytes | Ints = np.frombuffer(translated, np.uint8)
        prefixes = self._alphabet.prefixes
        if any(prefix in symbols for prefix in prefixes):
            marks = np.frombuffer(symbols, np.uint8)
            is_letter = (marks >= LETTERS[0]) & (marks <= LETTERS[-1])
            pairs = np.flatnonzero((marks[:-1] >= prefixes[0]) & (marks[:-1] <= prefixes[-1]) & is_letter[1:])
            codes = codes.astype(np.int64)
            codes[pairs + 1] += len(LETTERS) * (marks[pairs].astype(np.int64) - prefixes[0] + 1)
            codes = np.delete(codes, pairs)
        if codes.size and int(codes.max()) - _EMPTY > self._rule.top_state:
            raise self._lacked_state(chunk, int(codes.max()) - _EMPTY)
        return codes

    def _lacked_state(self, chunk: Chunk, highest: int) -> Radius2Error:
        data, prefixes, table = chunk.ascii(), self._alphabet.prefixes, _code_table(self._alphabet)
        for found in re.finditer(rb"([%b]?)([A-X])(?=([ac-nz]?))" % (prefixes or b"\0"), data):
            twenty_fours = prefixes.index(found[1]) + 1 if found[1] else 0
            state = table[found[2][0]] - _EMPTY + len(LETTERS) * twenty_fours
            if state > self._rule.top_state and found[3]:  # the capital of a word
                return chunk.unexpected(found.start(2), "the RLE")
            if state > self._rule.top_state:
                return self._rule.multi_state_error(chunk.line_at(found.start()), state)
        return self._rule.multi_state_error(chunk.first_line, highest)

    def _place(self, kinds: Bytes | Ints, counts: Ints) -> None:
        row_ends, occupied = np.flatnonzero(kinds == _ROW_END), np.flatnonzero(kinds > _EMPTY)
        travelled = np.cumsum(counts)
        # For each row of this chunk: its y, and what to add to the distance travelled to get an x.
        row_y = self._y + np.append(0, np.cumsum(counts[row_ends]))
        row_x = np.append(self._x, self._left - travelled[row_ends])
        runs_in_row = np.diff(np.searchsorted(occupied, row_ends), prepend=0, append=len(occupied))
        lengths, y = counts.take(occupied), np.repeat(row_y, runs_in_row)
        x = travelled.take(occupied) - lengths + np.repeat(row_x, runs_in_row)
        for bit, builder in enumerate(self._builders):
            has_bit = (kinds[occupied] - _EMPTY) >> bit & 1 > 0 if len(self._builders) > 1 else slice(None)
            builder.add_runs(x[has_bit], y[has_bit], lengths[has_bit])
        self._x, self._y = int(row_x[-1] + travelled[-1]), int(row_y[-1])
        row_widths = row_x[:-1] + travelled[row_ends] - counts[row_ends] - self._left
        self._width = max(self._width, self._x - self._left, int(row_widths.max(initial=0)))


@cache
def _code_table(alphabet: Alphabet) -> bytes:
    codes = {symbol: value for value, symbol in enumerate(_DIGITS)} | {ord("$"): _ROW_END}
    if alphabet.has_states:
        codes |= {letter: _EMPTY + state for state, letter in enumerate(LETTERS, 1)}
    codes |= dict.fromkeys(alphabet.dead, _EMPTY)
    # As in Golly, a prefix on its own is a live cell.
    codes |= dict.fromkeys(alphabet.alive + alphabet.prefixes, _EMPTY + 1)
    return bytes(codes.get(symbol, _STRAY) for symbol in range(256))


def _tokens(codes: Bytes | Ints) -> tuple[Bytes | Ints, Ints]:
    """Each symbol, and its count."""
    places = np.flatnonzero(codes >= _ROW_END)
    # The last code is a symbol, so looking back past the start finds no digit.
    units = codes.take(places - 1)
    has_count = units < _ROW_END
    counts = (units * has_count).astype(np.int64)
    longer = np.flatnonzero(has_count & np.roll(codes < _ROW_END, 2).take(places))
    for power in range(1, _MAX_DIGITS):
        if not len(longer):
            break
        counts[longer] += codes[places[longer] - 1 - power].astype(np.int64) * 10**power
        longer = longer[codes[places[longer] - 2 - power] < _ROW_END]
    counts[longer] = _MAX_RUN + 1
    return codes.take(places), np.maximum(counts, 1)  # as in Golly, a count of 0 is no count


def _run_too_long(symbols: bytes) -> TooLargeError:
    count = max(re.findall(rb"[0-9]+", symbols), key=lambda digits: (len(digits), digits))
    return TooLargeError(f"pattern too large (run count {excerpt(count.decode(), 20)})")


#: What `spell` can write. State n is `DEAD + n`.
ROW_END, DEAD, ALIVE = range(3)
_TWO_STATE_SYMBOLS = np.frombuffer(b"$bo", np.uint8)
_LAST_SYMBOLS = np.frombuffer(b"$." + (LETTERS * (len(RLE_PREFIXES) + 1))[: MAX_STATES - 1], np.uint8)


def spell(counts: Ints, kinds: Ints, *, has_states: bool = False) -> str:
    """Each kind's symbol, after its count if that is more than 1."""
    has_prefix = kinds > DEAD + len(LETTERS)
    widths = 1 + (counts > 1) + has_prefix
    for power in range(1, len(str(counts.max()))):
        widths += counts >= 10**power
    ends = np.cumsum(widths)
    text = np.empty(ends[-1], np.uint8)
    text[ends - 1] = (_LAST_SYMBOLS if has_states else _TWO_STATE_SYMBOLS)[kinds]
    text[ends[has_prefix] - 2] = RLE_PREFIXES[0] - 1 + (kinds[has_prefix] - ALIVE) // len(LETTERS)
    counted = np.flatnonzero(counts > 1)
    places, rest = ends[counted] - 2 - has_prefix[counted], counts[counted]
    while len(rest):
        text[places] = rest % 10 + ord("0")
        more = rest >= 10
        places, rest = places[more] - 1, rest[more] // 10
    return text.tobytes().decode()
