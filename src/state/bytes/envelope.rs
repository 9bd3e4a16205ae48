//! The header, the sections' frames and the checksum of a snapshot.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::state::sections::Section;
use crate::{Error, SIMULATION_VERSION};

const MAGIC: &[u8; 8] = b"SSTPSNAP";
const FORMAT_VERSION: u32 = 1;

pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub fn new() -> Self {
        Self([&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &SIMULATION_VERSION.to_le_bytes()].concat())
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

    pub fn finish(mut self) -> Vec<u8> {
        self.0.extend(*blake3::hash(&self.0).as_bytes());
        self.0
    }
}

/// The sections that have not been read yet, which stand in the order of their tags.
pub(super) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        if !bytes.starts_with(&MAGIC[..MAGIC.len().min(bytes.len())]) || bytes.is_empty() {
            return Err(Error::NotASnapshot);
        }
        let cut = Error::damaged("it is cut short");
        let (content, checksum) = bytes.split_last_chunk::<32>().ok_or(cut.clone())?;
        let mut reader = Self(content);
        let (Some(_magic), Some(format), Some(_simulation)) = (reader.take::<8>(), reader.take(), reader.take::<4>())
        else {
            return Err(cut);
        };
        match u32::from_le_bytes(format) {
            _ if blake3::hash(content) != *checksum => {
                Err(Error::damaged("its checksum is wrong, so it is cut short or altered"))
            }
            FORMAT_VERSION => Ok(reader),
            found => Err(Error::NewerSnapshot { found, supported: FORMAT_VERSION }),
        }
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
            _ => Err(Error::damaged("a section does not decode")),
        }
    }

    pub fn list<T: DeserializeOwned>(&mut self, section: Section) -> Result<Vec<T>, Error> {
        Ok(self.section(section)?.unwrap_or_default())
    }

    pub fn finish(self) -> Result<(), Error> {
        if self.0.is_empty() { Ok(()) } else { Err(Error::damaged("it has a section that this version does not know")) }
    }
}
