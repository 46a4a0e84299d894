//! The commands. Each has a file with its flags, its examples and its `run`.

mod answers;
mod audit;
mod check;
mod compare;
mod draw;
mod explain;
mod explore;
mod folder;
mod generate;
mod list;
mod sheet;
mod solve;
mod trace;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser};
use clap_complete::Shell;
use search_spec::{Error, Registry};

use crate::console::Console;
use crate::exit::Exit;
use crate::output_flag;
use crate::search_flags::Suggestions;

const EXAMPLES: &str = "\
Examples:
  statewalk new graph -o graph.toml
  statewalk trace graph.toml --algorithm dfs
  statewalk solve maze.txt
  statewalk help trace

Exit codes:
  0    solved, or the check passed
  1    no solution, or the check failed
  2    bad input or usage
  3    gave up: cutoff, stuck or stopped
  130  Ctrl-C";

#[derive(Debug, Parser)]
#[command(name = "statewalk", version, about, after_help = EXAMPLES)]
#[command(args_override_self = true, max_term_width = 100)]
enum Command {
    Solve(solve::Solve),
    Trace(trace::Trace),
    Check(check::Check),
    Compare(compare::Compare),
    Explain(explain::Explain),
    Audit(audit::Audit),
    Explore(explore::Explore),
    Draw(draw::Draw),
    Generate(generate::Generate),
    Sheet(sheet::Sheet),

    /// Print an example spec, with comments, that is ready to run
    #[command(after_help = "Examples:
  statewalk new graph -o graph.toml
  statewalk new river | statewalk solve -")]
    New {
        /// The kind of problem
        domain: String,
    },

    List(list::List),

    /// Print the JSON Schema of a spec, so that an editor can check and complete specs
    #[command(after_help = "Examples:
  statewalk schema -o statewalk.schema.json")]
    Schema,

    /// Print a script that lets a shell complete commands and flags
    #[command(after_help = "Examples:
  source <(statewalk completions bash)
  statewalk completions fish > ~/.config/fish/completions/statewalk.fish")]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

/// Runs the command that the process's arguments name.
pub(crate) fn run(registry: &Registry, console: &Console) -> Result<Exit, Error> {
    let parse = |parser: clap::Command| {
        let matches = parser.try_get_matches()?;
        Ok::<_, clap::Error>((Command::from_arg_matches(&matches)?, matches))
    };
    // The arguments are read twice, because `-o` can change the default of `--format`.
    let parsed = match parse(parser(registry)) {
        Ok((_, matches)) if output_flag::file(&matches).is_some() => {
            parse(output_flag::with_format_of_file(parser(registry), &matches)?)
        }
        parsed => parsed,
    };
    let (command, matches) = match parsed {
        Ok(parsed) => parsed,
        Err(message) => {
            // If the output is closed, there is nowhere to print the message.
            let _ = message.print();
            let asked =
                matches!(message.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion);
            return Ok(if asked { Exit::Success } else { Exit::BadInput });
        }
    };
    if let Some(file) = output_flag::file(&matches) {
        console.redirect(file)?;
    }
    let print = |text: &str| console.print(text).map(|()| Exit::Success);
    match command {
        Command::Solve(solve) => solve.run(registry, console),
        Command::Trace(trace) => trace.run(registry, console),
        Command::Check(check) => check.run(registry, console),
        Command::Compare(compare) => compare.run(registry, console),
        Command::Explain(explain) => explain.run(registry, console),
        Command::Audit(audit) => audit.run(registry, console),
        Command::Explore(explore) => explore.run(registry, console),
        Command::Draw(draw) => draw.run(registry, console),
        Command::Generate(generate) => generate.run(registry, console),
        Command::Sheet(sheet) => sheet.run(registry, console),
        Command::New { domain } => print(registry.find(&domain)?.template),
        Command::List(list) => list.run(registry, console),
        Command::Schema => print(&format!("{}\n", registry.schema()?.trim_end())),
        Command::Completions { shell } => print(&completions(shell, registry)),
    }
}

fn parser(registry: &Registry) -> clap::Command {
    let domains = registry.domains().iter().map(|domain| domain.name).collect();
    Command::command().mut_subcommands(output_flag::add_to).mut_subcommand("new", |new| {
        new.mut_arg("domain", |domain| domain.value_parser(Suggestions(domains)))
    })
}

/// The script is for the name that the program was called by, which a program with its own domains chooses.
fn completions(shell: Shell, registry: &Registry) -> String {
    let mut parser = parser(registry);
    let called = std::env::args_os().next().map(std::path::PathBuf::from).unwrap_or_default();
    // The generator joins the names of commands with these, and panics on a name that holds one.
    let is_usable = |name: &&str| !name.contains(' ') && !name.contains("__");
    let name = called.file_stem().and_then(|stem| stem.to_str()).filter(is_usable);
    let name = name.unwrap_or(parser.get_name()).to_owned();
    // Its script for bash completes nothing if the name has a dash, so only the lines that
    // register the script, which end in the name, get the dash.
    let plain = if shell == Shell::Bash { name.replace('-', "_") } else { name.clone() };
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut parser, &plain, &mut script);
    String::from_utf8_lossy(&script).replace(&format!(" {plain}\n"), &format!(" {name}\n"))
}
