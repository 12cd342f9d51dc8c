//! Random ways to cut a grid into connected areas. Cells are numbers in reading order.

use grid_core::Cell;

use crate::random::Random;
use crate::{Shape, Symmetry};

pub(crate) type Area = Vec<usize>;

pub(crate) fn cells(area: &[usize], order: usize) -> impl Iterator<Item = Cell> {
    area.iter().map(move |cell| Cell::new(cell / order, cell % order))
}

pub(crate) fn neighbours(cell: usize, order: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (cell / order, cell % order);
    let sides = [(row > 0, cell.wrapping_sub(order)), (column > 0, cell.wrapping_sub(1))];
    let others = [(column + 1 < order, cell + 1), (row + 1 < order, cell + order)];
    sides.into_iter().chain(others).filter_map(|(exists, cell)| exists.then_some(cell))
}

/// The connected parts of `area`.
pub(crate) fn parts(mut area: Area, order: usize) -> Vec<Area> {
    let mut parts = Vec::new();
    while let Some(first) = area.pop() {
        let (mut part, mut done) = (vec![first], 0);
        while let Some(&cell) = part.get(done) {
            part.extend(
                area.extract_if(.., |other| neighbours(cell, order).any(|it| it == *other)),
            );
            done += 1;
        }
        parts.push(part);
    }
    parts
}

/// A grid cut into areas.
#[derive(Clone)]
pub(crate) struct Partition {
    order: usize,
    /// One for each cell. Those of an area are equal, and are below the number of cells.
    labels: Vec<usize>,
}

impl Partition {
    fn new(order: usize, label: impl Fn(usize) -> usize) -> Self {
        Self { order, labels: (0..order * order).map(label).collect() }
    }

    /// The area that `cell` is in.
    fn area_of(&self, cell: usize) -> Area {
        (0..self.labels.len()).filter(|&it| self.labels[it] == self.labels[cell]).collect()
    }

    pub(crate) fn areas(&self) -> Vec<Area> {
        let mut areas = vec![Area::new(); self.labels.len()];
        self.labels.iter().enumerate().for_each(|(cell, &label)| areas[label].push(cell));
        areas.retain(|area| !area.is_empty());
        areas
    }

    /// Whether `symmetry` takes each area to an area.
    fn has(&self, symmetry: Symmetry) -> bool {
        let mut images = vec![None; self.labels.len()];
        self.labels.iter().enumerate().all(|(cell, &label)| {
            let image = self.labels[symmetry.image(cell, self.order)];
            *images[label].get_or_insert(image) == image
        })
    }

    /// With the areas of a `pair` of cells joined, and likewise those of its images.
    fn joined(&self, pair: [usize; 2], symmetry: Symmetry) -> Self {
        let mut labels = self.labels.clone();
        for pair in symmetry.images(&pair, self.order) {
            let (kept, dropped) = (labels[pair[0]], labels[pair[1]]);
            labels.iter_mut().filter(|label| **label == dropped).for_each(|label| *label = kept);
        }
        Self { order: self.order, labels }
    }
}

/// The starting regions of a jigsaw: the blocks, or else lines. It is `None` if those lack the
/// `symmetry`.
pub(crate) fn first_regions(shape: &Shape, symmetry: Symmetry) -> Option<Partition> {
    let order = shape.order();
    let blocks = shape.block_size().or_else(|| Shape::sudoku_of_order(order).ok()?.block_size());
    // A region that crosses the mirror axis could never change, so use lines parallel to it.
    let lines = if symmetry == Symmetry::MirrorLeftRight { (order, 1) } else { (1, order) };
    let (rows, columns) = blocks.unwrap_or(lines);
    let block = |cell: usize| cell / order / rows * rows + cell % order / columns;
    Some(Partition::new(order, block)).filter(|regions| regions.has(symmetry))
}

