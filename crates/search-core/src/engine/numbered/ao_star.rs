//! AO*: best-first search of an AND-OR graph.
//!
//! ```text
//! until the start is solved, or its estimate is infinite:
//!     visit a tip: an unexpanded node under the marked actions
//!     drop its actions that lead to itself or to an ancestor
//!     revise it and its unsolved ancestors, children first:
//!         mark the cheapest action, and take its cost
//!         if all the targets of that action are solved, so is the node
//! ```

use std::cmp::Ordering;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::{Plan, target_node};
use super::space::{Action, Node, Space, State};
use crate::cost::Number;
use crate::engine::shared::{Chance, Ranking, order};
use crate::error::Halt;
use crate::note::Note;
use crate::observer::Fate;
use crate::outcome::Status;

pub(crate) fn search(space: &mut Space<'_>) -> Result<Status, Halt> {
    let (mut graph, mut chance) = (Graph::default(), Chance::new(space.settings));
    let root = space.root(space.problem.h(space.start)?);
    space.begin(&root)?;
    graph.meet(space, root)?;
    let mut tips = graph.tips(root.state);
    while let Some(tip) = choose(space, &tips, &mut chance)? {
        space.visit(&tip, graph.bytes())?;
        let lineage = graph.lineage(tip.state);
        graph.expand(space, &tip, &lineage)?;
        for &state in lineage.iter().rev() {
            graph.revise(space, state)?;
        }
        tips = graph.tips(root.state);
        space.end_step(&tips)?;
    }
    if graph.plan.solved.contains(&root.state) {
        graph.plan.report(space);
        return Ok(Status::Solved);
    }
    Ok(if graph.is_cut { Status::Cutoff } else { Status::NoSolution })
}

/// The tip that `ties` takes.
fn choose(space: &Space<'_>, tips: &[Node], chance: &mut Chance) -> Result<Option<Node>, Halt> {
    let ranking = Ranking {
        count: tips.len(),
        by_merit: &|_, _| Ordering::Equal,
        by_h: &|a, b| order(&tips[a].h, &tips[b].h),
        by_g: &|_, _| Ordering::Equal,
        label: &|place| space.problem.label(tips[place].state),
    };
    Ok(ranking.best(1, space.settings, chance)?.first().map(|&place| tips[place]))
}

/// A state that the search has met.
struct Met {
    node: Node,
    parents: Vec<State>,
    /// The actions that were not dropped. `None` until it is expanded.
    actions: Option<Vec<Action>>,
}

#[derive(Default)]
struct Graph {
    met: FxHashMap<State, Met>,
    plan: Plan,
    /// Whether a dropped action or an infinite heuristic may have hidden a plan.
    is_cut: bool,
    action_bytes: usize,
}

impl Graph {
    /// Adds a new node, whose estimate is its heuristic unless it is a goal.
    fn meet(&mut self, space: &mut Space<'_>, node: Node) -> Result<(), Halt> {
        self.met.insert(node.state, Met { node, parents: Vec::new(), actions: None });
        self.is_cut |= !node.h.is_finite();
        if space.problem.is_goal(node.state)? {
            self.plan.settle(space, node.state, Number::ZERO).map(drop)
        } else {
            self.plan.set_estimate(space, node.state, node.h)
        }
    }

    /// The unexpanded nodes under the marked actions, depth first. There are none once the search is over.
    fn tips(&self, start: State) -> Vec<Node> {
        let is_open =
            |state| !self.plan.solved.contains(&state) && self.plan.estimates[&state].is_finite();
        let under_marks =
            self.plan.under_marks(start, is_open).into_iter().map(|it| &self.met[&it]);
        under_marks.filter(|met| met.actions.is_none()).map(|met| met.node).collect()
    }

    /// The state and its ancestors, each after all its own ancestors.
    fn lineage(&self, state: State) -> Vec<State> {
        let (mut lineage, mut seen) = (Vec::new(), FxHashSet::default());
        let mut stack = vec![(state, self.met[&state].parents.iter())];
        while let Some((state, parents)) = stack.last_mut() {
            if let Some(&parent) = parents.find(|&&parent| seen.insert(parent)) {
                stack.push((parent, self.met[&parent].parents.iter()));
            } else {
                lineage.push(*state);
                stack.pop();
            }
        }
        lineage
    }

    fn expand(&mut self, space: &mut Space<'_>, tip: &Node, lineage: &[State]) -> Result<(), Halt> {
        let (actions, mut kept) = (space.expand(tip)?, Vec::new());
        if actions.is_empty() {
            self.plan.settle_childless(space, tip.state)?;
        }
        let above: FxHashSet<_> = lineage.iter().collect();
        for action in actions {
            let is_dropped = action.targets().any(|target| above.contains(&target));
            space.note_action(
                if is_dropped { Note::Dropped } else { Note::Listed },
                tip.state,
                &action,
            )?;
            for target in action.targets() {
                let node = target_node(space, tip, target, space.problem.h(target)?);
                let fate = match self.met.contains_key(&target) {
                    _ if is_dropped => Fate::OnPath,
                    true => Fate::Seen,
                    false => Fate::Added,
                };
                space.show_child(&node, action.place, fate)?;
                if fate == Fate::Added {
                    self.meet(space, node)?;
                }
                if let Some(met) = self.met.get_mut(&target).filter(|_| !is_dropped) {
                    met.parents.push(tip.state);
                }
            }
            self.is_cut |= is_dropped;
            if !is_dropped {
                self.action_bytes += action.bytes() + size_of::<State>();
                kept.push(action);
            }
        }
        self.met.entry(tip.state).and_modify(|met| met.actions = Some(kept));
        Ok(())
    }

    /// Marks the cheapest action of an unsolved state. Of equals, it prefers a solved one, then the
    /// marked one, and then the first.
    fn revise(&mut self, space: &mut Space<'_>, state: State) -> Result<(), Halt> {
        let plan = &mut self.plan;
        if plan.solved.contains(&state) {
            return Ok(());
        }
        let marked = plan.marked.get(&state).map(|action| action.place);
        let ranked = self.met[&state].actions.iter().flatten().map(|action| {
            let price = plan.price(space, state, action)?;
            Ok::<_, Halt>(((price, !plan.has_solved(action), Some(action.place) != marked), action))
        });
        let cheapest = ranked.process_results(|all| all.min_by(|a, b| order(&a.0, &b.0)))?;
        let Some(((price, is_unsolved, _), action)) = cheapest else {
            return plan.set_estimate(space, state, Number::INFINITY);
        };
        plan.mark(space, state, action)?;
        if is_unsolved {
            plan.set_estimate(space, state, price)
        } else {
            plan.settle(space, state, price).map(drop)
        }
    }

    fn bytes(&self) -> usize {
        self.met.capacity() * size_of::<(State, Met)>() + self.action_bytes + self.plan.bytes()
    }
}
