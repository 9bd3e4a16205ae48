//! A collider, with all that drawing it needs in one place.

use samestep::math::{Quat, Vec3};
use samestep::{BodyKind, Collider, Shape, ShapeView};

use super::{Colour, Instance};

const WATER: Colour = Colour::hex(0x2f_8fd0).opacity(110);
const SENSOR: Colour = Colour::hex(0x7d_e08a).opacity(40);

pub struct Piece {
    pub view: ShapeView,
    pub(super) shape: Shape,
    /// Its offset and rotation in its body's frame, which most colliders do without.
    pub(super) frame: Option<(Vec3, Quat)>,
    /// The colour that it has however its body is painted.
    pub(super) tint: Option<Colour>,
    pub(super) finish: u32,
    pub(super) is_enabled: bool,
    pub(super) is_static: bool,
}

impl Piece {
    pub fn of(collider: Collider<'_>) -> Self {
        let (body, shape) = (collider.body(), collider.shape());
        let (tint, finish) = match body.kind() {
            _ if collider.is_sensor() && body.water().is_some() => (Some(WATER), Instance::WATER),
            _ if collider.is_sensor() => (Some(SENSOR), 0),
            BodyKind::Static => (None, Instance::GRID),
            BodyKind::Character => (None, 0),
            _ => (None, Instance::QUARTERS),
        };
        Self {
            view: shape.view(),
            shape: shape.clone(),
            frame: Some((collider.local_position(), collider.local_rotation()))
                .filter(|&it| it != (Vec3::ZERO, Quat::IDENTITY)),
            tint,
            finish,
            is_enabled: collider.is_enabled() && body.is_enabled(),
            is_static: body.kind() == BodyKind::Static,
        }
    }
}
