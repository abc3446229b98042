"""The counts of consecutive generations, in bounded memory.

The latest generations are kept exactly. The whole stretch is kept as an envelope: the least and the
greatest value in each of at most 2,048 equal spans, so that no peak is lost however long it gets.
An array with a count beyond 64 bits holds Python's integers, as objects.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from radius2_qt.model.cells.tiles import Ints
from radius2_qt.model.forecast import Counts

EXACT_ROWS = 100_000
SPANS = 2048
_CHUNK = 1024
_EXACT_HUGE_ROWS = 10_000  # a row of Python's integers takes 5 to 40 times the memory


def as_rows(counts: Sequence[Sequence[int]]) -> Ints:
    try:
        return np.array(counts, np.int64)
    except OverflowError:
        return np.array([[int(count) for count in row] for row in counts], object)


def with_established(rows: Ints) -> Ints:
    """Rows of `Counts` with one more column: the cells that were neither born nor protected."""
    population, births, _, protected, _, _ = rows.T
    return np.column_stack([rows, np.maximum(0, population - births - protected)])


@dataclass(frozen=True)
class Envelope:
    """Row i covers `stride` generations from the stretch's start plus `i * stride`.

    Its columns are those of `with_established`.
    """

    stride: int
    lows: Ints
    highs: Ints

    def extended(self, offset: int, rows: Ints) -> "Envelope":
        """With rows that begin `offset` generations into the stretch."""
        rows = with_established(rows)
        starts = np.arange(-(offset % self.stride), len(rows), self.stride).clip(0)
        lows, highs = np.minimum.reduceat(rows, starts), np.maximum.reduceat(rows, starts)
        whole = offset // self.stride
        if whole < len(self.lows):
            if self.highs.dtype == object:
                lows, highs = lows.astype(object), highs.astype(object)
            lows[0], highs[0] = np.minimum(lows[0], self.lows[whole]), np.maximum(highs[0], self.highs[whole])
        return Envelope(
            self.stride, np.vstack([self.lows[:whole], lows]), np.vstack([self.highs[:whole], highs])
        )

    def line(self, spans: int) -> tuple[Ints, Ints]:
        """Offsets and values to plot. Beyond about `spans` rows, it zigzags between least and greatest."""
        envelope = self
        while len(envelope.lows) > 2 * spans:
            envelope = envelope.coarser()
        offsets = np.arange(len(envelope.lows)) * envelope.stride
        if envelope.stride == 1:
            return offsets, envelope.lows
        return offsets.repeat(2), np.stack([envelope.lows, envelope.highs], axis=1).reshape(
            2 * len(offsets), -1
        )

    def first(self, spans: int) -> "Envelope":
        return Envelope(self.stride, self.lows[:spans], self.highs[:spans])

    def coarser(self) -> "Envelope":
        pairs = np.arange(0, len(self.lows), 2)
        return Envelope(
            2 * self.stride, np.minimum.reduceat(self.lows, pairs), np.maximum.reduceat(self.highs, pairs)
        )


@dataclass(frozen=True)
class Stretch:
    start: int
    end: int
    #: The last one covers the whole stretch. Finer ones cover its start, for when an edit shortens it.
    envelopes: tuple[Envelope, ...]
    chunks: tuple[Ints, ...]

    @classmethod
    def beginning(cls, generation: int, counts: Counts) -> "Stretch":
        row = as_rows([counts])
        return cls(
            generation, generation, (Envelope(1, with_established(row), with_established(row)),), (row,)
        )

    @property
    def length(self) -> int:
        return self.end + 1 - self.start

    @property
    def envelope(self) -> Envelope:
        return self.envelopes[-1]

    @property
    def first_exact(self) -> int:
        """The earliest generation from which every row is kept."""
        return self.end + 1 - sum(map(len, self.chunks))

    def exact(self, first: int, last: int) -> Ints:
        """The rows of these generations, which lie from `first_exact` to `end`."""
        parts, at = [self.chunks[0][:0]], self.first_exact
        for chunk in self.chunks:
            if at <= last and first < at + len(chunk):
                parts.append(chunk[max(0, first - at) : last + 1 - at])
            at += len(chunk)
        return np.vstack(parts)

    def latest(self, generations: int) -> tuple[Envelope, int]:
        """The last so many generations, exactly, and the first of them."""
        first = max(self.first_exact, self.end - generations)
        rows = with_established(self.exact(first, self.end))
        return Envelope(1, rows, rows), first

    def at(self, generation: int) -> tuple[int, int, list[int], list[int]]:
        """The narrowest known span round a generation: first, last, least counts and greatest counts."""
        if generation >= self.first_exact:
            row = with_established(self.exact(generation, generation))[0].tolist()
            return generation, generation, row, row
        envelope = self.envelopes[self._level(generation)]
        span = (generation - self.start) // envelope.stride
        first = self.start + span * envelope.stride
        return first, first + envelope.stride - 1, envelope.lows[span].tolist(), envelope.highs[span].tolist()

    def extended(self, rows: Ints) -> "Stretch":
        if rows.dtype == object:
            rows = as_rows(rows.tolist())
        *finer, envelope = self.envelopes
        envelope = envelope.extended(self.length, rows)
        while len(envelope.lows) > SPANS:
            finer.append(envelope.first(SPANS))
            envelope = envelope.coarser()

        *chunks, last = self.chunks
        chunks += [np.vstack([last, rows])] if len(last) < _CHUNK else [last, rows]
        kept = sum(map(len, chunks))
        enough = _EXACT_HUGE_ROWS if rows.dtype == object else EXACT_ROWS
        while kept - len(chunks[0]) >= enough:
            kept -= len(chunks.pop(0))
        return Stretch(self.start, self.end + len(rows), (*finer, envelope), tuple(chunks))

    def ending_with(self, generation: int, counts: Counts) -> "Stretch":
        """Cut back to a generation that has just been edited."""
        if generation == self.start:
            return Stretch.beginning(generation, counts)
        offset = generation - self.start
        level = self._level(generation)
        envelope = self.envelopes[level]
        *whole, last = [envelope.lows[:offset, :-1]] if envelope.stride == 1 else self._before(generation)
        chunks = (*whole, np.vstack([last, as_rows([counts])]))
        cut = Stretch(self.start, generation, self.envelopes[:level], chunks)
        # The last span may have held generations that are now gone, so it is made again.
        tail = cut.exact(max(cut.first_exact, generation - offset % envelope.stride), generation)
        envelope = envelope.first(offset // envelope.stride).extended(offset + 1 - len(tail), tail)
        return replace(cut, envelopes=(*cut.envelopes, envelope))

    def arrays(self) -> Iterator[Ints]:
        """The arrays that it holds. Most are shared with the stretch that it was extended from."""
        yield from self.chunks
        for envelope in self.envelopes:
            yield from (envelope.lows, envelope.highs)

    def _before(self, generation: int) -> list[Ints]:
        """The chunks up to a generation. All but the last, which may be empty, are shared whole."""
        whole, rows = 0, max(0, generation - self.first_exact)
        while rows >= len(self.chunks[whole]):
            rows -= len(self.chunks[whole])
            whole += 1
        return [*self.chunks[:whole], self.chunks[whole][:rows]]

    def _level(self, generation: int) -> int:
        """The finest envelope that reaches a generation."""
        return next(i for i, e in enumerate(self.envelopes) if generation - self.start < e.stride * SPANS)
