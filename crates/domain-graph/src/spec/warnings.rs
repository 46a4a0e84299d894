//! Warnings about graphs that are valid but probably contain a mistake.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::Graph;
use crate::name_set::NameSet;

/// Cyrillic letters whose capitals look like those of `LATIN`.
const CYRILLIC: &str = "авсенкмортх";
const LATIN: &str = "abcehkmoptx";

/// Among this many edges, comparing all pairs is faster than a hash table.
const FEW_EDGES: usize = 32;

/// An edge that is listed twice generates its child twice.
pub(super) fn repeated_edge(graph: &Graph, directed: bool) -> Option<String> {
    let (from, to) = graph.nodes().find_map(|from| {
        let links = graph.leaving(from).map(|(_, link)| (link.to, link.name, link.cost));
        let (to, ..) = if links.clone().count() > FEW_EDGES {
            links.duplicates().next()?
        } else {
            let is_repeat = |&(at, link): &_| links.clone().take(at).any(|earlier| earlier == link);
            links.clone().enumerate().find(is_repeat)?.1
        };
        Some((graph.name(from), graph.name(to)))
    })?;
    let hint = if directed { "" } else { "; with `directed = false`, one direction is enough" };
    Some(format!("the edge from `{from}` to `{to}` is listed twice, so it is used twice{hint}"))
}

/// Two spellings of one name can disconnect the graph, and a trace does not show why.
pub(super) fn lookalike_names(graph: &Graph) -> Option<String> {
    // A name that is already normalized is found in the graph, and needs no entry here.
    let (mut seen, mut first_nodes) = (NameSet::default(), Vec::new());
    let (one, other) = graph.nodes().find_map(|node| {
        let name = graph.name(node);
        let normalized = Some(normalized(&name)).filter(|normalized| *normalized != name)?;
        let lookalike = graph.node(&normalized).or_else(|| {
            let first = first_nodes.get(seen.insert(&normalized) as usize).copied();
            first_nodes.push(node);
            first
        })?;
        Some((graph.name(lookalike), name))
    })?;
    Some(format!(
        "{one:?} and {other:?} look alike, but are two nodes; if they are meant to be one, write \
         them with the same letters, letter case and spaces"
    ))
}

/// A name without differences of letter case, width, alphabet, extra spaces and final full stop.
fn normalized(name: &str) -> String {
    let latin = |letter: char| {
        CYRILLIC.chars().zip(LATIN.chars()).find(|it| it.0 == letter).map_or(letter, |it| it.1)
    };
    let mut letters = if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfkc().flat_map(char::to_lowercase).map(latin).collect()
    };
    if letters.contains(char::is_whitespace) {
        letters = letters.split_whitespace().collect_vec().join(" ");
    }
    letters.truncate(letters.trim_end_matches('.').len());
    letters
}
