//! Damaged input ends in a result or a clear error, never in a panic or an endless run.
//!
//! A mutant is a good sample with a few random edits. `MUTATION_ROUNDS` multiplies their number,
//! and `MUTATION_SEED` chooses other ones. docs/development.md describes the long run.

use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use itertools::Itertools;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64;
use search_core::Algorithm;
use search_spec::{Error, Instance, Keep, Monitor, Question, Source, Spec};

use crate::support::{copy_problems, root};
use Samples::{Files, StringsIn, Texts};

/// Each format's name, its mutants in one round, its samples, and what is done with a mutant's file.
/// Answers and typed lists get fewer mutants, because each wrong one starts many searches.
const FORMATS: &[(&str, u64, Samples, Reader)] = &[
    ("text-mazes", 400, Files("mazes/*.txt"), solve),
    ("drawn-mazes", 400, StringsIn("mazes/*.toml"), solve),
    ("written-mazes", 600, Texts(MAZES), solve),
    ("maps", 400, Files("mazes/*.map"), |map, it| solve(&map.with_extension("map.scen"), it)),
    ("scenarios", 400, Files("mazes/*.scen"), solve),
    ("expressions", 600, StringsIn("puzzles/*.toml"), solve),
    ("levels", 100, Files("puzzles/*.xsb"), |xsb, it| {
        solve(&xsb.with_file_name("sokoban-pushes.toml"), it)
    }),
    ("specs", 600, Files("*.toml"), solve),
    ("edges", 400, Files("graphs/*.csv"), |csv, it| solve(&csv.with_extension("toml"), it)),
    ("edge-lists", 600, Texts(EDGE_LISTS), solve_graph),
    ("matrices", 400, Texts(MATRICES), solve_graph),
    ("dot", 400, Texts(DOT), solve_graph),
    ("dimacs", 200, Texts(&["c roads\np sp 3 3\na 1 2 4\na 2 3 5\na 3 1 1\n"]), solve_graph),
    ("boards", 400, Texts(BOARDS), solve),
    ("answers", 60, Texts(ANSWERS), mark),
    ("typed-names", 30, Texts(NAMES), |list, it| explain("classroom/exercise.toml", list, it)),
    ("typed-cells", 30, Texts(CELLS), |list, it| explain("classroom/exam-maze.toml", list, it)),
];

const MAZES: &[&str] = &[
    "Level one\n3 5\n*****\n*S-E*\n*****\n",
    "# # # #\n# S   #\n# #   #\n# G   #\n",
    ",0,1,2\n0,S,12,2.5\n1,inf,3,G\n",
    "[[1, 0, 1, 1],\n [1, 0, 0, 1],\n [1, 1, 0, 1]]\n",
    "%%%%%\n%P G%\n%o .%\n%%%%%\n",
];
const EDGE_LISTS: &[&str] = &[
    "Source,Target,km,oneway\n1,2.0,\"1,200 m\",yes\n2,3,2 km,no\n",
    "from;to;cost;reverse_cost\n1;2;1h 30m;-1\n2;3;0:45:00;2,5 h\n",
    "# roads\n3 2\n1 2 0.5\n2 3 4\n",
    "1 2 {'weight': 4}\n2 3 {}\n",
    "[('1', '2', 4),\n ('2', '3', 1)]\n",
    "1->2 (4);\n2 -> 3: 1\nEND\n",
];
const MATRICES: &[&str] =
    &[",1,2,3\n1,0,2,-\n2,2,0,3\n3,-,3,0\n", "[[0, 2, 0],\n [2, 0, 3],\n [0, 3, 0]]\n"];
