//! What expressions mean. Each expected value is what Python prints for the same text.

use crate::{run, shown};

const NAMES: &str = "{ n = -3, on = true, xs = [3, 1, 2], grid = [[1, 2], [3, 4]] }";

const AS_IN_PYTHON: &[(&str, &str)] = &[
    ("[7 // 2, -7 // 2, 7 // -2, -7 // -2]", "[3, -4, -4, 3]"),
    ("[7 % 3, -7 % 3, 7 % -3, -7 % -3]", "[1, 2, -2, -1]"),
    ("[n // 2, n % 2, 10 // n, 10 % n]", "[-2, 1, -4, -2]"),
    ("[-2 ** 2, 2 ** 3 ** 2, n ** 3, 0 ** 0, (-1) ** 1001]", "[-4, 512, -27, 1, -1]"),
    (
        "[n & 6, n | 1, n ^ 5, ~n, n << 2, n >> 1, 1 | 2 ^ 3 & 4 << 1 + 1]",
        "[4, -3, -8, 2, -12, -2, 3]",
    ),
    ("1_000 + 0xff + 0b11 + 0o7", "1265"),
    ("True + True + on", "3"),
    (
        "['ab'.count('a'), 'aaaa'.count('aa'), 'aaa'.count('aa'), 'ab'.count(''), ''.count('a')]",
        "[1, 2, 1, 3, 0]",
    ),
    ("['banana'.index('na'), 'ab'.index(''), '北京'.index('京')]", "[2, 0, 1]"),
    ("[on & False, on | False, on ^ on, not on]", "[False, True, False, False]"),
    ("[n < 0 < 1, 1 < 2 > 3, 1 == 1 != 2, not n == 3]", "[True, False, True, True]"),
    ("[n or 5, 0 or n, n and 5, 0 and n]", "[-3, -3, 5, 0]"),
    ("n > 0 and 1 // 0 > 0", "False"),
    ("1 if n > 0 else 2 if n == 0 else 3", "3"),
    (
        "[xs == [3, 1, 2], xs < [3, 2], xs > [3, 1], grid == [[1, 2], [3, 4]], xs != []]",
        "[True, True, True, True, True]",
    ),
    (
        "[[3, 4] in grid, 4 not in xs, n in range(-9, 0, 3), n in (1, -3), n in {1, 2}]",
        "[True, True, True, True, False]",
    ),
    (
        "[xs[1:], xs[:-1], xs[::-1], xs[5:], xs[::2], xs[-2:0:-1]]",
        "[[1, 2], [3, 1], [2, 1, 3], [], [3, 2], [1]]",
    ),
    ("xs + [0] * 2 + 2 * [n] + [1] * n", "[3, 1, 2, 0, 0, -3, -3]"),
    ("[x for row in grid for x in row if x != 2 if x != 3]", "[1, 4]"),
    ("[[row[c] for row in grid] for c in range(2)]", "[[1, 3], [2, 4]]"),
    ("[i * x for i, x in enumerate(xs, 1)]", "[3, 2, 6]"),
    ("list(zip(xs, xs[1:]))", "[(3, 1), (1, 2)]"),
    ("[a + b for a, b in grid]", "[3, 7]"),
    (
        "[sum(xs), sum(xs, 10), min(xs), max(n, 2, 1), len(grid[0]), abs(n), min([], default=9)]",
        "[6, 16, 1, 2, 2, 3, 9]",
    ),
    ("max([x % 2, x] for x in xs)", "[1, 3]"),
    (
        "[all([]), any([]), all(xs), any(x > 2 for x in xs), any(6 // x == 2 for x in [3, 0])]",
        "[True, False, True, True, True]",
    ),
    ("[next(x for x in xs if x < 3), next((x for x in xs if x > 3), -1)]", "[1, -1]"),
    (
        "[sorted(xs), list(reversed(xs)), sorted(set(xs + xs)), list(range(5, 0, -2))]",
        "[[1, 2, 3], [2, 1, 3], [1, 2, 3], [5, 3, 1]]",
    ),
    ("[xs.index(2), xs.count(1), grid.index([3, 4]), len({x % 2 for x in xs})]", "[2, 1, 1, 2]"),
    ("[int(digit) for digit in '205'] + [int(' -7')]", "[2, 0, 5, -7]"),
    ("[int(on), int(n > 0)]", "[1, 0]"),
    ("[bool(xs), bool(n + 3), not []]", "[True, False, True]"),
    ("'-'.join(str(x) for x in xs) + word[1:] + word[0] * 2", "3-1-2alkww"),
    ("['al' in word, word == 'walk', word < 'x', 'z' in word]", "[True, True, True, False]"),
    ("[c for c in word if c != 'a']", "['w', 'l', 'k']"),
    (
        "[set(xs) | {0}, set(xs) & {n, 1}, set(xs) - {1, 9}, set(xs) ^ {2, 4}, set() & set(xs)]",
        "[{0, 1, 2, 3}, {1}, {2, 3}, {1, 3, 4}, set()]",
    ),
    ("sorted({(a, b) for a, b in grid} - {(1, 2)} | {(n, n)})", "[(-3, -3), (3, 4)]"),
    (
        "[set() < {2} <= set(xs), set(xs) < set(xs), set(xs) >= set(xs), {0} < set(xs), {9} > set(xs)]",
        "[True, False, True, False, False]",
    ),
    ("(ord(word[0]), chr(100 + n), ord('北'))", "(119, 'a', 21271)"),
    (
        "[gcd(n, 12), gcd(0, 0), gcd(), lcm(n, 4, 6), lcm(), lcm(2 ** 62, n, 0)]",
        "[3, 0, 0, 12, 1, 0]",
    ),
    ("[n.bit_count(), xs[1].bit_count(), (255).bit_count()]", "[2, 1, 8]"),
    (
        "['aaa'.replace('aa', word), word.replace('', '-'), 'aaa'.replace('a', '', -n - 1)]",
        "['walka', '-w-a-l-k-', 'a']",
    ),
    ("[format(x, '0' + str(x) + 'b') for x in xs]", "['011', '1', '10']"),
    ("(n, on, word)", "(-3, True, 'walk')"),
];

