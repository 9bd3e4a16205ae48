//! The table of states.

use std::io::{self, Write};

use samestep::{BodyKind, Tick, World};

use super::{finish, start, text_cell};
use crate::{BodyState, Scene};

/// Writes a CSV row for each body that is not static: `tick,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,flags`.
pub struct StatesWriter<W: Write>(csv::Writer<W>);

opaque_debug!(StatesWriter [W] W: Write);

impl<W: Write> StatesWriter<W> {
    /// Writes the header. The writer has a buffer of its own.
    pub fn new(out: W) -> io::Result<Self> {
        start(out, "tick,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,flags").map(Self)
    }

    /// Writes the rows of a scene's world, at its tick.
    pub fn write(&mut self, world: &World, scene: &Scene) -> io::Result<()> {
        let name = |body| scene.name(body).unwrap_or_default();
        world.bodies().try_for_each(|body| self.write_body(world.tick(), name(body.id()), &BodyState::of(&body)))
    }

    /// Writes one body's row, as for each that [`Playback::bodies`](crate::recording::Playback::bodies) gives.
    pub fn write_body(&mut self, tick: Tick, name: &str, body: &BodyState) -> io::Result<()> {
        if body.kind != BodyKind::Static {
            // Widened first: the shortest digits of an `f32` would read back as a different `f64`.
            self.0.serialize((
                tick.0,
                text_cell(name),
                body.position.to_array(),
                body.rotation.to_array().map(f64::from),
                body.velocity.to_array().map(f64::from),
                body.angular_velocity.to_array().map(f64::from),
                flags(body),
            ))?;
        }
        Ok(())
    }

    /// Flushes the rows, and gives back what they were written to.
    pub fn finish(self) -> io::Result<W> {
        finish(self.0)
    }
}

fn flags(body: &BodyState) -> &'static str {
    match (body.is_grounded, body.is_asleep) {
        (true, _) => "grounded",
        (false, true) => "asleep",
        (false, false) => "",
    }
}
