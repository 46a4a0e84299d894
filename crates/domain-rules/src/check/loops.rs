//! Comprehensions, and the functions that go through a list or a generator.

use super::operators::{Check, sorted, truth};
use super::{Checker, Meaning, Role, Typed};
use crate::code::{Binding, Clause, Code, Function, Gather, Loop, Node};
use crate::mistake::{Place, Result};
use crate::syntax::{self, Brackets, Expression, Kind, Pattern};
use crate::types::{Collection, Type};

/// The elements of a comprehension or a list, before it is known what becomes of them.
pub(super) struct Elements {
    clauses: Vec<Clause>,
    pub(super) element: Typed,
    first_slot: usize,
    /// Whether there is a first element, and none is less than it.
    pub(super) first_is_least: bool,
}

impl Elements {
    pub(super) fn gather(
        self,
        gather: Gather,
        default: Option<Node>,
        of: Type,
        place: Place,
    ) -> Result<Typed> {
        let Self { clauses, element, first_slot, .. } = self;
        let body = Loop { clauses, element: element.node, gather, default, first_slot, weight: 1 };
        Typed::new(Code::Loop(Box::new(body)), of, place)
    }
}

impl Typed {
    /// The same items as a list, which for a text are its letters.
    pub(crate) fn into_list(self) -> Result<Self> {
        let (of, place) = (Type::list(self.item()?), self.node.place);
        if self.of == Type::Text {
            return Self::call(Function::Letters, [self.node], of, place);
        }
        Self::new(self.node.code, of, place)
    }

    /// As [`Typed::into_list`], for what follows the `in` of a `for`.
    pub(crate) fn into_choices(self) -> Result<Self> {
        if self.of == Type::Integer {
            return Err(self
                .mismatch("a list or a range")
                .help("write `range(n)` to count from 0 to n - 1"));
        }
        self.into_list()
    }
}

impl Checker {
    pub(super) fn comprehension(
        &mut self,
        brackets: Brackets,
        element: &Expression,
        clauses: &[syntax::Clause],
        place: Place,
    ) -> Result<Typed> {
        let elements = self.generate(element, clauses, Self::check)?;
        let kind = if brackets == Brackets::Round { Collection::Stream } else { Collection::List };
        let of = Type::Many(kind, elements.element.of.clone().into());
        let list = elements.gather(Gather::List, None, of, place)?;
        if brackets == Brackets::Curly { sorted(list, Collection::Set, place) } else { Ok(list) }
    }

    /// The elements of a function's argument; with `as_conditions`, only their truth matters.
    pub(super) fn elements(
        &mut self,
        argument: &Expression,
        as_conditions: bool,
    ) -> Result<Elements> {
        if let Kind::Comprehension(Brackets::Round, element, clauses) = &*argument.kind {
            let check = if as_conditions { Self::condition } else { Self::check };
            return self
                .nested(argument.place, |checker| checker.generate(element, clauses, check));
        }
        let list = self.check(argument)?;
        let mut elements = self.elements_of(list)?;
        if as_conditions {
            elements.element = truth(elements.element)?;
        }
        Ok(elements)
    }

    pub(super) fn elements_of(&mut self, list: Typed) -> Result<Elements> {
        // The cells that a flood fill reaches are sorted, and the start is among them.
        let first_is_least = matches!(&list.node.code, Code::Call(function, _)
            if matches!(**function, Function::Flood { gives_distances: false, .. }));
        let list = list.into_list()?;
        let slot = self.scope.new_slot();
        let element = Typed::new(Code::Slot(slot), list.item()?, list.node.place)?;
        let clauses = vec![Clause::For(Binding::Slot(slot), list.node)];
        Ok(Elements { clauses, element, first_slot: slot, first_is_least })
    }

    fn generate(
        &mut self,
        element: &Expression,
        written: &[syntax::Clause],
        check: Check,
    ) -> Result<Elements> {
        let (mark, depth, first_slot) = (self.scope.mark(), self.depth, self.scope.next_slot());
        let elements = self.clauses(written).and_then(|clauses| {
            Ok(Elements {
                clauses,
                element: check(self, element)?,
                first_slot,
                first_is_least: false,
            })
        });
        self.scope.restore(mark);
        self.depth = depth;
        elements
    }

    fn clauses(&mut self, written: &[syntax::Clause]) -> Result<Vec<Clause>> {
        let mut clauses = Vec::new();
        for clause in written {
            clauses.push(match clause {
                syntax::Clause::If(condition) => Clause::If(self.condition(condition)?.node),
                syntax::Clause::For(pattern, items) => {
                    let items = self.check(items)?.into_choices()?;
                    // The machine runs what follows a `for` one call deeper.
                    self.depth += 1;
                    Clause::For(self.bind(pattern, items.of.at(0))?, items.node)
                }
            });
        }
        Ok(clauses)
    }

    /// Declares the names of a `for` whose items have the type `of`.
    pub(crate) fn bind(&mut self, pattern: &Pattern, of: &Type) -> Result<Binding> {
        match pattern {
            Pattern::Name(name, place) => {
                let slot = self.scope.new_slot();
                if name != "_" {
                    let meaning = Meaning::new(Role::For, Code::Slot(slot), of.clone());
                    self.scope.declare(name, meaning, *place)?;
                }
                Ok(Binding::Slot(slot))
            }
            Pattern::Unpack(names, place) => {
                let fits = match of {
                    Type::Tuple(items) => items.len() == names.len(),
                    Type::Many(..) | Type::Nothing => true,
                    _ => false,
                };
                if !fits {
                    return Err(place.mistake(format!("{} names for {of}", names.len())));
                }
                let item = |index| if *of == Type::Nothing { of } else { of.at(index) };
                let names =
                    names.iter().enumerate().map(|(index, name)| self.bind(name, item(index)));
                Ok(Binding::Unpack(names.collect::<Result<_>>()?, *place))
            }
        }
    }
}
