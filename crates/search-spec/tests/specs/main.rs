//! Specs from text to report, through public items and three small domains.

mod domains;
mod errors;
mod expect;
mod files;
mod flags;
mod labels;
mod limits;
mod loading;
mod presets;
mod reports;
mod settings;
mod sheets;

use search_spec::{Error, Instance, Monitor, SearchSpec, Spec};
use serde_json::Value as Json;

/// A textbook's graph, on which depth-first search visits S, B, E, A, D, F, G. It has five lines.
const TEXTBOOK: &str = r#"domain = "roads"
[problem]
start = "S"
goal = "G"
edges = [["S","A",1], ["S","B",1], ["A","C",1], ["A","D",1], ["A","B",1], ["B","E",1], ["D","G",1], ["D","F",1], ["F","G",1]]
"#;

/// Every number from 0 leads to two higher ones, and none is the goal.
const ENDLESS: &str = "domain = 'endless'\n";

/// Russell and Norvig's tree of three moves and three replies, whose value is 3.
const GAME: &str =
    "domain = 'two-plies'\n[problem]\nleaves = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]\n";

fn with_search(problem: &str, keys: &str) -> String {
    format!("{problem}[search]\n{keys}\n")
}

fn parse(text: &str) -> Result<Spec, Error> {
    Spec::parse("spec.toml", text, &domains::registry())
}

fn load(spec: &Spec) -> Result<(Instance, Vec<SearchSpec>), Error> {
    let instance = spec.load(&Monitor::default())?;
    let searches = spec.searches(&instance)?;
    Ok((instance, searches))
}

/// The JSON of the first search's trace.
fn trace_of(spec: &Spec) -> Result<Json, Error> {
    let (instance, searches) = load(spec)?;
    Ok(serde_json::to_value(instance.trace(&searches[0], 200)?).unwrap())
}

#[track_caller]
fn trace(text: &str) -> Json {
    match parse(text).and_then(|spec| trace_of(&spec)) {
        Ok(report) => report,
        Err(error) => panic!("{error}"),
    }
}

#[track_caller]
fn error(text: &str) -> Error {
    parse(text).and_then(|spec| trace_of(&spec)).expect_err(text)
}

/// Asserts that the error is placed where `marked` first stands on that line, and says `words`.
#[track_caller]
fn assert_error(text: &str, line: usize, marked: &str, words: &str) {
    let error = error(text);
    let written = text.lines().nth(line - 1).unwrap();
    let column = written[..written.find(marked).unwrap()].chars().count() + 1;
    assert_eq!(error.position(), Some(("spec.toml", line, column)), "{error}");
    assert!(error.to_string().contains(words), "no `{words}` in\n{error}");
}

/// The labels of a list, parted by spaces.
fn words(list: &Json) -> String {
    let labels: Vec<_> = list.as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
    labels.join(" ")
}
