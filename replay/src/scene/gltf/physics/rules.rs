//! Turns a joint's limits and drives into the engine's joints: nearly always one, of the plainest kind that fits.
//!
//! An axis of the engine's has room for one limit, one spring and one motor. Whatever finds its place taken goes into
//! a further joint between the same frames.

use std::f32::consts::{FRAC_PI_8, PI};

use samestep::joint::{Axis, Ball, ConeTwist, Distance, Fixed, Hinge, JointKind, Limits, SixDof, Slider, Spring};
use samestep::math::{Quat, Vec3};

use super::limits::{self, ABOUT, Drive, Limit};
use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::gltf::Warning;
use crate::scene::gltf::affine::{Affine, Triple};
use crate::scene::gltf::file::File;

/// The engine's cones, in radians.
const NARROWEST_CONE: f32 = 1e-3;
const WIDEST_CONE: f32 = 3.054;
/// So many squares, each turned a little further, make a tube whose corners stand out by 2%.
const SQUARES: u8 = 4;

const TUBE: Warning =
    Warning::RoughLimit("a limit on the distance from a line becomes a tube with 16 sides, or 4 if soft");
const PYRAMID: Warning = Warning::RoughLimit("a limit on the angle about several axes is applied to each alone");
const HOLLOW: Warning = Warning::RoughLimit("the min of this limit on several axes is left out");

type Freedoms = [Axis; 6];

#[derive(Default)]
pub(super) struct Rules {
    pub pieces: Vec<Piece>,
    /// To tell of each node that uses the joint.
    pub warnings: Vec<Warning>,
}

pub(super) struct Piece {
    pub kind: JointKind,
    /// Turns both frames.
    pub turn: Affine,
    /// Moves the first.
    pub offset: Triple,
}

struct Draft {
    /// The first has all the locks.
    layers: Vec<Freedoms>,
    /// Where the locked linear axes are held.
    offset: Triple,
    /// Each with its axis.
    cones: Vec<(usize, ConeTwist)>,
    others: Rules,
}

impl Rules {
    pub fn read(file: &File<'_>, field: Field<'_>) -> Result<Self, Fault> {
        let (limits, drives) = limits::read(file, field)?;
        let mut draft =
            Draft { layers: vec![[Axis::FREE; 6]], offset: [0.0; 3], cones: Vec::new(), others: Self::default() };
        // Locks come first, since they make the other limits simpler.
        let rest = Vec::from_iter(limits.iter().filter(|limit| !draft.lock(limit)));
        for limit in rest {
            match limit.freedoms[..] {
                _ if limit.range.min > limit.range.max => draft.warn(Warning::ReversedLimit),
                [freedom] => draft.limit(freedom, limit.range),
                _ => draft.limit_together(limit),
            }
        }
        drives.iter().for_each(|drive| draft.drive(drive));
        Ok(draft.finish())
    }
}

impl Draft {
    /// Whether the limit is a lock.
    fn lock(&mut self, Limit { freedoms, range }: &Limit) -> bool {
        let is_lock = range.spring.is_none()
            && range.min <= range.max
            && match freedoms[..] {
                [freedom] => range.min == range.max && range.max.is_finite() && (freedom < ABOUT || range.max == 0.0),
                _ => range.max <= 0.0 || (freedoms[0] >= ABOUT && range.max < NARROWEST_CONE),
            };
        if is_lock {
            freedoms.iter().for_each(|&freedom| self.layers[0][freedom] = Axis::LOCKED);
            if let [freedom @ ..ABOUT] = freedoms[..] {
                self.offset[freedom] = range.max.into();
            }
        }
        is_lock
    }

    fn is_held_at_zero(&self, freedom: usize) -> bool {
        self.layers[0][freedom].is_locked && self.offset.get(freedom).is_none_or(|&offset| offset == 0.0)
    }

    /// Changes the first of a freedom's axes that has room. On a locked one, all else is idle.
    fn put(&mut self, freedom: usize, has_room: impl Fn(&Axis) -> bool, change: impl FnOnce(Axis) -> Axis) {
        if self.layers[0][freedom].is_locked {
            return;
        }
        let layer = self.layers.iter().position(|layer| has_room(&layer[freedom])).unwrap_or(self.layers.len());
        self.layers.resize(self.layers.len().max(layer + 1), [Axis::FREE; 6]);
        self.layers[layer][freedom] = change(self.layers[layer][freedom]);
    }

    fn limit(&mut self, freedom: usize, range: Limits) {
        match range.spring {
            _ if !range.min.is_finite() && !range.max.is_finite() => {}
            Some(spring) if range.min == range.max => {
                self.put(freedom, |axis| axis.spring.is_none(), |axis| axis.spring(spring).rest(range.min));
            }
            _ => self.put(freedom, |axis| axis.limits.is_none(), |axis| axis.limits(range)),
        }
    }

    /// A motor's target is kept within its axis's limits, so one that presses on a limit goes elsewhere. A damper
    /// has no target, and stays. So does one that would push a hard limit aside: it holds there as well without pressing.
    fn drive(&mut self, &Drive { freedom, motor }: &Drive) {
        let stays = matches!(
            motor.spring,
            Spring::Acceleration { stiffness: 0.0 | 1e4.., .. } | Spring::Stiffness { stiffness: 0.0, .. }
        );
        let is_beyond = |range: Limits| motor.target.is_some_and(|target| target < range.min || target > range.max);
        let presses = |range: Limits| is_beyond(range) && !(stays && range.spring.is_none());
        self.put(freedom, |axis| axis.motor.is_none() && !axis.limits.is_some_and(presses), |axis| axis.motor(motor));
    }

