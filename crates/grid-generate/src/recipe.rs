//! What to generate, and whether it can exist.

use std::fmt;
use std::ops::RangeInclusive;

use grid_core::{
    Cell, Constraint, ConstraintKind as Kind, Error, Layout, PlainShape, Rules, RulesSource,
};
use grid_solver::{Outcome, Solver};

use crate::setting::areas;
use crate::{Family, Grid, Level, Limits, Rating, Shape, Symmetry, Technique};

/// The kind of puzzle wanted.
///
/// Givens, and then lines, dots and outside clues, are removed for as long as the solution stays unique and the recipe
/// allows. Up to order 9, a puzzle is thus minimal unless its symmetry, clues or
/// ratings prevent that. Above, a clue also stays if proving it needless would
/// take more than 100 guesses.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(crate) shape: Shape,
    /// Givens and pencil marks that every puzzle has.
    draft: Option<Grid>,
    /// Sorted, each once.
    pub(crate) families: Vec<Family>,
    pub(crate) symmetry: Symmetry,
    pub(crate) clues: RangeInclusive<usize>,
    pub(crate) ratings: Option<RangeInclusive<Rating>>,
    pub(crate) technique: Option<Technique>,
}

/// A [`Recipe`] that no puzzle can meet. It displays the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Impossible(String);

const MAX_ORDER: usize = 25;
/// Rules that clash mostly show it within so many guesses.
const GUESSES_TO_REFUTE: u64 = 200_000;
/// Above order 9 guesses are slower, and this check comes before any timeout starts.
const GUESSES_TO_REFUTE_IF_LARGE: u64 = 10_000;

