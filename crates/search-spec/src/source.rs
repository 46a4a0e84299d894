//! Text that a user wrote: a spec, a file that it names, or a flag.

use std::fmt;
use std::fs;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::error::Error;
use crate::suggest::closest;

/// The most bytes in a file that a spec names.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A named text, in which errors can be placed. Clones share the text.
///
/// Whatever the file had, the text has no byte order mark and its lines end in `\n`.
///
/// ```
/// use search_spec::{Error, Source};
///
/// let maze = Source::new("maze.txt", "S..\r\n.?G\r\n");
/// assert_eq!(maze.text(), "S..\n.?G\n");
/// let error = Error::new("`?` is neither wall nor floor").in_source(&maze, 5..6);
/// assert_eq!(error.position(), Some(("maze.txt", 2, 2)));
/// ```
#[derive(Clone)]
pub struct Source(Arc<Named>);

struct Named {
    name: String,
    text: String,
}

impl Source {
    /// A text that is already in memory. Errors in it give `name` as the file.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Self(Arc::new(Named { name: name.into(), text }))
    }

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
        let metadata = fs::metadata(path).map_err(|cause| unreadable(path, &cause))?;
        if metadata.is_dir() {
            return Err(Error::new(format!("`{name}` is a folder")).help("name a file in it"));
        }
        if metadata.len() > limit {
            return Err(too_large(&name, limit));
        }
        let file = fs::File::open(path).map_err(|cause| unreadable(path, &cause))?;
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
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self::new(name, text);
        let unreadable = |c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER);
        match source.text().find(unreadable) {
            None => Ok(source),
            Some(at) => Err(Error::new(format!("`{name}` is not UTF-8 text"))
                .in_source(&source, at..at)
                .help("save it again as text with the encoding UTF-8 (in Excel, \"CSV UTF-8\")")),
        }
    }

    /// The path as it was given, or what stands for it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        Span { source: self.clone(), range }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name()).finish()
    }
}

fn too_large(name: &str, limit: u64) -> Error {
    Error::new(format!("`{name}` is larger than the limit of {} MiB", limit >> 20))
}

fn unreadable(path: &Path, cause: &io::Error) -> Error {
    if cause.kind() != io::ErrorKind::NotFound {
        return Error::new(format!("cannot read `{}`: {cause}", path.display()));
    }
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
    let entries = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?;
    let mut names: Vec<String> =
        entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    names.retain(|name| name != wanted);
    names.sort();
    let extended = names.iter().find(|name| Path::new(name).file_stem() == Some(wanted.as_ref()));
    extended.map(String::as_str).or_else(|| closest(wanted, &names)).map(str::to_owned)
}

/// A range of bytes in a source.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub(crate) source: Source,
    pub(crate) range: Range<usize>,
}

/// The line on which a span starts.
pub(crate) struct Line<'a> {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) text: &'a str,
    /// The bytes of `text` that the span covers.
    pub(crate) marked: Range<usize>,
}

impl Span {
    pub(crate) fn text(&self) -> &str {
        self.source.text().get(self.range.clone()).unwrap_or_default()
    }

    pub(crate) fn line(&self) -> Line<'_> {
        let whole = self.source.text();
        let start = whole.floor_char_boundary(self.range.start);
        let (before, after) = whole.split_at(start);
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let line_end = start + after.find('\n').unwrap_or(after.len());
        let end = whole.ceil_char_boundary(self.range.end.clamp(start, line_end));
        Line {
            number: before.matches('\n').count() + 1,
            text: &whole[line_start..line_end],
            marked: start - line_start..end - line_start,
        }
    }
}
