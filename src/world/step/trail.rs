//! Notes where each body went and whom it met, so that a later run of this tick can tell whom a change concerns.
//!
//! A stage takes part in selective re-simulation by two rules. If it lets one awake body act on another, it joins
//! their rings here. If it changes more than the values of an awake body, its contacts and its joints, it *upsets* that
//! body.

use super::Step;
use crate::broad_phase::Coarse;
use crate::math::Vec3;
use crate::{BodyId, Event};

#[derive(Default)]
pub(in crate::world) struct Trail {
    /// One for each body that the step had awake, sorted by id.
    pub tracks: Vec<Track>,
    /// The bodies that came or went, entered or left a sensor, gained or lost a joint, or were shown to the hook. What
    /// the step did for them is never reused. Ascending.
    pub upset: Vec<BodyId>,
    /// The awake bodies that nothing acts on, and so are in no ring but their own. Ascending.
    pub passive: Vec<BodyId>,
    /// Whether any contact was for the hook.
    pub is_hooked: bool,
}

#[derive(Clone, Copy)]
pub(in crate::world) struct Track {
    pub id: BodyId,
    /// The next in the ring of the dynamic bodies and characters that acted on each other.
    pub next: BodyId,
    /// Round every path that any stage gave the body.
    pub reach: Coarse,
    /// Whether it searched its reach for bodies with which it had no contact: it woke, was swept, has a sensor, or is a
    /// character, a vehicle or a soft body.
    pub is_watchful: bool,
}

impl Trail {
    pub(super) fn close(&mut self, upset: &[BodyId]) {
        self.upset.extend(upset);
        self.upset.sort_unstable();
        self.upset.dedup();
    }
}

impl Step<'_> {
    /// Upsets those of some bodies that are awake. One that rests is not simulated at all.
    pub(super) fn upset_awake(&mut self, bodies: impl IntoIterator<Item = BodyId>) {
        self.scratch.upset.extend(bodies.into_iter().filter(|&id| self.awake.slot(id).is_ok()));
    }

    pub(super) fn leave_tracks(&mut self, trail: &mut Trail) {
        self.measure_reaches(trail);
        self.join_rings(&mut trail.tracks);
        let found = &self.scratch.found;
        trail.upset.clear();
        if !found.tunings.is_empty() {
            let hooked = found.links.iter().filter(|link| link.is_hooked);
            trail.upset.extend(hooked.map(|link| self.awake.bodies[link.a as usize].id));
        }
        trail.is_hooked = !trail.upset.is_empty();
    }

    fn measure_reaches(&self, Trail { tracks, passive, .. }: &mut Trail) {
        let (scratch, bodies) = (&*self.scratch, self.definitions.iter().zip(&self.awake.bodies));
        let paths = scratch.free_paths.iter().zip(&scratch.paths).zip(&scratch.partners.boxes);
        let at_least_length = |vector: Vec3| vector.abs().dot(Vec3::splat(1.0));
        passive.clear();
        tracks.clear();
        tracks.reserve_exact(bodies.len());
        tracks.extend(bodies.zip(paths).map(|((definition, motion), ((free, real), free_box))| {
            if !definition.is_mover() {
                passive.push(motion.id);
            }
            let strayed = at_least_length(real.shift - free.shift)
                + at_least_length(real.turn - free.turn) * definition.extent.swing;
            Track { id: motion.id, next: motion.id, reach: free_box.grown(strayed), is_watchful: definition.has_sensor }
        }));
        let swept = scratch
            .sweeps
            .searched
            .iter()
            .chain(&scratch.vehicles.searched)
            .chain(&scratch.softs.searched)
            .map(|(slot, searched)| (*slot as usize, searched));
        let walked = scratch.characters.searched.iter().filter_map(|(id, it)| Some((self.awake.slot(*id).ok()?, it)));
        for (slot, searched) in swept.chain(walked) {
            let track = &mut tracks[slot];
            (track.reach, track.is_watchful) = (track.reach.union(searched), true);
        }
        for event in &self.awake.events {
            if let Event::Wake { body } = *event {
                self.awake.slot(body).into_iter().for_each(|slot| tracks[slot].is_watchful = true);
            }
        }
    }

    fn join_rings(&mut self, tracks: &mut [Track]) {
        let scratch = &mut *self.scratch;
        let mut rings = std::mem::take(&mut scratch.rings);
        rings.reset(tracks.len());
        let moves = |slot: u32| self.definitions[slot as usize].is_mover();
        let links = scratch.found.links.iter();
        let contacts = links.filter_map(|link| Some((link.a, link.b.filter(|&b| link.b_is_dynamic || moves(b))?)));
        let seen = scratch.edges().filter(|&(_, other)| moves(other));
        let held = scratch.rigging.ties.each.iter().filter_map(|tie| tie.slots[0].zip(tie.slots[1]));
        let joints = held.filter(|&(a, b)| moves(a) && moves(b));
        contacts.chain(joints).chain(seen).chain(scratch.sweeps.met.iter().copied()).for_each(|(a, b)| {
            let [a, b] = rings.join(a, b).map(|root| root as usize);
            // Swapping two links makes one ring of two, and does nothing to a single root.
            (tracks[a].next, tracks[b].next) = (tracks[b].next, tracks[a].next);
        });
        scratch.rings = rings;
    }
}
