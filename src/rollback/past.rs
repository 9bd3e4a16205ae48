//! The world between two ticks. Drawing and lag compensation share one blend, so a shot meets what the shooter saw.
//!
//! The blend has the later tick's bodies. One that is new there, or was teleported, does not slide to its place. The
//! arithmetic is strict, since a game may act on the answer.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::body::{Motion, within_world};
use crate::math::{Pose, Position, Real};
use crate::state::Awake;
use crate::{Applied, Body, BodyId, Command, Error, Query, Snapshot};

/// A world at a tick, and how its poses follow from those of the tick before.
pub(super) struct Still {
    pub world: Snapshot,
    pub jumps: Jumps,
}

/// What moved in a tick without passing through the places between.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Jumps {
    /// Those that were teleported, or removed so that their ids now name others. Ascending.
    pub bodies: Vec<BodyId>,
    /// The place that became the origin.
    pub origin: Position,
}

fn combine(a: Position, b: Position, operation: fn(i64, i64) -> i64) -> Position {
    Position::from_bits(std::array::from_fn(|axis| operation(a.to_bits()[axis], b.to_bits()[axis])))
}

impl Still {
    /// The still of a world that has come from `earlier` with its journal on.
    pub fn after(earlier: &Snapshot, world: Snapshot) -> Self {
        let Applied { before_step, after_step } = world.commands_since(earlier).unwrap_or_default();
        let mut jumps = Jumps::default();
        for command in before_step.into_iter().chain(after_step) {
            match *command {
                Command::Teleport { body, .. } | Command::Remove { body } => jumps.bodies.push(body),
                Command::ShiftOrigin { origin } => jumps.origin = combine(jumps.origin, origin, i64::saturating_add),
                _ => {}
            }
        }
        jumps.bodies.sort_unstable();
        jumps.bodies.dedup();
        Self { world, jumps }
    }

    /// The pose of one of this still's bodies, a fraction of the way here from the tick before.
    pub fn blend(&self, earlier: &Snapshot, body: Body<'_>, fraction: f32) -> Pose {
        let end = body.pose();
        let slides = fraction < 1.0 && self.jumps.bodies.binary_search(&body.id()).is_err();
        let Some(start) = earlier.body(body.id()).ok().filter(|_| slides).map(|body| body.pose()) else { return end };
        let position = combine(start.position, self.jumps.origin, i64::saturating_sub);
        let is_turning = start.rotation != end.rotation;
        Pose {
            position: within_world(position + (end.position - position) * fraction),
            rotation: if is_turning { start.rotation.slerp(end.rotation, fraction) } else { end.rotation },
        }
    }
}

/// Between 0 and 1. NaN counts as 0.
pub(super) fn clamp_fraction(fraction: f32) -> f32 {
    if fraction > 0.0 { fraction.lesser(1.0) } else { 0.0 }
}

/// The world at a past tick, or between two, for queries. It comes from [`Turn::past`](super::Turn::past) within a
/// tick, and from [`Timeline::past`](super::Timeline::past) outside one.
///
/// ```
/// use samestep::rollback::Past;
/// use samestep::{BodyId, Error, Probe};
///
/// fn victim(seen: &Past, shooter: BodyId, shot: Probe<'_>) -> Result<Option<BodyId>, Error> {
///     Ok(seen.query().ignoring(shooter).closest(shot)?.map(|hit| hit.collider.body()))
/// }
/// ```
#[derive(Clone)]
pub struct Past(Snapshot);

impl Past {
    pub(super) fn at(world: &Snapshot) -> Self {
        Self(world.clone())
    }

    /// It costs what moved in that tick.
    pub(super) fn between(earlier: &Snapshot, later: &Still, fraction: f32) -> Self {
        if fraction == 0.0 {
            return Self::at(earlier);
        }
        let mut world = later.world.clone();
        let mut awake = Awake { bodies: world.awake.bodies.clone(), ..Awake::default() };
        for body in later.world.moved_bodies() {
            let Pose { position, rotation } = later.blend(earlier, body, fraction);
            let motion = Motion { position, rotation, ..*body.motion };
            match awake.slot(motion.id) {
                Ok(slot) if !world.edits.bodies.contains_key(&motion.id) => awake.bodies[slot] = motion,
                _ if motion == *body.motion => {}
                _ => {
                    Arc::make_mut(&mut world.edits).bodies.insert(motion.id, Some(body.record(motion)));
                }
            }
        }
        world.awake = Arc::new(awake);
        Self(world)
    }

    /// Asks what was where.
    pub fn query(&self) -> Query<'_> {
        self.0.query()
    }

    /// Where a body was.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`] if it did not exist then.
    pub fn pose(&self, body: BodyId) -> Result<Pose, Error> {
        self.0.body(body).map(|body| body.pose())
    }
}

impl fmt::Debug for Past {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Past").finish_non_exhaustive()
    }
}
