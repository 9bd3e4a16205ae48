//! The solid between two discs on the y axis: a cylinder, a tapered cylinder or a cone. It is truly round.

use super::digest::Digester;
use super::{Aabb, Convex, Form, Geometry, MassProperties, StoredShape, limits, outline, scaled};
use crate::Digest;
use crate::error::{Error, check_range};
use crate::math::{Real, Vec3};

/// One of the radii may be zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cone {
    pub half_height: f32,
    /// At `y = -half_height`.
    pub bottom_radius: f32,
    pub top_radius: f32,
}

impl Cone {
    pub(super) fn new(bottom_radius: f32, top_radius: f32, height: f32) -> Result<Self, Error> {
        for radius in [bottom_radius, top_radius] {
            check_range("radius", radius, 0.0..=*limits::RADIUS.end())?;
        }
        check_range("radius", bottom_radius.greater(top_radius), limits::RADIUS)?;
        check_range("height", height, limits::SIZE)?;
        // Adding +0 turns -0 into +0, so that equal cones have equal digests.
        Ok(Self { half_height: 0.5 * height, bottom_radius: bottom_radius + 0.0, top_radius: top_radius + 0.0 })
    }

    /// The outward normal of the side, as its parts away from the axis and along it.
    #[inline]
    pub fn side_normal(&self) -> (f32, f32) {
        let (outward, upward) = (2.0 * self.half_height, self.bottom_radius - self.top_radius);
        let length = (outward * outward + upward * upward).root();
        (outward / length, upward / length)
    }

    fn solid(&self) -> MassProperties {
        let [half, bottom, top] = [self.half_height, self.bottom_radius, self.top_radius].map(f64::from);
        let radius = |y: f64| 0.5 * (bottom + top) + 0.5 * (top - bottom) * (y / half);
        MassProperties {
            centre: self.centroid().widen(),
            ..MassProperties::revolved(-half, half, |y| radius(y) * radius(y))
        }
    }
}

impl Form for Cone {
    fn bounds(&self) -> Aabb {
        let radius = self.bottom_radius.greater(self.top_radius);
        Aabb::centred(Vec3::new(radius, self.half_height, radius))
    }

    fn mass_properties(&self) -> Option<MassProperties> {
        Some(self.solid())
    }

    fn centroid(&self) -> Vec3 {
        let (bottom, top) = (self.bottom_radius, self.top_radius);
        let lean = (top - bottom) * (top + bottom) / (bottom * bottom + bottom * top + top * top);
        Vec3::new(0.0, 0.5 * self.half_height * lean, 0.0)
    }

    fn inner_radius(&self) -> f32 {
        let (height, (outward, upward)) = (self.centroid().y, self.side_normal());
        let to_side = outward * self.bottom_radius - upward * (height + self.half_height);
        to_side.lesser(self.half_height - height.abs())
    }

    fn core_reach(&self, from: Vec3) -> f32 {
        let aside = Vec3 { y: 0.0, ..from }.length();
        let to_rim = |radius: f32, height: f32| Vec3::new(aside + radius, from.y - height, 0.0).length();
        to_rim(self.bottom_radius, -self.half_height).greater(to_rim(self.top_radius, self.half_height))
    }

    fn as_convex(&self) -> Option<&dyn Convex> {
        Some(self)
    }

    fn outline(&self, line: &mut dyn FnMut(Vec3, Vec3)) {
        let rims = [(self.bottom_radius, -self.half_height), (self.top_radius, self.half_height)];
        outline::meridians(rims.into_iter(), line);
        rims.into_iter().for_each(|rim| outline::ring(rim, line));
    }

    fn digest(&self) -> Digest {
        Digester::new("cone").numbers(&[self.bottom_radius, self.top_radius, self.half_height]).finish()
    }

    fn stored(&self) -> StoredShape {
        let Self { half_height, bottom_radius, top_radius } = *self;
        StoredShape::Cone { bottom_radius, top_radius, height: 2.0 * half_height }
    }
}

impl Convex for Cone {
    #[inline]
    fn support(&self, direction: Vec3) -> Vec3 {
        // In `f64`, because the square of a short direction would underflow.
        let level = Vec3 { y: 0.0, ..direction }.widen();
        let aside = level.length();
        let gain = f64::from(self.top_radius - self.bottom_radius) * aside;
        let is_top = gain + 2.0 * f64::from(self.half_height) * f64::from(direction.y) > 0.0;
        let (radius, y) =
            if is_top { (self.top_radius, self.half_height) } else { (self.bottom_radius, -self.half_height) };
        Vec3 { y, ..(level * (f64::from(radius) * aside.inverse_or_zero())).narrow() }
    }

    fn scaled(&self, scale: Vec3) -> Result<Geometry, Error> {
        let across = scaled::round_about_y("cylinder or cone", scale)?;
        let (bottom, top) = (self.bottom_radius * across, self.top_radius * across);
        let (bottom, top) = if scale.y < 0.0 { (top, bottom) } else { (bottom, top) };
        Self::new(bottom, top, 2.0 * self.half_height * scale.y.abs()).map(Geometry::Cone)
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::super::testing::assert_same_mass;
    use super::*;
    use crate::math::DVec3;

    #[test]
    fn a_cylinder_has_the_textbook_inertia() {
        let (r, h) = (0.5, 3.0);
        let (mass, across) = (PI * r * r * h, (3.0 * r * r + h * h) / 12.0);
        let expected = MassProperties::principal(mass, DVec3::new(across, 0.5 * r * r, across) * mass);
        assert_same_mass(Cone::new(0.5, 0.5, 3.0).unwrap().solid(), expected, 1e-14);
    }

    #[test]
    fn a_cone_has_the_textbook_inertia_about_a_quarter_of_its_height() {
        let (r, h) = (2.0, 4.0);
        let (mass, across) = (PI * r * r * h / 3.0, 3.0 / 20.0 * r * r + 3.0 / 80.0 * h * h);
        let expected = MassProperties::principal(mass, DVec3::new(across, 0.3 * r * r, across) * mass);
        let expected = MassProperties { centre: DVec3::new(0.0, -1.0, 0.0), ..expected };
        assert_same_mass(Cone::new(2.0, 0.0, 4.0).unwrap().solid(), expected, 1e-14);
    }
}
