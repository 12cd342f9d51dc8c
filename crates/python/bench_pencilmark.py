"""Grades each link of a file with `pencilmark`, and prints its difficulty and the seconds taken.

A puzzle that it does not finish without guessing gets `-` for its difficulty.
"""

import importlib
import sys
import time
from pathlib import Path


def main(path: str) -> None:
    pencilmark, sources = map(importlib.import_module, ["pencilmark", "pencilmark.sources"])
    for link in Path(path).read_text().split():
        puzzle = sources.load(link)
        start = time.perf_counter()
        card = pencilmark.rate(puzzle, fields=["difficulty", "band"], allow_guessing=True)
        seconds = time.perf_counter() - start
        print("-" if card["band"] == "Unknown" else card["difficulty"], seconds)


if __name__ == "__main__":
    main(sys.argv[1])
