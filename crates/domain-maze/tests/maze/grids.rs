//! Grids and mazes through the Rust interface.

use std::collections::HashSet;

use domain_maze::{Cell, Diagonals, Error, Grid, Heuristic, Maze, Move, Position, Scenario, Tile};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::{Algorithm, Decimal, Problem, Search};

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

fn positions(grid: &Grid) -> impl Iterator<Item = Position> {
    (0..grid.rows()).flat_map(|row| (0..grid.columns()).map(move |column| (row, column)))
}

fn free_cells(grid: &Grid) -> Vec<Cell> {
    positions(grid).filter_map(|position| grid.cell(position).ok()).collect()
}

fn drawn(grid: &Grid) -> Vec<String> {
    let character = |position| if grid.tile(position) == Some(Tile::Wall) { '#' } else { '.' };
    let row = |row| (0..grid.columns()).map(|column| character((row, column))).collect();
    (0..grid.rows()).map(row).collect()
}

fn steps(maze: &Maze, cell: Cell) -> Vec<(Move, Cell, Decimal)> {
    let mut steps = Vec::new();
    maze.successors(&cell, |direction, next, cost| steps.push((direction, next, cost)));
    steps
}

fn best_cost(maze: &Maze, algorithm: Algorithm) -> Option<Decimal> {
    Search::new(algorithm).run(maze).unwrap().solution().map(search_core::Solution::cost)
}

