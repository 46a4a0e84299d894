//! The types of arithmetic, comparison and logic.

use super::{Checker, Typed, mixed_types_hint, nodes};
use crate::code::{Code, Function, Node, Test, Unary};
use crate::mistake::{Place, Result};
use crate::syntax::{Expression, Kind, Operator, Prefix, Relation};
use crate::types::{Collection, Type};

/// One of the ways to check an operand: [`Checker::check`], `condition` or `boolean`.
pub(super) type Check = fn(&mut Checker, &Expression) -> Result<Typed>;

impl Checker {
    /// Checks `goal`, `when` or `legal`, and reports the exact operand that is not a boolean.
    pub(crate) fn boolean(&mut self, expression: &Expression) -> Result<Typed> {
        let checked = self.logic(expression, Self::boolean)?;
        let help = match checked.of {
            Type::Boolean => return Ok(checked),
            Type::Integer | Type::Nothing => {
                "compare it with something: `x != 0`, `x == 1 or x == 2`"
            }
            Type::Text => "compare it with something: `x == 'a'`",
            _ => "write `all(…)` or `any(…)` around it, or compare it with something",
        };
        Err(checked.mismatch("a boolean").help(help))
    }

    /// Checks an expression of which only the truth matters, giving a number that is 0 for false.
    pub(super) fn condition(&mut self, expression: &Expression) -> Result<Typed> {
        truth(self.logic(expression, Self::condition)?)
    }

    fn logic(&mut self, expression: &Expression, check: Check) -> Result<Typed> {
        let (Kind::And(operands) | Kind::Or(operands)) = &*expression.kind else {
            return self.check(expression);
        };
        self.nested(expression.place, |checker| checker.connective(expression, operands, check))
    }

    /// Checks an `and` or an `or`. An operand of `and` before the last is the result only if it is
    /// 0, so only its truth matters, and a boolean at the end makes the whole a boolean.
    pub(super) fn connective(
        &mut self,
        whole: &Expression,
        operands: &[Expression],
        check: Check,
    ) -> Result<Typed> {
        let is_and = matches!(*whole.kind, Kind::And(_));
        let (mut checked, mut of) = (Vec::new(), Type::Boolean);
        for (index, operand) in operands.iter().enumerate() {
            let check = if is_and && index + 1 < operands.len() { Self::condition } else { check };
            let operand = check(self, operand)?;
            if !operand.of.is_number() {
                let help = "to choose between lists or texts, write `a if condition else b`";
                return Err(operand.mismatch("a boolean or a number").help(help));
            }
            of = operand.joined(&of)?;
            checked.push(operand);
        }
        if is_and && checked.last().is_some_and(|last| last.of == Type::Boolean) {
            of = Type::Boolean;
        }
        let code = if is_and { Code::And(nodes(checked)) } else { Code::Or(nodes(checked)) };
        Typed::new(code, of, whole.place)
    }

    pub(super) fn conditional(
        &mut self,
        [condition, yes, no]: &[Expression; 3],
        place: Place,
    ) -> Result<Typed> {
        let yes = self.check(yes)?;
        let condition = self.condition(condition)?;
        let no = self.check(no)?;
        let of = no.joined(&yes.of)?;
        Typed::new(Code::Conditional(Box::new([condition.node, yes.node, no.node])), of, place)
    }

    pub(super) fn prefix(
        &mut self,
        prefix: Prefix,
        operand: &Expression,
        place: Place,
    ) -> Result<Typed> {
        match prefix {
            Prefix::Not => Typed::unary(Unary::Not, self.condition(operand)?.node, place),
            Prefix::Plus => Typed::new(self.number(operand)?.code, Type::Integer, place),
            Prefix::Minus => Typed::unary(Unary::Negate, self.number(operand)?, place),
            Prefix::Invert => Typed::unary(Unary::Invert, self.number(operand)?, place),
        }
    }

    pub(super) fn comparison(
        &mut self,
        first: &Expression,
        rest: &[(Relation, Expression)],
        place: Place,
    ) -> Result<Typed> {
        let mut operands = vec![self.check(first)?];
        let mut tests = Vec::new();
        for (index, (relation, right)) in rest.iter().enumerate() {
            let right = self.check(right)?;
            tests.push(test(*relation, &operands[index], &right)?);
            operands.push(right);
        }
        Typed::new(compare(tests, nodes(operands), place), Type::Boolean, place)
    }
}

pub(super) fn truth(value: Typed) -> Result<Typed> {
    match value.of {
        Type::Many(Collection::Stream, _) => {
            Err(value.mismatch("a condition").help("write `all(…)` or `any(…)` around it"))
        }
        _ if value.of.is_number() => Ok(value),
        _ => {
            let place = value.node.place;
            Typed::unary(Unary::Length, value.node, place)
        }
    }
}

