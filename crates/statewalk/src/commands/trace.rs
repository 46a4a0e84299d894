//! `trace`: prints the table of steps for the screen, a hand-out or another program.

use clap::{Args, ValueEnum};
use itertools::Itertools;
use search_core::Algorithm;
use search_core::internal::Kind;
use search_spec::internal::Budget;
use search_spec::{Error, Keep, Registry, Report, SearchSpec, Step};
use search_view::{Column, Format, Handout};

use crate::console::{Console, TableFormat};
use crate::exit::Exit;
use crate::input::{Input, Loaded};

const EXAMPLES: &str = "\
Examples:
  statewalk trace graph.toml
  statewalk trace graph.toml --algorithm astar --preset aima4
  statewalk trace graph.toml --columns step,open,closed --open-order next-last
  statewalk trace graph.toml --blank -o exercise.tex
  statewalk trace graph.toml -o solution.tex

Columns:
  for a path  step, iteration, state, parent, depth, g, h, f, children, added, open, closed
  local search, AND-OR search, online search and SMA* add
              value, beam, temperature, proposal, probability, accepted, estimates, solved, failed,
              dropped, tree
  for a game  step, state, parent, depth, player, alpha, beta, children, value, pruned";

const STEPS: usize = 200;

/// The bytes needed to format one item of a list, in addition to three copies of its text.
const BYTES_PER_ITEM: usize = 64;

/// How many items of a list a table shows by default. CSV shows all.
const ITEMS: usize = 40;

/// Show a search step by step, with OPEN and CLOSED
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Trace {
    /// How to print the table
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: TableFormat,

    /// Show the first N steps. The search still runs to its end [default: 200]
    #[arg(long, value_name = "N|all", value_parser = count)]
    steps: Option<usize>,

    /// The columns to show, in order and separated by commas [default: chosen to suit the search]
    #[arg(long, value_name = "LIST")]
    columns: Option<String>,

    /// Which end of OPEN is popped next [default: next-first]
    #[arg(long, value_name = "ORDER", value_enum, ignore_case = true)]
    open_order: Option<OpenOrder>,

    /// Leave the cells empty, for an exercise sheet
    #[arg(long)]
    blank: bool,

    /// Show at most N items of a list in a cell [default: 40, or all in CSV]
    #[arg(long, value_name = "N|all", value_parser = count)]
    items: Option<usize>,

    /// The width of text output [default: $COLUMNS, the width of the terminal, or 100]
    #[arg(long, value_name = "COLUMNS", value_parser = clap::value_parser!(u16).range(20..=1000))]
    width: Option<u16>,

    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum OpenOrder {
    #[value(alias = "next_first")]
    NextFirst,
    #[value(alias = "next_last")]
    NextLast,
}

pub(super) fn count(typed: &str) -> Result<usize, &'static str> {
    if typed.eq_ignore_ascii_case("all") {
        return Ok(usize::MAX);
    }
    typed.parse().map_err(|_| "give a whole number, or `all`")
}

