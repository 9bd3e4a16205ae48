//! A step in which the game may change contacts.

use samestep::{ContactRules, HookedContact};

use crate::prelude::*;

/// A contact of a hooked collider, just before it is solved.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstHookedContact {
    pub size: u32,
    /// Which of the pair's manifolds this is, from 0. A pair with a mesh can have several.
    pub patch: u32,
    /// The collider on the dynamic body, or on the one with the lower id if both are.
    pub a: SstColliderId,
    pub b: SstColliderId,
    /// The deepest point, on `a`.
    pub point: SstPosition,
    /// From `b` to `a`.
    pub normal: SstVec3,
    /// The gap at that point in metres, which is negative where they overlap.
    pub separation: f32,
    /// How fast they are closing, in m/s.
    pub speed: f32,
}

/// How one contact is solved in one tick. It comes with what the materials say.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstContactRules {
    pub size: u32,
    /// Whether the colliders push each other at all.
    pub is_solid: SstBool,
    pub friction: f32,
    pub restitution: f32,
    /// The velocity of `a` against `b` that friction aims for, in m/s.
    pub surface_velocity: SstVec3,
    /// How many times as easy to move each body is. At 0 the contact does not move it.
    pub mass_scales: [f32; 2],
}

/// May change the `rules` of a contact. It may use only what is rolled back with the world. The world is busy
/// meanwhile, so to read it, save a snapshot before the step.
pub type SstHookFn = Option<extern "C" fn(user: User, contact: In<SstHookedContact>, rules: Out<SstContactRules>)>;

impl From<&HookedContact> for SstHookedContact {
    fn from(it: &HookedContact) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            patch: it.patch,
            a: it.a.into(),
            b: it.b.into(),
            point: it.point.into(),
            normal: it.normal.into(),
            separation: it.separation,
            speed: it.speed,
        }
    }
}

impl SstContactRules {
    fn of(rules: &ContactRules) -> Self {
        let ContactRules { is_solid, friction, restitution, surface_velocity, mass_scales, .. } = *rules;
        let (is_solid, surface_velocity) = (is_solid.into(), surface_velocity.into());
        Self { size: size_of::<Self>() as u32, is_solid, friction, restitution, surface_velocity, mass_scales }
    }

    fn write(self, rules: &mut ContactRules) -> Outcome {
        rules.is_solid = self.is_solid.import().map_err(|it| it.within("the hook's is_solid"))?;
        (rules.friction, rules.restitution) = (self.friction, self.restitution);
        (rules.surface_velocity, rules.mass_scales) = (self.surface_velocity.into(), self.mass_scales);
        Ok(())
    }
}

/// Advances by one tick, and shows `hook` each contact of a hooked collider: on this thread, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn sst_step_with_hook(world: Mut<SstWorld>, hook: SstHookFn, user: User) -> SstStatus {
    edit(world, |world| {
        let (hook, before, mut refusal) = (callback(hook, "hook")?, world.save(), None);
        world.step_with(|contact, rules| {
            let mut answer = [SstContactRules::of(rules)];
            In::lend(&[contact.into()], |contact| Out::lend(&mut answer, |answer| hook(user, contact, answer)));
            refusal = refusal.take().or(answer[0].write(rules).err());
        })?;
        refusal.map_or(Ok(()), Err).inspect_err(|_| world.restore(&before))
    })
}
