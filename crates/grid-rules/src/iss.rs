//! A puzzle as a constraint string of Interactive Sudoku Solver (ISS).
//!
//! A rule that ISS has a type for gets that type. Any other is written as its primitives, in ISS's
//! general rules.

use std::cmp::Reverse;

use grid_core::{
    Automaton, Cell, Constraint, ConstraintKind as Kind, Grid, ISS_BASE_64, Shape, Unit,
};

use crate::lowering::Lowering;
use crate::{Linear, Primitive, Var};

/// The most that ISS takes in a `Sum`.
const MAX_WEIGHT: u32 = 100;
/// The most transitions that stand in for a sum. They take about 10 kB, which a link can still hold.
const MAX_ADDER: usize = 4000;

/// The string for `puzzle`, or else the reason why ISS cannot hold it.
///
/// # Errors
/// If it is larger than 16×16, has an illegal value, or has a long sum with weights past ±100.
pub fn to_iss(puzzle: &Grid) -> Result<String, &'static str> {
    let (shape, order) = (puzzle.shape(), puzzle.order());
    if order > Shape::MAX_VARIANT_ORDER {
        return Err("ISS holds no grid larger than 16x16");
    }
    let mut writer = Writer { text: String::new(), order };
    writer.item(&format!("Shape~{order}x{order}"), &[]);
    writer.givens(puzzle)?;
    writer.regions(shape);
    let mut lowering = Lowering::new(shape);
    for constraint in shape.constraints() {
        let cells: Vec<_> = constraint.cells().iter().map(|&cell| writer.var(cell)).collect();
        match own_type(constraint, order) {
            Some(head) => writer.item(&head, &cells),
            None => lowering
                .primitives_of(std::slice::from_ref(constraint))
                .iter()
                .try_for_each(|it| writer.primitive(it))?,
        }
    }
    // A lone `Shape` would be taken for one line of a longer string.
    if !writer.text[1..].contains('.') {
        writer.text.push('.');
    }
    lowering.is_complete.then_some(writer.text).ok_or("its rules are too large to write")
}

/// The type and the first arguments of an item that means just what `constraint` does.
fn own_type(constraint: &Constraint, order: usize) -> Option<String> {
    let (cells, values) = (constraint.cells(), constraint.values());
    let has_repeats = (1..cells.len()).any(|at| cells[..at].contains(&cells[at]));
    let are_neighbours =
        matches!(cells, [a, b] if a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1);
    let name = match (constraint.kind(), values) {
        _ if has_repeats => return None,
        (Kind::FallingDiagonal, _) => "Diagonal~-1",
        (Kind::RisingDiagonal, _) => "Diagonal~1",
        (Kind::AntiKnight, _) => "AntiKnight",
        (Kind::AntiKing, _) => "AntiKing",
        (Kind::Cage, &[sum @ (1..)]) => return Some(format!("Cage~{sum}")),
        (Kind::Whispers, &[gap]) => return Some(format!("Whisper~{gap}")),
        (Kind::Thermometer, _) => "Thermo",
        (Kind::Arrow, []) => "Arrow",
        (Kind::DoubleArrow, _) => "DoubleArrow",
        (Kind::Between, _) => "Between",
        (Kind::Palindrome, _) => "Palindrome",
        (Kind::Renban, _) => "Renban",
        (Kind::Zipper, _) => "Zipper",
        (Kind::Entropic, _) if order == 9 => "Entropic",
        (Kind::Modular, _) => "Modular~3",
        (Kind::Difference, [1]) if are_neighbours => "WhiteDot",
        (Kind::Ratio, [2]) if are_neighbours => "BlackDot",
        (Kind::Xv, [5]) if are_neighbours => "V",
        (Kind::Xv, [10]) if are_neighbours => "X",
        _ => return None,
    };
    Some(name.into())
}

struct Writer {
    text: String,
    order: usize,
}

impl Writer {
    fn var(&self, cell: Cell) -> Var {
        (cell.row() * self.order + cell.column()) as Var
    }

    fn name(&self, cell: Var) -> String {
        let line = |line: usize| char::from(b"123456789abcdefg"[line]);
        format!(
            "R{}C{}",
            line(usize::from(cell) / self.order),
            line(usize::from(cell) % self.order)
        )
    }

    fn item(&mut self, head: &str, cells: &[Var]) {
        let cells: String = cells.iter().map(|&cell| format!("~{}", self.name(cell))).collect();
        self.text.extend([".", head, &cells]);
    }

    /// An item that confines `cell` to `values`. With none, a sum that nothing meets.
    fn allow(&mut self, cell: Var, values: impl Iterator<Item = i64>) {
        match values.map(|value| format!("_{value}")).collect::<String>() {
            none if none.is_empty() => self.item("Sum~0", &[cell]),
            values => self.item(&format!("~{}{values}", self.name(cell)), &[]),
        }
    }

