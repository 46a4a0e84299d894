//! Hints for common mistakes in TOML.

use super::source::Line;

/// Characters that come from a word processor or an input method, and what TOML wants for them.
const LOOKALIKES: [(char, &str); 13] = [
    ('，', ","),
    ('、', ","),
    ('＝', "="),
    ('［', "["),
    ('］', "]"),
    ('【', "["),
    ('】', "]"),
    ('｛', "{"),
    ('｝', "}"),
    ('＃', "#"),
    ('−', "-"),
    ('–', "-"),
    ('∞', "inf"),
];

/// How to fix the line on which the parser gave this message. `above` is the line before it.
pub(crate) fn hint(message: &str, line: &Line<'_>, above: &str) -> Option<String> {
    let code = outside_strings(line.text);
    if message.contains("duplicate key") {
        return Some(
            "give each key once; for several searches, write `[[search]]` above each".into(),
        );
    }
    if message.contains("leading zero") {
        return Some(
            "remove the 0 from a number, or put digits that must keep it in quotes".into(),
        );
    }
    if message.contains("escape") || message.contains("unicode") {
        let hint =
            r"a backslash starts an escape: write `/` or `\\`, or put the text in 'single quotes'";
        return Some(hint.into());
    }
    strange_character(message, line.text, &code)
        .or_else(|| bad_form(message, line, &code, above).map(str::to_owned))
        .or_else(|| bad_word(message, &line.text[line.marked.clone()]))
}

/// The line without its strings and its comment.
fn outside_strings(line: &str) -> String {
    let (mut code, mut quote) = (String::new(), None);
    for c in line.chars() {
        match (quote, c) {
            (None, '#') => break,
            (None, '"' | '\'') => quote = Some(c),
            (None, _) => code.push(c),
            (Some(open), _) if c == open => quote = None,
            (Some(_), _) => {}
        }
    }
    code
}

fn strange_character(message: &str, line: &str, code: &str) -> Option<String> {
    const CURLY: [char; 8] = ['“', '”', '‘', '’', '„', '«', '»', '＂'];
    if code.contains(CURLY) || line.contains(CURLY) && message.contains("string") {
        return Some("replace the curly quotes with straight ones: \"".into());
    }
    if let Some((odd, plain)) = LOOKALIKES.iter().find(|(odd, _)| code.contains(*odd)) {
        return Some(format!("replace `{odd}` with the plain `{plain}`"));
    }
    let space = u32::from(code.chars().find(|c| c.is_whitespace() && !c.is_ascii())?);
    Some(format!("this line contains the special space U+{space:04X}: replace it with a plain one"))
}

fn bad_form(message: &str, line: &Line<'_>, code: &str, above: &str) -> Option<&'static str> {
    let (before, after) = line.text.split_at(line.marked.start);
    let (key, value) = code.split_once('=').unwrap_or((code, ""));
    let is_digit = |c: char| c.is_ascii_digit();
    let opens_text = |line: &str| line.replace(' ', "").ends_with("=\"");
    Some(if opens_text(line.text) || opens_text(above) {
        "put text of several lines between triple quotes: \"\"\""
    } else if key.trim_start().starts_with("```") {
        "remove the lines that start with ```, which come from the page that this was copied from"
    } else if key.trim_start().starts_with("//") {
        "a comment starts with `#`"
    } else if code.contains([':', '：']) && (!code.contains('=') || code.contains('{')) {
        "write `key = value`, with an equals sign"
    } else if message.contains("key") && !key.is_ascii() || message.contains("unquoted key") {
        "a key with anything but A to Z, digits, `_` and `-` needs quotes, as in `\"北京\" = 3`"
    } else if message.contains("key with no value") && after.contains('=') {
        "a key with a space needs quotes, as in `\"New York\" = 3`"
    } else if before.ends_with(char::is_alphanumeric) && after.starts_with('[') {
        "a key with brackets needs quotes, as in `\"xs[0]\" = 3`"
    } else if code.contains('(') {
        "write a list in square brackets, as in [1, 2], and a label in quotes, as in \"(1,2)\""
    } else if before.ends_with(is_digit) && after.starts_with(',') && !value.contains('[') {
        "write a number with a decimal point, and a list in square brackets"
    } else if message.contains("mantissa") {
        "write a digit on each side of the point, as in 0.5"
    } else if message.contains("unclosed array") || message.contains("unclosed inline") {
        "a bracket here or on an earlier line is never closed"
    } else if before.trim_end().ends_with('=') && after.trim().is_empty() {
        "the value must start on the line of its key"
    } else {
        return None;
    })
}

fn bad_word(message: &str, marked: &str) -> Option<String> {
    if ["true", "false", "inf"].contains(&marked.to_lowercase().as_str()) {
        return Some(format!("write `{}`, in lower case", marked.to_lowercase()));
    }
    // The parser takes a word that starts like `true` or `nan` for a misspelling of that value.
    let is_word = marked.starts_with(char::is_alphabetic) && message.contains("invalid");
    (is_word || message.contains("quoted") && !marked.is_empty())
        .then(|| format!("put text in quotes: \"{marked}\""))
}
