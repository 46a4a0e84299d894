//! Limits on input, and limits on runs.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use search_core::{Algorithm, Limit, problem};
use search_spec::{Instance, Keep, Monitor, Query, Report, SearchSpec, Source, Spec, Status};

use crate::domains::registry;
use crate::{ENDLESS, TEXTBOOK, error, load, parse, with_search};

fn endless(keys: &str, keep: &Keep) -> Report {
    let (instance, searches) = load(&parse(&with_search(ENDLESS, keys)).unwrap()).unwrap();
    instance.run(&searches[0], keep).unwrap()
}

#[test]
fn a_file_past_its_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((16 << 20) + 1).unwrap();
    assert!(Spec::read(file.path(), &registry()).unwrap_err().message().contains("16 MiB"));
    file.as_file().set_len((256 << 20) + 1).unwrap();
    assert!(Source::read(file.path()).unwrap_err().message().contains("256 MiB"));
    let stream = Spec::from_reader("-", io::repeat(b' '), &registry());
    assert!(stream.unwrap_err().message().contains("16 MiB"));
}

#[test]
fn nesting_past_its_limit_is_refused_however_it_is_written() {
    let dotted = |parts| vec!["a"; parts].join(".");
    let both = format!("{}1{}", format!("{{ {} = ", dotted(78)).repeat(78), "}".repeat(78));
    for deep in [
        format!("x = {}", "[".repeat(100_000)),
        format!("x = {}", "{ a = ".repeat(100_000)),
        format!("{} = 1", dotted(10_000)),
        format!("[{}]", dotted(10_000)),
        format!("x = {both}"),
        format!("x = {both}\nnot TOML"),
    ] {
        let error = error(&format!("{TEXTBOOK}{deep}"));
        assert!(error.message().contains("limit of 80"), "{error}");
    }
    let refusal = parse(TEXTBOOK).unwrap().set(&format!("{}=1", dotted(81))).unwrap_err();
    assert!(refusal.message().contains("limit of 80"));
    let mut flagged = parse(TEXTBOOK).unwrap();
    assert!(flagged.set(&format!("search={both}")).is_err() || load(&flagged).is_err());
}

#[test]
fn each_limit_ends_an_endless_run_and_is_named() {
    for (keys, limit) in [
        ("max_visits = 1e3", Limit::Visits),
        ("max_seconds = 0.01", Limit::Seconds),
        ("max_memory = '1MiB'", Limit::Memory),
    ] {
        assert_eq!(endless(keys, &Keep::PATH).status, Status::Stopped(limit));
    }
    let interrupted = Monitor::default().cancel(Arc::new(AtomicBool::new(true)));
    let spec = parse(ENDLESS).unwrap();
    let instance = spec.load(&interrupted).unwrap();
    let report = instance.solve(&spec.searches(&instance).unwrap()[0]).unwrap();
    assert_eq!(report.status, Status::Stopped(Limit::Interrupt));
}

#[test]
fn what_a_trace_keeps_counts_toward_max_memory() {
    const MIB: usize = 1 << 20;
    // The search itself holds only a path, so all that grows is the trace.
    let keys = "algorithm = 'iddfs'\nmax_memory = '1MiB'\nmax_visits = 100_000";
    assert_eq!(endless(keys, &Keep::PATH).status, Status::Stopped(Limit::Visits));
    for keep in [Keep::ORDER, Keep::steps(0..usize::MAX)] {
        let report = endless(keys, &keep);
        assert_eq!(report.status, Status::Stopped(Limit::Memory));
        assert!(report.warnings.concat().contains("what a trace keeps"));
        let trace = report.trace.unwrap();
        let in_steps: usize = trace.steps.iter().map(|it| it.open.len() + it.closed.len()).sum();
        let labels = trace.visited.len() + trace.expanded.len() + in_steps;
        assert!((MIB / 400..MIB / size_of::<String>()).contains(&labels), "{labels}");
    }
}

#[test]
fn queries_that_share_max_memory_end_as_they_do_alone() {
    let query = |goal: u32| {
        let tree = problem(1, |&n: &u32| [(2 * n, 1), (2 * n + 1, 1)], move |&n| n == goal);
        Query::new(goal.to_string(), Instance::problem(tree))
    };
    let batch = Instance::batch((1..=24).map(|size| query(size * 2000)));
    let mut limits = search_core::Limits::default();
    limits.max_memory = Some(1 << 20);
    let search = SearchSpec::new(Algorithm::Bfs).with_limits(limits);

    let solve = |query: &Query| query.instance().solve(&search).unwrap().status;
    let alone: Vec<_> = batch.queries().unwrap().iter().map(solve).collect();
    assert!(alone.contains(&Status::Solved) && alone.contains(&Status::Stopped(Limit::Memory)));
    let mut together = Vec::new();
    let each = |report: Report| {
        together.push(report.status);
        ControlFlow::Continue(())
    };
    batch.run_each(&search, &Keep::PATH, each).unwrap();
    assert_eq!(together, alone);
}
