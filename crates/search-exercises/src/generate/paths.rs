//! Running and reviewing the searches of a graph or a maze.

use itertools::Itertools;
use search_core::{Algorithm, Children, Error, Node, Problem, Search, Tie};

use super::file::list;
use super::request::{Condition, Searches, Unmet};
use super::variants::{Review, WrittenSearch};

/// A graph or a maze, with numbered states.
pub(super) struct Space {
    pub(super) labels: Vec<String>,
    /// The children of each state, each with the cost of the move.
    pub(super) children: Vec<Vec<(usize, usize)>>,
    pub(super) h: Vec<usize>,
    pub(super) start: usize,
    pub(super) goal: usize,
    /// Whether students order the states by name. Otherwise they follow the order of the moves.
    pub(super) is_alphabetical: bool,
}

/// What one search did.
pub(super) struct Run {
    pub(super) algorithm: Algorithm,
    pub(super) visited: Vec<usize>,
    /// It is empty if the goal cannot be reached.
    pub(super) path: Vec<usize>,
    pub(super) cost: usize,
    /// The visits that a tie decided, if they were counted.
    ties: usize,
}

impl Problem for Space {
    type State = usize;
    type Action = ();
    type Cost = usize;

    fn start(&self) -> usize {
        self.start
    }

    fn is_goal(&self, &state: &usize) -> bool {
        state == self.goal
    }

    fn successors(&self, &state: &usize, mut emit: impl FnMut((), usize, usize)) {
        self.children[state].iter().for_each(|&(child, cost)| emit((), child, cost));
    }

    fn heuristic(&self, &state: &usize) -> usize {
        self.h[state]
    }

    fn label(&self, &state: &usize) -> String {
        self.labels[state].clone()
    }
}

impl Space {
    /// Lowers each value until no move lowers it by more than the move costs.
    pub(super) fn make_consistent(&self, values: &mut [usize]) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (state, children) in self.children.iter().enumerate().rev() {
                for &(child, cost) in children {
                    let most = values[child].saturating_add(cost);
                    has_changed |= most < values[state];
                    values[state] = values[state].min(most);
                }
            }
        }
    }

    /// The cost of the cheapest path from each state to the goal, or `usize::MAX` if there is none.
    pub(super) fn true_costs(&self) -> Vec<usize> {
        let mut costs = vec![usize::MAX; self.children.len()];
        costs[self.goal] = 0;
        self.make_consistent(&mut costs);
        costs
    }

    fn conventions(&self, algorithm: Algorithm) -> (Children, Vec<Tie>) {
        let children = if self.is_alphabetical { Children::Alphabetical } else { Children::Listed };
        let ties = match algorithm {
            Algorithm::Bfs => vec![Tie::Fifo],
            _ if self.is_alphabetical => vec![Tie::Name],
            Algorithm::AStar => vec![Tie::H, Tie::Fifo],
            _ => vec![Tie::Fifo],
        };
        (children, ties)
    }

    fn run(&self, algorithm: Algorithm, counts_ties: bool) -> Result<Run, Error> {
        let (children, ties) = self.conventions(algorithm);
        let search = Search::new(algorithm).children(children).ties(ties);
        // In dfs and bfs, the children of a node always have the same priority.
        let priority = |node: &Node<'_, usize>| match algorithm {
            Algorithm::Ucs => Some(node.g),
            Algorithm::Greedy => Some(node.h),
            Algorithm::AStar => Some(node.f),
            _ => None,
        };
        let (mut steps, mut visited, mut ties) = (search.steps(self)?, Vec::new(), 0);
        let counts_ties = counts_ties && !matches!(algorithm, Algorithm::Dfs | Algorithm::Bfs);
        while let Some(visit) = steps.step()? {
            visited.push(visit.state);
            if counts_ties
                && visit.state != self.goal
                && let [first, second, ..] = steps.open().as_slice()
            {
                ties += usize::from(priority(first) == priority(second));
            }
        }
        let outcome = steps.finish()?;
        let found = outcome.solution().map(|it| (it.states().to_vec(), it.cost()));
        let (path, cost) = found.unwrap_or_default();
        Ok(Run { algorithm, visited, path, cost, ties })
    }

    fn labels_of<'a>(&'a self, states: &'a [usize]) -> impl Iterator<Item = &'a String> {
        states.iter().map(|&state| &self.labels[state])
    }
}

impl Searches {
    pub(super) fn check(&self) -> Result<(), Unmet> {
        match self.algorithms.iter().duplicates().next() {
            Some(twice) => Err(Unmet {
                condition: Condition::Distinct,
                why: format!("{twice} is named twice, and it cannot differ from itself"),
            }),
            None => Ok(()),
        }
    }

    fn runs(&self, space: &Space) -> Vec<Run> {
        self.algorithms.iter().filter_map(|&it| space.run(it, self.no_ties).ok()).collect()
    }

    /// The review of what graphs and mazes have in common, and the runs that it is based on.
    pub(super) fn review(&self, space: &Space) -> (Review, Vec<Run>) {
        let (mut review, runs) = (Review::default(), self.runs(space));
        let solved = runs.iter().filter(|run| !run.path.is_empty()).count();
        review.require(Condition::Solvable, self.algorithms.len() - solved);
        let pairs = runs.iter().tuple_combinations();
        review.require(Condition::Distinct, pairs.filter(|(a, b)| a.visited == b.visited).count());
        review.require(Condition::NoTies, runs.iter().map(|run| run.ties).sum());
        for run in &runs {
            // These two are too easy if they walk straight to the goal.
            if matches!(run.algorithm, Algorithm::Ucs | Algorithm::AStar) {
                review.prefer(run.visited.len() > run.path.len());
            }
            review.work.push(run.visited.len());
            review.answers.push(space.labels_of(&run.visited).join(" "));
        }
        (review, runs)
    }

    /// `remark` gives a sentence to add to the question about an algorithm.
    pub(super) fn write(
        &self,
        space: &Space,
        remark: impl Fn(Algorithm) -> &'static str,
    ) -> Vec<WrittenSearch> {
        let write = |Run { algorithm, visited, path, cost, .. }| {
            let (children, ties) = space.conventions(algorithm);
            let ties = list(ties.into_iter().map(Tie::name));
            let [visited, path] = [visited, path].map(|states| list(space.labels_of(&states)));
            let name = match algorithm {
                Algorithm::Dfs => "depth-first search",
                Algorithm::Bfs => "breadth-first search",
                Algorithm::Ucs => "uniform-cost search",
                Algorithm::Greedy => "greedy best-first search",
                _ => "A* search",
            };
            WrittenSearch {
                algorithm,
                conventions: format!("children = \"{children}\"\nties = {ties}\n"),
                question: format!("Run {name} from S to G.{}", remark(algorithm)),
                expect: format!("visited = {visited}\npath = {path}\ncost = {cost}\n"),
            }
        };
        self.runs(space).into_iter().map(write).collect()
    }
}
