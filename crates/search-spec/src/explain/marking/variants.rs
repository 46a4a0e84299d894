//! The specs that a class answered, and the names by which a sheet refers to them and their searches.

use itertools::Itertools;
use search_core::Decimal;

use crate::domain::instance::Instance;
use crate::input::error::Error;
use crate::input::suggest::normalized_name;
use crate::settings::search_keys;
use crate::spec::choice::search_number;
use crate::spec::document::Spec;
use crate::spec::exercise::Marking;
use crate::spec::search::SearchSpec;

/// One spec of an exam.
#[derive(Clone, Copy, Debug)]
pub struct Variant<'a> {
    /// What the column `variant` calls it. `None` if it is the only spec, and every row answers it.
    pub name: Option<&'a str>,
    /// The spec.
    pub spec: &'a Spec,
    /// Its problem.
    pub instance: &'a Instance,
    /// The searches that the answers are compared with. There is at least one.
    pub searches: &'a [SearchSpec],
}

impl Variant<'_> {
    /// Its `[marking]`.
    pub fn marking(&self) -> Option<Marking> {
        self.spec.marking
    }

    /// The name of the search at this index, or else its number.
    pub(super) fn label(&self, index: usize) -> String {
        let name = self.searches[index].name.clone();
        name.unwrap_or_else(|| search_number(self.spec, index).to_string())
    }

    /// The one search with this name, or else this number from 1, or else this algorithm.
    pub(super) fn search(&self, name: &str) -> Option<usize> {
        let (wanted, algorithm) = (normalized_name(name), search_keys::algorithm(name).ok());
        let only = |fits: &dyn Fn(usize) -> bool| {
            (0..self.searches.len()).filter(|&index| fits(index)).exactly_one().ok()
        };
        only(&|index| self.searches[index].name() == Some(name))
            .or_else(|| only(&|index| normalized_name(&self.label(index)) == wanted))
            .or_else(|| only(&|index| name.parse() == Ok(search_number(self.spec, index))))
            .or_else(|| only(&|index| Some(self.searches[index].algorithm) == algorithm))
    }

    /// Whether this is a search of the file that is not among the chosen ones.
    pub(super) fn has_left_out(&self, name: &str) -> bool {
        self.spec.left_out.iter().any(|it| normalized_name(it) == normalized_name(name))
    }
}

/// What the search's `points` give for this key, if they ask for it.
pub(super) fn points_for(search: &SearchSpec, key: &str) -> Option<Decimal> {
    search.points.iter().find(|(asked, _)| *asked == key).map(|&(_, worth)| worth)
}

/// The variant that a cell names. A spreadsheet turns `01` into `1`, so numbers are compared by value.
pub(super) fn find(variants: &[Variant<'_>], cell: &str) -> Result<usize, Error> {
    let typed = cell.trim_start_matches('\'').trim_end_matches(".toml");
    if typed.is_empty() {
        return Err(Error::new("this row names no variant"));
    }
    let names = || variants.iter().map(|variant| variant.name.unwrap_or_default());
    let number = |text: &str| text.trim_end_matches(".0").parse::<u64>().ok();
    let is_alike = |name: &str| {
        normalized_name(name) == normalized_name(typed)
            || number(name).is_some_and(|it| Some(it) == number(typed))
    };
    let exact = names().positions(|name| name == typed).collect_vec();
    let found = if exact.is_empty() { names().positions(is_alike).collect() } else { exact };
    match found.as_slice() {
        [one] => Ok(*one),
        [] => Err(Error::new(format!("there is no variant `{cell}`"))),
        _ => Err(Error::new(format!("several files may be the variant `{cell}`"))),
    }
}
