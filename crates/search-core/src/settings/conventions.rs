//! The table of conventions: the keys of a search.
//!
//! The fields of [`Conventions`], the setters of `Search`, and the flags, schema, help and JSON of the
//! other crates all come from this table.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use super::algorithms::Algorithm;
use super::key_types::{Childless, Choose, Combine, Starts, Trials, Untried};
use super::schedule::Schedule;
use super::value::{Value, ValueKind, ValueType};
use crate::cost::{Decimal, Number};
use crate::named::named_enum;
use crate::objective::Objective;

/// Calls a macro with the table. An entry reads:
///
/// ```text
/// /// The help, in one line.
/// /// More lines, for the documentation only.
/// key: Type = default, WhoSetsIt, "WORD IN THE HELP", in allowed..=range, from Argument => conversion;
/// ```
///
/// The default, the range and the setter's own argument type may be left out.
macro_rules! with_conventions {
    ($receiver:ident) => { $receiver! {
        /// When a node is tested for being a goal.
        goal_test: GoalTest = GoalTest::Pop, Book, "WHEN";
        /// Which children are dropped instead of being put on OPEN.
        prune_child: PruneChild = PruneChild::Seen, Book, "WHICH";
        /// Which nodes are discarded when they are taken from OPEN.
        prune_pop: PrunePop = PrunePop::None, Book, "WHICH";
        /// What happens when a cheaper path to a known state is found.
        on_cheaper: OnCheaper = OnCheaper::Ignore, Book, "WHAT";
        /// The order in which children are generated.
        children: Children = Children::Listed, Book, "ORDER";
        /// How ties are broken: any of h, g, name and path, then one of fifo, lifo, heapq and random.
        ties: Vec<Tie> = Vec::new(), Book, "LIST", from impl IntoIterator<Item = Tie> => Vec::from_iter;
        /// Whether the goal that ends the run is listed in CLOSED.
        /// It changes nothing else.
        close_goal: bool = false, Book, "BOOL";
        /// The first depth limit of iddfs: 0 or 1.
        first_limit: u32 = 0, Book, "N", in 0..=1;
        /// When beam search cuts OPEN to its width.
        beam_cut: BeamCut = BeamCut::Level, Book, "WHEN";
        /// Whether alphabeta prunes at α = β, as well as at α > β.
        prune_equal: bool = true, Book, "BOOL";
        /// Which of the better children hill climbing moves to.
        choose: Choose = Choose::Best, Book, "WHICH";
        /// How AND-OR search puts the costs of an action's targets together.
        combine: Combine = Combine::Sum, Book, "HOW";
        /// What AND-OR search does with a node that has no children and is not a goal.
        childless: Childless = Childless::Dead, Book, "WHAT";
        /// How lrtastar scores an action that it has never taken.
        untried: Untried = Untried::Known, Book, "HOW";
        /// The depth at which nodes are visited but not expanded. The start has depth 0.
        depth_limit: u32, Exercise, "N";
        /// The number of nodes that beam search keeps.
        beam_width: u32, Exercise, "N", in 1..=u64::MAX;
        /// The number of nodes that smastar may keep in memory.
        node_limit: u32, Exercise, "N", in 2..=u64::MAX;
        /// Which values local search seeks: by default max if the problem has a value, else min of h.
        objective: Objective, Exercise, "WHICH";
        /// Where local search begins: at the states with these labels, at random, or at all states.
        starts: Starts, Exercise, "LIST|random|all";
        /// The number of trials from each start. For lrtastar, it may be converge.
        trials: Trials = Trials::Count(1), Exercise, "N", in 1..=u64::MAX, from impl Into<Trials> => Into::into;
        /// The most further climbs in a trial, from random states, until a goal is reached.
        restarts: u32 = 0, Exercise, "N";
        /// The most moves in a row that hill climbing makes to a child of equal value.
        sideways: u32 = 0, Exercise, "N";
        /// The temperatures of annealing: a list, or a table with start, factor and length.
        schedule: Schedule, Exercise, "LIST";
        /// The labels of the children that annealing proposes, in place of random ones.
        proposals: Vec<String>, Exercise, "LIST", from impl IntoIterator<Item: Into<String>> => labels;
        /// Numbers from 0 up to 1, which replace the seed for every random choice but that of a start.
        random_numbers: Vec<Number>, Exercise, "LIST", from impl IntoIterator<Item: Into<Number>> => numbers;
        /// The weight W of the heuristic: astar orders OPEN by g + W × h.
        /// Give it as in `weight(2)` or `weight("1.5".parse::<Decimal>()?)`.
        weight: Decimal = Decimal::ONE, Exercise, "W", from impl Into<Decimal> => Into::into;
        /// How many solutions to find before the search ends.
        /// With more than one, a default of [`PruneChild::Seen`] becomes [`PruneChild::Path`], so that
        /// every path that repeats no state is listed. Goals behind goals are not found, and iddfs and
        /// idastar give only the solutions of their last iteration.
        solutions: Solutions = Solutions::First(1), Exercise, "N|all", in 1..=u64::MAX;
        /// The most threads that the search uses. The default is all cores for auto and explore, and 1
        /// for idastar.
        /// The status and the cost do not depend on it.
        threads: u32, Exercise, "N", in 1..=1024;
        /// Whether a game's search keeps the value of each position, to use it when it meets it again.
        transpositions: bool = false, Exercise, "BOOL";
        /// The lowest and the highest value for MAX, as in [-1, 1].
        /// With them, alphabeta can prune at chance nodes, and mcts scales its results to [0, 1].
        value_range: [Number; 2], Exercise, "L,U", from [impl Into<Number>; 2] => number_pair;
        /// The constant C in the score of mcts. The default is 1.414214.
        exploration: f64, Exercise, "C";
        /// Results for MAX, one for each iteration of mcts. They are used before any random playout.
        playouts: Vec<Number>, Exercise, "LIST", from impl IntoIterator<Item: Into<Number>> => numbers;
        /// The number of iterations of mcts: by default that of the playouts, or else 1000.
        iterations: u32, Exercise, "N", in 1..=u64::MAX;
        /// The seed of the random choices. One seed always gives the same run.
        seed: u64 = 0, Exercise, "N";
    } };
}
pub(crate) use with_conventions;