/// The `regions` after `tries` attempts to swap two cells between neighbouring regions. Each swap
/// is repeated at its images under `symmetry`. Only cells that are `alike` are swapped.
pub(crate) fn traded(
    mut regions: Partition,
    symmetry: Symmetry,
    tries: usize,
    alike: impl Fn(usize, usize) -> bool,
    random: &mut Random,
) -> Vec<Area> {
    let order = regions.order;
    for _ in 0..tries {
        let (one, labels) = (random.below(order * order), &regions.labels);
        let across = neighbours(one, order).filter(|&it| labels[it] != labels[one]);
        let Some(across) = random.choose(across) else { continue };
        let touches = |&cell: &usize| {
            alike(one, cell)
                && neighbours(cell, order).any(|it| it != one && labels[it] == labels[one])
        };
        let Some(other) = random.choose(regions.area_of(across).into_iter().filter(touches)) else {
            continue;
        };
        let (mut next, pairs) = (regions.clone(), symmetry.images(&[one, other], order));
        pairs.iter().for_each(|pair| next.labels.swap(pair[0], pair[1]));
        let is_connected = |&cell: &usize| parts(next.area_of(cell), order).len() == 1;
        if pairs.iter().all(|it| alike(it[0], it[1]))
            && pairs.iter().flatten().all(is_connected)
            && next.has(symmetry)
        {
            regions = next;
        }
    }
    regions.areas()
}

/// Cages that grow to one of the `sizes` while they are `allowed`, each along with its images.
/// A cell that is left alone joins the smallest cage beside it that has room.
pub(crate) fn cages(
    order: usize,
    symmetry: Symmetry,
    sizes: &[usize],
    allowed: impl Fn(&[usize]) -> bool,
    random: &mut Random,
) -> Vec<Area> {
    let largest = sizes.iter().copied().max().unwrap_or(1);
    let try_join = |cages: &Partition, pair: [usize; 2]| {
        let joined = cages.joined(pair, symmetry);
        let is_sound = |cell| {
            let cage = joined.area_of(cell);
            cage.len() <= largest && allowed(&cage)
        };
        symmetry.images(&pair[..1], order).concat().into_iter().all(is_sound).then_some(joined)
    };
    let mut cages = Partition::new(order, |cell| cell);
    let size_at = |cages: &Partition, cell| cages.area_of(cell).len();
    for first in random.permutation(order * order) {
        if size_at(&cages, first) > 1 {
            continue;
        }
        let size = sizes[random.below(sizes.len())];
        while size_at(&cages, first) < size {
            let around = cages
                .area_of(first)
                .into_iter()
                .flat_map(|cell| neighbours(cell, order).map(move |neighbour| [cell, neighbour]));
            let free = around.filter(|&[_, neighbour]| size_at(&cages, neighbour) == 1);
            let Some(grown) = random.choose(free.filter_map(|pair| try_join(&cages, pair))) else {
                break;
            };
            cages = grown;
        }
        if size_at(&cages, first) == 1 {
            let hosts = neighbours(first, order).filter_map(|it| try_join(&cages, [first, it]));
            cages = hosts.min_by_key(|joined| size_at(joined, first)).unwrap_or(cages);
        }
    }
    cages.areas()
}

/// The connected parts of `areas` once the cells `taken`, and each image of them, are cut out.
pub(crate) fn cut(
    areas: Vec<Area>,
    taken: &[usize],
    symmetry: Symmetry,
    order: usize,
) -> Vec<Area> {
    symmetry.images(taken, order).iter().fold(areas, |areas, image| {
        let halves = areas.into_iter().flat_map(|area| {
            <[Area; 2]>::from(area.into_iter().partition(|cell| image.contains(cell)))
        });
        halves.flat_map(|half| parts(half, order)).collect()
    })
}

/// `areas` with those of a `pair` of cells joined, and likewise those of its images.
pub(crate) fn joined(
    areas: &[Area],
    pair: [usize; 2],
    symmetry: Symmetry,
    order: usize,
) -> Vec<Area> {
    let mut labels = vec![0; order * order];
    for (label, area) in areas.iter().enumerate() {
        area.iter().for_each(|&cell| labels[cell] = label);
    }
    Partition { order, labels }.joined(pair, symmetry).areas()
}
