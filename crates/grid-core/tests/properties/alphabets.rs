//! Every documented alphabet reads back, in every layout and however sparse the grid.

use grid_core::{ErrorKind, Grid, ReadOptions, Reader, Shape};
use grid_testkit::{Rng, puzzles};

const SEQUENCE: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Between cells, stacks and rows.
const LAYOUTS: [[&str; 3]; 7] = [
    ["", "", "\n"],
    ["", " ", "\n"],
    [" ", " ", "\n"],
    [" ", " | ", "\n"],
    [",", ",", "\n"],
    ["", "", ""],
    ["", "", "/"],
];

fn spell(grid: &Grid, symbols: &str, blank: char, [cell, stack, row]: [&str; 3]) -> String {
    let width = grid.shape().block_size().unwrap().1;
    let symbol = |&value: &i64| {
        if value == 0 { blank.to_string() } else { symbols[value as usize - 1..][..1].into() }
    };
    let of_stack = |values: &[i64]| values.iter().map(symbol).collect::<Vec<_>>().join(cell);
    let of_row =
        |values: &Vec<i64>| values.chunks(width).map(of_stack).collect::<Vec<_>>().join(stack);
    grid.to_rows().iter().map(of_row).collect::<Vec<_>>().join(row)
}

#[test]
fn large_grids_read_back_or_ask_for_their_symbols() {
    for seed in crate::trials(3000) {
        let rng = &mut Rng::new(seed);
        let order = [16, 16, 16, 12, 25][rng.below(5)];
        let first = [1, 0, 10][rng.below(3)];
        let symbols = &SEQUENCE[first..first + order];
        let blank = ['.', '-', '_', '0'][rng.below(if first == 0 { 3 } else { 4 })];
        let solution = puzzles::solved(&Shape::sudoku_of_order(order).unwrap(), rng);
        let holes = order * order * [0, 30, 55, 70, 90, 96][rng.below(6)] / 100;
        let grid = puzzles::with_holes(&solution, holes, rng);
        let text = spell(&grid, symbols, blank, LAYOUTS[rng.below(LAYOUTS.len())]);
        let text = if rng.below(4) == 0 { text.to_lowercase() } else { text };

        let copies = 1 + rng.below(2);
        let text = vec![text; copies].join("\n\n");
        let read = |options| -> Vec<_> {
            let records = Reader::with_options(text.as_bytes(), options);
            records
                .map(|it| it.map(|it| it.grid().to_rows()).map_err(|error| error.kind()))
                .collect()
        };
        let right = vec![Ok(grid.to_rows()); copies];
        assert_eq!(
            read(ReadOptions::new().symbols(symbols.parse().unwrap())),
            right,
            "seed {seed}\n{text}"
        );

        // Each alphabet is told by a symbol that the others lack.
        let has = |wanted: &dyn Fn(i64) -> bool| grid.values().any(wanted);
        let is_telling = match first {
            0 => has(&|value| value == 1),
            1 => has(&|value| value == order as i64) && has(&|value| (1..10).contains(&value)),
            _ => has(&|value| value > order as i64 - 9 && value != 24),
        };
        let guessed = read(ReadOptions::new());
        let is_doubted = guessed == vec![Err(ErrorKind::Ambiguous); copies];
        // Digits alone and apart are decimal numbers, whatever was meant.
        let has_letters = text.contains(char::is_alphabetic);
        assert!(
            guessed == right || (!is_telling && (is_doubted || !has_letters)),
            "seed {seed}: {guessed:?}\n{text}"
        );
    }
}
