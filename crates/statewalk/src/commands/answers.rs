//! `check --answers`: marks the answers of a class against one search.

use std::io;
use std::path::Path;

use search_spec::{Error, Registry, Source};
use search_view::Format;

use crate::console::{Console, TableFormat};
use crate::exit::{Exit, Failure};
use crate::input::{Loaded, Overrides, STANDARD_INPUT};

pub(super) fn mark(
    spec: &Path,
    sheet: &Path,
    format: TableFormat,
    overrides: &Overrides,
    registry: &Registry,
    console: &Console,
) -> Result<Exit, Failure> {
    let sheet = match [spec, sheet].map(|path| path == Path::new(STANDARD_INPUT)) {
        [true, true] => Err(Error::new("the spec and the answers cannot both be standard input")),
        [_, true] => Source::from_reader("standard input", io::stdin().lock()),
        _ => Source::read(sheet),
    }?;
    let loaded = Loaded::new(overrides.read(spec, registry)?, console)?;
    let [search] = loaded.searches.as_slice() else {
        let count = loaded.searches.len();
        let error = Error::new(format!("marking needs one search, but this spec has {count}"));
        return Err(error.help("choose one with --algorithm, and --preset if needed").into());
    };
    let marks = loaded.spec.mark(&loaded.instance, search, &sheet)?;
    console.warn(&marks.warnings);
    let format = format.of_document();
    match format {
        None => marks.marks.iter().try_for_each(|mark| console.json(mark))?,
        Some(Format::Csv) => console.show_as(&search_view::marks_sheet(&marks), Format::Csv)?,
        Some(format) => {
            console.show_as(loaded.page().append(search_view::marks(&marks)), format)?;
        }
    }
    let passed = marks.marks.iter().filter(|mark| mark.passed).count();
    if matches!(format, None | Some(Format::Csv)) {
        if let Some(limit) = marks.stopped {
            console.note(&format!("stopped ({limit}): the remaining rows were not marked"));
        }
        console.note(&format!("{passed} passed, {} failed", marks.marks.len() - passed));
    }
    Ok(Exit::of(marks.stopped, passed == marks.marks.len()))
}
