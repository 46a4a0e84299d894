//! `-o FILE`, which every command has, and the format that the file's name asks for.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};
use itertools::Itertools;
use search_spec::Error;

use crate::output_file::STANDARD_STREAM;

const OUTPUT: &str = "output";
const FORMAT: &str = "format";

/// The extensions that name a format, each with its value of `--format`. Any other file gets text.
const EXTENSIONS: [(&str, &str); 7] = [
    ("json", "json"),
    ("jsonl", "json"),
    ("ndjson", "json"),
    ("csv", "csv"),
    ("md", "markdown"),
    ("markdown", "markdown"),
    ("tex", "latex"),
];

/// The extensions of formats that `--format` never gives.
const FOREIGN_EXTENSIONS: [&str; 12] =
    ["svg", "tikz", "png", "dot", "html", "htm", "pdf", "docx", "xls", "xlsx", "ods", "tsv"];

/// The command with `-o`, unless it has its own.
pub(crate) fn add_to(command: Command) -> Command {
    let has = |id: &str| command.get_arguments().any(|flag| flag.get_id() == id);
    if command.get_arguments().any(|flag| flag.get_short() == Some('o')) {
        return command;
    }
    let help = if has(FORMAT) {
        "Write the result to this file. Without --format, its extension chooses the format"
    } else {
        "Write the result to this file"
    };
    let flag = Arg::new(OUTPUT).short('o').long(OUTPUT).value_name("FILE").help(help);
    command.arg(flag.value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath))
}

/// The file that `-o` names, if the result does not go to standard output.
pub(crate) fn file(matches: &ArgMatches) -> Option<&Path> {
    let path = matches.subcommand()?.1.try_get_one::<PathBuf>(OUTPUT).ok()??;
    (path != Path::new(STANDARD_STREAM)).then_some(path)
}

/// The parser with the format of the file's extension as the default of `--format`.
pub(crate) fn with_format_of_file(parser: Command, matches: &ArgMatches) -> Result<Command, Error> {
    let (Some((name, flags)), Some(file)) = (matches.subcommand(), file(matches)) else {
        return Ok(parser);
    };
    let command = parser.find_subcommand(name);
    let formats = match command.and_then(|it| it.get_arguments().find(|it| it.get_id() == FORMAT)) {
        Some(flag) if flags.value_source(FORMAT) == Some(ValueSource::DefaultValue) => {
            flag.get_possible_values()
        }
        _ => return Ok(parser),
    };
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match EXTENSIONS.iter().find(|(known, _)| *known == extension) {
        Some(&(_, format)) if formats.iter().any(|it| it.get_name() == format) => {
            Ok(parser
                .mut_subcommand(name, |it| it.mut_arg(FORMAT, |flag| flag.default_value(format))))
        }
        None if !FOREIGN_EXTENSIONS.contains(&extension.as_str()) => Ok(parser),
        _ => Err(Error::new(format!("`{name}` cannot write a .{extension} file")).help(format!(
            "its formats are {}; change the extension, or give --format",
            formats.iter().map(PossibleValue::get_name).join(", ")
        ))),
    }
}
