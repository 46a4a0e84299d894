//! `compare`: runs several searches and prints one table of their results.

use clap::Args;
use itertools::Itertools;
use search_core::Limit;
use search_spec::{Error, Registry};

use crate::console::{Console, TableFormat};
use crate::exit::Exit;
use crate::input::{Input, Loaded};

const EXAMPLES: &str = "\
Examples:
  statewalk compare romania.toml
  statewalk compare romania.toml --depth-limit 3 --beam-width 2
  statewalk compare maze.txt --algorithm dfs,bfs,greedy,astar --format markdown

Each search is stopped after 2 seconds, unless --max-seconds is given.";

/// Compare the spec's searches, or all algorithms, in one table
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("algorithm", |flag| flag.help("Algorithms to compare, separated by commas")))]
pub(super) struct Compare {
    /// How to print the table
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: TableFormat,

    #[command(flatten)]
    input: Input,
}

impl Compare {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        let Input { spec, overrides } = &self.input;
        let mut spec = overrides.read_chosen(spec, registry, console)?;
        spec.override_searches(overrides.search.pairs().filter(|(key, _)| key.starts_with("max_")));
        let loaded = Loaded::new(spec, console)?;
        let flags = overrides.search.pairs();
        let comparison = loaded.spec.compare(&loaded.instance, &flags.collect_vec())?;
        let reports = || comparison.rows.iter().map(|row| &row.report);
        console.warn(reports().flat_map(|report| &report.warnings));
        if let Some(format) = self.format.of_document(console) {
            let mut page = loaded.page();
            page.append(search_view::comparison(&comparison));
            if reports().any(|report| report.status.limit() == Some(Limit::Seconds)) {
                page.paragraph("Use --max-seconds to give each search more time.");
            }
            console.show_as(&page, format)?;
        } else {
            comparison.rows.iter().try_for_each(|row| console.json(row))?;
        }
        Ok(reports().map(|report| report.status.into()).max().unwrap_or_default())
    }
}