/// A small maze with every kind of tile, any rule for diagonals and up to three goals.
fn mazes() -> impl Strategy<Value = (Maze, Diagonals)> {
    let costs = ["0.000001", "0.333333", "2.5", "7"].map(|cost| Tile::Terrain(decimal(cost)));
    let plain = [Tile::Floor, Tile::Floor, Tile::Floor, Tile::Wall, Tile::Wall, Tile::Water];
    let rules = vec![Diagonals::Never, Diagonals::Clear, Diagonals::OneWall, Diagonals::Always];
    let ends = prop::collection::vec((0..7_usize, 0..7_usize), 2..5);
    let size = (1..8_usize, 1..8_usize);
    (size, any::<[u8; 49]>(), 5..11_usize, ends, prop::sample::select(rules)).prop_map(
        move |((rows, columns), draws, kinds, ends, rule)| {
            let tiles: Vec<Tile> = plain.into_iter().chain(costs.into_iter().rev()).collect();
            let ends: Vec<_> = ends.iter().map(|end| (end.0 % rows, end.1 % columns)).collect();
            let tile = |at: Position| match tiles[usize::from(draws[at.0 * 7 + at.1]) % kinds] {
                Tile::Wall if ends.contains(&at) => Tile::Floor,
                tile => tile,
            };
            let grid = Grid::from_fn(rows, columns, tile).unwrap().with_diagonals(rule);
            (Maze::new(grid, ends[0], ends[1..].to_vec()).unwrap(), rule)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_moves_are_those_that_the_rules_allow((maze, rule) in mazes()) {
        let grid = maze.grid();
        for cell in free_cells(grid) {
            let here = grid.position(cell);
            let open = |at| match grid.tile(at) {
                None | Some(Tile::Wall) => false,
                Some(Tile::Water) => grid.tile(here) == Some(Tile::Water),
                Some(_) => grid.tile(here) != Some(Tile::Water),
            };
            let flanks_needed = [Diagonals::Always, Diagonals::OneWall, Diagonals::Clear]
                .iter().position(|&known| known == rule).unwrap_or(3);
            let expected: Vec<Position> =
                [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]
                    .map(|(down, right)| (here.0.wrapping_add_signed(down), here.1.wrapping_add_signed(right)))
                    .into_iter()
                    .filter(|&to| {
                        let flanks = usize::from(open((here.0, to.1))) + usize::from(open((to.0, here.1)));
                        open(to) && (to.0 == here.0 || to.1 == here.1 || flanks >= flanks_needed)
                    })
                    .collect();
            let found: Vec<_> = steps(&maze, cell).iter().map(|step| grid.position(step.1)).collect();
            prop_assert_eq!(found, expected);
        }
    }

    #[test]
    fn predecessors_mirror_successors_with_the_same_costs((maze, _) in mazes()) {
        let (mut forward, mut backward) = (HashSet::new(), HashSet::new());
        for cell in free_cells(maze.grid()) {
            maze.successors(&cell, |way, next, cost| _ = forward.insert((cell, way, next, cost)));
            maze.predecessors(&cell, |way, last, cost| _ = backward.insert((last, way, cell, cost)));
        }
        prop_assert_eq!(forward, backward);
    }

    #[test]
    fn the_heuristics_are_exactly_consistent((maze, _) in mazes()) {
        let chosen = [Heuristic::Octile, Heuristic::Euclidean, Heuristic::Chebyshev]
            .map(|heuristic| maze.clone().with_heuristic(heuristic));
        for maze in chosen.iter().chain([&maze]) {
            for cell in free_cells(maze.grid()) {
                let here = maze.heuristic(&cell);
                prop_assert!(!maze.is_goal(&cell) || here == Decimal::ZERO);
                for (_, next, cost) in steps(maze, cell) {
                    prop_assert!(here <= cost + maze.heuristic(&next));
                }
            }
        }
    }

    #[test]
    fn the_checker_finds_no_flaw((maze, _) in mazes()) {
        search_core::check(&maze, 100).unwrap();
    }

    #[test]
    fn with_many_goals_the_estimate_is_the_least_of_those_for_each(
        goals in prop::collection::vec((0..12_usize, 0..12_usize), 1..9),
        heuristic in prop::sample::select(
            &[Heuristic::Manhattan, Heuristic::Octile, Heuristic::Euclidean, Heuristic::Chebyshev],
        ),
        here in (0..12_usize, 0..12_usize),
    ) {
        let estimate = |goals: &[Position]| {
            let maze = Maze::new(Grid::scatter(12, 12, 0, 0.0).unwrap(), here, goals.to_vec());
            let maze = maze.unwrap().with_heuristic(heuristic);
            maze.heuristic(&maze.start())
        };
        prop_assert_eq!(Some(estimate(&goals)), goals.chunks(1).map(estimate).min());
    }

    #[test]
    fn astar_and_bidirectional_search_agree_with_uniform_cost((maze, _) in mazes()) {
        let best = best_cost(&maze, Algorithm::Ucs);
        prop_assert_eq!(best_cost(&maze, Algorithm::AStar), best);
        prop_assert_eq!(best_cost(&maze, Algorithm::Bidirectional), best);
    }

    #[test]
    fn a_perfect_maze_is_a_tree_that_holds_both_corners(
        rows in 1..14_usize, columns in 1..14_usize, seed: u64,
    ) {
        let grid = Grid::perfect(rows, columns, seed).unwrap();
        prop_assert!(grid.cell((rows - 1, columns - 1)).is_ok());
        let cells = free_cells(&grid).len() as u64;
        let whole = Maze::new(grid, (0, 0), []).unwrap();
        let counts = Search::new(Algorithm::Bfs).run(&whole).unwrap().counts();
        prop_assert_eq!((counts.visited, counts.generated), (cells, 2 * (cells - 1)));
    }

    #[test]
    fn a_fault_in_any_text_is_placed_inside_it(
        text in "(type octile\nheight [0-3]\nwidth [0-3]\nmap\n|version 1\n)?[SG#.@W01 \t\r\n北é/]{0,30}",
    ) {
        let faults = [text.parse::<Maze>().err(), Grid::from_map(&text).err(), Scenario::read_all(&text).err()];
        prop_assert!(faults.iter().flatten().count() >= 2, "no text is in two formats");
        for fault in faults {
            if let Some(Error::Text(fault)) = fault {
                prop_assert!(text.get(fault.span()).is_some());
            }
        }
    }
}

/// The drawings come from a separate implementation of PCG32 and of both methods.
#[test]
fn a_seed_gives_the_same_maze_for_ever() {
    assert_eq!(
        drawn(&Grid::scatter(5, 12, 1, 0.3).unwrap()),
        [".#.#.......#", ".####...#...", "......#..#.#", ".##..##....#", "......#...#."]
    );
    assert_eq!(
        drawn(&Grid::perfect(7, 11, 1).unwrap()).join("/"),
        ".......#.../######.#.#./...#...#.#./##.#.###.#./...#...#.#./.#####.#.#./.........#."
    );
    assert_eq!(drawn(&Grid::perfect(4, 6, 2).unwrap()), ["...#.#", "##.#.#", ".....#", "####.."]);
}

#[test]
fn a_cell_knows_its_position_at_any_width() {
    for (rows, columns) in [(5000, 1), (1, 5000), (300, 7), (64, 64), (3, 65_537)] {
        let grid = Grid::from_fn(rows, columns, |_| Tile::Floor).unwrap();
        assert!(positions(&grid).all(|at| grid.position(grid.cell(at).unwrap()) == at));
    }
}

#[test]
fn a_step_costs_what_the_cell_entered_costs() {
    let tile = |at| if at == (1, 1) { Tile::Terrain(5.into()) } else { Tile::Floor };
    let grid = Grid::from_fn(2, 2, tile).unwrap().with_diagonals(Diagonals::Clear);
    let maze = Maze::new(grid, (0, 0), []).unwrap();
    let costs = |at| -> Vec<String> {
        steps(&maze, maze.grid().cell(at).unwrap()).iter().map(|step| step.2.to_string()).collect()
    };
    assert_eq!(costs((0, 0)), ["1", "1", "7.071068"]);
    assert_eq!(costs((1, 1)), ["1", "1", "1.414214"]);
}

#[test]
fn each_heuristic_measures_a_three_by_four_triangle_its_own_way() {
    let maze = Maze::new(Grid::scatter(4, 5, 0, 0.0).unwrap(), (0, 0), [(3, 4)]).unwrap();
    for (heuristic, expected) in [
        (Heuristic::Manhattan, "7"),
        (Heuristic::Octile, "5.242642"),
        (Heuristic::Euclidean, "5"),
        (Heuristic::Chebyshev, "4"),
        (Heuristic::Zero, "0"),
    ] {
        let maze = maze.clone().with_heuristic(heuristic);
        assert_eq!(maze.heuristic(&maze.start()), decimal(expected));
    }
}

#[test]
fn moves_are_tried_in_the_order_given() {
    let order = [Move::Right, Move::UpLeft, Move::Up];
    let grid = Grid::scatter(3, 3, 0, 0.0).unwrap().with_moves(&order).unwrap();
    let maze = Maze::new(grid.with_diagonals(Diagonals::Clear), (1, 1), []).unwrap();
    assert!(steps(&maze, maze.start()).iter().map(|step| step.0).eq(order));
}

#[test]
fn impossible_grids_and_ends_are_refused() {
    let untouched = |_| unreachable!("the size is checked first");
    assert_eq!(Grid::from_fn(0, 3, untouched).err(), Some(Error::Empty));
    assert!(matches!(Grid::from_fn(usize::MAX, 2, untouched), Err(Error::TooLarge { .. })));
    assert!(matches!(Grid::perfect(10_001, 10_000, 0), Err(Error::TooLarge { .. })));
    assert_eq!(Grid::scatter(2, 2, 0, 20.0).err(), Some(Error::Density(20.0)));
    assert_eq!(Grid::from_fn(1, 1, |_| Tile::Terrain((-1).into())).err(), Some(Error::Cost));
    let distinct = |(_, column)| Tile::Terrain(i32::try_from(column).unwrap().into());
    assert_eq!(Grid::from_fn(1, 65_001, distinct).err(), Some(Error::TooManyTerrains));

    let walled = || Grid::scatter(2, 2, 0, 1.0).unwrap();
    let twice = walled().with_moves(&[Move::Up, Move::Up]);
    assert_eq!(twice.err(), Some(Error::RepeatedMove(Move::Up)));
    assert_eq!(Maze::new(walled(), (0, 1), []).err(), Some(Error::Wall((0, 1))));
    assert!(matches!(Maze::new(walled(), (0, 0), [(0, 2)]), Err(Error::Outside { .. })));
}

#[test]
fn a_map_reads_the_same_with_any_line_ends() {
    let map = "type octile\nheight 2\nwidth 4\nmap\n.@GT\nSOW.\n";
    for text in [map.to_owned(), map.replace('\n', "\r\n"), map.trim_end().to_owned()] {
        assert_eq!(drawn(&Grid::from_map(&text).unwrap()), [".#.#", ".#.."]);
    }
}

#[test]
fn a_scenario_gives_x_before_y_and_a_path_from_another_machine() {
    let text =
        "version 1.0\r\n3\tC:\\my maps\\old town.map\t40\t30\t1\t2\t3\t4\t2.82842712\r\n\r\n";
    let [scenario] = &Scenario::read_all(text).unwrap()[..] else { panic!("one query") };
    assert_eq!((scenario.map(), scenario.size()), ("old town.map", (30, 40)));
    assert_eq!((scenario.start(), scenario.goal()), ((2, 1), (4, 3)));
    assert_eq!(scenario.length(), decimal("2.828427"));
}
