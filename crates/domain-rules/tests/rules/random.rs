//! Seeded property tests. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` turn them into a longer hunt.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::LazyJust;
use proptest::test_runner::RngSeed;

use crate::plain::{Tree, Value};
use crate::{run, shown};

fn seeded() -> ProptestConfig {
    let config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    match config.rng_seed {
        RngSeed::Random => ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..config },
        RngSeed::Fixed(_) => config,
    }
}

/// Makes well-typed trees over the numbers `a` and `b` and the list `xs`.
struct Grower<R> {
    random: R,
    numbers: Vec<String>,
}

impl<R: Rng> Grower<R> {
    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn numbers<const N: usize>(&mut self, depth: u32) -> [Tree; N] {
        std::array::from_fn(|_| self.number(depth))
    }

    fn number(&mut self, depth: u32) -> Tree {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.below(30) {
                0 => Tree::Number(self.pick(&[i64::MAX, -i64::MAX, 1 << 32])),
                1..15 => Tree::Number(self.pick(&[-7, -2, -1, 0, 1, 1, 2, 3, 5])),
                _ => Tree::Name(self.pick(&self.numbers.clone())),
            };
        };
        let relations = ["==", "!=", "<", "<=", ">", ">="];
        match self.below(18) {
            0..5 => Tree::Infix(self.pick(&["+", "-", "*", "//", "%"]), self.numbers(depth).into()),
            5 | 6 => Tree::Infix(self.pick(&["and", "or"]), self.numbers(depth).into()),
            7 => Tree::Prefix(self.pick(&["-", "not "]), self.number(depth).into()),
            8 => {
                let rest = (0..=self.below(3)).map(|_| (self.pick(&relations), self.number(depth)));
                let rest = rest.collect();
                Tree::Chain(self.number(depth).into(), rest)
            }
            9 => {
                let rest = vec![(self.pick(&relations), self.list(depth))];
                Tree::Chain(self.list(depth).into(), rest)
            }
            10 => {
                let rest = vec![(self.pick(&["in", "not in"]), self.items(depth))];
                Tree::Chain(self.number(depth).into(), rest)
            }
            11 => Tree::Conditional(self.numbers(depth).into()),
            12 => Tree::Index([self.list(depth), self.number(0)].into()),
            13 => Tree::Call("abs", vec![self.number(depth)]),
            14 => Tree::Call(self.pick(&["min", "max"]), self.numbers::<2>(depth).into()),
            15 => {
                let function = self.pick(&["sum", "len", "min", "max", "any", "all"]);
                Tree::Call(function, vec![self.items(depth)])
            }
            16 => {
                let function = self.pick(&["sum", "min", "max", "any", "all"]);
                self.comprehension(function, depth)
            }
            _ => self.number(0),
        }
    }

    fn list(&mut self, depth: u32) -> Tree {
        let Some(depth) = depth.checked_sub(1) else { return Tree::Name("xs".into()) };
        match self.below(7) {
            0 => Tree::List((0..self.below(4)).map(|_| self.number(depth)).collect()),
            1 => Tree::Infix("+", [self.list(depth), self.list(depth)].into()),
            2 => Tree::Slice([self.list(depth), self.number(0), self.number(0)].into()),
            3 => Tree::Conditional([self.list(depth), self.number(depth), self.list(depth)].into()),
            4 => Tree::Call(self.pick(&["sorted", "list"]), vec![self.items(depth)]),
            5 => self.comprehension("", depth),
            _ => self.list(0),
        }
    }

    /// A list, or a short range.
    fn items(&mut self, depth: u32) -> Tree {
        if self.below(3) > 0 {
            return self.list(depth);
        }
        let bounds = [-5, 9, self.pick(&[-3, 4])]
            .map(|modulus| Tree::Infix("%", [self.number(0), Tree::Number(modulus)].into()));
        Tree::Call("range", bounds.into())
    }

    fn comprehension(&mut self, function: &'static str, depth: u32) -> Tree {
        let (items, name) = (self.items(depth), format!("i{}", self.numbers.len()));
        self.numbers.push(name.clone());
        let [element, condition] = self.numbers(depth);
        self.numbers.pop();
        Tree::Loop(function, name, [element, items, condition].into())
    }
}

