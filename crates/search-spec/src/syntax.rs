//! TOML as it is written: the usual slips, and the way back from a string to its spelling.

use crate::error::Error;
use crate::source::Source;

/// The most lists and tables inside each other. The parser has the same bound, but counts brackets
/// and the parts of each dotted key apart.
pub(crate) const MAX_NESTING: usize = 80;

pub(crate) fn too_deep() -> Error {
    Error::new(format!("lists and tables are nested deeper than the limit of {MAX_NESTING}"))
}

/// The parser's error, with a word on how to mend it if it is one of the usual slips.
pub(crate) fn explain(source: &Source, cause: &toml::de::Error) -> Error {
    let span = source.span(cause.span().unwrap_or(0..0));
    let line = span.line();
    let message = cause.message();
    if message.contains("recurs") {
        return too_deep().spanning(&span);
    }
    let error = Error::new(format!("not valid TOML: {message}")).spanning(&span);
    match slip(message, line.text, &line.text[line.marked]) {
        Some(help) => error.help(help),
        None => error,
    }
}

fn slip(message: &str, line: &str, marked: &str) -> Option<String> {
    const FULL_WIDTH: [(char, char); 9] = [
        ('，', ','),
        ('、', ','),
        ('＝', '='),
        ('［', '['),
        ('］', ']'),
        ('【', '['),
        ('】', ']'),
        ('｛', '{'),
        ('｝', '}'),
    ];
    // Every other piece between straight quotes is outside a string.
    let unquoted: String = line.split('"').step_by(2).collect();
    let code = unquoted.split('#').next().unwrap_or_default();
    let help = if message.contains("duplicate key") {
        "give each key once; for several searches, write `[[search]]` above each".to_owned()
    } else if message.contains("escape") {
        r"a backslash starts an escape: write `/` or `\\`, or put the text in 'single quotes'"
            .to_owned()
    } else if code.contains(['“', '”', '‘', '’', '„', '«', '»', '＂'])
        || (line.contains('”') && message.contains("string"))
    {
        "replace the curly quotes with straight ones: \"".to_owned()
    } else if let Some((wide, plain)) = FULL_WIDTH.iter().find(|(wide, _)| code.contains(*wide)) {
        format!("replace the full-width `{wide}` with `{plain}`")
    } else if let Some(space) = code.chars().find(|c| c.is_whitespace() && !c.is_ascii()) {
        format!(
            "this line holds the special space U+{:04X}: replace it with a plain one",
            u32::from(space)
        )
    } else if message.contains("key") && !marked.is_ascii() {
        "a key with letters outside A to Z needs quotes, as in `\"北京\" = 3`".to_owned()
    } else if ["True", "False", "TRUE", "FALSE"].contains(&marked) {
        format!("write `{}`, in lower case", marked.to_lowercase())
    } else if code.contains([':', '：']) && !code.contains('=') {
        "write `key = value`, with an equals sign".to_owned()
    } else if message.contains("quoted") && !marked.is_empty() {
        format!("put text in quotes: \"{marked}\"")
    } else {
        return None;
    };
    Some(help)
}

/// Where byte `offset` of a string's value stands in `written`, its spelling with quotes and escapes.
pub(crate) fn written_offset(written: &str, offset: usize) -> usize {
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| written.starts_with(quote));
    let Some(quote) = quote else { return offset.min(written.len()) };
    let mut rest = &written[quote.len()..];
    rest = rest.strip_prefix('\n').unwrap_or(rest);
    let mut read = 0;
    while let Some(first) = rest.chars().next() {
        let (spelled, meant) = match rest.strip_prefix('\\') {
            Some(escape) if quote.starts_with('"') => escape_lengths(escape),
            _ => (first.len_utf8(), first.len_utf8()),
        };
        read += meant;
        if read > offset {
            break;
        }
        rest = rest.get(spelled..).unwrap_or_default();
    }
    written.len() - rest.len()
}

/// The bytes that an escape takes, backslash included, and the bytes that it stands for.
fn escape_lengths(after_backslash: &str) -> (usize, usize) {
    let digits = match after_backslash.chars().next() {
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        Some(' ' | '\t' | '\n') => {
            let kept = after_backslash.trim_start_matches([' ', '\t', '\n']);
            return (1 + after_backslash.len() - kept.len(), 0);
        }
        _ => return (2, 1),
    };
    let code = after_backslash.get(1..=digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    (2 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_is_followed_through_quotes_and_escapes() {
        let cases = [
            (r#""ab?""#, 2),
            (r#""\t\"?""#, 2),
            (r#""\u5317?""#, 3),
            (r"'\t?'", 2),
            ("\"\"\"\na\n?\"\"\"", 2),
            ("\"\"\"a \\\n    ?\"\"\"", 2),
            ("bare?", 4),
        ];
        for (written, offset) in cases {
            assert_eq!(Some(written_offset(written, offset)), written.find('?'), "{written}");
        }
    }
}
