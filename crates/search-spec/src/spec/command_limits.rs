//! The limits that are given as flags, which cover a whole command.
//!
//! The same keys in a spec are known only when it has been read. They limit loading and their own search.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use super::document::Spec;
use super::overrides::search_entry;
use super::search::SearchSpec;
use crate::domain::instance::Instance;
use crate::domain::registry::Registry;
use crate::formats::sample::{SAMPLE_BYTES, Sample};
use crate::input::error::Error;
use crate::input::long_lists::bytes_to_parse;
use crate::input::reading::beginning_of;
use crate::input::source::{COMMAND_LINE, Source};
use crate::input::value::{Kind, Table, Value};
use crate::system::Stopwatch;
use crate::system::budget::{Budget, time_beside_search};
use crate::system::files;
use crate::system::monitor::Monitor;

/// `--max-seconds` and `--max-memory`.
#[derive(Clone, Debug)]
pub struct CommandLimits {
    time: Option<Duration>,
    room: Option<usize>,
}

impl CommandLimits {
    /// The most bytes in a spec.
    pub const SPEC_BYTES: u64 = 16 << 20;

    /// The limits among these flags. A wrong value is refused later, with the search that has it.
    pub fn new<'a>(flags: impl Iterator<Item = (&'static str, &'a str)>) -> Self {
        let flags = flags.filter(|(key, _)| ["max_seconds", "max_memory"].contains(key));
        let table: Table = flags.map(|(key, value)| search_entry(key, value)).collect();
        let has_memory = table.contains_key("max_memory");
        let span = Source::new(COMMAND_LINE, "").span(0..0);
        let flags = Value { kind: Kind::Table(Box::new(table)), span };
        let limits = SearchSpec::limits_in(&flags);
        let room = has_memory.then(|| Budget::of(&limits).beside_search());
        Self { time: time_beside_search(&limits), room }
    }

    /// The time for a command that runs one search.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The bytes for a command.
    pub fn memory(&self) -> Option<usize> {
        self.room
    }

    /// Reads a spec or a data file.
    ///
    /// # Errors
    ///
    /// As [`Spec::read`], or parsing it would take too much memory.
    pub fn read(&self, path: &Path, registry: &Registry) -> Result<Spec, Error> {
        let is_spec = |text: String| {
            path.extension().is_some_and(|it| it == "toml") || Sample::new(path, &text).is_spec()
        };
        let mut bytes = Vec::new();
        // If the file cannot be read, the error comes below.
        if self.room.is_some()
            && beginning_of(path, SAMPLE_BYTES).is_some_and(is_spec)
            && let Ok(mut file) = files::open(path, Self::SPEC_BYTES)
            && file.read_to_end(&mut bytes).is_ok()
        {
            self.check_memory(&bytes)?;
        }
        drop(bytes);
        Spec::read(path, registry)
    }

    /// Reads a spec from its bytes.
    ///
    /// # Errors
    ///
    /// As [`Spec::from_reader`], or parsing it would take too much memory.
    pub fn parse(&self, name: &str, bytes: &[u8], registry: &Registry) -> Result<Spec, Error> {
        self.check_memory(bytes)?;
        Spec::from_reader(name, bytes, registry)
    }

    fn check_memory(&self, spec: &[u8]) -> Result<(), Error> {
        let Some(room) = self.room else { return Ok(()) };
        let needed = bytes_to_parse(&encoding_rs::UTF_8.decode(spec).0);
        if needed <= room {
            return Ok(());
        }
        let needed = needed.div_ceil(1 << 20);
        Err(Error::stop(format!(
            "max_memory was reached while loading: reading the spec needs about {needed} MiB"
        ))
        .help("raise max_memory, or put the graph or the maze in a `file`, which needs far less"))
    }

    /// Builds the problem of a spec that took `reading` to read. The time so far, and the memory that
    /// the spec and its problem hold, are taken from each of its searches.
    ///
    /// # Errors
    ///
    /// As [`Spec::load`].
    pub fn load(
        &self,
        spec: &Spec,
        reading: Duration,
        monitor: &Monitor,
    ) -> Result<Instance, Error> {
        let started = Stopwatch::start();
        let mut instance = spec.load(monitor)?;
        if self.time.is_some() {
            instance.monitor.time_spent = Some(reading + started.elapsed());
        }
        if self.room.is_some() {
            let held = instance.bytes as u64;
            instance.monitor.memory_held = held;
            for query in &mut instance.queries {
                query.instance.monitor.memory_held = held;
            }
        }
        Ok(instance)
    }
}
