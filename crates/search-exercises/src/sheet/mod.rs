//! The page of one variant: its questions with room to answer, or with their answers.
//!
//! A question page is built from the spec and its problem alone. The searches are run only to refuse
//! a question that cannot be answered by hand.

mod answers;
mod conventions;

use itertools::Itertools;
use search_core::{Algorithm, Choose, Conventions, Decimal, Limit, Starts, Tie};
use search_spec::internal::Statement;
use search_spec::picture::Picture;
use search_spec::{Error, Instance, Keep, Report, SearchSpec, Spec, Status};
use search_view::Drawing;
use search_view::internal::Framed;
use search_view::internal::paper::{self, Blank, Page, Part};

use answers::{Asked, Extent};

/// The longest run whose visits a sheet asks for.
const MOST_VISITS: usize = 200;
/// A picture that is scaled by less than this is hard to read.
const SMALLEST_SCALE: f64 = 0.45;

/// A spec to print.
#[derive(Clone, Copy)]
pub struct Variant<'a> {
    /// What tells it from the others, and what `check` reads in the column `variant`.
    pub name: &'a str,
    /// Gives the title.
    pub spec: &'a Spec,
    /// Its problem.
    pub instance: &'a Instance,
    /// Each is one question.
    pub searches: &'a [SearchSpec],
}

/// One search, as it is put to the student.
struct Question<'a> {
    search: &'a SearchSpec,
    asked: Vec<Asked>,
    instructions: Vec<String>,
}

impl Variant<'_> {
    /// The question page or its key, and warnings for the teacher.
    ///
    /// # Errors
    ///
    /// A search fails, or the problem cannot be stated on a page or solved by hand.
    pub fn page(&self, is_key: bool) -> Result<(Page, Vec<String>), Error> {
        let statement = self.statement()?;
        let mut picture = paper::problem_picture(self.instance, &statement, self.searches)?;
        let extent = Extent::of(self.instance, &statement);
        let questions =
            self.searches.iter().map(|search| self.question(search, &statement, extent));
        let questions: Vec<_> = questions.try_collect()?;

        let (mut warnings, mut answers) = (Vec::new(), Vec::new());
        for (index, question) in questions.iter().enumerate() {
            let report = self.run(question)?;
            let json = serde_json::to_value(&report).map_err(|why| Error::new(why.to_string()))?;
            let long = question.asked.iter().filter(|it| !is_key && it.overflows(&json));
            warnings.extend(long.map(|it| {
                let (key, number) = (it.key, index + 1);
                format!(
                    "`{key}` of search {number} is longer than its room, so hand out extra paper"
                )
            }));
            warnings.extend(report.warnings.iter().cloned());
            answers.push(if is_key {
                answers::filled(&question.asked, &report, &json)
            } else {
                answers::blanks(&question.asked)
            });
        }
        if is_key {
            picture = self.solved_picture().or(picture);
        }
        let page = self.assemble(&statement, picture, &questions, answers, is_key);
        if page.picture_scale() < SMALLEST_SCALE {
            warnings.push("the picture is made very small to fit on the page".to_owned());
        }
        Ok((page, warnings))
    }

    fn statement(&self) -> Result<Statement, Error> {
        if let Some(queries) = self.instance.queries() {
            return Err(Error::new(format!(
                "this is a set of {} problems, and a sheet shows one",
                queries.len()
            ))
            .help("write a spec with one start and one goal"));
        }
        let is_stated = self.searches.iter().any(|search| search.question().is_some());
        self.instance.statement().or(is_stated.then(Statement::default)).ok_or_else(|| {
            let domain = self.spec.domain().name;
            Error::new(format!("a sheet cannot put the rules of a `{domain}` problem into words")).help(
                "state them yourself in the search's `question`: the start, the goal, the moves in \
                 their order, and how to write a state",
            )
        })
    }

    fn question<'a>(
        &self,
        search: &'a SearchSpec,
        statement: &Statement,
        extent: Extent,
    ) -> Result<Question<'a>, Error> {
        let asked = answers::asked(search, self.instance, extent)?;
        let asks_closed = asked.iter().any(|it| it.key == "closed");
        let mut instructions = conventions::sentences(search, statement, asks_closed)?;
        instructions.extend(asked.iter().flat_map(|it| it.notes).unique().map(|&it| it.to_owned()));
        Ok(Question { search, asked, instructions })
    }

    fn run(&self, Question { search, asked, .. }: &Question) -> Result<Report, Error> {
        let algorithm = search.algorithm();
        if let Some(help) = missing_random_choices(algorithm, &search.in_force()?) {
            let problem =
                format!("this {algorithm} makes random choices, which a student cannot repeat");
            return Err(Error::new(problem).help(help));
        }
        // Without `points`, the question is to run the search, whichever answers it asks for.
        let is_run = search.points().is_empty() && algorithm.is_for_games();
        let is_long = is_run || asked.iter().any(Asked::grows_with_the_run);
        let steps = if asked.iter().any(Asked::needs_steps) { MOST_VISITS } else { 0 };
        let keep =
            if is_long { Keep::steps(0..steps).order_up_to(MOST_VISITS) } else { Keep::PATH };
        let mut limits = search.limits().clone();
        if is_long && algorithm.takes("max_visits") {
            limits.max_visits =
                Some(limits.max_visits.unwrap_or(u64::MAX).min(MOST_VISITS as u64 + 1));
        }
        let report = self.instance.run(&(*search).clone().with_limits(limits), &keep)?;
        if is_long && report.counts.visited > MOST_VISITS as u64 {
            let problem = format!(
                "{algorithm} makes more than {MOST_VISITS} visits here, which is too many to follow by hand"
            );
            return Err(Error::new(problem).help(if algorithm.is_for_games() {
                "set a `depth_limit`, or ask only for the value with `points = { value = 1 }`"
            } else {
                "ask for the first visits with `max_visits`, or only for the cost with `points = { cost = 1 }`"
            }));
        }
        match report.status {
            Status::Stopped(limit) if limit != Limit::Visits => Err(Error::stop(format!(
                "{algorithm} was stopped by the limit on {limit}, so its answer is not known"
            ))
            .help("raise the limit, or choose a smaller problem")),
            _ => Ok(report),
        }
    }

    /// The end of the run, if there is only one and it can be drawn on the problem.
    fn solved_picture(&self) -> Option<Framed> {
        let ([search], Some(Picture::Grid(_) | Picture::Network(_))) =
            (self.searches, self.instance.picture())
        else {
            return None;
        };
        let drawing = Drawing::new(self.instance).hide_title(true).max_nodes(Statement::MOST_NODES);
        drawing.framed(search).ok()
    }

    fn assemble(
        &self,
        statement: &Statement,
        picture: Option<Framed>,
        questions: &[Question],
        answers: Vec<Vec<Part>>,
        is_key: bool,
    ) -> Page {
        let mut parts = Vec::new();
        if !is_key {
            let blank = |label: &str, share| Blank { label: label.to_owned(), share };
            parts.push(Part::Blanks(vec![blank("Name:", 0.62), blank("Student ID:", 0.38)]));
        }
        parts.push(Part::Gap);
        let uses_heuristic = |search: &SearchSpec| {
            let ties = search.in_force().ok().and_then(|keys| keys.ties).unwrap_or_default();
            search.algorithm().is_informed() || ties.contains(&Tie::H)
        };
        let heuristic = self.searches.iter().any(uses_heuristic).then_some(&statement.heuristic);
        let rules = [&statement.rules].into_iter().chain(heuristic).join(" ");
        parts.extend((!rules.trim().is_empty()).then_some(Part::Paragraph(rules)));
        parts.extend(picture.map(Part::Picture));

        let is_shared = |sentence: &&String| {
            questions.len() > 1 && questions.iter().all(|it| it.instructions.contains(sentence))
        };
        let shared = questions.iter().take(1).flat_map(|it| &it.instructions).filter(is_shared);
        let shared = shared.cloned().map(Part::Item).collect_vec();
        if !shared.is_empty() {
            parts.push(Part::Heading("In every question".to_owned(), String::new()));
            parts.extend(shared);
        }
        for (number, (question, answers)) in (1..).zip(questions.iter().zip(answers)) {
            let search = question.search;
            let worth =
                search.points().iter().map(|it| it.1.millionths()).reduce(i64::saturating_add);
            let worth = worth.map(|it| answers::points(Decimal::from_millionths(it)));
            let number = (questions.len() > 1).then_some(number);
            parts.push(Part::Heading(heading(search, number), worth.unwrap_or_default()));
            let own = question.instructions.iter().filter(|it| !is_shared(it)).cloned();
            let mut text = paragraphs(search);
            if questions.len() == 1 {
                parts.extend(text.into_iter().map(Part::Paragraph).chain(own.map(Part::Item)));
            } else {
                // Several questions must share the page, so the instructions continue the last paragraph.
                let last = text.pop().into_iter().chain(own).join(" ");
                parts.extend(text.into_iter().chain([last]).map(Part::Paragraph));
            }
            parts.extend(answers);
        }
        let title = self.spec.title().unwrap_or("Search exercise").to_owned();
        let variant = format!("Variant {}", self.name);
        let is_in_title = title.to_lowercase().ends_with(&variant.to_lowercase());
        let variant = (!self.name.is_empty() && !is_in_title).then_some(variant);
        let corner = is_key.then(|| "Solution".to_owned()).into_iter().chain(variant).join(" · ");
        Page { title, corner, parts }
    }
}

