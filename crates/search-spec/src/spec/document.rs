//! A spec: a domain, a problem, and the searches to run on it.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use search_core::Limits;

use super::data_file::{DataFile, unreadable_kind};
use super::exercise::Marking;
use super::misplaced::{self, TOP_KEYS};
use super::overrides;
use super::search::SearchSpec;
use crate::analysis::expect::{self, Analysis};
use crate::compare::expect::Expect;
use crate::domain::context::Context;
use crate::domain::instance::Instance;
use crate::domain::registry::{DomainInfo, Registry};
use crate::input::error::Error;
use crate::input::source::{COMMAND_LINE, Source};
use crate::input::value::{Entry, Kind, Table, Value};
use crate::system::budget::{Budget, time_beside_search};
use crate::system::files;
use crate::system::loading::LoadingClock;
use crate::system::monitor::Monitor;

/// The highest `spec_version` that this crate reads.
pub(crate) const SPEC_VERSION: i64 = 1;

/// The most bytes in a spec. Larger data belongs in a file of its own, which costs far less to read.
const MAX_SPEC_BYTES: u64 = 16 << 20;

/// A spec that has been read, and may still be changed by flags.
///
/// [`load`](Self::load) builds its problem and [`searches`](Self::searches) gives what to run on
/// it. The crate's front page has an example.
#[derive(Clone, Debug)]
pub struct Spec {
    name: String,
    title: Option<String>,
    source: Option<String>,
    domain: DomainInfo,
    folder: PathBuf,
    problem: Arc<Value>,
    pub(super) searches: Vec<Value>,
    /// The numbers that the searches had in the file, if only some were chosen. Otherwise it is empty.
    pub(crate) chosen_numbers: Vec<usize>,
    /// The names, numbers and algorithms of the searches that were not chosen.
    pub(crate) left_out: Vec<String>,
    /// What is expected of the reports on the whole space.
    pub(crate) expected: Vec<(Analysis, Expect)>,
    pub(crate) marking: Option<Marking>,
    /// The file that was given in place of a spec, if its format chooses the domain.
    data_file: Option<DataFile>,
}

impl Spec {
    /// Reads a TOML file, or makes a spec for a data file that some domain reads.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or [`parse`](Self::parse) refuses it.
    pub fn read(path: impl AsRef<Path>, registry: &Registry) -> Result<Self, Error> {
        let path = path.as_ref();
        // Notepad adds `.txt` to the name that it is given.
        let name = path.to_string_lossy().to_lowercase();
        let looks_like_spec = [".toml", ".toml.txt"].iter().any(|ending| name.ends_with(ending));
        if !looks_like_spec && let Some(spec) = Self::for_data_file(path, registry)? {
            return Ok(spec);
        }
        let source = Source::read_at_most(path, MAX_SPEC_BYTES)?;
        let mut spec = Self::from_source(&source, registry).map_err(|error| {
            if looks_like_spec || source.text().contains("domain") {
                error
            } else {
                error.help("this was read as a spec, which is TOML; `list formats` shows the other files that can be read")
            }
        })?;
        spec.folder = path.parent().map(Path::to_owned).unwrap_or_default();
        Ok(spec)
    }

    /// Reads a spec from a stream such as standard input. Errors give `name` as the file.
    ///
    /// # Errors
    ///
    /// The stream cannot be read, or [`parse`](Self::parse) refuses it.
    pub fn from_reader(name: &str, reader: impl Read, registry: &Registry) -> Result<Self, Error> {
        Self::from_source(&Source::decode(name, reader, MAX_SPEC_BYTES)?, registry)
    }

    /// Reads a spec from text. Errors give `name` as the file; a `file` is relative to the current folder.
    ///
    /// # Errors
    ///
    /// It is not TOML, or a key at the top is unknown, missing or wrong. What is under `[problem]`
    /// and `[search]` is checked later, after flags have been applied.
    pub fn parse(name: &str, text: &str, registry: &Registry) -> Result<Self, Error> {
        Self::from_reader(name, text.as_bytes(), registry)
    }

