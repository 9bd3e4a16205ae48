//! Tagged lists within a block. An empty one is left out, so a new kind of list changes no older file.

use serde::{Deserialize, Serialize};

use super::MAX_ITEMS;

pub(in crate::recording) struct SectionWriter<'a>(pub &'a mut Vec<u8>);

impl SectionWriter<'_> {
    pub fn value(&mut self, value: &(impl Serialize + ?Sized)) {
        postcard::to_io(value, &mut *self.0).expect("a recording's types have known lengths");
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.value(&bytes.len());
        self.0.extend_from_slice(bytes);
    }

    /// Fails if there are too many items.
    pub fn list(&mut self, tag: u8, items: impl ExactSizeIterator<Item: Serialize>) -> Option<()> {
        let count = Some(items.len()).filter(|&count| count <= MAX_ITEMS)?;
        if count > 0 {
            self.value(&(tag, count));
            items.for_each(|item| self.value(&item));
        }
        Some(())
    }
}

/// The bytes that have not been read yet. Each method fails if they make no sense.
pub(in crate::recording) struct SectionReader<'a>(pub &'a [u8]);

impl<'a> SectionReader<'a> {
    pub fn value<T: Deserialize<'a>>(&mut self) -> Option<T> {
        let (value, rest) = postcard::take_from_bytes(self.0).ok()?;
        self.0 = rest;
        Some(value)
    }

    /// Memory grows with the items that are really there, whatever the count claims.
    pub fn list<T: Deserialize<'a>>(&mut self, tag: u8) -> Option<Vec<T>> {
        if self.0.first() != Some(&tag) {
            return Some(Vec::new());
        }
        let (_, count) = self.value::<(u8, usize)>().filter(|&(_, count)| count <= MAX_ITEMS)?;
        (0..count).map(|_| self.value()).collect()
    }

    pub fn finish<T>(self, whole: T) -> Option<T> {
        self.0.is_empty().then_some(whole)
    }
}