named_enum! {
    /// When a node is tested for being a goal.
    GoalTest {
        /// When it is taken from OPEN.
        Pop = "pop",
        /// When it is generated. Later siblings are not generated once the search ends.
        Generation = "generation",
    }
}

named_enum! {
    /// Which children are dropped instead of being put on OPEN.
    PruneChild {
        /// Those whose state has ever been on OPEN.
        Seen = "seen",
        /// Those whose state is in CLOSED. Copies may share OPEN.
        Closed = "closed",
        /// Those that repeat an ancestor.
        Path = "path",
        /// Those that repeat the expanded node's parent.
        Parent = "parent",
        /// None.
        None = "none",
    }
}

named_enum! {
    /// Which nodes are discarded when they are taken from OPEN.
    PrunePop {
        /// None.
        None = "none",
        /// Those whose state is in CLOSED.
        Closed = "closed",
        /// Those that repeat an ancestor.
        Path = "path",
    }
}

named_enum! {
    /// What a strictly cheaper path to a known state does. "Cheaper" compares depth in bfs and under
    /// a depth limit, and g otherwise.
    OnCheaper {
        /// Nothing: the first path wins.
        Ignore = "ignore",
        /// It replaces the copy on OPEN.
        Replace = "replace",
        /// It replaces the copy on OPEN, or puts a CLOSED state back on OPEN.
        Reopen = "reopen",
        /// It is added; the stale copy stays, and is expanded too.
        Push = "push",
    }
}

named_enum! {
    /// The order in which children are generated.
    Children {
        /// As the problem gives them.
        Listed = "listed",
        /// The last first.
        Reversed = "reversed",
        /// By label; a run of digits compares by its value, and comes before all else.
        Alphabetical = "alphabetical",
    }
}

named_enum! {
    /// A rule for nodes of equal priority. A list has any of `H`, `G`, `Name` and `Path`, then one of
    /// `Fifo`, `Lifo`, `Heapq` and `Random`, which is `Fifo` if left out.
    Tie {
        /// The lowest h.
        H = "h",
        /// The lowest g.
        G = "g",
        /// The first label in alphabetical order.
        Name = "name",
        /// The oldest.
        Fifo = "fifo",
        /// The newest.
        Lifo = "lifo",
        /// Whichever Python's `heapq` gives.
        Heapq = "heapq",
        /// The first path: the labels are compared one by one from the start, and a prefix comes first.
        Path = "path",
        /// A random one. It is for hill climbing, local beam search and AO*.
        Random = "random",
    }
}

named_enum! {
    /// When a beam is cut to its width.
    BeamCut {
        /// When a level is finished.
        Level = "level",
        /// After each expansion.
        Open = "open",
    }
}

/// How many solutions to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solutions {
    /// Stop at this many.
    First(u64),
    /// Go on until OPEN is empty.
    All,
}

impl Tie {
    /// Whether it decides every tie, and so ends a list.
    pub(crate) fn is_last(self) -> bool {
        matches!(self, Self::Fifo | Self::Lifo | Self::Heapq | Self::Random)
    }
}

