//! A character's tick: from its wish, its jump and gravity to a displacement, and from what it met back to velocities.

use super::mover::Ground;
use super::planes::{Plane, Planes, slid};
use super::{Mover, Spot, Stance};
use crate::body::capped;
use crate::limits::SPEED;
use crate::math::{DVec3, Real, Vec3};

/// A character that rises from its ground more slowly than this, in m/s, is only carried by it.
const LEAVING_SPEED: f64 = 1e-3;

/// A fall that gets less than this share of its way is wedged.
const WEDGED_SHARE: f64 = 1e-3;

impl Stance {
    /// The steps for which a jump may be late or early.
    pub fn grace_ticks(&self, tick: f32) -> u16 {
        (self.controller.jump_grace / tick + 0.5) as u16
    }

    /// Speeds up, and jumps if it is to. This needs nothing of the world, and comes before any character moves.
    pub fn set_out(&mut self, up: Vec3, tick: f32) {
        let (level, controller) = (|vector: Vec3| vector - up * up.dot(vector), self.controller);
        let acceleration = if self.support().is_some() { controller.acceleration } else { controller.air_acceleration };
        let (wish, change) = (level(self.wish), level(self.wish - self.gait));
        let is_met = change.length() <= acceleration * tick;
        self.gait = if is_met { wish } else { level(self.gait) + change.clamp_length(acceleration * tick) }.flushed();

        if self.jump_ticks > 0 && self.air_ticks <= self.grace_ticks(tick) {
            let rise =
                if self.support().is_some() { up.dot(self.momentum) } else { up.dot(self.momentum).greater(0.0) };
            self.launch(capped(level(self.momentum) + up * (rise + self.jump_speed), SPEED));
            self.jump_ticks = 0;
        }
        self.jump_ticks = self.jump_ticks.saturating_sub(1);
    }

    /// The level velocity with which it presses on what is in its way.
    pub fn urge(&self, tick: f32) -> Vec3 {
        capped(self.gait + self.effort / tick, SPEED)
    }
}

impl Mover<'_, '_> {
    /// Looks for its ground, after it has been put somewhere.
    pub fn find_feet(&mut self, stance: &mut Stance) {
        self.ground = self.find_ground(self.feet);
        // One that was given no velocity does not skid on a platform.
        if let (Some(ground), true) = (self.ground, stance.momentum == Vec3::ZERO && self.is_grounded()) {
            stance.momentum = ground.spot.velocity;
        }
        self.land(stance, self.up.dot(stance.momentum.widen()));
        self.report(stance);
    }

