//! Runs the command from the root of the repository.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// The state space of the textbooks' OPEN and CLOSED example, with no search.
pub(crate) const GRAPH: &str = r#"
domain = "graph"
[problem]
directed = true
start = "S"
goal = "G"
edges = [["S", "A"], ["S", "B"], ["A", "C"], ["A", "D"], ["A", "B"],
         ["B", "E"], ["D", "G"], ["D", "F"], ["F", "G"]]
"#;

/// Two nodes that lead to each other, and a goal that nothing leads to.
pub(crate) const CYCLE: &str = r#"
domain = "graph"
[problem]
directed = true
start = "S"
goal = "G"
nodes = ["G"]
edges = [["S", "A"], ["A", "S"]]
"#;

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Run {
    /// Standard output, which must be one JSON object a line.
    pub(crate) fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// The lines of standard output, with each run of spaces as one.
    pub(crate) fn lines(&self) -> Vec<String> {
        self.out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    #[track_caller]
    pub(crate) fn prints(&self, lines: &[&str]) {
        let printed = self.lines();
        for line in lines {
            assert!(
                printed.iter().any(|it| it == line),
                "no `{line}` in\n{}{}",
                self.out,
                self.err
            );
        }
    }

    #[track_caller]
    pub(crate) fn is_refused_with(&self, parts: &[&str]) {
        assert_eq!((self.code, self.out.as_str()), (2, ""), "{}", self.err);
        for part in parts {
            assert!(self.err.contains(part), "no `{part}` in\n{}", self.err);
        }
    }
}

pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Copies `problems/` into the folder, and gives the new files in alphabetical order.
pub(crate) fn copy_problems(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(root().join("problems")).sort_by_file_name();
    let files = entries.into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file());
    let copy = |file: walkdir::DirEntry| {
        let copy = folder.join(file.path().strip_prefix(root()).unwrap());
        std::fs::create_dir_all(copy.parent().unwrap()).unwrap();
        std::fs::copy(file.path(), &copy).unwrap();
        copy
    };
    files.map(copy).collect()
}

/// The command with these arguments, which are parted by spaces, and all three streams piped.
pub(crate) fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_statewalk"));
    command.args(arguments.split_whitespace()).current_dir(root());
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env_remove("COLUMNS");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub(crate) fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    // A command that is refused does not read its input.
    child.stdin.take().unwrap().write_all(input.as_ref()).ok();
    let output = child.wait_with_output().unwrap();
    Run {
        code: output.status.code().expect("ended by a signal"),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

pub(crate) fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(arguments), input)
}

/// Runs the command in a new folder that holds these files.
pub(crate) fn run_among(files: &[(&str, &str)], arguments: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    finish(command(arguments).current_dir(folder.path()), "")
}
