//! The files and folders of `search-core` and `search-spec` import each other without cycles.
//!
//! An import is a path that starts with `crate`, `super`, `self` or a child module. It counts for
//! the file that defines the item, so a parent that only declares and re-exports its children is
//! part of no cycle. Test code is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use itertools::Itertools;
use walkdir::WalkDir;

use crate::support::root;

/// A path from the root of a crate, such as `["engine", "fast"]`.
type Path = Vec<String>;

struct Import {
    path: Path,
    /// The name that it has in the importing file.
    name: String,
    is_reexport: bool,
}

#[test]
fn search_core_and_search_spec_have_no_import_cycles() {
    let mut found = Vec::new();
    for name in ["search-core", "search-spec"] {
        let source = root().join("crates").join(name).join("src");
        let mut files = Vec::new();
        for file in WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
            let name = file.strip_prefix(&source).unwrap().iter().map(|it| it.display()).join("/");
            if file.extension().is_some_and(|it| it == "rs") && !file.ends_with("tests.rs") {
                files.push((name, fs::read_to_string(file).unwrap()));
            }
        }
        assert!(files.len() > 20, "{name} has only {} files", files.len());
        found.extend(cycles(&files).iter().map(|cycle| format!("a cycle in {name}:\n{cycle}")));
    }
    assert!(found.is_empty(), "{}", found.join("\n\n"));
}

#[test]
fn a_cycle_is_found_between_files_between_folders_and_through_a_reexport() {
    let count = |extra: &[(&str, &str)]| {
        let files = [
            ("lib.rs", "mod a; mod b; pub use a::{One, Two as Second};"),
            ("a/mod.rs", "mod one; mod two; pub(crate) use one::One; pub use self::two::Two;"),
            ("a/one.rs", "use super::Two; // crate::b::B"),
            ("a/two.rs", ""),
            ("b.rs", "use crate::{One, Second};"),
        ];
        let files: BTreeMap<_, _> = files.iter().chain(extra).copied().collect();
        cycles(&files.iter().map(|(&name, &text)| (name.into(), text.into())).collect_vec()).len()
    };
    assert_eq!(count(&[]), 0);
    assert_eq!(count(&[("a/two.rs", "use crate::One;")]), 1);
    assert_eq!(count(&[("a/two.rs", "fn f() { super::one::g() }")]), 1);
    assert_eq!(count(&[("a/three.rs", "use crate::{b::{self, B}};")]), 1);
    let parent = ("a/mod.rs", "mod one; mod two; struct Two; fn f() { one::g() }");
    assert_eq!(count(&[parent]), 1);
}

/// Describes the cycles among these files, each of which is given by its name and its text.
fn cycles(files: &[(String, String)]) -> Vec<String> {
    let module = |file: &str| -> Path {
        let parts = file.trim_end_matches(".rs").split('/');
        parts.filter(|&it| it != "mod" && it != "lib").map(str::to_owned).collect()
    };
    let modules: BTreeSet<_> = files.iter().map(|(file, _)| module(file)).collect();
    let imports: BTreeMap<_, _> = files
        .iter()
        .map(|(file, text)| (module(file), imports(&module(file), text, &modules)))
        .collect();

    // An import joins two entries of the innermost folder that holds both of its files.
    let mut edges = BTreeMap::new();
    for (file, _) in files {
        let from = module(file);
        for import in imports[&from].iter().filter(|import| !import.is_reexport) {
            let to = defining_module(&import.path, &imports);
            let depth = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
            let entry = |module: &Path| module.iter().take(depth + 1).join("/");
            if from != to {
                let example = format!("  {file} imports {}", import.path.join("::"));
                edges.entry((entry(&from), entry(&to))).or_insert(example);
            }
        }
    }
    let mut cycles = Vec::new();
    while let Some(cycle) = edges.keys().find_map(|edge| cycle_through(edge, &edges)) {
        cycles.push(cycle.iter().map(|edge| &edges[edge]).join("\n"));
        edges.remove(&cycle[0]);
    }
    cycles
}

type Edge = (String, String);

/// The shortest cycle that begins with this edge, by breadth-first search.
fn cycle_through(first: &Edge, edges: &BTreeMap<Edge, String>) -> Option<Vec<Edge>> {
    let mut open = std::collections::VecDeque::from([vec![first.clone()]]);
    let mut seen = BTreeSet::new();
    while let Some(path) = open.pop_front() {
        let end = &path.last().unwrap().1;
        if *end == first.0 {
            return Some(path);
        }
        for edge in edges.keys().filter(|edge| edge.0 == *end && seen.insert(&edge.1)) {
            open.push_back(path.iter().chain([edge]).cloned().collect());
        }
    }
    None
}

fn defining_module(path: &[String], imports: &BTreeMap<Path, Vec<Import>>) -> Path {
    let depth = (0..=path.len()).rfind(|&depth| imports.contains_key(&path[..depth])).unwrap();
    let (module, rest) = path.split_at(depth);
    let passes_on = |import: &&Import| rest.first() == Some(&import.name) && import.path != path;
    match imports[module].iter().find(passes_on) {
        Some(import) => defining_module(&[&import.path, &rest[1..]].concat(), imports),
        None => module.to_vec(),
    }
}

fn imports(module: &Path, text: &str, modules: &BTreeSet<Path>) -> Vec<Import> {
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    let code = lines.map(|line| line.split("//").next().unwrap()).join(" ");
    let spaced = |it: char| match it {
        _ if it.is_alphanumeric() || it == '_' || it == ':' => it.to_string(),
        _ => format!(" {it} "),
    };
    let code = code.chars().map(spaced).collect::<String>().replace("::", " :: ");
    let tokens = code.split_whitespace().collect_vec();

    let (mut imports, mut at) = (Vec::new(), 0);
    while let [first, next, ..] = tokens[at..] {
        let before = &tokens[..at];
        let is_local = ["crate", "super", "self"].contains(&first)
            || modules.contains(&[module.as_slice(), &[first.to_owned()]].concat());
        if next != "::" || !is_local || before.last() == Some(&"::") {
            at += 1;
            continue;
        }
        let is_use = before.last() == Some(&"use");
        let is_reexport = matches!(before, [.., "pub" | ")", "use"]);
        for (path, name) in read_tree(&tokens, &mut at, module.clone()) {
            // Only `use` gives the item a name that other files can import.
            let name = if is_use { name } else { String::new() };
            imports.push(Import { path, name, is_reexport });
        }
    }
    imports
}

/// Reads `a::b` or `a::{b, c as d}` below `path`, and gives each whole path with its local name.
fn read_tree(tokens: &[&str], at: &mut usize, mut path: Path) -> Vec<(Path, String)> {
    loop {
        *at += 1;
        match tokens[*at - 1] {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            "{" => {
                let mut paths = Vec::new();
                while tokens[*at] != "}" {
                    paths.extend(read_tree(tokens, at, path.clone()));
                    *at += usize::from(tokens[*at] == ",");
                }
                *at += 1;
                return paths;
            }
            segment => path.push(segment.to_owned()),
        }
        match tokens[*at..] {
            ["::", ..] => *at += 1,
            ["as", name, ..] => {
                *at += 2;
                return vec![(path, name.to_owned())];
            }
            _ => return vec![(path.clone(), path.pop().unwrap_or_default())],
        }
    }
}