pub(super) fn binary(operator: Operator, left: Typed, right: Typed, place: Place) -> Result<Typed> {
    let is_sequence = |of: &Type| matches!(of, Type::Text | Type::Many(Collection::List, _));
    let is_set = |of: &Type| matches!(of, Type::Many(Collection::Set, _));
    match operator {
        Operator::BitOr | Operator::BitAnd | Operator::BitXor | Operator::Subtract
            if is_set(&left.of) || is_set(&right.of) =>
        {
            let is_wrong = |side: &&Typed| !is_set(&side.of) && side.of != Type::Nothing;
            if let Some(wrong) = [&left, &right].into_iter().find(is_wrong) {
                return Err(wrong
                    .mismatch("a set")
                    .help("write `set(xs)` for a list, and `{x}` for one item"));
            }
            let of = right.joined(&left.of)?;
            let function = Function::Combine(operator, of.at(0).clone());
            Typed::call(function, [left.node, right.node], of, place)
        }
        Operator::Add if is_sequence(&left.of) && !right.of.is_number() => {
            let of = right.joined(&left.of)?;
            Typed::call(Function::Concatenate, [left.node, right.node], of, place)
        }
        Operator::Multiply if is_sequence(&left.of) => {
            Typed::call(Function::Repeat, [left.node, right.number()?], left.of, place)
        }
        Operator::Multiply if is_sequence(&right.of) => binary(operator, right, left, place),
        _ => {
            if let Some(wrong) = [&left, &right].into_iter().find(|side| !side.of.is_number()) {
                return Err(wrong.mismatch("a number").help(match wrong.of {
                    Type::Text => super::TEXT_IS_NOT_CODE,
                    Type::Many(Collection::Set, _) => "the operators on sets are `|`, `&`, `-` and `^`",
                    Type::Many(Collection::List, _) => "take one item, as in `xs[0]`, or write a comprehension: `[x + 1 for x in xs]`",
                    _ => "make a list of it first with `list(…)`",
                }));
            }
            let on_bits = matches!(operator, Operator::BitAnd | Operator::BitOr | Operator::BitXor);
            let of = if on_bits { right.joined(&left.of)? } else { Type::Integer };
            Typed::new(Code::Binary(operator, Box::new([left.node, right.node])), of, place)
        }
    }
}

fn test(relation: Relation, left: &Typed, right: &Typed) -> Result<Test> {
    let of = match relation {
        Relation::In | Relation::NotIn => {
            let of = left.joined(&right.item()?)?;
            if right.of == Type::Text {
                return Ok(Test::Substring(relation));
            }
            of
        }
        _ => right.joined(&left.of)?,
    };
    let by_order =
        !matches!(relation, Relation::Equal | Relation::NotEqual | Relation::In | Relation::NotIn);
    if let (Type::Many(Collection::Set, item), true) = (&of, by_order) {
        return Ok(Test::Subset(relation, Type::clone(item)));
    }
    require_comparable(&of, by_order, left.node.place.to(right.node.place))?;
    Ok(Test::Values(relation, of))
}

/// Refuses what Python would not compare item by item.
pub(super) fn require_comparable(of: &Type, by_order: bool, place: Place) -> Result<()> {
    if of.has(Collection::Stream) {
        Err(place.mistake("a range or generator cannot be compared").help(mixed_types_hint(of, of)))
    } else if by_order && of.has(Collection::Set) {
        Err(place.advise(
            "sets have no order",
            "write `sorted(…)` around each set; `a <= b` tests for a subset",
        ))
    } else {
        Ok(())
    }
}

/// The quickest code for a comparison.
fn compare(tests: Vec<Test>, operands: Box<[Node]>, place: Place) -> Code {
    let ([Test::Values(relation, of)], [left, right]) = (tests.as_slice(), &*operands) else {
        return Code::Chain(tests.into(), operands);
    };
    match (relation, &right.code) {
        (Relation::In | Relation::NotIn, Code::Range(bounds)) => {
            let arguments = std::iter::once(left).chain(bounds.iter()).cloned().collect();
            let code = Code::Call(Function::InRange.into(), arguments);
            let unary = if *relation == Relation::In { Unary::Truth } else { Unary::Not };
            Code::Unary(unary, Box::new(Node { code, place, is_list: false }))
        }
        (Relation::In | Relation::NotIn, _) => Code::Chain(tests.into(), operands),
        _ if of.is_number() => Code::Compare(*relation, Box::new([left.clone(), right.clone()])),
        _ => Code::Chain(tests.into(), operands),
    }
}

/// The items in order: as a list, or as a set with each once.
pub(super) fn sorted(items: Typed, kind: Collection, place: Place) -> Result<Typed> {
    let (item, unique) = (items.item()?, kind == Collection::Set);
    require_comparable(&item, !unique, place)?;
    let of = Type::Many(kind, item.clone().into());
    Typed::call(Function::Sort { item, unique }, [items.into_list()?.node], of, place)
}
