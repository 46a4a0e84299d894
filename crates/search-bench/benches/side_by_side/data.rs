//! Korf's boards and the Moving AI maps, from a folder outside the repository.

use std::fs;
use std::path::{Path, PathBuf};

use domain_maze::{Grid, Scenario};
use domain_tiles::{Board, Move, Tiles};
use itertools::Itertools;

use crate::Result;

pub(crate) struct Data {
    folder: PathBuf,
}

/// One of the hundred 15-puzzles in Korf's "Depth-first iterative-deepening" (1985).
pub(crate) struct KorfBoard {
    pub(crate) id: u32,
    pub(crate) puzzle: Tiles,
    pub(crate) optimal: u64,
    /// The nodes that IDA* with the Manhattan distance generates for it.
    pub(crate) nodes: f64,
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()).into())
}

impl Data {
    pub(crate) fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned() }
    }

    /// The boards, easiest first.
    pub(crate) fn korf_boards(&self) -> Result<Vec<KorfBoard>> {
        let board = |tiles: &[u8]| Board::new(&tiles.chunks(4).collect_vec());
        let goal = board(&(0..16).collect_vec())?;
        let mut boards = Vec::new();
        for line in read(&self.folder.join("korf100.tsv"))?.lines().skip(1) {
            let (id, tiles, _, optimal, nodes) = line
                .split('\t')
                .collect_tuple()
                .ok_or("korf100.tsv needs the columns id, tiles, manhattan, optimal and nodes")?;
            let tiles: Vec<u8> = tiles.split(' ').map(str::parse).try_collect()?;
            // In Korf's order of moves, for which the numbers of nodes hold.
            let moves = [Move::Up, Move::Left, Move::Right, Move::Down];
            let puzzle = Tiles::new(&board(&tiles)?, &goal)?.with_moves(&moves)?;
            boards.push(KorfBoard {
                id: id.parse()?,
                puzzle,
                optimal: optimal.parse()?,
                nodes: nodes.parse()?,
            });
        }
        boards.sort_by(|one, other| one.nodes.total_cmp(&other.nodes));
        Ok(boards)
    }

    /// The spec of a puzzle in `rules`. Its folder is beside the folder of the data.
    pub(crate) fn puzzle(&self, name: &str) -> Result<String> {
        read(&self.folder.join(format!("../conformance/puzzles/{name}.toml")))
    }

    pub(crate) fn scenario_file(&self, map: &str) -> PathBuf {
        self.folder.join(format!("movingai/{map}.map.scen"))
    }

    /// Each map with its scenarios.
    pub(crate) fn maps(&self) -> Result<Vec<(Grid, Vec<Scenario>)>> {
        let files: Vec<_> = fs::read_dir(self.folder.join("movingai"))?.try_collect()?;
        let paths = files.iter().map(fs::DirEntry::path).sorted();
        paths
            .filter(|path| path.extension().is_some_and(|extension| extension == "scen"))
            .map(|path| {
                let grid = Grid::from_map(&read(&path.with_extension(""))?)?;
                Ok((grid, Scenario::read_all(&read(&path)?)?))
            })
            .collect()
    }
}
