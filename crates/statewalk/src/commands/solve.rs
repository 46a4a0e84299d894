//! `solve`: the result of each search.

use std::ops::ControlFlow;

use clap::Args;
use search_spec::{Keep, Registry};
use search_view::Document;

use crate::console::{Console, TextOrJson};
use crate::exit::{Exit, Failure};
use crate::input::Input;

/// Solve a spec: the status, the path, its cost and the work done
#[derive(Debug, Args)]
pub(super) struct Solve {
    #[command(flatten)]
    input: Input,

    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: TextOrJson,
}

impl Solve {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Failure> {
        let loaded = self.input.load(registry, console)?;
        let (mut exit, mut printed) = (Exit::Success, Ok(()));
        for search in &loaded.searches {
            loaded.instance.run_each(search, &Keep::PATH, |report| {
                console.warn(&report.warnings);
                exit = exit.max(report.status.into());
                printed = match self.format {
                    TextOrJson::Json => console.json(&report),
                    TextOrJson::Text => console.show(
                        Document::new()
                            .field("status", report.status.name())
                            .field("path", search_view::Cell::path(&report.path)),
                    ),
                };
                if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
        }
        printed.map(|()| exit)
    }
}
