//! `check`: compares specs with their `expect`, and sets of queries with their known costs.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use clap::{Args, ValueHint};
use itertools::Itertools;
use search_spec::internal::{cores, in_order, search_number};
use search_spec::{Error, Registry, SearchSpec, Spec, Verdict};
use search_view::internal::left_to_right;
use search_view::{Format, printable};
use serde_json::{Value, json};

use super::answers;
use super::folder::{File, files_in};
use crate::console::{Console, TableFormat};
use crate::exit::Exit;
use crate::input::{Loaded, Overrides};
use crate::interrupt;
use crate::output_file::STANDARD_STREAM;

const EXAMPLES: &str = "\
Examples:
  statewalk check problems
  statewalk check first.toml second.toml --format json
  statewalk check arena.map.scen
  statewalk check exercise.toml --answers class.csv -o marks.csv";

/// Compare specs with their `expect`, and scenario sets with their published lengths
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Check {
    /// Specs, folders of them, or `-` for standard input
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// Mark the answers in this file. It needs a column of names, and columns such as `visited`, `path` and `cost`
    #[arg(long, value_name = "FILE.csv", value_hint = ValueHint::FilePath)]
    answers: Option<PathBuf>,

    /// How to print the results. Formats other than text and json need --answers
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: TableFormat,

    #[command(flatten)]
    overrides: Overrides,
}

/// What became of one run, or of a spec that could not be run.
enum Finding {
    Compared(Box<Verdict>),
    /// The search has no `expect`.
    Skipped,
    /// Ctrl-C came before the search, or all of its queries, had been checked.
    Unfinished,
    Broken(Error),
}

/// The findings of one file, each with its search and that search's number, from 1.
type Findings = Vec<(Option<(usize, SearchSpec)>, Vec<Finding>)>;

#[derive(Clone, Copy, Default)]
struct Totals {
    passed: usize,
    failed: usize,
    skipped: usize,
    exit: Exit,
}

impl Check {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        match (&self.answers, self.paths.as_slice()) {
            (Some(sheet), [spec]) => {
                return answers::mark(spec, sheet, self.format, &self.overrides, registry, console);
            }
            (Some(_), _) => return Err(Error::new("--answers takes one spec")),
            _ if matches!(self.format, TableFormat::Text | TableFormat::Json) => {}
            _ => return Err(Error::new("without --answers, --format must be text or json")),
        }
        let files = self.paths.iter().flat_map(|path| files_in(path, console)).collect_vec();
        files.iter().try_for_each(|file| console.protect(&file.path))?;
        let is_piped = |file: &File| file.path == Path::new(STANDARD_STREAM);
        let read = |file: &File| match &file.error {
            Some(error) => Err(error.clone()),
            None => self.overrides.read(&file.path, registry, console),
        };
        let piped = files.iter().find(|file| is_piped(file)).map(read);
        let spare_cores = cores() / files.len().max(1);
        let check = |file: &File| {
            if interrupt::happened() {
                return (file.path.clone(), Findings::new());
            }
            let spec =
                piped.as_ref().filter(|_| is_piped(file)).map_or_else(|| read(file), Clone::clone);
            (file.path.clone(), findings(spec, spare_cores, console))
        };
        let (mut totals, mut printed) = (Totals::default(), Ok(()));
        in_order(&files, cores(), check, |(path, findings)| {
            totals.add(&findings);
            if printed.is_ok() {
                printed = self.print(&path.display().to_string(), &findings, console);
            }
            ControlFlow::Continue(())
        });
        printed.and_then(|()| self.print_totals(totals, console))?;
        if totals.passed + totals.failed == 0 && !interrupt::happened() {
            return Err(self.nothing_checked(files.len()));
        }
        Ok(totals.exit)
    }

    fn print(&self, file: &str, findings: &Findings, console: &Console) -> Result<(), Error> {
        let mut totals = Totals::default();
        totals.add(findings);
        if self.format == TableFormat::Text && !findings.is_empty() {
            console.print(&format!("{}  {}\n", totals.mark(console), printable(file)))?;
        }
        for (search, of_search) in findings {
            for finding in of_search {
                match (self.format, finding) {
                    (TableFormat::Json, _) => {
                        console.json(&json(file, search.as_ref(), finding))?;
                    }
                    (_, Finding::Compared(verdict)) => {
                        let number = search.as_ref().filter(|_| findings.len() > 1).map(|it| it.0);
                        if let Some(lines) = difference(number, verdict) {
                            console.print(&lines)?;
                            console.warn(&verdict.report.warnings);
                        }
                    }
                    _ => {}
                }
                if let Finding::Broken(error) = finding {
                    console.error(error);
                }
            }
        }
        Ok(())
    }

    fn print_totals(&self, totals: Totals, console: &Console) -> Result<(), Error> {
        let Totals { passed, failed, skipped, .. } = totals;
        let lines = [
            (skipped > 0).then(|| format!("{skipped} skipped (no `expect`)")),
            interrupt::happened().then(|| "interrupted: the rest was not checked".to_owned()),
            Some(format!("{passed} passed, {failed} failed")),
        ];
        let summary = lines.iter().flatten().join("\n");
        if self.format == TableFormat::Json {
            console.note(&summary);
            return Ok(());
        }
        console.print(&format!("{summary}\n"))
    }

    fn nothing_checked(&self, files: usize) -> Error {
        let replaced = self.overrides.search.algorithm().is_some();
        Error::new("nothing was checked").help(match files {
            0 => "no .toml or .scen file was found there",
            _ if replaced => "--algorithm replaces a spec's searches, and their `expect` with them",
            _ => "add a `[search.expect]` table, such as `cost = 418`, or use `solve`",
        })
    }
}

