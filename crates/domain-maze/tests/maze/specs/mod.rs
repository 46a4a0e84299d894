//! Mazes through specs and the files that stand for them.

mod drawings;
mod files;
mod inference;

use domain_maze::MazeDomain;
use search_core::Algorithm;
use search_spec::picture::Picture;
use search_spec::{Error, Instance, Monitor, Registry, Report, SearchSpec, Spec};

fn registry() -> Registry {
    Registry::new().with::<MazeDomain>()
}

/// The keys begin on line 3.
fn load(keys: &str) -> Result<Instance, Error> {
    let text = format!("domain = 'maze'\n[problem]\n{keys}");
    Spec::parse("maze.toml", &text, &registry())?.load(&Monitor::default())
}

/// The keys begin on line 3; if they are one line, the rows, parted by `/`, begin on line 5.
fn drawn(rows: &str, keys: &str) -> Result<Instance, Error> {
    load(&format!("{keys}\ngrid = '''\n{}\n'''", rows.replace('/', "\n")))
}

fn run(instance: &Instance, algorithm: Algorithm) -> Report {
    instance.trace(&SearchSpec::new(algorithm), 1).unwrap()
}

fn best_cost(instance: &Instance) -> String {
    run(instance, Algorithm::AStar).cost.map_or("none".to_owned(), |cost| cost.to_string())
}

/// The rows of the maze's picture, parted by `/`.
fn printed(instance: &Instance) -> String {
    let Some(Picture::Grid(grid)) = instance.picture() else { panic!("no grid") };
    let row = |row| -> String {
        (0..grid.columns()).map(|column| grid.cell((row, column)).unwrap().character).collect()
    };
    (0..grid.rows()).map(row).collect::<Vec<_>>().join("/")
}

fn assert_refused(loaded: Result<Instance, Error>, place: (usize, usize), words: &str) {
    let error = loaded.unwrap_err();
    assert_eq!(error.position().map(|(_, line, column)| (line, column)), Some(place), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}
