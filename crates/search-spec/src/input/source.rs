//! Text that a user wrote: a spec, a file that it names, or a flag.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// Lines are counted in blocks of this many bytes.
const BLOCK: usize = 1024;

/// The name of a source that holds a flag.
pub(crate) const COMMAND_LINE: &str = "command line";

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
    /// The number of line breaks before each block, so that many places are quick to find.
    breaks: OnceLock<Vec<usize>>,
}

impl Source {
    /// A text that is already in memory. Errors in it give `name` as the file.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Self(Arc::new(Named { name: name.into(), text, breaks: OnceLock::new() }))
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

    /// The number of the line on which it starts, from 1.
    pub(crate) fn line_number(&self) -> usize {
        let count = |bytes: &[u8]| bytes.split(|&byte| byte == b'\n').count() - 1;
        let text = self.source.text().as_bytes();
        let breaks = self.source.0.breaks.get_or_init(|| {
            let mut breaks = vec![0];
            for (index, block) in text.chunks(BLOCK).enumerate() {
                breaks.push(breaks[index] + count(block));
            }
            breaks
        });
        let start = self.range.start.min(text.len());
        breaks[start / BLOCK] + count(&text[start - start % BLOCK..start]) + 1
    }

    pub(crate) fn line(&self) -> Line<'_> {
        let whole = self.source.text();
        let start = whole.floor_char_boundary(self.range.start);
        let (before, after) = whole.split_at(start);
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let line_end = start + after.find('\n').unwrap_or(after.len());
        let end = whole.ceil_char_boundary(self.range.end.clamp(start, line_end));
        Line {
            number: self.line_number(),
            text: &whole[line_start..line_end],
            marked: start - line_start..end - line_start,
        }
    }
}
