//! Splits the text of an expression into tokens.

use std::num::IntErrorKind;

use unicode_ident::{is_xid_continue, is_xid_start};

use crate::mistake::{Place, Result};

const KEYWORDS: [&str; 11] =
    ["True", "False", "and", "else", "for", "if", "in", "is", "lambda", "not", "or"];

/// Includes unsupported symbols, so that a hint can quote them in full. Longest first.
const LONG_SYMBOLS: [&str; 21] = [
    "===", "!==", "==", "!=", "<=", ">=", "//", "**", "<<", ">>", "&&", "||", "<>", "=<", "=>",
    "+=", "-=", "*=", "/=", "~=", ":=",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Integer(i64),
    Text(String),
    Name,
    /// A keyword, an operator, a bracket, or any other character.
    Symbol,
    End,
}

/// Whether an expression could refer to this.
pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(starts_name) && text.chars().all(is_xid_continue) && !KEYWORDS.contains(&text)
}

fn starts_name(character: char) -> bool {
    character == '_' || is_xid_start(character)
}

fn length_while(text: &str, keep: impl Fn(char) -> bool) -> usize {
    text.find(|character| !keep(character)).unwrap_or(text.len())
}

/// The first token at or after `offset`.
pub(super) fn token_at(source: u32, text: &str, offset: usize) -> Result<(Token, Place)> {
    let rest = skip_blanks(text.get(offset..).unwrap_or_default());
    let start = text.len() - rest.len();
    let place = |length| Place::new(source, start..start + length);
    let Some(first) = rest.chars().next() else { return Ok((Token::End, place(0))) };
    let (token, length) = if starts_name(first) {
        let length = length_while(rest, is_xid_continue);
        (if KEYWORDS.contains(&&rest[..length]) { Token::Symbol } else { Token::Name }, length)
    } else if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
        let length = length_while(rest, |c| c == '.' || is_xid_continue(c));
        (Token::Integer(integer(&rest[..length], place(length))?), length)
    } else if first == '\'' || first == '"' {
        quoted(rest, first, place(1))?
    } else {
        let symbol = LONG_SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
        (Token::Symbol, symbol.map_or(first.len_utf8(), |symbol| symbol.len()))
    };
    Ok((token, place(length)))
}

/// Skips white space, comments and the backslash that continues a line.
fn skip_blanks(mut rest: &str) -> &str {
    loop {
        rest = rest.trim_start();
        if rest.starts_with('#') {
            rest = rest.trim_start_matches(|character| character != '\n');
        } else if rest.starts_with("\\\n") || rest.starts_with("\\\r") {
            rest = &rest[1..];
        } else {
            return rest;
        }
    }
}

fn integer(written: &str, place: Place) -> Result<i64> {
    let normalized = written.replace('_', "").to_ascii_lowercase();
    let (digits, radix) = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((normalized.strip_prefix(prefix)?, radix)))
        .unwrap_or((&normalized, 10));
    i64::from_str_radix(digits, radix).map_err(|error| {
        if *error.kind() == IntErrorKind::PosOverflow {
            place.mistake("this number overflows a 64-bit integer")
        } else if normalized.contains("..") {
            place.advise(format!("`{written}` is not a range"), "write `range(1, 4)` for 1, 2, 3")
        } else if normalized.parse::<f64>().is_ok() {
            place.advise(
                format!("`{written}` is not a whole number"),
                "expressions have only whole numbers: count in a smaller unit, or write `x * 3 // 2` for `x * 1.5`",
            )
        } else {
            place.advise(
                format!("`{written}` is neither a number nor a name"),
                "a name starts with a letter, and a product needs `*`: `2 * x`",
            )
        }
    })
}

/// Reads the text that starts with `quote`, and says how many bytes it took.
fn quoted(rest: &str, quote: char, opening: Place) -> Result<(Token, usize)> {
    let mut text = String::new();
    let mut characters = rest.char_indices().skip(1);
    while let Some((offset, character)) = characters.next() {
        text.push(match character {
            _ if character == quote => return Ok((Token::Text(text), offset + 1)),
            '\\' => match characters.next() {
                Some((_, 'n')) => '\n',
                Some((_, 't')) => '\t',
                Some((_, escaped @ ('\\' | '\'' | '"'))) => escaped,
                _ => {
                    return Err(opening.advise(
                        "this text has an unknown escape",
                        "write the character itself, or `\\\\` for a backslash",
                    ));
                }
            },
            _ => character,
        });
    }
    Err(opening.advise("this quote is never closed", format!("end the text with {quote}")))
}
