//! The colliders that a query must measure: down the trees of bodies, and then down a compound's own.

use super::{HitTriangle, Query};
use crate::body::Part;
use crate::broad_phase::Seeker;
use crate::math::{DVec3, Matrix, Position};
use crate::proximity::Placed;
use crate::soft::SoftRecord;
use crate::{Body, ColliderId, TriangleTag};

/// A compound's boxes are worked out in `f32`, and so may fall short by this share of its reach.
const BOX_ERROR: f64 = 1e-6;

/// What a collider stands for, relative to a region's origin.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    Shape(&'a Placed<'a>),
    /// With the origin of its frame.
    Soft(&'a SoftRecord, DVec3),
}

impl Target<'_> {
    pub fn bounds_touch(&self, [min, max]: [DVec3; 2]) -> bool {
        match *self {
            Self::Shape(shape) => shape.bounds_touch([min, max]),
            Self::Soft(soft, origin) => {
                let [low, high] = soft.extent().map(|corner| origin + corner.widen());
                (high.min(max) - low.max(min)).min_element() >= 0.0
            }
        }
    }

    /// The triangle of a hit on it.
    #[inline]
    pub fn triangle(&self, triangle: u32) -> Option<HitTriangle> {
        match *self {
            Self::Shape(shape) => {
                let surface = shape.geometry.as_surface()?;
                Some(HitTriangle { index: surface.source_index(triangle), tag: surface.tag(triangle) })
            }
            Self::Soft(..) => Some(HitTriangle { index: triangle, tag: TriangleTag::default() }),
        }
    }
}

/// A box that stands still or moves along a unit direction.
pub(super) struct Region {
    origin: Position,
    /// From the origin.
    middle: DVec3,
    half: DVec3,
    direction: Option<DVec3>,
}

impl Region {
    #[inline]
    pub fn new(origin: Position, [min, max]: [DVec3; 2], direction: Option<DVec3>) -> Self {
        Self { origin, middle: (min + max) * 0.5, half: (max - min) * 0.5, direction }
    }

    #[inline]
    fn in_world(&self) -> Seeker {
        Seeker::new(self.origin.offset_from(Position::ORIGIN) + self.middle, self.half, self.direction)
    }

    fn in_body(&self, body: &Body<'_>) -> Seeker {
        let back = body.rotation().widen().inverse();
        let spare = DVec3::splat(BOX_ERROR * f64::from(body.definition.extent.reach));
        Seeker::new(
            back * (self.origin.offset_from(body.position()) + self.middle),
            Matrix::from_rotation(back).abs() * self.half + spare,
            self.direction.map(|direction| back * direction),
        )
    }
}

impl Query<'_> {
    /// Visits at least the colliders within `limit` of a region that pass the filter, placed relative to the region's
    /// origin. A visit may lower the limit.
    #[inline]
    pub(super) fn for_each_candidate(
        &self,
        region: &Region,
        mut limit: f64,
        mut visit: impl FnMut(ColliderId, Target<'_>, &mut f64),
    ) {
        self.state.seek(&region.in_world(), &mut limit, |body, limit| {
            if !self.selection.has_body(&body) {
                return;
            }
            let (parts, offset) = (&body.definition.parts, body.position().offset_from(region.origin));
            let mut offer = |part: &Part, limit: &mut f64| {
                let id = ColliderId::new(body.id(), part.index);
                if *limit >= 0.0 && self.selection.has_collider(id, part) {
                    match body.definition.is_soft().then(|| body.attachment::<SoftRecord>()).flatten() {
                        Some(soft) => visit(id, Target::Soft(soft, offset - soft.state.centre.widen()), limit),
                        None => visit(id, Target::Shape(&part.placed(offset, body.rotation())), limit),
                    }
                }
            };
            match parts.tree() {
                Some(tree) => tree.seek(&region.in_body(&body), limit, |&index, limit| {
                    parts.get(index).into_iter().for_each(|part| offer(part, limit));
                }),
                None => parts.iter().for_each(|part| offer(part, limit)),
            }
        });
    }
}
