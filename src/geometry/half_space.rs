//! All that is under the plane y = 0.

use super::digest::Digester;
use super::{Aabb, Form, StoredShape};
use crate::Digest;
use crate::math::Vec3;

/// How far the bounds reach, in metres: further than any two points of the world are apart. It is a power of two, so
/// that their middle and half size add up to the plane exactly.
const EXTENT: f32 = 8_388_608.0;
/// The outline is a grid of metres that reaches this far from the origin.
const DRAWN: i8 = 10;

#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfSpace;

impl Form for HalfSpace {
    fn bounds(&self) -> Aabb {
        Aabb { min: Vec3::splat(-EXTENT), max: Vec3::new(EXTENT, 0.0, EXTENT) }
    }

    fn inner_radius(&self) -> f32 {
        0.5 * EXTENT
    }

    fn outline(&self, line: &mut dyn FnMut(Vec3, Vec3)) {
        let end = f32::from(DRAWN);
        for at in (-DRAWN..=DRAWN).map(f32::from) {
            line(Vec3::new(at, 0.0, -end), Vec3::new(at, 0.0, end));
            line(Vec3::new(-end, 0.0, at), Vec3::new(end, 0.0, at));
        }
    }

    fn digest(&self) -> Digest {
        Digester::new("half-space").finish()
    }

    fn stored(&self) -> StoredShape {
        StoredShape::HalfSpace
    }
}
