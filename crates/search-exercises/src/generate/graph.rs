//! Graphs whose nodes stand in columns from S to G, so that no two edges cross.

use itertools::Itertools;
use search_core::Algorithm;

use super::file::{long_list, table};
use super::paths::Space;
use super::random::Random;
use super::request::{Condition, Graphs, Heuristic, Unmet};
use super::variants::{Generator, Review, Written};

/// The names of the nodes other than S and G. A larger graph has N1, N2 and so on.
const LETTERS: &str = "ABCDEFHIJKLMNOPQRTUVWXYZ";

const HIGHEST_COST: usize = 9;

/// The distances between columns and between rows.
const COLUMN_WIDTH: usize = 3;
const ROW_HEIGHT: usize = 2;

/// Node 0 is the start, and the last node is the goal.
#[derive(Clone)]
pub(super) struct Draft {
    names: Vec<String>,
    positions: Vec<(usize, usize)>,
    /// From, to and cost.
    edges: Vec<(usize, usize, usize)>,
    /// The heuristic of each node, as a percentage of its true cost.
    percentages: Vec<usize>,
}

impl Graphs {
    /// The number of nodes in each column.
    fn columns(&self, random: &mut Random) -> Vec<usize> {
        let inner = self.nodes - 2;
        let count = (inner.isqrt() + random.below(2)).min((inner / 2).max(1)).min(inner);
        let mut sizes = (0..count).map(|column| (inner + column) / count).collect_vec();
        random.shuffle(&mut sizes);
        [vec![1], sizes, vec![1]].concat()
    }

    fn percentage(&self, random: &mut Random) -> usize {
        random.within(match self.heuristic {
            Heuristic::Consistent => 50..=100,
            Heuristic::Inconsistent => 10..=100,
            Heuristic::Inadmissible => 40..=160,
        })
    }

    /// The space with its heuristic, and the true costs.
    fn space(&self, draft: &Draft) -> (Space, Vec<usize>) {
        let mut children = vec![Vec::new(); self.nodes];
        for &(from, to, cost) in &draft.edges {
            children[from].push((to, cost));
            children[to].extend((!self.directed).then_some((from, cost)));
        }
        let (labels, goal) = (draft.names.clone(), self.nodes - 1);
        let mut space =
            Space { labels, children, h: Vec::new(), start: 0, goal, is_alphabetical: true };
        let true_costs = space.true_costs();
        let estimate = |(&cost, percentage): (&usize, &usize)| (cost * percentage).div_ceil(100);
        let mut h = true_costs.iter().zip(&draft.percentages).map(estimate).collect_vec();
        if self.heuristic == Heuristic::Consistent {
            space.make_consistent(&mut h);
        }
        space.h = h;
        (space, true_costs)
    }
}

/// Joins each node of a column to the next column, and each node there to this one. The edges go
/// down both columns together, so they do not cross.
fn join(left: &[usize], right: &[usize], draft: &mut Draft, random: &mut Random) {
    let (mut from, mut to) = (0, 0);
    loop {
        draft.edges.push((left[from], right[to], random.within(1..=HIGHEST_COST)));
        let rise = |&(from, to): &(usize, usize)| {
            draft.positions[left[from]].1.abs_diff(draft.positions[right[to]].1)
        };
        let next = [(from + 1, to), (from, to + 1), (from + 1, to + 1)].into_iter();
        let next = next.filter(|&(from, to)| from < left.len() && to < right.len()).collect_vec();
        let Some(flattest) = next.iter().map(rise).min() else { return };
        let next = next.iter().filter(|it| rise(it) <= flattest.max(ROW_HEIGHT)).collect_vec();
        (from, to) = *next[random.below(next.len())];
    }
}

impl Generator for Graphs {
    type Draft = Draft;

    const NOUN: &str = "graph";

    fn check(&self) -> Result<(), Unmet> {
        self.searches.check()
    }

    fn steps(&self) -> usize {
        15 * self.nodes
    }

