"""Books, as an independent PDF engine reads them."""

import numpy as np
import pypdfium2
import pytest

import grid_sudoku as gs

TITLE = "Łódź (Ελλάδα) Київ \\"


@pytest.fixture(scope="module")
def book():
    puzzles = [
        *gs.generate(5, level="hard", seed=1),
        *gs.generate(2, size=6, level="easy", seed=1),
        *gs.generate(3, level="easy", seed=1),
        *gs.generate(1, variant="killer", seed=1),
    ]
    design = {"paper": "6x9in", "margin": "0.5in", "gutter": "0.25in", "solutions_per_page": 6}
    return pypdfium2.PdfDocument(
        gs.booklet(puzzles, title=TITLE, title_page=True, sections=True, **design)
    )


def text_of(page):
    return " ".join(page.get_textpage().get_text_range().split())


def test_text_can_be_copied(book):
    assert text_of(book[0]) == f"{TITLE} 11 puzzles"
    assert "solution on page 9" in text_of(book[1])


def test_bookmarks_lead_to_their_headings(book):
    marks = [(it.get_title(), it.get_dest().get_index()) for it in book.get_toc()]
    assert [page for _, page in marks] == [1, 2, 4, 7, 8]
    assert all(text_of(book[page]).startswith(title) for title, page in marks)


def test_no_ink_enters_the_margins(book):
    for index, page in enumerate(book):
        rows, columns = np.nonzero(page.render().to_numpy().min(axis=2) < 255)
        left = 36 if index % 2 else 54
        assert page.get_size() == (432, 648)
        assert rows.min() >= 36 and rows.max() < 648 - 36
        assert columns.min() >= left and columns.max() < left + 342
