//! For the tests of the passes: seeded random tasks, with moves of every form.

use rand_core::RngCore;
use rand_pcg::Pcg32;
use search_core::{Cost, Decimal};

use crate::task::{Effect, Goal, GroundMove, NewValue, Task, Test, ValueSet};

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
