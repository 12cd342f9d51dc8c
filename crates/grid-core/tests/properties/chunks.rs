//! The records do not depend on how the bytes arrive. The fast path needs whole lines, so a byte
//! at a time never takes it.

use std::io::Read;

use grid_core::{Error, Reader, Record, Shape};
use grid_testkit::{Rng, puzzles};

use crate::samples::{FORMATS, RECORDS, Sample, damaged};

struct Chunked<'a> {
    bytes: &'a [u8],
    most: usize,
    rng: Rng,
}

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(1 + self.rng.below(self.most));
        self.bytes.read(&mut buffer[..length])
    }
}

fn read(input: impl Read) -> (Vec<Result<Record, Error>>, Vec<Error>) {
    let mut reader = Reader::new(input);
    (reader.by_ref().collect(), reader.take_warnings())
}

fn assert_any_chunks_read_alike(text: &str, seed: u64) {
    let whole = read(text.as_bytes());
    for most in [1, 7, 200] {
        let chunked = read(Chunked { bytes: text.as_bytes(), most, rng: Rng::new(seed) });
        let difference = whole.0.iter().zip(&chunked.0).find(|(one, other)| one != other);
        assert!(whole == chunked, "seed {seed}, chunks up to {most}: {difference:?}\n{text}");
    }
}

#[test]
fn sound_and_damaged_files_of_every_format() {
    for (seed, format) in crate::trials(25).flat_map(|seed| FORMATS.map(|format| (seed, format))) {
        let rng = &mut Rng::new(seed);
        let mut sample = Sample::new(format, rng);
        for nth in rng.permutation(RECORDS).into_iter().take(seed as usize % 4) {
            sample.records[nth] = damaged(&sample.records[nth], rng);
        }
        assert_any_chunks_read_alike(&sample.text(), seed);
    }
}

#[test]
fn mixtures_of_sizes_notes_and_headers() {
    const OTHERS: [&str; 14] = [
        "",
        "2",
        "16",
        "Grid 3",
        "# note",
        "# rules: mudoku",
        "# rules: sudoku 2x3",
        "# size: 4",
        "order 4",
        "[State]",
        "oops",
        "id,c1,c2,c3",
        "id,puzzle",
        "..G..5..A..1....",
    ];
    for seed in crate::trials(600) {
        let rng = &mut Rng::new(seed);
        let line = |order, rng: &mut Rng| {
            let grid = puzzles::solved(&Shape::mudoku(order).unwrap(), rng);
            let holes =
                [0, order * order, order * (order - 1), rng.below(order * order)][rng.below(4)];
            let blank = ['.', '0'][rng.below(2)];
            let symbol =
                |value| char::from_digit(value as u32, 36).filter(|_| value > 0).unwrap_or(blank);
            puzzles::with_holes(&grid, holes, rng).values().map(symbol).collect::<String>()
        };
        let (mut text, mut order) = (String::new(), 9);
        for _ in 0..rng.below(40) {
            if rng.below(6) == 0 {
                order = [4, 4, 5, 6, 8, 9, 9, 12][rng.below(8)];
            }
            let puzzle = line(order, rng);
            text += &match rng.below(12) {
                0 => OTHERS[rng.below(OTHERS.len())].to_owned(),
                1 => damaged(&puzzle, rng),
                2 => {
                    puzzle
                        + [" ", ",", ":", ";1;"][rng.below(4)]
                        + &line([order, 4, 6][rng.below(3)], rng)
                }
                3 => puzzle + [" 4.2", " # x", ",1/2/3/4", ", 5,.,.,4"][rng.below(4)],
                _ => puzzle,
            };
            text += ["\n", "\n", "\r\n", "\r"][rng.below(4)];
        }
        assert_any_chunks_read_alike(&text, seed);
    }
}
