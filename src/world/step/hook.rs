//! Shows the game the contacts of its hooked colliders, and keeps its answers in the state.

use super::{Hook, Step};
use crate::math::Real;
use crate::{ContactRules, Error, HookAnswer, HookedContact};

impl Step<'_> {
    pub(super) fn ask(&mut self, hook: Hook<'_>) -> Result<(), Error> {
        let (found, awake) = (&mut self.scratch.found, &mut *self.awake);
        let (mut last_key, mut patch) = (None, 0);
        for (contact, link) in awake.contacts.iter_mut().zip(&mut found.links) {
            let Some(tuning) = link.tuning.filter(|_| link.is_hooked && link.is_active()) else { continue };
            let (tuning, owner, [a, b]) =
                (&mut found.tunings[tuning as usize], link.a as usize, contact.key.collider_ids());
            patch = if last_key.replace(contact.key) == Some(contact.key) { patch + 1 } else { 0 };
            let seen = HookedContact {
                a,
                b,
                patch,
                point: awake.bodies[owner].centre(&self.definitions[owner]) + contact.centre(),
                normal: contact.normal,
                separation: contact.least_separation(),
                speed: link.closing_speed,
            };
            let given = ContactRules {
                is_solid: true,
                friction: contact.friction,
                restitution: contact.restitution,
                surface_velocity: tuning.slip,
                mass_scales: tuning.mass_scales,
            };
            let mut rules = given;
            hook(&seen, &mut rules);
            if rules == given {
                continue;
            }
            rules.check()?;
            awake.answers.push(HookAnswer { a, b, patch, rules });
            (contact.friction, contact.restitution) = (rules.friction.flushed(), rules.restitution.flushed());
            (tuning.slip, tuning.mass_scales, link.bounces) =
                (rules.surface_velocity, rules.mass_scales, contact.restitution > 0.0);
            if !rules.is_solid {
                contact.is_passing = true;
                link.deactivate(contact);
            }
        }
        Ok(())
    }
}
