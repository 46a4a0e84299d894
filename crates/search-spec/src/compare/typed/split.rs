//! Cutting typed text at separators that stand outside brackets.

use crate::input::error::Error;

/// If two arrows begin in the same way, the longer one comes first.
/// U+FE0F asks for an emoji, and U+F0E0 and U+F0DF are the arrows that Word takes from Wingdings.
#[rustfmt::skip]
pub(super) const ARROWS: [&str; 17] = [
    "-->", "->", "==>", "=>", "——>", "—>", "–>", "－＞", "→\u{fe0f}", "→", "⇒", "⟶", "➔", "➜",
    "➡\u{fe0f}", "➡", "\u{f0e0}",
];
pub(super) const BACK_ARROWS: [&str; 8] =
    ["<--", "<-", "←", "⇐", "⟵", "⬅\u{fe0f}", "⬅", "\u{f0df}"];
pub(super) const COMMAS: [&str; 3] = [",", "，", "、"];
pub(super) const BREAKS: [&str; 3] = [";", "；", "\n"];
pub(super) const DASHES: [&str; 5] = ["-", "–", "—", "－", ">"];
pub(super) const OPENING: [char; 7] = ['(', '[', '{', '（', '［', '｛', '【'];
pub(super) const CLOSING: [char; 7] = [')', ']', '}', '）', '］', '｝', '】'];
const QUOTES: [char; 8] = ['"', '\'', '“', '”', '‘', '’', '«', '»'];
const AND_SO_ON: [&str; 3] = ["...", "……", "…"];

pub(super) fn unquoted(item: &str) -> &str {
    item.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES)).unwrap_or(item)
}

pub(super) fn without_ellipsis(text: &str) -> (&str, bool) {
    let last = text.trim_end().trim_end_matches(QUOTES);
    // A board such as `XO./.X./...` ends in dots of its own.
    let rest = AND_SO_ON.iter().find_map(|dots| last.strip_suffix(dots));
    let Some(rest) = rest.filter(|rest| !rest.ends_with(['/', '.'])) else {
        return (text, false);
    };
    let is_quoted = last.len() < text.trim_end().len();
    (rest.strip_suffix(QUOTES).filter(|_| is_quoted).unwrap_or(rest).trim_end(), true)
}

/// Each character with its place and the number of brackets open before it.
pub(super) fn depths(text: &str) -> impl Iterator<Item = (usize, char, usize)> {
    text.char_indices().scan(0_usize, |depth, (at, c)| {
        let before = *depth;
        *depth = (before + usize::from(OPENING.contains(&c)))
            .saturating_sub(CLOSING.contains(&c).into());
        Some((at, c, before))
    })
}

/// What stands in the brackets, if one pair holds the whole text.
pub(super) fn inside_brackets(text: &str) -> Option<&str> {
    let is_one_pair = depths(text).skip(1).all(|(_, _, depth)| depth > 0);
    text.strip_prefix(OPENING)?.strip_suffix(CLOSING).filter(|_| is_one_pair)
}

pub(super) fn check_brackets(text: &str) -> Result<(), Error> {
    let mut open = Vec::new();
    let refusal = |at: usize, fault: &str| {
        let from_there: String = text[at..].chars().take(20).collect();
        Err(Error::new(format!("the bracket at `{from_there}` is never {fault}")))
    };
    for (at, c) in text.char_indices() {
        if OPENING.contains(&c) {
            open.push(at);
        } else if CLOSING.contains(&c) && open.pop().is_none() {
            return refusal(at, "opened");
        }
    }
    open.last().map_or(Ok(()), |&at| refusal(at, "closed"))
}

/// The length of the separator with which `rest` begins.
pub(super) fn separator(rest: &str, kinds: &[&[&str]]) -> Option<usize> {
    kinds.iter().copied().flatten().find(|it| rest.starts_with(**it)).map(|it| it.len())
}

/// Cuts outside brackets, wherever `separator` gives the length of one. Parts are trimmed, and may be empty.
pub(super) fn cut(text: &str, separator: impl Fn(&str) -> Option<usize>) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _, depth) in depths(text) {
        if let Some(length) = (depth == 0 && at >= start).then(|| separator(&text[at..])).flatten()
        {
            parts.push(text[start..at].trim());
            start = at + length;
        }
    }
    parts.push(text[start..].trim());
    parts
}

/// Cuts at these separators, at white space, and between a closing bracket and an opening one.
pub(super) fn words<'a>(text: &'a str, kinds: &[&[&str]]) -> Vec<&'a str> {
    let mut words = cut(text, |rest| {
        let follows_bracket = text[..text.len() - rest.len()].ends_with(CLOSING);
        let space = rest.chars().next().filter(|c| c.is_whitespace()).map(char::len_utf8);
        separator(rest, kinds)
            .or(space)
            .or((follows_bracket && rest.starts_with(OPENING)).then_some(0))
    });
    words.retain(|word| !word.is_empty());
    words
}
