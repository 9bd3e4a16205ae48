//! A tyre's grip along and across its wheel, solved in one block with the rotor's spin and its brake.
//!
//! Up to its peak a curve makes the tyre *give*: `slip speed = −give · λ`. That is implicit, so it is stable at any
//! stiffness, and it vanishes with the speed, so a parked tyre holds like a contact. Past its peak a curve limits `λ`.
//!
//! A rotor is tens of times lighter than its load. Solving brake and tyre by turns would let a braked vehicle creep.

use super::row::{Pair, Row};
use crate::lanes::Lanes;
use crate::math::{Vector, quick};
use crate::tolerances::{ANTI_LOCK_SHARE, CRAWL_SPEED};
use crate::vehicle::Tyre;

/// A curve that starts from nothing is read no nearer to its start than this.
const LEAST_SLIP: f32 = 1e-4;
/// Of Newton's method for the impulse on the limit, whose function is nearly straight.
const ROUNDS: usize = 2;

/// A wheel or a track.
#[derive(Clone, Copy)]
pub(super) struct Rotor<L> {
    /// Of the tread, in m/s.
    pub speed: L,
    pub inverse_mass: L,
    /// The impulse of its brakes and bearings in this substep, and the most that it may be.
    pub brake: L,
    pub brake_limit: L,
    /// The mass that its gripping tyres tie it to.
    pub burden: L,
}

/// Each pair of numbers is along the wheel and across it. A wheel in the air has no friction, and only its brake acts.
pub(super) struct Grip<L> {
    rows: [Row<L>; 2],
    /// The speed of the ground's surface.
    belt: [L; 2],
    friction: L,
    /// Of the hub over the ground, in m/s.
    pub speed: L,
    pub slips: [L; 2],
    /// The slip speed, and the force, for each unit of the friction's limit.
    gives: [L; 2],
    limits: [L; 2],
    pub impulses: [L; 2],
    /// 1 while it slides, and else 0.
    slide: L,
}

/// What a tyre has to stop. The speeds are those without its own impulses, and without the brake's.
struct Slip<L> {
    speeds: [L; 2],
    mobilities: [L; 2],
    limits: [L; 2],
    /// The rotor's speed and its inverse mass.
    free: L,
    ease: L,
}

/// One way in which the block may end.
#[derive(Clone, Copy)]
struct Outcome<L> {
    impulses: [L; 2],
    slide: L,
    brake: L,
    speed: L,
}

impl<L: Lanes> Grip<L> {
    /// The rows go forwards and to the right.
    #[inline(always)]
    pub fn new(rows: [Row<L>; 2], belt: Vector<L>, friction: L, impulses: [L; 2]) -> Self {
        let (belt, zero) = ([rows[0].direction.dot(belt), rows[1].direction.dot(belt)], friction.constant(0.0));
        Self {
            rows,
            belt,
            friction,
            speed: zero,
            slips: [zero; 2],
            gives: [zero; 2],
            limits: [zero; 2],
            impulses,
            slide: zero,
        }
    }

    #[inline(always)]
    fn speeds(&self, velocities: &Pair<L>) -> [L; 2] {
        [self.rows[0].along(velocities) - self.belt[0], self.rows[1].along(velocities) - self.belt[1]]
    }

    /// Reads the curves. The velocities must be solved ones: gravity's kick would count as rolling, and make it give.
    #[inline(always)]
    pub fn measure(&mut self, tyre: &Tyre, peaks: [f32; 2], rotor: &Rotor<L>, velocities: &Pair<L>) {
        let [along, across] = self.speeds(velocities);
        let (base, least) = (along.magnitude().greater(along.constant(CRAWL_SPEED)), along.constant(LEAST_SLIP));
        (self.speed, self.slips) = (along, [(rotor.speed - along) / base, quick::atan2(across, base)]);
        for (way, curve) in [(0, &tyre.along), (1, &tyre.across)] {
            let (slip, peak) = (self.slips[way].magnitude().greater(least), along.constant(peaks[way]));
            let (rising, falling) = (slip.lesser(peak), slip.greater(peak));
            self.gives[way] = along.magnitude() * rising / curve.in_lanes(rising).greater(least);
            self.limits[way] = curve.in_lanes(falling);
        }
    }

