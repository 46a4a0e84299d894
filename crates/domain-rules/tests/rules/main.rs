//! The rules domain, through the door that a spec uses.

mod auto;
mod errors;
mod games;
mod language;
mod limits;
mod moves;
mod plain;
mod random;

use domain_rules::RulesDomain;
use search_spec::{Error, Monitor, Registry, Report, Spec};

/// The spec whose `[problem]` is `problem`, which begins on line 3.
fn spec(problem: &str) -> Result<Spec, Error> {
    let text = format!("domain = 'rules'\n[problem]\n{problem}");
    Spec::parse("test.toml", &text, &Registry::new().with::<RulesDomain>())
}

/// Traces the spec's first search.
fn run_with(problem: &str, monitor: &Monitor) -> Result<Report, Error> {
    let spec = spec(problem)?;
    let instance = spec.load(monitor)?;
    instance.trace(&spec.searches(&instance)?[0], 10)
}

fn run(problem: &str) -> Result<Report, Error> {
    run_with(problem, &Monitor::default())
}

/// What a label shows for `expression`, with `names` as the keys that declare its names.
fn shown(names: &str, expression: &str) -> Result<String, Error> {
    let problem =
        format!("{names}\ngoal = true\nmoves = []\nlabel = \"\"\"{{ {expression} }}\"\"\"");
    Ok(run(&problem)?.path.remove(0))
}

/// The part of a spec that a diagnostic underlines.
fn underlined(error: &Error) -> String {
    let diagnostic = error.to_string();
    let lines: Vec<_> = diagnostic.lines().collect();
    let is_carets = |line: &str| line.trim_start_matches([' ', '|']).starts_with('^');
    let pair = lines.windows(2).find(|pair| is_carets(pair[1])).expect(&diagnostic);
    let marked = pair[0].chars().zip(pair[1].chars()).filter(|(_, mark)| *mark == '^');
    marked.map(|(letter, _)| letter).collect()
}
