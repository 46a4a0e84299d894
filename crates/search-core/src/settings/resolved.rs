//! From the keys that were given to the settings that an engine uses: defaults and refusals.

use itertools::Itertools;

use super::algorithms::Algorithm;
use super::conventions::{
    CONVENTIONS, Conventions, OnCheaper, PruneChild, PrunePop, SetBy, Settings, Solutions, Tie,
};
use super::value::Value;
use crate::cost::Decimal;
use crate::error::Error;

impl Algorithm {
    /// The error for a key that it would ignore.
    pub(crate) fn does_not_take(self, key: &'static str) -> Error {
        let others = Self::ALL.iter().filter(|other| other.takes(key)).join(", ");
        Error::settings(
            key,
            format!("{self} does not take {key}; remove it, or use one of: {others}"),
        )
    }

    /// The error for watching it, if it has no steps to show.
    pub(crate) fn cannot_be_watched(self) -> Error {
        let message = format!(
            "{self} has no steps to show, because it chooses its own method; \
             to see the steps of a search, use astar, ucs or bfs"
        );
        Error::settings("algorithm", message)
    }

    /// The error for using it on a game if it is for paths, or the other way round.
    pub(crate) fn wrong_kind(self) -> Error {
        let mismatch = if self.is_for_games() {
            "is for games, and this is a search for a path; use astar or bfs, for instance"
        } else {
            "searches for a path, and this is a game; use minimax or alphabeta"
        };
        Error::settings("algorithm", format!("{self} {mismatch}"))
    }
}

fn defaults(algorithm: Algorithm) -> Conventions {
    let mut keys = Conventions::default();
    for (key, value) in (algorithm.info().defaults)() {
        for convention in CONVENTIONS.iter().filter(|convention| convention.key == key) {
            (convention.set)(&mut keys, Some(&value));
        }
    }
    keys
}

/// Refuses a value that is out of its range, or that the algorithm's entry does not allow.
fn check_values(algorithm: Algorithm, keys: &Conventions) -> Result<(), Error> {
    let info = algorithm.info();
    for convention in CONVENTIONS {
        let (key, least, most) = (convention.key, convention.range.start(), convention.range.end());
        let only = info.only.iter().find(|(restricted, _)| *restricted == key);
        let message = match ((convention.get)(keys), only) {
            (None, _) if info.required_key == Some(key) => {
                let example = if key == "schedule" {
                    "{ start = 100, factor = 0.95, length = 200 }"
                } else {
                    "3"
                };
                format!("{algorithm} needs {key}; set it, as in {key} = {example}")
            }
            (Some(Value::Whole(number)), _) if number < *least => {
                format!("{key} must be at least {least}")
            }
            (Some(Value::Whole(number)), _) if number > *most => {
                format!("{key} must be from {least} to {most}")
            }
            (Some(Value::Name(name)), Some((_, names))) if !names.contains(&name) => {
                let names = names.iter().map(|name| format!("\"{name}\"")).join(" or ");
                let why = info.only_because;
                format!("{algorithm} does not take {key} = \"{name}\", as {why}; use {names}")
            }
            _ => continue,
        };
        return Err(Error::settings(key, message));
    }
    Ok(())
}

impl Settings {
    /// The algorithm with its defaults.
    pub(crate) fn of(algorithm: Algorithm) -> Self {
        Self::with_defaults(algorithm, defaults(algorithm))
    }

    /// The search's own keys come first, then the preset's, then the algorithm's defaults.
    pub(crate) fn resolve(
        algorithm: Algorithm,
        preset: &Conventions,
        own: &Conventions,
    ) -> Result<Self, Error> {
        let mut given = CONVENTIONS.iter().filter(|convention| (convention.get)(own).is_some());
        if let Some(convention) = given.find(|convention| !algorithm.takes(convention.key)) {
            return Err(algorithm.does_not_take(convention.key));
        }
        let preset = preset.clone().filter(|key| algorithm.takes(key));
        let mut keys = own.clone().or(preset).or(defaults(algorithm));
        check_values(algorithm, &keys)?;
        if keys.solutions.is_some_and(|solutions| solutions != Solutions::First(1)) {
            // `Seen` would keep only one path to each goal.
            keys.prune_child.get_or_insert(PruneChild::Path);
        }
        let mut settings = Self::with_defaults(algorithm, keys);
        if !settings.ties.last().is_some_and(|tie| tie.is_last()) {
            settings.ties.push(Tie::Fifo);
        }
        if own.on_cheaper.is_none() && !settings.on_cheaper_matters() {
            settings.on_cheaper = OnCheaper::Ignore;
        }
        match settings.contradiction().or_else(|| settings.wrong_game_number()) {
            Some((key, message)) => Err(Error::settings(key, message)),
            None => Ok(settings),
        }
    }

    /// A key whose value makes no sense beside the others, and how to fix that.
    fn contradiction(&self) -> Option<(&'static str, String)> {
        let Self { algorithm, on_cheaper, prune_child, .. } = *self;
        if let Some(found) = self.unusable_value() {
            return Some(found);
        }
        let (first_ties, is_heapq) = (self.first_ties(), self.last_tie() == Tie::Heapq);
        let (key, message) = if !(Decimal::ZERO..Decimal::INFINITY).contains(&self.weight) {
            ("weight", "weight must be finite and at least 0; to order by h alone, use greedy")
        } else if self.depth_limit.is_some_and(|limit| limit < self.first_limit) {
            ("depth_limit", "depth_limit is below first_limit; raise it, or set first_limit = 0")
        } else if on_cheaper != OnCheaper::Ignore && !self.on_cheaper_matters() {
            let message = format!(
                "on_cheaper = \"{on_cheaper}\" does nothing with prune_child = \"{prune_child}\"; \
                 remove it, or set prune_child = \"seen\""
            );
            return Some(("on_cheaper", message));
        } else if !first_ties.iter().all_unique() || first_ties.iter().any(|tie| tie.is_last()) {
            (
                "ties",
                "ties takes any of h, g, name and path, each once, and then one of fifo, lifo, heapq and random",
            )
        } else if is_heapq
            && ![Algorithm::Ucs, Algorithm::Greedy, Algorithm::AStar].contains(&algorithm)
        {
            let message = format!(
                "heapq is for ucs, greedy and astar; with {algorithm}, end ties in fifo or lifo"
            );
            return Some(("ties", message));
        } else if is_heapq && self.replaces() {
            let message = "heapq cannot replace a node on OPEN; set on_cheaper = \"push\" or \
                           \"ignore\", or end ties in fifo or lifo";
            ("ties", message)
        } else {
            return None;
        };
        Some((key, message.to_owned()))
    }

