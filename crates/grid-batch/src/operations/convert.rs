//! The operations that write a grid for each grid: itself, its description, its canonical form, or random isomorphs.

use anyhow::Result;
use grid_sudoku::report::{Canonized, Described, Shown};
use grid_sudoku::{Canonize, Request, Shuffle, Status};

use crate::Summary;
use crate::input::Work;
use crate::output::Style;
use crate::pipeline::{Session, Task};

pub(super) fn show(session: &Session<'_>) -> Result<Summary> {
    Task::new::<Shown>(Style::Grids, Work::Copying(1)).run(session, |record, entry| {
        entry.warn_of_doubts(record.grid());
        entry.count(Status::Ok, true);
        entry.grid(record.grid(), &Shown::new(record.grid()));
        Ok(())
    })
}

pub(super) fn describe(session: &Session<'_>) -> Result<Summary> {
    Task::new::<Described>(Style::Essays, Work::Solving).run(session, |record, entry| {
        let described = Described::new(record.grid());
        entry.warn_of_doubts(record.grid());
        entry.count(Status::Ok, true);
        if let Some(layout) = entry.layout_for(&described) {
            entry.prose(layout, described.text().lines().map(String::from));
        }
        Ok(())
    })
}

pub(super) fn canonize(request: &Canonize, session: &Session<'_>) -> Result<Summary> {
    Task::new::<Canonized>(Style::Grids, Work::Solving).run(session, |record, entry| {
        let canonical = request.run(record.grid())?;
        entry.count(Status::Ok, true);
        entry.grid(canonical.grid(), &Canonized::new(record.grid(), &canonical));
        Ok(())
    })
}

pub(super) fn shuffle(request: &Shuffle, copies: u64, session: &Session<'_>) -> Result<Summary> {
    Task::new::<Shown>(Style::Grids, Work::Copying(copies)).run(session, |record, entry| {
        let grid = record.grid();
        for copy in 0..copies {
            let (isomorph, transform) = request.copy(grid, entry.ordinal, copy)?;
            if copy == 0 {
                entry.count(Status::Ok, true);
            }
            let origin =
                record.origin().with_solutions_changed(grid, |it| transform.apply(it).ok());
            entry.with_origin(&origin).grid(&isomorph, &Shown::new(&isomorph));
        }
        Ok(())
    })
}
