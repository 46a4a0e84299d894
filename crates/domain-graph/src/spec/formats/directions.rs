//! Columns that say which way an edge goes, or that it is closed.

use itertools::Itertools;

use super::titles::Title;

/// Which way an edge goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Forward,
    Backward,
    Both,
}

/// Words that give a direction in a column with any title.
const CLEAR_WORDS: &[(Way, &[&str])] = &[
    (Way::Forward, &["directed", "one-way", "one way", "oneway", "one_way", "unidirectional"]),
    (Way::Forward, &["->", "-->", "=>", "→"]),
    (Way::Backward, &["<-", "<--", "←"]),
    (Way::Both, &["undirected", "two-way", "two way", "twoway", "two_way", "bidirectional"]),
    (Way::Both, &["both ways", "<->", "<-->", "<=>", "↔"]),
];

/// Words that give a direction only in a column of directions.
const OTHER_WORDS: &[(Way, &[&str])] = &[
    (Way::Forward, &["forward", "forwards", "ft"]),
    (Way::Backward, &["backward", "backwards", "reverse", "tf"]),
    (Way::Both, &["both", "mutual", "--"]),
];

const ONE_WAY_TITLES: &str = "oneway isoneway onewaystreet directed isdirected unidirectional";
const TWO_WAY_TITLES: &str = "twoway istwoway undirected isundirected bidirectional \
    isbidirectional bidir both bothways bothdirections symmetric reversible";

/// A column that gives each edge its direction.
pub(super) struct Directions {
    pub(super) column: usize,
    /// What `yes` means, if the title is a question.
    yes: Option<Way>,
}

impl Directions {
    pub(super) fn new(column: usize, title: &Title) -> Self {
        let yes = if title.is(TWO_WAY_TITLES) {
            Some(Way::Both)
        } else {
            (title.is(ONE_WAY_TITLES) || title.has("oneway")).then_some(Way::Forward)
        };
        Self { column, yes }
    }

    /// The column, if its title or these first cells show that it holds directions.
    pub(super) fn recognise(column: usize, title: &Title, cells: &[&str]) -> Option<Self> {
        let directions = Self::new(column, title);
        let has_word = |cell: &&str| is_direction(cell) || cell.eq_ignore_ascii_case("both");
        let is_known = |cell: &&str| directions.read(cell).is_some();
        let is_coded = |cell: &&str| is_known(cell) || yes_or_no(cell).is_some() || *cell == "2";
        let holds_directions = if title.has("direction directions dir way ways directionality") {
            cells.iter().any(has_word) || (!cells.is_empty() && cells.iter().all(is_coded))
        } else {
            cells.iter().any(|cell| is_direction(cell)) && cells.iter().all(is_known)
        };
        (directions.yes.is_some() || holds_directions).then_some(directions)
    }

    pub(super) fn read(&self, cell: &str) -> Option<Way> {
        match (self.yes, yes_or_no(cell)) {
            (Some(way), Some(true)) => Some(way),
            (Some(Way::Both), Some(false)) => Some(Way::Forward),
            (Some(_), Some(false)) => Some(Way::Both),
            // This is how OpenStreetMap writes it.
            (Some(Way::Forward), None) if cell == "-1" => Some(Way::Backward),
            _ => find(CLEAR_WORDS, cell).or_else(|| find(OTHER_WORDS, cell)),
        }
    }
}

/// Whether a cell gives a direction, whatever its column is called.
pub(super) fn is_direction(cell: &str) -> bool {
    find(CLEAR_WORDS, cell).is_some()
}

/// Under this title, the answer that closes an edge.
pub(super) fn closing_answer(title: &Title) -> Option<bool> {
    if title.has("closed blocked disabled") {
        Some(true)
    } else {
        title.has("open active enabled passable available allowed").then_some(false)
    }
}

/// Whether a cell plainly says that its edge cannot be used, as `road closed` and `closed for repairs` do.
pub(super) fn is_closed(cell: &str, closing_answer: Option<bool>) -> bool {
    const REASONS: &[&str] = &["for", "due", "by", "because", "since", "until", "permanently"];
    const DOUBTS: &str = "not never no t rarely seldom sometimes often may can was were formerly \
        previously if when partly partially half lane reopened open on in at during";
    let mut rest = words(cell).filter(|it| !it.is_empty()).skip_while(|word| !is_closing(word));
    let is_doubt = |word: &str| DOUBTS.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    (closing_answer.is_some() && yes_or_no(cell) == closing_answer)
        || (rest.next().is_some()
            && rest.next().is_none_or(|word| is_among(REASONS, word))
            && !words(cell).any(is_doubt))
}

/// Whether a note has a word such as `closed`, whatever it says about it.
pub(super) fn mentions_closing(note: &str) -> bool {
    words(note).any(is_closing)
}

fn is_closing(word: &str) -> bool {
    is_among(&["closed", "blocked", "impassable"], word)
}

/// Whether a note such as `one way only` gives its edge another direction than `directed` does.
pub(super) fn contradicts(note: &str, directed: Option<bool>) -> bool {
    let (counts, single): (&[_], &[_]) = match directed {
        Some(true) => (&["two", "both"], &["twoway", "bidirectional"]),
        _ => (&["one"], &["oneway", "unidirectional"]),
    };
    let is_way = |word| is_among(&["way", "ways", "direction", "directions"], word);
    words(note).any(|word| is_among(single, word))
        || words(note).tuple_windows().any(|(count, way)| is_among(counts, count) && is_way(way))
}

fn words(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|c: char| !c.is_alphabetic())
}

pub(super) fn yes_or_no(cell: &str) -> Option<bool> {
    if is_among(&["yes", "y", "true", "t", "1", "1.0", "x"], cell) {
        Some(true)
    } else {
        is_among(&["no", "n", "false", "f", "0", "0.0"], cell).then_some(false)
    }
}

fn find(words: &[(Way, &[&str])], cell: &str) -> Option<Way> {
    words.iter().find(|(_, words)| is_among(words, cell)).map(|&(way, _)| way)
}

fn is_among(words: &[&str], cell: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}
