//! Random solved Sudokus. They are varied, but not exactly uniform.

use grid_core::PlainShape;

use crate::latin;
use crate::random::Random;

fn random_grid(blocks: (usize, usize), random: &mut Random) -> Vec<u8> {
    let order = blocks.0 * blocks.1;
    if order <= 9 {
        let mut cells = vec![0; order * order];
        fill(&mut cells, blocks, random);
        shuffle_lines(&cells, blocks, random)
    } else {
        scramble_pattern(blocks, random)
    }
}

/// Backtracks through the cells in reading order, trying values in random order.
fn fill(cells: &mut [u8], (rows, columns): (usize, usize), random: &mut Random) {
    let order = rows * columns;
    let mut units = [[0; 3]; 81];
    for (row, units) in units.chunks_mut(order).take(order).enumerate() {
        for (stack, units) in units.chunks_mut(columns).enumerate() {
            for (column, units) in (stack * columns..).zip(units) {
                *units = [row, 9 + column, 18 + row / rows * rows + stack];
            }
        }
    }
    // For each unit the values that it lacks, and for each cell those not yet tried there.
    let (mut missing, mut untried) = ([(1u16 << order) - 1; 27], [(1u16 << order) - 1; 82]);
    let mut cell = 0;
    while cell < cells.len() {
        let free = units[cell].iter().fold(untried[cell], |free, &unit| free & missing[unit]);
        if free == 0 {
            cell -= 1;
            units[cell].iter().for_each(|&unit| missing[unit] |= 1 << (cells[cell] - 1));
            continue;
        }
        let digit = nth_member(free, random.below(free.count_ones() as usize));
        units[cell].iter().for_each(|&unit| missing[unit] ^= 1 << digit);
        (cells[cell], untried[cell], untried[cell + 1]) = (digit + 1, free ^ 1 << digit, u16::MAX);
        cell += 1;
    }
}

/// The `nth` lowest bit of `set`. A table is quicker than a loop whose length is random.
fn nth_member(set: u16, nth: usize) -> u8 {
    static MEMBERS: [[u8; 9]; 512] = {
        let (mut members, mut entry) = ([[0; 9]; 512], 0usize);
        while entry < 512 * 9 {
            let (set, bit) = (entry / 9, entry % 9);
            // A bit that is not in the set is overwritten by the next that is.
            members[set][(set % (1 << bit)).count_ones() as usize] = bit as u8;
            entry += 1;
        }
        members
    };
    MEMBERS[usize::from(set)][nth]
}

/// Backtracking is too slow on large grids, so this starts from a regular pattern and makes many
/// random changes. Two lines of a band or stack can swap their values along any closed cycle, since
/// each line and each block keeps the values it had.
fn scramble_pattern((rows, columns): (usize, usize), random: &mut Random) -> Vec<u8> {
    let order = rows * columns;
    let symbols = random.permutation(order);
    let pattern = |row: usize, column: usize| {
        symbols[(row % rows * columns + row / rows + column) % order] as u8 + 1
    };
    let mut cells: Vec<_> =
        (0..order * order).map(|cell| pattern(cell / order, cell % order)).collect();
    for turn in 0..16 * order * order {
        let (group, along, across) =
            if turn % 2 == 0 { (rows, 1, order) } else { (columns, order, 1) };
        let one = random.below(order);
        let other = one / group * group + random.below(group);
        let mut next = Some(random.below(order));
        while let Some(place) = next {
            let at = |line: usize, place: usize| line * across + place * along;
            cells.swap(at(one, place), at(other, place));
            next = (0..order)
                .find(|&twin| twin != place && cells[at(one, twin)] == cells[at(one, place)]);
        }
    }
    shuffle_lines(&cells, (rows, columns), random)
}

/// Shuffles rows and columns, to remove the bias from the order in which cells were filled.
fn shuffle_lines(cells: &[u8], (rows, columns): (usize, usize), random: &mut Random) -> Vec<u8> {
    let order = rows * columns;
    let [down, across] = [rows, columns].map(|group| {
        let mut lines = Vec::with_capacity(order);
        for nth in random.permutation(order / group) {
            lines.extend(random.permutation(group).into_iter().map(|line| nth * group + line));
        }
        lines
    });
    let mut shuffled = Vec::with_capacity(cells.len());
    for row in down {
        shuffled.extend(across.iter().map(|column| cells[row * order + column]));
    }
    shuffled
}

/// The cells of a random solved grid of `shape`, which may have no blocks.
pub(crate) fn random_cells(shape: PlainShape, random: &mut Random) -> Vec<u8> {
    match shape.block_size() {
        Some(blocks) => random_grid(blocks, random),
        None => latin::random_square(shape.order(), random),
    }
}
