//! Short ways to build jointed things and to measure them.

use samestep::joint::{JointDef, JointKind};
use samestep::math::Vec3;
use samestep::{BodyId, JointId, World};

pub use crate::support::*;

pub const STRONG: f32 = f32::INFINITY;

pub trait Jointed {
    fn join(&mut self, joint: JointDef) -> JointId;
    fn angle(&self, joint: JointId) -> f32;
    fn travel(&self, joint: JointId) -> f32;
    /// The widest gap between the anchors of any joint.
    fn widest_gap(&self) -> f32;
    /// The most that `measure` gives after any of the next steps.
    fn peak(&mut self, steps: u32, measure: impl FnMut(&Self) -> f32) -> f32;
}

impl Jointed for World {
    fn join(&mut self, joint: JointDef) -> JointId {
        self.add_joint(joint).unwrap()
    }

    fn angle(&self, joint: JointId) -> f32 {
        self.joint(joint).unwrap().angle()
    }

    fn travel(&self, joint: JointId) -> f32 {
        self.joint(joint).unwrap().travel()
    }

    fn widest_gap(&self) -> f32 {
        greatest(self.joints().map(|joint| joint.anchors()).map(|[a, b]| (b - a).length()))
    }

    fn peak(&mut self, steps: u32, mut measure: impl FnMut(&Self) -> f32) -> f32 {
        greatest((0..steps).map(|_| {
            self.run(1);
            measure(self)
        }))
    }
}

pub fn greatest(numbers: impl Iterator<Item = f32>) -> f32 {
    numbers.max_by(f32::total_cmp).unwrap()
}

/// A cube of 6 kg at the origin, whose moment of inertia is 1 kg·m², jointed to the world.
pub fn mounted(world: &mut World, kind: impl Into<JointKind>, axis: Vec3) -> (BodyId, JointId) {
    let body = world.add(dynamic(cube(1.0), [0.0, 0.0, 0.0]).mass(6.0));
    (body, world.join(JointDef::to_world(kind, body).axis(axis)))
}

/// The size of a link of a [`chain`].
pub const LINK: Vec3 = Vec3::new(0.5, 0.1, 0.1);

/// Links of these masses, level, from the origin along x. The first hangs on the world, and the axes are along z.
pub fn chain(world: &mut World, kind: impl Into<JointKind>, masses: &[f32]) -> Vec<BodyId> {
    let (kind, mut links) = (kind.into(), Vec::<BodyId>::new());
    for (index, &mass) in masses.iter().enumerate() {
        let start = index as f32 * LINK.x;
        let link = world.add(dynamic(cuboid(LINK.x, LINK.y, LINK.z), [start + 0.5 * LINK.x, 0.0, 0.0]).mass(mass));
        let joint = match links.last() {
            Some(&before) => JointDef::new(kind.clone(), before, link),
            None => JointDef::to_world(kind.clone(), link),
        };
        world.join(joint.anchor([start, 0.0, 0.0]).axis(Vec3::Z));
        links.push(link);
    }
    links
}

/// The kinetic and potential energy of boxes of one size, in joules.
pub fn energy(world: &World, boxes: &[BodyId], size: Vec3) -> f32 {
    let of = |&id: &BodyId| {
        let body = world.body(id).unwrap();
        let (spin, [x, y, z]) =
            (body.rotation().inverse() * body.angular_velocity(), size.to_array().map(|side| side * side));
        let turning = (spin.x * spin.x * (y + z) + spin.y * spin.y * (z + x) + spin.z * spin.z * (x + y)) / 12.0;
        body.mass()
            * (0.5 * (body.velocity().length_squared() + turning) - world.settings().gravity.dot(world.place(id)))
    };
    boxes.iter().map(of).sum()
}
