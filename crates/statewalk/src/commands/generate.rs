//! `generate`: writes variants of an exam question into a folder.

use std::fs;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{ArgAction, Args, ValueEnum, ValueHint, value_parser};
use itertools::Itertools;
use search_core::{Algorithm, Decimal};
use search_exercises::internal::{
    Condition, GameTrees, Graphs, Heuristic, Kind, Mazes, Request, Searches, Unmet, generate,
};
use search_spec::{Amount, Error, Monitor, Registry, Spec, algorithm_named};
use search_view::printable;

use crate::console::Console;
use crate::exit::Exit;
use crate::output_file::{OutputFile, STANDARD_STREAM};
use crate::whole_range::whole_range;

const EXAMPLES: &str = "\
Examples:
  statewalk generate graph --count 30 --seed 2718 --distinct dfs,bfs,ucs,greedy,astar --no-ties -o exam
  statewalk generate maze --count 30 --seed 2718 --rows 4 --columns 6 -o mazes
  statewalk generate game-tree --count 30 --seed 2718 --depth 2 --branching 3 --pruned 2..3 -o trees

Whoever knows the seed and the flags can generate the answers, so keep your seed to yourself.";

const GRAPHS: &str = "Graphs";
const PATHS: &str = "Graphs and mazes";
const MAZES: &str = "Mazes";
const TREES: &str = "Game trees";
const MARKING: &str = "Marking";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Domain {
    Graph,
    Maze,
    GameTree,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum HeuristicFlag {
    Consistent,
    /// Admissible, but not consistent
    Inconsistent,
    Inadmissible,
}

/// Write variants of an exam question, each with its answers
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Generate {
    /// The kind of problem
    #[arg(value_enum, ignore_case = true)]
    domain: Domain,

    /// The folder for 01.toml, 02.toml and so on. It is created if it does not exist
    #[arg(short = 'o', long = "output", value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    folder: PathBuf,

    /// The number of variants
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=5000))]
    count: u16,

    /// Any whole number. One seed always gives the same files
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// The title, to which the number of the variant is added
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Ask one question for each of these algorithms, and give each another order of visits: any
    /// of dfs, bfs, ucs, greedy and astar [default: astar]
    #[arg(long, value_name = "LIST", help_heading = PATHS)]
    distinct: Option<String>,

    /// Let no tie decide a visit of ucs, greedy or astar
    #[arg(long, help_heading = PATHS)]
    no_ties: bool,

    /// The number of nodes, with S and G [default: 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=50), help_heading = GRAPHS)]
    nodes: Option<u8>,

    /// The kind of heuristic [default: consistent]
    #[arg(long, value_name = "KIND", value_enum, ignore_case = true, help_heading = GRAPHS)]
    heuristic: Option<HeuristicFlag>,

    /// Let every edge go both ways
    #[arg(long, help_heading = GRAPHS)]
    undirected: bool,

    /// The number of rows [default: 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=20), help_heading = MAZES)]
    rows: Option<u8>,

    /// The number of columns [default: 6]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=20), help_heading = MAZES)]
    columns: Option<u8>,

    /// The number of moves from the root to a leaf [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..), help_heading = TREES)]
    depth: Option<u8>,

    /// The number of children of each inner node [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..), help_heading = TREES)]
    branching: Option<u8>,

    /// The number of leaves that alpha-beta does not read, with both ends included
    #[arg(long, value_name = "MIN..MAX", value_parser = whole_range::<usize>, help_heading = TREES)]
    pruned: Option<RangeInclusive<usize>>,

    /// What each question asks for, and its points [default: visited=4,path=1,cost=1, or
    /// value=2,pruned=4 for a game tree]
    #[arg(long, value_name = "KEY=N,…", value_delimiter = ',', value_parser = key_and_points, help_heading = MARKING)]
    points: Vec<(String, Decimal)>,

    /// Whether a wrong list earns points for the right items at its start
    #[arg(long, value_name = "BOOL", default_value_t = true, action = ArgAction::Set, help_heading = MARKING)]
    #[arg(num_args = 0..=1, default_missing_value = "true")]
    partial: bool,

    /// The share of the points for an answer that is right under other conventions
    #[arg(long, value_name = "SHARE", default_value = "0.5", value_parser = number, help_heading = MARKING)]
    other_convention: Decimal,
}

