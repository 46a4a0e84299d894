use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const CELLS: [&str; 3] = ["(0,0)", "(0,1)", "(1,11)"];
const CITIES: [&str; 3] = ["Sibiu", "Rimnicu Vilcea", "Cluj-Napoca"];
const BOARDS: [&str; 2] = ["1 2/3 0", "1 2/0 3"];

fn vocabulary(labels: &[&str]) -> Vocabulary {
    let mut known = Vocabulary::default();
    known.is_whole = true;
    for &label in labels {
        known.add(label.to_owned());
    }
    known
}

#[track_caller]
fn all_give(labels: &[&str], texts: &[&str]) {
    for text in texts {
        assert_eq!(vocabulary(labels).read(text).unwrap().items, labels, "{text}");
    }
}

#[test]
fn letters_are_read_however_they_are_parted() {
    let plain = ["S,A,G", " S, A, G, ", "S A  G", "S->A-->G", "S → A ⇒ G", "S-A-G", "S > A > G"];
    let dressed = ["SAG", "s, a, g.", "[S, A, G]", "['S', 'A', 'G']", "{S A G}", "“S”，“A”，“G”"];
    let others = ["S、A、G。", "Ｓ，Ａ，Ｇ", "S; A; G", "S\r\nA\nG", "S\tA\u{a0}G", "S, A G"];
    all_give(&["S", "A", "G"], &[&plain[..], &dressed, &others].concat());
}

#[test]
fn commas_in_brackets_part_nothing() {
    all_give(&CELLS, &["(0,0),(0,1),(1,11)", "(0, 0) (0, 1) (1, 11)", "(0,0)(0,1)(1,11)"]);
    all_give(
        &CELLS,
        &["[[0,0], [0,1], [1,11]]", "（0，0）→（0，1）→（1，11）", "0,0 -> 0,1 -> 1,11"],
    );
    all_give(&CELLS, &["[(0, 0), (0, 1), (1, 11)]", "0,0 0,1 1,11", "0,0; 0,1; 1,11"]);
    all_give(&CELLS[..1], &["(0,0)", "[(0,0)]"]);
}

#[test]
fn a_label_may_hold_spaces_dashes_and_commas() {
    all_give(&CITIES, &["Sibiu, Rimnicu Vilcea, Cluj-Napoca", "Sibiu Rimnicu Vilcea Cluj-Napoca"]);
    all_give(&BOARDS, &["1 2/3 0, 1 2/0 3", "12/30 12/03", "1 2/3 0 1 2/0 3"]);
    all_give(&BOARDS[..1], &["1 2/3 0"]);
    all_give(&["Portland, OR", "Portland, ME"], &["Portland, OR -> Portland, ME"]);
    all_give(&[":)", "北京"], &[":), 北京"]);
}

#[test]
fn what_names_no_state_stays_as_it_was_typed() {
    let read = |labels: &[&str], text| vocabulary(labels).read(text).unwrap().items;
    assert_eq!(read(&CITIES, "Sibiu, Rimnicu Vilca"), ["Sibiu", "Rimnicu Vilca"]);
    assert_eq!(read(&CELLS, "[(0,0), (11,1)]"), ["(0,0)", "(11,1)"]);
    assert_eq!(read(&["1", "2", "12"], "1 21"), ["1", "21"]);
    assert_eq!(read(&["Ab", "AB"], "ab, AB"), ["ab", "AB"]);
}

#[test]
fn numbering_is_no_state() {
    let numbered = ["1. S 2. A 3. G", "1) S, 2) A, 3) G", "(1) S (2) A (3) G", "1.S\n2.A\n3.G"];
    let others = ["Step 1: S; Step 2: A; Step 3: G", "0: S -> 1: A -> 2: G", "#1 S #2 A #3 G"];
    let loose = ["1 - S, 2 - A, 3 - G", "1. S 2. A 2. G", "①S ②A ③G", "- S\n- A\n- G"];
    all_give(&["S", "A", "G"], &[&numbered[..], &others, &loose].concat());
    all_give(&["3", "1", "12"], &["1. 3 2. 1 3. 12", "1) 3, 2) 1, 3) 12"]);
    all_give(&CELLS, &["1) (0, 0) 2) (0, 1) 3) (1, 11)", "1. 0,0, 2. 0,1, 3. 1,11"]);
    all_give(&BOARDS, &["1. 1 2/3 0 2. 1 2/0 3"]);
}