fn findings(spec: Result<Spec, Error>, threads: usize, console: &Console) -> Findings {
    let Loaded { spec, instance, searches, .. } =
        match spec.and_then(|spec| Loaded::new(spec, console)) {
            Ok(loaded) => loaded,
            Err(_) if interrupt::happened() => return Findings::new(),
            Err(error) => return vec![(None, vec![Finding::Broken(error)])],
        };
    // A run that Ctrl-C cut short has neither passed nor failed.
    let was_not_interrupted =
        |it: &Verdict| it.report.status.limit() != Some(search_core::Limit::Interrupt);
    let check = |search: &SearchSpec| match instance.check(search) {
        Ok(verdicts) if verdicts.is_empty() => vec![Finding::Skipped],
        Ok(verdicts) => {
            let verdicts = verdicts.into_iter().filter(was_not_interrupted);
            let compared = verdicts.map(|verdict| Finding::Compared(Box::new(verdict)));
            compared.chain(interrupt::happened().then_some(Finding::Unfinished)).collect()
        }
        Err(error) => vec![Finding::Broken(error)],
    };
    let mut found = Vec::new();
    in_order(&searches, threads, check, |findings| {
        found.push(findings);
        ControlFlow::Continue(())
    });
    (0..).map(|index| search_number(&spec, index)).zip(searches).map(Some).zip(found).collect()
}

/// Which run it was, what differs, and where the expectation is written.
fn difference(number: Option<usize>, verdict: &Verdict) -> Option<String> {
    let (difference, report) = (verdict.difference.as_ref()?, &verdict.report);
    let run = [
        number.map(|number| format!("search {number}")),
        report.name.clone(),
        Some(report.algorithm.to_string()),
        report.query.as_ref().map(|query| format!("query {query}")),
    ];
    let lines = [
        Some(format!("{}: {difference}", run.iter().flatten().join(", "))),
        difference.place.as_ref().map(|place| format!("  at {place}")),
    ];
    Some(
        lines
            .iter()
            .flatten()
            .map(|line| format!("       {}\n", left_to_right(&printable(line))))
            .join(""),
    )
}

fn json(file: &str, search: Option<&(usize, SearchSpec)>, finding: &Finding) -> Value {
    let mut line = json!({ "spec": file });
    if let Some((number, search)) = search {
        line["search"] = json!(number);
        if let Some(name) = search.name() {
            line["name"] = json!(name);
        }
        line["algorithm"] = json!(search.algorithm().name());
    }
    match finding {
        Finding::Unfinished => line["status"] = json!("stopped"),
        Finding::Skipped => line["skipped"] = json!(true),
        Finding::Broken(error) => {
            line["passed"] = json!(false);
            line["error"] = json!(error.message());
        }
        Finding::Compared(verdict) => {
            if let Some(query) = &verdict.report.query {
                line["query"] = json!(query);
            }
            line["passed"] = json!(verdict.difference.is_none());
            if let Some(difference) = &verdict.difference {
                line["difference"] = json!(difference);
            }
            line["status"] = json!(verdict.report.status.name());
            line["seconds"] = json!(verdict.report.seconds);
            line["warnings"] = json!(verdict.report.warnings);
        }
    }
    line
}

impl Totals {
    fn add(&mut self, findings: &Findings) {
        for finding in findings.iter().flat_map(|(_, findings)| findings) {
            let (count, exit) = match finding {
                Finding::Unfinished => (&mut 0, Exit::Interrupted),
                Finding::Skipped => (&mut self.skipped, Exit::Success),
                Finding::Broken(error) => (&mut self.failed, error.into()),
                Finding::Compared(it) if it.difference.is_some() => (&mut self.failed, Exit::No),
                Finding::Compared(_) => (&mut self.passed, Exit::Success),
            };
            *count += 1;
            self.exit = self.exit.max(exit);
        }
    }

    /// The word before a file's name.
    fn mark(self, console: &Console) -> String {
        let (word, style) = match self.exit {
            Exit::Success if self.passed == 0 => ("skip", Style::new().dimmed()),
            Exit::Success => ("ok", AnsiColor::Green.on_default()),
            Exit::No => ("FAIL", AnsiColor::Red.on_default()),
            Exit::Interrupted => ("stop", Style::new().dimmed()),
            _ => ("ERROR", AnsiColor::Red.on_default()),
        };
        match console.text_format() {
            Format::Text { colour: true, .. } => format!("{style}{word:5}{style:#}"),
            _ => format!("{word:5}"),
        }
    }
}
