//! Warnings about settings that run as asked, but lose a guarantee or may surprise.

use super::algorithms::Algorithm;
use super::conventions::{Children, GoalTest, OnCheaper, PruneChild, Settings, Solutions, Tie};

impl Settings {
    /// Each warning says what may go wrong, and how to fix it.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let algorithm = self.algorithm;
        let promises_cheapest = matches!(algorithm, Algorithm::Ucs | Algorithm::AStar);
        let is_stack = algorithm.is_depth_first() && self.ties == [Tie::Lifo];
        let reopens = matches!(self.on_cheaper, OnCheaper::Reopen | OnCheaper::Push);
        let mut warnings = Vec::new();
        if is_stack && self.children == Children::Alphabetical {
            warnings.push(
                "children = \"alphabetical\" on a stack visits the last letter first; \
                 to visit the first letter first, set ties = [\"name\"]"
                    .into(),
            );
        }
        if algorithm.is_depth_first() && self.has_depth_limit() && self.keeps_table() && !reopens {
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
            && (self.prune_child, self.on_cheaper) == (PruneChild::Seen, OnCheaper::Ignore)
        {
            let better = match (self.last_tie(), algorithm) {
                (Tie::Heapq, _) => OnCheaper::Push,
                (_, Algorithm::Ucs) => OnCheaper::Replace,
                _ => OnCheaper::Reopen,
            };
            warnings.push(format!(
                "with prune_child = \"seen\" and on_cheaper = \"ignore\", {algorithm} keeps the first path \
                 to a state and may miss the cheapest; set on_cheaper = \"{better}\""
            ));
        }
        let wants_several = matches!(self.solutions, Solutions::First(2..));
        if promises_cheapest && wants_several && !self.keeps_table() {
            warnings.push(format!(
                "to find several solutions, {algorithm} keeps every path to every state, which can take \
                 very much time and memory; for the cheapest paths, set algorithm = \"k-shortest\""
            ));
        }
        warnings
    }
}
