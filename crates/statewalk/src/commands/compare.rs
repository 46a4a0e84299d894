//! `compare`: runs several searches and prints one table of their results.

use clap::Args;
use itertools::Itertools;
use search_core::{Conventions, Limit};
use search_exercises::internal::Sweep;
use search_spec::{Error, Registry, algorithm_named};

use crate::console::{Console, TableFormat};
use crate::exit::Exit;
use crate::input::{Input, Loaded, titled};
use crate::watchdog::Watchdog;
use crate::whole_range::whole_range;

const EXAMPLES: &str = "\
Examples:
  statewalk compare romania.toml
  statewalk compare romania.toml --depth-limit 3 --beam-width 2
  statewalk compare maze.txt --algorithm dfs,bfs,greedy,astar --format markdown
  statewalk compare graph.toml --sweep edges.A.B=1..20
  statewalk compare graph.toml --sweep heuristic.B=0..10 --by visited
  statewalk compare game.toml --sweep values.C1=-5..20

Each search is stopped after 2 seconds, unless --max-seconds is given.";

/// Compare the spec's searches, or all algorithms, in one table
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("algorithm", |flag| flag.help("Algorithms to compare, separated by commas")))]
pub(super) struct Compare {
    /// How to print the table
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: TableFormat,

    /// Run the spec's searches for each whole value of a key of --set, with both ends included, and
    /// group the values that have the same result
    #[arg(long, value_name = "KEY=FROM..TO", value_parser = sweep)]
    sweep: Option<Sweep>,

    /// What must be the same within a group of --sweep [default: path, or move,pruned for a game]
    #[arg(long, value_name = "KEY,…", value_delimiter = ',', requires = "sweep")]
    by: Vec<String>,

    #[command(flatten)]
    input: Input,
}

fn sweep(text: &str) -> Result<Sweep, String> {
    let (key, values) =
        text.rsplit_once('=').ok_or("write a key and its values, as in heuristic.B=0..10")?;
    let values = whole_range::<i64>(values)?;
    if values.end().abs_diff(*values.start()) >= Sweep::MOST_VALUES {
        return Err(format!("a sweep takes at most {} values", Sweep::MOST_VALUES));
    }
    Ok(Sweep { key: key.to_owned(), values, by: Vec::new() })
}

impl Compare {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        match &self.sweep {
            Some(sweep) => {
                self.sweep(&Sweep { by: self.by.clone(), ..sweep.clone() }, registry, console)
            }
            None => self.side_by_side(registry, console),
        }
    }

    fn sweep(&self, sweep: &Sweep, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        let Input { spec, overrides } = &self.input;
        let spec = overrides.read_chosen(spec, registry, console)?;
        let mut specs = Vec::new();
        for name in overrides.search.algorithm().iter().flat_map(|list| list.split(',')) {
            let algorithm = algorithm_named(name)?;
            let takes = |key: &str| algorithm.takes(key) || !Conventions::KEYS.contains(&key);
            let flags =
                overrides.search.pairs().filter(|(key, _)| *key != "algorithm" && takes(key));
            let mut spec = spec.clone();
            spec.override_searches([("algorithm", name)].into_iter().chain(flags));
            specs.push(spec);
        }
        if specs.is_empty() {
            specs.push(spec.clone());
            specs[0].override_searches(overrides.search.pairs());
        }
        let swept = sweep.run(&specs, &console.monitor())?;
        let _watchdog = Watchdog::formatting(&[], console);
        console.warn(&swept.warnings);
        match self.format.of_document(console) {
            Some(format) => console.show_as(titled(&spec).append(swept.page()), format)?,
            None => swept.json_lines().try_for_each(|line| console.json(&line))?,
        }
        if let Some(limit) = swept.stopped {
            console.note(&format!("stopped ({limit}): the remaining values were not tried"));
        }
        Ok(swept.statuses().map(Exit::from).fold(Exit::of(swept.stopped, true), Exit::max))
    }

    fn side_by_side(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        let Input { spec, overrides } = &self.input;
        let mut spec = overrides.read_chosen(spec, registry, console)?;
        spec.override_searches(overrides.search.pairs().filter(|(key, _)| key.starts_with("max_")));
        let loaded = Loaded::new(spec, console)?.watched(console);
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