    /// The most that anti-lock brakes put on the wheel. They leave it most of the grip that it is cornering with.
    #[inline(always)]
    pub fn safe_brake(&self, load: L) -> L {
        let (grip, zero) = (self.friction * load, load.constant(0.0));
        let used = self.impulses[1] * (self.limits[1] * grip).inverse_or_zero();
        let peak = self.limits[0] * grip * (zero.constant(1.0) - used * used).greater(zero.constant(0.25)).root();
        let safe = L::select(zero.below(self.slide), self.impulses[0].magnitude().lesser(peak), peak);
        let crawls = self.speed.magnitude().below(zero.constant(2.0 * CRAWL_SPEED));
        L::select(crawls, zero.constant(f32::INFINITY), zero.constant(ANTI_LOCK_SHARE) * safe)
    }

    #[inline(always)]
    pub fn warm_start(&self, rotor: &mut Rotor<L>, velocities: &mut Pair<L>) {
        self.rows[0].apply(self.impulses[0], velocities);
        self.rows[1].apply(self.impulses[1], velocities);
        rotor.speed = rotor.speed - self.impulses[0] * rotor.inverse_mass;
    }

    /// Adds to the rotor's burden, by at most the `mass` that the wheel carries.
    #[inline(always)]
    pub fn solve(&mut self, rotor: &mut Rotor<L>, velocities: &mut Pair<L>, load: L, mass: L) {
        let (old, speeds, zero) = (self.impulses, self.speeds(velocities), load.constant(0.0));
        let (grip, [along, across], ease) = (self.friction * load, &self.rows, rotor.inverse_mass);
        let per_grip = grip.inverse_or_zero();
        let slip = Slip {
            speeds: [speeds[0] - along.mobility * old[0], speeds[1] - across.mobility * old[1]],
            mobilities: [along.mobility + self.gives[0] * per_grip, across.mobility + self.gives[1] * per_grip],
            limits: [self.limits[0] * grip, self.limits[1] * grip],
            free: rotor.speed + (old[0] - rotor.brake) * ease,
            ease,
        };
        let outcome = slip.braked(rotor);
        along.change(&mut self.impulses[0], outcome.impulses[0], velocities);
        across.change(&mut self.impulses[1], outcome.impulses[1], velocities);
        (rotor.speed, rotor.brake, self.slide) = (outcome.speed, outcome.brake, outcome.slide);
        let tied = slip.mobilities[0].inverse_or_zero().lesser(mass);
        rotor.burden = rotor.burden + L::select(zero.below(outcome.slide), zero, tied);
    }
}

impl<L: Lanes> Slip<L> {
    /// The rotor goes on against its brake, or else the brake holds it, or else it turns the other way.
    #[inline(always)]
    fn braked(&self, rotor: &Rotor<L>) -> Outcome<L> {
        let (zero, limit) = (self.ease.constant(0.0), rotor.brake_limit);
        let onward = self.turning(L::select(rotor.speed.below(zero), limit, -limit));
        let goes_on = zero.below(onward.speed * rotor.speed);
        if !L::any(!goes_on) {
            return onward;
        }
        let (impulses, slide) = stop(self.speeds, self.mobilities, self.limits);
        let mut other = Outcome { impulses, slide, brake: impulses[0] - self.free / self.ease, speed: zero };
        let gives = limit.below(other.brake.magnitude());
        if L::any(gives & !goes_on) {
            other = Outcome::select(gives, self.turning(L::select(other.brake.below(zero), -limit, limit)), other);
        }
        Outcome::select(goes_on, onward, other)
    }

    #[inline(always)]
    fn turning(&self, brake: L) -> Outcome<L> {
        let Self { speeds, mobilities, limits, free, ease } = *self;
        let tread = free + brake * ease;
        let (impulses, slide) = stop([speeds[0] - tread, speeds[1]], [mobilities[0] + ease, mobilities[1]], limits);
        Outcome { impulses, slide, brake, speed: tread - impulses[0] * ease }
    }
}