fn number(text: &str) -> Result<Decimal, String> {
    text.parse().map(Amount::value).map_err(|error: Error| error.message().to_owned())
}

fn key_and_points(text: &str) -> Result<(String, Decimal), String> {
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphabetic() || "_-".contains(c))
    };
    let pair = text.split_once('=').filter(|(key, _)| key.trim().split('.').all(is_word));
    let (key, points) = pair.ok_or("write a key and its points, as in visited=4")?;
    Ok((key.trim().to_owned(), number(points)?))
}

impl Generate {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        if self.folder == Path::new(STANDARD_STREAM) {
            return Err(Error::new("`generate` writes several files, so -o must name a folder"));
        }
        let request = Request {
            kind: self.kind()?,
            count: self.count.into(),
            seed: self.seed,
            title: self.title.clone(),
            points: self.points.clone(),
            partial: self.partial,
            other_convention: self.other_convention,
        };
        let files = match generate(&request) {
            Ok(files) => files,
            Err(unmet) => {
                console.error(&self.described(&unmet));
                return Ok(Exit::No);
            }
        };
        // The flags for marking are checked as the keys of a spec are.
        let spec = Spec::parse("the generated spec", &files[0].1, registry)?;
        spec.searches(&spec.load(&Monitor::default())?)?;

