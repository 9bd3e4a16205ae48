//! Reading a trace.

use std::io::Read;

use super::block::BlockReader;
use super::{Error, Fingerprint, Record};

/// Reads a trace of any simulation version, tick by tick.
pub struct Reader<R> {
    blocks: BlockReader<R>,
    simulation_version: u32,
    names: Vec<String>,
    current: Fingerprint,
    ended: bool,
}

opaque_debug!(Reader [R] R);

impl<R: Read> Reader<R> {
    /// Reads the header. A file is best wrapped in a [`BufReader`](std::io::BufReader).
    pub fn new(input: R) -> Result<Self, Error> {
        let mut blocks = BlockReader::new(input)?;
        let Record::Header { simulation_version, names } = blocks.read()? else { return Err(blocks.damaged()) };
        Ok(Self { blocks, simulation_version, current: Fingerprint::blank(names.len()), names, ended: false })
    }

    /// The [`samestep::SIMULATION_VERSION`] of the build that wrote it.
    pub fn simulation_version(&self) -> u32 {
        self.simulation_version
    }

    /// The names of the scene's bodies, in order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The hashes of the next tick, starting from 0, or `None` after the last.
    pub fn next_tick(&mut self) -> Result<Option<&Fingerprint>, Error> {
        if !self.ended {
            match self.blocks.read()? {
                Record::Tick(delta) => self.current.apply(delta).ok_or_else(|| self.blocks.damaged())?,
                Record::End => self.ended = self.blocks.expect_end().map(|()| true)?,
                Record::Header { .. } => return Err(self.blocks.damaged()),
            }
        }
        Ok((!self.ended).then_some(&self.current))
    }
}
