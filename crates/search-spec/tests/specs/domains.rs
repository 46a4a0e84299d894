//! The domains that the tests use.

use indexmap::IndexMap;
use search_core::{Deadline, Decimal, Fault, Game, Player, Problem, problem};
use search_spec::{Amount, Context, Domain, Error, Instance, Name, Query, Registry, Sheet, path};
use serde::Deserialize;

pub(crate) fn registry() -> Registry {
    Registry::new().with::<Roads>().with::<Endless>().with::<TwoPlies>().with::<Targets>()
}

/// A directed graph. Expanding a node called `trap` is a fault.
#[derive(Default)]
struct Roads {
    start: String,
    goal: Option<String>,
    edges: Vec<(String, String, Decimal)>,
    heuristic: IndexMap<String, Decimal>,
}

#[derive(Deserialize)]
struct RoadKeys {
    start: Option<Name>,
    goal: Option<Name>,
    #[serde(default)]
    edges: Vec<(Name, Name, Amount)>,
    file: Option<String>,
    #[serde(default)]
    heuristic: IndexMap<String, Amount>,
    known_unsolvable: Option<bool>,
}

impl Domain for Roads {
    const NAME: &str = "roads";
    const SUMMARY: &str = "a graph";
    const TEMPLATE: &str = crate::TEXTBOOK;
    const EXTENSIONS: &[&str] = &["roads"];
    type Keys = RoadKeys;

    fn load(keys: RoadKeys, context: &mut Context) -> Result<Instance, Error> {
        let start = keys.start.map_or("S".to_owned(), |it| it.0);
        let mut roads = Self { start, goal: keys.goal.map(|it| it.0), ..Self::default() };
        for (index, (from, to, cost)) in keys.edges.into_iter().enumerate() {
            let cost = context.cost(cost).map_err(|error| error.at(path!["edges", index, 2]))?;
            roads.edges.push((from.0, to.0, cost));
        }
        if let Some(file) = keys.file {
            let source = context.read(file).map_err(|error| error.at("file"))?;
            for row in Sheet::new(&source, &["from", "to"])?.rows() {
                let row = row?;
                roads.edges.push((row.cell(0).into(), row.cell(1).into(), row.amount(2)?.value()));
            }
        }
        let nodes: Vec<_> = roads.edges.iter().flat_map(|(from, to, _)| [from, to]).collect();
        let missing = |name| Error::new(format!("there is no node `{name}`")).suggest(name, &nodes);
        if !nodes.contains(&&roads.start) {
            return Err(missing(&roads.start).at("start"));
        }
        for (name, &h) in &keys.heuristic {
            let place = path!["heuristic", name];
            if !nodes.contains(&name) {
                return Err(missing(name).at_key(place));
            }
            let h = context.estimate(h).map_err(|error| error.at(place))?;
            roads.heuristic.insert(name.clone(), h);
        }
        Ok(match (&roads.goal, keys.known_unsolvable) {
            (None, _) => Instance::problem(roads).without_goal(),
            (_, Some(true)) => Instance::problem(roads).unsolvable("the spec says so"),
            _ => Instance::problem(roads),
        })
    }
}

impl Problem for Roads {
    type State = String;
    type Action = String;
    type Cost = Decimal;

    fn start(&self) -> String {
        self.start.clone()
    }

    fn is_goal(&self, node: &String) -> bool {
        self.goal.as_ref() == Some(node)
    }

    fn successors(&self, node: &String, mut emit: impl FnMut(String, String, Decimal)) {
        for (_, to, cost) in self.edges.iter().filter(|(from, ..)| from == node) {
            emit(format!("to {to}"), to.clone(), *cost);
        }
    }

    fn try_successors(
        &self,
        node: &String,
        _: &Deadline,
        emit: impl FnMut(String, String, Decimal),
    ) -> Result<(), Fault> {
        if node == "trap" {
            return Err(Fault::new(Error::new("fell into the trap").at("edges")));
        }
        self.successors(node, emit);
        Ok(())
    }

    fn heuristic(&self, node: &String) -> Decimal {
        self.heuristic.get(node).copied().unwrap_or(Decimal::ZERO)
    }
}

#[derive(Deserialize)]
struct Endless {}

impl Domain for Endless {
    const NAME: &str = "endless";
    const SUMMARY: &str = "a space with no end and no goal in it";
    const TEMPLATE: &str = crate::ENDLESS;
    type Keys = Self;

    fn load(_: Self, _: &mut Context) -> Result<Instance, Error> {
        Ok(Instance::problem(problem(0_u64, |&n| [(n + 1, 1), (n + 2, 1)], |_| false)))
    }
}

#[derive(Deserialize)]
struct TwoPlies {
    leaves: Vec<Vec<i32>>,
}

impl Domain for TwoPlies {
    const NAME: &str = "two-plies";
    const SUMMARY: &str = "a move and a reply";
    const TEMPLATE: &str = crate::GAME;
    type Keys = Self;

    fn load(game: Self, _: &mut Context) -> Result<Instance, Error> {
        Ok(Instance::game(game))
    }
}

impl Game for TwoPlies {
    type State = Vec<usize>;
    type Action = usize;
    type Value = i32;

    fn start(&self) -> Vec<usize> {
        Vec::new()
    }

    fn turn(&self, line: &Vec<usize>) -> Player {
        if line.is_empty() { Player::Max } else { Player::Min }
    }

    fn moves(&self, line: &Vec<usize>, mut emit: impl FnMut(usize, Vec<usize>)) {
        let choices = match line[..] {
            [] => self.leaves.len(),
            [first] => self.leaves[first].len(),
            _ => 0,
        };
        (0..choices).for_each(|choice| emit(choice, [line, &[choice][..]].concat()));
    }

    fn value(&self, line: &Vec<usize>) -> i32 {
        self.leaves[line[0]][line[1]]
    }

    fn label(&self, line: &Vec<usize>) -> String {
        line.iter().fold("r".to_owned(), |label, choice| format!("{label}{}", choice + 1))
    }
}

/// A batch: count from 0 up to each target, at a cost that is claimed to be known.
#[derive(Deserialize)]
struct Targets {
    claims: Vec<(u32, Amount)>,
}

impl Domain for Targets {
    const NAME: &str = "targets";
    const SUMMARY: &str = "many queries";
    const TEMPLATE: &str = "domain = 'targets'\n[problem]\nclaims = [[3, 3], [1, 2], [2, 2]]\n";
    type Keys = Self;

    fn load(keys: Self, _: &mut Context) -> Result<Instance, Error> {
        Ok(Instance::batch(keys.claims.into_iter().map(|(target, cost)| {
            let counting = problem(0, |&n| [(n + 1, 1)], move |&n| n == target);
            Query::new(format!("to {target}"), Instance::problem(counting))
                .expecting(cost.value(), Decimal::ZERO)
        })))
    }
}
