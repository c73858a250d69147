//! How [`meta!`](crate::meta) leaves its variables usable.
//!
//! A macro cannot see types, and must take both a tile, which it should copy, and a value that can
//! only be moved, such as an `impl Into<Place>`. So it writes both: the copy, and behind a call of
//! `before_move` the move. For a type that is `Clone`, that call never returns, and the borrow
//! checker passes over what follows. Any other type reaches the methods of [`Moved`] instead.

use std::marker::PhantomData;
use std::ops::Deref;

#[derive(Debug)]
#[doc(hidden)]
pub struct Operand<'a, T>(&'a T, Moved<T>);

#[derive(Debug)]
#[doc(hidden)]
pub struct Moved<T>(PhantomData<fn() -> T>);

impl<'a, T> Operand<'a, T> {
    pub fn new(value: &'a T) -> Self {
        Self(value, Moved(PhantomData))
    }
}

impl<T: Clone> Operand<'_, T> {
    pub fn copy(&self) -> Option<T> {
        Some(self.0.clone())
    }

    pub fn before_move(&self) -> ! {
        unreachable!("there is always a copy")
    }
}

impl<T> Deref for Operand<'_, T> {
    type Target = Moved<T>;

    fn deref(&self) -> &Moved<T> {
        &self.1
    }
}

impl<T> Moved<T> {
    pub fn copy(&self) -> Option<T> {
        None
    }

    pub fn before_move(&self) {}
}
