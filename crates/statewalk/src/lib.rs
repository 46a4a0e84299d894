//! The `statewalk` command as a library, so that a program with a domain of its own gets every
//! command, format and picture.
//!
//! ```no_run
//! use search_spec::{Context, Domain, Error, Instance};
//!
//! /// Reach a number from 1, by adding one or doubling.
//! #[derive(serde::Deserialize)]
//! struct Doubling {
//!     target: u32,
//! }
//!
//! impl Domain for Doubling {
//!     const NAME: &str = "doubling";
//!     const SUMMARY: &str = "reach a number by adding one or doubling";
//!     const TEMPLATE: &str = "domain = 'doubling'\n[problem]\ntarget = 10\n";
//!     type Keys = Self;
//!
//!     fn load(Self { target }: Self, _: &mut Context) -> Result<Instance, Error> {
//!         let moves = |&n: &u32| [(n.saturating_add(1), 1), (n.saturating_mul(2), 1)];
//!         Ok(Instance::problem(search_core::problem(1, moves, move |&n| n == target)))
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     statewalk::run(&statewalk::registry().with::<Doubling>())
//! }
//! ```

mod commands;
mod console;
mod exit;
mod input;
mod interrupt;
mod output_file;
mod output_flag;
mod search_flags;
mod watchdog;
mod whole_range;

use std::process::ExitCode;

use search_spec::Registry;

use crate::console::Console;
use crate::exit::Exit;

/// The built-in domains.
///
/// ```
/// assert!(statewalk::registry().find("rules").is_ok());
/// ```
pub fn registry() -> Registry {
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

/// Runs the command that the process's arguments name, on specs of these domains.
///
/// It is all of a `main`: it prints results and errors, handles Ctrl-C, and gives the exit code.
/// After Ctrl-C it does not return: it prints what it has found, and ends the process by that signal.
pub fn run(registry: &Registry) -> ExitCode {
    let console = Console::default();
    let done = commands::run(registry, &console).and_then(|exit| console.finish().map(|()| exit));
    let exit = done.unwrap_or_else(|error| {
        console.error(&error);
        Exit::from(&error)
    });
    console.clear_progress();
    if interrupt::happened() {
        interrupt::end_process();
    }
    ExitCode::from(exit as u8)
}
