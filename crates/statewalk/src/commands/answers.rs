//! `check --answers`: marks the answers of a class against one search.

use std::io;
use std::path::Path;

use search_spec::internal::choose_algorithm;
use search_spec::{Error, Registry, Source, Spec, algorithm_named};
use search_view::Format;

use crate::console::{Console, TableFormat};
use crate::exit::Exit;
use crate::input::{Loaded, Overrides};
use crate::output_file::STANDARD_STREAM;

pub(super) fn mark(
    spec: &Path,
    sheet: &Path,
    format: TableFormat,
    overrides: &Overrides,
    registry: &Registry,
    console: &Console,
) -> Result<Exit, Error> {
    console.protect(sheet)?;
    let sheet = match [spec, sheet].map(|path| path == Path::new(STANDARD_STREAM)) {
        [true, true] => Err(Error::new("the spec and the answers cannot both be standard input")),
        [_, true] => Source::from_reader("standard input", io::stdin().lock()),
        _ => Source::read(sheet),
    }?;
    let spec =
        with_search_flags(overrides.read_chosen(spec, registry, console)?, overrides, console)?;
    let loaded = Loaded::new(spec, console)?;
    let [search] = loaded.searches.as_slice() else {
        let count = loaded.searches.len();
        let error = Error::new(format!("marking needs one search, but there are {count}"));
        let help = "choose one with --search and its name or number, or with --algorithm";
        return Err(error.help(help));
    };
    // A search that names no algorithm is chosen before it is known whether the problem is a game.
    if let Some(asked) = overrides.search.algorithm()
        && algorithm_named(asked)? != search.algorithm()
    {
        return Err(Error::new(format!("{asked} does not apply to this problem")));
    }
    let marks = loaded.spec.mark(&loaded.instance, search, &sheet)?;
    console.warn(&marks.warnings);
    let format = format.of_document(console);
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

/// Here `--algorithm` chooses the spec's own search, with its preset and keys, if there is one.
fn with_search_flags(
    mut spec: Spec,
    overrides: &Overrides,
    console: &Console,
) -> Result<Spec, Error> {
    let flags = &overrides.search;
    let mut is_new_search = false;
    // An unknown name becomes a new search, whose error then shows the flag.
    if let Some(name) = flags.algorithm() {
        let count = algorithm_named(name).ok().map(|it| choose_algorithm(&mut spec, it));
        match (count, &overrides.which) {
            (Some(0), Some(which)) => {
                return Err(Error::new(format!("the search `{which}` does not use {name}"))
                    .help("give either --search or --algorithm"));
            }
            (Some(0), None) if !flags.has_other_keys() => console.warn([format!(
                "the spec has no {name} search, so the default conventions are used; --preset chooses others"
            )]),
            _ => {}
        }
        is_new_search = count.is_none_or(|count| count == 0 || count > 1 && flags.has_other_keys());
    }
    spec.override_searches(flags.pairs().filter(|(key, _)| is_new_search || *key != "algorithm"));
    Ok(spec)
}
