//! `audit`: tests whether the heuristic is admissible and consistent.

use clap::Args;
use search_spec::{Error, Registry};
use search_view::internal::audit_ranges;

use super::trace::count;
use crate::console::{Console, TextOrJson};
use crate::exit::Exit;
use crate::input::Input;

const EXAMPLES: &str = "\
Examples:
  statewalk audit romania.toml
  statewalk audit romania.toml --set heuristic.Pitesti=120
  statewalk audit maze.txt --set diagonals=clear --set heuristic=manhattan --list all
  statewalk audit romania.toml --ranges";

/// Test whether the heuristic is admissible and consistent on every reachable state
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Audit {
    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: TextOrJson,

    /// Also show, for each state, the values that its heuristic may have. JSON always has them
    #[arg(long)]
    ranges: bool,

    /// Show the N largest violations of each kind, and N ranges [default: 20, or all in JSON]
    #[arg(long, value_name = "N|all", value_parser = count)]
    list: Option<usize>,

    #[command(flatten)]
    input: Input,
}

impl Audit {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        let loaded = self.input.load(registry, console)?;
        let mut audit = loaded.instance.audit(&loaded.searches[0])?;
        console.warn(&audit.warnings);
        let (listed, states) = (audit.ranges.len(), audit.states);
        let is_short = (listed as u64) < states && self.list.is_none_or(|most| most > listed);
        if is_short && (self.ranges || self.format == TextOrJson::Json && audit.stopped.is_none()) {
            console.warn([format!("the ranges of only {listed} of the {states} states are known")]);
        }
        if self.format == TextOrJson::Json {
            audit.ranges.truncate(self.list.unwrap_or(usize::MAX));
            audit.overestimates.truncate(self.list.unwrap_or(usize::MAX));
            audit.inconsistencies.truncate(self.list.unwrap_or(usize::MAX));
            console.json(&audit)?;
        } else {
            let most = self.list.unwrap_or(20);
            let mut page = search_view::audit(&audit, most);
            let mut longest = audit.overestimates.len().max(audit.inconsistencies.len());
            if self.ranges {
                page.append(audit_ranges(&audit, most));
                longest = longest.max(listed);
            }
            if longest > most {
                page.paragraph("Use --list N to show more.");
            }
            console.show(loaded.page().append(page))?;
        }
        Ok(Exit::of(audit.stopped, [audit.admissible, audit.consistent] == [Some(true); 2]))
    }
}
