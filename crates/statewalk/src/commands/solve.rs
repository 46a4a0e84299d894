//! `solve`: prints the result of each search.

use std::ops::ControlFlow;

use clap::Args;
use search_spec::internal::Budget;
use search_spec::picture::Picture;
use search_spec::{Error, Instance, Keep, Query, Registry, Report, SearchSpec};
use search_view::{Cell, Document, Table};

use crate::console::{Console, TextOrJson};
use crate::exit::Exit;
use crate::input::Input;

const EXAMPLES: &str = "\
Examples:
  statewalk solve romania.toml
  statewalk solve romania.toml --algorithm greedy --set start=Lugoj
  statewalk solve maze.txt --algorithm dfs --show-visited
  statewalk solve arena.map.scen --format json";

/// Solve a spec, and print the status, the path, its cost and the node counts
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Solve {
    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: TextOrJson,

    /// Mark the visited cells of a maze, or list the visited states
    #[arg(long)]
    show_visited: bool,

    #[command(flatten)]
    input: Input,
}

impl Solve {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        let loaded = self.input.load(registry, console)?;
        let instance = &loaded.instance;
        let keep = |search: &SearchSpec| self.keep(instance, search);
        if self.format == TextOrJson::Json {
            return Ok(loaded.each_search(console, |_, search| {
                run_each(instance, search, &keep(search), console, |report| console.json(report))
            }));
        }
        if self.show_visited && instance.queries().is_some() {
            let error = Error::new("--show-visited needs one problem, but this is a set of them");
            return Err(error.help("add --format json to list the visits of each query"));
        }
        let mut title = loaded.page();
        Ok(loaded.each_search(console, |_, search| {
            let mut page = std::mem::take(&mut title);
            let exit = match instance.queries() {
                Some(queries) => answer(&mut page, instance, queries, search, console)?,
                None => run_each(instance, search, &keep(search), console, |report| {
                    page.append(search_view::summary(report, instance.picture()));
                    Ok(())
                })?,
            };
            console.show(&page).map(|()| exit)
        }))
    }

    /// JSON and a maze show every visit. A list in text shows as many as fit in memory.
    fn keep(&self, instance: &Instance, search: &SearchSpec) -> Keep {
        if !self.show_visited {
            Keep::PATH
        } else if self.format == TextOrJson::Json
            || matches!(instance.picture(), Some(Picture::Grid(_)))
        {
            Keep::ORDER
        } else {
            Keep::ORDER.order_up_to(Budget::of(search.limits()).printed_visits())
        }
    }
}

/// Runs the search on the one problem or on each query, and gives the highest of their exit codes.
fn run_each(
    instance: &Instance,
    search: &SearchSpec,
    keep: &Keep,
    console: &Console,
    mut each: impl FnMut(&Report) -> Result<(), Error>,
) -> Result<Exit, Error> {
    let (mut exit, mut taken) = (Exit::Success, Ok(()));
    instance.run_each(search, keep, |report| {
        console.warn(&report.warnings);
        exit = exit.max(report.status.into());
        taken = each(&report);
        if taken.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    taken.map(|()| exit)
}

/// Adds a table with a row for each query.
fn answer(
    page: &mut Document,
    instance: &Instance,
    queries: &[Query],
    search: &SearchSpec,
    console: &Console,
) -> Result<Exit, Error> {
    let mut table = Table::new(["query", "status", "cost", "published", "length", "visited"]);
    let (mut published, mut solved) = (queries.iter().map(Query::expected_cost), 0);
    let exit = run_each(instance, search, &Keep::COST, console, |report| {
        solved += usize::from(report.cost.is_some());
        table.row([
            report.query.as_ref().map(Cell::label).into(),
            Cell::label(report.status),
            report.cost.map(Cell::number).into(),
            published.next().flatten().map(Cell::number).into(),
            report.length.map(Cell::number).into(),
            Cell::number(report.counts.visited),
        ]);
        Ok(())
    })?;
    page.field("algorithm", search.algorithm().name()).table(table);
    page.paragraph(format!("{solved} of {} queries solved", queries.len()));
    Ok(exit)
}
