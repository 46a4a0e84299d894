//! Edges written as `A->B (2)`, `A->B,2` or `('A', 'B', 2)`, turned into rows of cells on the same lines.

use itertools::Itertools;
use search_spec::Source;

use super::lines::comment;
use super::quantity::is_quantity;

/// An arrow comes before those that are a part of it.
const ARROWS: [&str; 8] = ["<-->", "<->", "-->", "->", "=>", "--", "↔", "→"];

/// The last line may be one of these.
const END_MARKS: [&str; 3] = ["end", "end of input", "eof"];

/// The file as plain rows, or `None` if it has them already.
pub(super) fn as_rows(file: &Source) -> Option<Source> {
    let (above, last) = file.text().trim_end().rsplit_once('\n').unwrap_or_default();
    let has_end = END_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(last.trim()));
    let text = if has_end { above } else { file.text() };
    let rewrite = |row_of: fn(&str) -> Option<String>| {
        let row = |line: &str| match line.trim() {
            "" | "[" | "]" => Some(String::new()),
            line if comment(line).is_some() => Some(String::new()),
            line => row_of(line),
        };
        text.lines().map(row).collect::<Option<Vec<_>>>().map(|rows| rows.join("\n"))
    };
    let rows = rewrite(from_tuple).or_else(|| rewrite(from_arrow));
    rows.or_else(|| has_end.then(|| text.to_owned())).map(|rows| Source::new(file.name(), rows))
}

fn from_tuple(line: &str) -> Option<String> {
    let tuple = line.trim_start_matches('[').trim_end_matches([',', ';', ']']);
    let cells = tuple.strip_prefix('(')?.strip_suffix(')').filter(|it| !it.contains('('))?;
    let row = format!(",{cells},").replace(", '", ",'").replace(",'", ",\"").replace("',", "\",");
    Some(row[1..row.len() - 1].to_owned())
}

fn from_arrow(line: &str) -> Option<String> {
    let arrow = ARROWS.into_iter().find(|arrow| line.contains(arrow))?;
    let (from, rest) = line.trim_end_matches(';').split(arrow).collect_tuple()?;
    let in_brackets = rest.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    let in_square_brackets = rest.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    let in_square_brackets = in_square_brackets.map(|(to, inner)| {
        let value = ["weight", "cost", "label"].iter().find_map(|key| inner.strip_prefix(key));
        (to, value.map_or(inner, |it| it.trim_matches([' ', '=', ':', '"'])))
    });
    // `1 -> 2,3` may list two children, and `A -> B 1,5` has a decimal comma.
    let after_comma = rest.split_once(',').map(|(to, cost)| (to, cost.trim()));
    let after_comma =
        after_comma.filter(|(to, _)| !to.split([' ', ':', '(', '[']).any(is_quantity));
    let after_colon =
        rest.split_once(':').filter(|(to, _)| !to.trim().contains(' ') && !from.contains(':'));
    let (to, cost) = [in_brackets, in_square_brackets, after_comma, after_colon]
        .into_iter()
        .flatten()
        .find(|(_, cost)| is_quantity(cost.trim()))
        .unwrap_or((rest, ""));
    let has_cells = from.contains([',', ';', '\t', '|']) || from.matches('"').count() == 1;
    (!has_cells).then(|| format!("{} {arrow} {} {cost}", from.trim(), to.trim()))
}
