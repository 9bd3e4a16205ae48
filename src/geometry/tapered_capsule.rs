//! The hull of two unequal balls on the y axis. Its bounds are centred on the origin.
//!
//! The smaller radius is its rounding, so its core is the hull of a point and a ball.

use super::digest::Digester;
use super::{Aabb, Capsule, Convex, Form, Geometry, MassProperties, StoredShape, limits, outline, scaled};
use crate::Digest;
use crate::error::{Error, check_range};
use crate::math::{Real, Vec3, asin};

/// The radii differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TaperedCapsule {
    pub bottom_radius: f32,
    pub top_radius: f32,
    /// Both caps included.
    pub height: f32,
}

impl TaperedCapsule {
    /// A plain capsule, if the radii are equal.
    pub(super) fn or_capsule(bottom_radius: f32, top_radius: f32, height: f32) -> Result<Geometry, Error> {
        check_range("capsule radius", bottom_radius, limits::RADIUS)?;
        check_range("capsule radius", top_radius, limits::RADIUS)?;
        let widest = Capsule::new(bottom_radius.greater(top_radius), height)?;
        Ok(if bottom_radius == top_radius {
            Geometry::Capsule(widest)
        } else {
            Geometry::TaperedCapsule(Self { bottom_radius, top_radius, height })
        })
    }

    /// The bottom ball and the top one, each as its radius and the height of its centre.
    #[inline]
    pub fn balls(&self) -> [(f32, f32); 2] {
        let half = 0.5 * self.height;
        [(self.bottom_radius, self.bottom_radius - half), (self.top_radius, half - self.top_radius)]
    }

    /// The part along y of the side's normal.
    #[inline]
    pub fn taper(&self) -> f32 {
        let [(bottom, low), (top, high)] = self.balls();
        ((bottom - top) / (high - low)).within(-1.0, 1.0)
    }

    fn solid(&self) -> MassProperties {
        let [(bottom, low), (top, high)] = self.balls().map(|(radius, y)| (f64::from(radius), f64::from(y)));
        let sine = f64::from(self.taper());
        let (side_low, side_high) = (low + bottom * sine, high + top * sine);
        let secant_squared = (1.0 - sine * sine).inverse_or_zero();
        let to_side = |y: f64| bottom - (y - low) * sine;
        MassProperties::combined(&[
            MassProperties::revolved(low - bottom, side_low, |y| bottom * bottom - (y - low) * (y - low)),
            MassProperties::revolved(side_low, side_high, |y| to_side(y) * to_side(y) * secant_squared),
            MassProperties::revolved(side_high, high + top, |y| top * top - (y - high) * (y - high)),
        ])
    }
}

impl Form for TaperedCapsule {
    fn bounds(&self) -> Aabb {
        let radius = self.bottom_radius.greater(self.top_radius);
        Aabb::centred(Vec3::new(radius, 0.5 * self.height, radius))
    }

    fn mass_properties(&self) -> Option<MassProperties> {
        Some(self.solid())
    }

    fn centroid(&self) -> Vec3 {
        self.solid().centre.narrow()
    }

    fn inner_radius(&self) -> f32 {
        let [(bottom, low), _] = self.balls();
        bottom - (self.centroid().y - low) * self.taper()
    }

    fn rounding(&self) -> f32 {
        self.bottom_radius.lesser(self.top_radius)
    }

    fn core_reach(&self, from: Vec3) -> f32 {
        let [bottom, top] = self.balls().map(|(radius, y)| (from - Vec3::Y * y).length() + radius);
        bottom.greater(top) - self.rounding()
    }

    fn as_convex(&self) -> Option<&dyn Convex> {
        Some(self)
    }

    fn outline(&self, line: &mut dyn FnMut(Vec3, Vec3)) {
        let [bottom, top] = self.balls();
        outline::balls(bottom, top, asin(self.taper()), line);
    }

    fn digest(&self) -> Digest {
        Digester::new("tapered capsule").numbers(&[self.bottom_radius, self.top_radius, self.height]).finish()
    }

    fn stored(&self) -> StoredShape {
        let Self { bottom_radius, top_radius, height } = *self;
        StoredShape::TaperedCapsule { bottom_radius, top_radius, height }
    }
}

impl Convex for TaperedCapsule {
    fn support(&self, direction: Vec3) -> Vec3 {
        let unit = direction.widen().normalize_or_zero().narrow();
        let (radius, y) = self.balls()[usize::from(unit.y > self.taper())];
        Vec3::Y * y + unit * (radius - self.rounding())
    }

    fn scaled(&self, scale: Vec3) -> Result<Geometry, Error> {
        let factor = scaled::uniform("capsule", scale)?;
        let (bottom, top) = (self.bottom_radius * factor, self.top_radius * factor);
        let (bottom, top) = if scale.y < 0.0 { (top, bottom) } else { (bottom, top) };
        Self::or_capsule(bottom, top, self.height * factor)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Sphere;
    use super::super::testing::assert_same_mass;
    use super::*;

    fn mass(bottom: f32, top: f32, height: f32) -> MassProperties {
        TaperedCapsule::or_capsule(bottom, top, height).unwrap().mass_properties().unwrap()
    }

    #[test]
    fn the_extremes_weigh_what_a_capsule_and_a_sphere_do() {
        assert_same_mass(mass(0.5, 0.500_001, 3.0), mass(0.5, 0.5, 3.0), 1e-5);
        assert_same_mass(mass(0.5, 0.125, 1.0), Sphere::new(0.5).unwrap().mass_properties().unwrap(), 1e-12);
    }

    #[test]
    fn the_volume_is_that_of_two_caps_and_a_frustum() {
        // Centres 5 apart and radii that differ by 3 put the side's normal at a sine of 0.6 and a cosine of 0.8.
        let cap = |radius: f64, height: f64| height * height * (3.0 * radius - height);
        let thrice = cap(4.0, 4.0 * 1.6) + cap(1.0, 0.4) + 3.2 * (3.2 * 3.2 + 3.2 * 0.8 + 0.8 * 0.8);
        assert!((mass(4.0, 1.0, 10.0).mass - thrice * std::f64::consts::FRAC_PI_3).abs() < 1e-4);
    }
}
