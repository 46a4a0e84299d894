//! The table of algorithms.
//!
//! Names, help, `list`, the schema, defaults and refusals all come from this table. Only the choice of
//! an engine is elsewhere, in `engine/mod.rs`.

use super::value::Value;
use crate::named::named_enum;

/// Which node an algorithm takes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// The deepest.
    Deepest,
    /// The shallowest.
    Shallowest,
    /// The one of lowest g.
    G,
    /// The one of lowest h.
    H,
    /// The one of lowest g + h.
    F,
}

/// The groups of algorithms that report the same things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It gives a path, or it plays a game.
    Usual,
    /// It looks for a state of good value.
    Local,
    /// It gives a plan for actions that may have several targets.
    AndOr,
    /// It walks through the space as an agent would.
    Online,
    /// It keeps a tree of limited size.
    Bounded,
}

/// One entry of the table.
#[derive(Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct AlgorithmInfo {
    /// Its name in a heading.
    pub title: &'static str,
    /// Other names for it in specs. Dashes do not count when names are compared.
    pub aliases: &'static [&'static str],
    /// One line on what it does.
    pub summary: &'static str,
    /// Its group.
    pub kind: Kind,
    /// Which node it takes first.
    pub priority: Priority,
    /// Whether it has one OPEN list, whose greatest length is counted.
    pub counts_open: bool,
    /// Whether it needs the goal states and the moves that lead to a state.
    pub needs_goals: bool,
    /// Whether it follows the problem's jumps in place of its moves.
    pub needs_jumps: bool,
    /// Whether it runs only when it is named, so that `compare` and `explain` do not try it.
    pub only_when_named: bool,
    /// Whether an observer can watch its visits.
    pub has_steps: bool,
    /// A key that has no default, but without which it cannot run.
    pub required_key: Option<&'static str>,
    /// What to try instead, when a limit stops it because it keeps no table of states.
    pub advice_without_table: &'static str,
    /// The algorithm of which it is a variant. It takes that one's presets.
    base: Option<Algorithm>,
    /// Whether it plays games that have chance nodes.
    pub(crate) takes_chance: bool,
    /// Whether it plays games whose values are tuples.
    pub(crate) takes_tuples: bool,
    is_for_games: bool,
    is_informed: bool,
    /// The keys that it takes, in groups.
    keys: &'static [&'static [&'static str]],
    /// For some of those keys, the only names that it takes.
    pub(super) only: &'static [(&'static str, &'static [&'static str])],
    /// Why it takes no others.
    pub(super) only_because: &'static str,
    /// Where its defaults differ from those in the table of conventions.
    pub(super) defaults: fn() -> Vec<(&'static str, Value)>,
}

const PATH_KEYS: &[&str] = &["children", "ties", "max_visits"];
const PRUNING_KEYS: &[&str] = &["prune_child", "prune_pop"];
const CLOSED_KEYS: &[&str] = &["goal_test", "on_cheaper", "close_goal", "solutions"];

#[expect(clippy::approx_constant, reason = "the default is √2 to six places, as reports show it")]
const USUAL_EXPLORATION: f64 = 1.414_214;

/// What an entry has unless it says otherwise.
const BASE: AlgorithmInfo = AlgorithmInfo {
    title: "",
    aliases: &[],
    summary: "",
    kind: Kind::Usual,
    priority: Priority::Deepest,
    counts_open: true,
    needs_goals: false,
    needs_jumps: false,
    only_when_named: false,
    has_steps: true,
    required_key: None,
    advice_without_table: "set prune_child = \"seen\"",
    base: None,
    takes_chance: false,
    takes_tuples: false,
    is_for_games: false,
    is_informed: false,
    keys: &[PATH_KEYS, PRUNING_KEYS, CLOSED_KEYS],
    only: &[],
    only_because: "",
    defaults: Vec::new,
};

const DEPTH_LIMITED: AlgorithmInfo = AlgorithmInfo {
    advice_without_table: "try bfs, or set prune_child = \"seen\" and on_cheaper = \"reopen\"",
    keys: &[PATH_KEYS, PRUNING_KEYS, CLOSED_KEYS, &["depth_limit"]],
    defaults: || vec![("prune_child", Value::Name("path")), ("ties", Value::Names(vec!["lifo"]))],
    ..BASE
};

