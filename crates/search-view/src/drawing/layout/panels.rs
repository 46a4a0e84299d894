//! Fitting trees to the shape of a slide.
//!
//! Each tree is a panel. A tree that is too wide grows to the right instead of downward, or has its
//! levels moved apart; one that is too deep is continued in further panels.

use itertools::Itertools;

use super::tidy;
use crate::drawing::canvas::geometry::{Point, Rect, point, real, shape_penalty};

const SIBLING_GAP: f64 = 18.0;
const LEVEL_GAP: f64 = 30.0;
const PANEL_GAP: f64 = 44.0;
const HEADING: Point = point(120.0, 34.0);
/// A tree is folded only if each part can have about this many levels.
const LEVELS_IN_A_FOLD: usize = 7;

/// A node to be placed. A parent comes before its children.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub parent: Option<usize>,
    pub size: Point,
    /// The size of the label on the edge from the parent.
    pub label: Point,
}

/// Where an item went. An item at a fold is placed twice: as a leaf, then as a root.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub item: usize,
    pub rect: Rect,
    /// The parent's index in the same panel.
    pub parent: Option<usize>,
    /// Where the edge from the parent starts to curve, and where it runs straight again.
    pub curve: (Point, Point),
    pub label: Point,
}

#[derive(Clone, Debug)]
pub(crate) struct Panel {
    /// The item at the root of the tree that this is, or is part of.
    pub root: usize,
    /// The depth of the panel's first level, which is above 0 after a fold.
    pub depth: usize,
    pub nodes: Vec<Placed>,
    /// Where a heading may be centred.
    pub heading: Point,
    /// The way in which the tree grows.
    pub direction: Point,
    bounds: Rect,
}

#[derive(Clone, Copy)]
struct Plan {
    sideways: bool,
    folds: usize,
    level_gap: f64,
}

/// Places the trees of `items`, downward and in one piece unless that gives a strip.
pub(crate) fn arrange(items: &[Item], may_turn: bool) -> Vec<Panel> {
    let depths = tidy::depths(&items.iter().map(|item| item.parent).collect_vec());
    let deepest = depths.iter().copied().max().unwrap_or(0);
    let plain = Plan { sideways: false, folds: 1, level_gap: LEVEL_GAP };

    // Each plan has a penalty: its shape must be better than the simple plan's by that factor.
    let mut plans = vec![(plain, 1.0)];
    let stretches = [(1.6, 1.05), (2.5, 1.2), (4.0, 1.4), (7.0, 1.7), (14.0, 2.1), (24.0, 2.6)];
    for (stretch, penalty) in stretches {
        let level_gap = LEVEL_GAP * stretch;
        plans.push((Plan { level_gap, ..plain }, penalty));
        if may_turn {
            plans.push((Plan { sideways: true, level_gap, ..plain }, penalty * 1.45));
        }
    }
    let folds = 2..=(deepest / LEVELS_IN_A_FOLD).min(12);
    plans.extend(folds.map(|folds| (Plan { folds, ..plain }, 1.8)));

    let tried = plans.into_iter().map(|(plan, penalty)| {
        let mut panels = panels(items, &depths, plan);
        let size = flow(&mut panels);
        // A small picture reads well in any shape.
        let least_height = if size.x < 900.0 { 340.0 } else { 0.0 };
        let size = point(size.x.max(560.0), size.y.max(least_height));
        // A large one is shrunk to fit a slide, and the less the better.
        let shrinking = (size.x / 1500.0).max(size.y / 1000.0).max(1.0);
        (panels, shape_penalty(size) * penalty * shrinking * shrinking)
    });
    tried.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(panels, _)| panels).unwrap_or_default()
}

fn panels(items: &[Item], depths: &[usize], plan: Plan) -> Vec<Panel> {
    let mut roots: Vec<usize> = Vec::with_capacity(items.len());
    let mut has_children = vec![false; items.len()];
    for (index, item) in items.iter().enumerate() {
        roots.push(item.parent.map_or(index, |parent| roots[parent]));
        if let Some(parent) = item.parent {
            has_children[parent] = true;
        }
    }
    let levels = depths.iter().copied().max().unwrap_or(0).div_ceil(plan.folds).max(1);

    let direction = if plan.sideways { point(1.0, 0.0) } else { point(0.0, 1.0) };
    let mut panels = Vec::new();
    for &root in roots.iter().unique() {
        for first in (0..plan.folds).map(|fold| fold * levels) {
            let belongs = |&item: &usize| {
                let begins = depths[item] == first && (first == 0 || has_children[item]);
                roots[item] == root
                    && (begins || (first + 1..=first + levels).contains(&depths[item]))
            };
            let members = (0..items.len()).filter(belongs).collect_vec();
            if !members.is_empty() {
                let nodes = place(items, &members, plan);
                let bounds =
                    Rect::around(nodes.iter().flat_map(|node| {
                        [node.rect, Rect::new(node.label, items[node.item].label)]
                    }));
                let heading = point(nodes[0].rect.centre.x, bounds.top_left().y - HEADING.y * 0.7);
                let bounds = bounds.union(Rect::new(heading, HEADING));
                panels.push(Panel { root, depth: first, nodes, heading, direction, bounds });
            }
        }
    }
    panels
}