fn tree() -> impl Strategy<Value = Tree> {
    LazyJust::new(|| ()).prop_perturb(|(), random| {
        let mut grower = Grower { random, numbers: vec!["a".into(), "b".into()] };
        if grower.below(4) == 0 { grower.list(4) } else { grower.number(4) }
    })
}

fn printed(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::List(list) => format!("{list:?}"),
    }
}

fn as_numbers(label: &str) -> String {
    label.replace("True", "1").replace("False", "0")
}

fn integer() -> impl Strategy<Value = i64> {
    prop_oneof![12 => -9..9i64, 1 => select(&[i64::MIN, i64::MAX][..])]
}

const WORDS: &str = "a xs g t k 0 1 -1 2 9223372036854775807 1.5 0x True 'x' '' ' \\ # é 步 ( ) [ ] \
    { } , : . + - * // % ** << >> & | ~ == != < >= = ! and or not in if else for _ abs( min( max( \
    sum( all( any( len( range( zip( enumerate( sorted( reversed( set( list( str( int( bool( next( \
    .count( .index( .join( default= [] () [::-1] [a] [0] [1:]";

/// Expressions that parse, with no regard for types.
fn ill_typed() -> impl Strategy<Value = String> {
    let leaves = "a xs g t k pairs 0 1 -1 True [] () '' g[0] range(a) 9223372036854775807";
    let forms = "(X + Y);(X * Y);(X ** Y);(X & Y);(X == Y);(X < Y <= X);(X in Y);(X and Y);\
        (X or Y);(not X);(+X);(X if a else Y);(X if Y else X);(X)[Y];(X)[Y:];(X)[::Y];[X, Y];[X];\
        (X, Y);{X, Y};[X for _ in Y];[v for v in X];(v for v in X if Y);[(u, w) for u, w in X];\
        [[w, X] for _, w in Y];min(X);max(X, Y);min(X, default=Y);next(X, Y);sum(X, Y);any(X);\
        len(X);zip(X, Y);enumerate(X);sorted(X);reversed(X);set(X);list(X);str(X);int(X);bool(X);\
        range(X, Y);(X).count(Y);(X).index(Y);(X).join(Y)";
    let leaf = select(leaves.split(' ').map(String::from).collect_vec());
    leaf.prop_recursive(4, 16, 2, |inner| {
        (select(forms.split(';').collect_vec()), inner.clone(), inner)
            .prop_map(|(form, x, y)| form.replace('X', &x).replace('Y', &y))
    })
}

fn any_text() -> impl Strategy<Value = String> {
    let words = prop::collection::vec(select(WORDS.split(' ').collect_vec()), 0..10);
    let letters = prop::collection::vec(any::<char>(), 0..12).prop_map(String::from_iter);
    prop_oneof![
        1 => letters,
        2 => (words, select(&[" ", ""][..])).prop_map(|(words, gap)| words.join(gap)),
        4 => ill_typed(),
    ]
}

/// Every key that takes an expression, with `@` for it.
const PLACES: [(&str, &str); 12] = [
    ("goal = \"@\"", "set = {}"),
    ("goal = false\nlegal = \"@\"", "set = { a = 0 }"),
    ("goal = false\nheuristic = \"@\"", "set = { a = 0 }"),
    ("goal = true\nlabel = \"@\"", "set = {}"),
    ("goal = true\nlabel = \"{ @}\"", "set = {}"),
    ("goal = true\nlet = { z = \"@\" }\nlabel = '{z}'", "set = {}"),
    ("goal = true\nstate.z = \"@\"", "set = {}"),
    ("goal = false", "for = { z = \"@\" }, set = { a = 0 }"),
    ("goal = false", "for = { \"@\" = 'pairs' }, set = { a = 0 }"),
    ("goal = false", "set = { \"@\" = 'xs' }"),
    ("goal = false", "set = { xs = \"@\" }"),
    ("goal = false", "set = { g = \"@\" }"),
];

