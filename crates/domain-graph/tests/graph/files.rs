//! Graphs in files as people have them. Each expected cost is the sum along the only cheapest path.

use std::fs;

use domain_graph::GraphDomain;
use search_core::Algorithm;
use search_spec::{Error, Monitor, Registry, Report, SearchSpec, Spec};

/// Searches from S to G in a directed graph, unless `keys` say otherwise. `-` leaves `directed` out.
fn solve(text: &str, keys: &str) -> Result<Report, Error> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("graph.txt");
    fs::write(&file, text).unwrap();
    let spec = format!("domain = 'graph'\nproblem.file = '{}'", file.display());
    let mut spec = Spec::parse("graph.toml", &spec, &Registry::new().with::<GraphDomain>())?;
    let directed = (!keys.starts_with('-')).then_some("directed=true");
    let given = keys.split_whitespace().filter(|&key| key != "-");
    for key in ["start=S", "goal=G"].into_iter().chain(directed).chain(given) {
        spec.set(key)?;
    }
    spec.load(&Monitor::default())?.solve(&SearchSpec::new(Algorithm::Ucs))
}

/// Each case is a file, its keys, the cost, and words of a warning. No words mean no warning.
fn assert_costs(cases: &[(&str, &str, &str, &str)]) {
    for &(text, keys, cost, words) in cases {
        let report = solve(text, keys).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(report.cost.map_or("none".to_owned(), |it| it.to_string()), cost, "{text}");
        let others = report.warnings.iter().filter(|it| !it.contains("set `format`"));
        let warnings: String = others.cloned().collect();
        assert!(
            warnings.contains(words) && warnings.is_empty() == words.is_empty(),
            "{text}\n{warnings}"
        );
    }
}

fn assert_refusals(cases: &[(&str, &str, &str)]) {
    for &(text, keys, words) in cases {
        let Err(error) = solve(text, keys) else { panic!("accepted:\n{text}") };
        assert!(error.to_string().contains(words), "{text}\n{error}");
    }
}

#[test]
fn an_edge_list_may_have_any_layout() {
    assert_costs(&[
        ("Source,Target,Weight\nS,A,2\nA,G,3\nS,G,7", "", "5", ""),
        ("id;to_city;from_city;km\n1;A;S;2\n2;G;A;3", "", "5", "`km` is read as the cost"),
        ("Von,Nach,Strecke\nS,A,2\nA,G,3", "", "5", "read as a header"),
        ("a,b,c,d\n2,9,A,S\n3,9,G,A", "columns={from='d',to='c',cost='a'}", "5", ""),
        ("S,A,2\nA,G,3", "", "5", "`header = true`"),
        ("S|A|2\nA|G|3", "header=false", "5", ""),
        ("# roads, 2020\nS  A\t2 # short\n\n% more\nA G 3", "header=false", "5", ""),
        (
            "Roads from here to there\nfrom to distance (km)\nS \"A B\" 2\n\"A B\" G 3",
            "",
            "5",
            "distance",
        ),
        ("S A 1,5\nA G 3", "header=false", "4.5", ""),
        ("S A {'weight': 2, 'lanes': 4}\nA G {}", "header=false", "3", ""),
        ("S -> A: 2\nG <-> A: 3", "-", "5", "which way"),
        ("S->A 2\nA->G: 3", "header=false", "5", ""),
        ("S -> A (2);\nA -> G (3);", "header=false", "5", ""),
        ("S->A,2\nA -> G, 3", "header=false", "5", ""),
        ("S -> A [2]\nA->G [weight=3];", "header=false", "5", ""),
        ("| from | to | cost |\n|:--|---|--:|\n| **S** | A B | 2 |\n| A B | G | 3 |", "", "5", ""),
        ("Roads:\n\nfrom | to\n--- | ---\nS | G\n\nThat is all.", "", "1", "Markdown table"),
        ("```csv\nfrom,to,cost\nS,G,2\n```", "", "2", ""),
        ("| | S | A | G |\n|---|---|---|---|\n|S|0|2|9|\n|A|2|0|3|\n|G|9|3|0|", "", "5", ""),
        ("S->A:2\nA->G:3", "header=false", "5", ""),
        ("S -> A;\nA -> G;", "header=false", "2", ""),
        ("(S, A, 2)\n(A, G, 3)", "header=false", "5", ""),
        ("[('S', \"O'Hare\", 2),\n (\"O'Hare\",'G',3)]", "header=false", "5", ""),
        ("S A 2\nA G 3\nEND OF INPUT\n", "header=false", "5", ""),
        ("from,to\nS,Paris\nS,\"Paris, TX\"\nParis,G", "", "2", ""),
        ("from,to\nS,A\nA,S A\nS A,G", "", "3", ""),
        ("from,to\nS,A G\nA,G", "exact_names=true", "none", ""),
        ("u v 2\nS u 1\nv G 1", "header=false", "4", ""),
        ("start end\nS start\nend G", "", "3", "first edge"),
        ("#,from,to\n1,S,#2\n2,#2,G", "", "2", ""),
        ("3 2\n1 2 4\n2 3 5", "start=1 goal=3", "9", "`counts = false`"),
        ("4\n2\n0 1 4\n1 2 5", "start=0 goal=3", "none", "`counts = false`"),
        ("3 2\n3 1\n1 2", "start=3 goal=2", "2", "`counts = false`"),
        ("3 2\n3 1\n1 2", "start=3 goal=2 counts=false header=false", "1", ""),
    ]);
    assert_refusals(&[
        ("S A B\nA G B", "", "does not hold costs"),
        ("node,neighbors\nS,\"A,Rome\"\nA,G", "", "`A,Rome` lists several nodes"),
        ("S -> A,B\nA -> D\nD -> G", "", "lists several nodes"),
        ("from,to\nS,\"A,G\"\nA,G2\nG,G2", "", "lists several nodes"),
        ("S: A B\nA: G", "", "children"),
        ("S A 1\nA G\nG S 2", "", "this one has 2"),
        ("3 5\n1 2 4\n2 3 5", "start=1 goal=3", "counts 5 edges"),
        ("S G 1", "-", "`directed` is missing"),
        ("from,to,km\nS,G,1", "columns.cost=kn", "no column `kn`"),
        ("from,to\nS,G", "no_edge=0", "no effect"),
    ]);
}

