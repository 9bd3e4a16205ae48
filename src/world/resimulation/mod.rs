//! Simulating a tick again at the cost of what has changed.
//!
//! A world keeps a *precedent* of each recent tick: the states before and after its step, and its trail. When the tick
//! comes again, the bodies that `differences` finds seed a `selection`. Those are cut out and stepped as a small world
//! of their own, and `graft` takes all others from the precedent. Locality makes that exact, as long as nothing
//! selected comes near anything else; if it does, the selection grows and is stepped again.
//!
//! Only states are compared, so a precedent from another timeline may be useless, but is never wrong.

mod counsel;
mod differences;
mod graft;
mod runs;
mod selection;

use std::mem;

use self::counsel::Counsel;
use self::differences::Lineage;
use self::graft::Grafter;
use self::selection::Selection;
use super::World;
use super::step::{Hook, Means, Trail, Workshop};
use crate::error::check_range;
use crate::{BodyId, Error, Snapshot, Subject, limits};

/// How a world simulates a tick that it has simulated before. Every way gives the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resimulation {
    /// Like any other tick.
    Full,
    /// It simulates the bodies that differ from the earlier run and those that they reach, and reuses the rest.
    Selective,
    /// It does both, and fails with [`Error::Resimulation`] unless they agree.
    Checked,
}

impl World {
    /// Chooses how a step goes if it repeats one of the last `ticks` ticks, which the world then keeps.
    ///
    /// A new world keeps none. A [`Timeline`](crate::rollback::Timeline) calls this itself.
    ///
    /// ```
    /// use samestep::{BodyDef, BodyKind, Resimulation, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.set_resimulation(Resimulation::Selective, 8)?;
    /// let ball = BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5)?);
    /// for index in 0..10 {
    ///     world.spawn(ball.clone().key(index).position([2.0 * index as f32, 0.0, 0.0]))?;
    /// }
    /// world.step()?;
    /// let saved = world.save();
    /// world.step()?;
    ///
    /// world.restore(&saved);
    /// world.set_velocity(samestep::BodyId::from_key(3), [0.0, 5.0, 0.0])?;
    /// world.step()?;
    /// assert_eq!((world.stats().awake_bodies, world.stats().reused_bodies), (1, 9));
    /// assert!(world.resimulated_bodies().unwrap().eq([samestep::BodyId::from_key(3)]));
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for more than 1,024 ticks.
    pub fn set_resimulation(&mut self, resimulation: Resimulation, ticks: u32) -> Result<(), Error> {
        check_range("the number of ticks kept for re-simulation", ticks, limits::PRECEDENTS)?;
        let Precedents { ring, is_checked, lineage, .. } = &mut self.precedents;
        let size = if resimulation == Resimulation::Full { 0 } else { ticks as usize };
        *is_checked = resimulation == Resimulation::Checked;
        if size != ring.len() {
            let kept = mem::replace(ring, (0..size).map(|_| None).collect());
            for precedent in kept.into_iter().flatten().filter(|_| size > 0) {
                let place = (precedent.before.tick.0 % size as u64) as usize;
                ring[place] = Some(precedent);
            }
            *lineage = Lineage::default();
        }
        Ok(())
    }

    /// The bodies that the last step simulated, in id order, if it took the others from an earlier run of its tick.
    /// Otherwise it simulated all that are awake. Like [`Self::stats`], this is no part of the state.
    pub fn resimulated_bodies(&self) -> Option<impl Iterator<Item = BodyId>> {
        (self.stats.reused_bodies > 0).then(|| self.precedents.trail.tracks.iter().map(|track| track.id))
    }
}

/// The last run of one tick.
struct Precedent {
    before: Snapshot,
    after: Snapshot,
    trail: Trail,
}

/// No part of the state.
pub(super) struct Precedents {
    /// Each at its tick, modulo the length.
    ring: Vec<Option<Precedent>>,
    is_checked: bool,
    lineage: Lineage,
    selection: Selection,
    grafter: Grafter,
    /// For the selected bodies, so that what the main one has derived from the whole world stays valid.
    pub workshop: Workshop,
    /// Theirs, and one whose buffers can be used again.
    trail: Trail,
    spare_trail: Trail,
}

