//! `list`: the domains, the algorithms, the file formats and the presets.

use clap::{Args, ValueEnum};
use itertools::Itertools;
use search_core::{Algorithm, Conventions};
use search_spec::internal::{FORMATS, Format};
use search_spec::{DomainInfo, Error, Preset, Registry};
use search_view::{Cell, Document, Table};
use serde_json::{Map, Value, json};

use crate::console::{Console, TextOrJson};
use crate::exit::Exit;

const EXAMPLES: &str = "\
Examples:
  statewalk list
  statewalk list presets
  statewalk list algorithms --format json";

/// List the domains, the algorithms, the file formats and the books' presets
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct List {
    /// List only these
    #[arg(value_enum, ignore_case = true)]
    what: Option<Topic>,

    /// How to print the list
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: TextOrJson,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Topic {
    Domains,
    Algorithms,
    Presets,
    Formats,
}

impl List {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        let topics = self.what.as_ref().map_or(Topic::value_variants(), std::slice::from_ref);
        if self.format == TextOrJson::Json {
            console
                .json(&topics.iter().map(|topic| topic.json(registry)).collect::<Map<_, _>>())?;
        } else {
            let mut document = Document::new();
            for topic in topics {
                document.table(topic.table(registry));
            }
            console.show(&document)?;
        }
        Ok(Exit::Success)
    }
}

impl Topic {
    fn table(self, registry: &Registry) -> Table {
        match self {
            Self::Domains => table(["domain", "what it is", "files"], registry.domains(), |it| {
                let files = it.extensions.iter().map(|extension| format!(".{extension}"));
                [Cell::label(it.name), it.summary.into(), Cell::list(files)]
            }),
            Self::Algorithms => table(["algorithm", "what it does"], Algorithm::ALL, |&it| {
                [Cell::label(it), it.info().summary.into()]
            }),
            Self::Presets => {
                let headers = ["preset", "source", "algorithms", "checked against"];
                let mut presets = table(headers, Preset::all(), |it| {
                    let (name, algorithms) = (Cell::label(it.name()), Cell::list(it.algorithms()));
                    [name, it.source().into(), algorithms, it.checked_against().into()]
                });
                presets.movable(2);
                presets
            }
            Self::Formats => table(["format", "domain", "extensions", "content"], FORMATS, |it| {
                let domain = reader(it, registry).unwrap_or("not read");
                [Cell::label(it.name), domain.into(), Cell::list(it.extensions), it.rule.into()]
            }),
        }
    }

    fn json(self, registry: &Registry) -> (String, Value) {
        let domain = |it: &DomainInfo| json!({ "name": it.name, "summary": it.summary, "extensions": it.extensions });
        let algorithm = |&it: &Algorithm| {
            let keys = Conventions::KEYS.iter().filter(|key| it.takes(key)).collect_vec();
            json!({ "name": it.name(), "summary": it.info().summary, "keys": keys })
        };
        let preset = |it: &Preset| {
            json!({
                "name": it.name(),
                "source": it.source(),
                "algorithms": it.algorithms().map(Algorithm::name).collect_vec(),
                "checked_against": it.checked_against(),
            })
        };
        let format = |it: &Format| json!({ "name": it.name, "summary": it.what, "domain": reader(it, registry), "extensions": it.extensions });
        match self {
            Self::Formats => ("formats".into(), FORMATS.iter().map(format).collect()),
            Self::Domains => ("domains".into(), registry.domains().iter().map(domain).collect()),
            Self::Algorithms => {
                ("algorithms".into(), Algorithm::ALL.iter().map(algorithm).collect())
            }
            Self::Presets => ("presets".into(), Preset::all().iter().map(preset).collect()),
        }
    }
}

/// The name of the domain that reads a format.
fn reader(format: &Format, registry: &Registry) -> Option<&'static str> {
    let domain = registry.domains().iter().rfind(|domain| domain.formats.contains(&format.name));
    domain.map(|domain| domain.name)
}

fn table<T, const N: usize>(
    headers: [&str; N],
    items: &[T],
    cells: impl Fn(&T) -> [Cell; N],
) -> Table {
    let mut table = Table::new(headers);
    for item in items {
        table.row(cells(item));
    }
    table
}