#[test]
fn costs_keep_their_meaning() {
    assert_costs(&[
        ("from,to,cost\nS,A,2 km\nA,G,3km", "", "5", "counted in `km`"),
        ("from,to,cost\nS,A,2 km\nA,G,300 m\nS,G,3 km", "", "2300", "converted to `m`"),
        ("from,to,cost\nS,A,2 km\nA,G,300 m", "unit=km", "2.3", ""),
        ("S A 2 km\nA G 300 m", "header=false", "2300", "converted to `m`"),
        ("from,to,cost,unit\nS,A,2,h\nA,G,30,min", "", "150", "converted to `min`"),
        ("from,to,cost,unit\nS,A,2,h\nA,G,3,h", "", "5", ""),
        ("from,to,time\nS,A,1h 30m\nA,G,2 hours", "", "210", "`min`"),
        ("from,to,time\nS,A,45m\nA,B,1h 30m\nB,G,5m", "", "140", "`min`"),
        ("from,to,time\nS,A,1:30\nA,G,0:45", "", "135", "costs 90"),
        ("from,to,time\nS,A,0:01:30\nA,G,1:00:00", "", "3690", "`s`"),
        ("from,to,fare\nS,A,\"$1,200.50\"\nA,G,$3", "", "1203.5", "`$`"),
        ("from;to;cost\nS;A;1 200,5 €\nA;G;3 €", "", "1203.5", "`€`"),
        ("from,to,cost\nS,A,\"1,200\"\nA,G,30", "", "1230", "read as 1200"),
        ("from,to,cost\nS,A,\"1,200\"\nA,G,30", "decimal=comma", "31.2", ""),
        ("from;to;cost\nS;A;2.000\nA;G;0,5", "", "2000.5", "read as 2000"),
        ("from;to;cost\nS;A;2,125\nA;G;30", "", "32.125", ""),
        ("from;to;cost\nS;A;2.125\nA;G;0.5", "", "2.625", ""),
        ("from,to,cost\nS,A,2.125\nA,G,1e2", "", "102.125", ""),
        ("from,to,year,length\nS,G,1990,4", "", "4", "`length`"),
        ("from,to,km,minutes\nS,G,4,9", "columns.cost=minutes", "9", ""),
        ("from,to,cost,km\nS,G,4,9", "", "4", ""),
        ("from,to,road\nS,A,A1\nA,G,9B", "", "2", ""),
        ("from,to,year\nS,G,1990", "columns.ignore=year", "1", ""),
    ]);
    assert_refusals(&[
        ("from,to,cost\nS,A,2 km\nA,G,3 min", "", "cannot be added to costs in `km`"),
        ("from,to,cost\nS,A,$2\nA,G,€3", "", "cannot be added"),
        ("from,to,cost\nS,A,2 km\nA,G,3", "", "set `unit`"),
        ("von;nach;km\nS;A;1.200\nA;G;300", "", "thousands separator"),
        ("from,to,km,minutes\nS,G,4,9", "", "`km` and the column `minutes`"),
        ("from,to,year\nS,G,1990", "", "`year`"),
        ("from,to,cost\nS,G,1.2.3", "", "not a number"),
    ]);
}

