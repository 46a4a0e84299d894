//! Solves one stack of pancakes.

mod puzzle;

use search_core::{Algorithm, Error, Search};

fn main() -> Result<(), Error> {
    let outcome = Search::new(Algorithm::AStar).run(&puzzle::Pancakes(vec![3, 1, 4, 2]))?;
    match outcome.solution() {
        Some(solution) => println!("flip {:?}", solution.actions()),
        None => println!("{:?}", outcome.status()),
    }
    Ok(())
}
