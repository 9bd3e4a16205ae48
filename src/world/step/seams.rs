//! Drops the contacts that would trip a body on the seam between two flush colliders.
//!
//! Each collider alone is right to report its edge. It is a ghost only because the body has a face contact with a
//! neighbour, and the edge rises no higher than that face. So this looks at all of a body's contacts together, whether
//! they are with triangles, parts of a compound or separate bodies.

use arrayvec::ArrayVec;

use super::{Slots, Step};
use crate::dynamics::{Contact, Link, Side};
use crate::math::{Real, Vec3};
use crate::proximity::closest_to_point;
use crate::runs::run_of;
use crate::state::Resting;
use crate::tolerances::{MOST_SEAM_PLANES, RAMP_COSINE, SAME_NORMAL_COSINE, SEAM_HEIGHT, SLOP};

/// Planes that are closer than this, in metres, hide the same seams.
const SAME_LEVEL: f32 = 0.1 * SEAM_HEIGHT;
/// A collider that rises by this above a face, in metres, is clearly no seam.
const RISE: f32 = 1.5 * SEAM_HEIGHT;

/// The fewest suspects worth a task.
const LEAST_PIECE: usize = 64;

#[derive(Default)]
pub(super) struct Seams {
    /// The contacts that are arriving, and whether each has been found to be a ghost.
    suspects: Vec<(u32, bool)>,
    is_suspected: Vec<bool>,
    /// The face contacts of the suspects' bodies, each after the body's slot.
    faces: Vec<(u32, u32)>,
}

impl Step<'_> {
    pub(super) fn drop_seams(&mut self) {
        let (scratch, contacts) = (&mut *self.scratch, &mut self.awake.contacts);
        let (Seams { suspects, is_suspected, faces }, links) = (&mut scratch.seams, &mut scratch.found.links);
        suspects.clear();
        suspects.extend(
            (0..)
                .zip(&*links)
                .filter(|(_, link)| link.is_arriving && link.is_active())
                .map(|(index, _)| (index, false)),
        );
        let count = suspects.len();
        if count == 0 {
            return;
        }
        is_suspected.clear();
        is_suspected.resize(self.awake.bodies.len(), false);
        suspects
            .iter()
            .flat_map(|&(index, _)| links[index as usize].dynamic_slots())
            .for_each(|slot| is_suspected[slot as usize] = true);
        faces.clear();
        for (index, link) in (0..).zip(&*links).filter(|(_, link)| link.is_face && link.is_active() && !link.is_swept())
        {
            faces.extend(link.dynamic_slots().filter(|&slot| is_suspected[slot as usize]).map(|slot| (slot, index)));
        }
        faces.sort_unstable();

        let slots = Slots::new(self.definitions, &self.awake.bodies, &scratch.free_paths, &scratch.bounds);
        let seen = |slot: u32, index: u32| Seen::new(slot, &contacts[index as usize], &links[index as usize]);
        if faces.len() > MOST_SEAM_PLANES {
            thin_out(faces, seen, slots);
        }
        let resting = &**self.resting;
        let is_ghost = |index: u32| {
            links[index as usize].dynamic_slots().any(|slot| {
                run_of(slot, faces).any(|face| {
                    seen(slot, index).is_under(&seen(slot, face), slots.side(slot as usize), slots, resting)
                })
            })
        };
        self.crew.for_each(suspects.chunks_mut(self.crew.piece_size(count, LEAST_PIECE)), |suspects| {
            suspects.iter_mut().for_each(|(index, verdict)| *verdict = is_ghost(*index));
        });
        for &(index, _) in suspects.iter().filter(|(_, is_ghost)| *is_ghost) {
            links[index as usize].deactivate(&mut contacts[index as usize]);
        }
    }
}

/// Leaves each body with at most [`MOST_SEAM_PLANES`] faces. Of too many it keeps one in each plane, and scenery's first.
fn thin_out<'a>(faces: &mut Vec<(u32, u32)>, seen: impl Fn(u32, u32) -> Seen<'a>, slots: Slots<'_>) {
    const DROPPED: u32 = u32::MAX;
    for own in faces.chunk_by_mut(|a, b| a.0 == b.0).filter(|own| own.len() > MOST_SEAM_PLANES) {
        own.sort_unstable_by_key(|&(slot, index)| (seen(slot, index).link.b_is_dynamic, index));
        let mut planes: ArrayVec<(Vec3, [f32; 2]), MOST_SEAM_PLANES> = ArrayVec::new();
        for (slot, index) in own {
            let face = seen(*slot, *index);
            let up = face.normal;
            let heights = [face.highest(up), face.travel(slots)].map(|it| it.dot(up));
            let is_known = planes.iter().any(|(normal, known)| {
                let is_level = |which: usize| (known[which] - heights[which]).magnitude() <= SAME_LEVEL;
                normal.dot(up) > SAME_NORMAL_COSINE && is_level(0) && is_level(1)
            });
            if is_known || planes.try_push((up, heights)).is_err() {
                *index = DROPPED;
            }
        }
    }
    faces.retain(|&(_, index)| index != DROPPED);
}

/// A contact as one of its bodies sees it.
struct Seen<'a> {
    contact: &'a Contact,
    link: &'a Link,
    /// Which side of the contact the other body is.
    other: usize,
    /// Towards the body.
    normal: Vec3,
}

impl<'a> Seen<'a> {
    fn new(slot: u32, contact: &'a Contact, link: &'a Link) -> Self {
        let (other, normal) = if link.a == slot { (1, contact.normal) } else { (0, -contact.normal) };
        Self { contact, link, other, normal }
    }

    /// Of the points on the other body's surface, from this body's centre, the one that is furthest up.
    fn highest(&self, up: Vec3) -> Vec3 {
        let points = self.contact.points().iter().map(|point| {
            point.position - if self.other == 1 { self.normal * point.separation } else { self.link.offset }
        });
        points.reduce(|best, next| if next.dot(up) > best.dot(up) { next } else { best }).unwrap_or_default()
    }

    /// How far the other body goes in this tick.
    fn travel(&self, slots: Slots<'_>) -> Vec3 {
        let slot = if self.other == 1 { self.link.b } else { Some(self.link.a) };
        slot.map_or(Vec3::ZERO, |slot| slots.paths[slot as usize].shift)
    }

    /// Whether this contact is with an edge that lies flush with `face`.
    fn is_under(&self, face: &Self, body: Side<'_>, slots: Slots<'_>, resting: &Resting) -> bool {
        let (up, cosine) = (face.normal, self.normal.dot(face.normal));
        if cosine > if self.contact.is_face { RAMP_COSINE } else { SAME_NORMAL_COSINE } {
            return false;
        }
        let (edge, level) = (self.highest(up), face.highest(up).dot(up));
        let rise = (self.travel(slots) - face.travel(slots)).dot(up);
        // Gravity is in a dynamic body's free path, though what it stands on will cancel it.
        if !(-SLOP..=SEAM_HEIGHT).contains(&(edge.dot(up) - level)) || rise.magnitude() > SLOP {
            return false;
        }
        // A wedge meets a wall with nothing but its lowest edge, so ask the collider itself whether it goes on upward.
        let Some(other) = slots.find(self.contact.key.bodies[self.other], resting) else { return false };
        let Some(part) = other.definition.parts.get(self.contact.key.colliders[self.other]) else { return false };
        let placed =
            part.placed(other.motion.position.offset_from(body.motion.centre(body.definition)), other.motion.rotation);
        let above = edge + up * (SLOP + level - edge.dot(up));
        closest_to_point(above.widen(), &placed, SLOP - RISE).is_none()
    }
}
