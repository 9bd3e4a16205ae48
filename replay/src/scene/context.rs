//! What the readers of colliders share, whether they read a body or an action.

use super::error::{Cause, Fault};
use super::field::Field;
use super::filter::Groups;
use super::shape::Shapes;
use crate::play::Breakables;

/// A few words can ask for thousands, so without a limit a small file could take gigabytes.
const MOST_PARTICLES: usize = 1 << 20;

pub(super) struct Context<'a> {
    pub shapes: Shapes<'a>,
    pub groups: Groups,
    pub breakables: Breakables,
    particles: usize,
}

impl<'a> Context<'a> {
    pub fn new(shapes: Shapes<'a>) -> Self {
        Self { shapes, groups: Groups::default(), breakables: Breakables::default(), particles: 0 }
    }

    /// Notes that a field has made or named this many particles.
    pub fn count_particles(&mut self, field: Field<'_>, count: usize) -> Result<(), Fault> {
        self.particles += count;
        if self.particles > MOST_PARTICLES { Err(field.fault(Cause::TooManyParticles(MOST_PARTICLES))) } else { Ok(()) }
    }
}
