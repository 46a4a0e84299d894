//! Constants that are read from a file.

use search_spec::{Context, Error, KeyPath, Source};

use super::Loader;
use crate::check::Typed;
use crate::code::Code;
use crate::keys::{Data, Table};
use crate::limits::{FILE_BYTES, grouped};
use crate::mistake::Result;
use crate::types::Type;

/// For each constant, the file that it names, if any.
pub(super) fn read(constants: &Table, context: &Context) -> Result<Vec<Option<Source>>, Error> {
    let mut bytes = 0;
    let mut read = |path: &str| {
        let file = context.read(path)?;
        bytes += file.text().len();
        if bytes > FILE_BYTES {
            let limit = grouped(&FILE_BYTES);
            let message =
                format!("the constants read more than the limit of {limit} bytes from files");
            return Err(
                Error::new(message).help("copy the part that you need to a file of its own")
            );
        }
        // Each letter becomes one value of the machine.
        context.check_memory(bytes * size_of::<i64>())?;
        Ok(file)
    };
    let file = |(name, data): (&String, &Data)| {
        let Data::File(path) = data else { return Ok(None) };
        let key = KeyPath::from("constants").join(name.as_str()).join("file");
        read(path).map(Some).map_err(|error| error.at(&key))
    };
    constants.iter().map(file).collect()
}

impl Loader<'_> {
    /// The lines of a file, as a list of texts.
    pub(super) fn lines(&mut self, file: &Source, path: &KeyPath) -> Result<Typed> {
        let place = self.sources.value(path, "");
        let lines = self.checker.folder.run(place, |machine| {
            let lines = file.text().lines().map(|line| machine.text(line, place));
            lines.collect::<Result<Vec<_>>>().and_then(|lines| machine.list_of(&lines))
        })?;
        Typed::new(Code::Constant(lines), Type::list(Type::Text), place)
    }
}
