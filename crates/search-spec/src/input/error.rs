//! Errors that say what is wrong, where it is, and how to fix it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::key_path::KeyPath;
use super::source::{Source, Span};
use super::suggest::advice;

/// The middle of a message is left out if it has more bytes than this.
const LONGEST_MESSAGE: usize = 1000;

/// At most this many bytes of a line are underlined.
const LONGEST_MARK: usize = 100;

/// Something wrong in a spec, a file or a flag, or a fault that ended a run.
///
/// A domain says where by the path of keys under `[problem]`; the file, line and column are
/// found when the error leaves [`Domain::load`](crate::Domain::load), or leaves a run inside a
/// `Fault`. `Display` gives the whole diagnostic, from `error:` to the last line of help.
///
/// ```
/// use search_spec::{Error, path};
///
/// let error = Error::new("there is no node `Sibu`")
///     .at(path!["edges", 3, 1])
///     .suggest("Sibu", ["Arad", "Sibiu"]);
/// assert!(error.to_string().ends_with("help: did you mean `Sibiu`?"));
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: String,
    help: Vec<String>,
    place: Place,
    within: Option<Range<usize>>,
    is_stop: bool,
}

#[derive(Clone, Debug)]
enum Place {
    Unknown,
    Value(KeyPath),
    Key(KeyPath),
    Found(Span),
}

impl Error {
    /// An error with no place yet. The message starts in lower case and has no full stop.
    pub fn new(message: impl Into<String>) -> Self {
        let (message, help, place) = (message.into(), Vec::new(), Place::Unknown);
        Self(Box::new(Details { message, help, place, within: None, is_stop: false }))
    }

    /// An error that says that `max_seconds` or `max_memory` was reached. The input may be right.
    #[doc(hidden)]
    pub fn stop(message: impl Into<String>) -> Self {
        let mut error = Self::new(message);
        error.0.is_stop = true;
        error
    }

    /// For the crates of this workspace: whether a limit caused it, and not a mistake in the input.
    #[doc(hidden)]
    pub fn is_stop(&self) -> bool {
        self.0.is_stop
    }

    /// Places it at a value of `[problem]`, or, if the spec has no such value, at what would hold it.
    ///
    /// The first place that an error is given stays, here and in the other methods that give one.
    #[must_use]
    pub fn at(self, path: impl Into<KeyPath>) -> Self {
        self.placed(Place::Value(path.into()))
    }

    /// Places it at the last key of the path, and not at its value.
    #[must_use]
    pub fn at_key(self, path: impl Into<KeyPath>) -> Self {
        self.placed(Place::Key(path.into()))
    }

    /// Narrows [`at`](Self::at) or [`at_key`](Self::at_key) to these bytes of the string there,
    /// counted in the string as the domain received it, with its escapes resolved.
    #[must_use]
    pub fn within(mut self, bytes: Range<usize>) -> Self {
        self.0.within = Some(bytes);
        self
    }

    /// Places it at these bytes of a file's [text](Source::text).
    #[must_use]
    pub fn in_source(self, source: &Source, bytes: Range<usize>) -> Self {
        self.placed(Place::Found(source.span(bytes)))
    }

    /// Adds a line that says how to fix it.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help.push(help.into());
        self
    }

    /// Adds "did you mean …?" if `given` is near one of the choices, or else lists them if they are few.
    #[must_use]
    pub fn suggest(mut self, given: &str, choices: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.0.help.extend(advice(given, &choices.into_iter().collect::<Vec<_>>()));
        self
    }

    /// What is wrong, without the place or the help.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The lines that say how to fix it.
    pub fn advice(&self) -> &[String] {
        &self.0.help
    }

    /// The file, the line and the column, if they are known. Both count from 1, the column in characters.
    pub fn position(&self) -> Option<(&str, usize, usize)> {
        let Place::Found(span) = &self.0.place else { return None };
        let line = span.line();
        Some((span.source.name(), line.number, line.text[..line.marked.start].chars().count() + 1))
    }

    /// For the crates of this workspace: the text that is underlined, from the position on.
    #[doc(hidden)]
    pub fn marked(&self) -> &str {
        let Place::Found(span) = &self.0.place else { return "" };
        let line = span.line();
        &line.text[line.marked]
    }

    /// The diagnostic that `Display` gives, in a terminal's colours.
    pub fn colored(&self) -> String {
        self.render(&Renderer::styled())
    }

    pub(crate) fn spanning(self, span: &Span) -> Self {
        self.placed(Place::Found(span.clone()))
    }

    /// Turns a path of keys into a place in the text. `locate` is given the path, whether its last
    /// key is meant, and the bytes within the string there.
    pub(crate) fn located(
        mut self,
        locate: impl FnOnce(&KeyPath, bool, Option<Range<usize>>) -> Span,
    ) -> Self {
        let (path, on_key) = match &self.0.place {
            Place::Value(path) => (path, false),
            Place::Key(path) => (path, true),
            Place::Unknown | Place::Found(_) => return self,
        };
        self.0.place = Place::Found(locate(path, on_key, self.0.within.take()));
        self
    }

    fn placed(mut self, place: Place) -> Self {
        if matches!(self.0.place, Place::Unknown) {
            self.0.place = place;
        }
        self
    }

    fn render(&self, renderer: &Renderer) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(printable(self.message())));
        if let Place::Found(span) = &self.0.place {
            let line = span.line();
            // The renderer shortens a long line, but not a long mark.
            let end = line.marked.end.min(line.marked.start + LONGEST_MARK);
            let marked = line.marked.start..line.text.floor_char_boundary(end);
            let snippet = Snippet::source(line.text)
                .path(printable(span.source.name()))
                .line_start(line.number)
                .annotation(AnnotationKind::Primary.span(marked));
            group = group.element(snippet);
        }
        let help = self.0.help.iter().map(|help| Level::HELP.message(printable(help)));
        renderer.render(&[group.elements(help)])
    }
}

/// Escapes control characters and shortens long text, because messages quote what users wrote.
fn printable(text: &str) -> String {
    let shown = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    if text.len() > LONGEST_MESSAGE {
        let head = text.floor_char_boundary(LONGEST_MESSAGE / 4);
        let tail = text.ceil_char_boundary(text.len() - LONGEST_MESSAGE / 4);
        return format!("{} … {}", printable(&text[..head]), printable(&text[tail..]));
    }
    text.chars().map(shown).collect()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Error {}
