"""The package and the command give the same results."""

import math

import numpy as np
import pytest

import grid_sudoku as gs


def rows(grids, sizes):
    """As the command's JSON has them."""
    return [g[:n, :n].tolist() if g.any() else None for g, n in zip(grids, sizes, strict=True)]


def field(records, name):
    return [record.get(name) for record in records]


def numbers(column):
    return [None if math.isnan(it) else it for it in column.tolist()]


@pytest.mark.parametrize("threads", [1, 3])
def test_solve(command, mixture, threads):
    records, many = command("solve", mixture), gs.solve_many(mixture, threads=threads)
    assert set(many.status) == {"unique", "multiple", "unsolvable", "error"}
    assert many.status.tolist() == field(records, "status")
    assert rows(many.solutions, many.size) == field(records, "solution")
    for line, record in zip(mixture, records, strict=True):
        if record["status"] == "error":
            with pytest.raises(ValueError, match="78 cells"):
                gs.solve(line)
        else:
            one = gs.solve(line)
            assert one.status == record["status"]
            assert (one.solution and one.solution.tolist()) == record["solution"]


def test_count_check_and_rate(command, mixture):
    records, many = command("count --limit 5", mixture), gs.count_many(mixture, limit=5)
    assert many.status.tolist() == field(records, "status")
    assert many.count.tolist() == [it or 0 for it in field(records, "count")]

    records, many = command("check", mixture), gs.check_many(mixture)
    assert many.status.tolist() == field(records, "status")
    assert many.blanks.tolist() == [it or 0 for it in field(records, "blanks")]
    assert gs.check(mixture[82]).violations == records[82]["violations"]

    records, many = command("rate", mixture), gs.rate_many(mixture)
    assert many.status.tolist() == field(records, "status")
    assert numbers(many.rating) == field(records, "rating")
    assert many.level.tolist() == field(records, "level")
    assert many.technique.tolist() == field(records, "technique")
    assert gs.rate(mixture[0]).rating == records[0]["rating"]


def test_canonical_and_shuffle(command, mixture):
    records, many = command("canon", mixture), gs.canonical_many(mixture)
    assert many.status.tolist() == field(records, "status")
    assert many.canonicals[0].tolist() == gs.canonical(mixture[0]).canonical.tolist()
    assert many.canonicals[:80].tolist() == field(records, "canonical")[:80]

    records = command("shuffle --seed 5 --copies 3", mixture[:80])
    copies = gs.shuffle_many(mixture[:80], seed=5, copies=3)
    assert copies.puzzles.tolist() == field(records, "puzzle")
    assert gs.shuffle(mixture[0], seed=5).puzzle.tolist() == records[0]["puzzle"]
    assert (gs.canonical_many(copies.puzzles).canonical == np.repeat(many.canonical[:80], 3)).all()


def test_explain_and_hint(command, puzzle):
    assert gs.explain(puzzle).steps == command("explain", [puzzle])[0]["steps"]
    assert gs.hint(puzzle).steps == command("hint", [puzzle])[0]["steps"]
    assert gs.hint(puzzle, detail="where").technique is None
    assert gs.hint("531" + puzzle[3:], against=puzzle).mistakes == [[1, 3]]
    variant = gs.generate(variant="anti-king", seed=1)[0]
    assert gs.explain(variant).status == "rated"


@pytest.mark.parametrize(
    ("flags", "arguments"),
    [
        ("--level hard --symmetry rotate180", {"level": "hard", "symmetry": "rotate180"}),
        ("--box 2x3 --clues 12..14", {"box": (2, 3), "clues": (12, 14)}),
        ("--size 5 --variant kenken", {"size": 5, "variant": "kenken"}),
        ("--size 4 --rules mudoku --solved", {"size": 4, "rules": "mudoku", "solved": True}),
    ],
)
def test_generate(command, flags, arguments):
    records, made = command(f"generate -n 4 --seed 9 {flags}"), gs.generate(4, seed=9, **arguments)
    assert [it.tolist() for it in made] == field(records, "puzzle")
    assert [len(it.constraints) for it in made] == [
        len(it.get("constraints", [])) for it in records
    ]


@pytest.mark.parametrize(
    ("flags", "arguments"),
    [
        ("--rules mudoku", {"rules": "mudoku"}),
        ("--rules sudoku", {"rules": "sudoku"}),
        ("--box 2x2", {"box": "2x2"}),
        ("--rules sudoku --variant diagonal", {"rules": "sudoku", "variant": ["diagonal"]}),
    ],
)
def test_rules(command, flags, arguments):
    line = "1..............."
    expected = command(f"count {flags}", [line])[0]["count"]
    array = np.asarray(gs.Grid(line))
    for puzzle in [line, gs.Grid(line), array, array.tolist()]:
        assert gs.count(puzzle, **arguments).count == expected
    assert gs.count_many(array[None], **arguments).count[0] == expected


def test_read(command, fixtures):
    for path in sorted((fixtures / "formats/cases").iterdir()):
        items = gs.read(path, errors="keep")
        found = [it.tolist() if isinstance(it, gs.Grid) else None for it in items]
        assert found == field(command(f"show {path}"), "puzzle"), path
    ragged = fixtures / "formats/cases/bad-ragged-row.txt"
    with pytest.raises(ValueError, match=r"bad-ragged-row\.txt: line 5"):
        gs.read(ragged)
    assert "line 5" in gs.solve_many(gs.read(ragged, errors="keep")).message[0]