const DOT: &[&str] = &[
    "strict digraph g {\n edge [weight=2]\n 1 -> {2 \"x y\"} -> 3 // roads\n}\n",
    "graph {\n subgraph a { 1:n -- 2 [label=<4>, dir=back] }\n {2, 4} -- 3 /* far */\n}\n",
];
const BOARDS: &[&str] = &[
    "goal: 1 2 3 4 5 6 7 8 0\nstart:\n1 2 3\n4 0 6\n7 5 8\n",
    "1,2,3\n4,,6\n7,5,8\n",
    "# one\n3\n1 2 3\n4 0 6\n7 5 8\n",
    "123\n406\n758\n\n123\n456\n780\n",
    "1  1 0 2 3 4 5 6 7 8  1\n2  3 1 2 0 4 5 6 7 8  1\n",
];
const ANSWERS: &[&str] = &[
    "student,visited,path,cost\ns01,\"S, A, B, C, D, E, G\",S -> A -> D -> E -> G,9\n",
    "\u{feff}Student;Path;Cost\r\ns01;S, A, D, E, G;9\r\ns02;[S A D E G];9.0\r\n",
    "student\texpanded\tlength\ns01\tS A B ...\t4\n",
    "Name,Order of visits,Total cost\nAda,1. S(7) 2. A(7) 3. B: 7,4 + 5 = 9\nTotal,,9\n",
];
const NAMES: &[&str] = &["S, A, B, C, D, E, G", "S -> A -> D ...", "[S A B C]", "'S'; 'B'; 'D'"];
const CELLS: &[&str] = &["(5,1) (4,1) (3,1) (3,2)", "[(5, 1), (4, 1), ...]", "(5,1) → (4,1)"];

/// Text that often matters to a parser, separated by spaces.
const FRAGMENTS: &str = "\n \r\n \r \t \0 \u{a0} \u{feff} \u{301} é 北 😀 → … ... , ; : . \" ' \\ # = \
    ( ) [ ] { } () [] {} - + * / // % ** < == not and if else for in range( len( min( \
    | & ^ <= set( ord( chr( lcm( gcd( format( reachable( distances( .replace( .bit_count() :>3 :02b :{ \
    S G A B @ T W inf nan 1e999 true";
const NUMBERS: &str = "0 1 2 3 7 -1 0.5 0.0000001 255 256 65536 4294967295 4294967296 \
    9223372036854775807 -9223372036854775808 18446744073709551616";

/// After this time a run is cancelled, as by Ctrl-C. It must then end within the second time.
const TIME_TO_RUN: Duration = Duration::from_secs(1);
const TIME_TO_STOP: Duration = Duration::from_mins(1);

type Reader = fn(&Path, &Monitor) -> Result<(), Error>;

