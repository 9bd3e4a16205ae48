//! What a character reports of the things that it touches.

use crate::math::{Position, Vec3};
use crate::{ColliderId, Material, TriangleTag};

/// What is under a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Footing {
    /// Ground within its slope limit, or the edge of a step.
    Grounded,
    /// Only ground that is too steep, down which it slides.
    Steep,
    /// Nothing.
    Airborne,
}

/// A place at which a character touches a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// The collider, which names its body too.
    pub collider: ColliderId,
    /// On the collider.
    pub point: Position,
    /// Of unit length, out of the collider.
    pub normal: Vec3,
    /// Of that point, with a conveyor's belt, in m/s.
    pub velocity: Vec3,
    /// The material there.
    pub material: Material,
    /// What the game attached to the triangle, if the collider is a mesh or a heightfield.
    pub tag: Option<TriangleTag>,
}

/// What came of [`World::move_character`](crate::World::move_character).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// How far the character went, in metres.
    pub displacement: Vec3,
    /// What stopped it or turned it aside, in that order. Ground that it only follows is not among them.
    pub hits: Vec<Surface>,
}