proptest! {
    #![proptest_config(seeded())]

    /// Whichever names are constant, and so whichever parts are worked out while loading.
    #[test]
    fn compiled_expressions_agree_with_a_plain_evaluator(
        tree in tree(),
        a in integer(),
        b in integer(),
        xs in prop::collection::vec(integer(), 0..6),
        tables in prop::array::uniform3(select(&["state", "state", "constants", "let"][..])),
    ) {
        let [for_a, for_b, for_xs] = tables;
        let keys = format!("state.z = 0\n{for_a}.a = {a}\n{for_b}.b = {b}\n{for_xs}.xs = {xs:?}");
        let names = [("a", Value::Number(a)), ("b", Value::Number(b)), ("xs", Value::List(xs))];
        let expected = tree.value(&names.map(|(name, value)| (name.to_owned(), value)).into());
        match (shown(&keys, &tree.to_string()), expected) {
            (Ok(text), Ok(value)) => {
                prop_assert_eq!(as_numbers(&text), printed(&value), "{}", tree);
            }
            (Err(error), Err(failure)) => {
                prop_assert!(error.message().contains(failure), "{tree}: {error}, not {failure}");
            }
            (actual, expected) => prop_assert!(false, "{tree}: {actual:?}, not {expected:?}"),
        }
    }

    /// What is remembered from one state must not leak into the next.
    #[test]
    fn they_agree_in_each_of_many_states(
        tree in tree(),
        rows in prop::collection::vec(prop::array::uniform5(-1..4i64), 8),
    ) {
        let value = |row: &[i64; 5]| {
            let [a, b] = [row[0], row[1]].map(Value::Number);
            let names = [("a", a), ("b", b), ("xs", Value::List(row[2..].into()))];
            Some((*row, tree.value(&names.map(|(name, value)| (name.into(), value)).into()).ok()?))
        };
        let (rows, values): (Vec<_>, Vec<_>) = rows.iter().filter_map(value).unzip();
        if !rows.is_empty() {
            let problem = format!(
                "constants.rows = {rows:?}
                state = {{ step = 1, a = 'rows[0][0]', b = 'rows[0][1]', xs = 'rows[0][2:]' }}
                let.value = '{tree}'\nlabel = '{{value}}'\ngoal = 'step == len(rows)'
                [[problem.moves]]
                let.row = 'rows[step]'
                set = {{ step = 'step + 1', a = 'row[0]', b = 'row[1]', xs = 'row[2:]' }}"
            );
            let labels = run(&problem).unwrap().path.iter().map(|text| as_numbers(text)).collect_vec();
            prop_assert_eq!(labels, values.iter().map(printed).collect_vec(), "{}", tree);
        }
    }

    #[test]
    fn any_text_in_any_key_runs_or_gives_a_placed_error(
        text in any_text(),
        (keys, step) in select(&PLACES[..]),
    ) {
        let escaped = text.chars().map(|letter| format!("\\U{:08x}", u32::from(letter))).join("");
        let problem = format!(
            "constants = {{ t = 'ab', k = [2, 0], pairs = [['up', 1], ['down', 2]] }}
            state.a = 1\nstate.xs = [1, 0]\nstate.g = [[0, 1], [2, 3]]
            {keys}\nmoves = [{{ {step} }}]\n[search]\nmax_visits = 4"
        );
        if let Err(error) = run(&problem.replace('@', &escaped)) {
            prop_assert!(error.position().is_some(), "{error}");
            prop_assert!(error.to_string().starts_with("error: "));
        }
    }
}
