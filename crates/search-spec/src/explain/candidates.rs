//! The settings of one algorithm that might have given a run.

use std::cell::OnceCell;

use itertools::{Itertools, iproduct};
use search_core::internal::{CONVENTIONS, Convention, Priority, SetBy, Value, ValueKind};
use search_core::{Algorithm, Conventions, OnCheaper, Search, Tie};

use crate::erasure::survey::Survey;
use crate::settings::presets::Preset;

/// Of a key that takes a whole number, only the lowest few are tried.
const MOST_NUMBERS: usize = 4;

/// One algorithm for one exercise: its depth limit, beam width, weight and number of solutions.
pub(super) struct Family {
    pub(super) algorithm: Algorithm,
    /// What changes are counted from: the spec's own search, or else the defaults.
    pub(super) base: Conventions,
    /// Whether `base` is a search of the spec.
    pub(super) is_own: bool,
    /// Whether the depth limit or beam width that it needs is to be found out. It is the least in `base`.
    pub(super) is_unsized: bool,
    /// `base`, the defaults and the books' settings, the nearest first, each with its books.
    pub(super) named: Vec<(Conventions, Vec<&'static str>)>,
    /// Whether a claim can show if the goal is listed in CLOSED.
    shows_closed: bool,
    grid: OnceCell<Vec<Conventions>>,
}

fn set_by_books() -> impl Iterator<Item = &'static Convention> {
    CONVENTIONS.iter().filter(|convention| convention.set_by == SetBy::Book)
}

/// The keys that an exercise sets, and no book.
pub(super) fn exercise(keys: &Conventions) -> Conventions {
    let mut set = keys.clone();
    set_by_books().for_each(|convention| (convention.set)(&mut set, None));
    set
}

/// The keys of `to` that `from` has otherwise, and how many choices they are.
pub(super) fn changes(from: &Conventions, to: &Conventions) -> (Conventions, usize) {
    let (mut changed, mut count) = (Conventions::default(), 0);
    for Convention { get, set, .. } in set_by_books().filter(|it| (it.get)(from) != (it.get)(to)) {
        set(&mut changed, get(to).as_ref());
        count += 1;
    }
    // With no table there is nothing for a cheaper path to replace.
    let is_forced = changed.prune_child.is_some() && changed.on_cheaper == Some(OnCheaper::Ignore);
    (changed, count - usize::from(is_forced))
}

impl Family {
    /// `own` are the settings in force of the spec's searches with this algorithm and one exercise.
    /// Without any, the base is the defaults.
    pub(super) fn new(algorithm: Algorithm, own: &[Conventions], shows_closed: bool) -> Self {
        let mut exercise = own.first().map(exercise).unwrap_or_default();
        let is_unsized = own.is_empty() && algorithm.info().required_key.is_some();
        if is_unsized {
            *size(algorithm, &mut exercise) =
                Some(if algorithm == Algorithm::SmaStar { 2 } else { 1 });
        }
        let settings = |preset: Option<&Conventions>| {
            let search = Search::new(algorithm).preset(preset.cloned().unwrap_or_default());
            search.conventions(exercise.clone()).in_force().ok()
        };

        let base = own.first().cloned().or_else(|| settings(None)).unwrap_or_default();
        let presets = Preset::all().iter().filter_map(|preset| {
            Some((settings(Some(preset.conventions(algorithm)?))?, Some(preset.name())))
        });
        let unnamed = [base.clone()].into_iter().chain(own.iter().cloned()).chain(settings(None));
        let mut named: Vec<(Conventions, Vec<_>)> = Vec::new();
        for (mut keys, preset) in unnamed.map(|keys| (keys, None)).chain(presets) {
            if !shows_closed {
                keys.close_goal = base.close_goal;
            }
            match named.iter_mut().find(|(known, _)| *known == keys) {
                Some((_, presets)) => presets.extend(preset),
                None => named.push((keys, preset.into_iter().collect())),
            }
        }
        named.sort_by_key(|(keys, _)| changes(&base, keys).1);
        let (is_own, grid) = (!own.is_empty(), OnceCell::new());
        Self { algorithm, base, is_own, is_unsized, named, shows_closed, grid }
    }

    pub(super) fn distance(&self, keys: &Conventions) -> usize {
        changes(&self.base, keys).1
    }