impl Precedents {
    pub fn new() -> Self {
        let (ring, is_checked, lineage, selection, grafter, trail, spare_trail) = Default::default();
        Self { ring, is_checked, lineage, selection, grafter, workshop: Workshop::new(), trail, spare_trail }
    }

    /// Takes a state one tick on, by the cheapest way.
    pub fn step(
        &mut self,
        state: &mut Snapshot,
        hook: Option<Hook<'_>>,
        workshop: &mut Workshop,
        means: &mut Means<'_>,
    ) -> Result<(), Error> {
        means.stats.reused_bodies = 0;
        let Some(place) = state.tick.0.checked_rem(self.ring.len() as u64).map(|place| place as usize) else {
            state.expire_rules();
            return workshop.step(state, hook, means, None);
        };
        let mut before = Snapshot { journal: None, ..state.clone() };
        before.expire_rules();
        let (mut old, mut counsel) = (self.ring[place].take(), Counsel::new(hook));
        let mut trail = mem::take(&mut self.spare_trail);

        let reused = match old.as_mut().filter(|old| old.before.tick == before.tick) {
            Some(old) => self.reuse(old, &before, &mut counsel, workshop, means, &mut trail)?,
            None => None,
        };
        let after = match reused {
            Some(after) if self.is_checked => check(after, &before, &mut counsel, workshop, means)?,
            Some(after) => after,
            None => counsel.step(workshop, before.clone(), means, Some(&mut trail))?,
        };
        if let Some(old) = old {
            self.lineage.close(&after, &old.after);
            self.spare_trail = old.trail;
        }
        *state = Snapshot { journal: state.journal.take(), ..after.clone() };
        self.ring[place] = Some(Precedent { before, after, trail });
        Ok(())
    }

    /// The next state and its trail, unless a full step would be cheaper.
    fn reuse(
        &mut self,
        old: &mut Precedent,
        before: &Snapshot,
        counsel: &mut Counsel<'_>,
        workshop: &mut Workshop,
        means: &mut Means<'_>,
        trail: &mut Trail,
    ) -> Result<Option<Snapshot>, Error> {
        let Self { lineage, selection, grafter, workshop: annex, trail: own_trail, .. } = self;
        let mut is_worth_it = means.watch.time("select", || selection.seed(old, before, lineage));
        while is_worth_it {
            let part = means.watch.time("select", || grafter.cut(before, selection, &mut annex.pool));
            // The hook may be asked only once, and so not until it is known which contacts there are.
            let mut stepped = counsel.rehearse(annex, part.clone(), means, Some(own_trail))?;
            let mut has_grown = means.watch.time("select", || selection.grow(old, own_trail));
            if !has_grown && own_trail.is_hooked && counsel.is_unasked() {
                stepped = counsel.step(annex, part, means, Some(own_trail))?;
                has_grown = means.watch.time("select", || selection.grow(old, own_trail));
            }
            if !has_grown {
                selection.include(own_trail, &stepped);
                let pool = &mut workshop.pool;
                let after = means.watch.time("graft", || {
                    grafter.join_trails(&mut old.trail, own_trail, selection, trail);
                    grafter.join(&old.after, stepped, selection, pool)
                });
                lineage.note_changed(&selection.bodies, &grafter.is_altered);
                means.stats.reused_bodies = trail.tracks.len() - own_trail.tracks.len();
                return Ok(Some(after));
            }
            is_worth_it = selection.close(old, before);
        }
        lineage.note_full_step();
        Ok(None)
    }
}

/// Returns `reused` if a full step from `before` gives the same.
fn check(
    reused: Snapshot,
    before: &Snapshot,
    counsel: &mut Counsel<'_>,
    workshop: &mut Workshop,
    means: &mut Means<'_>,
) -> Result<Snapshot, Error> {
    let stats = *means.stats;
    let full = counsel.step(workshop, before.clone(), means, None)?;
    *means.stats = stats;
    if full.checksum() == reused.checksum() {
        return Ok(reused);
    }
    let subject = full.compare(&reused).first().map_or(Subject::World, |difference| difference.subject);
    Err(Error::Resimulation { tick: full.tick, subject })
}
