//! Minimax and alphabeta against the definition of a game's value.

use proptest::prelude::*;
use search_core::{Algorithm, Error, Game, Player, Search};

use crate::random::seeded;

#[derive(Clone, Debug)]
struct Tree {
    player: Player,
    value: i32,
    children: Vec<Tree>,
}

impl Tree {
    /// The value, and the first line that reaches it.
    fn solve(&self, plies: u32) -> (i32, Vec<usize>) {
        let sign = if self.player == Player::Max { -1 } else { 1 };
        let lines = self.children.iter().enumerate().filter(|_| plies > 0).map(|(place, child)| {
            let (value, line) = child.solve(plies - 1);
            (value, [vec![place], line].concat())
        });
        lines.min_by_key(|(value, _)| sign * value).unwrap_or((self.value, Vec::new()))
    }
}

impl<'a> Game for &'a Tree {
    type State = &'a Tree;
    type Action = usize;
    type Value = i32;

    fn start(&self) -> &'a Tree {
        self
    }

    fn turn(&self, node: &&'a Tree) -> Player {
        node.player
    }

    fn moves(&self, node: &&'a Tree, mut emit: impl FnMut(usize, &'a Tree)) {
        node.children.iter().enumerate().for_each(|(place, child)| emit(place, child));
    }

    fn value(&self, node: &&'a Tree) -> i32 {
        node.value
    }
}

fn trees() -> impl Strategy<Value = Tree> {
    let leaf = (-4..5).prop_map(|value| Tree { player: Player::Max, value, children: Vec::new() });
    leaf.prop_recursive(5, 200, 4, |child| {
        (prop::sample::select(Player::ALL), -4..5, prop::collection::vec(child, 1..5))
            .prop_map(|(player, value, children)| Tree { player, value, children })
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn alphabeta_and_minimax_give_the_value_and_the_first_best_line(tree in trees(), plies in 0..7_u32) {
        let (value, line) = tree.solve(plies);
        let alphabeta = Search::new(Algorithm::AlphaBeta);
        let mut most_visits = u64::MAX;
        for search in [Search::new(Algorithm::Minimax), alphabeta.clone().prune_equal(false), alphabeta] {
            let outcome = search.depth_limit(plies).play(&&tree).unwrap();
            prop_assert_eq!((outcome.value(), outcome.actions()), (Some(value), &line[..]));
            prop_assert!(outcome.counts().visited <= most_visits);
            most_visits = outcome.counts().visited;
        }
    }
}

/// One forced move after another, and then this value.
struct Corridor(u32, f64);

impl Game for Corridor {
    type State = u32;
    type Action = ();
    type Value = f64;

    fn start(&self) -> u32 {
        self.0
    }

    fn turn(&self, _: &u32) -> Player {
        Player::Max
    }

    fn moves(&self, left: &u32, mut emit: impl FnMut((), u32)) {
        left.checked_sub(1).into_iter().for_each(|left| emit((), left));
    }

    fn value(&self, _: &u32) -> f64 {
        self.1
    }
}

#[test]
fn a_deep_game_does_not_overflow_the_stack() {
    let outcome =
        Search::new(Algorithm::AlphaBeta).play(&Corridor(200_000, f64::NEG_INFINITY)).unwrap();
    assert_eq!((outcome.value(), outcome.actions().len()), (Some(f64::NEG_INFINITY), 200_000));
}

#[test]
fn a_value_that_is_no_number_is_an_error() {
    let result = Search::new(Algorithm::Minimax).play(&Corridor(2, f64::NAN));
    assert!(matches!(result, Err(Error::BadValue { .. })));
}

#[test]
fn a_game_refuses_an_algorithm_for_paths() {
    let result = Search::new(Algorithm::AStar).play(&Corridor(2, 0.0));
    assert!(matches!(result, Err(Error::Settings { key: "algorithm", .. })));
}
