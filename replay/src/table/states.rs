//! The table of states.

use std::io::{self, Write};

use samestep::{BodyKind, World};

use super::{finish, name_cell, start};
use crate::Scene;

/// Writes a CSV row for each body that is not static: `tick,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,flags`.
pub struct StatesWriter<'a, W: Write> {
    scene: &'a Scene,
    rows: csv::Writer<W>,
}

impl<'a, W: Write> StatesWriter<'a, W> {
    /// Writes the header. The writer has a buffer of its own.
    pub fn new(out: W, scene: &'a Scene) -> io::Result<Self> {
        Ok(Self { scene, rows: start(out, "tick,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,flags")? })
    }

    /// Writes the rows of the world's tick.
    pub fn write(&mut self, world: &World) -> io::Result<()> {
        for body in world.bodies().filter(|body| body.kind() != BodyKind::Static) {
            // Widened first: the shortest digits of an `f32` would read back as a different `f64`.
            self.rows.serialize((
                world.tick().0,
                name_cell(self.scene, body.id()),
                body.position().to_array(),
                body.rotation().to_array().map(f64::from),
                body.velocity().to_array().map(f64::from),
                body.angular_velocity().to_array().map(f64::from),
                if body.is_asleep() { "asleep" } else { "" },
            ))?;
        }
        Ok(())
    }

    /// Flushes the rows, and gives back what they were written to.
    pub fn finish(self) -> io::Result<W> {
        finish(self.rows)
    }
}