    fn limit_together(&mut self, Limit { freedoms, range }: &Limit) {
        let is_angular = freedoms[0] >= ABOUT;
        let open = Vec::from_iter(freedoms.iter().copied().filter(|&freedom| !self.is_held_at_zero(freedom)));
        let is_ball = (0..ABOUT).all(|freedom| freedoms.contains(&freedom) || self.is_held_at_zero(freedom));
        let is_hollow = range.min > 0.0;
        if !is_angular && is_ball && (is_hollow || (open.len() > 1 && range.max > 0.0)) {
            return self.distance(*range);
        }
        if is_hollow {
            self.warn(HOLLOW);
        }
        if range.max >= if is_angular { PI } else { f32::INFINITY } {
            return;
        }
        let mut each = *range;
        (each.min, each.max) = if range.max > 0.0 { (-range.max, range.max) } else { (0.0, 0.0) };
        let is_pinned = self.layers[0][..ABOUT] == [Axis::LOCKED; 3];
        match open[..] {
            [first, second] if each.max > 0.0 && !is_angular => self.tube(3 - first - second, each),
            [first, second] if each.max >= NARROWEST_CONE && is_pinned => {
                self.cone(3 - first % ABOUT - second % ABOUT, each)
            }
            _ => {
                if open.len() > 1 && each.max > 0.0 {
                    self.warn(PYRAMID);
                }
                open.into_iter().for_each(|freedom| self.limit(freedom, each));
            }
        }
    }

    fn distance(&mut self, mut range: Limits) {
        let kind = match range.spring {
            None if range.min == range.max => Distance::rod().length(range.max),
            Some(spring) if range.min == range.max => Distance::spring(spring).length(range.max),
            _ => {
                range.min = if range.min > 0.0 { range.min } else { f32::NEG_INFINITY };
                Distance::new(Axis::FREE.limits(range)).length(0.0)
            }
        };
        self.others.pieces.push(Piece { kind: kind.into(), turn: Affine::IDENTITY, offset: [0.0; 3] });
    }

    fn tube(&mut self, axis: usize, range: Limits) {
        self.warn(TUBE);
        let mut kind = SixDof::FREE;
        kind.linear[1..].fill(Axis::FREE.limits(range));
        // Each square of a soft tube would add its own force.
        for square in 0..if range.spring.is_some() { 1 } else { SQUARES } {
            let twist = Quat::from_axis_angle(Vec3::X, f32::from(square) * FRAC_PI_8).to_array().map(f64::from);
            let turn = Affine::x_to(axis) * Affine::rotation(twist);
            self.others.pieces.push(Piece { kind: kind.into(), turn, offset: [0.0; 3] });
        }
    }

    fn cone(&mut self, axis: usize, range: Limits) {
        let angle = if range.max > WIDEST_CONE { WIDEST_CONE } else { range.max };
        if angle < range.max {
            self.warn(Warning::Lowered("the max of a cone", angle));
        }
        let mut cone = ConeTwist::new(angle, angle);
        cone.cone_spring = range.spring;
        self.cones.push((axis, cone));
    }

    fn warn(&mut self, warning: Warning) {
        if !self.others.warnings.contains(&warning) {
            self.others.warnings.push(warning);
        }
    }

    fn finish(self) -> Rules {
        let Self { mut layers, offset, cones, others } = self;
        let mut pieces = Vec::new();
        // A cone holds the anchors together itself, and rules the twist.
        for (axis, mut cone) in cones {
            layers[0][..ABOUT].fill(Axis::FREE);
            cone.twist = std::mem::take(&mut layers[0][ABOUT + axis]);
            pieces.push(Piece { kind: cone.into(), turn: Affine::x_to(axis), offset });
        }
        let is_all_free = pieces.is_empty() && others.pieces.is_empty();
        for layer in layers.into_iter().filter(|layer| is_all_free || *layer != [Axis::FREE; 6]) {
            let (kind, axis) = plainest(layer);
            pieces.push(Piece { kind, turn: Affine::x_to(axis), offset });
        }
        pieces.extend(others.pieces);
        Rules { pieces, ..others }
    }
}

/// With the axis that is to be its x.
fn plainest(freedoms: Freedoms) -> (JointKind, usize) {
    let [x, y, z, angular @ ..] = freedoms;
    match Vec::from_iter((0..6).filter(|&freedom| !freedoms[freedom].is_locked))[..] {
        [] => (Fixed::new().into(), 0),
        [freedom @ ..ABOUT] => (Slider::new(freedoms[freedom]).into(), freedom),
        [freedom] => (Hinge::new(freedoms[freedom]).into(), freedom - ABOUT),
        [ABOUT, _, _] if angular == [Axis::FREE; 3] => (Ball::new().into(), 0),
        _ => {
            let mut kind = SixDof::FREE;
            (kind.linear, kind.angular) = ([x, y, z], angular);
            (kind.into(), 0)
        }
    }
}
