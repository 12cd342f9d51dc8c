//! The puzzle that `--against` or `--from` names.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use grid_sudoku::Read;
use grid_sudoku::base::{Doubts, Grid, InputFormat, Reader};
use grid_sudoku::solver::{Limits, Solver, Stop, Vote};

use super::bytes::Bytes;
use super::containers::Container;
use super::walk::{self, Listing};
use crate::escape;
use crate::files::FileId;
use crate::messages::describe;

/// Empty if the flag was not given.
#[derive(Default)]
pub(crate) struct Original {
    pub(crate) puzzle: Option<Grid>,
    pub(crate) file: Option<FileId>,
}

impl Original {
    pub(crate) fn read(path: Option<&Path>, read: &Read, limits: &Limits) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        let flag = format!("--against {}", escape::path(path));
        let (puzzle, file) = read_one(path, &flag, read)?;
        let shape = puzzle.shape();
        match Solver::new().with_limits(limits.clone()).rule_out_doubts(&puzzle) {
            Err(Stop::UncertainRules) => bail!("{flag}: {}", describe(&shape.uncertainty())),
            result => result.context(flag)?,
        }
        let puzzle = puzzle.clone().with_shape(shape.clone().with_doubts(Doubts::NONE))?;
        Ok(Self { puzzle: Some(puzzle), file })
    }

    /// The same for a draft, whose rules need not be certain.
    pub(crate) fn read_draft(path: Option<&Path>, read: &Read) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        let (draft, file) = read_one(path, &format!("--from {}", escape::path(path)), read)?;
        Ok(Self { puzzle: Some(draft), file })
    }
}

/// The only puzzle at `path`, and its file. Messages start with the `flag`.
fn read_one(path: &Path, flag: &str, read: &Read) -> Result<(Grid, Option<FileId>)> {
    let sources = match Container::named_by(path) {
        Some(_) => Listing::new(&[path.into()], &[], None, None).context(flag.to_owned())?.sources,
        None => vec![walk::named(path, 1)],
    };
    let [source] = &sources[..] else {
        bail!("{flag}: expected one puzzle, but the file holds several sheets or members");
    };
    let (bytes, options) = Bytes::open_with(source, as_plain_text(read).to_options()?);
    let mut records = Vote::new().settle_records(Reader::with_options(bytes, options));
    let record = records.next().with_context(|| format!("{flag}: no puzzle found"))?;
    let record = record.map_err(|error| {
        let place = error.span().map(|it| format!("line {}, column {}: ", it.line(), it.column()));
        anyhow!("{flag}: {}{}", place.unwrap_or_default(), describe(&error))
    })?;
    ensure!(records.next().is_none(), "{flag}: expected one puzzle, but the file holds more");
    Ok((record.into_grid(), source.id()))
}

/// `read` without its format and column, for a file that may be of another kind than the input.
pub(crate) fn as_plain_text(read: &Read) -> Read {
    Read { format: InputFormat::Auto, column: None, ..read.clone() }
}
