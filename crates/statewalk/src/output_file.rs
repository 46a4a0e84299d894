//! The file of `-o`, which is written whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use same_file::Handle;
use search_spec::Error;

/// The path that stands for standard input, or after `-o` for standard output.
pub(crate) const STANDARD_STREAM: &str = "-";

pub(crate) struct OutputFile {
    /// As it was typed.
    name: PathBuf,
    /// With links followed, so that a link stays one.
    target: PathBuf,
    /// Holds the output until it is complete. It has no name, so a killed command leaves nothing behind.
    pub(crate) draft: File,
    /// Whether the command has read the target.
    is_input: bool,
    /// Whether a part of the output is missing because of an error.
    pub(crate) is_incomplete: bool,
}

impl OutputFile {
    /// Refuses now what could not be written after a long search.
    pub(crate) fn new(name: &Path) -> Result<Self, Error> {
        let open = || {
            let target = fs::canonicalize(name).or_else(|_| std::path::absolute(name))?;
            let draft = match fs::metadata(&target) {
                Ok(old) if !old.is_file() => Err(io::Error::other("it is not a file")),
                Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
                _ => tempfile::tempfile_in(fs::canonicalize(folder(&target))?),
            }?;
            Ok(Self { name: name.to_owned(), target, draft, is_input: false, is_incomplete: false })
        };
        open().map_err(|cause| cannot_write(name, &cause))
    }

    /// Notes that the command reads this file.
    pub(crate) fn note_input(&mut self, input: &Path) {
        let input = match input {
            _ if input == Path::new(STANDARD_STREAM) => Handle::stdin(),
            _ if input.is_file() => Handle::from_path(input),
            // Opening a named pipe would take its data from the real reader.
            _ => return,
        };
        let target = Handle::from_path(&self.target);
        self.is_input |= matches!((input, target), (Ok(input), Ok(target)) if input == target);
    }

    pub(crate) fn refuse_if_input(&self) -> Result<(), Error> {
        if self.is_input {
            let cause = io::Error::other("it is an input of this command");
            return Err(cannot_write(&self.name, &cause).help("give -o another name"));
        }
        Ok(())
    }

    /// Puts the output in the place of the target, in one step.
    pub(crate) fn save(mut self) -> Result<(), Error> {
        self.refuse_if_input()?;
        let mut replace = || {
            // Opened as any new file is, since a temporary one is by default readable only by its owner.
            let mut file = tempfile::Builder::new()
                .make_in(folder(&self.target), |path| File::create_new(path))?;
            self.draft.rewind()?;
            io::copy(&mut self.draft, file.as_file_mut())?;
            if let Ok(old) = fs::metadata(&self.target) {
                file.as_file().set_permissions(old.permissions())?;
            }
            file.persist(&self.target)?;
            Ok(())
        };
        replace().map_err(|cause| cannot_write(&self.name, &cause))
    }
}

fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn cannot_write(name: &Path, cause: &io::Error) -> Error {
    let error = Error::new(format!("cannot write {}: {cause}", name.display()));
    match cause.kind() {
        io::ErrorKind::NotFound => error.help("create its folder first"),
        _ => error,
    }
}
