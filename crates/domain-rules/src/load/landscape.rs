//! The keys for local search: `value` and `vary`.

use itertools::Itertools;
use search_spec::KeyPath;

use super::Loader;
use super::values::Strings;
use crate::code::List;
use crate::keys::{Data, Keys};
use crate::mistake::Result;
use crate::parts::{Cells, Landscape, Varied};

impl Loader<'_> {
    pub(super) fn landscape(&mut self, keys: &Keys, cells: &Cells) -> Result<Landscape> {
        let value = keys.value.as_ref().map(|data| {
            let node = self.value(data, &"value".into(), Strings::Expression)?.0.number()?;
            self.rule(node)
        });
        let value = value.transpose()?;
        let varied =
            keys.vary.iter().map(|(name, data)| self.varied(name, data, cells)).try_collect()?;
        Ok(Landscape { value, varied, has_goal: keys.goal.is_some() })
    }

    /// One key of `vary`.
    fn varied(&mut self, name: &str, data: &Data, cells: &Cells) -> Result<Varied> {
        let table = KeyPath::from("vary");
        let Some(variable) = cells.variables.iter().find(|variable| variable.name == name) else {
            let mistake =
                self.sources.key(&table, name).mistake(format!("`{name}` is not a state variable"));
            return Err(mistake.among(cells.variables.iter().map(|variable| &variable.name)));
        };
        let items = self.value(data, &table.join(name), Strings::Expression)?.0.into_choices()?;
        let place = items.node.place;
        if !items.of.item().is_some_and(|item| item.is_number()) {
            let help = "give the values that each cell may take, as in `\"range(8)\"`";
            return Err(items.mismatch("a list of numbers").help(help));
        }
        let list = List::from(self.constant(items.node)?);
        let heap = &self.checker.folder.memory.heap;
        let values = heap[list.start..][..list.len].iter().copied().unique().collect_vec();
        let own = variable.first..variable.first + variable.shape.iter().product::<usize>();
        if values.is_empty() {
            return Err(place.advise(
                "this has no values",
                "give at least one, or leave the variable out of `vary`",
            ));
        }
        if cells.spans[own.clone()].iter().any(|span| span.is_boolean)
            && values.iter().any(|it| !(0..=1).contains(it))
        {
            return Err(place.advise(format!("`{name}` holds booleans"), "write `[false, true]`"));
        }
        Ok(Varied { cells: own, values })
    }
}