    /// A number among the keys of games that is out of its range.
    fn wrong_game_number(&self) -> Option<(&'static str, String)> {
        let is_mcts = self.algorithm == Algorithm::Mcts;
        let mut playouts = self.playouts.iter().flatten();
        let (key, message) = match self.value_range {
            _ if self.exploration.is_some_and(|c| !(0.0..f64::INFINITY).contains(&c)) => {
                ("exploration", "exploration must be finite and at least 0".to_owned())
            }
            _ if !playouts.clone().all(|result| result.is_finite()) => {
                ("playouts", "each result in playouts must be finite".to_owned())
            }
            Some([low, high]) if !(low < high || (low == high && !is_mcts)) => {
                ("value_range", "in value_range, the first number must be the lower one".to_owned())
            }
            Some([low, high]) if is_mcts && !(low.is_finite() && high.is_finite()) => {
                ("value_range", "mcts needs a finite value_range, or none".to_owned())
            }
            Some([low, high]) => {
                let odd = playouts.find(|&&result| result < low || result > high)?;
                ("playouts", format!("the result {odd} is outside value_range = [{low}, {high}]"))
            }
            None => return None,
        };
        Some((key, message))
    }

    /// The keys that the algorithm takes. Given as a search's own, they resolve to these settings.
    pub(crate) fn in_force(&self) -> Conventions {
        let mut keys = self.to_conventions().filter(|key| self.algorithm.takes(key));
        let usual = Self::with_defaults(self.algorithm, Conventions::default()).to_conventions();
        for convention in CONVENTIONS.iter().filter(|it| it.set_by == SetBy::Exercise) {
            if (convention.get)(&keys) == (convention.get)(&usual) {
                (convention.set)(&mut keys, None);
            }
        }
        keys
    }

    /// Any of `H`, `G`, `Name` and `Path`.
    pub(crate) fn first_ties(&self) -> &[Tie] {
        self.ties.split_last().map_or(&[], |(_, first)| first)
    }

    /// `Fifo`, `Lifo`, `Heapq` or `Random`.
    pub(crate) fn last_tie(&self) -> Tie {
        self.ties.last().copied().unwrap_or(Tie::Fifo)
    }

    fn on_cheaper_matters(&self) -> bool {
        self.prune_child == PruneChild::Seen
            || (self.keeps_table() && self.on_cheaper != OnCheaper::Replace)
    }

    /// Whether the pruning needs a table of states, rather than only the current path.
    pub(crate) fn keeps_table(&self) -> bool {
        self.prune_child == PruneChild::Seen || self.prunes_by_closed()
    }

    /// Whether the pruning asks which states are in CLOSED.
    pub(crate) fn prunes_by_closed(&self) -> bool {
        self.prune_child == PruneChild::Closed || self.prune_pop == PrunePop::Closed
    }

    /// Whether the pruning asks which states are on a node's path.
    pub(crate) fn prunes_by_path(&self) -> bool {
        self.prune_child == PruneChild::Path || self.prune_pop == PrunePop::Path
    }

    /// Whether a cheaper child takes the place of its copy on OPEN.
    fn replaces(&self) -> bool {
        self.prune_child == PruneChild::Seen
            && matches!(self.on_cheaper, OnCheaper::Replace | OnCheaper::Reopen)
    }

    /// Whether the engine itself calls the problem from several threads.
    pub(crate) fn shares_the_problem(&self) -> bool {
        self.algorithm == Algorithm::IdaStar && self.threads.is_some_and(|threads| threads > 1)
    }

    pub(crate) fn has_depth_limit(&self) -> bool {
        self.depth_limit.is_some() || self.algorithm == Algorithm::Iddfs
    }

    /// Whether the order of OPEN depends on the heuristic.
    pub(crate) fn needs_h(&self) -> bool {
        self.algorithm.is_informed() || self.ties.contains(&Tie::H)
    }
}

#[cfg(test)]
mod tests {
    use super::super::value::ValueKind;
    use super::*;

    #[test]
    fn the_table_of_algorithms_names_only_keys_and_values_that_exist() {
        let convention = |key| CONVENTIONS.iter().find(|it| it.key == key).expect(key);
        for &algorithm in Algorithm::ALL {
            let info = algorithm.info();
            assert!(!info.title.is_empty() && !info.summary.is_empty(), "{algorithm}");
            for key in algorithm.keys().chain(info.required_key) {
                assert!(key == "max_visits" || Conventions::KEYS.contains(&key), "{key}");
            }
            for (key, value) in (info.defaults)() {
                assert_eq!((convention(key).get)(&defaults(algorithm)), Some(value));
            }
            for (key, names) in info.only {
                let ValueKind::Name(known) = convention(key).kind else { panic!("{key}") };
                assert!(names.iter().all(|name| known.contains(name)), "{key}");
            }
        }
    }
}
