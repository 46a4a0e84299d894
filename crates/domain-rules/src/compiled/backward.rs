//! The goal states and the parents of a state, for bidirectional search.
//!
//! A move sorts each `unordered` list after it has written to it. The child does not show which of its
//! items were written, so every choice is tried, and a parent counts only if its own lists are in order.

use std::fmt;

use indexmap::IndexSet;
use itertools::Itertools;
use search_core::{Deadline, Decimal};

use crate::ground::{GaveUp, Ground};
use crate::limits::grouped;
use crate::packed::PackedTask;
use crate::reverse::{goal_states, reversed};
use crate::rules::Rules;
use crate::task::{GroundMove, Task};

const MOST_GOALS: usize = 100_000;
/// How many orders of its `unordered` lists may be tried for one state.
const MOST_ORDERS: usize = 1_000;

/// Why a puzzle cannot be searched from its goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoWayBack {
    NotCompiled(GaveUp),
    TooManyGoals,
    TooManyParents,
    TooManyOrders,
}

impl fmt::Display for NoWayBack {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotCompiled(why) => write!(out, "the moves cannot be reversed, because {why}"),
            Self::TooManyGoals => write!(
                out,
                "the goal states cannot be listed, because `goal` leaves more than {} states to try",
                grouped(&MOST_GOALS)
            ),
            Self::TooManyParents => out.write_str(
                "the moves cannot be reversed, because they overwrite too many values without testing them",
            ),
            Self::TooManyOrders => out.write_str(
                "the moves cannot be reversed, because they change too many items of an `unordered` list",
            ),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Backward {
    /// The reverse moves. They do no sorting.
    packed: PackedTask<u128>,
    moves: Vec<ReverseMove>,
    /// One for each set of places in `unordered` lists that some move writes to.
    writings: Vec<Vec<Order>>,
    sorted: Vec<Vec<usize>>,
    variables: usize,
    start: u128,
    goals: Vec<u128>,
}

#[derive(Debug)]
struct ReverseMove {
    source: usize,
    cost: Decimal,
    writing: usize,
}

/// Undoes the sorting: each pair is a variable, and the variable that its value was sorted into.
type Order = Vec<(usize, usize)>;

impl Backward {
    /// If the deadline passes, the result means nothing.
    pub(crate) fn new(rules: &Rules, deadline: &Deadline) -> Result<Self, NoWayBack> {
        let ground = rules.ground(deadline).map_err(NoWayBack::NotCompiled)?;
        let task = &ground.task;
        let candidates = goal_states(task, MOST_GOALS).ok_or(NoWayBack::TooManyGoals)?;
        let reverse = reversed(&Task { sorted: Vec::new(), ..task.clone() });
        let reverse = reverse.ok_or(NoWayBack::TooManyParents)?;
        let packed = PackedTask::new(&reverse);
        let packed = packed.ok_or(NoWayBack::NotCompiled(GaveUp::TooManyBits))?;

        let mut written = IndexSet::new();
        let moves = reverse.moves.iter().map(|step| {
            let (writing, _) = written.insert_full(written_members(task, step));
            ReverseMove { source: step.source, cost: step.cost, writing }
        });
        let (moves, mut room) = (moves.collect(), MOST_ORDERS);
        let writings = written.iter().map(|written| {
            orders(&task.sorted, written, room).inspect(|orders| room -= orders.len())
        });
        let mut backward = Self {
            writings: writings.collect::<Option<_>>().ok_or(NoWayBack::TooManyOrders)?,
            sorted: task.sorted.clone(),
            variables: task.sizes.len(),
            start: packed.pack(&task.start),
            goals: Vec::new(),
            packed,
            moves,
        };
        backward.goals = backward.true_goals(rules, ground, &candidates, deadline);
        Ok(backward)
    }

    /// If no goal can be entered, one is kept, so that the search from it proves that at once.
    fn true_goals(
        &self,
        rules: &Rules,
        ground: &Ground,
        candidates: &[Vec<u8>],
        deadline: &Deadline,
    ) -> Vec<u128> {
        let is_goal = |state: &&Vec<u8>| {
            let write = |cells: &mut _| ground.encoding.decode(state, cells);
            rules.puzzle.enter(write, deadline, |machine| {
                let mut conditions = rules.puzzle.legal.iter().chain([&rules.puzzle.goal]);
                conditions.all(|rule| rule.value(machine).is_ok_and(|value| value != 0))
            })
        };
        let (mut goals, mut spare) = (Vec::new(), None);
        for goal in candidates.iter().take_while(|_| deadline.passed().is_none()).filter(is_goal) {
            let goal = self.packed.pack(goal);
            if self.may_be_reached(goal) {
                goals.push(goal);
            }
            spare.get_or_insert(goal);
        }
        if goals.is_empty() { Vec::from_iter(spare) } else { goals }
    }