#[test]
fn values_and_words_beside_the_states_are_left_out() {
    let bracketed = ["S(9), A(10), G(10)", "S (f = 9) → A [4+6] → G (goal)", "[S(0) A(S) G(A, 7)]"];
    let pairs = ["(S, 9), (A, 10), (G, 10)", "[(9, 'S'), (10, 'A'), (10, 'G')]", "S9 A10 G10"];
    let signs = ["S:9, A:10, G:10", "s=9 a=9.5 g=10", "S g=0, A g=3, G g=7", "S -3-> A -4-> G"];
    let words = ["Path: S, A, G", "S, A and G", "S then A then G", "S/A/G", "S. A. G."];
    let totals =
        ["S-A-G (cost 7)", "S A G = 3 + 4 = 7", "S, A, G with cost 7", "1. S(9) 2. A(9) 3. G(9)"];
    all_give(&["S", "A", "G"], &[&bracketed[..], &pairs, &signs, &words, &totals].concat());
    all_give(&["3", "1", "12"], &["3(9), 1(12), 12(1)", "3:9 1:12 12:1"]);
    all_give(&CELLS, &["(0,0)(5) (0,1)(5) (1,11)(7)", "((0,0), 5), ((0,1), 5), ((1,11), 7)"]);
    all_give(&CITIES, &["Sibiu (393) Rimnicu Vilcea (413) Cluj-Napoca (500)"]);
}

#[test]
fn markup_sentences_and_accents_are_left_out() {
    let marked = ["<S, A, G>", "**S**, A, G", r"$S \to A \rightarrow G$", "`SAG`", "SAG, cost 7"];
    let worded = [
        "The path is: S A G.",
        "1st S, 2nd A, 3rd G",
        "[1] S [2] A [3] G",
        "Node S, node A, node G",
    ];
    all_give(&["S", "A", "G"], &[&marked[..], &worded, &["S: f=9; A: g=3 h=7; G: 7"]].concat());
    all_give(&["Iasi", "Brașov"], &["Iași, brasov"]);
    assert_eq!(vocabulary(&["é", "è"]).read("e, é").unwrap().items, ["e", "é"]);
}

#[test]
fn a_wrong_state_is_not_taken_for_a_note() {
    let read = |labels: &[&str], text| vocabulary(labels).read(text).unwrap().items;
    assert_eq!(read(&CELLS, "(0,0) (9,9) (0,1)"), ["(0,0)", "(9,9)", "(0,1)"]);
    assert_eq!(read(&["S", "A"], "S(1), X(2), A(3)"), ["S", "X", "A"]);
    assert_eq!(read(&["S", "A"], "1) S 2) X 3) A"), ["S", "X", "A"]);
    assert_eq!(read(&["S", "A"], "S, 7, A"), ["S", "7", "A"]);
    assert_eq!(read(&["S", "A", "B"], "S, A/B"), ["S", "A/B"]);
    assert_eq!(read(&["S", "A", "B"], "S A or B"), ["S", "A", "or", "B"]);
    assert_eq!(read(&["B", "B1"], "B2, B3"), ["B2", "B3"]);
    assert_eq!(read(&["at", "at(1)"], "at(1), at(2)"), ["at(1)", "at(2)"]);
}

#[test]
fn dots_at_the_end_leave_the_rest_open() {
    for text in ["S, A, ...", "S A…", "S → A → ...", "[S, A, ...]", "\"S\", \"A\", \"...\""] {
        let list = vocabulary(&["S", "A"]).read(text).unwrap();
        assert_eq!(list, List { items: vec!["S".into(), "A".into()], goes_on: true }, "{text}");
    }
    assert!(!vocabulary(&["X../..."]).read("X../...").unwrap().goes_on);
}

#[test]
fn an_odd_bracket_is_shown() {
    let error = vocabulary(&CELLS).read("(0,0), (0,1, (1,11)").unwrap_err();
    assert_eq!(error.message(), "the bracket at `(0,1, (1,11)` is never closed");
}

#[test]
fn lists_of_lists_keep_their_empty_ones() {
    for text in [
        "[S] [A, B] []",
        "[[S], [A, B], []]",
        "S; A, B;",
        "S | A B |",
        "{S}{A,B}{}",
        "1) S(9) 2) A(3), B(4) 3) []",
    ] {
        let (lists, _) = vocabulary(&["S", "A", "B"]).read_several(text).unwrap();
        let lists = lists.iter().map(|list| list.items.concat()).collect_vec();
        assert_eq!(lists, ["S", "AB", ""], "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_panics_or_gives_an_item_that_was_not_typed(
        text in r#"[-SAa012:/,，;|>→=.…'"“()\[\]（）{} \n北\u{301}]{0,24}"#,
        labels in prop::collection::vec(r"[-SA01,.() 北]{0,4}", 0..4),
    ) {
        let known = vocabulary(&labels.iter().map(String::as_str).collect_vec());
        let several = known.read_several(&text).map(|(lists, _)| lists).unwrap_or_default();
        for item in several.into_iter().chain(known.read(&text)).flat_map(|list| list.items) {
            prop_assert!(labels.contains(&item) || item.chars().all(|c| c.is_whitespace() || text.contains(c)), "{item:?}");
        }
    }

    #[test]
    fn a_list_that_is_written_out_is_read_back(
        labels in prop::collection::vec(r"[A-C]{1,2}( [a-c]{2})?|\([0-9],[0-9]\)|[北京]{1,2}", 1..8),
        separator in prop::sample::select(vec![",", ", ", "，", " -> ", "→", "; "]),
    ) {
        let known = vocabulary(&labels.iter().map(String::as_str).collect_vec());
        prop_assert_eq!(known.read(&labels.join(separator))?.items, labels);
    }
}
