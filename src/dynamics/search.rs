//! Finds the manifolds that two colliders need for one tick.
//!
//! A slow pair takes those at the start of the tick, out to as far as it moves: *speculative* contacts, which push
//! only once their gap has closed. The faster a pair, the less those normals say about its impact, and they would
//! deflect a near miss. So a fast pair is swept, and takes the manifold of the moment of impact, with its separations
//! wound back to the start of the tick. The solver then exchanges the momentum in the same tick, as for any contact.

use super::{Contact, ContactKey, Found, Link, Pair};
use crate::body::Part;
use crate::collision::{Manifold, Point};
use crate::math::{Real, Vec3};
use crate::proximity::{stays_clear, time_of_impact};
use crate::tolerances::{CLOSED_GAP, FAST_SHARE, SAME_PATCH_COSINE, SLOP, SPECULATIVE_DISTANCE, STRAYING_SHARE};

/// One pair of colliders.
#[derive(Clone, Copy)]
struct Search<'a> {
    key: ContactKey,
    parts: [&'a Part; 2],
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub(super) fn search(&self, key: ContactKey, parts: [&'a Part; 2], found: &mut Found) {
        let ([a, b], b_is_dynamic) = (parts, self.b.definition.is_dynamic());
        let size = if b_is_dynamic { a.inner_radius.lesser(b.inner_radius) } else { a.inner_radius };
        let (search, first) = (Search { key, parts }, found.contacts.len());
        let (closing, slow) = (self.travel.length() + self.swing, (FAST_SHARE * size).greater(SPECULATIVE_DISTANCE));
        let is_debris = self.a.definition.nature.is_debris && (self.b.definition.nature.is_debris || !b_is_dynamic);

        let placed_a = a.placed(-self.centre.widen(), self.a.motion.rotation);
        let placed_b = b.placed(self.origin_b, self.b.motion.rotation);
        let margin = SPECULATIVE_DISTANCE + closing.lesser(slow + self.swing.lesser(a.reach));
        let mut needs_sweep = closing > slow && !is_debris;
        let Found { contacts, links, workspace, .. } = found;
        for manifold in workspace.collide(&placed_a, &placed_b, margin) {
            if !is_debris && self.is_doubtful(manifold, size, closing > slow) {
                needs_sweep = true;
            } else if let Some(link) = self.add_contact(search, manifold, 0.0, contacts) {
                links.push(link);
            }
        }
        if needs_sweep {
            self.sweep(search, found, first);
        }
    }

    /// Whether a manifold would push hard on a body that may only be passing by.
    #[inline(always)]
    fn is_doubtful(&self, manifold: &Manifold, size: f32, is_fast: bool) -> bool {
        let (gap, approach) = (manifold.least_separation(), -manifold.normal.dot(self.travel));
        if gap <= 0.0 || gap > approach + CLOSED_GAP {
            return false;
        }
        // A surface of this size curves away from its tangent by aside² / (2 size), which may be half the slop.
        let aside_squared = self.travel.length_squared() - approach * approach;
        (is_fast && gap > SPECULATIVE_DISTANCE) || (!manifold.is_face && aside_squared > SLOP * size)
    }

    #[inline(never)]
    fn sweep(&self, search: Search<'a>, found: &mut Found, first: usize) {
        let [a, b] = self.encounter().sweeps(search.parts[0], search.parts[1]);
        // Shrunk by the slop, shapes that only slide or rest on each other do not meet.
        if stays_clear(&a, &b, SLOP) {
            return;
        }
        let Some(impact) = time_of_impact(&a, &b, SLOP) else { return };
        let (mut placed_a, mut placed_b) = (a.at(impact.fraction), b.at(impact.fraction));
        let centre = a.centre + a.travel.widen() * f64::from(impact.fraction);
        placed_a.position -= centre;
        placed_b.position -= centre;
        let left = (1.0 - impact.fraction) * (self.travel.length() + self.swing);
        let margin = SPECULATIVE_DISTANCE + left.lesser(search.parts[0].reach.lesser(search.parts[1].reach));

        let Found { contacts, links, workspace, .. } = found;
        let near = first..contacts.len();
        for manifold in workspace.collide(&placed_a, &placed_b, margin) {
            let link = self.add_contact(search, manifold, impact.fraction, contacts);
            let Some((link, contact)) = link.and_then(|link| Some((link, contacts.pop()?))) else { continue };
            let is_twin = |other: &Contact| other.normal.dot(contact.normal) > SAME_PATCH_COSINE;
            match contacts[near.clone()].iter().position(is_twin).filter(|_| self.swing < SPECULATIVE_DISTANCE) {
                Some(twin) if contacts[first + twin].least_separation() < SLOP => {}
                Some(twin) => (contacts[first + twin], links[first + twin]) = (contact, link),
                None => {
                    contacts.push(contact);
                    links.push(link);
                }
            }
        }
    }

    /// Appends the contact of a manifold that was found at `fraction` of the tick, if any of its points is within the
    /// speculative distance at the start of the tick or at its end. It is built in place, since it is large.
    #[inline(always)]
    fn add_contact(
        &self,
        search: Search<'_>,
        manifold: &Manifold,
        fraction: f32,
        contacts: &mut Vec<Contact>,
    ) -> Option<Link> {
        let (normal, offset) = (manifold.normal.flushed(), self.offset - self.travel * fraction);
        let (motion_a, motion_b) = (self.a.motion, self.b.motion);
        let (arm_a, arm_b) = (normal.cross(motion_a.angular_velocity), normal.cross(motion_b.angular_velocity));
        let (linear, travel) = (normal.dot(motion_a.velocity - motion_b.velocity), normal.dot(self.travel));

        contacts.extend(std::iter::once_with(Contact::default));
        let contact = contacts.last_mut()?;
        (contact.key, contact.normal, contact.is_face) = (search.key, normal, manifold.is_face);
        let (mut deepest, mut wound_back) = ((f32::INFINITY, 0.0), 0.0);
        for point in manifold.points() {
            let turning = arm_a.dot(point.position) - arm_b.dot(point.position - offset);
            let opening = travel + turning * self.timing.tick;
            let (start, end) = (point.separation - fraction * opening, point.separation + (1.0 - fraction) * opening);
            if point.separation.lesser(end) < SPECULATIVE_DISTANCE {
                // A point that opens was not really any deeper before.
                let separation = start.greater(point.separation).flushed();
                contact.points[usize::from(contact.point_count)] =
                    Point { position: point.position.flushed(), separation };
                contact.point_count += 1;
                if end < deepest.0 {
                    (deepest, wound_back) = ((end, -(linear + turning)), separation - point.separation);
                }
            }
        }
        if contact.point_count == 0 {
            contacts.pop();
            return None;
        }
        let material = |side: usize| search.parts[side].fitting.material_of(manifold.material);
        let (a, b) = (material(0), material(1));
        (contact.friction, contact.restitution) = (a.friction_with(a.friction, b, b.friction), a.restitution_with(b));
        (contact.material, contact.drift) = (manifold.material, if fraction > 0.0 { Contact::STALE } else { 0.0 });
        let is_deep = contact.least_separation() < -STRAYING_SHARE * search.parts[0].inner_radius
            && !self.b.definition.is_dynamic();
        // The solver finds the second body's lever from the separation, which has been wound back.
        let offset = if self.b.slot.is_some() { offset - normal * wound_back } else { Vec3::ZERO };
        Some(Link { offset, closing_speed: deepest.1, moment: fraction, is_deep, ..self.link(contact) })
    }
}
