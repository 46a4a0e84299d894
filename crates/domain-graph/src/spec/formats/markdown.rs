//! A graph that was copied from Markdown, as a table or between code fences.

use itertools::Itertools;
use search_spec::{Context, Source};

/// The graph alone on the same lines, or `None` if the file is not Markdown.
pub(super) fn plain(file: &Source, context: &mut Context) -> Option<Source> {
    if !file.text().contains('`') && !file.text().contains('|') {
        return None;
    }
    let lines = file.text().lines().map(str::trim);
    let (what, kept, rule) = if let Some(fences) = fences(file.text()) {
        let rule = lines.clone().positions(is_rule).exactly_one().ok();
        ("code block", fences.0 + 1..fences.1, rule)
    } else {
        let rule = lines.clone().positions(is_rule).exactly_one().ok()?;
        let rows = lines.clone().skip(rule).take_while(|line| line.contains('|')).count();
        ("table", rule.checked_sub(1)?..rule + rows, Some(rule))
    };
    let is_left_out =
        |(at, line): (usize, &str)| !kept.contains(&at) && !line.is_empty() && !is_fence(line);
    if lines.clone().enumerate().any(is_left_out) {
        context.warn(format!("only the Markdown {what} in `{}` is read", file.name()));
    }
    let mut rows = lines.enumerate().map(|(at, line)| match rule {
        _ if !kept.contains(&at) || rule == Some(at) => String::new(),
        Some(_) => cells(line).map(|cell| cell.trim().trim_matches(['*', '`'])).join("\t"),
        None => line.to_owned(),
    });
    Some(Source::new(file.name(), rows.join("\n")))
}

/// The lines of the two fences, if there is exactly one code block.
fn fences(text: &str) -> Option<(usize, usize)> {
    text.contains("```").then(|| text.lines().positions(is_fence).collect_tuple())?
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// Whether this is the line below the header of a table, such as `|---|:-:|`.
fn is_rule(line: &str) -> bool {
    line.chars().all(|c| "|-: ".contains(c))
        && line.contains('|')
        && line.contains("--")
        && cells(line).all(|cell| cell.contains('-'))
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    let line = line.strip_prefix('|').unwrap_or(line);
    line.strip_suffix('|').unwrap_or(line).split('|')
}