        self.write(&files, console)?;
        let folder = self.folder.display().to_string();
        let (folder, last) = (printable(&folder), &files[files.len() - 1].0);
        console.note(&match files.len() {
            1 => format!("wrote {last} in {folder}"),
            count => format!("wrote {count} variants in {folder}: 01.toml to {last}"),
        });
        Ok(Exit::Success)
    }

    fn kind(&self) -> Result<Kind, Error> {
        use Domain::{GameTree, Graph, Maze};
        let flags: [(&str, bool, &[Domain]); 10] = [
            ("distinct", self.distinct.is_some(), &[Graph, Maze]),
            ("no-ties", self.no_ties, &[Graph, Maze, GameTree]),
            ("nodes", self.nodes.is_some(), &[Graph]),
            ("heuristic", self.heuristic.is_some(), &[Graph]),
            ("undirected", self.undirected, &[Graph]),
            ("rows", self.rows.is_some(), &[Maze]),
            ("columns", self.columns.is_some(), &[Maze]),
            ("depth", self.depth.is_some(), &[GameTree]),
            ("branching", self.branching.is_some(), &[GameTree]),
            ("pruned", self.pruned.is_some(), &[GameTree]),
        ];
        if let Some((flag, _, domains)) =
            flags.iter().find(|it| it.1 && !it.2.contains(&self.domain))
        {
            let names = domains.iter().filter_map(ValueEnum::to_possible_value);
            let names = names.map(|it| format!("`generate {}`", it.get_name())).join(" and ");
            return Err(Error::new(format!("--{flag} is only for {names}")));
        }
        Ok(match self.domain {
            Graph => Kind::Graph(Graphs {
                nodes: self.nodes.unwrap_or(8).into(),
                directed: !self.undirected,
                heuristic: match self.heuristic {
                    None | Some(HeuristicFlag::Consistent) => Heuristic::Consistent,
                    Some(HeuristicFlag::Inconsistent) => Heuristic::Inconsistent,
                    Some(HeuristicFlag::Inadmissible) => Heuristic::Inadmissible,
                },
                searches: self.searches()?,
            }),
            Maze => Kind::Maze(Mazes {
                rows: self.rows.unwrap_or(4).into(),
                columns: self.columns.unwrap_or(6).into(),
                searches: self.searches()?,
            }),
            GameTree => Kind::GameTree(self.game_trees()?),
        })
    }

    fn searches(&self) -> Result<Searches, Error> {
        let names = self.distinct.as_deref().unwrap_or("astar").split(',');
        let algorithms: Vec<Algorithm> =
            names.map(|it| algorithm_named(it.trim())).try_collect()?;
        if let Some(odd) = algorithms.iter().find(|it| !Searches::ALGORITHMS.contains(it)) {
            return Err(Error::new(format!("--distinct does not take {odd}"))
                .suggest("", Searches::ALGORITHMS.map(Algorithm::name)));
        }
        Ok(Searches { algorithms, no_ties: self.no_ties })
    }

    fn game_trees(&self) -> Result<GameTrees, Error> {
        let depth = u32::from(self.depth.unwrap_or(3));
        let (branching, most) = (usize::from(self.branching.unwrap_or(2)), GameTrees::MOST_LEAVES);
        if branching.checked_pow(depth).is_none_or(|leaves| leaves > most) {
            return Err(Error::new(format!("this tree would have more than {most} leaves"))
                .help("lower --depth or --branching"));
        }
        Ok(GameTrees { depth, branching, pruned: self.pruned.clone() })
    }

    fn described(&self, Unmet { condition, why }: &Unmet) -> Error {
        let larger = match self.domain {
            Domain::Graph => "raise --nodes",
            Domain::Maze => "change --rows or --columns",
            Domain::GameTree => "change --depth or --branching",
        };
        let (flag, advice) = match condition {
            Condition::Solvable => ("a path from S to G".to_owned(), "drop a condition"),
            Condition::Distinct => {
                let names = self.distinct.as_deref().unwrap_or_default();
                (format!("--distinct {names}"), "name fewer algorithms")
            }
            Condition::NoTies => ("--no-ties".to_owned(), "allow ties"),
            Condition::Heuristic => {
                let kind = self.heuristic.and_then(|it| it.to_possible_value());
                let kind = kind.as_ref().map_or("consistent", |it| it.get_name());
                (format!("--heuristic {kind}"), "choose another kind")
            }
            Condition::Pruned => {
                let (least, most) = self.pruned.clone().unwrap_or(0..=0).into_inner();
                (format!("--pruned {least}..{most}"), "widen the range")
            }
            Condition::Count => (format!("--count {}", self.count), "ask for fewer variants"),
        };
        Error::new(format!("cannot meet the condition {flag}: {why}"))
            .help(format!("{larger}, or {advice}"))
    }

    /// An exam that has been handed out cannot be marked without its files, so none is replaced.
    fn write(&self, files: &[(String, String)], console: &Console) -> Result<(), Error> {
        let path = |name: &str| self.folder.join(name);
        let differs = |(name, text): &&(String, String)| {
            path(name).exists()
                && (!path(name).is_file()
                    || fs::read(path(name)).ok().as_deref() != Some(text.as_bytes()))
        };
        if let Some((name, _)) = files.iter().find(differs) {
            let message = format!("{} exists and has other content", path(name).display());
            return Err(Error::new(message).help("give -o a new folder, or delete the old files"));
        }
        let failure =
            |cause| Error::new(format!("cannot write {}: {cause}", self.folder.display()));
        fs::create_dir_all(&self.folder).map_err(failure)?;
        for (name, text) in files.iter().filter(|(name, _)| !path(name).exists()) {
            let mut file = OutputFile::new(&path(name))?;
            file.draft.write_all(text.as_bytes()).map_err(failure)?;
            file.save()?;
        }
        let next = path(&format!("{:02}.toml", files.len() + 1));
        console
            .warn(next.exists().then(|| format!("{} is left from an earlier run", next.display())));
        Ok(())
    }
}
