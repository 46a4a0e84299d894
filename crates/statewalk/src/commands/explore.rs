//! `explore`: counts everything that is reachable from the start.

use clap::Args;
use search_spec::{Error, Registry};

use super::trace::count;
use crate::console::{Console, TextOrJson};
use crate::exit::Exit;
use crate::input::Input;

const EXAMPLES: &str = "\
Examples:
  statewalk explore eight-puzzle.toml
  statewalk new river | statewalk explore - --list all
  statewalk explore fifteen-puzzle.toml --max-memory 500MiB";

/// Count every reachable state, edge and goal, and the optimal solutions
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Explore {
    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: TextOrJson,

    /// List the first N optimal solutions
    #[arg(long, value_name = "N|all", default_value = "0", value_parser = count)]
    list: usize,

    #[command(flatten)]
    input: Input,
}

impl Explore {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        let loaded = self.input.load(registry, console)?;
        let space = loaded.instance.explore(&loaded.searches[0], self.list)?;
        console.warn(&space.warnings);
        match self.format {
            TextOrJson::Json => console.json(&space)?,
            TextOrJson::Text => {
                console.show(loaded.page().append(search_view::exploration(&space)))?;
            }
        }
        Ok(Exit::of(space.stopped, true))
    }
}
