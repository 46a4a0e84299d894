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
        // JSON has no infinity. Taplo, which editors use to check TOML, gives the schema a null.
        Toml::Float(number) if number.is_infinite() => Json::Null,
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
        "domain = 'tiles'\nproblem.start = true",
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

/// One value of each form. Other spellings that the program forgives, such as "3" for 3, are left out.
/// So is 3.0, which a schema cannot tell from 3.
const VALUES: &str = "values = [
    true, 0, 1, 2, -1, 2.5, inf, 'inf', 'A', [], [1], [1, 2], [inf], ['A'], ['A', 'B'], [[1, 0]],
    [['A', 'B']], [['A', 'B', 2]], {}, { A = 1 }, { A = inf }, { A = 'inf' }, { A = ['B'] },
]";

/// The spec with each of those values under each key that the schema lists for one of its tables.
fn variations(spec: &Toml, table: &[&str], schema: &Json) -> Vec<(String, String)> {
    let values: Toml = toml::from_str(VALUES).unwrap();
    let keys = schema["properties"].as_object().unwrap().keys();
    let pairs = itertools::iproduct!(keys, values["values"].as_array().unwrap());
    let changed = |(key, value): (&String, &Toml)| {
        let mut spec = spec.clone();
        let inner = table.iter().fold(spec.as_table_mut().unwrap(), |outer, &name| {
            outer.entry(name).or_insert(toml::Table::new().into()).as_table_mut().unwrap()
        });
        inner.insert(key.clone(), value.clone());
        (format!("{}.{key} = {value}", table.join(".")), toml::to_string(&spec).unwrap())
    };
    pairs.map(changed).collect()
}

#[test]
fn the_schema_and_the_program_take_the_same_forms_of_value() {
    let (schema, faults, mut cases) = (schema(), validator(), Vec::new());
    for (index, domain) in statewalk::registry().domains().iter().enumerate() {
        let mut spec: Toml = toml::from_str(domain.template).unwrap();
        spec.as_table_mut().unwrap().remove("search");
        let problem = &schema["allOf"][index]["then"]["properties"]["problem"];
        cases.extend(
            variations(&spec, &["problem"], problem).into_iter().map(|it| (domain.name, it)),
        );
    }
    let search = &schema["definitions"]["search"];
    for algorithm in ["astar", "iddfs", "beam"] {
        let width = if algorithm == "beam" { "search.beam_width = 2" } else { "" };
        let spec =
            toml::from_str(&format!("domain = 'river'\nsearch.algorithm = '{algorithm}'\n{width}"))
                .unwrap();
        cases.extend(variations(&spec, &["search"], search).into_iter().map(|it| (algorithm, it)));
    }
    let (river, expect) =
        (toml::from_str("domain = 'river'").unwrap(), &search["properties"]["expect"]);
    cases.extend(
        variations(&river, &["search", "expect"], expect).into_iter().map(|it| ("river", it)),
    );

    assert!(cases.len() > 2000);
    let disagreements =
        cases.iter().filter_map(|(name, (change, spec))| match (searches(spec), faults(spec)) {
            (Ok(_), Some(_)) => Some(format!("{name}: only the program takes {change}")),
            // A schema cannot know what a value means, such as which nodes exist, but it knows its form.
            (Err(error), None)
                if error.message().starts_with("expected")
                    && error.message().contains(", found") =>
            {
                Some(format!("{name}: only the schema takes {change}: {}", error.message()))
            }
            _ => None,
        });
    let disagreements = disagreements.collect::<Vec<_>>().join("\n");
    assert!(disagreements.is_empty(), "{disagreements}");
}
