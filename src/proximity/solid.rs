//! A convex shape in its own frame, as a support function and a rounding.

use crate::geometry::{Convex, Geometry};
use crate::math::{DVec3, Real, Vec3};

/// No shape is shrunk by more than this share of its inner radius, so that most of its thickness is left.
const MOST_SHRINKING: f32 = 0.4;

/// All that is within `rounding` of the core.
#[derive(Clone, Copy)]
pub(super) struct Solid<'a> {
    pub core: Core<'a>,
    pub rounding: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Core<'a> {
    Point,
    /// By its half size.
    Block(DVec3),
    Triangle([DVec3; 3]),
    /// Compared in `f64`, where a hull's own support function would blur a large one.
    Vertices(&'a [Vec3]),
    General(&'a dyn Convex),
    /// Scaled along each axis, and then moved.
    Shrunk {
        convex: &'a dyn Convex,
        scale: DVec3,
        shift: DVec3,
    },
}

impl<'a> Solid<'a> {
    pub const POINT: Self = Self { core: Core::Point, rounding: 0.0 };

    /// `None` unless the shape is convex and bounded.
    #[inline]
    pub fn new(geometry: &'a Geometry) -> Option<Self> {
        Some(match geometry {
            Geometry::Sphere(sphere) => Self { core: Core::Point, rounding: sphere.radius.into() },
            Geometry::Cuboid(cuboid) => Self { core: Core::Block(cuboid.half.widen()), rounding: 0.0 },
            Geometry::Hull(hull) => Self { core: Core::Vertices(hull.polytope().vertices), rounding: 0.0 },
            _ => Self { core: Core::General(geometry.as_convex()?), rounding: geometry.rounding().into() },
        })
    }

    #[inline(always)]
    pub fn skin(inner_radius: f32, most: f32) -> f32 {
        most.lesser(MOST_SHRINKING * inner_radius)
    }

    /// The shape less a skin, and the thickness of that skin. It comes off the rounding first; the core is scaled
    /// along each axis by itself, so that a long shape loses no more at its tips than at its sides.
    pub fn shrunk(geometry: &'a Geometry, most: f32) -> Option<(Self, f64)> {
        let whole = Self::new(geometry)?;
        let skin = f64::from(Self::skin(geometry.inner_radius(), most));
        let off_core = skin - whole.rounding;
        let core = match whole.core {
            Core::Block(half) => Core::Block(half - DVec3::splat(off_core)),
            Core::Vertices(_) | Core::General(_) if off_core > 0.0 => {
                let convex = geometry.as_convex()?;
                let half = geometry.bounds().size().widen() * 0.5 - DVec3::splat(whole.rounding);
                let loss = half.to_array().map(|half| off_core / half.greater(off_core));
                let loss = DVec3::new(loss[0], loss[1], loss[2]);
                Core::Shrunk { convex, scale: DVec3::splat(1.0) - loss, shift: geometry.centroid().widen().times(loss) }
            }
            core => core,
        };
        Some((Self { core, rounding: (-off_core).greater(0.0) }, skin))
    }

    /// A point of the core that is furthest along a unit direction.
    #[inline]
    pub fn support(&self, direction: DVec3) -> DVec3 {
        match self.core {
            Core::Point => DVec3::splat(0.0),
            Core::Block(half) => {
                let end = |axis: usize| if direction[axis] < 0.0 { -half[axis] } else { half[axis] };
                DVec3::new(end(0), end(1), end(2))
            }
            Core::Triangle(corners) => furthest(corners, direction),
            Core::Vertices(vertices) => furthest(vertices.iter().map(|vertex| vertex.widen()), direction),
            Core::General(convex) => convex.support(direction.narrow()).widen(),
            Core::Shrunk { convex, scale, shift } => {
                convex.support(direction.times(scale).narrow()).widen().times(scale) + shift
            }
        }
    }
}

#[inline(always)]
fn furthest(points: impl IntoIterator<Item = DVec3>, direction: DVec3) -> DVec3 {
    let mut best = (direction, f64::NEG_INFINITY);
    for point in points {
        if point.dot(direction) > best.1 {
            best = (point, point.dot(direction));
        }
    }
    best.0
}
