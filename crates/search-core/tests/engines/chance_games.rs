//! Chance, tuples, negamax, transposition tables and Monte Carlo tree search, against brute force.

use std::hash::Hash;

use proptest::prelude::*;
use search_core::{Algorithm, Error, Game, Limit, Mover, Number, Player, Search, Status};

use crate::random::seeded;

const HIGHEST: i64 = 3;
/// Every sum of weights divides this, so all values are whole multiples of 1 / `SCALE`.
const WEIGHTS: i64 = 60;
const LEVELS: usize = 5;
const SCALE: i64 = WEIGHTS.pow(4);

/// Level by level. A child is a place in the next level, so many lines meet.
#[derive(Clone, Debug)]
struct Layers {
    levels: Vec<Vec<Node>>,
    movers: Vec<Mover>,
}

#[derive(Clone, Debug)]
struct Node {
    /// Each with its weight.
    children: Vec<(usize, i64)>,
    items: [i64; 2],
}

type Place = (usize, usize);

impl Layers {
    fn children(&self, (level, place): Place) -> &[(usize, i64)] {
        if level + 1 == LEVELS { &[] } else { &self.levels[level][place].children }
    }

    /// The two items of the value, times `SCALE`, and the first best line. MAX and MIN use the first item.
    fn solve(&self, at: Place, is_min_random: bool) -> ([i64; 2], Vec<usize>) {
        let (children, mover) = (self.children(at), self.mover(&at));
        if children.is_empty() {
            return (self.levels[at.0][at.1].items.map(|item| item * SCALE), Vec::new());
        }
        let solved =
            children.iter().map(|&(child, _)| self.solve((at.0 + 1, child), is_min_random));
        let loss = |value: [i64; 2]| match mover {
            Mover::Min => value[0],
            Mover::Player(player) => -value[player - 1],
            _ => -value[0],
        };
        if mover == Mover::Chance || (mover == Mover::Min && is_min_random) {
            let weights =
                || children.iter().map(|it| if mover == Mover::Chance { it.1 } else { 1 });
            let mean = |item: usize| {
                let sum: i64 =
                    solved.clone().zip(weights()).map(|(it, weight)| it.0[item] * weight).sum();
                sum / weights().sum::<i64>()
            };
            return ([mean(0), mean(1)], Vec::new());
        }
        let (index, (value, line)) = solved.enumerate().min_by_key(|(_, it)| loss(it.0)).unwrap();
        (value, [vec![index], line].concat())
    }
}

impl Game for Layers {
    type State = Place;
    type Action = usize;
    type Value = i64;

    fn start(&self) -> Place {
        (0, 0)
    }

    fn turn(&self, _: &Place) -> Player {
        Player::Max
    }

    fn mover(&self, &(level, _): &Place) -> Mover {
        self.movers[level]
    }

    fn movers(&self) -> Vec<Mover> {
        self.movers.clone()
    }

    fn moves(&self, &at: &Place, mut emit: impl FnMut(usize, Place)) {
        self.children(at).iter().enumerate().for_each(|(index, it)| emit(index, (at.0 + 1, it.0)));
    }

    fn weight(&self, &at: &Place, &index: &usize) -> Number {
        self.children(at)[index].1.into()
    }

    fn value(&self, &(level, place): &Place) -> i64 {
        self.levels[level][place].items[0]
    }

    fn tuple(&self, &(level, place): &Place) -> Vec<Number> {
        self.levels[level][place].items.map(Number::from).into()
    }
}

fn games(movers: &'static [Mover]) -> impl Strategy<Value = Layers> {
    let children = prop::collection::vec((0..3_usize, 1..=2_i64), 0..=3);
    let node = (children, [-HIGHEST..=HIGHEST, -HIGHEST..=HIGHEST])
        .prop_map(|(children, items)| Node { children, items });
    let levels = prop::collection::vec(prop::collection::vec(node, 3), LEVELS);
    (levels, prop::collection::vec(prop::sample::select(movers), LEVELS))
        .prop_map(|(levels, movers)| Layers { levels, movers })
}

