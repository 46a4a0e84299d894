//! The engines, and the choice among them.

mod bidirectional;
mod children;
mod deepening;
mod depth_first;
mod hill_climbing;
mod minimax;
mod open_closed;
mod path_set;
mod rbfs;
mod run;
mod trail;
mod watcher;

pub(crate) use minimax::play;
use run::Run;
use watcher::Watcher;

use crate::algorithm::Algorithm;
use crate::error::Error;
use crate::limits::{Deadline, Limits};
use crate::observer::Observer;
use crate::problem::{OutcomeOf, Problem};
use crate::settings::Settings;
use crate::store::Scratch;

/// Runs the engine that the settings call for.
pub(crate) fn solve<P: Problem>(
    problem: &P,
    settings: &Settings,
    limits: &Limits,
    keep_closest: bool,
    scratch: Option<&mut Scratch>,
    observer: Option<&mut dyn Observer<P>>,
) -> Result<OutcomeOf<P>, Error> {
    let deadline = Deadline::start(limits);
    let watcher = observer.map(|observer| Watcher::new(observer));
    let mut run = Run::new(problem, settings, limits, &deadline, keep_closest, watcher);
    let end = match settings.algorithm {
        Algorithm::Iddfs => deepening::by_depth(&mut run, scratch),
        Algorithm::IdaStar => deepening::by_f(&mut run),
        Algorithm::Rbfs => rbfs::search(&mut run),
        Algorithm::HillClimbing => hill_climbing::search(&mut run),
        Algorithm::Bidirectional => bidirectional::search(&mut run),
        _ => deepening::sweep(&mut run, scratch, settings.depth_limit),
    };
    run.finish(end)
}
