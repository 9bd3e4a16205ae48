//! Finds the way that each awake body would go in this tick, the box round it, and the sleepers that it would touch.

use super::{Scratch, Step};
use crate::body::Path;
use crate::broad_phase::Bounds;
use crate::dynamics::Side;
use crate::lanes::native;
use crate::state::Awake;
use crate::{Body, parallel};

/// The fewest bodies worth a task.
const LEAST_PIECE: usize = 256;

impl Step<'_> {
    pub(super) fn find_bounds(&mut self) {
        let (bodies, timing, resting, relations) =
            (&self.awake.bodies, &self.timing, &**self.resting, &**self.relations);
        let Scratch { free_paths, bounds, probes, .. } = &mut *self.scratch;
        free_paths.resize(bodies.len(), Path::default());
        bounds.resize(bodies.len(), Bounds::default());
        let size = self.crew.piece_size(bodies.len(), LEAST_PIECE);
        let inputs = self.definitions.chunks(size).zip(bodies.chunks(size));
        let outputs = free_paths.chunks_mut(size).zip(bounds.chunks_mut(size));
        let pieces = inputs.zip(outputs).zip(parallel::first(probes, bodies.len().div_ceil(size)));
        self.stats.tasks.bounds = self.crew.for_each(pieces, |(((definitions, bodies), (paths, bounds)), probe)| {
            let sources = || definitions.iter().zip(bodies);
            native!(for ((definition, motion), (path, bounds)) in sources().zip(paths.iter_mut().zip(&mut *bounds)) {
                *path = motion.free_path(definition, timing);
                *bounds = path.bounds(definition);
            });
            // In a loop of their own, the searches' branches do not hold up that arithmetic.
            if !resting.sleepers.is_empty() {
                native!(for ((definition, motion), (path, bounds)) in sources().zip(paths.iter().zip(&*bounds)) {
                    probe.find_touched(
                        Side { definition, motion, path, bounds, slot: None },
                        resting,
                        relations,
                        timing,
                    );
                });
            }
        });
        let Awake { vehicles, softs, waters, .. } = &*self.awake;
        let far_reaching =
            vehicles.iter().map(|it| it.id).chain(softs.iter().map(|it| it.id)).chain(waters.iter().map(|it| it.id));
        for slot in far_reaching.filter(|_| !resting.sleepers.is_empty()).filter_map(|id| self.awake.slot(id).ok()) {
            let body = Body::awake(&self.definitions[slot], &bodies[slot], self.awake);
            probes[0].find_reached(body, &free_paths[slot], resting, (relations, timing));
        }
    }
}
