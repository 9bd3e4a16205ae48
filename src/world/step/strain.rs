//! Breaks the joints that have carried too much, and keeps awake what a slow or weak motor is moving.

use std::sync::Arc;

use super::Step;
use crate::Event;
use crate::body::Motion;
use crate::math::Vec3;
use crate::tolerances::STRAINING_SPEED;

impl Step<'_> {
    pub(super) fn check_strain(&mut self) {
        for (slot, tie) in self.scratch.rigging.ties.each.iter().enumerate().filter(|(_, tie)| tie.is_watched) {
            let (joint, strain) = (&self.joint_definitions[slot], &mut self.awake.joints[slot]);
            let passes = |load: Vec3, limit: f32| limit.is_finite() && load.widen().length() > f64::from(limit);
            let breaks =
                passes(strain.force, joint.nature.break_force) || passes(strain.torque, joint.nature.break_torque);
            let bodies = &mut self.awake.bodies;
            let is_straining = joint.recipe.is_straining(&strain.impulses, self.timing.substep);
            let is_driven =
                joint.recipe.slowest_motor.or(is_straining.then_some(STRAINING_SPEED)).is_some_and(|speed| {
                    let [first, second] =
                        tie.slots.map(|slot| slot.map_or(Motion::default(), |slot| bodies[slot as usize]));
                    (second.velocity - first.velocity).length()
                        + (second.angular_velocity - first.angular_velocity).length()
                        > 0.5 * speed
                });
            if breaks || is_driven {
                tie.dynamic_slots().for_each(|slot| bodies[slot as usize] = bodies[slot as usize].roused());
            }
            // The next step finds that it is disabled, and rests it.
            if breaks {
                self.awake.events.push(Event::Broken { joint: strain.id, force: strain.force, torque: strain.torque });
                self.scratch.upset.extend(tie.dynamic_slots().map(|slot| bodies[slot as usize].id));
                strain.is_broken = true;
                let disabled = Arc::new(joint.disabled());
                Arc::make_mut(self.joint_definitions)[slot] = disabled;
            }
        }
    }
}
