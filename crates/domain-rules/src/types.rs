//! What is known about a value before the search starts.

use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    /// The items of `[]`: there are none, so they suit any use.
    Nothing,
    Boolean,
    Integer,
    Text,
    Many(Collection, Arc<Type>),
    Tuple(Arc<[Type]>),
}

/// The machine stores these alike. They differ in what Python lets them do and equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Collection {
    List,
    /// Kept sorted, without repeats.
    Set,
    /// A range, a generator, or the result of `zip`, `enumerate` or `reversed`.
    Stream,
}

impl Type {
    pub(crate) fn list(item: Self) -> Self {
        Self::Many(Collection::List, Arc::new(item))
    }

    pub(crate) fn set(item: Self) -> Self {
        Self::Many(Collection::Set, Arc::new(item))
    }

    pub(crate) fn stream(item: Self) -> Self {
        Self::Many(Collection::Stream, Arc::new(item))
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Nothing | Self::Boolean | Self::Integer)
    }

    /// The type of the item at `index`, for a caller that knows there to be one.
    pub(crate) fn at(&self, index: usize) -> &Self {
        match self {
            Self::Many(_, item) => item,
            Self::Tuple(items) => items.get(index).unwrap_or(&Self::Nothing),
            _ => &Self::Integer,
        }
    }

    /// The type that all the items share, if this has items and they do.
    pub(crate) fn item(&self) -> Option<Self> {
        match self {
            Self::Boolean | Self::Integer => None,
            Self::Nothing | Self::Text => Some(self.clone()),
            Self::Many(_, item) => Some(Self::clone(item)),
            Self::Tuple(items) => Self::common(items.iter()),
        }
    }

    pub(crate) fn common<'a>(types: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        types.into_iter().try_fold(Self::Nothing, |so_far, next| so_far.join(next))
    }

    /// The type that holds the values of both.
    pub(crate) fn join(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Nothing, known) | (known, Self::Nothing) => Some(known.clone()),
            _ if self == other => Some(self.clone()),
            _ if self.is_number() && other.is_number() => Some(Self::Integer),
            (Self::Many(kind, left), Self::Many(other_kind, right)) if kind == other_kind => {
                Some(Self::Many(*kind, Arc::new(left.join(right)?)))
            }
            (Self::Tuple(left), Self::Tuple(right)) if left.len() == right.len() => {
                let items = left.iter().zip(right.iter()).map(|(left, right)| left.join(right));
                items.collect::<Option<_>>().map(Self::Tuple)
            }
            _ => None,
        }
    }

    /// How many lists and tuples the type is made of.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Many(_, item) => 1 + item.size(),
            Self::Tuple(items) => 1 + items.iter().map(Self::size).sum::<usize>(),
            _ => 0,
        }
    }

    /// Whether this, or anything in it, is a collection of that kind.
    pub(crate) fn has(&self, wanted: Collection) -> bool {
        match self {
            Self::Many(kind, item) => *kind == wanted || item.has(wanted),
            Self::Tuple(items) => items.iter().any(|item| item.has(wanted)),
            _ => false,
        }
    }

    fn noun(&self, plural: bool) -> String {
        let s = if plural { "s" } else { "" };
        match self {
            Self::Nothing => "nothing".to_owned(),
            Self::Boolean => format!("boolean{s}"),
            Self::Integer => format!("number{s}"),
            Self::Text => format!("text{s}"),
            Self::Many(Collection::List, item) => format!("list{s} of {}", item.noun(true)),
            Self::Many(Collection::Set, item) => format!("set{s} of {}", item.noun(true)),
            Self::Many(Collection::Stream, _) => format!("range{s} or generator{s}"),
            Self::Tuple(items) => format!("tuple{s} of {}", items.len()),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let article = if matches!(self, Self::Nothing | Self::Text) { "" } else { "a " };
        write!(formatter, "{article}{}", self.noun(false))
    }
}
