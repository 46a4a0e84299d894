//! The average at a chance node, with Ballard's Star1 pruning.
//!
//! Every value lies in [L, U]. A child has the probability p, the children after it have r in all,
//! and those before it have added s to the average.
//!
//! ```text
//! for each child:
//!     v = search(child, max(L, (α − s − rU) / p), min(U, (β − s − rL) / p))
//!     s = s + p·v
//!     if s + rU ≤ α: return s + rU
//!     if s + rL ≥ β: return s + rL
//! return s
//! ```

use super::line::Value;
use super::window::{Pruning, Window};
use crate::cost::{Exact, Number};

pub(super) struct Average {
    /// Of each child, in the order of the search.
    probabilities: Vec<Exact>,
    /// How many children have been added.
    added: usize,
    /// r.
    remaining: Exact,
    /// s, or a tuple of such sums.
    sum: Value,
    /// rL and rU.
    least: Exact,
    most: Exact,
}

impl Average {
    /// The weights must be finite and above 0.
    pub(super) fn new(weights: &[Exact]) -> Self {
        let whole = weights.iter().fold(Exact::ZERO, |sum, weight| &sum + weight);
        Self {
            probabilities: weights.iter().map(|weight| weight / &whole).collect(),
            added: 0,
            remaining: Number::from(1).into(),
            sum: Value::Number(Exact::ZERO),
            least: Exact::ZERO,
            most: Exact::ZERO,
        }
    }

    pub(super) fn probabilities(&self) -> Vec<Number> {
        self.probabilities.iter().map(Exact::to_number).collect()
    }

    /// Goes on to the next child, and gives its window. `whole` is [L, U].
    pub(super) fn next_window(&mut self, own: &Window, whole: &Window) -> Window {
        let p = &self.probabilities[self.added];
        self.remaining = &self.remaining - p;
        (self.least, self.most) = if self.added + 1 == self.probabilities.len() {
            // Here 0 × ∞ is 0.
            (Exact::ZERO, Exact::ZERO)
        } else {
            (&self.remaining * &whole.alpha, &self.remaining * &whole.beta)
        };
        let Value::Number(s) = &self.sum else { return whole.clone() };
        let alpha = &(&(&own.alpha - s) - &self.most) / p;
        let beta = &(&(&own.beta - s) - &self.least) / p;
        Window {
            alpha: if alpha > whole.alpha { alpha } else { whole.alpha.clone() },
            beta: if beta < whole.beta { beta } else { whole.beta.clone() },
        }
    }

    /// Adds the value of that child, and gives the sum so far.
    pub(super) fn add(&mut self, child: &Value) -> Value {
        let p = &self.probabilities[self.added];
        self.added += 1;
        self.sum = match (&self.sum, child) {
            (Value::Number(s), Value::Number(v)) => Value::Number(s + &(p * v)),
            (Value::Tuple(sums), Value::Tuple(items)) => {
                Value::Tuple(sums.iter().zip(&**items).map(|(s, v)| s + &(p * v)).collect())
            }
            (_, Value::Tuple(items)) => Value::Tuple(items.iter().map(|v| p * v).collect()),
            (Value::Tuple(_), Value::Number(_)) => unreachable!("a game has one kind of value"),
        };
        self.sum.clone()
    }

    /// The bound to return now, if no values of the other children can bring the average into the window.
    pub(super) fn cut(&self, own: &Window, pruning: Pruning) -> Option<Exact> {
        let Value::Number(s) = &self.sum else { return None };
        let highest = s + &self.most;
        if pruning.at_most(&highest, &own.alpha) {
            return Some(highest);
        }
        Some(s + &self.least).filter(|lowest| pruning.at_most(&own.beta, lowest))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.probabilities)
    }
}
