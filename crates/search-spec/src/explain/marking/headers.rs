//! What the words of a column's header say that the column holds.

use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use search_core::Algorithm;

use crate::explain::claims::{PRUNED, VISITED, VISITED_SET};
use crate::input::suggest::normalized_name;
use crate::report::keys::{COUNT_PREFIX, count_key};

/// Words, separated by spaces.
pub(super) type Words = &'static str;

/// The words that ask for an answer, with the keys that they may mean. The cells decide among those.
#[rustfmt::skip]
const ANSWERS: &[(Words, &[&str])] = &[
    ("visit visits visited visiting visitation explore explores explored exploration traversal traversed",
        &["visited", "counts.visited"]),
    ("expand expands expanded expanding expansion expansions", &["expanded", "counts.expanded"]),
    ("generate generates generated", &["counts.generated"]),
    ("popped", &["counts.popped"]),
    ("path route solution plan", &["plan", "path", "actions"]),
    ("actions directions", &["actions"]),
    ("moves", &["counts.moves", "actions", "length"]),
    ("move action", &[]),
    ("cost costs distance weight", &["cost"]),
    ("length steps edges hops depth", &["length"]),
    ("open frontier fringe queue stack", &["open"]),
    ("closed", &["closed"]),
    ("bounds thresholds", &["bounds"]),
    ("result outcome", &["status"]),
    ("value utility", &["value"]),
    (PRUNING, &["pruned"]),
    (LEAVES, &["leaves", "counts.leaves"]),
];

const PRUNING: Words = "pruned prune prunes cut cutoffs skipped";
const LEAVES: Words = "leaves leaf evaluated";
const ORDER: Words = "order sequence";
const COUNTING: Words = "many number count";
const ASKING: Words = "what which how list give write enter";
const NEGATION: Words = "not never";

const BESIDE_ANSWERS: Words = "total final best shortest of the in nodes states found";

/// The words of a header that asks for something without saying what.
const ANY_ANSWER: Words = "answer answers response question q";

/// The words of a column about the answers, such as `Path [Score]` or `Comments on the path`.
const SCORES: Words = "score points pts marks grade feedback";
const REMARKS: Words =
    "comment comments note notes remarks explain explanation why justify time timestamp date";

/// The words that say who answered, the best kind first.
const STUDENTS: [Words; 5] = [
    "student students studentid matrikelnummer pupil learner candidate participant",
    "name names fullname surname firstname lastname",
    "matriculation matric roll username login netid sid uid",
    "email mail",
    "id",
];
const BESIDE_STUDENTS: Words = "what is s your please enter the of and full first last given family user number no nr e address";

pub(super) struct Header {
    /// As it is written, on one line.
    pub(super) title: String,
    /// The search that it names before its key, as `a.visited` does.
    pub(super) search: Option<String>,
    /// The title without that name.
    pub(super) key_text: String,
    /// The words of each sentence in lower case, without the names of algorithms.
    sentences: Vec<Vec<String>>,
    /// The algorithms that it names.
    pub(super) algorithms: Vec<Algorithm>,
}

pub(super) fn is_among(word: &str, words: Words) -> bool {
    words.split(' ').contains(&word)
}

pub(super) fn has(sentence: &[String], words: Words) -> bool {
    sentence.iter().any(|word| is_among(word, words))
}

pub(super) fn words_of(text: &str) -> Vec<String> {
    // `PathCost` is two words.
    let mut spaced = String::new();
    for c in text.chars() {
        let starts_word = c.is_uppercase() && spaced.ends_with(char::is_lowercase);
        spaced.extend(starts_word.then_some(' ').into_iter().chain([c]));
    }
    let text = normalized_name(&spaced);
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '*');
    words.filter(|word| word.contains(char::is_alphanumeric)).map(str::to_owned).collect()
}

