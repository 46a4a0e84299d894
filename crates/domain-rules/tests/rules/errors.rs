//! Each slip is underlined where it stands, with a way to mend it.

use crate::{run, underlined};

const NAMES: &str = "constants = { size = 3, word = 'n + 1' }
state = { n = 0, on = true, xs = [1, 2, 3], grid = [[1, 2], [3, 4]] }";

#[track_caller]
fn assert_refused(problem: &str, place: &str, words: &str) {
    let error = run(problem).expect_err(problem);
    assert_eq!(underlined(&error), place, "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn a_slip_in_an_expression_is_underlined_inside_it() {
    for (goal, place, words) in [
        ("n == sise", "sise", "did you mean `size`?"),
        ("n = 1", "=", "write `==`"),
        ("n / 2 == 1", "/", "write `//`"),
        ("on && n > 1", "&&", "write `and`"),
        ("on == true", "true", "write `True`"),
        ("n > 1.5", "1.5", "not a whole number"),
        ("2n > 1", "2n", "`2 * x`"),
        ("n > 99999999999999999999", "99999999999999999999", "64-bit"),
        ("on and (n > 1", "(", "never closed"),
        ("on and", "and", "ends where a value should come"),
        ("n ≤ 1", "≤", "write `<=`"),
        ("on if n", "if", "no `else`"),
        ("grid[0, 1] == 1", ",", "`grid[r][c]`"),
        ("on and n + 1", "n + 1", "expected a boolean"),
        ("n == 1 or 2", "2", "`x == 1 or x == 2`"),
        ("[x > 0 for x in xs]", "[x > 0 for x in xs]", "`all(…)`"),
        ("xs + 1 > 0", "xs", "expected a number, found a list of numbers"),
        ("grid[0] == 1", "1", "expected a list of numbers"),
        ("n[0] == 1", "n", "expected a list"),
        ("word > 0", "0", "a computed value in `let`"),
        ("(n, n) in grid", "(n, n)", "write `[a, b]`"),
        ("xs == range(3)", "range(3)", "`list(range(3))`"),
        ("sum(grid) > 0", "grid", "both levels"),
        ("set(xs) - xs == set()", "xs", "`set(xs)` for a list"),
        ("ord(n) > 0", "n", "expected text"),
        ("ord(word) > 0", "ord(word)", "this text has 5"),
        ("chr(n - 1) == 'a'", "chr(n - 1)", "no character has the number -1"),
        ("lcm(2 ** 62, 3) > n", "lcm(2 ** 62, 3)", "overflow"),
        ("format(xs, '3') == ''", "'3'", "format each item"),
        ("format(n, '99999999999') == ''", "format(n, '99999999999')", "limit"),
        ("n in reachable(n, xs)", "reachable(n, xs)", "width of the board is missing"),
        ("n in reachable(n, xs, n)", "reachable(n, xs, n)", "a width of 0"),
        ("n in reachable(3, xs, 1)", "reachable(3, xs, 1)", "not on the board"),
        ("n in reachable(n, grid)", "reachable(n, grid)", "index 2 is out of range"),
        ("n in reachable(n, word, 2)", "word", "whether it is free"),
        ("xs in reachable(xs, grid)", "reachable(xs, grid)", "two numbers"),
        ("xs in reachable([0, 0], grid, [n])", "[n]", "cells like the start"),
        ("lenn(xs) > 0", "lenn", "did you mean `len`?"),
        ("abs(n, n) > 0", "abs", "`abs(x)`"),
        ("xs(0) > 0", "xs", "square brackets"),
        ("all(n > 0 for n in xs)", "n", "already a state variable"),
        ("all(i > 0 for i in size)", "size", "`range(n)`"),
    ] {
        assert_refused(&format!("{NAMES}\nmoves = []\ngoal = \"{goal}\""), place, words);
    }
}

#[test]
fn a_slip_in_a_move_is_underlined() {
    for (keys, place, words) in [
        ("set = { size = 1 }", "size", "not a state variable"),
        ("set = { 'xz[0]' = 1 }", "xz", "did you mean `xs`?"),
        ("set = { 'n + 1' = 1 }", "n + 1", "cannot be set"),
        ("set = { on = '1 - on' }", "1 - on", "`not x`"),
        ("set = { n = 'xs' }", "xs", "expected a number"),
        ("set = { xs = '[n, n]' }", "[n, n]", "a list of 2 is given for a list of 3"),
        ("set = { n = 0.5 }", "0.5", "whole number"),
        ("set = {}, for = { i = 'range(n)' }", "range(n)", "depends on the state"),
        ("set = {}, for = { size = [1] }", "size", "already a constant"),
        ("set = {}, for = { 'a, b' = [1] }", "a, b", "2 names for a number"),
        ("set = {}, let = { a = 'b + 1', b = 1 }", "b", "not defined yet"),
        ("set = {}, name = 'go {n'", "{", "never closed"),
        ("set = {}, name = 'go {n:2'", "{", "never closed"),
        ("set = {}, name = 'go {n:.2f}'", ".2f", "not a format for a number"),
        ("set = {}, let.a = { file = 'a' }", "{ file = 'a' }", "only a whole constant"),
        ("set = {}, cost = -1", "-1", "0 or more"),
        ("set = { xs[0] = 1 }", "[", "needs quotes"),
        ("set = 'n = 1'", "'n = 1'", "names with their values"),
        ("set = { 'n, on' = 1 }", ",", "its own key"),
        ("set = {}, for = { i = '1..3' }", "1..3", "`range(1, 4)`"),
        ("set = { n = 'i' }, for = { i = ['size'] }", "i", "plain text"),
        ("set = {}, let = { 'f(a)' = 'a' }", "f(a)", "no arguments"),
        ("set = {}, legal = 'on'", "legal", "move it above"),
        ("set = {}, wen = 'on'", "wen", "did you mean `when`?"),
    ] {
        assert_refused(&format!("{NAMES}\ngoal = false\nmoves = [{{ {keys} }}]"), place, words);
    }
}

#[test]
fn a_slip_in_the_state_is_underlined() {
    for (keys, place, words) in [
        ("state = { g = [[1, 2], [3]] }", "[[1, 2], [3]]", "not rectangular"),
        ("state = { side = 'left' }", "left", "constants = { left = 0"),
        ("state = { a = 'b', b = 1 }", "b", "has no value yet"),
        ("state = { 'my-x' = 1 }", "my-x", "cannot be a name"),
        ("state = { max = 1 }", "max", "already a function"),
        ("state.n = 1\nheuristic = 1\nderive_heuristic = true", "true", "both given"),
        ("state.n = 1\nconstants.a.file = 'absent.txt'", "'absent.txt'", "absent.txt"),
        ("state = {}", "{}", "no variables"),
        ("state = { box = [1] }\nunordered = ['boxs']", "boxs", "did you mean `box`?"),
        ("state = { n = 1 }\nunordered = ['n']", "n", "not a list"),
        ("state = { n = 1 }\nlegal = 'n > 0 and n < 1'", "n < 1", "the start, (1), is illegal"),
    ] {
        assert_refused(&format!("{keys}\ngoal = false\nmoves = []"), place, words);
    }
}

#[test]
fn a_key_below_the_wrong_header_is_pointed_out() {
    let start = "moves = []\n[problem.state]\nn = 0";
    assert_refused(&format!("{start}\ngoal = 'n > 0'"), "goal", "directly under `[problem]`");
    let report = run(&format!("goal = true\n{start}\n[problem.let]\nlegal = 'n > 0'")).unwrap();
    assert!(report.warnings[0].starts_with("`legal` is only a name in `let`"));
    let one_move = "state.n = 0\ngoal = true\n[problem.moves]\nset.n = 1";
    assert_refused(one_move, "[problem.moves]", "`[[problem.moves]]`");
}

#[test]
fn a_move_that_can_never_be_made_gives_a_warning() {
    let moves = "[{ set.n = 1 }, { for.i = 'range(3, 0)', set.n = 'i' }]";
    let report = run(&format!("state.n = 0\ngoal = true\nmoves = {moves}")).unwrap();
    assert!(matches!(&report.warnings[..], [only] if only.starts_with("move 2 can never")));
}

#[test]
fn a_fault_in_a_run_names_the_expression_and_the_state() {
    for (keys, place, words) in [
        ("cost = '1 + 6 // (2 - n)'", "6 // (2 - n)", "division by zero"),
        ("when = 'xs[n] > 0'", "xs[n]", "index 2 is out of range for a list of 2"),
        ("when = 'xs[1 - n] > 0'", "xs[1 - n]", "index -1 is out of range"),
        ("when = 'n * 2 ** 62 >= 0'", "n * 2 ** 62", "overflow"),
        ("when = 'int(\"12x\"[n]) > 0'", "int(\"12x\"[n])", "not a whole number"),
        ("cost = '1 - n'", "1 - n", "negative"),
        ("set.'xs[0]' = 5, set.'xs[1 - n // 2]' = 7", "xs[1 - n // 2]", "two values for one cell"),
    ] {
        let problem = format!(
            "state = {{ n = 0, xs = [5, 7] }}\ngoal = false
            moves = [{{ name = 'up', set.n = 'n + 1', {keys} }}]"
        );
        assert_refused(&problem, place, words);
        assert_refused(&problem, place, &format!("`{place}`, in the state (2,5,7)"));
    }
}

#[test]
fn the_place_survives_escapes_and_lines() {
    for (goal, line, column) in [
        (r#""\u006e ==\t\"a\" + m""#, 5, 28),
        ("'''\r\n  n > 0 and\r\n  m > 0'''", 7, 3),
        ("\"\"\"n > 0 \\\n   and m > 0\"\"\"", 6, 8),
    ] {
        let error = run(&format!("state.n = 0\nmoves = []\ngoal = {goal}")).unwrap_err();
        assert_eq!(error.position(), Some(("test.toml", line, column)), "{error}");
    }
}
