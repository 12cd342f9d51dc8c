//! Writing a picture of each puzzle into a folder.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use grid_sudoku::report::Rated;
use grid_sudoku::{Image, Print};
use rayon::prelude::*;

use crate::escape;
use crate::files::AtomicFile;

/// Writes `001.png` and any `001-solution.png`, and so on. It writes nothing if it would replace a
/// different file, unless that is `forced`.
pub(super) fn write(
    request: &Print,
    image: Image,
    graded: &[Rated<'_>],
    folder: &Path,
    forced: bool,
) -> Result<()> {
    let first = request.first_number.unwrap_or(1) as usize;
    let digits = (first + graded.len() - 1).to_string().len().max(3);
    let draw = |(nth, rated)| {
        let pictures = request.pictures(rated, image)?.into_iter().zip(["", "-solution"]);
        let path = |ending| folder.join(format!("{:0digits$}{ending}.{image}", first + nth));
        Ok(Vec::from_iter(pictures.map(|(bytes, ending)| (path(ending), bytes))))
    };
    let files = graded.par_iter().enumerate().map(draw).collect::<Result<Vec<_>>>()?.concat();
    for (path, bytes) in files.iter().filter(|(path, _)| !forced && path.symlink_metadata().is_ok())
    {
        let is_same = fs::read(path).is_ok_and(|old| old == *bytes);
        ensure!(
            is_same,
            "{} exists already, and differs; pass --force to replace it",
            escape::path(path)
        );
    }
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot create {}", escape::path(folder)))?;
    files.iter().try_for_each(|(path, bytes)| {
        let write = || {
            let mut file = AtomicFile::create(path, fs::metadata(path).ok().as_ref())?;
            file.write_all(bytes)?;
            file.commit()
        };
        write().with_context(|| format!("cannot write {}", escape::path(path)))
    })
}
