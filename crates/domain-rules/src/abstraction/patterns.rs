//! Ways to divide the variables of a view into patterns.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use super::database::{DEAD_END, Filling};
use super::projection::Pattern;
use super::view::{Values, View};

/// The shared variables make each database at most this many times larger.
const MOST_SHARED_STATES: usize = 128;

/// A limit on the work for the databases of all pairs of variables.
const MOST_PAIR_WORK: u64 = 15_000_000;

/// One way to divide the variables. It works for databases of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Recipe {
    /// Whether each move's cost goes to one database, so that they add up. If not, the highest counts.
    pub(super) is_sum: bool,
    shares: bool,
    bond: Bond,
    from_the_end: bool,
}

/// What brings variables into one pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Bond {
    /// They are declared next to each other.
    Order,
    /// They are in each other's way in the average state.
    Average,
    /// They are in each other's way at the start.
    Start,
}

pub(super) struct Patterns {
    /// Variables that the moves of most others depend on, like a blank or a robot's place.
    shared: Vec<usize>,
    /// For two variables, how much their database exceeds the sum of their own ones: on average, and at
    /// the start. Empty if that takes too long to find.
    gains: Vec<Vec<[i64; 2]>>,
}

impl Patterns {
    pub(super) fn new(view: &View, start: &Values, room: usize, work: &mut u64) -> Self {
        let shared = shared_variables(view);
        let gains = gains(view, &shared, start, room, work).unwrap_or_default();
        Self { shared, gains }
    }

    pub(super) fn recipes(view: &View) -> Vec<Recipe> {
        let changed = |changes: &[(usize, usize)]| {
            changes.iter().filter(|it| !view.changes[it.1].is_only_a_test()).count()
        };
        let always_adds = view.moves.iter().all(|step| changed(&step.changes) <= 1);
        let bonds = [Bond::Order, Bond::Average, Bond::Start];
        iproduct!([true, false], [true, false], bonds, [true, false])
            .map(|(is_sum, shares, bond, from_the_end)| Recipe {
                is_sum,
                shares,
                bond,
                from_the_end,
            })
            .filter(|it| it.is_sum || (!always_adds && it.shares && matches!(it.bond, Bond::Order)))
            .collect()
    }

    /// Each pattern takes the variables that are bound most to it, as long as they fit.
    pub(super) fn divide(&self, view: &View, recipe: Recipe, most_entries: usize) -> Vec<Pattern> {
        let shared = if recipe.shares { &self.shared[..] } else { &[] };
        let mut left = (0..view.variables.len()).filter(|it| !shared.contains(it)).collect_vec();
        if recipe.from_the_end {
            left.reverse();
        }
        let bond = |one: usize, other: usize| match (self.gains.get(one), recipe.bond) {
            (None, _) | (_, Bond::Order) => 0,
            (Some(gains), Bond::Average) => gains[other][0],
            (Some(gains), Bond::Start) => gains[other][0] + gains[other][1],
        };
        let mut patterns = Vec::new();
        while !left.is_empty() {
            let mut own = vec![left.remove(0)];
            loop {
                let entries: usize = own.iter().chain(shared).map(|&it| view.size(it)).product();
                let fitting = left.iter().positions(|&it| view.size(it) <= most_entries / entries);
                let pull =
                    |&place: &usize| own.iter().map(|&it| bond(it, left[place])).sum::<i64>();
                let Some(best) = fitting.min_by_key(|place| Reverse(pull(place))) else { break };
                own.push(left.remove(best));
            }
            let variables = own.iter().chain(shared).copied().sorted().collect_vec();
            own.sort_unstable();
            let payers = if patterns.is_empty() { variables.clone() } else { own };
            patterns.push(Pattern { variables, payers: recipe.is_sum.then_some(payers) });
        }
        patterns
    }

    pub(super) fn bytes(&self) -> usize {
        self.gains.iter().map(|row| size_of_val(&**row)).sum()
    }
}

fn shared_variables(view: &View) -> Vec<usize> {
    let count = view.variables.len();
    let is_exact = view.changes.iter().map(|it| it.steps().count() == 1).collect_vec();
    let is_test = view.changes.iter().map(super::view::Change::is_only_a_test).collect_vec();
    // For each variable, those that are changed by a move that needs one particular value of it.
    let mut served = vec![vec![false; count]; count];
    for step in &view.moves {
        let changed = step.changes.iter().filter(|it| !is_test[it.1]).collect_vec();
        for &(variable, _) in step.changes.iter().filter(|it| is_exact[it.1]) {
            for it in &changed {
                served[variable][it.0] = it.0 != variable;
            }
        }
    }
    let served = served.iter().map(|row| row.iter().filter(|&&it| it).count()).collect_vec();
    let candidates = (0..count).filter(|&it| served[it] >= 2 && 2 * served[it] >= count);
    let (mut shared, mut states) = (Vec::new(), 1);
    for variable in candidates.sorted_by_key(|&it| Reverse(served[it])) {
        if states * view.size(variable) <= MOST_SHARED_STATES && shared.len() + 1 < count {
            states *= view.size(variable);
            shared.push(variable);
        }
    }
    shared
}

fn gains(
    view: &View,
    shared: &[usize],
    start: &Values,
    room: usize,
    work: &mut u64,
) -> Option<Vec<Vec<[i64; 2]>>> {
    let until = *work + MOST_PAIR_WORK;
    let count = view.variables.len();
    let own = (0..count).filter(|it| !shared.contains(it)).collect_vec();
    // No database may take much more than its share, so a task that is too large is noticed at once.
    let share = 4 * MOST_PAIR_WORK / (1 + own.len() * own.len()) as u64;
    let mut distances = |own: &[usize]| {
        let variables = own.iter().chain(shared).copied().collect();
        let pattern = Pattern { variables, payers: Some(own.to_vec()) };
        let until = until.min(*work + share);
        (pattern.entries(view) as u64 <= share).then_some(())?;
        let mut filling = Filling::new(view, &pattern, room / 2, work).ok()?;
        filling.fill(work, until, room / 2).ok()?.then_some(())?;
        let finite = filling.database.distances.iter().filter(|&&it| it != DEAD_END);
        let (sum, count) =
            finite.fold((0, 0), |(sum, count), &it| (sum + i64::from(it), count + 1));
        Some([1024 * sum / count.max(1), 1024 * i64::from(filling.database.distance(start))])
    };
    let mut alone = vec![[0; 2]; count];
    for &variable in &own {
        alone[variable] = distances(&[variable])?;
    }
    let mut gains = vec![vec![[0; 2]; count]; count];
    for (one, other) in own.iter().copied().tuple_combinations() {
        let both = distances(&[one, other])?;
        let gain = [0, 1].map(|it| both[it] - alone[one][it] - alone[other][it]);
        (gains[one][other], gains[other][one]) = (gain, gain);
    }
    Some(gains)
}
