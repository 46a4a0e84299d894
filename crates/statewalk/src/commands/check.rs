//! `check`: compares specs with their `expect`, and sets of queries with their known costs.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use clap::{Args, ValueHint};
use itertools::Itertools;
use search_core::Limit;
use search_spec::internal::{
    AnalysisVerdict, check_analyses, cores, expects_only_analyses, in_order, search_number,
};
use search_spec::{Difference, Error, Registry, SearchSpec, Spec, Verdict};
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
use crate::watchdog::Watchdog;

const EXAMPLES: &str = "\
Examples:
  statewalk check problems
  statewalk check first.toml second.toml --format json
  statewalk check arena.map.scen
  statewalk check exercise.toml --answers class.csv
  statewalk check exam --answers class.csv -o marks.csv";

/// Compare specs with their `expect`, and scenario sets with their published lengths
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Check {
    /// Specs, folders of them, or `-` for standard input
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// Mark the answers in this file. It needs a column of names, and columns such as `visited` and `cost`, or `a.visited` for the search called a. For a folder, it also needs a column `variant`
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
    Analysed(AnalysisVerdict),
    /// The search has no `expect`.
    Skipped,
    /// Ctrl-C came before the search, or all of its queries, had been checked.
    Unfinished,
    Broken(Error),
}

