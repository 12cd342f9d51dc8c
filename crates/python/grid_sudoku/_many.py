"""Batches. Each releases the interpreter, and a `timeout` is in seconds for each puzzle."""

import numpy as np

from ._arguments import Box, Puzzles, Variant, solution_limit, some_seed, thread_count, whole
from ._chunks import elements, repeated, source
from ._columns import Canonicals, Checks, Counts, Isomorphs, Ratings, Solutions
from ._gathering import Gathered
from ._native import Batch, Grid


def solve_many(
    puzzles: Puzzles,
    *,
    first: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Solutions:
    """Solves each puzzle, and proves whether its solution is unique, unless `first` is set.

    `puzzles` is an (n, N, N) or (n, N*N) array or tensor with 0 or NaN for blanks, a pandas or
    Arrow column, or any iterable of puzzles. What is no puzzle gets the status "error".
    """
    batch, threads = source(puzzles), thread_count(threads)
    native = Batch(threads, timeout, rules, box, variant, known_rules_only)
    found = Gathered(batch, threads, lambda chunk, _: native.solve(chunk, first))
    return Solutions(*found.common, found.grids())


def check_many(
    grids: Puzzles,
    *,
    against: Puzzles = None,
    threads: int | None = None,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Checks:
    """Says whether each grid is "valid", "incomplete" or "invalid", and why.

    With a puzzle for each in `against`, or one string or `Grid` for all, the grids are answers,
    and may be a model's replies.
    """
    answers, threads = source(grids) if against is None else elements(grids), thread_count(threads)
    if isinstance(against, str | Grid):
        batch = repeated(against, answers.length)
    else:
        batch = answers if against is None else source(against)
    if batch.length != answers.length:
        raise ValueError(f"there are {answers.length} answers to {batch.length} puzzles")
    native = Batch(threads, timeout, rules, box, variant, known_rules_only)
    found = Gathered(
        batch,
        threads,
        lambda chunk, span: native.check(chunk, None if against is None else answers.chunk(*span)),
        numbers=[np.uint16, np.float32, np.float32],
    )
    checks = Checks(*found.common, *found.numbers)
    if against is not None:
        checks.score[checks.status == "error"] = 0
    return checks


def count_many(
    puzzles: Puzzles,
    *,
    limit: int | None = 1_000_000,
    threads: int | None = None,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Counts:
    """Counts the solutions of each puzzle, up to `limit`. None is no limit."""
    batch, threads = source(puzzles), thread_count(threads)
    native = Batch(threads, timeout, rules, box, variant, known_rules_only)
    most = solution_limit(limit)
    found = Gathered(batch, threads, lambda chunk, _: native.count(chunk, most), [np.int64])
    return Counts(*found.common, *found.numbers)


def rate_many(
    puzzles: Puzzles,
    *,
    quick: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Ratings:
    """Rates each puzzle that has one solution. With `quick`, the very hardest get a lower bound."""
    batch, threads = source(puzzles), thread_count(threads)
    native = Batch(threads, timeout, rules, box, variant, known_rules_only)
    found = Gathered(
        batch, threads, lambda chunk, _: native.rate(chunk, quick), [np.float64], words=2
    )
    return Ratings(*found.common, found.numbers[0], *found.words)


def canonical_many(
    puzzles: Puzzles,
    *,
    threads: int | None = None,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Canonicals:
    """Finds the form that each grid shares with all its isomorphs: for a 9×9 Sudoku, its minlex."""
    batch, threads = source(puzzles), thread_count(threads)
    native = Batch(threads, timeout, rules, box, variant, known_rules_only)
    found = Gathered(batch, threads, lambda chunk, _: native.canonical(chunk), [np.int64], words=1)
    return Canonicals(*found.common, found.grids(), found.numbers[0], found.words[0])


def shuffle_many(
    puzzles: Puzzles,
    *,
    copies: int = 1,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> Isomorphs:
    """Makes random isomorphs of each grid. A `seed` gives the same as in the command.

    A puzzle that an array cannot hold gets the status "error": one with pencil marks, or with
    unusual rules that `rules` and `box` do not state.
    """
    batch, threads = source(puzzles), thread_count(threads)
    native = Batch(threads, timeout, rules, box, variant, known_rules_only)
    chosen, copies = some_seed(seed), whole("copies", copies, 1)
    found = Gathered(
        batch,
        threads,
        lambda chunk, span: native.shuffle(chunk, span[0], chosen, copies),
        words=1,
        copies=copies,
    )
    return Isomorphs(*found.common, found.grids(), found.words[0])
