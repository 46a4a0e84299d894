//! `draw`: writes a picture of a search, or a web page that steps through it.

use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use search_spec::{Error, Registry, SearchSpec};
use search_view::{Annotation, Drawing, Drawn, View};

use crate::console::Console;
use crate::exit::Exit;
use crate::input::Input;
use crate::interrupt;

/// Draw a search as a picture, or as a web page that steps through it
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  statewalk draw maze.txt -o maze.png
  statewalk draw graph.toml -o tree.svg --view tree --step 3
  statewalk draw graph.toml -o slide.pdf --step 3 --show g,f,parents --no-title --no-legend
  statewalk draw graph.toml -o run.html

A picture shows the first of the spec's searches, and a web page shows all. Use --search to choose one.")]
pub(super) struct Draw {
    /// The file to write: .svg, .png, .pdf, .tikz, .tex, .dot or .html
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// What to show [default: the problem if it is a maze or a graph, else the tree; a plot for local search]
    #[arg(long, value_enum, ignore_case = true)]
    view: Option<Shown>,

    /// Show the search after N visits instead of at its end
    #[arg(long, value_name = "N")]
    step: Option<usize>,

    /// Draw at most N nodes of a tree [default: 100; 40 for a board game; 400 on a web page]
    #[arg(long, value_name = "N")]
    max_nodes: Option<usize>,

    /// Leave dropped and illegal children out of a search tree
    #[arg(long)]
    hide_dropped: bool,

    /// Add these to each state of a graph or a maze, separated by commas
    #[arg(long, value_name = "LIST", value_enum, ignore_case = true, value_delimiter = ',')]
    show: Vec<Added>,

    /// Leave out the title and the caption above the picture
    #[arg(long)]
    no_title: bool,

    /// Leave out the legend and the sentences below the picture
    #[arg(long)]
    no_legend: bool,

    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Shown {
    /// The maze or the graph, with the search drawn on it
    Problem,
    /// The search tree or the game tree
    Tree,
    /// The values of a local search, against its steps
    Plot,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Added {
    /// The cost from the start
    G,
    /// The value by which a best-first search orders OPEN
    F,
    /// An arrow to the state that it was reached from
    #[value(alias = "parent")]
    Parents,
}

/// A format that shows one search.
type Still<'a> = fn(&Drawing<'a>, &SearchSpec) -> Result<Drawn, Error>;

impl Draw {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        let still = self.format()?;
        let loaded = self.input.load(registry, console)?;
        let searches = loaded.searches.as_slice();

        let mut drawing = Drawing::new(&loaded.instance)
            .title(loaded.spec.title().filter(|_| !self.no_title).unwrap_or_default())
            .hide_dropped(self.hide_dropped)
            .hide_title(self.no_title)
            .hide_legend(self.no_legend);
        for added in &self.show {
            drawing = drawing.annotate(match added {
                Added::G => Annotation::G,
                Added::F => Annotation::F,
                Added::Parents => Annotation::Parent,
            });
        }
        drawing = match self.view {
            Some(Shown::Problem) => drawing.view(View::Problem),
            Some(Shown::Tree) => drawing.view(View::Tree),
            Some(Shown::Plot) => drawing.view(View::Plot),
            None => drawing,
        };
        drawing = self.step.into_iter().fold(drawing, Drawing::step);
        drawing = self.max_nodes.into_iter().fold(drawing, Drawing::max_nodes);
        let drawn = match (still, searches) {
            (Some(still), [first, ..]) => still(&drawing, first),
            _ => drawing.html(searches),
        };
        if interrupt::happened() {
            return Ok(Exit::Interrupted);
        }
        let drawn = drawn.map_err(error_with_flags)?;
        console.warn(drawn.warnings.iter().map(|warning| with_flags(warning)));
        if drawn.statuses.len() < searches.len() {
            let count = searches.len();
            console.note(&format!("drew the first of {count} searches; --search chooses another"));
        }
        console.write(|out| out.write_all(&drawn.bytes))?;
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
            #[cfg(feature = "pdf")]
            "pdf" => Ok(Some(Drawing::pdf)),
            #[cfg(not(feature = "pdf"))]
            "pdf" => Err(Error::new("this program was built without PDF support")
                .help("draw to .svg, or build it with the feature `pdf`")),
            "tikz" => Ok(Some(Drawing::tikz)),
            "tex" => Ok(Some(Drawing::latex)),
            "dot" | "gv" | "html" | "htm" if self.no_legend || !self.show.is_empty() => {
                let flag = if self.no_legend { "--no-legend" } else { "--show" };
                Err(Error::new(format!("{flag} cannot be used for a .{extension} file"))
                    .help("leave it out, or draw to .svg, .png, .pdf, .tikz or .tex"))
            }
            "dot" | "gv" => Ok(Some(Drawing::dot)),
            "html" | "htm" => Ok(None),
            _ => Err(Error::new(format!(
                "cannot tell the format from the file name {}",
                self.output.display()
            ))
            .help("end the name with .svg, .png, .pdf, .tikz, .tex, .dot or .html")),
        }
    }
}

/// Replaces the options of [`Drawing`] that a message names with the flags that set them.
fn with_flags(message: &str) -> String {
    let flags = [
        ("`view`", "--view"),
        ("`step`", "--step"),
        ("`max_nodes`", "--max-nodes"),
        ("`annotate`", "--show"),
    ];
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
