//! The LaTeX that `trace` prints is compiled by pdflatex, which must be installed.
//!
//! `cargo test --workspace --test commands -- --ignored latex`

use std::path::Path;
use std::process::{Command, Stdio};

/// Compiles the trace, and gives the number of pages and TeX's log.
fn compile(spec: &Path, flags: &str) -> (usize, String) {
    let folder = tempfile::tempdir().unwrap();
    let traced = Command::new(env!("CARGO_BIN_EXE_statewalk"))
        .args(["trace", "--format", "latex"])
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../problems").join(spec))
        .args(flags.split_whitespace())
        .output()
        .unwrap();
    std::fs::write(folder.path().join("sheet.tex"), traced.stdout).unwrap();
    let compiled = Command::new("pdflatex")
        .args(["-interaction=nonstopmode", "-halt-on-error", "sheet.tex"])
        .current_dir(&folder)
        .stdin(Stdio::null())
        .output()
        .expect("pdflatex is installed");
    let log = String::from_utf8_lossy(&compiled.stdout).into_owned();
    assert!(compiled.status.success(), "{} {flags}\n{log}", spec.display());
    let (_, pages) = log.split_once("sheet.pdf (").unwrap();
    (pages.split(' ').next().unwrap().parse().unwrap(), log)
}

fn compile_graph(edges: &str, flags: &str) -> (usize, String) {
    let folder = tempfile::tempdir().unwrap();
    let keys = "domain = 'graph'\n[problem]\ndirected = true\nstart = 'S'\ngoal = []";
    std::fs::write(folder.path().join("graph.toml"), format!("{keys}\nedges = [{edges}]")).unwrap();
    compile(&folder.path().join("graph.toml"), flags)
}

#[test]
#[ignore = "needs pdflatex"]
fn each_kind_of_table_compiles_as_a_solution_and_as_an_exercise() {
    for spec in [
        "romania/every-algorithm.toml",
        "river/missionaries-dfs.toml",
        "games/three-by-three.toml",
        "graphs/chinese-cities.toml",
        "graphs/russian-cities.toml",
        "mazes/maze.txt",
    ] {
        for flags in ["", "--blank"] {
            assert!(compile(Path::new(spec), flags).0 > 0);
        }
    }
}

#[test]
#[ignore = "needs pdflatex"]
fn names_that_mean_something_to_tex_compile() {
    let names = r#"50%_&# \input{x} [1] *a ~^$ }{ " Ёж北 þđ 😀 ∑ אב █"#.split(' ');
    let edges: Vec<_> = names.map(|name| format!("['S', '{name}']")).collect();
    assert_eq!(compile_graph(&edges.join(","), "--algorithm bfs --steps 3").0, 1);
}

#[test]
#[ignore = "needs pdflatex"]
fn a_long_table_and_a_row_taller_than_a_page_break_across_pages() {
    let star: Vec<_> = (0..300).map(|leaf| format!("['S', 'leaf {leaf}']")).collect();
    for (pages, log) in [
        compile(Path::new("mazes/kopec-dfs.toml"), ""),
        compile_graph(&star.join(","), "--algorithm bfs --steps 2 --items all"),
    ] {
        assert!(pages > 3 && !log.contains("Overfull \\vbox"), "{log}");
    }
}
