//! Operators, by precedence climbing, and the entry points for an expression and for the names of a `for`.

use super::hints::hint;
use super::lexer::{Token, token_at};
use super::tree::{Expression, Kind, Operator, Pattern, Prefix, Relation, too_deep};
use crate::limits::NESTING;
use crate::mistake::{Mistake, Place, Result};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Conditional,
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
}

pub(crate) fn parse(source: u32, text: &str) -> Result<Expression> {
    let mut parser = Parser::new(source, text, 0)?;
    let expression = parser.expression(Level::Conditional)?;
    parser.finish(expression)
}

pub(crate) fn parse_pattern(source: u32, text: &str) -> Result<Pattern> {
    let mut parser = Parser::new(source, text, 0)?;
    let pattern = parser.patterns()?;
    parser.finish(pattern)
}

pub(super) struct Parser<'a> {
    text: &'a str,
    /// The next token, and its place.
    pub(super) token: Token,
    pub(super) place: Place,
    /// The place of the token before it.
    pub(super) previous: Place,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: u32, text: &'a str, offset: usize) -> Result<Self> {
        let (token, place) = token_at(source, text, offset)?;
        Ok(Self { text, token, place, previous: Place::new(source, 0..offset), depth: 0 })
    }

    fn finish<T>(&self, parsed: T) -> Result<T> {
        if self.token == Token::End { Ok(parsed) } else { Err(self.unexpected("an operator")) }
    }

    pub(super) fn written(&self) -> &'a str {
        self.text.get(self.place.range()).unwrap_or_default()
    }

    pub(super) fn at(&self, symbol: &str) -> bool {
        self.written() == symbol
    }

    /// Passes the next token, and gives its place.
    pub(super) fn advance(&mut self) -> Result<Place> {
        self.previous = self.place;
        (self.token, self.place) = token_at(self.place.source, self.text, self.place.range().end)?;
        Ok(self.previous)
    }

    pub(super) fn take(&mut self, symbol: &str) -> Result<bool> {
        if self.at(symbol) { self.advance().map(|_| true) } else { Ok(false) }
    }

    pub(super) fn require_closing(&self, closing: &str, opening: Place) -> Result<()> {
        match self.token {
            _ if self.at(closing) => Ok(()),
            Token::End => Err(opening.advise("this is never closed", format!("add `{closing}`"))),
            _ => Err(self.unexpected(&format!("an operator or `{closing}`"))),
        }
    }

    pub(super) fn unexpected(&self, wanted: &str) -> Mistake {
        if self.token == Token::End {
            return self
                .previous
                .mistake(format!("the expression ends where {wanted} should come"));
        }
        let written = self.written();
        let help = hint(written).or(match written {
            "," => Some("join conditions with `and`; write a list as `[a, b]`"),
            "for" => Some(
                "a `for` goes inside brackets: `all(x > 0 for x in xs)`, `[x + 1 for x in xs]`",
            ),
            "if" => Some("the value comes first: `a if condition else b`"),
            ":" => Some("there are no dictionaries: keep the values in a list, and index it"),
            "*" if wanted == "a value" => {
                Some("there is no unpacking with `*`: join lists with `+`")
            }
            ")" | "]" | "}" if wanted == "an operator" => Some("this bracket was not opened"),
            _ => None,
        });
        self.place.mistake(format!("expected {wanted}, found `{written}`")).help(help)
    }

    /// Counts a level of the parser's own recursion.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == NESTING {
            return Err(too_deep(self.place));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// The expression that began at `start` and has just ended.
    pub(super) fn since(&self, start: Place, kind: Kind) -> Result<Expression> {
        Expression::new(kind, start.to(self.previous))
    }

    /// Reads as far as the operators bind at least as tightly as `level`.
    pub(super) fn expression(&mut self, level: Level) -> Result<Expression> {
        self.nested(|parser| {
            let start = parser.place;
            let mut left = parser.operand(level)?;
            while parser.level().is_some_and(|next| next >= level) {
                let kind = parser.infix(left)?;
                left = parser.since(start, kind)?;
            }
            Ok(left)
        })
    }

    fn operand(&mut self, level: Level) -> Result<Expression> {
        let (prefix, inner) = match self.written() {
            "not" if level <= Level::Not => (Prefix::Not, Level::Not),
            "not" => {
                return Err(self
                    .place
                    .advise("`not` is not allowed here", "put it in brackets: `(not x)`"));
            }
            "-" => (Prefix::Minus, Level::Sign),
            "+" => (Prefix::Plus, Level::Sign),
            "~" => (Prefix::Invert, Level::Sign),
            _ => return self.primary(),
        };
        let start = self.advance()?;
        let operand = self.expression(inner)?;
        self.since(start, Kind::Prefix(prefix, operand))
    }

    /// The level of the next token, if it can stand between two operands.
    fn level(&self) -> Option<Level> {
        match self.written() {
            "if" => Some(Level::Conditional),
            "or" => Some(Level::Or),
            "and" => Some(Level::And),
            _ if self.relation().is_some() => Some(Level::Comparison),
            _ => self.operator().map(|(_, level, _)| level),
        }
    }

    /// An operator, its level, and the level of its right operand.
    fn operator(&self) -> Option<(Operator, Level, Level)> {
        Some(match self.written() {
            "|" => (Operator::BitOr, Level::BitOr, Level::BitXor),
            "^" => (Operator::BitXor, Level::BitXor, Level::BitAnd),
            "&" => (Operator::BitAnd, Level::BitAnd, Level::Shift),
            "<<" => (Operator::ShiftLeft, Level::Shift, Level::Sum),
            ">>" => (Operator::ShiftRight, Level::Shift, Level::Sum),
            "+" => (Operator::Add, Level::Sum, Level::Product),
            "-" => (Operator::Subtract, Level::Sum, Level::Product),
            "*" => (Operator::Multiply, Level::Product, Level::Sign),
            "//" => (Operator::Divide, Level::Product, Level::Sign),
            "%" => (Operator::Remainder, Level::Product, Level::Sign),
            "**" => (Operator::Power, Level::Power, Level::Sign),
            _ => return None,
        })
    }

    fn relation(&self) -> Option<Relation> {
        Some(match self.written() {
            "==" => Relation::Equal,
            "!=" => Relation::NotEqual,
            "<" => Relation::Less,
            "<=" => Relation::AtMost,
            ">" => Relation::Greater,
            ">=" => Relation::AtLeast,
            "in" => Relation::In,
            "not" => Relation::NotIn,
            _ => return None,
        })
    }

    fn infix(&mut self, left: Expression) -> Result<Kind> {
        if let Some((operator, _, right)) = self.operator() {
            self.advance()?;
            return Ok(Kind::Binary(operator, left, self.expression(right)?));
        }
        match self.written() {
            "if" => self.conditional(left),
            "or" => self.joined(left, "or", Level::And).map(Kind::Or),
            "and" => self.joined(left, "and", Level::Not).map(Kind::And),
            _ => self.comparison(left),
        }
    }

    fn conditional(&mut self, value: Expression) -> Result<Kind> {
        let start = self.advance()?;
        let condition = self.expression(Level::Or)?;
        if !self.take("else")? {
            if hint(self.written()).is_some() {
                return Err(self.unexpected("`else`"));
            }
            return Err(start.advise(
                "this `if` has no `else`",
                "write `a if condition else b`; to leave items out, put the `if` last: `[x for x in xs if x > 0]`",
            ));
        }
        Ok(Kind::Conditional([condition, value, self.expression(Level::Conditional)?]))
    }

    fn joined(&mut self, first: Expression, word: &str, level: Level) -> Result<Vec<Expression>> {
        let mut operands = vec![first];
        while self.take(word)? {
            operands.push(self.expression(level)?);
        }
        Ok(operands)
    }

    fn comparison(&mut self, first: Expression) -> Result<Kind> {
        let mut rest = Vec::new();
        while let Some(relation) = self.relation() {
            self.advance()?;
            if relation == Relation::NotIn && !self.take("in")? {
                return Err(self
                    .previous
                    .advise("`not` is not allowed here", "write `!=`, `not in` or `and not`"));
            }
            rest.push((relation, self.expression(Level::BitOr)?));
        }
        Ok(Kind::Comparison(first, rest))
    }
}
