//! Reading one collider.

use std::fmt;

use super::{Body, Snapshot};
use crate::body::Part;
use crate::math::{Quat, Vec3};
use crate::{ColliderDef, ColliderId, Error, Filter, Material, Shape};

/// A view of one collider in a world or a snapshot.
///
/// ```
/// # use samestep::{BodyDef, BodyKind, Shape, World};
/// # let mut world = World::new();
/// let ledge = samestep::ColliderDef::new(Shape::cuboid([4.0, 0.1, 4.0])?).density(500.0).one_way([0.0, 1.0, 0.0]);
/// let tower = world.spawn(BodyDef::new(BodyKind::Static, Shape::cylinder(1.0, 9.0)?))?;
/// let id = world.add_collider(tower, ledge)?;
/// let ledge = world.collider(id)?;
/// assert_eq!((ledge.density(), ledge.one_way(), ledge.is_hooked()), (500.0, Some([0.0, 1.0, 0.0].into()), false));
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Collider<'a> {
    pub(crate) body: Body<'a>,
    pub(crate) part: &'a Part,
}

impl Snapshot {
    /// The collider with this id.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`] or [`Error::NoSuchCollider`] if it was removed or never added.
    pub fn collider(&self, id: ColliderId) -> Result<Collider<'_>, Error> {
        let body = self.body(id.body())?;
        let part = body.definition.parts.get(id.index()).ok_or(Error::NoSuchCollider { collider: id })?;
        Ok(Collider { body, part })
    }

    /// The colliders that were in a sensor at the end of the last step, in id order.
    pub fn occupants(&self, sensor: ColliderId) -> impl Iterator<Item = ColliderId> {
        self.relations
            .overlaps
            .of(sensor.body())
            .filter(move |overlap| overlap.sensor == sensor)
            .map(|overlap| overlap.other)
    }
}

impl<'a> Collider<'a> {
    /// The collider's id.
    pub fn id(&self) -> ColliderId {
        ColliderId::new(self.body.id(), self.part.index)
    }

    /// The body that owns it.
    pub fn body(&self) -> Body<'a> {
        self.body
    }

    /// Its shape.
    pub fn shape(&self) -> &'a Shape {
        &self.part.shape
    }

    /// Where the shape's origin is in the body, in metres.
    pub fn local_position(&self) -> Vec3 {
        self.part.fitting.position
    }

    /// How the shape is turned in the body.
    pub fn local_rotation(&self) -> Quat {
        self.part.fitting.rotation
    }

    /// Its own material.
    pub fn material(&self) -> Material {
        self.part.fitting.material
    }

    /// In kg/m³.
    pub fn density(&self) -> f32 {
        self.part.fitting.density
    }

    /// The direction in its own frame in which it pushes, if it pushes only [one way](ColliderDef::one_way).
    pub fn one_way(&self) -> Option<Vec3> {
        self.part.fitting.one_way
    }

    /// Whether its contacts go to the [hook](ColliderDef::hooked).
    pub fn is_hooked(&self) -> bool {
        self.part.fitting.is_hooked
    }

    /// Which colliders it meets.
    pub fn filter(&self) -> Filter {
        self.part.fitting.filter
    }

    /// Whether it is a sensor.
    pub fn is_sensor(&self) -> bool {
        self.part.fitting.is_sensor
    }

    /// Whether it is switched on.
    pub fn is_enabled(&self) -> bool {
        self.part.fitting.is_enabled
    }

    /// The game's own number.
    pub fn user_data(&self) -> u64 {
        self.part.fitting.user_data
    }

    /// A copy, to change and [set](crate::World::set_collider) again or to give to another body.
    pub fn to_def(&self) -> ColliderDef {
        self.part.to_def()
    }
}

impl fmt::Debug for Collider<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ColliderView").field(&self.id()).field(&self.to_def()).finish()
    }
}