/// Where the good samples come from. A pattern names files in `problems/`, and has one `*`.
enum Samples {
    Files(&'static str),
    /// Only the text inside the quotes in `[problem]` is edited, so most mutants are still TOML.
    StringsIn(&'static str),
    Texts(&'static [&'static str]),
}

struct Sample {
    file: PathBuf,
    text: String,
    editable: Range<usize>,
}

#[test]
fn every_mutant_ends_in_a_result_or_a_clear_error() {
    let setting = |name, default| env::var(name).map_or(default, |it| it.parse().expect(name));
    let (rounds, seed): (u64, u64) = (setting("MUTATION_ROUNDS", 1), setting("MUTATION_SEED", 1));
    // The folder stays after the test, so the last mutant can be found even after a crash.
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mutation-{seed}"));
    fs::remove_dir_all(&folder).ok();
    let files = copy_problems(&folder);

    let mut failures = Vec::new();
    for (name, mutants, samples, reader) in FORMATS {
        let mutants = mutants * rounds;
        let samples = samples.collect(&folder.join("problems"), &files);
        assert!(!samples.is_empty(), "{name} has no samples");
        let (mut random, mut accepted) = (Random(Pcg64::seed_from_u64(seed)), 0);
        let start = Instant::now();
        for number in 0..mutants {
            let sample = random.pick(&samples);
            let mutant = random.mutate(sample);
            fs::write(&sample.file, &mutant).unwrap();
            match judge(*reader, &sample.file) {
                Ok(is_accepted) => accepted += u64::from(is_accepted),
                Err(failure) => {
                    let kept = folder.join(format!("{name}-{number}"));
                    fs::write(&kept, mutant).unwrap();
                    let (kept, original) = (kept.display(), sample.file.display());
                    failures.push(format!("{kept}, in place of {original}: {failure}"));
                }
            }
            fs::write(&sample.file, &sample.text).unwrap();
        }
        println!(
            "{name}: {accepted} of {mutants} mutants were accepted, in {:.1?}",
            start.elapsed()
        );
        // If nearly all are refused, the code behind the parser is not tested. If none are, the
        // mutants do not reach the parser.
        if accepted < mutants / 20 || accepted == mutants {
            failures.push(format!("{name}: {accepted} of {mutants} mutants were accepted"));
        }
    }
    let first = failures.iter().take(20).join("\n\n");
    assert!(failures.is_empty(), "{} failures. The first are:\n\n{first}", failures.len());
}

/// Whether the file was accepted, or else what is wrong with the way in which the run ended.
fn judge(reader: Reader, file: &Path) -> Result<bool, String> {
    let cancel = Arc::new(AtomicBool::new(false));
    let (file, monitor) = (file.to_owned(), Monitor::default().cancel(Arc::clone(&cancel)));
    let (sender, receiver) = mpsc::channel();
    let work = move || {
        let ending = match reader(&file, &monitor) {
            Ok(()) => Ok(true),
            Err(error) if is_clear(&error) => Ok(false),
            Err(error) => Err(format!("the error is not clear:\n{error}")),
        };
        sender.send(ending).ok();
    };
    // The stack is as large as the command's main thread has on Linux.
    thread::Builder::new().stack_size(8 << 20).spawn(work).unwrap();
    let ending = receiver.recv_timeout(TIME_TO_RUN).or_else(|_| {
        cancel.store(true, Ordering::Relaxed);
        receiver.recv_timeout(TIME_TO_STOP)
    });
    ending.unwrap_or_else(|reason| match reason {
        RecvTimeoutError::Disconnected => Err("it panicked".to_owned()),
        RecvTimeoutError::Timeout => Err("it did not end when it was cancelled".to_owned()),
    })
}

/// A clear error has a message and shows no Rust value. It points at the mistake, quotes it, or
/// says what to do.
fn is_clear(error: &Error) -> bool {
    let shown = error.to_string();
    !error.message().trim().is_empty()
        && (error.position().is_some()
            || error.message().contains('`')
            || !error.advice().is_empty())
        && !["Some(", "Err(", "Error {", "Error("].iter().any(|it| shown.contains(it))
}

fn load(file: &Path, monitor: &Monitor) -> Result<(Spec, Instance), Error> {
    let mut spec = Spec::read(file, &statewalk::registry())?;
    let instance = spec.load(monitor)?;
    let limit = if instance.is_game() { ("max_seconds", "0.05") } else { ("max_visits", "50") };
    spec.override_searches([limit, ("max_memory", "64MiB")]);
    Ok((spec, instance))
}

fn solve(file: &Path, monitor: &Monitor) -> Result<(), Error> {
    let (spec, instance) = load(file, monitor)?;
    for search in spec.searches(&instance)? {
        // A search that is watched runs in another loop than one that is not.
        for keep in [Keep::PATH, Keep::steps(0..3)] {
            instance.run_each(&search, &keep, |_| ControlFlow::Continue(()))?;
        }
    }
    Ok(())
}

fn solve_graph(file: &Path, monitor: &Monitor) -> Result<(), Error> {
    let spec = file.with_extension("toml");
    let keys = "file = 'typed', directed = true, start = 1, goal = 2";
    fs::write(&spec, format!("domain = 'graph'\nproblem = {{ {keys} }}")).unwrap();
    solve(&spec, monitor)
}

fn mark(answers: &Path, monitor: &Monitor) -> Result<(), Error> {
    let (spec, instance) = load(&root().join("problems/classroom/exercise.toml"), monitor)?;
    let marks = spec.mark(&instance, &spec.searches(&instance)?[0], &Source::read(answers)?)?;
    // A row that cannot be read does not refuse the sheet, but its error must be clear too.
    marks.marks.into_iter().filter_map(|it| it.error).find(|it| !is_clear(it)).map_or(Ok(()), Err)
}

fn explain(spec: &str, list: &Path, monitor: &Monitor) -> Result<(), Error> {
    let (spec, instance) = load(&root().join("problems").join(spec), monitor)?;
    let list = String::from_utf8_lossy(&fs::read(list).unwrap()).into_owned();
    spec.explain(&instance, &Question::new().visited(list).among([Algorithm::Bfs])).map(drop)
}

impl Samples {
    fn collect(&self, problems: &Path, files: &[PathBuf]) -> Vec<Sample> {
        let whole = |file, text: String| Sample { file, editable: 0..text.len(), text };
        let matching = |pattern: &'static str| {
            let (folder, ending) = pattern.split_once('*').unwrap();
            let files = files.iter().filter(move |file| {
                file.starts_with(problems.join(folder)) && file.to_str().unwrap().ends_with(ending)
            });
            files.map(|file| whole(file.clone(), fs::read_to_string(file).unwrap()))
        };
        match self {
            Files(pattern) => matching(pattern).collect(),
            StringsIn(pattern) => matching(pattern).flat_map(|it| strings(&it)).collect(),
            Texts(texts) => {
                texts.iter().map(|&text| whole(problems.join("typed"), text.to_owned())).collect()
            }
        }
    }
}

