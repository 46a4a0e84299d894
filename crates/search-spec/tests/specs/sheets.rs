//! CSV as spreadsheets save it.

use search_spec::{Error, Sheet, Source};

fn rows(text: &str) -> Result<Vec<String>, Error> {
    let sheet = Sheet::new(&Source::new("roads.csv", text), &["from", "to"])?;
    let read = |row: search_spec::Row<'_>| {
        Ok(format!("{}>{}={}", row.cell(0), row.cell(1), row.amount(2)?.value()))
    };
    sheet.rows().map(|row| read(row?)).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_rows() {
    for text in [
        "from,to,cost\nA,北,1.5\n北,C,2\n",
        "FROM, To, Cost\r\n\r\nA, 北, 1.5\r\n,,\r\n \"北\", C, 2",
        "from;to;cost\nA;北;1,5\n北;C;2\n",
        "from\tto\tcost\nA\t北\t1.5\n北\tC\t2\n",
        "Roads, in km\n\nfrom,to,cost,,\n\"A\",\"北\",\"1,5\",,\n北,C,2,,\n",
    ] {
        assert_eq!(rows(text).unwrap(), ["A>北=1.5", "北>C=2"], "{text}");
    }
}

#[test]
fn what_is_ambiguous_or_broken_is_named_on_its_line() {
    for (text, line, words) in [
        ("A,B,1\n", 1, "no header row"),
        ("from,to,From\n", 1, "twice"),
        ("from,to,cost\n\nA,B,\"1,000\"\n", 3, "a thousands separator"),
        ("from,to,cost\nA,B,1,5\n", 2, "more cells"),
        ("from,to,cost\nA,B,far\n", 2, "`far` is not a number"),
        ("from,to,cost\n\"A,B,1\nB,C,2\n", 2, "never closed"),
    ] {
        let error = rows(text).unwrap_err();
        assert!(error.message().contains(words), "{error}");
        assert_eq!(error.position().map(|(_, line, _)| line), Some(line), "{error}");
    }
}
