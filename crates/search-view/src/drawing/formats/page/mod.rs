//! The page that steps through a run. Its script only shows and hides what is drawn here.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use itertools::Itertools;
use search_core::Algorithm;
use search_spec::internal::Recording;
use serde_json::{Value, json};

use super::frame;
use crate::drawing::canvas::geometry::{Point, Rect, rounded};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::legend::SAMPLE;
use crate::drawing::canvas::scene::{Scene, Span};
use crate::drawing::history::{mcts_tree, move_narration, narration};
use crate::drawing::views::figure::Figure;
use crate::text::printable;

/// The steps that a page goes through before it jumps to the end.
pub(crate) const STEPS: usize = 1000;
/// The entries of a list that are shown.
pub(crate) const LISTED: usize = 60;

pub(crate) fn write(title: &str, step: usize, searches: &[Value]) -> String {
    let data = json!({ "title": printable(title), "step": step, "searches": searches });
    // With no `<` in it, nothing in the data can end its element. It goes in last, so that it is
    // never searched for a placeholder.
    include_str!("page.html")
        .replacen("{{style}}", include_str!("page.css"), 1)
        .replacen("{{script}}", include_str!("page.js"), 1)
        .replacen("{{data}}", &data.to_string().replace('<', r"\u003c"), 1)
}

/// All that the page needs of one search.
pub(crate) fn section(recording: &Recording, figures: &[Figure]) -> Value {
    let is_mcts = recording.report.algorithm == Algorithm::Mcts;
    let game = figures.iter().find_map(|figure| match figure {
        _ if is_mcts => {
            Some((0..=recording.mcts_steps.len()).chain([recording.end]).dedup().collect())
        }
        Figure::Game(tree, _) => Some(tree.moments(recording.end)),
        _ => None,
    });
    let names = if is_mcts {
        json!([["Path", "with the new total/visits"], ["First moves", "total/visits"]])
    } else if game.is_some() {
        json!([["Pruned", "in order"], ["Visited", "in order"]])
    } else if let Some(names) = move_narration::list_names(recording.report.algorithm) {
        json!(names)
    } else {
        json!([["OPEN", "next first"], ["CLOSED", "oldest first"]])
    };
    let moments = game
        .unwrap_or_else(|| (0..=recording.steps.len()).chain([recording.last()]).dedup().collect());

    let mut keys = BTreeSet::new();
    let pictures = figures.iter().map(|figure| picture(figure, recording, &moments, &mut keys));
    let pictures = pictures.collect_vec();
    let legend = keys.iter().unique_by(|key| key.meaning()).map(|key| {
        let mut scene = Scene::new(Span::ALWAYS);
        key.sample(&mut scene.always(), Point::default());
        json!([
            frame::document(Rect::new(Point::default(), SAMPLE), &scene.elements()),
            key.meaning()
        ])
    });

    let mut entries = Entries::new();
    let steps = moments.iter().map(|&moment| {
        let mut sentence =
            figures.first().map(|it| it.sentence(recording, moment)).unwrap_or_default();
        let kept = recording.steps.len().max(recording.mcts_steps.len());
        if recording.game_steps.is_empty() && moment > kept + 1 {
            sentence = format!("The page skips steps {} to {}. {sentence}", kept + 1, moment - 1);
        }
        json!({
            "moment": moment,
            "sentence": printable(&sentence),
            "lists": lists(recording, figures, moment, &mut entries),
        })
    });
    let steps = steps.collect_vec();
    json!({
        "name": printable(&narration::name(&recording.report)),
        "of_all": narration::of_all(recording),
        "pictures": pictures,
        "legend": legend.collect_vec(),
        "lists": names,
        "steps": steps,
        "entries": entries.iter().collect_vec(),
    })
}