/// One sample for each string in double quotes between `[problem]` and the searches.
fn strings(Sample { file, text, .. }: &Sample) -> Vec<Sample> {
    let problem = text.find("[problem").unwrap()..text.find("[search").unwrap_or(text.len());
    let quotes = text.match_indices('"').map(|(at, _)| at).filter(|at| problem.contains(at));
    let insides = quotes.tuples().map(|(open, close)| open + 1..close).filter(|it| !it.is_empty());
    insides.map(|editable| Sample { file: file.clone(), text: text.clone(), editable }).collect()
}

struct Random(Pcg64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    fn word(&mut self, words: &str) -> Vec<u8> {
        self.pick(&words.split(' ').collect_vec()).as_bytes().to_vec()
    }

    fn mutate(&mut self, Sample { text, editable, .. }: &Sample) -> Vec<u8> {
        let text = text.as_bytes();
        let mut part = text[editable.clone()].to_vec();
        for _ in 0..*self.pick(&[1, 1, 1, 2, 4]) {
            self.edit(&mut part);
        }
        [&text[..editable.start], &part, &text[editable.end..]].concat()
    }

    /// Replaces a few bytes, a number, a line or the rest of the text.
    fn edit(&mut self, text: &mut Vec<u8>) {
        let at = self.below(text.len() + 1);
        let few = at..text.len().min(at + 1 + self.below(4));
        let elsewhere = self.below(text.len() + 1);
        let line = run_around(text, at, |byte| byte != b'\n');
        let digit = (at..text.len()).find(|&at| text[at].is_ascii_digit()).unwrap_or(at);
        let (old, new) = match self.below(16) {
            0 => (few, Vec::new()),
            1 => (few, self.word(FRAGMENTS)),
            2 | 3 => (at..at, self.word(FRAGMENTS)),
            4 => (at..at, vec![b' ']),
            5 => (at..text.len().min(at + 1), vec![self.0.next_u32().to_le_bytes()[0]]),
            6 => (few.clone(), text[elsewhere..].iter().take(few.len()).copied().collect()),
            7 => (run_around(text, digit, |byte| byte.is_ascii_digit()), self.word(NUMBERS)),
            8 => (at..at, text[few].repeat(*self.pick(&[1, 2, 300]))),
            9 => (line.start..text.len().min(line.end + 1), Vec::new()),
            10 => (line.start..line.start, [&text[line], b"\n"].concat()),
            11 => (at..text.len(), Vec::new()),
            // These two keep the length of a line, so they most often leave the text valid.
            12 | 13 => (digit..text.len().min(digit + 1), vec![*self.pick(b"0123456789")]),
            _ => (at..text.len().min(at + 1), text[few].last().copied().into_iter().collect()),
        };
        text.splice(old, new);
    }
}

/// The longest range around a position whose bytes all pass the test.
fn run_around(text: &[u8], at: usize, passes: impl Fn(u8) -> bool) -> Range<usize> {
    let before = text[..at].iter().rev().take_while(|&&byte| passes(byte)).count();
    at - before..at + text[at..].iter().take_while(|&&byte| passes(byte)).count()
}
