//! What the page asks for, and the loading of its spec under the playground's limits.

use std::time::Duration;

use search_spec::internal::{CommandLimits, choose_searches};
use search_spec::{Error, Instance, Monitor, Registry, SearchSpec, Spec};
use serde::Deserialize;

/// A browser gives a page far less than the 4 GiB that the command allows.
const MOST_MEMORY: u64 = 512 << 20;

/// `page/engine/messages.ts` has the same types.
#[derive(Debug, Deserialize)]
pub(crate) struct Request {
    #[serde(flatten)]
    pub(crate) task: Task,
    /// The name of the spec in the folder.
    #[serde(default)]
    pub(crate) file: String,
    /// One of the spec's searches, by its index.
    search: Option<usize>,
    /// Keys of `[search]`, which act as the command's flags do.
    #[serde(default)]
    flags: Vec<(String, String)>,
    /// The most time for loading, and for each search.
    #[serde(default)]
    seconds: u64,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "task", rename_all = "lowercase")]
pub(crate) enum Task {
    /// The domains, algorithms and presets.
    Catalogue,
    /// The domain that reads a data file.
    Domain,
    /// What the menus and the drawing tools need to know about a spec.
    Overview,
    /// The step-through page.
    Page,
    Picture {
        step: Option<usize>,
        tree: bool,
    },
    /// The JSON of `solve`.
    Reports,
    /// The text of `solve`.
    Summary,
    /// The table of `trace`, to be shown.
    Table,
    /// The same as a file with this extension.
    Trace {
        extension: String,
    },
    Audit,
    Explain {
        lists: Lists,
        /// Whether to ask only about the algorithm of the chosen search.
        only_chosen: bool,
    },
    /// The choices after this many visits.
    Practice {
        done: usize,
    },
}

/// The lists that `explain` takes.
#[derive(Debug, Deserialize)]
pub(crate) struct Lists {
    pub(crate) visited: Option<String>,
    pub(crate) expanded: Option<String>,
    pub(crate) path: Option<String>,
    pub(crate) visited_set: Option<String>,
}

/// A spec with its problem built and its searches checked.
pub(crate) struct Loaded {
    /// Its limits are replaced by the playground's.
    pub(crate) spec: Spec,
    pub(crate) instance: Instance,
    /// At least one. Each keeps those of its own limits that are lower than the playground's.
    pub(crate) searches: Vec<SearchSpec>,
}

impl Request {
    pub(crate) fn load(&self, registry: &Registry) -> Result<Loaded, Error> {
        let (seconds, bytes) = (self.seconds.to_string(), format!("{MOST_MEMORY}B"));
        let limits = [("max_seconds", seconds.as_str()), ("max_memory", bytes.as_str())];
        let mut own = CommandLimits::new(limits.into_iter()).read(self.file.as_ref(), registry)?;
        if let Some(index) = self.search {
            keep_search(&mut own, index)?;
        }
        own.override_searches(self.flags.iter().map(|(key, value)| (key, value)));
        let mut spec = own.clone();
        spec.override_searches(limits);
        let instance = spec.load(&Monitor::default())?;
        let searches = own.searches(&instance)?.into_iter().map(|it| self.limited(it)).collect();
        Ok(Loaded { spec, instance, searches })
    }

    fn limited(&self, search: SearchSpec) -> SearchSpec {
        let (mut limits, time) = (search.limits().clone(), Duration::from_secs(self.seconds));
        limits.max_time = Some(limits.max_time.map_or(time, |own| own.min(time)));
        limits.max_memory = Some(limits.max_memory.map_or(MOST_MEMORY, |own| own.min(MOST_MEMORY)));
        search.with_limits(limits)
    }
}

/// `--search` tries names before numbers. With a sign, a number is not taken for the name `1`.
fn keep_search(spec: &mut Spec, index: usize) -> Result<(), Error> {
    choose_searches(spec, &format!("+{}", index.saturating_add(1)))
}