fn picture(
    figure: &Figure,
    recording: &Recording,
    moments: &[usize],
    keys: &mut BTreeSet<Key>,
) -> Value {
    let mut scene = Scene::new(Span::ALWAYS);
    let places = figure.draw(&mut scene, recording);
    keys.append(&mut scene.keys);
    let focus = moments.iter().map(|&moment| {
        let (_, at) = places.range(..=moment.max(1)).next_back()?;
        Some([rounded(at.x), rounded(at.y)])
    });
    let (heading, whole) = match figure {
        Figure::Grid(_) | Figure::Network(_) => ("Problem", true),
        Figure::Tree(..) => ("Search tree", false),
        Figure::Explored(..) => ("What the search saw", true),
        Figure::Plot(_) => ("Values", true),
        Figure::Game(..) => ("Game tree", false),
    };
    json!({
        "heading": heading,
        "whole": whole,
        "note": figure.note(usize::MAX).unwrap_or_default(),
        "svg": frame::document(scene.bounds().grown(8.0), &scene.elements()),
        "focus": focus.collect_vec(),
    })
}

/// Each label with its score once, for the steps to refer to by number.
type Entries = IndexSet<(String, String)>;

/// The labels and scores that are shown, after `skipped` of them, and how many are left out.
fn list<'a>(
    entries: &mut Entries,
    items: impl ExactSizeIterator<Item = (&'a (impl AsRef<str> + ?Sized + 'a), String)>,
    skipped: usize,
) -> Value {
    let left_out = items.len().saturating_sub(LISTED);
    let number = |(label, score): (&_, _)| {
        entries.insert_full((printable(AsRef::as_ref(label)).into(), score)).0
    };
    json!({ "items": items.skip(skipped).take(LISTED).map(number).collect_vec(), "left_out": left_out })
}

/// The last items of a list that has no scores.
fn tail<'a>(entries: &mut Entries, labels: impl ExactSizeIterator<Item = &'a String>) -> Value {
    let skipped = labels.len().saturating_sub(LISTED);
    list(entries, labels.map(|label| (label, String::new())), skipped)
}

/// The two lists at a moment, or `null` if they were not kept.
fn lists(recording: &Recording, figures: &[Figure], moment: usize, entries: &mut Entries) -> Value {
    if let ([Figure::Game(tree, _)], Algorithm::Mcts) = (figures, recording.report.algorithm) {
        let step = moment.checked_sub(1).and_then(|index| recording.mcts_steps.get(index));
        let path = step.map_or(&[][..], |step| &step.path).iter();
        let path =
            list(entries, path.map(|it| (&it.state, mcts_tree::fraction(it.total, it.visits))), 0);
        let first = tree.nodes.iter().filter(|node| node.depth == 1);
        let first = first.filter_map(|it| Some((&it.action, it.values.at(moment)?.clone())));
        return json!([path, list(entries, first.collect_vec().into_iter(), 0)]);
    }
    if let [Figure::Game(tree, _)] = figures {
        let cut = tree.nodes.iter().filter(|node| node.cut.is_some_and(|cut| cut <= moment));
        let cut =
            cut.sorted_by_key(|node| (node.cut, std::cmp::Reverse(node.depth), node.search_order));
        let pruned = list(entries, cut.map(|node| (&node.label, String::new())), 0);
        let visited =
            tree.nodes.iter().filter(|node| node.visit.is_some_and(|visit| visit <= moment));
        let visited =
            visited.sorted_by_key(|node| node.visit).map(|node| &node.label).collect_vec();
        return json!([pruned, tail(entries, visited.into_iter())]);
    }
    if move_narration::list_names(recording.report.algorithm).is_some() {
        let Some(([first, second], more)) = move_narration::lists(recording, moment) else {
            return Value::Null;
        };
        let (left_out, skipped) =
            (first.len().saturating_sub(LISTED) + more, second.len().saturating_sub(LISTED));
        let mut first = list(entries, first.into_iter(), 0);
        first["left_out"] = json!(left_out);
        return json!([first, list(entries, second.into_iter(), skipped)]);
    }
    let Some(open) = narration::open_at(recording, moment) else { return Value::Null };
    let score = |node| narration::scores(&recording.report, node).pop().unwrap_or_default();
    let left_out = open.len().saturating_sub(LISTED) + narration::open_left_out(recording, moment);
    let mut open = list(entries, open.iter().map(|node| (&node.state, score(node))), 0);
    open["left_out"] = json!(left_out);
    let closed = recording.step(moment).map_or(&[][..], |step| &step.closed);
    json!([open, tail(entries, closed.iter())])
}
