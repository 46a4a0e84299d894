//! The paths that were given, as a tree of their prefixes. One prefix is the current one.

use std::iter::successors;
use std::ops::Range;

use super::graph::ROOT;
use crate::cost::Cost;

/// The prefix of no edges. It is no prefix's child or sibling, so as one of those it means "none".
const EMPTY: usize = 0;

struct Prefix<C> {
    parent: usize,
    first_child: usize,
    next_sibling: usize,
    /// Its last edge, and the vertex that this leads to.
    edge: usize,
    vertex: u32,
    /// The number of its edges.
    depth: u32,
    g: C,
}

pub(super) struct Prefixes<C> {
    all: Vec<Prefix<C>>,
    /// The current prefix, after each of its own prefixes.
    path: Vec<usize>,
    /// For each vertex, whether the current prefix passes through it.
    on_path: Vec<bool>,
}

impl<C: Cost> Prefixes<C> {
    pub(super) fn new() -> Self {
        let (parent, first_child, next_sibling) = (EMPTY, EMPTY, EMPTY);
        let empty = Prefix {
            parent,
            first_child,
            next_sibling,
            edge: 0,
            vertex: ROOT,
            depth: 0,
            g: C::ZERO,
        };
        Self { all: vec![empty], path: vec![EMPTY], on_path: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn make_room(&mut self, vertices: usize) {
        self.on_path.resize(vertices, false);
    }

    pub(super) fn current(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    /// Where the current prefix ends.
    pub(super) fn vertex(&self) -> u32 {
        self.all[self.current()].vertex
    }

    /// The cost of the current prefix.
    pub(super) fn g(&self) -> C {
        self.all[self.current()].g
    }

    /// The edges of the current prefix.
    pub(super) fn edges(&self) -> impl Iterator<Item = usize> + Clone {
        self.path[1..].iter().map(|&prefix| self.all[prefix].edge)
    }

    pub(super) fn is_on_path(&self, vertex: u32) -> bool {
        self.on_path[vertex as usize]
    }

    /// Of the `edges` from the end of the current prefix, those by which no given path goes on.
    pub(super) fn untaken(
        &self,
        edges: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = usize> + use<C> {
        let some = |prefix: usize| (prefix != EMPTY).then_some(prefix);
        let first = some(self.all[self.current()].first_child);
        let children = successors(first, |&child| some(self.all[child].next_sibling));
        let mut taken: Vec<_> = children.map(|child| self.all[child].edge).collect();
        taken.sort_unstable();
        edges.filter(move |edge| taken.binary_search(edge).is_err())
    }

    /// Adds the current prefix with one more edge, at `g` in all. The current prefix stays the same.
    pub(super) fn extend(&mut self, edge: usize, vertex: u32, g: C) -> usize {
        let (parent, new) = (self.current(), self.all.len());
        let next_sibling = std::mem::replace(&mut self.all[parent].first_child, new);
        let depth = self.all[parent].depth + 1;
        self.all.push(Prefix { parent, first_child: EMPTY, next_sibling, edge, vertex, depth, g });
        new
    }

    /// Makes `prefix` the current one. It takes time only for the parts in which the two differ.
    pub(super) fn go_to(&mut self, prefix: usize) {
        let depth = |prefix: usize| self.all[prefix].depth as usize;
        let mut shared = prefix;
        while self.path.get(depth(shared)) != Some(&shared) {
            shared = self.all[shared].parent;
        }
        for old in self.path.drain(depth(shared) + 1..) {
            self.on_path[self.all[old].vertex as usize] = false;
        }
        self.path.resize(depth(prefix) + 1, EMPTY);
        let mut new = prefix;
        while new != shared {
            self.path[depth(new)] = new;
            self.on_path[self.all[new].vertex as usize] = true;
            new = self.all[new].parent;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.all) + size_of_val(&*self.path) + self.on_path.len()
    }
}
