//! Our own engines at ten times the size, beside themselves at the usual size.

use search_core::{Algorithm, Search, problem};

use crate::Result;
use crate::measure::{Sample, Side};

/// `run` takes a factor of size. The small run is scaled up to the large one's size, so that a ratio
/// of 1 means the same time or memory for each state.
pub(crate) fn tenfold(side: Side, run: fn(u32) -> Result<Sample>) -> Result<Sample> {
    let (factor, scale) = if side == Side::Ours { (10, 1.0) } else { (1, 10.0) };
    let sample = run(factor)?;
    Ok(Sample {
        seconds: sample.seconds * scale,
        bytes: sample.bytes * scale,
        answer: Vec::new(),
        ..sample
    })
}

/// IDA* along a line of `factor` million steps, on which one can also turn back.
pub(crate) fn long_path(factor: u32) -> Result<Sample> {
    let length = factor * 1_000_000;
    let steps = |&at: &u32| [(at.saturating_sub(1), 1), (at + 1, 1)];
    let line = problem(0, steps, |&at| at == length).with_heuristic(|&at| length - at);
    let sample =
        Sample::of(|| Ok(vec![Search::new(Algorithm::IdaStar).run(&line)?.counts().visited]))?;
    Ok(sample.holding(length.into()))
}
