//! Reading one collider.

use std::fmt;

use super::{Body, Snapshot};
use crate::body::Part;
use crate::math::{Quat, Vec3};
use crate::{Collider, ColliderId, Error, Filter, Material, Shape};

/// A view of one collider in a world or a snapshot.
#[derive(Clone, Copy)]
pub struct ColliderView<'a> {
    pub(crate) body: Body<'a>,
    pub(crate) part: &'a Part,
}

impl Snapshot {
    /// The collider with this id.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`] or [`Error::NoSuchCollider`] if it was removed or never added.
    pub fn collider(&self, id: ColliderId) -> Result<ColliderView<'_>, Error> {
        let body = self.body(id.body())?;
        let part = body.definition.parts.get(id.index()).ok_or(Error::NoSuchCollider { collider: id })?;
        Ok(ColliderView { body, part })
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

impl<'a> ColliderView<'a> {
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
    pub fn position(&self) -> Vec3 {
        self.part.fitting.position
    }

    /// How the shape is turned in the body.
    pub fn rotation(&self) -> Quat {
        self.part.fitting.rotation
    }

    /// Its own material.
    pub fn material(&self) -> Material {
        self.part.fitting.material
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
    pub fn to_collider(&self) -> Collider {
        self.part.to_collider()
    }
}

impl fmt::Debug for ColliderView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ColliderView").field(&self.id()).field(&self.to_collider()).finish()
    }
}