#[test]
fn expressions_mean_what_they_do_in_python() {
    let variables = format!("state = {NAMES}\nlet.word = \"'walk'\"");
    let constants = format!("state.z = 0\nconstants = {NAMES}\nlet.word = \"'walk'\"");
    for (expression, expected) in AS_IN_PYTHON {
        for names in [&variables, &constants] {
            let actual = shown(names, expression).unwrap_or_else(|error| error.to_string());
            assert_eq!(actual, *expected, "{expression}");
        }
    }
}

#[test]
fn a_format_means_what_it_does_in_python() {
    for (label, expected) in [
        ("{n:3}|{n:<3}|{n:*^5}|{n:04}|{n:=4}|{-n:+}", " -3|-3 |*-3**|-003|-  3|+3"),
        ("{n:b}|{255:#x}|{255:#06X}|{8:o}|{37:_b}", "-11|0xff|0X00FF|10|10_0101"),
        ("{1234567:,}|{1234:08,}|{on:2}|{on:}|{xs:}", "1,234,567|0,001,234| 1|True|[3, 1, 2]"),
        ("{'北':3}|{'ab':>3}|{'abc':.2}|{xs[1:][0]:{xs[0]}}|{1:0{-n}b}", "北  | ab|ab|  1|001"),
    ] {
        let report = run(&format!("state = {NAMES}\ngoal = true\nmoves = []\nlabel = \"{label}\""));
        assert_eq!(report.unwrap().path, [expected]);
    }
}

#[test]
fn a_flood_fill_goes_round_walls_and_blocked_cells() {
    let names = "constants.next_to = [[1], [2, 0], [], [0]]
        state = { flat = [1, 0, 1, 1, 0, 1, 1, 1, 1], at = 0 }
        let.rows = \"[[s != '#' for s in row] for row in ['.#.', '..', '#...']]\"";
    for (expression, expected) in [
        ("distances(at, flat, 3)", "[0, -1, 6, 1, -1, 5, 2, 3, 4]"),
        // The end of one row is not next to the start of the next.
        ("reachable(at, flat, 3, [7, -1, 99])", "{0, 3, 6}"),
        ("min(reachable(8, flat, 3, {7}))", "2"),
        ("reachable(1, flat, 3, [0, 1])", "{1, 2, 3, 5, 6, 7, 8}"),
        ("distances([at, 0], rows)", "[[0, -1, -1], [1, 2], [-1, 3, 4, 5]]"),
        ("reachable((at, 0), rows, [(2, 1), (1, 2)])", "{(0, 0), (1, 0), (1, 1)}"),
        ("reachable([0, 2], rows)", "{[0, 2]}"),
        ("distances(at, next_to)", "[0, 1, 2, -1]"),
        ("reachable(3, next_to, [1])", "{0, 3}"),
    ] {
        assert_eq!(shown(names, expression).unwrap(), expected, "{expression}");
    }
}

#[test]
fn a_puzzle_may_use_the_name_of_a_function_that_is_not_reserved() {
    let names = "state = { ord = 1, lcm = 2, reachable = 3 }\nconstants = { format = 4, file = 5 }";
    assert_eq!(shown(names, "ord + lcm + reachable + format + file").unwrap(), "15");
}

#[test]
fn names_may_be_in_any_script() {
    let names = "state = { '水' = [4, 3], 'шаг' = 1 }";
    assert_eq!(shown(names, "水[шаг] + sum(é for é in 水)").unwrap(), "10");
}

#[test]
fn an_expression_may_have_lines_and_comments() {
    assert_eq!(shown("state.n = 1", "n  # one\r\n + 2").unwrap(), "3");
}

#[test]
fn a_long_table_may_be_written_with_tuples() {
    let table = "(1, 2), ".repeat(200);
    assert_eq!(shown("state.n = 1", &format!("sum(b for _, b in ({table}))")).unwrap(), "400");
}
