"""The readers of lines of numbers, against Python's own `split` and `int`."""

from string import digits

import pytest
from hypothesis import given
from hypothesis import strategies as st

from radius2_qt.errors import Radius2Error
from radius2_qt.formats import read
from radius2_qt.formats.common.words import Words
from tests.samples import as_set

NUMBERS = st.tuples(st.sampled_from(["", "-", "+"]), st.text(digits, min_size=1, max_size=18)).map("".join)
GAPS = st.sampled_from([" ", "\t", "  ", "\n", " \n\n\t"])


@given(GAPS, st.lists(st.tuples(NUMBERS, GAPS).map("".join)))
def test_numbers_and_their_lines(margin, pieces):
    text = margin + "".join(pieces) + "\n"
    words, counts = Words(text.encode()), [len(line.split()) for line in text.split("\n")]
    assert words.integers().tolist() == [int(word) for word in text.split()]
    assert [*zip(words.lines, words.counts, strict=True)] == [each for each in enumerate(counts) if each[1]]


@pytest.mark.parametrize(
    "line",
    [
        *("........*$", "$.........", "$$$$$$$$*", "$" * 9, "*$ *$", "*$1", "1*", "*x$", "* 0 0 0 0", "7"),
        *("4 1 0 0", "4 1 0 0 0 0", "4 1 0 0 *", "4 -1 0 0 0", "4 1\f0 0 0", "4 1 0 0 " + "0" * 19),
    ],
)
def test_a_line_that_is_no_macrocell_node_is_named(line):
    with pytest.raises(Radius2Error, match="line 4 is not a macrocell node"):
        read(f"[M2]\n*$\n#C a remark\n{line}\n4 1 2 0 0\n")


def test_macrocell_nodes_with_odd_spacing_full_rows_and_a_square_twice():
    text = "[M2]\n \t.......*$$$$$$$.......*\n\f.......*$$$$$$$.......*$ \n4\t1  0 0 000000000002\n"
    assert as_set(read(text).live) == {(-1, -7), (-1, 0), (7, 1), (7, 8)}


@pytest.mark.parametrize("line", ["1", "1 2 3", "1 -", "1-2 3", "1 --2", "1 2-", "1\f2", "1 2.0"])
def test_a_line_that_is_no_pair_is_named(line):
    with pytest.raises(Radius2Error, match="line 3 is not a pair of integers"):
        read(f"#Life 1.06\n0 0\n{line}\n4 5\n")


def test_macrocell_nodes_that_hold_nothing_do_not_widen_the_pattern():
    hollow, holding = "$\n4 1 0 0 1\n5 2 0 0 0\n6 0 3 0 0\n", "*$\n4 5 0 0 0\n5 6 0 0 0\n6 7 0 0 3\n"
    live = read(f"[M2]\n{hollow}{holding}7 4 0 0 8\n").live
    assert (live.population, live.bounds) == (1, (0, 1, 1, 1))
    assert not read(f"[M2]\n{hollow}7 4 0 0 4\n").live
