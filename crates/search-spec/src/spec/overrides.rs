//! Flags that override a spec. Each flag is a separate source, so that its errors can show it.

use itertools::Itertools;

use crate::input::error::Error;
use crate::input::forms::Name;
use crate::input::source::{COMMAND_LINE, Source, Span};
use crate::input::suggest::normalized_name;
use crate::input::syntax::{MAX_NESTING, too_deep};
use crate::input::value::{Entry, Kind, Table, Value};

/// The entry of `[search]` that `--key value` stands for.
pub(crate) fn search_entry(key: &str, value: &str) -> (String, Entry) {
    let flag = format!("--{}", key.replace('_', "-"));
    let source = Source::new(COMMAND_LINE, format!("{flag} {value}"));
    let span = source.span(flag.len() + 1..source.text().len());
    let value = if key == "name" { Value::text(value, &span) } else { Value::loose(&span) };
    (key.replace('-', "_"), Entry { key: source.span(0..flag.len()), value })
}

/// Applies `--set KEY=VALUE` to `[problem]`, creating any tables that are missing.
pub(crate) fn set(problem: &mut Value, assignment: &str) -> Result<(), Error> {
    const FLAG: &str = "--set ";
    let source = Source::new(COMMAND_LINE, format!("{FLAG}{assignment}"));
    let whole = source.span(FLAG.len()..source.text().len());
    let malformed = || {
        Error::new("expected KEY=VALUE")
            .spanning(&whole)
            .help("write, for instance, `--set start=A` or `--set random.seed=7`")
    };
    let (key, _) = whole.text().split_once('=').ok_or_else(malformed)?;
    let equals = FLAG.len() + key.len();
    let parts = key_parts(&source.span(FLAG.len()..equals));
    if parts.len() > MAX_NESTING {
        return Err(too_deep().spanning(&whole));
    }
    if parts.iter().any(|part| part.text().is_empty()) {
        return Err(malformed());
    }
    // The spec may spell the first key differently. Deeper keys may be names, where letter case matters.
    if let (Kind::Table(table), [first, ..]) = (&mut problem.kind, parts.as_slice())
        && let Some(written) =
            table.keys().position(|key| normalized_name(key) == normalized_name(first.text()))
    {
        let _ = table.replace_index(written, first.text().to_owned());
    }
    let is_undirected =
        problem.get("directed").is_some_and(|it| matches!(it.kind, Kind::Boolean(false)));
    let (mut target, mut rest) = (problem, parts.as_slice());
    while let [part, later @ ..] = rest {
        (target, rest) = match (&target.kind, later) {
            (Kind::List(_), [to]) if part.text().parse::<usize>().is_err() => {
                (cost_of_edge(target, [part, to], is_undirected)?, &[][..])
            }
            _ => (child(target, part)?, later),
        };
    }
    *target = Value::loose(&trimmed(&source.span(equals + 1..whole.range.end)));
    Ok(())
}

/// The place of the cost in the one item `[from, to]` or `[from, to, cost]` of a list with these ends.
fn cost_of_edge<'a>(
    list: &'a mut Value,
    ends: [&Span; 2],
    is_undirected: bool,
) -> Result<&'a mut Value, Error> {
    let [from, to] = ends.map(|end| end.text().trim_matches('"'));
    let has_ends = |edge: &Value| {
        let parsed = matches!(edge.kind, Kind::Unread).then(|| Value::loose(&edge.span));
        let Kind::List(items) = &parsed.as_ref().unwrap_or(edge).kind else { return false };
        let names = items.iter().take(2).filter_map(|it| it.read().ok()).map(|Name(name)| name);
        let names: Vec<String> = names.collect();
        names == [from, to] || is_undirected && names == [to, from]
    };
    let refusal = |count| {
        Error::new(format!("this list has {count} edges from `{from}` to `{to}`"))
            .spanning(ends[0])
            .help(
                "name an item by its place, numbered from 0: the first edge's cost is `edges.0.2`",
            )
    };
    let Kind::List(edges) = &mut list.kind else { return Err(refusal(0)) };
    let edge = edges.iter_mut().filter(|edge| has_ends(edge)).exactly_one();
    let edge = edge.map_err(|found| refusal(found.count()))?;
    if matches!(edge.kind, Kind::Unread) {
        *edge = Value::loose(&edge.span);
    }
    let Kind::List(items) = &mut edge.kind else { return Err(refusal(0)) };
    if items.len() == 2 {
        items.push(Value::text("", ends[1]));
    }
    Ok(&mut items[2])
}

/// The parts of a dotted key. A dot inside quotes is not a separator.
fn key_parts(key: &Span) -> Vec<Span> {
    let mut quoted = false;
    let mut start = key.range.start;
    let parts = key.text().split(|c| {
        quoted ^= c == '"';
        c == '.' && !quoted
    });
    parts
        .map(|part| {
            let span = key.source.span(start..start + part.len());
            start = span.range.end + 1;
            trimmed(&span)
        })
        .collect()
}

fn trimmed(span: &Span) -> Span {
    let start = span.range.end - span.text().trim_start().len();
    span.source.span(start..start + span.text().trim().len())
}

fn child<'a>(parent: &'a mut Value, part: &Span) -> Result<&'a mut Value, Error> {
    let key = part.text().trim_matches('"');
    if matches!(parent.kind, Kind::Unread) {
        *parent = Value::loose(&parent.span);
    }
    match &mut parent.kind {
        Kind::Table(table) => {
            let fresh = || Entry { key: part.clone(), value: Value::empty_table(part) };
            Ok(&mut Table::entry(table, key.to_owned()).or_insert_with(fresh).value)
        }
        Kind::List(items) => {
            let message = format!(
                "this list has {} items, numbered from 0, and none is `{key}`",
                items.len()
            );
            let item = key.parse().ok().and_then(|index: usize| items.get_mut(index));
            item.ok_or_else(|| Error::new(message).spanning(part))
        }
        _ => {
            Err(Error::new(format!("the part before `{key}` is a single value, so it has no keys"))
                .spanning(part))
        }
    }
}
