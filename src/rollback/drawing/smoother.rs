//! Poses to draw: blended between the last two ticks, and offset so that a correction does not show as a jump.
//!
//! When the tick that was last drawn has been simulated again, each body takes the difference between its old pose and
//! its new one as an offset, which then decays. Motion itself is never filtered, so nothing lags.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::math::Pose;
use crate::math::{Quat, Real, Vec3, exp};
use crate::rollback::past::{Still, clamp_fraction};
use crate::rollback::{Game, Timeline};
use crate::{Body, BodyId, Snapshot, Tick};

/// An offset under this many metres and radians is dropped.
const UNSEEN: f32 = 1e-4;

/// Gives each body's pose for a displayed frame. It draws between the tick before the present and the present.
///
/// ```
/// use std::time::Duration;
///
/// use samestep::rollback::{Clock, Game, Smoother, Timeline};
///
/// fn draw(timeline: &Timeline<impl Game>, clock: &Clock, smoother: &mut Smoother, elapsed: Duration) {
///     smoother.update(timeline, clock.fraction(), elapsed);
///     for (body, pose) in smoother.poses() {
///         println!("{} is at {:?}", body.name(), pose.position);
///     }
/// }
/// ```
#[derive(Clone)]
pub struct Smoother {
    half_life: Duration,
    snap_distance: f32,
    view: Option<View>,
    offsets: BTreeMap<BodyId, Offset>,
    /// The timeline's revision and confirmed tick at the last update, and the jumps that it had predicted after that.
    revision: u64,
    confirmed: Tick,
    jumps: BTreeSet<(Tick, BodyId)>,
}

/// What is drawn, before offsets.
#[derive(Clone)]
struct View {
    earlier: Snapshot,
    later: Arc<Still>,
    fraction: f32,
}

#[derive(Clone, Copy, Default)]
struct Offset {
    shift: Vec3,
    turn: Quat,
}

impl Smoother {
    /// A smoother with a half-life of 40 ms, which snaps at 2 m.
    pub fn new() -> Self {
        let (view, offsets, revision, confirmed, jumps) = Default::default();
        Self { half_life: Duration::from_millis(40), snap_distance: 2.0, view, offsets, revision, confirmed, jumps }
    }

    /// Sets the time in which half of what is left of a correction is shown. Zero leaves only the blend between ticks.
    #[must_use]
    pub fn half_life(self, half_life: Duration) -> Self {
        Self { half_life, ..self }
    }

    /// Sets the distance, in metres, beyond which a correction is shown at once.
    #[must_use]
    pub fn snap_distance(self, snap_distance: f32) -> Self {
        Self { snap_distance, ..self }
    }

    /// Call it once for each displayed frame, after advancing the timeline, with the [clock's](super::Clock::fraction)
    /// fraction and the time since the last frame.
    pub fn update<G: Game>(&mut self, timeline: &Timeline<G>, fraction: f32, elapsed: Duration) {
        let view = |tick: Tick, fraction| {
            let later = Arc::clone(&timeline.moment(tick).ok()?.still);
            let earlier = tick.0.checked_sub(1).and_then(|before| timeline.moment(Tick(before)).ok());
            Some(View { earlier: earlier.map_or(&later.world, |moment| moment.world()).clone(), later, fraction })
        };
        let mut fraction = clamp_fraction(fraction);
        if let Some(drawn) = self.view.take() {
            let tick = drawn.later.world.tick();
            if self.revision != timeline.revision() {
                view(tick, drawn.fraction).inspect(|corrected| self.absorb(&drawn, corrected));
            }
            // The clock runs on while the timeline is stalled, and must not take the picture back.
            if tick == timeline.tick() && fraction < drawn.fraction {
                fraction = 1.0;
            }
        }
        self.view = view(timeline.tick(), fraction);
        self.snap_jumps(timeline);
        self.decay(elapsed);
        (self.revision, self.confirmed) = (timeline.revision(), timeline.confirmed_tick());
    }

