//! `explain`: asking every algorithm whether it can give a run.

use std::cmp::Reverse;

use itertools::Itertools;
use search_core::{Algorithm, Conventions, Decimal};

use super::candidates::{Family, exercise};
use super::claims::{self, Claims, EXPANDED, PATH, VISITED, VISITED_SET};
use super::explanation::Explanation;
use super::reasons::{is_impossible, parting};
use super::settings_search::{FamilyResult, SettingsSearch};
use super::tester::{Effort, Tester};
use super::weight::WeightSearch;
use crate::domain::instance::Instance;
use crate::input::error::Error;
use crate::report::keys::answer_names;
use crate::spec::document::Spec;
use crate::spec::search::SearchSpec;

/// The visits that the algorithms share for the settings that no preset has. An order stops most runs
/// early, so it can be given more.
const VISITS_WITH_AN_ORDER: usize = 40_000_000;
const VISITS_WITHOUT: usize = 2_600_000;

/// What is known of a run, for [`Spec::explain`]. Lists are text as a person types it, such as
/// `S, A, G` or `(0,0) → (0,1) → ...`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Question {
    lists: Vec<(&'static str, String)>,
    algorithms: Vec<Algorithm>,
}

impl Question {
    /// A question that says nothing yet, and is asked about every algorithm.
    pub fn new() -> Self {
        Self::default()
    }

    /// The order of visits, which ends with the goal if goals are tested when they are popped.
    pub fn visited(self, list: impl Into<String>) -> Self {
        self.with(VISITED, list.into())
    }

    /// The order of expansions, which leaves out the goal.
    pub fn expanded(self, list: impl Into<String>) -> Self {
        self.with(EXPANDED, list.into())
    }

    /// The path that was found.
    pub fn path(self, list: impl Into<String>) -> Self {
        self.with(PATH, list.into())
    }

    /// The visited states in any order. The path, the start and the goal may be left out.
    pub fn visited_set(self, list: impl Into<String>) -> Self {
        self.with(VISITED_SET, list.into())
    }

    /// Asks only about these algorithms.
    pub fn among(mut self, algorithms: impl IntoIterator<Item = Algorithm>) -> Self {
        self.algorithms = algorithms.into_iter().unique().collect();
        self
    }

    fn with(mut self, key: &'static str, list: String) -> Self {
        self.lists.retain(|(other, _)| *other != key);
        self.lists.push((key, list));
        self
    }

    fn claims(&self, tester: &Tester<'_>) -> Result<Claims, Error> {
        if self.lists.is_empty() {
            return Err(Error::new("there is nothing to explain")
                .help("give the visited order, the expanded order, the path or the visited set"));
        }
        let read = |(key, text): &(&'static str, String)| {
            if !answer_names(tester.orders.own.is_game()).contains(key) {
                return Err(Error::new(format!("the search of a game has no `{key}`"))
                    .help("give the visited order, or the path of best play"));
            }
            let given = claims::read(key, text, &tester.survey);
            Ok((
                *key,
                given.map_err(|error| Error::new(format!("in `{key}`, {}", error.message())))?,
            ))
        };
        Ok(Claims::new(self.lists.iter().map(read).try_collect()?))
    }

