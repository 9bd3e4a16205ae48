//! What a query looks with: a point or a convex shape, which moves along a line or stands still.

use super::candidates::Target;
use crate::body::{check_position, check_rotation};
use crate::error::check_range;
use crate::math::{DVec3, Position, Quat, Real, Vec3};
use crate::proximity::{self, Closest, Faces, Guest, Placed};
use crate::{Error, Shape};

/// Longer than any line through the world, in metres. Greater distances are cut to it.
const LONGEST: f64 = 1e7;

/// A ray, a shape cast, an overlap test or a search for closest points. Its numbers are checked when it is used.
///
/// ```
/// use samestep::{Probe, Shape};
///
/// let ball = Shape::sphere(0.5)?;
/// let ray = Probe::ray([0.0, 2.0, 0.0], [1.0, 0.0, 0.0], 100.0);
/// let line_of_sight = Probe::point([0.0, 2.0, 0.0]).to([9.0, 1.0, 4.0]);
/// let cast = Probe::shape(&ball, [0.0, 2.0, 0.0]).along([0.0, -1.0, 0.0], 3.0);
/// let overlap = Probe::shape(&ball, [0.0, 2.0, 0.0]);
/// let closest_point = Probe::point([0.0, 2.0, 0.0]).within(5.0);
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Probe<'a> {
    shape: Option<&'a Shape>,
    position: Position,
    rotation: Quat,
    range: Range,
}

/// What a [`Probe`] was made from, for drawing or recording it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ProbeView<'a> {
    /// Its shape, unless it is a point.
    pub shape: Option<&'a Shape>,
    /// Where it starts.
    pub position: Position,
    /// How its shape is turned.
    pub rotation: Quat,
    /// The way that it moves, of unit length, or zero if it stands still.
    pub direction: Vec3,
    /// How far it moves or looks, in metres.
    pub range: f32,
}

#[derive(Clone, Copy, Debug)]
enum Range {
    Within(f32),
    Along(Vec3, f32),
    To(Position),
}

impl<'a> Probe<'a> {
    /// A ray, which is a [point](Self::point) that moves [along](Self::along) a direction.
    pub fn ray(origin: impl Into<Position>, direction: impl Into<Vec3>, max_distance: f32) -> Self {
        Self::point(origin).along(direction, max_distance)
    }

    /// A point. As it is, it finds the colliders that hold it.
    pub fn point(position: impl Into<Position>) -> Self {
        Self { shape: None, position: position.into(), rotation: Quat::IDENTITY, range: Range::Within(0.0) }
    }

    /// A convex shape. As it is, it finds the colliders that it touches or overlaps.
    pub fn shape(shape: &'a Shape, position: impl Into<Position>) -> Self {
        Self { shape: Some(shape), ..Self::point(position) }
    }

    /// How the shape is turned.
    pub fn rotation(self, rotation: impl Into<Quat>) -> Self {
        Self { rotation: rotation.into(), ..self }
    }

    /// Moves up to `max_distance` metres, which may be infinite, along a direction of any length but zero.
    pub fn along(self, direction: impl Into<Vec3>, max_distance: f32) -> Self {
        Self { range: Range::Along(direction.into(), max_distance), ..self }
    }

    /// Moves in a straight line to `end`. If it is there already, it finds what it overlaps.
    pub fn to(self, end: impl Into<Position>) -> Self {
        Self { range: Range::To(end.into()), ..self }
    }

    /// Stands still, and finds the closest points of colliders up to `max_distance` metres away, which may be infinite.
    pub fn within(self, max_distance: f32) -> Self {
        Self { range: Range::Within(max_distance), ..self }
    }

    /// What it was made from.
    ///
    /// ```
    /// let sight = samestep::Probe::point([0.0, 2.0, 0.0]).to([0.0, 2.0, 8.0]).view();
    /// assert_eq!((sight.direction.z, sight.range), (1.0, 8.0));
    /// ```
    pub fn view(&self) -> ProbeView<'a> {
        let Self { shape, position, rotation, range } = *self;
        let (direction, range) = match range {
            Range::Within(distance) => (Vec3::ZERO, distance),
            Range::Along(direction, distance) => (direction, distance),
            Range::To(end) => (end - position, (end - position).length()),
        };
        ProbeView { shape, position, rotation, direction: direction.normalize_or_zero(), range }
    }

    #[inline]
    pub(super) fn checked(&self) -> Result<CheckedProbe<'a>, Error> {
        let origin = check_position(self.position)?;
        let (direction, limit) = match self.range {
            Range::Within(distance) => (None, check_distance(distance)?),
            Range::Along(direction, distance) => (Some(check_direction(direction)?), check_distance(distance)?),
            Range::To(end) => {
                let offset = check_position(end)?.offset_from(origin);
                let length = offset.length();
                ((length > 0.0).then(|| offset / length), length)
            }
        };
        let convex = |shape: &'a Shape| {
            let placed = Placed::new(shape.geometry(), DVec3::splat(0.0), check_rotation(self.rotation)?);
            Guest::new(&placed).ok_or(Error::ProbeNotConvex)
        };
        Ok(CheckedProbe { origin, shape: self.shape.map(convex).transpose()?, direction, limit })
    }
}

#[inline]
fn check_distance(distance: f32) -> Result<f64, Error> {
    check_range("a probe's distance", distance, 0.0..=f64::INFINITY)?;
    Ok(f64::from(distance).lesser(LONGEST))
}

#[inline]
fn check_direction(direction: Vec3) -> Result<DVec3, Error> {
    let length = direction.widen().length();
    if length > 0.0 && length.is_finite() { Ok(direction.widen() / length) } else { Err(Error::NoDirection) }
}

/// A probe that is within the limits. All that it measures is relative to its origin.
pub(super) struct CheckedProbe<'a> {
    pub origin: Position,
    shape: Option<Guest<'a>>,
    /// Of unit length.
    pub direction: Option<DVec3>,
    /// In metres.
    pub limit: f64,
}

impl CheckedProbe<'_> {
    /// The corners of the probe's box, before it moves.
    #[inline]
    pub fn bounds(&self) -> [DVec3; 2] {
        self.shape.map_or([DVec3::splat(0.0); 2], |shape| shape.bounds())
    }

    /// `limit` only decides whether there is a result, never what it is.
    #[inline]
    pub fn measure(&self, target: Target<'_>, limit: f64, faces: Faces) -> Option<Closest> {
        let here = DVec3::splat(0.0);
        let collider = match target {
            Target::Shape(collider) => collider,
            Target::Soft(soft, origin) => {
                let place = |corner: u32| origin + soft.state.particles.positions[corner as usize].widen();
                let faces =
                    (soft.definition.faces.iter().map(|face| face.map(place)), soft.definition.def.radius.into());
                return proximity::nearest_face(
                    &self.shape.unwrap_or_else(|| Guest::point(here)),
                    self.direction,
                    limit,
                    faces,
                );
            }
        };
        match (&self.shape, self.direction) {
            (None, Some(direction)) => proximity::cast_ray(here, direction, limit, collider, faces),
            (Some(shape), Some(direction)) => proximity::cast(shape, direction, limit, collider, faces),
            (shape, None) => shape.unwrap_or_else(|| Guest::point(here)).closest(collider, limit),
        }
    }
}
