//! Practice: the states that a student may pick as the next visit, each with its verdict.

use itertools::Itertools;
use search_core::{Algorithm, Mover, Number};
use search_spec::internal::{why_next, why_not_next};
use search_spec::{Error, GameStep, Keep, Report, Status, TraceNode};
use search_view::Drawing;
use serde::Serialize;

use crate::request::Loaded;

/// The most choices from each of OPEN, the last children and the last visits.
const FROM_OPEN: usize = 12;
const FROM_CHILDREN: usize = 6;
const FROM_VISITED: usize = 2;

/// The visits of a game that are kept. The later children of a node are known only from their visits.
const GAME_STEPS: usize = 5000;

#[derive(Debug, Serialize)]
pub(crate) struct Turn {
    visited: Vec<String>,
    /// In alphabetical order, which gives nothing away. Exactly one is right.
    choices: Vec<Choice>,
    /// An SVG of the search so far.
    picture: String,
}

#[derive(Debug, Serialize)]
struct Choice {
    /// `None` stands for the guess that the search has ended.
    state: Option<String>,
    /// Its numbers, for a student who does not want to calculate them.
    hint: Option<String>,
    is_right: bool,
    why: String,
}

/// The turn after `done` visits. The first visit is the start, so it is given.
pub(crate) fn turn(loaded: &Loaded, done: usize) -> Result<Turn, Error> {
    let (instance, search, done) = (&loaded.instance, &loaded.searches[0], done.max(1));
    let (algorithm, visit) = (search.algorithm(), done.saturating_add(1));
    if !algorithm.info().has_steps || matches!(algorithm, Algorithm::Mcts | Algorithm::Annealing) {
        return Err(Error::new(format!(
            "the next visit of {algorithm} cannot be predicted by hand"
        ))
        .help("choose another algorithm"));
    }
    let mut limits = search.limits().clone();
    let keep = if instance.is_game() {
        Keep::steps(0..GAME_STEPS.max(visit))
    } else {
        // One more visit shows whether the search ends by itself.
        let needed = visit as u64 + 1;
        limits.max_visits = Some(limits.max_visits.map_or(needed, |own| own.min(needed)));
        Keep::steps(done - 1..visit)
    };
    let search = search.clone().with_limits(limits);
    let run = instance.run(&search, &keep.order_up_to(visit))?;
    let found = if instance.is_game() { of_game(&run, done) } else { of_path(&run, done) };
    let (mut visited, choices) = found.ok_or_else(|| match run.status {
        Status::Stopped(_) => Error::new(format!("a limit stopped the search before step {done}")),
        _ => Error::new(format!("the search has no step {done}")),
    })?;
    visited.truncate(done);
    // The right choice comes first, so it is the one that stays if a label repeats.
    let mut choices = choices.into_iter().unique_by(|it| it.state.clone()).collect_vec();
    choices.sort_by_key(|choice| (choice.state.is_none(), choice.state.clone()));
    let picture = Drawing::new(instance).step(done).svg_without_text(&search)?.bytes;
    Ok(Turn { visited, choices, picture: String::from_utf8_lossy(&picture).into_owned() })
}

fn of_path(run: &Report, done: usize) -> Option<(Vec<String>, Vec<Choice>)> {
    let trace = run.trace.as_ref()?;
    let step = |number| trace.steps.iter().find(|step| step.number == number);
    let (before, next) = (step(done)?, step(done + 1).map(|now| &now.node.state));
    let children = before.children.iter().take(FROM_CHILDREN);
    let nodes = || before.open.iter().chain(children.clone().filter_map(|it| it.node.as_ref()));
    let hint = |state: &String| nodes().find(|node| node.state == *state).map(numbers);

    let why = why_next(run, done + 1)?;
    let right = Choice { state: next.cloned(), hint: next.and_then(hint), is_right: true, why };
    let others = (before.open.iter().take(FROM_OPEN).map(|node| &node.state))
        .chain(children.clone().map(|child| &child.state))
        .chain(trace.visited.iter().take(done - 1).rev().take(FROM_VISITED));
    let wrong = others.filter_map(|state| {
        let why = why_not_next(run, done + 1, state)?;
        Some(Choice { state: Some(state.clone()), hint: hint(state), is_right: false, why })
    });
    let why = if before.is_goal {
        "the search does not stop at this goal"
    } else {
        "no goal has been accepted yet, and there is still a node to visit"
    };
    let choices = [right].into_iter().chain(wrong).chain([wrong_choice(None, why.to_owned())]);
    Some((trace.visited.clone(), choices.collect()))
}