impl Recipe {
    /// Any puzzle of `shape`, whose order may be up to 25, or 16 for a variant. If its blocks are
    /// [unstated](RulesSource::Unstated), it is a Sudoku.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape: settled(shape),
            draft: None,
            families: Vec::new(),
            symmetry: Symmetry::None,
            clues: 0..=usize::MAX,
            ratings: None,
            technique: None,
        }
    }

    /// Puzzles that keep the constraints, givens and pencil marks of `draft`, and add givens to it.
    pub fn finishing(draft: Grid) -> Self {
        Self { draft: Some(draft.clone()), ..Self::new(draft.shape().clone()) }
    }

    /// The shape to generate under `rules`: that of [`Rules::shape`], with unstated blocks settled as
    /// [`new`](Self::new) settles them.
    ///
    /// # Errors
    /// If the rules cannot apply to `order`.
    pub fn shape_for(rules: &Rules, order: usize) -> Result<Shape, Error> {
        match rules {
            Rules::With(rules, constraints) => {
                Self::shape_for(rules, order)?.with_constraints(constraints.clone())
            }
            _ => rules.shape(order).map(settled),
        }
    }

    /// Any puzzle of `order` under `rules`, and of the variants with these `names`: a [`Family`],
    /// or a constraint such as `anti-knight`. Left to choose, KenKen and Futoshiki have no blocks,
    /// and the order is that of the rules, or 9.
    ///
    /// # Errors
    /// If a name is unknown, or the rules cannot apply to `order`.
    pub fn named(
        rules: &Rules,
        order: Option<usize>,
        names: &[impl AsRef<str>],
    ) -> Result<Self, Error> {
        let implied = if let Rules::Exactly(shape) = rules { shape } else { &Shape::CLASSIC };
        let order = order.unwrap_or(implied.order());
        let names = names.iter().map(AsRef::as_ref);
        let families: Vec<Family> = names.clone().filter_map(|it| it.parse().ok()).collect();
        let others: Vec<_> = names.filter(|it| it.parse::<Family>().is_err()).collect();
        let is_latin = families.iter().any(|it| matches!(it, Family::KenKen | Family::Futoshiki));
        let rules = if is_latin && *rules == Rules::Auto { &Rules::Mudoku } else { rules };
        let shape = Self::shape_for(&rules.clone().with_variants(&others)?, order)?;
        Ok(families.into_iter().fold(Self::new(shape), Self::family))
    }

    /// Each puzzle gets regions or clues of this `family`, beside any others.
    #[must_use]
    pub fn family(mut self, family: Family) -> Self {
        if let Err(place) = self.families.binary_search(&family) {
            self.families.insert(place, family);
        }
        self
    }

    /// Only full grids. Latin squares are close to uniformly distributed.
    #[must_use]
    pub fn full(self) -> Self {
        let cells = self.shape.order().pow(2);
        self.clues(cells..=cells)
    }

    /// Only puzzles whose givens have `symmetry`, as do the regions and clues of their families.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Only this many givens, and as few as can be within that.
    #[must_use]
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues, ..self }
    }

    /// Only puzzles of `level`. This narrows any ratings already asked for.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        self.ratings(level.ratings())
    }

    /// Only puzzles with one of `ratings`. This narrows any already asked for.
    #[must_use]
    pub fn ratings(self, ratings: RangeInclusive<Rating>) -> Self {
        let earlier = self.ratings.clone().unwrap_or(ratings.clone());
        let both = *ratings.start().max(earlier.start())..=*ratings.end().min(earlier.end());
        Self { ratings: Some(both), ..self }
    }

    /// Only puzzles whose hardest step uses `technique`.
    #[must_use]
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    /// All that it asks for, in a text that is the same on every system. Seeded puzzles depend on it.
    pub(crate) fn in_words(&self) -> String {
        let Self { shape, draft, families, symmetry, clues, ratings, technique } = self;
        let clues = (clues.start(), (*clues.end()).min(shape.order().pow(2)));
        let mut words =
            format!("{shape:#}; symmetry {}; clues {} {}", *symmetry as u8, clues.0, clues.1);
        words.extend(families.iter().map(|family| format!("; {family}")));
        words.extend(ratings.iter().map(|it| format!("; ratings {} {}", it.start(), it.end())));
        words.extend(technique.map(|technique| format!("; {technique}")));
        words.extend(draft.iter().map(|draft| format!("; {}", draft.to_text(Layout::Marks))));
        words
    }

    pub(crate) fn plain(&self) -> Option<PlainShape> {
        self.shape.plain().filter(|_| self.families.is_empty() && self.draft.is_none())
    }

    pub(crate) fn is_graded(&self) -> bool {
        self.ratings.is_some() || self.technique.is_some()
    }

    /// The grid that every puzzle adds to.
    pub(crate) fn start(&self) -> Grid {
        let draft = self.draft.clone().and_then(|it| it.with_shape(self.shape.clone()).ok());
        draft.unwrap_or_else(|| Grid::empty(self.shape.clone()))
    }

    /// The draft's given in `cell`, a number in reading order.
    pub(crate) fn drafted_value(&self, cell: usize) -> Option<i64> {
        let order = self.shape.order();
        self.draft.as_ref()?.get(Cell::new(cell / order, cell % order)).filter(|&it| it != 0)
    }

    pub(crate) fn ratings_of(&self, technique: Technique) -> impl Iterator<Item = Rating> + use<> {
        // Regions count as blocks, whatever the order.
        let shape =
            if self.families.contains(&Family::Jigsaw) { &Shape::CLASSIC } else { &self.shape };
        // Any constraint will do to stand for the clues that the families add.
        let with_clues = shape.clone().with_constraints([Kind::AntiKing]).ok();
        let shape = with_clues.as_ref().filter(|_| !self.families.is_empty()).unwrap_or(shape);
        technique.ratings(shape).collect::<Vec<_>>().into_iter()
    }

    fn check_variant(&self) -> Result<(), String> {
        let has = |family| self.families.contains(&family);
        if has(Family::Killer) && has(Family::KenKen) {
            return Err("a puzzle can have the cages of a killer or of a kenken, not both".into());
        }
        let too_small = self
            .families
            .iter()
            .find(|it| it.has_loose_clues() && self.shape.order() < it.smallest_order());
        if let Some(family) = too_small {
            return Err(format!(
                "the variant {family} needs a grid of order {} or more",
                family.smallest_order()
            ));
        }
        let has_regions = self.shape.constraints().iter().any(|it| it.kind() == Kind::Region);
        if has(Family::Jigsaw) && has_regions {
            return Err("the draft has regions already".into());
        }
        if self.shape.order() > Shape::MAX_VARIANT_ORDER && !self.families.is_empty() {
            return Err(format!("variants go up to order {}", Shape::MAX_VARIANT_ORDER));
        }
        if has(Family::Jigsaw) && areas::first_regions(&self.shape, self.symmetry).is_none() {
            return Err(
                "jigsaw regions with a quarter turn or a diagonal as their symmetry can be \
                        made only from square blocks, at order 4, 9 or 16"
                    .into(),
            );
        }
        let is_large = self.shape.order() > 9;
        let guesses = if is_large { GUESSES_TO_REFUTE_IF_LARGE } else { GUESSES_TO_REFUTE };
        let solver = Solver::new().with_limits(Limits::new().guesses(guesses));
        // Regions take the place of blocks, and dots and marks lift the rules for unmarked pairs.
        let is_final = ![Family::Jigsaw, Family::Kropki, Family::Xv].into_iter().any(has);
        match solver.first(&self.start()) {
            Outcome::Unsolvable if is_final && self.draft.is_some() => {
                Err("the draft has no solution; an audit shows why".into())
            }
            Outcome::Unsolvable if is_final => {
                Err(format!("no {0}x{0} grid meets the rules {1}", self.shape.order(), self.shape))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn check(&self) -> Result<(), Impossible> {
        let (order, rules) = (self.shape.order(), self.shape.rules_name());
        let is_graded = self.is_graded();
        if self.plain().is_none() {
            self.check_variant().map_err(Impossible)?;
        }
        let (cells, fewest) = (order * order, self.fewest_clues());
        let reason = if order > MAX_ORDER {
            format!("puzzles can be generated up to {MAX_ORDER}x{MAX_ORDER}, not {order}x{order}")
        } else if *self.clues.end() < cells - self.start().blanks() {
            format!("the draft has more givens than that: {}", cells - self.start().blanks())
        } else if *self.clues.end() < fewest {
            format!("a {order}x{order} {rules} needs at least {fewest} clues to have one solution")
        } else if *self.clues.start() > cells {
            format!("a {order}x{order} grid has only {cells} cells")
        } else if !self.allows_some_clue_count() {
            "no pattern with that symmetry has that many clues".into()
        } else if is_graded && *self.clues.start() == cells {
            "a full grid has no rating".into()
        } else if is_graded && !self.allows_some_rating() {
            let clues = match self.hardest_rating() < self.hardest_of_shape() {
                true => format!(" with {} clues or more", self.clues.start()),
                false => String::new(),
            };
            format!("no {order}x{order} {rules}{clues} has that rating, level or technique")
        } else {
            return Ok(());
        };
        Err(Impossible(reason))
    }

    /// The proved minimum where it is known. Otherwise, two values that are both
    /// missing could be swapped.
    fn fewest_clues(&self) -> usize {
        let Some(shape) = self.plain() else {
            let are_values_alike = self.shape.constraints().iter().all(treats_values_alike)
                && !self.start().has_marks()
                && self.families.iter().all(|&family| family == Family::Jigsaw);
            return if are_values_alike { self.shape.order() - 1 } else { 0 };
        };
        match (shape.block_size(), shape.order()) {
            (Some(_), 4) => 4,
            (Some(_), 6) => 8,
            (Some(_), 9) => 17,
            (None, order @ ..=7) => order * order / 4,
            (_, order) => order - 1,
        }
    }

    fn allows_some_clue_count(&self) -> bool {
        let mut is_possible = vec![false; self.shape.order().pow(2) + 1];
        is_possible[0] = true;
        for size in self.symmetry.orbits(self.shape.order()).iter().map(Vec::len) {
            (size..is_possible.len())
                .rev()
                .for_each(|count| is_possible[count] |= is_possible[count - size]);
        }
        (self.fewest_clues()..is_possible.len())
            .any(|count| is_possible[count] && self.clues.contains(&count))
    }

    fn allows_some_rating(&self) -> bool {
        let wanted = self.technique.as_ref().map_or(Technique::ALL, std::slice::from_ref);
        let mut ratings = wanted.iter().flat_map(|&technique| self.ratings_of(technique));
        let hardest = self.hardest_rating();
        ratings.any(|rating| {
            rating <= hardest && self.ratings.as_ref().is_none_or(|it| it.contains(&rating))
        })
    }

    /// A bound on the rating, from the shape and from the most blanks that the clues leave.
    ///
    /// Unless some unit has one blank, there are two in each of two rows. Unless a single applies,
    /// each blank has two candidates and each value two places in a unit; if that were all,
    /// swapping every pair would give a second solution. So some blank has three candidates, and
    /// its row three blanks, and two more rows two each.
    fn hardest_rating(&self) -> Rating {
        let by_blanks = match self.shape.order().pow(2) - self.clues.start() {
            ..4 => Technique::HiddenSingle.base_rating(),
            4..7 => Technique::NakedSingle.base_rating(),
            _ => Rating::from_tenths(u8::MAX),
        };
        by_blanks.min(self.hardest_of_shape())
    }

    /// For tiny shapes, what a test finds by rating every puzzle.
    fn hardest_of_shape(&self) -> Rating {
        Rating::from_tenths(match self.plain().map(|it| (it.block_size(), it.order())) {
            Some((_, ..=2)) => 10,
            Some((Some(_), 4)) => 12,
            Some((None, 3)) => 15,
            _ => u8::MAX,
        })
    }
}

/// Whether `constraint` still holds after any two values change places throughout the grid.
fn treats_values_alike(constraint: &Constraint) -> bool {
    use Kind::*;
    matches!(
        constraint.kind(),
        Region
            | FallingDiagonal
            | RisingDiagonal
            | Windoku
            | Disjoint
            | ExtraRegion
            | AntiKnight
            | AntiKing
    )
}

/// `shape` with certain rules. No puzzles exist yet to vote on unstated blocks, so they are a
/// Sudoku's, as they are after a vote that settles nothing.
pub(crate) fn settled(shape: Shape) -> Shape {
    let sudoku = || shape.with_base(Shape::sudoku_of_order(shape.order()).ok()?.plain()?).ok();
    let chosen = (shape.source() == RulesSource::Unstated).then(sudoku).flatten();
    chosen.unwrap_or(shape).assume_certain()
}

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Impossible {}
