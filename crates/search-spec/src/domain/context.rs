//! What a domain may ask for while it loads.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use search_core::Decimal;

use crate::formats::sample::Sample;
use crate::formats::table::Format;
use crate::input::amount::{Amount, rounding_warning};
use crate::input::error::Error;
use crate::input::reading::MAX_FILE_BYTES;
use crate::input::source::Source;
use crate::input::value::Value;
use crate::system::files;
use crate::system::memory::Reservation;
use crate::system::monitor::Monitor;

/// What [`Domain::load`](crate::Domain::load) can use: files, warnings, progress and checked numbers.
///
/// Its errors have no place unless a file gives them one; add it with [`Error::at`], as in
/// `context.read(&keys.file).map_err(|error| error.at("file"))?`.
#[derive(Debug)]
pub struct Context {
    folder: PathBuf,
    problem: Arc<Value>,
    pub(crate) monitor: Monitor,
    pub(crate) warnings: Vec<String>,
    /// The size of the files that were read, as an estimate of what the loaded problem holds.
    pub(crate) files: Mutex<Reservation>,
    /// The most bytes that the problem may take.
    pub(crate) room: usize,
    /// The bytes that the domain last said its problem would take.
    pub(crate) problem_bytes: AtomicUsize,
    warned_of_rounding: bool,
    /// The formats that the domain reads.
    pub(crate) formats: &'static [&'static str],
    /// Whether the file was given in place of a spec, so that its domain was inferred too.
    pub(crate) has_no_spec: bool,
}

impl Context {
    pub(crate) fn new(folder: PathBuf, monitor: Monitor, problem: Arc<Value>) -> Self {
        let files = Mutex::new(monitor.memory.account.reservation());
        Self {
            folder,
            monitor,
            files,
            room: usize::MAX,
            problem_bytes: AtomicUsize::new(0),
            warnings: Vec::new(),
            warned_of_rounding: false,
            formats: &[],
            has_no_spec: false,
            problem,
        }
    }

    /// The spec's folder, to which its files are relative. It is empty for the current folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Reads a file that the spec names.
    ///
    /// # Errors
    ///
    /// As [`Source::read`], or the file does not fit in `max_memory`.
    pub fn read(&self, file: impl AsRef<Path>) -> Result<Source, Error> {
        let path = self.folder.join(file);
        self.monitor.reads(&path);
        // A file that is over the fixed limit gets the error that names that limit.
        self.check_room(
            Some(files::size(&path)).filter(|&it| it as u64 <= MAX_FILE_BYTES).unwrap_or(0),
        )?;
        let source = Source::read(path)?;
        if let Ok(mut files) = self.files.lock() {
            files.add(source.text().len());
        }
        Ok(source)
    }

    /// Which of [`Domain::FORMATS`](crate::Domain::FORMATS) a file has. `given` is the value of the
    /// key `format`. Without it, the file's extension or content decides, and a warning says what was
    /// inferred from the content.
    ///
    /// # Errors
    ///
    /// `given` is not one of the domain's formats.
    pub fn format(&mut self, file: &Source, given: Option<&str>) -> Result<&'static str, Error> {
        let is_read = |name: &str| self.formats.contains(&name);
        if let Some(given) = given {
            let error = || Error::new(format!("this domain has no format `{given}`"));
            let format =
                Format::named(given).map(|format| format.name).filter(|name| is_read(name));
            return format.ok_or_else(|| error().at("format").suggest(given, self.formats));
        }
        let mut sample = Sample::new(file.name(), file.text());
        sample.note_keys(&self.problem);
        let usual = self.formats.first().copied().unwrap_or_default();
        let Some(format) = Format::of(&sample, is_read) else { return Ok(usual) };
        let is_expected = format.name == usual && (!self.has_no_spec || usual == "maze");
        if !is_expected && !format.has_extension_of(&sample) {
            let (name, what) = (file.name(), format.what);
            self.warn(format!("`{name}` is read as {what}; if it is something else, set `format`"));
        }
        Ok(format.name)
    }

    /// Adds a warning to every report on this problem. It should say how to fix the cause.
    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// Lets long work report its progress, and check whether it should stop. Once
    /// [`Monitor::is_cancelled`] is true, return any error.
    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    /// Call this before building a problem that will take about `bytes` in all.
    ///
    /// # Errors
    ///
    /// Together with the files that were read, that is more than `max_memory` and more than 64 MiB.
    pub fn check_memory(&self, bytes: usize) -> Result<(), Error> {
        self.problem_bytes.store(bytes, Relaxed);
        self.check_room(bytes)
    }

    fn check_room(&self, bytes: usize) -> Result<(), Error> {
        let needed = bytes.saturating_add(self.files.lock().map_or(0, |files| files.bytes()));
        if needed <= self.room {
            return Ok(());
        }
        let needed = needed.div_ceil(1 << 20);
        Err(Error::stop(format!(
            "max_memory was reached while loading: the problem needs at least {needed} MiB"
        ))
        .help("raise max_memory, or make the problem smaller"))
    }

    /// The cost of a step.
    ///
    /// # Errors
    ///
    /// It is negative or infinite.
    pub fn cost(&mut self, amount: Amount) -> Result<Decimal, Error> {
        match self.number(amount) {
            Decimal::INFINITY => {
                Err(Error::new("a cost cannot be infinite").help("leave the step out instead"))
            }
            cost if cost < Decimal::ZERO => {
                Err(Error::new(format!("a cost must be 0 or more, and this is {cost}")))
            }
            cost => Ok(cost),
        }
    }

    /// The value of a heuristic, which may be infinite.
    ///
    /// # Errors
    ///
    /// It is negative.
    pub fn estimate(&mut self, amount: Amount) -> Result<Decimal, Error> {
        match self.number(amount) {
            h if h < Decimal::ZERO => {
                Err(Error::new(format!("a heuristic must be 0 or more, and this is {h}")))
            }
            h => Ok(h),
        }
    }

    /// Any number. The first number that has to be rounded causes a warning.
    pub fn number(&mut self, amount: Amount) -> Decimal {
        if amount.is_rounded() && !std::mem::replace(&mut self.warned_of_rounding, true) {
            self.warn(rounding_warning(amount));
        }
        amount.value()
    }
}
