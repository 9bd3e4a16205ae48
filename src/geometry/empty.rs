//! The shape that touches nothing and weighs nothing.

use super::digest::Digester;
use super::{Aabb, Form, MassProperties, StoredShape};
use crate::Digest;
use crate::math::Vec3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Empty;

impl Form for Empty {
    fn bounds(&self) -> Aabb {
        Aabb::centred(Vec3::ZERO)
    }

    fn mass_properties(&self) -> Option<MassProperties> {
        Some(MassProperties::default())
    }

    fn inner_radius(&self) -> f32 {
        0.0
    }

    fn core_reach(&self, from: Vec3) -> f32 {
        from.length()
    }

    fn outline(&self, _: &mut dyn FnMut(Vec3, Vec3)) {}

    fn digest(&self) -> Digest {
        Digester::new("empty").finish()
    }

    fn stored(&self) -> StoredShape {
        StoredShape::Empty
    }
}
