"""Check, solve, rate, explain and generate Sudoku and Latin squares, singly or by the million.

>>> solve("1.3..4.22.4..3.1", rules="sudoku").status
'unique'

A puzzle is text in any format that the `grid` command reads, a link, a `Grid`, rows, or an array.
Every call takes the command's `rules`, `box`, `variant` and `known_rules_only`. The `_many` calls
take a batch, and give columns of arrays.
"""

from ._columns import Canonicals, Checks, Columns, Counts, Isomorphs, Ratings, Solutions
from ._files import booklet, generate, picture, read
from ._many import canonical_many, check_many, count_many, rate_many, shuffle_many, solve_many
from ._native import Grid, Solved, automaton, solve, table
from ._one import (
    Audited,
    Canonized,
    Checked,
    Counted,
    Explained,
    Hinted,
    Rated,
    Shuffled,
    audit,
    canonical,
    check,
    count,
    explain,
    hint,
    rate,
    score,
    shuffle,
)

__all__ = [
    "Audited",
    "Canonicals",
    "Canonized",
    "Checked",
    "Checks",
    "Columns",
    "Counted",
    "Counts",
    "Explained",
    "Grid",
    "Hinted",
    "Isomorphs",
    "Rated",
    "Ratings",
    "Shuffled",
    "Solutions",
    "Solved",
    "audit",
    "automaton",
    "booklet",
    "canonical",
    "canonical_many",
    "check",
    "check_many",
    "count",
    "count_many",
    "explain",
    "generate",
    "hint",
    "picture",
    "rate",
    "rate_many",
    "read",
    "score",
    "shuffle",
    "shuffle_many",
    "solve",
    "solve_many",
    "table",
]
