//! `SPEC` and the flags that override it, which every command that runs a spec shares.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, ValueHint};
use search_spec::internal::{CommandLimits, choose_searches};
use search_spec::{Error, Instance, Registry, SearchSpec, Spec};
use search_view::Document;

use crate::console::Console;
use crate::exit::Exit;
use crate::interrupt;
use crate::output_file::STANDARD_STREAM;
use crate::search_flags::SearchFlags;
use crate::watchdog::Watchdog;

/// One more than a spec may have, so that a longer input is refused and not cut.
const MOST_PIPED_BYTES: u64 = CommandLimits::SPEC_BYTES + 1;

#[derive(Clone, Debug, Args)]
pub(crate) struct Input {
    /// A TOML spec, `-` for standard input, or a file that a domain claims, such as maze.txt
    #[arg(value_name = "SPEC", value_hint = ValueHint::FilePath)]
    pub(crate) spec: PathBuf,

    #[command(flatten)]
    pub(crate) overrides: Overrides,
}

#[derive(Clone, Debug, Args)]
pub(crate) struct Overrides {
    #[arg(
        long,
        value_name = "KEY=VALUE",
        help = "Override a key of [problem], such as start=A or random.seed=7"
    )]
    pub(crate) set: Vec<String>,

    /// Use only this one of the spec's searches, by its name, its number from 1 or its algorithm
    #[arg(long = "search", value_name = "NAME")]
    pub(crate) which: Option<String>,

    #[command(flatten)]
    pub(crate) search: SearchFlags,
}

/// A spec with its problem built and its searches checked.
pub(crate) struct Loaded {
    /// It is dropped first, so that freeing the problem is not timed.
    watchdog: Option<Watchdog>,
    /// The time for reading the spec and building its problem.
    spent: Duration,
    pub(crate) spec: Spec,
    pub(crate) instance: Instance,
    pub(crate) searches: Vec<SearchSpec>,
}

impl Input {
    /// Reads the spec, applies the flags, and builds its problem. A [`Watchdog`] then limits the output.
    pub(crate) fn load(&self, registry: &Registry, console: &Console) -> Result<Loaded, Error> {
        let spec = self.overrides.read(&self.spec, registry, console)?;
        Ok(Loaded::new(spec, console)?.watched(console))
    }
}

impl Overrides {
    /// The limits of the whole command.
    pub(crate) fn limits(&self) -> CommandLimits {
        CommandLimits::new(self.search.pairs())
    }

    /// The spec at this path, with the flags applied.
    pub(crate) fn read(
        &self,
        path: &Path,
        registry: &Registry,
        console: &Console,
    ) -> Result<Spec, Error> {
        if self.search.algorithm().is_none() {
            let mut spec = self.read_chosen(path, registry, console)?;
            spec.override_searches(self.search.pairs());
            return Ok(spec);
        }
        let mut spec = self.read_problem(path, registry, console)?;
        spec.override_searches(self.search.pairs());
        if let Some(which) = &self.which {
            choose_searches(&mut spec, which).map_err(|_| {
                Error::new(format!(
                    "--algorithm replaces the spec's searches, so there is no search `{which}`"
                ))
                .help("give either --search or --algorithm")
            })?;
        }
        Ok(spec)
    }

    /// The same with only `--set` and `--search`, for the commands that apply the search keys themselves.
    pub(crate) fn read_chosen(
        &self,
        path: &Path,
        registry: &Registry,
        console: &Console,
    ) -> Result<Spec, Error> {
        let mut spec = self.read_problem(path, registry, console)?;
        if let Some(which) = &self.which {
            choose_searches(&mut spec, which)?;
        }
        Ok(spec)
    }

    fn read_problem(
        &self,
        path: &Path,
        registry: &Registry,
        console: &Console,
    ) -> Result<Spec, Error> {
        console.protect(path)?;
        let limits = self.limits();
        console.set_limits(limits.clone());
        let is_piped = path == Path::new(STANDARD_STREAM);
        // The wait for input is not timed.
        let mut piped = Vec::new();
        if is_piped {
            let read = io::stdin().take(MOST_PIPED_BYTES).read_to_end(&mut piped);
            read.map_err(|cause| Error::new(format!("cannot read `standard input`: {cause}")))?;
        }
        let (started, _watchdog) = (Instant::now(), Watchdog::loading(Duration::ZERO, console));
        let mut spec = if is_piped {
            limits.parse("standard input", &piped, registry)?
        } else {
            limits.read(path, registry)?
        };
        console.set_reading_time(spec.name(), started.elapsed());
        for assignment in &self.set {
            spec.set(assignment)?;
        }
        Ok(spec)
    }
}

/// A document that holds the spec's title, if it has one.
pub(crate) fn titled(spec: &Spec) -> Document {
    let mut document = Document::new();
    if let Some(title) = spec.title() {
        document.heading(title);
    }
    document
}

impl Loaded {
    pub(crate) fn new(spec: Spec, console: &Console) -> Result<Self, Error> {
        let (started, reading) = (Instant::now(), console.reading_time(spec.name()));
        let _watchdog = Watchdog::loading(reading, console);
        let instance = console.limits().load(&spec, reading, &console.monitor())?;
        console.refuse_overwriting()?;
        let searches = spec.searches(&instance)?;
        Ok(Self { watchdog: None, spent: reading + started.elapsed(), spec, instance, searches })
    }

    /// With a [`Watchdog`] for the output, until it is dropped.
    pub(crate) fn watched(mut self, console: &Console) -> Self {
        self.watchdog = Some(Watchdog::output(&self.searches, self.spent, console));
        self
    }

    /// A document that holds the spec's title, if it has one.
    pub(crate) fn page(&self) -> Document {
        titled(&self.spec)
    }

    /// Does the work for each search and its index, until Ctrl-C, and gives the highest exit code.
    ///
    /// If one search ends in an error, the others still run.
    pub(crate) fn each_search(
        &self,
        console: &Console,
        mut work: impl FnMut(usize, &SearchSpec) -> Result<Exit, Error>,
    ) -> Exit {
        let mut exit = Exit::Success;
        for (index, search) in self.searches.iter().enumerate() {
            exit = exit.max(work(index, search).unwrap_or_else(|error| {
                console.error(&error);
                console.mark_incomplete();
                Exit::from(&error)
            }));
            if interrupt::happened() {
                break;
            }
        }
        exit
    }
}
