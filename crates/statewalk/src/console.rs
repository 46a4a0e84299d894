//! The two streams: results on standard output; warnings, errors and progress on standard error.

use std::collections::HashSet;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use search_spec::{Error, Monitor};
use search_view::{Document, Format, printable};
use serde::Serialize;
use terminal_size::{Width, terminal_size_of};

use crate::exit::Failure;
use crate::interrupt;

/// The width of text that goes to a file or a pipe.
const PAGE: usize = 100;

const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// `--format`, for the commands that print no table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TextOrJson {
    #[default]
    Text,
    Json,
}

/// `--format`, for the commands that print a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TableFormat {
    #[default]
    Text,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    Csv,
    Json,
}

impl TableFormat {
    /// `None` for JSON.
    pub(crate) fn of_document(self) -> Option<Format> {
        Some(match self {
            Self::Text => Console::text_format(),
            Self::Markdown => Format::Markdown,
            Self::Latex => Format::Latex,
            Self::Csv => Format::Csv,
            Self::Json => return None,
        })
    }
}

#[derive(Clone, Default)]
pub(crate) struct Console(Arc<Mutex<Screen>>);

#[derive(Default)]
struct Screen {
    /// The length of the line of progress that stands on the terminal.
    progress: usize,
    has_document: bool,
    warned: HashSet<String>,
    /// Every monitor is a clone of this one, so that all specs share one memory account.
    monitor: Monitor,
}

impl Console {
    /// Lets Ctrl-C stop a run, and shows its progress if standard error is a terminal.
    ///
    /// Read standard input first: from here on, the first Ctrl-C does not end a wait for it.
    pub(crate) fn monitor(&self) -> Monitor {
        let monitor = self.screen().monitor.clone().cancel(interrupt::flag());
        if !io::stderr().is_terminal() {
            return monitor;
        }
        let console = self.clone();
        monitor.on_progress(move |progress| console.show_progress(progress))
    }

    /// Text as wide as the terminal, in colour unless that is unwanted; or else plain, in 100 columns.
    pub(crate) fn text_format() -> Format {
        let width = terminal_size_of(io::stdout()).map_or(PAGE, |(Width(width), _)| width.into());
        Format::Text { width, colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never }
    }

    /// Prints a document as text.
    pub(crate) fn show(&self, document: &Document) -> Result<(), Failure> {
        self.show_as(document, Self::text_format())
    }

    /// Prints a document, after an empty line if it is not the first.
    pub(crate) fn show_as(&self, document: &Document, format: Format) -> Result<(), Failure> {
        if std::mem::replace(&mut self.screen().has_document, true) {
            self.print("\n")?;
        }
        self.print(&document.render(format))
    }

    /// Prints text as it is.
    pub(crate) fn print(&self, text: &str) -> Result<(), Failure> {
        self.write(|out| out.write_all(text.as_bytes()))
    }

    /// Prints one line of JSON.
    pub(crate) fn json(&self, value: &impl Serialize) -> Result<(), Failure> {
        self.write(|out| {
            serde_json::to_writer(&mut *out, value)?;
            writeln!(out)
        })
    }

    /// Prints those of the warnings that have not been printed yet.
    pub(crate) fn warn(&self, warnings: impl IntoIterator<Item: AsRef<str>>) {
        for warning in warnings {
            let is_new = self.screen().warned.insert(warning.as_ref().to_owned());
            if is_new {
                self.note(&format!("{WARNING}warning{WARNING:#}: {}", printable(warning.as_ref())));
            }
        }
    }

    pub(crate) fn error(&self, error: &Error) {
        self.note(&error.colored());
    }

    /// Prints a line on standard error, without its colours where they are unwanted.
    pub(crate) fn note(&self, line: &str) {
        let _screen = self.cleared();
        // There is nowhere left to report that standard error is closed.
        let _ = writeln!(anstream::stderr(), "{line}");
    }

    pub(crate) fn clear_progress(&self) {
        drop(self.cleared());
    }

    fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        let _screen = self.cleared();
        // Colour is decided when text is made. This only lets a Windows console understand it.
        let mut out = BufWriter::new(AutoStream::always(io::stdout().lock()));
        write(&mut out).and_then(|()| out.flush()).map_err(|cause| match cause.kind() {
            io::ErrorKind::BrokenPipe => Failure::BrokenPipe,
            _ => Error::new(format!("cannot write the result: {cause}")).into(),
        })
    }

    fn show_progress(&self, progress: &str) {
        let room = terminal_size_of(io::stderr()).map_or(PAGE, |(Width(width), _)| width.into());
        let line: String = printable(progress).chars().take(room.saturating_sub(1)).collect();
        let mut screen = self.screen();
        let _ = io::stderr().write_all(format!("\r{line:0$}", screen.progress).as_bytes());
        screen.progress = screen.progress.max(line.chars().count());
    }

    /// The screen with no progress on it, and none to come while it is held.
    fn cleared(&self) -> MutexGuard<'_, Screen> {
        let mut screen = self.screen();
        let length = std::mem::take(&mut screen.progress);
        if length > 0 {
            let _ = io::stderr().write_all(format!("\r{:length$}\r", "").as_bytes());
        }
        screen
    }

    fn screen(&self) -> MutexGuard<'_, Screen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
