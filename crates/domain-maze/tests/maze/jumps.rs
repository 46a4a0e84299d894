//! `jps` and `auto`, held to A* on seeded random mazes.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use domain_maze::{Cell, Diagonals, Grid, Heuristic, Maze, Move, Position, Tile};
use rand_core::RngCore;
use rand_pcg::Pcg32;
use search_core::{
    Algorithm, Decimal, Limit, Node, Observer, OutcomeOf, Problem, Scratch, Search, SolutionOf,
    Status,
};

const RULES: [Diagonals; 4] =
    [Diagonals::Never, Diagonals::Clear, Diagonals::OneWall, Diagonals::Always];
const SIDES: [usize; 14] = [1, 2, 3, 5, 9, 17, 31, 62, 63, 64, 65, 127, 128, 129];

struct Random(Pcg32);

impl Random {
    fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 1))
    }

    fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// A grid of any density whose top left cell is free. One side is short, to keep the test quick.
    fn grid(&mut self, free: &[Tile]) -> Grid {
        let (long, short) = (self.pick(&SIDES), self.pick(&SIDES[..6]));
        let (rows, columns) = self.pick(&[(long, short), (short, long)]);
        let (walls, rule) = (self.pick(&[0, 1, 3, 10, 20, 30, 40, 50, 70]), self.pick(&RULES));
        let tile =
            |at| if self.below(100) < walls && at != (0, 0) { Tile::Wall } else { self.pick(free) };
        Grid::from_fn(rows, columns, tile).unwrap().with_diagonals(rule)
    }

    /// Mostly one free cell, and sometimes several.
    fn ends(&mut self, grid: &Grid) -> Vec<Position> {
        let count = self.pick(&[1, 1, 1, 2, 5]);
        let mut free = || {
            let mut tries = (0..20).map(|_| (self.below(grid.rows()), self.below(grid.columns())));
            tries.find(|&at| grid.cell(at).is_ok()).unwrap_or((0, 0))
        };
        (0..count).map(|_| free()).collect()
    }

    fn maze(&mut self, grid: &Arc<Grid>) -> Maze {
        let maze = Maze::new(Arc::clone(grid), (0, 0), self.ends(grid)).unwrap();
        maze.with_starts(self.ends(grid)).unwrap()
    }
}

fn run(algorithm: Algorithm, maze: &Maze) -> OutcomeOf<Maze> {
    Search::new(algorithm).run(maze).unwrap()
}

fn terrain(cost: &str) -> Tile {
    Tile::Terrain(cost.parse().unwrap())
}

/// Follows the path from a start, cell by cell, and adds up its cost.
fn assert_replays(maze: &Maze, path: &SolutionOf<Maze>) {
    assert!(maze.starts().contains(&path.states()[0]));
    assert_eq!(path.states().len(), path.actions().len() + 1);
    let mut total = Decimal::ZERO;
    for ([from, to], &action) in path.states().array_windows().zip(path.actions()) {
        let mut step = None;
        maze.successors(from, |direction, next, cost| {
            step = step.or(((direction, next) == (action, *to)).then_some(cost));
        });
        total = total + step.expect("the step is legal");
    }
    assert_eq!(total, path.cost());
}

fn assert_agrees_with_astar(maze: &Maze, outcome: &OutcomeOf<Maze>) {
    let expected = run(Algorithm::AStar, maze);
    let summary = |it: &OutcomeOf<Maze>| (it.status(), it.solution().map(SolutionOf::<Maze>::cost));
    assert_eq!(summary(outcome), summary(&expected), "{maze:?}");
    if let Some(path) = outcome.solution() {
        assert_replays(maze, path);
        assert!(maze.is_goal(&path.states()[path.length()]));
    }
}

#[derive(Default)]
struct Visits(Vec<Cell>);

impl Observer<Maze> for Visits {
    fn visited(&mut self, node: &Node<'_, Cell>) -> ControlFlow<()> {
        self.0.push(*node.state);
        ControlFlow::Continue(())
    }
}

#[test]
fn jps_finds_the_cost_of_astar_in_each_of_its_loops() {
    let (random, jps) = (&mut Random::new(1), Search::new(Algorithm::Jps).keep_closest(true));
    let shore = [Tile::Floor, Tile::Floor, Tile::Floor, Tile::Water, terrain("1")];
    for _ in 0..500 {
        let free = random.pick(&[&shore[..1], &shore[..1], &shore, &[terrain("2.5")]]).to_vec();
        let grid = Arc::new(random.grid(&free));
        for _ in 0..4 {
            let maze = random.maze(&grid);
            let outcome = jps.run(&maze).unwrap();
            assert_agrees_with_astar(&maze, &outcome);
            outcome.closest().inspect(|path| assert_replays(&maze, path));
            assert_eq!(outcome, jps.run_observed(&maze, &mut Visits::default()).unwrap());
            assert_eq!(outcome, jps.steps(&maze).unwrap().finish().unwrap());
        }
    }
}

#[test]
fn what_jps_leaves_in_a_scratch_changes_no_later_run() {
    let (random, mut scratch) = (&mut Random::new(9), Scratch::default());
    for _ in 0..300 {
        let grid = Arc::new(random.grid(&[Tile::Floor]));
        for _ in 0..3 {
            let algorithm = random.pick(&[Algorithm::Jps, Algorithm::Jps, Algorithm::AStar]);
            let maze = random.maze(&grid);
            let outcome = Search::new(algorithm).run_with(&maze, &mut scratch).unwrap();
            assert_eq!(outcome, run(algorithm, &maze));
        }
    }
}