#[test]
fn a_column_that_changes_the_edges_is_used_or_refused() {
    assert_costs(&[
        ("from,to,cost,One Way\nG,S,1,yes\nG,S,4,no", "directed=false", "4", "which way"),
        ("from,to,cost,oneway\nG,S,1,yes\nG,S,4,no", "directed=false columns.ignore=4", "1", ""),
        ("from,to,cost,oneway\nS,G,1,-1\nS,G,4,1", "-", "4", "which way"),
        ("from,to,cost,oneway\nS,G,2,False\nG,S,2,False", "", "2", ""),
        ("Source,Target,Type\nA,S,Undirected\nA,G,Directed", "-", "2", "which way"),
        ("from,to,cost,h\nS,G,1,4", "", "1", "`h` is not used"),
        ("from,to,heuristic\nS,G,4", "", "1", "`heuristic` is not used"),
        ("from,to,note\nS,G,one way only", "", "1", ""),
        ("from,to,bidirectional\nG,S,true", "", "1", "which way"),
        ("from,to,direction\nS,A,north\nA,G,forward", "", "2", ""),
        ("source,target,cost,reverse_cost\nG,S,1,6\nS,G,-1,2", "-", "6", "way back"),
        ("from,to,cost\n1,2.0,2\n2,3.0,2", "start=1 goal=3", "4", "one node"),
        ("from,to,cost\n1,2.0,2\n2,3,2", "start=1 goal=3 exact_names=true", "none", ""),
        ("from,to,cost\n1,2.0,2\n2,2.1,2\n2.1,3,1", "start=1 goal=3", "none", ""),
    ]);
    assert_refusals(&[
        ("from,to,oneway\nS,G,sometimes", "", "`oneway`"),
        ("from,to,remark\nS,A,steep\nA,G,one way", "", "`remark` gives a direction"),
        ("from,to,cost,blocked\nS,G,1,yes", "", "`blocked`"),
        ("from,to,type\nG,S,One-way street", "directed=false", "`type` mentions a direction"),
        ("from,to,note\nG,S,open both ways", "", "`note` mentions a direction"),
        ("from,to,note\nS,G,road closed", "", "`note` says that this edge is closed"),
        ("from,to,note\nS,G,Closed for repairs", "", "this edge is closed"),
        ("from,to,cost,return_cost\nG,S,2,7", "directed=false", "`return_cost` may hold"),
        ("from,to,cost,cost_ba\nG,S,2,7", "directed=false", "`cost_ba` may hold"),
        ("from,to,cost,return\nG,S,2,no", "directed=false", "`return` may say"),
    ]);
}

#[test]
fn a_doubt_about_a_file_with_the_usual_header_is_a_warning() {
    assert_costs(&[
        ("from,to,cost,note\nS,G,2,not closed", "", "2", "`note` says `not closed`"),
        ("from,to,cost,note\nS,G,2,closed on Sundays", "", "2", "on line 2"),
        ("from,to,cost,street\nS,G,2,Closed Loop Road", "", "2", "`street`"),
        ("from,to,cost,note\nS,G,2,not closed", "columns.ignore=note", "2", ""),
        ("from,to,cost,return\nS,G,2,7", "", "2", "`return` is not used"),
        ("from,to,cost,return\nG,S,2,7", "directed=false", "2", "`return` is not used"),
        ("from;to;cost\nS;A;1.200\nA;G;300", "", "301.2", "`1.200` is read with a decimal point"),
        ("from,to\nS,A G\nS,A\nA,G", "", "2", "`A G` on line 2 is read as one node"),
        ("from,to\nS,\"A, G\"\nS,A\nA,G", "", "2", "`A, G` on line 2"),
    ]);
}

