//! A convex shape with a pose, measured against one piece of a base.

use super::base::{Piece, UP};
use super::gjk::{self, Separation};
use super::placed::Pose;
use super::solid::{Core, Solid};
use super::{Closest, Placed};
use crate::math::{DVec3, Quat};

/// A point or a convex shape.
#[derive(Clone, Copy)]
pub(crate) struct Guest<'a> {
    pub(super) solid: Solid<'a>,
    pub(super) pose: Pose,
}

impl<'a> Guest<'a> {
    /// `None` unless the shape is convex and bounded.
    #[inline]
    pub fn new(shape: &Placed<'a>) -> Option<Self> {
        Some(Self { solid: Solid::new(shape.geometry)?, pose: shape.pose() })
    }

    #[inline]
    pub fn point(position: DVec3) -> Self {
        Self { solid: Solid::POINT, pose: Pose { position, rotation: Quat::IDENTITY.widen() } }
    }

    /// The corners of the smallest box that holds the shape.
    pub fn bounds(&self) -> [DVec3; 2] {
        let axes = [DVec3::new(1.0, 0.0, 0.0), UP, DVec3::new(0.0, 0.0, 1.0)];
        [-1.0, 1.0].map(|side| {
            let [x, y, z] = axes.map(|axis| self.support(axis * side));
            DVec3::new(x.x, y.y, z.z) + DVec3::splat(self.solid.rounding * side)
        })
    }

    #[inline(always)]
    pub(super) fn seen_from(&self, frame: &Pose) -> Self {
        Self { pose: frame.pose_in(&self.pose), ..*self }
    }

    #[inline(always)]
    pub(super) fn moved(&self, offset: DVec3) -> Self {
        Self { pose: Pose { position: self.pose.position + offset, ..self.pose }, ..*self }
    }

    /// A point of the shape that is furthest down a unit axis.
    #[inline]
    pub(super) fn lowest(&self, axis: DVec3) -> DVec3 {
        self.support(-axis) - axis * self.solid.rounding
    }

    /// How far down a unit axis the shape reaches.
    #[inline]
    pub(super) fn bottom(&self, axis: DVec3) -> f64 {
        self.support(-axis).dot(axis) - self.solid.rounding
    }

    /// The gap or the depth, if the distance is within `max_distance`.
    pub(super) fn measure(&self, piece: &Piece<'_>, max_distance: f64) -> Option<Closest> {
        let closest = match piece {
            Piece::HalfSpace => self.over_half_space(),
            Piece::Solid(other) => {
                let reach = max_distance + self.solid.rounding + other.rounding;
                let (a, b) = (|way| self.support(way), |way| other.support(way));
                self.rounded(self.in_closed_form(other).or_else(|| gjk::penetration(&a, &b, reach))?, other)
            }
        };
        (closest.distance <= max_distance).then_some(closest)
    }

    /// Where a segment, as `a`, is nearest to the shape, or its shortest way out.
    pub fn nearest_to_segment(&self, [start, end]: [DVec3; 2]) -> Closest {
        let segment = |way: DVec3| if way.dot(end - start) > 0.0 { end } else { start };
        let cores =
            gjk::penetration(&segment, &|way| self.support(way), f64::INFINITY).expect("nothing is beyond that");
        Guest::point(start).rounded(cores, &self.solid)
    }

    /// Whether the two touch or overlap.
    pub(super) fn touches(&self, piece: &Piece<'_>) -> bool {
        let Piece::Solid(other) = piece else { return self.bottom(UP) <= 0.0 };
        let reach = self.solid.rounding + other.rounding;
        if let Some(cores) = self.in_closed_form(other) {
            return cores.distance <= reach;
        }
        !matches!(gjk::separation(&|way| self.support(way), &|way| other.support(way), reach), Separation::Beyond)
    }

    /// The gap, for shapes that are not expected to overlap. Where their cores touch, the distance is not positive,
    /// and the normal is the one that they were `last` seen to have.
    pub(super) fn gap(&self, piece: &Piece<'_>, last: Option<DVec3>) -> Closest {
        /// Between cores nearer than this, in metres, the noise of a support function would show in the normal.
        const RESOLVED: f64 = 1e-6;

        let Piece::Solid(other) = piece else { return self.over_half_space() };
        let guess = last.unwrap_or(UP);
        let cores = self.in_closed_form(other).unwrap_or_else(|| {
            match gjk::search(&|way| self.support(way), &|way| other.support(way), guess, f64::INFINITY) {
                (Separation::Apart(closest), _) => closest,
                (_, simplex) => simplex.closest(0.0, guess),
            }
        });
        let normal = last.filter(|_| cores.distance < RESOLVED).unwrap_or(cores.normal);
        self.rounded(Closest { normal, ..cores }, other)
    }

    #[inline]
    fn support(&self, direction: DVec3) -> DVec3 {
        match self.solid.core {
            Core::Point => self.pose.position,
            _ => self.pose.point_out(self.solid.support(self.pose.direction_in(direction))),
        }
    }

    fn over_half_space(&self) -> Closest {
        let lowest = self.support(-UP);
        Closest::over(DVec3 { y: 0.0, ..lowest }, UP, lowest.y - self.solid.rounding)
    }

    /// From the result for the cores to the result for the shapes.
    #[inline(always)]
    fn rounded(&self, cores: Closest, other: &Solid<'_>) -> Closest {
        Closest {
            distance: cores.distance - (self.solid.rounding + other.rounding),
            on_a: cores.on_a - cores.normal * self.solid.rounding,
            on_b: cores.on_b + cores.normal * other.rounding,
            ..cores
        }
    }

    /// The cores of a sphere against those of a sphere or a box need no search.
    #[inline]
    fn in_closed_form(&self, other: &Solid<'_>) -> Option<Closest> {
        match (self.solid.core, other.core) {
            (Core::Point, Core::Point) => Some(point_and_block(self.pose.position, DVec3::splat(0.0))),
            (Core::Point, Core::Block(half)) => Some(point_and_block(self.pose.position, half)),
            _ => None,
        }
    }
}

fn point_and_block(point: DVec3, half: DVec3) -> Closest {
    let nearest = point.max(-half).min(half);
    let distance = (point - nearest).length();
    if distance > 0.0 {
        return Closest::over(nearest, (point - nearest) / distance, distance);
    }
    let heights = point.abs() - half;
    let axis = [0, 2].into_iter().fold(1, |best, axis| if heights[axis] > heights[best] { axis } else { best });
    let mut normal = DVec3::splat(0.0);
    normal[axis] = if point[axis] < 0.0 { -1.0 } else { 1.0 };
    Closest::over(point - normal * heights[axis], normal, heights[axis])
}
