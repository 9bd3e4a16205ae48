//! The first moment at which two moving shapes touch, by conservative advancement (Mirtich).
//!
//! Each round finds the plane that separates the two, and goes on for as long as that plane is sure to. So no impact
//! is missed; if the rounds run out, one is reported early.

use super::Sweep;
use super::base::{Base, Piece, Triangles, front};
use super::passage::Passage;
use super::solid::Solid;
use crate::math::{DVec3, Real, Vec3};
use crate::tolerances::{IMPACT_GAP, IMPACT_GAP_SHARE};

/// Two shapes that tumble past each other at the limit of angular speed take a few dozen.
const MAX_ROUNDS: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Impact {
    /// Of the sweep, at which the shapes are about to touch.
    pub fraction: f32,
    /// From `b` to `a`, in the world's orientation.
    pub normal: Vec3,
}

/// When a convex shape `a` first touches `b`, once each convex shape has lost a skin of up to `shrink` metres.
///
/// The skin is what lets shapes slide and roll on each other without an impact. A piece that overlaps at the start
/// even so is ignored, and so is a triangle that `a`'s centroid starts behind. The result leaves a gap, so that a
/// sweep that starts from it finds the same obstacle.
pub(crate) fn time_of_impact(a: &Sweep<'_>, b: &Sweep<'_>, shrink: f32) -> Option<Impact> {
    let (solid, skin) = Solid::shrunk(a.shape.geometry, shrink)?;
    if let Some((other, other_skin)) = Solid::shrunk(b.shape.geometry, shrink) {
        let gap = gap_for(skin + other_skin);
        // A plane that the smaller shape carried would sweep through the larger as soon as it turned.
        return if a.shape.reach <= b.shape.reach {
            with_piece(&Passage::new(solid, a, b), &Piece::Solid(other), gap, 1.0)
        } else {
            let impact = with_piece(&Passage::new(other, b, a), &Piece::Solid(solid), gap, 1.0)?;
            Some(Impact { normal: -impact.normal, ..impact })
        };
    }
    let (passage, gap) = (Passage::new(solid, a, b), gap_for(skin));
    match Base::new(b.shape.geometry) {
        Base::Piece(piece) => with_piece(&passage, &piece, gap, 1.0),
        Base::Triangles(triangles) => {
            let centroid = passage.at(0.0).pose.point_out(a.shape.geometry.centroid().widen());
            with_triangles(&passage, centroid, &triangles, gap)
        }
        Base::Empty => None,
    }
}

/// The gap to stop at. It is well under the skin, or shapes that merely rest on each other would be at it.
fn gap_for(skin: f64) -> f64 {
    (IMPACT_GAP_SHARE * skin).within(*IMPACT_GAP.start(), *IMPACT_GAP.end())
}

/// An impact after `latest` may be left out.
fn with_piece(passage: &Passage<'_>, piece: &Piece<'_>, gap: f64, latest: f32) -> Option<Impact> {
    let mut near = passage.at(0.0).gap(piece, None);
    if near.distance <= 0.0 {
        return None;
    }
    let (gap, mut fraction) = (gap.lesser(0.5 * near.distance), 0.0);
    for _ in 0..MAX_ROUNDS {
        let reached = passage.stays_over(near.normal, piece.height(near.normal) + gap, fraction)?;
        if rounded_down(reached) > latest {
            return None;
        }
        near = passage.at(reached).gap(piece, Some(near.normal));
        let is_stuck = reached == fraction;
        fraction = reached;
        if is_stuck || near.distance <= 1.25 * gap {
            break;
        }
    }
    Some(Impact { fraction: rounded_down(fraction), normal: passage.direction_out(near.normal, fraction).narrow() })
}

fn with_triangles(passage: &Passage<'_>, centroid: DVec3, triangles: &Triangles<'_>, gap: f64) -> Option<Impact> {
    let [middle, travel, half] = passage.corridor();
    let (mut first, mut best) = ((1.0, u32::MAX), None);
    triangles.along([middle, travel, half + DVec3::splat(2.0 * gap)], 1.0, |triangle, corners| {
        let normal = front(corners).normalize_or_zero();
        let height = normal.dot(corners[0]);
        if normal.dot(centroid) > height
            && passage.stays_over(normal, height + gap, 0.0).is_some()
            && let Some(impact) = with_piece(passage, &Piece::triangle(corners), gap, first.0)
            && (impact.fraction, triangle) < first
        {
            (first, best) = ((impact.fraction, triangle), Some(impact));
        }
        first.0.next_up().into()
    });
    best
}

fn rounded_down(fraction: f64) -> f32 {
    let nearest = fraction as f32;
    if f64::from(nearest) > fraction { nearest.next_down() } else { nearest }
}
