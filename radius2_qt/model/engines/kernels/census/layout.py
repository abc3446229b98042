"""Where things are in a `Grid`. They all lie in one array, which makes a call cheap.

Whatever has two copies has one for even ages and one for odd.
"""

import numpy as np

from radius2_qt.model.engines.kernels.vectors import WORDS

COLUMNS, ROWS = 64, 448  # of blocks; the outermost stay empty
#: Blocks are numbered down the columns. With spare ones, columns and layers share out the cache's lines.
COLUMN = ROWS + 21
_ALL = COLUMNS * COLUMN + 8

AGE, POPULATION, IS_FULL, AWAKE_COUNT, BUSY_COUNT = range(5)
TOTALS = WORDS  # two copies of the sums of the blocks' two words of counts
OUTCOMES = TOTALS + WORDS  # five vectors: the cells of each kind in the block in hand, to be counted
VISITED = OUTCOMES + 5 * WORDS  # for each row, a bit for each block that has been written to
AWAKE = VISITED + ROWS  # the list of blocks for this round
BUSY = AWAKE + _ALL  # under a second thought, those of them that were not empty at the last step
WOKEN = BUSY + _ALL  # the next round's list, while it is made
IS_WOKEN = WOKEN + _ALL  # for each block, whether it is on that

#: A layer has a vector for each block, so a column's rows follow one another, and a vector can begin at any.
LAYER = _ALL * WORDS
# The layers: two copies of the cells and two of the proposals, all with margins; the cells that differ from
# two generations ago; and in a vector's first words, two copies of the counts.
CELLS, PROPOSALS, CHANGES, COUNTS, SIZE = (IS_WOKEN + _ALL + LAYER * place for place in (0, 2, 4, 5, 6))

unsigned = np.uint64  # spares numba's test for an index that counts from the end
