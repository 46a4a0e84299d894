//! What is known of an expression's value, over all the states of one case.

use std::rc::Rc;

use itertools::Itertools;

use crate::code::List;

#[derive(Clone, Debug)]
pub(in crate::ground) enum Value {
    /// The same in every state. A list is the machine's handle for it.
    Known(i64),
    /// The evaluator gives an error in every state.
    Fails,
    Table(Table),
    /// 1 where every table gives 1, and otherwise 0. There are at least two tables, on different
    /// variables, and their entries are 0 and 1.
    All(Rc<[Table]>),
    /// The opposite of `All`.
    NotAll(Rc<[Table]>),
    /// It depends on several variables in some other way.
    Unknown(Unknown),
    /// A list in the state.
    View(List),
    /// A list whose length is known. None of its items may fail.
    List(Rc<[Value]>),
}

/// A value that depends on one variable. It has an entry for each value that the case allows, lowest
/// first, and they are not all equal. An entry is `None` where the evaluator gives an error.
#[derive(Clone, Debug)]
pub(in crate::ground) struct Table {
    pub(in crate::ground) variable: usize,
    pub(in crate::ground) entries: Rc<[Option<i64>]>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::ground) struct Unknown {
    /// The lowest and the highest that it can be.
    pub(super) bounds: (i64, i64),
    pub(super) may_fail: bool,
    pub(super) reads: Reads,
}

/// The variables that a value depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reads {
    Nothing,
    One(usize),
    Two(usize, usize),
    Many,
}

pub(super) const NO_BOUNDS: (i64, i64) = (i64::MIN, i64::MAX);

impl Reads {
    pub(super) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, reads) | (reads, Self::Nothing) => reads,
            _ if self == other => self,
            (Self::One(one), Self::One(other)) => Self::Two(one.min(other), one.max(other)),
            (Self::One(one), two @ Self::Two(first, second))
            | (two @ Self::Two(first, second), Self::One(one))
                if one == first || one == second =>
            {
                two
            }
            _ => Self::Many,
        }
    }

    pub(super) fn of<'a>(values: impl IntoIterator<Item = &'a Value>) -> Self {
        values.into_iter().map(Value::reads).fold(Self::Nothing, Self::and)
    }
}

impl Table {
    pub(super) fn map(&self, change: impl Fn(Option<i64>) -> Option<i64>) -> Self {
        Self {
            variable: self.variable,
            entries: self.entries.iter().copied().map(change).collect(),
        }
    }

    /// Whether it is 0 or 1 everywhere.
    pub(super) fn is_test(&self) -> bool {
        self.entries.iter().all(|entry| matches!(entry, Some(0 | 1)))
    }
}

impl From<Option<i64>> for Value {
    fn from(entry: Option<i64>) -> Self {
        entry.map_or(Self::Fails, Self::Known)
    }
}

impl From<Table> for Value {
    fn from(table: Table) -> Self {
        match table.entries.iter().all_equal_value() {
            Ok(&entry) => entry.into(),
            Err(_) => Self::Table(table),
        }
    }
}

impl Value {
    /// A value of which nothing is known.
    pub(in crate::ground) const ANYTHING: Self =
        Self::Unknown(Unknown { bounds: NO_BOUNDS, may_fail: true, reads: Reads::Many });

    /// The same for a value that does not fail.
    pub(in crate::ground) const SOME_NUMBER: Self =
        Self::Unknown(Unknown { bounds: NO_BOUNDS, may_fail: false, reads: Reads::Many });

    pub(in crate::ground) fn may_fail(&self) -> bool {
        match self {
            Self::Fails => true,
            Self::Table(table) => table.entries.contains(&None),
            Self::Unknown(unknown) => unknown.may_fail,
            Self::Known(_) | Self::All(_) | Self::NotAll(_) | Self::View(_) | Self::List(_) => {
                false
            }
        }
    }

    /// The lowest and the highest that it is, where it does not fail.
    pub(super) fn bounds(&self) -> (i64, i64) {
        match self {
            Self::Known(value) => (*value, *value),
            Self::Table(table) => {
                table.entries.iter().flatten().copied().minmax().into_option().unwrap_or(NO_BOUNDS)
            }
            Self::All(_) | Self::NotAll(_) => (0, 1),
            Self::Unknown(unknown) => unknown.bounds,
            Self::Fails | Self::View(_) | Self::List(_) => NO_BOUNDS,
        }
    }

    /// A view counts as reading many variables, until it is made a list.
    pub(super) fn reads(&self) -> Reads {
        match self {
            Self::Known(_) | Self::Fails => Reads::Nothing,
            Self::Table(table) => Reads::One(table.variable),
            Self::All(tests) | Self::NotAll(tests) => {
                tests.iter().map(|test| Reads::One(test.variable)).fold(Reads::Nothing, Reads::and)
            }
            Self::Unknown(unknown) => unknown.reads,
            Self::View(_) => Reads::Many,
            Self::List(items) => Reads::of(items.iter()),
        }
    }

    /// The tests that it joins by `and`, if it has that form.
    pub(in crate::ground) fn conjuncts(&self) -> Option<&[Table]> {
        match self {
            Self::Known(1) => Some(&[]),
            Self::Table(table) if table.is_test() => Some(std::slice::from_ref(table)),
            Self::All(tests) => Some(tests),
            _ => None,
        }
    }
}
