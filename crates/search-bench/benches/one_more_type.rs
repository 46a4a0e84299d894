//! What one more problem type adds to a user's build, when it is searched by a one-call function.
//!
//! It builds a program with one type of state and a program with eleven, and divides the difference
//! by ten. The time is that of a debug build, and the size that of a stripped release build.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const MORE_TYPES: u8 = 10;
const ROUNDS: usize = 3;

/// Each function's arguments. `pathfinding` takes the same, but most starts by reference.
const CALLS: [(&str, &str); 6] = [
    ("bfs", "&start, next, is_goal"),
    ("dfs", "start, next, is_goal"),
    ("bfs_bidirectional", "&start, &goal, next, next"),
    ("dijkstra", "&start, moves, is_goal"),
    ("astar", "&start, moves, h, is_goal"),
    ("idastar", "&start, moves, h, is_goal"),
];

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("one-more-type");
    fs::create_dir_all(folder.join("src"))?;
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let manifest = format!(
        "[workspace]\n[package]\nname = 'user'\nedition = '2024'\n[profile.release]\nstrip = true\n\
         [dependencies]\npathfinding = '4.17'\nsearch-core.path = '{}'\n",
        crates.join("search-core").display()
    );
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy(crates.join("../Cargo.lock"), folder.join("Cargo.lock"))?;
    println!(
        "{:<18} {:>7} {:>7} {:>8} {:>8}",
        "function", "ours s", "peer s", "ours kB", "peer kB"
    );
    for (name, arguments) in CALLS {
        let ours = format!("search_core::{name}({}).unwrap()", arguments.replace('&', ""));
        let (seconds, kb) = one_more(&folder, &ours)?;
        let (peer_seconds, peer_kb) =
            one_more(&folder, &format!("pathfinding::prelude::{name}({arguments})"))?;
        let missed = if seconds > 0.3 || kb > 20.0 { "  MISSED" } else { "" };
        println!("{name:<18} {seconds:>7.3} {peer_seconds:>7.3} {kb:>8.1} {peer_kb:>8.1}{missed}");
    }
    Ok(())
}

/// The seconds and the kilobytes that each further type adds.
fn one_more(folder: &Path, call: &str) -> Result<(f64, f64)> {
    let (few, many) = (build(folder, call, 1)?, build(folder, call, 1 + MORE_TYPES)?);
    let more = f64::from(MORE_TYPES);
    Ok(((many.0 - few.0) / more, (many.1 - few.1) / more))
}

fn build(folder: &Path, call: &str, types: u8) -> Result<(f64, f64)> {
    let cargo = |profile: &str| -> Result<f64> {
        fs::write(folder.join("src/main.rs"), program(call, types)?)?;
        let started = Instant::now();
        let status = Command::new(env!("CARGO"))
            .args(["build", "--quiet", "--target-dir", "target", "--profile", profile])
            .env("CARGO_INCREMENTAL", "0")
            .current_dir(folder)
            .status()?;
        if status.success() {
            Ok(started.elapsed().as_secs_f64())
        } else {
            Err("the build failed".into())
        }
    };
    let mut seconds = (0..ROUNDS).map(|_| cargo("dev")).collect::<Result<Vec<_>>>()?;
    seconds.sort_by(f64::total_cmp);
    cargo("release")?;
    let program =
        folder.join("target/release/user").with_extension(std::env::consts::EXE_EXTENSION);
    Ok((seconds[ROUNDS / 2], f64::from(u32::try_from(fs::metadata(program)?.len())?) / 1000.0))
}

/// The states have different sizes, so that the compiler cannot merge their code.
fn program(call: &str, types: u8) -> Result<String> {
    let mut text = String::from("#![allow(unused)]\nfn main() {\n");
    for size in 1..=types {
        writeln!(
            text,
            "{{ #[derive(Clone, PartialEq, Eq, Hash)] struct State([u32; {size}]);
             let (start, goal) = std::hint::black_box((State([1; {size}]), State([9; {size}])));
             let next = |state: &State| [1, 2].map(|step| State(state.0.map(|n| (n + step) % 99)));
             let moves = |state: &State| next(state).map(|child| (child, 1_u32));
             let (h, is_goal) = (|state: &State| state.0[0] % 2, |state: &State| state.0[0] == 9);
             std::hint::black_box({call}); }}"
        )?;
    }
    Ok(text + "}\n")
}
