//! The most common mistakes of a class.
//!
//! Variants have different states, so mistakes are grouped by their kind and not by their wording.

use std::cmp::Reverse;

use itertools::Itertools;
use search_spec::internal::MarkedAnswer;
use search_view::internal::convention;
use search_view::{Cell, Document, Table};

use super::gradebook::Gradebook;

const MOST_SHOWN: usize = 8;

impl Gradebook {
    /// A table of the mistakes that most students made. It is empty if there is nothing to report.
    pub(super) fn common_mistakes(&self) -> Document {
        let wrong = self.grades.iter().flat_map(|grade| {
            let wrong = grade.answers.iter().filter(|answer| !answer.marked.mark.passed);
            wrong.map(|answer| (answer.name.as_str(), kind(&answer.marked))).unique()
        });
        let counts = wrong.counts().into_iter().filter(|(_, count)| self.is_exam || *count > 1);
        let counts =
            counts.map(|(mistake, count)| (Reverse(count), mistake)).sorted().collect_vec();
        let mut page = Document::new();
        if counts.is_empty() {
            return page;
        }
        let mut table = Table::new(["students", "answer", "mistake"]);
        for (Reverse(count), (answer, mistake)) in counts.into_iter().take(MOST_SHOWN) {
            table.row([Cell::number(count), Cell::label(answer), mistake.into()]);
        }
        page.heading("The most common mistakes").table(table);
        page
    }
}

fn kind(answer: &MarkedAnswer) -> String {
    match answer.mark.matches.first() {
        Some(other) => format!("follows another convention: {}", convention(other)),
        None => answer.mistake.to_owned(),
    }
}
