//! The keys that make a spec an exercise: `points` in a search, and the table `[marking]`.

use search_core::{Algorithm, Decimal};

use crate::input::amount::Amount;
use crate::input::error::Error;
use crate::input::suggest::usual_spelling;
use crate::input::value::{Kind, Value, only_keys, repeated_key, unknown_key};
use crate::report::keys::{self, COUNT_PREFIX};

/// The most points for one answer. It keeps every sum of points far from an overflow.
const MOST_POINTS: u32 = 1_000_000;

/// How answers that are not right earn points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marking {
    /// Whether a wrong list earns points for the items from its start that are right.
    pub partial: bool,
    /// The share for an answer that is right under other conventions.
    pub other_convention: Decimal,
}

impl Marking {
    pub(crate) fn read(table: &Value) -> Result<Self, Error> {
        const KEYS: [&str; 2] = ["partial", "other_convention"];
        let mut table = table.clone();
        table.respell(&KEYS)?;
        only_keys(table.table()?, &KEYS)?;
        let mut marking = Self::default();
        if let Some(partial) = table.get("partial") {
            marking.partial = partial.read()?;
        }
        if let Some(share) = table.get("other_convention") {
            marking.other_convention = share.read::<Amount>()?.value();
            if !(Decimal::ZERO..=Decimal::ONE).contains(&marking.other_convention) {
                return Err(share
                    .error("`other_convention` must be between 0 and 1")
                    .help("it is a share of the points, so write 0.5 for half of them"));
            }
        }
        Ok(marking)
    }
}

/// Reads `points`: each key that is asked for, with what it is worth.
pub(crate) fn points(
    table: &Value,
    algorithm: Algorithm,
) -> Result<Vec<(&'static str, Decimal)>, Error> {
    let example = if algorithm.is_for_games() {
        "{ value = 1, pruned = 3 }"
    } else {
        "{ visited = 4, cost = 1 }"
    };
    let advise =
        |error: Error| error.help(format!("say what is asked, as in `points = {example}`"));
    let mut written = Vec::new();
    for (name, entry) in table.table().map_err(advise)? {
        match &entry.value.kind {
            // TOML reads `counts.expanded = 1` as a table inside the table.
            Kind::Table(counts) if usual_spelling(name, &["counts"]) == "counts" => {
                written
                    .extend(counts.iter().map(|(name, it)| (format!("{COUNT_PREFIX}{name}"), it)));
            }
            _ => written.push((name.clone(), entry)),
        }
    }
    let (known, mut points) = (keys::answers_of(algorithm), Vec::new());
    for (name, entry) in written {
        let spelled = known.iter().copied().find(|key| *key == usual_spelling(&name, &known));
        let count = || keys::count_key(usual_spelling(&name, &keys::count_names()));
        let key = spelled.or_else(|| count().filter(|key| known.contains(key)));
        let key = key.ok_or_else(|| unknown_key(&name, &known).spanning(&entry.key))?;
        let worth = entry.value.read::<Amount>()?.value();
        if !(Decimal::ZERO..=MOST_POINTS.into()).contains(&worth) {
            return Err(entry.value.error(format!("points must be between 0 and {MOST_POINTS}")));
        }
        if points.iter().any(|(other, _)| *other == key) {
            return Err(repeated_key(key).spanning(&entry.key));
        }
        points.push((key, worth));
    }
    if points.is_empty() {
        return Err(advise(table.error("`points` is empty")));
    }
    Ok(points)
}
