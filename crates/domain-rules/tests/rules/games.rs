//! `domain = "game-rules"`.

use domain_rules::GameRulesDomain;
use search_spec::{Domain, Error, Monitor, Registry, Report, Spec};

use crate::underlined;

fn solve(text: &str) -> Result<Report, Error> {
    let spec = Spec::parse("test.toml", text, &Registry::new().with::<GameRulesDomain>())?;
    let instance = spec.load(&Monitor::default())?;
    instance.solve(&spec.searches(&instance)?[0])
}

fn play(problem: &str) -> Result<Report, Error> {
    solve(&format!("domain = 'game-rules'\n[problem]\n{problem}"))
}

const COUNTDOWN: &str = "state = { n = 2 }\nmoves = [{ when = 'n > 0', set = { n = 'n - 1' } }]";

#[test]
fn the_first_player_wins_nim_exactly_if_the_heaps_do_not_cancel() {
    for heaps in (0..64).map(|it| [it / 16, it / 4 % 4, it % 4 + 1]) {
        let report =
            solve(&GameRulesDomain::TEMPLATE.replacen("[1, 2, 4]", &format!("{heaps:?}"), 1));
        let wins = heaps[0] ^ heaps[1] ^ heaps[2] != 0;
        assert_eq!(report.unwrap().value, Some(if wins { 1 } else { -1 }.into()), "{heaps:?}");
    }
}

#[test]
fn a_long_game_of_chance_keeps_exact_fractions() {
    // The chance of no 1 in 100 throws is (2/3)^100. Its complement must still lose against a sure 1.
    let report = play(
        "state = { left = 101, won = false }\nplayers = ['max', 'chance']\nturn = 'left <= 100'
        over = 'won or left == 0'\nvalue = 'won'
        moves = [
          { name = 'throw', when = 'left > 100', set = { left = 100 } },
          { name = 'sure', when = 'left > 100', set = { won = true } },
          { when = 'left <= 100', set = { won = true } },
          { when = 'left <= 100', weight = 2, set = { left = 'left - 1' } },
        ]",
    );
    assert_eq!(report.unwrap().actions, ["sure"]);
}

#[test]
fn a_list_is_a_tuple_and_is_searched_by_minimax() {
    let report = play(
        "state = { pick = 0 }\nplayers = [2, 1]\nover = 'pick > 0'\nvalue = '[pick, pick % 3]'
        moves = [{ for.i = [1, 2, 3], set = { pick = 'i' } }]",
    );
    let report = report.unwrap();
    assert_eq!((report.algorithm.name(), report.tuple), ("minimax", vec![2.into(), 2.into()]));
}

#[test]
fn the_evaluation_is_read_only_where_there_are_moves() {
    let value = |limit| {
        let keys =
            format!("{COUNTDOWN}\nvalue = 7\nevaluation = 'n'\n[search]\ndepth_limit = {limit}");
        play(&keys).unwrap().value.unwrap().to_string()
    };
    assert_eq!([0, 1, 2, 3].map(value), ["2", "1", "7", "7"]);
}

#[test]
fn each_mistake_in_a_game_is_placed_and_explained() {
    for (keys, place, words) in [
        ("", "[problem]", "the key `value` is missing"),
        ("value = '\"a\"'", "\"a\"", "a number or a list of numbers"),
        ("value = '[1, 2]'", "[problem]", "`max` cannot move"),
        ("value = 0\nplayers = [1, 2]", "[1, 2]", "`value` is a number"),
        ("value = 0\nplayers = []", "[]", "is empty"),
        ("value = 0\nevaluation = '[n]'", "[n]", "a number, as `value` is"),
        ("value = 0\nturn = '2 - n'", "2 - n", "a turn of 2"),
        ("value = '1 // n'", "1 // n", "in the state (0)"),
        ("value = 0\ngoal = true", "goal", "unknown key"),
        ("value = 0\n[search]\ndepth_limit = 1", "[problem]", "no `evaluation`"),
        ("value = 2\n[search]\nvalue_range = [0, 1]", "[0, 1]", "outside value_range"),
    ] {
        let error = play(&format!("{COUNTDOWN}\n{keys}")).unwrap_err();
        assert!(error.message().contains(words) && underlined(&error) == place, "{error}");
    }
    let dice = "state = { n = 0 }\nplayers = ['chance']\nvalue = 0\nover = 'n > 0'";
    for weight in ["0", "'n - 1'"] {
        let error =
            play(&format!("{dice}\nmoves = [{{ set.n = 1, weight = {weight} }}]")).unwrap_err();
        assert!(
            error.message().starts_with("a weight") && weight.contains(&underlined(&error)),
            "{error}"
        );
    }
    let error = play("state = { n = 0 }\nvalue = 0\nmoves = [{ set.n = '1 - n' }]").unwrap_err();
    assert!(error.message().contains("(0) comes up again at depth 2"), "{error}");
}
