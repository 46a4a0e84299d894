//! Indexing, slicing, and the places that a `set` may name.

use super::{Checker, Role, Typed};
use crate::code::{Code, Function, Node};
use crate::mistake::{Place, Result};
use crate::syntax::{Expression, Kind};
use crate::types::{Collection, Type};

impl Typed {
    /// The type of the items.
    pub(super) fn item(&self) -> Result<Type> {
        self.of.item().ok_or_else(|| match self.of {
            Type::Tuple(_) => self.node.place.advise(
                "the items of this tuple differ in type",
                "take one by a fixed index, as in `pair[0]`, or unpack it: `for i, x in …`",
            ),
            _ => self.mismatch("a list"),
        })
    }

    fn require_order(&self) -> Result<()> {
        if matches!(self.of, Type::Many(Collection::Set, _)) {
            return Err(self.mismatch("a list").help("write `sorted(…)` around it"));
        }
        Ok(())
    }
}

impl Checker {
    pub(super) fn slice(
        &mut self,
        list: &Expression,
        bounds: &[Option<Expression>; 3],
        place: Place,
    ) -> Result<Typed> {
        let list = self.check(list)?;
        list.require_order()?;
        if matches!(list.of, Type::Tuple(_) | Type::Integer | Type::Boolean) {
            return Err(list.mismatch("a list"));
        }
        let mut arguments = vec![list.node];
        for bound in bounds {
            arguments.push(match bound {
                Some(bound) => self.number(bound)?,
                None => Node::number(1, place),
            });
        }
        let slice =
            Function::Slice { has_start: bounds[0].is_some(), has_stop: bounds[1].is_some() };
        Typed::call(slice, arguments, list.of, place)
    }

    /// Checks a key of `set`. Gives the code that would read that place, and its variable's name.
    pub(crate) fn target(&mut self, target: &Expression) -> Result<(Typed, String)> {
        let mut root = target;
        while let Kind::Index(list, _) | Kind::Slice(list, [_, _, None]) = &*root.kind {
            root = list;
        }
        let checked = self.check(target)?;
        match &*root.kind {
            Kind::Name(name) if self.scope.role(name) == Some(Role::Variable) => Ok((checked, name.clone())),
            Kind::Name(name) => Err(root.place.advise(
                format!("`{name}` is not a state variable"),
                "a move can set only what is listed in `state`",
            )),
            _ => Err(root.place.advise(
                "this cannot be set",
                "set a variable, a cell such as `b[r][c]`, a row such as `b[r]`, or a slice without a step",
            )),
        }
    }
}

pub(super) fn index(list: Typed, index: Node, place: Place) -> Result<Typed> {
    list.require_order()?;
    let fixed = index.constant().and_then(|index| usize::try_from(index).ok());
    let of = match (&list.of, fixed) {
        (Type::Text, _) => {
            return Typed::call(Function::Single, [list.node, index], Type::Text, place);
        }
        (Type::Tuple(_), Some(index)) => list.of.at(index).clone(),
        _ => list.item()?,
    };
    Typed::new(Code::Index(Box::new([list.node, index])), of, place)
}

/// Refuses to put `value` where it does not belong.
pub(crate) fn require_assignable(target: &Type, value: &Typed) -> Result<()> {
    let (mut place, mut given) = (target, value.of.clone());
    loop {
        let help = match (place, &given) {
            (Type::Integer, Type::Integer | Type::Boolean)
            | (Type::Boolean, Type::Boolean)
            | (_, Type::Nothing) => return Ok(()),
            (Type::Boolean, Type::Integer) => Some(
                "this part of the state starts as a boolean: write `True`, `False` or `not x`, or start it at 0 or 1",
            ),
            (_, Type::Text) => Some(
                "the state holds numbers and booleans: number the texts, and look them up in `label`; a string in `constants`, or inside a list of `for`, is plain text",
            ),
            (_, Type::Many(Collection::Set, _)) => Some("write `sorted(…)` around it"),
            (Type::Many(_, item), _) => match given.item() {
                Some(given_item) => {
                    (place, given) = (item, given_item);
                    continue;
                }
                None => Some("to set one item, name it: `set = { \"xs[0]\" = \"1\" }`"),
            },
            _ => None,
        };
        return Err(value.mismatch(&target.to_string()).help(help));
    }
}
