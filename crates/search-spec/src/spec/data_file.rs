//! A data file that is given in place of a spec, and the choice of the domain that reads it.

use std::path::Path;

use crate::domain::registry::{DomainInfo, Registry};
use crate::formats::sample::{SAMPLE_BYTES, Sample};
use crate::formats::table::{FORMATS, Format};
use crate::input::error::Error;
use crate::input::reading::beginning_of;
use crate::input::value::Value;

/// Files with these extensions are data, unless they plainly hold a spec.
const TEXT_EXTENSIONS: [&str; 7] = ["txt", "csv", "tsv", "dat", "in", "maze", "mtx"];

#[derive(Clone, Debug)]
pub(super) struct DataFile {
    sample: Sample,
    registry: Registry,
}

impl DataFile {
    /// `None` if the file is to be read as a spec.
    pub(super) fn at(path: &Path, registry: &Registry) -> Option<Self> {
        let text = beginning_of(path, SAMPLE_BYTES)?;
        let sample = Sample::new(path, &text);
        let is_data = TEXT_EXTENSIONS
            .iter()
            .any(|it| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(it)))
            || sample.is_markdown
            || Format::by_extension(&sample).is_some()
            // Almost any text fits the rules of these two.
            || Format::of(&sample, |name| !["maze", "edge-list"].contains(&name)).is_some()
            || (text.contains(|c: char| !c.is_whitespace()) && !text.contains(['=', ':']));
        (is_data && !sample.is_spec()).then(|| Self { sample, registry: registry.clone() })
    }

    /// The domain that reads the file, given these keys of `[problem]`.
    pub(super) fn domain(&mut self, problem: &Value) -> Result<Option<DomainInfo>, Error> {
        self.sample.note_keys(problem);
        let reader = |name: &str| self.registry.for_format(name);
        let format = match problem.get("format") {
            Some(given) => {
                let name: String = given.read()?;
                let known = FORMATS.iter().map(|it| it.name).filter(|name| reader(name).is_some());
                let format = Format::named(&name).filter(|it| reader(it.name).is_some());
                let unknown =
                    || given.error(format!("unknown format `{name}`")).suggest(&name, known);
                Some(format.ok_or_else(unknown)?)
            }
            // The extension decides even for a format that no domain reads.
            None => Format::by_extension(&self.sample)
                .or_else(|| Format::of(&self.sample, |name| reader(name).is_some())),
        };
        Ok(format.and_then(|format| reader(format.name)).copied())
    }
}

/// An error that says what the file is, if it is of a kind that no domain reads.
pub(super) fn unreadable_kind(path: &Path) -> Option<Error> {
    let sample = Sample::new(path, &beginning_of(path, SAMPLE_BYTES)?);
    Format::of(&sample, |_| !sample.is_spec())?.refusal(&path.display().to_string())
}
