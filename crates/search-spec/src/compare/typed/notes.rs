//! Removing what people write around the states of a list: a caption, numbering, values and words
//! such as "then".
//!
//! Nothing is removed that could be a part of a label.

use std::cell::Cell;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

use super::split::{ARROWS, BREAKS, CLOSING, COMMAS, OPENING};
use super::split::{cut, depths, inside_brackets, separator};
use super::vocabulary::Vocabulary;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns of this file are valid")
}

/// `1.`, `1)`, `(1)`, `1:`, `1 -`, `1st`, `#1` or `Step 1:`.
static ITEM_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^(?:(?i:step\s*|#)\d+\s?[.):-]?|[(\[]?\d+(?:st|nd|rd|th|\s?[.):\]）、-]))")
});

/// `:9`, `= 4+5`, `f=9` or `with cost 9`. The first group is the `f`.
static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    let cost = r"(?i:\b(?:with )?(?:total |path )?(?:cost|total)(?: of| is)?\s*[:=]?)";
    let number = r"(?:-?\d+(?:\.\d+)?|inf\b|∞)";
    regex(&format!(r"(?:{cost}|(?:(?::\s*)?\b([fgh])\s*)?[:=])\s*{number}(?:\s*\+\s*{number})*"))
});

/// A word or a bullet before an item.
static JOINER: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?:^|\s)((?i:and\sthen|and|then|to|node|state)|[-&*•·])\s"));

/// Whether the text offers a second answer, as `9 (or 11)` does.
pub(crate) fn offers_another(text: &str) -> bool {
    static WORDS: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)\b(?:or|maybe|perhaps|possibly|also)\b|^\s*and\b|\?"));
    WORDS.is_match(text)
}

/// The text without its notes. Numbers at the start of items may be numbering or states, so there
/// is a version for each.
pub(super) fn without_notes(text: &str, known: &Vocabulary) -> Vec<String> {
    let text = without_markup(without_caption(text, known), known);
    let text = text.as_str();
    let text = inside_brackets(text).filter(|_| state_of_pair(text).is_none()).unwrap_or(text);
    let numbered = numbered_items(text).filter(|items| !items.contains(&""));
    let versions = numbered.map(|items| items.join("\n")).into_iter().chain([text.to_owned()]);
    let steps = [without_bracketed_notes, without_values, without_numbers, without_joiners];
    let plain = versions.map(|text| steps.iter().fold(text, |text, step| step(&text, known)));
    plain.map(|text| text.trim_end_matches([' ', ',']).to_owned()).collect()
}

/// The items of `1. S 2. A`, if they are numbered from 0 or 1 without a gap.
pub(super) fn numbered_items(text: &str) -> Option<Vec<&str>> {
    let next = Cell::new(None);
    let parts = cut(text, |rest| {
        let before = &text[..text.len() - rest.len()];
        let is_between_items = before.ends_with(char::is_whitespace) || ends_item(before);
        let marker = is_between_items.then(|| ITEM_NUMBER.find(rest))??.as_str();
        let number: usize = marker.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()?;
        let is_next = next.get().map_or(before.is_empty() && number <= 1, |next| next == number);
        // `1.5` and `1->2` are no numbering.
        let goes_on = !marker.ends_with(CLOSING)
            && rest[marker.len()..].starts_with(|c: char| c.is_ascii_digit() || "->".contains(c));
        (is_next && !goes_on).then(|| {
            next.set(Some(number + 1));
            marker.len()
        })
    });
    let items = parts
        .into_iter()
        .skip(1)
        .map(|item| separators().find_map(|it| item.strip_suffix(it)).unwrap_or(item).trim_end());
    next.get().map(|_| items.collect())
}

fn separators() -> impl Iterator<Item = &'static str> {
    ARROWS.into_iter().chain(COMMAS).chain(BREAKS).chain([">"])
}

/// Whether a new item begins after this text.
fn ends_item(before: &str) -> bool {
    let before = before.trim_end_matches(' ');
    before.is_empty() || separators().any(|it| before.ends_with(it))
}

/// The marks of Markdown and LaTeX, and the angle brackets of `<S, A, G>`.
fn without_markup(text: &str, known: &Vocabulary) -> String {
    if known.uses(|c| "<>$`*\\".contains(c)) {
        return text.to_owned();
    }
    let text =
        text.strip_prefix(['<', '⟨']).and_then(|it| it.strip_suffix(['>', '⟩'])).unwrap_or(text);
    text.replace("\\rightarrow", "→").replace("\\to", "→").replace("**", "").replace(['$', '`'], "")
}

/// `Path: S, A, G` or `The path is S, A, G`.
fn without_caption<'a>(text: &'a str, known: &Vocabulary) -> &'a str {
    let is_sign = |c| matches!(c, ':' | '=' | '：');
    let splits = [text.split_once(is_sign), text.split_once(" is ")].into_iter().flatten();
    let Some((caption, rest)) = splits.min_by_key(|(caption, _)| caption.len()) else {
        return text;
    };
    let is_caption = caption.chars().all(|c| c.is_alphabetic() || " *-_".contains(c))
        && known.find(caption).is_none()
        && caption.split([' ', '-']).all(|word| known.exact(word).is_none())
        && !rest.starts_with(['>', '='])
        // `SAG = 7` is a path with its cost.
        && (rest.trim().parse::<f64>().is_err() || known.best_reading(caption).1 > 0);
    // `SACG = SADG` gives two answers, but the letters of `DFS` may be states by chance.
    let ((first, unknown), (second, _)) =
        (known.best_reading(caption), known.best_reading(rest.trim_start_matches(is_sign)));
    let is_another_answer =
        unknown == 0 && first != second && first.items.first() == second.items.first();
    let is_in_label = known.labels().any(|it| it.contains(is_sign) || it.contains(" is "));
    if is_caption && !is_another_answer && !is_in_label {
        rest.trim_start_matches(is_sign).trim()
    } else {
        text
    }
}

