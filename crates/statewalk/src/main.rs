//! The `statewalk` command, with the built-in domains.

fn main() -> std::process::ExitCode {
    statewalk::run(&statewalk::registry())
}