/// How to put the search's random choices on the sheet, if they are not there.
fn missing_random_choices(algorithm: Algorithm, keys: &Conventions) -> Option<&'static str> {
    let playouts = keys.playouts.as_ref().map_or(0, Vec::len);
    let draws = algorithm == Algorithm::Annealing
        || keys.choose == Some(Choose::Random)
        || keys.ties.iter().flatten().contains(&Tie::Random);
    if algorithm == Algorithm::Mcts && playouts < keys.iterations.unwrap_or(1) as usize {
        Some("give the result of each iteration in `playouts`")
    } else if keys.starts == Some(Starts::Random) || keys.restarts.is_some_and(|it| it > 0) {
        Some("list the states to begin at in `starts`, and leave out `restarts`")
    } else {
        (draws && keys.random_numbers.is_none()).then_some("list them in `random_numbers`")
    }
}

/// The algorithm, after the search's short name or its number.
fn heading(search: &SearchSpec, number: Option<usize>) -> String {
    let title = search.algorithm().info().title;
    let name = search.name().filter(|&name| name != search.algorithm().name());
    match (name.filter(|name| name.chars().count() <= 3), number) {
        (Some(name), _) => format!("({name}) {title}"),
        (None, Some(number)) => format!("{number}. {title}"),
        (None, None) => title.to_owned(),
    }
}

/// The lines of the search's `question`, or a plain one.
fn paragraphs(search: &SearchSpec) -> Vec<String> {
    match search.question() {
        Some(text) => {
            text.lines().map(str::trim_end).filter(|it| !it.is_empty()).map(str::to_owned).collect()
        }
        None if search.algorithm().info().has_steps => vec!["Run this search by hand.".to_owned()],
        None => vec!["Find a cheapest solution.".to_owned()],
    }
}
