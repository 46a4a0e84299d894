//! From the keys that were given to the settings in force: defaults, refusals and warnings.

use itertools::Itertools;

use crate::algorithm::Algorithm;
use crate::conventions::{
    BeamCut, Children, Conventions, GoalTest, OnCheaper, PruneChild, PrunePop, Solutions, Tie,
};
use crate::decimal::Decimal;
use crate::error::Error;

/// A value for every key, known to make sense together.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) algorithm: Algorithm,
    pub(crate) goal_test: GoalTest,
    pub(crate) prune_child: PruneChild,
    pub(crate) prune_pop: PrunePop,
    pub(crate) on_cheaper: OnCheaper,
    pub(crate) children: Children,
    /// Any of `H`, `G` and `Name`, each at most once.
    pub(crate) first_ties: Vec<Tie>,
    /// `Fifo`, `Lifo` or `Heapq`.
    pub(crate) last_tie: Tie,
    pub(crate) close_goal: bool,
    pub(crate) first_limit: u32,
    pub(crate) beam_cut: BeamCut,
    pub(crate) prune_equal: bool,
    pub(crate) depth_limit: Option<u32>,
    pub(crate) beam_width: Option<u32>,
    pub(crate) weight: Decimal,
    pub(crate) solutions: Solutions,
}

const ONE_SOLUTION: Solutions = Solutions::First(1);

/// Where an algorithm's defaults differ from those that [`Settings::resolve`] ends with.
fn defaults(algorithm: Algorithm) -> Conventions {
    let (stack, path) = (Some(vec![Tie::Lifo]), Some(PruneChild::Path));
    let base = Conventions::default();
    match algorithm {
        Algorithm::Dfs => Conventions { ties: stack, ..base },
        Algorithm::Dls | Algorithm::Iddfs => Conventions { prune_child: path, ties: stack, ..base },
        Algorithm::Ucs => Conventions { on_cheaper: Some(OnCheaper::Replace), ..base },
        Algorithm::AStar => Conventions {
            on_cheaper: Some(OnCheaper::Reopen),
            ties: Some(vec![Tie::H, Tie::Lifo]),
            ..base
        },
        Algorithm::IdaStar => Conventions {
            prune_child: Some(PruneChild::Parent),
            prune_pop: Some(PrunePop::Path),
            ..base
        },
        Algorithm::Rbfs | Algorithm::BranchAndBound => Conventions { prune_child: path, ..base },
        _ => base,
    }
}

/// The error for a key that `algorithm` would ignore.
pub(crate) fn not_taken(algorithm: Algorithm, key: &'static str) -> Error {
    let takers = Algorithm::ALL.iter().filter(|other| other.takes(key)).join(", ");
    Error::settings(
        key,
        format!("{algorithm} does not take {key}; remove it, or use one of: {takers}"),
    )
}

fn require(holds: bool, key: &'static str, message: impl FnOnce() -> String) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::settings(key, message())) }
}

impl Settings {
    /// Lowest first: the algorithm's defaults, the preset, the search's own keys.
    pub(crate) fn resolve(
        algorithm: Algorithm,
        preset: &Conventions,
        own: &Conventions,
    ) -> Result<Self, Error> {
        if let Some(key) = own.keys().find(|key| !algorithm.takes(key)) {
            return Err(not_taken(algorithm, key));
        }
        let keys = own
            .clone()
            .or(preset.clone().filter(|key| algorithm.takes(key)))
            .or(defaults(algorithm));
        let solutions = keys.solutions.unwrap_or(ONE_SOLUTION);
        // `Seen` would keep only one path to each goal.
        let usual_pruning =
            if solutions == ONE_SOLUTION { PruneChild::Seen } else { PruneChild::Path };
        let mut first_ties = keys.ties.unwrap_or_default();
        let last_tie = first_ties.pop_if(|tie| is_last(*tie)).unwrap_or(Tie::Fifo);
        let mut settings = Self {
            algorithm,
            goal_test: keys.goal_test.unwrap_or(GoalTest::Pop),
            prune_child: keys.prune_child.unwrap_or(usual_pruning),
            prune_pop: keys.prune_pop.unwrap_or(PrunePop::None),
            on_cheaper: keys.on_cheaper.unwrap_or(OnCheaper::Ignore),
            children: keys.children.unwrap_or(Children::Listed),
            first_ties,
            last_tie,
            close_goal: keys.close_goal.unwrap_or(false),
            first_limit: keys.first_limit.unwrap_or(0),
            beam_cut: keys.beam_cut.unwrap_or(BeamCut::Level),
            prune_equal: keys.prune_equal.unwrap_or(true),
            depth_limit: keys.depth_limit,
            beam_width: keys.beam_width,
            weight: keys.weight.unwrap_or(Decimal::ONE),
            solutions,
        };
        settings.check_numbers()?;
        settings.check_pruning()?;
        if !settings.on_cheaper_matters() {
            require(
                own.on_cheaper.is_none_or(|own| own == OnCheaper::Ignore),
                "on_cheaper",
                || {
                    let (asked, pruning) = (settings.on_cheaper, settings.prune_child);
                    format!(
                        "on_cheaper = \"{asked}\" does nothing with prune_child = \"{pruning}\"; \
                     remove it, or set prune_child = \"seen\""
                    )
                },
            )?;
            settings.on_cheaper = OnCheaper::Ignore;
        }
        settings.check_ties()?;
        Ok(settings)
    }

