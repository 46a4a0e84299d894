//! What binds more tightly than any operator: literals, names, brackets, indexing and calls.

use super::lexer::Token;
use super::parser::{Level, Parser};
use super::tree::{Brackets, Call, Clause, Expression, Kind, Pattern};
use crate::mistake::{Place, Result};

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Result<Expression> {
        let start = self.place;
        let mut value = self.atom()?;
        while self.at("[") || self.at(".") {
            let kind = if self.at("[") { self.subscript(value)? } else { self.method(value)? };
            value = self.since(start, kind)?;
        }
        Ok(value)
    }

    fn atom(&mut self) -> Result<Expression> {
        let start = self.place;
        let kind = match (&self.token, self.written()) {
            (Token::Integer(number), _) => Kind::Integer(*number),
            (Token::Text(text), _) => Kind::Text(text.clone()),
            (Token::Name, _) => return self.name_or_call(),
            (_, "True") => Kind::Boolean(true),
            (_, "False") => Kind::Boolean(false),
            (_, "(") => return self.bracketed(Brackets::Round, ")"),
            (_, "[") => return self.bracketed(Brackets::Square, "]"),
            (_, "{") => return self.bracketed(Brackets::Curly, "}"),
            _ => return Err(self.unexpected("a value")),
        };
        self.advance()?;
        self.since(start, kind)
    }

    fn close(&mut self, closing: &str, opening: Place) -> Result<()> {
        self.require_closing(closing, opening)?;
        self.advance().map(drop)
    }

    fn bracketed(&mut self, brackets: Brackets, closing: &str) -> Result<Expression> {
        let opening = self.advance()?;
        let mut items = Vec::new();
        while !self.at(closing) && self.token != Token::End {
            let item = self.expression(Level::Conditional)?;
            if items.is_empty() && self.at("for") {
                let kind = Kind::Comprehension(brackets, item, self.clauses()?);
                self.close(closing, opening)?;
                return self.since(opening, kind);
            }
            if items.is_empty() && brackets == Brackets::Round && !self.at(",") {
                return self.close(closing, opening).map(|()| item);
            }
            items.push(item);
            if !self.take(",")? {
                break;
            }
        }
        self.close(closing, opening)?;
        self.since(opening, Kind::Items(brackets, items))
    }

    fn clauses(&mut self) -> Result<Vec<Clause>> {
        let mut clauses = Vec::new();
        loop {
            if self.take("for")? {
                let pattern = self.patterns()?;
                if !self.take("in")? {
                    return Err(self.unexpected("`in`"));
                }
                clauses.push(Clause::For(pattern, self.expression(Level::Or)?));
            } else if self.take("if")? {
                clauses.push(Clause::If(self.expression(Level::Or)?));
            } else if self.at("else") {
                let help = "to choose between values, write `[a if condition else b for x in xs]`";
                return Err(self.place.advise("an `if` after `for` takes no `else`", help));
            } else {
                return Ok(clauses);
            }
        }
    }

    /// Reads `x`, `r, c` or `i, (r, c)`.
    pub(super) fn patterns(&mut self) -> Result<Pattern> {
        let start = self.place;
        let first = self.pattern()?;
        if !self.at(",") {
            return Ok(first);
        }
        let mut patterns = vec![first];
        while self.take(",")? {
            patterns.push(self.pattern()?);
        }
        Ok(Pattern::Unpack(patterns, start.to(self.previous)))
    }

    fn pattern(&mut self) -> Result<Pattern> {
        let written = self.written();
        let closing = match written {
            "(" => ")",
            "[" => "]",
            _ if self.token == Token::Name => {
                return Ok(Pattern::Name(written.to_owned(), self.advance()?));
            }
            _ => return Err(self.unexpected("a name")),
        };
        let start = self.advance()?;
        let inner = self.nested(Self::patterns)?;
        self.close(closing, start).map(|()| inner)
    }

    fn subscript(&mut self, list: Expression) -> Result<Kind> {
        let opening = self.advance()?;
        let start = if self.at(":") { None } else { Some(self.expression(Level::Conditional)?) };
        if self.at(",") {
            return Err(self.place.advise("an index is one number", "write `grid[r][c]`"));
        }
        let kind = match start {
            Some(index) if !self.at(":") => Kind::Index(list, index),
            start => Kind::Slice(list, [start, self.bound()?, self.bound()?]),
        };
        self.close("]", opening).map(|()| kind)
    }

    /// The stop or the step of a slice, with the colon before it.
    fn bound(&mut self) -> Result<Option<Expression>> {
        if !self.take(":")? || self.at(":") || self.at("]") {
            return Ok(None);
        }
        self.expression(Level::Conditional).map(Some)
    }

    fn name_or_call(&mut self) -> Result<Expression> {
        let (name, start) = (self.written(), self.advance()?);
        let kind = match self.token {
            Token::Text(_) if name == "f" => {
                let help = "write `'(' + str(x) + ')'` or `format(x, '>3')`; a `label` or a `name` needs no `f`";
                return Err(start.advise("there are no f-strings inside expressions", help));
            }
            _ if self.at("(") => Kind::Call(self.call(name, start)?),
            _ => Kind::Name(name.to_owned()),
        };
        self.since(start, kind)
    }

    fn method(&mut self, receiver: Expression) -> Result<Kind> {
        self.advance()?;
        if self.token != Token::Name {
            return Err(self.unexpected("the name of a method"));
        }
        let (name, place) = (self.written(), self.advance()?);
        if !self.at("(") {
            let help = super::hint(name).unwrap_or("take an item of a list by its index: `xs[0]`");
            return Err(place.advise(format!("values have no field `{name}`"), help));
        }
        Ok(Kind::Method(receiver, self.call(name, place)?))
    }

    fn call(&mut self, name: &str, place: Place) -> Result<Call> {
        let mut call = Call { name: name.to_owned(), place, arguments: Vec::new(), default: None };
        let opening = self.advance()?;
        while !self.at(")") && self.token != Token::End {
            self.argument(&mut call)?;
            if !self.take(",")? {
                break;
            }
        }
        self.close(")", opening).map(|()| call)
    }

    fn argument(&mut self, call: &mut Call) -> Result<()> {
        let start = self.place;
        let mut argument = self.expression(Level::Conditional)?;
        if self.at("for") {
            let kind = Kind::Comprehension(Brackets::Round, argument, self.clauses()?);
            argument = self.since(start, kind)?;
        } else if let (Kind::Name(keyword), true) = (&*argument.kind, self.at("=")) {
            let help = match keyword.as_str() {
                "default" => {
                    self.advance()?;
                    call.default = Some(self.expression(Level::Conditional)?);
                    return Ok(());
                }
                "key" => "put the key first in a pair: `min([abs(x), x] for x in xs)[1]`",
                "reverse" => "write `sorted(xs)[::-1]`",
                "start" => "give the value without its name",
                _ => return Err(self.unexpected("an operator or `)`")),
            };
            return Err(start.advise(format!("there is no argument `{keyword}=`"), help));
        }
        call.arguments.push(argument);
        Ok(())
    }
}
