//! Passes a wheel's load through the light bodies that lie under it, to whatever holds those up.
//!
//! Contacts are as soft as their bodies are light, so a car would press a loose plank through the road. In place of
//! that the wheel rolls over the plank's shape and pushes the road, and the plank is pressed only as hard as it can
//! bear. A light body that rests on nothing, or is on the move, takes the whole load, and gives way.

use super::{Slots, Step};
use crate::dynamics::{Bearer, Contact, Link, Side, Tread};
use crate::math::Vec3;
use crate::runs::run_of;
use crate::tolerances::{HOLDING_COSINE, LIGHT_GROUND_SHARE, PINNING_SPEED, SLOP};

/// Through how many light bodies a load is followed.
const DEEPEST: usize = 8;

/// Each awake dynamic body's slot with each contact on which it may rest, ascending.
#[derive(Default)]
pub(super) struct Supports(Vec<(u32, u32)>);

impl Step<'_> {
    pub(super) fn pin_light_grounds(&mut self) {
        let (scratch, awake) = (&mut *self.scratch, &*self.awake);
        let slots = Slots::new(self.definitions, &awake.bodies, &scratch.free_paths, &scratch.bounds);
        let (links, supports, mut is_listed) = (&scratch.found.links, &mut scratch.supports, false);
        for (under, vehicle) in scratch.vehicles.undercarriages.iter_mut().zip(&awake.vehicles) {
            let Some(own) = under.slot else { continue };
            let chassis = slots.side(own as usize);
            let is_light = |slot: &u32| {
                let body = &slots.definitions[*slot as usize];
                body.is_dynamic() && body.mass < LIGHT_GROUND_SHARE * chassis.definition.mass
            };
            for (tread, wheel) in under.treads.iter_mut().zip(&vehicle.running.wheels) {
                let Some(tread) = tread else { continue };
                let Some(top) = tread.bearer.filter(|it| it.mass_scale > 0.0 && is_light(&it.slot)) else { continue };
                if !std::mem::replace(&mut is_listed, true) {
                    supports.list(&awake.contacts, links);
                }
                let under = |slot| supports.under(slot, tread.footprint.patch.normal, &awake.contacts, links);
                let mut chain = std::iter::successors(under(top.slot), |&(slot, _)| under(slot.filter(is_light)?))
                    .take(DEEPEST)
                    .peekable();
                let Some(&(_, support)) = chain.peek() else { continue };
                let Some((base, _)) =
                    chain.last().filter(|(base, _)| *base != Some(own) && !base.is_some_and(|it| is_light(&it)))
                else {
                    continue;
                };
                let is_held = wheel.impulses.press > 0.0
                    && wheel.patch.is_some_and(|it| it.collider == tread.footprint.patch.collider);
                if !is_held
                    && slides(slots.side(top.slot as usize), base.map(|slot| slots.side(slot as usize)), support)
                {
                    continue;
                }
                let bearer = base.and_then(|slot| Bearer::new(chassis.motion.position, slots.side(slot as usize), 1.0));
                *tread = Tread { bearer, pinned: Some((top, support)), ..*tread };
            }
        }
    }
}

fn slides(body: Side<'_>, base: Option<Side<'_>>, normal: Vec3) -> bool {
    let centre = body.motion.centre(body.definition);
    let carried = |Side { motion, definition, .. }| {
        motion.velocity + motion.angular_velocity.cross(centre - motion.centre(definition))
    };
    (body.motion.velocity - base.map_or(Vec3::ZERO, carried)).cross(normal).length() > PINNING_SPEED
}

impl Supports {
    fn list(&mut self, contacts: &[Contact], links: &[Link]) {
        self.0.clear();
        for (index, (contact, link)) in (0..).zip(contacts.iter().zip(links)) {
            if contact.points[..link.point_count.into()].iter().any(|point| point.separation < 2.0 * SLOP) {
                self.0.extend(link.dynamic_slots().map(|slot| (slot, index)));
            }
        }
        self.0.sort_unstable();
    }

    /// What best holds a body up against a load, and along which normal. A body that rests has no slot.
    fn under(&self, slot: u32, up: Vec3, contacts: &[Contact], links: &[Link]) -> Option<(Option<u32>, Vec3)> {
        let others =
            run_of(slot, &self.0).map(|index| match (&links[index as usize], contacts[index as usize].normal) {
                (link, normal) if link.a == slot => (link.b, normal),
                (link, normal) => (Some(link.a), -normal),
            });
        let holding = others.filter(|(_, normal)| normal.dot(up) > HOLDING_COSINE);
        holding.reduce(|best, next| if next.1.dot(up) > best.1.dot(up) { next } else { best })
    }
}
