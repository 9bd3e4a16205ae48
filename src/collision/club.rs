//! A tapered capsule in the frame of the work: the hull of two balls.

use super::solid::{Boundary, Feature};
use crate::geometry::TaperedCapsule;
use crate::math::{DVec3, Quat, Vec3};

pub(super) struct Club {
    /// The centre and the radius of the larger ball.
    large: (Vec3, f32),
    small: (Vec3, f32),
}

impl Club {
    pub fn new(capsule: &TaperedCapsule, position: Vec3, rotation: Quat) -> Self {
        let axis = rotation * Vec3::Y;
        let [bottom, top] = capsule.balls().map(|(radius, y)| (position + axis * y, radius));
        if bottom.1 > top.1 { Self { large: bottom, small: top } } else { Self { large: top, small: bottom } }
    }
}

impl Boundary for Club {
    fn support(&self, direction: DVec3) -> DVec3 {
        let on_large = self.large.0.widen() + direction * f64::from(self.large.1 - self.small.1);
        if (on_large - self.small.0.widen()).dot(direction) < 0.0 { self.small.0.widen() } else { on_large }
    }

    fn rounding(&self) -> f32 {
        self.small.1
    }

    fn centre(&self) -> Vec3 {
        self.large.0.lerp(self.small.0, self.small.1 / (self.large.1 + self.small.1))
    }

    fn feature(&self, direction: Vec3, feature: &mut Feature) {
        let end = |(centre, radius): (Vec3, f32)| centre + direction * radius;
        feature.set([end(self.large), end(self.small)], None, None);
    }
}