#[test]
fn jps_is_optimal_whatever_the_order_of_moves_and_ties() {
    use search_core::Tie::{Fifo, G, Lifo};
    let random = &mut Random::new(2);
    for _ in 0..600 {
        let mut moves = Move::ALL[..random.pick(&[4, 8, 8])].to_vec();
        moves.sort_by_cached_key(|_| random.below(100));
        let grid = Arc::new(random.grid(&[Tile::Floor]).with_moves(&moves).unwrap());
        let heuristic = random.pick(&[Heuristic::Zero, Heuristic::Chebyshev, Heuristic::Octile]);
        let maze = random.maze(&grid).with_heuristic(heuristic);
        let ties = random.pick(&[&[Fifo][..], &[Lifo], &[G, Fifo]]).to_vec();
        assert_agrees_with_astar(
            &maze,
            &Search::new(Algorithm::Jps).ties(ties).run(&maze).unwrap(),
        );
    }
}

#[test]
fn jps_visits_only_the_cells_where_the_path_may_turn() {
    let grid = "S....\n..#..\n..#.G".parse::<Maze>().unwrap().grid().as_ref().clone();
    let maze = Maze::new(grid.with_diagonals(Diagonals::Clear), (0, 0), [(2, 4)]).unwrap();
    let mut visits = Visits::default();
    let outcome = Search::new(Algorithm::Jps).run_observed(&maze, &mut visits).unwrap();
    let visits: Vec<_> = visits.0.iter().map(|&cell| maze.grid().position(cell)).collect();
    // The wall ends beside (0,3), and the goal is straight below (1,4).
    assert_eq!(visits, [(0, 0), (0, 3), (1, 4), (2, 4)]);
    assert_eq!(outcome.solution().unwrap().length(), 5);
}

#[test]
fn jps_says_why_it_refuses_a_maze() {
    let refusal = |grid: Grid| {
        let maze = Maze::new(grid, (0, 0), [(1, 1)]).unwrap();
        assert_agrees_with_astar(&maze, &run(Algorithm::Auto, &maze));
        Search::new(Algorithm::Jps).run(&maze).unwrap_err().to_string()
    };
    let muddy = Grid::from_fn(2, 2, |at| if at == (0, 1) { terrain("3") } else { Tile::Floor });
    assert!(refusal(muddy.unwrap()).contains("terrain"));
    let free = Grid::from_fn(2, 2, |_| terrain("0")).unwrap();
    assert!(refusal(free.with_diagonals(Diagonals::Clear)).contains("diagonal"));
    let floor = Grid::from_fn(2, 2, |_| Tile::Floor).unwrap();
    assert!(refusal(floor.with_moves(&[Move::Down, Move::Right]).unwrap()).contains("`moves`"));
}

#[test]
fn auto_finds_the_cost_of_astar_however_the_grid_is_prepared() {
    let (random, mut with_landmarks) = (&mut Random::new(3), 0);
    let mixed = [Tile::Floor, Tile::Water, terrain("0"), terrain("0.3"), terrain("1000000")];
    let muddy = [Tile::Floor, Tile::Floor, terrain("4.5")];
    for _ in 0..300 {
        let free = random.pick(&[&mixed[..1], &mixed[..1], &mixed[..2], &mixed, &muddy]);
        let mut moves = Move::ALL.to_vec();
        if random.below(5) == 0 {
            moves.retain(|_| random.below(4) > 0);
        }
        let grid = Arc::new(random.grid(free).with_moves(&moves).unwrap());
        grid.prepare(random.pick(&[0, 200, 200, 1000]));
        for _ in 0..6 {
            let maze = random.maze(&grid);
            let outcome = run(Algorithm::Auto, &maze.clone().with_heuristic(Heuristic::Manhattan));
            assert_agrees_with_astar(&maze, &outcome);
            with_landmarks += usize::from(outcome.method().unwrap().contains("landmarks"));
        }
    }
    assert!(with_landmarks > 300, "{with_landmarks}");
}

#[test]
fn landmarks_save_visits_and_count_toward_the_limit_on_memory() {
    let grid = Arc::new(Grid::perfect(101, 101, 1).unwrap());
    let maze = Maze::new(Arc::clone(&grid), (50, 50), [(100, 100)]).unwrap();
    let before = run(Algorithm::Auto, &maze);
    grid.prepare(1_000_000);
    let after = run(Algorithm::Auto, &maze);
    assert!(after.counts().visited < before.counts().visited);
    // 32 landmarks take 128 bytes for each of 10,201 cells.
    let tight = Search::new(Algorithm::Auto).max_memory(1_000_000).run(&maze).unwrap();
    assert_eq!((tight.method(), tight.solution()), (before.method(), before.solution()));
}

#[test]
fn the_limits_hold_while_the_jumps_are_prepared() {
    let maze = Maze::new(Grid::scatter(300, 300, 1, 0.0).unwrap(), (0, 0), [(299, 299)]).unwrap();
    let status = |search: Search| search.run(&maze).unwrap().status();
    let jps = Search::new(Algorithm::Jps);
    assert_eq!(status(jps.clone().max_time(Duration::ZERO)), Status::Stopped(Limit::Seconds));
    assert_eq!(status(jps.clone().max_memory(10_000)), Status::Stopped(Limit::Memory));
    assert_eq!(status(jps), Status::Solved);
}
