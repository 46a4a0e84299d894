//! What the page's menus and drawing tools need to know.

use itertools::Itertools;
use search_core::Algorithm;
use search_spec::internal::KeyHelp;
use search_spec::picture::{Grid, Ground, Network, Picture};
use search_spec::{Preset, Registry};
use search_view::internal::node_positions;
use serde_json::{Value, json};

use crate::request::Loaded;

/// A larger maze or graph is too small on the screen to be edited by hand.
const MOST_CELLS: usize = 10_000;
const MOST_NODES: usize = 100;
const MOST_EDGES: usize = 500;

pub(crate) fn catalogue(registry: &Registry) -> Value {
    let keys = KeyHelp::all();
    let domains = registry.domains().iter();
    let domains = domains.map(|it| json!({ "name": it.name, "template": it.template }));
    let algorithms = Algorithm::ALL.iter().map(|algorithm| {
        let info = algorithm.info();
        let required = keys.iter().find(|it| Some(it.key) == info.required_key);
        json!({
            "name": algorithm.name(),
            "title": info.title,
            "is_for_games": algorithm.is_for_games(),
            "has_steps": info.has_steps,
            "required": required.map(|it| json!({ "key": it.key, "help": it.help })),
        })
    });
    let presets = Preset::all().iter().map(|preset| {
        let described = Algorithm::ALL.iter().filter(|&&it| preset.conventions(it).is_some());
        let described = described.map(|algorithm| algorithm.name()).collect_vec();
        json!({ "name": preset.name(), "source": preset.source(), "algorithms": described })
    });
    json!({
        "domains": domains.collect_vec(),
        "algorithms": algorithms.collect_vec(),
        "presets": presets.collect_vec(),
    })
}

pub(crate) fn of(Loaded { spec, instance, searches }: &Loaded) -> Value {
    let searches = searches.iter().map(|search| {
        let (algorithm, preset) = (search.algorithm().name(), search.preset().map(Preset::name));
        json!({ "name": search.name(), "algorithm": algorithm, "preset": preset })
    });
    let (maze, graph) = match (spec.domain().name, instance.picture()) {
        ("maze", Some(Picture::Grid(grid))) => (maze(grid), None),
        ("graph", Some(Picture::Network(network))) => (None, graph(network)),
        _ => (None, None),
    };
    json!({
        "title": spec.title(),
        "domain": spec.domain().name,
        "is_game": instance.is_game(),
        "is_batch": instance.queries().is_some(),
        "searches": searches.collect_vec(),
        "maze": maze,
        "graph": graph,
    })
}

/// Each cell is the cost of entering it, or `null` for a wall.
fn maze(grid: &Grid) -> Option<Value> {
    if grid.rows() * grid.columns() > MOST_CELLS {
        return None;
    }
    let cost = |place| match grid.cell(place)?.ground {
        Ground::Wall => None,
        Ground::Terrain(cost) => Some(cost),
        _ => Some(1.0),
    };
    let row = |row| (0..grid.columns()).map(|column| cost((row, column))).collect_vec();
    let cells = (0..grid.rows()).map(row).collect_vec();
    Some(json!({ "cells": cells, "starts": grid.starts(), "goals": grid.goals() }))
}

fn graph(network: &Network) -> Option<Value> {
    let (nodes, edges) = (network.nodes(), network.edges());
    if nodes.is_empty() || nodes.len() > MOST_NODES || edges.len() > MOST_EDGES {
        return None;
    }
    let shown = nodes.iter().zip(node_positions(network));
    let shown = shown.map(|(node, position)| json!({ "name": node.label, "position": position }));
    let edges = edges.iter().map(|edge| {
        let (from, to) = (&nodes[edge.from].label, &nodes[edge.to].label);
        json!({ "from": from, "to": to, "cost": edge.cost, "name": edge.name })
    });
    Some(json!({
        "directed": network.is_directed(),
        "nodes": shown.collect_vec(),
        "edges": edges.collect_vec(),
    }))
}