    fn check_numbers(&self) -> Result<(), Error> {
        let algorithm = self.algorithm;
        require(algorithm != Algorithm::Dls || self.depth_limit.is_some(), "depth_limit", || {
            "dls needs depth_limit; set it, as in depth_limit = 3, or use iddfs".into()
        })?;
        require(algorithm != Algorithm::Beam || self.beam_width.is_some(), "beam_width", || {
            "beam needs beam_width; set it, as in beam_width = 2".into()
        })?;
        require(self.beam_width != Some(0), "beam_width", || {
            "beam_width must be at least 1".into()
        })?;
        require(self.solutions != Solutions::First(0), "solutions", || {
            "solutions must be at least 1, or \"all\"".into()
        })?;
        require((Decimal::ZERO..Decimal::INFINITY).contains(&self.weight), "weight", || {
            "weight must be finite and at least 0; to order by h alone, use greedy".into()
        })?;
        require(self.first_limit <= 1, "first_limit", || "first_limit must be 0 or 1".into())?;
        require(
            self.depth_limit.is_none_or(|limit| limit >= self.first_limit),
            "depth_limit",
            || "depth_limit is below first_limit; raise it, or set first_limit = 0".into(),
        )
    }

    fn check_pruning(&self) -> Result<(), Error> {
        let algorithm = self.algorithm;
        let refusal = |key: &str, value: &str, choices: &str| {
            format!("{algorithm} does not take {key} = \"{value}\"; use {choices}")
        };
        if matches!(algorithm, Algorithm::IdaStar | Algorithm::BranchAndBound | Algorithm::Rbfs) {
            require(
                !matches!(self.prune_child, PruneChild::Seen | PruneChild::Closed),
                "prune_child",
                || {
                    refusal(
                        "prune_child",
                        self.prune_child.name(),
                        "\"path\", \"parent\" or \"none\", as it keeps no table",
                    )
                },
            )?;
            require(self.prune_pop != PrunePop::Closed, "prune_pop", || {
                refusal("prune_pop", "closed", "\"path\" or \"none\", as it keeps no table")
            })?;
        }
        if algorithm == Algorithm::Beam {
            require(self.prune_pop == PrunePop::None, "prune_pop", || {
                refusal("prune_pop", self.prune_pop.name(), "\"none\"")
            })?;
            require(self.on_cheaper == OnCheaper::Ignore, "on_cheaper", || {
                refusal("on_cheaper", self.on_cheaper.name(), "\"ignore\"")
            })?;
        }
        Ok(())
    }

    fn check_ties(&self) -> Result<(), Error> {
        require(
            self.first_ties.iter().all_unique() && !self.first_ties.iter().any(|&tie| is_last(tie)),
            "ties",
            || {
                "ties takes any of h, g and name, each once, and then one of fifo, lifo and heapq"
                    .into()
            },
        )?;
        if self.last_tie == Tie::Heapq {
            require(
                matches!(self.algorithm, Algorithm::Ucs | Algorithm::Greedy | Algorithm::AStar),
                "ties",
                || {
                    format!(
                        "heapq is for ucs, greedy and astar; with {}, end ties in fifo or lifo",
                        self.algorithm
                    )
                },
            )?;
            require(!self.replaces(), "ties", || {
                "heapq cannot replace a node on OPEN; set on_cheaper = \"push\" or \"ignore\", \
                 or end ties in fifo or lifo"
                    .into()
            })?;
        }
        Ok(())
    }

