//! A data file goes to the domain that reads it, and a maze is never taken for something else.

use search_spec::Spec;

use crate::support::run_among;

#[test]
fn the_content_and_the_keys_choose_the_domain() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("data.txt");
    for (text, keys, domain) in [
        ("S G", "", "maze"),
        ("A B\nX X", "start=A goal=B", "maze"),
        ("S X\nX X\nG B", "", "maze"),
        ("X X X\nS . G\nX X X", "", "maze"),
        ("p q\nX X", "start=p goal=q", "maze"),
        (". . . .\n. 1 . .\n. . 2 .\n. . . .", "start=1 goal=2", "maze"),
        ("S 1 2\n3 4 5\n6 7 G", "", "maze"),
        ("S a b\nb a G", "terrain={a=1,b=2}", "maze"),
        ("0 1 0\n0 0 0\n0 1 0", "start=[0,0] goal=[0,2]", "maze"),
        ("1 2 3\n4 5 6\n7 8 0", "start=[0,0] goal=[0,2]", "maze"),
        ("1 1 1 1\n0 0 0 0\n1 1 1 1", "", "maze"),
        ("1 1 1 1\n1 2 0 1\n1 0 3 1\n1 1 1 1", "start=2 goal=3", "maze"),
        ("2 1 3 1\n0 1 0 1\n0 0 0 1\n1 1 1 1", "start=2 goal=3", "maze"),
        ("```\nS.#\n..G\n```", "", "maze"),
        ("| From | To | km |\n|:--|---|--:|\n| S | G | 1 |", "start=S goal=G", "graph"),
        ("A->B,2\nB->C,3", "start=A goal=C", "graph"),
        ("A->B;\nB->C;", "start=A goal=C", "graph"),
        ("start: 1 0 2 3 4 5 6 7 8\ngoal: 0 1 2 3 4 5 6 7 8", "", "tiles"),
        ("1,2,3\n4,5,6\n7,,8", "", "tiles"),
        ("A B", "directed=true", "graph"),
        ("S A 1\nA G 2", "start=S goal=G", "graph"),
        ("1 2 5\n2 3 4", "start=1 goal=3", "graph"),
        ("from,to,cost,name\nS,G,1,bus", "", "graph"),
        ("0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0", "start=0 goal=3", "graph"),
        ("// roads\ndigraph\n{ a -> b }", "", "graph"),
        ("c roads\np sp 2 1\na 1 2 3", "", "graph"),
        ("3\n1 2 3\n4 5 6\n7 0 8", "", "tiles"),
        ("012345678", "", "tiles"),
        ("123\n4_6\n758", "goal=123456780", "tiles"),
        ("7 1 0 2 3 4 5 6 7 8", "", "tiles"),
    ] {
        std::fs::write(&file, text).unwrap();
        let mut spec = Spec::read(&file, &statewalk::registry()).unwrap();
        keys.split_whitespace().for_each(|key| spec.set(key).unwrap());
        assert_eq!(spec.domain().name, domain, "{text}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_called_what_it_is() {
    let level = "#####\n#@$.#\n#####\n";
    for (name, text, what) in [
        ("one.xsb", level, "a Sokoban level"),
        ("one.txt", level, "a Sokoban level"),
        ("task.pddl", "; blocks\n(define (domain d))", "in PDDL"),
        ("task", "(define (problem p) (:domain d))", "in PDDL"),
        ("graph.json", "[[\"A\", \"B\"]]", "is JSON"),
        ("graph.yml", "A: [B, C]\n", "is YAML"),
        ("maze.PNG", "\u{89}PNG\r\n\u{1a}\n\0\0", "an image"),
        ("roads.xlsx", "PK\u{3}\u{4}\0\0", "a spreadsheet"),
    ] {
        let spec = format!(
            "domain = 'graph'\nproblem = {{ file = '{name}', directed = true, start = 'A', goal = 'B' }}"
        );
        for given in [name, "spec.toml"] {
            let run = run_among(&[(name, text), ("spec.toml", &spec)], &format!("solve {given}"));
            run.is_refused_with(&[name, what, "help:"]);
        }
    }
}

#[test]
fn the_sokoban_specs_read_a_level_as_collections_have_it() {
    // In level 2, push right twice, walk two steps round the box, and push it down once.
    let levels = "\u{feff}; by @me, for $1\r\n#########\r\n\r\n#####\r\n#@$.#\r\n#####\r\nTitle: #1\r\n\
        --####\r\n###__#  \r\n#@$ -# ; row 2\r\n####.###\r\n   ###*#\r\n     ###";
    for (spec, length) in [("pushes", "length 3"), ("steps", "length 5")] {
        let spec = crate::support::root().join(format!("problems/puzzles/sokoban-{spec}.toml"));
        let files = [("spec.toml", &*std::fs::read_to_string(spec).unwrap()), ("mine.xsb", levels)];
        let solve = "solve spec.toml --set constants.lines.file=mine.xsb";
        run_among(&files, solve).prints(&["length 1"]);
        run_among(&files, &format!("{solve} --set constants.level=2")).prints(&[length]);
        run_among(&files, "solve spec.toml").is_refused_with(&["sokoban.xsb", "lines = { file"]);
        run_among(&files, "solve mine.xsb").is_refused_with(&["sokoban-pushes.toml"]);
    }
}

#[test]
fn a_spec_is_known_by_its_content_whatever_its_name() {
    for name in ["river.txt", "river.spec", "river"] {
        let run = run_among(&[(name, "domain = 'river'\n")], &format!("solve {name}"));
        run.prints(&["length 11"]);
    }
}

#[test]
fn a_key_that_a_file_lacks_is_asked_for_as_a_flag() {
    let run = run_among(&[("roads.csv", "from,to\nA,B\n")], "solve roads.csv");
    run.is_refused_with(&["is missing", "--set directed=false"]);
}

#[test]
fn a_maze_in_a_code_block_is_read_without_the_text_around_it() {
    let files = [("maze.md", "Solve this:\n\n```text\nS#G\n...\n```\nGood luck!\n")];
    run_among(&files, "solve maze.md").prints(&["cost 4"]);
}
