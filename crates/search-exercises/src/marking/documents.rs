//! A gradebook as tables: one to read, and one for a spreadsheet.

use itertools::Itertools;
use search_spec::Mark;
use search_view::internal::{MARK_FACTS, feedback, mark_facts, marks_ending, student, verdict};
use search_view::{Cell, Document, Table};

use super::gradebook::{Grade, Gradebook, GradedAnswer, Points, real};

/// The decimal places of points in text for people.
const PLACES: usize = 2;

impl Gradebook {
    /// A row for each student, with a line of feedback for each wrong answer, and then the summary.
    pub fn page(&self) -> Document {
        let mut page = Document::new();
        if !self.is_exam {
            page.append(search_view::marks(&self.marks)).append(self.common_mistakes());
            return page;
        }
        let headers = ["student"].into_iter().chain(self.has_variants.then_some("variant"));
        let mut table = Table::new(headers.chain(["points", "of", "feedback"]));
        for (mark, grade) in self.rows() {
            let points =
                [grade.points, grade.max_points].map(|it| Cell::number(it.to_places(PLACES)));
            let lines = Cell::stack(feedback_lines(mark, grade).into_iter().map(Cell::from));
            let who = [student(mark)].into_iter().chain(self.variant(grade));
            table.row(who.chain(points).chain([lines]));
        }
        page.table(table).append(self.summary()).append(marks_ending(&self.marks));
        page
    }

    /// The common mistakes, and the points of the class.
    pub fn summary(&self) -> Document {
        let mut page = self.common_mistakes();
        let points = self.grades.iter().map(|grade| grade.points.0).sorted_by(f64::total_cmp);
        let points = points.collect_vec();
        if let (Some(&lowest), Some(&highest)) = (points.first(), points.last()) {
            let mean = points.iter().sum::<f64>() / real(points.len());
            let [lowest, mean, highest] =
                [lowest, mean, highest].map(|it| Points(it).to_places(PLACES));
            page.paragraph(format!("Points: lowest {lowest}, mean {mean}, highest {highest}"));
        }
        page
    }

    /// One table with a row for each student, to be written as CSV.
    pub fn spreadsheet(&self) -> Document {
        let mut page = Document::new();
        page.table(if self.is_exam { self.points_by_answer() } else { self.first_differences() });
        page
    }

    fn first_differences(&self) -> Table {
        let mut table = Table::new(MARK_FACTS.into_iter().chain(["points", "max_points"]));
        for (mark, grade) in self.rows() {
            table.row(mark_facts(mark).into_iter().chain(totals(grade)));
        }
        table
    }

    fn points_by_answer(&self) -> Table {
        let asked = self.grades.iter().flat_map(|grade| &grade.answers);
        let asked = asked.filter(|answer| answer.max_points.0 > 0.0);
        let names = asked.map(|answer| answer.name.as_str()).unique().collect_vec();
        let headers = ["student"].into_iter().chain(self.has_variants.then_some("variant"));
        let headers = headers.chain(["points", "max_points", "passed", "mark"]);
        let mut table = Table::new(headers.chain(names.iter().copied()).chain(["feedback"]));
        for (mark, grade) in self.rows() {
            let points = |name: &&str| {
                let answers = grade.answers.iter().filter(|answer| answer.name == *name);
                let sum = answers.map(|answer| answer.points.0).reduce(|one, other| one + other);
                Cell::from(sum.map(|sum| Cell::number(Points(sum).exact())))
            };
            let mut cells = vec![Cell::label(&mark.student)];
            cells.extend(self.variant(grade));
            cells.extend(totals(grade));
            cells.extend([Cell::label(mark.passed), verdict(mark).into()]);
            cells.extend(names.iter().map(points));
            cells.push(Cell::label(feedback_lines(mark, grade).join(" | ")));
            table.row(cells);
        }
        table
    }

    fn variant(&self, grade: &Grade) -> Option<Cell> {
        self.has_variants.then(|| grade.variant.as_ref().map(Cell::number).into())
    }
}

fn totals(grade: &Grade) -> [Cell; 2] {
    [grade.points, grade.max_points].map(|points| Cell::number(points.exact()))
}

/// One line for each wrong answer, or one for a row that cannot be read.
fn feedback_lines(mark: &Mark, grade: &Grade) -> Vec<String> {
    if grade.answers.is_empty() {
        return vec![feedback(mark)];
    }
    let line = |answer: &GradedAnswer| {
        let [points, most] = [answer.points, answer.max_points].map(|it| it.to_places(PLACES));
        Some(format!("{} ({points} of {most}): {}", answer.name, answer.feedback.as_ref()?))
    };
    grade.answers.iter().filter_map(line).collect()
}
