//! Terminals, pipes and signals.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use signal_hook::consts::SIGINT;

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

/// If these tests were started with the signal ignored, a handler keeps the child from inheriting that.
fn let_children_get_ctrl_c() {
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
}

/// Waits until the command shows progress, presses Ctrl-C, and gives how it ended and its output.
fn interrupted(command: &mut Command, spec: &str) -> (ExitStatus, String) {
    let_children_get_ctrl_c();
    let (screen, line) = terminal();
    let child = start(command.stderr(line), spec);
    let (mut screen, mut shown) = (BufReader::new(screen), Vec::new());
    while !shown.ends_with(b" visited") {
        assert_ne!(screen.read_until(b'd', &mut shown).unwrap(), 0);
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status, String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_terminal_shows_progress_and_ctrl_c_prints_what_was_reached() {
    for name in ["solve", "trace --steps 2"] {
        let (status, out) = interrupted(&mut command(&format!("{name} - {ENDLESS}")), CYCLE);
        assert_eq!(status.signal(), Some(SIGINT));
        assert!(out.contains("stopped: interrupted") && out.contains("popped"), "{out}");
    }
}

#[test]
fn an_interrupted_check_neither_passes_nor_fails() {
    let search = "algorithm = 'iddfs'\nprune_child = 'none'\nmax_seconds = 60\nexpect.cost = 1";
    let (status, out) = interrupted(&mut command("check -"), &format!("{CYCLE}[search]\n{search}"));
    assert_eq!(status.signal(), Some(SIGINT));
    assert!(out.starts_with("stop "), "{out}");
    assert!(out.ends_with("the rest was not checked\n0 passed, 0 failed\n"), "{out}");
}

#[test]
fn ctrl_c_writes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut solve = command(&format!("solve - {ENDLESS} -o a.txt"));
    assert_eq!(interrupted(solve.current_dir(folder.path()), CYCLE).0.signal(), Some(SIGINT));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn ctrl_c_stays_ignored_if_the_parent_ignores_it() {
    let script = format!("trap '' INT; exec \"$0\" solve - {ENDLESS} --max-seconds 3");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_statewalk")]);
    let (status, out) = interrupted(shell.stdin(Stdio::piped()).stdout(Stdio::piped()), CYCLE);
    assert_eq!(status.code(), Some(3));
    assert!(out.contains("max_seconds was reached"), "{out}");
}

#[test]
fn ctrl_c_ends_a_command_that_is_still_printing() {
    let_children_get_ctrl_c();
    let flags = "-a iddfs --prune-child none --max-visits 100000 --format json";
    let mut child = start(&mut command(&format!("trace - {flags}")), CYCLE);
    // The output is larger than a pipe holds, and only its first byte is read.
    let mut output = child.stdout.take().unwrap();
    output.read_exact(&mut [0]).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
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
fn a_reader_that_leaves_changes_no_exit_code() {
    let wrong = format!("{GRAPH}[search]\nexpect.cost = 9");
    let second_gives_up =
        format!("{GRAPH}[[search]]\n[[search]]\nalgorithm = 'dls'\ndepth_limit = 1");
    for (arguments, input, code) in [
        ("trace -", GRAPH, 0),
        ("solve - --format json", CYCLE, 1),
        ("solve -", &second_gives_up, 3),
        ("compare - -a bfs,ucs", CYCLE, 1),
        ("check -", &wrong, 1),
        ("check problems/classroom/exercise.toml --answers -", "student,cost\ns01,8", 1),
        ("explain - -a bfs --path S,G", GRAPH, 1),
        ("audit problems/romania/astar.toml --set heuristic.Pitesti=120", "", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = finish(command(arguments).stdout(writer), input);
        assert_eq!((done.code, done.err.as_str()), (code, ""), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    finish(command("solve -").stdout(full), GRAPH).is_refused_with(&["cannot write"]);
}
