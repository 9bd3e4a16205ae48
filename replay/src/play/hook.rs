//! The one contact hook that a file can describe: colliders that give way to whatever strikes them fast enough.

use std::collections::BTreeMap;

use samestep::{ColliderId, Tick, World};

/// The speed at which each collider breaks, from a tick on. It is no part of the world, so it never changes in play.
#[derive(Debug, Default)]
pub(crate) struct Breakables(BTreeMap<(ColliderId, Tick), Option<f32>>);

impl Breakables {
    pub fn set(&mut self, collider: ColliderId, from: Tick, speed: Option<f32>) {
        if speed != self.speed(collider, from) {
            self.0.insert((collider, from), speed);
        }
    }

    /// Steps the world, with the hook if the scene has a use for it.
    pub fn step(&self, world: &mut World) -> Result<(), samestep::Error> {
        if self.0.is_empty() {
            return world.step();
        }
        let tick = world.tick();
        world.step_with(|contact, rules| {
            // Past the middle of what it breaks, a body is parting from it.
            let holds = |collider| self.speed(collider, tick).is_none_or(|limit| contact.speed.abs() <= limit);
            rules.is_solid = holds(contact.a) && holds(contact.b);
        })
    }

    fn speed(&self, collider: ColliderId, tick: Tick) -> Option<f32> {
        *self.0.range((collider, Tick(0))..=(collider, tick)).next_back()?.1
    }
}