fn unscaled(value: i64) -> Number {
    format!("{value}/{SCALE}").parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn pruning_and_tables_change_neither_the_exact_value_nor_the_line(
        game in games(&[Mover::Max, Mover::Min, Mover::Chance]),
    ) {
        let (value, line) = game.solve((0, 0), false);
        let (minimax, alphabeta) = (Search::new(Algorithm::Minimax), Search::new(Algorithm::AlphaBeta));
        let bounded = alphabeta.clone().value_range([-HIGHEST - 1, HIGHEST + 1]);
        let all_visits = minimax.play(&game).unwrap().counts().visited;
        for search in [minimax, alphabeta, bounded.clone().prune_equal(false), bounded] {
            for has_table in [false, true] {
                let outcome = search.clone().transpositions(has_table).play(&game).unwrap();
                prop_assert_eq!((outcome.number(), outcome.actions()), (Some(unscaled(value[0])), &line[..]));
                prop_assert!(outcome.counts().visited <= all_visits);
            }
        }
        // The range may be so tight that a value is equal to a bound.
        let tight = Search::new(Algorithm::AlphaBeta).value_range([-HIGHEST, HIGHEST]).transpositions(true);
        prop_assert_eq!(tight.play(&game).unwrap().number(), Some(unscaled(value[0])));

        let (value, line) = game.solve((0, 0), true);
        let outcome = Search::new(Algorithm::Expectimax).play(&game).unwrap();
        prop_assert_eq!((outcome.number(), outcome.actions()), (Some(unscaled(value[0])), &line[..]));
    }

    #[test]
    fn each_numbered_player_maximises_their_own_item(
        game in games(&[Mover::Player(1), Mover::Player(2), Mover::Chance]),
    ) {
        prop_assume!(game.has_tuples());
        let (value, line) = game.solve((0, 0), false);
        for has_table in [false, true] {
            let outcome = Search::new(Algorithm::Minimax).transpositions(has_table).play(&game).unwrap();
            prop_assert_eq!((outcome.tuple(), outcome.actions()), (&value.map(unscaled)[..], &line[..]));
        }
    }

    #[test]
    fn negamax_gives_the_value_for_the_side_that_moves_first(game in games(&[Mover::Max, Mover::Min])) {
        let (value, line) = game.solve((0, 0), false);
        let seen = unscaled(if game.movers[0] == Mover::Min { -value[0] } else { value[0] });
        for algorithm in [Algorithm::Negamax, Algorithm::NegamaxAlphaBeta] {
            let outcome = Search::new(algorithm).play(&game).unwrap();
            prop_assert_eq!((outcome.number(), outcome.actions()), (Some(seen), &line[..]));
            prop_assert_eq!(outcome.value(), Some(value[0] / SCALE));
        }
    }
}

/// Take one to three matches; whoever takes the last one wins. With `may_pass`, a move may take none.
struct Matches {
    count: u32,
    may_pass: bool,
}

impl Game for Matches {
    type State = (u32, Player);
    type Action = u32;
    type Value = i32;

    fn start(&self) -> Self::State {
        (self.count, Player::Max)
    }

    fn turn(&self, state: &Self::State) -> Player {
        state.1
    }

    fn moves(&self, &(left, player): &Self::State, mut emit: impl FnMut(u32, Self::State)) {
        let fewest = u32::from(!self.may_pass);
        (fewest..=left.min(3)).for_each(|taken| emit(taken, (left - taken, player.opponent())));
    }

    fn value(&self, state: &Self::State) -> i32 {
        if state.1 == Player::Max { -1 } else { 1 }
    }

    fn position(&self, state: &Self::State) -> impl Eq + Hash + use<> {
        *state
    }

    fn may_repeat(&self) -> bool {
        self.may_pass
    }
}

