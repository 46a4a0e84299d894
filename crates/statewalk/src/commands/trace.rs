//! `trace`: the table of steps.

use clap::Args;
use search_spec::Registry;

use crate::console::{Console, TextOrJson};
use crate::exit::{Exit, Failure};
use crate::input::Input;

/// Show a search step by step, with OPEN and CLOSED
#[derive(Debug, Args)]
pub(super) struct Trace {
    #[command(flatten)]
    input: Input,

    /// How to print the table
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: TextOrJson,

    /// Keep the first N steps; the search still runs to its end
    #[arg(long, value_name = "N", default_value_t = 200)]
    steps: usize,
}

impl Trace {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Failure> {
        let loaded = self.input.load(registry, console)?;
        let mut exit = Exit::Success;
        for search in &loaded.searches {
            let report = loaded.instance.trace(search, self.steps)?;
            console.warn(&report.warnings);
            exit = exit.max(report.status.into());
            console.json(&report)?;
        }
        Ok(exit)
    }
}
