//! Union, intersection, difference and scaling.

use std::borrow::Borrow;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Mul, MulAssign, Sub, SubAssign};

use mapwright_source::Error;

use super::{Run, WeightedSet, overflow};

impl WeightedSet {
    /// The values of either set. The weights of a value that is in both add.
    ///
    /// # Errors
    ///
    /// `weight-overflow`, if the total weight exceeds `u64::MAX`.
    pub fn union(&self, other: &Self) -> Result<Self, Error> {
        self.combine(other, u64::checked_add).ok_or_else(|| overflow().into())
    }

    /// The values that are in both sets, each with the smaller of its two weights.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        self.reduce(other, u64::min)
    }

    /// The values that are not in `other`, however little they weigh there.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        self.reduce(other, |ours, theirs| if theirs == 0 { ours } else { 0 })
    }

    /// The set with every weight multiplied by `factor`. A factor of 0 empties it.
    ///
    /// # Errors
    ///
    /// `weight-overflow`, if the total weight exceeds `u64::MAX`.
    pub fn scale(&self, factor: u64) -> Result<Self, Error> {
        self.combine(&Self::new(), |weight, _| weight.checked_mul(factor))
            .ok_or_else(|| overflow().into())
    }

    /// The same values, each with weight 1.
    #[must_use]
    pub fn unweighted(&self) -> Self {
        self.reduce(&Self::new(), |weight, _| weight.min(1))
    }

    /// Whether some value is in both sets. Fastest with the smaller set as `self`.
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.runs
            .iter()
            .any(|run| other.run_from(run.first).is_some_and(|next| next.first <= run.last))
    }

    /// The lowest value that is not in `other`, which must be unweighted.
    pub(crate) fn first_outside(&self, other: &Self) -> Option<u64> {
        self.runs.iter().find_map(|run| match other.run_from(run.first) {
            Some(cover) if cover.first <= run.first => {
                (cover.last < run.last).then(|| cover.last + 1)
            }
            _ => Some(run.first),
        })
    }

    /// [`combine`](Self::combine) for a `weigh` that never exceeds its first argument.
    fn reduce(&self, other: &Self, weigh: impl Fn(u64, u64) -> u64) -> Self {
        self.combine(other, |ours, theirs| Some(weigh(ours, theirs)))
            .expect("lowering weights cannot overflow")
    }

    /// Walks up both sets at once, weighing each stretch over which neither changes.
    fn combine(&self, other: &Self, weigh: impl Fn(u64, u64) -> Option<u64>) -> Option<Self> {
        let (mut ours, mut theirs) = (self.runs.as_slice(), other.runs.as_slice());
        let mut result = Self::new();
        let mut next = Some(0);
        while let Some(first) = next {
            let (our_weight, our_last) = stretch(&mut ours, first);
            let (their_weight, their_last) = stretch(&mut theirs, first);
            let last = our_last.min(their_last);
            result.push(first, last, weigh(our_weight, their_weight)?)?;
            next = last.checked_add(1);
        }
        result.learn_names(&self.names);
        result.learn_names(&other.names);
        Some(result)
    }
}

/// The weight at `value` and the last value up to which it holds. Drops a run that is passed.
fn stretch(runs: &mut &[Run], value: u64) -> (u64, u64) {
    if runs.first().is_some_and(|run| run.last < value) {
        *runs = &runs[1..];
    }
    match runs.first() {
        None => (0, u64::MAX),
        Some(run) if value < run.first => (0, run.first - 1),
        Some(run) => (run.weight, run.last),
    }
}

/// Implements an operator for a set and a reference to one, and its assigning form.
macro_rules! operator {
    (
        $(#[$doc:meta])*
        $op:ident::$method:ident, $assign:ident::$assign_method:ident,
        [$($generics:tt)*] |$left:ident, $right:ident: $operand:ty| $body:expr
    ) => {
        $(#[$doc])*
        impl<$($generics)*> $op<$operand> for &WeightedSet {
            type Output = WeightedSet;

            #[track_caller]
            fn $method(self, $right: $operand) -> WeightedSet {
                let $left = self;
                $body
            }
        }

        $(#[$doc])*
        impl<$($generics)*> $op<$operand> for WeightedSet {
            type Output = WeightedSet;

            #[track_caller]
            fn $method(self, $right: $operand) -> WeightedSet {
                (&self).$method($right)
            }
        }

        $(#[$doc])*
        impl<$($generics)*> $assign<$operand> for WeightedSet {
            #[track_caller]
            fn $assign_method(&mut self, $right: $operand) {
                *self = (&*self).$method($right);
            }
        }
    };
}

operator! {
    /// [`WeightedSet::union`], but panics if the total weight overflows.
    BitOr::bitor, BitOrAssign::bitor_assign,
    [S: Borrow<WeightedSet>] |set, other: S| set.union(other.borrow()).expect("union overflowed")
}

operator! {
    /// [`WeightedSet::intersection`].
    BitAnd::bitand, BitAndAssign::bitand_assign,
    [S: Borrow<WeightedSet>] |set, other: S| set.intersection(other.borrow())
}

operator! {
    /// [`WeightedSet::difference`].
    Sub::sub, SubAssign::sub_assign,
    [S: Borrow<WeightedSet>] |set, other: S| set.difference(other.borrow())
}

operator! {
    /// [`WeightedSet::scale`], but panics if the total weight overflows.
    Mul::mul, MulAssign::mul_assign,
    [] |set, factor: u64| set.scale(factor).expect("scaling overflowed")
}
