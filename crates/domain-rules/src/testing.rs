//! For the tests of the passes: puzzles from text, and seeded random rule sets.

use std::cell::Cell;

use rand_core::RngCore;
use rand_pcg::Pcg32;
use search_core::problem;
use search_spec::{Context, Domain, Error, Instance, Monitor, Registry, Spec};

use crate::keys::Keys;
use crate::puzzle::Puzzle;

thread_local! {
    static LOADED: Cell<Option<Puzzle>> = const { Cell::new(None) };
}

/// Only a domain can get the keys of a spec, so this one hands the puzzle over.
struct Loading;

impl Domain for Loading {
    const NAME: &str = "rules";
    const SUMMARY: &str = "";
    const TEMPLATE: &str = "";
    type Keys = Keys;

    fn load(keys: Keys, context: &mut Context) -> Result<Instance, Error> {
        LOADED.set(Some(crate::load::load(&keys, context)?));
        Ok(Instance::problem(problem(0, |_| [(0, 0)], |_| true)))
    }
}

/// The puzzle whose `[problem]` has these keys, or `None` if they are refused.
pub(crate) fn try_puzzle(keys: &str) -> Option<Puzzle> {
    load(keys).ok()
}

pub(crate) fn puzzle(keys: &str) -> Puzzle {
    load(keys).unwrap_or_else(|error| panic!("{error}"))
}

fn load(keys: &str) -> Result<Puzzle, Error> {
    let text = format!("domain = 'rules'\n[problem]\n{keys}");
    Spec::parse("test.toml", &text, &Registry::new().with::<Loading>())?
        .load(&Monitor::default())?;
    Ok(LOADED.take().expect("the domain has loaded it"))
}

/// The forms of a number (N), a condition (B), a list (L), an index (I), and the `set` of a move (S).
/// The first forms of each are its leaves, and the number says how many.
const GRAMMAR: [(char, usize, &str); 5] = [
    (
        'N',
        11,
        "a;b;xs[0];xs[1];xs[2];g[0][1];g[1][0];0;1;2;3;xs[I];g[I % 2][1];k[I];(N + N);(N - N);(N * N);\
         (N // N);(N % N);(N & N);(N ^ N);(-N);abs(N);min(N, N);max(N, N);(N if B else N);(N and N);\
         (N or N);sum(L);len(L);max(L, default=0);L.count(N);L.index(N);int(B);shared;len(set(L));\
         sum(v@ for v@ in L if v@ > N);next((v@ for v@ in L if v@ != N), 0);\
         sum(u@ * v@ for u@, v@ in enumerate(L));sum(abs(u@ - v@) for u@, v@ in zip(L, L));\
         gcd(N, N);bit_count(N);len(set(L) ^ set(L));len(reachable(I % 3, xs, 3));ord(text[I])",
    ),
    (
        'B',
        5,
        "on;a == 1;b < 2;xs[1] != 0;g[1][1] >= 1;N == N;N != N;N < N;N >= N;0 <= N < N;(B and B);\
         (B or B);(not B);N in L;N not in L;L == L;L != L;L < L;(B if B else B);N in range(N);\
         [N, N] in g;(N, N) == (N, N);all(v@ != N for v@ in L);any(v@ == N for v@ in L if B);\
         text[I] == 'x';all(v@[0] != N or v@[1] != N for v@ in g);set(L) <= set(L)",
    ),
    (
        'L',
        4,
        "xs;k;g[0];[a, b];g[I % 2];[N, N];(L + L);L[:N];L[N:];L[::-1];sorted(L);(L if B else L);\
         [v@ + N for v@ in L];[v@ for v@ in L if v@ != N];list(reversed(L));(L * 2);list(range(N % 4))",
    ),
    ('I', 4, "a;b;0;2;N % 3;N"),
    (
        'S',
        8,
        "a = \"(a + 1) % 3\";b = \"a\";on = \"not on\";xs = \"xs[1:] + xs[:1]\";\
         \"xs[a % 3]\" = \"xs[i]\", \"xs[i]\" = \"xs[a % 3]\";\"xs[i]\" = \"(xs[i] + 1) % 4\";\
         \"g[i % 2]\" = \"g[i % 2][::-1]\";b = \"i\";a = \"N % 3\";b = \"N % 4\";on = \"B\";\
         \"xs[I]\" = \"N % 4\";\"xs[:a + 1]\" = \"xs[:a + 1][::-1]\";\"g[I % 2][1]\" = \"N % 3\";\
         xs = \"[N % 4 if v@ == N else v@ for v@ in xs]\";a = \"N % 3\", b = \"N % 4\"",
    ),
];

struct Writer {
    random: Pcg32,
    names: usize,
}

impl Writer {
    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    fn expand(&mut self, form: &str, depth: usize) -> String {
        self.names += 1;
        let mut text = String::new();
        for letter in form.replace('@', &self.names.to_string()).chars() {
            let Some((_, leaves, forms)) = GRAMMAR.iter().find(|rule| rule.0 == letter) else {
                text.push(letter);
                continue;
            };
            let forms: Vec<_> = forms.split(';').collect();
            let form = self.pick(if depth == 0 { &forms[..*leaves] } else { &forms });
            text += &self.expand(form, depth.saturating_sub(1));
        }
        text
    }
}

/// The keys of a small puzzle with move costs, zero costs, `legal`, `unordered` and any sort of goal.
/// It may be refused, have an illegal start, or fail during a search.
pub(crate) fn random_rules(seed: u64) -> String {
    let mut writer = Writer { random: Pcg32::new(seed, 0), names: 0 };
    let digits: Vec<_> = (0..9).map(|_| writer.below(3)).collect();
    let mut form = format!(
        "constants = {{ k = [2, 0, 1], text = 'xyx' }}\nlet.shared = 'a + xs[1]'\n\
         state = {{ a = {}, b = {}, xs = {:?}, g = [{:?}, {:?}], on = true }}\n",
        digits[0],
        digits[1],
        &digits[2..5],
        &digits[5..7],
        &digits[7..]
    );
    form += writer.pick(&["", "", "", "unordered = ['xs']\n", "unordered = ['g']\n"]);
    form += writer.pick(&["", "", "legal = \"B\"\n", "legal = \"a + b + xs[0] != 5\"\n"]);
    form += writer.pick(&[
        "goal = \"B\"\n",
        "goal = \"B and B and B\"\n",
        "goal = \"xs == [1, 2, 3] and a == 2 and not on\"\n",
        "goal = \"xs == [0, 1, 2] and g == [[0, 1], [1, 2]] and a == b == 0 and on\"\n",
    ]);
    for _ in 0..2 + writer.below(4) {
        form += "[[problem.moves]]\nfor.i = 'range(3)'\nset = { S }\n";
        form += writer.pick(&["", "when = \"B\"\n", "when = \"B or i == a\"\n"]);
        form += writer.pick(&[
            "",
            "",
            "cost = 0\n",
            "cost = 2.5\n",
            "cost = \"i\"\n",
            "cost = \"N % 3\"\n",
        ]);
    }
    let depth = 1 + writer.below(3);
    writer.expand(&form, depth)
}