/// The `S` of `(S, 9)` or `(9, S)`.
fn state_of_pair(group: &str) -> Option<&str> {
    let parts = cut(inside_brackets(group)?, |rest| separator(rest, &[&COMMAS]));
    let is_value = |part: &str| {
        part.parse::<f64>().is_ok() || VALUE.find(part).is_some_and(|it| it.as_str() == part)
    };
    let state = parts.iter().filter(|part| !is_value(part)).exactly_one().ok()?;
    (parts.len() > 1).then_some(state)
}

/// Whether the text in a pair of brackets adds to the answer. A note may name only states that come
/// before it, such as a parent. It may name several only if other states have notes too.
fn adds_states(inner: &str, before: &str, is_only_note: bool, known: &Vocabulary) -> bool {
    let rest = VALUE.replace_all(inner, " ");
    let (list, unknown) = known.best_reading(&rest);
    // Some letters of a word such as "goal" may be states.
    let is_word = rest.trim().chars().all(char::is_alphanumeric);
    let is_named = |item: &&String| {
        known.exact(item).is_some() && (unknown == 0 || !is_word && rest.contains(*item))
    };
    let named = list.items.iter().filter(is_named).collect_vec();
    let is_new = |state: &&String| {
        state.parse::<f64>().is_err() && !before.to_lowercase().contains(&state.to_lowercase())
    };
    offers_another(inner) || is_only_note && named.len() > 1 || named.iter().any(is_new)
}

/// `S(9), A (f = 10)`, or `(S, 9), (A, 10)`.
fn without_bracketed_notes(text: &str, known: &Vocabulary) -> String {
    let opens = depths(text).filter(|&(_, c, depth)| depth == 0 && OPENING.contains(&c));
    let closes = depths(text).filter(|&(_, c, depth)| depth == 1 && CLOSING.contains(&c));
    // Among cells, `(9,9)` is a wrong cell and not a note on the cell before it.
    let form = |it: &str| (it.matches([',', '，']).count(), it.contains('='));
    let label_forms = known.labels().filter(|it| it.starts_with(OPENING)).map(|it| form(it));
    let label_forms = label_forms.unique().collect_vec();
    let labels_have_notes =
        known.labels().any(|it| !it.starts_with(OPENING) && it.contains(OPENING));

    let groups = opens.zip(closes).collect_vec();
    let is_only_note = groups.len() == 1;
    let (mut plain, mut done, mut are_pairs) = (String::new(), 0, false);
    for ((start, ..), (last, bracket, _)) in groups {
        let end = last + bracket.len_utf8();
        let group = &text[start..end];
        plain.push_str(&text[done..start]);
        done = end;
        let (pair, inner) = (state_of_pair(group), inside_brackets(group).unwrap_or(group));
        are_pairs |= start == 0 && pair.is_some();
        match pair {
            _ if labels_have_notes || label_forms.contains(&form(group)) => plain.push_str(group),
            Some(state) if are_pairs => plain.extend(["\n", state]),
            _ if ends_item(&plain) || adds_states(inner, &plain, is_only_note, known) => {
                plain.push_str(group);
            }
            _ => plain.extend((!plain.ends_with(' ')).then_some(' ')),
        }
    }
    plain + &text[done..]
}

/// `S:9, A f=10`, or `S A G = 10`.
fn without_values(text: &str, known: &Vocabulary) -> String {
    if known.uses(|c| matches!(c, ':' | '=')) {
        return text.to_owned();
    }
    // The `g` of `g=3` is the state G for someone who writes no capital letters.
    let is_state = |name: &&str| {
        known.exact(name).is_some()
            || !text.contains(char::is_uppercase) && known.find(name).is_some()
    };
    let kept = |found: &Captures<'_>| {
        format!("{} ", found.get(1).map(|it| it.as_str()).filter(is_state).unwrap_or_default())
    };
    VALUE.replace_all(text, kept).into_owned()
}

/// `S 9, A 10`, `S₉ A₁₀` or `S -3-> A`, where no label has a digit. A single number is left, as it
/// is more likely a mistake.
fn without_numbers(text: &str, known: &Vocabulary) -> String {
    let numbers = text.split(|c: char| !c.is_numeric()).filter(|it| !it.is_empty());
    if numbers.count() < 2 || known.uses(char::is_numeric) {
        return text.to_owned();
    }
    let is_sign = |c| "_^/.)".contains(c);
    let is_in_number = |c: char| c.is_numeric() || is_sign(c);
    let runs = text.chars().chunk_by(|&c| is_in_number(c));
    let runs = runs.into_iter().map(|(_, run)| run.collect::<String>());
    runs.map(|run| if run.contains(char::is_numeric) { " ".to_owned() } else { run }).collect()
}

/// `S, A and then G`, a list with bullets, or `S/A/G`.
fn without_joiners(text: &str, known: &Vocabulary) -> String {
    for sign in ['/', '|', '.'] {
        if text.trim_end_matches(sign).split(sign).all(|part| known.find(part.trim()).is_some()) {
            return text.replace(sign, "\n");
        }
    }
    let kept = |found: &Captures<'_>| {
        let is_in_label = known.labels().any(|it| it.split(' ').contains(&&found[1]));
        if is_in_label { found[0].to_owned() } else { "\n".to_owned() }
    };
    JOINER.replace_all(text, kept).into_owned()
}
