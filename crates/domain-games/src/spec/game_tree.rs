//! `domain = "game-tree"`: a tree of nested lists, or of named nodes.

use std::collections::HashSet;

use indexmap::IndexMap;
use search_core::{Fault, Number, Player};
use search_spec::picture::{Edge, Network, Node, Picture};
use search_spec::{Context, Domain, Error, Instance, KeyPath, Name, OrList, path};
use serde::Deserialize;

use super::score::Score;
use crate::tree::GameTree;
use crate::tree_builder::{GameTreeBuilder, Mark, TreeError};

/// The label of the root of a `tree`.
const ROOT: &str = "root";
/// A node of a `tree` takes two bytes to write, and some hundreds to hold.
const MOST_NODES: usize = 1_000_000;

/// The domain `game-tree`.
///
/// ```
/// use search_spec::{Monitor, Registry, Spec};
///
/// let registry = Registry::new().with::<domain_games::GameTreeDomain>();
/// let text = "domain = 'game-tree'\nproblem.tree = [[3, 12], [2, 14]]";
/// let spec = Spec::parse("small.toml", text, &registry)?;
/// let instance = spec.load(&Monitor::default())?;
/// assert_eq!(instance.solve(&spec.searches(&instance)?[0])?.path, ["root", "1", "1.1"]);
/// # Ok::<(), search_spec::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GameTreeDomain;

#[derive(Deserialize)]
pub struct Keys {
    tree: Option<Nested>,
    root: Option<Name>,
    children: Option<Children>,
    #[serde(default)]
    values: IndexMap<String, Score>,
    players: Option<Vec<Side>>,
}

type Children = IndexMap<String, Vec<Name>>;

#[derive(Deserialize)]
#[serde(transparent)]
struct Nested(OrList<Score, Nested>);

