//! Lines that show shapes, for debug drawing.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::{Polytope, Surface};
use crate::math::{Vec3, sin_cos};

const RING_SEGMENTS: u8 = 24;
const CAP_SEGMENTS: u8 = 12;

pub(super) fn polytope(polytope: Polytope<'_>, line: &mut dyn FnMut(Vec3, Vec3)) {
    for edge in polytope.edges {
        let [from, to] = edge.vertices.map(|vertex| polytope.vertices[usize::from(vertex)]);
        line(from, to);
    }
}

/// An edge between two triangles is drawn by the one that runs it towards greater coordinates.
pub(super) fn surface(surface: &dyn Surface, line: &mut dyn FnMut(Vec3, Vec3)) {
    surface.triangles_in(&surface.bounds(), &mut |triangle| {
        let corners = surface.corners(triangle);
        for edge in 0..3 {
            let (from, to) = (corners[edge], corners[(edge + 1) % 3]);
            if from.to_array() < to.to_array() || surface.wing(triangle, edge).is_none() {
                line(from, to);
            }
        }
    });
}

/// The hull of two balls on the y axis, each given as its radius and the height of its centre. `latitude` is where
/// the side leaves them, in radians.
pub(super) fn balls(bottom: (f32, f32), top: (f32, f32), latitude: f32, line: &mut dyn FnMut(Vec3, Vec3)) {
    let at = |(radius, height): (f32, f32), latitude: f32| {
        let (sine, cosine) = sin_cos(latitude);
        (radius * cosine, height + radius * sine)
    };
    let arc = |ball, from: f32, to: f32| {
        (0..=CAP_SEGMENTS).map(move |step| at(ball, from + (to - from) * f32::from(step) / f32::from(CAP_SEGMENTS)))
    };
    meridians(arc(bottom, -FRAC_PI_2, latitude).chain(arc(top, latitude, FRAC_PI_2)), line);
    ring(at(bottom, latitude), line);
    if top != bottom {
        ring(at(top, latitude), line);
    }
}

/// Four copies, a quarter turn apart about y, of a path of radii and heights.
pub(super) fn meridians(mut profile: impl Iterator<Item = (f32, f32)>, line: &mut dyn FnMut(Vec3, Vec3)) {
    let Some(mut from) = profile.next() else { return };
    for to in profile {
        for outward in [Vec3::X, Vec3::Z, -Vec3::X, -Vec3::Z].into_iter().filter(|_| from != to) {
            line(outward * from.0 + Vec3::Y * from.1, outward * to.0 + Vec3::Y * to.1);
        }
        from = to;
    }
}

/// A circle about the y axis.
pub(super) fn ring((radius, height): (f32, f32), line: &mut dyn FnMut(Vec3, Vec3)) {
    let at = |step: u8| {
        let (sine, cosine) = sin_cos(TAU * f32::from(step % RING_SEGMENTS) / f32::from(RING_SEGMENTS));
        Vec3::new(radius * cosine, height, radius * sine)
    };
    if radius > 0.0 {
        (0..RING_SEGMENTS).for_each(|step| line(at(step), at(step + 1)));
    }
}