    fn givens(&mut self, puzzle: &Grid) -> Result<(), &'static str> {
        for (cell, value) in puzzle.shape().cells().zip(puzzle.values()) {
            match value {
                0 if puzzle.is_marked(cell) => self.allow(self.var(cell), puzzle.candidates(cell)),
                0 => {}
                _ if (1..=self.order as i64).contains(&value) => {
                    self.allow(self.var(cell), [value].into_iter())
                }
                _ => return Err("ISS holds no illegal value"),
            }
        }
        Ok(())
    }

    /// The units other than rows, columns, diagonals and the usual blocks.
    fn regions(&mut self, shape: &Shape) {
        let usual = Shape::sudoku_of_order(self.order).ok().and_then(|it| it.block_size());
        let has_usual_blocks = usual.is_some() && usual == shape.block_size();
        if !has_usual_blocks {
            self.item("NoBoxes", &[]);
        }
        let mut layout = vec![b'z'; self.order.pow(2)];
        for unit in shape.units() {
            let cells: Vec<_> =
                shape.unit_cells(unit).into_iter().flatten().map(|it| self.var(it)).collect();
            match unit {
                Unit::Row(_) | Unit::Column(_) | Unit::Diagonal(_) => {}
                Unit::Block(_) if has_usual_blocks => {}
                Unit::Block(nth) | Unit::Region(nth) => {
                    cells
                        .iter()
                        .for_each(|&cell| layout[usize::from(cell)] = b"0123456789abcdef"[nth]);
                }
                _ => self.item("AllDifferent", &cells),
            }
        }
        if layout.iter().any(|&label| label != b'z') {
            self.item(&format!("Jigsaw~{}", String::from_utf8_lossy(&layout)), &[]);
        }
    }

    fn primitive(&mut self, primitive: &Primitive) -> Result<(), &'static str> {
        match primitive {
            &Primitive::Allowed(cell, values) => {
                self.allow(cell, (1..=16).filter(|it| values >> (it - 1) & 1 == 1))
            }
            Primitive::Differ(cells) if cells.len() > self.order => self.allow(0, [].into_iter()),
            Primitive::Differ(cells) => self.item("AllDifferent", cells),
            Primitive::Pair(cells, relation) => {
                let of_value = |partners: &u16| {
                    (0..self.order).map(|at| partners >> at & 1 == 1).collect::<Vec<_>>()
                };
                let bits: Vec<_> =
                    relation.partners()[..self.order].iter().flat_map(of_value).collect();
                let key = bits.chunks(6).map(|six| {
                    base_64(six.iter().rev().fold(0, |sum, &bit| 2 * sum + usize::from(bit)))
                });
                self.item(&format!("Pair~{}~", key.collect::<String>()), cells);
            }
            Primitive::Linear(sum) if sum.weights().is_empty() && sum.total() == 0 => {}
            Primitive::Linear(sum) if sum.weights().is_empty() => self.allow(0, [].into_iter()),
            Primitive::Linear(sum) => self.sum(sum)?,
            Primitive::Contains(cells, values) => {
                self.item(
                    &format!("ContainAtLeast~{}", joined(values.iter().map(|&it| it.into()))),
                    cells,
                );
            }
            Primitive::SameValues(groups) => self.item("SameValues~2", &groups.concat()),
            Primitive::Automaton(cells, automaton) => {
                self.item(&format!("NFA~{}~", code(automaton, self.order)?), cells)
            }
            Primitive::Any(options) => {
                self.item("Or", &[]);
                for option in options {
                    self.item("And", &[]);
                    option.iter().try_for_each(|it| self.primitive(it))?;
                    self.item("End", &[]);
                }
                self.item("End", &[]);
            }
        }
        Ok(())
    }

    /// A `Sum` if its weights can be made small enough, and else an automaton that adds them up.
    fn sum(&mut self, sum: &Linear) -> Result<(), &'static str> {
        let is_small = |weight: i32| weight.unsigned_abs() <= MAX_WEIGHT;
        let weights = || sum.weights().values().copied();
        let divisor = if weights().all(is_small) { 1 } else { weights().fold(sum.total(), gcd) };
        let mut terms: Vec<_> =
            sum.weights().iter().map(|(&cell, it)| (cell, it / divisor)).collect();
        let total = sum.total() / divisor;
        let head = if terms.iter().all(|term| is_small(term.1)) {
            format!("Sum~{total}_=_{}", joined(terms.iter().map(|term| term.1)))
        } else {
            // The large weights leave few ways to reach the total, so they go first.
            terms.sort_by_key(|term| Reverse(term.1.abs()));
            let adder = adder(&terms, total, self.order).ok_or(
                "ISS holds no weight past ±100, and this sum is too large for an automaton",
            )?;
            format!("NFA~{}~", code(&adder, self.order)?)
        };
        self.item(&head, &terms.iter().map(|term| term.0).collect::<Vec<_>>());
        Ok(())
    }
}

fn joined(numbers: impl Iterator<Item = i32>) -> String {
    numbers.map(|it| it.to_string()).collect::<Vec<_>>().join("_")
}

fn gcd(one: i32, other: i32) -> i32 {
    if other == 0 { one.abs() } else { gcd(other, one % other) }
}

