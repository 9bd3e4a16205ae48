//! A stand-in for a remote player's input: a change to one body's velocity that the scene does not have.

use samestep::math::Vec3;
use samestep::{Body, BodyId, BodyKind, World};

/// The body that a made-up input pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Kick(BodyId);

impl Kick {
    /// Picks an awake dynamic body or character, a different one from tick to tick. Failing that it picks a sleeping one, then a
    /// kinematic one, and none if nothing in the world can move.
    pub fn choose(world: &World) -> Option<Self> {
        Self::choose_several(world, 1).pop()
    }

    /// As [`Self::choose`], but up to `count` awake bodies, spread evenly over the ids.
    pub fn choose_several(world: &World, count: usize) -> Vec<Self> {
        let is_free = |body: &Body<'_>| is_free(world, body);
        let awake: Vec<_> = world.awake_bodies().filter(is_free).map(|body| Self(body.id())).collect();
        let Some(turn) = world.tick().0.checked_rem(awake.len() as u64) else {
            let other = || world.bodies().find(|body| body.kind() == BodyKind::Kinematic && can_move(body));
            let body = world.bodies().find(is_free).or_else(other);
            return body.into_iter().take(count).map(|body| Self(body.id())).collect();
        };
        let count = count.min(awake.len());
        (0..count).map(|index| awake[(turn as usize + index * awake.len() / count) % awake.len()]).collect()
    }

    /// Picks this body, if it is a dynamic one or a character, and can move.
    pub fn of(world: &World, body: BodyId) -> Option<Self> {
        world.body(body).is_ok_and(|body| is_free(world, &body)).then_some(Self(body))
    }

    /// The body that was picked.
    pub fn body(self) -> BodyId {
        self.0
    }

    /// Adds `change`, in m/s, to the body's velocity. Where that would pass the engine's limit, `change` replaces it.
    pub fn apply(self, world: &mut World, change: Vec3) -> Result<(), samestep::Error> {
        let sum = world.body(self.0)?.velocity() + change;
        world.set_velocity(self.0, sum).or_else(|_| world.set_velocity(self.0, change))
    }
}

fn is_free(world: &World, body: &Body<'_>) -> bool {
    let walks = || world.character(body.id()).is_ok_and(|character| character.controller().walks);
    (body.kind() == BodyKind::Dynamic || walks()) && can_move(body)
}

fn can_move(body: &Body<'_>) -> bool {
    body.is_enabled() && !body.is_frozen() && body.locks().translation.contains(&false)
}
