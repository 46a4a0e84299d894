//! From a TOML spec to a report: domains, presets, `expect` and errors that say where.
//!
//! A [`Domain`] turns the keys of `[problem]` into an [`Instance`]. With it in a [`Registry`], a
//! [`Spec`] can name it, and gets every algorithm, a [`Report`] and placed errors for nothing.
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
//! | read a spec, and lay flags over it | [`Spec`], [`SearchSpec`], [`Preset`] |
//! | solve, trace and check | [`Instance`], [`Keep`], [`Monitor`] |
//! | read the result | [`Report`], [`Trace`], [`GameTrace`], [`Verdict`] |
//! | ask why | [`Spec::explain`], [`Spec::mark`], [`Spec::compare`], [`Instance::audit`], [`Instance::explore`] |

pub mod picture;

mod amount;
mod analysis;
mod batch;
mod check;
mod context;
mod deserialize;
mod difference;
mod domain;
mod erased;
mod error;
mod expect;
mod explain;
mod forms;
mod game_recorder;
mod instance;
mod json;
mod keep;
mod key_path;
mod label;
mod misplaced;
mod monitor;
mod overrides;
mod presets;
mod reading;
mod recorder;
mod report;
mod schema;
mod search;
mod search_keys;
mod sheet;
mod slips;
mod source;
mod space;
mod spec;
mod suggest;
mod syntax;
mod trace;
mod value;

pub use amount::Amount;
pub use analysis::{Audit, Compared, Comparison, Exploration, Inconsistency, Overestimate};
pub use check::Verdict;
pub use context::Context;
pub use difference::Difference;
pub use domain::{Domain, DomainInfo, Registry};
pub use error::Error;
pub use explain::{Explanation, Mark, Marks, Match, Parting, Question};
pub use forms::{Name, OrList};
pub use instance::{Instance, Query};
pub use keep::Keep;
pub use key_path::KeyPath;
pub use monitor::Monitor;
pub use presets::Preset;
pub use report::{Counts, Report, Route, Status};
pub use search::SearchSpec;
pub use search_keys::algorithm as algorithm_named;
pub use sheet::{Row, Sheet};
pub use source::Source;
pub use spec::Spec;
pub use trace::{Backup, Child, ChildFate, GameStep, GameTrace, Iteration, Step, Trace, TraceNode};
