//! The contacts of two bodies in one tick. Only their relative place and motion enter.

use super::{Contact, ContactKey, Encounter, Link, Tuning};
use crate::body::{Definition, Locks, Motion, Part, Path, Traveller};
use crate::broad_phase::Bounds;
use crate::collision::Workspace;
use crate::math::{DVec3, Real, Vec3};
use crate::settings::Timing;
use crate::tolerances::{
    ONE_WAY_COSINE, RECYCLE_DISTANCE, RECYCLE_SHARE, SMALL_BODY_RADIUS, SPECULATIVE_DISTANCE, WARM_START_SHARE,
};
use crate::vehicle::Ground;

/// One body of a pair.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub definition: &'a Definition,
    pub motion: &'a Motion,
    /// The way that it goes if nothing touches it.
    pub path: &'a Path,
    pub bounds: &'a Bounds,
    /// Its place among the awake bodies, unless it rests.
    pub slot: Option<u32>,
}

impl<'a> Side<'a> {
    pub fn ground(&self) -> Ground<'a> {
        Ground { definition: self.definition, motion: self.motion }
    }

    #[inline(always)]
    pub fn traveller(&self) -> Traveller<'a> {
        Traveller { definition: self.definition, path: self.path }
    }
}

/// The contacts that a search has found so far, with a link for each.
#[derive(Default)]
pub(crate) struct Found {
    pub contacts: Vec<Contact>,
    pub links: Vec<Link>,
    pub tunings: Vec<Tuning>,
    pub(super) workspace: Workspace,
}

impl Found {
    pub fn clear(&mut self) {
        self.contacts.clear();
        self.links.clear();
        self.tunings.clear();
    }
}

