//! Lists of states as people type them.
//!
//! Items are separated by commas or arrows outside brackets, or else by spaces. A label may contain
//! any of these, so other ways to split the text are tried if some items name no state. If
//! that does not help, the [`notes`] around the states are removed.

pub(crate) mod notes;
mod split;
pub(crate) mod vocabulary;

use itertools::Itertools;

use self::notes::{numbered_items, without_notes};
use self::split::{
    ARROWS, BACK_ARROWS, BREAKS, COMMAS, DASHES, check_brackets, cut, inside_brackets,
};
use self::split::{separator, unquoted, without_ellipsis, words};
use self::vocabulary::Vocabulary;
use crate::input::error::Error;

/// A label is looked for in at most this many words that follow each other.
const MOST_WORDS: usize = 25;

/// The items of a typed list, each as the domain spells it if it is known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct List {
    pub(crate) items: Vec<String>,
    /// Whether it ended in `...`, and so gives only the first items.
    pub(crate) goes_on: bool,
}

impl Vocabulary {
    pub(crate) fn read(&self, text: &str) -> Result<List, Error> {
        let text = text.trim();
        let (list, unknown) = self.best_reading(text);
        if unknown == 0 {
            return Ok(list);
        }
        if let Some(list) = self.read_backwards(text).or_else(|| self.read_initials(text)) {
            return Ok(list);
        }
        let plain =
            without_notes(text, self).into_iter().map(|text| (self.best_reading(&text), text));
        let better = plain.filter(|((list, left), _)| *left < unknown.min(list.items.len()));
        let (list, text) = match better.min_by_key(|((_, left), _)| *left) {
            Some(((list, 0), _)) => return Ok(list),
            Some(((list, _), plain)) => (list, plain),
            None => (list, text.to_owned()),
        };
        check_brackets(&text).map(|()| list)
    }

    /// `G <- A <- S`.
    fn read_backwards(&self, text: &str) -> Option<List> {
        let parts = cut(text, |rest| separator(rest, &[&BACK_ARROWS]));
        if parts.len() < 2 || ARROWS.iter().any(|it| text.contains(it)) {
            return None;
        }
        let mut list = self.read(&parts.join(" → ")).ok().filter(|list| !list.goes_on)?;
        list.items.reverse();
        Some(list)
    }

    /// `R D UL` for `right, down, up-left`. Initials that two labels share mean neither.
    fn read_initials(&self, text: &str) -> Option<List> {
        if !self.allows_initials {
            return None;
        }
        let labels = self.labels().into_group_map_by(|label| {
            let firsts = label.split([' ', '-', '_']).filter_map(|word| word.chars().next());
            firsts.collect::<String>().to_uppercase()
        });
        let mut initials = Self::default();
        initials.is_whole = true;
        for short in labels.keys() {
            initials.add(short.clone());
        }
        let List { items, goes_on } = initials.read(text).ok()?;
        let label = |it| labels.get(it)?.iter().copied().exactly_one().ok().cloned();
        Some(List { items: items.iter().map(label).collect::<Option<_>>()?, goes_on })
    }

    /// The two ends of each edge in `S-A, A-G`, `(S,A) (A,G)` or `SA AG`, if every item is an edge.
    pub(crate) fn read_edges(&self, text: &str) -> Option<Vec<[String; 2]>> {
        let edge = |part: &str| {
            let is_plain = self.find(part).is_some()
                || part.starts_with('{')
                || part.split_whitespace().all(|word| self.find(word).is_some());
            let ends = self.read(part).ok().filter(|list| !list.goes_on && !is_plain)?.items;
            ends.iter().all(|it| self.find(it).is_some()).then(|| ends.try_into().ok())?
        };
        let text = text.trim();
        let kinds: &[&[&str]] = &[&COMMAS, &BREAKS];
        let splits = |text| [cut(text, |rest| separator(rest, kinds)), words(text, kinds)];
        let mut splits = inside_brackets(text).into_iter().chain([text]).flat_map(splits);
        splits.find_map(|parts| parts.into_iter().map(edge).collect())
    }

    /// The reading that has the most known items, and the number of its other items.
    fn best_reading(&self, text: &str) -> (List, usize) {
        let text = text.trim();
        let inner = inside_brackets(text);
        let mut readings = Vec::new();
        for text in [text, text.trim_end_matches(['.', '。'])].into_iter().dedup().chain(inner) {
            let (text, goes_on) = without_ellipsis(text);
            for items in self.readings(text) {
                let known = items.iter().filter(|item| self.find(item).is_some()).count();
                if known == items.len() {
                    return (self.list(&items, goes_on), 0);
                }
                readings.push((known, items, goes_on));
            }
        }
        let (known, items, goes_on) =
            readings.into_iter().rev().max_by_key(|&(known, ..)| known).unwrap_or_default();
        (self.list(&items, goes_on), items.len() - known)
    }

    /// Reads lists that are separated by `;`, `|` or lines, or that each stand in square brackets.
    pub(crate) fn read_several(&self, text: &str) -> Result<(Vec<List>, bool), Error> {
        // `(1)` may be a state.
        let is_state = |word: &str| self.exact(word).is_some();
        let steps = numbered_items(text.trim())
            .filter(|it| it.len() > 1 && !text.split_whitespace().next().is_some_and(is_state));
        let text = &steps.map_or_else(|| text.to_owned(), |steps| steps.join(";"));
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

#[cfg(test)]
mod tests;
