//! Terminals, pipes and signals.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::support::{CYCLE, GRAPH, command, finish, run};

/// On the cycle this never ends, and takes next to no memory. The limit is for a test that fails.
const ENDLESS: &str = "-a iddfs --prune-child none --max-seconds 60";

/// What a terminal shows, and the end of it that a program writes to.
fn terminal() -> (File, File) {
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let name = ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
    (screen.into(), File::options().write(true).open(name).unwrap())
}

fn start(command: &mut Command, spec: &str) -> Child {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(spec.as_bytes()).unwrap();
    child
}

/// Waits until the command shows progress, presses Ctrl-C, and gives its exit code and its output.
fn interrupted(arguments: &str, spec: &str) -> (Option<i32>, String) {
    let (screen, line) = terminal();
    let child = start(command(arguments).stderr(line), spec);
    let (mut screen, mut shown) = (BufReader::new(screen), Vec::new());
    while !shown.ends_with(b" visited") {
        assert_ne!(screen.read_until(b'd', &mut shown).unwrap(), 0);
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_terminal_shows_progress_and_ctrl_c_prints_what_was_reached() {
    for command in ["solve", "trace --steps 2"] {
        let (code, out) = interrupted(&format!("{command} - {ENDLESS}"), CYCLE);
        assert_eq!(code, Some(130));
        assert!(out.contains("stopped: interrupted") && out.contains("popped"), "{out}");
    }
}

#[test]
fn an_interrupted_check_neither_passes_nor_fails() {
    let search = "algorithm = 'iddfs'\nprune_child = 'none'\nmax_seconds = 60\nexpect.cost = 1";
    let (code, out) = interrupted("check -", &format!("{CYCLE}[search]\n{search}"));
    assert_eq!(code, Some(130));
    assert!(out.starts_with("stop "), "{out}");
    assert!(out.ends_with("the rest was not checked\n0 passed, 0 failed\n"), "{out}");
}

#[test]
fn a_pipe_gets_no_progress() {
    let done = run(&format!("solve - {ENDLESS} --max-seconds 0.3"), CYCLE);
    done.prints(&["status stopped: max_seconds was reached"]);
    assert!(done.err.lines().all(|line| line.starts_with("warning: ") && !line.contains('\r')));
}

#[test]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let (mut screen, line) = terminal();
        let mut solve = command("solve -");
        solve.env("TERM", "xterm").env_remove("CLICOLOR").envs(variables.iter().copied());
        assert!(start(solve.stdout(line), GRAPH).wait().unwrap().success());
        let mut first = [0];
        screen.read_exact(&mut first).unwrap();
        first == *b"\x1b"
    };
    assert!(is_coloured(&[]));
    assert!(!is_coloured(&[("NO_COLOR", "1")]));
    assert!(!run("solve -", GRAPH).out.contains('\x1b'));
    assert!(!run("solve -", "?").err.contains('\x1b'));
    assert!(finish(command("solve -").env("CLICOLOR_FORCE", "1"), "?").err.contains('\x1b'));
}

#[test]
fn a_reader_that_leaves_ends_the_command_quietly_and_check_keeps_its_verdict() {
    let spec = format!("{GRAPH}[search]\nexpect.cost = 9");
    for (arguments, code) in [("trace -", 0), ("solve - --format json", 0), ("check -", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = finish(command(arguments).stdout(writer), &spec);
        assert_eq!((done.code, done.err.as_str()), (code, ""), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    finish(command("solve -").stdout(full), GRAPH).is_refused_with(&["cannot write"]);
}