/// What a finding is about.
enum Subject {
    Spec,
    /// A search, and its number from 1.
    Search(usize, Box<SearchSpec>),
    /// `explore` or `audit`.
    Analysis(&'static str),
}

/// The findings of one file.
type Findings = Vec<(Subject, Vec<Finding>)>;

#[derive(Clone, Copy, Default)]
struct Totals {
    passed: usize,
    failed: usize,
    skipped: usize,
    exit: Exit,
}

impl Check {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        if let Some(sheet) = &self.answers {
            return answers::mark(
                &self.paths,
                sheet,
                self.format,
                &self.overrides,
                registry,
                console,
            );
        }
        if !matches!(self.format, TableFormat::Text | TableFormat::Json) {
            return Err(Error::new("without --answers, --format must be text or json"));
        }
        let files = self.paths.iter().flat_map(|path| files_in(path, console)).collect_vec();
        files.iter().try_for_each(|file| console.protect(&file.path))?;
        let is_piped = |file: &File| file.path == Path::new(STANDARD_STREAM);
        let read = |file: &File| match &file.error {
            Some(error) => Err(error.clone()),
            None => self.overrides.read(&file.path, registry, console),
        };
        let piped = files.iter().find(|file| is_piped(file)).map(read);
        // Each problem may take all of `--max-memory`, so with that flag only one is loaded at a time.
        let workers = if self.overrides.limits().memory().is_some() { 1 } else { cores() };
        let spare_cores = cores() / files.len().clamp(1, workers);
        let check = |file: &File| {
            if interrupt::happened() {
                return (file.path.clone(), Findings::new());
            }
            let spec =
                piped.as_ref().filter(|_| is_piped(file)).map_or_else(|| read(file), Clone::clone);
            (file.path.clone(), findings(spec, spare_cores, console))
        };
        let (mut totals, mut printed) = (Totals::default(), Ok(()));
        in_order(&files, workers, check, |(path, findings)| {
            totals.add(&findings);
            if printed.is_ok() {
                let _watchdog = Watchdog::formatting(&[], console);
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
        let searches = findings.iter().filter(|it| matches!(it.0, Subject::Search(..))).count();
        for (subject, of_subject) in findings {
            for finding in of_subject {
                if self.format == TableFormat::Json {
                    console.json(&json(file, subject, finding))?;
                } else if let Some((difference, warnings)) = finding.difference() {
                    console.print(&lines(&run_name(subject, finding, searches > 1), difference))?;
                    console.warn(warnings);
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
            Err(error) => return vec![(Subject::Spec, vec![Finding::Broken(error)])],
        };
    // A run that Ctrl-C cut short has neither passed nor failed.
    let was_not_interrupted = |it: &Verdict| it.report.status.limit() != Some(Limit::Interrupt);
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
    let checked = if expects_only_analyses(&spec) { &[] } else { searches.as_slice() };
    in_order(checked, threads, check, |findings| {
        found.push(findings);
        ControlFlow::Continue(())
    });
    let analyses =
        check_analyses(&spec, &instance, &searches[0]).into_iter().map(|(name, verdict)| {
            let finding = match verdict {
                Ok(verdict) if verdict.stopped == Some(Limit::Interrupt) => Finding::Unfinished,
                Ok(verdict) => Finding::Analysed(verdict),
                Err(error) => Finding::Broken(error),
            };
            (Subject::Analysis(name), vec![finding])
        });
    let subject = |(index, search)| Subject::Search(search_number(&spec, index), Box::new(search));
    searches.into_iter().enumerate().map(subject).zip(found).chain(analyses).collect()
}

/// Which run it was.
fn run_name(subject: &Subject, finding: &Finding, is_numbered: bool) -> String {
    match (subject, finding) {
        (Subject::Search(number, _), Finding::Compared(verdict)) => {
            let report = &verdict.report;
            let parts = [
                is_numbered.then(|| format!("search {number}")),
                report.name.clone(),
                Some(report.algorithm.to_string()),
                report.query.as_ref().map(|query| format!("query {query}")),
            ];
            parts.iter().flatten().join(", ")
        }
        (Subject::Analysis(name), _) => (*name).to_owned(),
        _ => String::new(),
    }
}

/// What differs in a run, and where the expectation is written.
fn lines(run: &str, difference: &Difference) -> String {
    let lines = [
        Some(format!("{run}: {difference}")),
        difference.place.as_ref().map(|place| format!("  at {place}")),
    ];
    lines
        .iter()
        .flatten()
        .map(|line| format!("       {}\n", left_to_right(&printable(line))))
        .join("")
}

fn json(file: &str, subject: &Subject, finding: &Finding) -> Value {
    let mut line = json!({ "spec": file });
    match subject {
        Subject::Spec => {}
        Subject::Search(number, search) => {
            line["search"] = json!(number);
            if let Some(name) = search.name() {
                line["name"] = json!(name);
            }
            line["algorithm"] = json!(search.algorithm().name());
        }
        Subject::Analysis(name) => line["analysis"] = json!(name),
    }
    let compared = |line: &mut Value| {
        line["passed"] = json!(finding.difference().is_none());
        if let Some((difference, _)) = finding.difference() {
            line["difference"] = json!(difference);
        }
    };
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
            compared(&mut line);
            line["status"] = json!(verdict.report.status.name());
            line["seconds"] = json!(verdict.report.seconds);
            line["warnings"] = json!(verdict.report.warnings);
        }
        Finding::Analysed(verdict) => {
            compared(&mut line);
            line["status"] = json!(verdict.status());
            line["warnings"] = json!(verdict.warnings);
        }
    }
    line
}

impl Finding {
    /// The first difference, if there is one, and the warnings that may explain it.
    fn difference(&self) -> Option<(&Difference, &[String])> {
        match self {
            Self::Compared(it) => Some((it.difference.as_ref()?, &it.report.warnings)),
            Self::Analysed(it) => Some((it.difference.as_ref()?, &it.warnings)),
            Self::Skipped | Self::Unfinished | Self::Broken(_) => None,
        }
    }
}

impl Totals {
    fn add(&mut self, findings: &Findings) {
        for finding in findings.iter().flat_map(|(_, findings)| findings) {
            let (count, exit) = match finding {
                Finding::Unfinished => (&mut 0, Exit::Interrupted),
                Finding::Skipped => (&mut self.skipped, Exit::Success),
                Finding::Broken(error) => (&mut self.failed, error.into()),
                _ if finding.difference().is_some() => (&mut self.failed, Exit::No),
                Finding::Compared(_) | Finding::Analysed(_) => (&mut self.passed, Exit::Success),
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
