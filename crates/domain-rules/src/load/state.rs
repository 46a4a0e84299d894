//! The state variables: their start values, and the cells that they lie in.

use search_spec::KeyPath;

use super::Loader;
use super::values::Strings;
use crate::check::{Meaning, Role, Typed};
use crate::code::{Code, List};
use crate::keys::Table;
use crate::layout::Span;
use crate::limits::{CELLS, grouped};
use crate::mistake::{Missing, Mistake, Place, Result};
use crate::parts::{Cells, Variable};
use crate::types::{Collection, Type};

impl Loader<'_> {
    pub(super) fn state(&mut self, state: &Table, unordered: &[String]) -> Result<Cells> {
        let table = KeyPath::from("state");
        if state.is_empty() {
            let place = self.sources.value(&table, "");
            return Err(place.advise(
                "the state has no variables",
                "give each with its start value: `state = { x = 0 }`",
            ));
        }
        let mut cells = Cells::default();
        let mut meanings = Vec::new();
        for (name, data) in state {
            let (start, _) =
                self.value(data, &table.join(name), Strings::Expression).map_err(bare_word)?;
            let (place, of) =
                (start.node.place, stored(&start.of).ok_or_else(|| not_storable(&start))?);
            let value = self.constant(start.node)?;
            let variable = self.lay_out(name, value, &of, place, &mut cells)?;
            let code = match variable.shape.as_slice() {
                [] => Code::Slot(variable.first),
                shape => Code::View(self.view(variable.first, shape)),
            };
            meanings.push(Meaning::new(Role::Variable, code, of.clone()));
            cells.variables.push(variable);
            // To the start values after it, a variable is a constant.
            self.checker
                .scope
                .redefine(name, Meaning::new(Role::Variable, Code::Constant(value), of));
        }
        for (name, meaning) in state.keys().zip(meanings) {
            self.checker.scope.redefine(name, meaning);
        }
        for (index, name) in unordered.iter().enumerate() {
            let place = self.sources.value(&KeyPath::from("unordered").join(index), name);
            match state.get_index_of(name).map(|index| &mut cells.variables[index]) {
                Some(variable) if !variable.shape.is_empty() => variable.is_unordered = true,
                Some(_) => return Err(place.mistake(format!("`{name}` is not a list"))),
                None => {
                    return Err(place
                        .mistake(format!("`{name}` is not a state variable"))
                        .among(state.keys()));
                }
            }
        }
        Ok(cells)
    }

    /// Appends the cells of a start value, level by level.
    fn lay_out(
        &self,
        name: &str,
        value: i64,
        mut of: &Type,
        place: Place,
        cells: &mut Cells,
    ) -> Result<Variable> {
        let heap = &self.checker.folder.memory.heap;
        let first = cells.start.len();
        let (mut level, mut shape) = (vec![value], Vec::new());
        let require_room = |count: usize| {
            let message = format!("the state has more cells than the limit of {}", grouped(&CELLS));
            if first + count > CELLS { Err(place.mistake(message)) } else { Ok(()) }
        };
        require_room(1)?;
        while !of.is_number() {
            let lists: Vec<List> = level.into_iter().map(List::from).collect();
            let len = lists.first().map_or(0, |list| list.len);
            if let Some(other) = lists.iter().find(|list| list.len != len) {
                return Err(place.advise(
                    format!(
                        "`{name}` is not rectangular: one row has {len} items and another {}",
                        other.len
                    ),
                    "pad the short rows with 0, or store the position of each object instead",
                ));
            }
            require_room(lists.len() * len)?;
            level = lists.iter().flat_map(|list| &heap[list.start..][..len]).copied().collect();
            shape.push(len);
            of = of.at(0);
        }
        let span = Span {
            is_boolean: *of == Type::Boolean,
            lowest: level.iter().copied().min().unwrap_or(0),
            highest: level.iter().copied().max().unwrap_or(0),
        };
        cells.spans.resize(first + level.len(), span);
        cells.start.extend(level);
        Ok(Variable { name: name.to_owned(), first, shape, is_unordered: false })
    }

    /// A row is a run of slots; a grid is a constant list of such rows.
    fn view(&mut self, first: usize, shape: &[usize]) -> i64 {
        let [len, inner @ ..] = shape else { return 0 };
        if inner.is_empty() {
            return List { in_slots: true, start: first, len: *len }.value();
        }
        let stride: usize = inner.iter().product();
        let rows: Vec<_> = (0..*len).map(|row| self.view(first + row * stride, inner)).collect();
        let heap = &mut self.checker.folder.memory.heap;
        let start = heap.len();
        heap.extend(rows);
        List { in_slots: false, start, len: *len }.value()
    }
}

/// The type of a variable that starts with a value of this type, if there can be one.
fn stored(of: &Type) -> Option<Type> {
    match of {
        Type::Boolean => Some(Type::Boolean),
        Type::Integer | Type::Nothing => Some(Type::Integer),
        Type::Many(Collection::List | Collection::Stream, item) => stored(item).map(Type::list),
        Type::Text | Type::Tuple(_) | Type::Many(Collection::Set, _) => None,
    }
}

fn not_storable(start: &Typed) -> Mistake {
    start.mismatch("a number, a boolean or a list of them").help(if start.of.has(Collection::Set) {
        "write a list, and name it in `unordered`"
    } else {
        "write `[a, b]` for `(a, b)`; number your texts, and look them up in `label`"
    })
}

/// `state = { farmer = "left" }` is the usual cause of an unknown name here.
fn bare_word(mistake: Mistake) -> Mistake {
    let details = mistake.details();
    if details.missing == Some(Missing::Unknown) && details.help.is_none() {
        return mistake.help("a string in `state` is an expression over constants, such as `constants = { left = 0, right = 1 }`");
    }
    mistake
}
