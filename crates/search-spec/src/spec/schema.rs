//! The JSON Schema of a spec, for editors that complete and check TOML.
//!
//! JSON has no infinity, and editors give TOML's `inf` to a schema as `null`. So a schema allows `null`
//! wherever a spec may have `inf`.

use search_core::Algorithm;
use serde_json::{Value as Json, json};

use super::document::SPEC_VERSION;
use crate::analysis::expect::Analysis;
use crate::compare::about::or_about;
use crate::domain::registry::{DomainInfo, Registry};
use crate::input::error::Error;
use crate::report::keys::{self, Item, Shape};
use crate::settings::key_help::KeyHelp;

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
                "expect": analyses_table(),
                "marking": marking_table(),
            },
            "allOf": by_domain,
            "definitions": { "search": search_table() },
        });
        Ok(format!("{schema:#}"))
    }
}

/// `if` and `then` give an editor exact errors, where `oneOf` would only say that nothing fits.
fn problem(domain: &DomainInfo) -> Result<Json, Error> {
    // A domain's references are relative to its own schema, which is nested inside this one.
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

fn closed_table(properties: impl Into<Json>) -> Json {
    json!({ "type": "object", "additionalProperties": false, "properties": properties.into() })
}

fn search_table() -> Json {
    let keys = KeyHelp::all().into_iter().map(|KeyHelp { key, help, mut schema, .. }| {
        schema["description"] = help.into();
        (key, schema)
    });
    let question =
        json!({ "type": "string", "description": "What a sheet asks the student to do." });
    let others = [("question", question), ("points", points_table()), ("expect", expect_table())];
    closed_table(keys.chain(others).collect::<Json>())
}

fn points_table() -> Json {
    let worth = |key| (key, json!({ "type": "number", "minimum": 0 }));
    let answers =
        Algorithm::ALL.iter().copied().flat_map(keys::answers_of).chain(keys::count_names());
    let counts = closed_table(keys::count_names().into_iter().map(worth).collect::<Json>());
    let mut table = closed_table(answers.map(worth).chain([("counts", counts)]).collect::<Json>());
    table["description"] = "What is asked, and how many points each answer is worth.".into();
    table
}

fn marking_table() -> Json {
    closed_table(json!({
        "partial": {
            "type": "boolean",
            "description": "Whether a wrong list earns points for the right items at its start.",
        },
        "other_convention": {
            "type": "number", "minimum": 0, "maximum": 1,
            "description": "The share of the points for an answer that is right under other conventions.",
        },
    }))
}

fn expect_table() -> Json {
    closed_table(keys::expectable().map(|key| (key.name, expected(key.shape))).collect::<Json>())
}

/// The `expect` at the top of a spec.
fn analyses_table() -> Json {
    let table = |analysis: Analysis| {
        let keys = analysis.keys().into_iter().map(|(name, shape)| (name, expected(shape)));
        let mut table = closed_table(keys.collect::<Json>());
        table["description"] = format!("What `{}` should report.", analysis.name()).into();
        (analysis.name(), table)
    };
    closed_table(Analysis::ALL.into_iter().map(table).collect::<Json>())
}

fn expected(shape: Shape) -> Json {
    let list_of = |item| json!({ "type": "array", "items": { "if": { "enum": ["...", "…"] }, "else": item } });
    match shape {
        Shape::OutputOnly => json!(false),
        Shape::Choice(names, description) => one_of(names(), description),
        Shape::Text => json!({ "type": ["string", "integer"] }),
        Shape::Algorithm => json!({ "type": "string" }),
        Shape::Number => {
            or_about(&json!({ "type": ["number", "string", "null"], "pattern": "^-?inf$" }))
        }
        Shape::Value => or_about(&game_value()),
        Shape::ByLabelOrList => {
            json!({ "if": { "type": "array" }, "then": list_of(expected(Shape::Value)), "else": expected(Shape::ByLabel) })
        }
        Shape::ByLabel => {
            json!({ "type": "object", "additionalProperties": expected(Shape::Value) })
        }
        Shape::Count => or_about(&json!({ "type": ["integer", "string"], "pattern": "^[0-9]+$" })),
        Shape::Boolean => json!({ "type": "boolean" }),
        Shape::List(Item::Other) => {
            list_of(or_about(&json!({ "type": ["string", "number", "boolean", "null"] })))
        }
        Shape::List(_) => {
            json!({ "type": "array", "items": { "type": ["string", "number", "boolean", "null"] } })
        }
        Shape::Lists => list_of(expected(Shape::List(Item::State))),
        Shape::Table(keys) => {
            closed_table(keys().into_iter().map(|key| (key, json!({}))).collect::<Json>())
        }
        Shape::Tables(keys) => list_of(expected(Shape::Table(keys))),
    }
}

/// A number, a fraction in quotes, or a tuple of them.
fn game_value() -> Json {
    let pattern = r"^[(\[]?([-+0-9./, ]|inf)+[)\]]?$";
    let item = json!({ "type": ["number", "string", "null"], "pattern": pattern });
    json!({ "if": { "type": "array" }, "then": { "items": item }, "else": item })
}
