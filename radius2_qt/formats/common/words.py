"""The words of a chunk's lines, found and read all at once by numpy."""

import numpy as np

from radius2_qt.model.cells.tiles import Bools, Ints

#: Any number of so many digits fits in 64 bits.
MAX_DIGITS = 18


class Words:
    """What lies between spaces, tabs and line ends. The text must end with a line end."""

    def __init__(self, data: bytes) -> None:
        #: The text after a space, so that every word has a gap on either side. Places count from that space.
        self.marks = np.frombuffer(b" " + data, np.uint8)
        is_line_end = self.marks == ord("\n")
        self.is_gap = is_line_end | self.is_any_of(b" \t")
        self.is_digit = self.marks - np.uint8(ord("0")) < 10
        gaps = np.flatnonzero(self.is_gap)
        has_word = ~self.is_gap[1:].take(gaps[:-1])
        #: The place of each word's first character, and of the gap after it.
        self.starts, self.ends = gaps[:-1][has_word] + 1, gaps[1:][has_word]
        line_ends = np.flatnonzero(is_line_end.take(gaps))
        counts = np.diff(line_ends - np.flatnonzero(~has_word).searchsorted(line_ends), prepend=0)
        #: The lines that have words, counted from 0, and how many each has.
        self.lines = np.flatnonzero(counts > 0)
        self.counts = counts.take(self.lines)

    def is_any_of(self, characters: bytes) -> Bools:
        """For each place in the text."""
        found: Bools = self.marks == characters[0]
        for character in characters[1:]:
            found |= self.marks == character
        return found

    def integers(self, which: Ints | slice = slice(None)) -> Ints:
        """The values of words that are known to be at most `MAX_DIGITS` digits, after any sign."""
        is_digit = self.is_digit.view(np.uint8)
        # For each place, the value of the last two digits so far, and of four. It is 0 at a gap or a sign.
        pairs = (self.marks - np.uint8(ord("0"))) * is_digit
        pairs[1:] += 10 * pairs[:-1] * is_digit[1:]
        fours = pairs.astype(np.int16)
        fours[2:] += np.int16(100) * (pairs[:-2] * (is_digit[1:-1] & is_digit[2:]))
        starts, lasts = self.starts[which], self.ends[which] - 1
        lengths = lasts - starts + 1
        values: Ints = fours.take(lasts).astype(np.int64)
        for done in range(4, lengths.max(initial=0), 4):
            longer = np.flatnonzero(lengths > done)
            values[longer] += np.int64(10**done) * fours.take(lasts.take(longer) - done)
        if (is_minus := self.marks == ord("-")).any():
            values *= 1 - 2 * is_minus.take(starts).view(np.int8)
        return values
