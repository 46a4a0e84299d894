//! Reading `FROM..TO` in a flag.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// Both ends are included, and one number stands for itself.
pub(crate) fn whole_range<T: FromStr + Ord>(text: &str) -> Result<RangeInclusive<T>, String> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    match [from, to.trim_start_matches('=')].map(|end| end.trim().parse::<T>().ok()) {
        [Some(from), Some(to)] if from <= to => Ok(from..=to),
        [Some(_), Some(_)] => Err("write the lower number first".to_owned()),
        _ => Err("write two whole numbers, as in 2..5".to_owned()),
    }
}
