//! Puzzles written entirely in TOML: a start, a goal and moves, in a subset of Python's expressions.
//!
//! ```
//! use domain_rules::RulesDomain;
//! use search_spec::{Monitor, Registry, Spec};
//!
//! let text = r#"
//!     domain = "rules"
//!
//!     [problem]
//!     state = { n = 1 }
//!     goal = "n == 10"
//!     moves = [
//!         { name = "add 1", set = { n = "n + 1" } },
//!         { name = "double {n}", set = { n = "2 * n" } },
//!     ]
//! "#;
//! let spec = Spec::parse("ten.toml", text, &Registry::new().with::<RulesDomain>())?;
//! let instance = spec.load(&Monitor::default())?;
//! let report = instance.solve(&spec.searches(&instance)?[0])?;
//! assert_eq!(report.path, ["(1)", "(2)", "(4)", "(5)", "(10)"]);
//! # Ok::<(), search_spec::Error>(())
//! ```
//!
//! [`RulesDomain::TEMPLATE`] shows every key. [`GameRulesDomain`] reads games in the same language.

// An expression goes from text (`syntax`) to typed code (`check`), loses its constant parts (`fold`)
// and is run by the `machine`. `load` does that for each key, and `puzzle` is the evaluator.
// `ground` turns the moves into a `task`, `packed` makes tables of that, and `compiled` searches with
// them. `problem` answers the engines.
mod abstraction;
mod auto;
mod check;
mod code;
mod compiled;
mod derived;
mod fold;
mod game;
mod ground;
mod keys;
mod layout;
mod limits;
mod load;
mod machine;
mod mistake;
mod packed;
mod parts;
mod problem;
mod puzzle;
mod reverse;
mod rules;
mod simplify;
mod sources;
mod syntax;
mod task;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod testing_tasks;
mod types;

use search_core::{Deadline, Game, Problem};
use search_spec::picture::{Board, Boards, Picture};
use search_spec::{Context, Domain, Error, Instance};

use crate::compiled::{Early, Form, LOADING_STEPS, Late};
use crate::game::RulesGame;
use crate::ground::GaveUp;
use crate::layout::{LARGE, Layout, SMALL};
use crate::problem::RulesProblem;
use crate::rules::Rules;

/// The domain `rules`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RulesDomain;

impl Domain for RulesDomain {
    const NAME: &str = "rules";
    const SUMMARY: &str = "a puzzle of your own, written as a start, a goal and moves";
    const TEMPLATE: &str = include_str!("template.toml");
    const SCHEMA: &str = include_str!("schema.json");
    type Keys = keys::Keys;

    fn load(keys: Self::Keys, context: &mut Context) -> Result<Instance, Error> {
        let rules = Rules::new(load::load(&keys, context)?)?;
        // Compiled moves have one outcome, and know only the states that can be reached from the start.
        let ground = if rules.puzzle.has_outcomes || !rules.puzzle.landscape.varied.is_empty() {
            Err(GaveUp::TooManyMoves)
        } else {
            rules.ground_within(LOADING_STEPS, &Deadline::default())
        };
        if let Some(early) = ground.clone().ok().and_then(|ground| Early::new(&rules, ground)) {
            Ok(instance(rules, early))
        } else if Layout::suits_small(&rules.puzzle.cells.spans) {
            Late::<SMALL>::new(&rules, ground).map(|late| instance(rules, late))
        } else {
            Late::<LARGE>::new(&rules, ground).map(|late| instance(rules, late))
        }
    }
}

/// The domain `game-rules`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GameRulesDomain;

impl Domain for GameRulesDomain {
    const NAME: &str = "game-rules";
    const SUMMARY: &str = "a game of your own, written as a start, moves and a result";
    const TEMPLATE: &str = include_str!("game/template.toml");
    const SCHEMA: &str = include_str!("game/schema.json");
    type Keys = game::keys::GameKeys;

    fn load(keys: Self::Keys, context: &mut Context) -> Result<Instance, Error> {
        let (puzzle, play) = load::load_game(keys, context)?;
        let game = RulesGame::new(puzzle, play)?;
        let start = game.label(&game.start());
        Ok(with_boards(Instance::game(game), &start))
    }
}

fn instance(rules: Rules, form: impl Form) -> Instance {
    let problem = RulesProblem::new(rules, form);
    let start = problem.label(&problem.start());
    let has_goal = problem.has_goal();
    let instance = Instance::parallel_problem(problem);
    let instance = if has_goal { instance } else { instance.without_goal() };
    with_boards(instance, &start)
}

