//! `explore`: counts everything that is reachable from the start.

use clap::Args;
use search_core::{Algorithm, Conventions, Limit, Search};
use search_spec::internal::{Budget, distances};
use search_spec::{Error, Registry};
use search_view::Format;
use search_view::internal::distances_csv;

use super::trace::count;
use crate::console::{Console, TableFormat};
use crate::exit::Exit;
use crate::input::{Input, Loaded};

const EXAMPLES: &str = "\
Examples:
  statewalk explore eight-puzzle.toml
  statewalk new river | statewalk explore - --list all
  statewalk explore romania.toml --distances -o distances.csv
  statewalk explore fifteen-puzzle.toml --max-memory 500MiB";

/// Count every reachable state, edge and goal, and the optimal solutions
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Explore {
    /// How to print the result. The format csv needs --distances
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: TableFormat,

    /// List the first N optimal solutions
    #[arg(long, value_name = "N|all", default_value = "0", value_parser = count)]
    list: usize,

    /// List each state with its cost from the start, cheapest first
    #[arg(long, conflicts_with = "list")]
    distances: bool,

    #[command(flatten)]
    input: Input,
}

impl Explore {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        if self.format == TableFormat::Csv && !self.distances {
            return Err(Error::new("without --distances, `explore` has no table to write as CSV")
                .help("add --distances, or choose another format"));
        }
        // Here the flag is for the exploration, whether or not the spec's algorithm takes it.
        let mut input = self.input.clone();
        let threads = input.overrides.search.remove("threads");
        let threads = threads.map(|typed| self.threads(&typed)).transpose()?.unwrap_or_default();
        let loaded = input.load(registry, console)?;
        let format = self.format.of_document(console);
        if self.distances {
            return print_distances(&loaded, format, console);
        }
        let search = loaded.searches[0].clone().with_conventions(threads);
        let space = loaded.instance.explore(&search, self.list)?;
        console.warn(&space.warnings);
        match format {
            None => console.json(&space)?,
            Some(format) => {
                console.show_as(loaded.page().append(search_view::exploration(&space)), format)?;
            }
        }
        Ok(Exit::of(space.stopped, true))
    }

    /// The value of `--threads`, which has the range that it has for a search.
    fn threads(&self, typed: &str) -> Result<Conventions, Error> {
        if self.distances {
            return Err(Error::new("--distances runs on one thread").help("remove --threads"));
        }
        let threads = typed.trim().parse().map_err(|_| {
            Error::new(format!("`{typed}` is not a number of threads"))
                .help("give a whole number, as in --threads 2")
        })?;
        let keys = Search::new(Algorithm::Auto).threads(threads).in_force();
        keys.map_err(|cause| Error::new(cause.to_string()))
    }
}

/// With no `format`, it prints JSON.
fn print_distances(
    loaded: &Loaded,
    format: Option<Format>,
    console: &Console,
) -> Result<Exit, Error> {
    let search = &loaded.searches[0];
    // CSV and JSON are written row by row. Other tables are laid out in memory.
    let most = match format {
        None | Some(Format::Csv) => usize::MAX,
        Some(_) => Budget::of(search.limits()).table_rows(),
    };
    let mut found = distances(&loaded.instance, search, most.saturating_add(1))?;
    if found.rows.len() > most {
        found.rows.truncate(most);
        found.stopped = Some(Limit::Memory);
        found.warnings.push(format!(
            "only the nearest {most} states are listed; raise max_memory, or use --format csv, which needs less"
        ));
    }
    console.warn(&found.warnings);
    match format {
        None => console.json(&found)?,
        Some(Format::Csv) => console.write(|out| {
            distances_csv(&found).try_for_each(|part| out.write_all(part.as_bytes()))
        })?,
        Some(format) => {
            let table = search_view::internal::distances(&found);
            console.show_as(loaded.page().append(table), format)?;
        }
    }
    Ok(Exit::of(found.stopped, true))
}
