"""One puzzle a call. What is no puzzle raises ValueError, and a `timeout` is in seconds."""

import json
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any, TypeVar

from . import _native
from ._arguments import Box, Puzzle, Variant, solution_limit, some_seed
from ._native import Grid

#: An object of the command's JSON. Positions in it count from 1.
Record = dict[str, Any]


@dataclass(frozen=True)
class Checked:
    """The result of `check`."""

    status: str
    blanks: int
    reasons: list[str]
    violations: list[Record] = field(repr=False)
    #: For an answer, as `score` gives it.
    score: float | None = None


@dataclass(frozen=True)
class Counted:
    """The result of `count`, which is a lower bound unless the status is "exact"."""

    status: str
    count: int


@dataclass(frozen=True)
class Rated:
    """The result of `rate`. Without exactly one solution, it has the status of `solve` alone."""

    status: str
    rating: float | None = None
    level: str | None = None
    technique: str | None = None


@dataclass(frozen=True)
class Explained(Rated):
    """The result of `explain`. It prints as the command's text."""

    steps: list[Record] = field(default_factory=list, repr=False)
    text: str = field(default="", repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Hinted:
    """The result of `hint`. It prints as the command's text."""

    status: str
    text: str
    where: str | None = None
    technique: str | None = None
    hardest_technique: str | None = None
    hardest_rating: float | None = None
    rating: float | None = None
    steps: list[Record] = field(default_factory=list, repr=False)
    mistakes: list[list[int]] = field(default_factory=list)
    struck: list[Record] = field(default_factory=list)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Audited:
    """The result of `audit`. It prints as the command's text."""

    status: str
    text: str = field(repr=False)
    conflict: list[Record] = field(default_factory=list)
    suspects: list[Record] = field(default_factory=list)
    corrections: list[Record] = field(default_factory=list)
    open: list[list[int]] = field(default_factory=list)
    add: list[Record] = field(default_factory=list)
    needless: list[Record] = field(default_factory=list)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Canonized:
    """The result of `canonical`."""

    canonical: Grid
    automorphisms: int
    status: str = "ok"


@dataclass(frozen=True)
class Shuffled:
    """The result of `shuffle`."""

    puzzle: Grid
    status: str = "ok"


_Result = TypeVar("_Result", Audited, Checked, Counted, Rated, Explained, Hinted)


def _result(kind: type[_Result], line: str, **more: object) -> _Result:
    record = json.loads(line) | more
    return kind(**{it.name: record[it.name] for it in fields(kind) if it.name in record})


def check(
    grid: Puzzle,
    *,
    against: Puzzle = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Checked:
    """Says whether a grid is "valid", "incomplete" or "invalid", and every reason why.

    With a puzzle in `against`, the grid is an answer to it, and may be a model's reply.
    """
    puzzle, answer = (grid, None) if against is None else (against, grid)
    given = Grid(puzzle, rules=rules, box=box, variant=variant, known_rules_only=known_rules_only)
    line, reasons = _native.check(given, answer)
    return _result(Checked, line, reasons=reasons)


def score(
    reply: str,
    *,
    against: Puzzle,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> float | None:
    """Marks a model's reply to the puzzle in `against`, from 0 to 1.

    A right answer gets 1, and none, or one that alters a given, gets 0. Any other gets the share
    of the blanks that are right, or None if the puzzle has not exactly one solution.
    """
    grid = Grid(against, rules=rules, box=box, variant=variant, known_rules_only=known_rules_only)
    return _native.score(grid, reply, timeout)


def audit(
    draft: Puzzle,
    *,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Audited:
    """Says what to change in a puzzle that has no solution, or several, or needless clues."""
    grid = Grid(draft, rules=rules, box=box, variant=variant, known_rules_only=known_rules_only)
    line, text = _native.audit(grid, timeout)
    return _result(Audited, line, text=text)


def count(
    puzzle: Puzzle,
    *,
    limit: int | None = 1_000_000,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Counted:
    """Counts the solutions, up to `limit`. None is no limit."""
    grid = Grid(puzzle, rules=rules, box=box, variant=variant, known_rules_only=known_rules_only)
    return _result(Counted, _native.count(grid, solution_limit(limit), timeout))


def rate(
    puzzle: Puzzle,
    *,
    quick: bool = False,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Rated:
    """Rates a puzzle on Sudoku Explainer's scale. With `quick`, the hardest get only a bound."""
    grid = Grid(puzzle, rules=rules, box=box, variant=variant, known_rules_only=known_rules_only)
    return _result(Rated, _native.rate(grid, quick, timeout))


def explain(
    puzzle: Puzzle,
    *,
    quick: bool = False,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Explained:
    """Gives every step of the solution, with its reason."""
    grid = Grid(puzzle, rules=rules, box=box, variant=variant, known_rules_only=known_rules_only)
    line, text = _native.explain(grid, quick, timeout)
    return _result(Explained, line, text=text)


def hint(
    position: Puzzle,
    *,
    against: Puzzle = None,
    detail: str = "move",
    quick: bool = False,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Hinted:
    """Gives the next step from a player's position, as far as `detail`: where, technique or move.

    With the original puzzle in `against`, it first points out mistakes.
    """
    read = partial(Grid, rules=rules, box=box, variant=variant, known_rules_only=known_rules_only)
    grid, original = read(position), None if against is None else read(against)
    line, text = _native.hint(grid, original, detail, quick, timeout)
    return _result(Hinted, line, text=text)


def canonical(
    puzzle: Puzzle,
    *,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Canonized:
    """Finds the form that a grid shares with all its isomorphs: for a 9×9 Sudoku, its minlex."""
    grid = Grid(puzzle, rules=rules, box=box, variant=variant, known_rules_only=known_rules_only)
    return Canonized(*_native.canonical(grid))


def shuffle(
    puzzle: Puzzle,
    *,
    seed: int | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Shuffled:
    """Makes a random isomorph. A `seed` gives the same as in the command."""
    grid = Grid(puzzle, rules=rules, box=box, variant=variant, known_rules_only=known_rules_only)
    return Shuffled(_native.shuffle(grid, some_seed(seed)))
