//! What each name stands for.

use indexmap::IndexMap;

use crate::code::Code;
use crate::limits::CELLS;
use crate::mistake::{Missing, Place, Result};
use crate::syntax::{hint, is_name};
use crate::types::Type;

/// The functions whose names are taken. A puzzle may call something of its own `next` or `list`.
const RESERVED: [&str; 8] = ["abs", "all", "any", "len", "max", "min", "range", "sum"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Constant,
    Variable,
    Let,
    For,
    /// A state variable, or a `let` that reads one, while start values are being evaluated.
    Pending,
}

#[derive(Clone, Debug)]
pub(crate) struct Meaning {
    pub(crate) role: Role,
    pub(crate) code: Code,
    pub(crate) of: Type,
    /// How deep the expression behind the name goes.
    pub(crate) height: usize,
}

impl Meaning {
    pub(crate) fn new(role: Role, code: Code, of: Type) -> Self {
        Self { role, code, of, height: 0 }
    }

    pub(crate) fn pending() -> Self {
        Self::new(Role::Pending, Code::Constant(0), Type::Nothing)
    }
}

#[derive(Default)]
pub(crate) struct Scope {
    names: IndexMap<String, Meaning>,
    slots: usize,
}

impl Scope {
    /// The slot that will be given out next. Those below [`CELLS`] belong to the state.
    pub(crate) fn next_slot(&self) -> usize {
        CELLS + self.slots
    }

    pub(crate) fn new_slot(&mut self) -> usize {
        self.slots += 1;
        self.next_slot() - 1
    }

    pub(crate) fn mark(&self) -> usize {
        self.names.len()
    }

    /// Forgets the names declared since the mark.
    pub(crate) fn restore(&mut self, mark: usize) {
        self.names.truncate(mark);
    }

    pub(crate) fn role(&self, name: &str) -> Option<Role> {
        self.names.get(name).map(|meaning| meaning.role)
    }

    pub(crate) fn declare(&mut self, name: &str, meaning: Meaning, place: Place) -> Result<()> {
        if !is_name(name) {
            return Err(place.advise(
                format!("`{name}` cannot be a name"),
                "a name is letters, digits and `_`, does not start with a digit, and is not a keyword such as `in`",
            ));
        }
        let taken = match self.role(name) {
            Some(Role::Constant) => "a constant",
            Some(Role::Variable) => "a state variable",
            Some(Role::Pending) => "a state variable or a `let`",
            Some(Role::Let) => "a `let`",
            Some(Role::For) => "a name of an outer or earlier `for`",
            None if RESERVED.contains(&name) => "a function",
            None => {
                self.redefine(name, meaning);
                return Ok(());
            }
        };
        Err(place.advise(
            format!("`{name}` is already {taken}"),
            "two names must not be the same: rename one of them",
        ))
    }

    pub(crate) fn redefine(&mut self, name: &str, meaning: Meaning) {
        self.names.insert(name.to_owned(), meaning);
    }

    pub(super) fn look_up(&self, name: &str, place: Place) -> Result<Meaning> {
        match self.names.get(name) {
            Some(meaning) if meaning.role == Role::Pending => {
                Err(place.advise(
                    format!("`{name}` has no value yet"),
                    "a start value may use constants, the state variables before it, and a `let` that reads no state",
                ).because(Missing::Pending))
            }
            Some(meaning) => Ok(meaning.clone()),
            None if RESERVED.contains(&name) => {
                Err(place
                    .advise(format!("`{name}` is a function"), format!("call it: `{name}(…)`")))
            }
            None if name == "_" => {
                Err(place.advise("`_` discards a value", "give the value a name to use it"))
            }
            None => Err(place
                .mistake(format!("unknown name `{name}`"))
                .help(hint(name))
                .because(Missing::Unknown)
                .among(self.names.keys())),
        }
    }
}
