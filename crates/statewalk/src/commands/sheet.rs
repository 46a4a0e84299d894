//! `sheet`: writes the question sheets of an exam, or their key.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use search_exercises::internal::Variant;
use search_spec::{Error, Registry};
use search_view::internal::paper::{self, Page};

use super::folder::files_in;
use crate::console::Console;
use crate::exit::Exit;
use crate::input::{Input, Overrides};
use crate::interrupt;
use crate::output_file::STANDARD_STREAM;
use crate::watchdog::Watchdog;

/// Print a page with the problem, the questions and room to answer, for each spec
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  statewalk sheet exam/ -o questions.pdf
  statewalk sheet exam/ -o key.pdf --solution
  statewalk sheet graph.toml -o sheet.tex --algorithm ucs --ties name

Each search is one question. Its `question` gives the text, and its `points` say what is asked.")]
pub(super) struct Sheet {
    /// Specs, or folders of specs
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// The file to write: .pdf, .tex or .html
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// Write the key, with the answers filled in
    #[arg(long)]
    solution: bool,

    #[command(flatten)]
    overrides: Overrides,
}

/// Gives the file's bytes, and perhaps a warning.
type Format = fn(&[Page]) -> Result<(Vec<u8>, Option<String>), Error>;

impl Sheet {
    pub(super) fn run(&self, registry: &Registry, console: &Console) -> Result<Exit, Error> {
        let format = self.format()?;
        let mut files = Vec::new();
        for path in &self.paths {
            let found = files_in(path, console);
            if found.is_empty() {
                return Err(Error::new(format!("there is no spec in {}", path.display())).help(
                    "name a folder that holds .toml files, such as one that `generate` wrote",
                ));
            }
            files.extend(found);
        }
        let (mut pages, mut exit, mut searches) = (Vec::new(), Exit::Success, Vec::new());
        for file in files {
            let input = Input { spec: file.path.clone(), overrides: self.overrides.clone() };
            let page =
                file.error.map_or_else(|| input.load(registry, console), Err).and_then(|it| {
                    searches.extend(it.searches.iter().cloned());
                    let (spec, instance, name) =
                        (&it.spec, &it.instance, &variant_name(&file.path));
                    Variant { name, spec, instance, searches: &it.searches }.page(self.solution)
                });
            match page {
                _ if interrupt::happened() => return Ok(Exit::Interrupted),
                Ok((page, warnings)) => {
                    console
                        .warn(warnings.iter().map(|it| format!("{}: {it}", file.path.display())));
                    pages.push(page);
                }
                Err(error) => {
                    exit = exit.max(Exit::from(&error));
                    console.error(&in_file(error, &file.path));
                    console.mark_incomplete();
                }
            }
        }
        if exit == Exit::Success {
            let _watchdog = Watchdog::formatting(&searches, console);
            let (bytes, warning) = format(&pages)?;
            console.warn(warning.map(|it| it.replace("draw to .svg", "write .html")));
            console.write(|out| out.write_all(&bytes))?;
        }
        Ok(exit)
    }

    /// The format that the file's name asks for.
    fn format(&self) -> Result<Format, Error> {
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        match extension.to_lowercase().as_str() {
            #[cfg(feature = "pdf")]
            "pdf" => Ok(paper::pdf),
            #[cfg(not(feature = "pdf"))]
            "pdf" => Err(Error::new("this program was built without PDF support")
                .help("write .html and print that, or build it with the feature `pdf`")),
            "tex" => Ok(|pages| Ok((paper::latex(pages)?.into_bytes(), None))),
            "html" | "htm" => Ok(|pages| Ok((paper::html(pages).into_bytes(), None))),
            _ => Err(Error::new(format!(
                "cannot tell the format from the file name {}",
                self.output.display()
            ))
            .help("end the name with .pdf, .tex or .html")),
        }
    }
}

/// The file's stem, as the column `variant` of a class's answers gives it.
fn variant_name(path: &Path) -> String {
    let stem = path.file_stem().filter(|&stem| stem != STANDARD_STREAM).unwrap_or_default();
    stem.to_string_lossy().trim_end_matches(".toml").to_owned()
}

/// Names the file, unless the error does.
fn in_file(error: Error, path: &Path) -> Error {
    let name = path.display().to_string();
    if error.position().is_some() || error.message().contains(&name) {
        return error;
    }
    let named = Error::new(format!("{name}: {}", error.message()));
    error.advice().iter().fold(named, |named, help| named.help(help.clone()))
}
