//! Both games, through their Rust interface.

use std::collections::HashSet;

use domain_games::{Board, BoardError, Evaluation, GameTree, TicTacToe, TreeError};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use search_core::{Algorithm, Decimal, Error, Game, Player, Search};

#[test]
fn minimax_plays_every_game_of_tic_tac_toe_and_finds_a_draw() {
    let outcome = Search::new(Algorithm::Minimax).play(&TicTacToe::default()).unwrap();
    // The leaves are OEIS A061526.
    assert_eq!((outcome.counts().visited, outcome.counts().leaves), (549_946, 255_168));
    assert_eq!(outcome.value(), Some(Decimal::ZERO));
}

#[test]
fn exactly_the_boards_that_play_reaches_can_be_read() {
    let game = TicTacToe::default();
    let (mut reached, mut waiting) = (HashSet::new(), vec![game.start()]);
    while let Some(board) = waiting.pop() {
        if reached.insert(board.to_string()) {
            game.moves(&board, |_, child| waiting.push(child));
        }
    }
    assert_eq!(reached.len(), 5478);

    let texts = (0..3_usize.pow(9)).map(|number| {
        (0..9).map(|square| ['.', 'X', 'O'][number / 3_usize.pow(square) % 3]).collect::<String>()
    });
    let readable = texts.filter_map(|text| Some(text.parse::<Board>().ok()?.to_string()));
    assert_eq!(readable.collect::<HashSet<_>>(), reached);
}

#[test]
fn a_board_may_be_written_on_lines_and_in_either_case() {
    assert_eq!("x - o\r\n_ x _\r\n. . .\r\n".parse::<Board>(), "X.O/.X./...".parse());
    for text in ["X./O.X./...", "X.O/.X.", "X.O/.X./..../", ""] {
        assert_eq!(text.parse::<Board>(), Err(BoardError::Shape), "{text}");
    }
}

#[test]
fn open_lines_are_counted_for_each_side() {
    // X in the centre leaves O four lines; O on an edge leaves X six.
    let game = TicTacToe::default().with_evaluation(Evaluation::OpenLines);
    assert_eq!(game.value(&".O./.X./...".parse().unwrap()).to_string(), "0.2");
}

#[test]
fn a_tree_a_hundred_thousand_plies_deep_is_built_and_searched() {
    let names: Vec<_> = (0..=100_000).map(|depth| depth.to_string()).collect();
    let line = names
        .windows(2)
        .fold(GameTree::builder("0"), |tree, pair| tree.children(&pair[0], [&pair[1]]));
    let tree = line.value("100000", -7).build().unwrap();
    let outcome = Search::new(Algorithm::AlphaBeta).play(&tree).unwrap();
    assert_eq!((outcome.value(), outcome.states().len()), (Some((-7).into()), names.len()));
}

#[test]
fn lines_of_play_may_meet_but_not_circle() {
    let diamond =
        GameTree::builder("A").children("A", ["B", "C"]).children("B", ["C"]).value("C", 1);
    assert!(diamond.clone().build().is_ok());
    let error = diamond.children("C", ["A"]).build().unwrap_err();
    let TreeError::Cycle { parent, index, child, .. } = error else { panic!("{error}") };
    assert_eq!((&*parent, index, &*child), ("C", 0, "A"));
}

#[test]
fn a_depth_limit_at_a_node_without_a_value_is_a_fault() {
    let tree = GameTree::builder("A").children("A", ["B"]).children("B", ["C"]).value("C", 1);
    let result = Search::new(Algorithm::Minimax).depth_limit(1).play(&tree.build().unwrap());
    let Err(Error::Fault(fault)) = result else { panic!("{result:?}") };
    assert!(
        matches!(fault.downcast_ref(), Some(TreeError::NoEvaluation { node, .. }) if node == "B")
    );
}

/// The minimax value by its definition. Node n + 1 is a child of `parents[n]`.
fn worth(node: usize, parents: &[usize], values: &[i32], turns: &[Player]) -> i32 {
    let later = [&turns[1..], &turns[..1]].concat();
    let children = (1..=parents.len()).filter(|child| parents[child - 1] == node);
    let worths = children.map(|child| worth(child, parents, values, &later));
    let best = if turns[0] == Player::Max { worths.max() } else { worths.min() };
    best.unwrap_or(values[node])
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn both_searches_give_the_defined_value_of_a_random_tree(
        draws in proptest::collection::vec(0..1000_usize, 0..40),
        values in proptest::collection::vec(-5..5, 40),
        players in proptest::collection::vec(proptest::sample::select(Player::ALL), 1..4),
    ) {
        let parents: Vec<_> = draws.iter().zip(1..).map(|(draw, child)| draw % child).collect();
        let mut tree = GameTree::builder("0").players(players.clone());
        for (node, &value) in values.iter().enumerate() {
            let children = (1..=parents.len()).filter(|child| parents[child - 1] == node);
            tree = tree.children(node.to_string(), children.map(|child| child.to_string()));
            tree = tree.value(node.to_string(), value);
        }
        let tree = tree.build().unwrap();
        for algorithm in [Algorithm::Minimax, Algorithm::AlphaBeta] {
            let value = Search::new(algorithm).play(&tree).unwrap().value();
            prop_assert_eq!(value, Some(worth(0, &parents, &values, &players).into()));
        }
    }
}
