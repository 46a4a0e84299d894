//! The result of a search, without its steps.

use search_core::internal::Kind;
use search_core::{Algorithm, Limit, Objective};
use search_spec::picture::{Board, Picture};
use search_spec::{Report, Status};

use super::words::{game_value, number, shortened};
use super::{Cell, Document, Table, Tone, figures, findings, mcts_steps};

/// A path of more states than this is not drawn as boards.
const MOST_BOARDS: usize = 200;

/// A path that is drawn as boards is also listed, if no label is longer than this.
const LONGEST_LABEL: usize = 20;

/// What `solve` prints: the status, the path, its cost and the counts.
///
/// With a picture, a maze is printed with `*` on the path, and boards are printed along it. If the
/// report [kept the order of visits](search_spec::Keep::ORDER), the visited cells are marked, or
/// else the visited states listed.
///
/// ```
/// use search_core::{Algorithm, problem};
/// use search_spec::{Instance, SearchSpec};
/// use search_view::Format;
///
/// let doubling = Instance::problem(problem(1, |&n| [(n + 1, 1), (n * 2, 1)], |&n| n == 10));
/// let report = doubling.solve(&SearchSpec::new(Algorithm::Bfs))?;
/// assert!(search_view::summary(&report, None).render(Format::TEXT).contains("1 → 2 → 4 → 5 → 10"));
/// # Ok::<(), search_spec::Error>(())
/// ```
pub fn summary(report: &Report, picture: Option<&Picture>) -> Document {
    let of_game = report.game_trace.as_ref().map(|trace| trace.visited.as_slice());
    let visited = report.trace.as_ref().map(|trace| trace.visited.as_slice()).or(of_game);
    let mut page = Document::new();
    search(&mut page, report);
    if let Some(visited) = visited.filter(|_| !matches!(picture, Some(Picture::Grid(_)))) {
        let visits = usize::try_from(report.counts.visited).unwrap_or(usize::MAX);
        page.field("visited", Cell::list(shortened(visited.iter().cloned(), visits, usize::MAX)));
    }
    let boards = boards(report, picture);
    let is_long = |label: &String| label.chars().count() > LONGEST_LABEL;
    result(&mut page, report, usize::MAX, boards.is_some() && report.path.iter().any(is_long));
    if let Some(Picture::Grid(grid)) = picture {
        page.verbatim(figures::maze(grid, &report.path, visited.unwrap_or_default()));
        if visited.is_some() {
            page.paragraph(figures::maze_key(grid));
        }
    }
    if let Some(boards) = boards {
        page.verbatim(figures::boards(&boards));
    }
    page
}

/// The path as boards, if every state has one and there are not too many.
fn boards(report: &Report, picture: Option<&Picture>) -> Option<Vec<Board>> {
    match picture {
        Some(Picture::Boards(boards)) if (1..=MOST_BOARDS).contains(&report.path.len()) => {
            report.path.iter().map(|label| boards.board(label)).collect()
        }
        _ => None,
    }
}

/// Which search it is.
pub(super) fn search(page: &mut Document, report: &Report) {
    if let Some(name) = &report.name {
        page.field("search", name.as_str());
    }
    let preset = report.preset.map(|preset| format!(", preset {preset}"));
    page.field("algorithm", format!("{}{}", report.algorithm, preset.unwrap_or_default()));
    if let Some(method) = &report.method {
        page.field("method", method.as_str());
    }
}

