//! Writing a trace.

use std::io::{self, Write};

use samestep::{SIMULATION_VERSION, World};

use super::block::BlockWriter;
use super::{Fingerprint, Record};
use crate::Scene;

/// Writes a trace, tick by tick. One that is not [finished](Self::finish) reads as cut short.
pub struct Writer<'a, W> {
    scene: &'a Scene,
    blocks: BlockWriter<W>,
    last: Fingerprint,
    ticks: u64,
}

opaque_debug!(Writer ['_, W] W);

impl<'a, W: Write> Writer<'a, W> {
    /// Writes the header.
    pub fn new(out: W, scene: &'a Scene) -> io::Result<Self> {
        let mut blocks = BlockWriter::new(out)?;
        blocks.write(&Record::Header { simulation_version: SIMULATION_VERSION, names: scene.names().to_vec() })?;
        Ok(Self { scene, blocks, last: Fingerprint::blank(scene.names().len()), ticks: 0 })
    }

    /// Adds the world's tick, which must be 0 or follow the last one written.
    pub fn write(&mut self, world: &World) -> io::Result<()> {
        if world.tick().0 != self.ticks {
            let message = format!("the trace needs tick {} next, not {}", self.ticks, world.tick().0);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let fingerprint = Fingerprint::of(world, self.scene);
        self.blocks.write(&Record::Tick(fingerprint.since(&self.last)))?;
        self.last = fingerprint;
        self.ticks += 1;
        Ok(())
    }

    /// Ends the trace, and gives back what it was written to.
    pub fn finish(mut self) -> io::Result<W> {
        self.blocks.write(&Record::End)?;
        self.blocks.finish()
    }
}
