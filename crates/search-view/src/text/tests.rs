//! Tests of the text formats.

use unicode_bidi::BidiInfo;
use unicode_width::UnicodeWidthStr;

use super::{Cell, Document, Format, Table, left_to_right};

fn page(rows: &[&[&str]]) -> Document {
    let mut table = Table::new(["name", "note"]);
    for row in rows {
        table.row(row.iter().map(Cell::label));
    }
    let mut document = Document::new();
    document.table(table);
    document
}

#[test]
fn chinese_and_russian_names_keep_the_next_column_aligned() {
    let text = page(&[&["乌鲁木齐", "x"], &["Омск", "x"], &["e\u{301}", "x"]]).render(Format::TEXT);
    assert!(text.ends_with("乌鲁木齐  x\nОмск      x\ne\u{301}         x\n"), "{text}");
}

#[test]
fn no_format_passes_on_a_terminal_escape() {
    let name = "\x1b[2J\u{9b}\u{202e}\r\n";
    let mut document = page(&[&[name, name]]);
    document.heading(name).paragraph(name).field(name, name).verbatim([name]);
    for format in [Format::TEXT, Format::Markdown, Format::Latex, Format::Csv] {
        let text = document.render(format);
        assert!(!text.contains(['\x1b', '\u{9b}', '\u{202e}', '\r']), "{text:?}");
        assert!(text.contains("2J"), "{text}");
    }
}

#[test]
fn markdown_keeps_bars_and_tags_inside_their_cell() {
    let text = page(&[&["a|b", "</script> *x* _y_ goal_test"]]).render(Format::Markdown);
    assert!(text.ends_with("| a\\|b | &lt;/script&gt; \\*x\\* \\_y\\_ goal_test |\n"), "{text}");
}

#[test]
fn a_markdown_fence_is_longer_than_any_in_its_text() {
    let text = Document::new().verbatim(["````"]).render(Format::Markdown);
    assert_eq!(text, "`````text\n````\n`````\n");
}

#[test]
fn latex_prints_its_special_characters() {
    let text = page(&[&["50%_&#", r"\input{x}"]]).render(Format::Latex);
    assert!(text.contains(r"50\%\_\&\# & \textbackslash{}input\{x\}"), "{text}");
}

#[test]
fn csv_marks_a_formula_as_text_and_leaves_a_negative_number() {
    let mut table = Table::new(["=a", "b", "c", "d"]);
    table.row(["=1+1".into(), Cell::number(-3), "-3".into(), Cell::list(["@x", "y\""])]);
    let text = Document::new().table(table).render(Format::Csv);
    assert_eq!(text, "'=a,b,c,d\n'=1+1,-3,'-3,\"'@x, y\"\"\"\n");
}

#[test]
fn at_any_width_a_table_fits_and_loses_no_item() {
    for (width, movable) in (24..=120).flat_map(|width| [(width, 0), (width, 1)]) {
        let mut table = Table::new(["left", "right"]);
        table.movable(movable);
        for length in [1, 7, 30] {
            table.row([Cell::list(vec!["北 京"; length]), Cell::path(vec!["Омск"; length])]);
        }
        let text = Document::new().table(table).render(Format::Text { width, colour: false });
        assert!(text.lines().all(|line| line.width() <= width), "{text}");
        assert_eq!((text.matches("北 京").count(), text.matches("Омск").count()), (38, 38));
    }
}

#[test]
fn a_word_wider_than_the_page_is_broken() {
    let text = page(&[&[&"z".repeat(500), "x"]]).render(Format::TEXT);
    assert!(text.lines().all(|line| line.width() <= 100), "{text}");
    assert_eq!(text.matches('z').count(), 500);
}

fn csv_field(cell: Cell) -> String {
    let mut table = Table::new(["name"]);
    table.row([cell]);
    let text = Document::new().table(table).render(Format::Csv);
    csv::Reader::from_reader(text.as_bytes()).records().next().unwrap().unwrap()[0].to_owned()
}

#[test]
fn csv_marks_a_name_that_a_spreadsheet_would_read_as_a_value() {
    let numbers =
        "(1)|(1,200)|(1,234.5)|007|1.10|1,000|1 000|.5|1e5|2E-3|50%|$5|5 €|5-|123456789012";
    let dates = "1/2|1-2|1.2.3|2024-01-02|1 1/2|MAR1|Sept 2|2-Dec|May 5, 2020|1:30|7 AM|1/2 10:30";
    for name in numbers.split('|').chain(dates.split('|')) {
        assert_eq!(csv_field(Cell::label(name)), format!("'{name}"));
    }
    let plain = "0|12|A1|e2|May|Market 1|(1,2)|(3,3,1)|(0,1), (1,1)|3, 4|1 2/3 0|1-2-3-4|2A|true|'s-Gravenhage";
    for name in plain.split('|') {
        assert_eq!(csv_field(Cell::label(name)), name);
    }
    for number in ["1.10", "-2.5", "123456789012", "1e21"] {
        assert_eq!(csv_field(Cell::number(number)), number);
    }
}

#[test]
fn every_format_keeps_a_run_of_spaces() {
    for cell in [Cell::label("a   b"), Cell::from("a   b")] {
        let mut table = Table::new(["name"]);
        table.row([cell]);
        for (format, expected) in [
            (Format::TEXT, "a   b"),
            (Format::Csv, "a   b"),
            (Format::Markdown, "a&nbsp;&nbsp;&nbsp;b"),
            (Format::Latex, "a~~~b"),
        ] {
            let text = Document::new().table(table.clone()).render(format);
            assert!(text.contains(expected), "{text}");
        }
    }
}

/// The letters and digits of the text from left to right, as Unicode's algorithm shows each line.
fn as_shown(text: &str) -> String {
    let bidi = BidiInfo::new(text, None);
    let lines = bidi.paragraphs.iter().map(|it| bidi.reorder_line(it, it.range.clone()));
    lines.collect::<String>().chars().filter(|it| it.is_alphanumeric()).collect()
}

#[test]
fn right_to_left_names_keep_their_places_in_lists_paths_and_columns() {
    let names = ["א", "ב", "7", "ج", "١", "٢"];
    let mut table = Table::new(["", "", ""]);
    table.row(names[..3].iter().map(Cell::label));
    table.row([Cell::tabbed(&["ج".into(), "١".into()], Cell::label("٢"))]);
    let mut documents = [(); 4].map(|()| Document::new());
    documents[0].table(table);
    documents[1].paragraph(Cell::path(names));
    documents[2].paragraph(Cell::list(names));
    documents[3].paragraph(names.join(", "));
    for document in documents {
        for format in [Format::TEXT, Format::Text { width: 20, colour: false }, Format::Markdown] {
            assert_eq!(as_shown(&document.render(format)), names.concat(), "{format:?}");
        }
        assert!(!document.render(Format::Csv).contains('\u{200e}'));
    }
}

#[test]
fn a_right_to_left_name_of_two_words_is_one_phrase() {
    let marked = left_to_right("א ב → ג");
    assert_eq!(as_shown(&marked), "באג");
    assert_eq!(left_to_right(&marked), marked);
}
