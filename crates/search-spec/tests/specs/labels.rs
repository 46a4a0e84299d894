//! Labels are made only for what is shown, and only while there is time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use search_core::{Algorithm, Limit, Limits, Problem};
use search_spec::{Instance, Keep, SearchSpec, Status};

/// From each number below `length`, `width` moves lead on. Only the first goes further.
#[derive(Clone, Default)]
struct Comb {
    length: u32,
    width: u32,
    /// How long a label takes.
    delay: Duration,
    labels: Arc<AtomicUsize>,
}

impl Problem for Comb {
    type State = (u32, u32);
    type Action = ();
    type Cost = u32;

    fn start(&self) -> Self::State {
        (0, 0)
    }

    fn is_goal(&self, &(depth, _): &Self::State) -> bool {
        depth == self.length
    }

    fn heuristic(&self, &(depth, _): &Self::State) -> u32 {
        2 * (self.length - depth)
    }

    fn successors(&self, state: &Self::State, mut emit: impl FnMut((), Self::State, u32)) {
        if state.0 < self.length && state.1 == 0 {
            (0..self.width).for_each(|tooth| emit((), (state.0 + 1, tooth), 1));
        }
    }

    fn label(&self, (depth, tooth): &Self::State) -> String {
        self.labels.fetch_add(1, Relaxed);
        std::thread::sleep(self.delay);
        format!("{depth}.{tooth}")
    }
}

fn bfs(limit: impl FnOnce(&mut Limits)) -> SearchSpec {
    let mut limits = Limits::default();
    limit(&mut limits);
    SearchSpec::new(Algorithm::Bfs).with_limits(limits)
}

fn searches(keys: &str, instance: &Instance) -> Vec<SearchSpec> {
    let spec = crate::parse(&crate::with_search(crate::ENDLESS, keys));
    spec.unwrap().searches(instance).unwrap()
}

#[test]
fn short_lists_take_few_labels_and_count_the_rest() {
    let comb = Comb { length: 2, width: 10_000, ..Comb::default() };
    let keep = Keep::steps(0..50).order_up_to(0).lists_up_to(3, 3, 3);
    let report = Instance::problem(comb.clone()).run(&bfs(|_| {}), &keep).unwrap();
    let steps = report.trace.unwrap().steps;
    assert_eq!((steps[0].children.len(), steps[0].left_out.children), (3, 9997));
    // After 50 visits, 49 of the 20,000 children have left OPEN.
    let last = &steps[49];
    assert_eq!((last.open[0].state.as_str(), last.left_out.open), ("1.49", 20_000 - 49 - 3));
    assert_eq!((last.closed.join(" ").as_str(), last.left_out.closed), ("1.46 1.47 1.48", 47));
    assert!(comb.labels.load(Relaxed) < 50 * 20);
}

#[test]
fn expecting_open_on_a_long_path_takes_a_few_labels_a_step() {
    let comb = Comb { length: 1000, width: 1, ..Comb::default() };
    let instance = Instance::problem(comb.clone());
    let open: Vec<_> = (0..=1000).map(|depth| format!("['{depth}.0']")).collect();
    let keys = format!("algorithm = 'bfs'\nexpect.open = [{}, []]", open.join(", "));
    let verdicts = instance.check(&searches(&keys, &instance)[0]).unwrap();
    assert_eq!(verdicts[0].difference, None);
    assert!(comb.labels.load(Relaxed) < 1000 * 10);
}

#[test]
fn an_expected_list_that_is_too_short_differs_however_long_it_is() {
    let instance = Instance::problem(Comb { length: 1, width: 100, ..Comb::default() });
    for (teeth, differs) in [(30, true), (99, true), (100, false)] {
        let open: Vec<_> = (0..teeth).map(|tooth| format!("1.{tooth}")).collect();
        let keys = format!("algorithm = 'bfs'\nexpect.open = [['0.0'], {open:?}, '...']");
        let verdicts = instance.check(&searches(&keys, &instance)[0]).unwrap();
        assert_eq!(verdicts[0].difference.is_some(), differs, "{teeth}");
    }
}

/// Each of these would take at least 100 seconds to label.
#[test]
fn max_seconds_stops_slow_labels() {
    let delay = Duration::from_millis(50);
    let search = bfs(|limits| limits.max_time = Some(Duration::from_millis(500)));
    let long = Instance::problem(Comb { length: 2000, width: 1, delay, ..Comb::default() });
    let wide = Instance::problem(Comb { length: 1, width: 2000, delay, ..Comb::default() });

    let report = long.solve(&search).unwrap();
    assert_eq!((report.status, report.path.len()), (Status::Stopped(Limit::Seconds), 0));
    let report = wide.trace(&search, 200).unwrap();
    assert_eq!(report.status, Status::Stopped(Limit::Seconds));
    assert!(report.trace.unwrap().steps.is_empty(), "a partial step is not shown");
    assert_eq!(long.explore(&search, 1).unwrap().stopped, Some(Limit::Seconds));
    assert_eq!(long.audit(&search).unwrap().stopped, Some(Limit::Seconds));
}

#[test]
fn an_interrupted_run_lists_only_what_is_quick_to_print() {
    // Two moves join each number to the next, so there are 2^99 paths of 100 states.
    let (flag, goals) = (Arc::new(AtomicBool::new(false)), AtomicUsize::new(0));
    let raised = Arc::clone(&flag);
    let is_goal = move |&n: &u32| {
        if n == 99 && goals.fetch_add(1, Relaxed) == 5000 {
            raised.store(true, Relaxed);
        }
        n == 99
    };
    let instance = Instance::problem(search_core::problem(0, |&n| [(n + 1, 1); 2], is_goal));
    let search = searches("algorithm = 'dfs'\nsolutions = 'all'", &instance).remove(0);
    let mut limits = search.limits().clone();
    limits.cancel = Some(flag);
    let report = instance.solve(&search.with_limits(limits)).unwrap();
    assert_eq!(report.status, Status::Stopped(Limit::Interrupt));
    assert!(report.counts.solutions > Some(5000));
    assert!((1..=1000).contains(&report.solutions.unwrap().len()));
}
