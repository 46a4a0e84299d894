//! The temperatures of annealing.

/// The temperatures of annealing, one for each proposal.
///
/// ```
/// use search_core::Schedule;
///
/// let halving = Schedule::Cooling { start: 8.0, factor: 0.5, length: 4 };
/// assert!(halving.temperatures().eq([8.0, 4.0, 2.0, 1.0]));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Schedule {
    /// These temperatures.
    Listed(Vec<f64>),
    /// A geometric series.
    Cooling {
        /// The first temperature.
        start: f64,
        /// What each temperature is multiplied by to give the next.
        factor: f64,
        /// The number of temperatures.
        length: u32,
    },
}

impl Schedule {
    /// The temperatures in order.
    pub fn temperatures(&self) -> impl Iterator<Item = f64> + use<> {
        let (listed, start, factor, length) = match *self {
            Self::Listed(ref listed) => (listed.clone(), 0.0, 0.0, 0),
            Self::Cooling { start, factor, length } => (Vec::new(), start, factor, length),
        };
        let cooled = std::iter::successors(Some(start), move |last| Some(last * factor));
        listed.into_iter().chain(cooled.take(length as usize))
    }

    /// Whether all its numbers are finite, and none is negative.
    pub(super) fn is_valid(&self) -> bool {
        let is_valid = |number: &f64| (0.0..f64::INFINITY).contains(number);
        match self {
            Self::Listed(listed) => listed.iter().all(is_valid),
            Self::Cooling { start, factor, .. } => is_valid(start) && is_valid(factor),
        }
    }
}
