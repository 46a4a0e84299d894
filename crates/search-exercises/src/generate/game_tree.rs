//! Full game trees whose leaves all have different values, so that α never equals β.

use itertools::Itertools;
use search_core::{Algorithm, Game, GameNode, GameObserver, Number, Player, Search};

use super::file::{list, table};
use super::random::Random;
use super::request::{Condition, GameTrees, Unmet};
use super::variants::{Generator, Review, Written, WrittenSearch, distance_from};

/// The values go up to this, or to twice the number of leaves if that is more.
const HIGHEST_VALUE: usize = 20;

/// The nodes are numbered level by level, from 0 at the root.
struct Tree<'a> {
    branching: usize,
    inner_nodes: usize,
    leaves: &'a [usize],
}

/// What alpha-beta did.
#[derive(Default)]
struct Run {
    leaves: Vec<usize>,
    pruned: Vec<usize>,
    path: Vec<usize>,
}

impl Game for Tree<'_> {
    /// A node, and whose turn it is there.
    type State = (usize, Player);
    type Action = ();
    type Value = usize;

    fn start(&self) -> (usize, Player) {
        (0, Player::Max)
    }

    fn turn(&self, state: &(usize, Player)) -> Player {
        state.1
    }

    fn moves(&self, &(node, player): &(usize, Player), mut emit: impl FnMut((), (usize, Player))) {
        self.children(node).for_each(|child| emit((), (child, player.opponent())));
    }

    fn value(&self, state: &(usize, Player)) -> usize {
        self.leaves[state.0 - self.inner_nodes]
    }
}

impl GameObserver<Tree<'_>> for Run {
    fn evaluated(&mut self, node: &GameNode<'_, (usize, Player)>, _: Number) {
        self.leaves.push(node.state.0);
    }

    fn pruned(&mut self, _: &GameNode<'_, (usize, Player)>, (): &(), child: &(usize, Player)) {
        self.pruned.push(child.0);
    }
}

impl Tree<'_> {
    fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        (node * self.branching + 1..).take(if node < self.inner_nodes { self.branching } else { 0 })
    }

    /// Inner nodes are A to Z, then AA, AB and so on. The leaves of B are B1, B2 and so on.
    fn name(&self, node: usize) -> String {
        let letter = |place: usize| ('A'..='Z').nth(place);
        let inner = |node: usize| -> String {
            (node / 26)
                .checked_sub(1)
                .and_then(letter)
                .into_iter()
                .chain(letter(node % 26))
                .collect()
        };
        if node < self.inner_nodes {
            return inner(node);
        }
        format!("{}{}", inner((node - 1) / self.branching), (node - 1) % self.branching + 1)
    }

    fn run(&self) -> Run {
        let mut run = Run::default();
        if let Ok(outcome) = Search::new(Algorithm::AlphaBeta).play_observed(self, &mut run) {
            run.path = outcome.states().iter().map(|state| state.0).collect();
        }
        run
    }

    /// The value of the leaf at which the line of best play ends.
    fn value_of(&self, run: &Run) -> usize {
        run.path.last().map_or(0, |leaf| self.leaves[leaf - self.inner_nodes])
    }
}

impl GameTrees {
    /// The most leaves that a tree may have.
    pub const MOST_LEAVES: usize = 256;

    fn leaves(&self) -> usize {
        self.branching.pow(self.depth)
    }

    /// Knuth and Moore's bound: even in the best order, alpha-beta reads the other leaves.
    fn most_pruned(&self) -> usize {
        let [low, high] = [self.depth / 2, self.depth.div_ceil(2)].map(|it| self.branching.pow(it));
        self.leaves() + 1 - low - high
    }

    fn tree<'a>(&self, leaves: &'a [usize]) -> Tree<'a> {
        let inner_nodes = (self.leaves() - 1) / (self.branching - 1);
        Tree { branching: self.branching, inner_nodes, leaves: &leaves[..self.leaves()] }
    }
}

impl Generator for GameTrees {
    /// Every value that a leaf may have. The leaves have the first ones.
    type Draft = Vec<usize>;

    const NOUN: &str = "tree";

    fn check(&self) -> Result<(), Unmet> {
        let (most, leaves) = (self.most_pruned(), self.leaves());
        if self.pruned.as_ref().is_some_and(|pruned| *pruned.start() > most) {
            let why = format!(
                "this tree has {leaves} leaves, and alpha-beta can skip at most {most} of them"
            );
            return Err(Unmet { condition: Condition::Pruned, why });
        }
        Ok(())
    }

    fn steps(&self) -> usize {
        30 * self.leaves()
    }

    fn draw(&self, random: &mut Random) -> Vec<usize> {
        let mut values = (1..=HIGHEST_VALUE.max(2 * self.leaves())).collect_vec();
        random.shuffle(&mut values);
        values
    }

    fn change(&self, values: &mut Vec<usize>, random: &mut Random) {
        if random.below(3) == 0 {
            return random.swap(values);
        }
        // Two neighbouring children of one node change places, with all the leaves below them.
        let levels = (0..self.depth).map(|height| self.branching.pow(height)).collect_vec();
        let size = levels[random.below(levels.len())];
        let parent = random.below(self.leaves() / size / self.branching);
        let first = (parent * self.branching + random.below(self.branching - 1)) * size;
        values[first..first + 2 * size].rotate_left(size);
    }

    fn review(&self, values: &Vec<usize>) -> Review {
        let (tree, mut review) = (self.tree(values), Review::default());
        let run = tree.run();
        let unread = self.leaves() - run.leaves.len();
        match &self.pruned {
            Some(range) => review.require(Condition::Pruned, distance_from(range, unread)),
            None => review.prefer(2 * unread >= self.most_pruned()),
        }
        review.work.push(run.leaves.len());
        review.answers = vec![tree.value_of(&run).to_string(), run.pruned.iter().join(" ")];
        review
    }

    fn write(&self, values: &Vec<usize>) -> Written {
        let tree = self.tree(values);
        let run = tree.run();
        let names = |nodes: &[usize]| list(nodes.iter().map(|&node| tree.name(node)));
        let children = |node| (tree.name(node), names(&tree.children(node).collect_vec()));
        let value = |(node, value): (usize, &usize)| (tree.name(node), value.to_string());
        let problem = format!(
            "root = \"A\"\n{}{}",
            table("children", (0..tree.inner_nodes).map(children)),
            table("values", (tree.inner_nodes..).zip(tree.leaves).map(value))
        );
        let [path, leaves, pruned] = [&run.path, &run.leaves, &run.pruned].map(|it| names(it));
        let value = tree.value_of(&run);
        let search = WrittenSearch {
            algorithm: Algorithm::AlphaBeta,
            conventions: String::new(),
            question: "Run minimax with alpha-beta pruning. MAX moves first.".to_owned(),
            expect: format!(
                "value = {value}\npath = {path}\nleaves = {leaves}\npruned = {pruned}\n"
            ),
        };
        Written { problem, searches: vec![search] }
    }
}
