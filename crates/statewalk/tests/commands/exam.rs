//! The exam of docs/teachers.md, from an empty folder to a spreadsheet.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use toml::Value;

use crate::generate::{run_in, strings};
use crate::support::root;

/// The blocks of this kind in the part of the page that describes the exam.
fn blocks(kind: &str) -> Vec<String> {
    let page = fs::read_to_string(root().join("docs/teachers.md")).unwrap().replace("\r\n", "\n");
    let (_, exam) = page.split_once("\n## An exam").unwrap();
    let blocks = exam.split("\n## ").next().unwrap().split("```");
    blocks
        .filter_map(|block| Some(block.strip_prefix(kind)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

/// A row for each variant, and the points that it deserves. Student n leaves out the last n mod 3
/// visits of the first search, and every fifth student gets the last cost wrong.
fn class(exam: &Path) -> (String, Vec<f64>) {
    let (mut sheet, mut deserved) =
        (vec![blocks("csv")[0].lines().next().unwrap().to_owned()], Vec::new());
    for number in 1..=30_u32 {
        let text = fs::read_to_string(exam.join(format!("{number:02}.toml"))).unwrap();
        let spec: Value = toml::from_str(&text).unwrap();
        let searches = spec["search"].as_array().unwrap();
        let (mut row, mut points) = (vec![format!("s{number:02},{number}")], 0.0);
        for (index, expect) in searches.iter().map(|search| &search["expect"]).enumerate() {
            let visited = strings(&expect["visited"]);
            let all = u32::try_from(visited.len()).unwrap();
            let given = if index == 0 { all - number % 3 } else { all };
            let error = u32::from(index + 1 == searches.len() && number % 5 == 0);
            let cost = expect["cost"].as_integer().unwrap() + 100 * i64::from(error);
            let (visited, path) =
                (visited[..given as usize].join(" "), strings(&expect["path"]).join(" "));
            row.push(format!("{visited},{path},{cost}"));
            points += 4.0 * f64::from(given) / f64::from(all) + 2.0 - f64::from(error);
        }
        sheet.push(row.join(","));
        deserved.push(points);
    }
    (sheet.join("\n"), deserved)
}

#[test]
fn the_page_for_teachers_leads_from_an_empty_folder_to_a_gradebook() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    let commands = blocks("sh").concat();
    let commands = commands.lines().map(|line| line.strip_prefix("statewalk ").unwrap());
    let (marking, setting): (Vec<_>, Vec<_>) = commands.partition(|it| it.contains("--answers"));
    for command in setting {
        let done = run_in(folder, command);
        assert_eq!(done.code, 0, "{command}: {}", done.err);
    }
    let [sheets, key] = ["sheets.pdf", "key.pdf"].map(|name| fs::read(folder.join(name)).unwrap());
    assert!(sheets.starts_with(b"%PDF-") && key.starts_with(b"%PDF-") && sheets != key);

    // The page's own answers give what the page shows.
    let [to_screen, to_file] = marking.as_slice() else { panic!("{marking:?}") };
    fs::write(folder.join("answers.csv"), &blocks("csv")[0]).unwrap();
    assert_eq!(run_in(folder, to_screen).out, blocks("text")[0]);

    let (sheet, deserved) = class(&folder.join("exam"));
    fs::write(folder.join("answers.csv"), sheet).unwrap();
    let done = run_in(folder, to_file);
    assert!(done.code == 1 && done.err.contains("8 passed, 22 failed"), "{done:?}");
    let mistakes = done.err.lines().filter_map(|line| line.split_once("a.visited"));
    let students = mistakes.map(|(count, _)| count.trim().parse::<u32>().unwrap());
    assert_eq!(students.sum::<u32>(), 20, "{}", done.err);
    let mut marks = csv::Reader::from_path(folder.join("marks.csv")).unwrap();
    let headers = marks.headers().unwrap().clone();
    for ((row, deserved), number) in marks.records().zip_eq(deserved).zip(1..) {
        let row = row.unwrap();
        let cell = |name| &row[headers.iter().position(|it| it == name).unwrap()];
        assert_eq!((cell("student"), cell("max_points")), (format!("s{number:02}").as_str(), "12"));
        assert!((cell("points").parse::<f64>().unwrap() - deserved).abs() < 1e-6, "{row:?}");
        let mistakes = usize::from(number % 3 > 0) + usize::from(number % 5 == 0);
        assert_eq!(cell("feedback").split_terminator(" | ").count(), mistakes, "{row:?}");
    }
}
