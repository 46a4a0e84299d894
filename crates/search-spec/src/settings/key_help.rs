//! What the flags, the help and the JSON Schema say about each key of `[search]`.

use search_core::Algorithm;
use search_core::internal::{CONVENTIONS, Convention, ValueKind};
use serde_json::{Value as Json, json};

use super::local_keys::{labels_schema, schedule_schema};
use super::presets::Preset;
use super::search_keys::aliases;

/// A key of `[search]` that can also be given as a flag.
#[derive(Debug)]
pub struct KeyHelp {
    /// The key.
    pub key: &'static str,
    /// What the help calls its value.
    pub value_name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// The values to offer, if it takes one of a few.
    pub choices: Vec<&'static str>,
    /// The JSON Schema of its value.
    pub(crate) schema: Json,
}

impl KeyHelp {
    /// Every key but `question`, `points` and `expect`.
    pub fn all() -> Vec<Self> {
        let key = |key, value_name, help, schema| Self {
            key,
            value_name,
            help,
            choices: Vec::new(),
            schema,
        };
        let with_choices = |key: Self, choices: Vec<_>, others: Vec<_>| Self {
            schema: json!({ "enum": ([choices.clone(), others].concat()) }),
            choices,
            ..key
        };
        let mut all = vec![
            with_choices(
                key(
                    "algorithm",
                    "NAME",
                    "The algorithm: by default astar, or alphabeta for a game.",
                    Json::Null,
                ),
                Algorithm::ALL.iter().map(|algorithm| algorithm.name()).collect(),
                aliases().collect(),
            ),
            with_choices(
                key(
                    "preset",
                    "NAME",
                    "A book whose conventions replace the defaults; `list` names the books.",
                    Json::Null,
                ),
                Preset::all().iter().map(Preset::name).collect(),
                vec!["default"],
            ),
            key(
                "name",
                "TEXT",
                "The name of the search in its report.",
                json!({ "type": ["string", "integer"] }),
            ),
        ];
        all.extend(CONVENTIONS.iter().map(Self::of_convention));
        all.extend([
            key(
                "max_visits",
                "N",
                "Stop after this many visits.",
                json!({ "type": "integer", "minimum": 1 }),
            ),
            key(
                "max_seconds",
                "SECONDS",
                "Stop after this many seconds.",
                json!({ "type": ["number", "string", "null"], "exclusiveMinimum": 0, "pattern": "^inf$" }),
            ),
            key(
                "max_memory",
                "SIZE",
                "Stop at this much memory, such as 512MiB. The default is 4GiB.",
                json!({ "type": ["string", "number"] }),
            ),
        ]);
        all
    }

    fn of_convention(convention: &Convention) -> Self {
        let Convention { key, value_name, help, kind, ref range, .. } = *convention;
        let maximum = u32::try_from(*range.end()).unwrap_or(u32::MAX);
        let whole = json!({ "type": "integer", "minimum": range.start() });
        let number = json!({ "type": ["number", "string", "null"] });
        let (choices, schema): (&[_], _) = match kind {
            ValueKind::Name(names) => (names, json!({ "enum": names })),
            ValueKind::Names(names) => {
                (&[], json!({ "type": ["array", "string"], "items": { "enum": names } }))
            }
            ValueKind::NameOrLabels(_) => (&[], labels_schema()),
            ValueKind::WholeOrName(name) => (
                &[],
                json!({ "if": { "type": "string" }, "then": { "const": name }, "else": whole }),
            ),
            ValueKind::Schedule => (&[], schedule_schema()),
            ValueKind::Boolean => (&["true", "false"], json!({ "type": "boolean" })),
            ValueKind::Whole => {
                (&[], json!({ "type": "integer", "minimum": range.start(), "maximum": maximum }))
            }
            ValueKind::WholeOrAll => (
                &[],
                json!({ "if": { "type": "string" }, "then": { "const": "all" }, "else": whole }),
            ),
            ValueKind::Decimal | ValueKind::Float => {
                (&[], json!({ "type": "number", "minimum": 0 }))
            }
            ValueKind::LargeWhole => (&[], whole),
            ValueKind::Numbers => (&[], json!({ "type": "array", "items": number })),
            ValueKind::Range => {
                (&[], json!({ "type": "array", "items": number, "minItems": 2, "maxItems": 2 }))
            }
        };
        Self { key, value_name, help, choices: choices.to_vec(), schema }
    }
}