impl Trace {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        self.refuse_unused_flags()?;
        let loaded = self.input.load(registry, console)?;
        let handout = self.handout(&loaded.searches)?;
        let trace = |search: &SearchSpec| -> Result<Report, Error> {
            let is_joined = self.format == TableFormat::Csv && loaded.searches.len() > 1;
            let keep = match self.format {
                TableFormat::Json => self.keep(search),
                _ => handout.only_shown(self.keep(search), search, is_joined),
            };
            let report = loaded.instance.run(search, &keep)?;
            console.warn(&report.warnings);
            Ok(report)
        };
        let Some(mut format) = self.format.of_document(console) else {
            return Ok(loaded.each_search(console, |_, search| {
                let report = trace(search)?;
                console.json(&report).map(|()| report.status.into())
            }));
        };
        if let (Format::Text { width, .. }, Some(asked)) = (&mut format, self.width) {
            *width = asked.into();
        }
        // A LaTeX file has one preamble and a CSV file one header, so those are printed at the end.
        let is_one_piece = matches!(format, Format::Latex | Format::Csv);
        let (mut document, mut unprinted) = (loaded.page(), false);
        let exit = loaded.each_search(console, |index, search| {
            let mut report = trace(search)?;
            let tables = if is_one_piece { loaded.searches.len() } else { 1 };
            let cut_at = self.cut_to_fit(&mut report, search, tables);
            console.warn(self.left_out(search, &report, &handout, cut_at));
            if loaded.searches.len() > 1 {
                document.heading(format!("Search {} of {}", index + 1, loaded.searches.len()));
            }
            document.append(match format {
                Format::Csv => handout.sheet(&report, label(&loaded, index).as_deref()),
                _ => handout.page(&report, loaded.instance.picture()),
            });
            let status = report.status;
            drop(report);
            unprinted = is_one_piece;
            if !is_one_piece {
                console.show_as(&std::mem::take(&mut document), format)?;
            }
            Ok(status.into())
        });
        if unprinted {
            console.show_as(&document, format)?;
        }
        Ok(exit)
    }

    /// The steps to keep: those asked for, or as many as leave room in `max_memory` to format them.
    fn steps(&self, search: &SearchSpec) -> usize {
        let (asked, rows) = (self.steps.unwrap_or(STEPS), Budget::of(search.limits()).table_rows());
        if self.format == TableFormat::Json { asked } else { asked.min(rows.max(STEPS)) }
    }

    fn items(&self) -> usize {
        self.items.unwrap_or(if self.format == TableFormat::Csv { usize::MAX } else { ITEMS })
    }

    /// Only JSON prints the order of a whole run, however long, so only JSON pays for keeping it.
    fn keep(&self, search: &SearchSpec) -> Keep {
        let steps = self.steps(search);
        Keep::steps(0..steps).order_up_to(match self.format {
            TableFormat::Json => usize::MAX,
            TableFormat::Csv => 1,
            _ => steps
                .max(self.items().min(Budget::of(search.limits()).printed_visits()))
                .saturating_add(2),
        })
    }

    /// Drops the last steps if the lists of all `tables` would not fit in a fifth of `max_memory`,
    /// all of which the trace itself may have taken. It then gives the number of steps left.
    fn cut_to_fit(&self, report: &mut Report, search: &SearchSpec, tables: usize) -> Option<usize> {
        let mut room = Budget::of(search.limits()).for_table_cells() / tables;
        let trace = report.trace.as_mut()?;
        let overflows = |step: &Step| {
            let open = step.open.iter().map(|node| &node.state).take(self.items());
            let children = step.children.iter().map(|child| &child.state).take(self.items());
            let shown = open.chain(children).chain(step.closed.iter().rev().take(self.items()));
            room = room.saturating_sub(shown.map(|label| BYTES_PER_ITEM + 3 * label.len()).sum());
            room == 0
        };
        let kept = trace.steps.iter().position(overflows)?.max(1);
        let first_dropped = trace.steps.get(kept)?.iteration;
        trace.steps.truncate(kept);
        let last_kept = trace.steps.last()?.iteration;
        trace.iterations.retain(|iteration| iteration.number <= last_kept);
        if first_dropped == last_kept {
            trace.iterations.last_mut()?.discarded.clear();
        }
        Some(kept)
    }

    /// What the table leaves out without having been told to.
    fn left_out(
        &self,
        search: &SearchSpec,
        report: &Report,
        handout: &Handout,
        cut_at: Option<usize>,
    ) -> Vec<String> {
        let (steps, mut warnings) = (cut_at.unwrap_or(self.steps(search)), Vec::new());
        if report.step_count() > steps as u64 && self.steps != Some(steps) {
            let is_usual = self.steps.is_none() && cut_at.is_none();
            let flag = if is_usual { "--steps" } else { "a higher --max-memory" };
            warnings.push(format!("at most {steps} steps are shown; use {flag} to see more"));
        }
        if self.items.is_none() && handout.shortens(report) {
            warnings.push(format!("lists are shortened to {ITEMS} items; use --items to see more"));
        }
        warnings
    }

    fn handout(&self, searches: &[SearchSpec]) -> Result<Handout, Error> {
        let names = self.columns.iter().flat_map(|list| list.split([',', ' ', '，']));
        let mut columns: Vec<Column> =
            names.filter(|it| !it.is_empty()).map(str::parse).try_collect()?;
        let kinds = searches.iter().map(|search| match search.algorithm() {
            Algorithm::Mcts => ("mcts", Column::OF_MCTS),
            other if other.is_for_games() => ("a game", Column::OF_GAMES),
            _ => ("a path", Column::OF_PATHS),
        });
        let groups =
            || searches.iter().map(|it| it.algorithm().info()).filter(|it| it.kind != Kind::Usual);
        // Hill climbing is joined with the searches for a path, whose columns suit it.
        let has_more = groups().any(|info| info.only_when_named || !columns.is_empty());
        let kinds = kinds.chain(has_more.then_some(("", Column::BEYOND_PATHS)));
        let kinds = kinds.unique().collect_vec();
        let kind = kinds.first().map_or("", |it| it.0);
        let known = kinds.iter().flat_map(|it| it.1).copied().unique().collect_vec();
        if columns.is_empty()
            && kinds.len() > 1
            && searches.len() > 1
            && self.format == TableFormat::Csv
        {
            // The tables are joined, so they need the same columns.
            columns.clone_from(&known);
        }
        if let Some(odd) = columns.iter().find(|column| !known.contains(column)) {
            return Err(Error::new(format!("the trace of {kind} has no column `{}`", odd.name()))
                .help(format!(
                    "its columns are {}",
                    known.iter().map(|column| column.name()).join(", ")
                )));
        }
        let order = match self.open_order {
            Some(OpenOrder::NextLast) => search_view::OpenOrder::NextLast,
            Some(OpenOrder::NextFirst) | None => search_view::OpenOrder::NextFirst,
        };
        let handout = Handout::new().columns(columns.into_iter().unique()).open_order(order);
        Ok(handout.blank(self.blank).items(self.items()))
    }

    /// A flag that would be ignored is refused, as a key is.
    fn refuse_unused_flags(&self) -> Result<(), Error> {
        if self.width.is_some() && self.format != TableFormat::Text {
            return Err(Error::new("--width is only for --format text").help("remove --width"));
        }
        let for_tables = [
            ("--columns", self.columns.is_some()),
            ("--open-order next-last", matches!(self.open_order, Some(OpenOrder::NextLast))),
            ("--blank", self.blank),
            ("--items", self.items.is_some()),
        ];
        match for_tables.iter().find(|(_, given)| *given && self.format == TableFormat::Json) {
            Some((flag, _)) => {
                Err(Error::new(format!("{flag} applies only to tables, not to JSON"))
                    .help("remove it, or use --format text, markdown, latex or csv"))
            }
            None => Ok(()),
        }
    }
}

/// Identifies one of several searches by its name, or by its number and algorithm.
fn label(loaded: &Loaded, index: usize) -> Option<String> {
    let search = loaded.searches.get(index).filter(|_| loaded.searches.len() > 1)?;
    let unnamed = || format!("{} {}", index + 1, search.algorithm());
    Some(search.name().map_or_else(unnamed, str::to_owned))
}
