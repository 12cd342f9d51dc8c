//! The lowest and highest values of a sum.

use grid_rules::Values;

use crate::mask::members;

/// The lowest and the highest value of a cell with these `digits`, times its `weight`.
pub(super) fn term_range(weight: i64, digits: Values) -> (i64, i64) {
    let low = weight * i64::from(digits.trailing_zeros() + 1);
    let high = weight * i64::from(Values::BITS - digits.leading_zeros());
    (low.min(high), low.max(high))
}

/// The places of some cells of a sum that have one weight and must all differ.
pub(super) struct Term {
    pub(super) weight: i64,
    pub(super) places: Vec<usize>,
}

impl Term {
    /// The cells of a sum with these `weights`, each in the first term that it fits.
    pub(super) fn all(weights: &[i64], differ: impl Fn(usize, usize) -> bool) -> Vec<Self> {
        let mut terms: Vec<Self> = Vec::new();
        for (place, &weight) in weights.iter().enumerate() {
            let fits = |term: &&mut Self| {
                term.weight == weight && term.places.iter().all(|&it| differ(it, place))
            };
            match terms.iter_mut().find(fits) {
                Some(term) => term.places.push(place),
                None => terms.push(Self { weight, places: vec![place] }),
            }
        }
        terms
    }

    /// Its lowest and highest value. With `chosen`, the cell at that place has that digit.
    pub(super) fn range(
        &self,
        candidates: &[Values],
        chosen: Option<(usize, usize)>,
    ) -> (i64, i64) {
        let taken: Values = chosen.map_or(0, |(_, digit)| 1 << digit);
        let others = self.places.iter().filter(|&&it| chosen.is_none_or(|(place, _)| place != it));
        let others = others.map(|&place| candidates[place] & !taken);
        let (count, union) = others.clone().fold((0, 0), |(count, all), it| (count + 1, all | it));
        // Each cell is at least its own lowest digit, and together they need that many different ones.
        let values = members(union.into()).map(|digit| digit as i64 + 1);
        let spare = (union.count_ones() as usize).saturating_sub(count);
        let (low, high) = (values.clone().take(count).sum(), values.skip(spare).sum::<i64>());
        let own = others.map(|digits| term_range(1, digits));
        let own = own.fold((0, 0), |all, it| (all.0 + it.0, all.1 + it.1));
        let fixed = chosen.map_or(0, |(_, digit)| digit as i64 + 1);
        let [low, high] = [own.0.max(low), own.1.min(high)].map(|it| self.weight * (it + fixed));
        if self.weight < 0 { (high, low) } else { (low, high) }
    }
}

/// `candidates` without those at either end of a cell's range that put `total` out of reach.
pub(super) fn narrowed(terms: &[Term], total: i64, candidates: &[Values]) -> Vec<Values> {
    let ranges: Vec<_> = terms.iter().map(|term| term.range(candidates, None)).collect();
    let all = ranges.iter().fold((0, 0), |all, it| (all.0 + it.0, all.1 + it.1));
    let mut kept = candidates.to_vec();
    for (term, own) in terms.iter().zip(ranges) {
        for &place in &term.places {
            let is_out = |digit: u32| {
                let (low, high) = term.range(candidates, Some((place, digit as usize)));
                all.0 - own.0 + low > total || all.1 - own.1 + high < total
            };
            let digits = &mut kept[place];
            while digits.count_ones() > 1 && is_out(digits.trailing_zeros()) {
                *digits &= *digits - 1;
            }
            while digits.count_ones() > 1 && is_out(digits.ilog2()) {
                *digits ^= 1 << digits.ilog2();
            }
        }
    }
    kept
}
