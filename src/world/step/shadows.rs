//! Drops the impacts that a fast body never reaches, because something solid is in the way, and notes when it
//! meets the first that is left.
//!
//! Each pair is swept alone along the free path, so a bullet has contacts with a wall and with the crate behind it,
//! and the solver would share its momentum between them. Only what comes first holds. The sweep after the solve still
//! guards whatever is dropped here.

use super::Step;
use crate::dynamics::{Contact, Link};
use crate::math::Real;
use crate::tolerances::{BLOCKING_MASS_SHARE, IMPACT_SPEED, SPECULATIVE_DISTANCE};

impl Step<'_> {
    pub(super) fn drop_shadowed(&mut self) {
        let (links, blocked) = (&mut self.scratch.found.links, &mut self.scratch.blocked);
        self.scratch.moments.clear();
        if !links.iter().any(|link| link.is_swept()) {
            return;
        }
        let is_impact = |link: &Link| link.is_active() && link.closing_speed > IMPACT_SPEED;
        let inverse_mass = |slot: u32| self.definitions[slot as usize].inverse_mass;
        blocked.clear();
        blocked.resize(self.definitions.len(), f32::INFINITY);
        for (contact, link) in self.awake.contacts.iter().zip(&*links).filter(|(_, link)| is_impact(link)) {
            for slot in link.dynamic_slots() {
                let other = if slot == link.a { link.b.map_or(0.0, inverse_mass) } else { inverse_mass(link.a) };
                if other * BLOCKING_MASS_SHARE <= inverse_mass(slot) {
                    blocked[slot as usize] =
                        time_to_close(contact, link, SPECULATIVE_DISTANCE).lesser(blocked[slot as usize]);
                }
            }
        }
        for (contact, link) in
            self.awake.contacts.iter_mut().zip(&mut *links).filter(|(_, link)| link.is_swept() && is_impact(link))
        {
            if link.dynamic_slots().any(|slot| time_to_close(contact, link, 0.0) > blocked[slot as usize]) {
                link.deactivate(contact);
            }
        }

        self.scratch.moments.resize(self.definitions.len(), 0.0);
        for link in links.iter().filter(|link| link.is_swept() && link.is_active()) {
            for slot in link.dynamic_slots() {
                let first = &mut self.scratch.moments[slot as usize];
                *first = if *first > 0.0 { link.moment.lesser(*first) } else { link.moment };
            }
        }
    }
}

/// The seconds until a contact has closed its gap and `more`.
fn time_to_close(contact: &Contact, link: &Link, more: f32) -> f32 {
    (contact.least_separation().greater(0.0) + more) / link.closing_speed
}
