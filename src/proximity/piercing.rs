//! A triangle whose corners move each its own way, against the inside of a convex shape that stands still.

use super::base::Piece;
use super::placed::Pose;
use super::solid::Solid;
use super::{Closest, Guest};
use crate::geometry::Geometry;
use crate::math::{DVec3, Real};

/// Of conservative advancement. A triangle that is still closing in after these has met the core.
const ROUNDS: usize = 16;
/// As shares of the inner radius: how near a triangle may come to a core, and how near makes that core useless.
const CLEARANCE: f64 = 0.2;
const TOO_NEAR: f64 = 0.02;

/// The part of a shape that no triangle may reach, in the shape's frame. That is all but its skin or, for a triangle
/// that is already deeper than that, its centroid. So a triangle is always pushed out on the side that it came from.
pub(crate) struct Heart<'a> {
    cores: [Guest<'a>; 2],
    inner_radius: f64,
}

impl<'a> Heart<'a> {
    /// `None` unless the shape is convex and bounded.
    pub fn new(geometry: &'a Geometry) -> Option<Self> {
        let (solid, centroid) = (Solid::shrunk(geometry, f32::MAX)?.0, Guest::point(geometry.centroid().widen()));
        let pose = Pose { position: DVec3::splat(0.0), ..centroid.pose };
        Some(Self { cores: [Guest { solid, pose }, centroid], inner_radius: geometry.inner_radius().into() })
    }

    /// The corners of a box outside which nothing meets it.
    pub fn bounds(&self) -> [DVec3; 2] {
        let ([min, max], margin) = (self.cores[0].bounds(), DVec3::splat(CLEARANCE * self.inner_radius));
        [min - margin, max + margin]
    }

    /// The share of their moves after which a triangle's corners bring it too near. The normal points into the shape.
    pub fn pierced_by(&self, corners: [DVec3; 3], moves: [DVec3; 3]) -> Option<(f64, Closest)> {
        let at = |share: f64| [0, 1, 2].map(|corner| corners[corner] + moves[corner] * share);
        let measure = |core: &Guest<'_>, share: f64, last| core.gap(&Piece::triangle(at(share)), last);
        let mut starts = self.cores.iter().map(|core| (core, measure(core, 0.0, None)));
        let first = starts.next().filter(|(_, gap)| gap.distance > TOO_NEAR * self.inner_radius);
        let (core, mut gap) = first.or_else(|| starts.next().filter(|(_, gap)| gap.distance > 0.0))?;
        let (clearance, mut share) = (gap.distance.lesser(CLEARANCE * self.inner_radius), 0.0);
        // The share of the clearance that is kept. A steady load must not wear it away in a few ticks.
        let keep = if clearance < TOO_NEAR * self.inner_radius { 0.995 } else { 0.8 };
        for _ in 0..ROUNDS {
            // No point of the triangle passes a plane before one of its corners does.
            let (limit, places) = (core.bottom(gap.normal) - keep * clearance, at(share));
            share += (0..3).fold(f64::INFINITY, |soonest, corner| {
                let (room, closing) = (limit - gap.normal.dot(places[corner]), gap.normal.dot(moves[corner]));
                if closing > 0.0 { (room.greater(0.0) / closing).lesser(soonest) } else { soonest }
            });
            if share >= 1.0 {
                return None;
            }
            gap = measure(core, share, Some(gap.normal));
            if gap.distance < 0.5 * (1.0 + keep) * clearance {
                break;
            }
        }
        Some((share, gap))
    }
}
