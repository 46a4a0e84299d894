//! The lines and characters of a text, each as a slice of it, so that an error can point at them.

/// Spaces that do not break a line. Text that is copied from a web page often has them.
#[cfg(feature = "spec")]
pub(crate) const FIXED_SPACES: &str = "\u{a0}\u{2007}\u{202f}";

/// The lines of a text, whether they end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// The lines that hold anything, trimmed.
pub(crate) fn filled_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    lines(text).map(str::trim).filter(|line| !line.is_empty())
}

pub(crate) fn characters(line: &str) -> impl Iterator<Item = &str> {
    line.char_indices().map(|(at, character)| &line[at..at + character.len_utf8()])
}

/// A character or a short word as a message names it, even if it cannot be seen.
pub(crate) fn shown(text: &str) -> String {
    match text.parse() {
        Ok(' ') => "a space".to_owned(),
        Ok('\t') => "a tab".to_owned(),
        Ok(character) if !is_visible(character) => format!("U+{:04X}", u32::from(character)),
        Ok(character) if !character.is_ascii() => {
            format!("`{character}` (U+{:04X})", u32::from(character))
        }
        Ok(character) => format!("`{character}`"),
        Err(_) => {
            let visible = |one: char| if one == ' ' || is_visible(one) { one } else { '\u{fffd}' };
            format!("`{}`", text.chars().take(40).map(visible).collect::<String>())
        }
    }
}

/// Whether a character is visible by itself, unlike white space, a control or a combining mark.
pub(crate) fn is_visible(character: char) -> bool {
    character.is_ascii_graphic()
        || !character.is_whitespace() && character.escape_debug().len() == 1
}
