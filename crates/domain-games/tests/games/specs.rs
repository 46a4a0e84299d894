//! `domain = "game-tree"` and `domain = "tic-tac-toe"`, as specs write them.

use domain_games::{GameTreeDomain, TicTacToeDomain};
use search_spec::picture::{Board, Picture};
use search_spec::{Domain, Error, Instance, Monitor, Registry, Report, Spec};

fn run(text: &str) -> Result<(Instance, Report), Error> {
    let registry = Registry::new().with::<GameTreeDomain>().with::<TicTacToeDomain>();
    let spec = Spec::parse("g.toml", text, &registry)?;
    let instance = spec.load(&Monitor::default())?;
    let report = instance.solve(&spec.searches(&instance)?[0])?;
    Ok((instance, report))
}

/// The keys begin on line 3.
fn solve(domain: &str, keys: &str) -> Result<Report, Error> {
    run(&format!("domain = '{domain}'\n[problem]\n{keys}")).map(|(_, report)| report)
}

/// The value and the line of best play.
fn play(keys: &str) -> String {
    let report = solve("game-tree", keys).unwrap();
    format!("{}: {}", report.value.unwrap(), report.path.join(" "))
}

fn assert_slips(domain: &str, slips: &[(&str, (usize, usize), &str)]) {
    for &(keys, (line, column), words) in slips {
        let error = solve(domain, keys).unwrap_err();
        assert_eq!(error.position(), Some(("g.toml", line, column)), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn the_tree_template_is_worth_three_and_its_picture_holds_the_pruned_leaves() {
    let (instance, report) = run(GameTreeDomain::TEMPLATE).unwrap();
    assert_eq!((report.value, report.counts.leaves), (Some(3.into()), Some(7)));
    let Some(Picture::Network(tree)) = instance.picture() else { panic!("no network") };
    assert_eq!((tree.nodes().len(), tree.edges().len()), (13, 12));
    let pruned = tree.nodes().iter().find(|node| node.label == "2.3").unwrap();
    assert_eq!(pruned.value.as_deref(), Some("6"));
}

#[test]
fn the_tic_tac_toe_template_is_a_win_for_x_and_is_drawn_as_boards() {
    let (instance, report) = run(TicTacToeDomain::TEMPLATE).unwrap();
    assert_eq!((report.value, &*report.actions[0]), (Some(1.into()), "(2,0)"));
    let Some(Picture::Boards(boards)) = instance.picture() else { panic!("no boards") };
    let start = Board::new([["X", "", "O"], ["", "O", ""], ["", "", "X"]]);
    assert_eq!(boards.board(&report.path[0]), Some(start));
}

#[test]
fn values_may_be_negative_decimal_huge_or_infinite() {
    assert_eq!(play("tree = [[-0.5, 2], [-inf, inf]]"), "-0.5: root 1 1.1");
    assert_eq!(play("tree = [['−3', '+∞'], ['-∞', 1]]"), "-3: root 1 1.1");
    assert_eq!(play("tree = [-inf, -inf]"), "-inf: root 1");
    assert_eq!(play("tree = [9007199254740992, 9007199254740993]"), "9007199254740993: root 2");
    assert_eq!(play("tree = 4"), "4: root");
}

#[test]
fn players_take_their_turns_from_the_root() {
    assert_eq!(play("tree = [[3, 12], [2, 14]]\nplayers = ['MIN', 'Max']"), "12: root 1 1.2");
}

#[test]
fn the_root_is_the_one_node_that_is_no_child() {
    assert_eq!(play("children = { b = [1, 2], a = ['b'] }\nvalues = { 1 = 5, 2 = 4 }"), "4: a b 2");
}

#[test]
fn nested_lists_take_evaluations_from_values() {
    let keys = "tree = [[3, 12], [2, 14]]\nvalues = { 1 = 0, 2 = 1 }";
    assert_eq!(play(keys), "3: root 1 1.1");
    assert_eq!(play(&format!("{keys}\n[search]\ndepth_limit = 1")), "1: root 2");
}

#[test]
fn a_node_that_the_root_does_not_lead_to_gets_a_warning_and_is_not_drawn() {
    let keys = "root = 'A'\nchildren = { X = ['C'], A = ['B'] }\nvalues = { B = 1, C = 2 }";
    let (instance, report) = run(&format!("domain = 'game-tree'\n[problem]\n{keys}")).unwrap();
    assert!(report.warnings[0].contains("from `A` to `X`"), "{:?}", report.warnings);
    let Some(Picture::Network(tree)) = instance.picture() else { panic!("no network") };
    assert_eq!(tree.nodes().iter().map(|node| &node.label).collect::<Vec<_>>(), ["A", "B"]);
    assert_eq!((tree.edges()[0].from, tree.edges()[0].to), (0, 1));
}

#[test]
fn each_slip_in_a_tree_is_placed_and_explained() {
    assert_slips(
        "game-tree",
        &[
            ("tree = [[1, 2], []]", (3, 17), "an empty list has no value"),
            ("tree = [[1, 'B']]", (3, 13), "expected a number"),
            ("tree = [1, nan]", (3, 12), "not a number"),
            ("tree = [1]\nroot = 'A'", (4, 1), "`tree` and `root` cannot both be given"),
            ("tree = [1]\nvalues = { 1 = 2 }", (4, 12), "already has a value in `tree`"),
            ("tree = [1]\nplayers = []", (4, 11), "the list of players is empty"),
            ("tree = [1]\nplayers = ['max', 'dice']", (4, 19), "unknown value `dice`"),
            ("children = { A = ['B'] }", (3, 19), "`B` has neither children nor a value"),
            ("children = { A = ['Bob'] }\nvalues = { bob = 1 }", (4, 12), "did you mean `Bob`?"),
            ("root = 'top'\nchildren = { Top = ['B'] }", (3, 8), "did you mean `Top`?"),
            ("root = 'A'\nchildren = { A = ['B'], B = ['A'] }", (4, 30), "never ends"),
            ("children = { A = ['C'], B = ['C'] }", (2, 1), "the key `root` is missing"),
            ("", (2, 1), "the game has no tree"),
            ("tree = [[1]]\n[search]\ndepth_limit = 1", (2, 1), "values = { \"1\" = 0 }"),
        ],
    );
}

#[test]
fn every_way_of_writing_a_position_gives_the_same_one() {
    for board in [
        "'x.o/.o./..x'",
        "'X.O.O...X'",
        "'''\r\nX . O\r\n. O .\r\n. . X\r\n'''",
        "['X.O', '.O.', '..X']",
        "[['X', '', 'O'], [' ', 'O', '_'], ['.', '-', 'X']]",
    ] {
        let report = solve("tic-tac-toe", &format!("board = {board}")).unwrap();
        assert_eq!(report.path[0], "X.O/.O./..X", "{board}");
    }
}

#[test]
fn each_slip_in_a_position_is_placed_and_explained() {
    assert_slips(
        "tic-tac-toe",
        &[
            ("board = 'X.0/.../...'", (3, 12), "the letter O, not the digit"),
            ("board = '.Х./.../...'", (3, 11), "the Latin letters"),
            ("board = 'X O/ X /   '", (3, 9), "with `.` for an empty square"),
            ("board = 'O../.../...'", (3, 9), "X moves first"),
            ("board = 'XXX/OO./O..'", (3, 9), "after the game was won"),
        ],
    );
}

#[test]
fn a_tree_over_the_limit_is_refused() {
    let error = solve("game-tree", &format!("tree = [{}]", "1,".repeat(1_000_000))).unwrap_err();
    assert!(error.message().contains("1000001 nodes, over the limit"), "{}", error.message());
}

#[test]
fn chance_averages_exactly_and_ends_the_path() {
    let keys = "tree = [[1, '1/2', 0.25], [0]]\nplayers = ['max', 'chance']";
    assert_eq!(play(keys), "7/12: root 1");
    assert_eq!(
        play(&format!("{keys}\nprobabilities = {{ 1 = [0.5, '1/3', '1/6'] }}")),
        "17/24: root 1"
    );
    assert_eq!(play("tree = [[1, 4], [2, 9]]\nturns = { 1 = 'chance' }"), "2.5: root 1");
}

#[test]
fn a_child_that_is_listed_twice_has_both_of_its_probabilities() {
    let keys =
        "children = { A = ['B', 'C', 'B'] }\nvalues = { B = 10, C = 0 }\nplayers = ['chance']";
    assert_eq!(play(&format!("{keys}\nprobabilities = {{ A = [0.1, 0.7, 0.2] }}")), "3: A");
}

#[test]
fn a_value_for_the_mover_is_negated_at_a_min_node() {
    assert_eq!(play("tree = [3, [-5]]\nvalues_for = 'mover'"), "-3: root 1");
}

#[test]
fn probabilities_of_a_node_that_is_not_chance_get_a_warning() {
    let report =
        solve("game-tree", "tree = [1, 2]\nprobabilities = { root = [0.5, 0.5] }").unwrap();
    assert!(report.warnings[0].contains("`root` is no chance node"), "{:?}", report.warnings);
}

#[test]
fn each_slip_in_chance_tuples_and_statistics_is_placed_and_explained() {
    assert_slips(
        "game-tree",
        &[
            ("tree = [1, 2]\nprobabilities = { root = [0.5, 0.4] }", (4, 26), "add up to 0.9"),
            ("tree = [1, 2]\nprobabilities = { root = [1, 0] }", (4, 30), "above 0"),
            ("tree = [1, 2]\nprobabilities = { root = [1] }", (4, 26), "one probability for each"),
            ("tree = [1, 2]\nturns = { rot = 'min' }", (4, 11), "did you mean `root`?"),
            ("tree = [1, '(1,2)']", (3, 12), "the values before it are numbers"),
            ("tree = ['(1,2)', 1]", (3, 18), "the values before it are tuples"),
            ("tree = ['(1,2)', '(1)']", (3, 18), "those before it have 2"),
            ("tree = ['(1,x)']", (3, 9), "a tuple of numbers"),
            ("tree = ['(1,2)']", (2, 1), "number the players"),
            ("tree = ['(1,2)']\nplayers = [1, 3]", (4, 15), "no item for player 3"),
            ("tree = [1]\nplayers = [0]", (4, 12), "numbered from 1"),
            ("tree = [1]\nplayers = [1]", (4, 12), "the values are numbers"),
            ("tree = [1]\nstatistics = { root = [0, 1], 1 = [0, 2] }", (4, 23), "fewer visits"),
            ("children = { A = ['B'] }\nstatistics = {}", (2, 1), "reads the leaf `B`"),
        ],
    );
    let error = solve("game-tree", "tree = [1, inf]\nplayers = ['chance']").unwrap_err();
    assert!(error.message().contains("the value of 2 is infinite"), "{error}");
}