fn numbers(node: &TraceNode) -> String {
    let h = if node.h == Number::ZERO { String::new() } else { format!(", h = {}", shown(node.h)) };
    format!("depth {}, g = {}{h}", node.depth, node.g)
}

/// The choices are the children that the nodes on the current path have left, pruned or not.
fn of_game(run: &Report, done: usize) -> Option<(Vec<String>, Vec<Choice>)> {
    let trace = run.game_trace.as_ref()?;
    let steps = &trace.steps;
    let (last, next) = (steps.get(done - 1)?, steps.get(done));
    let parent = |step: &GameStep| steps.get(step.parent? - 1);
    let current = next.and_then(parent);
    let searched = |node: &GameStep| {
        steps[..done].iter().filter(|step| step.parent == Some(node.number)).count()
    };
    let why = match next.zip(current) {
        Some((next, node)) => why_child(run, node, next, searched(node)),
        None if matches!(run.status, Status::Stopped(_)) => "a limit has stopped the search".into(),
        None => "every child of the root has been searched or pruned".to_owned(),
    };
    let state = next.map(|next| next.state.clone());
    let mut choices = vec![Choice { state, hint: None, is_right: true, why }];
    for node in std::iter::successors(Some(last), |step| parent(step)) {
        let later = steps[done..].iter().filter(|step| step.parent == Some(node.number));
        let pruned = node.pruned.iter().map(|(state, _)| state);
        for state in later.map(|step| &step.state).chain(pruned).take(FROM_CHILDREN) {
            let why = match next.zip(current) {
                Some((next, current)) if current.number == node.number => format!(
                    "the children of {} are searched in order, and {} comes before {state}",
                    node.state, next.state
                ),
                Some((_, current)) if current.depth > node.depth => format!(
                    "the search goes back to {} only when it has finished {}",
                    node.state, current.state
                ),
                _ => why_pruned(node, state),
            };
            choices.push(wrong_choice(Some(state.clone()), why));
        }
    }
    let unfinished = current.map(|node| format!("{} still has a child to search", node.state));
    choices.extend(unfinished.map(|why| wrong_choice(None, why)));
    Some((trace.visited.clone(), choices))
}

/// Why `next` follows the `searched` children of `node`.
fn why_child(run: &Report, node: &GameStep, next: &GameStep, searched: usize) -> String {
    let (child, parent) = (&next.state, &node.state);
    match searched.checked_sub(1).and_then(|index| node.backups.get(index)) {
        None => format!("{child} is the first child of {parent}"),
        Some(backup) if run.algorithm.takes("prune_equal") && node.mover != Mover::Chance => {
            let (alpha, beta) = (shown(backup.alpha), shown(backup.beta));
            format!(
                "{child} is the next child of {parent}, where α = {alpha} and β = {beta} allow no pruning"
            )
        }
        Some(_) => format!("{child} is the next child of {parent}"),
    }
}

fn why_pruned(node: &GameStep, child: &str) -> String {
    let cause = match node.backups.last() {
        Some(backup) if node.mover != Mover::Chance => {
            format!("α = {} ≥ β = {}", shown(backup.alpha), shown(backup.beta))
        }
        _ => "the average can no longer lie between α and β".to_owned(),
    };
    format!("{child} is pruned, because {cause} at {}", node.state)
}

fn wrong_choice(state: Option<String>, why: String) -> Choice {
    Choice { state, hint: None, is_right: false, why }
}

fn shown(number: Number) -> String {
    number.to_string().replace("inf", "∞").replace('-', "−")
}
