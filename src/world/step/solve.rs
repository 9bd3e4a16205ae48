//! Runs the solver, which moves the bodies and leaves the contacts and joints as they are at the end of the tick.

use super::{Scratch, Step};
use crate::body::Path;
use crate::dynamics::{FixtureProblem, JointProblem, Problem, Solver};
use crate::state::Awake;

impl Step<'_> {
    pub(super) fn solve(&mut self, solver: &mut Solver) {
        let Awake { bodies, contacts, joints: strains, vehicles, softs, .. } = &mut *self.awake;
        let Scratch { found, loads, moments, paths, eventful, rigging, vehicles: under, softs: around, waters, .. } =
            &mut *self.scratch;
        let (unders, arounds) = (&under.undercarriages[..vehicles.len()], &mut around.surroundings[..softs.len()]);
        let fixtures =
            FixtureProblem { floats: &mut waters.floats, softs: (softs, arounds), vehicles: (vehicles, unders) };
        paths.resize(bodies.len(), Path::default());
        // The inertia of a body that a joint holds follows it through the tick, from the start.
        if !moments.is_empty() {
            rigging.ties.held.iter().for_each(|&slot| moments[slot as usize] = 0.0);
        }
        (self.stats.awake_bodies, self.stats.contacts, self.stats.joints) =
            (bodies.len(), contacts.len(), strains.len());
        let (timing, definitions, links, tunings) = (&self.timing, &**self.definitions, &found.links, &found.tunings);
        let joints = JointProblem { definitions: self.joint_definitions, ties: &rigging.ties, mounts: &rigging.mounts };
        let effort = solver.solve(
            Problem {
                timing,
                definitions,
                bodies,
                contacts,
                links,
                tunings,
                joints,
                strains,
                fixtures,
                loads,
                moments,
                paths,
                eventful,
            },
            self.crew,
        );
        (self.stats.overflow, self.stats.braced_joints) = (effort.overflow, effort.braced);
        self.stats.tasks.solver = effort.tasks;
    }
}