    /// `None` if the file is to be read as a spec.
    fn for_data_file(path: &Path, registry: &Registry) -> Result<Option<Self>, Error> {
        let name = path.display().to_string();
        let span = Source::new(COMMAND_LINE, name.as_str()).span(0..name.len());
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let entry = Entry { key: span.clone(), value: Value::text(&file, &span) };
        let keys = Table::from([("file".to_owned(), entry)]);
        let problem = Arc::new(Value { kind: Kind::Table(Box::new(keys)), span });
        let folder = path.parent().map(Path::to_owned).unwrap_or_default();

        let extension = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
        let owner = registry.for_extension(extension).filter(|_| files::is_file(path)).copied();
        // A domain that names an extension but no formats gets every such file.
        let is_owned = owner.is_some_and(|owner| owner.formats.is_empty());
        let mut data_file = if is_owned { None } else { DataFile::at(path, registry) };
        let domain = match &mut data_file {
            Some(file) => file.domain(&problem)?.or(owner),
            None => owner.filter(|_| is_owned),
        };
        let Some(domain) = domain else { return unreadable_kind(path).map_or(Ok(None), Err) };
        let (title, source, searches, chosen_numbers) = Default::default();
        Ok(Some(Self {
            name,
            title,
            source,
            domain,
            folder,
            problem,
            searches,
            chosen_numbers,
            left_out: Vec::new(),
            expected: Vec::new(),
            marking: None,
            data_file,
        }))
    }

    fn from_source(source: &Source, registry: &Registry) -> Result<Self, Error> {
        let mut document = Value::document(source)?;
        document.respell(&TOP_KEYS)?;
        check_version(&document)?;
        misplaced::check_top(document.table()?)?;
        let Some(named) = document.get("domain") else {
            let error = document.error("the spec names no domain");
            return Err(error
                .help("add `domain = \"…\"` at the top, above any [table]")
                .suggest("", registry.names()));
        };
        let domain = *registry
            .find(&named.read::<String>()?)
            .map_err(|error| error.spanning(&named.span))?;
        let no_problem = Value::empty_table(&named.span);
        let text = |key| document.get(key).map(Value::read::<String>).transpose();
        let (title, printed_in) = (text("title")?, text("source")?);
        let expected = document.get("expect").map(expect::read).transpose()?.unwrap_or_default();
        let marking = document.get("marking").map(Marking::read).transpose()?;
        let problem = take(&mut document, "problem").unwrap_or(no_problem);
        let mut searches = match take(&mut document, "search") {
            Some(Value { kind: Kind::List(searches), .. }) => searches,
            one => one.into_iter().collect(),
        };
        problem.table()?;
        for search in &mut searches {
            search.respell(SearchSpec::KEYS)?;
        }
        let name = source.name().to_owned();
        Ok(Self {
            name,
            title,
            source: printed_in,
            domain,
            folder: PathBuf::new(),
            problem: Arc::new(problem),
            searches,
            chosen_numbers: Vec::new(),
            left_out: Vec::new(),
            expected,
            marking,
            data_file: None,
        })
    }

    /// The path as it was given, or the name that stands for it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its `title`.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Its `source`: where the problem is printed.
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// Its domain.
    pub fn domain(&self) -> &DomainInfo {
        &self.domain
    }

    /// Overrides a key of `[problem]`, as `--set KEY=VALUE` does.
    ///
    /// The key may be dotted, with a number for a place in a list. The value is TOML, or else a string.
    /// For a data file, the keys `format` and `start` can change which domain reads it.
    ///
    /// # Errors
    ///
    /// There is no `=`, or the key leads through something that has no keys.
    pub fn set(&mut self, assignment: &str) -> Result<(), Error> {
        overrides::set(Arc::make_mut(&mut self.problem), assignment)?;
        if let Some(file) = &mut self.data_file {
            self.domain = file.domain(&self.problem)?.unwrap_or(self.domain);
        }
        Ok(())
    }

    /// Applies flags such as `("depth_limit", "3")` or `("ties", "h,fifo")` to every search.
    ///
    /// If `algorithm` is among them, one new search first replaces the spec's. Nothing is checked
    /// until [`searches`](Self::searches), whose errors then show the flag.
    pub fn override_searches<K: AsRef<str>, V: AsRef<str>>(
        &mut self,
        flags: impl IntoIterator<Item = (K, V)>,
    ) {
        let flags: Table = flags
            .into_iter()
            .map(|(key, value)| overrides::search_entry(key.as_ref(), value.as_ref()))
            .collect();
        let Some((_, first)) = flags.first() else { return };
        if self.searches.is_empty() || flags.contains_key("algorithm") {
            self.searches = vec![Value::empty_table(&first.key)];
        }
        for search in &mut self.searches {
            if let Kind::Table(table) = &mut search.kind {
                table.extend(flags.clone());
            }
        }
    }

