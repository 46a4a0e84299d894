//! Loading obeys the limits of the searches.

use std::time::Duration;

use search_core::{Limit, problem};
use search_spec::internal::CommandLimits;
use search_spec::{Context, Domain, Error, Instance, Monitor, Registry, Spec};

/// A problem that claims some memory, and may take for ever to load.
#[derive(serde::Deserialize)]
struct Heavy {
    #[serde(default)]
    mebibytes: usize,
    #[serde(default)]
    endless: bool,
    file: Option<String>,
}

impl Domain for Heavy {
    const NAME: &str = "heavy";
    const SUMMARY: &str = "slow or large";
    const TEMPLATE: &str = "domain = 'heavy'";
    type Keys = Self;

    fn load(keys: Self, context: &mut Context) -> Result<Instance, Error> {
        keys.file.map(|file| context.read(file)).transpose()?;
        context.check_memory(keys.mebibytes << 20)?;
        if keys.endless {
            while !context.monitor().is_cancelled() {
                std::thread::sleep(Duration::from_millis(10));
            }
            return Err(Error::new("interrupted"));
        }
        Ok(Instance::problem(problem(0, |&n: &u32| [(n + 1, 1)], |_| false)))
    }
}

fn load(keys: &str, searches: &[&str]) -> Result<Instance, Error> {
    let searches: Vec<_> = searches.iter().map(|keys| format!("[[search]]\n{keys}\n")).collect();
    let text = format!("domain = 'heavy'\n[problem]\n{keys}\n{}", searches.concat());
    Spec::parse("heavy.toml", &text, &Registry::new().with::<Heavy>())?.load(&Monitor::default())
}

#[test]
fn max_seconds_stops_a_load_and_is_named() {
    let error = load("endless = true", &["max_seconds = 0.01"]).unwrap_err();
    assert!(error.is_stop() && error.message().contains("max_seconds"), "{error}");
}

#[test]
fn a_problem_may_take_the_highest_max_memory_and_always_64_mib() {
    let (low, high) = ("max_memory = '1kB'", "max_memory = '100MiB'");
    for (most, searches) in
        [(64, &[low][..]), (100, &[low, high]), (4096, &[high, ""]), (4096, &[])]
    {
        assert!(load(&format!("mebibytes = {most}"), searches).is_ok());
        let error = load(&format!("mebibytes = {}", most + 1), searches).unwrap_err();
        assert!(error.is_stop() && error.message().contains(&format!("{} MiB", most + 1)));
    }
}

#[test]
fn a_file_that_does_not_fit_is_not_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(70 << 20).unwrap();
    let error = load(&format!("file = '{}'", file.path().display()), &["max_memory = '1MiB'"]);
    assert!(error.unwrap_err().message().contains("70 MiB"));
}

#[test]
fn only_the_flag_takes_the_time_of_loading_from_the_search() {
    let text = "domain = 'heavy'\nsearch = { max_seconds = 100, max_visits = 100_000 }";
    let spec = Spec::parse("heavy.toml", text, &Registry::new().with::<Heavy>()).unwrap();
    for (flags, limit) in [(None, Limit::Visits), (Some(("max_seconds", "100")), Limit::Seconds)] {
        let limits = CommandLimits::new(flags.into_iter());
        let instance = limits.load(&spec, Duration::from_secs(100), &Monitor::default()).unwrap();
        let report = instance.solve(&spec.searches(&instance).unwrap()[0]).unwrap();
        assert_eq!(report.status.limit(), Some(limit));
    }
}

#[test]
fn only_the_flag_takes_the_memory_of_the_problem_from_the_search() {
    let visits = |mebibytes: usize, limit: &'static str, is_flag: bool| {
        let text = format!("domain = 'heavy'\nproblem.mebibytes = {mebibytes}");
        let mut spec = Spec::parse("heavy.toml", &text, &Registry::new().with::<Heavy>()).unwrap();
        let flags = [("max_memory", limit)];
        spec.override_searches(flags);
        let limits = CommandLimits::new(flags.into_iter().filter(|_| is_flag));
        let instance = limits.load(&spec, Duration::ZERO, &Monitor::default()).unwrap();
        let report = instance.solve(&spec.searches(&instance).unwrap()[0]).unwrap();
        assert_eq!(report.status.limit(), Some(Limit::Memory));
        report.counts.visited
    };
    let in_four = visits(0, "4MiB", false);
    // Of 100 MiB, the problem leaves one.
    assert!((in_four / 8..in_four / 2).contains(&visits(99, "100MiB", true)));
    // A low limit is for the search alone, while both fit in 64 MiB.
    assert!(visits(50, "4MiB", true) > in_four / 4 * 3);
    assert!(visits(63, "4MiB", true) < in_four / 2);
    assert!(visits(63, "4MiB", false) > in_four / 4 * 3);
}
