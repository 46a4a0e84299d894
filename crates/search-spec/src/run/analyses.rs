//! Asking an instance for an audit, an exploration or its distances.

use search_core::internal::Kind;

use crate::analysis::audit::Audit;
use crate::analysis::distances::Distances;
use crate::analysis::explore::Exploration;
use crate::domain::instance::Instance;
use crate::erasure::space::Space;
use crate::input::error::Error;
use crate::spec::search::SearchSpec;

impl Instance {
    /// Tests the heuristic on every reachable state, as [`search_core::audit()`] does, within the
    /// limits of `search`.
    ///
    /// # Errors
    ///
    /// It is a game or a batch, a cost is out of range, or the domain raises a fault.
    pub fn audit(&self, search: &SearchSpec) -> Result<Audit, Error> {
        let limits = self.monitor.watching(search.limits.clone());
        let space = self.plain_space()?;
        let audit = self.monitor.activity.during(|| space.audit(&limits)).ok_or_else(|| {
            Error::new("a game has no heuristic to audit").help(
                "`explore` counts its positions, and `compare` runs each game algorithm on it",
            )
        })?;
        let mut audit = audit.map_err(|cause| self.failure(search, &cause))?;
        audit.warnings.splice(0..0, self.warnings.iter().cloned());
        Ok(audit)
    }

    /// Walks the whole reachable space and lists up to `list` optimal solutions, as
    /// [`search_core::explore()`] does, within the limits of `search` and on its `threads`.
    ///
    /// # Errors
    ///
    /// It is a batch, or a game of which a list is asked; a cost is out of range; or the domain
    /// raises a fault.
    pub fn explore(&self, search: &SearchSpec, list: usize) -> Result<Exploration, Error> {
        let space = self.plain_space()?;
        if space.is_game() && list > 0 {
            return Err(Error::new("a game has no optimal solutions to list")
                .help("`solve` shows the best sequence of moves"));
        }
        let limits = self.monitor.watching(search.limits.clone());
        let threads = search.conventions.threads;
        let found = self.monitor.activity.during(|| space.explore(&limits, list, threads));
        let mut found = found.map_err(|cause| self.failure(search, &cause))?;
        if space.is_game() {
            (found.is_game, found.optimal_cost, found.optimal_solutions) = (true, None, None);
        }
        found.warnings.splice(0..0, self.warnings.iter().cloned());
        Ok(found)
    }

    /// The space, unless its actions have several outcomes, which no analysis follows.
    fn plain_space(&self) -> Result<&dyn Space, Error> {
        let space = self.space()?;
        if let Some((Kind::AndOr, _)) = space.made_for() {
            return Err(Error::new(
                "this command needs paths, but here an action has several targets or outcomes",
            )
            .help("use `solve`, `trace` or `draw`, with the algorithm aostar or and-or"));
        }
        Ok(space)
    }
}

/// The cost from the start to each of the `most` nearest states, within the limits of `search`.
///
/// # Errors
///
/// The instance is a batch, a cost is out of range, or the domain raises a fault.
pub fn distances(
    instance: &Instance,
    search: &SearchSpec,
    most: usize,
) -> Result<Distances, Error> {
    let (space, limits) =
        (instance.plain_space()?, instance.monitor.watching(search.limits.clone()));
    let found = instance.monitor.activity.during(|| space.distances(&limits, most));
    let mut found = found.map_err(|cause| instance.failure(search, &cause))?;
    found.warnings.splice(0..0, instance.warnings.iter().cloned());
    Ok(found)
}