    /// The spec's own algorithms first, each with its exercises and then without.
    fn families(&self, instance: &Instance, searches: &[SearchSpec]) -> Result<Vec<Family>, Error> {
        let has_no_steps = |algorithm: &Algorithm| !algorithm.info().has_steps;
        let is_own_asked = self.algorithms.is_empty() && searches.len() == 1;
        let own = searches.iter().map(|search| search.algorithm).filter(|_| is_own_asked);
        if let Some(odd) = self.algorithms.iter().copied().chain(own).find(has_no_steps) {
            return Err(Error::new(format!(
                "{odd} has no steps to explain, because it chooses its own method"
            ))
            .help("name the algorithm that the run should follow, such as astar, ucs or bfs"));
        }
        let limits = searches.first().map(|search| search.limits.clone()).unwrap_or_default();
        let named = searches.iter().map(SearchSpec::algorithm).chain(self.algorithms.clone());
        let named = named.unique().collect_vec();
        let mut applicable = instance.algorithms(&limits, &named)?;
        for algorithm in named.into_iter().filter(|it| it.info().needs_jumps) {
            // The first visit gives the problem's own reason, if it has no jumps.
            let mut first_visit = SearchSpec::new(algorithm).with_limits(limits.clone());
            first_visit.limits.max_visits = Some(1);
            instance.solve(&first_visit)?;
            applicable.push(algorithm);
        }
        if let Some(odd) = self.algorithms.iter().find(|it| !applicable.contains(it)) {
            return Err(Error::new(format!("{odd} does not apply to this problem"))
                .suggest("", applicable.iter().map(|algorithm| algorithm.name())));
        }
        let has_schedule = searches.iter().any(|search| search.algorithm == Algorithm::Annealing);
        if self.algorithms.contains(&Algorithm::Annealing) && !has_schedule {
            return Err(Error::new("annealing cannot be tried without its schedule").help(
                "add a search with `algorithm = \"annealing\"` and a `schedule` to the spec",
            ));
        }
        let asked = if self.algorithms.is_empty() { &applicable } else { &self.algorithms };
        let own = searches.iter().map(|search| search.algorithm).filter(|it| asked.contains(it));
        let mut families = Vec::new();
        for algorithm in own.chain(asked.iter().copied()).unique() {
            let own = searches.iter().filter(|search| search.algorithm == algorithm);
            let own: Vec<_> = own.map(SearchSpec::in_force).try_collect()?;
            let exercises = own.iter().map(exercise).unique().collect_vec();
            for set in &exercises {
                let alike = own.iter().filter(|keys| exercise(keys) == *set).cloned().collect_vec();
                families.push(Family::new(algorithm, &alike, false));
            }
            // No schedule can be guessed.
            if !exercises.contains(&Conventions::default()) && algorithm != Algorithm::Annealing {
                families.push(Family::new(algorithm, &[], false));
            }
        }
        Ok(families)
    }
}

impl Spec {
    /// Finds the algorithms, presets, conventions and orders of moves that give a run, or else where
    /// the closest one differs from it. `instance` is what [`load`](Self::load) gave.
    ///
    /// The limits are those of the spec's first search. `max_seconds` is for all the runs together,
    /// and is 60 unless it is set.
    ///
    /// ```
    /// # use search_spec::{Context, Domain, Error, Instance, Monitor, Question, Registry, Spec};
    /// # use search_core::Algorithm;
    /// # #[derive(serde::Deserialize)]
    /// # struct Tree {}
    /// # impl Domain for Tree {
    /// #     const NAME: &str = "tree";
    /// #     const SUMMARY: &str = "";
    /// #     const TEMPLATE: &str = "";
    /// #     type Keys = Self;
    /// #     fn load(_: Self, _: &mut Context) -> Result<Instance, Error> {
    /// #         let children = |&n: &u32| [(2 * n, 1), (2 * n + 1, 1)].into_iter().filter(|it| it.0 < 8);
    /// #         Ok(Instance::problem(search_core::problem(1, children, |&n| n == 5)))
    /// #     }
    /// # }
    /// # let spec = Spec::parse("tree.toml", "domain = 'tree'", &Registry::new().with::<Tree>())?;
    /// // In this tree, the children of n are 2n and 2n + 1, and the goal is 5.
    /// let instance = spec.load(&Monitor::default())?;
    /// let question = Question::new().visited("1, 2, 4, 5").among([Algorithm::Dfs, Algorithm::Bfs]);
    /// let found = spec.explain(&instance, &question)?;
    /// assert_eq!(found.matches[0].algorithm, Algorithm::Dfs);
    /// assert_eq!(found.ruled_out[0].why, "you took 4 at depth 2, but 3 at depth 1 was on OPEN");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The question is empty or unreadable, or does not suit the problem; the instance is a batch;
    /// or a search of the spec ends in an error.
    pub fn explain(&self, instance: &Instance, question: &Question) -> Result<Explanation, Error> {
        let searches = self.searches(instance)?;
        let families = question.families(instance, &searches)?;
        let tester = Tester::new(self, instance, &searches[0])?;
        let mut claims = question.claims(&tester)?;
        let mut found = explain(&tester, &families, &claims)?;
        if found.matches.is_empty() && claims.has(VISITED_SET) && !claims.has(PATH) {
            claims.hides_path = true;
            let again = explain(&tester, &families, &claims)?;
            found.stopped = found.stopped.or(again.stopped);
            if !again.matches.is_empty() {
                found = again;
            }
        }
        claims.hides_path = false;
        add_weighted(&tester, &families, &claims, &mut found);
        found
            .warnings
            .splice(0..0, instance.warnings.iter().cloned().chain(tester.orders.warning()));
        Ok(found)
    }
}

