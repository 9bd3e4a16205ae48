//! Contact manifolds between two shapes.
//!
//! Nothing here remembers anything or sees a world position: a manifold is a function of two shapes, their relative
//! pose and a margin. Of the two, the larger is the *base* and the other the *guest*. The work is done in the base's
//! orientation, with the origin moved to the guest in `f64`, so that precision does not depend on the base's size.
//!
//! Any two convex solids meet through [`general`]. Pairs of spheres, capsules, boxes and hulls have faster routines.

mod clip;
mod club;
mod cuboids;
mod drum;
mod facet;
mod general;
mod manifold;
mod patches;
mod polytopes;
mod round;
mod round_on_polytope;
mod segment;
mod solid;
#[cfg(test)]
mod tests;

use clip::Clipper;
use general::Features;
pub(crate) use manifold::{MAX_POINTS, Manifold, Point};
use patches::{Guest, Patches};
use polytopes::Moved;
use round::Round;
pub(crate) use segment::Segment;
use solid::Solid;

use crate::geometry::{Block, Geometry, Plane};
use crate::lanes::native;
use crate::math::{DVec3, Matrix, Quat, Vec3};
use crate::proximity::Placed;

/// The buffers that finding manifolds needs.
#[derive(Default)]
pub(crate) struct Workspace {
    manifolds: Vec<Manifold>,
    moved: Moved,
    features: Features,
    patches: Patches,
}

impl Workspace {
    /// The manifolds of two shapes that are within `margin`: one if both are convex, or one for each patch of a
    /// surface. Normals point from `b` to `a`, and points lie on `a`. Surfaces and planes do not touch each other.
    #[inline(always)]
    pub fn collide(&mut self, a: &Placed<'_>, b: &Placed<'_>, margin: f32) -> &mut [Manifold] {
        self.manifolds.clear();
        let (offset, range) = ((a.position - b.position).narrow(), a.reach + b.reach + margin);
        if offset.length_squared() > range * range {
            return &mut [];
        }
        native!(self.collide_near(a, b, margin));
        &mut self.manifolds
    }

    #[inline(always)]
    fn collide_near(&mut self, a: &Placed<'_>, b: &Placed<'_>, margin: f32) {
        let swapped = match (Round::of(a.geometry), Round::of(b.geometry)) {
            (Some(round_a), Some(round_b)) => {
                let round_a = round_a.placed(a.position.narrow(), a.rotation);
                let round_b = round_b.placed(b.position.narrow(), b.rotation);
                return keep(round::collide(&round_a, &round_b, margin), &mut self.manifolds);
            }
            (Some(_), None) => false,
            (None, Some(_)) => true,
            (None, None) => b.geometry.as_convex().is_some() && (a.reach > b.reach || a.geometry.as_convex().is_none()),
        };
        let (guest, base) = if swapped { (b, a) } else { (a, b) };
        // Most scenery is not turned at all.
        let turned = Some(base.rotation).filter(|&rotation| rotation != Quat::IDENTITY);
        let (place, rotation) = (guest.position - base.position, guest.rotation);
        let pose = turned.map_or((place, rotation), |base| (base.widen().inverse() * place, base.inverse() * rotation));
        self.collide_in_base(guest, base, pose, margin);
        for manifold in &mut self.manifolds {
            if swapped {
                manifold.flip();
            }
            manifold.transform(guest.position.narrow(), turned);
        }
    }

    /// Leaves manifolds in the base's orientation, with points relative to the guest's origin.
    #[inline(always)]
    fn collide_in_base(
        &mut self,
        guest: &Placed<'_>,
        base: &Placed<'_>,
        (place, rotation): (DVec3, Quat),
        margin: f32,
    ) {
        let Self { manifolds, moved, features, patches } = self;
        if let (Geometry::Cuboid(small), Geometry::Cuboid(large)) = (guest.geometry, base.geometry) {
            let ((min, max), axes) = (cuboids::around(large.half, place), Matrix::from_rotation(rotation));
            return keep(cuboids::collide(small.half, axes, min, max, margin, &mut features.clipper), manifolds);
        }
        // Moving the guest is cheaper than moving a hull, and hulls are seldom large.
        let origin = if matches!(base.geometry, Geometry::Hull(_)) { place.narrow() } else { Vec3::ZERO };
        let Some(solid) = Solid::new(guest.geometry, origin, rotation, moved) else { return };
        let found = match base.geometry {
            Geometry::Cuboid(cuboid) => match (&solid, cuboids::around(cuboid.half, place)) {
                (Solid::Round(round), (min, max)) => round_on_polytope::collide_block(round, min, max, margin),
                (_, (min, max)) => solid.collide(&Solid::Polytope(Block::new(min, max).polytope()), margin, features),
            },
            Geometry::Hull(hull) => {
                solid.collide(&Solid::Polytope(hull.polytope()), margin, features).map(|found| found.moved(-origin))
            }
            Geometry::HalfSpace => {
                features.on_plane(&*solid, &Plane { normal: Vec3::Y, offset: -place.y as f32 }, [], margin)
            }
            other => match other.as_surface() {
                Some(surface) => {
                    let guest = Guest::new(solid, guest, margin);
                    return native!(patches.collide(&guest, surface, place, features, manifolds));
                }
                None => Solid::curved(other, (-place).narrow(), Quat::IDENTITY)
                    .and_then(|base| solid.collide(&base, margin, features)),
            },
        };
        keep(found, manifolds);
    }
}

#[inline(always)]
fn keep(found: Option<Manifold>, manifolds: &mut Vec<Manifold>) {
    if let Some(manifold) = found {
        manifolds.push(manifold);
    }
}
