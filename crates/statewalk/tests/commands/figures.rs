//! `draw` for slides: annotations, bare pictures, steps that line up, and PDF.

use itertools::Itertools;

use crate::draw::{GAME, draw, follows, problem, text, texts};
use crate::support::{GRAPH, run};

/// B is first reached from S at a cost of 5, and then from A at a cost of 2.
const DETOUR: &str = "title = 'A detour'\ndomain = 'graph'\n[problem]\ndirected = true
    start = 'S'\ngoal = 'G'\nedges = [['S', 'A', 1], ['S', 'B', 5], ['A', 'B', 1], ['B', 'G', 3]]
    heuristic = { S = 4, A = 3, B = 2, G = 0 }
    positions = { S = [0, 0], A = [1, 1], B = [2, 0], G = [4, 0] }";

#[test]
fn a_graph_shows_g_and_f_as_they_stand_at_the_step() {
    let at = |step| texts(DETOUR, &format!("--show g,f --no-legend --step {step}"));
    assert!(follows(&at(1), &["B", "h=2", "g=5", "f=7", "G", "h=0", "A detour"]), "{:?}", at(1));
    assert!(follows(&at(2), &["B", "h=2", "g=2", "f=4"]), "{:?}", at(2));
    assert!(!texts(DETOUR, "--show g").concat().contains("f="));
    draw(DETOUR, "svg", "--show g --view tree").0.is_refused_with(&["--show", "graph or a maze"]);
    draw(DETOUR, "html", "--show g").0.is_refused_with(&["--show"]);
}

#[test]
fn a_parent_arrow_turns_when_a_cheaper_path_is_found() {
    // The direction of each arrow's shaft, as signs of x and y, with y downward.
    let arrows = |step| {
        let svg = text(DETOUR, "svg", &format!("--show parents --no-legend --step {step}"));
        let shafts =
            svg.lines().filter(|it| it.ends_with(r##"stroke="#145585" stroke-width="2"/>"##));
        let direction = |line: &str| {
            let numbers = line.split('"').nth(1).unwrap()[1..].split([' ', ',']);
            let (a, b, c, d) =
                numbers.map(|it| it.parse::<f64>().unwrap()).collect_tuple().unwrap();
            [c - a, d - b].map(|change| i8::from(change > 2.0) - i8::from(change < -2.0))
        };
        shafts.map(direction).collect_vec()
    };
    assert_eq!(arrows(0), [[0; 2]; 0]);
    assert_eq!(arrows(1), [[-1, 1], [-1, 0]]);
    assert_eq!(arrows(2), [[-1, 1], [-1, -1]]);
}

#[test]
fn the_title_and_the_legend_can_be_left_out() {
    for (flags, has_title, has_legend) in
        [("", true, true), ("--no-title", false, true), ("--no-legend", true, false)]
    {
        let svg = text(DETOUR, "svg", &format!("--step 2 {flags}"));
        assert_eq!([svg.contains("A detour"), svg.contains("step 2 of")], [has_title; 2]);
        assert_eq!([svg.contains(">on OPEN<"), svg.contains("Visit A")], [has_legend; 2]);
    }
}

#[test]
fn all_steps_of_a_search_have_one_size_and_one_place() {
    let maze = "domain = 'maze'\nproblem = { grid = ['S..#', '.#..', '...G'] }";
    let cases = [
        (GRAPH, "-a dfs"),
        (GRAPH, "-a bfs --view tree --max-nodes 6"),
        (DETOUR, "--show g,f,parents --no-title"),
        (maze, "-a astar"),
        (GAME, "-a alphabeta"),
        (&problem("river/missionaries-dfs.toml"), ""),
    ];
    for (spec, flags) in cases {
        let pictures = (0..).map(|step| draw(spec, "svg", &format!("{flags} --step {step}")).1);
        let frames = pictures.take_while(|it| !it.is_empty()).map(|bytes| {
            let svg = String::from_utf8(bytes).unwrap();
            svg.lines()
                .filter(|it| it.starts_with("<svg") || it.starts_with("<g transform"))
                .join("\n")
        });
        let frames = frames.collect_vec();
        assert!(frames.len() > 3 && frames.iter().all_equal(), "{flags}: {frames:#?}");
    }
}

#[test]
fn a_picture_that_latex_has_no_memory_for_is_refused() {
    let maze = "domain = 'maze'\nproblem.random = { rows = 210, columns = 210, seed = 1 }";
    draw(maze, "tikz", "--step 0 --max-visits 1").0.is_refused_with(&[".pdf"]);
}

#[test]
fn compare_keeps_a_long_name_on_one_line() {
    let name = "uniform-cost search as the second edition has it";
    let spec = format!("{GRAPH}[[search]]\nname = '{name}'\n[[search]]\nname = 'one more'");
    let table = run("compare -", spec).out;
    assert!(table.contains(name) && table.contains("one more  "), "{table}");
    assert!(table.lines().all(|line| line.chars().count() <= 100), "{table}");
}

#[cfg(feature = "pdf")]
#[test]
fn a_pdf_embeds_only_the_letters_that_it_uses() {
    let (run, pdf) = draw(&DETOUR.replace("A detour", "Ж\u{10fffd}"), "pdf", "");
    assert!(run.err.contains("U+10FFFD") && !run.err.contains('Ж'), "{}", run.err);
    // The whole font has over 700 kB.
    assert!(pdf.starts_with(b"%PDF-") && pdf.len() < 40_000, "{}", pdf.len());
    let source = String::from_utf8_lossy(&pdf);
    assert!(source.contains("/FontFile2") && source.contains("<0416>"));
}

#[cfg(feature = "pdf")]
#[test]
#[ignore = "needs pdftotext"]
fn the_text_of_a_pdf_can_be_read_back() {
    let title = "Київ, Αθήνα, İzmir & 50% <b>";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("picture.pdf");
    std::fs::write(&file, draw(&DETOUR.replace("A detour", title), "pdf", "--show f").1).unwrap();
    let read = std::process::Command::new("pdftotext").arg(file).arg("-").output().unwrap();
    let text = String::from_utf8(read.stdout).unwrap();
    assert_eq!(String::from_utf8_lossy(&read.stderr), "");
    assert!([title, "f=5", "3 moves, cost 5"].iter().all(|it| text.contains(it)), "{text}");
}
