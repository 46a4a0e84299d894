//! From a TOML spec to a report: domains, presets, `expect` and errors that say where.
//!
//! A [`Domain`] turns the keys of `[problem]` into an [`Instance`]. With it in a [`Registry`], a
//! [`Spec`] can name it, and can use every algorithm, with a [`Report`] and errors that show their position.
//!
//! ```
//! use search_spec::{Context, Domain, Error, Instance, Monitor, Registry, Spec};
//!
//! /// Reach a number from 1, by adding one or doubling.
//! #[derive(serde::Deserialize)]
//! struct Doubling {
//!     target: u16,
//! }
//!
//! impl Domain for Doubling {
//!     const NAME: &str = "doubling";
//!     const SUMMARY: &str = "reach a number by adding one or doubling";
//!     const TEMPLATE: &str = "domain = 'doubling'\n[problem]\ntarget = 10\n";
//!     type Keys = Self;
//!
//!     fn load(keys: Self, _: &mut Context) -> Result<Instance, Error> {
//!         let target = u64::from(keys.target);
//!         if target == 0 {
//!             return Err(Error::new("0 cannot be reached from 1").at("target"));
//!         }
//!         let moves = |&n: &u64| [(n.saturating_add(1), 1), (n.saturating_mul(2), 1)];
//!         Ok(Instance::problem(search_core::problem(1, moves, move |&n| n == target)))
//!     }
//! }
//!
//! let registry = Registry::new().with::<Doubling>();
//! let mut spec = Spec::parse("ten.toml", Doubling::TEMPLATE, &registry)?;
//! spec.override_searches([("algorithm", "bfs")]);
//! let instance = spec.load(&Monitor::default())?;
//! for search in spec.searches(&instance)? {
//!     assert_eq!(instance.solve(&search)?.path, ["1", "2", "4", "5", "10"]);
//! }
//!
//! let zero = Spec::parse("zero.toml", &Doubling::TEMPLATE.replace("10", "0"), &registry)?;
//! let error = zero.load(&Monitor::default()).unwrap_err();
//! assert_eq!(error.position(), Some(("zero.toml", 3, 10)));
//! # Ok::<(), Error>(())
//! ```
//!
//! | to | see |
//! |---|---|
//! | write a domain | [`Domain`], [`Context`], [`Error`], [`Amount`], [`Sheet`], [`picture`] |
//! | read a spec, and override it with flags | [`Spec`], [`SearchSpec`], [`Preset`] |
//! | solve, trace and check | [`Instance`], [`Keep`], [`Monitor`] |
//! | read the result | [`Report`], [`Trace`], [`GameTrace`], [`Verdict`] |
//! | ask why | [`Spec::explain`], [`Spec::mark`], [`Spec::compare`], [`Instance::audit`], [`Instance::explore`] |

// Each module imports only from those that come before it in this order: system, input, formats, settings,
// report, compare, analysis, erasure, domain, spec, run, explain.
mod analysis;
mod compare;
mod domain;
mod erasure;
mod explain;
mod formats;
mod input;
mod report;
mod run;
mod settings;
mod spec;
mod system;

pub use analysis::audit::{Audit, HeuristicRanges, Inconsistency, Overestimate};
pub use analysis::explore::Exploration;
pub use compare::difference::Difference;
pub use domain::context::Context;
pub use domain::instance::{Instance, Query};
pub use domain::picture;
pub use domain::registry::{Domain, DomainInfo, Registry};
pub use explain::explanation::{Explanation, Match, Parting};
pub use explain::marking::marks::{Mark, Marks};
pub use explain::question::Question;
pub use input::amount::Amount;
pub use input::error::Error;
pub use input::forms::{Name, OrList};
pub use input::key_path::KeyPath;
pub use input::players::{PlayerName, ValuesFor};
pub use input::sheet::{Row, Sheet};
pub use input::source::Source;
pub use report::keep::Keep;
pub use report::mcts::{MctsChoice, MctsStep, NodeStatistics};
pub use report::notes::RunNotes;
pub use report::result::{Counts, Report, Status};
pub use report::route::Route;
pub use report::trace::{
    Backup, Child, ChildFate, GameStep, GameTrace, Iteration, Step, Trace, TraceNode,
};
pub use run::check::Verdict;
pub use run::side_by_side::{Compared, Comparison};
pub use settings::presets::Preset;
pub use settings::search_keys::algorithm as algorithm_named;
pub use spec::document::Spec;
pub use spec::search::SearchSpec;
pub use system::monitor::Monitor;

/// What the other crates of this workspace need. It is not part of the public API, and may change.
#[doc(hidden)]
pub mod internal {
    pub use crate::analysis::distances::{Distance, Distances};
    pub use crate::domain::statement::{ChildOrder, Statement};
    pub use crate::explain::marking::answers::mark_exam;
    pub use crate::explain::marking::marks::{MarkedAnswer, MarkedRow};
    pub use crate::explain::marking::variants::Variant;
    pub use crate::explain::next_visit::{why_next, why_not_next};
    pub use crate::formats::marks::MatrixMark;
    pub use crate::formats::table::{FORMATS, Format};
    pub use crate::report::notes::Knowledge;
    pub use crate::report::trace::LeftOut;
    pub use crate::run::analyses::distances;
    pub use crate::run::check_analyses::{AnalysisVerdict, check_analyses, expects_only_analyses};
    pub use crate::run::recording::Recording;
    pub use crate::settings::key_help::KeyHelp;
    pub use crate::spec::choice::{choose_algorithm, choose_searches, search_number};
    pub use crate::spec::command_limits::CommandLimits;
    pub use crate::spec::exercise::Marking;
    pub use crate::system::budget::{Budget, time_beside_search};
    pub use crate::system::files::use_files_in_memory;
    pub use crate::system::monitor::{idle_time, on_read};
    pub use crate::system::threads::{cores, in_order};
}
