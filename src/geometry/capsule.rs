//! A cylinder with round caps. Its core is a segment of the y axis, centred on the origin, and may be a point.

use std::f64::consts::PI;

use super::digest::Digester;
use super::{Aabb, Convex, Form, Geometry, MassProperties, StoredShape, limits, outline, scaled};
use crate::Digest;
use crate::error::{Error, check_range};
use crate::math::{DVec3, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Capsule {
    pub radius: f32,
    /// Half the length of the core, which leaves out the caps.
    pub half_height: f32,
}

impl Capsule {
    /// `height` includes both caps.
    pub(super) fn new(radius: f32, height: f32) -> Result<Self, Error> {
        check_range("capsule radius", radius, limits::RADIUS)?;
        check_range("capsule height", height, limits::SIZE)?;
        if height < 2.0 * radius {
            return Err(Error::ShortCapsule { radius, height });
        }
        Ok(Self { radius, half_height: 0.5 * height - radius })
    }

    /// Takes the core as it is: going through the full height would round it.
    pub(super) fn from_core(radius: f32, half_height: f32) -> Result<Self, Error> {
        check_range("capsule half height", half_height, 0.0..=*limits::SIZE.end())?;
        Self::new(radius, 2.0 * (half_height + radius))?;
        Ok(Self { radius, half_height })
    }
}

impl Form for Capsule {
    fn bounds(&self) -> Aabb {
        Aabb::centred(Vec3::new(self.radius, self.half_height + self.radius, self.radius))
    }

    fn mass_properties(&self) -> Option<MassProperties> {
        let (r, h) = (f64::from(self.radius), f64::from(self.half_height));
        let (cylinder, caps) = (2.0 * PI * r * r * h, 4.0 / 3.0 * PI * r * r * r);
        let along = cylinder * (0.5 * r * r) + caps * (0.4 * r * r);
        // A cap's centroid is 3r/8 beyond the core, so moving it out by h adds (h + 3r/8)² - (3r/8)².
        let across = cylinder * (0.25 * r * r + h * h / 3.0) + caps * (0.4 * r * r + h * (h + 0.75 * r));
        Some(MassProperties::principal(cylinder + caps, DVec3::new(across, along, across)))
    }

    fn inner_radius(&self) -> f32 {
        self.radius
    }

    fn rounding(&self) -> f32 {
        self.radius
    }

    fn core_reach(&self, from: Vec3) -> f32 {
        Vec3::new(from.x, from.y.abs() + self.half_height, from.z).length()
    }

    fn as_convex(&self) -> Option<&dyn Convex> {
        Some(self)
    }

    fn outline(&self, line: &mut dyn FnMut(Vec3, Vec3)) {
        outline::balls((self.radius, -self.half_height), (self.radius, self.half_height), 0.0, line);
    }

    fn digest(&self) -> Digest {
        Digester::new("capsule").numbers(&[self.radius, self.half_height]).finish()
    }

    fn stored(&self) -> StoredShape {
        StoredShape::Capsule { radius: self.radius, half_height: self.half_height }
    }
}

impl Convex for Capsule {
    #[inline]
    fn support(&self, direction: Vec3) -> Vec3 {
        Vec3::new(0.0, if direction.y < 0.0 { -self.half_height } else { self.half_height }, 0.0)
    }

    fn scaled(&self, scale: Vec3) -> Result<Geometry, Error> {
        let factor = scaled::uniform("capsule", scale)?;
        Self::from_core(self.radius * factor, self.half_height * factor).map(Geometry::Capsule)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Sphere;
    use super::super::testing::assert_same_mass;
    use super::*;

    #[test]
    fn a_capsule_without_a_core_is_a_sphere() {
        let capsule = Capsule::new(0.3, 0.6).unwrap();
        assert_eq!(capsule.half_height, 0.0);
        assert_eq!(capsule.mass_properties(), Sphere::new(0.3).unwrap().mass_properties());
    }

    #[test]
    fn a_capsule_weighs_what_a_stack_of_discs_does() {
        let step = 3.0 / 10_000.0;
        let discs: Vec<_> = (0..10_000)
            .map(|disc| {
                let y = (f64::from(disc) + 0.5) * step - 1.5;
                let into_cap = (y.abs() - 1.0).clamp(0.0, 0.5);
                let radius_squared = 0.25 - into_cap * into_cap;
                let mass = PI * radius_squared * step;
                let moments = DVec3::new(0.25, 0.5, 0.25) * (mass * radius_squared);
                MassProperties { centre: DVec3::new(0.0, y, 0.0), ..MassProperties::principal(mass, moments) }
            })
            .collect();
        let capsule = Capsule::new(0.5, 3.0).unwrap();
        assert_same_mass(capsule.mass_properties().unwrap(), MassProperties::combined(&discs), 1e-6);
    }

    #[test]
    fn reach_is_to_the_far_end_of_the_core() {
        assert_eq!(Capsule::new(0.5, 3.0).unwrap().core_reach(Vec3::new(3.0, -3.0, 0.0)), 5.0);
    }
}