    /// Every setting that can make a difference in such a space, the nearest to `base` first.
    pub(super) fn grid(&self, survey: &Survey) -> &[Conventions] {
        self.grid.get_or_init(|| {
            // The keys that depend on each other come first, so that contradictions are dropped early.
            let first = ["prune_child", "prune_pop", "on_cheaper", "ties"];
            let place = |it: &&Convention| (!first.contains(&it.key), it.key == "close_goal");
            let taken = set_by_books().filter(|it| (it.get)(&self.base).is_some());
            let mut grid = vec![self.base.clone()];
            for convention in taken.sorted_by_key(place) {
                let set = |(mut keys, value): (Conventions, &Value)| {
                    (convention.set)(&mut keys, Some(value));
                    keys
                };
                grid = iproduct!(grid, &self.values(convention, survey)).map(set).collect();
                if !first[..3].contains(&convention.key) {
                    let search =
                        |keys: &Conventions| Search::new(self.algorithm).conventions(keys.clone());
                    grid.retain(|keys| search(keys).in_force().is_ok());
                }
            }
            grid.sort_by_cached_key(|keys| (self.distance(keys), keys.ties.as_ref().map(Vec::len)));
            grid
        })
    }

    /// The values of one key that are worth trying.
    fn values(&self, convention: &Convention, survey: &Survey) -> Vec<Value> {
        let own = (convention.get)(&self.base).into_iter();
        match convention.kind {
            _ if convention.key == "close_goal" && !self.shows_closed => own.collect(),
            // A random choice could agree with anything, by luck.
            ValueKind::Name(names) => {
                let fixed = names.iter().copied().filter(|&name| name != "random").map(Value::Name);
                fixed.chain(own).unique().collect()
            }
            ValueKind::Names(_) => {
                let names =
                    |ties: Vec<Tie>| Value::Names(ties.into_iter().map(Tie::name).collect());
                own.chain(self.ties(survey).into_iter().map(names)).unique().collect()
            }
            ValueKind::Boolean => [false, true].map(Value::Boolean).into(),
            ValueKind::Whole => {
                convention.range.clone().take(MOST_NUMBERS).map(Value::Whole).collect()
            }
            ValueKind::NameOrLabels(_)
            | ValueKind::WholeOrName(_)
            | ValueKind::Schedule
            | ValueKind::WholeOrAll
            | ValueKind::Decimal
            | ValueKind::LargeWhole
            | ValueKind::Float
            | ValueKind::Range
            | ValueKind::Numbers => own.collect(),
        }
    }

    /// The rules for ties, less those with a part that cannot decide one.
    fn ties(&self, survey: &Survey) -> Vec<Vec<Tie>> {
        let (algorithm, priority) = (self.algorithm, self.algorithm.info().priority);
        let h_decides = survey.has_heuristic && priority != Priority::H;
        let g_decides = match priority {
            Priority::G => false,
            Priority::F if algorithm == Algorithm::AStar => survey.has_heuristic,
            Priority::H if algorithm.info().counts_open => true,
            _ => survey.costs_differ,
        };
        let rules = [h_decides.then_some(Tie::H), g_decides.then_some(Tie::G), Some(Tie::Name)];
        let lists = (0..=3).flat_map(|length| rules.into_iter().flatten().permutations(length));
        let decides = |list: &Vec<Tie>| {
            // Nodes of one name have one h, and in A* equal f and h give equal g.
            let from = |rule| list.iter().skip_while(move |&&it| it != rule).skip(1);
            let is_fixed = from(Tie::Name).any(|&it| it == Tie::H)
                || (algorithm == Algorithm::AStar
                    && from(Tie::H).chain(from(Tie::Name)).any(|&it| it == Tie::G));
            !is_fixed
        };
        let ended = |(list, last): (Vec<Tie>, Tie)| [list, vec![last]].concat();
        // Among siblings the path decides as the name does, and it leaves no tie for a later rule.
        let paths_decide = priority != Priority::Deepest && algorithm.takes("goal_test");
        let by_path =
            [Some(vec![]), h_decides.then(|| vec![Tie::H]), g_decides.then(|| vec![Tie::G])];
        let by_path = by_path.into_iter().flatten().filter(|_| paths_decide);
        iproduct!(lists.filter(decides), [Tie::Fifo, Tie::Lifo, Tie::Heapq])
            .map(ended)
            .chain(by_path.map(|first| [first, vec![Tie::Path, Tie::Fifo]].concat()))
            .collect()
    }
}

/// The key without which the algorithm cannot run.
pub(super) fn size(algorithm: Algorithm, keys: &mut Conventions) -> &mut Option<u32> {
    match algorithm.info().required_key {
        Some("beam_width") => &mut keys.beam_width,
        Some("node_limit") => &mut keys.node_limit,
        _ => &mut keys.depth_limit,
    }
}