    /// Builds the problem. The monitor can interrupt, and is told the progress of, the loading
    /// and every run of the instance.
    ///
    /// Loading obeys the highest `max_seconds` and `max_memory` among the searches, but always gets
    /// two seconds and 64 MiB.
    ///
    /// # Errors
    ///
    /// The domain refuses `[problem]`, or a limit is reached.
    pub fn load(&self, monitor: &Monitor) -> Result<Instance, Error> {
        let mut context =
            Context::new(self.folder.clone(), monitor.clone(), Arc::clone(&self.problem));
        (context.formats, context.has_no_spec) = (self.domain.formats, self.data_file.is_some());
        let limits = self.highest_limits();
        context.room = Budget::of(&limits).beside_search();
        context.monitor.loading =
            time_beside_search(&limits).map(LoadingClock::start).map(Arc::new);
        let loaded = (self.domain.load)(&self.problem, &mut context);
        if context.monitor.loading.take().is_some_and(|clock| clock.end()) {
            return Err(Error::stop("max_seconds was reached while loading the problem")
                .help("raise max_seconds, or make the problem smaller"));
        }
        match loaded {
            Ok(instance) => Ok(instance.loaded(context, Arc::clone(&self.problem))),
            Err(error) if error.is_stop() => Err(self.problem.place(error)),
            Err(error) => Err(self.problem.place(self.explained(error, &context.warnings))),
        }
    }

    /// The limits on time and memory that allow as much as any of the searches does.
    fn highest_limits(&self) -> Limits {
        let highest = self.searches.iter().map(SearchSpec::limits_in).reduce(|mut one, other| {
            one.max_time = one.max_time.zip(other.max_time).map(|(one, other)| one.max(other));
            one.max_memory = one.max_memory.max(other.max_memory);
            one
        });
        highest.unwrap_or_else(|| SearchSpec::limits_in(&Value::empty_table(&self.problem.span)))
    }

    /// A domain's error, with what it takes to understand it.
    fn explained(&self, error: Error, warnings: &[String]) -> Error {
        let file = self.problem.get("file").and_then(|file| file.read::<String>().ok());
        let is_unread = self.problem.get("format").is_none() && !self.domain.formats.is_empty();
        if let Some(refusal) =
            file.filter(|_| is_unread).and_then(|it| unreadable_kind(&self.folder.join(it)))
        {
            return refusal;
        }
        let mut error = misplaced::in_problem(&self.problem, error);
        if self.data_file.is_some() && error.message().ends_with("is missing") {
            error = error.help("without a spec, give each key as a flag, as in `--set directed=false --set start=A --set goal=B`");
        }
        // What was inferred from a file may be the cause.
        warnings.iter().fold(error, Error::help)
    }

    /// The searches to run on the instance: at least one. Where no algorithm is named it is
    /// astar, or alphabeta for a game, or minimax if its values are tuples.
    ///
    /// # Errors
    ///
    /// A key is unknown or wrong, settings contradict each other, or the algorithm does not suit the instance.
    pub fn searches(&self, instance: &Instance) -> Result<Vec<SearchSpec>, Error> {
        let searches = self.written_searches();
        searches
            .iter()
            .map(|search| SearchSpec::read(search, instance.default_algorithm()))
            .collect()
    }

    /// Whether the spec or a flag gives a search, so that the default one is not needed.
    pub(crate) fn has_search(&self) -> bool {
        !self.searches.is_empty()
    }

    /// The tables of the searches. A spec that has none gets an empty one.
    pub(super) fn written_searches(&self) -> Cow<'_, [Value]> {
        if self.searches.is_empty() {
            return vec![Value::empty_table(&self.problem.span)].into();
        }
        self.searches.as_slice().into()
    }
}

fn take(document: &mut Value, key: &str) -> Option<Value> {
    let Kind::Table(table) = &mut document.kind else { return None };
    table.swap_remove(key).map(|entry| entry.value)
}

/// This is checked first, because a newer spec may have keys that are unknown here.
fn check_version(document: &Value) -> Result<(), Error> {
    let Some(written) = document.get("spec_version") else { return Ok(()) };
    match written.read::<i64>()? {
        1..=SPEC_VERSION => Ok(()),
        ..1 => Err(written.error("`spec_version` must be 1 or more")),
        newer => Err(written
            .error(format!(
                "this spec has version {newer}, and this program reads up to version {SPEC_VERSION}"
            ))
            .help("install a newer release")),
    }
}
