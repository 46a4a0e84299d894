//! The lines of a file: comments, errors placed on a line, and progress.

use search_spec::{Context, Error, Source};

/// The number of edges between progress reports and checks of the limits.
const PROGRESS_INTERVAL: usize = 50_000;

/// What follows the mark of a comment, if the text begins with one.
pub(super) fn comment(text: &str) -> Option<&str> {
    text.strip_prefix(['#', '%']).or_else(|| text.strip_prefix("//"))
}

/// Places an error at a line, counted from 1.
pub(super) fn at_line(file: &Source, line: usize, error: Error) -> Error {
    let mut lengths = file.text().split_inclusive('\n').map(str::len);
    let start: usize = lengths.by_ref().take(line.saturating_sub(1)).sum();
    error.in_source(file, start..start + lengths.next().unwrap_or_default())
}

/// To be called for each edge. Now and then it reports the progress and checks the limits.
pub(super) fn report_progress(
    edges: usize,
    bytes: usize,
    file: &Source,
    context: &Context,
) -> Result<(), Error> {
    if edges == 0 || !edges.is_multiple_of(PROGRESS_INTERVAL) {
        return Ok(());
    }
    if context.monitor().is_cancelled() {
        return Err(Error::new(format!("interrupted after {edges} edges of `{}`", file.name())));
    }
    context.monitor().progress(&format!("{edges} edges read"));
    context.check_memory(bytes)
}
