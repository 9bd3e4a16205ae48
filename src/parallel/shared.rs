//! A slice that several threads write at once, each to its own elements.

#![allow(unsafe_code, reason = "colouring keeps the solver's writes apart, which the compiler cannot see")]

use std::cell::Cell;
use std::ops::Range;

/// A borrowed slice whose users promise not to race. Indices are still checked.
pub(crate) struct Shared<'a, T>(&'a [Cell<T>]);

// SAFETY: elements are reached only through the unsafe methods, whose callers rule out races.
unsafe impl<T: Send + Sync> Sync for Shared<'_, T> {}

impl<T> Clone for Shared<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Shared<'_, T> {}

impl<'a, T> Shared<'a, T> {
    pub fn new(slice: &'a mut [T]) -> Self {
        Self(Cell::from_mut(slice).as_slice_of_cells())
    }

    #[inline(always)]
    pub fn part(self, range: Range<usize>) -> Self {
        Self(&self.0[range])
    }

    /// # Safety
    /// Nothing may write the element while the reference lives.
    #[inline(always)]
    pub unsafe fn get(self, index: usize) -> &'a T {
        // SAFETY: the pointer is to a live element, and the caller rules out writers.
        unsafe { &*self.0[index].as_ptr() }
    }

    /// # Safety
    /// Nothing else may read or write the element while the reference lives.
    #[inline(always)]
    pub unsafe fn get_mut(self, index: usize) -> &'a mut T {
        // SAFETY: the pointer is to a live element inside a `Cell`, and the caller rules out other users.
        unsafe { &mut *self.0[index].as_ptr() }
    }
}