/// Accepts the values that make `total` when each is multiplied by the weight of its term. A state
/// is the number of values read, and what the others must still add.
fn adder(terms: &[(Var, i32)], total: i32, order: usize) -> Option<Automaton> {
    let mut reach = vec![(0, 0); terms.len() + 1];
    for (at, &(_, weight)) in terms.iter().enumerate().rev() {
        let ((least, most), highest) = (reach[at + 1], weight * order as i32);
        reach[at] = (least + weight.min(highest), most + weight.max(highest));
    }
    let step = |&(read, due): &(usize, i32), value: u8| {
        let due = due - terms.get(read)?.1 * i32::from(value);
        let (least, most) = reach[read + 1];
        (least..=most).contains(&due).then_some((read + 1, due))
    };
    let adder = Automaton::from_fn(order, (0, total), step, |&it| it == (terms.len(), 0)).ok();
    adder.filter(|it| it.transitions().len() <= MAX_ADDER)
}

fn base_64(six_bits: usize) -> char {
    ISS_BASE_64.as_bytes()[six_bits].into()
}

/// `automaton` in ISS's plain form: the start state, then the other accepting ones, then the rest.
fn code(automaton: &Automaton, order: usize) -> Result<String, &'static str> {
    let width_of = |number: usize| (usize::BITS - number.leading_zeros()) as usize;
    let ends = automaton.transitions().iter().flat_map(|it| [it.from, it.to]);
    let mut states: Vec<_> = ends.chain([0]).collect();
    let key = |&state: &u32| (state != 0, !automaton.accepts(state), state);
    states.sort_unstable_by_key(key);
    states.dedup();
    let leaving = |state: u32| {
        let own = &automaton.transitions()
            [automaton.transitions().partition_point(|it| it.from < state)..];
        &own[..own.partition_point(|it| it.from == state)]
    };
    let (width, count_width) = (
        width_of(states.len()),
        width_of(states.iter().map(|&it| leaving(it).len()).max().unwrap_or(0)),
    );
    if width > 16 || count_width > 15 {
        return Err("an automaton is too large for ISS");
    }
    let accepting = states[1..].iter().filter(|&&state| automaton.accepts(state)).count();
    let mut fields = vec![(2, 0), (4, width - 1), (4, order - 1), (width, 1), (width, accepting)];
    fields.extend([(1, automaton.accepts(0).into()), (4, count_width)]);
    for &state in &states {
        fields.push((count_width, leaving(state).len()));
        for transition in leaving(state) {
            let target = states.partition_point(|it| key(it) < key(&transition.to));
            fields.extend([
                (width_of(order - 1), usize::from(transition.value - 1)),
                (width, target),
            ]);
        }
    }
    let mut bits: Vec<_> = fields
        .into_iter()
        .flat_map(|(width, number)| (0..width).rev().map(move |at| number >> at & 1))
        .collect();
    bits.resize(bits.len().next_multiple_of(8).next_multiple_of(6), 0);
    Ok(bits.chunks(6).map(|six| base_64(six.iter().fold(0, |sum, bit| 2 * sum + bit))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every way to fill the cells of a 4×4's diagonal that `shape` allows.
    fn diagonals(shape: &Shape) -> Vec<[u8; 4]> {
        let all = (0..256).map(|it: u32| [0, 2, 4, 6].map(|at| (it >> at & 3) as u8 + 1));
        let is_allowed = |values: &[u8; 4]| {
            let cells: [u8; 16] =
                std::array::from_fn(|at| if at % 5 == 0 { values[at / 5] } else { 0 });
            Grid::from_cells(shape.clone(), &cells).unwrap().is_consistent()
        };
        all.filter(is_allowed).collect()
    }

    #[test]
    fn a_sum_with_large_weights_keeps_its_solutions() {
        for (sum, item, count) in [
            ("1234 1000 100 10 1 r1c1 r2c2 r3c3 r4c4", ".NFA~", 1),
            ("0 60 60 -119 -1 r1c1 r1c1 r2c2 r3c3", ".NFA~", 4 * 4),
            ("5000 1000 1000 r1c1 r2c2", ".Sum~5_=_1_1~", 4 * 16),
            ("5001 1000 1000 r1c1 r2c2", ".NFA~", 0),
        ] {
            let shape: Shape = format!("mudoku 4; weighted-sum {sum}").parse().unwrap();
            let string = to_iss(&Grid::empty(shape.clone())).unwrap();
            let allowed = diagonals(string.parse::<Grid>().unwrap().shape());
            assert!(string.contains(item) && allowed.len() == count, "{string}");
            assert_eq!(allowed, diagonals(&shape));
        }
    }

    #[test]
    fn a_long_sum_with_large_weights_is_refused() {
        let terms = (101..).zip(Shape::CLASSIC.cells().take(30));
        let shape = Shape::CLASSIC.with_constraints([Constraint::weighted_sum(terms, 17_000)]);
        assert!(to_iss(&Grid::empty(shape.unwrap())).unwrap_err().contains("weight past ±100"));
    }
}
