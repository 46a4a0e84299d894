//! The time and the peak memory of one run.

use std::fs;

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

use crate::Result;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Side {
    Ours,
    Peer,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Sample {
    /// CPU time of all threads, the kernel's included. Other load disturbs it less than the clock.
    pub(crate) seconds: f64,
    /// How far the resident memory rose. Zero where the system does not say.
    pub(crate) bytes: f64,
    /// The most states that one search held, where memory is of interest.
    pub(crate) states: Option<f64>,
    /// Costs or counts on which the two sides must agree.
    pub(crate) answer: Vec<u64>,
}

impl Sample {
    /// Measures `work`, which gives the answer.
    pub(crate) fn of(work: impl FnOnce() -> Result<Vec<u64>>) -> Result<Self> {
        // On Linux, this forgets the peak that setting up had reached.
        let before = fs::write("/proc/self/clear_refs", "5").ok().and_then(|()| peak_bytes());
        let clock = ProcessTime::now();
        let answer = work()?;
        let seconds = clock.elapsed().as_secs_f64();
        let bytes = before.zip(peak_bytes()).map_or(0.0, |(before, after)| after - before);
        Ok(Self { seconds, bytes, states: None, answer })
    }

    /// Fails unless both samples have an answer, and it is the same one.
    pub(crate) fn check_against(&self, peer: &Self) -> Result<()> {
        if self.answer.is_empty() || self.answer != peer.answer {
            let (ours, peer) = (&self.answer, &peer.answer);
            return Err(format!("we answer {ours:?}, and the peer {peer:?}").into());
        }
        Ok(())
    }

    #[expect(clippy::cast_precision_loss, reason = "only for a figure")]
    pub(crate) fn holding(self, states: u64) -> Self {
        Self { states: Some(states as f64), ..self }
    }
}

fn peak_bytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kib: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kib * 1024.0)
}
