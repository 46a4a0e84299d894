//! Costs with several items, which are compared in order.

use std::fmt;

use super::decimal::Decimal;
use super::number::Number;
use super::types::{Arithmetic, Cost};

/// A [`Cost`] with two, three or four items. The first item decides which cost is lower, the second
/// breaks its ties, and so on. Costs are added item by item, and no item may be negative.
///
/// The one-call functions, such as [`dijkstra`](crate::dijkstra), also take the tuple alone. A
/// [`Problem`](crate::Problem) needs this wrapper, because its costs must print. Where only one
/// [`Number`] can be shown, as in an observer's [`Node`](crate::Node), it is the first item.
///
/// ```
/// use search_core::{Algorithm, Lexicographic, Search, problem};
///
/// // The fewest changes of train, and then the fewest minutes.
/// let trains = problem(
///     "home",
///     |&station| match station {
///         "home" => vec![("city", Lexicographic((0, 50))), ("hub", Lexicographic((0, 10)))],
///         "hub" => vec![("city", Lexicographic((1, 15)))],
///         _ => vec![],
///     },
///     |&station| station == "city",
/// );
/// let outcome = Search::new(Algorithm::Ucs).run(&trains)?;
/// assert_eq!(outcome.solution().unwrap().cost(), Lexicographic((0, 50)));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lexicographic<T>(pub T);

/// What the one-call functions take as a cost: any [`Cost`], or a tuple of two, three or four numbers,
/// which is compared as [`Lexicographic`] says. The trait is sealed.
#[diagnostic::on_unimplemented(
    note = "a cost is an integer, `f32`, `f64`, `Decimal`, or a tuple of two to four of those"
)]
pub trait CostOrTuple: Copy + sealed::AsCost {}

impl<C: Copy + sealed::AsCost> CostOrTuple for C {}

mod sealed {
    pub trait AsCost {
        type Wrapped: super::Cost;

        fn wrapped(self) -> Self::Wrapped;

        fn unwrapped(cost: Self::Wrapped) -> Self;
    }
}

impl<C: Cost> sealed::AsCost for C {
    type Wrapped = Self;

    #[inline(always)]
    fn wrapped(self) -> Self {
        self
    }

    fn unwrapped(cost: Self) -> Self {
        cost
    }
}

macro_rules! tuple_costs {
    ($($len:literal: $($item:ident $place:tt)+;)*) => {$(
        impl<$($item: Cost<Ranks = [u64; 1]>),+> sealed::AsCost for ($($item),+) {
            type Wrapped = Lexicographic<Self>;

            fn wrapped(self) -> Lexicographic<Self> {
                Lexicographic(self)
            }

            fn unwrapped(cost: Lexicographic<Self>) -> Self {
                cost.0
            }
        }

        impl<$($item: Cost),+> fmt::Display for Lexicographic<($($item),+)> {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                let items = [$(self.0.$place.to_number().to_string()),+];
                out.pad(&format!("({})", items.join(", ")))
            }
        }

        impl<$($item: Cost<Ranks = [u64; 1]>),+> Cost for Lexicographic<($($item),+)> {
            const ZERO: Self = Self(($($item::ZERO),+));
            const INFINITY: Self = Self(($($item::INFINITY),+));

            fn to_number(self) -> Number {
                self.0.0.to_number()
            }
        }

        impl<$($item: Cost<Ranks = [u64; 1]>),+> Arithmetic for Lexicographic<($($item),+)> {
            type Ranks = [u64; $len];

            const IS_TUPLE: bool = true;

            fn plus(self, other: Self) -> Self {
                self.finite_sum(other).unwrap_or(Self::INFINITY)
            }

            fn finite_sum(self, step: Self) -> Option<Self> {
                Some(Self(($(self.0.$place.finite_sum(step.0.$place)?),+)))
            }

            /// A later item may be the larger one in `other`. Its difference is then given as zero.
            fn minus(self, other: Self) -> Self {
                Self(($(
                    if self.0.$place > other.0.$place {
                        self.0.$place.minus(other.0.$place)
                    } else {
                        $item::ZERO
                    }
                ),+))
            }

            fn exceeds(self, other: Self) -> bool {
                let items = [$(
                    (self.0.$place.exceeds(other.0.$place), other.0.$place.exceeds(self.0.$place))
                ),+];
                items.into_iter().find(|(above, below)| above != below) == Some((true, false))
            }

            fn rank(self) -> u64 {
                self.0.0.rank()
            }

            fn ranks(self) -> [u64; $len] {
                [$(self.0.$place.rank()),+]
            }

            fn weighted_ranks(self, weight: Decimal, h: Self) -> [[u64; $len]; 2] {
                let items = [$(self.0.$place.weighted_ranks(weight, h.0.$place)),+];
                let mut ranks = [[0; $len]; 2];
                ranks.as_flattened_mut().copy_from_slice(items.as_flattened().as_flattened());
                ranks
            }
        }
    )*};
}

tuple_costs! {
    2: A 0 B 1;
    3: A 0 B 1 C 2;
    4: A 0 B 1 C 2 D 3;
}
