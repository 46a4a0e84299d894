//! Interchangeable pieces: variables that never hold the same value, and that every rule treats alike.
//!
//! Such a group is replaced by one bit for each value, which says whether some piece is there. Both
//! facts are proved from the ground moves. If either proof fails, the group stays as it is.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use itertools::Itertools;
use search_core::Decimal;

use crate::task::{Effect, Goal, GroundMove, NewValue, Task, Test, ValueSet, narrow};

/// A move that would split into more cases than this does not treat the pieces alike.
const MOST_CASES: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Pieces {
    /// The variables of the old task, in rising order.
    members: Vec<usize>,
    /// How many values each has. The new task has the other variables, and then so many bits.
    places: usize,
}

/// A move, with no mention of which piece is which.
#[derive(PartialEq, Eq, Hash)]
struct Shape {
    /// The old and the new place of each piece whose place the tests fix, in rising order.
    fixed: Vec<(u8, u8)>,
    /// Where the other pieces may be. They stay there.
    others: ValueSet,
    tests: Vec<Test>,
    effects: Vec<Effect>,
    cost: Decimal,
}

/// Groups of variables that make the same steps and have the same goals. They may be interchangeable.
pub(super) fn look_alike(task: &Task) -> Vec<Vec<usize>> {
    let mut steps = vec![BTreeSet::new(); task.sizes.len()];
    for step in &task.moves {
        for Effect { variable, value } in &step.effects {
            if let (NewValue::Constant(new), Some(old)) =
                (value, task.allowed(&step.tests, *variable).only())
            {
                steps[*variable].insert((old, *new));
            }
        }
    }
    let goals = |variable: usize| -> ValueSet {
        task.goal.cases.iter().filter_map(|tests| task.allowed(tests, variable).only()).collect()
    };
    let is_free = |variable: &usize| !task.sorted.iter().flatten().contains(variable);
    let pieces = (0..task.sizes.len()).filter(|&it| task.sizes[it] > 2 && !steps[it].is_empty());
    let groups =
        pieces.filter(is_free).into_group_map_by(|&it| (task.sizes[it], &steps[it], goals(it)));
    groups.into_values().filter(|group| group.len() > 1).sorted().collect()
}

