//! `draw`: what the pictures hold, and what becomes of the file.

use std::fs;

use serde_json::Value;

use crate::support::{CYCLE, GRAPH, Run, command, finish, root};

const DFS: &str = "--algorithm dfs --preset open-closed";
pub(crate) const GAME: &str =
    "domain = 'game-tree'\n[problem]\ntree = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]";
pub(crate) const NAMES: [&str; 6] =
    ["</script>", "a|b \"c\" \\N", "50%_&#lt;", "{{data}}", "Київ", "北京"];

/// Draws the spec to a file of this kind in a new folder, and gives what the file then holds.
pub(crate) fn draw(spec: &str, extension: &str, flags: &str) -> (Run, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(format!("picture.{extension}"));
    let run = finish(command(&format!("draw - {flags} -o")).arg(&file), spec);
    (run, fs::read(file).unwrap_or_default())
}

pub(crate) fn text(spec: &str, extension: &str, flags: &str) -> String {
    let (run, bytes) = draw(spec, extension, flags);
    assert!(!bytes.is_empty(), "{run:?}");
    String::from_utf8(bytes).unwrap()
}

/// The texts of an SVG, in the order drawn.
pub(crate) fn texts(spec: &str, flags: &str) -> Vec<String> {
    let svg = text(spec, "svg", flags);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

pub(crate) fn follows(texts: &[String], run: &[&str]) -> bool {
    texts.windows(run.len()).any(|window| window == run)
}

pub(crate) fn page_data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

pub(crate) fn problem(path: &str) -> String {
    fs::read_to_string(root().join("problems").join(path)).unwrap()
}

#[test]
fn the_graph_and_the_tree_number_the_visits_as_the_book_does() {
    for view in ["problem", "tree"] {
        let texts = texts(GRAPH, &format!("{DFS} --view {view}"));
        for (number, state) in (1..).zip(["S", "B", "E", "A", "D", "F", "G"]) {
            assert!(follows(&texts, &[state, &format!("{number}")]), "{state} in {texts:?}");
        }
    }
}

#[test]
fn a_step_shows_nothing_of_later_steps() {
    let texts = texts(GRAPH, &format!("{DFS} --view tree --step 2"));
    assert_eq!(texts[..6], ["S", "1", "A", "B", "2", "E"]);
    assert!(texts[6].ends_with("step 2 of 7"), "{texts:?}");
    assert!(texts.contains(&"OPEN, next first: E and A.".to_owned()), "{texts:?}");
}

#[test]
fn a_star_shows_the_books_scores() {
    let texts = texts(&problem("romania/astar.toml"), "--view tree");
    assert!(follows(&texts, &["Sibiu", "g=140 h=253", "f=393", "2"]), "{texts:?}");
    assert!(follows(&texts, &["Bucharest", "g=418 h=0", "f=418", "6"]), "{texts:?}");
}

#[test]
fn dropped_and_illegal_children_are_shown_unless_they_are_hidden() {
    let river = "domain = 'river'\n[search]\nalgorithm = 'bfs'";
    for (flags, is_shown) in [("", true), ("--hide-dropped", false)] {
        let texts = texts(river, flags);
        assert_eq!(follows(&texts, &["(3,3,1)", "in CLOSED"]), is_shown);
        assert_eq!(texts.contains(&"(2,3,0)".to_owned()), is_shown);
        assert!(texts.contains(&"(0,0,0)".to_owned()));
    }
}

#[test]
fn alpha_beta_shows_a_bound_where_it_prunes_and_minimax_a_value() {
    assert!(follows(&texts(GAME, ""), &["2", "≤2", "α=3", "β=2"]));
    assert!(!texts(GAME, "--algorithm minimax").concat().contains(['≤', 'α']));
    let steps = &page_data(&text(GAME, "html", ""))["searches"][0]["steps"];
    assert!(steps[7]["sentence"].as_str().unwrap().contains("prune 2.2 and 2.3"), "{}", steps[7]);
}

#[test]
fn a_large_tree_is_cut_and_says_so() {
    let tiles = "domain = 'tiles'\n[problem]\nstart = [[2, 8, 3], [1, 6, 4], [7, 0, 5]]
        goal = [[1, 2, 3], [8, 0, 4], [7, 6, 5]]\n[search]\nalgorithm = 'bfs'";
    for (spec, note) in [(tiles, "cut at 8 nodes"), (GAME, "cut at 4 nodes, at depth 1")] {
        let (run, dot) = draw(spec, "dot", "--max-nodes 8");
        assert!(run.code == 0 && run.err.contains(note), "{run:?}");
        assert!(String::from_utf8(dot).unwrap().contains(note));
        assert!(texts(spec, "--max-nodes 8").join(" ").contains(note));
    }
}

#[test]
fn every_start_is_marked_and_is_a_root_of_the_tree() {
    let spec = GRAPH.replace(r#"start = "S""#, r#"start = ["B", "D"]"#);
    assert_eq!(text(&spec, "dot", "").matches(r"\nstart").count(), 2);
    let tree = texts(&spec, "--view tree -a bfs");
    assert!(["B", "D", "E", "G"].iter().all(|node| tree.iter().any(|it| it == node)), "{tree:?}");
    let maze = "domain = 'maze'\nproblem = { grid = 'S.G.S.S', start = 'S' }";
    // The legend has one more.
    assert_eq!(texts(maze, "").iter().filter(|it| *it == "S").count(), 4);
}

#[test]
fn a_long_run_is_drawn_to_its_end_and_the_page_says_what_it_skips() {
    let field =
        "domain = 'maze'\n[problem]\nrandom = { rows = 40, columns = 40, seed = 1, density = 0 }
        [search]\nalgorithm = 'bfs'";
    assert!(texts(field, "").concat().contains("78 moves, cost 78 · 1600 visited"));
    let data = page_data(&text(field, "html", ""));
    let last = data["searches"][0]["steps"].as_array().unwrap().last().unwrap();
    assert_eq!(last["moment"], 1600);
    assert!(last["sentence"].as_str().unwrap().contains("skips steps 1001 to 1599"));
}

#[test]
fn every_algorithm_draws_its_path_in_both_views() {
    let spec = problem("romania/every-algorithm.toml");
    for search in page_data(&text(&spec, "html", ""))["searches"].as_array().unwrap() {
        for picture in search["pictures"].as_array().unwrap() {
            let svg = picture["svg"].as_str().unwrap();
            roxmltree::Document::parse(svg).unwrap();
            // The page draws the edges of a search tree itself.
            let has_path = svg.contains(r##"stroke="#b83a00" stroke-width="4""##)
                || picture["tree"].to_string().contains(r#""is_on_path":true"#);
            let is_plot = picture["heading"] == "Values";
            assert!(has_path || is_plot || picture["note"] != "", "{}", search["name"]);
        }
    }
}

#[test]
fn a_run_with_no_visits_is_drawn() {
    for view in ["problem", "tree"] {
        let flags = format!("--set goal=S --algorithm bfs --goal-test generation --view {view}");
        assert!(texts(GRAPH, &flags).contains(&"S".to_owned()));
    }
}

#[test]
fn names_stay_text() {
    let [start, .., goal] = NAMES;
    let edges = NAMES.windows(2).map(|pair| format!("['{}', '{}']", pair[0], pair[1]));
    let spec = format!(
        "title = \"<b>\\u001b[2J\"\ndomain = 'graph'\n[problem]\ndirected = true
        start = '{start}'\ngoal = '{goal}'\nedges = [{}]",
        edges.collect::<Vec<_>>().join(",")
    );
    let (texts, data) = (texts(&spec, ""), page_data(&text(&spec, "html", "")));
    assert_eq!(data["title"], r"<b>\u{1b}[2J");
    for (step, name) in NAMES.into_iter().enumerate() {
        assert!(texts.contains(&name.to_owned()), "{name} in {texts:?}");
        assert!(
            data["searches"][0]["steps"][step + 1]["sentence"].as_str().unwrap().contains(name)
        );
    }
    let dot = text(&spec, "dot", "");
    assert!(dot.contains(r#""a|b \"c\" \\N\n"#) && dot.contains("50%_&amp;#lt;"), "{dot}");
}

#[cfg(feature = "png")]
#[test]
fn a_png_warns_of_a_character_that_no_font_has() {
    let (run, png) = draw(&CYCLE.replace('A', "Ж\u{10fffd}"), "PNG", "");
    assert!(png.starts_with(b"\x89PNG"));
    assert!(run.err.contains("U+10FFFD") && !run.err.contains('Ж'), "{}", run.err);
    // This accent takes no room of its own, and hardly any font has it.
    assert!(draw(&CYCLE.replace('A', "a\u{1daa9}"), "png", "").0.err.contains("U+1DAA9"));
    assert_eq!(draw(&CYCLE.replace('A', "e\u{301} אב\u{200d}"), "png", "--step 2").0.err, "");
}

#[cfg(feature = "png")]
#[test]
fn a_png_keeps_a_run_of_spaces() {
    // Both names have the same width, so only the spaces can make the pictures differ.
    let [one, other] =
        ["a  b c", "a b  c"].map(|name| draw(&CYCLE.replace('A', name), "png", "").1);
    assert!(one != other);
}

#[test]
fn a_sentence_ends_each_right_to_left_name_with_a_mark() {
    let spec = GRAPH.replace('C', "א").replace('D', "ב");
    let sentence = "Add א\u{200e}, ב and B to OPEN.";
    let flags = "--algorithm bfs --prune-child none --step 2";
    assert!(texts(&spec, flags).concat().contains(sentence));
    assert!(text(&spec, "html", flags).contains(sentence));
}

#[test]
fn a_long_dot_label_is_written_in_parts_that_graphviz_can_read() {
    let dot = text(&CYCLE.replace('A', &"Ж".repeat(20_000)), "dot", "");
    assert!(dot.split('"').all(|part| part.len() < 16_000));
    assert_eq!(dot.matches('Ж').count(), 20_000);
    assert!(dot.contains("Ж\\n\" +\n"));
}

#[test]
fn step_0_of_a_game_is_the_same_whatever_the_search_will_prune() {
    let deep = "domain = 'game-tree'\n[problem]\ntree = [[[3, 1], [5, 9]], [[2, 3], [7, 8]], 4]";
    for (spec, extension) in [(GAME, "svg"), (GAME, "dot"), (deep, "svg"), (deep, "dot")] {
        let start = |flags| text(spec, extension, &format!("--step 0 {flags}"));
        for flags in ["--children reversed", "--children alphabetical", "--prune-equal false"] {
            assert_eq!(start(flags), start(""), "{flags}");
        }
    }
    assert!(texts(GAME, "--step 0").contains(&"Alpha-beta · step 0".to_owned()));
}

#[test]
fn alpha_beta_on_a_board_shows_a_position_only_when_it_is_reached() {
    let spec = "domain = 'tic-tac-toe'\n[problem]\nboard = 'XOX/OX./..O'";
    let positions = |flags| text(spec, "dot", flags).matches("fillcolor").count();
    assert_eq!([positions("--step 0"), positions("--step 2")], [1, 2]);
    assert_eq!(positions("--step 0 -a minimax"), positions("-a minimax"));
}

#[test]
fn a_game_tree_keeps_the_listed_order_when_it_is_searched_from_the_right() {
    let names = |spec: &str, flags, prefix| {
        let mut texts = texts(spec, &format!("--depth-limit 2 {flags}"));
        texts.retain(|text| text.starts_with(prefix));
        texts
    };
    assert_eq!(names(GAME, "--children reversed", "2."), ["2.1", "2.2", "2.3"]);
    let board = "domain = 'tic-tac-toe'\n[problem]\nboard = 'XOX/OXX/O..'";
    assert_eq!(names(board, "--children reversed", "(")[..2], ["(2,1)", "(2,2)"]);
}

#[test]
fn the_exit_code_is_the_searchs_and_the_picture_is_written_anyway() {
    for (flags, code) in [("", 1), ("--max-visits 1", 3)] {
        let (run, svg) = draw(CYCLE, "svg", flags);
        assert_eq!((run.code, run.out.as_str(), svg.is_empty()), (code, "", false));
    }
}

#[test]
fn a_search_is_chosen_by_number_name_or_algorithm() {
    let spec = format!(
        "{GRAPH}[[search]]\nalgorithm = 'dfs'\n[[search]]\nname = 'wide'\nalgorithm = 'bfs'"
    );
    for which in ["2", "wide", "BFS"] {
        assert!(texts(&spec, &format!("--search {which}")).concat().contains("Breadth-first"));
    }
    assert!(draw(&spec, "svg", "").0.err.contains("the first of 2 searches"));
    draw(&spec, "svg", "--search 3").0.is_refused_with(&["1 (dfs), 2 (wide)"]);
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_way_out() {
    draw(GRAPH, "jpg", "").0.is_refused_with(&[".svg, .png, .pdf, .tikz, .tex, .dot or .html"]);
    draw(GRAPH, "svg", &format!("{DFS} --step 8")).0.is_refused_with(&["from 0 to 7"]);
    draw(GRAPH, "svg", "--max-nodes 5001").0.is_refused_with(&["5000"]);
    draw("domain = 'river'", "svg", "--view problem").0.is_refused_with(&["search tree"]);
    draw(GRAPH, "d/x.svg", "").0.is_refused_with(&["cannot write", "create its folder"]);
}

#[test]
fn a_failed_draw_leaves_the_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("slide.svg");
    fs::write(&file, "last week's").unwrap();
    for (spec, flags) in [("domain = ", ""), (GRAPH, "--step 99")] {
        assert_eq!(finish(command(&format!("draw - {flags} -o")).arg(&file), spec).code, 2);
        assert_eq!(fs::read_to_string(&file).unwrap(), "last week's");
    }
    assert_eq!(finish(command("draw - -o").arg(&file), GRAPH).code, 0);
    assert!(fs::read_to_string(&file).unwrap().starts_with("<svg"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_pictures_in_the_manual_are_current() {
    for (image, spec, flags) in [
        ("romania", "romania/astar.toml", ""),
        ("search-tree", "graphs/open-closed-dfs.toml", "--view tree --step 5"),
        ("alpha-beta", "games/three-by-three.toml", "--algorithm alphabeta"),
    ] {
        let path = format!("docs/images/{image}.svg");
        let kept = fs::read_to_string(root().join(&path)).unwrap();
        assert!(
            kept.lines().eq(text(&problem(spec), "svg", flags).lines()),
            "redraw it: cargo run -- draw problems/{spec} -o {path} {flags}"
        );
    }
}
