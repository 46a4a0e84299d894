//! The answer to each task. The work is done by the same functions that the command calls.

use std::ops::ControlFlow;

use itertools::Itertools;
use search_spec::{Error, Keep, Question, Registry, Report, Spec};
use search_view::{Cell, Document, Drawing, Drawn, Format, Handout, Table, View};
use serde_json::{Value, json};

use crate::request::{Lists, Loaded, Request, Task};
use crate::{overview, practice};

/// The rows of a table, the items of a list in it, and the faults of each kind in an audit. The
/// command has the same defaults.
const STEPS: usize = 200;
const ITEMS: usize = 40;
const FAULTS: usize = 20;

pub(crate) fn answer(request: &Request, registry: &Registry) -> Result<Value, Error> {
    let load = || request.load(registry);
    match &request.task {
        Task::Catalogue => Ok(overview::catalogue(registry)),
        Task::Domain => Ok(Spec::read(&request.file, registry)?.domain().name.into()),
        Task::Overview => Ok(overview::of(&load()?)),
        Task::Page => {
            let loaded = load()?;
            Ok(file(&drawing(&loaded).html(&loaded.searches[..1])?))
        }
        Task::Picture { step, tree } => {
            let loaded = load()?;
            let drawing = step.iter().copied().fold(drawing(&loaded), Drawing::step);
            let drawing = if *tree { drawing.view(View::Tree) } else { drawing };
            Ok(file(&drawing.svg(&loaded.searches[0])?))
        }
        Task::Reports => {
            // As text, because a JavaScript number would lose the last digits of a large cost.
            let line = |report| serde_json::to_string(&report).unwrap_or_default() + "\n";
            let text: String = reports(&load()?, &Keep::PATH)?.into_iter().map(line).collect();
            Ok(json!({ "text": text, "warnings": [] }))
        }
        Task::Summary => summary(&load()?),
        Task::Table => trace(&load()?, None),
        Task::Trace { extension } => trace(&load()?, Some(extension)),
        Task::Audit => {
            let Loaded { instance, searches, .. } = load()?;
            let audit = instance.audit(&searches[0])?;
            Ok(blocks(&search_view::audit(&audit, FAULTS), &audit.warnings))
        }
        Task::Explain { lists, only_chosen } => explain(&load()?, lists, *only_chosen),
        Task::Practice { done } => Ok(json!(practice::turn(&load()?, *done)?)),
    }
}

fn drawing(loaded: &Loaded) -> Drawing<'_> {
    Drawing::new(&loaded.instance).title(loaded.spec.title().unwrap_or_default())
}

fn file(drawn: &Drawn) -> Value {
    json!({ "text": String::from_utf8_lossy(&drawn.bytes), "warnings": drawn.warnings })
}

fn blocks(document: &Document, warnings: &[String]) -> Value {
    json!({ "blocks": document.blocks(), "warnings": warnings })
}

/// A report for each search, on the one problem or on each query.
fn reports(loaded: &Loaded, keep: &Keep) -> Result<Vec<Report>, Error> {
    let mut reports = Vec::new();
    for search in &loaded.searches {
        loaded.instance.run_each(search, keep, |report| {
            reports.push(report);
            ControlFlow::Continue(())
        })?;
    }
    Ok(reports)
}

fn summary(loaded: &Loaded) -> Result<Value, Error> {
    let Some(queries) = loaded.instance.queries() else {
        let report = loaded.instance.solve(&loaded.searches[0])?;
        let summary = search_view::summary(&report, loaded.instance.picture());
        return Ok(blocks(&summary, &report.warnings));
    };
    let reports = reports(loaded, &Keep::COST)?;
    let mut table = Table::new(["query", "status", "cost", "published", "length", "visited"]);
    for (query, report) in queries.iter().zip(&reports) {
        table.row([
            Cell::label(query.name()),
            Cell::label(report.status),
            report.cost.map(Cell::number).into(),
            query.expected_cost().map(Cell::number).into(),
            report.length.map(Cell::number).into(),
            Cell::number(report.counts.visited),
        ]);
    }
    let warnings = reports.into_iter().flat_map(|report| report.warnings).unique().collect_vec();
    Ok(blocks(Document::new().table(table), &warnings))
}

fn trace(loaded: &Loaded, extension: Option<&str>) -> Result<Value, Error> {
    let (search, is_csv) = (&loaded.searches[0], extension == Some("csv"));
    let handout = Handout::new().items(if is_csv { usize::MAX } else { ITEMS });
    let keep = handout.only_shown(Keep::steps(0..STEPS).order_up_to(STEPS + 2), search, false);
    let report = loaded.instance.run(search, &keep)?;
    let page = handout.page(&report, loaded.instance.picture());
    let format = match extension {
        None => return Ok(blocks(&page, &report.warnings)),
        Some("csv") => Format::Csv,
        Some("md") => Format::Markdown,
        Some("tex") => Format::Latex,
        Some(_) => Format::TEXT,
    };
    let mut document = Document::new();
    if let Some(title) = loaded.spec.title() {
        document.heading(title);
    }
    document.append(if is_csv { handout.sheet(&report, None) } else { page });
    Ok(json!({ "text": document.render(format), "warnings": report.warnings }))
}

fn explain(loaded: &Loaded, lists: &Lists, only_chosen: bool) -> Result<Value, Error> {
    let question = lists.visited.iter().fold(Question::new(), Question::visited);
    let question = lists.expanded.iter().fold(question, Question::expanded);
    let question = lists.path.iter().fold(question, Question::path);
    let question = lists.visited_set.iter().fold(question, Question::visited_set);
    let question = question.among(only_chosen.then(|| loaded.searches[0].algorithm()));
    let found = loaded.spec.explain(&loaded.instance, &question)?;
    Ok(blocks(&search_view::explanation(&found), &found.warnings))
}
