//! Keeps lists, paths and columns in order when their names are written from right to left.
//!
//! A viewer takes two Hebrew or Arabic names, and the comma or arrow between them, for one phrase,
//! and shows the second name on the left. An invisible left-to-right mark ends the phrase. Unlike
//! Unicode's isolates, the mark needs no partner, so a line can be wrapped anywhere.

use std::borrow::Cow;

use unicode_bidi::{BidiClass, bidi_class};

pub(super) const LEFT_TO_RIGHT_MARK: char = '\u{200e}';

/// What can follow a name in a list, a path or a sentence.
const SEPARATORS: [&str; 4] = [", ", "; ", ": ", " →"];

/// Marks a line so that its items are shown from left to right, whatever stands beside it.
///
/// Text with no right-to-left characters is unchanged, and so is text that is already marked.
pub fn left_to_right(line: &str) -> Cow<'_, str> {
    if line.is_ascii() || !line.chars().any(|it| is_right_to_left(it) == Some(true)) {
        return line.into();
    }
    let mut marked = String::new();
    // Many viewers take the direction of a whole line from its first letter.
    if line.chars().find_map(is_right_to_left) == Some(true) {
        marked.push(LEFT_TO_RIGHT_MARK);
    }
    let mut is_in_name = false;
    for (at, character) in line.char_indices() {
        if is_in_name && SEPARATORS.iter().any(|it| line[at..].starts_with(it)) {
            marked.push(LEFT_TO_RIGHT_MARK);
            is_in_name = false;
        }
        marked.push(character);
        is_in_name = is_right_to_left(character).unwrap_or(is_in_name);
    }
    marked.extend(is_in_name.then_some(LEFT_TO_RIGHT_MARK));
    marked.into()
}

/// `None` for a character that takes its direction from its neighbours.
fn is_right_to_left(character: char) -> Option<bool> {
    match bidi_class(character) {
        BidiClass::L => Some(false),
        BidiClass::R | BidiClass::AL | BidiClass::AN => Some(true),
        _ => None,
    }
}
