//! α and β, and the comparison by which a search prunes.

use crate::cost::{Exact, Number};
use crate::settings::{Algorithm, Settings};

#[derive(Clone)]
pub(super) struct Window {
    pub(super) alpha: Exact,
    pub(super) beta: Exact,
}

impl Window {
    /// The root's window, which holds every value of the game.
    pub(super) fn whole(settings: &Settings) -> Self {
        let [low, high] = settings.value_range.unwrap_or([Number::NEG_INFINITY, Number::INFINITY]);
        Self { alpha: low.into(), beta: high.into() }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Pruning {
    Never,
    Strict,
    AlsoEqual,
}

impl Pruning {
    pub(super) fn of(settings: &Settings) -> Self {
        match settings.algorithm.base() {
            Algorithm::AlphaBeta if settings.prune_equal => Self::AlsoEqual,
            Algorithm::AlphaBeta => Self::Strict,
            _ => Self::Never,
        }
    }

    /// Whether `a ≤ b` in the sense that allows a cut.
    #[inline]
    pub(super) fn at_most(self, a: &Exact, b: &Exact) -> bool {
        match self {
            Self::Never => false,
            Self::Strict => a < b,
            Self::AlsoEqual => a <= b,
        }
    }
}
