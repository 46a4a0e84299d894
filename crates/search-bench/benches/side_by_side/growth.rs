//! Our own engines at ten times the size, beside themselves at the usual size.

use search_core::{Algorithm, Search, problem};

use crate::Result;
use crate::measure::{Sample, Side};

/// `run` takes a side and a factor of size. The small run is scaled up to the large one's size, so
/// that a ratio of 1 means the same time or memory for each state.
///
/// The two sizes have different answers, so each is checked against the peer at its own size. The
/// peer runs after the measurement, and its time is not used.
pub(crate) fn tenfold(side: Side, run: fn(Side, u32) -> Result<Sample>) -> Result<Sample> {
    let (factor, scale) = if side == Side::Ours { (10, 1.0) } else { (1, 10.0) };
    let sample = run(Side::Ours, factor)?;
    sample.check_against(&run(Side::Peer, factor)?)?;
    Ok(Sample { seconds: sample.seconds * scale, bytes: sample.bytes * scale, ..sample })
}

/// IDA* along a line of `factor` million steps, on which one can also turn back. The answer is the
/// cost and the number of visits.
pub(crate) fn long_path(side: Side, factor: u32) -> Result<Sample> {
    let length = factor * 1_000_000;
    if side == Side::Peer {
        // The peer's IDA* recurses, and cannot go this deep. But the heuristic is exact, so one
        // iteration must visit each of the states from 0 to `length` once.
        return Sample::of(|| Ok(vec![length.into(), u64::from(length) + 1]));
    }
    let steps = |&at: &u32| [(at.saturating_sub(1), 1), (at + 1, 1)];
    let line = problem(0, steps, |&at| at == length).with_heuristic(|&at| length - at);
    let sample = Sample::of(|| {
        let outcome = Search::new(Algorithm::IdaStar).run(&line)?;
        let cost = outcome.solution().ok_or("the end of the line was not found")?.cost();
        Ok(vec![cost.into(), outcome.counts().visited])
    })?;
    Ok(sample.holding(length.into()))
}
