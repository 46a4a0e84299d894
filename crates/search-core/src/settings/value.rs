//! The value of any convention, for code that reads or prints them all in one way.

use std::hash::{Hash, Hasher};

use super::schedule::Schedule;
use crate::cost::{Decimal, Number};
use crate::named::Named;

/// The value of a convention, whatever its type.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// One of a few names.
    Name(&'static str),
    /// A list of such names.
    Names(Vec<&'static str>),
    /// True or false.
    Boolean(bool),
    /// Labels of states.
    Labels(Vec<String>),
    /// Temperatures.
    Schedule(Schedule),
    /// A whole number.
    Whole(u64),
    /// Any number.
    Decimal(Decimal),
    /// One or more numbers that may be fractions or floats.
    Numbers(Vec<Number>),
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            // Equal numbers may have different forms.
            Self::Numbers(numbers) => numbers.len().hash(hasher),
            other => format!("{other:?}").hash(hasher),
        }
    }
}

/// Which values a convention takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// One of these names.
    Name(&'static [&'static str]),
    /// A list of these names.
    Names(&'static [&'static str]),
    /// One of these names, or a list of labels.
    NameOrLabels(&'static [&'static str]),
    /// A whole number that fits in 32 bits, or this name.
    WholeOrName(&'static str),
    /// A list of temperatures, or a table that describes one.
    Schedule,
    /// True or false.
    Boolean,
    /// A whole number that fits in 32 bits.
    Whole,
    /// A whole number, or the name `all`.
    WholeOrAll,
    /// Any number.
    Decimal,
    /// A whole number that fits in 64 bits.
    LargeWhole,
    /// A number with all the digits of a float.
    Float,
    /// The lowest and the highest number.
    Range,
    /// A list of numbers.
    Numbers,
}

/// A type that a convention can have.
pub(super) trait ValueType: Sized {
    const KIND: ValueKind;

    fn to_value(&self) -> Value;

    /// `None` for a value of another kind.
    fn from_value(value: &Value) -> Option<Self>;
}

impl<T: Named> ValueType for T {
    const KIND: ValueKind = ValueKind::Name(T::NAMES);

    fn to_value(&self) -> Value {
        Value::Name(self.as_str())
    }

    fn from_value(value: &Value) -> Option<Self> {
        T::VALUES.iter().copied().find(|choice| choice.to_value() == *value)
    }
}

impl<T: Named> ValueType for Vec<T> {
    const KIND: ValueKind = ValueKind::Names(T::NAMES);

    fn to_value(&self) -> Value {
        Value::Names(self.iter().map(|choice| choice.as_str()).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Value::Names(names) = value else { return None };
        names.iter().map(|name| T::from_value(&Value::Name(name))).collect()
    }
}

macro_rules! plain_types {
    ($($type:ty: $kind:ident),*) => {$(
        impl ValueType for $type {
            const KIND: ValueKind = ValueKind::$kind;

            fn to_value(&self) -> Value {
                Value::$kind((*self).into())
            }

            fn from_value(value: &Value) -> Option<Self> {
                let Value::$kind(value) = *value else { return None };
                value.try_into().ok()
            }
        }
    )*};
}
plain_types!(bool: Boolean, u32: Whole, Decimal: Decimal);

impl ValueType for u64 {
    const KIND: ValueKind = ValueKind::LargeWhole;

    fn to_value(&self) -> Value {
        Value::Whole(*self)
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Whole(number) = *value { Some(number) } else { None }
    }
}

impl ValueType for Vec<Number> {
    const KIND: ValueKind = ValueKind::Numbers;

    fn to_value(&self) -> Value {
        Value::Numbers(self.clone())
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Numbers(numbers) = value { Some(numbers.clone()) } else { None }
    }
}

impl ValueType for [Number; 2] {
    const KIND: ValueKind = ValueKind::Range;

    fn to_value(&self) -> Value {
        Value::Numbers(self.into())
    }

    fn from_value(value: &Value) -> Option<Self> {
        Vec::<Number>::from_value(value)?.try_into().ok()
    }
}

impl ValueType for f64 {
    const KIND: ValueKind = ValueKind::Float;

    fn to_value(&self) -> Value {
        Value::Numbers(vec![(*self).into()])
    }

    fn from_value(value: &Value) -> Option<Self> {
        Vec::<Number>::from_value(value)?.first().map(|number| number.to_f64())
    }
}

pub(crate) fn numbers(items: impl IntoIterator<Item: Into<Number>>) -> Vec<Number> {
    items.into_iter().map(Into::into).collect()
}

pub(crate) fn number_pair(items: [impl Into<Number>; 2]) -> [Number; 2] {
    items.map(Into::into)
}
