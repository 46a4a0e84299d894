//! What local, AND-OR and online search refuse, and the problems that only they can solve.

use itertools::Itertools;

use super::algorithms::{Algorithm, Kind};
use super::conventions::{Settings, Tie};
use super::key_types::{Starts, Trials};
use crate::error::Error;

impl Algorithm {
    /// Refuses a problem whose actions have several outcomes, unless this algorithm solves those.
    pub(crate) fn check_outcomes(self, has_outcomes: bool) -> Result<(), Error> {
        let solves = |algorithm: &Self| algorithm.info().kind == Kind::AndOr;
        if !has_outcomes || solves(&self) {
            return Ok(());
        }
        let others = Self::ALL.iter().copied().filter(solves).join(" or ");
        let message = format!(
            "{self} cannot solve a problem in which an action has several targets or outcomes; \
             use {others}"
        );
        Err(Error::settings("algorithm", message))
    }
}

impl Settings {
    /// A key of these algorithms whose value makes no sense, and how to fix that.
    pub(super) fn unusable_value(&self) -> Option<(&'static str, String)> {
        let algorithm = self.algorithm;
        let mut numbers = self.random_numbers.iter().flatten();
        Some(if self.ties.contains(&Tie::Random) && !algorithm.takes("random_numbers") {
            let takes = |other: &&Algorithm| other.takes("random_numbers") && other.takes("ties");
            let others = Algorithm::ALL.iter().filter(takes).join(", ");
            let message = format!(
                "{algorithm} does not break ties at random; end ties in fifo or lifo, or use one \
                 of: {others}"
            );
            ("ties", message)
        } else if self.ties.contains(&Tie::Path)
            && matches!(algorithm, Algorithm::LocalBeam | Algorithm::AoStar)
        {
            ("ties", format!("{algorithm} does not compare paths; break its ties by name instead"))
        } else if self.trials == Trials::Converge && algorithm != Algorithm::LrtaStar {
            let message = format!(
                "trials = \"converge\" is for lrtastar; give {algorithm} a number of trials"
            );
            ("trials", message)
        } else if matches!(&self.starts, Some(Starts::Labels(labels)) if labels.is_empty()) {
            let message =
                "the list of starts is empty; name a state, or write \"random\" or \"all\"";
            ("starts", message.to_owned())
        } else if let Some(odd) = numbers.find(|number| !(0.0..1.0).contains(&number.to_f64())) {
            (
                "random_numbers",
                format!("a random number must be at least 0 and below 1, and {odd} is not"),
            )
        } else if self.schedule.as_ref().is_some_and(|schedule| !schedule.is_valid()) {
            ("schedule", "the numbers of a schedule must be finite and at least 0".to_owned())
        } else {
            return None;
        })
    }
}
