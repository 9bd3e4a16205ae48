//! A joint's impulses as plain data, so that an array of joints is copied as bytes. They are stored as a list.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::MAX_IMPULSES;
use crate::lanes::Row;

type List = ArrayVec<f32, MAX_IMPULSES>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "List", into = "List")]
pub(crate) struct Impulses {
    count: u8,
    /// The unused ones are zero.
    values: [f32; MAX_IMPULSES],
}

impl Impulses {
    pub fn zeros(count: usize) -> Self {
        Self { count: count as u8, values: [0.0; MAX_IMPULSES] }
    }

    /// The impulses, and the zeros after them, by eights.
    #[inline(always)]
    pub fn rows(&self) -> &[Row] {
        self.values.as_chunks().0
    }

    /// The same. The zeros must stay.
    #[inline(always)]
    pub fn rows_mut(&mut self) -> &mut [Row] {
        self.values.as_chunks_mut().0
    }
}

impl Deref for Impulses {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.values[..self.count.into()]
    }
}

impl DerefMut for Impulses {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.values[..self.count.into()]
    }
}

impl From<List> for Impulses {
    fn from(list: List) -> Self {
        let mut impulses = Self::zeros(list.len());
        impulses.copy_from_slice(&list);
        impulses
    }
}

impl From<Impulses> for List {
    fn from(impulses: Impulses) -> Self {
        impulses.iter().copied().collect()
    }
}
