//! A trace as a page: the conventions, the table of steps, the order of visits and the result.

use search_core::Algorithm;
use search_spec::picture::Picture;
use search_spec::{Keep, Report, SearchSpec};

use super::style::{OpenOrder, Style};
use super::words::shortened;
use super::{
    Cell, Column, Document, Table, figures, findings, game_steps, mcts_steps, path_steps, summary,
};

/// A maze wider than this is left out of a hand-out, which is a page.
const WIDEST_MAZE: usize = 100;

/// How a trace is formatted, as a solution or as an exercise.
///
/// ```
/// use search_core::{Algorithm, problem};
/// use search_spec::{Instance, SearchSpec};
/// use search_view::{Column, Format, Handout};
///
/// let doubling = Instance::problem(problem(2, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 3));
/// let report = doubling.trace(&SearchSpec::new(Algorithm::Bfs), 200)?;
/// let handout = Handout::new().columns([Column::Step, Column::State, Column::Open]);
///
/// let csv = handout.sheet(&report, None).render(Format::Csv);
/// assert_eq!(csv, "step,state,open\n0,,2\n1,2,\"3, 4\"\n2,3,4\n");
/// assert!(handout.page(&report, None).render(Format::Markdown).contains("| 1 | 2 | 3, 4 |"));
/// # Ok::<(), search_spec::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Handout {
    columns: Vec<Column>,
    open_order: OpenOrder,
    blank: bool,
    items: Option<usize>,
}

impl Handout {
    /// The columns that matter to each algorithm, filled in, with every list in full.
    pub fn new() -> Self {
        Self::default()
    }

    /// These columns, in this order. One that the trace has nothing for is empty.
    #[must_use]
    pub fn columns(mut self, columns: impl IntoIterator<Item = Column>) -> Self {
        self.columns = columns.into_iter().collect();
        self
    }

    /// Writes OPEN in this order.
    #[must_use]
    pub fn open_order(mut self, order: OpenOrder) -> Self {
        self.open_order = order;
        self
    }

    /// Leaves every cell empty except the step numbers, with room to write in.
    #[must_use]
    pub fn blank(mut self, blank: bool) -> Self {
        self.blank = blank;
        self
    }

    /// Shows at most this many items of a list in a cell, and counts the rest.
    #[must_use]
    pub fn items(mut self, most: usize) -> Self {
        self.items = Some(most.max(1));
        self
    }

    /// The whole page, for text, Markdown or LaTeX. A maze's picture is printed under the result.
    pub fn page(&self, report: &Report, picture: Option<&Picture>) -> Document {
        let columns = self.columns_for(report, false);
        let style = self.style(&columns, false, None);
        let mut page = Document::new();
        summary::search(&mut page, report);
        page.field("conventions", conventions(report));
        let (key, kept) = match (&report.trace, &report.game_trace) {
            (Some(trace), _) if report.algorithm == Algorithm::Annealing => {
                (path_steps::key(report, &style), trace.notes.proposals.len())
            }
            (Some(trace), _) => (path_steps::key(report, &style), trace.steps.len()),
            (_, Some(trace)) => (game_steps::key(report, &style), trace.steps.len()),
            _ if let Some(steps) = &report.mcts_steps => (mcts_steps::key(&style), steps.len()),
            _ => (String::new(), 0),
        };
        if !key.is_empty() {
            page.field("table", key);
        }
        page.table(table(report, &style));
        let visits = usize::try_from(report.counts.visited).unwrap_or(usize::MAX);
        if (kept as u64) < report.step_count() {
            let whole =
                if self.blank { String::new() } else { format!(" of {}", report.step_count()) };
            page.paragraph(format!("The table ends at step {kept}{whole}."));
        }
        if self.blank {
            let questions: &[&str] = match report.algorithm {
                Algorithm::Mcts => &["path"],
                other if other.is_for_games() => &["pruned", "path", "value"],
                Algorithm::LocalBeam | Algorithm::Annealing => &["visited", "best", "value"],
                _ if report.findings.has_value() => &["visited", "best", "value"],
                Algorithm::AoStar | Algorithm::AndOr => &["visited", "plan", "cost"],
                _ => &["visited", "path", "cost"],
            };
            for &question in questions {
                page.field(question, Cell::default());
            }
        } else {
            // A goal found on generation is on the path and has no row.
            let most = style.items.max(kept + 1);
            orders(&mut page, report, visits, most);
            summary::result(&mut page, report, most, false);
        }
        if let Some(Picture::Grid(grid)) = picture
            && grid.columns() <= WIDEST_MAZE
        {
            page.verbatim(figures::maze(grid, if self.blank { &[] } else { &report.path }, &[]));
        }
        page
    }

    /// The table alone, for CSV.
    ///
    /// Give each of several searches a label. It goes in a first column, `search`, and the other
    /// columns are then the same whatever the algorithm, so that the tables join into one.
    pub fn sheet(&self, report: &Report, search: Option<&str>) -> Document {
        let mut columns = self.columns_for(report, search.is_some());
        let iterates = report.algorithm.takes("first_limit")
            || !report.bounds.is_empty()
            || report.trace.as_ref().is_some_and(|trace| trace.iterations.len() > 1);
        if self.columns.is_empty() && search.is_none() && iterates {
            columns.insert(1, Column::Iteration);
        }
        let mut sheet = Document::new();
        sheet.table(table(report, &self.style(&columns, true, search)));
        sheet
    }

