//! The river crossing through specs.

use domain_river::RiverDomain;
use search_spec::{Domain, Error, Monitor, Registry, Report, Spec, Status};

/// The trace of a depth-first search. The keys begin on line 3.
fn trace(keys: &str) -> Result<Report, Error> {
    let text = format!(
        "domain = 'river'\n[problem]\n{keys}\n[search]\nalgorithm = 'dfs'\npreset = 'open-closed'"
    );
    let spec = Spec::parse("river.toml", &text, &Registry::new().with::<RiverDomain>())?;
    let instance = spec.load(&Monitor::default())?;
    instance.trace(&spec.searches(&instance)?[0], 2)
}

/// Each candidate of a step, with its load and its fate.
fn candidates(report: &Report, step: usize) -> Vec<String> {
    let children = report.trace.iter().flat_map(|trace| &trace.steps[step].children);
    children.map(|it| format!("{} {} {}", it.action, it.state, it.fate.name())).collect()
}

#[test]
fn the_template_meets_its_own_expectation() {
    let registry = Registry::new().with::<RiverDomain>();
    let spec = Spec::parse("new.toml", RiverDomain::TEMPLATE, &registry).unwrap();
    let instance = spec.load(&Monitor::default()).unwrap();
    let verdicts = instance.check(&spec.searches(&instance).unwrap()[0]).unwrap();
    assert!(matches!(&verdicts[..], [verdict] if verdict.difference.is_none()));
}

#[test]
fn with_no_keys_the_trace_is_the_textbook_one() {
    let report = trace("").unwrap();
    assert_eq!(
        candidates(&report, 0),
        [
            "(1,0) (2,3,0) illegal",
            "(0,1) (3,2,0) added",
            "(1,1) (2,2,0) added",
            "(2,0) (1,3,0) illegal",
            "(0,2) (3,1,0) added",
        ]
    );
    assert_eq!(
        candidates(&report, 1),
        [
            "(1,0) (4,1,1) illegal",
            "(0,1) (3,2,1) added",
            "(1,1) (4,2,1) illegal",
            "(2,0) (5,1,1) illegal",
            "(0,2) (3,3,1) in-closed",
        ]
    );
    assert_eq!(report.path[..4], ["(3,3,1)", "(3,1,0)", "(3,2,1)", "(3,0,0)"]);
    assert_eq!((report.length, report.warnings.len()), (Some(11), 0));
}

#[test]
fn the_keys_choose_the_loads() {
    let loads = |keys| candidates(&trace(keys).unwrap(), 0).len();
    assert_eq!(loads("boat = 3"), 8);
    assert_eq!(loads("boat = 3\nsafe_boat = false"), 9);
    assert_eq!(loads("boat = 3\nmoves = [[1, 2], [0, 1]]"), 2);
}

#[test]
fn what_cannot_be_meant_gives_a_warning() {
    let outnumbered = trace("missionaries = 2").unwrap();
    assert_eq!(outnumbered.status, Status::NoSolution);
    assert!(outnumbered.warnings[0].contains("more cannibals than missionaries"));
    let listed = trace("boat = 3\nsafe_boat = true\nmoves = [[1, 2]]").unwrap();
    assert!(listed.warnings[0].contains("the listed load (1,2) is used"));
}

#[test]
fn a_slip_is_placed_and_comes_with_its_cure() {
    for (keys, column, words) in [
        ("boat = 0", 8, "from 1 to the limit of 200"),
        ("cannibals = 1000001", 13, "limit of 1000000"),
        ("missionaries = 0\ncannibals = 0", 16, "at least one person"),
        ("moves = []", 9, "remove `moves`"),
        ("moves = [[1, 0], [2, 1]]", 18, "set `boat = 3`"),
        ("moves = [[0, 0]]", 10, "somebody has to row"),
        ("moves = [[1, 0], [1, 0]]", 18, "listed twice"),
        ("heuristic = 'crossing'", 13, "did you mean `crossings`"),
        ("canibals = 3", 1, "did you mean `cannibals`"),
    ] {
        let error = trace(keys).unwrap_err();
        assert_eq!(error.position(), Some(("river.toml", 3, column)), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}
