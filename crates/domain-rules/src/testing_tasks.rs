//! For the tests of the passes: seeded random tasks with moves of every form, and their exact costs.

use std::collections::{BTreeMap, BTreeSet};

use rand_core::RngCore;
use rand_pcg::Pcg32;
use search_core::{Deadline, Decimal};

use crate::ground::ground;
use crate::task::{Effect, Goal, GroundMove, NewValue, Task, Test, ValueSet, passes};
use crate::testing::{puzzle, random_rules, try_puzzle};

struct Writer<'a> {
    random: Pcg32,
    sizes: &'a [usize],
}

impl Writer<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    fn value(&mut self, variable: usize) -> u8 {
        u8::try_from(self.below(self.sizes[variable])).unwrap()
    }

    /// About `count` of the variables, in order.
    fn variables(&mut self, count: usize) -> Vec<usize> {
        (0..self.sizes.len()).filter(|_| self.below(self.sizes.len() + 1) < count).collect()
    }

    fn tests(&mut self) -> Vec<Test> {
        let variables = self.variables(2);
        let test = |variable| {
            let (one, other) = (self.value(variable), self.value(variable));
            Test { variable, values: (one.min(other)..=one.max(other)).collect() }
        };
        variables.into_iter().map(test).collect()
    }

    fn new_value(&mut self, target: usize, tests: &[Test]) -> NewValue {
        let (form, constant) = (self.below(5), self.value(target));
        let variable = if self.below(2) == 0 { target } else { self.below(self.sizes.len()) };
        let all = ValueSet::below(self.sizes[variable]);
        let allowed = tests.iter().find(|it| it.variable == variable).map_or(all, |it| it.values);
        let entry = |old: u8| {
            let new = match form {
                0 => old,
                1 => old ^ constant,
                2 => old.wrapping_add(constant % 5).wrapping_sub(2),
                _ => self.value(target),
            };
            if allowed.contains(old) && usize::from(new) < self.sizes[target] { new } else { 0 }
        };
        match form {
            4 => NewValue::Constant(constant),
            _ => NewValue::From { variable, table: all.iter().map(entry).collect() },
        }
    }

    fn ground_move(&mut self, source: usize) -> GroundMove {
        let (tests, variables) = (self.tests(), self.variables(3));
        let effect = |variable| Effect { variable, value: self.new_value(variable, &tests) };
        let effects = variables.into_iter().map(effect).collect();
        GroundMove { source, tests, effects, cost: Decimal::ZERO }
    }
}

/// Each move has a source of its own, and nothing is sorted.
pub(crate) fn random_task(seed: u64, sizes: &[usize], moves: usize) -> Task {
    let mut writer = Writer { random: Pcg32::new(seed, 0), sizes };
    Task {
        sizes: sizes.to_vec(),
        start: vec![0; sizes.len()],
        moves: (0..moves).map(|source| writer.ground_move(source)).collect(),
        faults: vec![writer.tests(), writer.tests()],
        goal: Goal { cases: vec![writer.tests()], is_exact: true, may_fail: false },
        sorted: Vec::new(),
    }
}

pub(crate) fn task(keys: &str) -> Task {
    ground(&puzzle(keys), 100_000_000, &Deadline::default()).unwrap().task
}

pub(crate) fn random_tasks(seeds: u64) -> impl Iterator<Item = (u64, Task)> {
    (0..seeds).filter_map(|seed| {
        let puzzle = try_puzzle(&random_rules(seed))?;
        Some((seed, ground(&puzzle, 100_000, &Deadline::default()).ok()?.task))
    })
}

/// The cost of each state that can be reached without expanding a faulty one.
pub(crate) fn dijkstra(task: &Task) -> BTreeMap<Vec<u8>, Decimal> {
    let mut costs = BTreeMap::new();
    let mut frontier = BTreeSet::from([(Decimal::ZERO, task.start.clone())]);
    while let Some((cost, state)) = frontier.pop_first() {
        if costs.contains_key(&state) {
            continue;
        }
        for step in task.moves.iter().filter(|_| !is_faulty(task, &state)) {
            frontier.extend(task.child(&state, step).map(|child| (cost + step.cost, child)));
        }
        costs.insert(state, cost);
    }
    costs
}

pub(crate) fn is_faulty(task: &Task, state: &[u8]) -> bool {
    task.faults.iter().any(|tests| passes(tests, state))
}

pub(crate) fn replay(task: &Task, path: &[Vec<u8>]) -> Decimal {
    assert_eq!(path[0], task.start);
    path.windows(2).fold(Decimal::ZERO, |sum, pair| {
        assert!(!is_faulty(task, &pair[0]));
        let steps =
            task.moves.iter().filter(|it| task.child(&pair[0], it).as_ref() == Some(&pair[1]));
        sum + steps.map(|step| step.cost).min().expect("a move leads to the next state")
    })
}

/// Sliding tiles on a board of this width. The place of the blank is a variable too.
pub(crate) fn tiles(width: usize, board: &[u8]) -> Task {
    let cells = board.len();
    task(&format!(
        "state = {{ board = {board:?}, gap = 'board.index(0)' }}\n\
         goal = 'board == list(range({cells}))'\n[[problem.moves]]\n\
         for.d = [-{width}, {width}, -1, 1]\nlet.to = 'gap + d'\n\
         when = '0 <= to < {cells} and (abs(d) > 1 or to // {width} == gap // {width})'\n\
         set = {{ 'board[gap]' = 'board[to]', 'board[to]' = 0, gap = 'to' }}"
    ))
}

/// A negative pancake lies with its burnt side up. The cost may depend on `k`, the number that are turned.
pub(crate) fn burnt_pancakes(pile: &[i8], cost: &str) -> Task {
    task(&format!(
        "state = {{ pile = {pile:?} }}\ngoal = 'pile == list(range(1, len(pile) + 1))'\n\
         [[problem.moves]]\nfor.k = 'range(1, len(pile) + 1)'\ncost = '{cost}'\n\
         set = {{ 'pile[:k]' = '[-p for p in pile[:k][::-1]]' }}"
    ))
}

pub(crate) fn hanoi(pegs: usize, discs: usize) -> Task {
    task(&format!(
        "state = {{ at = '[0] * {discs}' }}\ngoal = 'at == [1] * {discs}'\n[[problem.moves]]\n\
         for = {{ d = 'range({discs})', p = 'range({pegs})' }}\nset = {{ 'at[d]' = 'p' }}\n\
         when = 'at[d] != p and all(at[e] != at[d] and at[e] != p for e in range(d))'"
    ))
}
