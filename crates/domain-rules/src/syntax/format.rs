//! Python's format specifications, such as the `>3` of `{x:>3}`, for integers and texts.

use crate::mistake::{Place, Result};
use crate::types::Type;

const EXAMPLES: &str = "write a width (`3`), an alignment (`<3`, `.^5`), zeros (`03`), a sign (`+`) or a base (`b`, `x`)";

/// `[[fill]align][sign][#][0][width][separator][.precision][kind]`
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    pub(crate) fill: char,
    /// One of `<`, `>`, `^` and `=`.
    pub(crate) align: char,
    pub(crate) sign: Option<char>,
    /// Whether `0b`, `0o` or `0x` is shown.
    pub(crate) has_prefix: bool,
    pub(crate) width: usize,
    pub(crate) separator: Option<char>,
    /// The most letters of a text that are shown.
    pub(crate) precision: Option<usize>,
    pub(crate) kind: Option<char>,
}

impl Format {
    /// Reads the format of a value of the type `of`. An empty one is `None`, and means `str`.
    pub(crate) fn parse(written: &str, of: &Type, place: Place) -> Result<Option<Self>> {
        if written.is_empty() {
            return Ok(None);
        }
        let refuse = |help| place.advise(format!("`{written}` is not a format for {of}"), help);
        if !of.is_number() && *of != Type::Text {
            return Err(refuse(
                "format each item: `' '.join(format(x, '2') for x in xs)`; or format `str(xs)`",
            ));
        }
        let format = Self::read(written, of.is_number()).ok_or_else(|| refuse(EXAMPLES))?;
        let Self { align, sign, has_prefix, separator, precision, kind, .. } = format;
        let suits_text = matches!(kind, None | Some('s'))
            && (sign, has_prefix, separator) == (None, false, None)
            && align != '=';
        let suits_number = precision.is_none()
            && (matches!(kind, None | Some('d'))
                || matches!(kind, Some('b' | 'o' | 'x' | 'X')) && separator != Some(','));
        match of {
            Type::Text if !suits_text => {
                Err(refuse("a text takes an alignment, a width and a greatest length: `>5`, `.2`"))
            }
            Type::Boolean | Type::Integer if !suits_number => Err(refuse(EXAMPLES)),
            _ => Ok(Some(format)),
        }
    }

    fn read(mut rest: &str, is_number: bool) -> Option<Self> {
        let rest = &mut rest;
        let has_fill = rest.chars().nth(1).is_some_and(|second| "<>^=".contains(second));
        let fill = take(rest, |_| has_fill);
        let align = take(rest, |next| "<>^=".contains(next));
        let sign = take(rest, |next| "+- ".contains(next));
        let has_prefix = take(rest, |next| next == '#').is_some();
        let zero = take(rest, |next| next == '0' && !has_fill);
        let has_width = rest.starts_with(|next: char| next.is_ascii_digit());
        let width = if has_width { number(rest)? } else { 0 };
        let separator = take(rest, |next| ",_".contains(next));
        let has_precision = take(rest, |next| next == '.').is_some();
        let precision = if has_precision { Some(number(rest)?) } else { None };
        let kind = take(rest, |_| true);
        let align = align.unwrap_or(match (is_number, zero) {
            (false, _) => '<',
            (true, None) => '>',
            (true, Some(_)) => '=',
        });
        let fill = fill.or(zero).unwrap_or(' ');
        let format = Self { fill, align, sign, has_prefix, width, separator, precision, kind };
        rest.is_empty().then_some(format)
    }
}

/// Passes the next character if it is wanted.
fn take(rest: &mut &str, is_wanted: impl Fn(char) -> bool) -> Option<char> {
    let next = rest.chars().next().filter(|next| is_wanted(*next))?;
    *rest = &rest[next.len_utf8()..];
    Some(next)
}

fn number(rest: &mut &str) -> Option<usize> {
    let digits = std::iter::from_fn(|| take(rest, |next| next.is_ascii_digit()));
    digits.collect::<String>().parse().ok()
}
