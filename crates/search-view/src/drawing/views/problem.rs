//! A problem alone, as a question shows it. It is drawn without any run, so it reveals none.

use itertools::Itertools;
use search_core::{Algorithm, Mover};
use search_spec::internal::{Recording, Statement};
use search_spec::picture::{Boards, Network, Picture};
use search_spec::{Error, Instance, SearchSpec};

use super::branches::HEADING;
use super::card::Card;
use super::figure::Figure;
use super::game;
use crate::drawing::canvas::geometry::{Rect, point};
use crate::drawing::canvas::key::Key;
use crate::drawing::canvas::scene::{Scene, Span};
use crate::drawing::canvas::style::Look;
use crate::drawing::canvas::timeline::Timeline;
use crate::drawing::history::game_tree::{GameTree, Node, Shape, written};
use crate::drawing::history::mcts_tree;

/// The rows and the columns of the largest grid whose cells have room for their numbers.
const LARGEST_GRID: (usize, usize) = (34, 50);
const MOST_EDGES: usize = 300;

/// `None` if the problem has no picture.
pub(crate) fn draw(
    instance: &Instance,
    statement: &Statement,
    searches: &[SearchSpec],
) -> Result<Option<Scene>, Error> {
    let too_large = |what: &str, limit: String| {
        Error::new(format!("this {what} is too large for a sheet; the limit is {limit}"))
            .help("choose a smaller problem, or make a picture of this one with `draw`")
    };
    let (most, (rows, columns)) = (Statement::MOST_NODES, LARGEST_GRID);
    let mut scene = Scene::new(Span::at(0));
    let nothing =
        Recording::not_begun(searches.first().map_or(Algorithm::Bfs, SearchSpec::algorithm));
    if let Some(whole) = &statement.tree {
        let tree = unsearched(whole, searches)?
            .ok_or_else(|| too_large("tree", format!("{most} nodes")))?;
        game::draw(&mut scene, &tree, None, usize::MAX);
        return Ok(Some(scene));
    }
    match instance.picture() {
        Some(Picture::Grid(grid)) if grid.rows() > rows || grid.columns() > columns => {
            return Err(too_large("maze", format!("{rows} rows and {columns} columns")));
        }
        Some(Picture::Network(it)) if it.nodes().len() > most || it.edges().len() > MOST_EDGES => {
            return Err(too_large("graph", format!("{most} nodes and {MOST_EDGES} edges")));
        }
        Some(Picture::Grid(grid)) => _ = Figure::Grid(grid).draw(&mut scene, &nothing),
        Some(Picture::Network(graph)) => _ = Figure::Network(graph).draw(&mut scene, &nothing),
        Some(Picture::Boards(boards)) if !statement.boards.is_empty() => {
            draw_boards(&mut scene, boards, statement);
        }
        _ => return Ok(None),
    }
    Ok(Some(scene))
}

fn draw_boards(scene: &mut Scene, boards: &Boards, statement: &Statement) {
    let mut left = 0.0;
    for (caption, label) in &statement.boards {
        let card = Card::new(label, Some(boards), &[]);
        let rect = Rect::from_corner(point(left, 0.0), card.size());
        card.draw(scene, rect, &Timeline::since(0, Look::Unseen), Key::of);
        scene.always().text(point(rect.centre.x, -HEADING.size), caption, HEADING);
        left += rect.size.x + 50.0;
    }
}

/// The tree down to the deepest limit of the searches, with the values that they are given.
/// `None` if it is too large.
fn unsearched(whole: &Network, searches: &[SearchSpec]) -> Result<Option<GameTree>, Error> {
    let limits: Vec<_> =
        searches.iter().map(|it| it.in_force().map(|it| it.depth_limit)).try_collect()?;
    let deepest = limits.iter().map(|limit| limit.unwrap_or(u32::MAX)).max().unwrap_or(u32::MAX);
    let is_mcts = |search: &SearchSpec| search.algorithm() == Algorithm::Mcts;
    let has_statistics = whole.nodes().iter().any(|node| node.statistics.is_some());
    let shows_statistics = has_statistics && searches.iter().any(is_mcts);
    let parents = whole.edges().iter().map(|edge| edge.from).counts();
    // The edges are in the order of the nodes that they lead to, and the root has none.
    let arrivals = [None].into_iter().chain(whole.edges().iter().map(Some));

    let mut tree = GameTree::default();
    for (index, (given, arrival)) in whole.nodes().iter().zip(arrivals).enumerate() {
        let depth = arrival.map_or(0, |edge| tree.nodes[edge.from].depth + 1);
        if depth > deepest {
            return Ok(Some(tree));
        } else if index >= Statement::MOST_NODES {
            return Ok(None);
        }
        let is_leaf = depth == deepest || !parents.contains_key(&index);
        let value = given.value.as_deref().map(|it| written(it, false));
        let value = value.filter(|_| is_leaf || limits.contains(&Some(depth)));
        let statistics = shows_statistics.then(|| {
            let (total, visits) = given.statistics.unwrap_or((0.into(), 0));
            mcts_tree::fraction(total, visits)
        });
        let mover = given.mover.unwrap_or(Mover::Max);
        // A box has no room below it, so with statistics a leaf keeps the shape of its mover.
        let (shape, inside, below) = match (is_leaf, shows_statistics) {
            (true, false) => (Shape::Leaf, value, None),
            _ => (Shape::Inner(mover), statistics, value.map(|it| format!("value {it}"))),
        };
        tree.nodes.push(Node {
            label: given.label.clone(),
            action: given.label.clone(),
            parent: arrival.map(|edge| edge.from),
            probability: arrival.and_then(|edge| Some(written(edge.cost.as_deref()?, false))),
            depth,
            shape,
            looks: Timeline::since(0, Look::Unseen),
            values: inside.map(|it| Timeline::since(0, it)).unwrap_or_default(),
            windows: below.map(|it| Timeline::since(0, vec![it])).unwrap_or_default(),
            ..Node::default()
        });
    }
    Ok(Some(tree))
}
