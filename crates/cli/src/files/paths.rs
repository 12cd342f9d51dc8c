//! Where paths lead, whether or not anything is there yet.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// Linux gives up on a chain of links after so many.
const MAX_LINKS: usize = 40;

/// The file that writing to `path` would change.
pub(crate) fn follow_links(path: &Path) -> PathBuf {
    let next = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
}

/// `directory` without the likes of `new/..`, which lead nowhere until `new` is made and then
/// lead back.
pub(crate) fn without_detours(directory: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in directory.components() {
        if part == Component::ParentDir
            && direct.file_name().is_some()
            && direct.symlink_metadata().is_err()
        {
            direct.pop();
        } else {
            direct.push(part);
        }
    }
    if direct.as_os_str().is_empty() { ".".into() } else { direct }
}

/// `path` from the directory `here`, by its names alone and with no `..` left.
pub(crate) fn absolute(here: &Path, path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in here.join(path).components() {
        if part == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(part);
        }
    }
    normal
}
