//! `check --answers`: marks the answers of a class against a spec, or against a folder of variants.

use std::io;
use std::path::{Path, PathBuf};

use search_exercises::internal::Gradebook;
use search_spec::internal::{Variant, choose_algorithm};
use search_spec::{Error, Registry, Source, Spec, algorithm_named};
use search_view::{Document, Format};

use super::folder::files_in;
use crate::console::{Console, TableFormat};
use crate::exit::Exit;
use crate::input::{Loaded, Overrides};
use crate::output_file::STANDARD_STREAM;
use crate::watchdog::Watchdog;

pub(super) fn mark(
    paths: &[PathBuf],
    sheet: &Path,
    format: TableFormat,
    overrides: &Overrides,
    registry: &Registry,
    console: &Console,
) -> Result<Exit, Error> {
    console.protect(sheet)?;
    let is_piped = |path: &Path| path == Path::new(STANDARD_STREAM);
    let sheet = match (paths.iter().any(|path| is_piped(path)), is_piped(sheet)) {
        (true, true) => Err(Error::new("the spec and the answers cannot both be standard input")),
        (_, true) => Source::from_reader("standard input", io::stdin().lock()),
        _ => Source::read(sheet),
    }?;
    let has_variants = !matches!(paths, [one] if !one.is_dir());
    let mut specs = Vec::new();
    for file in paths.iter().flat_map(|path| files_in(path, console)) {
        if let Some(error) = file.error {
            return Err(error);
        }
        let name = file.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = name.trim_end_matches(".toml").to_owned();
        specs.push((name, load(&file.path, overrides, registry, console)?));
    }
    let variants = specs.iter().map(|(name, Loaded { spec, instance, searches, .. })| Variant {
        name: has_variants.then_some(name.as_str()),
        spec,
        instance,
        searches,
    });
    let book = Gradebook::new(&variants.collect::<Vec<_>>(), &sheet)?;
    let searches: Vec<_> = specs.iter().flat_map(|(_, it)| it.searches.clone()).collect();
    let _watchdog = Watchdog::formatting(&searches, console);
    let marks = &book.marks;
    console.warn(&marks.warnings);
    let format = format.of_document(console);
    match format {
        None => book.json_lines().try_for_each(|line| console.json(&line))?,
        Some(Format::Csv) => console.show_as(&book.spreadsheet(), Format::Csv)?,
        Some(format) => {
            let mut page = if has_variants { Document::new() } else { specs[0].1.page() };
            console.show_as(page.append(book.page()), format)?;
        }
    }
    let passed = marks.marks.iter().filter(|mark| mark.passed).count();
    if matches!(format, None | Some(Format::Csv)) {
        if book.is_exam {
            console.note(book.summary().render(Format::TEXT).trim_end());
        }
        if let Some(limit) = marks.stopped {
            console.note(&format!("stopped ({limit}): the remaining rows were not marked"));
        }
        console.note(&format!("{passed} passed, {} failed", marks.marks.len() - passed));
    }
    Ok(Exit::of(marks.stopped, passed == marks.marks.len()))
}

fn load(
    path: &Path,
    overrides: &Overrides,
    registry: &Registry,
    console: &Console,
) -> Result<Loaded, Error> {
    let spec = overrides.read_chosen(path, registry, console)?;
    let loaded = Loaded::new(with_search_flags(spec, overrides, console)?, console)?;
    // A search that names no algorithm is chosen before it is known whether the problem is a game.
    if let Some(asked) = overrides.search.algorithm()
        && algorithm_named(asked)? != loaded.searches[0].algorithm()
    {
        return Err(Error::new(format!("{asked} does not apply to this problem")));
    }
    Ok(loaded)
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
