//! The files that `check` finds in a folder.

use std::path::{Path, PathBuf};

use search_spec::Error;
use walkdir::WalkDir;

use crate::console::Console;

/// The files of a folder that can hold an expectation. The others are what specs refer to.
const CHECKED_ENDINGS: [&str; 3] = [".toml", ".toml.txt", ".scen"];

/// A file to check, or a folder that may hold some but cannot be read.
pub(super) struct File {
    pub(super) path: PathBuf,
    pub(super) error: Option<Error>,
}

/// The path itself, or what can be checked in a folder and below it, in the order of their names.
///
/// An entry that cannot be read is one failure if it may be or hold a spec, and is otherwise skipped.
pub(super) fn files_in(path: &Path, console: &Console) -> Vec<File> {
    let file = |path: &Path, error| Some(File { path: path.to_owned(), error });
    if !path.is_dir() {
        return file(path, None).into_iter().collect();
    }
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_hidden = |entry: &Path| entry != path && name(entry).starts_with('.');
    let is_checked = |path: &Path| CHECKED_ENDINGS.iter().any(|it| name(path).ends_with(it));
    // The variants of an exam are numbered, and 100 comes after 99.
    let order = |entry: &walkdir::DirEntry| {
        let number = entry.path().file_stem().and_then(|stem| stem.to_str()?.parse().ok());
        (number.unwrap_or(u64::MAX), entry.file_name().to_owned())
    };
    let entries = WalkDir::new(path).follow_links(true).sort_by_key(order).into_iter();
    let entries = entries.filter_entry(|entry| !is_hidden(entry.path()));
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_file() && is_checked(entry.path()) => {
            file(entry.path(), None)
        }
        Ok(_) => None,
        Err(cause) => match (cause.path().unwrap_or(path), cause.io_error()) {
            (entry, _) if is_hidden(entry) => None,
            (entry, Some(cause)) if entry.is_dir() || is_checked(entry) => {
                file(entry, Some(Error::new(format!("cannot read {}: {cause}", entry.display()))))
            }
            (entry, cause) => {
                let why = cause.map_or("it links to a folder above it".into(), ToString::to_string);
                console.warn([format!("{} is skipped: {why}", entry.display())]);
                None
            }
        },
    });
    files.collect()
}