    fn draw(&self, random: &mut Random) -> Draft {
        let inner = self.nodes - 2;
        let mut names: Vec<String> = match LETTERS.get(..inner) {
            Some(letters) => letters.chars().map_into().collect(),
            None => (1..=inner).map(|number| format!("N{number}")).collect(),
        };
        random.shuffle(&mut names);
        let mut draft = Draft {
            names: [vec!["S".to_owned()], names, vec!["G".to_owned()]].concat(),
            positions: Vec::new(),
            edges: Vec::new(),
            percentages: (0..self.nodes).map(|_| self.percentage(random)).collect(),
        };
        let sizes = self.columns(random);
        let (tallest, mut before) = (sizes.iter().copied().max().unwrap_or(1), Vec::new());
        for (column, size) in sizes.into_iter().enumerate() {
            let nodes = (draft.positions.len()..).take(size).collect_vec();
            let y = |row| (tallest - size) * ROW_HEIGHT / 2 + row * ROW_HEIGHT;
            draft.positions.extend((0..size).map(|row| (column * COLUMN_WIDTH, y(row))));
            if column > 0 {
                join(&before, &nodes, &mut draft, random);
            }
            for (&lower, &upper) in nodes.iter().tuple_windows() {
                let cost = random.within(1..=HIGHEST_COST);
                let choices = [Some((lower, upper, cost)), Some((upper, lower, cost)), None];
                draft.edges.extend(choices[random.below(choices.len())]);
            }
            before = nodes;
        }
        draft
    }

    fn change(&self, draft: &mut Draft, random: &mut Random) {
        match random.below(5) {
            0 => random.swap(&mut draft.names[1..self.nodes - 1]),
            1 | 2 => {
                let node = random.below(self.nodes);
                draft.percentages[node] = self.percentage(random);
            }
            _ => {
                let edge = random.below(draft.edges.len());
                draft.edges[edge].2 = random.within(1..=HIGHEST_COST);
            }
        }
    }

    fn review(&self, draft: &Draft) -> Review {
        let (space, true_costs) = self.space(draft);
        let (mut review, runs) = self.searches.review(&space);
        let mut lowered = space.h.clone();
        space.make_consistent(&mut lowered);
        let is_admissible = space.h.iter().zip(&true_costs).all(|(h, cost)| h <= cost);
        let kind = match (is_admissible, lowered == space.h) {
            (true, true) => Heuristic::Consistent,
            (true, false) => Heuristic::Inconsistent,
            (false, _) => Heuristic::Inadmissible,
        };
        review.require(Condition::Heuristic, (kind != self.heuristic).into());

        // There is only one cheapest path if it never has a choice.
        let (mut state, mut has_choice) = (space.start, false);
        while state != space.goal {
            let is_best = |it: &&(usize, usize)| it.1 + true_costs[it.0] == true_costs[state];
            let best = space.children[state].iter().filter(is_best).collect_vec();
            has_choice |= best.len() > 1;
            state = best.first().map_or(space.goal, |it| it.0);
        }
        review.prefer(!has_choice);
        for run in runs {
            // Each question should show what its algorithm or its heuristic is known for.
            let is_optimal = run.cost == true_costs[space.start];
            review.prefer(match (run.algorithm, self.heuristic) {
                (Algorithm::Greedy, _) | (Algorithm::AStar, Heuristic::Inadmissible) => !is_optimal,
                (Algorithm::AStar, Heuristic::Inconsistent) => !run.visited.iter().all_unique(),
                (Algorithm::AStar, Heuristic::Consistent) => run.visited.len() < self.nodes,
                _ => true,
            });
        }
        review
    }

    fn write(&self, draft: &Draft) -> Written {
        let (space, _) = self.space(draft);
        let name = |node: usize| &draft.names[node];
        let place =
            |&node: &usize| (node != space.start, node == space.goal, name(node).len(), name(node));
        let edges = draft.edges.iter().sorted_by_key(|(from, to, _)| (place(from), place(to)));
        let edges = edges
            .map(|&(from, to, cost)| format!("[\"{}\", \"{}\", {cost}]", name(from), name(to)));
        let nodes = (0..self.nodes).sorted_by_key(place).collect_vec();
        let h = nodes.iter().map(|&node| format!("{} = {}", name(node), space.h[node]));
        let position = |&node: &usize| {
            let (x, y) = draft.positions[node];
            (name(node).clone(), format!("[{x}, {y}]"))
        };
        let problem = format!(
            "directed = {}\nstart = \"S\"\ngoal = \"G\"\nedges = {}\nheuristic = {{ {} }}\n{}",
            self.directed,
            long_list(&edges.collect_vec()),
            h.format(", "),
            table("positions", nodes.iter().map(position))
        );
        Written { problem, searches: self.searches.write(&space, |_| "") }
    }
}