    fn on_cheaper_matters(&self) -> bool {
        self.prune_child == PruneChild::Seen
            || (self.keeps_table() && self.on_cheaper != OnCheaper::Replace)
    }

    /// Whether the pruning needs a table of states, rather than only the current path.
    pub(crate) fn keeps_table(&self) -> bool {
        matches!(self.prune_child, PruneChild::Seen | PruneChild::Closed)
            || self.prune_pop == PrunePop::Closed
    }

    /// Whether a cheaper child takes the place of its copy on OPEN.
    pub(crate) fn replaces(&self) -> bool {
        self.prune_child == PruneChild::Seen
            && matches!(self.on_cheaper, OnCheaper::Replace | OnCheaper::Reopen)
    }

    /// Whether a cheaper node gets past CLOSED.
    pub(crate) fn reopens(&self) -> bool {
        matches!(self.on_cheaper, OnCheaper::Reopen | OnCheaper::Push)
    }

    pub(crate) fn has_depth_limit(&self) -> bool {
        self.depth_limit.is_some() || self.algorithm == Algorithm::Iddfs
    }

    /// Whether the order of OPEN depends on the heuristic.
    pub(crate) fn needs_h(&self) -> bool {
        self.algorithm.is_informed() || self.first_ties.contains(&Tie::H)
    }

    /// The keys that the algorithm takes. Given as a search's own, they resolve to these settings.
    pub(crate) fn in_force(&self) -> Conventions {
        let all = Conventions {
            goal_test: Some(self.goal_test),
            prune_child: Some(self.prune_child),
            prune_pop: Some(self.prune_pop),
            on_cheaper: Some(self.on_cheaper),
            children: Some(self.children),
            ties: Some(self.first_ties.iter().copied().chain([self.last_tie]).collect()),
            close_goal: Some(self.close_goal),
            first_limit: Some(self.first_limit),
            beam_cut: Some(self.beam_cut),
            prune_equal: Some(self.prune_equal),
            depth_limit: self.depth_limit,
            beam_width: self.beam_width,
            weight: Some(self.weight).filter(|&weight| weight != Decimal::ONE),
            solutions: Some(self.solutions).filter(|&solutions| solutions != ONE_SOLUTION),
        };
        all.filter(|key| self.algorithm.takes(key))
    }

    /// What these settings forfeit or may do by surprise, each with its cure.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let algorithm = self.algorithm;
        let promises_cheapest = matches!(algorithm, Algorithm::Ucs | Algorithm::AStar);
        let is_stack =
            algorithm.is_depth_first() && self.first_ties.is_empty() && self.last_tie == Tie::Lifo;
        let mut warnings = Vec::new();
        if is_stack && self.children == Children::Alphabetical {
            warnings.push(
                "children = \"alphabetical\" on a stack visits the last letter first; \
                 to visit the first letter first, set ties = [\"name\"]"
                    .into(),
            );
        }
        if algorithm.is_depth_first()
            && self.has_depth_limit()
            && self.keeps_table()
            && !self.reopens()
        {
            warnings.push(
                "a state first met near the depth limit is not tried again from higher up, \
                 so a goal within the limit may be missed; set on_cheaper = \"reopen\""
                    .into(),
            );
        }
        if promises_cheapest && self.goal_test == GoalTest::Generation {
            warnings.push(format!(
                "with goal_test = \"generation\", {algorithm} may miss the cheapest path; set goal_test = \"pop\""
            ));
        }
        if promises_cheapest
            && self.prune_child == PruneChild::Seen
            && self.on_cheaper == OnCheaper::Ignore
        {
            let cure = match (self.last_tie, algorithm) {
                (Tie::Heapq, _) => OnCheaper::Push,
                (_, Algorithm::Ucs) => OnCheaper::Replace,
                _ => OnCheaper::Reopen,
            };
            warnings.push(format!(
                "with prune_child = \"seen\" and on_cheaper = \"ignore\", {algorithm} keeps the first path \
                 to a state and may miss the cheapest; set on_cheaper = \"{cure}\""
            ));
        }
        warnings
    }
}

/// Whether `tie` leaves nothing to a later rule.
fn is_last(tie: Tie) -> bool {
    matches!(tie, Tie::Fifo | Tie::Lifo | Tie::Heapq)
}
