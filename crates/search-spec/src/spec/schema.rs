//! The JSON Schema of a spec, for editors that complete and check TOML.

use search_core::{Algorithm, BeamCut, Children, GoalTest, OnCheaper, PruneChild, PrunePop, Tie};
use serde_json::{Value as Json, json};

use super::document::SPEC_VERSION;
use crate::domain::registry::{DomainInfo, Registry};
use crate::input::error::Error;
use crate::report::keys::{self, Item, Shape};
use crate::settings::presets::Preset;
use crate::settings::search_keys::ALIASES;

impl Registry {
    /// The JSON Schema (draft 7) of a spec of any of these domains, as indented JSON.
    ///
    /// It has names in their usual spelling, and does not know which keys contradict each other.
    ///
    /// # Errors
    ///
    /// A domain's [`SCHEMA`](crate::Domain::SCHEMA) is not JSON.
    pub fn schema(&self) -> Result<String, Error> {
        let by_domain: Vec<Json> = self.domains().iter().map(problem).collect::<Result<_, _>>()?;
        let search = json!({ "$ref": "#/definitions/search" });
        let schema = json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "A statewalk spec",
            "type": "object",
            "required": ["domain"],
            "additionalProperties": false,
            "properties": {
                "title": { "type": "string" },
                "source": { "type": "string", "description": "Where the problem is printed." },
                "spec_version": { "type": "integer", "minimum": 1, "maximum": SPEC_VERSION },
                "domain": one_of(self.names(), "The kind of problem."),
                "problem": { "type": "object", "description": "The domain's own keys." },
                "search": { "if": { "type": "array" }, "then": { "items": search }, "else": search },
            },
            "allOf": by_domain,
            "definitions": { "search": search_table() },
        });
        Ok(format!("{schema:#}"))
    }
}

/// `if` and `then` give an editor exact errors, where `oneOf` would only say that nothing fits.
fn problem(domain: &DomainInfo) -> Result<Json, Error> {
    // A domain's references count from its own schema, which here stands further down.
    let mut schema: Json = serde_json::from_str(domain.schema).map_err(|cause| {
        Error::new(format!("the schema of the domain `{}` is not JSON: {cause}", domain.name))
    })?;
    if let Some(keys) = schema.as_object_mut().filter(|_| domain.schema.contains("\"$ref\"")) {
        keys.entry("$id").or_insert_with(|| format!("urn:statewalk:domain:{}", domain.name).into());
    }
    let needs_keys = ["required", "anyOf"].iter().any(|rule| schema.get(rule).is_some());
    let required = if needs_keys { ["domain", "problem"].as_slice() } else { &["domain"] };
    Ok(json!({
        "if": { "required": ["domain"], "properties": { "domain": { "const": domain.name } } },
        "then": { "required": required, "properties": { "problem": schema } },
    }))
}

fn one_of(names: impl IntoIterator<Item: ToString>, description: &str) -> Json {
    let names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
    json!({ "enum": names, "description": description })
}

fn whole(minimum: u32, description: &str) -> Json {
    json!({ "type": "integer", "minimum": minimum, "description": description })
}

fn closed_table(properties: impl Into<Json>) -> Json {
    json!({ "type": "object", "additionalProperties": false, "properties": properties.into() })
}

fn search_table() -> Json {
    let aliases =
        ALIASES.map(|(alias, _)| alias).into_iter().chain(["alpha-beta", "a-star", "ida-star"]);
    let algorithms = Algorithm::ALL.iter().map(|algorithm| algorithm.name()).chain(aliases);
    let presets = Preset::all().iter().map(Preset::name).chain(["default"]);
    closed_table(json!({
        "algorithm": one_of(algorithms, "By default astar, or alphabeta for a game."),
        "preset": one_of(presets, "A book whose conventions replace the defaults."),
        "name": { "type": ["string", "integer"] },
        "goal_test": one_of(GoalTest::ALL, "When a node is tested for being a goal."),
        "prune_child": one_of(PruneChild::ALL, "Which children are dropped instead of being put on OPEN."),
        "prune_pop": one_of(PrunePop::ALL, "Which nodes are discarded when they are taken from OPEN."),
        "on_cheaper": one_of(OnCheaper::ALL, "What a cheaper path to a known state does."),
        "children": one_of(Children::ALL, "The order in which children are generated."),
        "ties": { "type": ["array", "string"], "items": one_of(Tie::ALL, "A rule for nodes of equal priority.") },
        "close_goal": { "type": "boolean", "description": "Whether the goal is listed in CLOSED." },
        "first_limit": { "enum": [0, 1], "description": "The first depth limit of iddfs." },
        "beam_cut": one_of(BeamCut::ALL, "When a beam is cut to its width."),
        "prune_equal": { "type": "boolean", "description": "Whether alphabeta cuts at α = β." },
        "depth_limit": whole(0, "The depth at which nodes are visited but not expanded."),
        "beam_width": whole(1, "The number of nodes that a beam keeps."),
        "weight": { "type": "number", "minimum": 0, "description": "astar orders by g + weight × h." },
        "solutions": { "if": { "type": "string" }, "then": { "const": "all" }, "else": whole(1, "How many to find.") },
        "max_visits": whole(1, "Stop after so many visits."),
        "max_seconds": { "type": "number", "exclusiveMinimum": 0 },
        "max_memory": { "type": ["string", "integer"], "description": "Such as \"512MiB\". By default 4 GiB." },
        "expect": expect_table(),
    }))
}

fn expect_table() -> Json {
    closed_table(keys::expectable().map(|key| (key.name, expected(key.shape))).collect::<Json>())
}

fn expected(shape: Shape) -> Json {
    let list_of = |item| json!({ "type": "array", "items": { "if": { "enum": ["...", "…"] }, "else": item } });
    match shape {
        Shape::OutputOnly => json!(false),
        Shape::Choice(names, description) => one_of(names(), description),
        Shape::Text | Shape::Algorithm => json!({ "type": ["string", "integer"] }),
        Shape::Number => json!({ "if": { "enum": ["inf", "-inf"] }, "else": { "type": "number" } }),
        Shape::List(_) => {
            json!({ "type": "array", "items": { "type": ["string", "number", "boolean"] } })
        }
        Shape::Lists => list_of(expected(Shape::List(Item::State))),
        Shape::Table(keys) => {
            closed_table(keys().into_iter().map(|key| (key, json!({}))).collect::<Json>())
        }
        Shape::Tables(keys) => list_of(expected(Shape::Table(keys))),
    }
}
