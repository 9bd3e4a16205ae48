//! Contact manifolds between two shapes.
//!
//! Nothing here remembers anything or sees a world position: a manifold is a function of two shapes, their relative
//! pose and a margin. Of the two, the larger is the *base* and the other the *guest*. The work is done in the base's
//! orientation, with the origin moved to the guest in `f64`, so that precision does not depend on the base's size.

mod clip;
mod cuboids;
mod manifold;
mod mesh;
mod polytopes;
mod round;
mod round_on_polytope;
mod segment;
#[cfg(test)]
mod tests;
mod triangle;

use clip::Clipper;
pub(crate) use manifold::{MAX_POINTS, Manifold, Point};
use polytopes::Moved;
use round::Round;
use segment::Segment;

use crate::geometry::{Block, Geometry, Polytope};
use crate::math::{Matrix, Quat, Vec3};
pub(crate) use crate::proximity::Placed;

/// The buffers that finding manifolds needs.
#[derive(Default)]
pub(crate) struct Workspace {
    manifolds: Vec<Manifold>,
    moved: Moved,
    clipper: Clipper,
    patches: mesh::Patches,
}

/// A convex guest in the frame of the work.
#[derive(Clone, Copy)]
enum Guest<'a> {
    Round(Round),
    Polytope(Polytope<'a>),
}

impl Workspace {
    /// The manifolds of two shapes that are within `margin`: one if both are convex, or one for each patch of a mesh.
    /// Normals point from `b` to `a`, and points lie on `a`.
    #[inline]
    pub fn collide(&mut self, a: &Placed<'_>, b: &Placed<'_>, margin: f32) -> &mut [Manifold] {
        self.manifolds.clear();
        let (offset, range) = ((a.position - b.position).narrow(), a.reach + b.reach + margin);
        if offset.length_squared() > range * range {
            return &mut [];
        }
        let rounds = [a, b].map(|shape| Round::of(shape.geometry));
        if let [Some(round_a), Some(round_b)] = rounds {
            let (round_a, round_b) =
                (round_a.placed(a.position.narrow(), a.rotation), round_b.placed(b.position.narrow(), b.rotation));
            self.manifolds.extend(round::collide(&round_a, &round_b, margin));
            return &mut self.manifolds;
        }
        let swapped = match rounds {
            [Some(_), _] => false,
            [_, Some(_)] => true,
            _ => b.geometry.as_convex().is_some() && (a.reach > b.reach || a.geometry.as_convex().is_none()),
        };
        let (guest, base) = if swapped { (b, a) } else { (a, b) };
        self.collide_in_base(guest, base, margin);
        for manifold in &mut self.manifolds {
            if swapped {
                manifold.flip();
            }
            manifold.transform(guest.position.narrow(), base.rotation);
        }
        &mut self.manifolds
    }

    /// Leaves manifolds in the base's orientation, with points relative to the guest's origin.
    fn collide_in_base(&mut self, guest: &Placed<'_>, base: &Placed<'_>, margin: f32) {
        let Self { manifolds, moved, clipper, patches } = self;
        let place = base.rotation.widen().inverse() * (guest.position - base.position);
        let rotation = base.rotation.inverse() * guest.rotation;
        match (guest.geometry, base.geometry) {
            (Geometry::Cuboid(small), Geometry::Cuboid(large)) => {
                let (min, max) = cuboids::around(large.half, place);
                manifolds.extend(cuboids::collide(
                    small.half,
                    Matrix::from_rotation(rotation),
                    min,
                    max,
                    margin,
                    clipper,
                ));
            }
            (_, Geometry::Cuboid(cuboid)) => {
                let (min, max) = cuboids::around(cuboid.half, place);
                manifolds.extend(match Guest::new(guest.geometry, Vec3::ZERO, rotation, moved) {
                    Some(Guest::Round(round)) => round_on_polytope::collide_block(&round, min, max, margin),
                    Some(Guest::Polytope(hull)) => {
                        polytopes::collide(&hull, &Block::new(min, max).polytope(), margin, clipper)
                    }
                    None => None,
                });
            }
            (_, Geometry::Hull(hull)) => {
                // Moving the guest is cheaper than moving a hull, and hulls are seldom large.
                let place = place.narrow();
                manifolds.extend(match Guest::new(guest.geometry, place, rotation, moved) {
                    Some(Guest::Round(round)) => round_on_polytope::collide(&round, &hull.polytope(), margin),
                    Some(Guest::Polytope(other)) => polytopes::collide(&other, &hull.polytope(), margin, clipper),
                    None => None,
                });
                manifolds.iter_mut().for_each(|manifold| manifold.transform(-place, Quat::IDENTITY));
            }
            (_, other) => {
                if let Some(mesh) = other.as_surface()
                    && let Some(guest) = Guest::new(guest.geometry, Vec3::ZERO, rotation, moved)
                {
                    patches.collide(&guest, mesh, place, margin, clipper, manifolds);
                }
            }
        }
    }
}

impl<'a> Guest<'a> {
    #[inline]
    fn new(geometry: &'a Geometry, position: Vec3, rotation: Quat, moved: &'a mut Moved) -> Option<Self> {
        match geometry {
            Geometry::Cuboid(cuboid) => Some(Self::Polytope(moved.cuboid(cuboid.half, position, rotation))),
            Geometry::Hull(hull) => Some(Self::Polytope(moved.polytope(hull.polytope(), position, rotation))),
            _ => Round::of(geometry).map(|round| Self::Round(round.placed(position, rotation))),
        }
    }
}
