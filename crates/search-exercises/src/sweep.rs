//! Running a spec for each value of an unknown number, and grouping the values by their result.

use std::ops::RangeInclusive;
use std::time::Duration;

use itertools::Itertools;
use search_core::internal::Stopwatch;
use search_core::{Limit, Number};
use search_spec::{Error, Keep, Monitor, Report, Spec, Status};
use search_view::{Cell, Document, Table};
use serde_json::{Map, Value, json};

/// Unless `max_seconds` is set, these are the times for one run and for the whole sweep.
const TIME_FOR_A_RUN: Duration = Duration::from_secs(2);
const TIME_FOR_ALL: Duration = Duration::from_mins(1);

/// A key that begins with this is one of the searches, and not of the problem.
const SEARCH: &str = "search.";

/// The keys that can be compared. `move` is the first of a game's `actions`, and the others are
/// those of a report.
const PATH_KEYS: [&str; 7] = ["status", "path", "cost", "length", "actions", "visited", "expanded"];
const GAME_KEYS: [&str; 7] = ["status", "value", "move", "path", "visited", "leaves", "pruned"];

/// The keys that need the order of the whole run.
const ORDERS: [&str; 4] = ["visited", "expanded", "leaves", "pruned"];

/// A question with an unknown value.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// The key, as `--set` takes it.
    pub key: String,
    /// The values to try.
    pub values: RangeInclusive<i64>,
    /// The keys that must be equal within a group. If it is empty, they are the usual ones.
    pub by: Vec<String>,
}

/// What a [`Sweep`] found.
#[derive(Debug, Default)]
pub struct Swept {
    key: String,
    /// The groups of each search, from the lowest value.
    groups: Vec<Vec<Group>>,
    /// The limit that ended the sweep before its last value.
    pub stopped: Option<Limit>,
    /// Those of the runs.
    pub warnings: Vec<String>,
}

/// Neighbouring values for which one search has the same result.
#[derive(Debug)]
struct Group {
    from: i64,
    to: i64,
    name: Option<String>,
    algorithm: &'static str,
    status: Status,
    /// The keys that are shown, each with its value if that is the same in the whole group.
    results: Vec<(&'static str, Option<Value>)>,
    /// The lowest and the highest cost or value, each also as JSON.
    extremes: Option<[(Number, Value); 2]>,
}

impl Sweep {
    /// The most values in one sweep.
    pub const MOST_VALUES: u64 = 100_000;

    /// Runs every search of these specs for each value. `max_seconds` is for all the runs together.
    ///
    /// # Errors
    ///
    /// A spec is wrong with one of the values, or a key cannot be compared.
    pub fn run(&self, specs: &[Spec], monitor: &Monitor) -> Result<Swept, Error> {
        let (mut swept, clock) =
            (Swept { key: self.key.clone(), ..Swept::default() }, Stopwatch::start());
        for value in self.values.clone() {
            let mut groups = Vec::new();
            for spec in specs {
                groups.extend(self.run_one(spec, value, monitor, &clock, &mut swept)?);
            }
            if swept.stopped.is_some() {
                break;
            }
            swept.groups.resize_with(groups.len(), Vec::new);
            for (earlier, (group, by)) in swept.groups.iter_mut().zip(groups) {
                match earlier.last_mut() {
                    Some(last) if by.iter().all(|key| last.get(key) == group.get(key)) => {
                        last.join(group);
                    }
                    _ => earlier.push(group),
                }
            }
        }
        Ok(swept)
    }

    /// A group of one value for each search, with the keys that decide whether it joins the one before.
    fn run_one(
        &self,
        spec: &Spec,
        value: i64,
        monitor: &Monitor,
        clock: &Stopwatch,
        swept: &mut Swept,
    ) -> Result<Vec<(Group, Vec<&'static str>)>, Error> {
        let mut spec = spec.clone();
        match self.key.strip_prefix(SEARCH) {
            Some(key) => spec.override_searches([(key, value.to_string())]),
            None => spec.set(&format!("{}={value}", self.key))?,
        }
        let (instance, mut groups) = (spec.load(monitor)?, Vec::new());
        let (by, shown) = self.keys(instance.is_game())?;
        let keep =
            if shown.iter().any(|key| ORDERS.contains(key)) { Keep::ORDER } else { Keep::PATH };
        for search in spec.searches(&instance)? {
            let mut limits = search.limits().clone();
            let time_for_all = limits.max_time.unwrap_or(TIME_FOR_ALL);
            let time_left = time_for_all.saturating_sub(clock.elapsed());
            limits.max_time = Some(limits.max_time.unwrap_or(TIME_FOR_A_RUN).min(time_left));
            if time_left.is_zero() {
                swept.stopped = Some(Limit::Seconds);
                break;
            }
            let report = instance.run(&search.with_limits(limits), &keep)?;
            swept.stopped = swept.stopped.or(report.status.limit().filter(|&limit| {
                limit == Limit::Interrupt
                    || limit == Limit::Seconds && clock.elapsed() >= time_for_all
            }));
            for warning in &report.warnings {
                if !swept.warnings.contains(warning) {
                    swept.warnings.push(warning.clone());
                }
            }
            groups.push((Group::new(value, &report, &shown), by.clone()));
        }
        Ok(groups)
    }

