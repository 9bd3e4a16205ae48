//! A step: a function from one state to the next, in stages that each have a file.

mod apply_edits;
mod bounds;
mod broad_phase;
mod earlier;
mod narrow_phase;
mod sleep;
mod solve;
mod splice;
mod wake;

use std::sync::Arc;

use super::{Stats, World};
use crate::broad_phase::Bounds;
use crate::dynamics::{Contact, Definition, Link, Side};
use crate::parallel::Crew;
use crate::settings::Timing;
use crate::state::{Awake, Pool, Resting};
use crate::{Error, float_mode};

impl World {
    /// Advances the world by one tick.
    ///
    /// # Errors
    /// [`Error::FloatMode`] if another library has changed the calling thread's floating-point mode.
    pub fn step(&mut self) -> Result<(), Error> {
        float_mode::check()?;
        let Self { state, scratch, solver, crew, stats } = self;
        let mut next = scratch.pool.take();
        let mut step = Step {
            timing: state.settings.timing(),
            last: &state.awake,
            awake: Arc::make_mut(&mut next),
            definitions: &mut state.definitions,
            resting: &mut state.resting,
            scratch,
            crew,
            stats,
        };

        step.apply_edits(&mut state.edits);
        step.find_bounds();
        step.wake();
        step.broad_phase();
        step.narrow_phase();
        step.solve(solver);
        step.sleep();

        step.awake.trim();
        scratch.pool.watch(&next);
        state.awake = next;
        state.tick.0 += 1;
        Ok(())
    }
}

/// What the stages work on. An awake body's *slot* is its place in `awake.bodies` and in the arrays beside it.
struct Step<'a> {
    timing: Timing,
    last: &'a Awake,
    awake: &'a mut Awake,
    definitions: &'a mut Arc<Vec<Arc<Definition>>>,
    resting: &'a mut Arc<Resting>,
    scratch: &'a mut Scratch,
    crew: &'a Crew,
    stats: &'a mut Stats,
}

/// Buffers that are kept only to spare allocating them. Each is overwritten before it is read.
#[derive(Default)]
pub(super) struct Scratch {
    pool: Pool,
    /// For each slot.
    bounds: Vec<Bounds>,
    /// The contacts of the islands that woke in this step.
    revived: Vec<Contact>,
    /// For each contact.
    links: Vec<Link>,
    begun: Vec<u32>,
    probes: Vec<wake::Probe>,
    partners: broad_phase::Partners,
    harvests: Vec<narrow_phase::Harvest>,
    islands: sleep::Islands,
}

/// The awake bodies, for the stages that only read them.
#[derive(Clone, Copy)]
struct Slots<'a> {
    definitions: &'a [Arc<Definition>],
    bodies: &'a [crate::dynamics::Motion],
    bounds: &'a [Bounds],
}

impl<'a> Slots<'a> {
    #[inline(always)]
    fn side(&self, slot: usize) -> Side<'a> {
        Side { definition: &self.definitions[slot], motion: &self.bodies[slot], bounds: &self.bounds[slot] }
    }
}
