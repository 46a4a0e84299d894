//! `explain`: finds the searches that produce a given run.

use clap::{ArgGroup, Args};
use itertools::Itertools;
use search_spec::{Error, Question, Registry, algorithm_named};

use crate::console::{Console, TextOrJson};
use crate::exit::Exit;
use crate::input::{Input, Loaded};
use crate::watchdog::Watchdog;

const EXAMPLES: &str = "\
Examples:
  statewalk explain graph.toml --visited \"S, A, C, D, G\"
  statewalk explain romania.toml --algorithm astar --expanded \"Arad -> Sibiu -> Fagaras -> ...\"
  statewalk explain maze.txt -a dfs,bfs,greedy,astar --path \"(0,0) (0,1) (1,1)\" --visited-set \"(1,0)\"

Separate the items of a list with commas, arrows or spaces. To give only the first items, end the
list with `...`.";

/// Find the algorithms and conventions that give your order, path or shaded cells
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("run").required(true).multiple(true))]
#[command(mut_arg("algorithm", |flag| flag.help("Algorithms to try, separated by commas")))]
pub(super) struct Explain {
    /// The states in the order in which they were taken from OPEN and visited
    #[arg(long, value_name = "LIST", group = "run", allow_hyphen_values = true)]
    visited: Option<String>,

    /// The states in the order in which they were expanded (the goal is not expanded)
    #[arg(long, value_name = "LIST", group = "run", allow_hyphen_values = true)]
    expanded: Option<String>,

    /// The path that was found, from the start to the goal
    #[arg(long, value_name = "LIST", group = "run", allow_hyphen_values = true)]
    path: Option<String>,

    /// The visited states in any order; the path, the start and the goal are added
    #[arg(
        long,
        alias = "visited_set",
        value_name = "LIST",
        group = "run",
        allow_hyphen_values = true
    )]
    visited_set: Option<String>,

    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: TextOrJson,

    #[command(flatten)]
    input: Input,
}

impl Explain {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        let Input { spec, overrides } = &self.input;
        let mut spec = overrides.read_chosen(spec, registry, console)?;
        let flags = || overrides.search.pairs();
        let named = overrides.search.algorithm().into_iter().flat_map(|list| list.split(','));
        let algorithms: Vec<_> = named.map(algorithm_named).try_collect()?;
        // Alone, --algorithm narrows the question. With conventions, it begins a new search.
        let is_new_search = overrides.search.has_other_keys() && algorithms.len() == 1;
        spec.override_searches(flags().filter(|(key, _)| is_new_search || *key != "algorithm"));

        let asks_about_all = algorithms.is_empty();
        let loaded = Loaded::new(spec, console)?;
        let found = loaded.spec.explain(&loaded.instance, &self.question().among(algorithms))?;
        let _watchdog = Watchdog::formatting(&loaded.searches, console);
        console.warn(&found.warnings);
        match self.format {
            TextOrJson::Json => console.json(&found)?,
            TextOrJson::Text => {
                let mut page = search_view::explanation(&found);
                if asks_about_all && !found.matches.is_empty() && found.ruled_out.len() > 1 {
                    page.paragraph(
                        "Name an algorithm with --algorithm to see why it does not match.",
                    );
                }
                console.show(&page)?;
            }
        }
        Ok(Exit::of(found.stopped, !found.matches.is_empty()))
    }

    fn question(&self) -> Question {
        let question = self.visited.iter().fold(Question::new(), Question::visited);
        let question = self.expanded.iter().fold(question, Question::expanded);
        let question = self.path.iter().fold(question, Question::path);
        self.visited_set.iter().fold(question, Question::visited_set)
    }
}
