"""Cutting a batch into chunks that the native module takes, so that no whole copy is ever made."""

import copy
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Grid

#: Objects of any kind, or the cells of grids of one order.
Chunk = list[object] | tuple[bytes, int]

_LARGEST_ORDER = 128
_LARGEST_BYTE = 255
#: N rows of N cells are one grid up to this N, since nobody has batches of flat 2×2s or 3×3s.
_ALWAYS_ONE_GRID = 9
#: Above it, they are one grid if this share of the values is too large for flat grids. One grid
#: has three quarters or more of such values, and a batch has only its mistakes.
_SHARE_TOO_LARGE = 0.25
_NUMBERS = (
    "expected puzzles, not one column of numbers, which lose leading zeros and long runs of digits;"
    " read them as text (dtype=str), or give cells in the shape (n, N, N) or (n, N*N)"
)


@dataclass(frozen=True)
class Source:
    """A batch of known length."""

    length: int
    #: The elements from one place up to another.
    chunk: Callable[[int, int], Chunk]
    #: That of an array's grids, and otherwise 0.
    order: int = 0


def source(puzzles: Any) -> Source:
    """The `elements` of a batch of puzzles. Raises ValueError if they are the rows of one."""
    batch = elements(puzzles)
    side = math.isqrt(batch.length)
    if side > 1 and side * side == batch.length <= _LARGEST_ORDER:
        rows = np.asanyarray(puzzles).tolist() if batch.order else batch.chunk(0, batch.length)
        if _is_one_grid([_values(row) for row in rows]):
            raise ValueError(
                f"expected a batch, but this is one {batch.length}x{batch.length} grid; put it in a"
                f" list, or if its rows are puzzles, give them the shape (n, {side}, {side})"
            )
    return batch


def elements(puzzles: Any) -> Source:
    """Raises ValueError for an array of a wrong shape or type, and TypeError for no batch."""
    if isinstance(puzzles, str | bytes | Grid | dict) or hasattr(puzzles, "column_names"):
        raise TypeError(f"expected a column or a list of puzzles, not a {type(puzzles).__name__}")
    if hasattr(puzzles, "to_pylist"):
        if len(puzzles) and re.match("u?int|float|double|decimal", str(puzzles.type)):
            raise ValueError(_NUMBERS)
        return Source(len(puzzles), lambda start, end: puzzles[start:end].to_pylist())
    if hasattr(puzzles, "iloc") and puzzles.ndim == 1:
        if len(puzzles) and puzzles.dtype.kind in "iuf":
            raise ValueError(_NUMBERS)
        return Source(len(puzzles), lambda start, end: puzzles.iloc[start:end].tolist())
    if isinstance(puzzles, memoryview) or _is_array(puzzles):
        return _array_source(np.asanyarray(puzzles))
    if not isinstance(puzzles, Iterable):
        raise TypeError(f"expected a batch of puzzles, not a {type(puzzles).__name__}")
    items = puzzles if isinstance(puzzles, list) else [_held(item) for item in puzzles]
    return Source(len(items), lambda start, end: items[start:end])


def repeated(puzzle: object, length: int) -> Source:
    return Source(length, lambda start, end: [puzzle] * (end - start))


def _values(row: object) -> list[float]:
    """The cells of `row`, with 0 for blanks; or nothing, unless it is a flat run of cells."""
    if isinstance(row, str) and re.fullmatch("[0-9A-P._]+", row):
        row = list(row)
    cells = row.tolist() if isinstance(row, np.ndarray) else row
    if not isinstance(cells, list | tuple):
        return []
    values: list[Any] = []
    for cell in cells:
        if isinstance(cell, list | tuple | np.ndarray) or (isinstance(cell, str) and len(cell) > 2):
            return []
        if isinstance(cell, str) and re.fullmatch("[0-9]+|[A-P]", cell):
            values.append(int(cell, 10 if cell.isdigit() else 36))
        else:
            values.append(cell if isinstance(cell, Real) else 0)
    return values


def _is_one_grid(rows: list[list[float]]) -> bool:
    """Whether N rows are one N×N grid, although each could be a flat grid of order √N."""
    if any(len(row) != len(rows) for row in rows):
        return False
    givens = [value for row in rows for value in row if value > 0]
    too_large = sum(value > math.isqrt(len(rows)) for value in givens)
    return len(rows) <= _ALWAYS_ONE_GRID or too_large > _SHARE_TOO_LARGE * len(givens)


def _is_array(value: object) -> bool:
    return hasattr(value, "__array__") or hasattr(value, "__array_interface__")


def _held(item: object) -> object:
    """An iterator may fill the same buffer again for its next element."""
    return copy.deepcopy(item) if isinstance(item, list | np.ndarray) else item


def _array_source(array: NDArray[Any]) -> Source:
    if array.dtype.kind not in "iufOUST":
        raise ValueError(f"expected an array of numbers or of strings, not of {array.dtype}")
    is_numeric = array.dtype.kind in "iuf"
    if array.shape[1:] == (1,):
        # A table of one column holds whole puzzles, and not the cells of 1×1 grids.
        array = array[:, 0]
    if is_numeric and array.ndim == 1 and len(array):
        raise ValueError(_NUMBERS)
    order = 0 if array.ndim == 1 else _order(array.shape)
    if array.dtype.kind == "S" and order:
        return Source(
            len(array),
            lambda start, end: np.char.decode(array[start:end], "latin-1").tolist(),
            order,
        )
    if is_numeric and order:
        return Source(len(array), lambda start, end: _cells(array[start:end], order), order)
    return Source(len(array), lambda start, end: array[start:end].tolist(), order)


def _order(shape: tuple[int, ...]) -> int:
    order = math.isqrt(math.prod(shape[1:]))
    if shape[1:] not in [(order, order), (order * order,)] or not 1 <= order <= _LARGEST_ORDER:
        raise ValueError(f"expected an array of shape (n, N, N) or (n, N*N), not {shape}")
    return order


def _cells(numbers: NDArray[Any], order: int) -> Chunk:
    """Bytes if those are exact. Otherwise each grid is judged by itself, so that nothing wraps."""
    # Importing `numpy.ma` to ask it would take as long as solving 50,000 puzzles.
    numbers = np.asarray(numbers.filled(0) if hasattr(numbers, "filled") else numbers)
    if numbers.dtype == np.uint8:
        return numbers.tobytes(), order
    if numbers.dtype.kind == "f" or numbers.min() < 0:
        numbers = np.where((numbers == -1) | (numbers != numbers), 0, numbers)
    if numbers.min() >= 0 and float(numbers.max()) <= _LARGEST_BYTE:
        cells = numbers.astype(np.uint8)
        if numbers.dtype.kind != "f" or np.array_equal(cells, numbers):
            return cells.tobytes(), order
    rows: list[object] = numbers.tolist()
    return rows
