"""Auditing, describing, scoring and printing variants."""

import ctypes

import pypdfium2
import pypdfium2.raw as pdfium
import pytest

import grid_sudoku as gs

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
KINDS = ["killer", "kenken", "futoshiki", "thermo,arrow", "kropki,xv", "renban,whispers"]


@pytest.fixture(scope="module")
def variants():
    kinds = [*KINDS, "sandwich,skyscraper"]
    return [gs.generate(variant=it.split(","), level="medium", seed=1)[0] for it in kinds]


def least_type_and_line(content):
    sizes, widths, number = [], [], ctypes.c_float()
    for page in pypdfium2.PdfDocument(content):
        for item in page.get_objects():
            if item.type == pdfium.FPDF_PAGEOBJ_TEXT:
                pdfium.FPDFTextObj_GetFontSize(item, number)
                sizes.append(number.value)
                continue
            fill, stroke = ctypes.c_int(), ctypes.c_int()
            pdfium.FPDFPath_GetDrawMode(item, fill, stroke)
            pdfium.FPDFPageObj_GetStrokeWidth(item, number)
            left, bottom, right, top = item.get_bounds()
            widths.append(number.value if stroke.value else min(right - left, top - bottom))
    return round(min(sizes), 2), round(min(widths), 2)


@pytest.mark.parametrize(
    ("design", "least"), [({}, 7), ({"paper": "6x9in"}, 7), ({"large_print": True}, 16)]
)
def test_books_keep_the_minima_of_print(variants, design, least):
    # Large print has no room on A4 for KenKen's long products, or for two rings of outside clues.
    puzzles = variants if least == 7 else [variants[0], *variants[2:-1]]
    content = gs.booklet(puzzles, solutions=True, instructions=True, sections=True, **design)
    size, width = least_type_and_line(content)
    assert size >= least
    assert width >= 0.75


def test_a_layout_that_is_too_small_is_refused_with_one_that_is_not(variants):
    with pytest.raises(ValueError, match=r"under 7 pt; a page has room for 1 of these"):
        gs.booklet(variants[:1], paper="a5", per_page=6)
    assert gs.booklet(variants[:1], paper="a5", per_page=1).startswith(b"%PDF")


def test_labels_and_pictures(variants):
    page = pypdfium2.PdfDocument(gs.booklet([PUZZLE], labels=["Monday"]))[0]
    assert "Monday · easy" in page.get_textpage().get_text_range()
    assert gs.picture(variants[0], image="png").startswith(b"\x89PNG")
    assert gs.picture(PUZZLE, solution=True).count(b"</text>") == 81


def test_an_audit_finds_a_mistyped_given():
    audited = gs.audit(PUZZLE.replace("53", "52", 1))
    assert audited.status == "unsolvable"
    assert {"cell": [1, 2], "value": 2, "instead": 3} in audited.corrections
    assert "the 2 in r1c2" in str(audited)


def test_scores():
    one_wrong = SOLUTION[:2] + "1" + SOLUTION[3:]
    replies = [f"<answer>{SOLUTION}</answer> or {one_wrong}", one_wrong, "1" + SOLUTION[1:], "No."]
    expected = pytest.approx([1, 50 / 51, 0, 0], abs=1e-4)
    assert [gs.score(it, against=PUZZLE) for it in replies] == expected
    assert gs.check_many(replies, against=PUZZLE).score.tolist() == expected
    assert gs.check(one_wrong, against=PUZZLE).score == pytest.approx(50 / 51, abs=1e-4)


def test_a_draft_is_finished_and_described():
    draft = gs.Grid("." * 36, rules="sudoku", variant="thermometer r1c1 r1c2 r1c3")
    (puzzle,) = gs.generate(draft=draft, seed=1)
    assert gs.solve(puzzle).status == "unique"
    assert "each of r1c1, r1c2 and r1c3 is higher than the one before it" in puzzle.describe()
