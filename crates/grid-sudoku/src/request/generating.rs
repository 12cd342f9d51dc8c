//! Generating puzzles.

use std::ops::RangeInclusive;

use grid_core::{Grid, Rules};
use grid_explain::{Level, Rating, Technique};
use grid_generate::{Family, Generator, Recipe, Symmetry};
use grid_solver::Limits;

use super::reading::rules_with_blocks;
use crate::Error;

/// Makes puzzles that have one solution each. By default they are minimal 9×9 Sudokus.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Generate {
    /// The number of rows. The default is 9, or what the blocks imply.
    pub size: Option<usize>,
    /// `sudoku` or `mudoku`. The default is a Sudoku at every size that has blocks.
    pub rules: Option<String>,
    /// The rows and columns of a block, as in `2x3`.
    pub blocks: Option<String>,
    /// Further rules, such as `diagonal`, and families, such as `killer`.
    pub variants: Vec<String>,
    /// A draft whose constraints and givens each puzzle keeps. It sets the size and the blocks.
    pub from: Option<Grid>,
    /// Only puzzles of this level.
    pub level: Option<Level>,
    /// Only puzzles with one of these ratings.
    pub ratings: Option<RangeInclusive<Rating>>,
    /// Only puzzles whose hardest step uses this technique.
    pub technique: Option<Technique>,
    /// Only puzzles with this many givens.
    pub clues: Option<RangeInclusive<usize>>,
    /// A symmetry for the givens, and for any regions, cages, lines and other clues.
    pub symmetry: Symmetry,
    /// Make full grids.
    pub solved: bool,
    /// The same request with the same seed gives the same puzzles.
    pub seed: u64,
    /// When to stop. A timeout covers all the puzzles.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub limits: Limits,
}

impl Generate {
    /// An iterator over the puzzles.
    ///
    /// # Errors
    /// If no such puzzle can be made.
    pub fn generator(&self) -> Result<Generator, Error> {
        let rules = rules_with_blocks(self.rules.as_deref(), self.blocks.as_deref())?;
        if let (Rules::Exactly(shape), Some(size)) = (&rules, self.size)
            && size != shape.order()
        {
            let cause = format!("that box makes a grid of size {}", shape.order());
            return Err(Error::Settings(&["box", "size"], cause));
        }
        if self.solved && self.clues.is_some() {
            let cause = "a solved grid has all its clues: ask for solved or clues, not both";
            return Err(Error::invalid(cause));
        }
        // The recipe would refuse an unknown name too, but without blaming its setting.
        let further: Vec<_> =
            self.variants.iter().filter(|it| it.parse::<Family>().is_err()).collect();
        Rules::Auto.with_variants(&further).map_err(Error::of(&["variant"]))?;
        let recipe = match &self.from {
            Some(draft) => self.finishing(draft, &rules)?,
            None => Recipe::named(&rules, self.size, &self.variants).map_err(Error::invalid)?,
        };
        let recipe = if self.solved { recipe.full() } else { recipe };
        let recipe = self.level.into_iter().fold(recipe, Recipe::level);
        let recipe = self.ratings.iter().cloned().fold(recipe, Recipe::ratings);
        let recipe = self.technique.into_iter().fold(recipe, Recipe::technique);
        let recipe = self.clues.iter().cloned().fold(recipe, Recipe::clues);
        let generator = Generator::new(recipe.symmetry(self.symmetry), self.seed);
        Ok(generator.map_err(Error::invalid)?.with_limits(self.limits.clone()))
    }

    fn finishing(&self, draft: &Grid, rules: &Rules) -> Result<Recipe, Error> {
        if self.size.is_some_and(|size| size != draft.order()) {
            return Err(Error::Settings(
                &["from", "size"],
                format!("the draft has size {}", draft.order()),
            ));
        }
        let (families, further): (Vec<_>, Vec<_>) =
            self.variants.iter().partition(|it| it.parse::<Family>().is_ok());
        let base = match rules {
            Rules::Auto => None,
            rules => Recipe::shape_for(rules, draft.order())?.plain(),
        };
        let shape = base.map_or(Ok(draft.shape().clone()), |base| draft.shape().with_base(base))?;
        let added = Rules::Mudoku.with_variants(&further)?.shape(draft.order())?;
        let shape = shape.with_constraints(added.constraints().iter().cloned())?;
        let recipe = Recipe::finishing(draft.clone().with_shape(shape)?);
        Ok(families.iter().filter_map(|it| it.parse().ok()).fold(recipe, Recipe::family))
    }
}
