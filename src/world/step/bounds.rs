//! Finds the box that each awake body sweeps in this tick, and the sleepers that it would touch.

use super::Step;
use crate::broad_phase::Bounds;
use crate::dynamics::Side;
use crate::parallel;

/// The fewest bodies worth a task.
const LEAST_PIECE: usize = 256;

impl Step<'_> {
    pub(super) fn find_bounds(&mut self) {
        let (bodies, timing, resting) = (&self.awake.bodies, &self.timing, &**self.resting);
        let size = self.crew.piece_size(bodies.len(), LEAST_PIECE);
        self.scratch.bounds.resize(bodies.len(), Bounds::default());
        let probes = parallel::first(&mut self.scratch.probes, bodies.len().div_ceil(size));
        let pieces = self.definitions.chunks(size).zip(bodies.chunks(size)).zip(self.scratch.bounds.chunks_mut(size));
        self.stats.tasks.bounds = self.crew.for_each(pieces.zip(probes), |(((definitions, bodies), bounds), probe)| {
            for ((definition, motion), bounds) in definitions.iter().zip(bodies).zip(bounds) {
                *bounds = motion.swept_bounds(definition, timing);
                probe.find_touched(Side { definition, motion, bounds }, resting, timing);
            }
        });
    }
}
