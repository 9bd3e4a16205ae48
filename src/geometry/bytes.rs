//! One shape as a file: a header, the stored shape, a mesh's tree, and a checksum.
//!
//! The tree is used only by the simulation version that wrote it. Any other builds it again.

use super::bvh::Links;
use super::stored::StoredSurface;
use super::{Geometry, Shape, StoredShape, scaled};
use crate::SIMULATION_VERSION;
use crate::envelope::{Envelope, Opened};
use crate::error::Error;
use crate::math::Vec3;

const SHAPE: Envelope = Envelope { what: "shape", magic: b"SSTPSHAP", format_version: 1 };

impl Shape {
    /// The shape as bytes. A mesh keeps its tree, so that it loads faster than it was built.
    ///
    /// ```
    /// use samestep::Shape;
    ///
    /// let ramp = Shape::mesh([[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [4.0, 1.0, 0.0]], [[0, 1, 2]])?;
    /// let loaded = Shape::from_bytes(&ramp.to_bytes())?;
    /// assert_eq!(loaded.to_bytes(), ramp.to_bytes());
    /// # Ok::<(), samestep::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let tree = if let (Geometry::Mesh(mesh), _) = self.unscaled() { Some(mesh.tree()) } else { None };
        SHAPE.wrap(&(self.stored(), tree))
    }

    /// The shape that [`Self::to_bytes`] saved. No bytes can make it panic, or give a shape that would.
    ///
    /// # Errors
    ///
    /// [`Error::Foreign`], [`Error::Newer`] or [`Error::Damaged`]; or an error of the shape's constructor,
    /// if the bytes describe one that is outside its limits.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        crate::float_mode::check()?;
        let Opened { simulation_version, content } = SHAPE.open(bytes)?;
        let Ok(((stored, tree), [])) = postcard::take_from_bytes::<(StoredShape, Option<Vec<Links>>)>(content) else {
            return Err(Error::damaged_shape("it does not decode"));
        };
        let Some(tree) = tree.filter(|_| simulation_version == SIMULATION_VERSION) else {
            return Self::from_stored(stored);
        };
        let (surface, scale) = match stored {
            StoredShape::Scaled { scale, surface } => (Some(surface), scale),
            plain => (plain.into_surface(), Vec3::splat(1.0)),
        };
        let Some(StoredSurface::Mesh(mesh)) = surface else {
            return Err(Error::damaged_shape("it has a tree, but is not a mesh"));
        };
        scaled::scale(&mesh.load(Some(&tree))?, scale).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::one_of_each;
    use super::*;
    use crate::math::Random;

    /// Changes the bytes before the checksum, and makes the checksum fit.
    fn forged(shape: &Shape, change: impl FnOnce(&mut [u8])) -> Result<Shape, Error> {
        let mut bytes = shape.to_bytes();
        bytes.truncate(bytes.len() - 32);
        change(&mut bytes);
        Shape::from_bytes(&Envelope::seal(bytes))
    }

    #[test]
    fn every_kind_loads_as_it_was_saved_by_this_simulation_version_or_another() {
        for shape in one_of_each() {
            for loaded in [Shape::from_bytes(&shape.to_bytes()), forged(&shape, |bytes| bytes[12] ^= 0x40)] {
                let loaded = loaded.unwrap();
                assert_eq!((loaded.digest(), loaded.to_bytes()), (shape.digest(), shape.to_bytes()));
            }
        }
    }

    #[test]
    fn a_file_whose_vertices_coincide_gives_the_mesh_that_a_snapshot_would() {
        let corners = [Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::X * 7.0, Vec3::new(1.0, 0.0, 1.0)];
        let (apart, triangles) = (Shape::mesh(corners, [[0, 1, 2], [3, 1, 4]]).unwrap(), [[0, 1, 2], [2, 1, 4]]);
        let loaded = forged(&apart, |bytes| {
            let place = bytes.windows(4).position(|number| number == 7.0_f32.to_le_bytes()).unwrap();
            bytes[place..place + 4].copy_from_slice(&1.0_f32.to_le_bytes());
        });
        assert_eq!(loaded.unwrap().digest(), Shape::mesh(corners, triangles).unwrap().digest());
    }

    #[test]
    fn refusals_name_their_cause() {
        let (shape, bytes) = (Shape::plane(), Shape::plane().to_bytes());
        assert_eq!(Shape::from_bytes(b"").unwrap_err(), Error::Foreign { what: "shape" });
        assert_eq!(Shape::from_bytes(b"SSTPSNAP").unwrap_err(), Error::Foreign { what: "shape" });
        assert_eq!(
            forged(&shape, |bytes| bytes[8] = 2).unwrap_err(),
            Error::Newer { what: "shape", found: 2, supported: 1 }
        );
        for length in 1..bytes.len() {
            assert!(matches!(Shape::from_bytes(&bytes[..length]), Err(Error::Damaged { .. })));
        }
    }

    #[test]
    fn forged_bytes_give_an_error_or_a_shape_that_is_safe_to_use() {
        let mut random = Random::new(7);
        for shape in one_of_each() {
            for _ in 0..1500 {
                let Ok(shape) = forged(&shape, |bytes| bytes[random.index(bytes.len())] ^= 1 << random.index(8)) else {
                    continue;
                };
                assert_eq!(Shape::from_stored(shape.stored()).unwrap().digest(), shape.digest());
                assert!(shape.form().bounds().size().is_finite());
                assert!(shape.form().mass_properties().is_none_or(|solid| solid.mass >= 0.0));
                shape.form().outline(&mut |from, to| assert!(from.is_finite() && to.is_finite()));
                let Some(surface) = shape.form().as_surface() else { continue };
                surface.triangles_in(&surface.bounds(), &mut |triangle| {
                    assert!((0..3).all(|corner| surface.all_neighbours(triangle, corner, &Vec3::is_finite)));
                });
            }
        }
    }
}
