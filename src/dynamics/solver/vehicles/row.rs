//! One direction at one point between two bodies.

#![allow(unsafe_code, reason = "blocks of one stage share no dynamic body")]

use super::sheet::Sheet;
use crate::dynamics::solver::bodies::{Bodies, InverseMass, Slots, Twist, join, split};
use crate::dynamics::solver::end::End;
use crate::lanes::{Lanes, MAX_WIDTH};
use crate::math::{Symmetric, Vector};

/// The velocities or the displacements of a row's two bodies.
pub(super) type Pair<L> = [Twist<L>; 2];

/// An awake body in each lane.
pub(super) struct Party<L> {
    slots: Slots,
    is_pushed: bool,
    /// From its centre to the chassis's origin.
    offset: Vector<L>,
    mass: InverseMass<L>,
}

/// An impulse pushes the first body along the direction, and the second against it.
pub(super) struct Row<L> {
    pub direction: Vector<L>,
    first: Side<L>,
    /// Unless that body rests.
    second: Option<Side<L>>,
    /// How much a unit impulse changes the speed.
    pub mobility: L,
}

struct Side<L> {
    arm: Vector<L>,
    /// The body's answer to a unit impulse along the direction.
    response: Twist<L>,
}

/// Only a vehicle that is solved alone stands on awake bodies. Saying so leaves their code out of the wide kernels.
#[inline(always)]
pub(super) fn if_alone<L: Lanes, T>(what: &Option<T>) -> Option<&T> {
    if L::WIDTH == 1 { what.as_ref() } else { None }
}

/// Each unsafe method needs that no other thread writes the bodies meanwhile, nor reads them if they are pushed.
impl<L: Lanes> Party<L> {
    /// They are all awake, and all pushed or none.
    #[inline(always)]
    pub fn new(zero: L, ends: &[End]) -> Self {
        let (slots, sheet) = describe(L::WIDTH, ends);
        let (first, second) = (split(sheet.columns(zero, 0)).0, split(sheet.columns(zero, 1)).0);
        let angular = Symmetric { diagonal: second.linear, mixed: second.angular };
        Self {
            slots,
            is_pushed: ends[0].is_pushed,
            offset: first.linear,
            mass: InverseMass { linear: first.angular, angular },
        }
    }

    #[inline(always)]
    pub unsafe fn velocity(&self, bodies: &Bodies<'_>) -> Twist<L> {
        // SAFETY: passed on from the caller.
        unsafe { bodies.velocities(self.offset.x.constant(0.0), &self.slots) }
    }

    #[inline(always)]
    pub unsafe fn displacement(&self, bodies: &Bodies<'_>) -> Twist<L> {
        // SAFETY: passed on from the caller.
        unsafe { bodies.displacements(self.offset.x.constant(0.0), &self.slots).0 }
    }

    #[inline(always)]
    pub unsafe fn set_velocity(&self, bodies: &Bodies<'_>, velocity: Twist<L>) {
        if self.is_pushed {
            // SAFETY: passed on from the caller.
            unsafe { bodies.set_velocities(self.offset.x.constant(0.0), &self.slots, velocity) }
        }
    }

    #[inline(always)]
    fn side(&self, point: Vector<L>, direction: Vector<L>) -> Side<L> {
        let arm = (self.offset + point).cross(direction);
        Side { arm, response: Twist { linear: direction.times(self.mass.linear), angular: self.mass.angular * arm } }
    }
}

#[inline(never)]
fn describe(width: usize, ends: &[End]) -> (Slots, Sheet<2>) {
    let slot = |lane: usize| ends.get(lane).unwrap_or(&ends[0]).slot.unwrap_or_default();
    let rows = |End { offset, mass, .. }: &End| {
        [join(*offset, 0.0, mass.linear, 0.0), join(mass.angular.diagonal, 0.0, mass.angular.mixed, 0.0)]
    };
    (std::array::from_fn::<_, MAX_WIDTH, _>(slot), Sheet::new(width, ends.iter().map(rows)))
}

impl<L: Lanes> Row<L> {
    /// `point` is from the chassis's origin.
    #[inline(always)]
    pub fn new(first: &Party<L>, second: &Option<Party<L>>, point: Vector<L>, direction: Vector<L>) -> Self {
        let first = first.side(point, direction);
        let mut row = Self { direction, mobility: first.along(direction, &first.response), first, second: None };
        if let Some(second) = if_alone::<L, _>(second) {
            let second = row.second.insert(second.side(point, direction));
            row.mobility = row.mobility + second.along(direction, &second.response);
        }
        row
    }

    /// How fast, or how far, the first body moves along the direction against the second.
    #[inline(always)]
    pub fn along(&self, [a, b]: &Pair<L>) -> L {
        let own = self.first.along(self.direction, a);
        match if_alone::<L, _>(&self.second) {
            Some(second) => own - second.along(self.direction, b),
            None => own,
        }
    }

    #[inline(always)]
    pub fn apply(&self, impulse: L, [a, b]: &mut Pair<L>) {
        a.linear += self.first.response.linear * impulse;
        a.angular += self.first.response.angular * impulse;
        if let Some(second) = if_alone::<L, _>(&self.second) {
            b.linear -= second.response.linear * impulse;
            b.angular -= second.response.angular * impulse;
        }
    }

    /// Brings an impulse that has been applied to a new total.
    #[inline(always)]
    pub fn change(&self, impulse: &mut L, total: L, velocities: &mut Pair<L>) {
        self.apply(total - *impulse, velocities);
        *impulse = total;
    }
}

impl<L: Lanes> Side<L> {
    #[inline(always)]
    fn along(&self, direction: Vector<L>, twist: &Twist<L>) -> L {
        direction.dot(twist.linear) + self.arm.dot(twist.angular)
    }
}
