//! The frames of a snapshot's sections: a tag and a length before each.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;
use crate::envelope::Envelope;
use crate::state::sections::Section;

pub(super) const SNAPSHOT: Envelope = Envelope { what: "snapshot", magic: b"SSTPSNAP", format_version: 1 };

pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub fn new() -> Self {
        Self(SNAPSHOT.header())
    }

    pub fn section(&mut self, section: Section, content: &(impl Serialize + ?Sized)) {
        let content = postcard::to_stdvec(content).expect("the engine's types have known lengths");
        self.0.push(section as u8);
        self.0.extend((content.len() as u64).to_le_bytes());
        self.0.extend(content);
    }

    pub fn list(&mut self, section: Section, items: &[impl Serialize]) {
        if !items.is_empty() {
            self.section(section, items);
        }
    }

    pub fn finish(self) -> Vec<u8> {
        Envelope::seal(self.0)
    }
}

/// The sections that have not been read yet, which stand in the order of their tags.
pub(super) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        Ok(Self(SNAPSHOT.open(bytes)?.content))
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*taken)
    }

    fn content(&mut self) -> Option<&'a [u8]> {
        let (_tag, length) = (self.take::<1>()?, self.take()?);
        self.0.split_off(..usize::try_from(u64::from_le_bytes(length)).ok()?)
    }

    /// Splits off all from a section on, to be read first.
    pub fn split_at(&mut self, section: Section) -> Self {
        let mut ahead = Self(self.0);
        while ahead.0.first().is_some_and(|&tag| tag < section as u8) && ahead.content().is_some() {}
        self.0 = &self.0[..self.0.len() - ahead.0.len()];
        ahead
    }

    pub fn section<T: DeserializeOwned>(&mut self, section: Section) -> Result<Option<T>, Error> {
        if self.0.first() != Some(&(section as u8)) {
            return Ok(None);
        }
        match self.content().map(postcard::take_from_bytes) {
            Some(Ok((content, []))) => Ok(Some(content)),
            _ => Err(Error::damaged_snapshot("a section does not decode")),
        }
    }

    pub fn list<T: DeserializeOwned>(&mut self, section: Section) -> Result<Vec<T>, Error> {
        Ok(self.section(section)?.unwrap_or_default())
    }

    pub fn finish(self) -> Result<(), Error> {
        if self.0.is_empty() {
            Ok(())
        } else {
            Err(Error::damaged_snapshot("it has a section that this version does not know"))
        }
    }
}