    /// `gravity` is along its own down, in m/s².
    pub fn walk(&mut self, stance: &mut Stance, gravity: f64, tick: f64) {
        let (up, is_flying) = (self.up, !self.is_grounded() && stance.controller.walks);
        let (momentum, was_grounded) = (stance.momentum.widen(), self.is_grounded());
        // By the mean speed of the tick, a jump is as high as its speed says.
        let flight = if is_flying { momentum - up * (0.5 * gravity * tick) } else { DVec3::splat(0.0) };
        let flight = flight + up * (up.dot(flight).lesser(0.0) * (self.slide_gain() - 1.0));
        let wished = ((stance.gait.widen() + flight) * tick).clamp_length(f64::from(SPEED) * tick);
        self.expect(wished);
        let pushed = self.make_room();
        // A wall or a lift that it is moving away from does not add its push to that.
        let spent = pushed * (wished.dot(pushed) * pushed.length_squared().inverse_or_zero()).within(0.0, 1.0);
        let (start, displacement) = (self.feet, wished - spent + self.jostle(stance, tick as f32) * tick);
        self.travel(displacement);

        let mut rise = up.dot(momentum) - if is_flying { gravity * tick } else { 0.0 };
        let (asked, went) = (up.dot(displacement), up.dot(self.feet - start));
        let is_wedged = is_flying && !self.is_grounded() && asked < 0.0 && went > WEDGED_SHARE * asked;
        let is_hindered = self.bumps.iter().any(|bump| !bump.is_light);
        if is_wedged || self.is_stuck {
            rise = 0.0;
        } else if is_flying && asked > 0.0 && went < asked - self.around.capsule.play() && is_hindered {
            // An overhang takes some of a jump, and a ceiling all. What is light is knocked away.
            rise = rise.lesser(if self.has_hit_a_ceiling() { 0.0 } else { went / tick });
        } else if is_flying && rise < 0.0 && self.ground.is_some_and(|ground| ground.is_steep) {
            // A slide gains no more speed than its drop is worth.
            let worth = up.dot(momentum) * up.dot(momentum) - 2.0 * gravity * went.lesser(0.0);
            rise = rise.greater(-worth.greater(0.0).root());
        }
        self.lose_speed(stance, rise);
        let weight = self.weight(stance, momentum, gravity, tick);
        self.land(stance, if was_grounded || !is_flying { f64::NEG_INFINITY } else { rise });
        stance.weight = if self.is_grounded() { weight } else { 0.0 };
        stance.air_ticks = if self.is_grounded() || is_wedged { 0 } else { stance.air_ticks.saturating_add(1) };
        let (wall, ceiling) = (stance.wall, stance.ceiling);
        self.report(stance);
        // What the game's own moves have met lasts through their tick.
        if stance.effort != Vec3::ZERO {
            let kept = |spot: Spot| Spot { offset: (spot.offset - self.feet.narrow()).flushed(), ..spot };
            (stance.wall, stance.ceiling) = (stance.wall.or(wall.map(kept)), stance.ceiling.or(ceiling.map(kept)));
        }
    }

    /// On steep ground its speed of falling is its speed along the slope. A fall must be this many times as deep to
    /// slide that far.
    fn slide_gain(&self) -> f64 {
        let sine = |ground: Ground| self.around.capsule.level(ground.spot.normal.widen()).length();
        self.ground.filter(|ground| ground.is_steep).map_or(1.0, |ground| 1.0 / sine(ground).greater(0.25))
    }

    fn has_hit_a_ceiling(&self) -> bool {
        self.bumps.iter().any(|bump| self.is_walkable(-bump.spot.normal.widen()))
    }

    /// Takes off what it has spent on walls. What can give way takes nothing, so that it goes on pushing.
    fn lose_speed(&self, stance: &mut Stance, rise: f64) {
        let capsule = self.around.capsule;
        let firm = self.bumps.iter().filter(|bump| !bump.is_loose).map(|bump| bump.spot);
        let walls = firm.filter(|spot| self.up.dot(spot.normal.widen()).abs() < self.least_rise);
        let walls = walls.map(|spot| (capsule.level(spot.normal.widen()).normalize_or_zero(), spot.velocity.widen()));
        let still: Planes = walls.clone().map(|(normal, _)| Plane::through_origin(normal)).collect();
        let moving: Planes =
            walls.map(|(normal, velocity)| Plane { normal, least: normal.dot(velocity).lesser(0.0) }).collect();
        stance.gait = capped(slid(stance.gait.widen(), &still).narrow(), SPEED);
        let momentum = slid(capsule.level(stance.momentum.widen()), &moving) + self.up * rise;
        stance.momentum = if stance.controller.walks { capped(momentum.narrow(), SPEED) } else { Vec3::ZERO };
    }

    /// Takes the velocity of its ground, unless it `rises` away from it. What it came with is then its own to lose.
    fn land(&mut self, stance: &mut Stance, rises: f64) {
        let is_left =
            |ground: &Ground| rises > self.up.dot(ground.spot.velocity.widen()) + LEAVING_SPEED && !self.is_stuck;
        self.ground = self.ground.filter(|ground| !is_left(ground));
        let Some(Ground { spot, is_steep: false, .. }) = self.ground else { return };
        if stance.support().is_none() && stance.controller.walks {
            let skid = self.around.capsule.level((stance.momentum - spot.velocity).widen());
            stance.gait = capped(stance.gait + skid.narrow(), SPEED);
        }
        (stance.momentum, stance.air_ticks) = (spot.velocity, 0);
    }
}