impl Header {
    pub(super) fn new(text: &str) -> Self {
        /// `greedy best first` is the longest name of an algorithm.
        const LONGEST_NAME: usize = 3;
        let (mut sentences, mut algorithms) = (Vec::new(), Vec::new());
        for words in text.split(['.', '?', '!', '\n']).map(words_of) {
            let (mut kept, mut rest) = (Vec::new(), words.as_slice());
            while let [first, ..] = rest {
                let named = |length| Some((length, algorithm_named(rest.get(..length)?)?));
                let found = (1..=LONGEST_NAME).rev().find_map(named);
                match found {
                    Some((_, algorithm)) => algorithms.push(algorithm),
                    // A form marks a required question with a star.
                    None => kept.push(first.trim_matches('*').to_owned()),
                }
                rest = &rest[found.map_or(1, |(length, _)| length)..];
            }
            sentences.push(kept);
        }
        let title = text.split_whitespace().join(" ");
        Self { search: None, key_text: title.clone(), title, sentences, algorithms }
    }

    /// Reads a header that may begin with the name of a search. A dot must follow that name, unless
    /// `is_loose`: then `a path` and `(a) path` are read as `a.path` too.
    pub(super) fn with_search(
        text: &str,
        keys: &[&'static str],
        is_search: impl Fn(&str) -> bool,
        is_loose: bool,
    ) -> Self {
        const SEPARATORS: [char; 7] = ['.', ' ', ':', '_', '-', ')', '/'];
        const MOST_SEPARATORS: usize = 10;
        let whole = Self::new(text);
        if whole.exact_key(keys).is_some() {
            return whole;
        }
        let split = |(at, separator): (usize, &str)| {
            let (search, after) =
                (whole.title[..at].trim_start_matches('('), &whole.title[at + 1..]);
            let rest =
                is_search(search).then(|| Self::new(after.trim_start_matches(SEPARATORS)))?;
            let is_dotted = separator == "." && after.starts_with(char::is_alphabetic);
            let is_key = rest.exact_key(keys).is_some();
            let fits = if is_loose { is_dotted || is_key } else { is_dotted && is_key };
            fits.then(|| Self {
                title: whole.title.clone(),
                search: Some(search.to_owned()),
                ..rest
            })
        };
        let found = whole.title.match_indices(SEPARATORS).take(MOST_SEPARATORS).find_map(split);
        found.unwrap_or(whole)
    }

    fn words(&self) -> impl DoubleEndedIterator<Item = &String> {
        self.sentences.iter().flatten()
    }

    /// The key that it spells, such as `counts.generated` for `Generated`.
    pub(super) fn exact_key(&self, keys: &[&'static str]) -> Option<&'static str> {
        let plain = |name: &str| normalized_name(name).replace(['.', '-'], "_");
        let name = plain(&self.key_text);
        let spelled = keys.iter().copied().find(|key| plain(key) == name);
        spelled.or_else(|| count_key(&name).filter(|key| keys.contains(key)))
    }

    /// If it says who answered, how well: 0 is `student` itself, and higher is worse.
    pub(super) fn student_rank(&self) -> Option<usize> {
        let words = words_of(self.title.split(['(', '[', '*']).next()?);
        if self.search.is_some() {
            return None;
        }
        if words == ["student"] {
            return Some(0);
        }
        let fits = |word: &String| {
            STUDENTS.iter().chain([&BESIDE_STUDENTS]).any(|words| is_among(word, words))
        };
        let kind = STUDENTS.iter().position(|kind| has(&words, kind))?;
        words.iter().all(fits).then_some(kind + 1)
    }

    /// Whether it is `First name`, `Surname` or the like.
    pub(super) fn is_part_of_name(&self) -> bool {
        let is_part =
            |word: &&String| is_among(word, "first last given family surname firstname lastname");
        self.student_rank().is_some() && self.words().filter(is_part).count() == 1
    }

    /// Whether it is for scores or remarks. `Path (2 points)` is not.
    pub(super) fn is_about_answers(&self) -> bool {
        let mut last = self.words().rev();
        let ends_in_score = last.next().is_some_and(|word| is_among(word, SCORES))
            && last.next().is_none_or(|word| !word.starts_with(char::is_numeric));
        let first = self.words().next();
        ends_in_score || first.is_some_and(|word| is_among(word, SCORES) || is_among(word, REMARKS))
    }

    /// Whether it has a word that asks for an answer, even if no key fits.
    pub(super) fn asks(&self) -> bool {
        let asking = || ANSWERS.iter().map(|(words, _)| *words).chain([ORDER, ANY_ANSWER]);
        let asks = |word: &str| asking().any(|words| is_among(word, words));
        self.words().any(|word| asks(word.trim_end_matches(char::is_numeric)))
    }

    /// Whether it does nothing but name an answer, as `Total cost` does. One word alone, such as
    /// `Plan`, may mean something else.
    pub(super) fn is_plain(&self) -> bool {
        let plain = || ANSWERS.iter().map(|(words, _)| *words).chain([ORDER, BESIDE_ANSWERS]);
        self.words().count() > 1
            && self.words().all(|word| plain().any(|words| is_among(word, words)))
    }

    pub(super) fn has(&self, words: Words) -> bool {
        self.sentences.iter().any(|it| has(it, words))
    }

    /// Whether it may ask for both a path and a number, as `Path (cost)` does. `Lowest-cost path` does not.
    pub(super) fn names_path_and_number(&self) -> bool {
        let keys = self.possible_keys();
        keys.contains(&"actions")
            && (keys.contains(&"cost") || self.has("length"))
            && (self.has("and") || !self.has("lowest least minimum minimal min uniform"))
    }

    /// The keys that it may mean, in the order in which it mentions them.
    pub(super) fn possible_keys(&self) -> Vec<&'static str> {
        // An instruction may come before or after the question itself.
        let questions = self.sentences.iter().filter(|it| has(it, ASKING));
        let of_question = questions.map(|it| keys_in(it)).find(|keys| !keys.is_empty());
        let keys = of_question.unwrap_or_else(|| keys_in(&self.words().cloned().collect_vec()));
        if keys.is_empty() && self.algorithms.iter().any(|it| it.is_for_games()) && !self.asks() {
            return vec!["value"];
        }
        keys
    }
}

fn algorithm_named(words: &[String]) -> Option<Algorithm> {
    static NAMES: LazyLock<FxHashMap<String, Algorithm>> = LazyLock::new(|| {
        let names = Algorithm::ALL.iter().flat_map(|&it| {
            let names = it.info().aliases.iter().copied().chain([it.name()]);
            names.map(move |name| (name.replace('-', ""), it))
        });
        names.collect()
    });
    NAMES.get(&words.concat()).copied()
}

fn keys_in(sentence: &[String]) -> Vec<&'static str> {
    let has = |words| has(sentence, words);
    let of_word = |word: &String| ANSWERS.iter().find(|(words, _)| is_among(word, words));
    let mentioned = sentence.iter().filter_map(of_word).flat_map(|(_, keys)| *keys).copied();
    let mut keys = mentioned.unique().collect_vec();
    if keys.is_empty() && has(ORDER) {
        keys.push(VISITED);
    }
    if keys.is_empty() && has("best") && has("state node") {
        keys.push("best");
    }
    let is_counting =
        has(COUNTING) && keys.iter().any(|key| *key == "length" || key.starts_with(COUNT_PREFIX));
    // "Leaves that are pruned" are not `leaves`, and "leaves that are visited" are not `visited`.
    keys.retain(|&key| match key {
        _ if has(NEGATION) => false,
        PRUNED | "value" => true,
        _ if has(PRUNING) => false,
        VISITED | "counts.visited" if has(LEAVES) => false,
        "cost" => !is_counting,
        _ => !(key.starts_with(COUNT_PREFIX) && has(ORDER)),
    });
    let is_set = has("set unordered") && !has(ORDER) || has("any") && has(ORDER);
    keys.into_iter().map(|key| if key == VISITED && is_set { VISITED_SET } else { key }).collect()
}
