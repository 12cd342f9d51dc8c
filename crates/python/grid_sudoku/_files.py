"""Reading, generating and printing sets of puzzles."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, overload

import numpy as np

from . import _native
from ._arguments import Box, Puzzle, Puzzles, Variant, some_seed, thread_count, whole
from ._chunks import source
from ._native import Grid

_HIGHEST_TENTHS = 255


@overload
def read(
    path: str | os.PathLike[str],
    *,
    column: str | None = None,
    encoding: str | None = None,
    errors: Literal["raise"] = "raise",
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> list[Grid]: ...
@overload
def read(
    path: str | os.PathLike[str],
    *,
    column: str | None = None,
    encoding: str | None = None,
    errors: Literal["keep"],
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> list[Grid | ValueError]: ...
def read(
    path: str | os.PathLike[str],
    *,
    column: str | None = None,
    encoding: str | None = None,
    errors: str = "raise",
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> list[Any]:
    """Reads every puzzle of a file, in any format that the command does.

    An unreadable record raises ValueError, which names its line. With `errors="keep"`, that stands
    in the record's place instead, and a batch gives it the status "error".
    """
    if errors not in ("raise", "keep"):
        raise ValueError('errors must be "raise" or "keep"')
    # Python's own error names the file.
    os.stat(path)
    if os.path.isdir(path):
        raise IsADirectoryError(f"expected a file, but {os.fspath(path)} is a directory")
    items = _native.read(path, (column, encoding), rules, box, variant, known_rules_only)
    for item in items:
        if errors == "raise" and isinstance(item, ValueError):
            raise item
    return items


def generate(
    count: int = 1,
    *,
    size: int | None = None,
    draft: Puzzle = None,
    level: str | None = None,
    rating: float | tuple[float, float] | None = None,
    technique: str | None = None,
    clues: int | tuple[int, int] | None = None,
    symmetry: str = "none",
    solved: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
) -> list[Grid]:
    """Makes puzzles that have one solution each. A `seed` gives the same as in the command.

    `rating` and `clues` are a number, or the two ends of a range. `variant` also takes kinds such
    as killer, thermo and kropki. A `draft` is the command's `--from`. No puzzle is repeated. After
    `timeout` seconds in all, or when no more can be found, it warns and gives those it has.
    """
    ratings = _range(rating)
    request = {
        "size": None if size is None else whole("size", size, 1),
        "rules": rules,
        "blocks": box,
        "variant": variant,
        "draft": None if draft is None else Grid(draft),
        "level": level,
        "ratings": ratings
        and tuple(round(min(max(10 * it, 0), _HIGHEST_TENTHS)) for it in ratings),
        "technique": technique,
        "clues": None if clues is None else tuple(whole("clues", it, 0) for it in _range(clues)),
        "symmetry": symmetry,
        "solved": solved,
    }
    count = whole("count", count, 0)
    puzzles, end = _native.generate(count, request, some_seed(seed), thread_count(threads), timeout)
    if end is not None:
        warnings.warn(f"{end}, with {len(puzzles)} of {count} made", stacklevel=2)
    return puzzles


def _range(value: Any) -> Any:
    return value if value is None or isinstance(value, tuple | list) else (value, value)


def booklet(
    puzzles: Puzzles,
    path: str | os.PathLike[str] | None = None,
    *,
    format: str | None = None,
    title: str | None = None,
    paper: str = "a4",
    margin: str | None = None,
    gutter: str | None = None,
    per_page: int | None = None,
    solutions: bool = False,
    solutions_per_page: int | None = None,
    title_page: bool = False,
    sections: bool = False,
    instructions: bool = False,
    large_print: bool = False,
    labels: Iterable[object] | None = None,
    first_number: int = 1,
    first_page: int = 1,
    font: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> bytes:
    """Lays puzzles out as "pdf" or "svg", returns the file, and writes it to any `path`.

    Each is labelled with its level, but one without exactly one solution has neither a level
    nor an answer, and gets a warning.
    `labels` has a caption for each puzzle.
    The other arguments are the flags of `grid print`, so lengths are text such as "15mm".
    """
    batch = source(puzzles)
    if not batch.length:
        raise ValueError("there is no puzzle to print")
    items = batch.chunk(0, batch.length)
    if isinstance(items, tuple):
        items = list(np.frombuffer(items[0], dtype=np.uint8).reshape(batch.length, -1))
    grids = _native.grids(items, rules, box, variant, known_rules_only)
    captions = [] if labels is None else [" ".join(str(it).split()) for it in labels]
    if labels is not None and len(captions) != len(grids):
        raise ValueError(f"there are {len(captions)} labels for {len(grids)} puzzles")
    design = {
        "format": format or (Path(path).suffix[1:].lower() if path else "pdf"),
        "title": title,
        "paper": paper,
        "per_page": None if per_page is None else whole("per_page", per_page, 1),
        "solutions": solutions,
        "solutions_per_page": solutions_per_page
        and whole("solutions_per_page", solutions_per_page, 1),
        "margin": margin,
        "gutter": gutter,
        "title_page": title_page,
        "sections": sections,
        "instructions": instructions,
        "large_print": large_print,
        "labels": captions,
        "first_number": whole("first_number", first_number, 0, 2**32 - 1),
        "first_page": whole("first_page", first_page, 1, 2**32 - 1),
        "font": None if font is None else Path(font).read_bytes(),
    }
    content, statuses = _native.booklet(grids, design, thread_count(threads), timeout)
    for number, status in enumerate(statuses, 1):
        if status != "unique":
            warnings.warn(f"puzzle {number} has no level or answer: it is {status}", stacklevel=2)
    if path:
        Path(path).write_bytes(content)
    return content


def picture(
    puzzle: Puzzle,
    path: str | os.PathLike[str] | None = None,
    *,
    image: str | None = None,
    solution: bool = False,
    rules: str | None = None,
    box: Box = None,
    variant: Variant = None,
    known_rules_only: bool = False,
) -> bytes:
    """Draws one puzzle, or its `solution`, as "svg" or "png", and writes that to any `path`."""
    grid = Grid(puzzle, rules=rules, box=box, variant=variant, known_rules_only=known_rules_only)
    content = _native.picture(grid, image or (Path(path).suffix[1:] if path else "svg"), solution)
    if path:
        Path(path).write_bytes(content)
    return content
