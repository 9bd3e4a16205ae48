//! Runs the solver, which moves the bodies and leaves the contacts as they are at the end of the tick.

use super::{Scratch, Step};
use crate::body::Path;
use crate::dynamics::{Problem, Solver};
use crate::state::Awake;

impl Step<'_> {
    pub(super) fn solve(&mut self, solver: &mut Solver) {
        let (Awake { bodies, contacts, .. }, Scratch { found, loads, moments, paths, eventful, .. }) =
            (&mut *self.awake, &mut *self.scratch);
        paths.resize(bodies.len(), Path::default());
        let (timing, definitions, links, tunings) = (&self.timing, &**self.definitions, &found.links, &found.tunings);
        let effort = solver.solve(
            Problem { timing, definitions, bodies, contacts, links, tunings, loads, moments, paths, eventful },
            self.crew,
        );
        (self.stats.awake_bodies, self.stats.contacts) = (bodies.len(), contacts.len());
        (self.stats.overflow, self.stats.tasks.solver) = (effort.overflow, effort.tasks);
    }
}
