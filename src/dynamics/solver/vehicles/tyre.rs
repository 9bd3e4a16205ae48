//! A tyre's grip along and across its wheel, solved in one block with the rotor's spin and its brake.
//!
//! Up to its peak a curve makes the tyre *give*: `slip speed = −give · λ`. That is implicit, so it is stable at any
//! stiffness, and it vanishes with the speed, so a parked tyre holds like a contact. Past its peak a curve limits `λ`.
//!
//! A rotor is tens of times lighter than its load. Solving brake and tyre by turns would let a braked vehicle creep.

use super::row::{Pair, Row};
use crate::math::{Real, quick};
use crate::tolerances::{ANTI_LOCK_SHARE, CRAWL_SPEED};
use crate::vehicle::{Footprint, Tyre, WheelImpulses};

/// A curve that starts from nothing is read no nearer to its start than this.
const LEAST_SLIP: f32 = 1e-4;
/// Of Newton's method for the impulse on the limit, whose function is nearly straight.
const ROUNDS: usize = 2;

/// A wheel or a track.
#[derive(Clone, Copy, Default)]
pub(super) struct Rotor {
    /// Of the tread, in m/s.
    pub speed: f32,
    pub inverse_mass: f32,
    /// The impulse of its brakes and bearings in this substep, and the most that it may be.
    pub brake: f32,
    pub brake_limit: f32,
    /// The mass that its gripping tyres tie it to.
    pub burden: f32,
}

pub(super) struct Grip {
    rows: [Row; 2],
    /// The speed of the ground's surface along each.
    belt: [f32; 2],
    friction: f32,
    /// Of the hub over the ground, in m/s.
    pub speed: f32,
    pub slips: [f32; 2],
    /// The slip speed, and the force, for each unit of the friction's limit.
    gives: [f32; 2],
    limits: [f32; 2],
    is_sliding: bool,
}

impl Rotor {
    /// Without its brake's impulse.
    fn unbraked(&self) -> f32 {
        self.speed - self.brake * self.inverse_mass
    }

    /// Solves the brake of a wheel that grips nothing.
    pub fn spin_down(&mut self) {
        let (free, most) = (self.unbraked(), self.brake_limit * self.inverse_mass);
        let loss = free.within(-most, most);
        (self.speed, self.brake) = (free - loss, -loss / self.inverse_mass);
    }
}

impl Grip {
    /// The rows go forwards and to the right.
    pub fn new(rows: [Row; 2], footprint: &Footprint) -> Self {
        Self {
            rows,
            belt: rows.map(|row| row.direction.dot(footprint.belt)),
            friction: footprint.friction,
            speed: 0.0,
            slips: [0.0; 2],
            gives: [0.0; 2],
            limits: [0.0; 2],
            is_sliding: false,
        }
    }

    #[inline(always)]
    fn speeds(&self, velocities: &Pair) -> [f32; 2] {
        [0, 1].map(|way| self.rows[way].along(velocities) - self.belt[way])
    }

    /// Reads the curves. The velocities must be solved ones: gravity's kick would count as rolling, and make it give.
    pub fn measure(&mut self, tyre: &Tyre, peaks: [f32; 2], rotor: &Rotor, velocities: &Pair) {
        let [along, across] = self.speeds(velocities);
        let base = along.abs().greater(CRAWL_SPEED);
        (self.speed, self.slips) = (along, [(rotor.speed - along) / base, quick::atan2(across, base)]);
        for (way, curve) in [&tyre.along, &tyre.across].into_iter().enumerate() {
            let (slip, peak) = (self.slips[way].abs().greater(LEAST_SLIP), peaks[way]);
            let (rising, falling) = (slip.lesser(peak), slip.greater(peak));
            self.gives[way] = along.abs() * rising * curve.at(rising).greater(LEAST_SLIP).inverse_or_zero();
            self.limits[way] = curve.at(falling);
        }
    }

    /// The most that anti-lock brakes put on the wheel. They leave it most of the grip that it is cornering with.
    pub fn safe_brake(&self, impulses: &WheelImpulses) -> f32 {
        let grip = self.friction * (impulses.spring + impulses.stop);
        let used = impulses.across * (self.limits[1] * grip).inverse_or_zero();
        let peak = self.limits[0] * grip * (1.0 - used * used).greater(0.25).root();
        match self.speed.abs() {
            speed if speed < 2.0 * CRAWL_SPEED => f32::INFINITY,
            _ if self.is_sliding => ANTI_LOCK_SHARE * impulses.along.abs().lesser(peak),
            _ => ANTI_LOCK_SHARE * peak,
        }
    }

    pub fn warm_start(&self, impulses: &WheelImpulses, rotor: &mut Rotor, velocities: &mut Pair) {
        self.rows[0].apply(impulses.along, velocities);
        self.rows[1].apply(impulses.across, velocities);
        rotor.speed -= impulses.along * rotor.inverse_mass;
    }

