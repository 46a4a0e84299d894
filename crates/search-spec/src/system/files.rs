//! The only place below the command that uses the file system.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// The bytes in a file, or 0 if that is not known.
pub(crate) fn size(path: &Path) -> usize {
    fs::metadata(path).map_or(0, |metadata| usize::try_from(metadata.len()).unwrap_or(usize::MAX))
}

/// Opens a file, unless it is a folder or has more than `limit` bytes.
pub(crate) fn open(path: &Path, limit: u64) -> io::Result<impl Read + use<>> {
    match fs::metadata(path)? {
        metadata if metadata.is_dir() => Err(ErrorKind::IsADirectory.into()),
        metadata if metadata.len() > limit => Err(ErrorKind::FileTooLarge.into()),
        _ => fs::File::open(path),
    }
}

/// The names in the folder that contains `path`, in no particular order.
pub(crate) fn names_beside(path: &Path) -> Option<Vec<String>> {
    let entries = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?;
    Some(entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
}
