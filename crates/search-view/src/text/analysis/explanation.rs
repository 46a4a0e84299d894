//! What `explain` prints.

use itertools::Itertools;
use search_spec::{Explanation, Match, Parting};

use super::stopped;
use crate::text::{Cell, Document, Table, Tone};

/// If at most this many algorithms are ruled out, the reason is shown for each.
const MOST_REASONS: usize = 4;

/// What each value of a key means.
const MEANINGS: [(&str, &str); 38] = [
    ("goal_test = \"pop\"", "a goal is noticed when it is taken from OPEN"),
    ("goal_test = \"generation\"", "a goal is noticed as soon as it is generated"),
    ("prune_child = \"seen\"", "a child that has ever been on OPEN is dropped"),
    ("prune_child = \"closed\"", "a child is dropped only if it is in CLOSED"),
    ("prune_child = \"path\"", "a child is dropped only if it is on its own path"),
    ("prune_child = \"parent\"", "a child is dropped only if it undoes the last move"),
    ("prune_child = \"none\"", "every child goes on OPEN"),
    ("prune_pop = \"none\"", "every node taken from OPEN is visited"),
    ("prune_pop = \"closed\"", "a node taken from OPEN is skipped if it is in CLOSED"),
    ("prune_pop = \"path\"", "a node taken from OPEN is skipped if it is on its own path"),
    ("on_cheaper = \"ignore\"", "a cheaper path to a known state gets no special treatment"),
    ("on_cheaper = \"replace\"", "a cheaper path replaces the one on OPEN, but CLOSED is final"),
    ("on_cheaper = \"reopen\"", "a cheaper path puts a CLOSED state back on OPEN"),
    ("on_cheaper = \"push\"", "a cheaper path is added to OPEN beside the more expensive one"),
    ("children = \"listed\"", "children are generated in their listed order"),
    ("children = \"reversed\"", "children are generated in reverse order"),
    ("children = \"alphabetical\"", "children are generated in alphabetical order"),
    ("close_goal = true", "the goal is listed in CLOSED"),
    ("close_goal = false", "the goal is not listed in CLOSED"),
    ("beam_cut = \"level\"", "the beam is cut when a level is finished"),
    ("beam_cut = \"open\"", "the beam is cut after each expansion"),
    ("prune_equal = true", "a branch is cut off at α ≥ β"),
    ("prune_equal = false", "a branch is cut off only at α > β"),
    ("choose = \"best\"", "hill climbing moves to the best child"),
    ("choose = \"first\"", "hill climbing moves to the first child that is better"),
    ("combine = \"sum\"", "the costs of an action's targets are added"),
    ("combine = \"max\"", "an action costs as much as its most expensive target"),
    ("childless = \"dead\"", "a node with no children cannot be solved"),
    ("childless = \"zero\"", "a node with no children is solved at no cost"),
    ("childless = \"h\"", "a node with no children is solved at the cost of its h"),
    ("untried = \"known\"", "the agent sees where each action leads"),
    ("untried = \"optimistic\"", "an action that was never taken scores h of the present state"),
    ("node_limit", "the number of nodes in memory"),
    ("weight", "A* orders OPEN by g + weight × h; nearby weights may give the same"),
    ("first_limit", "the first depth limit"),
    ("depth_limit", "nodes at this depth are not expanded"),
    ("beam_width", "the number of nodes that are kept"),
    ("moves", "the order in which moves are tried, in [problem]"),
];

const TIES: [(&str, &str); 6] = [
    ("\"h\"", "the lowest h"),
    ("\"g\"", "the lowest g"),
    ("\"name\"", "the first name in the alphabet"),
    ("\"fifo\"", "the node added first"),
    ("\"lifo\"", "the node added last"),
    ("\"heapq\"", "the node that Python's heapq gives"),
];

