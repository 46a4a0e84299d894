//! What the title of a column says about its content.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// The titles of an edge's two ends, the most certain first. A pair also counts with the same text
/// before or after both words, as in `from_city` and `to_city`.
const ENDS: &[[&str; 2]] = &[
    ["from", "to"],
    ["source", "target"],
    ["source", "destination"],
    ["source", "dest"],
    ["origin", "destination"],
    ["origin", "dest"],
    ["src", "dst"],
    ["src", "dest"],
    ["parent", "child"],
    ["start", "end"],
    ["start", "destination"],
    ["u", "v"],
];

/// These count only after some text, as in `node1` and `node2`.
const NUMBERED_ENDS: &[[&str; 2]] = &[["1", "2"], ["a", "b"]];

const COST_WORDS: &str = "cost costs weight w distance dist length len time duration minutes min \
    mins hours seconds km miles metres meters fare price";

/// Words in the titles of numbers that must not be added up along a path.
const OTHER_NUMBERS: &str = "year date timestamp departure arrival capacity flow bandwidth lanes \
    speed maxspeed max limit per probability prob rating similarity width x y lat lon lng latitude \
    longitude line route road bus flight floor level zone group class type category code color \
    colour count note notes remark comment description heuristic h";

const ID_WORDS: &str = "id gid fid osmid index key no nr number unnamed row";

/// A column's title, without differences of letter case, width and punctuation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Title {
    words: Vec<String>,
    /// All the words with nothing between them.
    pub(super) joined: String,
}

impl Title {
    pub(super) fn new(written: &str) -> Self {
        // `travelTime` has two words.
        let mut spaced = String::new();
        for c in written.nfkc() {
            if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(c);
        }
        let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let words = words.map(str::to_lowercase).collect_vec();
        Self { joined: words.concat(), words }
    }

    /// Whether it is one of these titles, which spaces separate.
    pub(super) fn is(&self, titles: &str) -> bool {
        titles.split(' ').contains(&self.joined.as_str())
    }

    /// Whether it has one of these words, which spaces separate.
    pub(super) fn has(&self, words: &str) -> bool {
        self.words.iter().any(|own| words.split(' ').contains(&own.as_str()))
    }

    pub(super) fn names_cost(&self) -> bool {
        self.has(COST_WORDS) && !self.has("max limit per speed departure arrival")
    }

    pub(super) fn names_other_number(&self) -> bool {
        self.has(OTHER_NUMBERS) && !self.names_cost()
    }

    pub(super) fn names_id(&self) -> bool {
        (self.has(ID_WORDS) && !self.has("of") && !self.names_cost()) || self.is("edge")
    }

    pub(super) fn names_way_back(&self) -> bool {
        let is_swapped = ["ba", "btoa", "tofrom"].iter().any(|end| self.joined.ends_with(end));
        self.has("return returns reverse reversed back backward backwards opposite")
            || self.is("roundtrip")
            || (is_swapped && self.names_cost())
    }

    pub(super) fn names_reverse_cost(&self) -> bool {
        let is_reverse = self.has("reverse rev back backward backwards");
        self.is("rcost reversecost") || (is_reverse && self.names_cost())
    }
}

/// The columns of an edge's two ends, if these titles name them.
pub(super) fn ends(titles: &[Title]) -> Option<[usize; 2]> {
    let find = |wanted: &str| titles.iter().position(|title| title.joined == wanted);
    let exact = ENDS.iter().find_map(|[from, to]| Some([find(from)?, find(to)?]));
    exact.or_else(|| {
        let mut pairs = ENDS.iter().chain(NUMBERED_ENDS).cartesian_product(0..titles.len().min(50));
        pairs.find_map(|([from, to], column)| {
            let title = &titles[column].joined;
            let text_before = title.strip_suffix(from).filter(|text| text.len() > 1);
            let text_after =
                title.strip_prefix(from).filter(|text| text.len() > 1 && from.len() > 1);
            let other = text_before.and_then(|text| find(&format!("{text}{to}")));
            Some([column, other.or_else(|| find(&format!("{to}{}", text_after?)))?])
        })
    })
}
