//! The workloads on the 2×2×2 cube, with one corner held still: 7! × 3⁶ = 3,674,160 states.
//!
//! A move is a quarter turn either way, or a half turn, of the upper, right or front face. No state
//! is more than 11 moves from the solved one. Each move's inverse is a move, so `successors` also
//! gives the predecessors.

use rand_core::RngCore;
use rand_pcg::Pcg32;
use search_core::problem;

use crate::Result;
use crate::measure::{Sample, Side};

/// One byte for each of the seven places: the corner that is there, plus 8 × its twist.
type Cube = u64;

const SOLVED: Cube = u64::from_le_bytes([0, 1, 2, 3, 4, 5, 6, 0]);
const STATES: u64 = 3_674_160;

/// For a clockwise quarter turn of each face: a cycle of places, where each takes its corner from the
/// next, and the twist that the corner gains there. The places are URF, UFL, ULB, UBR, DFR, DLF and DRB.
const FACES: [([usize; 4], [u8; 4]); 3] =
    [([0, 3, 2, 1], [0, 0, 0, 0]), ([0, 4, 6, 3], [2, 1, 2, 1]), ([0, 1, 5, 4], [1, 2, 1, 2])];

#[inline(always)]
fn turn(cube: Cube, face: usize) -> Cube {
    let (places, twists) = FACES[face];
    let mut turned = cube;
    for (step, (place, twist)) in places.into_iter().zip(twists).enumerate() {
        let corner = (cube >> (8 * places[(step + 1) % 4]) & 0xFF) + 8 * u64::from(twist);
        let corner = if corner >= 24 { corner - 24 } else { corner };
        turned = turned & !(0xFF << (8 * place)) | corner << (8 * place);
    }
    turned
}

/// The cube after each of the nine moves.
#[inline]
fn successors(cube: Cube) -> [Cube; 9] {
    let mut children = [cube; 9];
    for face in 0..3 {
        let mut turned = cube;
        for child in &mut children[3 * face..][..3] {
            turned = turn(turned, face);
            *child = turned;
        }
    }
    children
}

/// The distance of every state from the solved one. The answer is their number and the sum of the distances.
pub(crate) fn distances(side: Side) -> Result<Sample> {
    let moves = |&cube: &Cube| successors(cube).map(|child| (child, 1_u32));
    let sample = Sample::of(|| {
        Ok(match side {
            Side::Ours => {
                let table = search_core::distances(&problem(SOLVED, moves, |_| false))?;
                vec![table.len() as u64, table.iter().map(|(_, cost)| u64::from(cost)).sum()]
            }
            Side::Peer => {
                // This table leaves out the start.
                let table = pathfinding::prelude::dijkstra_all(&SOLVED, moves);
                vec![table.len() as u64 + 1, table.values().map(|&(_, cost)| u64::from(cost)).sum()]
            }
        })
    })?;
    if sample.answer[0] == STATES {
        Ok(sample.holding(STATES))
    } else {
        Err("states are missing".into())
    }
}

/// Solves 200 scrambled cubes from both ends. The answer is the lengths.
pub(crate) fn both_ends(side: Side) -> Result<Sample> {
    let mut random = Pcg32::new(1, 0);
    let mut scramble =
        || (0..100).fold(SOLVED, |cube, _| successors(cube)[random.next_u32() as usize % 9]);
    let cubes: Vec<_> = (0..200).map(|_| scramble()).collect();
    let moves = |&cube: &Cube| successors(cube);
    let solve = |cube: &Cube| {
        let length = match side {
            Side::Ours => {
                search_core::bfs_bidirectional(*cube, SOLVED, moves, moves)?.map(|path| path.cost())
            }
            Side::Peer => pathfinding::prelude::bfs_bidirectional(cube, &SOLVED, moves, moves)
                .map(|path| path.len() - 1),
        };
        Ok(length.ok_or("a cube has no solution")? as u64)
    };
    Sample::of(|| cubes.iter().map(solve).collect())
}