/// The searches that give a run, with what their settings mean, or where the nearest search differs.
pub fn explanation(found: &Explanation) -> Document {
    let mut page = Document::new();
    if let Some(limit) = found.stopped {
        page.paragraph(stopped(limit, "there may be matches that were not found"));
    }
    let mut shown = found.matches.iter().collect_vec();
    if !found.matches.is_empty() {
        let names = found.matches.iter().map(|it| it.algorithm).unique().collect_vec();
        page.paragraph(Cell::from(format!("It could be {}.", either(&names))).tone(Tone::Good));
        let mut table = Table::new(["algorithm", "with", "or as in the presets"]);
        let by_algorithm = |it: &&Match| names.iter().position(|name| *name == it.algorithm);
        for it in found.matches.iter().sorted_by_key(by_algorithm) {
            let how = Cell::stack(how(it).into_iter().map(Cell::from));
            table.row([it.algorithm.name().into(), how, Cell::list(&it.presets)]);
        }
        page.table(table);
    } else if found.stopped.is_none() {
        let verdict = format!("None of the {} searches that were tried gives this.", found.tried);
        page.paragraph(Cell::from(verdict).tone(Tone::Bad));
    }

    if let Some(weighted) = &found.weighted {
        page.paragraph(format!("A weighted A* gives it too: {}.", changes(weighted).join(", ")));
    }

    let ruled_out = &found.ruled_out;
    let fewest_reasons = if found.matches.is_empty() { 2 } else { 1 };
    let has_table = (fewest_reasons..=MOST_REASONS).contains(&ruled_out.len());
    let nearest = found.nearest.as_ref().filter(|&nearest| found.own.as_ref() != Some(nearest));
    let is_in_table = |own: &&Parting| {
        has_table && ruled_out.iter().any(|it| it.search.algorithm == own.search.algorithm)
    };
    if let Some(own) = found.own.as_ref().filter(|own| !is_in_table(own)) {
        let title = format!("The spec's own {} differs at", own.search.algorithm);
        page.paragraph(Cell::stack([title.into(), Cell::from(reason(own)).tone(Tone::Strong)]));
    }
    if let Some(nearest) = nearest {
        let (algorithm, how) = (nearest.search.algorithm, how(&nearest.search).join(", "));
        let title = format!("The nearest is {algorithm} with {how}, which differs at");
        page.paragraph(Cell::stack([title.into(), Cell::from(reason(nearest)).tone(Tone::Strong)]));
        shown.push(&nearest.search);
    }

    if has_table {
        let mut table = Table::new(["it is not", "where its nearest run differs"]);
        for it in ruled_out {
            table.row([it.search.algorithm.name().into(), reason(it).into()]);
        }
        page.table(table);
    } else if !found.matches.is_empty() && !ruled_out.is_empty() {
        let names = ruled_out.iter().map(|it| it.search.algorithm).collect_vec();
        page.paragraph(format!("It is not {}.", either(&names)));
    }
    if !found.undecided.is_empty() {
        let names = found.undecided.iter().join(", ");
        page.paragraph(format!("Not decided, because the runs were too long: {names}."));
    }
    page.append(meanings(shown.into_iter()));
    page
}

/// `a, b or c`.
pub(super) fn either(names: &[impl std::fmt::Display]) -> String {
    match names.split_last() {
        Some((last, [])) => last.to_string(),
        Some((last, rest)) => format!("{} or {last}", rest.iter().format(", ")),
        None => String::new(),
    }
}

fn reason(parting: &Parting) -> String {
    let step = parting.step.unwrap_or_default();
    match parting.key {
        "path" => format!("state {step} of the path: {}", parting.why),
        _ => format!("step {step}: {}", parting.why),
    }
}

/// Lines of TOML.
pub(super) fn changes(search: &Match) -> Vec<String> {
    let moves = search.moves().map(|moves| ("moves".to_owned(), moves));
    let changes = search.changes().into_iter().chain(moves);
    changes.map(|(key, value)| format!("{key} = {value}")).collect()
}

fn how(search: &Match) -> Vec<String> {
    match changes(search) {
        lines if !lines.is_empty() => lines,
        _ if search.is_own => vec!["the spec's settings".to_owned()],
        _ => vec!["its defaults".to_owned()],
    }
}

/// What the changed keys of these searches mean.
pub(super) fn meanings<'a>(searches: impl Iterator<Item = &'a Match>) -> Document {
    let mut page = Document::new();
    let meaning = |line: String| {
        if line.starts_with("ties") {
            let rules = TIES.iter().filter_map(|(name, rule)| Some((line.find(name)?, rule)));
            let rules = rules.sorted().map(|(_, rule)| rule).join(", then to ");
            return Some((line, format!("a tie goes to {rules}")));
        }
        let (name, meaning) = MEANINGS.iter().find(|(name, _)| line.starts_with(name))?;
        Some(((*name).to_owned(), (*meaning).to_owned()))
    };
    for (name, meaning) in searches.flat_map(changes).filter_map(meaning).unique() {
        page.field(&name, meaning);
    }
    page
}
