//! The values of the report keys of local, AND-OR and online search, and of SMA*.

use indexmap::IndexMap;
use search_core::internal::Kind;
use search_core::{Algorithm, Number, Proposal, Success};

use super::datum::Datum::{self, Label};
use super::datum::Fields;
use super::fields::{STEP, names};
use super::notes::Knowledge;
use super::result::Report;
use super::trace::{Step, Trace, TraceNode};

pub(super) const SUCCESS: &Fields<Success> = &[
    ("trials", |it| Some(Datum::plain(it.trials))),
    ("rate", |it| Some(float(it.rate))),
    ("moves_won", |it| it.moves_won.map(float)),
    ("moves_lost", |it| it.moves_lost.map(float)),
    ("climbs", |it| Some(float(it.climbs))),
];

const PROPOSAL: &Fields<(usize, Proposal<String>)> = &[
    ("proposal", |(_, it)| Some(Label(&it.state))),
    ("value", |(_, it)| Some(Datum::Number(it.value))),
    ("temperature", |(_, it)| Some(float(it.temperature))),
    ("probability", |(_, it)| Some(float(it.probability))),
    ("accepted", |(_, it)| Some(Datum::plain(it.is_accepted))),
];

const SMA_STEP: &Fields<Step> = &[
    ("child", |step| step.children.first().map(|child| Label(&child.state))),
    ("dropped", |step| step.cut.first().map(|node| Label(&node.state))),
    ("tree", |step| Some(Datum::list(step.open.iter().map(label_and_f)))),
];

pub(super) const OPTIMUM: [&str; 3] = ["state", "value", "starts"];
pub(super) const TRIAL: [&str; 3] = ["path", "cost", "estimates"];
const KNOWLEDGE: [&str; 2] = ["estimates", "solved"];

/// The keys that these algorithms add to a step.
pub(super) fn step_names() -> Vec<&'static str> {
    [names(PROPOSAL), names(SMA_STEP), KNOWLEDGE.to_vec()].concat()
}

/// The further keys that a student can give as an answer.
pub(crate) fn answer_names(algorithm: Algorithm) -> &'static [&'static str] {
    match (algorithm, algorithm.info().kind) {
        (Algorithm::LocalBeam, _) => &["best", "value", "values", "counts.moves", "beams"],
        (_, Kind::Local) => &["best", "value", "values", "counts.moves", "best_starts"],
        (_, Kind::AndOr) => &["plan"],
        (Algorithm::LrtaStar, _) => &["estimates"],
        _ => &[],
    }
}

/// To twelve digits, which hides the rounding of a long product such as a temperature.
fn float<'a>(float: f64) -> Datum<'a> {
    match format!("{float:.11e}").parse::<f64>().unwrap_or(float) {
        // As a `Number`, it would be written with hundreds of zeros.
        tiny if tiny > 0.0 && tiny < 1e-6 => Datum::plain(tiny),
        rounded => Datum::Number(rounded.into()),
    }
}

fn label_and_f(node: &TraceNode) -> Datum<'_> {
    Datum::List(Box::new(|| Box::new([Label(&node.state), Datum::Number(node.f)].into_iter())))
}

fn table<'a, const N: usize>(names: [&'static str; N], values: [Datum<'a>; N]) -> Datum<'a> {
    Datum::Table(names.into_iter().map(Into::into).zip(values).collect())
}

fn by_label<'a>(estimates: impl IntoIterator<Item = (&'a str, Number)>) -> Datum<'a> {
    Datum::ByLabel(estimates.into_iter().map(|(state, it)| (state, Datum::Number(it))).collect())
}

pub(super) fn best(report: &Report) -> Option<Datum<'_>> {
    report.findings.best().map(|(state, _)| Label(state))
}

pub(super) fn success(report: &Report) -> Option<Datum<'_>> {
    report.findings.success().map(|success| Datum::table(success, SUCCESS))
}

pub(super) fn optima(report: &Report) -> Option<Datum<'_>> {
    let optima = report.findings.optima();
    let any = optima.len() > 0;
    let optima = optima.map(|it| {
        table(OPTIMUM, [Label(it.state), Datum::Number(it.value), Datum::labels(it.starts)])
    });
    any.then(|| Datum::list(optima))
}

pub(super) fn best_starts(report: &Report) -> Option<Datum<'_>> {
    (report.findings.optima().len() > 0).then(|| Datum::labels(report.findings.best_starts()))
}

pub(super) fn plan(report: &Report) -> Option<Datum<'_>> {
    let pairs = report.findings.plan().map(|(state, action)| Datum::labels([state, action]));
    report.findings.plan_cost().map(|_| Datum::list(pairs))
}

pub(super) fn estimates(report: &Report) -> Option<Datum<'_>> {
    Some(by_label(report.findings.estimates()?.map(|(state, it)| (state.as_str(), it))))
}

pub(super) fn trials(report: &Report) -> Option<Datum<'_>> {
    let trials = report.findings.trials();
    let any = trials.len() > 0;
    let trials = trials.scan(IndexMap::new(), |known, trial| {
        known.extend(trial.learned.into_iter().map(|(state, it)| (state.as_str(), it)));
        let estimates = by_label(known.iter().map(|(&state, &it)| (state, it)));
        Some(table(TRIAL, [Datum::labels(trial.path), Datum::Number(trial.cost), estimates]))
    });
    any.then(|| Datum::list(trials))
}

pub(super) fn values(report: &Report) -> Option<Datum<'_>> {
    let trace = report.trace.as_ref().filter(|_| report.algorithm.info().kind == Kind::Local)?;
    Some(Datum::list(trace.notes.values.iter().copied().map(Datum::Number)))
}

pub(super) fn beams(report: &Report) -> Option<Datum<'_>> {
    let trace = report.trace.as_ref().filter(|_| report.algorithm == Algorithm::LocalBeam)?;
    Some(Datum::list(trace.notes.beams.iter().map(Datum::labels)))
}

/// The steps of a search for a path, with what its algorithm adds to them.
pub(super) fn steps(algorithm: Algorithm, trace: &Trace) -> Datum<'_> {
    if algorithm == Algorithm::Annealing {
        return Datum::tables(&trace.notes.proposals, PROPOSAL);
    }
    let steps = trace.steps.iter().scan(Knowledge::of(&trace.notes.earlier), move |known, step| {
        known.add(&step.notes);
        let [estimates, solved] = KNOWLEDGE;
        let estimates = || (estimates.into(), by_label(known.estimates.clone()));
        let solved = || (solved.into(), Datum::list(known.sorted_solved().into_iter().map(Label)));
        let more = match algorithm {
            Algorithm::AoStar | Algorithm::AndOr => vec![estimates(), solved()],
            Algorithm::LrtaStar => vec![estimates()],
            Algorithm::SmaStar => Datum::entries(step, SMA_STEP),
            _ => Vec::new(),
        };
        Some(Datum::Table(Datum::entries(step, STEP).into_iter().chain(more).collect()))
    });
    Datum::list(steps)
}