impl Nested {
    fn count(&self) -> usize {
        match &self.0 {
            OrList::One(_) => 1,
            OrList::List(children) => 1 + children.iter().map(Self::count).sum::<usize>(),
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Side {
    Max,
    Min,
}

impl Domain for GameTreeDomain {
    const NAME: &str = "game-tree";
    const SUMMARY: &str = "a game written out as a tree, for minimax and alphabeta";
    const TEMPLATE: &str = include_str!("game_tree.toml");
    const SCHEMA: &str = include_str!("game_tree.json");
    type Keys = Keys;

    fn load(keys: Keys, context: &mut Context) -> Result<Instance, Error> {
        let mut builder = match (&keys.tree, &keys.children, &keys.root) {
            (Some(tree), ..) if tree.count() > MOST_NODES => {
                let count = tree.count();
                let message = format!("the tree has {count} nodes, over the limit of 1,000,000");
                let help = "write a game this large in Rust, as a `Game`";
                return Err(Error::new(message).at_key("tree").help(help));
            }
            (Some(tree), None, None) => nested(GameTree::builder(ROOT), ROOT, tree, context)?,
            (Some(_), children, _) => {
                let key = if children.is_some() { "children" } else { "root" };
                let error = Error::new(format!("`tree` and `{key}` cannot both be given"));
                return Err(error.at_key(key).help("use either `tree`, or `root` and `children`"));
            }
            (None, Some(children), root) => named(root.as_ref(), children)?,
            (None, None, Some(Name(root))) => GameTree::builder(root),
            (None, None, None) => {
                return Err(Error::new("the game has no tree").at(path![]).help(
                    "add `tree = [[3, 12], [2, 14]]`, or give `root`, `children` and `values`",
                ));
            }
        };
        for (name, score) in &keys.values {
            builder = valued(builder, name, score.number(context))?;
        }
        if let Some(sides) = &keys.players {
            builder = builder.players(sides.iter().map(|side| match side {
                Side::Max => Player::Max,
                Side::Min => Player::Min,
            }));
        }

        let (mut tree, marks) = builder.build_and_mark().map_err(|cause| placed(&cause))?;
        if let Some(node) = marks.iter().position(|&mark| mark == Mark::Unseen) {
            let (root, node) = (&tree.nodes.keys()[0], &tree.nodes.keys()[node]);
            context.warn(format!(
                "no line of play leads from `{root}` to `{node}`; \
                 add it to the `children` of a node, or remove it"
            ));
        }
        tree.no_value = no_value;
        let drawn = tree.clone();
        Ok(Instance::game(tree).with_picture(move || Picture::Network(network(&drawn, &marks))))
    }
}

/// Adds the node `name` and all below it. The TOML parser bounds the depth.
fn nested(
    mut builder: GameTreeBuilder,
    name: &str,
    node: &Nested,
    context: &mut Context,
) -> Result<GameTreeBuilder, Error> {
    let children = match &node.0 {
        OrList::One(score) => return Ok(builder.value(name, score.number(context))),
        OrList::List(children) if children.is_empty() => {
            let error = Error::new("an empty list has no value").at(path_in_tree(name));
            return Err(error.help("write a number for a leaf, or list the node's children"));
        }
        OrList::List(children) => children,
    };
    let prefix = if name == ROOT { String::new() } else { format!("{name}.") };
    let names = || (1..=children.len()).map(|number| format!("{prefix}{number}"));
    builder = builder.children(name, names());
    names().zip(children).try_fold(builder, |it, (name, child)| nested(it, &name, child, context))
}

/// The key path of a node. For `1.2` it is `tree[0][1]`.
fn path_in_tree(name: &str) -> KeyPath {
    let numbers = name.split('.').filter_map(|number| number.parse::<usize>().ok());
    numbers.fold(path!["tree"], |path, number| path.join(number - 1))
}

fn named(root: Option<&Name>, children: &Children) -> Result<GameTreeBuilder, Error> {
    let listed: HashSet<_> = children.values().flatten().map(|child| &child.0).collect();
    let mut tops = children.keys().filter(|parent| !listed.contains(parent));
    let root = match (root, tops.next(), tops.next()) {
        (Some(Name(root)), ..) if children.contains_key(root) || listed.contains(root) => root,
        (Some(Name(root)), ..) if children.is_empty() => root,
        (Some(Name(root)), ..) => return Err(no_node(root, children.keys()).at("root")),
        (None, Some(only), None) => only,
        (None, ..) => {
            let error = Error::new("the key `root` is missing, and there is no single top node");
            return Err(error
                .at(path![])
                .help("add `root = \"…\"` with the first position's name"));
        }
    };
    Ok(children.iter().fold(GameTree::builder(root), |builder, (parent, names)| {
        builder.children(parent, names.iter().map(|name| &name.0))
    }))
}

/// Sets an entry of `values`, which must name a node that has none yet.
fn valued(builder: GameTreeBuilder, name: &str, value: Number) -> Result<GameTreeBuilder, Error> {
    let nodes = &builder.0.nodes;
    let error = match nodes.get(name) {
        Some(node) if node.value.is_none() => return Ok(builder.value(name, value)),
        Some(_) => Error::new(format!("the leaf `{name}` already has a value in `tree`"))
            .help("together with `tree`, `values` is only for inner nodes at a depth limit"),
        None => no_node(name, nodes.iter().filter(|it| it.1.value.is_none()).map(|it| it.0)),
    };
    Err(error.at_key(path!["values", name]))
}

fn no_node<'a>(name: &str, names: impl Iterator<Item = &'a String>) -> Error {
    Error::new(format!("there is no node `{name}`")).suggest(name, names)
}

fn placed(cause: &TreeError) -> Error {
    let error = Error::new(cause.to_string());
    match cause {
        TreeError::Cycle { parent, index, .. } => error
            .at(path!["children", parent, *index])
            .help("if a position occurs again, give it a new name"),
        TreeError::LeafWithoutValue { parent, .. } => match parent {
            Some((parent, index)) => error.at(path!["children", parent, *index]),
            None => error.at("root"),
        }
        .help("give it a number in `values`, or a list in `children`"),
        _ => error.at("players").help("remove `players` to let MAX and MIN take turns"),
    }
}

fn no_value(node: &str) -> Fault {
    let error = Error::new(TreeError::NoEvaluation { node: node.to_owned() }.to_string());
    let help = format!("add its evaluation, as in `values = {{ {node:?} = 0 }}`, or search deeper");
    Fault::new(error.at("values").help(help))
}

/// The nodes that the root leads to.
fn network(tree: &GameTree, marks: &[Mark]) -> Network {
    let kept: Vec<_> = (0..marks.len()).filter(|&node| marks[node] != Mark::Unseen).collect();
    let nodes = kept.iter().map(|&node| {
        let drawn = Node::new(&tree.nodes.keys()[node]);
        match tree.nodes[node].value {
            Some(value) => drawn.with_value(value),
            None => drawn,
        }
    });
    let edges = kept.iter().enumerate().flat_map(|(from, &node)| {
        let children = tree.nodes[node].children.iter();
        children
            .filter_map(|child| kept.binary_search(child).ok())
            .map(move |to| Edge::new(from, to))
    });
    Network::new(nodes, edges).directed(true).with_start(0)
}
