//! The page that steps through a run. Its script shows, hides and arranges what is drawn here.
//!
//! `script/data.js` describes the data that the page gets.

mod lists;
mod pictures;
mod solutions;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use search_core::Algorithm;
use search_spec::internal::Recording;
use search_spec::picture::Board;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::frame;
use crate::drawing::canvas::geometry::{Point, Rect};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::legend::SAMPLE;
use crate::drawing::canvas::scene::{Scene, Span};
use crate::drawing::history::game_tree::GameTree;
use crate::drawing::history::narration;
use crate::drawing::views::figure::Figure;
use crate::text::printable;

/// The steps that a page goes through before it jumps to the end.
pub(crate) const STEPS: usize = 1000;
/// The entries of a list that are shown.
pub(crate) const LISTED: usize = 60;

/// The modules of the script, each after those that it imports.
const MODULES: [&str; 8] = [
    include_str!("script/data.js"),
    include_str!("script/elements.js"),
    include_str!("script/arrange.js"),
    include_str!("script/tree.js"),
    include_str!("script/pane.js"),
    include_str!("script/words.js"),
    include_str!("script/panes.js"),
    include_str!("script/main.js"),
];

pub(crate) fn write(title: &str, step: usize, searches: &[Value]) -> String {
    let data = json!({ "title": printable(title), "step": step, "searches": searches });
    // The page is one file, so its modules become one script.
    let lines = MODULES.iter().flat_map(|it| it.lines()).filter(|it| !it.starts_with("import "));
    let script = lines.map(|line| line.trim_start_matches("export ")).join("\n");
    // With no `<` in it, nothing in the data can end its element. It goes in last, so that it is
    // never searched for a placeholder.
    include_str!("page.html")
        .replacen("{{style}}", include_str!("page.css"), 1)
        .replacen("{{script}}", &script, 1)
        .replacen("{{data}}", &data.to_string().replace('<', r"\u003c"), 1)
}

/// All that the page needs of one search.
pub(crate) fn section(recording: &Recording, figures: &[Figure]) -> Value {
    let game = if let [Figure::Game(tree, _)] = figures { Some(tree) } else { None };
    let moments = moments(recording, game);
    let mut keys = BTreeSet::new();
    let pictures = figures.iter().map(|it| pictures::picture(it, recording, &moments, &mut keys));
    let pictures = pictures.collect_vec();

    let mut entries = lists::Entries::new();
    let steps = moments.iter().map(|&moment| {
        json!({
            "moment": moment,
            "sentence": printable(&sentence(recording, figures, moment)),
            "limit": narration::limit(recording, moment),
            "lists": lists::at(recording, game, moment, &mut entries),
        })
    });
    let steps = steps.collect_vec();

    let mut labels = entries.iter().map(|entry| entry.0).collect_vec();
    let solutions = solutions::list(&recording.report, &mut labels);
    for step in &recording.steps {
        labels.push(&step.node.state);
        labels.extend(step.children.iter().take(LISTED).map(|child| child.state.as_str()));
    }
    let boards = figures.iter().find_map(Figure::boards).into_iter().flat_map(|boards| {
        let labels = labels.iter().unique();
        labels.filter_map(|label| Some((printable(label), as_text(&boards.board(label)?))))
    });
    let entries = entries.iter().map(|(label, score, side)| json!([printable(label), score, side]));
    json!({
        "name": printable(&narration::name(&recording.report)),
        "of_all": narration::of_all(recording),
        "pictures": pictures,
        "legend": legend(&keys),
        "lists": lists::names(recording.report.algorithm),
        "steps": steps,
        "entries": entries.collect_vec(),
        "boards": boards.collect::<BTreeMap<_, _>>(),
        "solutions": solutions,
    })
}

/// The steps that the page has.
fn moments(recording: &Recording, game: Option<&GameTree>) -> Vec<usize> {
    match game {
        Some(_) if recording.report.algorithm == Algorithm::Mcts => {
            (0..=recording.mcts_steps.len()).chain([recording.end]).dedup().collect()
        }
        Some(tree) => tree.moments(recording.end),
        None => (0..=recording.steps.len()).chain([recording.last()]).dedup().collect(),
    }
}

/// The sentence of a step, with what the page leaves out before it or after it.
fn sentence(recording: &Recording, figures: &[Figure], moment: usize) -> String {
    let sentence = figures.first().map(|it| it.sentence(recording, moment)).unwrap_or_default();
    let kept = recording.steps.len().max(recording.mcts_steps.len());
    if recording.game_steps.is_empty() && moment > kept + 1 {
        format!("The page skips steps {} to {}. {sentence}", kept + 1, moment - 1)
    } else if moment == recording.last() && moment != recording.end {
        let ending = narration::ending(&recording.report);
        format!("{sentence} {ending} This was known without a search, so the page stops here.")
    } else {
        sentence
    }
}

fn legend(keys: &BTreeSet<Key>) -> Vec<Value> {
    let entry = |key: &Key| {
        let mut scene = Scene::new(Span::ALWAYS);
        key.sample(&mut scene.always(), Point::default());
        let sample = frame::document(Rect::new(Point::default(), SAMPLE), &scene.elements());
        json!([sample, key.meaning()])
    };
    keys.iter().unique_by(|key| key.meaning()).map(entry).collect()
}

/// A board as lines whose columns line up in a font of fixed width.
fn as_text(board: &Board) -> String {
    let width = board.rows().iter().flatten().map(|it| printable(it).width()).max().unwrap_or(0);
    let square = |text: &String| {
        let text = if text.is_empty() { "·".into() } else { printable(text) };
        " ".repeat(width.saturating_sub(text.width())) + &text
    };
    board.rows().iter().map(|row| row.iter().map(square).join(" ")).join("\n")
}
