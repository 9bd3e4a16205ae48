//! One wheel of each vehicle in a register, and the bodies that it stands on.

#![allow(unsafe_code, reason = "blocks of one stage share no dynamic body")]

use super::Tread;
use super::row::{Pair, Party, Row, if_alone};
use super::sheet::{Sheet, halves};
use super::suspension::Strut;
use super::tyre::{Grip, Rotor};
use crate::dynamics::solver::bodies::{Bodies, Twist};
use crate::dynamics::solver::end::End;
use crate::lanes::Lanes;
use crate::tolerances::{HEAVIEST_WHEEL_TREAD, TRODDEN_SPEED};
use crate::vehicle::WheelDef;

pub(super) struct Corner<L> {
    /// The part of the chassis's that rests on it, in kg.
    pub mass: L,
    /// The force and the stiffness of its anti-roll bars in this substep.
    pub bars: [L; 2],
    /// The sum of the tick's impulses along the normal, and how far the tread has gone.
    pub load: L,
    pub rolled: L,
    pub strut: Strut<L>,
    pub grip: Grip<L>,
    /// Unless it rests.
    ground: Option<Party<L>>,
    pinned: Option<Pinned<L>>,
}

/// A light body that the wheel presses against the ground.
struct Pinned<L> {
    body: Party<L>,
    row: Row<L>,
    impulse: L,
    /// The most force that it takes.
    limit: L,
}

/// Each unsafe method needs that no other thread writes its bodies meanwhile, nor reads those that it pushes.
impl<L: Lanes> Corner<L> {
    /// Also gives its rotor a speed and a brake. `tread` is that of the first vehicle.
    #[inline(always)]
    pub unsafe fn new(
        (wheel, sheet, tread): (&WheelDef, &Sheet<4>, &Option<Tread>),
        chassis: &Party<L>,
        rotor: &mut Rotor<L>,
        bodies: &Bodies<'_>,
    ) -> Self {
        let zero = rotor.speed.constant(0.0);
        let [(point, mass), (normal, cosine)] = halves(sheet.columns(zero, 0));
        let [(forward, length), (belt, swallowed)] = halves(sheet.columns(zero, 1));
        let [(aside, friction), (down, _)] = halves(sheet.columns(zero, 2));
        let [spring, stop, along, across, press, brake, speed, _] = sheet.columns(zero, 3);
        (rotor.speed, rotor.brake) = (speed, brake);

        let (mut ground, mut pinned) = (None, None);
        if let Some(tread) = if_alone::<L, _>(tread) {
            // SAFETY: passed on from the caller.
            let party = |body| Party::new(zero, &[unsafe { End::new(Some(body), bodies) }]);
            ground = tread.bearer.map(party);
            pinned = tread.pinned.map(|(light, _)| {
                let (body, limit) = (party(light), HEAVIEST_WHEEL_TREAD * bodies.definitions[light.slot as usize].mass);
                Pinned { row: Row::new(&body, &ground, point, down), body, impulse: press, limit: zero.constant(limit) }
            });
        }
        let (forward, spring_row) = (forward.normalize_or_zero(), Row::new(chassis, &ground, point, normal));
        let rows = [
            Row::new(chassis, &ground, point, forward),
            Row::new(chassis, &ground, point + aside, forward.cross(normal)),
        ];
        let strut = Strut::new(spring_row, &wheel.suspension, [mass, length, swallowed, cosine], [spring, stop]);
        let grip = Grip::new(rows, belt, friction, [along, across]);
        Self { mass, bars: [zero; 2], load: zero, rolled: zero, strut, grip, ground, pinned }
    }

    /// The rows of [`super::convoy::Convoy::store_wheel`].
    #[inline(always)]
    pub fn results(&self, rotor: &Rotor<L>) -> Sheet<2> {
        let (Self { strut, grip, .. }, zero) = (self, self.mass.constant(0.0));
        let press = if_alone::<L, _>(&self.pinned).map_or(zero, |pinned| pinned.impulse);
        Sheet::of([
            [strut.compression, self.rolled, self.load, grip.speed, grip.slips[0], grip.slips[1], zero, zero],
            [strut.spring, strut.stop, grip.impulses[0], grip.impulses[1], press, rotor.brake, rotor.speed, zero],
        ])
    }

    /// A velocity, with the ground's. That is read and written for each wheel, since several may stand on one body.
    #[inline(always)]
    pub unsafe fn with_ground(&self, own: Twist<L>, bodies: &Bodies<'_>) -> Pair<L> {
        match if_alone::<L, _>(&self.ground) {
            // SAFETY: passed on from the caller.
            Some(ground) => [own, unsafe { ground.velocity(bodies) }],
            None => [own; 2],
        }
    }

    /// Writes the ground's velocity back, and returns the other.
    #[inline(always)]
    pub unsafe fn part(&self, [own, other]: Pair<L>, bodies: &Bodies<'_>) -> Twist<L> {
        if let Some(ground) = if_alone::<L, _>(&self.ground) {
            // SAFETY: passed on from the caller.
            unsafe { ground.set_velocity(bodies, other) };
        }
        own
    }

    /// Gives the spring the length that it has after the chassis has moved so far.
    #[inline(always)]
    pub unsafe fn follow(&mut self, moved: Twist<L>, bodies: &Bodies<'_>) {
        // SAFETY: passed on from the caller.
        let other = if_alone::<L, _>(&self.ground).map_or(moved, |ground| unsafe { ground.displacement(bodies) });
        self.strut.follow(&[moved, other]);
    }

    /// Presses on a pinned body: as hard as last time, or else for a `substep` as hard as it takes.
    #[inline(always)]
    pub unsafe fn press(&mut self, substep: Option<L>, bodies: &Bodies<'_>) {
        let Some(Pinned { body, row, impulse: last, limit }) = if_alone::<L, _>(&self.pinned) else { return };
        // SAFETY: passed on from the caller.
        let (mut velocities, zero) = (unsafe { self.with_ground(body.velocity(bodies), bodies) }, last.constant(0.0));
        let total = substep.map_or(*last, |substep| {
            let wanted =
                *last + (zero.constant(TRODDEN_SPEED) - row.along(&velocities)) * row.mobility.inverse_or_zero();
            wanted.within(zero, self.strut.load().lesser(*limit * substep))
        });
        row.apply(substep.map_or(total, |_| total - *last), &mut velocities);
        // SAFETY: passed on from the caller.
        unsafe { body.set_velocity(bodies, self.part(velocities, bodies)) };
        self.pinned.iter_mut().for_each(|pinned| pinned.impulse = total);
    }
}
