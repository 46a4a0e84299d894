//! The JSON reports and traces of the specs in `problems/` are those of the first release.
//!
//! `released.txt` holds what the release gave. Each entry is a command, followed by a line for each
//! key that the command printed. A key that the release did not print is not compared, because
//! keys may be added. docs/development.md says how to record the file again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use itertools::Itertools;
use serde_json::value::RawValue;

use crate::support::root;

const RELEASE: &str = "b1826ff";

/// A value whose text is longer than this is stored as its length and a digest.
const LONGEST_VALUE: usize = 72;

/// The text of each value, by the path of its key, such as `counts.visited` or `steps[].state`.
type Values = BTreeMap<String, String>;

#[test]
fn every_released_spec_gives_the_released_report_and_trace() {
    let file = root().join("crates/statewalk/tests/commands/released.txt");
    let current = Path::new(env!("CARGO_BIN_EXE_statewalk"));
    if let Some(release) = env::var_os("RECORD_RELEASE").map(PathBuf::from) {
        assert!(fs::read(&release).unwrap() != fs::read(current).unwrap(), "not the release");
        fs::write(&file, record(&release)).unwrap();
    }

    let recorded = fs::read_to_string(file).unwrap().replace("\r\n", "\n");
    let entries = recorded.split("\n$ ").skip(1).collect_vec();
    assert_eq!(entries.len(), 2 * 99 + 1, "the release had 99 specs and one set of scenarios");
    let differences: Vec<_> = entries.iter().flat_map(|it| differences(current, it)).collect();
    assert!(
        differences.is_empty(),
        "{} differences from the release. The first are:\n\n{}",
        differences.len(),
        differences.iter().take(20).join("\n")
    );
}

/// Runs the command of one entry, and describes each value that is not the recorded one.
fn differences(program: &Path, entry: &str) -> Vec<String> {
    let (arguments, recorded) = entry.split_once('\n').unwrap();
    let searches = match run(program, arguments) {
        Ok(searches) => searches,
        Err(error) => return vec![format!("statewalk {arguments}\n  no longer runs: {error}")],
    };
    let parts = recorded.split("\n-\n").collect_vec();
    if parts.len() != searches.len() {
        let (released, now) = (parts.len(), searches.len());
        return vec![format!("statewalk {arguments}\n  gave {released} reports, and now {now}")];
    }
    let mut differences = Vec::new();
    for (number, (part, values)) in (1..).zip(parts.into_iter().zip(searches)) {
        for (key, released) in part.lines().map(|line| line.split_once(' ').unwrap()) {
            let now = values.get(key).map_or("nothing", String::as_str);
            let short = shortened(now);
            if short != released {
                // A digest says nothing to a reader, so the start of a long value is shown too.
                let start = if short == now { String::new() } else { format!(", from {now:.160}") };
                differences.push(format!(
                    "statewalk {arguments}\n  search {number}, key `{key}`\n  \
                     released: {released}\n  now:      {short}{start}"
                ));
            }
        }
    }
    differences
}

/// The entries for the specs that the release had.
fn record(program: &Path) -> String {
    let mut git = Command::new("git");
    git.args(["ls-tree", "-r", "--name-only", RELEASE, "problems"]).current_dir(root());
    let files = String::from_utf8(git.output().unwrap().stdout).unwrap();
    let mut lines = vec![format!("Recorded from commit {RELEASE} by released.rs. Do not edit.")];
    for arguments in files.lines().flat_map(commands) {
        let part = |values: &Values| {
            values.iter().map(|(key, text)| format!("{key} {}", shortened(text))).join("\n")
        };
        let searches = run(program, &arguments).unwrap();
        lines.push(format!("$ {arguments}\n{}", searches.iter().map(part).join("\n-\n")));
    }
    lines.join("\n") + "\n"
}

/// The commands to record for a file. A report covers the whole run, but a trace is cut short.
fn commands(file: &str) -> Vec<String> {
    let solve = format!("solve {file}");
    match file.rsplit_once('.') {
        // A set of scenarios has no trace.
        Some((_, "scen")) => vec![solve],
        Some((_, "toml" | "txt")) => {
            // Games take no limit on visits, and a spec's own limit must stay in force.
            let text = fs::read_to_string(root().join(file)).unwrap();
            let is_left_alone = file.starts_with("problems/games/") || text.contains("max_visits");
            let limit = if is_left_alone { "" } else { " --max-visits 2000" };
            vec![solve, format!("trace {file} --steps 60{limit}")]
        }
        _ => Vec::new(),
    }
}

/// The values of each search's report, with the exit code, or the error if there is no report.
fn run(program: &Path, arguments: &str) -> Result<Vec<Values>, String> {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).args(["--format", "json"]).current_dir(root());
    let output = command.output().unwrap();
    if output.stdout.is_empty() {
        return Err(String::from_utf8_lossy(&output.stderr).into_owned());
    }
    let report = |line| {
        let mut values = values("", serde_json::from_str(line).unwrap());
        values.insert("(exit)".to_owned(), output.status.code().unwrap().to_string());
        values
    };
    Ok(str::from_utf8(&output.stdout).unwrap().lines().map(report).collect())
}

/// Takes JSON apart by key. Numbers stay text, so that all of their digits are compared.
fn values(path: &str, json: &RawValue) -> Values {
    let one = |text: String| Values::from([(path.to_owned(), text)]);
    let text = json.get();
    // The time and the wording of messages may change. Their presence and number may not.
    if ["seconds", "steps[].children[].reason"].contains(&path) {
        return one("*".to_owned());
    }
    if path == "warnings" {
        return one(serde_json::from_str::<Vec<String>>(text).unwrap().len().to_string());
    }
    if text.starts_with('{') {
        let object: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap();
        let dot = if path.is_empty() { "" } else { "." };
        return object
            .iter()
            .flat_map(|(key, it)| values(&format!("{path}{dot}{key}"), it))
            .collect();
    }
    if !text.starts_with('[') {
        return one(text.to_owned());
    }
    let item_path = format!("{path}[]");
    if !text.contains('{') {
        return Values::from([(item_path, text.to_owned())]);
    }
    // A list of objects becomes one list for each key, with `_` where an item lacks the key.
    let items: Vec<&RawValue> = serde_json::from_str(text).unwrap();
    let items = items.into_iter().map(|item| values(&item_path, item)).collect_vec();
    let keys: BTreeSet<_> = items.iter().flat_map(Values::keys).collect();
    let list = |key: &String| {
        let mut texts = items.iter().map(|item| item.get(key).map_or("_", String::as_str));
        (key.clone(), format!("[{}]", texts.join(",")))
    };
    keys.into_iter().map(list).collect()
}

/// The text itself, or its length and its 64-bit FNV-1a hash.
fn shortened(text: &str) -> String {
    if text.len() <= LONGEST_VALUE {
        return text.to_owned();
    }
    let add = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{} bytes #{:016x}", text.len(), text.bytes().fold(0xcbf2_9ce4_8422_2325, add))
}
