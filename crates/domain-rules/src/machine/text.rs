//! Texts, and values as Python prints them.

use super::Machine;
use crate::code::List;
use crate::mistake::{Place, Result};
use crate::types::{Collection, Type};

impl Machine<'_> {
    /// Appends what Python's `str` gives.
    pub(crate) fn show(
        &mut self,
        value: i64,
        of: &Type,
        place: Place,
        out: &mut String,
    ) -> Result<()> {
        let list = List::from(value);
        let (opening, closing) = match of {
            Type::Boolean => (if value == 0 { "False" } else { "True" }, ""),
            Type::Nothing | Type::Integer => {
                out.push_str(&value.to_string());
                return Ok(());
            }
            Type::Text => {
                self.spend(list.len as u64, place)?;
                let letters = self.items(list).iter();
                out.extend(letters.filter_map(|code| char::from_u32(u32::try_from(*code).ok()?)));
                return Ok(());
            }
            Type::Many(Collection::Set, _) if list.len == 0 => ("set(", ")"),
            Type::Many(Collection::Set, _) => ("{", "}"),
            Type::Many(..) => ("[", "]"),
            Type::Tuple(_) => ("(", if list.len == 1 { ",)" } else { ")" }),
        };
        out.push_str(opening);
        for index in 0..if of.is_number() { 0 } else { list.len } {
            self.spend(8, place)?;
            let quote = if *of.at(index) == Type::Text { "'" } else { "" };
            out.extend([if index == 0 { "" } else { ", " }, quote]);
            self.show(self.item(list, index), of.at(index), place, out)?;
            out.push_str(quote);
        }
        out.push_str(closing);
        Ok(())
    }

    pub(super) fn show_as_text(&mut self, value: i64, of: &Type, place: Place) -> Result<i64> {
        let mut text = String::new();
        self.show(value, of, place, &mut text)?;
        self.text(&text, place)
    }

    pub(super) fn string(&mut self, text: i64, place: Place) -> Result<String> {
        let mut string = String::new();
        self.show(text, &Type::Text, place, &mut string).map(|()| string)
    }

    pub(super) fn parse(&mut self, text: i64, place: Place) -> Result<i64> {
        let digits = self.string(text, place)?;
        digits.trim().parse().map_err(|_| place.mistake("the text is not a whole number"))
    }

    pub(crate) fn text(&mut self, text: &str, place: Place) -> Result<i64> {
        self.spend(text.len() as u64, place)?;
        let mark = self.memory.pending.len();
        self.memory.pending.extend(text.chars().map(|letter| i64::from(u32::from(letter))));
        Ok(self.finish_list(mark))
    }

    pub(super) fn join(&mut self, separator: List, texts: List, place: Place) -> Result<i64> {
        let mark = self.memory.pending.len();
        for index in 0..texts.len {
            let before = List { len: if index == 0 { 0 } else { separator.len }, ..separator };
            for part in [before, self.item(texts, index).into()] {
                self.append(part, place)?;
            }
        }
        Ok(self.finish_list(mark))
    }

    /// Replaces `old` at most `most` times, or everywhere if `most` is negative.
    pub(super) fn replace(
        &mut self,
        text: List,
        old: List,
        new: List,
        most: i64,
        place: Place,
    ) -> Result<i64> {
        self.spend(text.len as u64 * old.len.max(1) as u64, place)?;
        let mark = self.memory.pending.len();
        let (mut at, mut left) = (0, u64::try_from(most).unwrap_or(u64::MAX));
        while at <= text.len {
            let is_here = left > 0 && self.items(text)[at..].starts_with(self.items(old));
            if is_here {
                self.append(new, place)?;
                (at, left) = (at + old.len, left - 1);
            }
            // An empty text is found before every letter, and at the end.
            if !is_here || old.len == 0 {
                let letter = self.items(text).get(at).copied();
                self.memory.pending.extend(letter);
                at += 1;
            }
        }
        Ok(self.finish_list(mark))
    }

    /// Adds to the text that is being made.
    fn append(&mut self, part: List, place: Place) -> Result<()> {
        self.spend(part.len as u64 + 1, place)?;
        for index in 0..part.len {
            let letter = self.item(part, index);
            self.memory.pending.push(letter);
        }
        Ok(())
    }

    pub(super) fn code_point(&self, text: List, place: Place) -> Result<i64> {
        let &[code] = self.items(text) else {
            let message = format!("`ord` needs one character, and this text has {}", text.len);
            return Err(place.advise(message, "take one by its index: `ord(text[0])`"));
        };
        Ok(code)
    }

    pub(super) fn letter(&mut self, code: i64, place: Place) -> Result<i64> {
        if u32::try_from(code).ok().and_then(char::from_u32).is_none() {
            let help = "for the letters from `a` on, write `chr(ord('a') + i)`";
            return Err(place.advise(format!("no character has the number {code}"), help));
        }
        self.build(1, place, |_, _| Ok(code))
    }
}