    /// Where to draw a body, unless it did not exist at the last update.
    pub fn pose(&self, body: BodyId) -> Option<Pose> {
        let view = self.view.as_ref()?;
        Some(self.drawn(view, view.later.world.body(body).ok()?))
    }

    /// Every body, in id order, with where to draw it.
    pub fn poses(&self) -> impl Iterator<Item = (Body<'_>, Pose)> {
        self.view.iter().flat_map(|view| view.later.world.bodies().map(|body| (body, self.drawn(view, body))))
    }

    /// The time that is drawn, as a tick and a fraction of the way to the next. Send it with a shot, for
    /// [`Turn::past`](crate::rollback::Turn::past).
    pub fn time(&self) -> (Tick, f32) {
        match &self.view {
            Some(view) if view.earlier.tick() < view.later.world.tick() => (view.earlier.tick(), view.fraction),
            Some(view) => (view.earlier.tick(), 0.0),
            None => (Tick(0), 0.0),
        }
    }

    fn drawn(&self, view: &View, body: Body<'_>) -> Pose {
        let pose = view.pose(body);
        let Some(Offset { shift, turn }) = self.offsets.get(&body.id()) else { return pose };
        Pose { position: pose.position + *shift, rotation: *turn * pose.rotation }
    }

    /// Changes the offsets so that the corrected view looks as the drawn one did.
    fn absorb(&mut self, drawn: &View, corrected: &View) {
        let moved = [drawn, corrected].into_iter().flat_map(|view| view.later.world.moved_bodies());
        for id in moved.map(|body| body.id()).collect::<BTreeSet<_>>() {
            let Offset { shift, turn } = self.offsets.remove(&id).unwrap_or_default();
            let (Ok(old), Ok(new)) = (drawn.later.world.body(id), corrected.later.world.body(id)) else { continue };
            // A counter may have given the id to another body.
            let is_same_body = id.key().is_some() || old.definition.digest == new.definition.digest;
            let (old, new) = (drawn.pose(old), corrected.pose(new));
            let is_offset = old != new || turn != Quat::IDENTITY || shift != Vec3::ZERO;
            let shift = shift + (old.position - new.position);
            if is_same_body && is_offset && shift.length() <= self.snap_distance {
                let turn = (turn * old.rotation * new.rotation.inverse()).normalize();
                self.offsets.insert(id, Offset { shift, turn });
            }
        }
    }

    /// Drops the offsets of the bodies that have a new teleport, or have lost one to a correction.
    fn snap_jumps<G: Game>(&mut self, timeline: &Timeline<G>) {
        let mut jumps = BTreeSet::new();
        for moment in timeline.window().after(self.confirmed) {
            jumps.extend(moment.still.jumps.bodies.iter().map(|&body| (moment.tick(), body)));
        }
        for (_, body) in jumps.symmetric_difference(&self.jumps) {
            self.offsets.remove(body);
        }
        jumps.retain(|&(tick, _)| tick > timeline.confirmed_tick());
        self.jumps = jumps;
    }

    fn decay(&mut self, elapsed: Duration) {
        let halvings = if self.half_life.is_zero() { f32::MAX } else { elapsed.div_duration_f32(self.half_life) };
        let kept = exp(-std::f32::consts::LN_2 * halvings.lesser(64.0));
        self.offsets.retain(|_, Offset { shift, turn }| {
            (*shift, *turn) = (*shift * kept, Quat::IDENTITY.slerp(*turn, kept));
            shift.length() > UNSEEN || turn.angle_between(Quat::IDENTITY) > UNSEEN
        });
    }
}

impl View {
    fn pose(&self, body: Body<'_>) -> Pose {
        // Without the tick before, there is nothing to blend from.
        let is_alone = self.earlier.tick() == self.later.world.tick();
        self.later.blend(&self.earlier, body, if is_alone { 1.0 } else { self.fraction })
    }
}

impl Default for Smoother {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Smoother {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Smoother").field("time", &self.time()).finish_non_exhaustive()
    }
}