const RANDOM_KEYS: &[&str] = &["seed", "random_numbers"];
const LOCAL_KEYS: &[&str] =
    &["children", "max_visits", "objective", "starts", "trials", "restarts"];
const AND_OR_KEYS: &[&str] = &["children", "max_visits", "combine", "childless"];

/// An algorithm that does not take its nodes from one OPEN list.
const WITHOUT_OPEN: AlgorithmInfo = AlgorithmInfo {
    priority: Priority::H,
    counts_open: false,
    only_when_named: true,
    is_informed: true,
    ..BASE
};

/// An informed search that remembers only the current path.
const LINEAR_MEMORY: AlgorithmInfo = AlgorithmInfo {
    advice_without_table: "try astar",
    is_informed: true,
    only: &[("prune_child", &["path", "parent", "none"]), ("prune_pop", &["path", "none"])],
    only_because: "it keeps no table of states",
    defaults: || vec![("prune_child", Value::Name("path"))],
    ..BASE
};

const GAME_KEYS: &[&str] = &["children", "depth_limit", "transpositions"];
const ALPHA_BETA_KEYS: &[&[&str]] = &[GAME_KEYS, &["prune_equal", "value_range"]];

const GAME: AlgorithmInfo = AlgorithmInfo { is_for_games: true, keys: &[GAME_KEYS], ..BASE };

