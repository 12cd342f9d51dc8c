"""The results of batches."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._native import Grid

if TYPE_CHECKING:
    import pandas

Words = NDArray[np.object_]

_CLASSIC = 9


@dataclass(frozen=True, eq=False)
class Columns:
    """Arrays with a row for each puzzle, in order. `to_pandas()` makes a DataFrame of them.

    Iterating gives a dict for each row, so `pandas.DataFrame(columns)` works too, more slowly.
    """

    #: The command's status words. An element that is no puzzle has "error".
    status: Words
    #: The number of rows of each grid, or 0.
    size: NDArray[np.uint8]
    #: The cause of an error, or the rules that a grid breaks; otherwise None.
    message: Words

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """The columns by the command's names. Grids are text, or None."""
        columns = {it.name: getattr(self, it.name) for it in fields(self) if it.repr}
        columns["message"] = columns.pop("message")
        names = [
            name if array.ndim == 1 else name.removesuffix("s") for name, array in columns.items()
        ]
        return {name: getattr(self, name) for name in names}

    def to_pandas(self, index: Any = None) -> "pandas.DataFrame":
        """A DataFrame of `to_dict()`. Give the input's `index` to join the two."""
        import pandas

        return pandas.DataFrame(self.to_dict(), index=index)

    def __len__(self) -> int:
        return len(self.status)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        columns = self.to_dict()
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        return (dict(zip(columns, row, strict=True)) for row in rows)

    def _lines(
        self, grids: NDArray[np.uint8], is_there: NDArray[np.bool_], rules: Words | None = None
    ) -> Words:
        """Each grid as text, which states its `rules` if there are any."""
        lines = np.full(len(self), None, dtype=object)
        is_classic = is_there & (self.size == _CLASSIC)
        if rules is not None:
            is_classic &= ~rules.astype(bool)
        if is_classic.any():
            cells = grids[is_classic, :_CLASSIC, :_CLASSIC].tobytes()
            text = cells.translate(bytes.maketrans(bytes(range(10)), b".123456789")).decode()
            lines[is_classic] = [
                text[at : at + _CLASSIC**2] for at in range(0, len(text), _CLASSIC**2)
            ]
        for row in np.flatnonzero(is_there & ~is_classic):
            square = grids[row, : self.size[row], : self.size[row]]
            # Bare text leaves the rules out, so any will do.
            grid = Grid(square, rules="mudoku" if rules is None else rules[row])
            lines[row] = grid.to_text(bare=rules is None)
        return lines


@dataclass(frozen=True, eq=False)
class Solutions(Columns):
    """The result of `solve_many`."""

    #: (n, N, N), with zeros where there is none. Smaller grids lie in the top left corner.
    solutions: NDArray[np.uint8]

    @property
    def solution(self) -> Words:
        """Each as a line of text, or None."""
        return self._lines(self.solutions, self.solutions[:, 0, 0] != 0)


@dataclass(frozen=True, eq=False)
class Checks(Columns):
    """The result of `check_many`."""

    #: 0 for an error.
    blanks: NDArray[np.uint16]
    #: The blanks that an answer fills as the only solution has them; otherwise NaN.
    cells_right: NDArray[np.float32]
    #: An answer's mark, as `score` gives it, with NaN for None.
    score: NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Counts(Columns):
    """The result of `count_many`."""

    #: A lower bound, unless the status is "exact".
    count: NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Ratings(Columns):
    """The result of `rate_many`."""

    #: On Sudoku Explainer's scale, or NaN.
    rating: NDArray[np.float64]
    level: Words
    #: That of the hardest step.
    technique: Words


@dataclass(frozen=True, eq=False)
class Canonicals(Columns):
    """The result of `canonical_many`."""

    #: (n, N, N), with zeros where there is none.
    canonicals: NDArray[np.uint8]
    automorphisms: NDArray[np.int64]
    _rules: Words = field(repr=False)

    @property
    def canonical(self) -> Words:
        """Each as text with its rules, or None. Isomorphs have the same."""
        return self._lines(self.canonicals, self.status == "ok", self._rules)


@dataclass(frozen=True, eq=False)
class Isomorphs(Columns):
    """The result of `shuffle_many`. The copies of each puzzle follow one another."""

    #: (n * copies, N, N), with zeros where there is none.
    puzzles: NDArray[np.uint8]
    _rules: Words = field(repr=False)

    @property
    def puzzle(self) -> Words:
        """Each as text with its rules, or None."""
        return self._lines(self.puzzles, self.status == "ok", self._rules)
