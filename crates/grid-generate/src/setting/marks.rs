//! The clues that are read off a solution: marks between neighbours, and numbers outside the grid.

use std::collections::BTreeSet;

use grid_core::{Cell, Constraint, ConstraintKind as Kind};

use super::Orbit;
use super::areas::{self, Area};
use crate::random::Random;
use crate::{Family, Grid, Recipe, Symmetry};

/// Every such clue of the recipe's families that has room, and whose images have too.
pub(super) fn all(
    recipe: &Recipe,
    solution: &Grid,
    lines: &[Orbit],
    random: &mut Random,
) -> Vec<Orbit> {
    let order = solution.order();
    let number = |cell: &Cell| cell.row() * order + cell.column();
    // A place is a pair of neighbours, the lower first, or a line from the edge that has its clue.
    let mut taken = BTreeSet::<Area>::new();
    for constraint in
        lines.iter().flat_map(|it| &it.constraints).chain(solution.shape().constraints())
    {
        let cells = Vec::from_iter(constraint.cells().iter().map(number));
        if constraint.kind() != Kind::Region && !has_negative_rule(recipe) {
            taken.extend(cells.windows(2).map(|it| vec![it[0].min(it[1]), it[0].max(it[1])]));
        }
        taken.insert(cells);
    }
    let pairs = (0..order * order).flat_map(|low| {
        areas::neighbours(low, order).filter(move |&it| it > low).map(move |high| vec![low, high])
    });
    let rows = (0..order).map(|row| Vec::from_iter(row * order..(row + 1) * order));
    let forwards =
        rows.chain((0..order).map(|column| Vec::from_iter((column..order * order).step_by(order))));
    let backwards = forwards.clone().map(|line| line.into_iter().rev().collect());
    let places = Vec::from_iter(
        pairs.map(|it| (it, false)).chain(forwards.chain(backwards).map(|it| (it, true))),
    );

    let mut orbits = Vec::new();
    for (place, is_outside) in random.permutation(places.len()).into_iter().map(|nth| &places[nth])
    {
        let has_room = |&family: &Family| {
            *is_outside == matches!(family, Family::Sandwich | Family::Skyscraper)
        };
        let families = recipe.families.iter().copied().filter(has_room);
        let options = families.filter_map(|family| {
            let images = images(place, family, recipe)
                .filter(|all| all.iter().all(|it| !taken.contains(it)))?;
            let constraints = images.iter().map(|image| clue(family, image, solution, random));
            Some((Orbit { family, constraints: constraints.collect::<Option<_>>()? }, images))
        });
        // Any two neighbours could have a sign, which would leave no room for rarer marks.
        let mut options = Vec::from_iter(options);
        if options.len() > 1 {
            options.retain(|(orbit, _)| orbit.family != Family::Futoshiki);
        }
        if let Some((orbit, images)) = random.choose(options) {
            orbits.push(orbit);
            taken.extend(images);
        }
    }
    orbits
}

/// Whether a pair of neighbours says something by having no mark, so that a line cannot displace one.
fn has_negative_rule(recipe: &Recipe) -> bool {
    use Kind::{NegativeDifference, NegativeRatio, NegativeXv, NonConsecutive};
    let mut kinds = recipe.shape.constraints().iter().map(Constraint::kind);
    kinds.any(|it| matches!(it, NonConsecutive | NegativeDifference | NegativeRatio | NegativeXv))
}

/// `place` and its images. A sandwich reads the same from both ends, and goes above or to the left.
fn images(place: &Area, family: Family, recipe: &Recipe) -> Option<BTreeSet<Area>> {
    // Where every mark must be shown, the solution alone decides their places.
    let is_forced = matches!(family, Family::Kropki | Family::Xv) && has_negative_rule(recipe);
    let (symmetry, order) =
        (if is_forced { Symmetry::None } else { recipe.symmetry }, recipe.shape.order());
    let next =
        |last: &Area| Some(Vec::from_iter(last.iter().map(|&cell| symmetry.image(cell, order))));
    let images = std::iter::successors(Some(place.clone()), next).take(symmetry.copies());
    let settled = |mut image: Area| {
        if family != Family::Skyscraper {
            image.sort_unstable();
        }
        image
    };
    (family != Family::Sandwich || place.is_sorted()).then(|| images.map(settled).collect())
}

/// The clue of `family` that `solution` gives at `place`, if there is one.
fn clue(
    family: Family,
    place: &[usize],
    solution: &Grid,
    random: &mut Random,
) -> Option<Constraint> {
    let mut cells = Vec::from_iter(areas::cells(place, solution.order()));
    let values =
        Vec::from_iter(cells.iter().filter_map(|&cell| solution.get(cell)).map(|it| it as u32));
    let (low, high) = (*values.iter().min()?, *values.iter().max()?);
    let (kind, value) = match family {
        Family::Futoshiki => {
            cells.sort_by_key(|&cell| solution.get(cell));
            (Kind::Less, None)
        }
        Family::Kropki => {
            let dots = [(high == low + 1, Kind::Difference, 1), (high == 2 * low, Kind::Ratio, 2)];
            let (_, kind, value) = random.choose(dots.into_iter().filter(|it| it.0))?;
            (kind, Some(value))
        }
        Family::Xv => (Kind::Xv, Some([5, 10].into_iter().find(|&sum| sum == low + high)?)),
        Family::Sandwich => {
            let is_crust = |value: &u32| [low, high].contains(value);
            (Kind::Sandwich, Some(values.split(is_crust).nth(1)?.iter().sum()))
        }
        Family::Skyscraper => {
            let is_seen = |&place: &usize| values[..place].iter().all(|&it| it < values[place]);
            (Kind::Skyscraper, Some((0..values.len()).filter(is_seen).count() as u32))
        }
        _ => return None,
    };
    Some(Constraint::new(kind, cells).with_values(value))
}
