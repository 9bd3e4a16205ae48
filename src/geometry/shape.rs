//! The public face of geometry. A `Shape` that exists is within the limits.

use std::sync::Arc;

use super::{
    Aabb, Capsule, Cone, Cuboid, Form, Geometry, Heightfield, HeightfieldEdit, Hull, Mesh, Sphere, StoredShape,
    TaperedCapsule, TriangleTag, scaled,
};
use crate::error::Error;
use crate::math::Vec3;
use crate::{Digest, float_mode};

/// The form of a collider, in metres. It never changes, and clones share their data.
///
/// Each constructor gives [`Error::FloatMode`] on a thread whose floating-point mode has been changed.
///
/// ```
/// use samestep::Shape;
///
/// let ball = Shape::sphere(0.11)?;
/// let error = Shape::sphere(-0.11).unwrap_err();
/// assert_eq!(error.to_string(), "sphere radius is -0.11, but must be from 0.0005 to 100000");
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shape(pub(super) Geometry);

impl Shape {
    /// A ball about the origin.
    ///
    /// ```
    /// let football = samestep::Shape::sphere(0.11)?;
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] unless the radius is from 0.5 mm to 100 km.
    pub fn sphere(radius: f32) -> Result<Self, Error> {
        float_mode::check()?;
        Ok(Self(Geometry::Sphere(Sphere::new(radius)?)))
    }

    /// A box about the origin, from the full lengths of its edges.
    ///
    /// ```
    /// let door = samestep::Shape::cuboid([0.9, 2.0, 0.04])?;
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] unless each length is from 1 mm to 100 km.
    pub fn cuboid(size: impl Into<Vec3>) -> Result<Self, Error> {
        float_mode::check()?;
        Ok(Self(Geometry::Cuboid(Cuboid::new(size.into())?)))
    }

    /// A capsule about the origin, along y. The height includes both caps.
    ///
    /// ```
    /// let person = samestep::Shape::capsule(0.3, 1.8)?;
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] unless the radius is from 0.5 mm, and the height from 1 mm, to 100 km.
    /// [`Error::ShortCapsule`] if the height is less than twice the radius.
    pub fn capsule(radius: f32, height: f32) -> Result<Self, Error> {
        float_mode::check()?;
        Ok(Self(Geometry::Capsule(Capsule::new(radius, height)?)))
    }

    /// A capsule along y whose ends have different radii. The height includes both caps, and is centred on the origin.
    ///
    /// ```
    /// let thigh = samestep::Shape::tapered_capsule(0.06, 0.09, 0.5)?;
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Self::capsule`], for each radius.
    pub fn tapered_capsule(bottom_radius: f32, top_radius: f32, height: f32) -> Result<Self, Error> {
        float_mode::check()?;
        TaperedCapsule::or_capsule(bottom_radius, top_radius, height).map(Self)
    }

    /// A truly round cylinder about the origin, along y.
    ///
    /// ```
    /// let drum = samestep::Shape::cylinder(0.29, 0.88)?;
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] unless the radius is from 0.5 mm, and the height from 1 mm, to 100 km.
    pub fn cylinder(radius: f32, height: f32) -> Result<Self, Error> {
        Self::tapered_cylinder(radius, radius, height)
    }

    /// A cone along y, with its base half its height under the origin and its tip as far above.
    ///
    /// ```
    /// let marker = samestep::Shape::cone(0.15, 0.5)?;
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Self::cylinder`].
    pub fn cone(radius: f32, height: f32) -> Result<Self, Error> {
        Self::tapered_cylinder(radius, 0.0, height)
    }

    /// A cylinder whose ends have different radii.
    ///
    /// ```
    /// let bucket = samestep::Shape::tapered_cylinder(0.1, 0.15, 0.3)?;
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Self::cylinder`], except that the smaller radius may be as little as zero.
    pub fn tapered_cylinder(bottom_radius: f32, top_radius: f32, height: f32) -> Result<Self, Error> {
        float_mode::check()?;
        Ok(Self(Geometry::Cone(Cone::new(bottom_radius, top_radius, height)?)))
    }

    /// Endless ground: all that is under y = 0 is solid. It has no mass.
    ///
    /// ```
    /// let ground = samestep::Shape::plane();
    /// ```
    pub fn plane() -> Self {
        Self(Geometry::HalfSpace)
    }

    /// The shape that touches nothing and weighs nothing.
    ///
    /// ```
    /// let placeholder = samestep::Shape::empty();
    /// ```
    pub fn empty() -> Self {
        Self(Geometry::Empty)
    }

    /// The convex hull of the points, in their own frame. They may repeat, line up or lie inside.
    ///
    /// Bumps under about 0.25 mm are taken for rounding errors and smoothed into flat faces; the figure is smaller
    /// for a hull under 32 mm thick, and larger beyond 1 km from the origin. A hull has at most 256 vertices, each one
    /// of the given points. They are chosen furthest first, so a hull that needs more lies slightly inside the true
    /// one.
    ///
    /// ```
    /// let base = [[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [1.0, 0.0, 1.0], [-1.0, 0.0, 1.0]];
    /// let pyramid = samestep::Shape::hull(base.into_iter().chain([[0.0, 1.5, 0.0]]))?;
    /// assert!(samestep::Shape::hull(base).is_err());
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooMany`] for more than 1,000,000 points. [`Error::OutOfRange`] unless each coordinate is within
    /// ±100 km. [`Error::FlatHull`] if the hull is under 0.1 mm thick, measured from one of its faces.
    pub fn hull(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self, Error> {
        float_mode::check()?;
        Ok(Self(Geometry::Hull(Arc::new(Hull::new(points.into_iter().map(Into::into))?))))
    }

    /// A surface of triangles, each counter-clockwise as seen from its front. It has no mass.
    ///
    /// Vertices with identical coordinates are welded, so that triangles join up whether or not they share indices.
    /// Degenerate triangles are left out and listed in [`Self::dropped_triangles`].
    ///
    /// ```
    /// let corners = [[-5.0, 0.0, -5.0], [-5.0, 0.0, 5.0], [5.0, 0.0, 5.0], [5.0, 0.0, -5.0]];
    /// let floor = samestep::Shape::mesh(corners, [[0, 1, 2], [0, 2, 3]])?;
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooMany`] for more than 16,000,000 vertices or triangles. [`Error::OutOfRange`] unless each coordinate
    /// is within ±100 km. [`Error::IndexOutOfRange`] if a triangle names a missing vertex. [`Error::EmptyMesh`] if no
    /// triangle is left.
    pub fn mesh(
        vertices: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self, Error> {
        float_mode::check()?;
        Ok(Self(Geometry::Mesh(Arc::new(Mesh::new(vertices.into_iter().map(Into::into), triangles)?))))
    }

    /// Terrain from a grid of heights, given row by row. It faces up, and has no mass.
    ///
    /// The sample of a column and a row lies at `x = column · cell` and `z = row · cell`. Each cell is two triangles,
    /// which meet along the diagonal from its corner of greatest x to that of greatest z.
    ///
    /// ```
    /// let mound = samestep::Shape::heightfield(2.0, 3, [0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0])?;
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] unless there are from 2 to 16,385 columns and at least 2 rows, a cell is at least 1 mm
    /// wide, each side is at most 100 km long, and each height is within ±100 km. [`Error::TooMany`] for more than
    /// 16,385 rows. [`Error::RaggedRows`] if the last row is not full.
    pub fn heightfield(cell: f32, columns: u32, heights: impl IntoIterator<Item = f32>) -> Result<Self, Error> {
        float_mode::check()?;
        Ok(Self(Geometry::Heightfield(Arc::new(Heightfield::new(cell, columns, heights)?))))
    }

    /// This heightfield after an edit. The two share every tile of 16 × 16 cells that the edit does not touch.
    ///
    /// The heights of a scaled field are given as they are before scaling. [`HeightfieldEdit`] has an example.
    ///
    /// # Errors
    ///
    /// [`Error::WrongShape`] unless this is a heightfield. [`Error::RaggedRows`] if a list's last row is not full.
    /// [`Error::EditOutsideField`] if a list runs off the field. [`Error::OutOfRange`] unless each height is within
    /// ±100 km.
    pub fn edited(&self, edit: &HeightfieldEdit) -> Result<Self, Error> {
        float_mode::check()?;
        let (Geometry::Heightfield(field), scale) = self.unscaled() else {
            return Err(Error::WrongShape { action: "edited", needs: "heightfield" });
        };
        Self(Geometry::Heightfield(Arc::new(field.edited(edit)?))).scaled(scale)
    }

    /// A box round the old and the new surface of the cells that an accepted edit changes.
    pub(crate) fn edit_bounds(&self, edit: &HeightfieldEdit) -> Aabb {
        match self.unscaled() {
            (Geometry::Heightfield(field), scale) => field.edit_bounds(edit).scaled(scale),
            _ => self.form().bounds(),
        }
    }

    /// A copy of this mesh with a tag for each triangle, in the order in which they were given, dropped ones included.
    ///
    /// ```
    /// use samestep::{Shape, TriangleTag};
    ///
    /// let corners = [[-5.0, 0.0, -5.0], [-5.0, 0.0, 5.0], [5.0, 0.0, 5.0], [5.0, 0.0, -5.0]];
    /// let (grass, ice) = (TriangleTag::default(), TriangleTag { material: 1, user_data: 7 });
    /// let floor = Shape::mesh(corners, [[0, 1, 2], [0, 2, 3]])?.tagged([grass, ice])?;
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::WrongShape`] unless this is a mesh: a heightfield takes its tags from an edit. [`Error::TagCount`]
    /// unless there are as many tags as triangles.
    pub fn tagged(&self, tags: impl IntoIterator<Item = TriangleTag>) -> Result<Self, Error> {
        float_mode::check()?;
        let (Geometry::Mesh(mesh), scale) = self.unscaled() else {
            return Err(Error::WrongShape { action: "tagged", needs: "mesh" });
        };
        Self(Geometry::Mesh(Arc::new(mesh.tagged(tags)?))).scaled(scale)
    }

    /// This shape, stretched from its origin along each axis. A negative scale mirrors it.
    ///
    /// A mesh or heightfield shares its data with the original, and its triangles keep facing outward.
    ///
    /// ```
    /// let left_wing = samestep::Shape::hull([[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 0.2, 0.0], [0.0, 0.0, 1.0]])?;
    /// let right_wing = left_wing.scaled([-1.0, 1.0, 1.0])?;
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] unless the size of each scale is from 0.001 to 1,000. [`Error::UnsupportedScale`] if a
    /// round shape would not stay round, or a plane would turn over. Those of the shape's own constructor, if the
    /// result is outside its limits.
    pub fn scaled(&self, scale: impl Into<Vec3>) -> Result<Self, Error> {
        float_mode::check()?;
        scaled::scale(&self.0, scale.into()).map(Self)
    }

    pub(super) fn unscaled(&self) -> (&Geometry, Vec3) {
        match &self.0 {
            Geometry::Scaled(scaled) => (&scaled.original, scaled.scale),
            plain => (plain, Vec3::splat(1.0)),
        }
    }

    /// The places in the input of the triangles that [`Self::mesh`] left out, ascending. Other shapes have none.
    ///
    /// A triangle is left out if it is no more than a micrometre high, or too thin for its length to be told from a
    /// line in `f32`. The others keep their places in the input as their names.
    ///
    /// ```
    /// let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]];
    /// let mesh = samestep::Shape::mesh(corners, [[0, 1, 2], [0, 1, 1]])?;
    /// assert_eq!(mesh.dropped_triangles(), [1]);
    /// # Ok::<(), samestep::Error>(())
    /// ```
    pub fn dropped_triangles(&self) -> &[u32] {
        if let (Geometry::Mesh(mesh), _) = self.unscaled() { mesh.dropped() } else { &[] }
    }

    #[inline]
    pub(crate) fn geometry(&self) -> &Geometry {
        &self.0
    }

    #[inline]
    pub(crate) fn form(&self) -> &dyn Form {
        &*self.0
    }

    pub(crate) fn digest(&self) -> Digest {
        self.form().digest()
    }

    pub(crate) fn stored(&self) -> StoredShape {
        self.form().stored()
    }

    pub(crate) fn from_stored(stored: StoredShape) -> Result<Self, Error> {
        stored.load().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::iter::repeat;

    use super::super::testing::one_of_each;
    use super::*;
    use crate::math::Random;

    const CORNER: [Vec3; 4] = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];

    fn assert_survives_storage(shape: &Shape) {
        let bytes = postcard::to_stdvec(&shape.stored()).unwrap();
        let loaded = Shape::from_stored(postcard::from_bytes(&bytes).unwrap()).unwrap();
        assert_eq!((loaded.digest(), loaded.stored()), (shape.digest(), shape.stored()));
        assert_eq!(loaded.form().mass_properties(), shape.form().mass_properties());
    }

    #[test]
    fn shapes_can_be_shared_between_threads() {
        fn shareable(_: impl Send + Sync) {}
        shareable(one_of_each());
    }

    #[test]
    fn each_kind_has_its_own_digest_and_survives_storage() {
        let shapes = one_of_each();
        assert_eq!(shapes.iter().map(Shape::digest).collect::<BTreeSet<_>>().len(), shapes.len());
        shapes.iter().for_each(assert_survives_storage);
    }

    #[test]
    fn capsules_at_the_limits_survive_storage() {
        let mut random = Random::new(1);
        assert_survives_storage(&Shape::capsule(5e-4, 1e-3).unwrap());
        for _ in 0..1000 {
            assert_survives_storage(&Shape::capsule(random.range(5e-4..5e4), 1e5).unwrap());
        }
    }

    #[test]
    fn outlines_and_supports_reach_the_bounds_and_keep_within_the_reach() {
        let mut random = Random::new(2);
        for shape in one_of_each() {
            let Some(solid) = shape.form().as_convex() else { continue };
            let furthest = |unit: Vec3| solid.support(unit * 1e-20) + unit * solid.rounding();
            let bounds =
                Aabb::around([Vec3::X, Vec3::Y, Vec3::Z].iter().flat_map(|&axis| [furthest(axis), furthest(-axis)]));
            assert!((bounds.min - solid.bounds().min).length() + (bounds.max - solid.bounds().max).length() < 1e-6);
            for _ in 0..100 {
                let (unit, from) = (random.point().normalize_or_zero(), random.point());
                assert!((solid.support(unit) - from).length() <= solid.core_reach(from) + 1e-6);
                assert!((furthest(unit) - solid.centroid()).dot(unit) >= solid.inner_radius() - 1e-6);
                solid.outline(&mut |point, _| assert!(point.dot(unit) <= furthest(unit).dot(unit) + 1e-6));
            }
        }
    }

    #[test]
    fn a_scaled_solid_is_the_one_that_its_constructor_makes() {
        let pairs = [
            (Shape::sphere(0.5), [2.0, -2.0, 2.0], Shape::sphere(1.0)),
            (Shape::capsule(0.5, 2.0), [-2.0; 3], Shape::capsule(1.0, 4.0)),
            (Shape::tapered_capsule(0.5, 0.25, 2.0), [-2.0; 3], Shape::tapered_capsule(0.5, 1.0, 4.0)),
            (Shape::cuboid([1.0; 3]), [2.0, -3.0, 4.0], Shape::cuboid([2.0, 3.0, 4.0])),
            (Shape::cone(0.5, 1.0), [2.0, -3.0, -2.0], Shape::tapered_cylinder(0.0, 1.0, 3.0)),
            (Shape::hull(CORNER), [-2.0, 1.0, 1.0], Shape::hull([Vec3::ZERO, Vec3::X * -2.0, Vec3::Y, Vec3::Z])),
        ];
        for (original, scale, expected) in pairs {
            let (scaled, expected) = (original.unwrap().scaled(scale).unwrap(), expected.unwrap());
            assert_eq!(scaled.form().bounds(), expected.form().bounds());
            assert_eq!(scaled.form().mass_properties(), expected.form().mass_properties());
        }
        for shape in [Shape::sphere(1.0), Shape::capsule(1.0, 3.0), Shape::cylinder(1.0, 1.0), Ok(Shape::plane())] {
            assert!(matches!(shape.unwrap().scaled([1.0, -1.0, 2.0]), Err(Error::UnsupportedScale { .. })));
        }
    }

    #[test]
    fn tags_follow_the_input_past_dropped_triangles() {
        let mesh = Shape::mesh(CORNER, [[0, 0, 1], [0, 1, 2], [1, 1, 2], [0, 2, 3]]).unwrap();
        let tags = |count: u32| (0..count).map(|user_data| TriangleTag { material: 1, user_data });
        let tagged = mesh.scaled([2.0; 3]).unwrap().tagged(tags(4)).unwrap();
        let surface = tagged.form().as_surface().unwrap();
        assert_eq!([0, 1].map(|triangle| surface.tag(triangle).user_data), [1, 3]);
        for count in [3, 5] {
            assert_eq!(mesh.tagged(tags(count)).unwrap_err(), Error::TagCount { triangles: 4 });
        }
        assert!(matches!(Shape::plane().tagged([]), Err(Error::WrongShape { .. })));
        assert!(matches!(mesh.edited(&HeightfieldEdit::new(0, 0, 1)), Err(Error::WrongShape { .. })));
    }

    #[test]
    fn sizes_are_accepted_up_to_their_limits_and_no_further() {
        let check = |make: fn(f32) -> Result<Shape, Error>, min: f32, max: f32| {
            assert!(make(min).is_ok() && make(max).is_ok());
            for bad in [min.next_down(), max.next_up(), f32::NAN, f32::INFINITY] {
                assert!(matches!(make(bad), Err(Error::OutOfRange { .. })), "{bad}");
            }
        };
        check(Shape::sphere, 5e-4, 1e5);
        check(|radius| Shape::cylinder(radius, 1.0), 5e-4, 1e5);
        check(|height| Shape::cone(1.0, height), 1e-3, 1e5);
        check(|radius| Shape::tapered_cylinder(1.0, radius, 1.0), 0.0, 1e5);
        check(|height| Shape::tapered_capsule(5e-4, 5e-4, height), 1e-3, 1e5);
        check(|cell| Shape::heightfield(cell, 2, [0.0; 4]), 1e-3, 1e5);
        check(|height| Shape::heightfield(1.0, 2, [height; 4]), -1e5, 1e5);
        check(|x| Shape::mesh(CORNER, [[0, 1, 2]])?.scaled([-x, 1.0, 1.0]), 1e-3, 1e3);
        check(|length| Shape::cuboid([1.0, 1.0, length]), 1e-3, 1e5);
        check(|height| Shape::capsule(5e-4, height), 1e-3, 1e5);
        check(|z| Shape::hull([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::new(0.0, 0.0, z)]), -1e5, 1e5);
        check(|z| Shape::mesh([Vec3::ZERO, Vec3::X, Vec3::new(0.0, 0.0, z)], [[0, 1, 2]]), -1e5, 1e5);
    }

    #[test]
    fn refusals_name_their_cause() {
        assert_eq!(Shape::capsule(0.5, 0.9).unwrap_err(), Error::ShortCapsule { radius: 0.5, height: 0.9 });
        let missing = Error::IndexOutOfRange { triangle: 1, index: 4, vertices: 4 };
        assert_eq!(Shape::mesh(CORNER, [[0, 1, 2], [0, 4, 1]]).unwrap_err(), missing);
        assert_eq!(Shape::mesh(CORNER, []).unwrap_err(), Error::EmptyMesh);
        assert_eq!(Shape::mesh(CORNER, [[0, 0, 1]]).unwrap_err(), Error::EmptyMesh);
    }

    #[test]
    fn endless_input_is_refused() {
        assert!(Shape::hull(CORNER.into_iter().cycle().take(1_000_000)).is_ok());
        assert!(matches!(Shape::hull(repeat(Vec3::X)), Err(Error::TooMany { limit: 1_000_000, .. })));
        assert!(matches!(Shape::mesh(CORNER, repeat([0, 1, 2])), Err(Error::TooMany { limit: 16_000_000, .. })));
    }
}
