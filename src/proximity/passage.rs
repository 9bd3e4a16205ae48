//! A guest's motion as a base sees it, and how long it is sure to stay over one of the base's planes.
//!
//! Bounding the speed of a turning shape's points, as plain conservative advancement does, makes a wheel that rolls
//! over a floor take hundreds of steps. This bounds their acceleration instead. If no point's height `h` has
//! `|h''| > M`, then over a stride `T` the lowest of them all stays above its own chord less `M t (T − t) / 2`, so two
//! looks at the lowest point vouch for all that lies between.

use super::solid::Solid;
use super::{Guest, Sweep};
use crate::math::{DVec3, Real, Vec3};

/// Enough for ten turns of a wheel that clears the floor by a twentieth of its radius.
const MAX_STRIDES: usize = 128;

pub(super) struct Passage<'a> {
    solid: Solid<'a>,
    guest: Sweep<'a>,
    base: Sweep<'a>,
    /// The greatest distance from the guest's pivot to its core.
    swing: f64,
    /// Of the guest's pivot against the base's.
    travel: DVec3,
    /// The furthest that the pivots are apart.
    span: f64,
}

impl<'a> Passage<'a> {
    /// `solid` stands for the guest's shape, and is no larger.
    pub fn new(solid: Solid<'a>, guest: &Sweep<'a>, base: &Sweep<'a>) -> Self {
        let (offset, travel) = (guest.centre - base.centre, guest.travel.widen() - base.travel.widen());
        let span = offset.length_squared().greater((offset + travel).length_squared()).root();
        let (guest, base) = (guest.without_idle_spin(), base.without_idle_spin());
        Self { solid, swing: guest.swing(), guest, base, travel, span }
    }

    /// The guest, in the base's frame.
    #[inline]
    pub fn at(&self, fraction: f64) -> Guest<'a> {
        Guest { solid: self.solid, pose: self.base.pose(fraction).pose_in(&self.guest.pose(fraction)) }
    }

    /// A direction of the base's frame, in the world's orientation.
    pub fn direction_out(&self, direction: DVec3, fraction: f64) -> DVec3 {
        self.base.pose(fraction).rotation * direction
    }

    /// The middle, travel and half size of a box that holds the guest throughout, in the base's frame.
    pub fn corridor(&self) -> [DVec3; 3] {
        let pivot =
            |fraction| self.base.pose(fraction).point_in(self.guest.centre + self.guest.travel.widen() * fraction);
        let (start, end) = (pivot(0.0), pivot(1.0));
        if self.guest.turn == Vec3::ZERO && self.base.turn == Vec3::ZERO {
            let [min, max] = self.at(0.0).bounds();
            return [(min + max) * 0.5, end - start, (max - min) * 0.5];
        }
        let turn = self.base.turn.widen().length();
        let bow = (turn * (turn * self.span + 2.0 * self.travel.length()) / 8.0).lesser(2.0 * self.span);
        [start, end - start, DVec3::splat(self.swing + self.solid.rounding + bow)]
    }

    /// From `fraction`, follows the guest until it has used up most of its room over the plane `axis · p = floor`.
    /// It has not crossed the plane by the fraction returned. `None` if it never does.
    pub fn stays_over(&self, axis: DVec3, floor: f64, mut fraction: f64) -> Option<f64> {
        let room_at = |fraction| self.at(fraction).bottom(axis) - floor;
        let (bend, mut room, mut longest) = (self.bend(axis), room_at(fraction), 1.0);
        let little = (0.05 * room).greater(0.0);
        for _ in 0..MAX_STRIDES {
            if room <= little {
                break;
            }
            let left = 1.0 - fraction;
            let stride = (6.0 * room / bend).root().lesser(longest).lesser(left);
            let ahead = room_at(fraction + stride);
            match first_root(room, ahead, 0.5 * bend * stride * stride) {
                None if stride == left => return None,
                None => (fraction, room) = (fraction + stride, ahead),
                Some(share) => {
                    // Halving keeps a corner that dives at the end of the stride from slowing the steps before it.
                    longest = if ahead < 0.0 { 0.5 * stride } else { longest };
                    fraction += share * stride;
                    room = room_at(fraction);
                }
            }
        }
        Some(fraction)
    }

    /// A bound on the second derivative of the height of any point of the guest, along an axis that the base carries.
    fn bend(&self, axis: DVec3) -> f64 {
        if self.guest.turn == Vec3::ZERO && self.base.turn == Vec3::ZERO {
            return 0.0;
        }
        let (axis, guest, base) = (self.direction_out(axis, 0.0), self.guest.turn.widen(), self.base.turn.widen());
        let (tipping, spin) = (base.cross(axis).length(), guest.length());
        let of_axis = base.length() * (self.span + self.swing) + 2.0 * (self.travel.length() + spin * self.swing);
        tipping * of_axis + spin * (guest.cross(axis).length() + spin * tipping) * self.swing
    }
}

/// The first `x` from 0 to 1 at which `start + (end − start) x − sag x (1 − x)` is zero. `start` is positive.
fn first_root(start: f64, end: f64, sag: f64) -> Option<f64> {
    let fall = start - end + sag;
    let square = fall * fall - 4.0 * sag * start;
    (fall > 0.0 && square >= 0.0).then(|| 2.0 * start / (fall + square.root())).filter(|&root| root <= 1.0)
}
