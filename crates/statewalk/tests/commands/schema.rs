//! The JSON Schema accepts the specs that run, and refuses bad ones.

use std::fs;

use boon::{Compiler, Schemas};
use search_spec::{Error, Monitor, SearchSpec, Spec};
use serde_json::Value as Json;
use toml::Value as Toml;
use walkdir::WalkDir;

fn schema() -> Json {
    serde_json::from_str(&statewalk::registry().schema().unwrap()).unwrap()
}

/// Gives a spec's faults under the schema, if it has any.
fn validator() -> impl Fn(&str) -> Option<String> {
    let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
    compiler.add_resource("urn:statewalk", schema()).unwrap();
    let index = compiler.compile("urn:statewalk", &mut schemas).unwrap();
    move |spec| {
        let spec = json(toml::from_str(spec).unwrap());
        schemas.validate(&spec, index).err().map(|faults| format!("{faults:#}"))
    }
}

fn json(value: Toml) -> Json {
    match value {
        // JSON has no infinity, and reports spell it as a string.
        Toml::Float(number) if number.is_infinite() => number.to_string().into(),
        Toml::Array(items) => items.into_iter().map(json).collect(),
        Toml::Table(table) => table.into_iter().map(|(key, value)| (key, json(value))).collect(),
        plain => serde_json::to_value(plain).unwrap(),
    }
}

fn searches(spec: &str) -> Result<Vec<SearchSpec>, Error> {
    let spec = Spec::parse("spec.toml", spec, &statewalk::registry())?;
    spec.searches(&spec.load(&Monitor::default())?)
}

#[test]
fn every_template_and_every_spec_in_problems_is_valid() {
    let faults = validator();
    for domain in statewalk::registry().domains() {
        assert_eq!(faults(domain.template), None, "{}", domain.name);
    }
    let files = WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../problems"));
    let files = files.into_iter().map(|entry| entry.unwrap().into_path());
    let specs: Vec<_> = files.filter(|it| it.extension() == Some("toml".as_ref())).collect();
    assert!(specs.len() >= 40);
    for spec in specs {
        assert_eq!(faults(&fs::read_to_string(&spec).unwrap()), None, "{}", spec.display());
    }
}

#[test]
fn what_the_program_refuses_for_its_form_is_not_valid() {
    let faults = validator();
    for spec in [
        "title = 'no domain'",
        "domain = 'grpah'",
        "domain = 'graph'",
        "domain = 'maze'",
        "domain = 'tiles'",
        "domain = 'game-tree'",
        "domain = 'rules'",
        "domain = 'river'\nspec_version = 2",
        "domain = 'river'\nboat = 2",
        "domain = 'river'\nproblem.boat = 'two'",
        "domain = 'river'\nproblem.moves = [[1, 0, 1]]",
        "domain = 'river'\nsearch.algorithm = 'quicksort'",
        "domain = 'river'\nsearch = [{ algoritm = 'dfs' }]",
        "domain = 'river'\nsearch.preset = 'knuth'",
        "domain = 'river'\nsearch.ties = ['oldest']",
        "domain = 'river'\nsearch.max_visits = 0",
        "domain = 'river'\nsearch.solutions = 'some'",
        "domain = 'river'\nsearch.expect.seconds = 1",
        "domain = 'river'\nsearch.expect.path = [[3, 3, 1]]",
        "domain = 'river'\nsearch.expect.counts.nodes = 1",
        "domain = 'graph'\nproblem = { start = 'A', goal = 'B', edges = [['A', 'B']] }",
        "domain = 'graph'\nproblem = { directed = true, start = 'A', goal = 'A', edges = [['A']] }",
        "domain = 'maze'\nproblem = { grid = 'SG', diagonals = 'sometimes' }",
        "domain = 'tiles'\nproblem.start = [1, 2, 3, 0]",
        "domain = 'game-tree'\nproblem = { tree = [1, 2], players = ['white'] }",
        "domain = 'tic-tac-toe'\nproblem.board = 9",
        "domain = 'rules'\nproblem = { state.n = 0, goal = 'n == 1', moves = [{ sets.n = 1 }] }",
    ] {
        assert!(searches(spec).is_err(), "the program takes {spec}");
        assert!(faults(spec).is_some(), "the schema takes {spec}");
    }
}

#[test]
fn the_schema_and_the_program_know_the_same_keys() {
    let schema = schema();
    let keys = |table: &Json| -> Vec<String> {
        assert_eq!(table["additionalProperties"], false);
        let mut keys: Vec<_> = table["properties"].as_object().unwrap().keys().cloned().collect();
        keys.sort();
        keys
    };
    // The error for a key that is like none of them lists them all.
    let listed = |spec: &str| {
        let advice = searches(spec).unwrap_err().advice()[0].clone();
        let mut keys: Vec<_> = advice.split('`').skip(1).step_by(2).map(str::to_owned).collect();
        keys.sort();
        keys
    };
    assert_eq!(keys(&schema["definitions"]["search"]), listed("domain = 'river'\nsearch.zzz = 1"));
    for (index, domain) in statewalk::registry().domains().iter().enumerate() {
        let problem = &schema["allOf"][index]["then"]["properties"]["problem"];
        assert_eq!(keys(problem), listed(&format!("domain = '{}'\nproblem.zzz = 1", domain.name)));
    }
}
