//! Runs each workload beside its peer, and prints the ratios of the medians.
//!
//! Every round of every side is a process of its own, so that neither inherits the other's heap or
//! a pattern database, and each has a peak memory of its own.

mod cube;
mod data;
mod graphs;
mod growth;
mod mazes;
mod measure;
mod peer;
mod puzzles;
mod threads;
mod workloads;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};

use clap::{Parser, ValueEnum};
use itertools::Itertools;

use data::Data;
use measure::{Sample, Side};
use workloads::{WORKLOADS, Workload};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// statewalk beside pathfinding and petgraph.
#[derive(Parser)]
struct Options {
    /// Run only the workloads whose names begin so, as in W1 or W0-maze
    names: Vec<String>,
    /// How many times each side runs
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// The folder that holds korf100.tsv and movingai/
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data"))]
    data: PathBuf,
    /// Run one side of one workload once, as for a profiler
    #[arg(long)]
    side: Option<Side>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let result = match options.side {
        Some(side) => run_one_side(&options, side),
        None => compare_all(&options),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run_one_side(options: &Options, side: Side) -> Result<()> {
    let workload = WORKLOADS.iter().find(|workload| options.names == [workload.name]);
    let workload = workload.ok_or("--side needs the whole name of one workload")?;
    println!("{}", serde_json::to_string(&(workload.run)(&Data::new(&options.data), side)?)?);
    Ok(())
}

fn compare_all(options: &Options) -> Result<()> {
    let is_chosen = |workload: &&Workload| {
        let begins = |name: &String| workload.name.starts_with(name);
        options.names.is_empty() || options.names.iter().any(begins)
    };
    let chosen = WORKLOADS.iter().filter(is_chosen).collect_vec();
    if chosen.is_empty() {
        let names = WORKLOADS.iter().map(|workload| workload.name).join(", ");
        return Err(format!("no such workload; there are {names}").into());
    }
    println!(
        "{:<14} {:<12} {:>8} {:>8} {:>6} {:>7}  {:>8} {:>8} {:>6} {:>7}",
        "workload",
        "peer",
        "ours s",
        "peer s",
        "ratio",
        "target",
        "ours MiB",
        "peer MiB",
        "ratio",
        "B/state"
    );
    for workload in chosen {
        if workload.needs_data && !options.data.is_dir() {
            println!(
                "{:<14} skipped: name the folder of its boards or maps with --data",
                workload.name
            );
        } else {
            compare(options, workload)?;
        }
    }
    Ok(())
}

fn compare(options: &Options, workload: &Workload) -> Result<()> {
    let (mut ours, mut peers) = (Vec::new(), Vec::new());
    for round in 1..=options.rounds {
        if std::io::stderr().is_terminal() {
            eprint!("{}: round {round}\r", workload.name);
        }
        let our = sample(options, workload, Side::Ours)?;
        let peer = sample(options, workload, Side::Peer)?;
        if workload.has_one_answer {
            our.check_against(&peer).map_err(|error| format!("{}: {error}", workload.name))?;
        }
        ours.push(our);
        peers.push(peer);
    }
    let seconds = [&ours, &peers].map(|samples| median(samples, |sample| sample.seconds));
    let mib =
        [&ours, &peers].map(|samples| median(samples, |sample| sample.bytes) / 1024.0 / 1024.0);
    let per_state = ours[0].states.map(|states| median(&ours, |sample| sample.bytes) / states);
    let ratio = seconds[0] / seconds[1];
    let target =
        if workload.target.is_finite() { workload.target.to_string() } else { String::new() };
    print!(
        "{:<14} {:<12} {:>8.3} {:>8.3} {ratio:>6.3} {target:>7}",
        workload.name, workload.peer, seconds[0], seconds[1]
    );
    if let Some(per_state) = per_state.filter(|&bytes| bytes > 0.0 && bytes.is_finite()) {
        print!("  {:>8.1} {:>8.1} {:>6.2} {per_state:>7.1}", mib[0], mib[1], mib[0] / mib[1]);
    }
    println!("{}", if ratio > workload.target { "  MISSED" } else { "" });
    Ok(())
}

fn sample(options: &Options, workload: &Workload, side: Side) -> Result<Sample> {
    let side = side.to_possible_value().ok_or("a side has no name")?;
    let output = Command::new(std::env::current_exe()?)
        .args([workload.name, "--side", side.get_name(), "--data"])
        .arg(&options.data)
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err(format!("{} failed", workload.name).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn median(samples: &[Sample], of: impl Fn(&Sample) -> f64) -> f64 {
    samples.iter().map(of).sorted_by(f64::total_cmp).collect_vec()[samples.len() / 2]
}
