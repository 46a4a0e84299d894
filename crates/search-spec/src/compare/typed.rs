//! Lists of states as people type them.
//!
//! Items are separated by commas or arrows outside brackets, or else by spaces. A label may contain
//! any of these, so other ways to split the text are tried if some items name no state.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::label::normalized_label;
use crate::input::error::Error;

/// If two arrows begin in the same way, the longer one comes first.
const ARROWS: [&str; 14] =
    ["-->", "->", "==>", "=>", "——>", "—>", "–>", "－＞", "→", "⇒", "⟶", "➔", "➜", "➡"];
const COMMAS: [&str; 3] = [",", "，", "、"];
const BREAKS: [&str; 3] = [";", "；", "\n"];
const DASHES: [&str; 5] = ["-", "–", "—", "－", ">"];
const OPENING: [char; 7] = ['(', '[', '{', '（', '［', '｛', '【'];
const CLOSING: [char; 7] = [')', ']', '}', '）', '］', '｝', '】'];
const QUOTES: [char; 8] = ['"', '\'', '“', '”', '‘', '’', '«', '»'];
const AND_SO_ON: [&str; 3] = ["...", "……", "…"];

/// A label is looked for in at most this many words that follow each other.
const MOST_WORDS: usize = 25;

/// The labels that are known to exist.
#[derive(Default)]
pub(crate) struct Vocabulary {
    by_normalized: IndexMap<String, String>,
    /// By their [`loose_form`], with `None` where two share one.
    by_loose_form: FxHashMap<String, Option<usize>>,
    /// Whether there are no others.
    pub(crate) is_whole: bool,
}

/// The items of a typed list, each as the domain spells it if it is known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct List {
    pub(crate) items: Vec<String>,
    /// Whether it ended in `...`, and so gives only the first items.
    pub(crate) goes_on: bool,
}

/// A label without its letter case and the brackets around it.
fn loose_form(label: &str) -> String {
    let plain: String = normalized_label(label).collect();
    inside_brackets(&plain).unwrap_or(&plain).to_lowercase()
}

