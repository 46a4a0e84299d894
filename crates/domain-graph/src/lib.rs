//! Graphs given edge by edge, as search problems.
//!
//! A [`GraphBuilder`] collects nodes and edges into a [`Graph`]; a [`Route`] adds a start, goals
//! and a heuristic.
//!
//! ```
//! use domain_graph::{GraphBuilder, Route};
//! use search_core::{Algorithm, Decimal, Search};
//!
//! let mut roads = GraphBuilder::undirected();
//! let [home, bridge, school] = ["home", "bridge", "school"].map(|name| roads.node(name));
//! roads.edge(home, school, 9).edge(home, bridge, 2).edge(bridge, school, 3);
//!
//! let route = Route::new(roads.build()?, home, [school])?;
//! let outcome = Search::new(Algorithm::Ucs).run(&route)?;
//! assert_eq!(outcome.solution().map(|solution| solution.cost()), Some(Decimal::from(5)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `spec` feature, on by default, adds `GraphDomain`, which reads graphs from TOML specs, edge
//! lists, adjacency matrices, Graphviz DOT and DIMACS files.

mod builder;
mod error;
mod extras;
mod graph;
mod limits;
mod name_set;
mod node;
mod route;
#[cfg(feature = "spec")]
mod spec;

pub use builder::GraphBuilder;
pub use error::Error;
pub use graph::{Edge, Graph};
pub use node::Node;
pub use route::Route;
#[cfg(feature = "spec")]
pub use spec::GraphDomain;
