//! What a character does to others: it pushes dynamic bodies, jostles characters, and weighs on its ground.

use super::capsule::Capsule;
use super::surroundings::{Obstacle, Touch};
use super::{Mover, Stance};
use crate::dynamics::Load;
use crate::math::{DVec3, Real, Vec3};
use crate::tolerances::HEAVIEST_TREAD;
use crate::{BodyId, limits};

impl Obstacle<'_> {
    /// From its body's centre of mass to one of its points.
    pub(super) fn arm(&self, mover: &Mover<'_, '_>, point: DVec3) -> Vec3 {
        (point - self.shift).narrow() + (mover.around.view.origin - self.body.motion.centre(self.body.definition))
    }

    pub(super) fn velocity_at(&self, arm: Vec3) -> Vec3 {
        self.body.motion.velocity + self.body.motion.angular_velocity.cross(arm)
    }

    /// The mass that a push at the end of an arm meets, if nothing else holds the body.
    fn mass_along(&self, arm: Vec3, direction: Vec3) -> f32 {
        let (definition, lever) = (self.body.definition, arm.cross(direction));
        let turning = lever.dot(definition.inverse_inertia(self.body.motion.rotation) * lever);
        (definition.inverse_mass + turning.greater(0.0)).inverse_or_zero()
    }
}

impl Mover<'_, '_> {
    /// The velocity that the characters who press on it give it. Of the speed at which two close, each gives way by the
    /// other's share of their force.
    pub(super) fn jostle(&mut self, stance: &Stance, tick: f32) -> DVec3 {
        let (capsule, own_force) = (self.around.capsule, stance.controller.push_force);
        if self.around.obstacles.iter().all(|obstacle| obstacle.body.stance.is_none()) {
            return DVec3::splat(0.0);
        }
        let touches = self.around.touches(&capsule, self.feet, capsule.gap);
        let shoves = touches.iter().filter(|touch| touch.collider.index() == 0).filter_map(|touch| {
            let (other, away) = (self.around.obstacle(touch).body.stance?, capsule.level(touch.normal).narrow());
            let (theirs, force) = (other.urge(tick).dot(away), other.controller.push_force);
            let closing = (theirs - stance.urge(tick).dot(away)).greater(0.0);
            (theirs > 0.0).then(|| away * (closing * force * (force + own_force).inverse_or_zero()))
        });
        shoves.fold(Vec3::ZERO, |sum, shove| sum + shove).widen()
    }

    /// Adds one force for each dynamic body in its way: what brings that body to its own speed in a tick, up to its limit.
    pub fn push(&mut self, stance: &Stance, urge: Vec3, tick: f32, loads: &mut Vec<(BodyId, Load)>) {
        let (capsule, ground) = (self.around.capsule, stance.support().map(|spot| spot.collider.body()));
        let is_pushed =
            |obstacle: &Obstacle<'_>| obstacle.body.definition.is_dynamic() && Some(obstacle.id.body()) != ground;
        if !self.around.obstacles.iter().any(is_pushed) {
            return;
        }
        let mut touches = self.around.touches(&capsule, self.feet, capsule.gap);
        touches.retain(|touch| is_pushed(self.around.obstacle(touch)));
        for touches in touches.chunk_by(|a, b| a.collider.body() == b.collider.body()) {
            let pushes = touches.iter().filter_map(|touch| self.push_at(touch, stance, urge, tick));
            let hardest =
                pushes.reduce(|best, next| if next.force.length() > best.force.length() { next } else { best });
            loads.extend(hardest.map(|load| (touches[0].collider.body(), load)));
        }
    }

    fn push_at(&mut self, touch: &Touch, stance: &Stance, urge: Vec3, tick: f32) -> Option<Load> {
        let touch = self.nearest_to_centre(touch);
        let obstacle = self.around.obstacle(&touch);
        let (arm, way) = (obstacle.arm(self, touch.point), -touch.normal.narrow());
        let (drift, up) = (self.around.capsule.level(stance.momentum.widen()).narrow(), self.up.narrow());
        let urge = urge + up * if self.is_grounded() { 0.0 } else { up.dot(stance.momentum).greater(0.0) };
        // It stands against a heavy body that comes on, and leaves a light one to bounce.
        if urge.dot(way) <= 0.0 && obstacle.body.definition.mass <= self.around.view.mass {
            return None;
        }
        let closing = (urge + drift - obstacle.velocity_at(arm)).dot(way);
        let force = way * (obstacle.mass_along(arm, way) * closing / tick).lesser(stance.controller.push_force);
        (closing > 0.0).then(|| Load { force: force.flushed(), torque: arm.cross(force).flushed() })
    }

    /// A capsule touches an upright face along a line. Pushing at the height of the body's centre does not tip it.
    fn nearest_to_centre(&mut self, touch: &Touch) -> Touch {
        let capsule = self.around.capsule;
        let centre = touch.point - self.around.obstacle(touch).arm(self, touch.point).widen();
        let height = self.up.dot(centre - self.feet).within(capsule.low, capsule.high);
        let touches =
            self.around.touches(&Capsule { low: height, high: height, ..capsule }, self.feet, 2.0 * capsule.gap);
        let there = touches.into_iter().find(|other| other.collider == touch.collider);
        there.map_or(*touch, |there| Touch { point: there.point, ..*touch })
    }

    /// The force on dynamic ground, for a character that began the tick with some `momentum`.
    ///
    /// With the reduced mass μ and its own mass M, it is `μ · closing speed / tick + (1 − μ/M) · last weight`. The first
    /// term is a landing that does not bounce, and the second is what the ground's own supports have proved to bear. On
    /// firm ground it tends to the whole weight, and in free fall to none.
    pub(super) fn weight(&self, stance: &Stance, momentum: DVec3, gravity: f64, tick: f64) -> f32 {
        let Some((spot, ground)) = self.ground_obstacle().filter(|(_, ground)| ground.body.definition.is_dynamic())
        else {
            return 0.0;
        };
        let own = f64::from(self.around.view.mass);
        let other = f64::from(ground.mass_along(ground.arm(self, spot.offset.widen()), self.up.narrow()));
        let closing = self.up.dot(spot.velocity.widen() - momentum) + gravity * tick;
        let borne = (f64::from(stance.weight) * own / (own + other)).lesser(other * HEAVIEST_TREAD);
        (own * other / (own + other) * closing / tick + borne).within(0.0, 0.5 * limits::IMPULSE).flushed() as f32
    }

    fn ground_obstacle(&self) -> Option<(super::Spot, &Obstacle<'_>)> {
        let spot = self.ground?.spot;
        Some((spot, self.around.obstacles.iter().find(|obstacle| obstacle.id == spot.collider)?))
    }

    /// How far its ground was taken to carry its feet.
    pub fn expected_ride(&self) -> DVec3 {
        self.ground_obstacle().map_or(DVec3::splat(0.0), |(_, ground)| ground.shift)
    }
}