#[test]
fn a_matrix_gives_the_cost_from_each_row_to_each_column() {
    assert_costs(&[
        (",S,A,G\nS,0,2,0\nA,2,0,3\nG,0,3,0", "-", "5", ""),
        ("km;S;A;G\nG;1;-;-\nS;-;2,5;9\nA;-;-;3", "-", "5.5", "not symmetric"),
        ("  S A G\nS 0 2 9\nA 2 0 3\nG 9 3 0", "", "5", ""),
        ("S,A,G\n0,2,9\n2,0,3\n9,3,0", "", "5", ""),
        (",S,A,G\nS,,,\nA,2,,\nG,9,3,", "directed=false", "5", ""),
        (",1,2,3\n1,0,2,9\n2,2,0,3\n3,9,3,0", "start=1 goal=3", "5", ""),
        ("0,1,2\n0,2,9\n2,0,3\n9,3,0", "start=0 goal=2", "5", ""),
        ("Roads, in km\n,S,A,G\nS,0,2,9\nA,2,0,3\nG,9,3,0", "", "5", ""),
        ("3 3\n0 2 9\n2 0 3\n9 3 0", "start=0 goal=2", "5", "numbered from 0"),
        ("[[0, 2, 9],\n [2, 0, 3],\n [9, 3, 0]]", "nodes=['S','A','G']", "5", ""),
        ("0 1 2 3\n1 0 1 2\n2 1 0 1\n3 2 1 0", "start=0 goal=3", "3", "numbered from 0"),
        ("0 0 inf\ninf 0 3\ninf inf 0", "start=0 goal=2", "3", "`no_edge = 0`"),
        (",S,A,G\nS,0,1,0\nA,-,0,1\nG,-,-,0", "directed=false", "2", "one half"),
        (",S,A,G\nS,FALSE,TRUE,FALSE\nA,TRUE,FALSE,TRUE\nG,FALSE,TRUE,FALSE", "-", "2", ""),
        ("0 1 999\n1 0 999\n999 999 0", "start=0 goal=2", "none", "999 is read as no edge"),
        ("from,to,cost\n0,1,4\n1,0,2\n2,1,0", "start=2 goal=0", "2", ""),
    ]);
    assert_refusals(&[
        (",S,G\nS,0,1\nG,2,0", "directed=false", "costs 1 one way and 2 the other"),
        (",S,A,G\nS,,,\nA,2,,\nG,9,3,", "-", "`directed` is missing"),
        (",S,A,G\nS,,X,\nA,X,,X\nG,,X,", "-", "has no edges"),
        (",S,A,G\nS,0,X,0\nA,X,0,X\nG,0,X,0", "-", "has no edges"),
        ("0 1 2\n1 0\n2 1 0", "format=matrix", "has 2 columns"),
    ]);
}

#[test]
fn dot_gives_edges_costs_and_directions() {
    assert_costs(&[
        ("digraph { S -> A -> G [weight=2.5]; G -> S }", "-", "5", "given the cost 1"),
        (
            "/* { */ Graph g {\n G -- Köln [label=\"2 km\"] // x\n S:n -- Köln [label=\"3 km\"] }",
            "-",
            "5",
            "`label`",
        ),
        (
            "digraph { edge [cost=3]; S -> {A, B}; {rank=same A B}; {A B} -> G [cost=1] }",
            "-",
            "4",
            "",
        ),
        (
            "digraph { subgraph c { edge [weight=5] S -> node1 } node1 -> G [weight=1] }",
            "-",
            "6",
            "",
        ),
        ("strict graph { S -- G [weight=1]; G -- S [weight=4] }", "-", "4", ""),
        ("digraph { G -> S [dir=both, label=<<b>x</b>>] }", "-", "1", "`dir`"),
        ("digraph { S -> G [style=invis] }", "-", "none", "invisible"),
        ("digraph { S -> G [weight=9, label=2] }", "- columns.cost=label", "2", ""),
    ]);
    let deep = format!("digraph {}", "{".repeat(50_000));
    assert_refusals(&[
        ("digraph { S -> G [weight=9, label=2] }", "-", "different costs"),
        ("digraph { S -> G [label=\"go/2\"] }", "-", "is not a cost"),
        ("digraph { S -- G }", "-", "has no `--`"),
        ("digraph { S -> A, G }", "-", "in braces"),
        ("digraph {\n S -> G\n G -> [ }", "-", ":3:1"),
        (&deep, "-", "limit of 5 levels"),
    ]);
}

#[test]
fn dimacs_is_directed_and_numbered_from_one() {
    let roads = "c roads\np sp 4 3\na 1 2 4\na 2 3 5\na 3 1 1\n";
    assert_costs(&[
        (roads, "- start=1 goal=3", "9", ""),
        (roads, "directed=false start=1 goal=3", "1", ""),
        (roads, "- start=1 goal=4", "none", ""),
        ("p edge 2 2\ne 2 1", "- start=1 goal=2", "1", "counts 2 edges"),
    ]);
    assert_refusals(&[("p sp 2 1\na 1 3 1", "-", "numbered from 1 to 2")]);
}

#[test]
fn rough_numbers_are_not_dropped_but_names_with_numbers_are_no_costs() {
    assert_refusals(&[
        ("from,to,Strecke\nS,A,ca. 2\nA,G,ca. 3\nS,G,ca. 9", "", "`Strecke` may hold costs"),
        ("from,to,guess\nS,A,~2\nA,G,about 3 km", "", "`guess` may hold costs"),
    ]);
    assert_costs(&[
        ("from,to,guess\nS,A,~2\nA,G,~3", "columns.ignore=guess", "2", ""),
        ("from,to,road\nS,A,Route 66\nA,G,Route 9", "", "2", ""),
    ]);
}
