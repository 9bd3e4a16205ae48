//! The hashes of one tick, and how they differ from the last tick's.

use samestep::{Digest, World};
use serde::{Deserialize, Serialize};

use crate::Scene;

/// A difference slips past four bytes once in 4 billion times, and then the world's hash still shows it.
type BodyHash = [u8; 4];
type WorldHash = [u8; 8];

/// The first bytes of a world's hash and of each of its bodies' digests.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    world: WorldHash,
    /// In the scene's order, with `None` for a body that does not exist at this tick.
    bodies: Vec<Option<BodyHash>>,
}

/// What turns one tick's fingerprint into the next. Bodies at rest cost nothing.
#[derive(Serialize, Deserialize)]
pub(super) struct Delta {
    world: WorldHash,
    gone: Vec<u32>,
    changed: Vec<Run>,
}

/// The new hashes of neighbouring bodies, which start `skip` bodies after the last run ends.
#[derive(Serialize, Deserialize)]
struct Run {
    skip: u32,
    hashes: Vec<BodyHash>,
}

impl Fingerprint {
    /// Hashes every body, asleep or not: a trace is there to catch the engine out, and so takes nothing on trust.
    pub fn of(world: &World, scene: &Scene) -> Self {
        let mut bodies = vec![None; scene.names().len()];
        for body in world.bodies() {
            if let Some(index) = scene.index(body.id()) {
                bodies[index] = Some(shorten(body.hash()));
            }
        }
        Self { world: shorten(world.hash()), bodies }
    }

    /// The places in the scene of the bodies that differ, or that exist in only one of the two.
    pub fn differing_bodies(&self, other: &Self) -> impl Iterator<Item = usize> {
        let count = self.bodies.len().max(other.bodies.len());
        (0..count).filter(move |&index| self.body(index) != other.body(index))
    }

    pub(crate) fn world(&self) -> WorldHash {
        self.world
    }

    /// The hash of each body that exists, with its place in the scene.
    pub(crate) fn bodies(&self) -> impl Iterator<Item = (u64, BodyHash)> {
        (0..).zip(&self.bodies).filter_map(|(index, &hash)| Some((index, hash?)))
    }

    fn body(&self, index: usize) -> Option<BodyHash> {
        self.bodies.get(index).copied().flatten()
    }

    /// What comes before tick 0.
    pub(super) fn blank(bodies: usize) -> Self {
        Self { world: WorldHash::default(), bodies: vec![None; bodies] }
    }

    pub(super) fn since(&self, earlier: &Self) -> Delta {
        let mut delta = Delta { world: self.world, gone: Vec::new(), changed: Vec::new() };
        let mut run_end = 0;
        for index in self.differing_bodies(earlier) {
            let Some(hash) = self.body(index) else {
                delta.gone.push(index as u32);
                continue;
            };
            match delta.changed.last_mut() {
                Some(run) if index == run_end => run.hashes.push(hash),
                _ => delta.changed.push(Run { skip: (index - run_end) as u32, hashes: vec![hash] }),
            }
            run_end = index + 1;
        }
        delta
    }

    /// Fails if the delta names a body that there is not.
    pub(super) fn apply(&mut self, delta: Delta) -> Option<()> {
        self.world = delta.world;
        for index in delta.gone {
            *self.bodies.get_mut(index as usize)? = None;
        }
        let mut rest = self.bodies.as_mut_slice();
        for Run { skip, hashes } in delta.changed {
            rest.split_off_mut(..skip as usize)?;
            for (body, hash) in rest.split_off_mut(..hashes.len())?.iter_mut().zip(hashes) {
                *body = Some(hash);
            }
        }
        Some(())
    }
}

pub(crate) fn shorten<const N: usize>(digest: Digest) -> [u8; N] {
    std::array::from_fn(|index| digest.as_bytes()[index])
}
