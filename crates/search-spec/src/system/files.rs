//! The only place below the command that uses the file system, or the files in memory that replace it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Either;

type Files = BTreeMap<PathBuf, Arc<[u8]>>;

thread_local! {
    static IN_MEMORY: RefCell<Option<Files>> = const { RefCell::new(None) };
}

/// From now on, this thread reads these files and no others. A browser has no file system.
///
/// They form one folder, so a path finds a file by its last part alone.
pub fn use_files_in_memory(files: Files) {
    IN_MEMORY.set(Some(files));
}

/// `None` if the file system is in use.
fn in_memory(path: &Path) -> Option<io::Result<Arc<[u8]>>> {
    let name = Path::new(path.file_name().unwrap_or_default());
    IN_MEMORY.with_borrow(|files| {
        Some(files.as_ref()?.get(name).cloned().ok_or_else(|| ErrorKind::NotFound.into()))
    })
}

pub(crate) fn is_file(path: &Path) -> bool {
    in_memory(path).map_or_else(|| path.is_file(), |file| file.is_ok())
}

/// The bytes in a file, or 0 if that is not known.
pub(crate) fn size(path: &Path) -> usize {
    if let Some(file) = in_memory(path) {
        return file.map_or(0, |bytes| bytes.len());
    }
    fs::metadata(path).map_or(0, |metadata| usize::try_from(metadata.len()).unwrap_or(usize::MAX))
}

/// Opens a file, unless it is a folder or has more than `limit` bytes.
pub(crate) fn open(path: &Path, limit: u64) -> io::Result<impl Read + use<>> {
    match in_memory(path).transpose()? {
        Some(bytes) if bytes.len() as u64 > limit => Err(ErrorKind::FileTooLarge.into()),
        Some(bytes) => Ok(Either::Left(Cursor::new(bytes))),
        None => match fs::metadata(path)? {
            metadata if metadata.is_dir() => Err(ErrorKind::IsADirectory.into()),
            metadata if metadata.len() > limit => Err(ErrorKind::FileTooLarge.into()),
            _ => fs::File::open(path).map(Either::Right),
        },
    }
}

/// The names in the folder that contains `path`, in no particular order.
pub(crate) fn names_beside(path: &Path) -> Option<Vec<String>> {
    let names = |files: &Files| files.keys().map(|name| name.display().to_string()).collect();
    IN_MEMORY.with_borrow(|files| files.as_ref().map(names)).or_else(|| {
        let entries = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?;
        Some(entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
    })
}
