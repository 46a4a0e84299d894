//! The LaTeX that `trace`, `draw` and `sheet` write is compiled by pdflatex, which must be installed.
//!
//! `cargo test --workspace --test commands -- --ignored latex`

use std::collections::BTreeMap;
use std::process::{Command, Stdio};

use crate::draw::{GAME, problem, text};
use crate::sheet::{EXAM, sheet};
use crate::support::{root, run};

/// Compiles a file in which nothing may pass a margin or a rule, and gives the number of pages.
fn compile(source: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sheet.tex"), source).unwrap();
    let compiled = Command::new("pdflatex")
        .args(["-interaction=nonstopmode", "-halt-on-error", "sheet.tex"])
        .current_dir(&folder)
        .stdin(Stdio::null())
        .output()
        .expect("pdflatex is installed");
    let log = String::from_utf8_lossy(&compiled.stdout);
    assert!(compiled.status.success() && !log.contains("Overfull"), "{log}");
    let (_, pages) = log.split_once("sheet.pdf (").unwrap();
    pages.split(' ').next().unwrap().parse().unwrap()
}

/// The trace of a graph in which S leads to each of the names.
fn star(names: impl IntoIterator<Item = impl AsRef<str>>, flags: &str) -> String {
    let edges: Vec<_> = names.into_iter().map(|it| format!("['S', '{}']", it.as_ref())).collect();
    let keys = "domain = 'graph'\n[problem]\ndirected = true\nstart = 'S'\ngoal = []";
    let spec = format!("{keys}\nedges = [{}]", edges.join(","));
    run(&format!("trace - --format latex {flags}"), spec).out
}

#[test]
#[ignore = "needs pdflatex"]
fn every_spec_fits_the_page_as_a_solution_and_as_an_exercise() {
    // Starting pdflatex takes most of the time, so files with the same preamble are joined.
    let mut bodies: BTreeMap<String, String> = BTreeMap::new();
    let files = walkdir::WalkDir::new(root().join("problems")).sort_by_file_name();
    for file in files.into_iter().map(|entry| entry.unwrap().into_path()) {
        if file.extension().is_none_or(|it| it != "toml") {
            continue;
        }
        let spec = file.strip_prefix(root()).unwrap().display();
        // A game takes no limit on its visits.
        let is_game = file.parent().unwrap().ends_with("games");
        let limit = if is_game { "" } else { "--max-visits 200" };
        for flags in ["--steps 6", "--steps 2 --blank"] {
            let traced = run(&format!("trace {spec} --format latex {limit} {flags}"), "");
            let (preamble, rest) = traced.out.split_once("\\begin{document}").expect(&traced.err);
            let body = rest.trim_end().strip_suffix("\\end{document}").unwrap();
            let joined = bodies.entry(preamble.to_owned()).or_default();
            joined.extend([&format!("\\typeout{{{spec} {flags}}}"), body, "\\clearpage\n"]);
        }
    }
    for (preamble, body) in bodies {
        compile(&format!("{preamble}\\begin{{document}}{body}\\end{{document}}\n"));
    }
}

#[test]
#[ignore = "needs pdflatex"]
fn names_that_mean_something_to_tex_compile() {
    let names = r#"50%_&# \input{x} [1] *a ~^$ }{ " Ёж北 þđ 😀 ∑ אב █"#.split(' ');
    assert_eq!(compile(&star(names, "--algorithm bfs --steps 3")), 1);
}

#[test]
#[ignore = "needs pdflatex"]
fn long_names_of_any_character_stay_in_their_columns() {
    let characters = (' '..='~').filter(|&it| it != '\'').chain(['Æ', 'א', '→']);
    let names = characters.map(|it| format!("x{}x", it.to_string().repeat(120)));
    let columns = "step,state,parent,depth,g,h,f,children,added";
    compile(&star(names, &format!("--algorithm bfs --items all --columns {columns}")));
}

#[test]
#[ignore = "needs pdflatex"]
fn a_maze_of_100_columns_fits_the_page() {
    let spec =
        "domain = 'maze'\n[problem]\nrandom = { rows = 5, columns = 100, seed = 1, density = 0 }";
    assert_eq!(compile(&run("trace - --format latex --steps 1", spec).out), 1);
}

#[test]
#[ignore = "needs pdflatex"]
fn a_long_table_and_a_row_taller_than_a_page_break_across_pages() {
    let leaves = (0..300).map(|leaf| format!("leaf {leaf}"));
    assert!(compile(&run("trace problems/mazes/kopec-dfs.toml --format latex", "").out) > 3);
    assert!(compile(&star(leaves, "--algorithm bfs --steps 2 --items all")) > 3);
}

/// A graph whose names mean something to TeX, and whose search asks for a table.
const ODD_NAMES: &str = r#"
title = '50%_&# \input{x}'
domain = "graph"
[problem]
directed = false
start = '}{'
goal = 'Ёж北'
edges = [['}{', '~^$', 2], ['~^$', '[1] 😀', 1, '\x'], ['[1] 😀', 'Ёж北', 1]]
[search]
question = '\end{document} & more'
points = { open = 2, added = 1, path = 1 }
"#;

#[test]
#[ignore = "needs pdflatex"]
fn pictures_compile_alone_and_inside_a_document() {
    let pictures = [
        (problem("romania/astar.toml"), "--step 4 --show g,f,parents"),
        (problem("mazes/terrain.toml"), "--no-title"),
        (GAME.to_owned(), ""),
        (ODD_NAMES.to_owned(), "--view tree"),
    ];
    for (spec, flags) in &pictures {
        assert_eq!(compile(&text(spec, "tex", flags)), 1);
    }
    let picture = text(GAME, "tikz", "--no-title --no-legend");
    let preamble = r"\documentclass{article}\usepackage{tikz}\begin{document}\noindent";
    assert_eq!(
        compile(&format!("{preamble}\\resizebox{{9cm}}{{!}}{{{picture}}}\\end{{document}}")),
        1
    );
}

#[test]
#[ignore = "needs pdflatex"]
fn a_sheet_and_its_key_have_one_page_for_each_variant() {
    let problems = ["classroom/exam-maze.toml", "games/chance.toml", "tiles/eight-puzzle.toml"];
    let specs = [EXAM, ODD_NAMES].map(str::to_owned).into_iter().chain(problems.map(problem));
    let specs: Vec<_> = specs.collect();
    for flags in ["", "--solution"] {
        let source = String::from_utf8(sheet(&specs, "tex", flags).1).unwrap();
        assert_eq!(compile(&source), specs.len());
    }
}