impl Pieces {
    /// The task with bits in place of `members`, if they are interchangeable pieces.
    pub(super) fn replace(task: &Task, members: Vec<usize>) -> Option<(Self, Task)> {
        if !members.iter().map(|&member| task.start[member]).all_unique() {
            return None;
        }
        let pieces = Self { places: task.sizes[members[0]], members };
        let conditions = |cases: &[Vec<Test>]| {
            let as_move = |tests: &Vec<Test>| GroundMove {
                source: 0,
                tests: tests.clone(),
                effects: Vec::new(),
                cost: Decimal::ZERO,
            };
            let moves = pieces.moves(task, &cases.iter().map(as_move).collect_vec())?;
            Some(moves.into_iter().map(|step| step.tests).collect_vec())
        };
        let cases = conditions(&task.goal.cases)
            .or_else(|| (!task.goal.is_exact).then(|| vec![Vec::new()]))?;
        let renumbered =
            |group: &Vec<usize>| group.iter().map(|&it| pieces.renumbered(it)).collect();
        let new = Task {
            sizes: pieces.without_members(&task.sizes).chain(vec![2; pieces.places]).collect(),
            start: pieces.encode(&task.start),
            moves: pieces.moves(task, &task.moves)?,
            faults: conditions(&task.faults)?,
            goal: Goal { cases, ..task.goal },
            sorted: task
                .sorted
                .iter()
                .filter(|group| **group != pieces.members)
                .map(renumbered)
                .collect(),
        };
        Some((pieces, new))
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    fn renumbered(&self, variable: usize) -> usize {
        variable - self.members.partition_point(|&member| member < variable)
    }

    fn without_members<T: Copy>(&self, items: &[T]) -> impl Iterator<Item = T> {
        items.iter().enumerate().filter(|(it, _)| !self.members.contains(it)).map(|(_, item)| *item)
    }

    pub(super) fn encode(&self, state: &[u8]) -> Vec<u8> {
        let taken: ValueSet = self.members.iter().map(|&member| state[member]).collect();
        let bits = ValueSet::below(self.places).iter().map(|place| taken.contains(place).into());
        self.without_members(state).chain(bits).collect()
    }

    pub(super) fn decode(&self, state: &[u8]) -> Option<Vec<u8>> {
        let (others, bits) = state.split_at(state.len() - self.places);
        let taken = (0..=u8::MAX).zip(bits).filter(|(_, bit)| **bit == 1).collect_vec();
        let mut state = others.to_vec();
        (taken.len() == self.len()).then(|| {
            self.members
                .iter()
                .zip(taken)
                .for_each(|(&member, (place, _))| state.insert(member, place));
            state
        })
    }

    /// One move on bits for each shape, if every choice of pieces has a move of that shape.
    fn moves(&self, task: &Task, moves: &[GroundMove]) -> Option<Vec<GroundMove>> {
        // A list that is kept sorted has its pieces in the order of their places, so no other choice counts.
        let is_sorted = task.sorted.contains(&self.members);
        let mut shapes = IndexMap::<Shape, (usize, BTreeSet<Vec<usize>>)>::new();
        for step in
            &moves.iter().map(|step| self.split(task, step)).collect::<Option<Vec<_>>>()?.concat()
        {
            let place =
                |member: &usize| Some((task.allowed(&step.tests, *member).only()?, *member));
            let (places, chosen): (Vec<_>, Vec<_>) =
                self.members.iter().filter_map(place).sorted().unzip();
            let can_happen = places.iter().all_unique() && (chosen.is_sorted() || !is_sorted);
            if can_happen {
                let shape = self.shape(task, step, &places, &chosen)?;
                if shape.others.len() >= self.len() - chosen.len() {
                    shapes.entry(shape).or_insert((step.source, BTreeSet::new())).1.insert(chosen);
                }
            }
        }
        let on_bits = |(shape, (source, choices)): (Shape, (usize, BTreeSet<_>))| {
            let needed = (0..shape.fixed.len()).try_fold(1_usize, |count, earlier| {
                Some(
                    count.checked_mul(self.len() - earlier)?
                        / if is_sorted { earlier + 1 } else { 1 },
                )
            });
            (needed == Some(choices.len())).then(|| self.on_bits(task, shape, source))
        };
        shapes.into_iter().map(on_bits).collect()
    }

    /// Grounding may have merged cases for one piece and not for another. This splits off each place
    /// that only some pieces may have, or from which a piece moves.
    fn split(&self, task: &Task, step: &GroundMove) -> Option<Vec<GroundMove>> {
        let allowed = |member: usize| task.allowed(&step.tests, member);
        let taken: ValueSet =
            self.members.iter().filter_map(|&member| allowed(member).only()).collect();
        let free =
            self.members.iter().copied().filter(|&member| allowed(member).len() > 1).collect_vec();
        let mut common =
            free.iter().fold(ValueSet::below(self.places), |all, &it| all.and(allowed(it)));
        for effect in step.effects.iter().filter(|effect| free.contains(&effect.variable)) {
            if let NewValue::From { table, .. } = &effect.value {
                common =
                    common.iter().filter(|&it| table.get(usize::from(it)) == Some(&it)).collect();
            }
        }
        let mut cases = vec![step.clone()];
        for variable in free {
            let singles = allowed(variable).without(common).without(taken).iter().map(ValueSet::of);
            let parts = singles.chain([common]).filter(|part| !part.is_empty()).collect_vec();
            if cases.len() * parts.len() > MOST_CASES {
                return None;
            }
            let narrowed = |(mut case, values): (GroundMove, ValueSet)| {
                narrow(&mut case.tests, Test { variable, values });
                for Effect { value, .. } in &mut case.effects {
                    if let (NewValue::From { variable: source, table }, Some(old)) =
                        (&value, values.only())
                        && *source == variable
                    {
                        *value = NewValue::Constant(table[usize::from(old)]);
                    }
                }
                case
            };
            cases = cases.into_iter().cartesian_product(parts).map(narrowed).collect();
        }
        Some(cases)
    }

    /// `None` if the move treats the other pieces differently, or may put two pieces in one place.
    fn shape(
        &self,
        task: &Task,
        step: &GroundMove,
        places: &[u8],
        chosen: &[usize],
    ) -> Option<Shape> {
        let taken: ValueSet = places.iter().copied().collect();
        let others = self.members.iter().filter(|member| !chosen.contains(member));
        let mut allowed = others.map(|&member| task.allowed(&step.tests, member).without(taken));
        let others = allowed.next().unwrap_or_default();
        if allowed.any(|allowed| allowed != others) {
            return None;
        }
        let (mut fixed, mut effects) =
            (places.iter().map(|&place| (place, place)).collect_vec(), Vec::new());
        for Effect { variable, value } in &step.effects {
            let is_member = self.members.contains(variable);
            match (value, chosen.iter().position(|it| it == variable)) {
                (NewValue::Constant(new), Some(piece)) => fixed[piece].1 = *new,
                (NewValue::From { variable: source, table }, None)
                    if is_member && source == variable =>
                {
                    others.iter().all(|place| table[usize::from(place)] == place).then_some(())?;
                }
                _ if is_member => return None,
                (NewValue::From { variable: source, .. }, _) if self.members.contains(source) => {
                    return None;
                }
                (value, _) => {
                    let mut effect =
                        Effect { variable: self.renumbered(*variable), value: value.clone() };
                    if let NewValue::From { variable: source, .. } = &mut effect.value {
                        *source = self.renumbered(*source);
                    }
                    effects.push(effect);
                }
            }
        }
        let stay_apart = fixed.iter().map(|it| it.1).all_unique()
            && !fixed.iter().any(|it| others.contains(it.1));
        let tests = step.tests.iter().filter(|test| !self.members.contains(&test.variable));
        let tests =
            tests.map(|test| Test { variable: self.renumbered(test.variable), ..*test }).collect();
        stay_apart.then_some(Shape { fixed, others, tests, effects, cost: step.cost })
    }

    fn on_bits(&self, task: &Task, shape: Shape, source: usize) -> GroundMove {
        let Shape { fixed, others, mut tests, mut effects, cost } = shape;
        let others_fill_their_places = others.len() == self.len() - fixed.len();
        for place in ValueSet::below(self.places).iter() {
            let variable = task.sizes.len() - self.len() + usize::from(place);
            if others.contains(place) && !others_fill_their_places {
                continue;
            }
            let before = others.contains(place) || fixed.iter().any(|it| it.0 == place);
            let after = others.contains(place) || fixed.iter().any(|it| it.1 == place);
            tests.push(Test { variable, values: ValueSet::of(before.into()) });
            if before != after {
                effects.push(Effect { variable, value: NewValue::Constant(after.into()) });
            }
        }
        GroundMove { source, tests, effects, cost }
    }
}
