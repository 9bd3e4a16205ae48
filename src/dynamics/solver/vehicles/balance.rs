//! The rider of a motorcycle: a spring about the chassis's length, towards the lean `atan(v ψ̇ / g)`.
//!
//! At that lean a steady turn balances by itself, and the spring carries nothing. It is the implicit
//! `λ = h (k (error − h ω) − d ω)`, critically damped for the inertia about the tyres.

use std::f32::consts::TAU;

use super::sheet::{Sheet, halves};
use crate::body::{Definition, Motion};
use crate::dynamics::solver::bodies::{InverseMass, Twist, join};
use crate::lanes::{Lanes, Row};
use crate::math::{self, Real, Vec3, Vector, quick};
use crate::settings::Timing;
use crate::tolerances::{CRAWL_SPEED, FALLEN_LEAN, LEAN_LAG, RIDER_STEADYING};
use crate::vehicle::{Balance, Running, VehicleDef, VehicleDefinition};

/// One who has fallen off is all zeros.
pub(super) struct Rider<L> {
    forward: Vector<L>,
    /// The chassis's answer to a unit impulse about that.
    response: Vector<L>,
    /// How much further it is to lean at the start of the tick, in radians.
    error: L,
    /// The impulse is `push − give · ω`, where `push` is the stiffness times the error of this substep.
    stiffness: L,
    push: L,
    give: L,
    pub impulse: L,
    steadying: Steadying<L>,
}

/// A damper on any turning beyond the range from straight on to what the steering asks. It checks a slide of the rear.
struct Steadying<L> {
    up: Vector<L>,
    /// The change of spin for each rad/s of excess.
    response: Vector<L>,
    range: [L; 2],
}

/// Chooses the lean for this tick, unless the vehicle has fallen or there is no gravity. `ground` is the velocity
/// of what it stands on. The rows are for [`Rider::new`].
pub(super) fn aim(
    (balance, definition): (&Balance, &VehicleDefinition),
    running: &mut Running,
    (chassis, motion, mass): (&Definition, &Motion, &InverseMass<f32>),
    ground: Option<Vec3>,
    timing: &Timing,
) -> Option<[Row; 3]> {
    let fall = chassis.fall(timing.gravity);
    let (up, forward) = (-fall.normalize_or_zero(), motion.rotation * -Vec3::Z);
    let lean = quick::atan2(-up.dot(motion.rotation * Vec3::X), up.dot(motion.rotation * Vec3::Y));
    if up == Vec3::ZERO || lean.abs() > balance.max_lean + FALLEN_LEAN {
        (running.lean, running.lean_impulse) = (0.0, 0.0);
        return None;
    }
    let (wheel, wheelbase) = (&definition.def.wheels[0], definition.wheelbase);
    let steering = running.wheels.iter().fold(0.0, |sum, wheel| sum + wheel.steering);
    let asked = -running.speed
        * math::tan(steering.within(-1.5, 1.5))
        * (wheelbase * math::cos(running.lean)).inverse_or_zero();
    let range = [asked.lesser(0.0), asked.greater(0.0)];
    let over_ground = ground.map_or(Vec3::ZERO, |ground| motion.velocity - ground);
    let cornering = -over_ground.cross(up).length().copysign(over_ground.dot(forward))
        * motion.angular_velocity.dot(up).within(range[0], range[1]);
    let wanted = quick::atan2(cornering, fall.length()).within(-balance.max_lean, balance.max_lean);
    let follows = (timing.tick * balance.frequency / LEAN_LAG).lesser(1.0);
    running.lean = (running.lean + (wanted - running.lean) * follows).flushed();

    let (response, omega, substep) = (mass.angular * forward, TAU * balance.frequency, timing.substep);
    let height = chassis.centre.y - wheel.position.y + wheel.suspension.travel + wheel.radius;
    let inertia = forward.dot(response).inverse_or_zero() + chassis.mass * height * height;
    let stiffness = substep * inertia * omega * omega;
    let give = substep * (stiffness + 2.0 * inertia * omega);

    let grip = ground.map_or(0.0, |_| RIDER_STEADYING * chassis.mass * fall.length() * wheelbase * wheelbase);
    let (damper, turning) = (substep * grip / running.speed.abs().greater(CRAWL_SPEED), mass.angular * up);
    let steadying = turning * (damper / (1.0 + damper * up.dot(turning)));
    Some([
        join(forward, running.lean - lean, response, stiffness),
        join(up, range[0], steadying, range[1]),
        join(Vec3::ZERO, give, Vec3::ZERO, running.lean_impulse),
    ])
}

/// How far along the chassis to move the tyres' side grip, so that it stays centred on the centre of mass. Braking
/// hands most of the grip to the front, and the vehicle would swap ends as an arrow does with its feathers first.
pub(super) fn weight_shift(def: &VehicleDef, running: &Running, centre: Vec3) -> Vec3 {
    let loads = def.wheels.iter().zip(&running.wheels).map(|(wheel, state)| (centre.z - wheel.position.z, state.load));
    let (moment, load) = loads.fold((0.0, 0.0), |(moment, sum), (arm, load)| (moment + arm * load, sum + load));
    Vec3::Z * (moment * load.inverse_or_zero()).greater(0.0)
}

impl<L: Lanes> Rider<L> {
    #[inline(always)]
    pub fn new(zero: L, sheet: &Sheet<3>) -> Self {
        let [(forward, error), (response, stiffness)] = halves(sheet.columns(zero, 0));
        let [(up, least), (steadying, most)] = halves(sheet.columns(zero, 1));
        let [(_, give), (_, impulse)] = halves(sheet.columns(zero, 2));
        let steadying = Steadying { up, response: steadying, range: [least, most] };
        Self { forward, response, error, stiffness, push: zero, give, impulse, steadying }
    }

    #[inline(always)]
    pub fn warm_start(&mut self, displacement: &Twist<L>, velocity: &mut Twist<L>) {
        self.push = self.stiffness * (self.error - self.forward.dot(displacement.angular));
        let Steadying { up, response, range: [least, most] } = self.steadying;
        let rate = up.dot(velocity.angular);
        velocity.angular += self.response * self.impulse - response * (rate - rate.within(least, most));
    }

    #[inline(always)]
    pub fn solve(&mut self, velocity: &mut Twist<L>) {
        let lack = self.push - self.give * self.forward.dot(velocity.angular) - self.impulse;
        let change = lack / (lack.constant(1.0) + self.give * self.forward.dot(self.response));
        self.impulse = self.impulse + change;
        velocity.angular += self.response * change;
    }
}
