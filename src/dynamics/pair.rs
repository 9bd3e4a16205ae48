//! The contacts of two bodies in one tick. Only their relative place and motion enter.

use super::definition::Part;
use super::{Contact, ContactKey, Definition, Motion};
use crate::broad_phase::Bounds;
use crate::collision::{Manifold, Placed, Point, Workspace};
use crate::math::{DVec3, Real, Vec3};
use crate::settings::Timing;
use crate::tolerances::{RECYCLE_DISTANCE, RECYCLE_SHARE, SPECULATIVE_DISTANCE, WARM_START_SHARE};

/// One body of a pair.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub definition: &'a Definition,
    pub motion: &'a Motion,
    pub bounds: &'a Bounds,
}

/// Two bodies whose bounds overlap. The first owns the contacts.
pub(crate) struct Pair<'a> {
    a: Side<'a>,
    b: Side<'a>,
    timing: &'a Timing,
    /// From the first body's origin to its centre.
    centre: Vec3,
    /// From the first body's centre to the second's origin.
    origin_b: DVec3,
    /// How far the first body goes in this tick, as seen from the second.
    travel: Vec3,
    /// The most that turning can bring their surfaces closer in this tick.
    swing: f32,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub fn new(a: Side<'a>, b: Side<'a>, timing: &'a Timing) -> Option<Self> {
        a.bounds.overlaps(b.bounds).then(|| {
            let centre = a.definition.centre_offset(a.motion.rotation);
            Self {
                a,
                b,
                timing,
                centre,
                origin_b: b.motion.position.offset_from(a.motion.position) - centre.widen(),
                travel: a.motion.travel(a.definition, timing) - b.motion.travel(b.definition, timing),
                swing: a.motion.swing(a.definition, timing) + b.motion.swing(b.definition, timing),
            }
        })
    }

    /// From the first body's centre to the second's.
    #[inline(always)]
    pub fn offset(&self) -> Vec3 {
        self.origin_b.narrow() + self.b.definition.centre_offset(self.b.motion.rotation)
    }

    /// Every pair of colliders, in order.
    #[inline(always)]
    pub fn keys(&self) -> impl Iterator<Item = ContactKey> + use<> {
        let bodies = [self.a.motion.id, self.b.motion.id];
        let [count_a, count_b] = [self.a, self.b].map(|side| side.definition.parts.len() as u32);
        (0..count_a).flat_map(move |a| (0..count_b).map(move |b| ContactKey { bodies, colliders: [a, b] }))
    }

    /// Whether any earlier contacts under these ids were between other bodies.
    #[inline(always)]
    pub fn is_new(&self) -> bool {
        self.a.motion.is_new || self.b.motion.is_new
    }

    /// Appends the contacts of one pair of colliders, given those that it had in the last tick.
    #[inline(always)]
    pub fn update(&self, key: ContactKey, earlier: &[Contact], workspace: &mut Workspace, contacts: &mut Vec<Contact>) {
        if earlier.first().is_some_and(|contact| self.can_recycle(contact)) {
            earlier.iter().for_each(|contact| contacts.push(*contact));
        } else {
            self.collide(key, earlier, workspace, contacts);
        }
    }

    #[inline(always)]
    fn can_recycle(&self, contact: &Contact) -> bool {
        let (a, b) = (self.a.motion, self.b.motion);
        let inner_radius = self.a.definition.extent.inner_radius.lesser(self.b.definition.extent.inner_radius);
        let allowance = RECYCLE_DISTANCE.lesser(RECYCLE_SHARE * inner_radius) - contact.drift - self.swing;
        let slide = (a.velocity - b.velocity) * self.timing.tick;
        allowance > 0.0 && slide.length_squared() < allowance * allowance && !a.is_moved && !b.is_moved
    }

    fn collide(&self, key: ContactKey, earlier: &[Contact], workspace: &mut Workspace, contacts: &mut Vec<Contact>) {
        let part_a = &self.a.definition.parts[key.colliders[0] as usize];
        let part_b = &self.b.definition.parts[key.colliders[1] as usize];
        let margin = SPECULATIVE_DISTANCE + self.travel.length() + self.swing;
        let (placed_a, placed_b) =
            (place(part_a, self.a.motion, -self.centre.widen()), place(part_b, self.b.motion, self.origin_b));
        let first = contacts.len();
        for manifold in workspace.collide(&placed_a, &placed_b, margin) {
            let mut contact = Contact { key, normal: manifold.normal.flushed(), ..Contact::default() };
            for point in manifold.points().iter().filter(|point| self.may_touch(manifold, point)) {
                contact.points[usize::from(contact.point_count)] =
                    Point { position: point.position.flushed(), ..*point };
                contact.point_count += 1;
            }
            if contact.point_count > 0 {
                contact.friction = (part_a.fitting.friction * part_b.fitting.friction).root().flushed();
                contact.restitution = part_a.fitting.restitution.greater(part_b.fitting.restitution).flushed();
                contact.is_touching = earlier.first().is_some_and(|earlier| earlier.is_touching);
                contacts.push(contact);
            }
        }
        let range = WARM_START_SHARE * self.a.definition.extent.reach.lesser(self.b.definition.extent.reach) + margin;
        for old in earlier {
            let likeness = |new: &&mut Contact| new.normal.dot(old.normal);
            let heir = contacts[first..]
                .iter_mut()
                .reduce(|best, next| if likeness(&next) > likeness(&best) { next } else { best });
            if let Some(heir) = heir {
                heir.inherit(old, range);
            }
        }
    }

    /// Whether a point is within the speculative distance now, or will be by the end of the tick.
    #[inline(always)]
    fn may_touch(&self, manifold: &Manifold, point: &Point) -> bool {
        point.separation < SPECULATIVE_DISTANCE || {
            let lever_b = point.position - self.offset();
            let turning =
                self.a.motion.angular_velocity.cross(point.position) - self.b.motion.angular_velocity.cross(lever_b);
            point.separation + manifold.normal.dot(self.travel + turning * self.timing.tick) < SPECULATIVE_DISTANCE
        }
    }
}

#[inline(always)]
fn place<'a>(part: &'a Part, motion: &Motion, origin: DVec3) -> Placed<'a> {
    let (position, rotation) = if part.is_centred {
        (origin, motion.rotation)
    } else {
        (origin + motion.rotation.widen() * part.fitting.position.widen(), motion.rotation * part.fitting.rotation)
    };
    Placed { geometry: part.shape.geometry(), position, rotation, reach: part.reach }
}