/// How it ended, what it found, and the work that it did, with long lists shortened.
pub(super) fn result(page: &mut Document, report: &Report, most: usize, is_path_drawn: bool) {
    let first = |labels: &[String]| shortened(labels.iter().cloned(), labels.len(), most);
    page.field("status", status(report));
    findings::add_result(page, report, most);
    if let Some(value) = game_value(report.value, &report.tuple) {
        let rounded =
            report.value.map(|it| number(it.without_fraction())).filter(|it| *it != value);
        page.field(
            "value",
            value + &rounded.map(|it| format!(" (about {it})")).unwrap_or_default(),
        );
    }
    if !report.path.is_empty() {
        let path =
            if is_path_drawn { "drawn below".into() } else { Cell::path(first(&report.path)) };
        page.field("path", path);
        let targets = report.path.iter().skip(1);
        if report.actions.iter().zip(targets).any(|(action, to)| action != to && action != "()") {
            page.field("actions", Cell::list(first(&report.actions)));
        }
    }
    if let Some((cost, length)) = report.cost.zip(report.length) {
        page.field("cost", number(cost)).field("length", Cell::number(length));
    }
    if !report.closest.is_empty() {
        page.field("closest", Cell::path(first(&report.closest)));
    }
    if !report.bounds.is_empty() {
        let bounds = report.bounds.iter().copied().map(number);
        page.field("bounds", Cell::list(shortened(bounds, report.bounds.len(), most)));
    }
    let count = |(name, count): (&str, u64)| format!("{name} {count}");
    page.field("counts", Cell::list(report.counts.entries().map(count)));
    if !report.statistics.is_empty() {
        page.table(mcts_steps::root_table(&report.statistics));
    }
    findings::add_details(page, report, most);
    if let Some(routes) = report.solutions.as_ref().filter(|routes| routes.len() > 1) {
        let mut table = Table::new(["solution", "cost", "length", "path"]);
        for (index, route) in routes.iter().enumerate().take(most) {
            let numbers = [(index + 1).to_string(), number(route.cost), route.length.to_string()];
            table
                .row(numbers.map(Cell::number).into_iter().chain([Cell::path(first(&route.path))]));
        }
        page.table(table);
        if routes.len() > most {
            page.paragraph(format!("The table ends at solution {most} of {}.", routes.len()));
        }
    }
}

/// The status as reports name it, and what that means where that is not obvious.
fn status(report: &Report) -> Cell {
    let meaning = match report.status {
        Status::Solved | Status::Finished => {
            return Cell::from(report.status.name()).tone(Tone::Good);
        }
        Status::NoSolution | Status::Traversed if report.algorithm.info().kind == Kind::AndOr => {
            "no plan solves the start"
        }
        Status::NoSolution => "no goal can be reached",
        Status::Traversed => "every reachable state was visited",
        Status::Cutoff if report.conventions.depth_limit.is_some() => {
            "the depth limit hid a part of the space, which may hold a goal"
        }
        Status::Cutoff if report.algorithm == Algorithm::Beam => {
            "the beam dropped a part of the space, which may hold a goal"
        }
        Status::Cutoff if report.algorithm == Algorithm::SmaStar => {
            "no path to a goal fits in node_limit, or an infinite h hid it"
        }
        Status::Cutoff if report.algorithm == Algorithm::AoStar => {
            "an action that leads back or an infinite h may have hidden a plan; try and-or"
        }
        Status::Cutoff => "a part of the space was not searched, and may hold a goal",
        Status::Stuck if report.algorithm.info().kind == Kind::Online => "the agent has no way on",
        Status::Stuck if report.algorithm == Algorithm::Annealing => {
            "the schedule ended short of a goal"
        }
        Status::Stuck
            if report.findings.objective() == Some(Objective::Max)
                || report.findings.has_value() =>
        {
            "no child is better"
        }
        Status::Stuck => "no child has a lower h",
        Status::Stopped(Limit::Visits) => "max_visits was reached",
        Status::Stopped(Limit::Seconds) => "max_seconds was reached",
        Status::Stopped(Limit::Memory) => "max_memory was reached",
        Status::Stopped(Limit::Interrupt) => "interrupted",
        _ => return report.status.name().into(),
    };
    let tone = if report.status == Status::Traversed { Tone::Good } else { Tone::Bad };
    Cell::from(format!("{}: {meaning}", report.status)).tone(tone)
}
