//! `domain = "game-tree"`: a tree of nested lists, or of named nodes.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use search_core::{Fault, Game, Mover};
use search_spec::picture::Picture;
use search_spec::{
    Context, Domain, Error, Instance, KeyPath, Name, OrList, PlayerName, ValuesFor, path,
};
use serde::Deserialize;

use super::nodes::{self, no_node};
use super::picture::{first_positions, network};
use super::score::{Fraction, Score};
use super::statement;
use crate::tree::GameTree;
use crate::tree_builder::{GameTreeBuilder, TreeError};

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
    values: IndexMap<String, OrList<Score, Fraction>>,
    players: Option<Vec<PlayerName>>,
    #[serde(default)]
    turns: IndexMap<String, PlayerName>,
    #[serde(default)]
    probabilities: IndexMap<String, Vec<Fraction>>,
    #[serde(default)]
    values_for: ValuesFor,
    statistics: Option<IndexMap<String, (Fraction, u32)>>,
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

impl Domain for GameTreeDomain {
    const NAME: &str = "game-tree";
    const SUMMARY: &str = "a game written out as a tree, perhaps with chance or several players";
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
        for (name, written) in &keys.values {
            builder = valued(builder, name, written, context)?;
        }
        if let Some(players) = &keys.players {
            builder.0.players = players.iter().map(|player| player.0).collect();
        }
        nodes::set_turns(&mut builder.0, &keys.turns)?;
        nodes::set_probabilities(&mut builder.0, &keys.probabilities)?;
        if let Some(statistics) = &keys.statistics {
            nodes::set_statistics(&mut builder.0, statistics)?;
        }

        let mut tree =
            builder.build_with(keys.statistics.is_none()).map_err(|cause| placed(&cause))?;
        (tree.no_value, tree.are_values_for_mover) =
            (no_value, keys.values_for == ValuesFor::Mover);
        warn_of_unused_parts(&tree, context);
        let drawn = tree.clone();
        let drawn = Arc::new(drawn);
        let stated = Arc::clone(&drawn);
        Ok(Instance::game(tree)
            .with_picture(move || Picture::Network(network(&drawn)))
            .with_statement(move || statement::of_tree(&stated)))
    }
}

fn warn_of_unused_parts(tree: &GameTree, context: &mut Context) {
    let (positions, names) = (first_positions(tree), tree.nodes.keys());
    if let Some(node) = positions.iter().position(Option::is_none) {
        let (root, node) = (&names[0], &names[node]);
        context.warn(format!(
            "no line of play leads from `{root}` to `{node}`; \
             add it to the `children` of a node, or remove it"
        ));
    }
    // If nodes are shared, another player may move at a later position of a node.
    let is_shared =
        tree.nodes.values().map(|it| it.children.len()).sum::<usize>() >= positions.len();
    let may_be_chance = is_shared && tree.players.contains(&Mover::Chance);
    let mut weighed = tree.probabilities.keys().filter_map(|&node| positions[node]);
    if let Some(odd) = weighed.find(|it| !may_be_chance && tree.mover(it) != Mover::Chance) {
        let name = tree.name(odd);
        context.warn(format!(
            "`{name}` is no chance node, so its probabilities are not used; \
             put \"chance\" in `players`, or add `turns = {{ {name:?} = \"chance\" }}`"
        ));
    }
}

/// Gives a node its value. Either all values are numbers, or all are tuples of one length.
fn scored(
    mut builder: GameTreeBuilder,
    name: &str,
    score: Score,
    context: &mut Context,
) -> Result<GameTreeBuilder, Error> {
    let length = builder.0.tuples.values().next().map(Vec::len);
    let has_numbers = || builder.0.nodes.values().any(|node| node.value.is_some());
    let message = match (score, length) {
        (Score::Exact(number), None) => return Ok(builder.value(name, number)),
        (Score::Decimal(amount), None) => return Ok(builder.value(name, context.number(amount))),
        (Score::Tuple(items), _) if items.is_empty() => "a tuple cannot be empty".to_owned(),
        (Score::Tuple(_), None) if has_numbers() => {
            "this value is a tuple, and the values before it are numbers".to_owned()
        }
        (Score::Tuple(items), Some(length)) if items.len() != length => {
            format!("this tuple has the length {}, and those before it have {length}", items.len())
        }
        (Score::Tuple(items), _) => {
            let node = builder.node(name.to_owned());
            builder.0.tuples.insert(node, items);
            return Ok(builder);
        }
        (_, Some(_)) => "this value is a number, and the values before it are tuples".to_owned(),
    };
    Err(Error::new(message).help("give every value one item for each player"))
}

/// Adds the node `name` and all below it. The TOML parser bounds the depth.
fn nested(
    mut builder: GameTreeBuilder,
    name: &str,
    node: &Nested,
    context: &mut Context,
) -> Result<GameTreeBuilder, Error> {
    let children = match &node.0 {
        OrList::One(score) => {
            return scored(builder, name, score.clone(), context)
                .map_err(|it| it.at(path_in_tree(name)));
        }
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
fn valued(
    builder: GameTreeBuilder,
    name: &str,
    written: &OrList<Score, Fraction>,
    context: &mut Context,
) -> Result<GameTreeBuilder, Error> {
    let nodes = &builder.0.nodes;
    let error = match nodes.get_full(name) {
        Some((index, _, node))
            if node.value.is_none() && !builder.0.tuples.contains_key(&index) =>
        {
            let score = match written {
                OrList::One(score) => score.clone(),
                OrList::List(items) => Score::Tuple(items.iter().map(|item| item.0).collect()),
            };
            return scored(builder, name, score, context)
                .map_err(|it| it.at(path!["values", name]));
        }
        Some(_) => Error::new(format!("the leaf `{name}` already has a value in `tree`"))
            .help("together with `tree`, `values` is only for inner nodes at a depth limit"),
        None => no_node(name, nodes.iter().filter(|it| it.1.value.is_none()).map(|it| it.0)),
    };
    Err(error.at_key(path!["values", name]))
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

fn no_value(node: &str, has_children: bool) -> Fault {
    if !has_children {
        let error = Error::new(format!("the search reads the leaf `{node}`, which has no value"));
        let help =
            format!("add it, as in `values = {{ {node:?} = 0 }}`, or give mcts more `playouts`");
        return Fault::new(error.at("values").help(help));
    }
    let error = Error::new(TreeError::NoEvaluation { node: node.to_owned() }.to_string());
    let help = format!("add its evaluation, as in `values = {{ {node:?} = 0 }}`, or search deeper");
    Fault::new(error.at("values").help(help))
}