/// Offers a picture if the label of the start is a board.
fn with_boards(instance: Instance, start: &str) -> Instance {
    let has_board = board(start).is_some();
    if has_board { instance.with_picture(|| Picture::Boards(Boards::new(board))) } else { instance }
}

/// A label such as `1 2/3 0` or `#./.#`, whose rows are equally long, as a board.
///
/// Spaces separate the squares if that gives columns, as in `1 2/3 0`. Otherwise they are empty squares.
fn board(label: &str) -> Option<Board> {
    let rows: Vec<_> = label.split('/').collect();
    let words = |row: &&str| row.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    let characters = |row: &&str| row.chars().map(|it| it.to_string().replace(' ', "")).collect();
    let word_ends = |row: &&str| {
        let pairs = row.chars().zip(row.chars().skip(1).chain([' ']));
        pairs.map(|(it, next)| it != ' ' && next == ' ').collect::<Vec<_>>()
    };
    let has_columns = rows.iter().all(|row| words(row).join(" ") == *row)
        || rows.iter().all(|row| word_ends(row) == word_ends(&rows[0]));
    let grid = |squares: Vec<Vec<String>>, least: usize| {
        let is_grid = squares.iter().all(|row| row.len() >= least && row.len() == squares[0].len());
        (squares.len() > 1 && is_grid).then(|| Board::new(squares))
    };
    let of_words = grid(rows.iter().map(words).collect(), 2).filter(|_| has_columns);
    of_words.or_else(|| grid(rows.iter().map(characters).collect(), 1))
}

#[cfg(test)]
mod tests {
    use search_spec::{Monitor, Registry, Spec};

    use super::*;
    use crate::puzzle::Packed;

    #[test]
    fn spaces_in_a_board_separate_squares_or_are_empty_squares() {
        assert_eq!(board("1 2/3 10"), Some(Board::new([["1", "2"], ["3", "10"]])));
        assert_eq!(board(" 1  2/10 11"), Some(Board::new([["1", "2"], ["10", "11"]])));
        assert_eq!(board("X  / X "), Some(Board::new([["X", "", ""], ["", "X", ""]])));
        assert_ne!(board("a  b c/a b  c"), board("a b  c/a  b c"));
        assert_eq!(board("ab/c"), None);
    }

    /// Loads rules, and has the checker go through them in both sizes of state.
    struct Checked;

    impl Domain for Checked {
        const NAME: &str = RulesDomain::NAME;
        const SUMMARY: &str = RulesDomain::SUMMARY;
        const TEMPLATE: &str = RulesDomain::TEMPLATE;
        type Keys = keys::Keys;

        fn load(keys: Self::Keys, context: &mut Context) -> Result<Instance, Error> {
            let small = Packed::<SMALL>::new(load::load(&keys, context)?)?;
            let large = Packed::<LARGE>::new(load::load(&keys, context)?)?;
            let states = search_core::check(&small, 500).unwrap();
            assert_eq!(search_core::check(&large, 500), Ok(states));
            context.warn(format!("{states} states"));
            Ok(Instance::problem(small))
        }
    }

    #[test]
    fn the_checker_finds_no_flaw() {
        let spilling = "domain = 'rules'\n[problem]
            state = { xs = '[1] * 30', on = true }\nunordered = ['xs']
            goal = 'xs[0] < -99'\nlegal = 'sum(xs) != 33'\nheuristic = 'xs[0] >= -99'
            moves = [{ for.i = [0, 29], set = { 'xs[i]' = '-2 * xs[i]', on = 'not on' }, cost = '1 + i' }]";
        // One jug is always full or empty, which leaves 14 of the 20 pairs.
        for (text, states) in [(RulesDomain::TEMPLATE, "14 states"), (spilling, "500 states")] {
            let spec = Spec::parse("test.toml", text, &Registry::new().with::<Checked>()).unwrap();
            assert_eq!(spec.load(&Monitor::default()).unwrap().warnings(), [states]);
        }
    }

    #[test]
    fn only_a_label_with_equal_rows_is_a_board() {
        assert_eq!(board("1 12/3 0").unwrap().rows(), [["1", "12"], ["3", "0"]]);
        assert_eq!(board("#./.#").unwrap().rows(), [["#", "."], [".", "#"]]);
        assert!(board("(1,2)").is_none() && board("ab/c").is_none() && board("/").is_none());
    }
}
