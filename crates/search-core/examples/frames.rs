//! A search that is spread over the frames of a game, so that no frame takes long.
//!
//! Run it with `cargo run -p search-core --example frames`.

use search_core::{Algorithm, Error, Search, problem};

const VISITS_PER_FRAME: usize = 200;
const TARGET: (i32, i32) = (40, 0);

/// The field has no edge. A wall stands between the start and the target.
fn steps((x, y): (i32, i32)) -> impl Iterator<Item = ((i32, i32), u32)> {
    let is_wall = |&(x, y): &(i32, i32)| x == 20 && y.abs() < 25;
    [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        .into_iter()
        .filter(move |cell| !is_wall(cell))
        .map(|cell| (cell, 1))
}

fn main() -> Result<(), Error> {
    let field = problem((0, 0), |&cell| steps(cell), |&cell| cell == TARGET)
        .with_heuristic(|&(x, y): &(i32, i32)| x.abs_diff(TARGET.0) + y.abs_diff(TARGET.1));
    // A game would keep this in the unit that is looking for its way. Give `steps` a `Box` or an `Arc`
    // in place of the reference, and the run owns its problem.
    let mut search = Search::new(Algorithm::AStar).steps(&field)?;

    let mut frame = 0;
    while search.status().is_none() {
        frame += 1;
        for _ in 0..VISITS_PER_FRAME {
            search.step()?;
        }
        // The rest of the frame goes here. It may draw the lists.
        println!(
            "frame {frame}: {} cells open, {} closed",
            search.open().len(),
            search.closed().len()
        );
    }

    let path = search.finish()?.into_solution().expect("the wall has ends");
    println!("a path of {} steps, after {frame} frames", path.cost());
    assert_eq!(path.cost(), 25 + 40 + 25);
    Ok(())
}

#[test]
fn it_runs() -> Result<(), Error> {
    main()
}