impl ValueType for Solutions {
    const KIND: ValueKind = ValueKind::WholeOrAll;

    fn to_value(&self) -> Value {
        match *self {
            Self::First(count) => Value::Whole(count),
            Self::All => Value::Name("all"),
        }
    }

    fn from_value(value: &Value) -> Option<Self> {
        match *value {
            Value::Whole(count) => Some(Self::First(count)),
            Value::Name("all") => Some(Self::All),
            _ => None,
        }
    }
}

/// Who chooses a convention's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetBy {
    /// Books differ on it, so `explain` tries each of its values.
    Book,
    /// It is part of the question. A report lists it only if it is not the default.
    Exercise,
}

/// One entry of the table.
#[derive(Debug)]
pub struct Convention {
    /// Its key in specs and reports.
    pub key: &'static str,
    /// One sentence on what it does.
    pub help: &'static str,
    /// What the help calls its value.
    pub value_name: &'static str,
    /// Which values it takes.
    pub kind: ValueKind,
    /// The whole numbers that it allows.
    pub range: RangeInclusive<u64>,
    /// Who chooses its value.
    pub set_by: SetBy,
    /// Reads its field.
    pub get: fn(&Conventions) -> Option<Value>,
    /// Writes its field. A value of another kind clears it.
    pub set: fn(&mut Conventions, Option<&Value>),
}

macro_rules! first {
    ($first:expr $(, $rest:expr)*) => {
        $first
    };
}

/// The type of a field of [`Settings`]: with a default, it always has a value.
macro_rules! setting {
    ($type:ty) => { Option<$type> };
    ($type:ty, $default:expr) => { $type };
}

macro_rules! declare {
    ($(
        $(#[doc = $doc:literal])+
        $key:ident: $type:ty $(= $default:expr)?, $set_by:ident, $value_name:literal
        $(, in $range:expr)? $(, from $argument:ty => $convert:path)?;
    )*) => {
        /// A value for any of a search's keys. What is `None` is left to the preset, and then to the
        /// algorithm's defaults, under which it is as complete and as optimal as its theory says.
        ///
        /// ```
        /// use search_core::{Algorithm, Conventions, GoalTest, Search};
        ///
        /// let mut book = Conventions::default();
        /// book.goal_test = Some(GoalTest::Generation);
        /// let in_force = Search::new(Algorithm::Bfs).preset(book).in_force()?;
        /// assert_eq!(in_force.goal_test, Some(GoalTest::Generation));
        /// # Ok::<(), search_core::Error>(())
        /// ```
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct Conventions {
            $($(#[doc = $doc])+ pub $key: Option<$type>,)*
        }

        impl Conventions {
            /// The names of the fields, which are the keys of a spec's `[search]`.
            pub const KEYS: &'static [&'static str] = &[$(stringify!($key)),*];

            /// These values, and those of `fallback` for the keys that are not set.
            #[must_use]
            pub fn or(self, fallback: Self) -> Self {
                Self { $($key: self.$key.or(fallback.$key),)* }
            }

            /// Only the keys that `keep` accepts.
            pub(super) fn filter(self, keep: impl Fn(&str) -> bool) -> Self {
                Self { $($key: self.$key.filter(|_| keep(stringify!($key))),)* }
            }
        }

        /// Every convention, in the order of [`Conventions::KEYS`].
        pub const CONVENTIONS: &[Convention] = &[$(Convention {
            key: stringify!($key),
            help: first!($($doc),+).trim_ascii(),
            value_name: $value_name,
            kind: <$type>::KIND,
            range: first!($($range,)? 0..=u64::MAX),
            set_by: SetBy::$set_by,
            get: |keys| keys.$key.as_ref().map(ValueType::to_value),
            set: |keys, value| keys.$key = value.and_then(ValueType::from_value),
        }),*];

        /// The conventions as the engines read them, with the defaults filled in.
        #[derive(Clone, Debug)]
        pub(crate) struct Settings {
            pub(crate) algorithm: Algorithm,
            $(pub(crate) $key: setting!($type $(, $default)?),)*
        }

        impl Settings {
            pub(super) fn with_defaults(algorithm: Algorithm, keys: Conventions) -> Self {
                Self { algorithm, $($key: keys.$key $(.unwrap_or($default))?,)* }
            }

            pub(super) fn to_conventions(&self) -> Conventions {
                Conventions { $($key: self.$key.clone().into(),)* }
            }
        }
    };
}
with_conventions!(declare);

/// Only NaN is not equal to itself, and no search accepts it.
impl Eq for Conventions {}

impl Hash for Conventions {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for convention in CONVENTIONS {
            (convention.get)(self).hash(hasher);
        }
    }
}
