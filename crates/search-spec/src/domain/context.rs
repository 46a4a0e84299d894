//! What a domain may ask for while it loads.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use search_core::Decimal;

use crate::input::amount::{Amount, rounding_warning};
use crate::input::error::Error;
use crate::input::source::Source;
use crate::system::memory::Reservation;
use crate::system::monitor::Monitor;

/// What [`Domain::load`](crate::Domain::load) can use: files, warnings, progress and checked numbers.
///
/// Its errors have no place unless a file gives them one; add it with [`Error::at`], as in
/// `context.read(&keys.file).map_err(|error| error.at("file"))?`.
#[derive(Debug)]
pub struct Context {
    folder: PathBuf,
    pub(crate) monitor: Monitor,
    pub(crate) warnings: Vec<String>,
    /// The size of the files that were read, as an estimate of what the loaded problem holds.
    pub(crate) files: Mutex<Reservation>,
    warned_of_rounding: bool,
}

impl Context {
    pub(crate) fn new(folder: PathBuf, monitor: Monitor) -> Self {
        let files = Mutex::new(monitor.memory.account.reservation());
        Self { folder, monitor, files, warnings: Vec::new(), warned_of_rounding: false }
    }

    /// The spec's folder, to which its files are relative. It is empty for the current folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Reads a file that the spec names.
    ///
    /// # Errors
    ///
    /// As [`Source::read`].
    pub fn read(&self, file: impl AsRef<Path>) -> Result<Source, Error> {
        let source = Source::read(self.folder.join(file))?;
        if let Ok(mut files) = self.files.lock() {
            files.add(source.text().len());
        }
        Ok(source)
    }

    /// Adds a warning to every report on this problem. It should say how to fix the cause.
    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// Lets long work report its progress, and check whether it has been interrupted.
    pub fn monitor(&self) -> &Monitor {
        &self.monitor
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
