//! Tests of the text formats.

use unicode_width::UnicodeWidthStr;

use super::{Cell, Document, Format, Table};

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