    /// Whether OPEN or CLOSED is shown and, at some step, is longer than [`items`](Self::items) allows.
    pub fn shortens(&self, report: &Report) -> bool {
        let columns = self.columns_for(report, false);
        let is_cut = |column, length| {
            columns.contains(&column) && self.items.is_some_and(|most| length > most)
        };
        let mut steps = report.trace.iter().flat_map(|trace| &trace.steps);
        !self.blank
            && steps.any(|it| {
                is_cut(Column::Open, it.open.len() + it.left_out.open)
                    || is_cut(Column::Closed, it.closed.len() + it.left_out.closed)
            })
    }

    /// For the crates of this workspace: `keep`, without the items of lists that would not be shown.
    /// `is_joined` says whether this is one of several searches in a [sheet](Self::sheet).
    #[doc(hidden)]
    pub fn only_shown(&self, keep: Keep, search: &SearchSpec, is_joined: bool) -> Keep {
        let items = self.items.unwrap_or(usize::MAX);
        let of = |column, is_usual| {
            let is_shown =
                if self.columns.is_empty() { is_usual } else { self.columns.contains(&column) };
            if is_shown && !self.blank { items } else { 0 }
        };
        let keys = search.in_force().unwrap_or_default();
        let has_closed = is_joined || path_steps::reads_closed(search.algorithm(), &keys);
        let others = of(Column::Children, true).max(of(Column::Added, true));
        let others = others.max(of(Column::Dropped, true));
        let open = [Column::Open, Column::Beam, Column::Tree].map(|column| of(column, true));
        keep.lists_up_to(
            open.into_iter().max().unwrap_or(0),
            of(Column::Closed, has_closed),
            others,
        )
    }

    fn columns_for(&self, report: &Report, all: bool) -> Vec<Column> {
        match (report.algorithm.is_for_games(), all) {
            _ if !self.columns.is_empty() => self.columns.clone(),
            _ if report.algorithm == Algorithm::Mcts => Column::OF_MCTS.to_vec(),
            (true, true) => Column::OF_GAMES.to_vec(),
            (false, true) => Column::OF_PATHS.to_vec(),
            (true, false) => game_steps::usual_columns(report),
            (false, false) => path_steps::usual_columns(report),
        }
    }

    fn style<'a>(
        &self,
        columns: &'a [Column],
        is_sheet: bool,
        search: Option<&'a str>,
    ) -> Style<'a> {
        let (open_order, blank) = (self.open_order, self.blank);
        let items = self.items.unwrap_or(usize::MAX);
        Style { columns, open_order, blank, items, is_sheet, search }
    }
}

fn table(report: &Report, style: &Style<'_>) -> Table {
    let header = if style.is_sheet { Column::name } else { Column::header };
    let headers = style.columns.iter().copied().map(header);
    let mut table = Table::new(style.search.map(|_| "search").into_iter().chain(headers));
    let is_list = |column: &&Column| matches!(column, Column::Open | Column::Closed);
    table.movable(style.columns.iter().rev().take_while(is_list).count());
    if style.blank {
        let asked = style.columns.iter().map(|it| !matches!(it, Column::Step | Column::Iteration));
        table.blank = style.search.map(|_| false).into_iter().chain(asked).collect();
    }
    if let Some(trace) = &report.trace {
        path_steps::add_rows(&mut table, report, trace, style);
    }
    if let Some(trace) = &report.game_trace {
        game_steps::add_rows(&mut table, report, trace, style);
    }
    if let Some(steps) = &report.mcts_steps {
        mcts_steps::add_rows(&mut table, steps, style);
    }
    table
}

fn conventions(report: &Report) -> Cell {
    let setting = |(key, value): (String, String)| format!("{key} = {}", value.replace('"', ""));
    Cell::list(report.settings().into_iter().map(setting))
}

/// The lists that cover the whole run.
fn orders(page: &mut Document, report: &Report, visits: usize, most: usize) {
    let list =
        |labels: &[String], length| Cell::list(shortened(labels.iter().cloned(), length, most));
    if let Some(trace) = &report.trace {
        page.field("visited", list(&trace.visited, visits));
        findings::add_orders(page, trace, visits, most);
    }
    if let Some(trace) = &report.game_trace {
        let leaves = report.counts.leaves.and_then(|count| usize::try_from(count).ok());
        page.field("visited", list(&trace.visited, visits));
        page.field("leaves", list(&trace.leaves, leaves.unwrap_or(usize::MAX)));
        if report.algorithm.takes("prune_equal") {
            // A report may keep only the first of them, and does not count them.
            let is_whole = trace.pruned.len() <= most;
            let pruned = trace.pruned.iter().map(String::as_str).take(most);
            let pruned = Cell::list(pruned.chain((!is_whole).then_some("…")));
            page.field("pruned", if trace.pruned.is_empty() { "nothing".into() } else { pruned });
        }
    }
}
