//! `SPEC` and the flags that override it, which every command that runs a spec shares.

use std::io;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use search_spec::{Error, Instance, Registry, SearchSpec, Spec};
use search_view::Document;

use crate::console::Console;
use crate::exit::{Exit, Failure};
use crate::interrupt;
use crate::search_flags::SearchFlags;

/// The path that stands for standard input.
pub(crate) const STANDARD_INPUT: &str = "-";

#[derive(Debug, Args)]
pub(crate) struct Input {
    /// A TOML spec, `-` for standard input, or a file that a domain claims, such as maze.txt
    #[arg(value_name = "SPEC", value_hint = ValueHint::FilePath)]
    pub(crate) spec: PathBuf,

    #[command(flatten)]
    pub(crate) overrides: Overrides,
}

#[derive(Debug, Args)]
pub(crate) struct Overrides {
    #[arg(
        long,
        value_name = "KEY=VALUE",
        help = "Override a key of [problem], such as start=A or random.seed=7"
    )]
    pub(crate) set: Vec<String>,

    #[command(flatten)]
    pub(crate) search: SearchFlags,
}

/// A spec with its problem built and its searches checked.
pub(crate) struct Loaded {
    pub(crate) spec: Spec,
    pub(crate) instance: Instance,
    pub(crate) searches: Vec<SearchSpec>,
}

impl Input {
    /// Reads the spec, applies the flags, and builds its problem.
    pub(crate) fn load(&self, registry: &Registry, console: &Console) -> Result<Loaded, Error> {
        Loaded::new(self.overrides.read(&self.spec, registry)?, console)
    }
}

impl Overrides {
    /// The spec at this path, with the flags applied.
    pub(crate) fn read(&self, path: &Path, registry: &Registry) -> Result<Spec, Error> {
        let mut spec = self.read_problem(path, registry)?;
        spec.override_searches(self.search.pairs());
        Ok(spec)
    }

    /// The same with `--set` alone, for the commands that apply the search keys themselves.
    pub(crate) fn read_problem(&self, path: &Path, registry: &Registry) -> Result<Spec, Error> {
        let mut spec = if path == Path::new(STANDARD_INPUT) {
            Spec::from_reader("standard input", io::stdin().lock(), registry)?
        } else {
            Spec::read(path, registry)?
        };
        for assignment in &self.set {
            spec.set(assignment)?;
        }
        Ok(spec)
    }
}

impl Loaded {
    pub(crate) fn new(spec: Spec, console: &Console) -> Result<Self, Error> {
        let instance = spec.load(&console.monitor())?;
        let searches = spec.searches(&instance)?;
        Ok(Self { spec, instance, searches })
    }

    /// A document that holds the spec's title, if it has one.
    pub(crate) fn page(&self) -> Document {
        let mut document = Document::new();
        if let Some(title) = self.spec.title() {
            document.heading(title);
        }
        document
    }

    /// Does the work for each search and its index, until Ctrl-C, and gives the highest exit code.
    ///
    /// If one search ends in an error, the others still run.
    pub(crate) fn each_search(
        &self,
        console: &Console,
        mut work: impl FnMut(usize, &SearchSpec) -> Result<Exit, Failure>,
    ) -> Result<Exit, Failure> {
        let mut exit = Exit::Success;
        for (index, search) in self.searches.iter().enumerate() {
            exit = exit.max(match work(index, search) {
                Err(Failure::Error(error)) => {
                    console.error(&error);
                    Exit::BadInput
                }
                done => done?,
            });
            if interrupt::happened() {
                break;
            }
        }
        Ok(exit)
    }
}