impl Vocabulary {
    pub(crate) fn add(&mut self, label: String) {
        let key: String = normalized_label(&label).collect();
        if !self.by_normalized.contains_key(&key) {
            let place = Some(self.by_normalized.len());
            self.by_loose_form
                .entry(loose_form(&label))
                .and_modify(|it| *it = None)
                .or_insert(place);
            self.by_normalized.insert(key, label);
        }
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = &String> {
        self.by_normalized.values()
    }

    fn exact(&self, typed: &str) -> Option<&String> {
        self.by_normalized.get(&normalized_label(typed).collect::<String>())
    }

    /// The label that is meant. Letter case and brackets are ignored if only one label then matches.
    pub(crate) fn find(&self, typed: &str) -> Option<&String> {
        self.exact(typed).or_else(|| self.exact(unquoted(typed))).or_else(|| {
            let place =
                self.by_loose_form.get(&loose_form(unquoted(typed))).filter(|_| self.is_whole)?;
            Some(&self.by_normalized[(*place)?])
        })
    }

    pub(crate) fn read(&self, text: &str) -> Result<List, Error> {
        let text = text.trim();
        let inner = inside_brackets(text);
        let mut readings = Vec::new();
        for text in [text, text.trim_end_matches(['.', '。'])].into_iter().dedup().chain(inner) {
            let (text, goes_on) = without_ellipsis(text);
            for items in self.readings(text) {
                let known = items.iter().filter(|item| self.find(item).is_some()).count();
                if known == items.len() {
                    return Ok(self.list(&items, goes_on));
                }
                readings.push((known, items, goes_on));
            }
        }
        check_brackets(text)?;
        let (_, items, goes_on) =
            readings.into_iter().rev().max_by_key(|&(known, ..)| known).unwrap_or_default();
        Ok(self.list(&items, goes_on))
    }

    /// Reads lists that are separated by `;`, `|` or lines, or that each stand in square brackets.
    pub(crate) fn read_several(&self, text: &str) -> Result<(Vec<List>, bool), Error> {
        check_brackets(text)?;
        let is_list =
            |part: &&str| part.starts_with(['[', '{', '【']) && self.exact(part).is_none();
        let nested = inside_brackets(text.trim()).filter(|inner| is_list(&inner.trim_start()));
        let (text, goes_on) = without_ellipsis(nested.unwrap_or(text).trim());
        let mut parts = words(text, &[&COMMAS, &BREAKS, &ARROWS, &["|"]]);
        if !parts.iter().all(is_list) {
            let bar: &[&str] = if self.labels().any(|it| it.contains('|')) { &[] } else { &["|"] };
            parts = cut(text, |rest| separator(rest, &[&BREAKS, bar]));
            parts.pop_if(|last| goes_on && last.is_empty());
        }
        let read = |part: &str| {
            self.read(inside_brackets(part).filter(|_| is_list(&part)).unwrap_or(part))
        };
        Ok((parts.into_iter().map(read).try_collect()?, goes_on))
    }

    fn list(&self, items: &[String], goes_on: bool) -> List {
        let spelled = |item: &String| self.find(item).map_or(unquoted(item), |it| it).to_owned();
        List { items: items.iter().map(spelled).collect(), goes_on }
    }

    /// The ways to split the text into items, the usual one first.
    fn readings<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Vec<String>> {
        const KINDS: [&[&[&str]]; 5] =
            [&[&ARROWS, &COMMAS, &BREAKS], &[&ARROWS], &[&BREAKS], &[&COMMAS], &[&ARROWS, &DASHES]];
        let split = move |kind| {
            let items = cut(text, |rest| separator(rest, kind));
            let owned = items.iter().filter(|item| !item.is_empty()).map(|&item| item.to_owned());
            (items.len() > 1).then(|| owned.collect())
        };
        let spaced = move || words(text, KINDS[0]).into_iter().map(str::to_owned).collect_vec();
        (0..=8).filter_map(move |reading| match reading {
            0 => split(KINDS[0]).or_else(|| Some(spaced())),
            1 => Some(vec![text.to_owned()]),
            2..=5 => split(KINDS[reading - 1]),
            6 => Some(self.joined(&words(text, KINDS[0]))),
            7 => Some(text.split_whitespace().map(str::to_owned).collect()),
            _ => self.letters(text),
        })
    }

    /// Joins the words that together make a label, as in `Sibiu Rimnicu Vilcea Pitesti`.
    fn joined(&self, mut words: &[&str]) -> Vec<String> {
        let most = self.labels().map(|label| label.split_whitespace().count()).max().unwrap_or(1);
        let mut items = Vec::new();
        while !words.is_empty() {
            let lengths = (2..=most.min(MOST_WORDS).min(words.len())).rev();
            let is_label = |&length: &usize| self.find(&words[..length].join(" ")).is_some();
            let (item, rest) = words.split_at(lengths.into_iter().find(is_label).unwrap_or(1));
            items.push(item.join(" "));
            words = rest;
        }
        items
    }

    /// `SABG`, where every label is one character.
    fn letters(&self, text: &str) -> Option<Vec<String>> {
        let are_letters = self.is_whole && self.labels().all(|label| label.chars().count() == 1);
        (are_letters && text.chars().all(char::is_alphanumeric))
            .then(|| text.chars().map(String::from).collect())
    }
}

fn unquoted(item: &str) -> &str {
    item.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES)).unwrap_or(item)
}

fn without_ellipsis(text: &str) -> (&str, bool) {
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
fn depths(text: &str) -> impl Iterator<Item = (usize, char, usize)> {
    text.char_indices().scan(0_usize, |depth, (at, c)| {
        let before = *depth;
        *depth = (before + usize::from(OPENING.contains(&c)))
            .saturating_sub(CLOSING.contains(&c).into());
        Some((at, c, before))
    })
}

/// What stands in the brackets, if one pair holds the whole text.
fn inside_brackets(text: &str) -> Option<&str> {
    let is_one_pair = depths(text).skip(1).all(|(_, _, depth)| depth > 0);
    text.strip_prefix(OPENING)?.strip_suffix(CLOSING).filter(|_| is_one_pair)
}

fn check_brackets(text: &str) -> Result<(), Error> {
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
fn separator(rest: &str, kinds: &[&[&str]]) -> Option<usize> {
    kinds.iter().copied().flatten().find(|it| rest.starts_with(**it)).map(|it| it.len())
}

/// Cuts outside brackets, wherever `separator` gives the length of one. Parts are trimmed, and may be empty.
fn cut(text: &str, separator: impl Fn(&str) -> Option<usize>) -> Vec<&str> {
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
fn words<'a>(text: &'a str, kinds: &[&[&str]]) -> Vec<&'a str> {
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

#[cfg(test)]
mod tests;
