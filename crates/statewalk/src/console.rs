//! The two streams: results on standard output or in a file; warnings, errors and progress on standard error.

use std::collections::{HashMap, HashSet};
use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::iter;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use search_spec::internal::{CommandLimits, on_read};
use search_spec::{Error, Monitor};
use search_view::{Document, Format, printable};
use serde::Serialize;
use terminal_size::{Width, terminal_size_of};

use crate::interrupt;
use crate::output_file::OutputFile;

/// The width of text that goes to a file or a pipe.
const PAGE: usize = 100;

/// The bounds of `COLUMNS`.
const NARROWEST: usize = 20;
const WIDEST: usize = 1000;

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
    pub(crate) fn of_document(self, console: &Console) -> Option<Format> {
        Some(match self {
            Self::Text => console.text_format(),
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
    /// Where results go, if not to standard output.
    file: Option<OutputFile>,
    warned: HashSet<String>,
    /// Every monitor is a clone of this one, so that all specs share one memory account.
    monitor: Monitor,
    limits: Option<CommandLimits>,
    /// The time that each spec took to read, by its name.
    reading_times: HashMap<String, Duration>,
}

impl Console {
    /// Lets Ctrl-C stop a run, and shows its progress if standard error is a terminal.
    ///
    /// Read standard input first: from here on, the first Ctrl-C does not end a wait for it.
    pub(crate) fn monitor(&self) -> Monitor {
        let monitor = self.screen().monitor.clone().cancel(interrupt::flag());
        let console = self.clone();
        let monitor = on_read(monitor, move |file| console.note_input(file));
        if !io::stderr().is_terminal() {
            return monitor;
        }
        let console = self.clone();
        monitor.on_progress(move |progress| console.show_progress(progress))
    }

    /// The limits of the whole command.
    pub(crate) fn limits(&self) -> CommandLimits {
        self.screen().limits.clone().unwrap_or_else(|| CommandLimits::new(iter::empty()))
    }

    pub(crate) fn set_limits(&self, limits: CommandLimits) {
        self.screen().limits = Some(limits);
    }

    pub(crate) fn reading_time(&self, spec: &str) -> Duration {
        self.screen().reading_times.get(spec).copied().unwrap_or_default()
    }

    pub(crate) fn set_reading_time(&self, spec: &str, time: Duration) {
        self.screen().reading_times.insert(spec.to_owned(), time);
    }

    /// Sends the results to this file, which is written by [`finish`](Self::finish).
    pub(crate) fn redirect(&self, path: &Path) -> Result<(), Error> {
        self.screen().file = Some(OutputFile::new(path)?);
        Ok(())
    }

    /// Refuses to go on if this input, or an earlier one, is the file for the results.
    pub(crate) fn protect(&self, input: &Path) -> Result<(), Error> {
        self.note_input(input);
        self.refuse_overwriting()
    }

    pub(crate) fn refuse_overwriting(&self) -> Result<(), Error> {
        self.screen().file.as_ref().map_or(Ok(()), OutputFile::refuse_if_input)
    }

    fn note_input(&self, input: &Path) {
        if let Some(file) = &mut self.screen().file {
            file.note_input(input);
        }
    }

    /// Says that a part of the results is missing, so that no file is written.
    pub(crate) fn mark_incomplete(&self) {
        if let Some(file) = &mut self.screen().file {
            file.is_incomplete = true;
        }
    }

    /// Writes the file for the results, if there is one and they are complete.
    pub(crate) fn finish(&self) -> Result<(), Error> {
        let Some(file) = self.screen().file.take() else { return Ok(()) };
        if interrupt::happened() {
            self.note("interrupted: nothing was written");
        } else if file.is_incomplete {
            self.note("a search failed: nothing was written");
        } else {
            file.save()?;
        }
        Ok(())
    }

    /// Text as wide as `COLUMNS` or the terminal, or else 100 columns. Only a terminal gets colour,
    /// unless the environment says otherwise, and a file never does.
    pub(crate) fn text_format(&self) -> Format {
        let is_shown = self.screen().file.is_none();
        let asked = env::var("COLUMNS").ok().and_then(|it| it.trim().parse::<NonZeroUsize>().ok());
        let asked = asked.map(|width| width.get().clamp(NARROWEST, WIDEST));
        let terminal = terminal_size_of(io::stdout()).filter(|_| is_shown);
        let width = asked.or(terminal.map(|(Width(width), _)| width.into())).unwrap_or(PAGE);
        let colour = is_shown && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Format::Text { width, colour }
    }

    /// Prints a document as text.
    pub(crate) fn show(&self, document: &Document) -> Result<(), Error> {
        self.show_as(document, self.text_format())
    }

    /// Prints a document, after an empty line if it is not the first.
    pub(crate) fn show_as(&self, document: &Document, format: Format) -> Result<(), Error> {
        if std::mem::replace(&mut self.screen().has_document, true) {
            self.print("\n")?;
        }
        self.print(&document.render(format))
    }

    /// Prints text as it is.
    pub(crate) fn print(&self, text: &str) -> Result<(), Error> {
        self.write(|out| out.write_all(text.as_bytes()))
    }

    /// Prints one line of JSON.
    pub(crate) fn json(&self, value: &impl Serialize) -> Result<(), Error> {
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

    /// Whether another thread is printing at this moment.
    pub(crate) fn is_writing(&self) -> bool {
        self.0.try_lock().is_err()
    }

    pub(crate) fn clear_progress(&self) {
        drop(self.cleared());
    }

    /// A pipe that nobody reads any more is no error. The work goes on, because the exit code is
    /// its verdict.
    pub(crate) fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::new(out);
            write(&mut out).and_then(|()| out.flush())
        };
        let written = match &mut self.cleared().file {
            Some(file) => buffered(&mut file.draft),
            // Colour is decided when text is made. This only lets a Windows console understand it.
            None => buffered(&mut AutoStream::always(io::stdout().lock())),
        };
        match written {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::new(format!("cannot write the result: {cause}")))
            }
            _ => Ok(()),
        }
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
