//! The `statewalk` command with one more domain.

mod domain;
mod puzzle;

fn main() -> std::process::ExitCode {
    statewalk::run(&statewalk::registry().with::<puzzle::Pancakes>())
}
