//! The random choices of a run, from its seed or from the numbers that it was given.

use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::error::{Error, Halt};
use crate::settings::Settings;

/// Makes up for the rounding of a decimal such as 0.29, whose float times 100 is just below 29.
const ROUNDING: f64 = 1e-12;

pub(crate) struct Chance {
    generator: Pcg32,
    /// The key `random_numbers`.
    given: Option<Vec<f64>>,
    used: usize,
}

impl Chance {
    pub(crate) fn new(settings: &Settings) -> Self {
        let given = settings.random_numbers.as_ref();
        let given = given.map(|numbers| numbers.iter().map(|number| number.to_f64()).collect());
        Self { generator: Pcg32::new(settings.seed, 0), given, used: 0 }
    }

    /// A number from 0 up to 1.
    pub(crate) fn uniform(&mut self) -> Result<f64, Halt> {
        let Some(given) = &self.given else { return Ok(self.seeded()) };
        self.used += 1;
        given.get(self.used - 1).copied().ok_or_else(|| {
            let message = format!(
                "the search needs more than the {} in random_numbers; add some, or remove the key \
                 to use the seed",
                given.len()
            );
            Error::settings("random_numbers", message).into()
        })
    }

    /// The place of one of `count` items. No number is drawn if there is no choice.
    pub(crate) fn pick(&mut self, count: usize) -> Result<usize, Halt> {
        Ok(if count > 1 { place(self.uniform()?, count) } else { 0 })
    }

    /// The same, but always from the seed.
    pub(crate) fn pick_by_seed(&mut self, count: usize) -> usize {
        if count > 1 { place(self.seeded(), count) } else { 0 }
    }

    #[expect(clippy::cast_precision_loss, reason = "53 bits fit exactly")]
    fn seeded(&mut self) -> f64 {
        (self.generator.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// ⌊`uniform` × `count`⌋.
#[expect(
    clippy::cast_precision_loss,
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "the product lies from 0 to `count`, and is to be rounded down"
)]
fn place(uniform: f64, count: usize) -> usize {
    ((uniform * count as f64 + ROUNDING) as usize).min(count - 1)
}

#[cfg(test)]
mod tests {
    use super::place;

    #[test]
    fn a_decimal_picks_the_item_that_exact_arithmetic_gives() {
        for count in 1..=200 {
            for thousandths in 0..1000_u16 {
                let exact = usize::from(thousandths) * count / 1000;
                assert_eq!(place(f64::from(thousandths) / 1000.0, count), exact);
            }
        }
    }
}