/// Works as if trees grew downward, and transposes on the way in and out if they do not.
fn place(items: &[Item], members: &[usize], plan: Plan) -> Vec<Placed> {
    let turned = |at: Point| if plan.sideways { at.transposed() } else { at };
    let parent = |&item: &usize| members.binary_search(&items[item].parent?).ok();
    let parents = members.iter().map(parent).collect_vec();
    let depths = tidy::depths(&parents);
    let sizes = members.iter().map(|&item| (turned(items[item].size), turned(items[item].label)));
    let sizes = sizes.collect_vec();
    let breadths = sizes.iter().map(|(size, label)| size.x.max(label.x)).collect_vec();
    let across = tidy::place(&parents, &breadths, SIBLING_GAP);

    // A level is a strip for the edges' labels and then a strip for the nodes.
    let mut strips = vec![(0.0_f64, 0.0_f64); depths.iter().max().map_or(0, |deepest| deepest + 1)];
    for (&depth, (size, label)) in depths.iter().zip(&sizes) {
        let label = if label.y > 0.0 { label.y + 12.0 } else { 0.0 };
        strips[depth] = (strips[depth].0.max(label), strips[depth].1.max(size.y));
    }
    let mut tops = vec![0.0];
    for (depth, (label, node)) in strips.iter().enumerate() {
        tops.push(tops[depth] + label + node + plan.level_gap);
    }

    let placed = members.iter().enumerate().map(|(index, &item)| {
        let (x, top, (label, _)) = (across[index], tops[depths[index]], strips[depths[index]]);
        let from = point(parents[index].map_or(x, |parent| across[parent]), top - plan.level_gap);
        Placed {
            item,
            rect: Rect::new(
                turned(point(x, top + label + sizes[index].0.y / 2.0)),
                items[item].size,
            ),
            parent: parents[index],
            curve: (turned(from), turned(point(x, top))),
            label: turned(point(x, top + sizes[index].1.y / 2.0 + 1.0)),
        }
    });
    placed.collect()
}

/// Arranges panels in rows, like words, at the width that is most like a slide. Gives the whole size.
fn flow(panels: &mut [Panel]) -> Point {
    let total: f64 = panels.iter().map(|panel| panel.bounds.size.x + PANEL_GAP).sum();
    let in_rows = |width: f64| {
        let (mut next, mut size) = (Point::default(), Point::default());
        let corners = panels.iter().map(|panel| {
            if next.x > 0.0 && next.x + panel.bounds.size.x > width {
                next = point(0.0, size.y + PANEL_GAP / 2.0);
            }
            let (corner, end) = (next, next + panel.bounds.size);
            size = point(size.x.max(end.x), size.y.max(end.y));
            next.x = end.x + PANEL_GAP;
            corner
        });
        (corners.collect_vec(), size)
    };
    let (corners, size) = (1..=20)
        .rev()
        .map(|twentieths| in_rows(total * real(twentieths) / 20.0))
        .min_by(|a, b| shape_penalty(a.1).total_cmp(&shape_penalty(b.1)))
        .unwrap_or_default();

    for (panel, corner) in panels.iter_mut().zip(corners) {
        let shift = corner - panel.bounds.top_left();
        panel.heading = panel.heading + shift;
        for node in &mut panel.nodes {
            node.rect.centre = node.rect.centre + shift;
            node.curve = (node.curve.0 + shift, node.curve.1 + shift);
            node.label = node.label + shift;
        }
    }
    size
}

#[cfg(test)]
mod tests {
    use rand_core::{RngCore, SeedableRng};

    use super::*;

    fn rects(items: &[Item]) -> Vec<Rect> {
        let panels = arrange(items, true);
        panels.iter().flat_map(|panel| &panel.nodes).map(|node| node.rect).collect()
    }

    fn uniform(parents: impl Iterator<Item = Option<usize>>) -> Vec<Item> {
        parents
            .map(|parent| Item { parent, size: point(60.0, 30.0), label: point(0.0, 0.0) })
            .collect()
    }

    #[test]
    fn no_two_nodes_of_a_random_forest_overlap() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(7);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        for _ in 0..60 {
            let reach = 1 + below(12);
            let items = (0..=below(60)).map(|index| Item {
                parent: (index > 0 && below(25) > 0).then(|| index - 1 - below(reach.min(index))),
                size: point(real(20 + below(120)), real(20 + below(60))),
                label: point(real(below(90)), 14.0),
            });
            let items = items.collect_vec();
            let rects = rects(&items);
            assert!(rects.len() >= items.len());
            assert!(rects.iter().tuple_combinations().all(|(a, b)| !a.overlaps(*b)), "{items:?}");
        }
    }

    #[test]
    fn a_bushy_tree_of_long_names_grows_to_the_right() {
        let mut items = uniform((0..40_usize).map(|index| Some(index.checked_sub(1)? / 3)));
        for item in &mut items {
            item.size.x = 190.0;
        }
        assert_eq!(arrange(&items, true)[0].direction, point(1.0, 0.0));
    }

    #[test]
    fn neither_a_chain_nor_a_fan_becomes_a_strip() {
        let chain = uniform((0..100_usize).map(|index| index.checked_sub(1)));
        let fan = uniform((0..30).map(|index| (index > 0).then_some(0)));
        for items in [chain, fan] {
            let size = Rect::around(rects(&items)).size;
            assert!(size.x < 4.0 * size.y && size.y < 4.0 * size.x, "{size:?}");
        }
    }
}
