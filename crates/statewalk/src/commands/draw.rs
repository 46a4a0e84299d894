//! `draw`: writes a picture of a search, or a web page that steps through it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use itertools::Itertools;
use search_spec::{Error, Registry, SearchSpec};
use search_view::{Drawing, Drawn, View};

use crate::console::Console;
use crate::exit::{Exit, Failure};
use crate::input::Input;
use crate::interrupt;

/// Draw a search as a picture, or as a web page that steps through it
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  statewalk draw maze.txt -o maze.png
  statewalk draw graph.toml -o tree.svg --view tree --step 3
  statewalk draw graph.toml -o run.html")]
pub(super) struct Draw {
    /// The file to write: .svg, .png, .dot or .html
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// What to show [default: the problem if it is a maze or a graph, else the tree]
    #[arg(long, value_enum, ignore_case = true)]
    view: Option<Shown>,

    /// Show the search after N visits instead of at its end
    #[arg(long, value_name = "N")]
    step: Option<usize>,

    /// Which of the spec's searches to draw, by number, name or algorithm [default: the first; all on a web page]
    #[arg(long = "search", value_name = "WHICH")]
    which: Option<String>,

    /// Draw at most N nodes of a tree [default: 100; 40 for a board game; 400 on a web page]
    #[arg(long, value_name = "N")]
    max_nodes: Option<usize>,

    /// Leave dropped and illegal children out of a search tree
    #[arg(long)]
    hide_dropped: bool,

    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Shown {
    /// The maze or the graph, with the search drawn on it
    Problem,
    /// The search tree or the game tree
    Tree,
}

/// A format that shows one search.
type Still<'a> = fn(&Drawing<'a>, &SearchSpec) -> Result<Drawn, Error>;

impl Draw {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Failure> {
        let still = self.format()?;
        let target = writable_path(&self.output).map_err(|cause| self.cannot_write(&cause))?;
        let loaded = self.input.load(registry, console)?;
        let searches = self.chosen(&loaded.searches)?;

        let mut drawing = Drawing::new(&loaded.instance)
            .title(loaded.spec.title().unwrap_or_default())
            .hide_dropped(self.hide_dropped);
        drawing = match self.view {
            Some(Shown::Problem) => drawing.view(View::Problem),
            Some(Shown::Tree) => drawing.view(View::Tree),
            None => drawing,
        };
        drawing = self.step.into_iter().fold(drawing, Drawing::step);
        drawing = self.max_nodes.into_iter().fold(drawing, Drawing::max_nodes);
        let drawn = match (still, searches) {
            (Some(still), [first, ..]) => still(&drawing, first),
            _ => drawing.html(searches),
        };
        if interrupt::happened() {
            console.note("interrupted: nothing was written");
            return Ok(Exit::Interrupted);
        }
        let drawn = drawn.map_err(error_with_flags)?;
        console.warn(drawn.warnings.iter().map(|warning| with_flags(warning)));
        if drawn.statuses.len() < searches.len() {
            let count = searches.len();
            console.note(&format!("drew the first of {count} searches; --search chooses another"));
        }
        replace_file(&target, &drawn.bytes).map_err(|cause| self.cannot_write(&cause))?;
        Ok(drawn.statuses.into_iter().map(Exit::from).max().unwrap_or_default())
    }

    /// The format that the file's name asks for. `None` is the page.
    fn format<'a>(&self) -> Result<Option<Still<'a>>, Error> {
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        match extension.to_lowercase().as_str() {
            "svg" => Ok(Some(Drawing::svg)),
            #[cfg(feature = "png")]
            "png" => Ok(Some(Drawing::png)),
            #[cfg(not(feature = "png"))]
            "png" => Err(Error::new("this program was built without PNG support")
                .help("draw to .svg, or build it with the feature `png`")),
            "dot" | "gv" => Ok(Some(Drawing::dot)),
            "html" | "htm" => Ok(None),
            _ => Err(Error::new(format!(
                "cannot tell the format from the file name {}",
                self.output.display()
            ))
            .help("end the name with .svg, .png, .dot or .html")),
        }
    }

    fn chosen<'a>(&self, searches: &'a [SearchSpec]) -> Result<&'a [SearchSpec], Error> {
        let Some(which) = self.which.as_deref() else { return Ok(searches) };
        let algorithm = search_spec::algorithm_named(which).ok();
        let by_name = searches.iter().position(|search| search.name() == Some(which));
        let by_number = || which.parse::<usize>().ok()?.checked_sub(1);
        let by_algorithm =
            || searches.iter().position(|search| Some(search.algorithm()) == algorithm);
        let index = by_name.or_else(by_number).or_else(by_algorithm);
        index.and_then(|index| searches.get(index..=index)).ok_or_else(|| {
            let name = |(number, search): (usize, &SearchSpec)| {
                format!("{number} ({})", search.name().unwrap_or(search.algorithm().name()))
            };
            Error::new(format!("the spec has no search `{which}`")).help(format!(
                "choose one of {}, or start a new search with --algorithm",
                (1..).zip(searches).map(name).join(", ")
            ))
        })
    }

    fn cannot_write(&self, cause: &io::Error) -> Error {
        let error = Error::new(format!("cannot write {}: {cause}", self.output.display()));
        match cause.kind() {
            io::ErrorKind::NotFound => error.help("create its folder first"),
            _ => error,
        }
    }
}

/// Replaces the options of [`Drawing`] that a message names with the flags that set them.
fn with_flags(message: &str) -> String {
    let flags = [("`view`", "--view"), ("`step`", "--step"), ("`max_nodes`", "--max-nodes")];
    flags.iter().fold(message.to_owned(), |message, (option, flag)| message.replace(option, flag))
}

/// An error with a position is about the spec, and not about an option.
fn error_with_flags(error: Error) -> Error {
    if error.position().is_some() {
        return error;
    }
    let advice = error.advice().iter().map(|help| with_flags(help));
    advice.fold(Error::new(error.message()), Error::help)
}

/// Refuses now what could not be written after a long search. Links are followed, so that a link
/// stays one.
fn writable_path(path: &Path) -> io::Result<PathBuf> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    match fs::metadata(&target) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        _ => fs::canonicalize(target.parent().unwrap_or(&target)).map(|_| target),
    }
}

/// Writes a temporary file, which takes the place of `target` only once it is complete.
fn replace_file(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = target.parent().unwrap_or(target);
    // Opened as any new file is, since a temporary one is by default readable only by its owner.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    if let Ok(old) = fs::metadata(target) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(target)?;
    Ok(())
}
