//! A soft body among others, and ways to measure it.

use samestep::math::{Position, Vec3};
use samestep::soft::{Pin, SoftDef};
use samestep::{BodyDef, BodyId, SoftBody, World};

pub use crate::support::*;

pub struct Rig {
    pub world: World,
    pub id: BodyId,
}

pub fn soft(mass: f32, height: f64) -> BodyDef {
    BodyDef::soft().mass(mass).position([0.0, height, 0.0])
}

/// Of 2 m each way.
pub fn sheet(particles: u32) -> SoftDef {
    SoftDef::cloth([2.0; 2], [particles; 2]).unwrap()
}

pub fn airless(mut def: SoftDef) -> SoftDef {
    def.air_drag = 0.0;
    def
}

impl Rig {
    /// The other bodies have the keys from 1.
    pub fn within(mut world: World, body: BodyDef, def: SoftDef, others: impl IntoIterator<Item = BodyDef>) -> Self {
        (1..).zip(others).for_each(|(key, body)| _ = world.add(body.key(key)));
        let id = world.add(body);
        world.set_soft_body(id, def).unwrap();
        Self { world, id }
    }

    pub fn new(body: BodyDef, def: SoftDef, others: impl IntoIterator<Item = BodyDef>) -> Self {
        Self::within(World::new(), body, def, others)
    }

    pub fn pinned(mut self, particles: impl IntoIterator<Item = u32>, to: Pin) -> Self {
        self.world.pin(self.id, Vec::from_iter(particles), to).unwrap();
        self
    }

    pub fn view(&self) -> SoftBody<'_> {
        self.world.soft_body(self.id).unwrap()
    }

    pub fn place(&self, particle: u32) -> Vec3 {
        self.view().position(particle).unwrap() - Position::ORIGIN
    }

    pub fn places(&self) -> Vec<Vec3> {
        self.view().vertices().map(|vertex| self.world.place(self.id) + vertex).collect()
    }

    pub fn lowest(&self) -> f32 {
        least(self.places().iter().map(|place| place.y))
    }

    /// Of its longest edge, as a share of that edge.
    pub fn stretch(&self) -> f32 {
        let (def, places) = (self.view().def(), self.places());
        let length = |places: &[Vec3], [a, b]: [u32; 2]| (places[a as usize] - places[b as usize]).length();
        most(def.edges.iter().map(|&edge| length(&places, edge) / length(&def.particles, edge) - 1.0))
    }

    /// In J/kg.
    pub fn energy(&self) -> f32 {
        let velocities = self.view().velocities();
        G * self.world.place(self.id).y
            + 0.5 * velocities.iter().map(|it| it.length_squared()).sum::<f32>() / velocities.len() as f32
    }

    pub fn sleeps(&self) -> bool {
        self.world.sleeps(self.id)
    }
}