/// Two bodies whose bounds overlap. The first owns the contacts.
pub(crate) struct Pair<'a> {
    pub(super) a: Side<'a>,
    pub(super) b: Side<'a>,
    pub(super) timing: &'a Timing,
    /// From the first body's origin to its centre.
    pub(super) centre: Vec3,
    /// From the first body's centre to the second's origin.
    pub(super) origin_b: DVec3,
    /// From the first body's centre to the second's.
    pub(super) offset: Vec3,
    /// How far the first body goes in this tick, as seen from the second.
    pub(super) travel: Vec3,
    /// The most that turning can bring their surfaces closer in this tick.
    pub(super) swing: f32,
    /// The factors on their inverse masses that a rule gives.
    pub mass_scales: [f32; 2],
    /// Whether a collider has changed, so that no manifold may be recycled.
    pub is_changed: bool,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub fn new(a: Side<'a>, b: Side<'a>, timing: &'a Timing) -> Option<Self> {
        if !a.bounds.overlaps(b.bounds) {
            return None;
        }
        let centre = a.definition.centre_offset(a.motion.rotation);
        let origin_b = b.motion.position.offset_from(a.motion.position) - centre.widen();
        Some(Self {
            a,
            b,
            timing,
            centre,
            origin_b,
            offset: origin_b.narrow() + b.definition.centre_offset(b.motion.rotation),
            travel: a.path.shift - b.path.shift,
            swing: a.path.swing + b.path.swing,
            mass_scales: [1.0; 2],
            is_changed: a.motion.is_moved || b.motion.is_moved,
        })
    }

    #[inline(always)]
    pub(super) fn encounter(&self) -> Encounter<'a> {
        Encounter { a: self.a.traveller(), b: self.b.traveller() }
    }

    /// Calls `visit` on the pairs of colliders that may push each other, in the order of their keys.
    #[inline(always)]
    pub fn for_each_key(&self, mut visit: impl FnMut(ContactKey, [&'a Part; 2])) {
        let bodies = [self.a.motion.id, self.b.motion.id];
        self.encounter().for_each_pair(
            #[inline(always)]
            |a, b| {
                if a.collides_with(b) {
                    visit(ContactKey { bodies, colliders: [a.index, b.index] }, [a, b]);
                }
            },
        );
    }

    /// Whether any earlier contacts under these ids were between other bodies.
    #[inline(always)]
    pub fn is_new(&self) -> bool {
        self.a.motion.is_new || self.b.motion.is_new
    }

    /// Appends the contacts of one pair of colliders, given those that it had in the last tick.
    #[inline(always)]
    pub fn update(&self, key: ContactKey, parts: [&'a Part; 2], earlier: &[Contact], found: &mut Found) {
        let first = found.contacts.len();
        let closing_speed = |contact: &Contact| contact.normal.dot(self.b.motion.velocity - self.a.motion.velocity);
        // Whether a contact is on a seam is judged by its points, which must then be exact.
        let mut holds = !earlier.is_empty();
        for contact in earlier {
            holds =
                holds && self.can_recycle(contact, parts) && !contact.is_arriving(closing_speed(contact), self.timing);
        }
        if holds {
            for contact in earlier {
                found.links.push(Link { closing_speed: closing_speed(contact), ..self.link(contact) });
                found.contacts.extend_from_slice(std::slice::from_ref(contact));
            }
        } else {
            self.search(key, parts, found);
            if found.contacts.len() == first {
                return;
            }
            self.inherit(&mut found.contacts[first..], earlier);
            for (contact, link) in found.contacts[first..].iter().zip(&mut found.links[first..]) {
                link.is_arriving = !link.is_swept() && contact.is_arriving(link.closing_speed, self.timing);
            }
        }
        let is_locked = |side: Side<'_>| side.definition.nature.locks.translation != Locks::NONE.translation;
        if !parts[0].is_plain
            || !parts[1].is_plain
            || is_locked(self.a)
            || is_locked(self.b)
            || self.mass_scales != [1.0; 2]
        {
            self.tune(parts, earlier, found, first);
        }
    }

    #[inline(always)]
    fn inner_radius(&self) -> f32 {
        self.a.definition.extent.inner_radius.lesser(self.b.definition.extent.inner_radius)
    }

    #[inline(always)]
    fn can_recycle(&self, contact: &Contact, [a, b]: [&Part; 2]) -> bool {
        let allowance = RECYCLE_DISTANCE.lesser(RECYCLE_SHARE * self.inner_radius()) - contact.drift - self.swing;
        let slide = (self.a.motion.velocity - self.b.motion.velocity) * self.timing.tick;
        let is_changed = self.is_changed || a.fitting.is_hooked || b.fitting.is_hooked;
        allowance > 0.0 && slide.length_squared() < allowance * allowance && !is_changed
    }

    #[inline(always)]
    pub(super) fn link(&self, contact: &Contact) -> Link {
        let b_is_dynamic = self.b.definition.is_dynamic();
        let smallness = (1.0 - self.inner_radius() * (1.0 / SMALL_BODY_RADIUS)).greater(0.0);
        Link {
            offset: if self.b.slot.is_some() { self.offset } else { Vec3::ZERO },
            stiffening: if b_is_dynamic { 1.0 + smallness } else { 2.0 },
            a: self.a.slot.unwrap_or(0),
            b: self.b.slot,
            b_is_dynamic,
            point_count: contact.point_count,
            is_face: contact.is_face,
            bounces: contact.restitution > 0.0,
            ..Link::default()
        }
    }

    /// Hands each earlier contact's impulses to the new one whose normal is most like its own.
    #[inline(always)]
    fn inherit(&self, contacts: &mut [Contact], earlier: &[Contact]) {
        let Some(first) = earlier.first() else { return };
        contacts.iter_mut().for_each(|contact| contact.is_touching = first.is_touching);
        let reach = self.a.definition.extent.reach.lesser(self.b.definition.extent.reach);
        let range = WARM_START_SHARE * reach + SPECULATIVE_DISTANCE + self.travel.length() + self.swing;
        for old in earlier {
            let likeness = |index: usize| contacts[index].normal.dot(old.normal);
            let heir =
                (1..contacts.len()).fold(0, |best, next| if likeness(next) > likeness(best) { next } else { best });
            contacts[heir].inherit(old, range);
        }
    }

    /// Gives the contacts from `first` on what only some colliders and bodies need.
    #[cold]
    fn tune(&self, parts: [&Part; 2], earlier: &[Contact], found: &mut Found, first: usize) {
        let [a, b] = parts.map(|part| &part.fitting);
        let (rotation_a, rotation_b) = (self.a.motion.rotation * a.rotation, self.b.motion.rotation * b.rotation);
        let locks = [self.a, self.b].map(|side| side.definition.nature.locks);
        for (contact, link) in found.contacts[first..].iter_mut().zip(&mut found.links[first..]) {
            let sides = [(a.material_of(contact.material), rotation_a), (b.material_of(contact.material), rotation_b)];
            (link.tuning, link.is_hooked) = (Some(found.tunings.len() as u32), a.is_hooked || b.is_hooked);
            found.tunings.push(Tuning::new(contact, sides, locks, self.mass_scales));

            let ways = [a.one_way.map(|way| -(rotation_a * way)), b.one_way.map(|way| rotation_b * way)];
            if ways != [None; 2] && is_passing(contact, ways, earlier) {
                contact.is_passing = true;
                link.deactivate(contact);
            }
        }
    }
}

/// A body passes a one-way surface that it meets from a wrong side, or starts deep in, until it is clear of it.
fn is_passing(contact: &Contact, ways: [Option<Vec3>; 2], earlier: &[Contact]) -> bool {
    let allowed_depth = match earlier {
        [] => SPECULATIVE_DISTANCE,
        _ if earlier.iter().all(|earlier| earlier.is_passing) => 0.0,
        _ => f32::INFINITY,
    };
    ways.into_iter().flatten().any(|way| way.dot(contact.normal) < ONE_WAY_COSINE)
        || contact.least_separation() < -allowed_depth
}
