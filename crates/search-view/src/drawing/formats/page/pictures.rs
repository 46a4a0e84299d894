//! The pictures of a page.
//!
//! Most are drawn whole. A search tree is given as loose nodes, which the script arranges at each
//! step: in a tree that left room for later steps, a node's children would not fit on a screen.

use std::collections::BTreeSet;

use itertools::Itertools;
use search_spec::internal::Recording;
use search_spec::picture::Boards;
use serde_json::{Value, json};

use crate::drawing::canvas::geometry::{Point, Rect, rounded};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::{Scene, Span, escaped};
use crate::drawing::formats::frame;
use crate::drawing::history::search_tree::SearchTree;
use crate::drawing::history::states::path_key;
use crate::drawing::views::figure::Figure;
use crate::drawing::views::{network, tree};

/// The most places that a step asks to have in view.
const MOST_IN_FOCUS: usize = 12;

/// One picture. Its entries for the legend are added to `keys`.
pub(super) fn picture(
    figure: &Figure,
    recording: &Recording,
    moments: &[usize],
    keys: &mut BTreeSet<Key>,
) -> Value {
    let mut picture = match figure {
        Figure::Tree(tree, boards) => loose_tree(tree, *boards, recording, keys),
        _ => whole(figure, recording, moments, keys),
    };
    picture["heading"] = json!(match figure {
        Figure::Grid(_) | Figure::Network(_) => "Problem",
        Figure::Tree(..) => "Search tree",
        Figure::Explored(..) => "What the search saw",
        Figure::Plot(_) => "Values",
        Figure::Game(..) => "Game tree",
    });
    picture["has_names"] = json!(match figure {
        Figure::Grid(_) | Figure::Plot(_) => false,
        Figure::Network(graph) => network::fits(graph),
        _ => true,
    });
    picture["note"] = json!(figure.note(usize::MAX).unwrap_or_default());
    picture["note_from"] = json!(moments.iter().find(|&&moment| figure.note(moment).is_some()));
    picture
}

fn whole(
    figure: &Figure,
    recording: &Recording,
    moments: &[usize],
    keys: &mut BTreeSet<Key>,
) -> Value {
    let mut scene = Scene::new(Span::ALWAYS);
    let places = figure.draw(&mut scene, recording);
    keys.append(&mut scene.keys);
    let focus = moments.iter().map(|&moment| {
        let places = places.range(..=moment.max(1)).next_back().into_iter().flat_map(|it| it.1);
        places.take(MOST_IN_FOCUS).map(|at| [at.x, at.y].map(rounded)).collect_vec()
    });
    json!({
        "svg": frame::document(scene.bounds().grown(8.0), &scene.elements()),
        "focus": focus.collect_vec(),
    })
}

/// Each node is a group, with the middle of its card's top edge at the origin.
fn loose_tree(
    tree: &SearchTree,
    boards: Option<&Boards>,
    recording: &Recording,
    keys: &mut BTreeSet<Key>,
) -> Value {
    let mut groups = String::new();
    let nodes = tree.nodes.iter().map(|node| {
        let mut scene = Scene::new(Span::ALWAYS);
        let height = tree::draw_alone(&mut scene, node, boards, recording);
        keys.append(&mut scene.keys);
        keys.extend(node.is_on_path.then(|| path_key(recording)));
        let reason = node.why_illegal.as_ref().map(|it| format!("<title>{}</title>", escaped(it)));
        groups.extend([r#"<g class="node">"#, &reason.unwrap_or_default()]);
        groups.extend([&scene.elements(), "</g>"]);
        let (first, last) = (scene.bounds().top_left(), scene.bounds().bottom_right());
        let dropped = node.history.looks.dropped();
        let dropped = dropped.spans().filter(|(_, is_dropped)| **is_dropped);
        json!({
            "parent": node.parent,
            "from": node.history.looks.start(),
            "box": ([first.x, first.y, last.x, last.y].map(rounded)),
            "height": rounded(height),
            "dropped": dropped.map(|(span, _)| [span.from, span.until]).collect_vec(),
            "is_on_path": node.is_on_path,
        })
    });
    let nodes = nodes.collect_vec();
    json!({
        "svg": frame::document(Rect::new(Point::default(), Point::default()), &groups),
        "tree": { "nodes": nodes, "visits": tree.visits, "end": recording.end },
    })
}