impl<L: Lanes> Outcome<L> {
    #[inline(always)]
    fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self {
            impulses: [
                L::select(mask, yes.impulses[0], no.impulses[0]),
                L::select(mask, yes.impulses[1], no.impulses[1]),
            ],
            slide: L::select(mask, yes.slide, no.slide),
            brake: L::select(mask, yes.brake, no.brake),
            speed: L::select(mask, yes.speed, no.speed),
        }
    }
}

/// The impulse that stops some slip, and 0; or else the one on an ellipse that takes the most energy from it, and 1.
///
/// In units of the ellipse that is `−slip / (mobility + κ)`, for the least `κ ≥ 0` that keeps it in the unit circle.
#[inline(always)]
fn stop<L: Lanes>(slips: [L; 2], mobilities: [L; 2], limits: [L; 2]) -> ([L; 2], L) {
    let (zero, one) = (slips[0].constant(0.0), slips[0].constant(1.0));
    let stuck = [-slips[0] * mobilities[0].inverse_or_zero(), -slips[1] * mobilities[1].inverse_or_zero()];
    let holds = square(stuck[0] / limits[0], stuck[1] / limits[1]).below(one);
    if !L::any(!holds) {
        return (stuck, zero);
    }
    // Scaling both by the greater limit keeps their squares within an `f32` for any mass.
    let per_size = limits[0].greater(limits[1]).inverse_or_zero();
    let shares = [limits[0] * per_size, limits[1] * per_size];
    let pulls = [-slips[0] * shares[0], -slips[1] * shares[1]];
    let softs = [mobilities[0] * limits[0] * shares[0], mobilities[1] * limits[1] * shares[1]];
    let mut kappa = (square(pulls[0], pulls[1]).root() - softs[0].greater(softs[1])).greater(zero);
    let (mut x, mut y) = (zero, zero);
    for round in 0..=ROUNDS {
        let eases = [(softs[0] + kappa).inverse_or_zero(), (softs[1] + kappa).inverse_or_zero()];
        (x, y) = (pulls[0] * eases[0], pulls[1] * eases[1]);
        if round < ROUNDS {
            let (size, slope) = (square(x, y), x * x * eases[0] + y * y * eases[1]);
            kappa = (kappa + (size.root() - one) * size * slope.inverse_or_zero()).greater(zero);
        }
    }
    let scale = one / square(x, y).root().greater(one);
    let impulses =
        [L::select(holds, stuck[0], x * scale * limits[0]), L::select(holds, stuck[1], y * scale * limits[1])];
    (impulses, L::select(holds, zero, one))
}

#[inline(always)]
fn square<L: Lanes>(x: L, y: L) -> L {
    x * x + y * y
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Real;

    #[test]
    fn a_sliding_tyre_pulls_against_the_slip_that_is_left_however_unequal_its_masses() {
        for slips in [[20.0, 3.0], [-2.0, 0.5], [0.3, -4.0], [1.7, 0.01]] {
            let mobilities = [0.1, 0.002];
            let ([x, y], slide) = stop::<f32>(slips, mobilities, [15.0; 2]);
            let left = [slips[0] + mobilities[0] * x, slips[1] + mobilities[1] * y];
            assert!(slide == 1.0 && ((x * x + y * y).root() - 15.0).abs() < 1e-3);
            assert!(quick::atan2(x * left[1] - y * left[0], -(x * left[0] + y * left[1])).abs() < 0.01, "{slips:?}");
        }
    }

    #[test]
    fn a_tyre_with_no_grip_one_way_still_has_it_the_other() {
        assert_eq!(stop::<f32>([1.0, 1.0], [0.5; 2], [0.0; 2]).0, [0.0; 2]);
        assert_eq!(stop::<f32>([1.0, 1.0], [0.5; 2], [8.0, 0.0]).0, [-2.0, 0.0]);
    }
}