macro_rules! algorithms {
    ($($(#[$doc:meta])* $variant:ident = $name:literal { $($fields:tt)* })*) => {
        named_enum! {
            /// A way to search.
            Algorithm { $($(#[$doc])* $variant = $name,)* }
        }

        impl Algorithm {
            /// For the crates of this workspace: its entry in the table.
            #[doc(hidden)]
            pub const fn info(self) -> &'static AlgorithmInfo {
                match self {
                    $(Self::$variant => const { &AlgorithmInfo { $($fields)* } },)*
                }
            }
        }
    };
}

algorithms! {
    /// Depth-first search: the deepest node first.
    Dfs = "dfs" {
        title: "Depth-first search",
        aliases: &["depth-first"],
        summary: "depth-first: the deepest node first",
        keys: DEPTH_LIMITED.keys,
        defaults: || vec![("ties", Value::Names(vec!["lifo"]))],
        ..BASE
    }
    /// Breadth-first search: the shallowest node first. Finds the fewest steps.
    Bfs = "bfs" {
        title: "Breadth-first search",
        aliases: &["breadth-first"],
        summary: "breadth-first: the shallowest node first; finds the fewest steps",
        priority: Priority::Shallowest,
        keys: DEPTH_LIMITED.keys,
        ..BASE
    }
    /// Depth-limited search. Needs a `depth_limit`.
    Dls = "dls" {
        title: "Depth-limited search",
        aliases: &["depth-limited"],
        summary: "depth-first, down to depth_limit",
        required_key: Some("depth_limit"),
        ..DEPTH_LIMITED
    }
    /// Iterative deepening: depth-limited search with a growing limit. Finds the fewest steps.
    Iddfs = "iddfs" {
        title: "Iterative deepening",
        aliases: &["dfid", "ids", "iterative-deepening"],
        summary: "dls with a growing limit; finds the fewest steps in little memory",
        counts_open: false,
        keys: &[PATH_KEYS, PRUNING_KEYS, CLOSED_KEYS, &["depth_limit", "first_limit"]],
        ..DEPTH_LIMITED
    }
    /// Uniform-cost search, or Dijkstra's algorithm: the lowest g first. Optimal.
    Ucs = "ucs" {
        title: "Uniform-cost search",
        aliases: &["dijkstra", "uniform-cost"],
        summary: "uniform-cost, or Dijkstra's: the lowest g first; optimal",
        priority: Priority::G,
        defaults: || vec![("on_cheaper", Value::Name("replace"))],
        ..BASE
    }
    /// Greedy best-first search: the lowest h first.
    Greedy = "greedy" {
        title: "Greedy search",
        aliases: &["best-first", "greedy-best-first", "gbfs"],
        summary: "greedy best-first: the lowest h first",
        priority: Priority::H,
        is_informed: true,
        ..BASE
    }
    /// A*: the lowest g + h first. Optimal if h is never too high.
    AStar = "astar" {
        title: "A*",
        aliases: &["a*", "a-star"],
        summary: "A*: the lowest g + h first; optimal if h is never too high",
        priority: Priority::F,
        is_informed: true,
        keys: &[PATH_KEYS, PRUNING_KEYS, CLOSED_KEYS, &["weight"]],
        defaults: || vec![("on_cheaper", Value::Name("reopen")), ("ties", Value::Names(vec!["h", "lifo"]))],
        ..BASE
    }
    /// IDA*: depth-first search with a growing bound on g + h. As optimal as A*.
    IdaStar = "idastar" {
        title: "IDA*",
        aliases: &["ida*", "ida-star"],
        summary: "IDA*: depth-first under a growing bound on g + h; as optimal as A*",
        counts_open: false,
        keys: &[PATH_KEYS, PRUNING_KEYS, &["solutions", "threads"]],
        defaults: || vec![("prune_child", Value::Name("parent")), ("prune_pop", Value::Name("path"))],
        ..LINEAR_MEMORY
    }
    /// Depth-first search that goes on after a solution, looking for cheaper ones. As optimal as A*.
    BranchAndBound = "branch-and-bound" {
        title: "Branch and bound",
        aliases: &["bnb"],
        summary: "depth-first, going on for cheaper paths; as optimal as A*",
        keys: &[PATH_KEYS, PRUNING_KEYS, &["depth_limit"]],
        ..LINEAR_MEMORY
    }
    /// Keeps only the `beam_width` nodes of lowest h.
    Beam = "beam" {
        title: "Beam search",
        summary: "keeps only the beam_width nodes of lowest h",
        priority: Priority::H,
        required_key: Some("beam_width"),
        is_informed: true,
        keys: &[PATH_KEYS, PRUNING_KEYS, CLOSED_KEYS, &["beam_width", "beam_cut"]],
        only: &[("prune_pop", &["none"]), ("on_cheaper", &["ignore"])],
        only_because: "a node's place in the beam is final",
        ..BASE
    }
    /// Recursive best-first search. As optimal as A*.
    Rbfs = "rbfs" {
        title: "Recursive best-first search",
        aliases: &["recursive-best-first"],
        summary: "recursive best-first; as optimal as A*, in little memory",
        priority: Priority::F,
        counts_open: false,
        keys: &[PATH_KEYS, &["prune_child"]],
        ..LINEAR_MEMORY
    }
    /// Moves to a child of better [value](crate::Problem::value), or of lower h, for as long as there is one.
    HillClimbing = "hill-climbing" {
        title: "Hill climbing",
        summary: "local: moves to a child of better value or lower h, while there is one",
        kind: Kind::Local,
        only_when_named: false,
        keys: &[LOCAL_KEYS, RANDOM_KEYS, &["ties", "choose", "sideways"]],
        ..WITHOUT_OPEN
    }
    /// Uniform-cost search from both ends. Optimal. Needs [`Problem::goals`](crate::Problem::goals).
    Bidirectional = "bidirectional" {
        title: "Bidirectional search",
        summary: "uniform-cost from both ends; optimal",
        priority: Priority::G,
        needs_goals: true,
        keys: &[PATH_KEYS],
        ..BASE
    }
    /// For a [`Game`](crate::Game): the value of best play, from the whole tree. With chance nodes
    /// it is expectiminimax, and with numbered players it is maxⁿ.
    Minimax = "minimax" {
        title: "Minimax",
        aliases: &["minmax", "expectiminimax", "maxn"],
        summary: "games: the value of best play, from the whole tree",
        takes_chance: true,
        takes_tuples: true,
        ..GAME
    }
    /// Minimax without the moves that cannot change the value.
    AlphaBeta = "alphabeta" {
        title: "Alpha-beta",
        aliases: &["alpha-beta"],
        summary: "games: minimax without the moves that cannot change the value",
        takes_chance: true,
        keys: ALPHA_BETA_KEYS,
        ..GAME
    }
    /// The `solutions` cheapest paths that repeat no state, as from
    /// [`shortest_paths`](crate::shortest_paths). They are the cheapest if h is never too high.
    ///
    /// Its visits are those of one A* search that goes on after the first goal, and one visit of a
    /// goal for each path that it gives.
    KShortest = "k-shortest" {
        title: "K shortest paths",
        aliases: &["yen", "k-shortest-paths"],
        summary: "the K cheapest paths that repeat no state; set solutions to K",
        priority: Priority::F,
        is_informed: true,
        only_when_named: true,
        keys: &[PATH_KEYS, &["solutions"]],
        defaults: || vec![("prune_child", Value::Name("seen")), ("ties", Value::Names(vec!["h", "lifo"]))],
        ..BASE
    }
    /// A cheapest path, by the best method that the problem has: see
    /// [`Problem::solve_optimally`](crate::Problem::solve_optimally). It never relies on
    /// [`Problem::heuristic`](crate::Problem::heuristic) unless the domain knows it to be admissible.
    ///
    /// It promises the status and the cost, but not the counts or which of the cheapest paths it gives.
    /// [`Outcome::method`](crate::Outcome::method) says what it did. It takes no observer.
    Auto = "auto" {
        title: "Automatic search",
        summary: "a cheapest path, by the fastest method that the domain has; shows no steps",
        priority: Priority::G,
        only_when_named: true,
        has_steps: false,
        keys: &[&["max_visits", "threads"]],
        ..BASE
    }
    /// Minimax against an opponent who moves at random: each MIN node is a uniform chance node.
    Expectimax = "expectimax" {
        title: "Expectimax",
        summary: "games: minimax against a MIN who moves at random",
        only_when_named: true,
        base: Some(Algorithm::Minimax),
        takes_chance: true,
        takes_tuples: true,
        ..GAME
    }
    /// Minimax with each value shown for the side that moves.
    Negamax = "negamax" {
        title: "Negamax",
        summary: "games: minimax, with each value for the side that moves",
        only_when_named: true,
        base: Some(Algorithm::Minimax),
        ..GAME
    }
    /// Alpha-beta with each value and window shown for the side that moves.
    NegamaxAlphaBeta = "negamax-alphabeta" {
        title: "Negamax with alpha-beta",
        summary: "games: alphabeta, with each value for the side that moves",
        only_when_named: true,
        base: Some(Algorithm::AlphaBeta),
        keys: ALPHA_BETA_KEYS,
        ..GAME
    }
    /// Monte Carlo tree search with UCB1: a good first move, from random playouts.
    Mcts = "mcts" {
        title: "Monte Carlo tree search",
        aliases: &["monte-carlo-tree", "uct"],
        summary: "games: Monte Carlo tree search; a good move, from random playouts",
        only_when_named: true,
        keys: &[&["children", "value_range", "exploration", "seed", "playouts", "iterations"]],
        defaults: || vec![("exploration", Value::Numbers(vec![USUAL_EXPLORATION.into()]))],
        ..GAME
    }
    /// Jump point search: A* on a grid, which visits only the cells where a cheapest path may have to
    /// turn. As optimal as A*. Needs [`Problem::jumps`](crate::Problem::jumps).
    ///
    /// The counts and an observer show the jump points, and a solution lists every step.
    Jps = "jps" {
        title: "Jump point search",
        aliases: &["jump-point", "jump-point-search"],
        summary: "jump point search: A* that skips along lines; for mazes without terrain",
        priority: Priority::F,
        is_informed: true,
        needs_jumps: true,
        only_when_named: true,
        keys: &[PATH_KEYS, &["weight"]],
        defaults: || (Algorithm::AStar.info().defaults)(),
        ..BASE
    }
    /// Local beam search: keeps the best `beam_width` children of the whole beam, while they improve.
    LocalBeam = "local-beam" {
        title: "Local beam search",
        summary: "local: keeps the best beam_width children of the beam, while they improve",
        kind: Kind::Local,
        required_key: Some("beam_width"),
        keys: &[LOCAL_KEYS, RANDOM_KEYS, &["ties", "beam_width"]],
        ..WITHOUT_OPEN
    }
    /// Simulated annealing: moves to random children, and to worse ones less often as the `schedule` cools.
    Annealing = "annealing" {
        title: "Simulated annealing",
        aliases: &["simulated-annealing"],
        summary: "local: random moves, and fewer bad ones as the schedule cools",
        kind: Kind::Local,
        required_key: Some("schedule"),
        keys: &[LOCAL_KEYS, RANDOM_KEYS, &["schedule", "proposals"]],
        ..WITHOUT_OPEN
    }
    /// AO*: best-first search for a [plan](crate::Findings::plan), where an action may have several
    /// [outcomes](crate::Problem::outcomes). On a graph without cycles, the plan is a cheapest one if h
    /// is never too high.
    AoStar = "aostar" {
        title: "AO*",
        aliases: &["ao*", "ao-star"],
        summary: "AO*: best-first search for a plan in an AND-OR graph",
        kind: Kind::AndOr,
        keys: &[AND_OR_KEYS, RANDOM_KEYS, &["ties"]],
        ..WITHOUT_OPEN
    }
    /// Depth-first search for a [plan](crate::Findings::plan) without loops, where an action may have
    /// several [outcomes](crate::Problem::outcomes).
    AndOr = "and-or" {
        title: "AND-OR search",
        aliases: &["and-or-graph"],
        summary: "depth-first search for a plan, where an action may have several outcomes",
        kind: Kind::AndOr,
        keys: &[AND_OR_KEYS],
        ..WITHOUT_OPEN
    }
    /// LRTA*: an agent that walks toward the lowest estimate, and learns better
    /// [estimates](crate::Findings::estimates). It walks for ever if it cannot reach a goal, so set a limit.
    LrtaStar = "lrtastar" {
        title: "LRTA*",
        aliases: &["lrta*", "lrta-star", "lrta"],
        summary: "LRTA*: an online agent that learns better estimates as it walks",
        kind: Kind::Online,
        keys: &[&["children", "max_visits", "untried", "trials"]],
        ..WITHOUT_OPEN
    }
    /// An agent that explores depth first, and walks back to backtrack.
    OnlineDfs = "online-dfs" {
        title: "Online depth-first search",
        aliases: &["online-depth-first"],
        summary: "an online agent that explores depth first, and walks back to backtrack",
        kind: Kind::Online,
        priority: Priority::Deepest,
        is_informed: false,
        keys: &[&["children", "max_visits"]],
        ..WITHOUT_OPEN
    }
    /// SMA*: A* with at most `node_limit` nodes in memory. If h is never too high, it finds the
    /// cheapest of the paths that fit.
    SmaStar = "smastar" {
        title: "SMA*",
        aliases: &["sma*", "sma-star"],
        summary: "SMA*: A* with at most node_limit nodes in memory",
        kind: Kind::Bounded,
        priority: Priority::F,
        counts_open: true,
        required_key: Some("node_limit"),
        keys: &[&["children", "max_visits", "node_limit"]],
        ..WITHOUT_OPEN
    }
}

impl Algorithm {
    /// Whether it plays a [`Game`](crate::Game) rather than solves a [`Problem`](crate::Problem).
    pub const fn is_for_games(self) -> bool {
        self.info().is_for_games
    }

    /// Whether it is guided by the heuristic.
    pub const fn is_informed(self) -> bool {
        self.info().is_informed
    }

    /// Whether it uses `key`, which is a field of [`Conventions`](crate::Conventions) or `max_visits`.
    /// To set any other key is an error.
    pub fn takes(self, key: &str) -> bool {
        self.keys().any(|own| own == key)
    }

    /// For the crates of this workspace: the algorithm of which it is a variant, or else itself.
    #[doc(hidden)]
    #[must_use]
    pub fn base(self) -> Self {
        self.info().base.unwrap_or(self)
    }

    /// For the crates of this workspace: whether it shows each value for the side that moves.
    #[doc(hidden)]
    pub fn is_negamax(self) -> bool {
        matches!(self, Self::Negamax | Self::NegamaxAlphaBeta)
    }

    pub(super) fn keys(self) -> impl Iterator<Item = &'static str> {
        self.info().keys.iter().copied().flatten().copied()
    }

    /// Whether it takes the deepest node from OPEN.
    pub(crate) fn is_depth_first(self) -> bool {
        self.info().priority == Priority::Deepest
            && self.info().kind == Kind::Usual
            && !self.is_for_games()
    }
}
