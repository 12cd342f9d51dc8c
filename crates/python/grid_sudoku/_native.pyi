import os
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypedDict, final, type_check_only

from numpy.typing import DTypeLike, NDArray
from typing_extensions import Self

from ._arguments import Box, Puzzle, Variant

__all__ = [
    "Batch",
    "Grid",
    "Solved",
    "audit",
    "automaton",
    "booklet",
    "canonical",
    "check",
    "count",
    "explain",
    "generate",
    "grids",
    "hint",
    "picture",
    "rate",
    "read",
    "restore",
    "score",
    "shuffle",
    "solve",
    "status_names",
    "table",
]

_Chunk: TypeAlias = list[object] | tuple[bytes, int]

@type_check_only
class _Parts(TypedDict):
    statuses: bytes
    sizes: bytes
    # For each order: the uint32 rows that have a grid, and their cells.
    grids: list[tuple[int, bytes, bytes]]
    # Columns of float64 and of words, which may end early.
    numbers: list[bytes]
    words: list[list[str | None]]
    messages: list[tuple[int, str]]

@final
class Grid:
    def __new__(
        cls,
        puzzle: Puzzle,
        *,
        rules: str | None = None,
        box: Box = None,
        variant: Variant = None,
        known_rules_only: bool = False,
    ) -> Self: ...
    @property
    def size(self) -> int: ...
    @property
    def rules(self) -> str: ...
    @property
    def box(self) -> tuple[int, int] | None: ...
    @property
    def constraints(self) -> list[str]: ...
    @property
    def blanks(self) -> int: ...
    def candidates(self, row: int, column: int) -> list[int]: ...
    def tolist(self) -> list[list[int]]: ...
    def to_text(self, format: str = "line", *, bare: bool = False) -> str: ...
    def describe(self) -> str: ...
    def __getitem__(self, place: tuple[int, int], /) -> int: ...
    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[Any]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __lt__(self, other: Grid, /) -> bool: ...
    def __le__(self, other: Grid, /) -> bool: ...
    def __gt__(self, other: Grid, /) -> bool: ...
    def __ge__(self, other: Grid, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_svg_(self) -> str: ...

@final
class Solved:
    def __new__(cls, status: str, solution: Grid | None, reasons: list[str]) -> Self: ...
    @property
    def status(self) -> str: ...
    @property
    def solution(self) -> Grid | None: ...
    @property
    def reasons(self) -> list[str]: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Batch:
    def __new__(
        cls,
        threads: int,
        timeout: float | None,
        rules: str | None,
        box: Box,
        variant: Variant,
        known_rules_only: bool,
    ) -> Self: ...
    def solve(self, chunk: _Chunk, first: bool) -> _Parts: ...
    def count(self, chunk: _Chunk, limit: int) -> _Parts: ...
    def check(self, chunk: _Chunk, answers: _Chunk | None) -> _Parts: ...
    def rate(self, chunk: _Chunk, quick: bool) -> _Parts: ...
    def canonical(self, chunk: _Chunk) -> _Parts: ...
    def shuffle(self, chunk: _Chunk, place: int, seed: int, copies: int) -> _Parts: ...

def solve(
    puzzle: Puzzle,
    *,
    first: bool = False,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Solved: ...
def check(puzzle: Grid, answer: Puzzle) -> tuple[str, list[str]]: ...
def score(puzzle: Grid, reply: str, timeout: float | None) -> float | None: ...
def audit(draft: Grid, timeout: float | None) -> tuple[str, str]: ...
def picture(puzzle: Grid, image: str, solution: bool) -> bytes: ...
def count(puzzle: Grid, limit: int, timeout: float | None) -> str: ...
def rate(puzzle: Grid, quick: bool, timeout: float | None) -> str: ...
def explain(puzzle: Grid, quick: bool, timeout: float | None) -> tuple[str, str]: ...
def hint(
    position: Grid, against: Grid | None, detail: str, quick: bool, timeout: float | None
) -> tuple[str, str]: ...
def canonical(puzzle: Grid) -> tuple[Grid, int]: ...
def shuffle(puzzle: Grid, seed: int) -> Grid: ...
def read(
    path: str | os.PathLike[str],
    form: tuple[str | None, str | None],
    rules: str | None,
    box: Box,
    variant: Variant,
    known_rules_only: bool,
) -> list[Grid | ValueError]: ...
def grids(
    puzzles: list[object], rules: str | None, box: Box, variant: Variant, known_rules_only: bool
) -> list[Grid]: ...
def generate(
    count: int, request: dict[str, Any], seed: int, threads: int, timeout: float | None
) -> tuple[list[Grid], str | None]: ...
def booklet(
    grids: list[Grid], design: dict[str, Any], threads: int, timeout: float | None
) -> tuple[bytes, list[str]]: ...
def restore(
    version: int,
    rules: str,
    rows: list[list[int]],
    marks: list[tuple[int, int, list[int]]],
    uncertainty: tuple[bool, int] = ...,
) -> Grid: ...
def status_names() -> list[str]: ...
def table(
    cells: Sequence[str],
    allows: Callable[..., object],
    *,
    size: int = 9,
    name: str = "",
    sentence: str = "",
) -> str: ...
def automaton(
    cells: Sequence[str],
    start: Any,
    step: Callable[[Any, int], Any],
    accepts: Callable[[Any], object],
    *,
    size: int = 9,
    name: str = "",
    sentence: str = "",
) -> str: ...
