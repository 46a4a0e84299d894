//! TOML syntax: the parser's errors, and positions inside strings that have escapes.

use toml_parser::lexer::TokenKind;

use super::error::Error;
use super::source::{Source, Span};
use super::toml_hints;

/// The most lists and tables inside each other.
pub(crate) const MAX_NESTING: usize = 80;

pub(crate) fn too_deep() -> Error {
    Error::new(format!("lists and tables are nested deeper than the limit of {MAX_NESTING}"))
}

/// Refuses text that is nested too deeply to be given to the parser. The parser bounds brackets and
/// the parts of each dotted key apart, so it would build a value as deep as their product, which
/// overflows the stack when it is dropped.
pub(crate) fn check_nesting(text: &Span) -> Result<(), Error> {
    // Each open bracket's closing token, and the depth outside it.
    let mut brackets: Vec<(TokenKind, usize)> = Vec::new();
    let (mut depth, mut dots) = (0, 0);
    for token in toml_parser::Source::new(text.text()).lex() {
        let closing = match token.kind() {
            TokenKind::LeftSquareBracket => TokenKind::RightSquareBracket,
            TokenKind::LeftCurlyBracket => TokenKind::RightCurlyBracket,
            kind => {
                if let Some((_, outside)) = brackets.pop_if(|(closing, _)| *closing == kind) {
                    depth = outside;
                }
                match kind {
                    TokenKind::Dot => dots += 1,
                    TokenKind::Comma => dots = 0,
                    TokenKind::Newline if brackets.is_empty() => dots = 0,
                    _ => {}
                }
                continue;
            }
        };
        brackets.push((closing, depth));
        depth += std::mem::take(&mut dots) + 1;
        if depth > MAX_NESTING {
            let at = text.range.start + token.span().start();
            return Err(too_deep().spanning(&text.source.span(at..at + 1)));
        }
    }
    Ok(())
}

/// The parser's error, with a hint if it is a common mistake. The parser began at the byte `offset`.
pub(crate) fn explain(source: &Source, offset: usize, cause: &toml::de::Error) -> Error {
    let bytes = cause.span().unwrap_or(0..0);
    let span = source.span(offset + bytes.start..offset + bytes.end);
    let line = span.line();
    let message = cause.message();
    if message.contains("recurs") {
        return too_deep().spanning(&span);
    }
    let error = Error::new(format!("not valid TOML: {message}")).spanning(&span);
    let above = line.number.checked_sub(2).and_then(|above| source.text().lines().nth(above));
    match toml_hints::hint(message, &line, above.unwrap_or_default()) {
        Some(help) => error.help(help),
        None => error,
    }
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
