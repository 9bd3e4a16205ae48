//! A ball about the origin. Its core is a point.

use std::f64::consts::PI;

use super::digest::Digester;
use super::{Aabb, Convex, Form, Geometry, MassProperties, StoredShape, limits, outline, scaled};
use crate::Digest;
use crate::error::{Error, check_range};
use crate::math::{DVec3, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sphere {
    pub radius: f32,
}

impl Sphere {
    pub(super) fn new(radius: f32) -> Result<Self, Error> {
        check_range("sphere radius", radius, limits::RADIUS)?;
        Ok(Self { radius })
    }
}

impl Form for Sphere {
    fn bounds(&self) -> Aabb {
        Aabb::centred(Vec3::splat(self.radius))
    }

    fn mass_properties(&self) -> Option<MassProperties> {
        let r = f64::from(self.radius);
        let mass = 4.0 / 3.0 * PI * r * r * r;
        Some(MassProperties::principal(mass, DVec3::splat(mass * (0.4 * r * r))))
    }

    fn inner_radius(&self) -> f32 {
        self.radius
    }

    fn rounding(&self) -> f32 {
        self.radius
    }

    fn core_reach(&self, from: Vec3) -> f32 {
        from.length()
    }

    fn as_convex(&self) -> Option<&dyn Convex> {
        Some(self)
    }

    fn outline(&self, line: &mut dyn FnMut(Vec3, Vec3)) {
        outline::balls((self.radius, 0.0), (self.radius, 0.0), 0.0, line);
    }

    fn digest(&self) -> Digest {
        Digester::new("sphere").numbers(&[self.radius]).finish()
    }

    fn stored(&self) -> StoredShape {
        StoredShape::Sphere { radius: self.radius }
    }
}

impl Convex for Sphere {
    #[inline]
    fn support(&self, _: Vec3) -> Vec3 {
        Vec3::ZERO
    }

    fn scaled(&self, scale: Vec3) -> Result<Geometry, Error> {
        Self::new(self.radius * scaled::uniform("sphere", scale)?).map(Geometry::Sphere)
    }
}