/// With some weight, A* gives most runs of greedy and of ucs. So it counts as a match only if nothing
/// else does. Otherwise a weight above 1 that gives a claimed order is mentioned beside the matches.
fn add_weighted(
    tester: &Tester<'_>,
    families: &[Family],
    claims: &Claims,
    found: &mut Explanation,
) {
    let is_a_star = |algorithm: Algorithm| algorithm == Algorithm::AStar;
    let Some(family) = families.iter().find(|family| is_a_star(family.algorithm)) else { return };
    let has_order = claims.has(VISITED) || claims.has(EXPANDED);
    if !tester.survey.has_heuristic
        || found.stopped.is_some()
        || found.matches.iter().any(|it| is_a_star(it.algorithm) || !has_order)
    {
        return;
    }
    let mut search = WeightSearch::new(tester, family, claims);
    let weighted = search.find();
    found.tried += search.tried;
    if !found.matches.is_empty() {
        found.weighted = weighted.filter(|it| it.conventions.weight > Some(Decimal::ONE));
    } else if let Some(weighted) = weighted {
        found.ruled_out.retain(|it| !is_a_star(it.search.algorithm));
        found.undecided.retain(|&it| !is_a_star(it));
        (found.matches, found.nearest) = (vec![weighted], None);
    } else {
        found.stopped = tester.deadline.passed();
    }
}

fn explain(
    tester: &Tester<'_>,
    families: &[Family],
    claims: &Claims,
) -> Result<Explanation, Error> {
    let is_impossible = is_impossible(tester, claims);
    let has_order = claims.has(VISITED) || claims.has(EXPANDED);
    let visits_left = match (has_order, is_impossible) {
        (true, _) => VISITS_WITH_AN_ORDER / families.len(),
        (false, false) => VISITS_WITHOUT / families.len(),
        (false, true) => 0,
    };
    let mut results: Vec<(&Family, FamilyResult)> = Vec::new();
    let mut stopped = None;
    for family in families {
        let agrees = |(other, found): &(&Family, FamilyResult)| {
            other.algorithm == family.algorithm && !found.matches.is_empty()
        };
        if stopped.is_none() && !results.iter().any(agrees) {
            let found = SettingsSearch::run(tester, family, claims, visits_left, Effort::High)?;
            stopped = tester.deadline.passed();
            results.push((family, found));
        }
    }

    let mut all = Explanation { stopped, ..Explanation::default() };
    let matches = results.iter().flat_map(|(_, found)| found.matches.iter().cloned());
    let matches = matches.sorted_by_key(|(distance, it)| (*distance, it.presets.is_empty()));
    all.matches = matches.map(|(_, it)| it).collect();
    all.tried = results.iter().map(|(_, found)| found.tried).sum();
    let worded = |family, near| parting(tester, family, claims, near);
    if let Some((family, found)) = results.first().filter(|(family, _)| family.is_own) {
        all.own = found.of_base.as_ref().map(|near| worded(family, near));
    }
    let nearest = |of: &dyn Fn(Algorithm) -> bool| {
        let asked = results.iter().filter(|(family, _)| of(family.algorithm));
        let nears = asked.filter_map(|(family, found)| Some((*family, found.nearest.as_ref()?)));
        let nearest = nears.min_by_key(|(_, near)| Reverse(near.nearness()));
        nearest.map(|(family, near)| worded(family, near))
    };
    if all.matches.is_empty() {
        all.nearest = nearest(&|_| true);
    }

    let (mut partial, mut unknown) = (Vec::new(), None);
    for algorithm in families.iter().map(|family| family.algorithm).unique() {
        if all.matches.iter().any(|it| it.algorithm == algorithm) {
            continue;
        }
        let place = results.iter().rposition(|(family, _)| family.algorithm == algorithm);
        let is_cut_off = stopped.is_some() && place.is_none_or(|place| place + 1 == results.len());
        let own = results.iter().filter(|(family, _)| family.algorithm == algorithm);
        let relevant = own.map(|(_, found)| found).filter(|_| !is_impossible).collect_vec();
        let limit = relevant.iter().find_map(|found| found.unknown);
        unknown = unknown.or(limit);
        let is_open = is_cut_off || limit.is_some() || relevant.iter().any(|found| found.loops);
        match nearest(&|it| it == algorithm).filter(|_| !is_open) {
            Some(parting) => {
                all.ruled_out.push(parting);
                partial.extend(relevant.iter().any(|found| found.is_partial).then_some(algorithm));
            }
            None => all.undecided.push(algorithm),
        }
    }
    all.stopped = stopped.or(unknown.filter(|_| all.matches.is_empty()));
    if !partial.is_empty() {
        all.warnings.push(format!(
            "the runs are long, so for {} some settings were not tried to the end; \
             asking about fewer algorithms tries more",
            partial.iter().join(", ")
        ));
    }
    Ok(all)
}
