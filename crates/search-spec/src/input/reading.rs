//! Reading a [`Source`] from a file or a stream.

use std::io::{ErrorKind, Read};
use std::path::Path;
use std::string::FromUtf8Error;

use super::error::Error;
use super::source::Source;
use super::suggest::closest;
use crate::system::files;

/// The most bytes in a file that a spec names.
pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

impl Source {
    /// Reads a file in UTF-8, or in UTF-16 with a byte order mark.
    ///
    /// # Errors
    ///
    /// The file is missing, unreadable, larger than 256 MiB or in another encoding.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_at_most(path.as_ref(), MAX_FILE_BYTES)
    }

    /// Reads a stream such as standard input in the same way. Errors give `name` as the file.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read).
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Self, Error> {
        Self::decode(name, reader, MAX_FILE_BYTES)
    }

    pub(crate) fn read_at_most(path: &Path, limit: u64) -> Result<Self, Error> {
        let name = path.display().to_string();
        let file = files::open(path, limit).map_err(|cause| match cause.kind() {
            ErrorKind::IsADirectory => {
                Error::new(format!("`{name}` is a folder")).help("name a file in it")
            }
            ErrorKind::FileTooLarge => too_large(&name, limit),
            ErrorKind::NotFound => not_found(path),
            _ => Error::new(format!("cannot read `{name}`: {cause}")),
        })?;
        Self::decode(&name, file, limit)
    }

    pub(crate) fn decode(name: &str, reader: impl Read, limit: u64) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        reader
            .take(limit + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| Error::new(format!("cannot read `{name}`: {cause}")))?;
        if bytes.len() as u64 > limit {
            return Err(too_large(name, limit));
        }
        // UTF-8 with no byte order mark needs no copy.
        let (text, malformed) = match String::from_utf8(bytes) {
            Ok(text) if !text.starts_with('\u{feff}') => (text, false),
            other => {
                let bytes = other.map_or_else(FromUtf8Error::into_bytes, String::into_bytes);
                let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
                (text.into_owned(), malformed)
            }
        };
        let source = Self::new(name, text);
        let unreadable = if malformed {
            source.text().find(['\0', char::REPLACEMENT_CHARACTER])
        } else {
            source.text().find('\0')
        };
        match unreadable {
            None => Ok(source),
            Some(at) => Err(Error::new(format!("`{name}` is not UTF-8 text"))
                .in_source(&source, at..at)
                .help("save it again as text with the encoding UTF-8 (in Excel, \"CSV UTF-8\")")),
        }
    }
}

/// A little more than the first `bytes` of a regular file, as text even if they are not.
pub(crate) fn beginning_of(path: &Path, bytes: usize) -> Option<String> {
    let (file, mut read) =
        (files::is_file(path).then(|| files::open(path, u64::MAX))?.ok()?, Vec::new());
    // UTF-16 takes twice the bytes.
    file.take(bytes as u64 * 2 + 8).read_to_end(&mut read).ok()?;
    Some(encoding_rs::UTF_8.decode(&read).0.into_owned())
}

fn too_large(name: &str, limit: u64) -> Error {
    Error::new(format!("`{name}` is larger than the limit of {} MiB", limit >> 20))
}

fn not_found(path: &Path) -> Error {
    let error = Error::new(format!("there is no file `{}`", path.display()));
    match similar_file(path) {
        Some(name) => {
            error.help(format!("did you mean `{}`?", path.with_file_name(name).display()))
        }
        None => error,
    }
}

/// A file of the same folder whose name is nearly this one, or this one with an extension added.
fn similar_file(path: &Path) -> Option<String> {
    let wanted = path.file_name()?.to_str()?;
    let mut names = files::names_beside(path)?;
    names.retain(|name| name != wanted);
    names.sort();
    let extended = names.iter().find(|name| Path::new(name).file_stem() == Some(wanted.as_ref()));
    extended.map(String::as_str).or_else(|| closest(wanted, &names)).map(str::to_owned)
}
