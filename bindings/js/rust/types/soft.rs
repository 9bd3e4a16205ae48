//! Soft bodies.

use samestep::math::Vec3;
use samestep::soft::{Pin, SoftDef};
use samestep::{BodyId, SoftBody};

records! {
    SoftDef as "SoftBody" (particles: Vec<Vec3>) = Self::new(particles) => {
        edges, diagonals, triangles, tetrahedra, stretch, shear, bend, volume, pressure, tethers, radius, friction,
        damping, air_drag, rate
    }
}

from_js! {
    Pin as "\"free\" | \"world\" | BodyId | BodyView": |value| match value.is_string() {
        true => [Self::Free, Self::World][names!(free world).choose(value)?],
        false => Self::Body(BodyId::from_js(value)?),
    }
}

to_js! {
    Pin as "\"free\" | \"world\" | BodyId": |it| match it {
        Self::Body(body) => body.to_js(),
        _ => names!(free world).word((*it == Self::World).into()),
    }
}

outputs! {
    SoftBody<'_> as "SoftBodyState" |it| {
        /// How many it has.
        particles: usize = it.vertices().len(),
        pins: Vec<(u32, Pin)> = it.pins().collect(), wind: Vec3, volume: f32
    }
}