    /// Adds to the rotor's burden, by at most the `mass` that the wheel carries.
    pub fn solve(&mut self, impulses: &mut WheelImpulses, rotor: &mut Rotor, velocities: &mut Pair, mass: f32) {
        let (old, speeds) = ([impulses.along, impulses.across], self.speeds(velocities));
        let grip = self.friction * (impulses.spring + impulses.stop);
        let (limits, per_grip) = (self.limits.map(|limit| limit * grip), grip.inverse_or_zero());
        // The speeds are those without this tyre's impulses, and without the brake's.
        let slips = [0, 1].map(|way| speeds[way] - self.rows[way].mobility * old[way]);
        let mobilities = [0, 1].map(|way| self.rows[way].mobility + self.gives[way] * per_grip);
        let (free, ease) = (rotor.unbraked() + old[0] * rotor.inverse_mass, rotor.inverse_mass);

        let turning = |brake: f32| {
            let tread = free + brake * ease;
            let (impulse, slides) = stop([slips[0] - tread, slips[1]], [mobilities[0] + ease, mobilities[1]], limits);
            (impulse, slides, brake, tread - impulse[0] * ease)
        };
        let goes_on = (rotor.speed != 0.0).then(|| turning(-rotor.brake_limit.copysign(rotor.speed)));
        let ([along, across], slides, brake, speed) =
            goes_on.filter(|&(.., speed)| speed * rotor.speed > 0.0).unwrap_or_else(|| {
                let (impulse, slides) = stop(slips, mobilities, limits);
                let hold = impulse[0] - free / ease;
                let holds = hold.abs() <= rotor.brake_limit;
                if holds { (impulse, slides, hold, 0.0) } else { turning(rotor.brake_limit.copysign(hold)) }
            });

        self.rows[0].change(&mut impulses.along, along, velocities);
        self.rows[1].change(&mut impulses.across, across, velocities);
        (rotor.speed, rotor.brake, self.is_sliding) = (speed, brake, slides);
        rotor.burden += if slides { 0.0 } else { mobilities[0].inverse_or_zero().lesser(mass) };
    }
}

/// The impulse that stops some slip, or else the one on an ellipse that takes the most energy from it; and which it is.
///
/// In units of the ellipse that is `−slip / (mobility + κ)`, for the least `κ ≥ 0` that keeps it in the unit circle.
#[inline(always)]
fn stop(slips: [f32; 2], mobilities: [f32; 2], limits: [f32; 2]) -> ([f32; 2], bool) {
    let stuck = [0, 1].map(|way| -slips[way] * mobilities[way].inverse_or_zero());
    let square = |[x, y]: [f32; 2]| x * x + y * y;
    if square([0, 1].map(|way| stuck[way] / limits[way])) <= 1.0 {
        return (stuck, false);
    }
    // Scaling both by the greater limit keeps their squares within an `f32` for any mass.
    let per_size = limits[0].greater(limits[1]).inverse_or_zero();
    let pulls = [0, 1].map(|way| -slips[way] * (limits[way] * per_size));
    let softs = [0, 1].map(|way| mobilities[way] * limits[way] * (limits[way] * per_size));
    let at = |kappa: f32| [0, 1].map(|way| (softs[way] + kappa).inverse_or_zero());
    let mut kappa = (square(pulls).root() - softs[0].greater(softs[1])).greater(0.0);
    for _ in 0..ROUNDS {
        let eases = at(kappa);
        let [x, y] = [0, 1].map(|way| pulls[way] * eases[way]);
        let (size, slope) = (square([x, y]), x * x * eases[0] + y * y * eases[1]);
        kappa = (kappa + (size.root() - 1.0) * size * slope.inverse_or_zero()).greater(0.0);
    }
    let eases = at(kappa);
    let unit = [0, 1].map(|way| pulls[way] * eases[way]);
    let scale = square(unit).root().greater(1.0).inverse_or_zero();
    ([0, 1].map(|way| unit[way] * scale * limits[way]), true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sliding_tyre_pulls_against_the_slip_that_is_left_however_unequal_its_masses() {
        for slips in [[20.0, 3.0], [-2.0, 0.5], [0.3, -4.0], [1.7, 0.01]] {
            let mobilities = [0.1, 0.002];
            let ([x, y], slides) = stop(slips, mobilities, [15.0; 2]);
            let left = [slips[0] + mobilities[0] * x, slips[1] + mobilities[1] * y];
            assert!(slides && ((x * x + y * y).root() - 15.0).abs() < 1e-3);
            assert!(quick::atan2(x * left[1] - y * left[0], -(x * left[0] + y * left[1])).abs() < 0.01, "{slips:?}");
        }
    }

    #[test]
    fn a_tyre_with_no_grip_one_way_still_has_it_the_other() {
        assert_eq!(stop([1.0, 1.0], [0.5; 2], [0.0; 2]).0, [0.0; 2]);
        assert_eq!(stop([1.0, 1.0], [0.5; 2], [8.0, 0.0]).0, [-2.0, 0.0]);
    }
}
