//! The mass properties of a polyhedron, summed over the tetrahedra from one vertex to every face.
//!
//! For corners `0`, `a`, `b`, `c` and `s = a + b + c`, a tetrahedron of volume `V` has its centroid at `s / 4` and a
//! second moment of `V / 20 (a aᵀ + b bᵀ + c cᵀ + s sᵀ)`.

use crate::geometry::MassProperties;
use crate::geometry::mass::point_inertia;
use crate::math::{DVec3, Symmetric};

/// At unit density. `None` unless the volume is positive.
pub(super) fn integrate(vertices: &[DVec3], outlines: &[&[u16]]) -> Option<MassProperties> {
    // About the frame's origin, a hull far from it would lose its inertia to cancellation.
    let apex = *vertices.first()?;
    let (mut mass, mut moment, mut inertia) = (0.0, DVec3::splat(0.0), Symmetric::default());
    for outline in outlines {
        for pair in outline[1..].windows(2) {
            let [a, b, c] = [outline[0], pair[0], pair[1]].map(|vertex| vertices[usize::from(vertex)] - apex);
            let (volume, sum) = (a.dot(b.cross(c)) / 6.0, a + b + c);
            let spread = point_inertia(a) + point_inertia(b) + point_inertia(c) + point_inertia(sum);
            mass += volume;
            moment += sum * (volume / 4.0);
            inertia = inertia + spread.scaled(volume / 20.0);
        }
    }
    (mass > 0.0).then(|| {
        let centre = moment / mass;
        MassProperties { mass, centre: apex + centre, inertia: inertia + point_inertia(centre).scaled(-mass) }
    })
}
