//! What `explore` prints.

use search_spec::Exploration;

use super::stopped;
use crate::text::words::{number, shortened};
use crate::text::{Cell, Document, Table};

const MOST_LAYERS: usize = 200;

/// The numbers of states, edges and goals, the layers, and the optimal solutions.
pub fn exploration(space: &Exploration) -> Document {
    let mut page = Document::new();
    if let Some(limit) = space.stopped {
        page.field(
            "status",
            match (space.is_whole, limit) {
                (true, search_core::Limit::Visits) => {
                    "stopped: counting the solutions took too long".into()
                }
                (true, _) => stopped(limit, "the results about solutions are incomplete"),
                (false, _) => stopped(limit, "only part of the space was searched"),
            },
        );
    }
    let at_least = if space.is_whole { "" } else { "at least " };
    let ends = if space.is_game { " (positions in which the game is over)" } else { "" };
    page.field("states", format!("{at_least}{}", space.states));
    page.field("edges", format!("{at_least}{}", space.edges));
    page.field("goals", format!("{at_least}{}{ends}", space.goals));
    let layers =
        shortened(space.layers.iter().map(u64::to_string), space.layers.len(), MOST_LAYERS);
    let farthest = space.layers.len().saturating_sub(1);
    let meaning =
        format!("(the number of states at each distance from the start, 0 to {farthest})");
    page.field("layers", Cell::stack([Cell::list(layers), meaning.into()]));
    if !space.is_game {
        let count = space.optimal_solutions.as_ref().map(ToString::to_string);
        let no_cost = if count.is_some() { "none: no goal can be reached" } else { "not known" };
        page.field("optimal cost", space.optimal_cost.map_or(no_cost.to_owned(), number));
        page.field("optimal solutions", count.as_deref().unwrap_or("not known"));
    }
    if !space.solutions.is_empty() {
        let mut table = Table::new(["solution", "length", "path"]);
        for (place, route) in (1..).zip(&space.solutions) {
            table.row([Cell::number(place), Cell::number(route.length), Cell::path(&route.path)]);
        }
        page.table(table);
    }
    page
}