    pub(crate) fn goals(&self) -> impl Iterator<Item = Vec<u8>> {
        self.goals.iter().map(|&goal| self.values(goal))
    }

    /// Emits the index of each move that leads to `child`, its parent and its cost, in the order of the
    /// moves. A parent is left out if it is not the start and no move leads to it. That drops the illegal
    /// states, and most of those whose variables contradict each other.
    pub(crate) fn parents(&self, child: &[u8], emit: &mut dyn FnMut(usize, &[u8], Decimal)) {
        let mut parents = Vec::new();
        self.each_parent(self.packed.pack(child), |index, parent| {
            if self.may_be_reached(parent) {
                parents.push((index, parent));
            }
        });
        // Equal items of an `unordered` list give one parent several times.
        parents.sort_unstable();
        parents.dedup();
        let mut values = child.to_vec();
        for (index, parent) in parents {
            self.packed.unpack(parent, &mut values);
            emit(self.moves[index].source, &values, self.moves[index].cost);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.packed.bytes() + size_of_val(&self.moves[..]) + size_of_val(&self.goals[..])
    }

    fn values(&self, state: u128) -> Vec<u8> {
        (0..self.variables).map(|variable| self.packed.value(state, variable)).collect()
    }

    fn may_be_reached(&self, state: u128) -> bool {
        let mut has_parent = false;
        state == self.start
            || self.unsorted(state).any(|(writing, unsorted)| {
                self.each_parent_by(writing, unsorted, |_, _| has_parent = true);
                has_parent
            })
    }

    fn each_parent(&self, child: u128, mut found: impl FnMut(usize, u128)) {
        for (writing, unsorted) in self.unsorted(child) {
            self.each_parent_by(writing, unsorted, &mut found);
        }
    }

    /// What `child` may have been before its lists were sorted, for each writing.
    fn unsorted(&self, child: u128) -> impl Iterator<Item = (usize, u128)> {
        let reorder = move |state, &(variable, sorted_into): &(usize, usize)| {
            self.packed.with_value(state, variable, self.packed.value(child, sorted_into))
        };
        self.writings.iter().enumerate().flat_map(move |(writing, orders)| {
            orders.iter().map(move |order| (writing, order.iter().fold(child, reorder)))
        })
    }

    fn each_parent_by(&self, writing: usize, unsorted: u128, mut found: impl FnMut(usize, u128)) {
        self.packed.children(unsorted, |index, parent| {
            let is_in_order =
                |group: &Vec<usize>| group.is_sorted_by_key(|&it| self.packed.value(parent, it));
            if self.moves[index].writing == writing && self.sorted.iter().all(is_in_order) {
                found(index, parent);
            }
        });
    }
}

/// The variables of sorted groups that a move writes to.
fn written_members(task: &Task, step: &GroundMove) -> Vec<usize> {
    let written = step.effects.iter().map(|effect| effect.variable);
    written.filter(|it| task.sorted.iter().any(|group| group.contains(it))).collect()
}

/// The `written` variables may have held any items of their groups. The others held the rest, in order.
/// `None` if there are more than `most` such orders.
fn orders(groups: &[Vec<usize>], written: &[usize], most: usize) -> Option<Vec<Order>> {
    let of_group = |group: &Vec<usize>| {
        let (changed, kept): (Vec<_>, Vec<_>) =
            group.iter().copied().partition(|it| written.contains(it));
        let order = |chosen: Vec<usize>| -> Order {
            let rest = group.iter().filter(|it| !chosen.contains(it));
            let pairs = changed.iter().zip(&chosen).chain(kept.iter().zip(rest));
            pairs.filter(|(to, from)| to != from).map(|(to, from)| (*to, *from)).collect()
        };
        group.iter().copied().permutations(changed.len()).take(most + 1).map(order).collect_vec()
    };
    let combined = groups.iter().map(of_group).multi_cartesian_product();
    let orders = combined.take(most + 1).map(|parts| parts.concat()).collect_vec();
    (orders.len() <= most).then_some(orders)
}