    /// The keys that make a group, and those that are shown.
    fn keys(&self, is_game: bool) -> Result<(Vec<&'static str>, Vec<&'static str>), Error> {
        let (known, usual, also_shown): (_, &[_], &[_]) = if is_game {
            (GAME_KEYS, &["move", "pruned"], &["value", "move", "path"])
        } else {
            (PATH_KEYS, &["path"], &["path", "cost"])
        };
        let find = |name: &String| {
            let key = known.into_iter().find(|key| key.eq_ignore_ascii_case(name.trim()));
            key.ok_or_else(|| {
                Error::new(format!("a sweep cannot compare `{name}`")).suggest(name, known)
            })
        };
        let asked = if self.by.is_empty() {
            usual.to_vec()
        } else {
            self.by.iter().map(find).try_collect()?
        };
        let by = [vec!["status"], asked].concat();
        let shown = known.into_iter().filter(|key| by.contains(key) || also_shown.contains(key));
        let shown = shown.collect();
        Ok((by, shown))
    }
}

impl Group {
    fn new(value: i64, report: &Report, shown: &[&'static str]) -> Self {
        let json = serde_json::to_value(report).unwrap_or_default();
        let get = |key| if key == "move" { json["actions"][0].clone() } else { json[key].clone() };
        let number = report.cost.zip(Some(get("cost"))).or(report.value.zip(Some(get("value"))));
        Self {
            from: value,
            to: value,
            name: report.name.clone(),
            algorithm: report.algorithm.name(),
            status: report.status,
            results: shown.iter().map(|&key| (key, Some(get(key)))).collect(),
            extremes: number.map(|it| [it.clone(), it]),
        }
    }

    fn get(&self, key: &str) -> Option<&Value> {
        self.results.iter().find(|(own, _)| *own == key)?.1.as_ref()
    }

    fn join(&mut self, next: Self) {
        self.to = next.to;
        for ((_, own), (_, other)) in self.results.iter_mut().zip(next.results) {
            own.take_if(|own| Some(&*own) != other.as_ref());
        }
        if let (Some([low, high]), Some([number, _])) = (&mut self.extremes, next.extremes) {
            if number.0 < low.0 {
                *low = number;
            } else if number.0 > high.0 {
                *high = number;
            }
        }
    }

    fn json(&self) -> Value {
        let mut line =
            Map::from_iter([("from".into(), json!(self.from)), ("to".into(), json!(self.to))]);
        line.extend(self.name.as_ref().map(|name| ("name".into(), json!(name))));
        line.insert("algorithm".into(), json!(self.algorithm));
        for (key, value) in &self.results {
            match (value, &self.extremes) {
                (Some(value), _) if !value.is_null() => line.insert((*key).into(), value.clone()),
                (None, Some([low, high])) if matches!(*key, "cost" | "value") => {
                    line.insert(format!("{key}_range"), json!([low.1, high.1]))
                }
                _ => None,
            };
        }
        line.into()
    }

    fn cell(&self, key: &str) -> Cell {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match (self.get(key), &self.extremes) {
            (Some(Value::Null), _) => Cell::default(),
            (Some(Value::Array(items)), _) if items.is_empty() => "none".into(),
            (Some(Value::Array(items)), _) if key == "path" => Cell::path(items.iter().map(text)),
            (Some(Value::Array(items)), _) => Cell::list(items.iter().map(text)),
            (Some(value @ Value::Number(_)), _) => Cell::number(value),
            (Some(value), _) => Cell::label(text(value)),
            (None, Some([low, high])) if matches!(key, "cost" | "value") => {
                Cell::number(format!("{} to {}", low.0, high.0))
            }
            (None, _) => "varies".into(),
        }
    }
}

impl Swept {
    /// How each group's runs ended.
    pub fn statuses(&self) -> impl Iterator<Item = Status> {
        self.groups.iter().flatten().map(|group| group.status)
    }

    /// One JSON object for each group.
    pub fn json_lines(&self) -> impl Iterator<Item = Value> {
        self.groups.iter().flatten().map(Group::json)
    }

    /// A row for each group.
    pub fn page(&self) -> Document {
        let mut page = Document::new();
        let Some(first) = self.groups.iter().flatten().next() else { return page };
        let keys = first.results.iter().map(|(key, _)| *key).collect_vec();
        let mut table = Table::new([&["search", "from", "to"], keys.as_slice()].concat());
        for group in self.groups.iter().flatten() {
            let name = Cell::label(group.name.as_deref().unwrap_or(group.algorithm));
            let cells = [name, Cell::number(group.from), Cell::number(group.to)];
            table.row(cells.into_iter().chain(keys.iter().map(|key| group.cell(key))));
        }
        page.field("values of", Cell::label(&self.key)).table(table);
        page
    }
}
