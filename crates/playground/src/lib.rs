//! The engine of the playground. The page sends it files and requests, and it answers in JSON.
//!
//! `tools/build-playground` compiles it to WebAssembly, and puts it into one file with `page/`.

mod overview;
mod practice;
mod request;
mod tasks;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use search_spec::internal::use_files_in_memory;
use search_spec::{Error, Registry};
use serde_json::{Value, json};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

/// A spec and the data files beside it.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
#[derive(Debug, Default)]
pub struct Folder(BTreeMap<PathBuf, Arc<[u8]>>);

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Folder {
    /// A folder with no files.
    #[cfg_attr(target_arch = "wasm32", wasm_bindgen(constructor))]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file.
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        self.0.insert(name.into(), bytes.into());
    }

    /// Answers a request in JSON with `{"answer": …}` or `{"mistake": …}`.
    pub fn answer(&self, request: &str) -> String {
        use_files_in_memory(self.0.clone());
        let request = serde_json::from_str(request).map_err(|cause| Error::new(cause.to_string()));
        match request.and_then(|request| tasks::answer(&request, &registry())) {
            Ok(answer) => json!({ "answer": answer }),
            Err(error) => json!({ "mistake": mistake(&error) }),
        }
        .to_string()
    }
}

/// The domains of the command. That crate needs a terminal and signals, so it cannot be used here.
fn registry() -> Registry {
    Registry::new()
        .with::<domain_graph::GraphDomain>()
        .with::<domain_maze::MazeDomain>()
        .with::<domain_river::RiverDomain>()
        .with::<domain_tiles::TilesDomain>()
        .with::<domain_games::GameTreeDomain>()
        .with::<domain_games::TicTacToeDomain>()
        .with::<domain_rules::RulesDomain>()
        .with::<domain_rules::GameRulesDomain>()
}

fn mistake(error: &Error) -> Value {
    let place = error.position().map(|(file, line, column)| {
        json!({ "file": file, "line": line, "column": column, "marked": error.marked() })
    });
    json!({
        "text": error.to_string(),
        "message": error.message(),
        "help": error.advice(),
        "place": place,
    })
}
