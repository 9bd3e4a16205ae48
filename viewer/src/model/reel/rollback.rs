//! What a peer does when it has mispredicted one body: which bodies it must simulate again, and what that costs.

use samestep::math::Vec3;
use samestep::{BodyId, BodyKind, Snapshot, World};
use samestep_replay::{Kick, PlayError};

use super::Work;

/// In ticks.
pub const DEPTH: u64 = 8;
/// The input that was predicted and never came, in m/s.
const WRONG_KICK: Vec3 = Vec3::new(1.0, 2.0, 0.5);

pub struct Rollback {
    /// The body that was mispredicted, unless none can move.
    pub kicked: Option<BodyId>,
    /// Those that were simulated again at any of the ticks, ascending.
    pub bodies: Vec<BodyId>,
    /// Of all those ticks together.
    pub work: Work,
    /// Whether it ended with the bits of the plain run.
    pub is_exact: bool,
}

impl Rollback {
    /// Takes `peer` from where it is to the tick of `present`, first wrongly and then rightly.
    pub fn run(
        peer: &mut World,
        present: &Snapshot,
        suspect: Option<BodyId>,
        advance: impl Fn(&mut World) -> Result<(), PlayError>,
    ) -> Result<Self, PlayError> {
        let confirmed = peer.save();
        // With no suspect it keeps to one body, so that the marks do not jump from tick to tick.
        let chosen = suspect.and_then(|id| Kick::of(peer, id));
        let chosen = chosen.or_else(|| peer.bodies().filter_map(|body| Kick::of(peer, body.id())).last());
        let kicked = chosen.filter(|kick| kick.apply(peer, WRONG_KICK).is_ok());
        while peer.tick() < present.tick() {
            advance(peer)?;
        }

        peer.restore(&confirmed);
        let (mut bodies, mut work) = (Vec::new(), Work::default());
        while peer.tick() < present.tick() {
            advance(peer)?;
            work.add(peer);
            match peer.resimulated_bodies() {
                Some(some) => bodies.extend(some),
                None => bodies.extend(peer.state().moved_bodies().map(|body| body.id())),
            }
        }
        bodies.sort_unstable();
        bodies.dedup();
        bodies.retain(|&id| present.body(id).is_ok_and(|body| body.kind() != BodyKind::Static));
        let is_exact = peer.state().checksum() == present.checksum();
        Ok(Self { kicked: kicked.map(Kick::body), bodies, work, is_exact })
    }
}