fn matches(count: u32) -> Matches {
    Matches { count, may_pass: false }
}

#[test]
fn a_table_solves_a_game_that_is_far_too_deep_without_one() {
    let outcome =
        Search::new(Algorithm::Minimax).transpositions(true).play(&matches(50_002)).unwrap();
    assert_eq!((outcome.value(), outcome.actions()[0]), (Some(1), 2));
    // Each count is met with either side to move, except that MIN never has all and MAX never one fewer.
    assert_eq!(outcome.counts().stored, 2 * 50_003 - 2);
}

#[test]
fn the_table_and_the_tree_of_mcts_obey_the_memory_limit() {
    let table = Search::new(Algorithm::Minimax).transpositions(true);
    let tree = Search::new(Algorithm::Mcts).iterations(u32::MAX).exploration(1000.0);
    for (search, count) in [(table, 1000), (tree, 30)] {
        let outcome = search.max_memory(400_000).play(&matches(count)).unwrap();
        assert_eq!(outcome.status(), Status::Stopped(Limit::Memory));
    }
}

#[test]
fn a_position_that_repeats_is_an_error_unless_there_is_a_depth_limit() {
    let game = Matches { count: 5, may_pass: true };
    for has_table in [false, true] {
        let search = Search::new(Algorithm::AlphaBeta).transpositions(has_table);
        assert!(matches!(search.play(&game), Err(Error::Settings { key: "depth_limit", .. })));
        assert_eq!(search.depth_limit(6).play(&game).unwrap().status(), Status::Solved);
    }
}

#[test]
fn a_playout_that_never_ends_obeys_the_time_limit() {
    let search = Search::new(Algorithm::Mcts).max_time(std::time::Duration::from_millis(20));
    let outcome = search.play(&Matches { count: 0, may_pass: true }).unwrap();
    assert_eq!(outcome.status(), Status::Stopped(Limit::Seconds));
}

#[test]
fn mcts_leaves_a_multiple_of_four_whatever_its_seed() {
    for (count, seed) in [(5, 0), (6, 1), (7, 2), (9, 3), (10, 4)] {
        let outcome = Search::new(Algorithm::Mcts).seed(seed).play(&matches(count)).unwrap();
        assert_eq!(outcome.actions(), [count % 4]);
        let (root, children) = outcome.statistics().split_first().unwrap();
        assert_eq!((root.visits, children.iter().map(|it| it.visits).sum()), (1000, 1000));
        assert_eq!(children.iter().fold(root.total, |sum, it| sum + it.total), Number::ZERO);
    }
}

#[test]
fn given_playouts_are_scaled_to_the_range_for_whoever_moved() {
    let search = Search::new(Algorithm::Mcts).playouts([1, 0, 2]).value_range([0, 3]);
    let outcome = search.play(&matches(9)).unwrap();
    let totals: Vec<_> = outcome.statistics().iter().map(|it| it.total.to_string()).collect();
    assert_eq!(totals, ["2", "1/3", "0", "2/3"]);
}

#[test]
fn a_refusal_names_the_algorithms_that_would_work() {
    let leaf = Node { children: Vec::new(), items: [0, 0] };
    let game = |mover| Layers { levels: vec![vec![leaf.clone()]], movers: vec![mover] };
    let refusal =
        |algorithm, mover| Search::new(algorithm).play(&game(mover)).unwrap_err().to_string();
    assert!(refusal(Algorithm::Mcts, Mover::Chance).ends_with("minimax, alphabeta, expectimax"));
    assert!(refusal(Algorithm::AlphaBeta, Mover::Player(1)).ends_with("of: minimax, expectimax"));
    assert!(refusal(Algorithm::Minimax, Mover::Player(3)).contains("none is for player 3"));
    let key = Search::new(Algorithm::Minimax).value_range([0, 1]).play(&matches(1)).unwrap_err();
    assert!(key.to_string().ends_with("alphabeta, negamax-alphabeta, mcts"));
}
